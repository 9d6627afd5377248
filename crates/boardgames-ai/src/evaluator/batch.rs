use crate::control::lock;
use crate::error::EvalError;
use crate::evaluator::{Evaluator, Tuning};
use boardgames_core::{Game, MAX_SEATS, Outcome, Seat};
use std::sync::{Arc, Mutex};

/// What a position is worth to each seat, from 0 for a sure loss to 1 for a sure win.
pub(crate) type Values = [f32; MAX_SEATS];

/// The values of a finished game: the winners share 1, and in a draw everyone does.
#[inline]
pub(crate) fn values_of(outcome: Outcome, seats: usize) -> Values {
    let winners = outcome.winners();
    let sharers = if winners.is_empty() { seats } else { winners.len() };
    let mut values = [0.0; MAX_SEATS];
    for seat in Seat::all(seats).filter(|&seat| winners.is_empty() || winners.contains(seat)) {
        values[seat.index()] = 1.0 / sharers as f32;
    }
    values
}

/// The seats round the table, starting with `first`.
#[inline]
pub(crate) fn turn_order(first: Seat, seats: usize) -> impl Iterator<Item = Seat> {
    std::iter::successors(Some(first), move |seat| Some(seat.next(seats))).take(seats)
}

/// Turns logits into shares that add up to 1.
#[inline]
pub(crate) fn softmax(logits: &mut [f32]) {
    let highest = logits.iter().copied().fold(f32::MIN, f32::max);
    logits.iter_mut().for_each(|logit| *logit = libm::expf(*logit - highest));
    let total = logits.iter().sum::<f32>().max(f32::MIN_POSITIVE);
    logits.iter_mut().for_each(|odds| *odds /= total);
}

/// Unfinished positions that MCTS wants assessed together.
///
/// Each starts with even values and even priors. See [`Network`](crate::Network) for an example.
/// With [`Encode`](crate::Encode), it reads and writes whole tensors: see
/// [`SelfPlay`](crate::SelfPlay).
#[derive(Debug)]
pub struct Batch<G: Game> {
    pub(crate) games: Vec<G>,
    pub(crate) values: Vec<Values>,
    /// The moves of all the positions, one after another, and where each position's moves end.
    moves: Vec<G::Move>,
    priors: Vec<f32>,
    ends: Vec<usize>,
    pub(crate) seed: u64,
    pub(crate) tuning: Tuning,
    /// In self-play, the games that wait for these answers.
    pub(crate) ticket: Option<Ticket>,
}

/// The numbers of the games that a batch's leaves are from. If it is dropped with any, they go on
/// its issuer's list of lost ones, so that no game waits for ever.
#[derive(Debug)]
pub(crate) struct Ticket {
    pub(crate) games: Vec<u32>,
    pub(crate) lost: Arc<Mutex<Vec<u32>>>,
}

impl Drop for Ticket {
    fn drop(&mut self) {
        lock(&self.lost).append(&mut self.games);
    }
}

impl<G: Game> Batch<G> {
    pub(crate) fn new(tuning: &Tuning) -> Batch<G> {
        Batch {
            games: Vec::new(),
            values: Vec::new(),
            moves: Vec::new(),
            priors: Vec::new(),
            ends: Vec::new(),
            seed: 0,
            tuning: tuning.clone(),
            ticket: None,
        }
    }

    pub(crate) fn clear(&mut self) {
        self.games.clear();
        self.values.clear();
        self.moves.clear();
        self.priors.clear();
        self.ends.clear();
    }

    #[inline(always)]
    pub(crate) fn push(&mut self, game: &G) {
        self.games.push(game.clone());
        self.values.push([1.0 / game.seats() as f32; MAX_SEATS]);
        if self.tuning.priors {
            game.for_each_move(|m| self.moves.push(m));
            self.priors.resize(self.moves.len(), 1.0);
        }
        self.ends.push(self.moves.len());
    }

    /// Refuses answers that would poison the tree.
    pub(crate) fn check(&self) -> Result<(), EvalError> {
        if let Some(value) = self.values.as_flattened().iter().find(|v| !(0.0..=1.0).contains(*v)) {
            return Err(EvalError::new(format!("a value must be from 0 to 1, not {value}")));
        }
        match self.priors.iter().find(|prior| !(0.0..=1e30).contains(*prior)) {
            Some(prior) => {
                Err(EvalError::new(format!("a prior must be from 0 to 1e30, not {prior}")))
            }
            None => Ok(()),
        }
    }

    /// How many moves have priors, in all the positions.
    pub(crate) fn move_count(&self) -> usize {
        self.moves.len()
    }

    fn span(&self, index: usize) -> std::ops::Range<usize> {
        index.checked_sub(1).map_or(0, |before| self.ends[before])..self.ends[index]
    }

    pub(crate) fn moves_and_priors(&self, index: usize) -> (&[G::Move], &[f32]) {
        (&self.moves[self.span(index)], &self.priors[self.span(index)])
    }

    /// The positions, in the order of [`leaves`](Batch::leaves). There is at least one.
    pub fn games(&self) -> &[G] {
        &self.games
    }

    /// A number for seeding whatever is random. It follows from the search's seed.
    pub fn seed(&self) -> u64 {
        self.seed
    }

    /// Each position with the places for its answers.
    pub fn leaves(&mut self) -> impl ExactSizeIterator<Item = Leaf<'_, G>> {
        let (mut moves, mut priors, mut start) = (&self.moves[..], &mut self.priors[..], 0);
        self.games.iter().zip(&mut self.values).zip(&self.ends).map(
            move |((game, values), &end)| {
                let count = end - std::mem::replace(&mut start, end);
                let (own_moves, own_priors);
                (own_moves, moves) = moves.split_at(count);
                (own_priors, priors) = std::mem::take(&mut priors).split_at_mut(count);
                Leaf { game, values, moves: own_moves, priors: own_priors }
            },
        )
    }

    /// Gives each position the chances that go with the evaluator's scores.
    pub(crate) fn assess_by_score<E: Evaluator<G>>(&mut self, by: &mut E) -> Result<(), EvalError> {
        for (game, values) in self.games.iter().zip(&mut self.values) {
            *values = game.accelerate(
                #[inline(always)]
                || chances(by, game, &self.tuning),
            )?;
        }
        Ok(())
    }
}

#[inline(always)]
fn chances<G: Game, E: Evaluator<G>>(
    evaluator: &mut E,
    game: &G,
    tuning: &Tuning,
) -> Result<Values, EvalError> {
    let state = evaluator.start(game);
    let mut values = [0.0; MAX_SEATS];
    if let (2, Some(mover)) = (game.seats(), game.to_move()) {
        let chance = tuning.chance(evaluator.score(&state, game, mover)?);
        values[mover.index()] = chance;
        values[mover.next(2).index()] = 1.0 - chance;
        return Ok(values);
    }
    for seat in Seat::all(game.seats()) {
        values[seat.index()] = tuning.chance(evaluator.score(&state, game, seat)?);
    }
    let total = values.iter().sum::<f32>().max(f32::MIN_POSITIVE);
    Ok(values.map(|value| value / total))
}

/// One position of a [`Batch`].
#[derive(Debug)]
pub struct Leaf<'a, G: Game> {
    game: &'a G,
    values: &'a mut Values,
    moves: &'a [G::Move],
    pub(super) priors: &'a mut [f32],
}

impl<'a, G: Game> Leaf<'a, G> {
    /// The position.
    pub fn game(&self) -> &'a G {
        self.game
    }

    /// Sets a seat's chance of winning, from 0 to 1.
    pub fn set_value(&mut self, seat: Seat, value: f32) {
        self.values[seat.index()] = value;
    }

    /// Sets the mover's chance of winning, and shares the rest evenly among the other seats.
    pub fn set_mover_value(&mut self, value: f32) {
        *self.values =
            [(1.0 - value).clamp(0.0, 1.0) / (self.game.seats() as f32 - 1.0); MAX_SEATS];
        if let Some(mover) = self.game.to_move() {
            self.set_value(mover, value);
        }
    }

    /// Sets every seat's value from the way that a playout ended.
    #[inline]
    pub fn set_outcome(&mut self, outcome: Outcome) {
        *self.values = values_of(outcome, self.game.seats());
    }

    /// Gives each legal move a weight of 0 or more. The weights need not add up to 1.
    ///
    /// It does nothing unless [`Tuning::priors`] is set.
    pub fn set_priors(&mut self, mut weight: impl FnMut(G::Move) -> f32) {
        for (prior, &m) in self.priors.iter_mut().zip(self.moves) {
            *prior = weight(m);
        }
    }
}
