//! Opening books.

mod file;
mod growth;
mod minimax;

pub use file::BookError;

use crate::error::SearchError;
use crate::evaluator::Algorithm;
use crate::search::report::{Line, Report, Score, ScoredMove, uncertain};
use boardgames_core::internals::after;
use boardgames_core::{AnyGame, Focus, Game, Reversi};
use std::collections::HashMap;
use std::{fmt, sync::Arc, time::Duration};

/// Scores are kept in hundredths of the evaluator's points.
const POINT: f64 = 100.0;
/// How far [`Report::line`] follows the book.
const MAX_LINE: usize = 60;

/// Positions with every move scored, from which an [`Opponent`](crate::Opponent) plays at once.
///
/// It is for any [`Game`] with a [`key`](Game::key), and keeps one entry for all the positions
/// that share a [`canonical_key`](Game::canonical_key). With two seats, a move's score is backed
/// up from the positions behind it by minimax. Clones share their entries.
///
/// ```
/// use boardgames_ai::{Algorithm, Book, History, Limits, Opponent, Reversi};
///
/// let mut book = Book::new(Reversi::new())?;
/// book.grow(10, &mut Opponent::strongest(), &Limits::new().depth(3))?;
/// let book = Book::<Reversi>::from_bytes(&book.to_bytes())?;
///
/// let mut computer = Opponent::strongest().book(book.max_loss(2.0));
/// let report = computer.think(&History::default(), &Limits::new())?;
/// assert_eq!(report.algorithm(), Algorithm::Book);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone)]
#[must_use]
pub struct Book<G: Game> {
    start: Arc<G>,
    /// By canonical key. Each can be reached from the start through others.
    entries: Arc<HashMap<u64, Entry>>,
    max_loss: f64,
}

#[derive(Clone)]
struct Entry {
    /// Of the search that scored it.
    depth: u16,
    /// One for each different position that a move leads to.
    edges: Box<[Edge]>,
}

#[derive(Clone, Copy)]
struct Edge {
    /// The canonical key after the move.
    child: u64,
    /// Whether the same seat moves again there.
    keeps_turn: bool,
    searched: Value,
    /// That, or what the entries behind the move make of it.
    backed_up: Value,
}

/// For the seat that moves.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Value {
    score: i32,
    /// In 255ths.
    chance: u8,
}

impl Value {
    fn of<M: Copy>(scored: &ScoredMove<M>) -> Value {
        let score = (scored.score().to_f64() * POINT).round() as i32;
        Value { score, chance: (scored.chance() * f32::from(u8::MAX)).round() as u8 }
    }

    fn negated(self) -> Value {
        Value { score: self.score.saturating_neg(), chance: u8::MAX - self.chance }
    }
}

impl Entry {
    fn best(&self) -> Option<Value> {
        self.edges.iter().map(|edge| edge.backed_up).max()
    }

    fn edge_to(&self, child: &impl Game) -> Option<&Edge> {
        let key = child.canonical_key()?;
        self.edges.iter().find(|edge| edge.child == key)
    }
}

impl<G: Game> Book<G> {
    /// The most positions in a book.
    pub const MAX_POSITIONS: usize = 1_000_000;

    /// An empty book for games from `start`.
    ///
    /// # Errors
    ///
    /// [`BookError::NoKey`] if the game has no key.
    pub fn new(start: G) -> Result<Book<G>, BookError> {
        start.canonical_key().ok_or(BookError::NoKey)?;
        Ok(Book { start: Arc::new(start), entries: Arc::default(), max_loss: 0.0 })
    }

    /// Plays any move that scores within `points` of the best: in Reversi, discs. The opponent's
    /// seed picks one. It is 0 unless set, and is not stored. A search refuses a negative number.
    pub fn max_loss(self, points: f64) -> Book<G> {
        Book { max_loss: points, ..self }
    }

    /// The position that its games start from.
    pub fn start(&self) -> &G {
        &self.start
    }

    /// How many positions it has.
    pub fn len(&self) -> usize {
        self.entries.len()
    }

    /// Whether it has no position.
    pub fn is_empty(&self) -> bool {
        self.entries.is_empty()
    }

    /// Every legal move with its score and the book's line, best first. It is empty out of book.
    pub fn moves(&self, game: &G) -> Vec<ScoredMove<G::Move>> {
        let scored = |(m, value): (G::Move, Value)| {
            let (mut line, mut game) = (Line::from_elem(m, 1), after(game, m));
            while let Some(&(m, _)) = self.ranked(&game).first().filter(|_| line.len() < MAX_LINE) {
                line.push(m);
                game.play_unchecked(m);
            }
            ScoredMove {
                line,
                score: Score::from_f64(f64::from(value.score) / POINT),
                chance: uncertain(f32::from(value.chance) / f32::from(u8::MAX)),
                exact: false,
                visits: None,
            }
        };
        self.ranked(game).into_iter().map(scored).collect()
    }

    fn entry(&self, game: &G) -> Option<&Entry> {
        self.entries.get(&game.canonical_key()?)
    }

    fn ranked(&self, game: &G) -> Vec<(G::Move, Value)> {
        let Some(entry) = self.entry(game) else { return Vec::new() };
        let value = |m| Some((m, entry.edge_to(&after(game, m))?.backed_up));
        let mut moves: Vec<_> = game.legal_moves().into_iter().filter_map(value).collect();
        moves.sort_by_key(|&(_, value)| std::cmp::Reverse(value));
        moves
    }

    /// A move within the allowed loss, picked by `draw`, and then the next best up to `top`.
    pub(crate) fn report(
        &self,
        game: &G,
        draw: u64,
        top: usize,
    ) -> Result<Option<Report<G::Move>>, SearchError> {
        SearchError::check_range("the book's loss", self.max_loss, 0.0..=f64::INFINITY)?;
        let (Some(entry), mut moves) = (self.entry(game), self.moves(game)) else {
            return Ok(None);
        };
        let Some(best) = moves.first().map(|best| best.score.to_f64()) else { return Ok(None) };
        let is_near = |it: &ScoredMove<_>| best - it.score.to_f64() <= self.max_loss + 0.5 / POINT;
        let chosen = ((draw >> 32) % moves.partition_point(is_near) as u64) as usize;
        moves[..=chosen].rotate_right(1);
        moves.truncate(top);
        let (depth, algorithm) = (entry.depth.into(), Algorithm::Book);
        Ok(Some(Report {
            moves,
            exact: false,
            depth,
            nodes: 0,
            elapsed: Duration::ZERO,
            algorithm,
        }))
    }

    fn into_any(self) -> Book<AnyGame>
    where
        G: Copy + Into<AnyGame>,
    {
        let Book { start, entries, max_loss } = self;
        Book { start: Arc::new((*start).into()), entries, max_loss }
    }
}

#[cfg(feature = "reversi-book")]
impl Book<Reversi> {
    /// The book that comes with the crate, from its own search.
    /// It allows a loss of half a disc.
    pub fn embedded() -> Book<Reversi> {
        static BOOK: std::sync::LazyLock<Book<Reversi>> = std::sync::LazyLock::new(|| {
            let bytes = include_bytes!("../../books/reversi.bin");
            Book::from_bytes(bytes).expect("the embedded book is sound").max_loss(0.5)
        });
        BOOK.clone()
    }
}

impl From<Book<Reversi>> for Book<AnyGame> {
    fn from(book: Book<Reversi>) -> Book<AnyGame> {
        book.into_any()
    }
}

impl From<Book<Focus>> for Book<AnyGame> {
    fn from(book: Book<Focus>) -> Book<AnyGame> {
        book.into_any()
    }
}

impl<G: Game> fmt::Debug for Book<G> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Book")
            .field("positions", &self.len())
            .field("max_loss", &self.max_loss)
            .finish_non_exhaustive()
    }
}
