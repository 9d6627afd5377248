//! How each game begins and ends, and its random numbers.

use crate::internals::folded_multiply;
use crate::{Encode, Outcome, Seat};

/// What all the games have in common.
#[derive(Clone, Debug)]
pub(super) struct Settings<G> {
    pub(super) start: G,
    pub(super) seed: u64,
    pub(super) max_plies: usize,
    pub(super) random_plies: usize,
}

/// A generator. One for each game makes the order in which threads take them irrelevant.
#[derive(Clone, Copy, Debug)]
pub(super) struct Random(u64);

impl Random {
    pub(super) fn new(seed: u64, stream: usize) -> Random {
        Random(Random(Random(seed).next() ^ stream as u64).next())
    }

    /// A Weyl sequence through a folded multiply.
    #[inline(always)]
    fn next(&mut self) -> u64 {
        self.0 = self.0.wrapping_add(0x9e37_79b9_7f4a_7c15);
        folded_multiply(self.0, self.0 ^ 0xd1b5_4a32_d192_ed03)
    }

    #[inline(always)]
    pub(super) fn legal_index(&mut self, game: &impl Encode) -> usize {
        let rank = (u128::from(self.next()) * game.count_moves() as u128) >> 64;
        game.nth_legal_index(rank as usize)
    }
}

/// What a game has beside its position.
#[derive(Clone, Copy, Debug)]
pub(super) struct Episode {
    pub(super) plies: usize,
    openings: Random,
}

impl Episode {
    pub(super) fn new(seed: u64, game: usize) -> Episode {
        Episode { plies: 0, openings: Random::new(seed, game) }
    }

    /// The first position of the next game. Its opening stops short of a move that would end it.
    pub(super) fn restart<G: Encode>(&mut self, settings: &Settings<G>) -> G {
        self.plies = 0;
        let mut game = settings.start.clone();
        for _ in 0..settings.random_plies {
            let mut next = game.clone();
            play_index(&mut next, self.openings.legal_index(&game));
            if next.to_move().is_none() {
                break;
            }
            game = next;
        }
        game
    }
}

#[inline(always)]
pub(super) fn play_index(game: &mut impl Encode, legal_index: usize) {
    if let Some(m) = game.move_at(legal_index) {
        game.play_unchecked(m);
    }
}

/// Each seat's share of the win, scaled so that an even share is 0 and the whole is 1.
pub(super) fn write_rewards(outcome: Outcome, rewards: &mut [f32]) {
    let (winners, seats) = (outcome.winners(), rewards.len());
    for (seat, reward) in Seat::all(seats).zip(rewards).filter(|_| !outcome.is_draw()) {
        let share = f32::from(winners.contains(seat)) / winners.len() as f32;
        *reward = (share * seats as f32 - 1.0) / (seats as f32 - 1.0);
    }
}
