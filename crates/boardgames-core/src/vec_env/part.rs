//! A run of games with their part of each buffer: what one thread steps.

use super::buffers::EnvBuffers;
use super::episode::{Episode, Settings, play_index, write_rewards};
use crate::{Encode, PlaneValue};

/// How many games are stepped before their buffers are written. They stay in the L1 cache.
const CHUNK: usize = 128;

pub(super) struct Part<'a, G, T> {
    pub(super) settings: &'a Settings<G>,
    pub(super) games: &'a mut [G],
    pub(super) episodes: &'a mut [Episode],
    pub(super) finals: &'a mut [Option<G>],
    /// A legal index for each game, or none if the games only write their buffers.
    pub(super) moves: &'a [usize],
    pub(super) out: EnvBuffers<'a, T>,
}

impl<'a, G: Encode, T: PlaneValue> Part<'a, G, T> {
    pub(super) fn run(mut self) {
        while !self.games.is_empty() {
            let chunk = self.split_off(1);
            self.settings.start.accelerate(
                #[inline(always)]
                || chunk.step().observe(),
            );
        }
    }

    #[cfg(feature = "parallel")]
    pub(super) fn run_in_parallel(mut self) {
        let chunks = self.games.len().div_ceil(CHUNK);
        if chunks <= 1 {
            return self.run();
        }
        let front = self.split_off(chunks / 2);
        rayon::join(|| front.run_in_parallel(), || self.run_in_parallel());
    }

    fn split_off(&mut self, chunks: usize) -> Part<'a, G, T> {
        let games = self.games.len().min(chunks * CHUNK);
        Part {
            settings: self.settings,
            games: self.games.split_off_mut(..games).unwrap_or_default(),
            episodes: self.episodes.split_off_mut(..games).unwrap_or_default(),
            finals: self.finals.split_off_mut(..games).unwrap_or_default(),
            moves: self.moves.split_off(..games).unwrap_or_default(),
            out: self.out.split_off(games, &self.settings.start),
        }
    }

    #[inline(always)]
    fn step(mut self) -> Self {
        self.out.rewards.iter_mut().for_each(|rewards| rewards.fill(0.0));
        self.out.terminated.iter_mut().for_each(|flags| flags.fill(false));
        self.out.truncated.iter_mut().for_each(|flags| flags.fill(false));
        let max_plies = self.settings.max_plies;
        for (number, &index) in self.moves.iter().enumerate() {
            let (game, episode) = (&mut self.games[number], &mut self.episodes[number]);
            play_index(game, index);
            episode.plies += 1;
            if game.to_move().is_none() || episode.plies >= max_plies {
                self.end(number);
            }
        }
        self
    }

    #[cold]
    fn end(&mut self, number: usize) {
        let next = self.episodes[number].restart(self.settings);
        let last = self.finals[number].insert(core::mem::replace(&mut self.games[number], next));
        let (outcome, seats, out) = (last.outcome(), last.seats(), &mut self.out);
        let flags = if outcome.is_some() { &mut out.terminated } else { &mut out.truncated };
        if let Some(flags) = flags {
            flags[number] = true;
        }
        if let Some((outcome, rewards)) = outcome.zip(out.rewards.as_mut()) {
            write_rewards(outcome, &mut rewards[number * seats..][..seats]);
        }
    }

    #[inline(always)]
    fn observe(self) {
        let Part { games, mut out, settings: Settings { start, .. }, .. } = self;
        let (values, space) = (start.plane_shape().values(), start.move_space());
        for (number, game) in games.iter().enumerate() {
            if let Some(planes) = &mut out.planes {
                game.write_planes(&mut planes[number * values..][..values]);
            }
            if let Some(masks) = &mut out.masks {
                game.write_mask(&mut masks[number * space..][..space]);
            }
            if let Some(seats) = &mut out.to_move {
                seats[number] = game.to_move().map_or(0, |seat| seat.index() as u8);
            }
        }
    }
}
