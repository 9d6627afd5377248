//! One image to stand for the eight of a position.

use crate::focus::{Focus, Square};
use crate::{Encode, Reversi, Symmetry};

/// The first symmetry whose image ranks lowest.
fn least<R: Ord>(rank: impl Fn(Symmetry) -> R) -> Symmetry {
    Symmetry::ALL.into_iter().min_by_key(|&symmetry| rank(symmetry)).unwrap_or(Symmetry::Identity)
}

impl Reversi {
    /// The image that all eight turns and mirrors of this position share, and the symmetry that
    /// makes it from this one. Colours stay as they are.
    ///
    /// ```
    /// use boardgames_core::{Game, Reversi};
    ///
    /// let [mut f5, mut c4] = [Reversi::new(); 2];
    /// f5.play("f5".parse()?)?;
    /// c4.play("c4".parse()?)?;
    /// assert_eq!(f5.canonical().0, c4.canonical().0);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    #[doc(alias = "normalize")]
    pub fn canonical(&self) -> (Reversi, Symmetry) {
        let discs = [self.discs(self.mover()), self.discs(!self.mover())];
        let symmetry = least(|symmetry| discs.map(|set| set.transformed(symmetry).bits()));
        (self.transformed(symmetry), symmetry)
    }
}

impl Focus {
    /// The image that all eight turns and mirrors of this position share, and the symmetry that
    /// makes it from this one. Colours stay as they are.
    #[doc(alias = "normalize")]
    pub fn canonical(&self) -> (Focus, Symmetry) {
        let symmetry = least(|symmetry| {
            let mut stacks = [0; 64];
            for square in Square::all() {
                stacks[square.transformed(symmetry).index()] = self.stack(square).bits();
            }
            stacks
        });
        (self.transformed(symmetry), symmetry)
    }
}
