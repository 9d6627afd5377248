//! Forced wins and only defences in Focus, found by plain search in seeded sparse positions.

use boardgames_ai::focus::{Move, Rules, Setup, Square, Stack};
use boardgames_ai::*;
use rand::rngs::Xoshiro256PlusPlus;
use rand::{RngExt, SeedableRng};

fn rule_sets() -> impl Iterator<Item = Rules> {
    let options = [(false, false), (true, false), (false, true), (true, true)];
    (2..=4).flat_map(move |players| {
        options.map(|(short, up_to)| Rules::new(players).unwrap().short(short).up_to(up_to))
    })
}

/// Unfinished positions with Green to move, in which seat `strong` has most of the stacks.
fn sparse_positions(rules: Rules, strong: usize) -> impl Iterator<Item = Focus> {
    let mut rng = Xoshiro256PlusPlus::seed_from_u64(1);
    let (players, seat) = (rules.players(), |index| Seat::new(index).unwrap());
    let draw = move || {
        let mut setup = Setup::new(rules);
        let owners = (0..players).chain([strong; 2]);
        for owner in owners {
            let height = rng.random_range(1..=if owner == strong { 4u32 } else { 2 });
            let buried = (1..height).map(|_| seat(rng.random_range(..players)));
            let stack = Stack::from_pieces(buried.chain([seat(owner)])).unwrap();
            let square = Square::new(rng.random_range(2..6), rng.random_range(2..6)).unwrap();
            setup = setup.stack(square, stack);
        }
        let captured = if players == 2 { 5 } else { rng.random_range(7..=9) };
        let setup = setup.pile(seat(strong), seat((strong + 1) % players), captured);
        setup.pile(seat(strong), seat(strong), rng.random_range(..2)).build().ok()
    };
    let positions = std::iter::repeat_with(draw).take(100_000).flatten();
    positions.filter(|game| game.outcome().is_none())
}

fn after(game: &Focus, m: Move) -> Focus {
    let mut next = *game;
    next.play_unchecked(m);
    next
}

/// Whether Green wins within `turns` of its own, whatever the others do.
fn green_wins(game: &Focus, turns: u32) -> bool {
    let replies = || game.legal_moves().into_iter().map(|m| after(game, m));
    match game.status() {
        Status::Over(outcome) => outcome.winner() == Some(Seat::FIRST),
        _ if turns == 0 || !game.can_move(Seat::FIRST) => false,
        Status::Turn(Seat::FIRST) => replies().any(|next| green_wins(&next, turns - 1)),
        Status::Turn(_) => replies().all(|next| green_wins(&next, turns)),
    }
}

/// Whether Green wins within `plies`. A win in more turns can be nearer, if seats are skipped.
fn green_wins_by(game: &Focus, plies: u32) -> bool {
    let wins = |m| green_wins_by(&after(game, m), plies - 1);
    match game.status() {
        Status::Over(outcome) => outcome.winner() == Some(Seat::FIRST),
        _ if plies == 0 => false,
        Status::Turn(Seat::FIRST) => game.legal_moves().into_iter().any(wins),
        Status::Turn(_) => game.legal_moves().into_iter().all(wins),
    }
}

/// Whether `m` starts a forced win in `turns`, or one that no other beats in plies.
fn is_quickest(game: &Focus, m: Move, turns: u32) -> bool {
    let next = after(game, m);
    green_wins(&next, turns - 1)
        || (1..)
            .find(|&plies| green_wins_by(game, plies))
            .is_some_and(|p| green_wins_by(&next, p - 1))
}

/// The reports of alpha-beta, best-reply search and MCTS, each with its own limit of `nodes`.
fn reports(game: &Focus, nodes: [u64; 3]) -> [(Algorithm, Report<Move>); 3] {
    std::array::from_fn(|index| {
        let algorithm = [Algorithm::AlphaBeta, Algorithm::BestReply, Algorithm::Mcts][index];
        let limits = Limits::new().nodes(nodes[index]);
        let opponent = Opponent::strongest().algorithm(algorithm).threads(1).seed(1);
        (algorithm, opponent.memory(128 << 20).think(&(*game).into(), &limits).unwrap())
    })
}

#[test]
fn every_searcher_plays_a_forced_win_of_up_to_three_moves() {
    let mut missed = Vec::new();
    for (rules, turns) in rule_sets().flat_map(|rules| [1, 2, 3].map(|turns| (rules, turns))) {
        let is_needed = |game: &Focus| !green_wins(game, turns - 1) && green_wins(game, turns);
        let game = sparse_positions(rules, 0).find(is_needed).expect("a forced win");
        // Best-reply search checks each win by a second search, so it needs more nodes.
        for (algorithm, report) in reports(&game, [200_000, 600_000, 300_000]) {
            // MCTS stops at the first win that it proves, and cannot tell unproven ones apart, so
            // its win may take more than three moves.
            let is_proven = report.is_exact() && report.moves()[0].chance() == 1.0;
            let wins_in_four = || green_wins(&after(&game, report.best_move()), 3);
            let may_be_longer =
                algorithm == Algorithm::Mcts && turns == 3 && (is_proven || wins_in_four());
            if !may_be_longer && !is_quickest(&game, report.best_move(), turns) {
                missed.push(format!("{algorithm}: {} in {game:?}, {turns}", report.best_move()));
            }
        }
    }
    assert!(missed.is_empty(), "{missed:#?}");
}

#[test]
fn every_searcher_plays_the_only_defence() {
    let loses_at_once = |game: &Focus| {
        let ends = |&m: &Move| after(game, m).outcome().is_some();
        game.legal_moves().iter().any(ends)
    };
    let only_defence = |game: Focus| {
        let mut moves = game.legal_moves();
        moves.retain(|&m| !loses_at_once(&after(&game, m)));
        let is_a_defence = |m| after(&game, m).outcome().is_none();
        (game.count_moves() >= 4 && moves.len() == 1 && is_a_defence(moves[0]))
            .then(|| (game, moves[0]))
    };
    for rules in rule_sets() {
        let (game, defence) = sparse_positions(rules, 1).find_map(only_defence).expect("a threat");
        for (algorithm, report) in reports(&game, [40_000, 40_000, 6000]) {
            assert_eq!(report.best_move(), defence, "{algorithm} in {game:?}");
        }
    }
}

#[test]
fn a_few_visits_take_a_draw_only_from_behind() {
    for (piles, draws) in [("GGG/-", false), ("-/RRRRRRRRRR", true)] {
        let text = format!("4/6/8/2(GGG)2(RRRRR)2/8/1G4R1/6/4 G {piles} draw=50 quiet=49");
        let game: Focus = text.parse().unwrap();
        let mut opponent = Opponent::strongest().algorithm(Algorithm::Mcts).threads(1).seed(1);
        let report = opponent.think(&game.into(), &Limits::new().nodes(6)).unwrap();
        assert_eq!(after(&game, report.best_move()).outcome().is_some(), draws, "{text}");
    }
}
