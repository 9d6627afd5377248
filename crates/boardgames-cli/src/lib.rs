//! The inside of the `boardgames` command. It is a library only so that it can be fuzzed, and
//! promises nothing to other crates: use `boardgames-ai` and `boardgames-records`.

mod commands;
mod describe;
mod input;
mod options;
mod output;
mod players;
mod shard;

#[doc(hidden)]
pub use commands::engine::Protocol;

use clap::Parser;
use commands::{Cli, Finish, engine::Engine};
use std::{io, process::ExitCode};

/// Runs the command that the process's arguments name.
#[doc(hidden)]
pub fn run() -> ExitCode {
    match Cli::parse().run() {
        Ok(Finish::Complete) => ExitCode::SUCCESS,
        Ok(Finish::SkippedSome) => ExitCode::from(1),
        Err(error) if is_closed_pipe(&error) => ExitCode::SUCCESS,
        Err(error) => {
            output::complain("error", output::explain(&error));
            ExitCode::from(2)
        }
    }
}

/// What an engine that searches only for a moment answers to `input`.
#[doc(hidden)]
pub fn converse(protocol: Protocol, input: &[u8]) -> anyhow::Result<String> {
    let mut output = Vec::new();
    Engine::hasty(protocol).serve(io::Cursor::new(input.to_vec()), &mut output)?;
    Ok(String::from_utf8(output)?)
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
