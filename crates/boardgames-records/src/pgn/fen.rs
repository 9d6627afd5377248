//! Edax's FEN: row 8 first, `p` for Black and `P` for White, then the mover.

use crate::{ReadError, text::excerpt};
use boardgames_core::{Notation, Reversi};

pub(crate) fn read(fen: &str) -> Result<Reversi, ReadError> {
    let fault =
        |cause: &str| ReadError::malformed(format_args!("the FEN {} {cause}", excerpt(fen)));
    let mut fields = fen.split_whitespace();
    let rows: Option<Vec<String>> =
        fields.next().unwrap_or_default().rsplit('/').take(9).map(cells).collect();
    let rows = rows.filter(|rows| rows.len() == 8);
    let board = rows.ok_or_else(|| fault("is not 8 rows of 8 squares, as p, P and digits"))?;
    let mover = fields.next().ok_or_else(|| fault("has no side to move"))?;
    let position = format!("{} {mover}", board.concat()).parse();
    position.map_err(|_| fault("has a side to move that is neither b nor w"))
}

fn cells(row: &str) -> Option<String> {
    let cell = |c: char| match c {
        'p' => Some("X"),
        'P' => Some("O"),
        _ => "--------".get(..c.to_digit(10)? as usize),
    };
    row.chars().take(9).map(cell).collect::<Option<String>>().filter(|cells| cells.len() == 8)
}

pub(super) fn write(position: &Reversi) -> String {
    let board = position.position_text().replace('X', "p").replace('O', "P");
    let rows: Vec<&str> = (0..8).rev().map(|row| &board[row * 8..][..8]).collect();
    let counted = |rows: String, run: usize| rows.replace(&"-".repeat(run), &run.to_string());
    let rows = (1..=8).rev().fold(rows.join("/"), counted);
    format!("{rows} {} - - 0 1", &position.mover().name()[..1])
}
