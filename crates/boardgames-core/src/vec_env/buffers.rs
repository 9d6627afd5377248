use super::error::{EnvError, check_size};
use crate::{Encode, PlaneValue};

/// Your slices, for a [`VecEnv`](crate::VecEnv) to write into. Name only those that you want.
///
/// Each has the games one after another, so it is a tensor whose first axis is the game.
#[derive(Debug)]
#[must_use]
pub struct EnvBuffers<'a, T = f32> {
    pub(super) planes: Option<&'a mut [T]>,
    pub(super) masks: Option<&'a mut [bool]>,
    pub(super) to_move: Option<&'a mut [u8]>,
    pub(super) rewards: Option<&'a mut [f32]>,
    pub(super) terminated: Option<&'a mut [bool]>,
    pub(super) truncated: Option<&'a mut [bool]>,
}

impl<'a> EnvBuffers<'a> {
    /// No buffer.
    pub const fn new() -> EnvBuffers<'a> {
        EnvBuffers {
            planes: None,
            masks: None,
            to_move: None,
            rewards: None,
            terminated: None,
            truncated: None,
        }
    }
}

impl Default for EnvBuffers<'_> {
    fn default() -> Self {
        EnvBuffers::new()
    }
}

impl<'a, T> EnvBuffers<'a, T> {
    /// The [planes](Encode::write_planes), as `f32` or as bytes:
    /// [`PlaneShape::values`](crate::PlaneShape::values) for each game.
    #[doc(alias = "observations")]
    pub fn planes<U: PlaneValue>(self, planes: &'a mut [U]) -> EnvBuffers<'a, U> {
        let EnvBuffers { planes: _, masks, to_move, rewards, terminated, truncated } = self;
        EnvBuffers { planes: Some(planes), masks, to_move, rewards, terminated, truncated }
    }

    /// The [masks](Encode::write_mask) of legal moves: [`Encode::move_space`] for each game.
    pub fn masks(self, masks: &'a mut [bool]) -> Self {
        EnvBuffers { masks: Some(masks), ..self }
    }

    /// The [index](crate::Seat::index) of the seat to move: one for each game.
    pub fn to_move(self, seats: &'a mut [u8]) -> Self {
        EnvBuffers { to_move: Some(seats), ..self }
    }

    /// The step's rewards: one for each seat of each game, from the first seat.
    ///
    /// They are 0 unless the step won the game, and add up to 0. A sole winner gets 1, and a
    /// loser -1 over the number of other seats.
    pub fn rewards(self, rewards: &'a mut [f32]) -> Self {
        EnvBuffers { rewards: Some(rewards), ..self }
    }

    /// Whether the step ended the game by its rules: one for each game.
    pub fn terminated(self, terminated: &'a mut [bool]) -> Self {
        EnvBuffers { terminated: Some(terminated), ..self }
    }

    /// Whether the step reached [`max_plies`](crate::VecEnv::max_plies) in a game that was not
    /// over: one for each game.
    pub fn truncated(self, truncated: &'a mut [bool]) -> Self {
        EnvBuffers { truncated: Some(truncated), ..self }
    }

    pub(super) fn check(&self, games: usize, start: &impl Encode) -> Result<(), EnvError> {
        let (values, moves) = (start.plane_shape().values(), start.move_space());
        self.planes.iter().try_for_each(|it| check_size("planes", it, games, values))?;
        self.to_move.iter().try_for_each(|it| check_size("to_move", it, games, 1))?;
        self.rewards.iter().try_for_each(|it| check_size("rewards", it, games, start.seats()))?;
        self.masks.iter().try_for_each(|it| check_size("masks", it, games, moves))?;
        self.terminated.iter().try_for_each(|it| check_size("terminated", it, games, 1))?;
        self.truncated.iter().try_for_each(|it| check_size("truncated", it, games, 1))
    }

    /// Takes off the part for the first `games`.
    pub(super) fn split_off(&mut self, games: usize, start: &impl Encode) -> Self {
        fn front<'a, V>(slice: &mut Option<&'a mut [V]>, len: usize) -> Option<&'a mut [V]> {
            slice.as_mut()?.split_off_mut(..len)
        }
        EnvBuffers {
            planes: front(&mut self.planes, games * start.plane_shape().values()),
            masks: front(&mut self.masks, games * start.move_space()),
            to_move: front(&mut self.to_move, games),
            rewards: front(&mut self.rewards, games * start.seats()),
            terminated: front(&mut self.terminated, games),
            truncated: front(&mut self.truncated, games),
        }
    }
}
