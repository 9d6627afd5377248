//! One player's results, and how far they can be trusted.

use super::played::{GameResult, PlayedGame};
use boardgames_core::Game;
use std::time::Duration;

/// The deviations to each side of a 95% interval.
const Z95: f64 = 1.96;
const ELO_PER_LOG_ODDS: f64 = 400.0 / std::f64::consts::LN_10;

/// One player's results in a match.
///
/// From an [`Arena`](crate::Arena), its intervals take the games of one opening together, and
/// repeated games do not narrow them. Counts that you set yourself are taken as independent games.
///
/// ```
/// use boardgames_ai::Standing;
///
/// let mut standing = Standing::new(1, 2);
/// (standing.wins, standing.losses) = (75, 25);
/// let (elo, error) = standing.elo();
/// assert!((elo - 190.0).abs() < 5.0 && (error - 78.0).abs() < 5.0);
/// ```
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Standing {
    /// Games in which one of its seats won.
    pub wins: u64,
    /// Games that nobody won, those that ran too long included.
    pub draws: u64,
    /// The other games.
    pub losses: u64,
    /// How many of the losses were forfeits.
    pub forfeits: u64,
    /// The moves that it made.
    pub moves: u64,
    /// The time that it took for them.
    pub time: Duration,
    fair_share: f64,
    pub(super) dependence: Dependence,
}

/// The ways in which a player's games are not independent.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) struct Dependence {
    /// Games with the moves of an earlier one.
    pub(super) repeats: u64,
    /// Pairs of games with the same moves, seating and result.
    pub(super) identical_pairs: f64,
    /// Pairs of games from one round, by the two results.
    pub(super) round_pairs: [[u64; GameResult::COUNT]; GameResult::COUNT],
}

impl Standing {
    /// No games yet, for a player that has `held` of the table's `seats`.
    pub fn new(held: usize, seats: usize) -> Standing {
        let fair_share = held as f64 / seats.max(1) as f64;
        Standing {
            wins: 0,
            draws: 0,
            losses: 0,
            forfeits: 0,
            moves: 0,
            time: Duration::ZERO,
            fair_share,
            dependence: Dependence::default(),
        }
    }

    /// How many games it has played.
    pub fn games(&self) -> u64 {
        self.wins.saturating_add(self.draws).saturating_add(self.losses)
    }

    /// How many of them differ in their start or their moves.
    ///
    /// The first million different games are remembered, and any other counts as new.
    pub fn distinct(&self) -> u64 {
        self.games().saturating_sub(self.dependence.repeats)
    }

    /// Its share of the points, and half the width of the [interval](Standing::score_interval).
    ///
    /// A draw is worth its share of the seats, so a half with two.
    pub fn score(&self) -> (f64, f64) {
        let (low, high) = self.score_interval();
        (self.mean(), (high - low) / 2.0)
    }

    /// The bounds of a 95% interval for its score. Near 0 and 1 the score is not in the middle.
    ///
    /// ```
    /// let mut sweep = boardgames_ai::Standing::new(1, 2);
    /// sweep.wins = 100;
    /// let (low, high) = sweep.score_interval();
    /// assert!((low - 0.963).abs() < 0.001 && high == 1.0);
    /// ```
    #[doc(alias = "Wilson", alias = "confidence")]
    pub fn score_interval(&self) -> (f64, f64) {
        let (games, mean, z2) = (self.effective_games(), self.mean(), Z95 * Z95);
        let middle = (games * mean + z2 / 2.0) / (games + z2);
        let reach = Z95 * (games * mean * (1.0 - mean) + z2 / 4.0).sqrt() / (games + z2);
        ((middle - reach).clamp(0.0, mean), (middle + reach).clamp(mean, 1.0))
    }

    /// Its Elo lead over the other seats, and the half-width of a 95% interval round that.
    ///
    /// One even game is added, so that a clean sweep has a finite figure.
    pub fn elo(&self) -> (f64, f64) {
        let Some(even) = self.score_at(0.0) else { return (0.0, 0.0) };
        let games = self.games() as f64 * self.weight_of_a_game();
        let mean = (self.mean() * games + even) / (games + 1.0);
        let error = Z95 / ((self.effective_games() + 1.0) * mean * (1.0 - mean)).sqrt();
        (ELO_PER_LOG_ODDS * (odds(mean) / odds(even)).ln(), ELO_PER_LOG_ODDS * error)
    }

    pub(super) fn mean(&self) -> f64 {
        let points = self.wins as f64 + self.draws as f64 * self.fair_share;
        (points / self.games().max(1) as f64).min(1.0)
    }

    /// The score that goes with a lead of `elo`. A player with no seat, or with all, has none.
    pub(super) fn score_at(&self, elo: f64) -> Option<f64> {
        let odds = odds(self.fair_share) * (elo / ELO_PER_LOG_ODDS).exp();
        (self.fair_share > 0.0 && self.fair_share < 1.0).then_some(odds / (1.0 + odds))
    }

    /// Kish's correction: 1 with no repeats, and 1/k if every game was played k times.
    fn weight_of_a_game(&self) -> f64 {
        let games = self.games().max(1) as f64;
        games / (games + 2.0 * self.dependence.identical_pairs)
    }

    /// How many independent games with no draws would give the score as precisely.
    pub(super) fn effective_games(&self) -> f64 {
        let (mean, weight) = (self.mean(), self.weight_of_a_game());
        let deviations = [0.0, self.fair_share, 1.0].map(|points| points - mean);
        let counts = [self.losses, self.draws, self.wins];
        // The sum of each round's squared deviation.
        let mut squares = 0.0;
        for (result, deviation) in deviations.into_iter().enumerate() {
            squares += counts[result] as f64 * deviation * deviation;
            for (pairs, other) in self.dependence.round_pairs[result].into_iter().zip(deviations) {
                squares += 2.0 * pairs as f64 * deviation * other;
            }
        }
        // A short match can show no variance by luck, so both sums start above zero.
        let (games, prior) = (self.games() as f64 * weight, Z95 * Z95);
        games * (games * mean * (1.0 - mean) + prior) / (squares.max(0.0) * weight + prior)
    }

    /// Adds a game, for the player at this place in the arena's list.
    pub(super) fn record<G: Game>(&mut self, game: &PlayedGame<G>, player: usize) {
        match game.result_for(player) {
            GameResult::Loss => self.losses += 1,
            GameResult::Draw => self.draws += 1,
            GameResult::Win => self.wins += 1,
        }
        let forfeited = game.is_forfeited_by(player);
        self.forfeits += u64::from(forfeited);
        for turn in game.turns.iter().filter(|turn| turn.player == player) {
            self.moves += 1;
            self.time += turn.time;
        }
    }
}

fn odds(share: f64) -> f64 {
    share / (1.0 - share)
}
