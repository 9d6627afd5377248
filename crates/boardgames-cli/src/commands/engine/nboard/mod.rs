//! NBoard's protocol, version 2.

mod command;
mod game;

use super::{NAME, Searcher};
use crate::output::{nboard_move as move_name, shortened};
use anyhow::Result;
use boardgames_ai::reversi::Color;
use boardgames_ai::{Algorithm, AnyGame, AnyMove, Game, Limits, Report, Reversi, Thinking};
use boardgames_records::Record;
use command::{Command, Immediate, Queued};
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
const PROGRESS_INTERVAL: Duration = Duration::from_millis(25);

pub(super) fn serve(
    searcher: Searcher,
    input: impl BufRead + Send + 'static,
    output: &mut dyn Write,
) -> Result<()> {
    let game = TimedGame::new(&Record::new(Reversi::new()), searcher.kernel)?;
    let commands = command::listen(input)?;
    let asked = Instant::now();
    let mut server = Server { searcher, game, depth: None, commands, waiting: None, asked, output };
    loop {
        match server.waiting.take().map(Command::Queued).or_else(|| server.commands.recv().ok()) {
            None | Some(Command::Queued(Queued::Quit)) => return Ok(()),
            Some(Command::Queued(command)) => server.execute(command)?,
            Some(Command::Immediate(command)) => server.execute_immediate(command)?,
        }
    }
}

struct Server<'a> {
    searcher: Searcher,
    game: TimedGame,
    depth: Option<u32>,
    commands: Receiver<Command>,
    /// The command that arrived during a search, and is stopping it.
    waiting: Option<Queued>,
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

    fn execute_immediate(&mut self, command: Immediate) -> Result<()> {
        match command {
            Immediate::Greet => self.send(&format!("set myname {NAME}"))?,
            Immediate::SetDepth(depth) => self.depth = Some(depth),
            Immediate::Learn => self.send("learned")?,
            Immediate::Fault(fault) => self.report_fault(&fault)?,
        }
        Ok(())
    }

    fn execute(&mut self, command: Queued) -> Result<()> {
        self.asked = Instant::now();
        match command {
            Queued::SetGame(record) => {
                self.searcher.pondering = None;
                self.game = TimedGame::new(&record, self.searcher.kernel)?;
            }
            Queued::Move(m, took) => {
                if let Err(error) = self.game.play(m, took) {
                    self.report_fault(&error.to_string().replace("move 1: ", ""))?;
                }
                if self.game.history.current().to_move().is_none() {
                    self.searcher.pondering = None;
                }
            }
            Queued::Go => self.go()?,
            Queued::Hint(count) => self.hint(count)?,
            Queued::Analyze => self.analyze()?,
            Queued::Ping(number) => self.send(format!("pong {number}").trim_end())?,
            Queued::Quit => {}
        }
        Ok(())
    }

    fn limits(&self, game: &AnyGame) -> Limits {
        let mut limits = self.searcher.search.limits;
        if self.searcher.search.search != Some(Algorithm::Mcts) {
            limits.depth = limits
                .depth
                .into_iter()
                .chain(self.depth.map(|depth| depth_for(game, depth)))
                .min();
        }
        limits.get()
    }

    fn go(&mut self) -> Result<()> {
        if let Some(margin) = final_margin(self.game.history.current()) {
            return self.send(&format!("=== PA/{margin:.2}/0.0"));
        }
        let limits = self.game.on_the_clock(self.limits(self.game.history.current()));
        let limits = limits.overhead(self.searcher.overhead);
        let thinking = self.searcher.opponent.spawn(&self.game.history, &limits)?;
        let report = self.follow(thinking, 0)?;
        self.send_node_count(&report)?;
        let (best, seconds) = (move_name(report.best_move()), self.asked.elapsed().as_secs_f64());
        self.send(&format!("=== {best}/{:.2}/{seconds:.3}", report.score().to_f64()))?;
        let mut expected = self.game.history.clone();
        expected.play(report.best_move())?;
        self.searcher.ponder(&expected);
        Ok(())
    }

    fn hint(&mut self, count: usize) -> Result<()> {
        if let Some(margin) = final_margin(self.game.history.current()) {
            return self.send(&format!("search PA {margin:.2} 0 100%"));
        }
        self.send("status thinking")?;
        let limits = self.limits(self.game.history.current()).top(count);
        let thinking = self.searcher.opponent.spawn_hint(&self.game.history, &limits)?;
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
                    let limits = self.limits(history.current());
                    let thinking = self.searcher.opponent.spawn_hint(&history, &limits)?;
                    self.follow(thinking, 0)?.score().to_f64()
                }
            };
            if self.must_stop() {
                break;
            }
            // The client draws these as one graph, so all are for Black.
            // Adding zero turns -0 into 0.
            let eval = if mover(history.current()) == Color::Black { eval } else { -eval } + 0.0;
            self.send(&format!("analysis {} {eval:.2}", history.ply()))?;
            if history.undo().is_none() {
                break;
            }
        }
        self.send("status")
    }

    fn must_stop(&self) -> bool {
        self.waiting.as_ref().is_some_and(|command| {
            let grace = if matches!(command, Queued::Quit) { GRACE_BEFORE_QUIT } else { GRACE };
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
                    Ok(Command::Queued(command)) => self.waiting = Some(command),
                    Ok(Command::Immediate(command)) => self.execute_immediate(command)?,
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
            if let Some(latest) =
                thinking.progress().filter(|latest| shown.as_ref() != Some(latest))
            {
                self.send_hints(&latest, hints)?;
                shown = Some(latest);
            }
            thread::park_timeout(PROGRESS_INTERVAL);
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

/// The client's depth is for the midgame. Near the end it stands for an exact solve, which costs
/// about as much: from 6 empty squares at depth 1 to 20 at depth 8, and 26 at depth 20.
fn depth_for(game: &AnyGame, midgame_depth: u32) -> u32 {
    let AnyGame::Reversi(game) = game else { return midgame_depth };
    let (own, other) = game.bits();
    let is_solved =
        (own | other).count_zeros() <= (2 * midgame_depth + 4).min(midgame_depth / 2 + 16);
    if is_solved { Limits::MAX_DEPTH } else { midgame_depth }
}

/// In a finished game, the side whose turn it would be.
fn mover(game: &AnyGame) -> Color {
    if let AnyGame::Reversi(game) = game { game.mover() } else { Color::Black }
}

/// In a finished game, the margin for the [`mover`].
fn final_margin(game: &AnyGame) -> Option<f64> {
    game.outcome()?.margin_for(mover(game).seat()).map(f64::from)
}
