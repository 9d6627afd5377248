use crate::options::GameArgs;
use crate::output::{OutcomeJson, counted, say, say_json, texts};
use anyhow::Result;
use boardgames_ai::{AnyGame, Focus, Game, Notation, Seat, focus};
use clap::Args;
use serde::Serialize;

/// Draw a position and list its moves
#[derive(Args, Debug)]
#[command(after_help = "Examples:
  boardgames show reversi --moves f5d6c3
  boardgames show focus --players 4 --json")]
pub(super) struct Show {
    /// Write JSON
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    game: GameArgs,
}

#[derive(Serialize)]
struct Shown {
    position: String,
    to_move: Option<&'static str>,
    moves: Vec<String>,
    outcome: Option<OutcomeJson>,
    opening: Option<&'static str>,
    #[serde(flatten)]
    marks: Marks,
}

#[derive(Serialize)]
#[serde(untagged)]
enum Marks {
    Reversi { stable: Vec<String>, frontier: Vec<String> },
    Focus { threatened: Vec<String>, progress: Vec<Progress> },
}

#[derive(Serialize)]
struct Progress {
    color: &'static str,
    has: usize,
    needs: usize,
}

impl Marks {
    fn of_focus(game: &Focus) -> Marks {
        let seats = Seat::all(game.seats());
        let threatened: focus::SquareSet =
            seats.clone().flat_map(|it| game.threatened(it)).collect();
        let progress = seats.map(|seat| {
            let (has, needs) = game.goal_progress(seat);
            Progress { color: game.seat_name(seat), has, needs }
        });
        Marks::Focus { threatened: texts(threatened), progress: progress.collect() }
    }
}

impl Show {
    pub(super) fn run(self) -> Result<()> {
        let history = self.game.history()?;
        let game = *history.current();
        let shown = Shown {
            position: game.position_text(),
            to_move: game.to_move().map(|seat| game.seat_name(seat)),
            moves: texts(game.legal_moves()),
            outcome: game.outcome().map(|outcome| OutcomeJson::new(&game, outcome)),
            opening: boardgames_wording::opening(&history),
            marks: match &game {
                AnyGame::Reversi(game) => Marks::Reversi {
                    stable: texts(game.stable_discs()),
                    frontier: texts(game.frontier_discs()),
                },
                AnyGame::Focus(game) => Marks::of_focus(game),
            },
        };
        if self.json {
            return say_json(&shown);
        }
        say!("{game}\n\nposition: {}", shown.position)?;
        if let Some(name) = shown.opening {
            say!("opening: {name}")?;
        }
        if !shown.moves.is_empty() {
            say!("{}: {}", counted(shown.moves.len(), "move"), shown.moves.join(" "))?;
        }
        Ok(())
    }
}
