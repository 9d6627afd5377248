use crate::{Illegal, IllegalMove, Outcome, Seat, Status};
use alloc::vec::Vec;
use core::{fmt::Debug, hash::Hash};

/// A position in a game of perfect information for two to four seats.
///
/// Four methods make a game; the rest are provided, and can be overridden for speed or
/// for better errors. Searches copy a position and play on the copy, so keep it cheap to
/// clone. Undo lives in [`History`](crate::History). Seats need not alternate.
///
/// ```
/// use boardgames_core::{Game, Outcome, Seat, Status};
///
/// /// Take one or two stones. Whoever takes the last one wins.
/// #[derive(Clone)]
/// struct Stones { left: u8, mover: Seat }
///
/// impl Game for Stones {
///     type Move = u8;
///
///     fn seats(&self) -> usize { 2 }
///
///     fn status(&self) -> Status {
///         match self.left {
///             0 => Status::Over(Outcome::win(self.mover.next(2))),
///             _ => Status::Turn(self.mover),
///         }
///     }
///
///     fn for_each_move(&self, f: impl FnMut(u8)) { (1..=self.left.min(2)).for_each(f) }
///
///     fn play_unchecked(&mut self, take: u8) {
///         *self = Stones { left: self.left - take, mover: self.mover.next(2) };
///     }
/// }
///
/// let mut game = Stones { left: 2, mover: Seat::FIRST };
/// assert!(game.play(3).is_err());
/// game.play(2)?;
/// assert_eq!(game.outcome(), Some(Outcome::win(Seat::FIRST)));
/// # Ok::<(), boardgames_core::IllegalMove>(())
/// ```
pub trait Game: Clone + Send + Sync + 'static {
    /// One seat's action. Errors name a move by its `Debug` text.
    type Move: Copy + Eq + Hash + Debug + Send + Sync + 'static;

    /// How many seats play: 2, 3 or 4, the same all game.
    fn seats(&self) -> usize;

    /// Whose turn it is, or how the game ended.
    fn status(&self) -> Status;

    /// Calls `f` once with each legal move, in an order that depends only on the position.
    ///
    /// A finished game has no move. Any other has at least one, so a pass is a move.
    #[doc(alias("generate_moves", "movegen"))]
    fn for_each_move(&self, f: impl FnMut(Self::Move));

    /// Plays a move that is known to be legal.
    ///
    /// # Panics
    ///
    /// An illegal move may panic or leave a meaningless position, but is memory-safe.
    fn play_unchecked(&mut self, m: Self::Move);

    /// A hash of all that decides the game's future, with the seat to move and the rule options.
    ///
    /// Searches keep a table only for games that have one. The values may change
    /// between releases, so do not store them.
    #[doc(alias("zobrist", "hash"))]
    #[inline]
    fn key(&self) -> Option<u64> {
        None
    }

    /// A [`key`](Game::key) that is equal for positions which play alike for their movers, such as
    /// mirror images. An opening book keeps one entry for them all. The default is the key.
    #[inline]
    fn canonical_key(&self) -> Option<u64> {
        self.key()
    }

    /// A hash that is equal when play has come round to the same position again.
    ///
    /// Unlike [`key`](Game::key), it leaves out counters that only grow. `None` says
    /// that positions cannot repeat, or that searches need not care.
    #[inline]
    fn repetition_key(&self) -> Option<u64> {
        None
    }

    /// The seat to move, or `None` in a finished game.
    #[doc(alias("side_to_move", "turn"))]
    #[inline(always)]
    fn to_move(&self) -> Option<Seat> {
        match self.status() {
            Status::Turn(seat) => Some(seat),
            Status::Over(_) => None,
        }
    }

    /// How the game ended, or `None` while it goes on.
    #[doc(alias("is_game_over", "result"))]
    #[inline(always)]
    fn outcome(&self) -> Option<Outcome> {
        match self.status() {
            Status::Turn(_) => None,
            Status::Over(outcome) => Some(outcome),
        }
    }

    /// How many legal moves there are.
    #[doc(alias = "mobility")]
    #[inline]
    fn count_moves(&self) -> usize {
        let mut count = 0;
        self.for_each_move(|_| count += 1);
        count
    }

    /// The legal moves, in the order of [`for_each_move`](Game::for_each_move).
    fn legal_moves(&self) -> Vec<Self::Move> {
        let mut moves = Vec::new();
        self.for_each_move(|m| moves.push(m));
        moves
    }

    /// Whether `m` can be played now.
    #[inline]
    fn is_legal(&self, m: Self::Move) -> bool {
        let mut found = false;
        self.for_each_move(|legal| found |= legal == m);
        found
    }

    /// Checks that `m` can be played now.
    ///
    /// # Errors
    ///
    /// [`IllegalMove`], with the reason, if it cannot.
    fn check(&self, m: Self::Move) -> Result<(), IllegalMove> {
        match self.status() {
            Status::Over(_) => Err(IllegalMove::new(m, Illegal::GameOver)),
            Status::Turn(_) if self.is_legal(m) => Ok(()),
            Status::Turn(_) => Err(IllegalMove::new(m, Illegal::NotAvailable)),
        }
    }

    /// Checks `m` and plays it.
    ///
    /// # Errors
    ///
    /// [`IllegalMove`] if `m` is illegal or the game is over. The position is then unchanged.
    #[doc(alias = "make_move")]
    #[inline]
    fn play(&mut self, m: Self::Move) -> Result<(), IllegalMove> {
        self.check(m)?;
        self.play_unchecked(m);
        Ok(())
    }

    /// Counts the leaves `depth` plies down, on this thread. A finished game is one leaf.
    ///
    /// [`Perft`](crate::Perft) adds checks, threads, shards and a count for each move.
    fn perft(&self, depth: u32) -> u64 {
        if depth == 0 || self.to_move().is_none() {
            return 1;
        }
        if depth == 1 {
            return self.count_moves() as u64;
        }
        let mut leaves = 0;
        self.for_each_move(|m| {
            let mut next = self.clone();
            next.play_unchecked(m);
            leaves += next.perft(depth - 1);
        });
        leaves
    }

    /// Runs `work` compiled for the CPU features that this position's moves use.
    ///
    /// Wrap the body of a hot loop or a recursive search in it, with the closure marked
    /// `#[inline(always)]`, and the game's vector code is inlined there. It never
    /// changes a result. Measure the gain: a bare Reversi perft can even lose a little.
    #[inline(always)]
    fn accelerate<R>(&self, work: impl FnOnce() -> R) -> R {
        work()
    }
}
