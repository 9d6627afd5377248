//! The full-screen game: the terminal, and the loop that feeds it.

mod app;
mod board;
mod draw;
mod input;
mod picker;
#[cfg(test)]
mod tests;
mod theme;
mod words;

use super::{TICK, session::Session};
use crate::interrupt::Interrupt;
use crate::output::say;
use anyhow::{Context, Result};
use app::App;
use ratatui::DefaultTerminal;
use ratatui::crossterm::event::{self, DisableMouseCapture, EnableMouseCapture};
use ratatui::crossterm::{cursor::Show, execute};
use std::sync::mpsc;
use std::time::Instant;
use std::{io, panic, thread};
use theme::Theme;

pub(super) fn run(session: &mut Session) -> Result<()> {
    let interrupt = Interrupt::catch()?;
    let mut screen = Screen::open().context("cannot take the screen; --plain does without")?;
    // On a thread of its own, because a read of a terminal that has closed may never return.
    let (sender, events) = mpsc::channel();
    thread::Builder::new().spawn(move || while sender.send(event::read()).is_ok() {})?;
    let mut app = App::new(session, Theme::from_environment());
    let mut play = || -> io::Result<()> {
        while !app.has_quit && !interrupt.has_come() {
            app.tick(Instant::now());
            let area = screen.0.draw(|frame| draw::draw(frame, &app))?.area;
            // A moving mouse sends more events than are worth a frame each.
            let mut waiting = events.recv_timeout(TICK).into_iter().chain(events.try_iter());
            while !app.has_quit
                && let Some(event) = waiting.next()
            {
                input::handle(&mut app, event?, area);
            }
        }
        Ok(())
    };
    let played = play();
    // Giving back a terminal that has closed can panic. The caller tries again, and reports.
    let _ = session.keep();
    drop(screen);
    played?;
    // The screen is gone, so leave the game where it can be seen.
    say!("{}", session.position())?;
    let remarks = session.result().into_iter().chain(session.how_to_resume());
    Ok(remarks.into_iter().try_for_each(|remark| say!("{remark}"))?)
}

/// The terminal, which is put back as it was on drop and before a panic's message.
struct Screen(DefaultTerminal);

impl Screen {
    fn open() -> io::Result<Screen> {
        let screen = Screen(ratatui::try_init().inspect_err(|_| restore())?);
        let report = panic::take_hook();
        panic::set_hook(Box::new(move |panic| {
            restore();
            report(panic);
        }));
        execute!(io::stdout(), EnableMouseCapture)?;
        Ok(screen)
    }
}

impl Drop for Screen {
    fn drop(&mut self) {
        restore();
    }
}

fn restore() {
    // If the terminal has gone, there is nothing to restore.
    let _ = execute!(io::stdout(), DisableMouseCapture, Show);
    let _ = ratatui::try_restore();
}
