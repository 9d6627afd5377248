/// Why a [`VecEnv`](crate::VecEnv) refused a call. No game has moved, and no buffer is written.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum EnvError {
    /// A setting is past its limit.
    #[error("{name} must be from {least} to {most}, not {given}")]
    #[non_exhaustive]
    OutOfRange {
        /// The setting, such as `the number of games`.
        name: &'static str,
        /// The value that was refused.
        given: usize,
        /// The least that is taken.
        least: usize,
        /// The most that is taken.
        most: usize,
    },
    /// The start is a finished game.
    #[error("the start is a finished game, so there is no move to play")]
    GameOver,
    /// The system would not give the memory for the games.
    #[error("cannot allocate {bytes} bytes for the games")]
    #[non_exhaustive]
    OutOfMemory {
        /// How much was asked for.
        bytes: usize,
    },
    /// An index is not that of a legal move.
    #[error("game {game} has no legal move with the index {index}")]
    #[non_exhaustive]
    IllegalMove {
        /// The first game with such an index, from 0.
        game: usize,
        /// The index that was refused.
        index: usize,
    },
    /// A slice is too short or too long.
    #[error("`{name}` ends at game {game}: its length is {given}, and the games need {needed}")]
    #[non_exhaustive]
    BufferSize {
        /// The slice, such as `planes`.
        name: &'static str,
        /// The first game, from 0, that the slice has too little room for.
        game: usize,
        /// The slice's length.
        given: usize,
        /// The length that is taken.
        needed: usize,
    },
}

pub(super) fn check_range(
    name: &'static str,
    given: usize,
    (least, most): (usize, usize),
) -> Result<usize, EnvError> {
    let error = EnvError::OutOfRange { name, given, least, most };
    (least..=most).contains(&given).then_some(given).ok_or(error)
}

/// Checks that `slice` has `each` values for each of `games`.
pub(super) fn check_size<T>(
    name: &'static str,
    slice: &[T],
    games: usize,
    each: usize,
) -> Result<(), EnvError> {
    let (given, needed) = (slice.len(), games.saturating_mul(each));
    if given == needed {
        return Ok(());
    }
    Err(EnvError::BufferSize { name, game: given / each.max(1), given, needed })
}
