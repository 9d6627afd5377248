//! How the computer searches.

use super::{BookArgs, HashArg, ThreadsArg, values};
use anyhow::{Context, Result, bail, ensure};
use boardgames_ai::focus::{self, FocusEvaluator};
use boardgames_ai::reversi::{ReversiEvaluator, Weights};
use boardgames_ai::{Algorithm, AnyEvaluator, AnyGame, Limits, Opponent, Playable, Strength};
use clap::Args;
use clap::builder::{PossibleValuesParser, TypedValueParser};
use std::path::{Path, PathBuf};
use std::{fs::File, io::Read, time::Duration};

const MAX_WEIGHTS_BYTES: usize = 64 << 20;

#[derive(Args, Clone, Copy, Debug, Default, PartialEq)]
#[command(next_help_heading = "Search")]
pub(crate) struct LimitArgs {
    /// Stop at this many plies
    #[arg(long, value_name = "N", value_parser = values::depth, allow_negative_numbers = true)]
    pub depth: Option<u32>,
    /// Stop after this many positions or, in MCTS, iterations
    #[arg(long, value_name = "N", value_parser = values::nodes, allow_negative_numbers = true)]
    pub nodes: Option<u64>,
    /// Stop after this long, such as 250ms, 1.5s or 2m
    #[arg(long, value_name = "TIME", value_parser = values::duration, allow_hyphen_values = true)]
    pub time: Option<Duration>,
}

impl LimitArgs {
    pub(crate) fn are_given(self) -> bool {
        self != LimitArgs::default()
    }

    pub(crate) fn or(self, fallback: LimitArgs) -> LimitArgs {
        if self.are_given() { self } else { fallback }
    }

    pub(crate) fn get(self) -> Limits {
        let limits = self.depth.into_iter().fold(Limits::new(), Limits::depth);
        let limits = self.nodes.into_iter().fold(limits, Limits::nodes);
        self.time.into_iter().fold(limits, Limits::time)
    }
}

#[derive(Args, Clone, Debug, Default)]
#[command(next_help_heading = "Search")]
pub(crate) struct SearchArgs {
    /// A strength from 1, which a child can beat, to 10, such as 4 or 4.5. It uses one thread
    #[arg(long, value_name = "N", allow_negative_numbers = true)]
    pub level: Option<Strength>,
    /// The search to use [default: the stronger one for the game and its players]
    #[arg(long, value_name = "NAME")]
    #[arg(ignore_case = true, value_parser = any_search())]
    pub search: Option<Algorithm>,
    /// Evaluate with these weights from boardgames-train, not the built-in ones
    #[arg(long, value_name = "FILE")]
    pub weights: Option<PathBuf>,
    #[command(flatten)]
    pub limits: LimitArgs,
    #[command(flatten)]
    pub threads: ThreadsArg,
    #[command(flatten)]
    pub hash: HashArg,
    #[command(flatten)]
    pub book: BookArgs,
}

fn any_search() -> impl TypedValueParser<Value = Algorithm> {
    let names = Algorithm::ALL.iter().map(|algorithm| algorithm.name());
    PossibleValuesParser::new(names).try_map(|name| name.parse::<Algorithm>())
}

impl SearchArgs {
    /// An opponent with these settings and limits, for the game and rules of `game`.
    pub(crate) fn opponent(&self, game: &AnyGame, seed: Option<u64>) -> Result<Opponent<AnyGame>> {
        if self.search == Some(Algorithm::Mcts) && self.limits.depth.is_some() {
            bail!("mcts has no depth: limit its nodes or its time");
        }
        let evaluator = match &self.weights {
            Some(path) => evaluator(path, game).with_context(|| path.display().to_string())?,
            None => AnyGame::evaluator(),
        };
        let opponent = Opponent::from(evaluator).limits(self.limits.get());
        let mut opponent = self.book.get(game)?.into_iter().fold(opponent, Opponent::book);
        let settings = opponent.settings_mut();
        settings.set_strength(self.level);
        (settings.algorithm, settings.seed) = (self.search, seed);
        settings.threads = self.threads.count();
        settings.memory = self.hash.bytes.unwrap_or(settings.memory);
        Ok(opponent)
    }
}

fn evaluator(weights: &Path, game: &AnyGame) -> Result<AnyEvaluator<AnyGame>> {
    let mut bytes = Vec::new();
    File::open(weights)?.take(MAX_WEIGHTS_BYTES as u64 + 1).read_to_end(&mut bytes)?;
    ensure!(bytes.len() <= MAX_WEIGHTS_BYTES, "weights are at most {MAX_WEIGHTS_BYTES} bytes");
    Ok(match game {
        AnyGame::Reversi(_) => ReversiEvaluator::new().weights(Weights::from_bytes(&bytes)?).into(),
        AnyGame::Focus(game) => {
            let weights = focus::Weights::from_bytes(&bytes)?;
            ensure!(
                weights.suits(game.rules()),
                "the weights are for another player count or goal"
            );
            FocusEvaluator::new().weights(weights).into()
        }
    })
}
