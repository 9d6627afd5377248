use crate::options::GameArgs;
use crate::output::{OutcomeJson, counted, say, say_json, texts};
use anyhow::Result;
use boardgames_ai::{Game, Notation};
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
}

impl Show {
    pub(super) fn run(self) -> Result<()> {
        let game = *self.game.history()?.current();
        let shown = Shown {
            position: game.position_text(),
            to_move: game.to_move().map(|seat| game.seat_name(seat)),
            moves: texts(game.legal_moves()),
            outcome: game.outcome().map(|outcome| OutcomeJson::new(&game, outcome)),
        };
        if self.json {
            return say_json(&shown);
        }
        say!("{game}\n\nposition: {}", shown.position)?;
        if !shown.moves.is_empty() {
            say!("{}: {}", counted(shown.moves.len(), "move"), shown.moves.join(" "))?;
        }
        Ok(())
    }
}
