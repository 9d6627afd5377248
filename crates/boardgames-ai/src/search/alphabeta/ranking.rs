//! The root's moves in order, and the report on them.

use crate::evaluator::{Algorithm, MAX_SCORE};
use crate::search::plan::{Plan, TEMPERATURE};
use crate::search::report::{Line, Report, ScoredMove, WIN, is_plain_win_or_loss, uncertain};
use boardgames_core::Game;
use rand::RngExt;
use smallvec::smallvec;

#[derive(Clone)]
pub(super) struct RootMove<M> {
    /// Starts with the move itself.
    pub(super) line: Line<M>,
    pub(super) score: i32,
    /// Whether the score rests on finished games alone.
    pub(super) proven: bool,
    /// Added to the score when the moves are ranked: a level's error, or noise that varies play.
    pub(super) bias: i32,
}

/// The root's moves, best first, as the last iteration left them.
#[derive(Clone)]
pub(super) struct Ranking<M> {
    pub(super) moves: Vec<RootMove<M>>,
    /// How many of them have their own score. The others are only known to be no better.
    pub(super) scored: usize,
    pub(super) depth: u32,
    /// Whether every move's score or bound rests on finished games alone.
    pub(super) proven: bool,
}

impl<M: Copy> Ranking<M> {
    pub(super) fn new<G: Game<Move = M>>(plan: &Plan<G>) -> Ranking<M> {
        let moves = plan.moves.iter().zip(plan.misjudgements().zip(noise(plan)));
        let unscored = |(&m, (error, noise))| RootMove {
            line: smallvec![m],
            score: 0,
            proven: false,
            bias: error + noise,
        };
        Ranking { moves: moves.map(unscored).collect(), scored: 0, depth: 0, proven: false }
    }

    /// Puts `m` first, with this score.
    pub(super) fn promote(&mut self, m: M, score: i32, proven: bool)
    where
        M: Eq,
    {
        if let Some(index) = self.moves.iter().position(|root| root.line[0] == m) {
            self.moves[..=index].rotate_right(1);
            self.moves[0] = RootMove { line: smallvec![m], score, proven, bias: 0 };
            (self.scored, self.proven) = (1, proven);
            self.forget_biases();
        }
    }

    /// Drops the biases, once proofs have ranked the moves.
    pub(super) fn forget_biases(&mut self) {
        self.moves.iter_mut().for_each(|root| root.bias = 0);
    }

    /// Whether deeper search can tell nothing more.
    pub(super) fn is_settled(&self, decisive: i32) -> bool {
        let is_final = |root: &RootMove<M>| {
            is_decided(root.score, decisive)
                && (root.score.abs() <= MAX_SCORE || WIN - root.score.abs() <= self.depth as i32)
        };
        self.proven || self.moves[..self.scored].iter().all(is_final)
    }

    pub(super) fn report<G: Game<Move = M>>(&self, plan: &Plan<G>, nodes: u64) -> Report<M> {
        let decisive = plan.tuning.decisive();
        // Paranoid search proves only wins, and best-reply search only those on the spot.
        let is_exact = |score: i32, proven: bool| match plan.algorithm {
            _ if plan.game.seats() == 2 => proven || is_decided(score, decisive),
            Algorithm::BestReply => score == WIN - 1,
            _ => score >= decisive && plan.mover == plan.root_seat,
        };
        let scored = self.moves[..self.scored.max(1)].iter().map(|root| {
            let exact = is_exact(root.score, root.proven);
            let scored = ScoredMove::new(root.line.clone(), root.score, exact, &plan.tuning);
            // A score of zero is an even share: the odds are against all the other seats together.
            let against = (1.0 - scored.chance) * (plan.game.seats() - 1) as f32;
            let chance = scored.chance / (scored.chance + against);
            let is_sure = exact || plan.game.seats() == 2;
            ScoredMove { chance: if is_sure { chance } else { uncertain(chance) }, ..scored }
        });
        let best = &self.moves[0];
        // A better move may have been ranked lower only by its bias.
        let is_unbiased = self.moves.len() == 1
            || (best.bias == 0 && self.moves.iter().all(|root| root.bias >= 0));
        Report {
            moves: scored.collect(),
            exact: is_exact(best.score, self.proven && is_unbiased),
            depth: self.depth,
            nodes,
            elapsed: plan.request.control.elapsed(),
            algorithm: plan.algorithm,
        }
    }
}

/// Whether no deeper search can change this result: a perfect score, or a win or loss that has no
/// margin.
fn is_decided(score: i32, decisive: i32) -> bool {
    (decisive..=MAX_SCORE).contains(&score.abs()) || is_plain_win_or_loss(score)
}

/// For each root move in turn, what the temperature and the tuning's variety add to its score.
fn noise<G: Game>(plan: &Plan<G>) -> impl Iterator<Item = i32> {
    let (settings, mut rng) = (&plan.request.settings, plan.rng(TEMPERATURE));
    // A lead of one spread is odds of three to one.
    let scale = settings.temperature * plan.tuning.spread as f32 / libm::logf(3.0);
    let variety = if plan.request.varies { plan.tuning.variety } else { 0 };
    std::iter::repeat_with(move || {
        // The best after Gumbel noise is a draw from the softmax of the scores.
        let gumbel = -libm::logf(-libm::logf(rng.random_range(1e-7..0.999_999)));
        ((scale * gumbel) as i32).clamp(-MAX_SCORE, MAX_SCORE) + rng.random_range(0..=variety)
    })
}
