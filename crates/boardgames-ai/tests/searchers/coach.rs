use crate::support::*;
use boardgames_ai::coach::{ReasonKind::*, *};
use boardgames_ai::*;
use std::sync::{Arc, Mutex};

fn coach<G: Teachable + Playable>() -> Coach<G> {
    let opponent = Opponent::strongest().seed(1).memory(1 << 20);
    Coach::from(opponent).limits(Limits::new().depth(3)).exact_from(10)
}

fn random_game<G: Game>(start: G, plies: usize, seed: u64) -> History<G> {
    let (mut history, mut random) = (History::new(start), RandomPlayer::new(seed));
    while let Some(m) = random.choose(history.current()).filter(|_| history.ply() < plies) {
        history.play(m).unwrap();
    }
    history
}

/// Each reason as its kind's word and its squares.
fn outline(reasons: &[Reason]) -> Vec<String> {
    let one =
        |it: &Reason| it.squares.iter().fold(it.kind.name().into(), |all, s| format!("{all} {s}"));
    reasons.iter().map(one).collect()
}

#[test]
fn an_endgame_s_losses_add_up_to_its_result_and_its_lines_to_their_scores() {
    for seed in 0..6 {
        let history = random_game(Reversi::new(), 200, seed);
        let review = coach().review(&history).unwrap();
        assert!(review.is_complete && review.moves.iter().map(|it| it.ply).eq(0..history.ply()));
        let mut margin = history.current().margin();
        for verdict in review.moves.iter().rev() {
            let game = history.positions()[verdict.ply];
            if game.empty_squares().len() > 10 {
                break;
            }
            let end = |m, line: &[_]| line.iter().fold(after(&game, m), |it, &m| after(&it, m));
            let score = |end: Reversi| end.outcome().unwrap().margin_for(verdict.mover).unwrap();
            let own = score(end(verdict.played, &verdict.line));
            let best = score(end(verdict.best, &verdict.best_line));
            assert_eq!((verdict.score, verdict.loss), (own.into(), (best - own).into()));
            let sign = if verdict.mover == Seat::FIRST { 1 } else { -1 };
            assert!(verdict.is_exact && own == sign * margin);
            margin = sign * best;
        }
        let (all, endgame) = (review.totals(Seat::FIRST), review.endgame_totals(Seat::FIRST));
        assert!((9..=12).contains(&endgame.moves) && endgame.loss < all.loss, "{endgame:?}");
    }
}

#[test]
fn every_game_is_reviewed_and_a_good_move_gets_no_fault() {
    let mut spared = 0;
    for start in starts() {
        // Among three or four, the first moves matter too little to be faults.
        let history = random_game(start, if start.seats() == 2 { 40 } else { 140 }, 1);
        let review = coach().review(&history).unwrap();
        for (verdict, game) in review.moves.iter().zip(history.positions()) {
            assert_playable(&after(game, verdict.played), &verdict.line);
            assert_playable(&after(game, verdict.best), &verdict.best_line);
            assert_eq!(verdict.grade == Grade::Best, verdict.best == verdict.played);
            let is_decisive = |reason: &Reason| {
                matches!(reason.kind, AllowsWin | MissesWin | AllowsWipeOut | MissesWipeOut)
            };
            if verdict.grade == Grade::Good {
                assert!(verdict.reasons.iter().all(is_decisive), "{verdict:?}");
                let [line, better] =
                    [(verdict.played, &verdict.line), (verdict.best, &verdict.best_line)]
                        .map(|(m, rest)| [&[m], &rest[..]].concat());
                spared += game.faults(&line, &better).len() - verdict.reasons.len();
            }
        }
        assert!(review.moves.iter().any(|verdict| !verdict.reasons.is_empty()), "{start}");
    }
    assert!(spared > 0, "no good move had a fault to leave out");
}

#[test]
fn with_three_seats_a_review_searches_the_move_that_was_played() {
    // Each move gets a search of its own, which gives every seat a third.
    let mut coach = Coach::from(judged_by(|_, _| 0)).limits(Limits::new().nodes(300));
    let history = History::new(Heaps::new([90, 90, 90], 3));
    for played in history.current().legal_moves() {
        let verdict = coach.review_move(&history, played).unwrap();
        assert!((verdict.score - 33.3).abs() < 1.0 && !verdict.line.is_empty(), "{verdict:?}");
    }
    // Taking two wins, and taking one lets the next seat win.
    let verdict = coach.review_move(&History::new(Heaps::new([2, 0, 0], 3)), (0, 1)).unwrap();
    assert_eq!((verdict.best, verdict.loss, verdict.line), ((0, 2), 100.0, vec![(0, 1)]));
}

#[test]
fn on_a_clock_the_move_that_was_played_is_not_taken_for_a_forced_one() {
    let searched = Arc::new(Mutex::new(Vec::new()));
    let log = Arc::clone(&searched);
    let opponent = judged_by::<Heaps>(|_, _| 0)
        .on_progress(move |report| log.lock().unwrap().push(report.moves().len()));
    let hour = std::time::Duration::from_secs(3600);
    let mut coach = Coach::from(opponent).limits(Limits::new().nodes(2000).clock(hour, hour));
    let history = History::new(Heaps::new([90, 90, 90], 3));
    // One of the two is not the best, and so is searched alone.
    for played in [(0, 1), (1, 1)] {
        coach.review_move(&history, played).unwrap();
    }
    assert!(searched.lock().unwrap().contains(&1), "it ended before its first progress");
}

#[test]
fn a_hint_claims_a_win_only_with_a_proof() {
    let claims_win =
        |reasons: &[Reason]| reasons.iter().any(|it| matches!(it.kind, Wins | WipesOut));
    let mut needed_proof = 0;
    for seed in 0..12 {
        let history = wander(Reversi::new(), 52, seed);
        let Hint { report, reasons, .. } = coach().hint(&history).unwrap();
        assert_eq!(claims_win(&reasons), report.score().to_f64() > 0.0);
        // The same line with no proof shows nothing, if the other side has another reply.
        if after(history.current(), report.best_move()).count_moves() > 1 {
            assert!(!claims_win(&history.current().merits(report.line())));
            needed_proof += usize::from(claims_win(&reasons));
            #[cfg(feature = "serde")]
            {
                let mut guess = serde_json::to_value(&report).unwrap();
                guess["moves"][0]["chance"] = 0.99.into();
                let guess = serde_json::from_value(guess).unwrap();
                assert!(!claims_win(&Hint::new(history.current(), guess).reasons));
            }
        }
    }
    assert!(needed_proof > 0);

    let game: AnyGame = "4/6/8/1G1R4/8/8/6/G3 G -/-".parse().unwrap();
    let mut walks_into_it = History::new(game);
    walks_into_it.play_text("c1-d1 d5-c5 b5-c5").unwrap();
    assert!(walks_into_it.current().outcome().is_some());
    assert!(!claims_win(&game.merits(walks_into_it.moves())));
}

#[test]
fn a_cancel_keeps_the_moves_that_were_judged() {
    let (stop, seen) = (Cancel::new(), Arc::new(Mutex::new(Vec::new())));
    let (switch, news) = (stop.clone(), Arc::clone(&seen));
    let coach = coach().limits(Limits::new().depth(2).cancel(&stop));
    let mut coach = coach.on_progress(move |done, all| {
        news.lock().unwrap().push((done, all));
        if done == 2 {
            switch.cancel();
        }
    });
    let review = coach.review(&reversi_after("f5d6c3d3c4")).unwrap();
    assert!(!review.is_complete && review.moves.iter().map(|it| it.ply).eq([3, 4]));
    assert_eq!(*seen.lock().unwrap(), [(1, 5), (2, 5)]);
}

impl Teachable for Heaps {}

#[test]
fn a_game_of_your_own_gets_grades() {
    let history = History::new(Heaps::new([2, 0, 0], 2));
    let verdict = Coach::from(judged_by(scrambled)).review_move(&history, (0, 1)).unwrap();
    assert_eq!((verdict.best, verdict.loss, verdict.line), ((0, 2), 100.0, vec![(0, 1)]));
}

/// Panics unless `reason` holds for the positions of `own` and not for those of `best`.
fn assert_is_a_fact(reason: &Reason, own: &[Reversi], best: &[Reversi]) {
    use reversi::{Color, SquareSet};
    type Count<'a> = &'a dyn Fn(&Reversi, Color) -> SquareSet;
    let [corners, edges, x_squares] =
        [0x8100_0000_0000_0081, 0xff81_8181_8181_81ff, 0x0042_0000_0000_4200]
            .map(SquareSet::from_bits);
    let set = SquareSet::from_bits(reason.squares.iter().map(|it| 1 << it.index()).sum());
    let (start, mover, other) = (own[0], own[0].mover(), !own[0].mover());
    let unfinished =
        [own, best].into_iter().filter(|line| line.last().unwrap().to_move().is_some());
    let plies = unfinished.map(|line| line.len() - 1).min().map_or(99, |plies| plies.min(12));
    let at = |line: &[Reversi], ply: usize| line[ply.min(line.len() - 1)];
    let has_more = |more, fewer, color, count: Count| {
        let (more, fewer) = (count(&at(more, plies), color), count(&at(fewer, plies), color));
        more.len() > fewer.len() && set.is_subset(more - fewer)
    };
    let last = plies.min(own.len().max(best.len()) - 1);
    let sum = |line, color, count: Count| -> usize {
        (1..=last).map(|ply| count(&at(line, ply), color).len()).sum()
    };
    let shows = |more, fewer, color, count: Count| {
        let extra = |ply| count(&at(more, ply), color) - count(&at(fewer, ply), color);
        (1..=last).any(|ply| set.is_subset(extra(ply)))
    };
    let moves = |game: &Reversi, color| game.with_mover(color).legal_squares();
    let safe: Count = &|game, color| {
        let empty = game.empty_squares() & corners;
        let is_risky = |x: &reversi::Square| {
            empty.iter().any(|it| it.row() / 4 == x.row() / 4 && it.column() / 4 == x.column() / 4)
        };
        moves(game, color) - x_squares.iter().filter(is_risky).collect::<SquareSet>()
    };
    let frontier: Count = &|game, color| game.discs(color) & game.frontier_discs();
    let stable: Count = &|game, color| game.discs(color) & game.stable_discs();
    let last_in_set = |line: &[Reversi]| {
        line.iter().rfind(|game| !(game.empty_squares() & set).is_empty()).map(Reversi::mover)
    };
    let is_gone = |line: &[Reversi], color| line.last().unwrap().discs(color).is_empty();
    let holds = match reason.kind {
        AllowsWipeOut => is_gone(own, mover) && !is_gone(best, mover),
        MissesWipeOut => is_gone(best, other) && !is_gone(own, other),
        GivesCorner => has_more(own, best, other, &|game, color| game.discs(color) & corners),
        MissesCorner => has_more(best, own, mover, &|game, color| game.discs(color) & corners),
        OpensCorner => has_more(own, best, other, &|game, color| moves(game, color) & corners),
        GivesEdge => has_more(own, best, other, &|game, color| game.discs(color) & edges),
        GivesStable => has_more(own, best, other, stable),
        MissesStable => has_more(best, own, mover, stable),
        LosesMobility => {
            sum(own, mover, safe) + sum(best, other, safe)
                < sum(best, mover, safe) + sum(own, other, safe)
                && (shows(own, best, other, safe) || shows(best, own, mover, safe))
        }
        LosesParity => {
            set.is_subset(start.empty_squares())
                && [own, best].map(last_in_set) == [Some(other), Some(mover)]
        }
        OpensFrontier => {
            sum(own, mover, frontier) > sum(best, mover, frontier)
                && shows(own, best, mover, frontier)
        }
        _ => false,
    };
    assert!(holds && !set.is_empty(), "{reason:?}\n{start}");
}

#[test]
fn reversi_s_faults_are_facts_about_their_lines() {
    let mut seen = std::collections::HashSet::new();
    for seed in 0..8 {
        let history = random_game(Reversi::new(), 200, seed);
        for verdict in coach().review(&history).unwrap().moves {
            let played_out = |m, line: &[_]| {
                let mut played = History::new(history.positions()[verdict.ply]);
                played.play_all([&[m], line].concat()).unwrap();
                played.positions().to_vec()
            };
            let own = played_out(verdict.played, &verdict.line);
            let best = played_out(verdict.best, &verdict.best_line);
            for reason in &verdict.reasons {
                assert_is_a_fact(reason, &own, &best);
                seen.insert(reason.kind);
            }
        }
    }
    for kind in [GivesCorner, MissesCorner, OpensCorner, GivesEdge, GivesStable, MissesStable] {
        assert!(seen.contains(&kind), "{kind:?}");
    }
    assert!([LosesMobility, LosesParity, OpensFrontier].iter().all(|kind| seen.contains(kind)));
}

#[test]
fn reversi_s_merits_are_facts_about_their_lines() {
    use reversi::SquareSet;
    let (corners, mut seen) = (SquareSet::from_bits(0x8100_0000_0000_0081), Vec::new());
    for seed in 0..8 {
        for &game in random_game(Reversi::new(), 59, seed).positions() {
            let Ok(Hint { report, reasons, .. }) = coach().hint(&game.into()) else { continue };
            let (m, mover, mut line) = (report.best_move(), game.mover(), History::new(game));
            line.play_all(report.line().iter().copied()).unwrap();
            let next = line.positions()[1];
            let moves = |game: Reversi, color| game.with_mover(color).legal_squares();
            let lead = |game| moves(game, mover).len() as i32 - moves(game, !mover).len() as i32;
            let gained = moves(next, mover) - moves(game, mover);
            let denied = moves(game, !mover) - moves(next, !mover);
            for reason in reasons {
                let set =
                    SquareSet::from_bits(reason.squares.iter().map(|it| 1 << it.index()).sum());
                let is_open = |game: &&Reversi| !(game.empty_squares() & set).is_empty();
                let holds = match reason.kind {
                    ThreatensCorner => set.is_subset(gained & corners),
                    ForcesPass => moves(next, !mover).is_empty() && next.outcome().is_none(),
                    GainsMobility => lead(next) > lead(game) && set.is_subset(gained | denied),
                    GainsParity => {
                        line.positions().iter().rfind(is_open).unwrap().mover() == mover
                            && !is_open(&line.current())
                    }
                    Quiet => set == game.flips(m) && (set & next.frontier_discs()).is_empty(),
                    _ => continue,
                };
                assert!(holds, "{reason:?}\n{game}");
                seen.push(reason.kind);
            }
        }
    }
    for kind in [ThreatensCorner, ForcesPass, GainsMobility, GainsParity, Quiet] {
        assert!(seen.contains(&kind), "{kind:?}");
    }
}

#[test]
fn a_wipe_out_is_hinted_and_missed() {
    let history = reversi_after("f5d6c5f6e7f4g5e6");
    assert_eq!(outline(&coach().hint(&history).unwrap().reasons)[0], "wipes_out e3");
    let other = history.current().legal_moves().into_iter().find(|m| m.to_string() != "e3");
    let verdict = coach().limits(Limits::new().depth(1)).review_move(&history, other.unwrap());
    assert_eq!(outline(&verdict.unwrap().reasons)[0], "misses_wipe_out e3");
}

#[test]
fn focus_s_faults_name_their_squares() {
    for (position, line, better, fault) in [
        ("4/6/8/2G1R3/8/8/6/4 G -/-", "c5-d5", "c5-b5", "allows_win d5"),
        ("4/6/8/2GR4/8/8/6/G3 G -/-", "c1-d1", "c5-d5", "misses_win d5"),
        ("R3/6/8/2(GGGGG)R4/8/8/6/G3 G -/-", "c1-d1 d5-c5", "c5-a5 d5-c5", "allows_overflow c5"),
        ("R3/6/8/2(GG)R4/8/8/6/G3 G -/-", "c1-d1 d5-c5", "c5-a5 d5-c5", "loses_stack c5"),
        ("R3/6/8/2G(RRRRR)4/8/8/6/G3 G -/-", "c1-d1", "c5-d5", "misses_capture d5"),
        ("R3/6/8/2G(GRRRR)4/8/8/6/G3 G -/-", "c1-d1", "c5-d5", "misses_reserve d5"),
        ("R3/6/8/2G(RR)4/8/8/6/G3 G -/-", "c1-d1", "c5-d5", "misses_stack d5"),
        ("R2B/6/8/2G5/8/8/6/4 G GGRRRBBB/-/- short", "@e4", "c5-d5", "spends_reserve e4"),
    ] {
        let game: AnyGame = position.parse().unwrap();
        let [line, better] = [line, better].map(|text| game.parse_moves(text).unwrap());
        assert_eq!(outline(&game.faults(&line, &better)).first().map(|it| &**it), Some(fault));
        assert!(!outline(&game.faults(&better, &line)).contains(&fault.into()));
    }
}

#[test]
fn a_hint_says_what_its_move_gains_or_threatens() {
    let top = |edge: &str| format!("{edge}{}OX------XO{} X", "-".repeat(19), "-".repeat(27));
    for (position, m, merit) in [
        (top("-OX-----"), "a1", "gains_corner a1"),
        (top("-OX-----"), "a1", "gains_stable a1 b1 c1"),
        (top("---XO---"), "f1", "gains_edge e1 f1"),
        ("4/6/8/2GR4/8/8/6/4 G -/-".into(), "c5-d5", "wins d5"),
        ("R3/6/8/2G(GRRRR)4/8/8/6/4 G -/-".into(), "c5-d5", "gains_reserve d5"),
        ("R3/6/8/2GR4/8/8/6/4 G -/-".into(), "c5-d5", "takes_stack d5"),
        ("R3/6/8/2GR4/8/8/6/4 G -/-".into(), "c5-b5", "stops_win c5"),
        ("4/6/8/1G1R4/8/8/6/G3 G -/-".into(), "b5-c5", "threatens_win d5"),
        ("R3/6/8/1G1(RRRRR)4/8/8/6/G3 G -/-".into(), "b5-c5", "threatens_capture d5"),
        ("R3/6/8/1G1(RR)4/8/8/6/G3 G -/-".into(), "b5-c5", "threatens_stack d5"),
        ("4/6/8/2(GG)R4/8/8/6/G3 G -/-".into(), "c5-a5", "saves_stack c5"),
    ] {
        let game: AnyGame = position.parse().unwrap();
        let merits = outline(&game.merits(&[m.parse().unwrap()]));
        assert!(merits.contains(&merit.into()), "{merit}: {merits:?}");
        assert!(game.merits(&["h8".parse().unwrap()]).is_empty());
    }
}

#[cfg(feature = "serde")]
#[test]
fn reviews_and_hints_read_back() {
    for start in starts() {
        let history = random_game(start, 12, 2);
        let found = (coach().review(&history).unwrap(), coach().hint(&history).unwrap());
        assert_eq!(found, postcard::from_bytes(&postcard::to_allocvec(&found).unwrap()).unwrap());
        let mut stored = serde_json::to_value(&found.1.report).unwrap();
        assert_eq!(found.1.report, serde_json::from_value(stored.clone()).unwrap());
        stored["moves"][0]["line"] = serde_json::json!([]);
        let error = serde_json::from_value::<Report<AnyMove>>(stored).unwrap_err();
        assert!(error.to_string().contains("at least one move"), "{error}");
    }
}
