//! One game of a match: playing it, and what is kept of it.

use super::Player;
use crate::hash::mix;
use crate::search::report::Report;
use boardgames_core::{Game, History, Outcome, Seat};
use std::time::Duration;
use web_time::Instant;

/// Why a game of a match stopped.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Termination {
    /// The rules ended it.
    Finished,
    /// It ran past the arena's limit, and counts as a draw.
    TooLong,
    /// A player failed or played an illegal move. Every other player wins.
    #[non_exhaustive]
    Forfeit {
        /// The player's place in the arena's list.
        player: usize,
        /// What went wrong.
        reason: String,
    },
}

/// One move that a player made.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Turn<M> {
    /// How many moves came before it, the opening's included: its position's index in the history.
    pub ply: usize,
    /// The player's place in the arena's list.
    pub player: usize,
    /// How long the player took.
    pub time: Duration,
    /// The scores and visits behind the move, if the player searched.
    pub report: Option<Report<M>>,
}

/// A game of a match.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct PlayedGame<G: Game> {
    /// Its number in the whole match, from 0.
    pub number: u64,
    /// For each seat, the place of its player in the arena's list.
    pub seating: Vec<usize>,
    /// All its moves, the opening's included.
    pub history: History<G>,
    /// The moves that the players made.
    pub turns: Vec<Turn<G::Move>>,
    /// Why it stopped.
    pub termination: Termination,
}

impl<G: Game> PlayedGame<G> {
    /// Who won, on the board or off it.
    pub fn outcome(&self) -> Outcome {
        match self.termination {
            Termination::Forfeit { player, .. } => {
                let seats = Seat::all(self.seating.len());
                Outcome::shared(seats.filter(|seat| self.seating[seat.index()] != player).collect())
            }
            _ => self.history.current().outcome().unwrap_or(Outcome::DRAW),
        }
    }

    /// Plays the game out from its opening.
    pub(super) fn play<P: Player<G>>(
        &mut self,
        players: &mut [P],
        seed: u64,
        max_plies: usize,
    ) -> Termination {
        let forfeit = |player, reason: &dyn std::fmt::Display| Termination::Forfeit {
            player,
            reason: reason.to_string(),
        };
        for (index, player) in players.iter_mut().enumerate() {
            if let Err(error) = player.new_game(mix(seed, index as u64)) {
                return forfeit(index, &error);
            }
        }
        while let Some(seat) = self.history.current().to_move() {
            let (ply, player) = (self.history.ply(), self.seating[seat.index()]);
            if ply >= max_plies {
                return Termination::TooLong;
            }
            let asked = Instant::now();
            let choice = match players[player].play(&self.history) {
                Ok(choice) => choice,
                Err(error) => return forfeit(player, &error),
            };
            let time = asked.elapsed();
            if let Err(error) = self.history.play(choice.m) {
                return forfeit(player, &error);
            }
            self.turns.push(Turn { ply, player, time, report: choice.report });
        }
        Termination::Finished
    }
}
