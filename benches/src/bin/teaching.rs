//! The figures for teaching: `teaching reasons FILE GAMES NODES`, `adaptive` and `puzzles`.

use boardgames_ai::coach::{Adaptive, Coach, Grade, Puzzle, Teachable};
use boardgames_ai::focus::Rules;
use boardgames_ai::{AnyGame, Focus, Game, History, Limits, Opponent, Reversi, Seat, Strength};
use boardgames_records::Reader;
use std::time::Instant;

type Result<T = ()> = std::result::Result<T, Box<dyn std::error::Error>>;

fn main() -> Result {
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    match arguments.iter().map(String::as_str).collect::<Vec<_>>()[..] {
        ["reasons", file, games, nodes] => reasons(file, games.parse()?, nodes.parse()?),
        ["adaptive"] => adaptive(),
        ["puzzles"] => puzzles(),
        _ => Err("usage: teaching reasons FILE GAMES NODES | adaptive | puzzles".into()),
    }
}

/// How many blunders get a reason, and how many best moves would.
///
/// A review never faults the best move, so this asks what it would say if the second best were
/// taken for the better one. That takes another search, so it is asked at every third ply.
fn reasons(file: &str, games: usize, nodes: u64) -> Result {
    let limits = Limits::new().nodes(nodes);
    let mut coach = Coach::<Reversi>::new().limits(limits.clone()).exact_from(14);
    let mut opponent = Opponent::strongest().seed(0);
    let (mut blunders, mut best_moves) = (Vec::new(), Vec::new());
    let records: Vec<_> = Reader::open(file)?.flatten().collect();
    for record in records.iter().step_by((records.len() / games).max(1)).take(games) {
        let mut history = record.reversi_history().ok_or("it is not Reversi")?;
        for verdict in coach.review(&history)?.moves.into_iter().rev() {
            history.seek(verdict.ply);
            let game = history.current();
            if verdict.grade == Grade::Blunder {
                blunders.push(!verdict.reasons.is_empty());
            } else if verdict.grade == Grade::Best && game.count_moves() > 1 && verdict.ply % 3 == 0
            {
                let limits =
                    if verdict.is_exact { Limits::new().unbounded() } else { limits.clone() };
                let report = opponent.hint(&history, &limits.top(2))?;
                if let [best, second] = report.moves() {
                    best_moves.push(!game.faults(best.line(), second.line()).is_empty());
                }
            }
        }
    }
    for (name, found) in [("blunders", blunders), ("best moves", best_moves)] {
        println!(
            "{} of {} {name} have a reason",
            found.iter().filter(|&&it| it).count(),
            found.len()
        );
    }
    Ok(())
}

/// What a player of fixed strength scores in games 11 to 20 against an adaptive one that starts at 3.
fn adaptive() -> Result {
    const RUNS: u64 = 30;
    let short = Focus::new(Rules::TWO_PLAYERS.short(true).draw_after(200)?);
    for start in [AnyGame::from(Reversi::new()), short.into()] {
        for fixed in [1.5, 3.3, 5.0, 6.6] {
            let mut points = 0.0;
            for run in 0..RUNS {
                let mut adaptive = Adaptive::new(Strength::new(3.0)?);
                for number in 0..20 {
                    let (seat, seed) =
                        ([Seat::FIRST, Seat::SECOND][number % 2], 40 * run + 2 * number as u64);
                    let player =
                        |strength, seed| Opponent::strongest().strength(strength).seed(seed);
                    let mut players = [
                        player(Strength::new(fixed)?, seed),
                        player(adaptive.strength(), seed + 1),
                    ];
                    let mut history = History::new(start);
                    while let Some(mover) = history.current().to_move() {
                        let report =
                            players[usize::from(mover != seat)].think(&history, &Limits::new())?;
                        history.play(report.best_move())?;
                    }
                    let outcome = history.current().outcome().ok_or("the game goes on")?;
                    adaptive.record(outcome, seat);
                    if number >= 10 {
                        points += outcome.winner().map_or(0.5, |winner| f64::from(winner == seat));
                    }
                }
            }
            println!("{} at {fixed}: {:.0}%", start.name(), 10.0 * points / RUNS as f64);
        }
    }
    Ok(())
}

/// The median and the longest time to set a puzzle.
fn puzzles() -> Result {
    const SEEDS: u64 = 30;
    for (game, difficulty) in
        ["reversi", "focus"].into_iter().flat_map(|game| (1..=3).map(move |it| (game, it)))
    {
        let mut times = Vec::new();
        for seed in 0..SEEDS {
            let started = Instant::now();
            match game {
                "reversi" => drop(Puzzle::reversi(seed, difficulty)?),
                _ => drop(Puzzle::focus(seed, difficulty)?),
            }
            times.push(started.elapsed());
        }
        times.sort();
        println!(
            "{game} {difficulty}: {:.1?}, at most {:.1?}",
            times[times.len() / 2],
            times[times.len() - 1]
        );
    }
    Ok(())
}
