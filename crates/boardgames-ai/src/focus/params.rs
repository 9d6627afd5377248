//! The numbers of the Focus searches that `boardgames-train focus tune` tunes by play.

crate::evaluator::params! {
    /// How many plies of overflows the quiescence search follows.
    quiescence = 4, 0..=8;
    /// How many overflows of one position it tries.
    quiescence_width = 2, 1..=5;
    /// Reverse futility pruning's margin for each ply, in score units.
    reverse_futility_margin = 100, 10..=300;
    /// After this many moves, quiet ones are reduced.
    reduce_after = 3, 1..=8;
    /// Late move pruning's count of moves for each ply.
    late_move_pruning = 4, 1..=10;
    /// The percentage of its own evaluation in the score of a position one ply from the leaves.
    smoothing = 0, 0..=90;
    /// What a repetition costs, in score units.
    repetition_penalty = 20, 0..=100;

    /// The weight of exploring in MCTS, in hundredths.
    exploration = 27, 5..=85;
    /// The visits that a position needs before MCTS pays for its policy.
    expansion_threshold = 6, 1..=12;
    /// The priority that makes a move's prior e times as large, in score units.
    policy_temperature = 320, 130..=610;
    /// The lead from which a seat takes all the others for one enemy, in score units.
    far_ahead = 768, 256..=1536;
}
