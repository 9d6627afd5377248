use super::{PlayedGame, Termination};
use boardgames_core::Game;
use std::time::Duration;

/// The deviations to each side of a 95% interval.
const Z95: f64 = 1.96;

/// One player's results in a match.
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
        }
    }

    /// How many games it has played.
    pub fn games(&self) -> u64 {
        self.wins.saturating_add(self.draws).saturating_add(self.losses)
    }

    /// Its share of the points, and the half-width of a 95% interval round that.
    ///
    /// A draw is worth its share of the seats, so a half with two.
    pub fn score(&self) -> (f64, f64) {
        let (games, fair) = (self.games().max(1) as f64, self.fair_share);
        let mean = (self.wins as f64 + self.draws as f64 * fair) / games;
        let mean_square = (self.wins as f64 + self.draws as f64 * fair * fair) / games;
        // Wilson's width, which stays above zero after a clean sweep.
        let (variance, doubt) = ((mean_square - mean * mean).max(0.0), Z95 * Z95 / games);
        (mean, Z95 * ((variance + doubt / 4.0) / games).sqrt() / (1.0 + doubt))
    }

    /// Its Elo lead over the other seats, and the half-width of a 95% interval round that.
    ///
    /// One even game is added, so that a clean sweep has a finite figure.
    pub fn elo(&self) -> (f64, f64) {
        let (games, fair) = (self.games() as f64 + 1.0, self.fair_share);
        if !(fair > 0.0 && fair < 1.0) {
            return (0.0, 0.0);
        }
        let wins = self.wins as f64 + fair;
        let mean = (wins + self.draws as f64 * fair) / games;
        let variance = (wins + self.draws as f64 * fair * fair) / games - mean * mean;
        let (scale, odds) = (400.0 / std::f64::consts::LN_10, |share: f64| share / (1.0 - share));
        let error = Z95 * (variance.max(0.0) / games).sqrt() / (mean * (1.0 - mean));
        (scale * (odds(mean) / odds(fair)).ln(), scale * error)
    }

    /// Adds a game, for the player at this place in the arena's list.
    pub(super) fn record<G: Game>(&mut self, game: &PlayedGame<G>, player: usize) {
        let winners = game.outcome().winners();
        let forfeited = matches!(game.termination, Termination::Forfeit { player: at_fault, .. } if at_fault == player);
        if winners.iter().any(|seat| game.seating.get(seat.index()) == Some(&player)) {
            self.wins += 1;
        } else if winners.is_empty() && !forfeited {
            self.draws += 1;
        } else {
            self.losses += 1;
        }
        self.forfeits += u64::from(forfeited);
        for turn in game.turns.iter().filter(|turn| turn.player == player) {
            self.moves += 1;
            self.time += turn.time;
        }
    }
}
