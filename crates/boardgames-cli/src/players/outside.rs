//! An outside program as a player. After any fault it is started afresh for the next game.

use super::process::Process;
use crate::output::shortened;
use anyhow::{Context, Result, anyhow};
use boardgames_ai::{AnyGame, AnyMove, Choice, Game, History, Notation, Player, PlayerError};
use std::time::Duration;

/// The client's side of a protocol.
pub(super) trait Client {
    /// Waits until a program that has just started is ready to be timed.
    fn greet(&mut self, program: &mut Process) -> Result<()>;
    fn new_game(&mut self, program: &mut Process) -> Result<()>;
    /// Brings the program up to date, and gives its move as it wrote it. No pass is due.
    ///
    /// `remaining` is what its game clock shows, if it has one.
    fn ask(
        &mut self,
        program: &mut Process,
        history: &History<AnyGame>,
        remaining: Option<Duration>,
    ) -> Result<String>;
}

pub(super) struct Outside<C> {
    command: Vec<String>,
    timeout: Duration,
    /// Taken off the clock that the program is shown.
    overhead: Duration,
    client: C,
    program: Option<Process>,
    is_greeted: bool,
}

impl<C: Client> Outside<C> {
    /// A command that cannot be run at all is the caller's mistake, and no forfeit.
    pub(super) fn start(
        command: &[String],
        timeout: Duration,
        overhead: Duration,
        client: C,
    ) -> Result<Outside<C>> {
        let program = Some(Process::start(command, timeout)?);
        Ok(Outside {
            command: command.to_vec(),
            timeout,
            overhead,
            client,
            program,
            is_greeted: false,
        })
    }

    fn get_ready(&mut self) -> Result<()> {
        let mut program = match self.program.take() {
            Some(program) => program,
            None => {
                self.is_greeted = false;
                Process::start(&self.command, self.timeout)?
            }
        };
        if !self.is_greeted {
            self.client.greet(&mut program)?;
            self.is_greeted = true;
        }
        self.client.new_game(&mut program)?;
        self.program = Some(program);
        Ok(())
    }

    fn next_move(
        &mut self,
        history: &History<AnyGame>,
        remaining: Option<Duration>,
    ) -> Result<AnyMove> {
        // Programs disagree on whether a forced pass is asked for, so none is.
        if let Some(pass) = history.current().forced_pass() {
            return Ok(pass);
        }
        let mut program = self.program.take().context("it is not running")?;
        program.timeout = self.timeout + remaining.unwrap_or_default();
        let shown = remaining.map(|remaining| remaining.saturating_sub(self.overhead));
        let answer = self.client.ask(&mut program, history, shown)?;
        program.timeout = self.timeout;
        let m = answer.parse().map_err(|_| {
            anyhow!("it answered {:?}, which is not a move", shortened(&answer, 40))
        })?;
        history.current().check(m)?;
        self.program = Some(program);
        Ok(m)
    }
}

impl<C: Client> Player<AnyGame> for Outside<C> {
    fn new_game(&mut self, _seed: u64) -> Result<(), PlayerError> {
        Ok(self.get_ready()?)
    }

    fn play(&mut self, history: &History<AnyGame>) -> Result<Choice<AnyMove>, PlayerError> {
        Ok(Choice::new(self.next_move(history, None)?))
    }

    fn play_on_clock(
        &mut self,
        history: &History<AnyGame>,
        remaining: Duration,
    ) -> Result<Choice<AnyMove>, PlayerError> {
        Ok(Choice::new(self.next_move(history, Some(remaining))?))
    }
}
