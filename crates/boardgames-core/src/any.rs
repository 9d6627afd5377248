use crate::{Encode, Focus, Game, Illegal, IllegalMove, Kernel, Notation, ParseError, PlaneShape};
use crate::{EndReason, PlaneValue, Reversi, Seat, Status, Symmetry, focus, reversi};
use alloc::{string::String, vec::Vec};
use core::{fmt, str::FromStr};

/// A position of either game, for a program that chooses the game and its rules at run time.
///
/// Text with a `/` is read as Focus, and any other as Reversi. This enum and [`AnyMove`] will
/// never gain a variant, so a `match` on them needs no wildcard.
///
/// ```
/// use boardgames_core::{AnyGame, Focus, Game, Reversi};
///
/// let games = [(AnyGame::from(Reversi::new()), "f5"), (Focus::default().into(), "d6-e6")];
/// for (mut game, text) in games {
///     game.play(text.parse()?)?;
///     assert!(game.outcome().is_none());
/// }
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum AnyGame {
    /// A position of Reversi.
    Reversi(Reversi),
    /// A position of Focus.
    Focus(Focus),
}

/// A move of either game. It prints as that game's move does.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum AnyMove {
    /// A move of Reversi.
    Reversi(reversi::Move),
    /// A move of Focus.
    Focus(focus::Move),
}

/// Runs the same code on whichever variant `$value` holds.
macro_rules! either {
    ($kind:ident, $value:expr, $inner:ident => $body:expr) => {
        match $value {
            $kind::Reversi($inner) => $body,
            $kind::Focus($inner) => $body,
        }
    };
}

/// Runs the same code on a game and a move of that game, or else gives `$mismatch`.
macro_rules! paired {
    ($game:expr, $m:ident, $inner:ident => $body:expr, else $mismatch:expr) => {
        match ($game, $m) {
            (AnyGame::Reversi($inner), AnyMove::Reversi($m)) => $body,
            (AnyGame::Focus($inner), AnyMove::Focus($m)) => $body,
            _ => $mismatch,
        }
    };
}

impl AnyGame {
    /// The position, if the game is Reversi.
    ///
    /// ```
    /// use boardgames_core::{AnyGame, Reversi};
    ///
    /// let game = AnyGame::from(Reversi::new());
    /// assert_eq!((game.as_reversi(), game.as_focus()), (Some(&Reversi::new()), None));
    /// ```
    pub const fn as_reversi(&self) -> Option<&Reversi> {
        if let AnyGame::Reversi(game) = self { Some(game) } else { None }
    }

    /// The position, if the game is Focus.
    pub const fn as_focus(&self) -> Option<&Focus> {
        if let AnyGame::Focus(game) = self { Some(game) } else { None }
    }

    /// The game's name in lower case: `reversi` or `focus`.
    pub const fn name(&self) -> &'static str {
        match self {
            AnyGame::Reversi(_) => "reversi",
            AnyGame::Focus(_) => "focus",
        }
    }

    /// Why the game ended, or `None` while it goes on.
    pub fn end_reason(&self) -> Option<EndReason> {
        either!(AnyGame, self, game => game.end_reason())
    }

    /// As [`Reversi::canonical`] and [`Focus::canonical`].
    pub fn canonical(&self) -> (AnyGame, Symmetry) {
        let symmetry = either!(AnyGame, self, game => game.canonical().1);
        (self.transformed(symmetry), symmetry)
    }

    /// The kernel that this position's moves use.
    pub const fn kernel(&self) -> Kernel {
        either!(AnyGame, self, game => game.kernel())
    }

    /// The same position on another kernel. No result depends on it.
    #[must_use]
    pub fn with_kernel(self, kernel: Kernel) -> AnyGame {
        either!(AnyGame, self, game => game.with_kernel(kernel).into())
    }
}

/// `play_unchecked` ignores a move of the other game.
impl Game for AnyGame {
    type Move = AnyMove;

    #[inline]
    fn seats(&self) -> usize {
        either!(AnyGame, self, game => game.seats())
    }

    #[inline]
    fn status(&self) -> Status {
        either!(AnyGame, self, game => game.status())
    }

    #[inline]
    fn for_each_move(&self, mut f: impl FnMut(AnyMove)) {
        either!(AnyGame, self, game => game.for_each_move(|m| f(m.into())))
    }

    #[inline]
    fn play_unchecked(&mut self, m: AnyMove) {
        paired!(self, m, game => game.play_unchecked(m), else ())
    }

    #[inline]
    fn key(&self) -> Option<u64> {
        either!(AnyGame, self, game => game.key())
    }

    fn canonical_key(&self) -> Option<u64> {
        either!(AnyGame, self, game => game.canonical_key())
    }

    #[inline]
    fn repetition_key(&self) -> Option<u64> {
        either!(AnyGame, self, game => game.repetition_key())
    }

    #[inline]
    fn count_moves(&self) -> usize {
        either!(AnyGame, self, game => game.count_moves())
    }

    fn is_legal(&self, m: AnyMove) -> bool {
        paired!(self, m, game => game.is_legal(m), else false)
    }

    fn check(&self, m: AnyMove) -> Result<(), IllegalMove> {
        paired!(self, m, game => game.check(m), else Err(IllegalMove::new(m, Illegal::OtherGame)))
    }

    fn perft(&self, depth: u32) -> u64 {
        either!(AnyGame, self, game => game.perft(depth))
    }

    #[inline(always)]
    fn accelerate<R>(&self, work: impl FnOnce() -> R) -> R {
        self.kernel().run(work)
    }
}

impl Notation for AnyGame {
    fn position_text(&self) -> String {
        either!(AnyGame, self, game => game.position_text())
    }

    fn seat_name(&self, seat: Seat) -> &'static str {
        either!(AnyGame, self, game => game.seat_name(seat))
    }

    fn parse_moves(&self, text: &str) -> Result<Vec<AnyMove>, ParseError> {
        either!(AnyGame, self, game => Ok(game.parse_moves(text)?.into_iter().map(Into::into).collect()))
    }

    fn forced_pass(&self) -> Option<AnyMove> {
        either!(AnyGame, self, game => game.forced_pass().map(Into::into))
    }
}

/// A move of the other game has index 0, and no symmetry changes it.
impl Encode for AnyGame {
    fn move_space(&self) -> usize {
        either!(AnyGame, self, game => game.move_space())
    }

    fn move_index(&self, m: AnyMove) -> usize {
        paired!(self, m, game => game.move_index(m), else 0)
    }

    fn move_at(&self, index: usize) -> Option<AnyMove> {
        either!(AnyGame, self, game => game.move_at(index).map(Into::into))
    }

    fn plane_shape(&self) -> PlaneShape {
        either!(AnyGame, self, game => game.plane_shape())
    }

    fn append_planes(&self, out: &mut Vec<f32>) {
        either!(AnyGame, self, game => game.append_planes(out))
    }

    fn write_mask(&self, out: &mut [bool]) {
        either!(AnyGame, self, game => game.write_mask(out))
    }

    fn write_planes<T: PlaneValue>(&self, out: &mut [T]) {
        either!(AnyGame, self, game => game.write_planes(out))
    }

    fn nth_legal_index(&self, rank: usize) -> usize {
        either!(AnyGame, self, game => game.nth_legal_index(rank))
    }

    fn transformed(&self, symmetry: Symmetry) -> AnyGame {
        either!(AnyGame, self, game => Encode::transformed(game, symmetry).into())
    }

    fn transformed_move(&self, m: AnyMove, symmetry: Symmetry) -> AnyMove {
        paired!(self, m, game => game.transformed_move(m, symmetry).into(), else m)
    }
}

impl From<Reversi> for AnyGame {
    fn from(game: Reversi) -> AnyGame {
        AnyGame::Reversi(game)
    }
}

impl From<Focus> for AnyGame {
    fn from(game: Focus) -> AnyGame {
        AnyGame::Focus(game)
    }
}

impl From<reversi::Move> for AnyMove {
    fn from(m: reversi::Move) -> AnyMove {
        AnyMove::Reversi(m)
    }
}

impl From<focus::Move> for AnyMove {
    fn from(m: focus::Move) -> AnyMove {
        AnyMove::Focus(m)
    }
}

impl FromStr for AnyGame {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<AnyGame, ParseError> {
        if text.contains('/') {
            text.parse().map(AnyGame::Focus)
        } else {
            text.parse().map(AnyGame::Reversi)
        }
    }
}

impl FromStr for AnyMove {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<AnyMove, ParseError> {
        match text.parse() {
            Err(_) if crate::notation::normalize(text).contains(['@', '+', '-']) => {
                text.parse().map(AnyMove::Focus)
            }
            read => read.map(AnyMove::Reversi),
        }
    }
}

impl fmt::Display for AnyGame {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        either!(AnyGame, self, game => fmt::Display::fmt(game, f))
    }
}

impl fmt::Display for AnyMove {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        either!(AnyMove, self, m => fmt::Display::fmt(m, f))
    }
}

crate::notation::debug_as_display!(AnyMove);
