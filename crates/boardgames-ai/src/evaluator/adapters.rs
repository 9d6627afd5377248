//! Evaluators made from a closure.

use crate::error::EvalError;
use crate::evaluator::{Algorithm, Batch, Evaluator, Tuning};
use boardgames_core::{Game, Seat};
use std::fmt;

/// An evaluator from a function that scores a position for a seat.
///
/// The function never sees a finished game. A win is above all its scores, and in a game that keeps
/// a [margin](crate::Outcome::margin), a larger win is above a smaller.
///
/// ```
/// use boardgames_ai::{Game, Heuristic, Level, Opponent, Reversi, Seat};
///
/// let mobility = Heuristic::new(|game: &Reversi, seat: Seat| {
///     let moves = game.count_moves() as i32;
///     if game.to_move() == Some(seat) { moves } else { -moves }
/// });
/// let mut computer = Opponent::with_evaluator(mobility.spread(5)).level(Level::new(4)?);
/// let reply = computer.choose(&Reversi::new())?;
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone)]
#[must_use]
pub struct Heuristic<F> {
    score: F,
    tuning: Tuning,
}

impl<F> Heuristic<F> {
    /// Wraps `score`, for which higher is better for the seat and zero is even.
    pub fn new<G: Game>(score: F) -> Heuristic<F>
    where
        F: FnMut(&G, Seat) -> i32,
    {
        Heuristic { score, tuning: Tuning::default() }
    }

    /// Sets the lead that wins three games in four, by default 100. Levels err in proportion.
    pub fn spread(mut self, lead: i32) -> Heuristic<F> {
        self.tuning.spread = lead;
        self
    }
}

impl<G, F> Evaluator<G> for Heuristic<F>
where
    G: Game,
    F: FnMut(&G, Seat) -> i32 + Clone + Send + Sync + 'static,
{
    type State = ();

    #[inline(always)]
    fn score(&mut self, _: &(), game: &G, seat: Seat) -> Result<i32, EvalError> {
        Ok((self.score)(game, seat))
    }

    fn tuning(&self, _: &G) -> Tuning {
        self.tuning.clone()
    }
}

/// An evaluator from a function that gives values and priors for a [`Batch`]: MCTS with PUCT.
///
/// Each thread calls its own clone of the function.
///
/// ```
/// use boardgames_ai::{Batch, Encode, History, Limits, Network, Opponent, Reversi};
///
/// let network = Network::new(|batch: &mut Batch<Reversi>| {
///     let mut planes = Vec::new();
///     batch.games().iter().for_each(|game| game.append_planes(&mut planes));
///     // Run your model on `planes` here.
///     let (value, policy) = (0.5, [1.0; 65]);
///     for mut leaf in batch.leaves() {
///         let game = leaf.game();
///         leaf.set_mover_value(value);
///         leaf.set_priors(|m| policy[game.move_index(m)]);
///     }
///     Ok(())
/// });
/// let mut computer = Opponent::with_evaluator(network.batch(64)).root_noise(0.3, 0.25);
/// let report = computer.think(&History::default(), &Limits::new().nodes(400))?;
/// assert_eq!(report.moves().len(), 4);
/// # Ok::<(), boardgames_ai::SearchError>(())
/// ```
#[derive(Clone)]
#[must_use]
pub struct Network<F> {
    assess: F,
    tuning: Tuning,
}

impl<F> Network<F> {
    /// Wraps `assess`.
    pub fn new<G: Game>(assess: F) -> Network<F>
    where
        F: FnMut(&mut Batch<G>) -> Result<(), EvalError>,
    {
        let algorithm = Algorithm::Mcts;
        let tuning = Tuning { algorithm, priors: true, exploration: 1.0, ..Tuning::default() };
        Network { assess, tuning }
    }

    /// Sets the most positions in a batch, by default 16.
    pub fn batch(mut self, positions: u16) -> Network<F> {
        self.tuning.batch = positions;
        self
    }

    /// Sets PUCT's weight of exploring against values from 0 to 1, by default 1.
    pub fn exploration(mut self, weight: f32) -> Network<F> {
        self.tuning.exploration = weight;
        self
    }
}

impl<G, F> Evaluator<G> for Network<F>
where
    G: Game,
    F: FnMut(&mut Batch<G>) -> Result<(), EvalError> + Clone + Send + Sync + 'static,
{
    type State = ();

    fn score(&mut self, _: &(), game: &G, seat: Seat) -> Result<i32, EvalError> {
        let mut batch = Batch::new(&self.tuning);
        batch.push(game);
        (self.assess)(&mut batch)?;
        Ok(self.tuning.lead(batch.values[0][seat.index()]))
    }

    fn tuning(&self, _: &G) -> Tuning {
        self.tuning.clone()
    }

    fn assess(&mut self, batch: &mut Batch<G>) -> Result<(), EvalError> {
        (self.assess)(batch)
    }
}

impl<F> fmt::Debug for Heuristic<F> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Heuristic").field("tuning", &self.tuning).finish_non_exhaustive()
    }
}

impl<F> fmt::Debug for Network<F> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Network").field("tuning", &self.tuning).finish_non_exhaustive()
    }
}
