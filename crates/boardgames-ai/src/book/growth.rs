//! Adding positions: by drop-out expansion, from played games, and from other books.

use super::{Book, BookError, Entry, Value, after};
use crate::control::Limits;
use crate::error::SearchError;
use crate::evaluator::Algorithm;
use crate::opponent::Opponent;
use crate::search::report::Report;
use boardgames_core::{Game, History, MAX_SEATS, Perft, Seat};
use std::collections::{BTreeMap, HashSet};
use std::sync::Arc;

/// A line's cost is what its moves lose, and this much for each ply, in points of the chance to
/// win out of 100. The more, the wider and the shallower a book grows.
const PLY_COST: u64 = 1;
/// The losses of all seats but the one that loses most count this many times, since the book's own
/// player keeps near the best moves.
const OWN_LOSS_WEIGHT: u64 = 3;
/// How many of a position's moves are searched in full depth. The others get two thirds of it.
const CANDIDATES: usize = 3;
/// Scores are backed up, and the lines ranked anew, each time the book has grown by one in so many.
const ROUNDS_TO_DOUBLE: usize = 12;

/// The length of a line, and what each seat's moves in it lose, in the steps of [`Value::chance`].
#[derive(Clone, Copy, Default)]
struct Cost {
    plies: u64,
    losses: [u64; MAX_SEATS],
}

impl Cost {
    fn after(mut self, mover: Seat, loss: u8) -> Cost {
        self.losses[mover.index()] += u64::from(loss);
        Cost { plies: self.plies + 1, ..self }
    }

    fn total(self) -> u64 {
        let most = self.losses.into_iter().max().unwrap_or(0);
        let loss = most + OWN_LOSS_WEIGHT * (self.losses.iter().sum::<u64>() - most);
        100 * loss + PLY_COST * u64::from(u8::MAX) * self.plies
    }
}

impl<G: Game> Book<G> {
    /// Adds `positions` more by drop-out expansion: always the one behind the line that is
    /// shortest and loses least.
    /// `opponent` scores each one's moves at full strength, in up to three searches that
    /// each have `limits`: one for the best three, a shallower one for the rest, and a full one for
    /// all if that leaves them unclear.
    ///
    /// It adds fewer if the game has no more, or the limits are cancelled.
    ///
    /// # Errors
    ///
    /// [`BookError::Search`] as from [`Opponent::think`], and for a book that would pass
    /// [`MAX_POSITIONS`](Book::MAX_POSITIONS). What was added by then stays.
    ///
    /// # Panics
    ///
    /// As [`Opponent::think`].
    pub fn grow(
        &mut self,
        positions: usize,
        opponent: &mut Opponent<G>,
        limits: &Limits,
    ) -> Result<(), BookError> {
        self.grow_shard(positions, (1, 1), opponent, limits)
    }

    /// [`grow`](Book::grow), as `part` from 1 of a job in `count` parts.
    ///
    /// Each part starts from the same book, and takes every `count`th of the lines that leave it.
    /// [`merge`](Book::merge) joins them.
    /// From a small book a part may get no line, or only bad ones.
    ///
    /// # Errors
    ///
    /// As [`grow`](Book::grow), and if `count` is not from 1 to 4,096, or `part` from 1 to it.
    ///
    /// # Panics
    ///
    /// As [`Opponent::think`].
    pub fn grow_shard(
        &mut self,
        positions: usize,
        (part, count): (usize, usize),
        opponent: &mut Opponent<G>,
        limits: &Limits,
    ) -> Result<(), BookError> {
        SearchError::check_range("the number of parts", count, 1..=Perft::MAX_SHARDS)?;
        SearchError::check_range("the part", part, 1..=count)?;
        let goal = Book::<G>::checked_size(self.len().saturating_add(positions))?;
        let dealt = self.leaves(if count == 1 { 0 } else { usize::MAX }, &HashSet::new());
        let theirs = dealt.iter().enumerate().filter(|(rank, _)| rank % count + 1 != part);
        // The start is everyone's.
        let theirs = theirs.filter(|_| !self.is_empty()).map(|(_, &(key, _))| key).collect();
        loop {
            let (before, round) = (self.len(), self.len() / ROUNDS_TO_DOUBLE + 1);
            let leaves = self.leaves(round.min(goal - before), &theirs);
            self.add(leaves.iter().map(|(_, game)| game), opponent, limits)?;
            if self.len() == before {
                return Ok(());
            }
        }
    }

    /// Adds the positions before the first `plies` moves of a played game, scored as by
    /// [`grow`](Book::grow).
    ///
    /// # Errors
    ///
    /// As [`grow`](Book::grow), and [`BookError::OtherStart`] unless the game starts from the
    /// book's start or a position in it.
    ///
    /// # Panics
    ///
    /// As [`Opponent::think`].
    #[doc(alias = "learn")]
    pub fn add_game(
        &mut self,
        history: &History<G>,
        plies: usize,
        opponent: &mut Opponent<G>,
        limits: &Limits,
    ) -> Result<(), BookError> {
        self.check_reaches(history.start())?;
        self.add(history.positions().iter().take(plies), opponent, limits)
    }

    /// Adds the positions of `other`. Of two entries for one position, the deeper search's stays.
    ///
    /// # Errors
    ///
    /// [`BookError::OtherStart`] unless `other` starts from this book's start or a position in it,
    /// and if the two together pass [`MAX_POSITIONS`](Book::MAX_POSITIONS). Nothing is then added.
    pub fn merge(&mut self, other: &Book<G>) -> Result<(), BookError> {
        self.check_reaches(&other.start)?;
        let new = other.entries.keys().filter(|key| !self.entries.contains_key(key)).count();
        Book::<G>::checked_size(self.len() + new)?;
        let entries = Arc::make_mut(&mut self.entries);
        for (&key, entry) in other.entries.iter() {
            if entries.get(&key).is_none_or(|own| own.depth < entry.depth) {
                entries.insert(key, entry.clone());
            }
        }
        self.back_up();
        Ok(())
    }

    fn check_reaches(&self, game: &G) -> Result<(), BookError> {
        let is_start = game.canonical_key() == self.start.canonical_key();
        if is_start || self.entry(game).is_some() { Ok(()) } else { Err(BookError::OtherStart) }
    }

    pub(super) fn checked_size(positions: usize) -> Result<usize, SearchError> {
        SearchError::check_range("a book's positions", positions, 0..=Book::<G>::MAX_POSITIONS)
    }

    /// Scores those of `games` that are new, in order, until the limits are cancelled.
    fn add<'a>(
        &mut self,
        games: impl Iterator<Item = &'a G>,
        opponent: &mut Opponent<G>,
        limits: &Limits,
    ) -> Result<(), BookError> {
        let before = self.len();
        let mut unfinished = games.filter(|game| game.to_move().is_some());
        let result = unfinished.try_for_each(|game| self.add_one(game, opponent, limits));
        if self.len() > before {
            self.back_up();
        }
        match result {
            Err(BookError::Search(SearchError::Cancelled)) => Ok(()),
            result => result,
        }
    }

    fn add_one(
        &mut self,
        game: &G,
        opponent: &mut Opponent<G>,
        limits: &Limits,
    ) -> Result<(), BookError> {
        let key = game.canonical_key().ok_or(BookError::NoKey)?;
        if !self.entries.contains_key(&key) {
            Book::<G>::checked_size(self.len() + 1)?;
            let entry = searched_entry(game, opponent, limits)?;
            Arc::make_mut(&mut self.entries).insert(key, entry);
        }
        Ok(())
    }

    /// Up to `most` positions just outside the book, with their keys, cheapest first by Dijkstra.
    fn leaves(&self, most: usize, shunned: &HashSet<u64>) -> Vec<(u64, G)> {
        let (mut leaves, mut reached) = (Vec::new(), shunned.clone());
        let start = (G::clone(&self.start), Cost::default());
        let start = self.start.canonical_key().map(|key| ((0, key), start));
        let mut waiting: BTreeMap<(u64, u64), (G, Cost)> = start.into_iter().collect();
        while leaves.len() < most
            && let Some(((_, key), (game, cost))) = waiting.pop_first()
        {
            let Some(mover) = game.to_move().filter(|_| reached.insert(key)) else { continue };
            let Some((entry, best)) = self.entries.get(&key).and_then(|it| Some((it, it.best()?)))
            else {
                leaves.push((key, game));
                continue;
            };
            for next in game.legal_moves().into_iter().map(|m| after(&game, m)) {
                if let Some(edge) = entry.edge_to(&next) {
                    let cost = cost.after(mover, best.chance.saturating_sub(edge.backed_up.chance));
                    waiting.entry((cost.total(), edge.child)).or_insert((next, cost));
                }
            }
        }
        leaves
    }
}

fn searched_entry<G: Game>(
    game: &G,
    opponent: &mut Opponent<G>,
    limits: &Limits,
) -> Result<Entry, SearchError> {
    let history = History::new(game.clone());
    let values = |report: &Report<G::Move>| -> Vec<_> {
        report.moves().iter().map(|scored| (scored.get(), Value::of(scored))).collect()
    };
    let algorithm = opponent.scoring_algorithm();
    // A depth limit would turn MCTS into alpha-beta.
    if algorithm != Algorithm::Mcts {
        let deep = opponent.analyse(&history, &limits.clone().top(CANDIDATES), Some(algorithm))?;
        let candidates = values(&deep);
        if candidates.len() == game.count_moves() {
            return Ok(Entry::new(game, deep.depth() as u16, candidates));
        }
        if let Some(&(_, last)) = candidates.last().filter(|_| deep.depth() > 1 && !deep.is_exact())
        {
            let shallow = limits.clone().depth(deep.depth() * 2 / 3);
            let mut rest = values(&opponent.score_every_move(&history, &shallow)?);
            rest.retain(|(m, _)| candidates.iter().all(|(candidate, _)| candidate != m));
            // If many seem as good as a candidate, the shallow search has not told them apart.
            if rest.iter().filter(|&&(_, value)| value >= last).count() <= CANDIDATES {
                let rest = rest.into_iter().map(|(m, value)| (m, value.min(last)));
                return Ok(Entry::new(
                    game,
                    deep.depth() as u16,
                    candidates.into_iter().chain(rest),
                ));
            }
        }
    }
    let report = opponent.score_every_move(&history, limits)?;
    Ok(Entry::new(game, report.depth() as u16, values(&report)))
}
