//! A small max-n search over the policy's best moves, for any number of seats.
//!
//! Every move that it keeps is judged by the value, so it improves on the policy however few they
//! are. PUCT with as few visits mostly follows its priors, which then learn their own habits.

use boardgames_ai::focus::training::ONE;
use boardgames_ai::focus::{Focus, FocusEvaluator, FocusState, Move};
use boardgames_ai::{Evaluator, Game, MAX_SEATS, Seat};
use rand::RngExt;
use rand::rngs::Xoshiro256PlusPlus;

/// Above any estimate.
const WIN: i32 = 1 << 24;
/// The most that chance adds to a root move's score, so that equal moves take turns.
const NOISE: i32 = 8;

/// Each seat's score.
type Scores = [i32; MAX_SEATS];

pub struct Beam {
    pub evaluator: FocusEvaluator,
    /// The moves of every open node, with their priorities.
    moves: Vec<(i32, Move)>,
    /// Quantiles of the Gumbel distribution, in score units.
    gumbel: [i32; 256],
}

impl Beam {
    pub fn new(evaluator: FocusEvaluator) -> Beam {
        let quantile = |index| -(-((index as f32 + 0.5) / 256.0).ln()).ln() * ONE as f32;
        Beam { evaluator, moves: Vec::new(), gumbel: std::array::from_fn(|it| quantile(it) as i32) }
    }

    /// The best move, with `widths` moves tried at each ply. The root's are drawn from the policy.
    pub fn choose(
        &mut self,
        game: &Focus,
        widths: &[u8],
        rng: &mut Xoshiro256PlusPlus,
    ) -> Option<Move> {
        self.search(game, widths, Some(rng)).1
    }

    fn search(
        &mut self,
        game: &Focus,
        widths: &[u8],
        mut rng: Option<&mut Xoshiro256PlusPlus>,
    ) -> (Scores, Option<Move>) {
        let (Some(mover), [width, deeper @ ..]) = (game.to_move(), widths) else {
            return (self.scores(game), None);
        };
        let (base, width) = (self.moves.len(), usize::from(*width).min(game.count_moves()));
        self.list(game, rng.as_deref_mut());
        self.moves[base..].select_nth_unstable_by_key(width - 1, |&(priority, _)| -priority);
        let (mut best, mut highest) = (([0; MAX_SEATS], None), i32::MIN);
        for index in base..base + width {
            let (m, mut after) = (self.moves[index].1, *game);
            after.play_unchecked(m);
            // A nearer end counts for more.
            let scores =
                self.search(&after, deeper, None).0.map(|it| it - it / (WIN / 2) * 2 * NOISE);
            let score =
                scores[mover.index()] + rng.as_mut().map_or(0, |it| it.random_range(0..NOISE));
            if score > highest {
                (best, highest) = ((scores, Some(m)), score);
            }
        }
        self.moves.truncate(base);
        best
    }

    fn list(&mut self, game: &Focus, mut rng: Option<&mut Xoshiro256PlusPlus>) {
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
