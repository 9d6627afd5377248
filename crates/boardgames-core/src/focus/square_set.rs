use super::Square;
use crate::square_set::square_set;

square_set! {
    /// A set of the 52 squares, one bit each. `&`, `|`, `^`, `-` and `!` combine sets.
    ///
    /// ```
    /// use boardgames_core::focus::{Focus, GREEN, RED};
    ///
    /// let game = Focus::default();
    /// let empty = !(game.owned(GREEN) | game.owned(RED));
    /// assert_eq!(empty.len(), 16);
    /// ```
    board = 0x3c7e_ffff_ffff_7e3c
}
