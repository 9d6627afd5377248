//! The WTHOR archive: a 16-byte header, then 68 bytes a game.

mod names;

pub use names::WthorNames;

use crate::{Place, ReadError, Record, StatedResult, text::Input};
use boardgames_core::reversi::{Move, Square};
use boardgames_core::{AnyMove, Game, Reversi};
use std::sync::Arc;

const HEADER_BYTES: usize = 16;
const GAME_BYTES: usize = 68;
/// Where a game's moves start, after three indexes and two scores.
const MOVES_OFFSET: usize = 8;

/// Whether `bytes` starts with a date in binary and has a zero, as no text does.
pub(crate) fn starts_with_header(bytes: &[u8]) -> bool {
    let header = &bytes[..bytes.len().min(HEADER_BYTES)];
    let dated = matches!(header, [19..=21, _, 0..=12, 0..=31, ..]);
    // Some programs leave the date empty.
    let undated = matches!(header, [0, 0, 0, 0, low, high, ..] if low | high != 0);
    dated && header.contains(&0) || undated
}

pub(crate) struct Parser {
    pub names: WthorNames,
    start: Reversi,
    year: Option<Arc<str>>,
    promised: u64,
    bytes_read: u64,
}

impl Parser {
    pub fn new(input: &mut Input) -> Result<Parser, ReadError> {
        let Some(&header) = input.peek(HEADER_BYTES).first_chunk::<HEADER_BYTES>() else {
            return Err(ReadError::malformed("the WTHOR header is cut short: it needs 16 bytes"));
        };
        input.skip(HEADER_BYTES);
        let promised = u32::from_le_bytes([header[4], header[5], header[6], header[7]]).into();
        let refuse =
            |offset, reason: &str| Err(ReadError::unsupported(reason).at(Place::Byte(offset)));
        match (header[12], header[13]) {
            _ if promised == 0 && word(&header, 8) != 0 => {
                return refuse(8, "it is a WTHOR name file: give the .wtb file of games instead");
            }
            (0 | 8, 0) => {}
            (0 | 8, _) => return refuse(13, "it is a WTHOR file of puzzles, not of games"),
            (size, _) => return refuse(12, &format!("its board is {size}x{size}, not 8x8")),
        }
        let year = Some(word(&header, 10)).filter(|&year| year != 0);
        Ok(Parser {
            names: WthorNames::new(),
            start: Reversi::new(),
            year: year.map(|year| year.to_string().into()),
            promised,
            bytes_read: HEADER_BYTES as u64,
        })
    }

    /// Reads on to the end of the input, whatever count the header gives.
    pub fn next(&mut self, input: &mut Input) -> Option<Result<Record, ReadError>> {
        let (offset, bytes) = (self.bytes_read, input.peek(GAME_BYTES));
        let game = bytes.first_chunk().map(|game| self.record(game, offset));
        self.bytes_read += bytes.len() as u64;
        input.skip(GAME_BYTES);
        game
    }

    /// Once the input has ended: the fault of a length that does not fit the header.
    pub fn length_fault(&self) -> Option<ReadError> {
        let (games, length) = (self.promised, self.bytes_read);
        let expected = HEADER_BYTES as u64 + games * GAME_BYTES as u64;
        (length != expected).then(|| {
            let reason = format!(
                "the header counts {games} games, which take {expected} bytes, but the file has {length}"
            );
            ReadError::malformed(reason).at(Place::Byte(length.min(expected)))
        })
    }

    fn record(&self, game: &[u8; GAME_BYTES], offset: u64) -> Result<Record, ReadError> {
        let mut moves = Vec::with_capacity(64);
        let last = self
            .start
            .accelerate(
                #[inline(always)]
                || replay(self.start, &game[MOVES_OFFSET..], &mut moves),
            )
            .map_err(|(index, error)| {
                error.at(Place::Byte(offset + (MOVES_OFFSET + index) as u64))
            })?;
        let mut record = Record::replayed(self.start.into(), moves, last.into());
        record.event = Some(self.names.tournament(word(game, 0)));
        record.players[0].name = Some(self.names.player(word(game, 2)));
        record.players[1].name = Some(self.names.player(word(game, 4)));
        record.date = self.year.clone();
        let black = game[6];
        record.stated = 64u8.checked_sub(black).map(|white| StatedResult::Discs { black, white });
        Ok(record)
    }
}

fn word(bytes: &[u8], offset: usize) -> u16 {
    u16::from_le_bytes([bytes[offset], bytes[offset + 1]])
}

/// Plays moves coded as `10 * row + column`, adding the passes. A fault comes with its index.
#[inline(always)]
fn replay(
    mut position: Reversi,
    codes: &[u8],
    moves: &mut Vec<AnyMove>,
) -> Result<Reversi, (usize, ReadError)> {
    let length = codes.iter().rposition(|&code| code != 0).map_or(0, |last| last + 1);
    for (index, &code) in codes[..length].iter().enumerate() {
        if position.must_pass() {
            position.play_unchecked(Move::PASS);
            moves.push(Move::PASS.into());
        }
        match Square::new((code / 10).wrapping_sub(1), (code % 10).wrapping_sub(1)) {
            Some(square) if position.legal_squares().contains(square) => {
                position.play_unchecked(square.into());
                moves.push(Move::place(square).into());
            }
            square => return Err((index, refusal(position, square, code, moves.len() + 1))),
        }
    }
    Ok(position)
}

#[cold]
fn refusal(position: Reversi, square: Option<Square>, code: u8, ply: usize) -> ReadError {
    match square.and_then(|square| position.check(square.into()).err()) {
        Some(error) => ReadError::illegal(&error, ply),
        None => ReadError::malformed(format_args!("the byte {code} at ply {ply} is not a square")),
    }
}
