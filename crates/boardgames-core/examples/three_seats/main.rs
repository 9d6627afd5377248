//! Your own game, for three seats: four methods bring checked play, undo and perft.
//!
//! Run it with `cargo run -p boardgames-core --example three_seats`.

mod trio;

use boardgames_core::{Game, History, Perft};
use trio::Trio;

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let mut game = History::new(Trio::default());
    for cell in [0, 1, 2, 5, 4, 3] {
        game.play(cell)?;
    }
    if let Err(refusal) = game.play(5) {
        println!("{refusal}");
    }

    game.play(15)?;
    game.undo();
    game.play(10)?;
    print!("{}", game.current());
    if let Some(seat) = game.current().outcome().and_then(|outcome| outcome.winner()) {
        println!("seat {} wins", seat.index());
    }

    println!("{} ways to play six plies", Perft::new(6)?.count(game.start())?);
    Ok(())
}
