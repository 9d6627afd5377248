//! One self-play game, and its bytes.
//!
//! It starts with its number of plies and a byte for the rules and the first seat. Each ply is
//! the move's index, with the top bit set if it was drawn by lot. Numbers are little-endian `u16`s.

use crate::folder::Format;
use anyhow::{Context, Result};
use boardgames_ai::focus::{Focus, Move, Rules};
use boardgames_ai::{Encode, Game, Seat};

const EXPLORED: u16 = 1 << 15;
const HEADER_BYTES: usize = 3;

pub const FORMAT: Format = Format {
    magic: *b"BGFOCGM1",
    length: |bytes| Some(HEADER_BYTES + 2 * usize::from(u16::from_le_bytes(*bytes.first_chunk()?))),
    check: |bytes| Record::from_bytes(bytes).map(drop),
};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Ply {
    pub played: Move,
    /// Whether the move was drawn by lot, so that what follows says nothing of the position.
    pub explored: bool,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Record {
    pub start: Focus,
    pub plies: Vec<Ply>,
}

impl Record {
    pub fn to_bytes(&self) -> Vec<u8> {
        let first = self.start.to_move().map_or(0, Seat::index) as u8;
        let plies = self.plies.iter().flat_map(|ply| {
            let index = self.start.move_index(ply.played) as u16;
            (if ply.explored { index | EXPLORED } else { index }).to_le_bytes()
        });
        let rules = self.start.rules();
        let options = u8::from(rules.is_short()) << 1 | u8::from(rules.is_up_to());
        let setting = (rules.players() as u8) << 4 | first << 2 | options;
        (self.plies.len() as u16).to_le_bytes().into_iter().chain([setting]).chain(plies).collect()
    }

    /// Reads a game, and checks every move.
    pub fn from_bytes(bytes: &[u8]) -> Result<Record> {
        let (&[.., setting], moves) =
            bytes.split_first_chunk::<HEADER_BYTES>().context("it is cut short")?;
        let rules =
            Rules::new(usize::from(setting >> 4))?.short(setting & 2 != 0).up_to(setting & 1 != 0);
        let first = Seat::new(usize::from(setting >> 2 & 3)).context("no such seat starts")?;
        let start = Focus::starting_with(rules, first)?;
        let mut game = start;
        let plies = moves.as_chunks().0.iter().map(|&bytes| {
            let code = u16::from_le_bytes(bytes);
            let played = game.move_at(usize::from(code & !EXPLORED)).context("no such move")?;
            game.play(played)?;
            Ok(Ply { played, explored: code & EXPLORED != 0 })
        });
        Ok(Record { start, plies: plies.collect::<Result<_>>()? })
    }

    /// Calls `f` with each ply and the position before it, and returns the last position.
    #[inline(always)]
    pub fn replay(&self, mut f: impl FnMut(&Focus, Ply)) -> Focus {
        let mut game = self.start;
        for &ply in &self.plies {
            f(&game, ply);
            game.play_unchecked(ply.played);
        }
        game
    }
}
