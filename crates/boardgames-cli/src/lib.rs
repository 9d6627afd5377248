//! The inside of the `boardgames` command. It is a library only so that it can be fuzzed, and
//! promises nothing to other crates: use `boardgames-ai` and `boardgames-records`.

mod commands;
#[doc(hidden)]
pub mod fuzzing;
mod input;
mod interrupt;
mod options;
mod output;
mod players;
mod save;
mod shard;

use clap::Parser;
use commands::{Cli, Finish};
use std::{io, process::ExitCode};

/// Runs the command that the process's arguments name.
#[doc(hidden)]
pub fn run() -> ExitCode {
    match Cli::parse().run() {
        Ok(Finish::Complete) => ExitCode::SUCCESS,
        Ok(Finish::SkippedSome) => ExitCode::from(1),
        Ok(Finish::Interrupted) => ExitCode::from(interrupt::STATUS),
        Err(error) if is_closed_pipe(&error) => ExitCode::SUCCESS,
        Err(error) => {
            output::complain("error", output::explain(&error));
            ExitCode::from(2)
        }
    }
}

fn is_closed_pipe(error: &anyhow::Error) -> bool {
    use boardgames_records::WriteError;
    error.chain().any(|cause| {
        let io = match cause.downcast_ref() {
            Some(WriteError::Io(io)) => Some(io),
            _ => cause.downcast_ref::<io::Error>(),
        };
        io.is_some_and(|io| io.kind() == io::ErrorKind::BrokenPipe)
    })
}
