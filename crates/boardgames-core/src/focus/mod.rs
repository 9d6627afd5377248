//! Focus (also sold as Domination) for two, three and four players.
//!
//! A piece's colour is the [`Seat`] that plays it: [`GREEN`], [`RED`], [`BLUE`] or [`YELLOW`].
//!
//! ```
//! use boardgames_core::focus::{Focus, GREEN, Move, Rules, Square};
//! use boardgames_core::Game;
//!
//! let mut game = Focus::new(Rules::TWO_PLAYERS.short(true));
//! let (from, to): (Square, Square) = ("d6".parse()?, "e6".parse()?);
//! assert_eq!(game.moves_from(from).count(), 4);
//!
//! game.play(Move::slide(from, to, 1)?)?;
//! assert_eq!(game.stack(to).height(), 2);
//! assert_eq!(game.stack(to).owner(), Some(GREEN));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod change;
mod derived;
mod display;
mod effect;
mod encode;
mod error;
mod moves;
mod perft;
pub(crate) mod pile;
mod play;
mod position;
mod prospects;
mod rules;
mod setup;
mod slides;
mod square;
mod stack;
mod text;
mod turn;

pub use effect::Effect;
pub use error::SetupError;
pub use moves::Move;
pub use pile::Pile;
pub use position::Focus;
pub use rules::Rules;
pub use setup::Setup;
pub use square::{Square, SquareSet, Squares};
pub use stack::Stack;

use crate::Seat;

/// The first seat, written `G`.
pub const GREEN: Seat = Seat::FIRST;
/// The second seat, written `R`.
pub const RED: Seat = Seat::SECOND;
/// The third seat, written `B`.
pub const BLUE: Seat = Seat::THIRD;
/// The fourth seat, written `Y`.
pub const YELLOW: Seat = Seat::FOURTH;

/// A seat's colour in lower case: `green`, `red`, `blue` or `yellow`.
pub const fn color_name(seat: Seat) -> &'static str {
    ["green", "red", "blue", "yellow"][seat.index()]
}

/// A seat's letter in the notation: `G`, `R`, `B` or `Y`.
pub const fn color_letter(seat: Seat) -> char {
    ['G', 'R', 'B', 'Y'][seat.index()]
}

fn color_of_letter(letter: char) -> Option<Seat> {
    Seat::all(4).find(|&seat| color_letter(seat) == letter)
}

/// The seat whose number is the low two bits.
#[inline(always)]
const fn color_of_bits(bits: u32) -> Seat {
    match Seat::new(bits as usize & 3) {
        Some(seat) => seat,
        None => GREEN,
    }
}
