//! Counts the games in each file, and reports the bad ones.
//!
//! `cargo run --example tally -- WTH_2025.wtb games.pgn`

use boardgames_core::{AnyGame, Game, reversi::Color};
use boardgames_records::{ReadError, Reader};

fn main() -> Result<(), ReadError> {
    println!("file\tlegal\tskipped\tfinished\tblack discs");
    for path in std::env::args().skip(1) {
        let (mut legal, mut skipped, mut finished, mut black_discs) = (0, 0, 0, 0);
        for game in Reader::open(&path)? {
            match game {
                Ok(record) => {
                    legal += 1;
                    finished += usize::from(record.position().outcome().is_some());
                    if let AnyGame::Reversi(board) = record.position() {
                        black_discs += board.discs(Color::Black).len();
                    }
                }
                Err(error) => {
                    skipped += 1;
                    eprintln!("{path}: {error}");
                }
            }
        }
        println!("{path}\t{legal}\t{skipped}\t{finished}\t{black_discs}");
    }
    Ok(())
}
