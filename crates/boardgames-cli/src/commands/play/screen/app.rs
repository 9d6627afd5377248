//! What the screen shows, and what each action does to it.

use super::picker::Picker;
use super::theme::Theme;
use crate::commands::play::{session::Session, thought::Thought};
use crate::output::{capitalised, explain, printable};
use anyhow::{Result, bail, ensure};
use boardgames_ai::{AnyMove, Notation};
use boardgames_wording as wording;
use std::path::PathBuf;
use std::time::{Duration, Instant};

/// The least time that a move stays on the screen before the computer's, so that it can be seen.
pub(super) const PACE: Duration = Duration::from_millis(500);

/// What to do once a question is settled.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Next {
    Stay,
    Quit,
    Restart,
}

/// What the keys mean at present.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) enum Mode {
    Playing,
    Typing(String),
    Rules,
    Keys,
    Naming(String, Next),
    AskingToReplace(PathBuf, Next),
    AskingToSave(Next),
    AskingToResign,
}

pub(super) struct App<'a> {
    pub session: &'a mut Session,
    pub theme: Theme,
    pub picker: Picker,
    pub mode: Mode,
    /// An answer to the last action.
    pub notice: Option<String>,
    pub is_paused: bool,
    pub has_quit: bool,
    /// The computer's next move, and when it may be played.
    thought: Option<(Thought, Instant)>,
    hint: Option<Thought>,
}

impl<'a> App<'a> {
    pub(super) fn new(session: &'a mut Session, theme: Theme) -> App<'a> {
        App {
            picker: Picker::new(session.position()),
            notice: session.lots().or(Some("New to the game? Press ? for the rules.".into())),
            mode: Mode::Playing,
            is_paused: false,
            has_quit: false,
            thought: None,
            hint: None,
            session,
            theme,
        }
    }

    /// Shows an action's error, if it had one. No error ends the game.
    pub(super) fn report(&mut self, outcome: Result<()>) {
        if let Err(error) = outcome {
            self.notice = Some(format!("{}.", capitalised(&printable(&explain(&error)))));
        }
    }

    /// Runs the clocks, lets the computers move, and takes a hint that is ready.
    pub(super) fn tick(&mut self, now: Instant) {
        let outcome = self.take_hint().and_then(|()| self.advance(now));
        if outcome.is_err() {
            (self.is_paused, self.thought, self.hint) = (true, None, None);
        }
        self.report(outcome);
    }

    fn take_hint(&mut self) -> Result<()> {
        let Some(hint) = &mut self.hint else { return Ok(()) };
        if let Some((m, _)) = hint.poll(Duration::ZERO)? {
            self.picker.aim(self.session.position(), m);
            let advice = hint.advice(self.session.position());
            (self.hint, self.notice) = (None, Some(format!("{advice} Enter plays it.")));
        }
        Ok(())
    }

    fn advance(&mut self, now: Instant) -> Result<()> {
        // Even while its move must wait, so that a computer's clock stops when its search does.
        let found = match &mut self.thought {
            Some((thought, due)) => {
                self.session.poll(thought, Duration::ZERO)?.filter(|_| now >= *due)
            }
            None => None,
        };
        if self.session.flag_falls(now) {
            if matches!(self.mode, Mode::Typing(_) | Mode::AskingToResign) {
                self.mode = Mode::Playing;
            }
            return self.moved_on();
        }
        if self.is_paused || !matches!(self.mode, Mode::Playing | Mode::Typing(_)) {
            return Ok(());
        }
        if self.thought.is_none() {
            self.thought = self.session.think()?.map(|thought| (thought, now + PACE));
        }
        found.map_or(Ok(()), |m| self.play(m))
    }

    /// Forgets all that was about the position before.
    fn moved_on(&mut self) -> Result<()> {
        (self.thought, self.hint, self.notice) = (None, None, None);
        if self.session.awaits_person() {
            self.picker.start_turn(self.session.position());
        }
        let is_at_rest = self.session.awaits_person() || self.session.mover().is_none();
        if is_at_rest { self.session.keep() } else { Ok(()) }
    }

    fn play(&mut self, m: AnyMove) -> Result<()> {
        self.session.play(m)?;
        self.is_paused = false;
        self.moved_on()
    }

    pub(super) fn need_turn(&self) -> Result<()> {
        let session = &self.session;
        let refusal =
            wording::out_of_turn(session.position(), session.mover(), session.awaits_person());
        refusal.map_or(Ok(()), |refusal| bail!(refusal))
    }

    /// Enter or a click, on the cursor's square.
    pub(super) fn pick(&mut self) -> Result<()> {
        if self.is_paused || !self.session.has_people() {
            self.is_paused = !self.is_paused;
            if !self.session.awaits_person() {
                return Ok(());
            }
        }
        self.need_turn()?;
        self.picker.pick(self.session.position())?.map_or(Ok(()), |m| self.play(m))
    }

    /// A typed square is picked, and a typed move is played.
    pub(super) fn submit(&mut self, text: &str) -> Result<()> {
        self.need_turn()?;
        if let Some(cell) = wording::parse_cell(self.session.position(), text) {
            self.picker.cursor = cell;
            return self.pick();
        }
        let moves = self.session.position().parse_moves(text)?;
        ensure!(moves.len() == 1, "type one move");
        self.play(moves[0])
    }

    pub(super) fn ask_for_hint(&mut self) -> Result<()> {
        self.need_turn()?;
        (self.hint, self.notice) = (Some(self.session.hint()?), Some("Looking for a hint…".into()));
        Ok(())
    }

    /// Undo, redo or resigning. Computers that play alone then wait, or they would move again.
    pub(super) fn change(&mut self, action: fn(&mut Session) -> Result<()>) -> Result<()> {
        action(self.session)?;
        self.is_paused = !self.session.has_people();
        self.moved_on()
    }

    pub(super) fn draw_lots(&mut self) -> Result<()> {
        let history = self.session.history();
        ensure!(
            history.ply() == 0 && history.redoable().is_empty(),
            "lots are drawn before the first move: n starts a new game"
        );
        self.session.draws_lots = true;
        self.proceed(Next::Restart)
    }

    /// Goes on to `next`, after offering to save a game that would be lost.
    pub(super) fn leave(&mut self, next: Next) -> Result<()> {
        // If this fails the moves stay unsaved, and the question below offers another file.
        let _ = self.session.keep();
        let is_worth_keeping = self.session.has_people() && self.session.history().ply() > 0;
        if self.session.has_unsaved_moves && is_worth_keeping {
            self.mode = Mode::AskingToSave(next);
            return Ok(());
        }
        self.proceed(next)
    }

    pub(super) fn proceed(&mut self, next: Next) -> Result<()> {
        self.mode = Mode::Playing;
        match next {
            Next::Stay => {}
            Next::Quit => self.has_quit = true,
            Next::Restart => {
                self.session.restart()?;
                self.moved_on()?;
                (self.is_paused, self.notice) = (false, self.session.lots());
            }
        }
        Ok(())
    }

    pub(super) fn ask_for_name(&mut self, next: Next) {
        let usual = format!("{}.json", self.session.position().name());
        let name = self.session.file.as_ref().map_or(usual, |path| path.display().to_string());
        self.mode = Mode::Naming(name, next);
    }

    /// Saves, but asks first if that would replace a file that is not this game's.
    pub(super) fn save_as(&mut self, path: PathBuf, next: Next) -> Result<()> {
        if path.exists() && self.session.file.as_ref() != Some(&path) {
            self.mode = Mode::AskingToReplace(path, next);
            return Ok(());
        }
        self.save_over(path, next)
    }

    pub(super) fn save_over(&mut self, path: PathBuf, next: Next) -> Result<()> {
        let told = self.session.warnings.len();
        self.session.save(&path)?;
        let warning =
            self.session.warnings.get(told).map(|text| format!("Saved; {}.", printable(text)));
        self.notice = warning.or(self.session.how_to_resume());
        self.proceed(next)
    }
}
