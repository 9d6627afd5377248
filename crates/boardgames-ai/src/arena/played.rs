//! One game of a match: playing it, and what is kept of it.

use super::player::Player;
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
    /// A player failed, played an illegal move or ran out of time. Every other player wins.
    #[non_exhaustive]
    Forfeit {
        /// The player's place in the arena's list.
        player: usize,
        /// What went wrong.
        reason: String,
        /// Whether it was the player's [clock](Player::clock).
        out_of_time: bool,
    },
}

/// What a game was for one player.
#[derive(Clone, Copy)]
pub(super) enum GameResult {
    Loss,
    Draw,
    Win,
}

impl GameResult {
    pub(super) const COUNT: usize = 3;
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

    pub(super) fn is_forfeited_by(&self, player: usize) -> bool {
        matches!(self.termination, Termination::Forfeit { player: loser, .. } if loser == player)
    }

    pub(super) fn result_for(&self, player: usize) -> GameResult {
        let winners = self.outcome().winners();
        if winners.iter().any(|seat| self.seating.get(seat.index()) == Some(&player)) {
            GameResult::Win
        } else if winners.is_empty() && !self.is_forfeited_by(player) {
            GameResult::Draw
        } else {
            GameResult::Loss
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
            out_of_time: false,
        };
        for (index, player) in players.iter_mut().enumerate() {
            if let Err(error) = player.new_game(mix(seed, index as u64)) {
                return forfeit(index, &error);
            }
        }
        let mut clocks: Vec<_> = self.seating.iter().map(|&it| players[it].clock()).collect();
        while let Some(seat) = self.history.current().to_move() {
            let (ply, player) = (self.history.ply(), self.seating[seat.index()]);
            if ply >= max_plies {
                return Termination::TooLong;
            }
            let (clock, asked) = (&mut clocks[seat.index()], Instant::now());
            let choice = match *clock {
                Some((remaining, _)) => players[player].play_on_clock(&self.history, remaining),
                None => players[player].play(&self.history),
            };
            let time = asked.elapsed();
            if let Some((remaining, increment)) = clock {
                let Some(left) = remaining.checked_sub(time) else {
                    let reason =
                        format!("it ran out of time: it took {time:.1?} with {remaining:.1?} left");
                    return Termination::Forfeit { player, reason, out_of_time: true };
                };
                *remaining = left.saturating_add(*increment);
            }
            let choice = match choice {
                Ok(choice) => choice,
                Err(error) => return forfeit(player, &error),
            };
            if let Err(error) = self.history.play(choice.m) {
                return forfeit(player, &error);
            }
            self.turns.push(Turn { ply, player, time, report: choice.report });
        }
        Termination::Finished
    }
}
