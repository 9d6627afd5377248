use super::derived::{Derived, MULTIPLIERS, mix};
use super::{Move, Pile, Rules, Square, SquareSet, Stack, slides::Slides, turn::Turn};
use crate::{Kernel, Seat};
use core::hash::{Hash, Hasher};
use core::iter;

/// A position of Focus, with its rules.
///
/// It is `Copy`. Moves are played through [`Game`](crate::Game), and text goes
/// through [`Notation`](crate::Notation) and `parse`. [`Setup`](super::Setup) builds any position.
///
/// ```
/// use boardgames_core::focus::{Focus, RED, Rules};
/// use boardgames_core::Game;
///
/// let mut game = Focus::new(Rules::FOUR_PLAYERS);
/// assert_eq!(game.count_moves(), 44);
/// game.play("d6-e6".parse()?)?;
/// assert_eq!(game.to_move(), Some(RED));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
// In this order, no field straddles two of the vector stores that copy a position.
#[doc(alias("Domination", "Board", "Position"))]
#[derive(Clone, Copy)]
#[repr(C)]
pub struct Focus {
    pub(super) stacks: [Stack; 64],
    pub(super) derived: Derived,
    /// By holder, then by colour.
    pub(super) piles: [[u8; 4]; 4],
    pub(super) rules: Rules,
    /// Plies since the last capture. It stays 0 without a draw limit.
    pub(super) quiet: u16,
    pub(super) turn: Turn,
    pub(super) kernel: Kernel,
}

const _: () = assert!(size_of::<Focus>() == 224);

impl Focus {
    /// The rules in force.
    #[inline(always)]
    pub const fn rules(&self) -> Rules {
        self.rules
    }

    /// The pieces on a square.
    #[inline(always)]
    pub const fn stack(&self, square: Square) -> Stack {
        self.stacks[square.index()]
    }

    /// The pieces that a seat holds off the board.
    #[inline(always)]
    pub const fn pile(&self, seat: Seat) -> Pile {
        let (counts, thirteenth) = (self.piles[seat.index()], self.turn.has_thirteenth(seat));
        Pile { owner: seat, counts, thirteenth }
    }

    /// The squares whose top piece is this seat's.
    #[inline(always)]
    pub const fn owned(&self, seat: Seat) -> SquareSet {
        SquareSet(self.derived.owned[seat.index()])
    }

    /// The squares that hold at least `height` pieces.
    #[inline(always)]
    pub const fn at_least(&self, height: usize) -> SquareSet {
        let [ones, twos, fours] = self.derived.height_bits;
        SquareSet(match height {
            0 => SquareSet::ALL.0,
            1 => ones | twos | fours,
            2 => twos | fours,
            3 => ones & twos | fours,
            4 => fours,
            5 => ones & fours,
            _ => 0,
        })
    }

    /// How many plies have gone by without a capture. It counts only under a draw limit.
    #[inline(always)]
    pub const fn quiet_plies(&self) -> u32 {
        self.quiet as u32
    }

    /// Whether a seat has a stack or a piece to drop. One that has neither is skipped.
    #[inline(always)]
    pub const fn can_move(&self, seat: Seat) -> bool {
        self.count_slides(seat) != 0 || self.has_piece_in_hand(seat)
    }

    /// How many slides a seat's stacks have, whoever is to move.
    #[inline(always)]
    pub const fn count_slides(&self, seat: Seat) -> usize {
        self.derived.slides(seat)
    }

    /// The legal slides from a square, by rising count.
    #[inline(always)]
    pub fn moves_from(&self, from: Square) -> impl ExactSizeIterator<Item = Move> + Clone + use<> {
        let height = if self.movable().contains(from) { self.stack(from).height() } else { 0 };
        Slides::for_rules(self.rules).of_stack(from, height).iter().copied()
    }

    /// The squares whose stacks can be moved now.
    #[inline(always)]
    pub const fn movable(&self) -> SquareSet {
        let mover = self.turn.mover();
        if self.turn.is_over() || self.turn.has_thirteenth(mover) {
            SquareSet::EMPTY
        } else {
            self.owned(mover)
        }
    }

    /// The squares on which the mover can drop a piece now.
    #[inline(always)]
    pub const fn drop_targets(&self) -> SquareSet {
        let mover = self.turn.mover();
        if self.turn.is_over() {
            SquareSet::EMPTY
        } else if self.turn.has_thirteenth(mover) {
            SquareSet::from_bits(!self.at_least(1).0)
        } else if self.turn.has_reserve() {
            SquareSet::ALL
        } else {
            SquareSet::EMPTY
        }
    }

    /// The kernel whose CPU features this position's moves use.
    #[inline(always)]
    pub const fn kernel(&self) -> Kernel {
        self.kernel
    }

    /// The same position on another kernel. No result depends on it.
    #[must_use]
    pub const fn with_kernel(self, kernel: Kernel) -> Focus {
        Focus { kernel, ..self }
    }

    /// Every seat once, starting with the mover.
    pub(super) fn turn_order(&self) -> impl Iterator<Item = Seat> + use<> {
        let players = self.rules.players();
        iter::successors(Some(self.turn.mover()), move |seat| Some(seat.next(players)))
            .take(players)
    }

    /// An empty board, for `Setup` to fill. It is not a valid position, since no seat can move.
    pub(super) fn blank(rules: Rules) -> Focus {
        Focus {
            stacks: [Stack::EMPTY; 64],
            piles: [[0; 4]; 4],
            rules,
            quiet: 0,
            turn: Turn::GREEN,
            kernel: Kernel::default(),
            derived: Derived::default(),
        }
    }

    #[inline(always)]
    pub(super) const fn reserve(&self, seat: Seat) -> u8 {
        self.piles[seat.index()][seat.index()]
    }

    /// Whether `seat` has a reserve or its thirteenth piece.
    #[inline(always)]
    pub(super) const fn has_piece_in_hand(&self, seat: Seat) -> bool {
        self.reserve(seat) != 0 || self.turn.has_thirteenth(seat)
    }

    /// Makes `seat` the mover. `Turn` caches whether it has a reserve, so set the piles first.
    #[inline(always)]
    pub(super) const fn give_turn(&mut self, seat: Seat) {
        self.turn.set_mover(seat, self.reserve(seat) != 0);
    }

    /// Replaces a square's stack.
    pub(super) fn put(&mut self, square: Square, new: Stack) {
        let old = core::mem::replace(&mut self.stacks[square.index()], new);
        self.derived.replace(Slides::for_rules(self.rules), square, old, new);
    }

    /// A hash of the position, with `quiet` as its count of quiet plies.
    #[inline(always)]
    pub(super) fn hash_with(&self, quiet: u16) -> u64 {
        let rest =
            self.rules.bits() as u64 | (quiet as u64) << 32 | (self.turn.bits() as u64) << 48;
        let mut sum = self.derived.hash.wrapping_add(mix(rest));
        for (pile, multiplier) in self.piles.iter().zip(&MULTIPLIERS[64..]) {
            sum = sum.wrapping_add(multiplier.wrapping_mul(u32::from_le_bytes(*pile).into()));
        }
        mix(sum)
    }
}

impl PartialEq for Focus {
    fn eq(&self, other: &Focus) -> bool {
        self.derived.hash == other.derived.hash
            && (self.turn, self.rules, self.quiet) == (other.turn, other.rules, other.quiet)
            && self.piles == other.piles
            && self.stacks == other.stacks
    }
}

impl Eq for Focus {}

impl Hash for Focus {
    fn hash<H: Hasher>(&self, state: &mut H) {
        state.write_u64(self.hash_with(self.quiet));
    }
}
