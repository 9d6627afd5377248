//! Frozen: figures of different releases compare only while this plays the same moves.

use super::{Focus, Move};
use crate::arena::{Choice, Player, PlayerError};
use crate::error::SearchError;
use boardgames_core::{Game, History, Seat, Status};
use std::cmp::Reverse;

const WIN: i32 = 1_000_000;

/// A yardstick for the arena: plain paranoid alpha-beta to a fixed depth. It never changes.
///
/// A seat is worth 30 + 12 × height for each of its stacks, 200 for each piece in its pile and
/// 80 more for each in reserve. The score is the seat's own worth times the number of seats,
/// less everyone's. It prefers the nearer win, and of equal moves it plays the first.
///
/// ```
/// use boardgames_ai::focus::{Baseline, Focus, Rules};
/// use boardgames_ai::{Arena, Player, RandomPlayer};
///
/// let mut players: [Box<dyn Player<Focus>>; 2] =
///     [Box::new(Baseline::new(2)?), Box::new(RandomPlayer::new(0))];
/// let arena = Arena::new(Focus::new(Rules::TWO_PLAYERS.short(true))).games(2);
/// assert_eq!(arena.run(&mut players)?[0].wins, 2);
/// # Ok::<(), boardgames_ai::SearchError>(())
/// ```
#[derive(Clone, Debug)]
pub struct Baseline {
    depth: u32,
}

impl Baseline {
    /// The greatest depth.
    pub const MAX_DEPTH: u32 = 8;

    /// A player that looks `depth` plies ahead.
    ///
    /// # Errors
    ///
    /// [`SearchError::OutOfRange`] unless `depth` is from 1 to [`MAX_DEPTH`](Baseline::MAX_DEPTH).
    pub fn new(depth: u32) -> Result<Baseline, SearchError> {
        SearchError::check_range("the baseline's depth", depth, 1..=Baseline::MAX_DEPTH)?;
        Ok(Baseline { depth })
    }

    /// Its move, or `None` in a finished game.
    pub fn choose(&self, game: &Focus) -> Option<Move> {
        let mut search =
            Search { root_seat: game.to_move()?, killers: [None; 9], moves: Vec::new() };
        let mut best = None;
        for m in game.legal_moves() {
            let alpha = best.map_or(-2 * WIN, |(score, _)| score);
            let score = search.after(game, m, self.depth - 1, (alpha, 2 * WIN));
            if score > alpha {
                best = Some((score, m));
            }
        }
        best.map(|(_, m)| m)
    }
}

impl Player<Focus> for Baseline {
    fn play(&mut self, history: &History<Focus>) -> Result<Choice<Move>, PlayerError> {
        Ok(Choice::new(self.choose(history.current()).ok_or("there is no legal move")?))
    }
}

/// Moves are ordered only below the root, where order changes the time and not the result.
struct Search {
    root_seat: Seat,
    killers: [Option<Move>; Baseline::MAX_DEPTH as usize + 1],
    moves: Vec<Move>,
}

impl Search {
    #[inline(always)]
    fn after(&mut self, game: &Focus, m: Move, depth: u32, window: (i32, i32)) -> i32 {
        let mut next = *game;
        next.play_unchecked(m);
        match next.status() {
            Status::Turn(_) if depth == 0 => score(&next, self.root_seat),
            Status::Turn(_) => next.accelerate(
                #[inline(always)]
                || self.node(&next, depth, window),
            ),
            Status::Over(outcome) => match outcome.winner() {
                Some(winner) if winner == self.root_seat => WIN + depth as i32,
                Some(_) => -WIN - depth as i32,
                None => 0,
            },
        }
    }

    #[inline(always)]
    fn node(&mut self, game: &Focus, depth: u32, (mut alpha, mut beta): (i32, i32)) -> i32 {
        let (is_root_seat, base) = (game.to_move() == Some(self.root_seat), self.moves.len());
        let killer = self.killers[depth as usize].filter(|&m| game.is_legal(m));
        self.moves.extend(killer);
        let (mut next, mut is_listed) = (base, false);
        while alpha < beta {
            if next == self.moves.len() {
                if std::mem::replace(&mut is_listed, true) {
                    break;
                }
                game.for_each_move(|m| self.moves.extend(Some(m).filter(|_| Some(m) != killer)));
                if depth > 1 {
                    let height = |m: &Move| Reverse(game.stack(m.to()).height() + m.count());
                    self.moves[next..].sort_unstable_by_key(height);
                }
                continue;
            }
            let m = self.moves[next];
            let score = self.after(game, m, depth - 1, (alpha, beta));
            (alpha, beta) =
                if is_root_seat { (alpha.max(score), beta) } else { (alpha, beta.min(score)) };
            if alpha >= beta {
                self.killers[depth as usize] = Some(m);
            }
            next += 1;
        }
        self.moves.truncate(base);
        if is_root_seat { alpha } else { beta }
    }
}

#[inline(always)]
fn score(game: &Focus, root_seat: Seat) -> i32 {
    let everyone: usize = Seat::all(game.seats()).map(|seat| worth(game, seat)).sum();
    (game.seats() * worth(game, root_seat)) as i32 - everyone as i32
}

#[inline(always)]
fn worth(game: &Focus, seat: Seat) -> usize {
    let (owned, pile) = (game.owned(seat), game.pile(seat));
    let at_least = |height| (owned & game.at_least(height)).len();
    let heights = owned.len() + at_least(2) + at_least(3) + at_least(4) + at_least(5);
    30 * owned.len() + 12 * heights + 200 * pile.total() + 80 * pile.reserve()
}
