//! The numbers of the Reversi searches that `boardgames-train reversi tune` tunes by play.

crate::evaluator::params! {
    /// Half the width of the first window round the last score, in score units.
    aspiration = 200, 20..=600;
    /// From this depth on, alpha-beta orders moves by their evaluations.
    look_ahead_from = 3, 1..=6;
    /// What a move loses in that order for each reply that it leaves, in score units.
    reply_cost = 20, 0..=200;
    /// What a step of a square's value counts in an order with no evaluation.
    square_weight = 10, 0..=100;
    /// The percentage of its own evaluation in the score of a position one ply from the leaves.
    smoothing = 55, 0..=90;

    /// In the first ten plies, it may play a move that is this many score units from the best.
    variety = 150, 0..=300;

    /// ProbCut's margin at depths 1 and 2, in hundredths of a standard deviation.
    probcut_near = 136, 20..=250;
    /// The same at 3 and 4, the last depths at which the static evaluation decides.
    probcut_middle = 130, 20..=250;
    /// The same where a shallow search decides.
    probcut_far = 98, 20..=250;
    /// That search is made only if the static evaluation is past the window by this many
    /// hundredths of the margin.
    probcut_gate = 75, -100..=150;

    /// The depth after which the solver takes over at 20 empty squares, in tenths of a ply.
    handover_depth = 70, 20..=160;
    /// How many tenths of a ply that grows by for each empty square.
    handover_slope = 14, 5..=25;
    /// Sixteenths of a ply that the solver's ProbCut looks ahead at 12 empty squares...
    selective_depth = 0, 0..=64;
    /// ...and how many more for each further one.
    selective_depth_slope = 16, 4..=24;
    /// It looks only if the static evaluation is past alpha by this many hundredths of the margin.
    selective_gate = 58, 0..=120;
    /// The first pass's margin, in hundredths of a standard deviation of the exact score.
    selective_margin = 72, 30..=130;
    /// Each later pass's margin, in hundredths of the one before.
    selective_margin_growth = 151, 115..=180;
    /// The fewest empty squares at which the first pass saves more than it costs, in tenths...
    selective_empties = 155, 120..=220;
    /// ...and how many tenths more each later pass needs.
    selective_empties_step = 17, 10..=50;

    /// What a move loses in the solver's order for each reply that it leaves, in score units.
    proof_reply_cost = 210, 0..=600;
    /// What it loses besides if that reply is a corner.
    proof_corner_cost = 100, 0..=600;
    /// What it loses besides if that reply is on an edge or an X-square.
    proof_rim_cost = 25, 0..=200;
    /// What it loses for each empty square beside the mover's discs.
    proof_frontier_cost = 60, 0..=200;
    /// What it gains for each one beside the other side's.
    proof_access_gain = 30, 0..=200;
    /// What it gains for each stable disc, when few more would end the proof...
    proof_stable_gain = 90, 0..=300;
    /// ...which is when the mover needs no more discs than this...
    proof_stable_discs = 24, 10..=40;
    /// ...and has all but this many of them stable.
    proof_stable_reach = 14, 4..=24;
    /// A node that trails by more score units searches nearly every move, and gets no look-ahead.
    proof_all_node_deficit = 800, 0..=2000;
    /// Sixteenths of a ply that the look-ahead deepens by for each empty square...
    proof_depth_slope = 5, 2..=12;
    /// ...over this many.
    proof_depth_empties = 14, 10..=18;
    /// A node that leads by more score units looks half as far ahead.
    proof_shallow_lead = 1260, 0..=3000;
    /// The look-ahead tells leads apart up to this many score units...
    proof_most_lead = 1250, 200..=3000;
    /// ...and deficits up to this many.
    proof_most_deficit = 740, 200..=3000;
    /// How many hundredths of its look-ahead's lead over the window it gains.
    proof_lead_weight = 73, 0..=200;
    /// Below a lead of this many score units, it also loses the shortfall squared...
    proof_safe_lead = 800, 0..=2000;
    /// ...divided by this.
    proof_shortfall_scale = 2000, 500..=8000;
    /// Once the best move so far leads by this many score units...
    proof_futility_lead = 600, 0..=2000;
    /// ...one whose replies cost this much more gets no look-ahead at 12 empty squares...
    proof_futility_margin = 200, 0..=1000;
    /// ...and this much more again for each further empty square.
    proof_futility_slope = 40, 0..=200;
}
