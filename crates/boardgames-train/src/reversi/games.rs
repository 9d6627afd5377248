//! Self-play games, and their form on disk: a count of plies, then three bytes for each.

use crate::folder::Format;
use anyhow::{Result, bail};
use boardgames_ai::Game;
use boardgames_ai::reversi::training::{Board, DISC};
use boardgames_ai::reversi::{Move, Reversi};

const EXPLORED: u8 = 0x80;
const UNSCORED: i16 = i16::MIN;

/// TD(λ): how much of a label comes from later positions, and not from this one's own search.
const LAMBDA: f32 = 0.7;

/// A move, and what a search made of the position before it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Ply {
    pub played: Move,
    /// The move was not the search's choice, so what follows says nothing of the position.
    pub explored: bool,
    /// For the mover, in hundredths of a disc.
    pub score: Option<i16>,
}

/// A position with a move to make, and its score for the mover in discs.
#[derive(Clone, Copy)]
pub struct Sample {
    pub board: Board,
    pub label: f32,
}

/// A game from the standard start, as it is stored.
#[derive(Clone, Copy)]
pub struct Record<'a>(pub &'a [u8]);

/// A game's record.
pub fn encode(plies: &[Ply]) -> Vec<u8> {
    let mut bytes = vec![plies.len() as u8];
    for ply in plies {
        bytes.push(ply.played.index() as u8 | if ply.explored { EXPLORED } else { 0 });
        bytes.extend(ply.score.unwrap_or(UNSCORED).to_le_bytes());
    }
    bytes
}

pub const FORMAT: Format = Format {
    magic: *b"BGREVGM1",
    length: |bytes| Some(1 + 3 * usize::from(*bytes.first()?)),
    check: |bytes| Record(bytes).check(),
};

impl Record<'_> {
    pub fn plies(self) -> impl DoubleEndedIterator<Item = Ply> + ExactSizeIterator {
        self.0[1..].as_chunks().0.iter().map(|&[played, low, high]| Ply {
            played: Move::from_index(usize::from(played & !EXPLORED)).unwrap_or(Move::PASS),
            explored: played & EXPLORED != 0,
            score: Some(i16::from_le_bytes([low, high])).filter(|&score| score != UNSCORED),
        })
    }

    /// Says why this is not a whole legal game with possible scores, if it is not.
    fn check(self) -> Result<()> {
        let mut game = Reversi::new();
        for ply in self.plies() {
            game.play(ply.played)?;
            if ply.score.is_some_and(|score| i32::from(score).abs() > 64 * DISC) {
                bail!("a score is over 64 discs");
            }
        }
        if game.outcome().is_none() {
            bail!("the game is not finished");
        }
        Ok(())
    }

    /// Appends the scored positions of a checked game, labelled by TD(λ).
    pub fn add_samples(self, samples: &mut Vec<Sample>) {
        let mut game = Reversi::new();
        let mut boards = [Board::default(); 256];
        for (board, ply) in boards.iter_mut().zip(self.plies()) {
            *board = Board::from(&game);
            game.play_unchecked(ply.played);
        }
        let mut later = None;
        for (&board, ply) in boards.iter().zip(self.plies()).rev() {
            let own = ply.score.map(|score| f32::from(score) / DISC as f32);
            let hindsight = later.filter(|_| !ply.explored).map(|label: f32| -label);
            later = match (own, hindsight) {
                (Some(own), Some(hindsight)) => Some(own + LAMBDA * (hindsight - own)),
                _ => own.or(hindsight),
            };
            if let Some(label) = later.filter(|_| own.is_some()) {
                samples.push(Sample { board, label });
            }
        }
    }
}
