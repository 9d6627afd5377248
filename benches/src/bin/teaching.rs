//! The figures for teaching.

use boardgames_ai::coach::{Adaptive, Coach, Grade, Puzzle, Teachable};
use boardgames_ai::focus::Rules;
use boardgames_ai::{AnyGame, Focus, Game, History, Reversi, Seat};
use boardgames_ai::{Level, Limits, Opponent, Strength};
use boardgames_records::Reader;
use std::time::Instant;

type Result<T = ()> = std::result::Result<T, Box<dyn std::error::Error>>;

const USAGE: &str = "usage: teaching reasons GAMES NODES FILE... | \
    focus-reasons GAMES NODES PLAYERS | adaptive | puzzles";

fn main() -> Result {
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    match arguments.iter().map(String::as_str).collect::<Vec<_>>()[..] {
        ["reasons", games, nodes, ref files @ ..] => {
            reasons(held_out(files, games.parse()?)?, nodes.parse()?)
        }
        ["focus-reasons", games, nodes, players] => {
            reasons(focus_games(players.parse()?, games.parse()?)?, nodes.parse()?)
        }
        ["adaptive"] => adaptive(),
        ["puzzles"] => puzzles(),
        _ => Err(USAGE.into()),
    }
}

/// How many blunders get a reason, and how many best moves would.
///
/// A review never faults the best move, so this asks what it would say if the second best were
/// taken for the better one. That takes another search, so it is asked at every third ply.
fn reasons(games: Vec<History<AnyGame>>, nodes: u64) -> Result {
    let limits = Limits::new().nodes(nodes);
    let mut coach = Coach::new().limits(limits.clone()).exact_from(14);
    let mut opponent = Opponent::strongest().seed(0);
    let (mut blunders, mut best_moves) = (Vec::new(), Vec::new());
    for mut history in games {
        for verdict in coach.review(&history)?.moves.into_iter().rev() {
            history.seek(verdict.ply);
            let game = history.current();
            if verdict.grade == Grade::Blunder {
                blunders.push(!verdict.reasons.is_empty());
            } else if verdict.grade == Grade::Best && game.count_moves() > 1 && verdict.ply % 3 == 0
            {
                let is_solved = verdict.is_exact && game.plies_left().is_some();
                let limits = if is_solved { Limits::new().unbounded() } else { limits.clone() };
                let report = opponent.hint(&history, &limits.top(2))?;
                if let [best, second] = report.moves() {
                    best_moves.push(!game.faults(best.line(), second.line()).is_empty());
                }
            }
        }
    }
    for (name, found) in [("blunders", blunders), ("best moves", best_moves)] {
        let told = found.iter().filter(|&&it| it).count();
        println!("{told} of {} {name} have a reason", found.len());
    }
    Ok(())
}

/// Some games of each file, of those with even numbers: the weights were fitted to odd ones.
fn held_out(files: &[&str], games: usize) -> Result<Vec<History<AnyGame>>> {
    let mut histories = Vec::new();
    for file in files {
        let records: Vec<_> = Reader::open(file)?.flatten().skip(1).step_by(2).collect();
        for record in records.iter().step_by((records.len() / games).max(1)).take(games) {
            let mut history = History::new(*record.start());
            history.play_all(record.moves().iter().copied())?;
            histories.push(history);
        }
    }
    Ok(histories)
}

/// Games of short Focus at level 4.
fn focus_games(players: usize, games: u64) -> Result<Vec<History<AnyGame>>> {
    let start = Focus::new(Rules::new(players)?.short(true).draw_after(200)?);
    let play = |seed| {
        let mut opponent = Opponent::new(Level::new(4)?).seed(seed);
        let mut history = History::new(AnyGame::from(start));
        while history.current().to_move().is_some() {
            history.play(opponent.think(&history, &Limits::new())?.best_move())?;
        }
        Ok(history)
    };
    (0..games).map(play).collect()
}

/// What a player of fixed strength scores in games 11 to 20 against an adaptive one
/// that starts at 3.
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
