//! Hosts a thousand games at once on a pool of two threads. Each game has its own opponent, and
//! all of them share the weights. The visitors here play at random.

use boardgames_ai::focus::Rules;
use boardgames_ai::{
    AnyGame, Focus, Game, History, Level, Limits, Opponent, RandomPlayer, Reversi, Seat, Thinking,
};
use std::{error::Error, sync::Arc, thread, time::Duration, time::Instant};

const TABLES: u64 = 1000;
const MOVES_A_TABLE: usize = 10;
const VISITOR: Seat = Seat::FIRST;

struct Table {
    history: History<AnyGame>,
    computer: Opponent<AnyGame>,
    thinking: Option<Thinking<AnyGame>>,
}

impl Table {
    /// Moves the game on if it can, without waiting, and says whether it is still going.
    fn attend(&mut self, visitor: &mut RandomPlayer) -> Result<bool, Box<dyn Error>> {
        if let Some(thinking) = &mut self.thinking {
            let Some(result) = thinking.try_take() else { return Ok(true) };
            self.thinking = None;
            self.history.play(result?.best_move())?;
        }
        let game = self.history.current();
        let Some(seat) = game.to_move().filter(|_| self.history.ply() < MOVES_A_TABLE) else {
            return Ok(false);
        };
        if seat != VISITOR {
            // The time counts from now, however long the queue is.
            let limits = Limits::new().time(Duration::from_secs(2));
            self.thinking = Some(self.computer.spawn(&self.history, &limits)?);
        } else if let Some(m) = visitor.choose(game) {
            self.history.play(m)?;
        }
        Ok(true)
    }
}

fn main() -> Result<(), Box<dyn Error>> {
    let pool = Arc::new(rayon::ThreadPoolBuilder::new().num_threads(2).build()?);
    let starts: [AnyGame; 2] = [Reversi::new().into(), Focus::new(Rules::THREE_PLAYERS).into()];
    let mut tables = Vec::new();
    for (seed, start) in (0..TABLES).zip(starts.into_iter().cycle()) {
        let pool = Arc::clone(&pool);
        let computer =
            Opponent::new(Level::new(5)?).seed(seed).executor(move |job| pool.spawn_fifo(job));
        tables.push(Table { history: History::new(start), computer, thinking: None });
    }

    let (started, mut visitor) = (Instant::now(), RandomPlayer::new(0));
    loop {
        let mut going = 0;
        for table in &mut tables {
            going += usize::from(table.attend(&mut visitor)?);
        }
        if going == 0 {
            break;
        }
        thread::sleep(Duration::from_millis(1));
    }
    let moves: usize = tables.iter().map(|table| table.history.ply()).sum();
    println!("{moves} moves at {TABLES} tables in {:.2?}", started.elapsed());
    Ok(())
}
