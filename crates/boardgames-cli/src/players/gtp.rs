//! Drives a GTP engine.

use super::{outside::Client, process::Process};
use crate::output::shortened;
use anyhow::{Result, anyhow, ensure};
use boardgames_ai::{AnyGame, Game, History, Notation};
use std::time::Duration;

pub(super) struct Gtp {
    /// GTP has only whole seconds.
    seconds_a_move: Option<u64>,
    seconds_a_game: Option<u64>,
    /// How many of the game's plies the engine knows.
    known: usize,
}

impl Gtp {
    pub(super) fn new(time: Option<Duration>, clock: Option<(Duration, Duration)>) -> Gtp {
        let seconds = |time: Duration| time.as_secs_f64().ceil() as u64;
        let seconds_a_game = clock.map(|(time, _)| seconds(time));
        Gtp { seconds_a_move: time.map(seconds), seconds_a_game, known: 0 }
    }

    pub(super) fn time_a_move(&self) -> Duration {
        Duration::from_secs(self.seconds_a_move.unwrap_or(0))
    }
}

/// The engine's answer, or its refusal. Lines outside a reply, such as a banner, are skipped.
fn request(program: &mut Process, command: &str) -> Result<Result<String>> {
    program.send(command);
    let first = loop {
        let line = program.read()?;
        if line.starts_with(['=', '?']) {
            break line;
        }
    };
    while !program.read()?.trim().is_empty() {}
    let text = first[1..].trim();
    Ok(match first.starts_with('=') {
        true => Ok(text.to_owned()),
        false => Err(anyhow!("it refused `{command}`: {}", shortened(text, 80))),
    })
}

fn colour(position: &AnyGame) -> &'static str {
    position.to_move().map_or("black", |seat| position.seat_name(seat))
}

/// Sends the command for ply `ply`. Some engines refuse a pass, so one is sent only to an engine
/// that refuses to go on without it.
fn request_at(
    program: &mut Process,
    history: &History<AnyGame>,
    ply: usize,
    command: &str,
) -> Result<String> {
    let answer = request(program, command)?;
    let before = history.positions()[..ply].last();
    match before.filter(|before| answer.is_err() && before.forced_pass().is_some()) {
        Some(passer) if request(program, &format!("play {} pass", colour(passer)))?.is_ok() => {
            request(program, command)?
        }
        _ => answer,
    }
}

impl Client for Gtp {
    fn greet(&mut self, program: &mut Process) -> Result<()> {
        // An engine that plays only Reversi need not know either.
        for command in ["set_game Othello", "boardsize 8"] {
            drop(request(program, command)?);
        }
        Ok(())
    }

    fn new_game(&mut self, program: &mut Process) -> Result<()> {
        self.known = 0;
        request(program, "clear_board")??;
        // GTP has no increment, so that shows only in each `time_left`.
        let for_the_game = self.seconds_a_game.map(|seconds| format!("{seconds} 0 0"));
        let for_a_move = self.seconds_a_move.map(|seconds| format!("0 {seconds} 1"));
        if let Some(control) = for_the_game.or(for_a_move) {
            // An engine with no clock plays at the strength that its command line sets.
            drop(request(program, &format!("time_settings {control}"))?);
        }
        Ok(())
    }

    fn ask(
        &mut self,
        program: &mut Process,
        history: &History<AnyGame>,
        remaining: Option<Duration>,
    ) -> Result<String> {
        for ply in self.known..history.ply() {
            let (position, m) = (&history.positions()[ply], history.moves()[ply]);
            if position.forced_pass().is_none() {
                request_at(program, history, ply, &format!("play {} {m}", colour(position)))?;
            }
        }
        self.known = history.ply() + 1;
        let mover = colour(history.current());
        if let Some(remaining) = remaining {
            drop(request(program, &format!("time_left {mover} {} 0", remaining.as_secs()))?);
        }
        let answer = request_at(program, history, history.ply(), &format!("genmove {mover}"))?;
        ensure!(!answer.eq_ignore_ascii_case("resign"), "it resigned");
        Ok(answer)
    }
}
