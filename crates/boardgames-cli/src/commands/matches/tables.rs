//! Plays a match's games side by side, and hands them on in order.

use super::AnyArena;
use crate::players::{AnyPlayer, PlayerSpec};
use crate::{commands::Finish, interrupt::Interrupt};
use anyhow::{Context, Result, ensure};
use boardgames_ai::{AnyGame, PlayedGame, Standing};
use std::collections::BTreeMap;
use std::ops::{ControlFlow, Range};
use std::sync::mpsc::{self, RecvTimeoutError, SyncSender};
use std::sync::{Arc, Mutex};
use std::{thread, time::Duration};

/// A game, and each player's standing in it alone.
type Played = (PlayedGame<AnyGame>, Vec<Standing>);

/// As much as a main thread has, since searches recurse.
const STACK_BYTES: usize = 8 << 20;
const INTERRUPT_CHECK: Duration = Duration::from_millis(50);

pub(super) struct Schedule<'a> {
    pub arena: &'a AnyArena,
    /// A position with the match's rules.
    pub start: AnyGame,
    /// How many games the whole match has, and which of them to play here.
    pub games: u64,
    pub numbers: Range<u64>,
    pub specs: &'a [PlayerSpec],
}

impl Schedule<'_> {
    /// Stops at an interrupt, or when `take` says so, without waiting for the games under way.
    pub(super) fn play(
        &self,
        tables: usize,
        mut take: impl FnMut(PlayedGame<AnyGame>, Vec<Standing>) -> Result<ControlFlow<()>>,
    ) -> Result<Finish> {
        let unplayed = Arc::new(Mutex::new(self.numbers.clone()));
        let (sender, receiver) = mpsc::sync_channel(tables);
        let mut threads = Vec::new();
        for _ in 0..tables {
            let players = self.specs.iter().map(|spec| spec.build(&self.start));
            let table = Table {
                arena: self.arena.clone(),
                games: self.games,
                players: players.collect::<Result<_>>()?,
                unplayed: Arc::clone(&unplayed),
                out: sender.clone(),
            };
            let thread = thread::Builder::new().stack_size(STACK_BYTES).spawn(|| table.serve());
            threads.push(thread.with_context(|| format!("cannot start {tables} threads"))?);
        }
        drop(sender);

        let interrupt = Interrupt::catch()?;
        let (mut early, mut due) = (BTreeMap::new(), self.numbers.start);
        loop {
            let played: Played = match receiver.recv_timeout(INTERRUPT_CHECK) {
                // Ctrl-C reaches outside programs too, and their deaths are no forfeits.
                _ if interrupt.has_come() => break,
                Ok(played) => played?,
                Err(RecvTimeoutError::Timeout) => continue,
                Err(RecvTimeoutError::Disconnected) => {
                    let has_failed = threads.into_iter().any(|thread| thread.join().is_err());
                    ensure!(!has_failed, "a game ended in a panic");
                    return Ok(Finish::Complete);
                }
            };
            early.insert(played.0.number, played);
            while let Some((game, standings)) = early.remove(&due) {
                if take(game, standings)?.is_break() {
                    return Ok(Finish::Complete);
                }
                due += 1;
            }
        }
        for (game, standings) in early.into_values() {
            if take(game, standings)?.is_break() {
                break;
            }
        }
        Ok(Finish::Interrupted)
    }
}

struct Table {
    arena: AnyArena,
    games: u64,
    players: Vec<AnyPlayer>,
    unplayed: Arc<Mutex<Range<u64>>>,
    out: SyncSender<Result<Played>>,
}

impl Table {
    /// Plays the next unplayed game until none is left, or nobody listens.
    fn serve(mut self) {
        while let Some(number) = self.unplayed.lock().ok().and_then(|mut left| left.next()) {
            // With as many parts as games, a part is one game.
            self.arena = self.arena.shard(number + 1, self.games);
            if self.out.send(play_one(&self.arena, &mut self.players)).is_err() {
                return;
            }
        }
    }
}

fn play_one(arena: &AnyArena, players: &mut [AnyPlayer]) -> Result<Played> {
    let mut games = arena.stream(players)?;
    let game = games.next().context("the arena played no game")?;
    Ok((game, games.standings().to_vec()))
}
