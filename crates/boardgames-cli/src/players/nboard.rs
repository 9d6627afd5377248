//! Drives an NBoard engine.

use super::{outside::Client, process::Process};
use crate::output::nboard_move;
use anyhow::Result;
use boardgames_ai::{AnyGame, Game, History, Reversi, Seat};
use boardgames_records::{Clock, Format, MoveNote, Participant, Record};
use std::time::Duration;

/// The protocol has no search without a depth, and no game without a clock.
const DEFAULT_DEPTH: u32 = 12;
const DEPTH_ON_A_CLOCK: u32 = 60;
const NOMINAL_CLOCK: Duration = Duration::from_secs(15 * 60);
/// The clock for the search that is part of start-up.
const WARM_UP_CLOCK: Duration = Duration::from_secs(1);

pub(super) struct NBoard {
    depth: u32,
    /// In whole seconds, as GGF has them.
    clock: Clock,
    /// How many of the game's plies the engine knows, once it has been sent the game.
    known: Option<usize>,
}

impl NBoard {
    pub(super) fn new(depth: Option<u32>, clock: Option<(Duration, Duration)>) -> NBoard {
        let depth = depth.unwrap_or(if clock.is_some() { DEPTH_ON_A_CLOCK } else { DEFAULT_DEPTH });
        let (time, increment) = clock.unwrap_or((NOMINAL_CLOCK, Duration::ZERO));
        let rounded_up = |time: Duration| Duration::from_secs(time.as_secs_f64().ceil() as u64);
        let clock =
            Clock::new(rounded_up(time)).with_increment(Duration::from_secs(increment.as_secs()));
        NBoard { depth, clock, known: None }
    }

    /// The game, with times for the mover's moves that leave `remaining` on its clock.
    fn timed_record(&self, history: &History<AnyGame>, remaining: Duration) -> Record {
        let mover = history.current().to_move();
        let own = (0..history.ply()).filter(|&ply| history.positions()[ply].to_move() == mover);
        let turns = own.clone().count() as u32;
        // The part of the increment that GGF cannot hold may have raised the clock past its start.
        let main = self.clock.main().max(Duration::from_secs(remaining.as_secs() + 1));
        let spent = main + self.clock.increment() * turns - remaining;
        let note = MoveNote::default().with_time(spent / turns.max(1));
        let clock = match turns {
            0 => self.clock,
            _ => Clock::new(main).with_increment(self.clock.increment()),
        };
        own.fold(record_of(history, clock), |record, ply| record.with_note(ply, note))
    }
}

fn record_of(history: &History<AnyGame>, clock: Clock) -> Record {
    Seat::all(2).fold(Record::from_history(history), |record, seat| {
        record.with_player(seat, Participant::person().with_clock(clock))
    })
}

fn set_game(program: &mut Process, record: &Record) -> Result<()> {
    program.send(&format!("set game {}", record.to_text(Format::Ggf)?));
    Ok(())
}

fn ping(program: &mut Process) -> Result<()> {
    program.send("ping 1");
    while !program.read()?.trim_start().starts_with("pong") {}
    Ok(())
}

/// Nothing may be sent before the answer: some engines would cut their search short.
fn go(program: &mut Process) -> Result<String> {
    program.send("go");
    loop {
        if let Some(answer) = program.read()?.trim_start().strip_prefix("===") {
            return Ok(answer.trim().split(['/', ' ']).next().unwrap_or_default().to_owned());
        }
    }
}

impl Client for NBoard {
    fn greet(&mut self, program: &mut Process) -> Result<()> {
        program.send("nboard 2");
        program.send(&format!("set depth {}", self.depth));
        let start = History::new(Reversi::new().into());
        set_game(program, &record_of(&start, Clock::new(WARM_UP_CLOCK)))?;
        ping(program)?;
        // An engine may set up its tables in its first search, which is start-up and not play.
        go(program).map(drop)
    }

    fn new_game(&mut self, program: &mut Process) -> Result<()> {
        self.known = None;
        ping(program)
    }

    fn ask(
        &mut self,
        program: &mut Process,
        history: &History<AnyGame>,
        remaining: Option<Duration>,
    ) -> Result<String> {
        match (remaining, self.known.replace(history.ply())) {
            (Some(remaining), _) => set_game(program, &self.timed_record(history, remaining))?,
            (None, None) => set_game(program, &record_of(history, self.clock))?,
            (None, Some(known)) => {
                for &m in &history.moves()[known..] {
                    program.send(&format!("move {}", nboard_move(m)));
                }
            }
        }
        go(program)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_game_that_is_sent_leaves_the_true_time_on_the_mover_s_clock() {
        let mut history = History::new(AnyGame::from(Reversi::new()));
        history.play_text("f5d6c3d3").unwrap();
        let nboard = NBoard::new(None, Some((Duration::from_secs(10), Duration::from_secs(1))));
        let ggf = nboard.timed_record(&history, Duration::from_millis(8500)).to_text(Format::Ggf);
        let ggf = ggf.unwrap();
        assert!(ggf.contains("TI[0:10/0:01]"), "{ggf}");
        assert!(ggf.contains("B[F5//1.75]W[D6]B[C3//1.75]W[D3]"), "{ggf}");
    }
}
