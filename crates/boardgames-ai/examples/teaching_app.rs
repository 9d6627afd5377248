//! The back end of a teaching app, with a weak opponent standing in for the pupil.
//!
//! It gives a lesson in each game: a puzzle, then games against a strength that follows the pupil,
//! with the board's marks and a hint along the way, and a review of the last one.

use boardgames_ai::coach::{Adaptive, Coach, Grade, Puzzle, balanced_start};
use boardgames_ai::focus::Rules;
use boardgames_ai::reversi::Opening;
use boardgames_ai::*;

type Result<T = ()> = std::result::Result<T, Box<dyn std::error::Error>>;

const PUPIL: Seat = Seat::FIRST;
const GAMES: u64 = 6;

fn main() -> Result {
    // The `reversi-book` feature has a larger one ready: `Book::embedded()`.
    let mut book = Book::new(Reversi::new())?;
    book.grow(30, &mut Opponent::strongest(), &Limits::new().depth(6))?;
    pose(&Puzzle::reversi(1, 1)?);
    lesson(&History::new(Reversi::new().into()), Some(book.max_loss(2.0).into()))?;

    pose(&Puzzle::focus(1, 2)?);
    let focus = Focus::new(Rules::TWO_PLAYERS.short(true).draw_after(200)?);
    lesson(&balanced_start(&focus.into(), 4, 1)?, None)
}

fn pose<G: Notation>(puzzle: &Puzzle<G>) {
    println!("\n{}\nOne move wins: {:?}\n", puzzle.position(), puzzle.line());
}

fn lesson(start: &History<AnyGame>, book: Option<Book<AnyGame>>) -> Result {
    let mut pupil = Opponent::strongest().strength(Strength::new(3.5)?).seed(1);
    // With the `serde` feature, store this between lessons.
    let mut adaptive = Adaptive::new(Level::MIN.into());
    let mut history = start.clone();
    for seed in 0..GAMES {
        let computer = Opponent::strongest().strength(adaptive.strength()).seed(seed);
        let mut computer = book.iter().cloned().fold(computer, Opponent::book);
        history = start.clone();
        while let Some(seat) = history.current().to_move() {
            let player = if seat == PUPIL { &mut pupil } else { &mut computer };
            history.play(player.think(&history, &Limits::new())?.best_move())?;
        }
        let end = history.current();
        let (outcome, why) = end.outcome().zip(end.end_reason()).ok_or("the game goes on")?;
        let result = outcome.winner().map_or("nobody", |seat| end.seat_name(seat));
        println!("Against strength {}, {result} wins: {why}.", adaptive.strength());
        adaptive.record(outcome, PUPIL);
    }
    let mut coach = Coach::new().limits(Limits::new().nodes(30_000)).exact_from(14);
    review(&mut coach, &history)?;
    history.seek(history.ply() * 2 / 3);
    advise(&mut coach, &history)
}

fn review(coach: &mut Coach<AnyGame>, history: &History<AnyGame>) -> Result {
    let mut named = history.positions().iter().filter_map(|it| Opening::of(it.as_reversi()?));
    named.next_back().inspect(|opening| println!("The last game's opening: {opening}."));
    let review = coach.review(history)?;
    for verdict in review.moves.iter().filter(|it| it.mover == PUPIL && it.grade >= Grade::Mistake)
    {
        let (number, played) = (verdict.ply + 1, verdict.played);
        println!("{number}. {played} is a {}, and {} is better.", verdict.grade, verdict.best);
        verdict.reasons.iter().for_each(|reason| println!("    It {reason}."));
        println!("    Then come {:?}.", &verdict.line[..verdict.line.len().min(4)]);
    }
    let (all, endgame) = (review.totals(PUPIL), review.endgame_totals(PUPIL));
    println!("You lost {:.0} in all, and {:.0} of that in the endgame.", all.loss, endgame.loss);
    Ok(())
}

fn advise(coach: &mut Coach<AnyGame>, history: &History<AnyGame>) -> Result {
    println!("\nLook at this position again.\n{}", history.current());
    match history.current() {
        AnyGame::Reversi(game) => {
            println!("Stable: {:?}\nFrontier: {:?}", game.stable_discs(), game.frontier_discs());
        }
        AnyGame::Focus(game) => {
            let (has, needs) = game.goal_progress(PUPIL);
            println!("You have {has} of {needs}. Threatened: {:?}", game.threatened(PUPIL));
        }
    }
    let hint = coach.hint(history)?;
    println!("Try {}.", hint.report.best_move());
    hint.reasons.iter().for_each(|reason| println!("    It {reason}."));
    Ok(())
}
