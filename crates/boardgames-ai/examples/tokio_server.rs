//! Plays sixteen games on clocks under tokio, with a pool of two threads for all the searches.
//! Each opponent ponders while its visitor, who plays at random, takes a moment to move.

use boardgames_ai::{Game, History, Limits, Opponent, RandomPlayer, Reversi, Seat};
use rayon::ThreadPool;
use std::time::{Duration, Instant};
use std::{error::Error, sync::Arc};

const GAMES: u64 = 16;
const CLOCK: Duration = Duration::from_secs(3);
const VISITOR: Seat = Seat::FIRST;

type Failure = Box<dyn Error + Send + Sync>;

async fn host(number: u64, pool: Arc<ThreadPool>) -> Result<(), Failure> {
    // The searches run on the pool, so they never hold up tokio's own threads.
    let mut computer =
        Opponent::strongest().memory(16 << 20).executor(move |job| pool.spawn_fifo(job));
    let (mut history, mut visitor) = (History::new(Reversi::new()), RandomPlayer::new(number));
    let mut remaining = CLOCK;
    while let Some(seat) = history.current().to_move() {
        let m = if seat == VISITOR {
            let _pondering = computer.ponder(&history)?;
            tokio::time::sleep(Duration::from_millis(50)).await;
            visitor.choose(history.current()).ok_or("the visitor has no move")?
        } else {
            let (asked, limits) = (Instant::now(), Limits::new().clock(remaining, Duration::ZERO));
            let report = computer.spawn(&history, &limits)?.await?;
            remaining = remaining.checked_sub(asked.elapsed()).ok_or("it lost on time")?;
            report.best_move()
        };
        history.play(m)?;
    }
    let margin = history.current().outcome().and_then(|end| end.margin_for(VISITOR));
    println!("game {number}: the visitor ends at {:+}, {remaining:.1?} left", margin.unwrap_or(0));
    Ok(())
}

fn main() -> Result<(), Failure> {
    let pool = Arc::new(rayon::ThreadPoolBuilder::new().num_threads(2).build()?);
    tokio::runtime::Builder::new_current_thread().enable_time().build()?.block_on(async {
        let spawn = |number| tokio::spawn(host(number, Arc::clone(&pool)));
        for game in (0..GAMES).map(spawn).collect::<Vec<_>>() {
            game.await??;
        }
        Ok(())
    })
}
