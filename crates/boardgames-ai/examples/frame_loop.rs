//! Keeps a frame loop running while the opponent thinks: first on another thread, with a cancel,
//! then with no other thread at all.

use boardgames_ai::{Focus, History, Level, Limits, Opponent};
use std::{error::Error, thread, time::Duration};

const FRAME: Duration = Duration::from_millis(16);
/// The frame on which the user presses "move now".
const IMPATIENCE: u32 = 20;

fn main() -> Result<(), Box<dyn Error>> {
    let mut history = History::new(Focus::default());

    let mut thinking = Opponent::strongest().spawn(&history, &Limits::new().unbounded())?;
    let mut frame = 0;
    let report = loop {
        if let Some(result) = thinking.try_take() {
            break result?;
        }
        if let Some(news) = thinking.progress() {
            println!(
                "frame {frame}: depth {}, {} ({})",
                news.depth(),
                news.best_move(),
                news.score()
            );
        }
        if frame == IMPATIENCE {
            thinking.cancel();
        }
        thread::sleep(FRAME);
        frame += 1;
    };
    println!("Cancelled after {:?}: {}", report.elapsed(), report.best_move());
    history.play(report.best_move())?;

    let mut search = Opponent::new(Level::new(8)?).sliced(&history, &Limits::new())?;
    let mut frames = 1;
    let report = loop {
        if let Some(result) = search.run(FRAME / 2) {
            break result?;
        }
        thread::sleep(FRAME / 2);
        frames += 1;
    };
    println!("Level 8 answers {} after {frames} frames.", report.best_move());
    Ok(())
}
