//! Plays a match's games side by side, and hands them on in order.

use super::AnyArena;
use crate::players::{AnyPlayer, PlayerSpec};
use anyhow::{Context, Result};
use boardgames_ai::{AnyGame, PlayedGame, Standing};
use std::collections::BTreeMap;
use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::mpsc::{self, SyncSender};
use std::{ops::Range, thread};

/// A game, and each player's standing in it alone.
type Played = (PlayedGame<AnyGame>, Vec<Standing>);

/// As much as a main thread has, since searches recurse.
const STACK_BYTES: usize = 8 << 20;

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
    pub(super) fn play(
        &self,
        tables: usize,
        mut take: impl FnMut(PlayedGame<AnyGame>, Vec<Standing>) -> Result<()>,
    ) -> Result<()> {
        let next = AtomicU64::new(self.numbers.start);
        thread::scope(|scope| {
            let (sender, receiver) = mpsc::sync_channel(tables);
            for _ in 0..tables {
                let players = self.specs.iter().map(|spec| spec.build(&self.start));
                let players = players.collect::<Result<_>>()?;
                let (sender, next) = (sender.clone(), &next);
                let table = thread::Builder::new().stack_size(STACK_BYTES);
                let table = table.spawn_scoped(scope, move || self.serve(players, next, &sender));
                table.with_context(|| format!("cannot start {tables} threads"))?;
            }
            drop(sender);
            let (mut early, mut due) = (BTreeMap::new(), self.numbers.start);
            for played in receiver {
                let played: Played = played?;
                early.insert(played.0.number, played);
                while let Some((game, standings)) = early.remove(&due) {
                    take(game, standings)?;
                    due += 1;
                }
            }
            Ok(())
        })
    }

    /// Plays the next unplayed game until none is left, or nobody listens.
    fn serve(
        &self,
        mut players: Vec<AnyPlayer>,
        next: &AtomicU64,
        out: &SyncSender<Result<Played>>,
    ) {
        let mut arena = self.arena.clone();
        loop {
            let number = next.fetch_add(1, Ordering::Relaxed);
            if number >= self.numbers.end {
                return;
            }
            // With as many parts as games, a part is one game.
            arena = arena.shard(number + 1, self.games);
            if out.send(play_one(&arena, &mut players)).is_err() {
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
