use super::Square;
use crate::square_set::square_set;

square_set! {
    /// A set of squares: bit 0 is a1 and bit 63 is h8. `&`, `|`, `^`, `-` and `!` combine sets.
    ///
    /// ```
    /// use boardgames_core::Reversi;
    ///
    /// let game = Reversi::new();
    /// let names: Vec<_> = game.legal_squares().iter().map(|square| square.to_string()).collect();
    /// assert_eq!(names, ["d3", "c4", "f5", "e6"]);
    /// assert_eq!((game.empty_squares() - game.legal_squares()).len(), 56);
    /// ```
    board = 0xffff_ffff_ffff_ffff
}
