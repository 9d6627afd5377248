//! A small max-n search over the policy's best moves, for any number of seats.
//!
//! Every move that it keeps is judged by the value, so it improves on the policy however few they
//! are. PUCT with as few visits mostly follows its priors, which then learn their own habits.

use boardgames_ai::focus::training::ONE;
use boardgames_ai::focus::{Focus, FocusEvaluator, FocusState, Move};
use boardgames_ai::internals::after;
use boardgames_ai::{Evaluator, Game, MAX_SEATS, Seat};
use rand::RngExt;
use rand::rngs::Xoshiro256PlusPlus;

/// Above any estimate.
const WIN: i32 = 1 << 24;
/// The most that chance adds to a root move's score, so that equal moves take turns.
const NOISE: i32 = 8;
/// How many of the root's moves are searched deeper, and how many moves each later ply tries.
const KEPT: usize = 4;
const LATER_WIDTH: usize = 3;
/// The percentage of a root move's score that its static evaluation gives.
const SMOOTHING: i64 = 30;

/// Each seat's score.
type Scores = [i32; MAX_SEATS];

pub struct Beam {
    pub evaluator: FocusEvaluator,
    /// One position's moves, with their priorities.
    moves: Vec<(i32, Move)>,
    /// Quantiles of the Gumbel distribution, in score units.
    gumbel: [i32; 256],
}

impl Beam {
    pub fn new(evaluator: FocusEvaluator) -> Beam {
        let quantile = |index| -(-((index as f32 + 0.5) / 256.0).ln()).ln() * ONE as f32;
        Beam { evaluator, moves: Vec::new(), gumbel: std::array::from_fn(|it| quantile(it) as i32) }
    }

    /// The best of `width` moves that are drawn from the policy, by a search of `depth` plies.
    pub fn choose(
        &mut self,
        game: &Focus,
        (width, depth): (u8, u8),
        rng: &mut Xoshiro256PlusPlus,
    ) -> Option<Move> {
        let mover = game.to_move()?.index();
        let drawn = self.candidates(game, width.into(), Some(rng)).into_iter();
        let mut children: Vec<_> = drawn
            .map(|m| (m, self.scores(&after(game, m))[mover] + rng.random_range(0..NOISE)))
            .collect();
        children.sort_by_key(|&(_, estimate)| -estimate);
        let (mut best, mut highest) = (children[0].0, i64::from(-2 * WIN) * 100);
        if depth == 1 || children[0].1 >= WIN {
            return Some(best);
        }
        for (m, estimate) in children.into_iter().take(KEPT) {
            let own = SMOOTHING * i64::from(estimate);
            let floor = (highest - own).div_euclid(100 - SMOOTHING) as i32;
            let searched = self.search(&after(game, m), depth - 1, (mover, floor))[mover];
            let score = own + (100 - SMOOTHING) * i64::from(searched);
            if score > highest {
                (best, highest) = (m, score);
            }
        }
        Some(best)
    }

    /// Like alpha-beta, it stops at a reply that leaves the seat `parent` no more than `floor`.
    /// With three or four seats that is a guess, since a later reply may suit both of them better.
    fn search(&mut self, game: &Focus, depth: u8, (parent, floor): (usize, i32)) -> Scores {
        let Some(mover) = game.to_move().filter(|_| depth > 0).map(Seat::index) else {
            return self.scores(game);
        };
        let mut best = [-2 * WIN; MAX_SEATS];
        for m in self.candidates(game, LATER_WIDTH, None) {
            let scores = self.search(&after(game, m), depth - 1, (mover, best[mover]));
            if scores[mover] > best[mover] {
                best = scores;
            }
            if mover != parent && best[parent] <= floor {
                break;
            }
        }
        best
    }

    /// The policy's first `width` moves or, with `rng`, as many drawn from it.
    fn candidates(
        &mut self,
        game: &Focus,
        width: usize,
        mut rng: Option<&mut Xoshiro256PlusPlus>,
    ) -> Vec<Move> {
        self.moves.clear();
        game.accelerate(
            #[inline(always)]
            || {
                let priority_of = self.evaluator.move_priorities(game);
                game.for_each_move(
                    #[inline(always)]
                    |m| {
                        let noise = rng
                            .as_mut()
                            .map_or(0, |it| self.gumbel[usize::from(it.random::<u8>())]);
                        self.moves.push((priority_of(m) + noise, m));
                    },
                );
            },
        );
        let width = width.min(self.moves.len());
        self.moves.select_nth_unstable_by_key(width - 1, |&(priority, _)| -priority);
        self.moves[..width].sort_unstable_by_key(|&(priority, _)| -priority);
        self.moves[..width].iter().map(|&(_, m)| m).collect()
    }

    fn scores(&mut self, game: &Focus) -> Scores {
        let mut scores = [0; MAX_SEATS];
        let winner = game.outcome().and_then(|outcome| outcome.winner());
        let state =
            if winner.is_none() { self.evaluator.start(game) } else { FocusState::default() };
        for seat in Seat::all(game.seats()) {
            scores[seat.index()] = match winner {
                Some(winner) if winner == seat => WIN,
                Some(_) => -WIN,
                None => self.evaluator.score(&state, game, seat).unwrap_or(0),
            };
        }
        scores
    }
}
