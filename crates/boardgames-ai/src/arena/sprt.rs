//! The sequential probability ratio test.

use super::standing::Standing;
use crate::error::SearchError;

/// The chance of each of the two wrong verdicts.
const ERROR_RATE: f64 = 0.05;

/// A sequential test of whether a player leads by `elo1` rather than by `elo0`, in logistic Elo.
/// Each of the two wrong verdicts has a chance of 5%.
///
/// The games of one opening count as one sample, and repeated games add nothing.
///
/// ```
/// use boardgames_ai::{Arena, Hypothesis, Level, Opponent, Reversi, Sprt};
///
/// let test = Sprt::new(0.0, 100.0)?;
/// let arena = Arena::new(Reversi::new()).random_plies(8).games(1000).sprt(test);
/// let standings = arena.run(&mut [Opponent::new(Level::new(4)?), Opponent::new(Level::MIN)])?;
/// assert_eq!(test.verdict(&standings[0]), Some(Hypothesis::H1));
/// assert!(standings[0].games() < 1000);
/// # Ok::<(), boardgames_ai::SearchError>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
#[doc(alias = "GSPRT", alias = "pentanomial")]
pub struct Sprt {
    elo0: f64,
    elo1: f64,
}

/// The side that an [`Sprt`] comes down on.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Hypothesis {
    /// The lead is `elo0` or less, rather than `elo1`.
    H0,
    /// The lead is `elo1` or more, rather than `elo0`.
    H1,
}

impl Sprt {
    /// A test between these two leads.
    ///
    /// # Errors
    ///
    /// [`SearchError::OutOfRange`] unless both are from -1000 to 1000, and `elo0` is the lower.
    pub fn new(elo0: f64, elo1: f64) -> Result<Sprt, SearchError> {
        SearchError::check_range("elo0", elo0, -1000.0..=1000.0)?;
        SearchError::check_range("elo1", elo1, -1000.0..=1000.0)?;
        if elo1 <= elo0 {
            let (given, allowed) = (elo1.to_string(), format!("above elo0, which is {elo0}"));
            return Err(SearchError::OutOfRange { name: "elo1", given, allowed });
        }
        Ok(Sprt { elo0, elo1 })
    }

    /// The log-likelihood ratios at which it accepts `H0` and `H1`.
    pub fn bounds(&self) -> (f64, f64) {
        let upper = ((1.0 - ERROR_RATE) / ERROR_RATE).ln();
        (-upper, upper)
    }

    /// The log-likelihood ratio of `H1` to `H0`, given a player's results.
    pub fn llr(&self, standing: &Standing) -> f64 {
        let Some((score0, score1)) = standing.score_at(self.elo0).zip(standing.score_at(self.elo1))
        else {
            return 0.0;
        };
        let (win, loss) = ((score1 / score0).ln(), ((1.0 - score1) / (1.0 - score0)).ln());
        standing.effective_games() * (standing.mean() * win + (1.0 - standing.mean()) * loss)
    }

    /// The hypothesis that these results accept, or `None` if more games are needed.
    pub fn verdict(&self, standing: &Standing) -> Option<Hypothesis> {
        let (llr, (lower, upper)) = (self.llr(standing), self.bounds());
        (llr <= lower).then_some(Hypothesis::H0).or((llr >= upper).then_some(Hypothesis::H1))
    }
}
