use super::Cli;
use anyhow::Result;
use clap::{Args, CommandFactory};
use std::io::{self, Write};

/// Write a shell's completion script
#[derive(Args, Debug)]
#[command(after_help = "Examples:
  boardgames completions bash > ~/.local/share/bash-completion/completions/boardgames
  boardgames completions fish > ~/.config/fish/completions/boardgames.fish")]
pub(super) struct Completions {
    /// The shell
    shell: clap_complete::Shell,
}

impl Completions {
    pub(super) fn run(self) -> Result<()> {
        // Through a buffer, because the generator panics on a closed pipe.
        let mut script = Vec::new();
        clap_complete::generate(self.shell, &mut Cli::command(), "boardgames", &mut script);
        Ok(io::stdout().write_all(&script)?)
    }
}
