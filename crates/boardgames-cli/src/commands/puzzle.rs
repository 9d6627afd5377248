use crate::options::{GameName, SeedArg, values};
use crate::output::{say, say_json, texts};
use anyhow::Result;
use boardgames_ai::{AnyGame, Game, Notation, Seat, coach};
use boardgames_wording as wording;
use clap::Args;
use serde::Serialize;

/// Set a puzzle in which exactly one move wins
///
/// In Reversi it is an endgame. In Focus it is a short game for two, where every other move loses
/// at once.
#[derive(Args, Debug)]
#[command(after_help = "Examples:
  boardgames puzzle reversi --difficulty 1
  boardgames puzzle focus --seed 7 --answer")]
pub(super) struct Puzzle {
    /// The game
    #[arg(ignore_case = true)]
    game: GameName,
    /// From 1 to 3: in Reversi 4, 8 or 12 empty squares, and in Focus a win in so many moves
    #[arg(long, value_name = "N", default_value_t = 2, allow_negative_numbers = true)]
    #[arg(value_parser = |text: &str| values::whole(text, 1..=3_u8))]
    difficulty: u8,
    /// Show the answer too
    #[arg(long)]
    answer: bool,
    /// Write JSON, with the answer
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    seed: SeedArg,
}

#[derive(Serialize)]
struct Posed {
    position: String,
    r#move: String,
    line: Vec<String>,
    seed: u64,
    difficulty: u8,
}

impl Puzzle {
    pub(super) fn run(self) -> Result<()> {
        let seed = self.seed.or_fresh();
        match self.game {
            GameName::Reversi => self.print(&coach::Puzzle::reversi(seed, self.difficulty)?, seed),
            GameName::Focus => self.print(&coach::Puzzle::focus(seed, self.difficulty)?, seed),
        }
    }

    fn print<G>(&self, puzzle: &coach::Puzzle<G>, seed: u64) -> Result<()>
    where
        G: Notation + Copy + Into<AnyGame>,
    {
        let (game, difficulty): (AnyGame, _) = ((*puzzle.position()).into(), self.difficulty);
        let (position, line) = (game.position_text(), texts(puzzle.line()));
        if self.json {
            let r#move = puzzle.answer().to_string();
            return say_json(&Posed { position, r#move, line, seed, difficulty });
        }
        let mover = wording::seat(&game, game.to_move().unwrap_or(Seat::FIRST));
        say!("{game}\n\nposition: {position}\n{mover} has one move that wins.")?;
        match self.answer {
            true => say!("answer: {}", line.join(" "))?,
            false => say!("For the answer: --seed {seed} --difficulty {difficulty} --answer")?,
        }
        Ok(())
    }
}
