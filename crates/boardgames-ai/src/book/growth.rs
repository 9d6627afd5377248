//! Adding positions: by drop-out expansion, from played games, and from other books.

use super::{Book, BookError, Entry, Worth, after};
use crate::control::Limits;
use crate::error::SearchError;
use crate::opponent::Opponent;
use boardgames_core::{Game, History, Perft};
use std::collections::{BTreeMap, HashSet};
use std::sync::Arc;

/// A line's cost is what its moves lose, and this much for each ply, in points of the chance to
/// win out of 100. The more, the wider and the shallower a book grows.
const PLY_COST: u64 = 1;
/// Scores are backed up, and the lines ranked anew, each time the book has grown by one in so many.
const ROUNDS_TO_DOUBLE: usize = 12;

/// A position just outside the book.
struct Leaf<G> {
    key: u64,
    game: G,
}

impl<G: Game> Book<G> {
    /// Adds `positions` more by drop-out expansion: always the one behind the line that is
    /// shortest and loses least.
    /// `opponent` scores each one's moves within `limits`, at full strength.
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
        self.grow_shard(positions, (0, 1), opponent, limits)
    }

    /// [`grow`](Book::grow), as part `index` from 0 of a job in `count` parts.
    ///
    /// Each part starts from the same book, and takes every `count`th of the lines that leave it.
    /// [`merge`](Book::merge) joins them.
    /// From a small book a part may get no line, or only bad ones.
    ///
    /// # Errors
    ///
    /// As [`grow`](Book::grow), and if `count` is not from 1 to 4,096 or `index` is not below it.
    ///
    /// # Panics
    ///
    /// As [`Opponent::think`].
    pub fn grow_shard(
        &mut self,
        positions: usize,
        (index, count): (usize, usize),
        opponent: &mut Opponent<G>,
        limits: &Limits,
    ) -> Result<(), BookError> {
        SearchError::check_range("the number of parts", count, 1..=Perft::MAX_SHARDS)?;
        SearchError::check_range("the part", index, 0..=count - 1)?;
        let goal = Book::<G>::checked_size(self.len().saturating_add(positions))?;
        let dealt = self.leaves(if count == 1 { 0 } else { usize::MAX }, &HashSet::new());
        let theirs = dealt.iter().enumerate().filter(|(rank, _)| rank % count != index);
        // The start is everyone's.
        let theirs = theirs.filter(|_| !self.is_empty()).map(|(_, leaf)| leaf.key).collect();
        loop {
            let (before, round) = (self.len(), self.len() / ROUNDS_TO_DOUBLE + 1);
            let leaves = self.leaves(round.min(goal - before), &theirs);
            self.add(leaves.iter().map(|leaf| &leaf.game), opponent, limits)?;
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
        let (before, mut result) = (self.len(), Ok(()));
        for game in games.filter(|game| game.to_move().is_some()) {
            result = self.add_one(game, opponent, limits);
            if result.is_err() {
                break;
            }
        }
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
            let report = opponent.score_every_move(&History::new(game.clone()), limits)?;
            let moves = report.moves().iter().map(|scored| (scored.get(), Worth::of(scored)));
            let entry = Entry::new(game, report.depth() as u16, moves);
            Arc::make_mut(&mut self.entries).insert(key, entry);
        }
        Ok(())
    }

    /// Up to `most` positions just outside the book, behind its cheapest lines: Dijkstra's search.
    fn leaves(&self, most: usize, shunned: &HashSet<u64>) -> Vec<Leaf<G>> {
        let (mut leaves, mut reached) = (Vec::new(), shunned.clone());
        let start = self.start.canonical_key().map(|key| ((0, key), G::clone(&self.start)));
        let mut waiting: BTreeMap<(u64, u64), G> = start.into_iter().collect();
        while leaves.len() < most
            && let Some(((cost, key), game)) = waiting.pop_first()
        {
            if game.to_move().is_none() || !reached.insert(key) {
                continue;
            }
            let Some((entry, best)) = self.entries.get(&key).and_then(|it| Some((it, it.best()?)))
            else {
                leaves.push(Leaf { key, game });
                continue;
            };
            for next in game.legal_moves().into_iter().map(|m| after(&game, m)) {
                if let Some(edge) = entry.edge_to(&next) {
                    let loss = u64::from(best.chance.saturating_sub(edge.backed_up.chance));
                    let step = 100 * loss + PLY_COST * u64::from(u8::MAX);
                    waiting.entry((cost + step, edge.child)).or_insert(next);
                }
            }
        }
        leaves
    }
}
