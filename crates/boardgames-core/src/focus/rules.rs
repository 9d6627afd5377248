use super::SetupError;
use core::{fmt, num::NonZeroU16};

const SHORT: u8 = 1;
const UP_TO: u8 = 2;

/// How many play, and the options. The default is the full game for two, with no draw.
///
/// ```
/// use boardgames_core::focus::Rules;
///
/// let rules = Rules::new(3)?.short(true).draw_after(200)?;
/// assert_eq!((rules.players(), rules.draw_limit()), (3, Some(200)));
/// assert!(Rules::new(5).is_err());
/// # Ok::<(), boardgames_core::focus::SetupError>(())
/// ```
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Rules {
    players: u8,
    options: u8,
    draw: Option<NonZeroU16>,
}

impl Rules {
    /// The full game for two.
    pub const TWO_PLAYERS: Rules = Rules { players: 2, options: 0, draw: None };
    /// The full game for three.
    pub const THREE_PLAYERS: Rules = Rules { players: 3, ..Rules::TWO_PLAYERS };
    /// The full game for four.
    pub const FOUR_PLAYERS: Rules = Rules { players: 4, ..Rules::TWO_PLAYERS };
    /// The most plies that [`draw_after`](Rules::draw_after) takes.
    pub const MAX_DRAW_LIMIT: u32 = u16::MAX as u32;

    /// The full game for two, three or four players.
    ///
    /// # Errors
    ///
    /// [`SetupError::Players`] for any other number.
    pub const fn new(players: usize) -> Result<Rules, SetupError> {
        match players {
            2..=4 => Ok(Rules { players: players as u8, ..Rules::TWO_PLAYERS }),
            _ => Err(SetupError::Players(players)),
        }
    }

    /// Sets whether the mover also wins on reaching the short game's goal.
    ///
    /// For two it is six captures. For three it is a pile of ten, reserve included. For four
    /// it is that, or two captures of each other colour.
    #[must_use]
    pub const fn short(self, on: bool) -> Rules {
        self.option(SHORT, on)
    }

    /// Sets whether `k` pieces may travel any distance from 1 to `k`, and not just `k`.
    #[must_use]
    pub const fn up_to(self, on: bool) -> Rules {
        self.option(UP_TO, on)
    }

    /// Draws the game after this many plies in a row without a capture.
    ///
    /// # Errors
    ///
    /// [`SetupError::DrawLimit`] unless `plies` is from 1 to 65,535.
    pub const fn draw_after(self, plies: u32) -> Result<Rules, SetupError> {
        match plies {
            1..=Rules::MAX_DRAW_LIMIT => Ok(Rules { draw: NonZeroU16::new(plies as u16), ..self }),
            _ => Err(SetupError::DrawLimit(plies)),
        }
    }

    /// Lets the game go on for ever, as the published rules do.
    #[must_use]
    pub const fn no_draw(self) -> Rules {
        Rules { draw: None, ..self }
    }

    /// How many play.
    #[inline(always)]
    pub const fn players(self) -> usize {
        self.players as usize
    }

    /// Whether the short game's goal wins.
    #[inline(always)]
    pub const fn is_short(self) -> bool {
        self.options & SHORT != 0
    }

    /// Whether pieces may stop short of their count.
    #[inline(always)]
    pub const fn is_up_to(self) -> bool {
        self.options & UP_TO != 0
    }

    /// How many plies without a capture draw the game.
    #[inline(always)]
    pub const fn draw_limit(self) -> Option<u32> {
        match self.draw {
            Some(plies) => Some(plies.get() as u32),
            None => None,
        }
    }

    /// How many pieces each colour starts with: 18 for two players, and otherwise 13.
    pub const fn pieces_each(self) -> usize {
        if self.players == 2 { 18 } else { 13 }
    }

    /// The rules packed into one number, for hashing.
    #[inline(always)]
    pub(super) fn bits(self) -> u32 {
        self.players as u32 | (self.options as u32) << 8 | self.draw_limit().unwrap_or(0) << 16
    }

    const fn option(self, option: u8, on: bool) -> Rules {
        Rules { options: if on { self.options | option } else { self.options & !option }, ..self }
    }
}

impl Default for Rules {
    fn default() -> Rules {
        Rules::TWO_PLAYERS
    }
}

impl fmt::Debug for Rules {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Rules")
            .field("players", &self.players)
            .field("short", &self.is_short())
            .field("up_to", &self.is_up_to())
            .field("draw_limit", &self.draw)
            .finish()
    }
}
