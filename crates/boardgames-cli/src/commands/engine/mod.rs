//! `engine`: a Reversi program for GTP and NBoard clients.

mod gtp;
mod nboard;

use crate::options::{KernelArg, SearchArgs, SeedArg};
use anyhow::Result;
use boardgames_ai::{AnyGame, Kernel, Opponent, Reversi};
use clap::{Args, ValueEnum};
use std::io::{self, BufRead, BufReader, Write};

const NAME: &str = "boardgames";

/// Serve a Reversi program on standard input and output
///
/// With no level it plays as strongly as the limits and the client's clock allow, and with none
/// of those it takes a second a move.
#[derive(Args, Debug)]
#[command(after_help = "Examples:
  boardgames engine gtp --level 6
  boardgames engine nboard --threads 1")]
pub(crate) struct Engine {
    /// The protocol
    #[arg(ignore_case = true)]
    protocol: Protocol,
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
struct Brain {
    opponent: Opponent<AnyGame>,
    search: SearchArgs,
    kernel: Kernel,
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
        Engine { protocol, search, kernel: KernelArg::default(), seed: SeedArg { seed: Some(0) } }
    }

    pub(crate) fn serve(
        self,
        input: impl BufRead + Send + 'static,
        output: &mut dyn Write,
    ) -> Result<()> {
        let opponent = self.search.opponent(&Reversi::new().into(), self.seed.seed)?;
        let brain = Brain { opponent, search: self.search, kernel: self.kernel.get() };
        match self.protocol {
            Protocol::Gtp => gtp::serve(brain, input, output),
            Protocol::Nboard => nboard::serve(brain, input, output),
        }
    }
}
