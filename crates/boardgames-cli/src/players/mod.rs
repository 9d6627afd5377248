//! The players of a match: their text, and the players that it makes.

mod clocked;
mod gtp;
mod nboard;
mod outside;
mod process;

use crate::options::{BookArgs, HashArg, LimitArgs, SearchArgs, values};
use anyhow::{Context, Result, ensure};
use boardgames_ai::focus::{Baseline, PlainUct};
use boardgames_ai::{AnyGame, History, Player, RandomPlayer, Reversi};
use clocked::Clocked;
use outside::Outside;
use std::{str::FromStr, time::Duration};

const BASELINE_DEPTH: u32 = 4;
/// The settings that every kind of player takes.
const COMMON_SETTINGS: [&str; 3] = ["clock", "overhead", "name"];

pub(crate) type AnyPlayer = Box<dyn Player<AnyGame> + Send>;

/// What a match gives to the players that do not set their own.
pub(crate) struct Defaults {
    pub limits: LimitArgs,
    pub hash: HashArg,
    pub book: BookArgs,
    pub timeout: Duration,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Kind {
    Random,
    Searcher,
    Baseline,
    Uct,
    Gtp,
    NBoard,
}

impl Kind {
    fn settings(self) -> Vec<&'static str> {
        let own: &[&str] = match self {
            Kind::Random | Kind::Uct => &[],
            Kind::Baseline => &["depth"],
            Kind::Searcher => &[
                "depth",
                "nodes",
                "time",
                "threads",
                "hash",
                "search",
                "weights",
                "book",
                "book-loss",
            ],
            Kind::Gtp => &["time", "timeout"],
            Kind::NBoard => &["depth", "timeout"],
        };
        [own, &COMMON_SETTINGS].concat()
    }
}

/// A `PLAYER` argument.
#[derive(Clone, Debug)]
pub(crate) struct PlayerSpec {
    name: String,
    kind: Kind,
    search: SearchArgs,
    /// An outside program and its arguments.
    command: Vec<String>,
    timeout: Option<Duration>,
    /// The time for a whole game, and the increment.
    pub clock: Option<(Duration, Duration)>,
    /// What it allows for being charged with each move on that clock.
    pub overhead: Duration,
}

impl FromStr for PlayerSpec {
    type Err = String;

    fn from_str(text: &str) -> Result<PlayerSpec, String> {
        let (head, rest) = text.split_at(text.find([':', ',']).unwrap_or(text.len()));
        let mut parts: Vec<&str> = rest.split_at(rest.len().min(1)).1.split(',').collect();
        let mut search = SearchArgs::default();
        let kind = match head {
            "random" => Kind::Random,
            "baseline" => Kind::Baseline,
            "uct" => Kind::Uct,
            "gtp" => Kind::Gtp,
            "nboard" => Kind::NBoard,
            "strongest" => Kind::Searcher,
            "level" => {
                search.level = Some(parts.remove(0).parse().map_err(|error| format!("{error}"))?);
                Kind::Searcher
            }
            _ => {
                search.search = Some(head.parse().map_err(|_| UNKNOWN_PLAYER)?);
                Kind::Searcher
            }
        };
        let mut spec = PlayerSpec {
            name: text.into(),
            kind,
            search,
            command: Vec::new(),
            timeout: None,
            clock: None,
            overhead: Duration::ZERO,
        };
        if spec.is_outside() {
            spec.command = take_command(&mut parts)?;
        }
        for setting in parts.into_iter().filter(|setting| !setting.is_empty()) {
            spec.set(setting).map_err(|cause| format!("{setting}: {cause}"))?;
        }
        Ok(spec)
    }
}

const UNKNOWN_PLAYER: &str = "a player is random, level:N, alphabeta, mcts, best-reply, \
    strongest, baseline, uct, gtp:COMMAND or nboard:COMMAND";

/// Leaves the settings at either end of `parts`. Any other comma is the command's own.
fn take_command(parts: &mut Vec<&str>) -> Result<Vec<String>, String> {
    let is_command = |part: &&str| {
        let key = part.split_once('=').map_or("", |(key, _)| key);
        // A program's own `book=` was part of its command before our players had one.
        key.starts_with("book") || key != "timeout" && !Kind::Searcher.settings().contains(&key)
    };
    let start = parts.iter().position(is_command).unwrap_or(0);
    let end = parts.iter().rposition(is_command).map_or(0, |last| last + 1);
    let line = parts.drain(start..end).collect::<Vec<_>>().join(",");
    let words = words_of(&line, cfg!(windows)).ok_or("a quote in the command is not closed")?;
    if words.is_empty() { Err("the command is missing".into()) } else { Ok(words) }
}

/// Splits a command as a shell would. Windows has backslashes in its paths, so they escape nothing.
fn words_of(line: &str, is_windows: bool) -> Option<Vec<String>> {
    // No argument can hold a NUL, so it is free to stand in for one.
    let stand_in = if is_windows { "\0" } else { "\\" };
    let words = shlex::split(&line.replace('\\', stand_in))?;
    Some(words.iter().map(|word| word.replace(stand_in, "\\")).collect())
}

impl PlayerSpec {
    fn set(&mut self, setting: &str) -> Result<(), String> {
        let known = self.kind.settings();
        let (key, value) = (setting.split_once('=').filter(|(key, _)| known.contains(key)))
            .ok_or_else(|| format!("this player takes only {}=", known.join("=, ")))?;
        let search = &mut self.search;
        match key {
            "depth" => search.limits.depth = Some(values::depth(value)?),
            "nodes" => search.limits.nodes = Some(values::nodes(value)?),
            "time" => search.limits.time = Some(values::duration(value)?),
            "threads" => search.threads.threads = Some(values::threads(value)?),
            "hash" => search.hash.bytes = Some(values::megabytes(value)?),
            "search" => search.search = Some(value.parse().map_err(|error| format!("{error}"))?),
            "weights" => search.weights = Some(value.into()),
            "book" => search.book.set(value),
            "book-loss" => search.book.set_loss(value)?,
            "timeout" => self.timeout = Some(values::duration(value)?),
            "clock" => self.clock = Some(values::clock(value)?),
            "overhead" => self.overhead = values::duration_or_zero(value)?,
            _ => self.name = value.into(),
        }
        Ok(())
    }

    pub(crate) fn name(&self) -> &str {
        &self.name
    }

    pub(crate) fn is_outside(&self) -> bool {
        matches!(self.kind, Kind::Gtp | Kind::NBoard)
    }

    pub(crate) fn is_random(&self) -> bool {
        self.kind == Kind::Random
    }

    /// If it is one of our searchers, its settings, with the machine's taken from `options`.
    pub(crate) fn searcher(&self, options: &SearchArgs) -> Option<SearchArgs> {
        let mut own = self.search.clone();
        own.threads.threads = own.threads.threads.or(options.threads.threads);
        own.hash.bytes = own.hash.bytes.or(options.hash.bytes);
        own.weights = own.weights.or(options.weights.clone());
        own.book = own.book.or(&options.book);
        (self.kind == Kind::Searcher).then_some(own)
    }

    pub(crate) fn threads(&self) -> usize {
        self.search.threads.threads.unwrap_or(1)
    }

    /// Text that differs between any two players that may play differently.
    pub(crate) fn identity(&self) -> String {
        format!("{self:?}")
    }

    /// This player with the match's defaults filled in, if it can play from these openings.
    pub(crate) fn fitted(
        &self,
        defaults: &Defaults,
        openings: &[History<AnyGame>],
    ) -> Result<PlayerSpec> {
        let name = &self.name;
        let mut starts = openings.iter().map(History::start);
        let is_reversi = starts.clone().all(|start| matches!(start, AnyGame::Reversi(_)));
        ensure!(is_reversi || !self.is_outside(), "{name}: outside programs play only Reversi");
        let is_yardstick = matches!(self.kind, Kind::Baseline | Kind::Uct);
        ensure!(!is_reversi || !is_yardstick, "{name} plays only Focus");
        ensure!(
            self.kind != Kind::Gtp || starts.all(|start| *start == Reversi::new().into()),
            "{name}: GTP cannot set up a position, so games must start as usual, with Black"
        );
        let mut spec = self.clone();
        if spec.search.level.is_none() && spec.clock.is_none() {
            spec.search.limits = spec.search.limits.or(defaults.limits);
        }
        spec.search.threads.threads.get_or_insert(1);
        spec.search.hash.bytes = spec.search.hash.bytes.or(defaults.hash.bytes);
        spec.search.book = spec.search.book.or(&defaults.book);
        spec.timeout.get_or_insert(defaults.timeout);
        Ok(spec)
    }

    /// Makes a player that has been [`fitted`](PlayerSpec::fitted), for the rules of `game`.
    pub(crate) fn build(&self, game: &AnyGame) -> Result<AnyPlayer> {
        let player = self.player(game).context(self.name.clone())?;
        Ok(Box::new(Clocked { player, clock: self.clock }))
    }

    fn player(&self, game: &AnyGame) -> Result<AnyPlayer> {
        let LimitArgs { depth, time, .. } = self.search.limits;
        let (command, timeout) = (&self.command, self.timeout.unwrap_or_default());
        Ok(match self.kind {
            Kind::Random => Box::new(RandomPlayer::new(0)),
            Kind::Searcher => {
                let mut limits = self.search.limits.get().overhead(self.overhead);
                if let Some((time, increment)) = self.clock {
                    limits = limits.clock(time, increment);
                }
                Box::new(self.search.opponent(game, None)?.limits(limits))
            }
            Kind::Baseline => Box::new(Baseline::new(depth.unwrap_or(BASELINE_DEPTH))?),
            Kind::Uct => Box::new(PlainUct::new(0)),
            Kind::Gtp => {
                let gtp = gtp::Gtp::new(time, self.clock);
                Box::new(Outside::start(command, timeout + gtp.time_a_move(), self.overhead, gtp)?)
            }
            Kind::NBoard => {
                let nboard = nboard::NBoard::new(depth, self.clock);
                Box::new(Outside::start(command, timeout, self.overhead, nboard)?)
            }
        })
    }
}

#[cfg(test)]
mod tests {
    use super::words_of;

    #[test]
    fn backslashes_are_part_of_a_path_on_windows_and_escapes_elsewhere() {
        for (line, path) in [
            (r"C:\Othello\edax.exe -gtp", r"C:\Othello\edax.exe"),
            (r#""C:\Program Files\edax\" -gtp"#, r"C:\Program Files\edax\"),
            (r"'\\server\my games\edax.exe' -gtp", r"\\server\my games\edax.exe"),
        ] {
            assert_eq!(words_of(line, true).unwrap(), [path, "-gtp"]);
        }
        assert_eq!(words_of(r"my\ games/edax -gtp", false).unwrap(), ["my games/edax", "-gtp"]);
    }
}
