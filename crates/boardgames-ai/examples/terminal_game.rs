//! Plays Reversi against level 4. Type a square such as `f5`, or `hint` or `undo`.

use boardgames_ai::{Game, History, Level, Limits, Notation, Opponent, Reversi, Seat};
use std::{error::Error, io, time::Duration};

const PERSON: Seat = Seat::FIRST;

fn main() -> Result<(), Box<dyn Error>> {
    let mut history = History::new(Reversi::new());
    let mut computer = Opponent::new(Level::new(4)?);
    let mut lines = io::stdin().lines();
    while let Some(seat) = history.current().to_move() {
        if seat != PERSON {
            let reply = computer.think(&history, &Limits::new())?.best_move();
            println!("The computer plays {reply}.");
            history.play(reply)?;
            continue;
        }
        println!("{}\nYour moves: {:?}", history.current(), history.current().legal_moves());
        let Some(line) = lines.next() else { return Ok(()) };
        match line?.trim() {
            "hint" => {
                let hint =
                    computer.hint(&history, &Limits::new().time(Duration::from_millis(200)))?;
                println!("Try {} ({}).", hint.best_move(), hint.score());
            }
            "undo" => {
                while history.undo().is_some() && history.current().to_move() != Some(PERSON) {}
            }
            text => history.play_text(text).unwrap_or_else(|error| println!("{error}")),
        }
    }
    let game = history.current();
    match game.outcome().and_then(|outcome| outcome.winner()) {
        Some(seat) => println!("{game}\nThe winner is {}.", game.seat_name(seat)),
        None => println!("{game}\nIt is a draw."),
    }
    Ok(())
}
