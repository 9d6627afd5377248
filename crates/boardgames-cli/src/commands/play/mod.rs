//! `play`: people and computers at one terminal.

mod clocks;
mod plain;
mod players;
mod screen;
mod session;
mod thought;

use super::Finish;
use crate::options::{BALANCED_PLIES, GameArgs, SearchArgs, balanced, values};
use crate::output::warn;
use anyhow::{Context, Result};
use boardgames_ai::History;
use boardgames_records::{Clock, Record};
use clap::Args;
use session::Session;
use std::io::{self, IsTerminal};
use std::{path::PathBuf, time::Duration};

/// How often to look at a search, and at signals.
const TICK: Duration = Duration::from_millis(40);

/// Play in the terminal, against the computer or each other
///
/// The game takes the whole screen, and ? shows the rules and the keys. When input or output is
/// piped it uses plain lines.
#[derive(Args, Debug)]
#[command(mut_arg("game", |game| game.required(false).required_unless_present("resume")))]
#[command(after_help = "Examples:
  boardgames play reversi --level 5
  boardgames play reversi --seats level:3,human --save game.json
  boardgames play reversi --seats human,clock=5m,level:8,clock=10s+100ms
  boardgames play focus --short --seats human:Ann,human:Bo,level:2 --first random
  boardgames play --resume game.json")]
pub(super) struct Play {
    /// Who plays each colour, in order: human, human:NAME, level:N, computer, random, or a
    /// searcher as in `match`. The last takes any seats left [default: human,computer]
    #[arg(long, value_name = "LIST")]
    seats: Option<String>,
    /// A clock for the whole game, such as 5m or 3m+2s, for each seat that has no clock= of its own
    #[arg(long, value_name = "TIME", value_parser = |text: &str| values::clock(text).map(clocks::wound))]
    clock: Option<Clock>,
    /// Keep the game in this file as it goes; what it held is kept as FILE.bak
    #[arg(long, value_name = "FILE")]
    save: Option<PathBuf>,
    /// Go on with the game in this file
    #[arg(long, value_name = "FILE", alias = "load")]
    #[arg(conflicts_with_all = ["position", "moves", "first", "players", "short", "up_to", "draw_after", "no_draw"])]
    resume: Option<PathBuf>,
    /// Start after 8 random moves that leave the game even
    #[arg(long, conflicts_with = "resume")]
    balanced: bool,
    /// Use plain lines, even on a terminal
    #[arg(long)]
    plain: bool,
    #[command(flatten)]
    game: GameArgs,
    #[command(flatten)]
    search: SearchArgs,
}

impl Play {
    pub(super) fn run(self) -> Result<Finish> {
        let mut session = self.session()?;
        self.search.threads.start()?;
        session.keep()?;
        session.warnings.drain(..).for_each(warn);
        let is_dumb = std::env::var_os("TERM").is_some_and(|name| name == "dumb");
        let has_screen = io::stdin().is_terminal() && io::stdout().is_terminal() && !is_dumb;
        let played = match has_screen && !self.plain {
            true => screen::run(&mut session).map(|()| Finish::Complete),
            false => plain::run(&mut session),
        };
        let kept = session.keep();
        session.warnings.drain(..).for_each(warn);
        kept.and(played)
    }

    fn session(&self) -> Result<Session> {
        let listed = self.seats.as_deref().map(players::split_list);
        let (record, history) = match &self.resume {
            Some(path) => {
                let place = || format!("--resume {}", path.display());
                let record = Record::load(path).with_context(place)?;
                let start = self.game.adopt(*record.start(), None).with_context(place)?;
                let mut history = History::new(start);
                history.play_all(record.moves().iter().chain(record.redoable()).copied())?;
                history.seek(record.moves().len());
                (record, history)
            }
            None => {
                let mut history =
                    self.game.history_for(listed.as_ref().map_or(2, Vec::len), None)?;
                if self.balanced {
                    history = balanced(&history, BALANCED_PLIES, self.game.start.seed.or_fresh())?;
                }
                (Record::from_history(&history), history)
            }
        };
        let loaded = record.clone();
        let seed = self.game.start.seed;
        let record = match listed {
            None if self.resume.is_some() => players::reseat_computers(record, &self.search, seed),
            None => players::seat(record, &["human".into(), "computer".into()], &self.search, seed),
            Some(listed) => players::seat(record, &listed, &self.search, seed),
        };
        let record = players::fill_clocks(record.context("--seats")?, self.clock);
        let book = self.search.book.or_built_in(history.start());
        let mut session =
            Session::new(record, history, SearchArgs { book, ..self.search.clone() })?;
        session.draws_lots = self.game.start.draws_lots();
        if let Some(path) = &self.resume {
            session.loaded_from(path, loaded);
        }
        session.file = self.save.clone().or(session.file);
        session.kept_in = self.save.clone();
        Ok(session)
    }
}
