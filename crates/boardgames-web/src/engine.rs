//! The searches, which run in a worker. Each takes a saved game and the ply to stand at.

use crate::{Answer, Table, json, message, puzzle, setup::Setup, view::MoveView};
use boardgames_ai::coach::{Coach, Teachable};
use boardgames_ai::reversi::{ReversiEvaluator, Weights};
use boardgames_ai::{AnyEvaluator, AnyGame, Book, Game, History, Limits, Opponent, Strength};
use boardgames_records::Format;
use boardgames_wording as wording;
use serde::Serialize;
use std::time::Duration;
#[cfg(target_family = "wasm")]
use wasm_bindgen::prelude::wasm_bindgen;

const HINT_TIME: Duration = Duration::from_millis(600);
/// For each move, so that a phone reviews a game in seconds.
const REVIEW_NODES: u64 = 40_000;
/// The empty squares from which a hint or a review is a proof.
const EXACT_FROM: u32 = 14;
const COACH_BYTES: usize = 16 << 20;
/// A review has no more than this many of a game's last moves.
const MAX_REVIEW_PLIES: usize = 600;

/// The computer players, the coach and the setter of puzzles.
#[cfg_attr(target_family = "wasm", wasm_bindgen)]
#[derive(Debug, Default)]
pub struct Engine {
    weights: Option<Weights>,
    /// The coach keeps its table from move to move. The history stands after the next to judge.
    review: Option<(Coach<AnyGame>, History<AnyGame>)>,
}

#[derive(Serialize)]
struct HintView {
    r#move: MoveView,
    text: String,
}

#[derive(Serialize)]
struct VerdictView {
    /// How many moves came before it.
    ply: usize,
    seat: usize,
    played: String,
    /// For the mover.
    score: f64,
    loss: f64,
    grade: String,
    better: Option<MoveView>,
    text: String,
}

#[cfg_attr(target_family = "wasm", wasm_bindgen)]
impl Engine {
    /// One that can play Focus, and needs [`weights`](Engine::weights) for Reversi.
    #[cfg_attr(target_family = "wasm", wasm_bindgen(constructor))]
    pub fn new() -> Engine {
        Engine::default()
    }

    /// Takes Reversi's weights file.
    pub fn weights(&mut self, file: &[u8]) -> Answer<()> {
        self.weights = Some(Weights::from_bytes(file).map_err(message)?);
        Ok(())
    }

    /// The move that the computer on turn chooses.
    pub fn reply(&self, saved: &str, ply: usize) -> Answer<String> {
        let table = table_at(saved, ply)?;
        if let Some(m) = table.rest_of_solution().first() {
            return Ok(m.to_string());
        }
        let game = table.history.current();
        let player = &table.record.players()[game.to_move().ok_or(wording::GAME_OVER)?.index()];
        let strength = Strength::new(player.strength().ok_or("a person is to move")?);
        let mut opponent = self.opponent(game)?.strength(strength.map_err(message)?);
        opponent.settings_mut().seed = player.seed();
        if game.as_reversi().is_some() {
            opponent = opponent.book(Book::embedded().into());
        }
        let report = opponent.think(&table.history, &Limits::new()).map_err(message)?;
        Ok(report.best_move().to_string())
    }

    /// A good move for whoever is on turn and why, as JSON.
    pub fn hint(&self, saved: &str, ply: usize) -> Answer<String> {
        let table = table_at(saved, ply)?;
        let game = table.history.current();
        let (m, merits) = match table.rest_of_solution() {
            line @ [m, ..] => (*m, game.merits(line)),
            [] => {
                let mut coach = self.coach(game, Limits::new().time(HINT_TIME))?;
                let hint = coach.hint(&table.history).map_err(message)?;
                (hint.report.best_move(), hint.reasons)
            }
        };
        json(&HintView { r#move: MoveView::new(game, m), text: wording::hint(game, m, &merits) })
    }

    /// A puzzle as a saved game, from a setup that has `puzzle`, its difficulty.
    pub fn puzzle(&self, setup: &str) -> Answer<String> {
        puzzle::set(&Setup::read(setup)?)?.to_text(Format::Json).map_err(message)
    }

    /// Prepares to review a game, and says how many moves that will [`judge`](Engine::judge).
    pub fn review(&mut self, saved: &str) -> Answer<usize> {
        let history = table_at(saved, usize::MAX)?.history;
        // With more seats a node is an iteration of MCTS, which costs far more.
        let nodes = if history.start().seats() > 2 { REVIEW_NODES / 8 } else { REVIEW_NODES };
        let coach = self.coach(history.start(), Limits::new().nodes(nodes))?;
        let plies = history.ply().min(MAX_REVIEW_PLIES);
        self.review = Some((coach, history));
        Ok(plies)
    }

    /// The review's next verdict, as JSON. It works back from the game's end.
    pub fn judge(&mut self) -> Answer<String> {
        let (coach, history) = self.review.as_mut().ok_or("no review has begun")?;
        let played = history.undo().ok_or("every move is judged")?;
        let review = coach.review_move(history, played).map_err(message)?;
        let game = history.current();
        json(&VerdictView {
            ply: review.ply,
            seat: review.mover.index(),
            played: played.to_string(),
            score: review.score,
            loss: review.loss,
            grade: review.grade.to_string(),
            better: (review.best != played).then(|| MoveView::new(game, review.best)),
            text: wording::verdict(game, &review),
        })
    }
}

impl Engine {
    fn opponent(&self, game: &AnyGame) -> Answer<Opponent<AnyGame>> {
        if game.as_reversi().is_none() {
            return Ok(Opponent::strongest());
        }
        let weights = self.weights.clone().ok_or("Reversi's weights are not loaded")?;
        Ok(AnyEvaluator::<AnyGame>::from(ReversiEvaluator::new().weights(weights)).into())
    }

    fn coach(&self, game: &AnyGame, limits: Limits) -> Answer<Coach<AnyGame>> {
        let opponent = self.opponent(game)?.memory(COACH_BYTES).seed(0);
        Ok(Coach::from(opponent).limits(limits).exact_from(EXACT_FROM))
    }
}

fn table_at(saved: &str, ply: usize) -> Answer<Table> {
    let mut table = Table::open(saved)?;
    table.seek(ply);
    Ok(table)
}
