use crate::evaluator::{Algorithm, MAX_SCORE};

const MAX_PENALTY_DOUBLINGS: u32 = 5;
/// With less of its value left, a seat would rather lose than repeat.
const MIN_REPETITION_DISCOUNT: f32 = 0.2;

/// How an evaluator wants its game searched. Start from the default and set fields.
///
/// They are advice: a later release may search differently with the same values.
///
/// ```
/// use boardgames_ai::Tuning;
///
/// let mut tuning = Tuning::default();
/// tuning.spread = 400;
/// tuning.quiescence = 4;
/// ```
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Tuning {
    /// The search to use when the caller names none.
    pub algorithm: Algorithm,
    /// Score units in one point of a reported [`Score`](crate::Score).
    pub unit: i32,
    /// The lead that wins three games in four. It turns scores into MCTS values and back,
    /// and sizes the errors of the standard levels.
    #[doc(alias = "logistic scale")]
    pub spread: i32,
    /// The highest final score, if the evaluator gives them. Estimates must stay below it.
    pub perfect_score: Option<i32>,
    /// About how many turns the mover still has, for budgeting a clock.
    pub turns_left: u32,

    /// Alpha-beta: the plies that iterative deepening adds at a time, from depth 4 on. Two suit a
    /// game whose scores swing between odd and even depths. A depth limit is still met exactly.
    pub deepening_step: u8,
    /// Alpha-beta: half the width of the aspiration window round the last score.
    pub aspiration: Option<i32>,
    /// Alpha-beta: it may play a move that scores up to this much below the best, so that games
    /// differ with the seed. It never does for a level or a hint, or when asked for the top moves.
    pub variety: i32,
    /// Alpha-beta: how many plies of noisy moves the quiescence search follows past the depth.
    pub quiescence: u8,
    /// Alpha-beta: how many noisy moves of one position are tried past the depth, best first.
    pub quiescence_width: u16,
    /// Alpha-beta: reverse futility pruning. In the last five plies, a position is not searched
    /// if its static evaluation is above the window by this much for each ply that is left.
    pub reverse_futility_margin: Option<i32>,
    /// Alpha-beta: late move reductions. After this many moves, quiet ones are first searched less
    /// deeply.
    #[doc(alias = "LMR")]
    pub reduce_after: Option<u16>,
    /// Alpha-beta: late move pruning. In the last five plies, quiet moves are skipped once about
    /// this many moves for each ply have been tried. At any depth, only a node's first few noisy
    /// moves then come early. The rest wait among the quiet ones, and are reduced and skipped alike.
    #[doc(alias = "LMP")]
    pub late_move_pruning: Option<u16>,
    /// Alpha-beta: from this depth on, moves are ordered by playing and scoring them.
    #[doc(alias = "presearch")]
    pub look_ahead_from: Option<u8>,
    /// Alpha-beta: the weight, in percent up to 90, that a position one ply from the leaves gives
    /// its own static evaluation beside that of its best move. Two estimates err less than one.
    /// A proof then takes one more ply.
    #[doc(alias = "implicit minimax")]
    pub smoothing: u8,
    /// Alpha-beta: a repeated position is worth this much less than the lower of zero and its
    /// score. MCTS: a root move that repeats one is worth an even share at most, and then loses
    /// the part of that which such a deficit costs an even game, up to four fifths. The deficit
    /// doubles with each return, up to 32 times this.
    #[doc(alias = "contempt")]
    pub repetition_penalty: i32,

    /// MCTS: the weight of exploring against a value between 0 and 1.
    #[doc(alias = "c_puct")]
    pub exploration: f32,
    /// MCTS: the most positions that are assessed at a time.
    pub batch: u16,
    /// MCTS: whether [`assess`](crate::Evaluator::assess) gives priors, for PUCT in place of UCT.
    pub priors: bool,
    /// MCTS without priors: use PUCT all the same, with odds that grow by a factor of e for each
    /// this much of [`move_priorities`](crate::Evaluator::move_priorities). Exploring
    /// then grows with the mover's chance, up to a chance of a half, and with the visits. It is
    /// wider at the root and narrower for rivals. Moves rank by their chances, less
    /// `exploration` over the square root of their visits.
    pub policy_temperature: Option<i32>,
    /// MCTS without priors: the visits that a position needs before its moves join the tree.
    pub expansion_threshold: u16,
    /// MCTS without priors: whether [`assess`](crate::Evaluator::assess) always gives the same
    /// values to positions with the same [`key`](crate::Game::key), as a static evaluation does and
    /// playouts do not. The search then spends fewer visits on a position that it has not yet
    /// expanded, and may reuse the values if the game has a key.
    pub fixed_values: bool,
    /// MCTS: the weight of progressive history, a move's record elsewhere in the tree.
    pub history_weight: f32,
}

impl Default for Tuning {
    fn default() -> Tuning {
        Tuning {
            algorithm: Algorithm::AlphaBeta,
            unit: 1,
            spread: 100,
            perfect_score: None,
            turns_left: 25,
            deepening_step: 1,
            aspiration: None,
            variety: 0,
            quiescence: 0,
            quiescence_width: u16::MAX,
            reverse_futility_margin: None,
            reduce_after: None,
            late_move_pruning: None,
            look_ahead_from: None,
            smoothing: 0,
            repetition_penalty: 0,
            exploration: 0.7,
            batch: 16,
            priors: false,
            policy_temperature: None,
            expansion_threshold: 1,
            fixed_values: false,
            history_weight: 0.0,
        }
    }
}

impl Tuning {
    /// These values, brought into the ranges in which the searchers' arithmetic is safe.
    pub(crate) fn clamped(self) -> Tuning {
        let positive = |value: i32| value.clamp(1, MAX_SCORE);
        let weight = |value: f32| if value.is_finite() { value.clamp(0.0, 1000.0) } else { 0.0 };
        Tuning {
            unit: positive(self.unit),
            spread: positive(self.spread),
            perfect_score: self.perfect_score.map(positive),
            aspiration: self.aspiration.map(positive),
            reverse_futility_margin: self.reverse_futility_margin.map(positive),
            policy_temperature: self.policy_temperature.filter(|_| !self.priors).map(positive),
            fixed_values: self.fixed_values && !self.priors,
            variety: self.variety.clamp(0, MAX_SCORE),
            repetition_penalty: self.repetition_penalty.clamp(0, MAX_SCORE),
            exploration: weight(self.exploration),
            history_weight: weight(self.history_weight),
            smoothing: self.smoothing.min(90),
            deepening_step: self.deepening_step.max(1),
            batch: self.batch.max(1),
            expansion_threshold: self.expansion_threshold.max(1),
            ..self
        }
    }

    /// These values without all that can make alpha-beta differ from plain minimax.
    pub(crate) fn unselective(self) -> Tuning {
        Tuning {
            variety: 0,
            quiescence: 0,
            reverse_futility_margin: None,
            reduce_after: None,
            late_move_pruning: None,
            smoothing: 0,
            ..self
        }
    }

    /// The depth of the iteration that follows one of `depth`. The first few are all but free,
    /// and leave a move to play if time is very short.
    pub(crate) fn depth_after(&self, depth: u32) -> u32 {
        depth + if depth < 4 { 1 } else { u32::from(self.deepening_step) }
    }

    /// How many plies less a quiet move is first searched, when `tried` have come before it.
    #[inline(always)]
    pub(crate) fn reduction(&self, tried: u32, depth: u32) -> u32 {
        match self.reduce_after.map(|after| tried / u32::from(after.max(1))) {
            None | Some(0) => 0,
            Some(lateness) => 1 + lateness.ilog2() * depth.ilog2() / 2,
        }
    }

    /// The lowest score that only a won game can have.
    #[inline]
    pub(crate) fn decisive(&self) -> i32 {
        self.perfect_score.unwrap_or(MAX_SCORE + 1)
    }

    /// The chance of winning that goes with a lead, on an S-shaped curve.
    ///
    /// It uses only operations that give the same bits on every machine.
    #[inline]
    pub(crate) fn chance(&self, score: i32) -> f32 {
        let lead = score as f32 / self.spread.max(1) as f32;
        0.5 + 0.5 * lead / (3.0 + lead * lead).sqrt()
    }

    /// What is left of an MCTS value when the game has been in that position `times` before.
    pub(crate) fn repetition_discount(&self, times: u32) -> f32 {
        let deficit = self.repetition_penalty << (times - 1).min(MAX_PENALTY_DOUBLINGS);
        (2.0 * self.chance(-deficit)).max(MIN_REPETITION_DISCOUNT)
    }

    /// The inverse of [`chance`](Tuning::chance).
    pub(crate) fn lead(&self, chance: f32) -> i32 {
        let edge = (2.0 * chance - 1.0).clamp(-0.999, 0.999);
        let lead = (edge * (3.0 / (1.0 - edge * edge)).sqrt() * self.spread as f32) as i32;
        let most = self.decisive().max(1) - 1;
        lead.clamp(-most, most)
    }
}

/// A shallow search that stands in for a deep one when it is far outside the window.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct ProbCut {
    pub(crate) depth: u32,
    pub(crate) margin: i32,
    pub(crate) gate: i32,
}

impl ProbCut {
    /// A search of `depth` decides when it lands `margin` or more outside the window.
    #[inline]
    pub const fn new(depth: u32, margin: i32) -> ProbCut {
        ProbCut { depth, margin, gate: 0 }
    }

    /// Tries it only when the static evaluation is `gate` or more outside the window.
    #[inline]
    #[must_use]
    pub const fn gate(self, gate: i32) -> ProbCut {
        ProbCut { gate, ..self }
    }
}
