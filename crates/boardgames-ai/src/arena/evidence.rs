//! What a match's counts leave out: which games share an opening, and which are repeats.

use super::played::{GameResult, PlayedGame};
use super::standing::{Dependence, Standing};
use crate::hash::{hash_of, mix};
use boardgames_core::{Game, MAX_SEATS};
use std::collections::{HashMap, HashSet};

/// How many different games are remembered. A game that is none of them counts as new.
const MAX_REMEMBERED: usize = 1_000_000;
/// A digest holds a hash of the moves, then two bits for each seat's player, and then two for
/// each player's result.
const MOVES_SHIFT: u32 = 16;
const SEATING_SHIFT: usize = 8;

/// How a match's games depend on each other. The command keeps one across threads and shards.
#[derive(Clone, Debug, Default)]
pub struct Evidence {
    move_hashes: HashSet<u64>,
    /// How often each digest has occurred.
    occurrences: HashMap<u64, u64>,
    /// The latest round, and the digests of its games.
    round: (u64, Vec<u64>),
    players: [Dependence; MAX_SEATS],
}

impl Evidence {
    /// All that [`add`](Evidence::add) needs of a game. It is the same on every machine.
    pub fn digest<G: Game>(game: &PlayedGame<G>) -> u64 {
        let start = game.history.start();
        let start = start.key().unwrap_or_else(|| hash_of(&start.legal_moves()));
        let moves = game.history.moves().iter().fold(start, |hash, m| mix(hash, hash_of(m)));
        let places = game.seating.iter().enumerate().map(|(index, &player)| {
            (player as u64) << (SEATING_SHIFT + 2 * index)
                | (game.result_for(index) as u64) << (2 * index)
        });
        moves >> MOVES_SHIFT << MOVES_SHIFT | places.sum::<u64>()
    }

    /// Adds game `number` of a match at a table of `seats`. Games must come in order.
    pub fn add(&mut self, number: u64, seats: usize, digest: u64) {
        let has_room = self.occurrences.len() < MAX_REMEMBERED;
        let is_repeat = self.move_hashes.contains(&(digest >> MOVES_SHIFT));
        let earlier = self.occurrences.get(&digest).copied().unwrap_or(0);
        if has_room || earlier > 0 {
            self.move_hashes.insert(digest >> MOVES_SHIFT);
            self.occurrences.insert(digest, earlier + 1);
        }
        let round = number / seats.max(1) as u64;
        if self.round.0 != round {
            self.round = (round, Vec::new());
        }
        for (player, dependence) in self.players.iter_mut().enumerate() {
            let result = |digest: u64| ((digest >> (2 * player)) as usize & 3) % GameResult::COUNT;
            dependence.repeats += u64::from(is_repeat);
            dependence.identical_pairs += earlier as f64;
            for &partner in &self.round.1 {
                dependence.round_pairs[result(partner)][result(digest)] += 1;
            }
        }
        self.round.1.push(digest);
    }

    /// Makes the intervals of `player`'s standing allow for the games that were added.
    pub fn apply(&self, player: usize, standing: &mut Standing) {
        standing.dependence = self.players.get(player).copied().unwrap_or_default();
    }
}
