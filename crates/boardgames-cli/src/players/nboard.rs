//! Drives an NBoard engine.

use super::{outside::Client, process::Process};
use crate::output::nboard_move;
use anyhow::Result;
use boardgames_ai::{AnyGame, History, Reversi};
use boardgames_records::{Format, Record};

pub(super) struct NBoard {
    depth: Option<u32>,
    /// How many of the game's plies the engine knows, once it has been sent the game.
    known: Option<usize>,
}

impl NBoard {
    pub(super) fn new(depth: Option<u32>) -> NBoard {
        NBoard { depth, known: None }
    }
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
        if let Some(depth) = self.depth {
            program.send(&format!("set depth {depth}"));
        }
        set_game(program, &Record::new(Reversi::new()))?;
        ping(program)?;
        // An engine may set up its tables in its first search, which is start-up and not play.
        go(program).map(drop)
    }

    fn new_game(&mut self, program: &mut Process) -> Result<()> {
        self.known = None;
        ping(program)
    }

    fn ask(&mut self, program: &mut Process, history: &History<AnyGame>) -> Result<String> {
        match self.known.replace(history.ply()) {
            None => set_game(program, &Record::from_history(history))?,
            Some(known) => {
                for &m in &history.moves()[known..] {
                    program.send(&format!("move {}", nboard_move(m)));
                }
            }
        }
        go(program)
    }
}
