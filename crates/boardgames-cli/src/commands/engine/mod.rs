//! `engine`: a Reversi program for GTP and NBoard clients.

mod gtp;
mod nboard;

use crate::options::{KernelArg, SearchArgs, SeedArg, values};
use anyhow::Result;
use boardgames_ai::{AnyGame, Game, History, Kernel, Opponent, Reversi, Thinking};
use clap::{Args, ValueEnum};
use std::io::{self, BufRead, BufReader, Write};
use std::time::Duration;

const NAME: &str = "boardgames";

/// Serve a Reversi program on standard input and output
///
/// With no level it plays as strongly as the limits and the client's clock allow, and with none
/// of those it takes a second a move.
#[derive(Args, Debug)]
#[command(after_help = "Examples:
  boardgames engine gtp --level 6
  boardgames engine nboard --threads 1 --ponder --overhead 50ms")]
pub(crate) struct Engine {
    /// The protocol
    #[arg(ignore_case = true)]
    protocol: Protocol,
    /// Time that the client charges to the clock for each move, beyond what the move took
    #[arg(long, value_name = "TIME", default_value = "0ms", value_parser = values::duration_or_zero)]
    #[arg(allow_hyphen_values = true)]
    overhead: Duration,
    /// Think on the other side's time. It has no effect with a level
    #[arg(long)]
    ponder: bool,
    #[command(flatten)]
    search: SearchArgs,
    #[command(flatten)]
    kernel: KernelArg,
    #[command(flatten)]
    seed: SeedArg,
}

/// What an engine speaks.
#[derive(Clone, Copy, Debug, ValueEnum)]
pub(crate) enum Protocol {
    /// The Go Text Protocol, version 2
    Gtp,
    /// NBoard's protocol, version 2
    Nboard,
}

/// What both protocols think with.
struct Searcher {
    opponent: Opponent<AnyGame>,
    search: SearchArgs,
    kernel: Kernel,
    overhead: Duration,
    ponders: bool,
    pondering: Option<Thinking<AnyGame>>,
}

impl Searcher {
    /// Thinks about `history` until the next search, if that was asked for.
    fn ponder(&mut self, history: &History<AnyGame>) {
        // A level keeps nothing between moves, so it would gain nothing.
        let is_useful = self.search.level.is_none() && history.current().to_move().is_some();
        self.pondering = None;
        if self.ponders && is_useful {
            // The next search reports whatever keeps this one from starting.
            self.pondering = self.opponent.ponder(history).ok();
        }
    }
}

impl Engine {
    pub(super) fn run(self) -> Result<()> {
        self.search.threads.start()?;
        self.serve(BufReader::new(io::stdin()), &mut io::stdout())
    }

    /// An engine whose every search is over at once.
    pub(crate) fn hasty(protocol: Protocol) -> Engine {
        let mut search = SearchArgs::default();
        (search.limits.nodes, search.limits.depth) = (Some(50), Some(2));
        (search.threads.threads, search.hash.bytes) = (Some(1), Some(1 << 20));
        let (kernel, seed) = (KernelArg::default(), SeedArg { seed: Some(0) });
        Engine { protocol, overhead: Duration::ZERO, ponder: false, search, kernel, seed }
    }

    pub(crate) fn serve(
        self,
        input: impl BufRead + Send + 'static,
        output: &mut dyn Write,
    ) -> Result<()> {
        let opponent = self.search.opponent(&Reversi::new().into(), self.seed.seed)?;
        let searcher = Searcher {
            opponent,
            search: self.search,
            kernel: self.kernel.get(),
            overhead: self.overhead,
            ponders: self.ponder,
            pondering: None,
        };
        match self.protocol {
            Protocol::Gtp => gtp::serve(searcher, input, output),
            Protocol::Nboard => nboard::serve(searcher, input, output),
        }
    }
}
