//! The `boardgames` command.

fn main() -> std::process::ExitCode {
    boardgames_cli::run()
}
