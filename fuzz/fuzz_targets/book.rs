//! Book files: any bytes are refused or read, and a book that is read plays legal moves.

#![no_main]

use boardgames_ai::{AnyGame, Book, Game, History, Limits, Opponent};

/// `file` with the lengths and the checksum that docs/formats.md gives for its body.
fn sealed(file: &[u8]) -> Option<Vec<u8>> {
    let (header, body) = file.split_at_checked(32)?;
    let start_bytes = u32::from_le_bytes(header[12..16].try_into().ok()?);
    let padding = usize::from(header[16].wrapping_neg() % 8);
    let length = body.len().checked_sub(padding)? as u64;
    let sum =
        body.as_chunks().0.iter().fold(u64::from(start_bytes ^ length as u32), |sum, &word| {
            (sum ^ u64::from_le_bytes(word)).wrapping_mul(0x9e37_79b9_7f4a_7c15).rotate_left(29)
        });
    Some([&header[..16], &length.to_le_bytes(), &sum.to_le_bytes(), body].concat())
}

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    for file in [Some(bytes.to_vec()), sealed(bytes)].into_iter().flatten() {
        let Ok(book) = Book::<AnyGame>::from_bytes(&file) else { continue };
        let again = Book::<AnyGame>::from_bytes(&book.to_bytes()).unwrap();
        assert_eq!(again.to_bytes(), book.to_bytes());
        let mut history = History::new(*book.start());
        let mut opponent = Opponent::strongest().seed(1).memory(1 << 16).book(book.max_loss(2.0));
        while history.ply() < 8 && history.current().outcome().is_none() {
            let report = opponent.think(&history, &Limits::new().nodes(1).every_move()).unwrap();
            let mut game = *history.current();
            report.line().iter().for_each(|&m| game.play(m).unwrap());
            history.play(report.best_move()).unwrap();
        }
    }
});
