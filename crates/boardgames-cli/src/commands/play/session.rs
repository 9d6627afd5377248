//! A game in progress, whichever way it is shown.

use super::players::{Kind, Player};
use super::{clocks::Clocks, thought::Thought};
use crate::options::{LimitArgs, SearchArgs, SeedArg, draw_lots};
use crate::output::{format_for, printable};
use crate::save;
use anyhow::{Context, Error, Result, ensure};
use boardgames_ai::{AnyGame, AnyMove, Game, History, Limits, Notation, Opponent};
use boardgames_ai::{RandomPlayer, Seat};
use boardgames_records::{Ending, MAX_PLIES, Record};
use boardgames_wording as wording;
use std::collections::HashMap;
use std::io::Cursor;
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

const HINT_TIME: Duration = Duration::from_millis(500);

pub(super) struct Session {
    /// The players, and whatever else a resumed file held. Its moves lag behind `history`.
    record: Record,
    history: History<AnyGame>,
    players: Vec<Player>,
    clocks: Clocks,
    search: SearchArgs,
    adviser: Opponent<AnyGame>,
    ending: Option<Ending>,
    pub has_unsaved_moves: bool,
    pub draws_lots: bool,
    /// Where the game was last saved or loaded.
    pub file: Option<PathBuf>,
    /// Where [`keep`](Session::keep) saves it.
    pub kept_in: Option<PathBuf>,
    /// The text of this game in each file that has held it. To replace that text loses nothing.
    own_texts: HashMap<PathBuf, String>,
    /// The game as it was resumed, for as long as every save has held all of it.
    resumed: Option<Record>,
    /// What the user has yet to be told about their files.
    pub warnings: Vec<String>,
}

impl Session {
    pub(super) fn new(
        record: Record,
        history: History<AnyGame>,
        search: SearchArgs,
    ) -> Result<Session> {
        let (limits, book) = (LimitArgs::default(), Default::default());
        let adviser = SearchArgs { level: None, limits, book, ..search.clone() };
        Ok(Session {
            players: seat_players(&record, &search)?,
            clocks: Clocks::new(&record),
            adviser: adviser.opponent(history.start(), None)?,
            ending: record.ending(),
            has_unsaved_moves: false,
            draws_lots: false,
            file: None,
            kept_in: None,
            own_texts: HashMap::new(),
            resumed: None,
            warnings: Vec::new(),
            record,
            history,
            search,
        })
    }

    pub(super) fn history(&self) -> &History<AnyGame> {
        &self.history
    }

    pub(super) fn position(&self) -> &AnyGame {
        self.history.current()
    }

    pub(super) fn label(&self, seat: Seat) -> &str {
        &self.players[seat.index()].label
    }

    /// What the seat's clock shows, if it has one.
    pub(super) fn time_left(&self, seat: Seat) -> Option<String> {
        self.clocks.face(seat, Instant::now())
    }

    /// Starts a person's clock when their turn has come, and ends the game if the mover's has run
    /// out. Says whether it did.
    pub(super) fn flag_falls(&mut self, now: Instant) -> bool {
        let Some(seat) = self.mover() else { return false };
        if self.awaits_person() {
            self.clocks.start(seat, now);
        }
        let has_fallen = self.clocks.has_run_out(seat, now);
        if has_fallen {
            self.clocks.stop(now);
            (self.ending, self.has_unsaved_moves) = (Some(Ending::OutOfTime(seat)), true);
        }
        has_fallen
    }

    pub(super) fn has_people(&self) -> bool {
        !wording::is_only_watched(self.position(), |seat| self.is_person(seat))
    }

    fn is_person(&self, seat: Seat) -> bool {
        self.players[seat.index()].is_person()
    }

    /// `None` once the game has ended, on the board or off it.
    pub(super) fn mover(&self) -> Option<Seat> {
        self.position()
            .to_move()
            .filter(|_| self.ending.is_none() && self.history.ply() < MAX_PLIES)
    }

    /// Whether a person has a choice to make. A forced pass is made for them.
    pub(super) fn awaits_person(&self) -> bool {
        self.mover().is_some()
            && wording::is_persons_choice(self.position(), |seat| self.is_person(seat))
    }

    /// Who won, and why.
    pub(super) fn result(&self) -> Option<String> {
        let conclusion = wording::conclusion(&self.history, self.ending, |it| self.is_person(it));
        conclusion.map(|conclusion| conclusion.to_string())
    }

    /// Each move since the person's last turn, with the position before it.
    pub(super) fn recent(&self) -> impl Iterator<Item = (&AnyGame, AnyMove)> {
        let plies = wording::recent(&self.history, |seat| self.is_person(seat));
        plies.map(|ply| (&self.history.positions()[ply], self.history.moves()[ply]))
    }

    /// Who starts, if that was left to chance.
    pub(super) fn lots(&self) -> Option<String> {
        let start = self.history.start();
        let first = start.to_move().filter(|_| self.draws_lots && self.history.ply() == 0)?;
        Some(format!("Lots were drawn: {} starts.", wording::seat(start, first)))
    }

    /// Plays `m`, and says what it did. The next move to redo keeps those after it.
    pub(super) fn play(&mut self, m: AnyMove) -> Result<String> {
        let now = Instant::now();
        self.flag_falls(now);
        let seat = self.mover().context(wording::GAME_OVER)?;
        let before = *self.position();
        wording::play_or_redo(&mut self.history, m)?;
        self.clocks.press(seat, now);
        self.has_unsaved_moves = true;
        Ok(wording::played(&before, m))
    }

    /// Starts on the next move, unless it is a person's to choose or the game is over.
    pub(super) fn think(&mut self) -> Result<Option<Thought>> {
        let Some(seat) = self.mover() else { return Ok(None) };
        let undone = wording::replayed(&self.history, |seat| self.is_person(seat));
        if let Some(m) = self.position().forced_pass().or(undone) {
            return Ok(Some(Thought::Ready(m)));
        }
        Ok(match &mut self.players[seat.index()].kind {
            Kind::Person => None,
            Kind::Random(seed) => {
                let mut random = RandomPlayer::new(*seed ^ (self.history.ply() as u64) << 32);
                random.choose(self.history.current()).map(Thought::Ready)
            }
            Kind::Computer(opponent, limits) => {
                let now = Instant::now();
                let thinking =
                    opponent.spawn(&self.history, &self.clocks.limit(limits, seat, now))?;
                self.clocks.start(seat, now);
                Some(Thought::Searching(thinking))
            }
        })
    }

    /// The move that [`think`](Session::think) started on, if it is found within `patience`.
    ///
    /// A computer is charged for its search alone, not for how late we looked.
    pub(super) fn poll(
        &mut self,
        thought: &mut Thought,
        patience: Duration,
    ) -> Result<Option<AnyMove>> {
        let found = thought.poll(patience)?;
        if let Some((_, time)) = found {
            self.clocks.stop_after(time);
        }
        Ok(found.map(|(m, _)| m))
    }

    pub(super) fn hint(&mut self) -> Result<Thought> {
        // Asking for the top move keeps the search from varying its opening.
        let limits = Limits::new().time(HINT_TIME).top(1);
        Ok(Thought::Searching(self.adviser.spawn(&self.history, &limits)?))
    }

    /// Takes back a resignation, or else moves as far as [`wording::undo_target`].
    pub(super) fn undo(&mut self) -> Result<()> {
        let is_lost = self
            .position()
            .to_move()
            .is_some_and(|seat| self.clocks.has_run_out(seat, Instant::now()));
        ensure!(!is_lost, "a loss on time cannot be undone");
        if self.ending.take().is_none() {
            let ply = wording::undo_target(&self.history, |seat| self.is_person(seat));
            self.history.seek(ply.map_err(Error::msg)?);
        }
        self.clocks.stop(Instant::now());
        self.has_unsaved_moves = true;
        Ok(())
    }

    /// The reverse of [`undo`](Session::undo).
    pub(super) fn redo(&mut self) -> Result<()> {
        ensure!(self.ending.is_none(), wording::GAME_OVER);
        let is_person = |seat: Seat| self.players[seat.index()].is_person();
        wording::redo(&mut self.history, is_person).map_err(Error::msg)?;
        self.clocks.stop(Instant::now());
        self.has_unsaved_moves = true;
        Ok(())
    }

    pub(super) fn resign(&mut self) -> Result<()> {
        self.ending = Some(Ending::Resigned(self.mover().context(wording::GAME_OVER)?));
        self.clocks.stop(Instant::now());
        self.has_unsaved_moves = true;
        Ok(())
    }

    /// Starts again from the same position, with new seeds so that the computers vary.
    pub(super) fn restart(&mut self) -> Result<()> {
        let fresh = || SeedArg::default().or_fresh();
        if self.history.ply() > 0 || !self.history.redoable().is_empty() {
            // The files belong to the game that is ending.
            (self.file, self.kept_in, self.resumed) = (None, None, None);
            self.own_texts.clear();
        }
        let start = *self.history.start();
        self.history =
            History::new(if self.draws_lots { draw_lots(start, fresh())? } else { start });
        for (seat, player) in Seat::all(start.seats()).zip(self.record.players().to_vec()) {
            let player = if player.seed().is_some() { player.with_seed(fresh()) } else { player };
            self.record = self.record.clone().with_player(seat, player);
        }
        self.players = seat_players(&self.record, &self.search)?;
        self.clocks.reset();
        (self.ending, self.has_unsaved_moves) = (None, false);
        Ok(())
    }

    /// Notes that the game came from `path` as `record`.
    pub(super) fn loaded_from(&mut self, path: &Path, record: Record) {
        self.own_texts.extend(text_for(&record, path).map(|text| (path.into(), text)));
        (self.file, self.resumed) = (Some(path.into()), Some(record));
    }

    pub(super) fn save(&mut self, path: &Path) -> Result<()> {
        let mut record = self.record.clone();
        if record.ending() != self.ending {
            record = record.without_ending();
        }
        for (seat, player) in Seat::all(self.players.len()).zip(self.record.players()) {
            if let Some(clock) = self.clocks.read(seat, Instant::now()) {
                record = record.with_player(seat, player.clone().with_clock(clock));
            }
        }
        let record =
            self.ending.into_iter().fold(record.with_history(&self.history), Record::with_ending);
        let place = || format!("cannot save to {}", path.display());
        let text = text_for(&record, path).with_context(place)?;
        if self.resumed.take_if(|resumed| !continues(&record, resumed)).is_some() {
            // The files hold an earlier game now, which is due a backup.
            self.own_texts.clear();
        }
        if self.own_texts.values().any(|own| save::holds(path, own.as_bytes())) {
            save::overwrite(path, text.as_bytes()).with_context(place)?;
        } else {
            let backup = save::write(path, Cursor::new(&text)).with_context(place)?;
            self.warnings.extend(backup.map(|backup| backup.to_string()));
            self.warnings.extend(save::misleading_name(path));
        }
        self.own_texts.insert(path.into(), text);
        (self.file, self.has_unsaved_moves) = (Some(path.into()), false);
        Ok(())
    }

    /// A reminder for a game that is saved as it stands.
    pub(super) fn how_to_resume(&self) -> Option<String> {
        let file = self.file.as_ref().filter(|_| !self.has_unsaved_moves)?.to_string_lossy();
        let name = printable(&shlex::try_quote(&file).ok()?);
        Some(format!("Saved. To load it: boardgames play --resume {name}"))
    }

    /// Saves to the file of `--save`, if there is one.
    pub(super) fn keep(&mut self) -> Result<()> {
        self.kept_in.clone().map_or(Ok(()), |path| self.save(&path))
    }
}

/// Whether `game` has every move of `earlier`, and its result if it had one.
fn continues(game: &Record, earlier: &Record) -> bool {
    game.start() == earlier.start()
        && game.moves().starts_with(earlier.moves())
        && earlier.ending().is_none_or(|ending| game.ending() == Some(ending))
        && earlier.stated_result().is_none_or(|result| game.stated_result() == Some(result))
}

fn text_for(record: &Record, path: &Path) -> Result<String> {
    Ok(record.to_text(format_for(path))? + "\n")
}

fn seat_players(record: &Record, search: &SearchArgs) -> Result<Vec<Player>> {
    Seat::all(record.players().len()).map(|seat| Player::new(record, seat, search)).collect()
}
