use super::{Focus, Move, Stack};
use crate::{Game, IllegalMove, Seat, SeatSet};

/// What a move does, for a screen to show.
///
/// ```
/// use boardgames_core::focus::{Focus, RED};
///
/// let game: Focus = "4/6/8/2(RG)1(GRRRR)3/8/8/2R3/4 G -/-".parse()?;
/// let effect = game.effect("c5-e5".parse()?)?;
/// assert_eq!(effect.moved().to_string(), "RG");
/// assert_eq!((effect.reserved(), effect.captured().count(RED)), (1, 1));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Effect {
    mover: Seat,
    moved: Stack,
    spilled: Stack,
    uncovered: Option<Seat>,
    skipped: SeatSet,
}

impl Effect {
    /// The seat that makes the move.
    pub const fn mover(self) -> Seat {
        self.mover
    }

    /// The pieces that slide, or the one that is dropped.
    pub const fn moved(self) -> Stack {
        self.moved
    }

    /// All the pieces that leave the bottom of the stack that is landed on.
    pub const fn spilled(self) -> Stack {
        self.spilled
    }

    /// The spilled pieces of other colours, which are out for good.
    pub fn captured(self) -> Stack {
        Stack::from_pieces(self.spilled.pieces().filter(|&piece| piece != self.mover))
            .unwrap_or_default()
    }

    /// How many spilled pieces go to the mover's reserve.
    pub const fn reserved(self) -> usize {
        self.spilled.count(self.mover)
    }

    /// The owner of the pieces that a slide leaves behind, if any. It may be the mover.
    pub const fn uncovered(self) -> Option<Seat> {
        self.uncovered
    }

    /// The seats that are passed over before the next turn. It is empty if the game ends.
    pub const fn skipped(self) -> SeatSet {
        self.skipped
    }
}

impl Focus {
    /// What `m` would do here. It is not played.
    ///
    /// # Errors
    ///
    /// [`IllegalMove`] if `m` is illegal or the game is over.
    pub fn effect(&self, m: Move) -> Result<Effect, IllegalMove> {
        let mut after = *self;
        after.play(m)?;
        let (mover, moved) = (self.turn.mover(), self.lift(m.from(), m.count()).carried);
        let skipped = after.to_move().map_or(SeatSet::EMPTY, |next| {
            self.turn_order().skip(1).take_while(|&seat| seat != next).collect()
        });
        Ok(Effect {
            mover,
            moved,
            spilled: self.spilled_by(m),
            uncovered: m.from().and_then(|from| after.stack(from).owner()),
            skipped,
        })
    }

    /// The pieces that `m` would push out of the stack that it lands on, legal or not.
    #[inline(always)]
    pub fn spilled_by(&self, m: Move) -> Stack {
        let target = self.stack(m.to());
        target.split(Stack::MAX_HEIGHT.saturating_sub(m.count()).min(target.height())).0
    }
}
