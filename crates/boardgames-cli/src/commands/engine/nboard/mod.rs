//! NBoard's protocol, version 2.

mod command;
mod game;

use super::{Brain, NAME};
use crate::output::{nboard_move as move_name, shortened};
use anyhow::Result;
use boardgames_ai::reversi::Color;
use boardgames_ai::{Algorithm, AnyGame, AnyMove, History, Limits, Report, Reversi, Thinking};
use boardgames_ai::{Game, SearchError};
use boardgames_records::Record;
use command::{Aside, Command, Main};
use game::TimedGame;
use std::io::{BufRead, Write};
use std::pin::Pin;
use std::sync::{Arc, mpsc::Receiver};
use std::task::{Context, Poll, Wake, Waker};
use std::thread::{self, Thread};
use std::time::{Duration, Instant};

/// How long after its command a search runs in any case. It lets a script send all of its lines
/// at once and still get whole answers from short searches.
const GRACE: Duration = Duration::from_millis(50);
const GRACE_BEFORE_QUIT: Duration = Duration::from_millis(500);
const NEWS_INTERVAL: Duration = Duration::from_millis(25);

pub(super) fn serve(
    brain: Brain,
    input: impl BufRead + Send + 'static,
    output: &mut dyn Write,
) -> Result<()> {
    let game = TimedGame::new(&Record::new(Reversi::new()), brain.kernel)?;
    let commands = command::listen(input)?;
    let asked = Instant::now();
    let mut server = Server { brain, game, depth: None, commands, waiting: None, asked, output };
    loop {
        match server.waiting.take().map(Command::Main).or_else(|| server.commands.recv().ok()) {
            None | Some(Command::Main(Main::Quit)) => return Ok(()),
            Some(Command::Main(command)) => server.execute(command)?,
            Some(Command::Aside(command)) => server.execute_aside(command)?,
        }
    }
}

struct Server<'a> {
    brain: Brain,
    game: TimedGame,
    depth: Option<u32>,
    commands: Receiver<Command>,
    /// The command that arrived during a search, and is stopping it.
    waiting: Option<Main>,
    /// When the running command began.
    asked: Instant,
    output: &'a mut dyn Write,
}

struct Unpark(Thread);

impl Wake for Unpark {
    fn wake(self: Arc<Unpark>) {
        self.0.unpark();
    }
}

impl Server<'_> {
    fn send(&mut self, line: &str) -> Result<()> {
        self.output.write_all(format!("{line}\n").as_bytes())?;
        Ok(self.output.flush()?)
    }

    /// The protocol has no errors, but clients show the status.
    fn report_fault(&mut self, fault: &str) -> Result<()> {
        self.send(&format!("status error: {}", shortened(fault, 300)))
    }

    fn execute_aside(&mut self, command: Aside) -> Result<()> {
        match command {
            Aside::Greet => self.send(&format!("set myname {NAME}"))?,
            Aside::SetDepth(depth) => self.depth = Some(depth),
            Aside::Learn => self.send("learned")?,
            Aside::Fault(fault) => self.report_fault(&fault)?,
        }
        Ok(())
    }

    fn execute(&mut self, command: Main) -> Result<()> {
        self.asked = Instant::now();
        match command {
            Main::SetGame(record) => self.game = TimedGame::new(&record, self.brain.kernel)?,
            Main::Move(m, took) => {
                if let Err(error) = self.game.play(m, took) {
                    self.report_fault(&error.to_string().replace("move 1: ", ""))?;
                }
            }
            Main::Go => self.go()?,
            Main::Hint(count) => self.hint(count)?,
            Main::Analyze => self.analyze()?,
            Main::Ping(number) => self.send(format!("pong {number}").trim_end())?,
            Main::Quit => {}
        }
        Ok(())
    }

    fn limits(&self) -> Limits {
        let mut limits = self.brain.search.limits;
        if self.brain.search.search != Some(Algorithm::Mcts) {
            limits.depth = limits.depth.into_iter().chain(self.depth).min();
        }
        limits.get()
    }

    fn go(&mut self) -> Result<()> {
        if let Some(margin) = final_margin(self.game.history.current()) {
            return self.send(&format!("=== PA/{margin:.2}/0.0"));
        }
        let limits = self.game.on_the_clock(self.limits());
        let thinking = self.brain.opponent.spawn(&self.game.history, &limits)?;
        let report = self.follow(thinking, 0)?;
        self.send_node_count(&report)?;
        let (best, seconds) = (move_name(report.best_move()), self.asked.elapsed().as_secs_f64());
        self.send(&format!("=== {best}/{:.2}/{seconds:.3}", report.score().to_f64()))
    }

    /// Starts a search at full strength, whatever the level.
    fn advise(
        &mut self,
        history: &History<AnyGame>,
        limits: &Limits,
    ) -> Result<Thinking<AnyGame>, SearchError> {
        let level = self.brain.opponent.settings_mut().level.take();
        let thinking = self.brain.opponent.spawn(history, limits);
        self.brain.opponent.settings_mut().level = level;
        thinking
    }

    fn hint(&mut self, count: usize) -> Result<()> {
        if let Some(margin) = final_margin(self.game.history.current()) {
            return self.send(&format!("search PA {margin:.2} 0 100%"));
        }
        self.send("status thinking")?;
        let thinking = self.advise(&self.game.history.clone(), &self.limits().top(count))?;
        let report = self.follow(thinking, count)?;
        self.send_hints(&report, count)?;
        self.send_node_count(&report)?;
        self.send("status")
    }

    /// Goes from the end, where searches are quick and fill the table for earlier ones.
    fn analyze(&mut self) -> Result<()> {
        self.send("status analysing")?;
        let mut history = self.game.history.clone();
        loop {
            let eval = match final_margin(history.current()) {
                Some(margin) => margin,
                None => {
                    let thinking = self.advise(&history, &self.limits())?;
                    self.follow(thinking, 0)?.score().to_f64()
                }
            };
            if self.must_stop() {
                break;
            }
            self.send(&format!("analysis {} {eval:.2}", history.ply()))?;
            if history.undo().is_none() {
                break;
            }
        }
        self.send("status")
    }

    fn must_stop(&self) -> bool {
        self.waiting.as_ref().is_some_and(|command| {
            let grace = if matches!(command, Main::Quit) { GRACE_BEFORE_QUIT } else { GRACE };
            self.asked.elapsed() >= grace
        })
    }

    /// Reads commands until the search ends, and sends its best `hints` moves as they change.
    fn follow(&mut self, mut thinking: Thinking<AnyGame>, hints: usize) -> Result<Report<AnyMove>> {
        let waker = Waker::from(Arc::new(Unpark(thread::current())));
        let mut shown = None;
        loop {
            while self.waiting.is_none() {
                match self.commands.try_recv() {
                    Ok(Command::Main(command)) => self.waiting = Some(command),
                    Ok(Command::Aside(command)) => self.execute_aside(command)?,
                    Err(_) => break,
                }
            }
            if self.must_stop() {
                thinking.cancel();
                return Ok(thinking.wait()?);
            }
            let mut context = Context::from_waker(&waker);
            if let Poll::Ready(report) = Pin::new(&mut thinking).poll(&mut context) {
                return Ok(report?);
            }
            if let Some(news) = thinking.progress().filter(|news| shown.as_ref() != Some(news)) {
                self.send_hints(&news, hints)?;
                shown = Some(news);
            }
            thread::park_timeout(NEWS_INTERVAL);
        }
    }

    fn send_hints(&mut self, report: &Report<AnyMove>, count: usize) -> Result<()> {
        for scored in report.moves().iter().take(count) {
            let line: Vec<String> = scored.line().iter().copied().map(move_name).collect();
            let depth = if scored.is_exact() { "100%".into() } else { report.depth().to_string() };
            let (line, eval) = (line.join("-"), scored.score().to_f64());
            self.send(&format!("search {line} {eval:.2} 0 {depth}"))?;
        }
        Ok(())
    }

    fn send_node_count(&mut self, report: &Report<AnyMove>) -> Result<()> {
        self.send(&format!("nodestats {} {:.3}", report.nodes(), report.elapsed().as_secs_f64()))
    }
}

/// In a finished game, the margin for the side whose turn it would be.
fn final_margin(game: &AnyGame) -> Option<f64> {
    let mover = if let AnyGame::Reversi(game) = game { game.mover() } else { Color::Black };
    game.outcome()?.margin_for(mover.seat()).map(f64::from)
}
