//! Random starts that favour nobody.

use crate::arena::RandomPlayer;
use crate::control::Limits;
use crate::error::SearchError;
use crate::evaluator::Algorithm;
use crate::opponent::{Opponent, Playable};
use boardgames_core::{Game, History};

const MAX_PLIES: usize = 40;
/// How many random starts are tried before the most even of them will do.
const TRIES: usize = 200;
/// A glance and then a search: the nodes of each, and how far from an even share it allows a
/// seat's chance to be. In Reversi's opening 0.05 is a disc and a half.
const CHECKS: [(u64, f32); 2] = [(2000, 0.08), (60_000, 0.05)];

/// `plies` random moves from `start`, up to 40, after which a search finds the game even.
///
/// Each seat's chance is then within 5 points in 100 of an equal share. If 200 tries give no such
/// start, it is the most even of them. Within a release, the same seed gives the same moves.
///
/// ```
/// use boardgames_ai::{Reversi, coach::balanced_start};
///
/// let history = balanced_start(&Reversi::new(), 8, 7)?;
/// assert_eq!(history.ply(), 8);
/// # Ok::<(), boardgames_ai::SearchError>(())
/// ```
///
/// # Errors
///
/// [`SearchError::OutOfRange`] for more plies, [`SearchError::GameOver`] if every try ends the
/// game, and those of [`Opponent::think`].
///
/// # Panics
///
/// As [`Opponent::think`].
#[doc(alias("XOT", "random opening"))]
pub fn balanced_start<G: Playable>(
    start: &G,
    plies: usize,
    seed: u64,
) -> Result<History<G>, SearchError> {
    SearchError::check_range("a balanced start's plies", plies, 0..=MAX_PLIES)?;
    let mut random = RandomPlayer::new(seed);
    let mut judge = Opponent::strongest().seed(seed).memory(1 << 20);
    // With more seats alpha-beta is paranoid, and finds every seat behind.
    judge.settings_mut().algorithm = (start.seats() > 2).then_some(Algorithm::Mcts);
    let mut nearest: Option<(f32, History<G>)> = None;
    for _ in 0..if plies == 0 { 1 } else { TRIES } {
        let mut history = History::new(start.clone());
        for _ in 0..plies {
            let Some(m) = random.choose(history.current()) else { break };
            history.play(m).map_err(SearchError::Illegal)?;
        }
        if history.current().outcome().is_some() {
            continue;
        }
        let mut failed = None;
        for (nodes, allowed) in CHECKS {
            failed = Some(imbalance(&mut judge, &history, nodes)?).filter(|&it| it > allowed);
            if failed.is_some() {
                break;
            }
        }
        let Some(imbalance) = failed else { return Ok(history) };
        if nearest.as_ref().is_none_or(|(least, _)| imbalance < *least) {
            nearest = Some((imbalance, history));
        }
    }
    nearest.map(|(_, history)| history).ok_or(SearchError::GameOver)
}

/// How far any seat's chance is from an equal share.
///
/// A search rates only its mover, so with more than two seats this plays a round.
fn imbalance<G: Game>(
    judge: &mut Opponent<G>,
    history: &History<G>,
    nodes: u64,
) -> Result<f32, SearchError> {
    let (mut history, mut worst) = (history.clone(), 0.0_f32);
    let seats = history.current().seats();
    // An iteration of MCTS costs many nodes.
    let (searches, nodes) = if seats == 2 { (1, nodes) } else { (seats, nodes / 32) };
    for _ in 0..searches {
        if history.current().outcome().is_some() {
            return Ok(1.0);
        }
        let report = judge.hint(&history, &Limits::new().nodes(nodes))?;
        worst = worst.max((report.moves()[0].chance() - 1.0 / seats as f32).abs());
        history.play(report.best_move()).map_err(SearchError::Illegal)?;
    }
    Ok(worst)
}
