use crate::annotations::Annotations;
use crate::{Clock, Ending, Participant, StatedResult};
use boardgames_core::{AnyGame, AnyMove, Focus, Game, History, IllegalMove, Reversi, Seat};
use std::{collections::BTreeMap, sync::Arc, time::Duration};

/// One game of Reversi or Focus: its start, its moves and what is known about it.
///
/// The moves are always legal, and forced passes are among them. A record keeps only the
/// first and last positions; [`history`](Record::history) gives them all, with undo and redo.
///
/// ```
/// use boardgames_core::{Focus, History, Seat};
/// use boardgames_records::{Format, Participant, Record};
///
/// let mut game = History::new(Focus::default());
/// game.play_text("d6-e6 e5-e6")?;
/// game.undo();
///
/// let record = Record::from_history(&game)
///     .with_player(Seat::FIRST, Participant::person().with_name("Ann"))
///     .with_player(Seat::SECOND, Participant::computer(4).with_seed(7))
///     .with_field("theme", "dark");
/// let saved = record.to_text(Format::Json)?;
///
/// let loaded: Record = saved.parse()?;
/// assert_eq!(loaded, record);
/// assert_eq!(loaded.focus_history(), Some(game));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[doc(alias = "kifu")]
#[derive(Clone, Debug, PartialEq)]
pub struct Record {
    start: AnyGame,
    position: AnyGame,
    moves: Vec<AnyMove>,
    pub(crate) redo: Vec<AnyMove>,
    pub(crate) players: Vec<Participant>,
    /// By the index of the move. Empty notes are left out.
    pub(crate) notes: BTreeMap<usize, MoveNote>,
    pub(crate) scores: Vec<(AnyMove, i32)>,
    pub(crate) ending: Option<Ending>,
    pub(crate) stated: Option<StatedResult>,
    pub(crate) komi: Option<f64>,
    pub(crate) event: Option<Arc<str>>,
    pub(crate) site: Option<Arc<str>>,
    pub(crate) date: Option<Arc<str>>,
    pub(crate) fields: BTreeMap<String, String>,
    pub(crate) annotations: Annotations,
}

impl Record {
    /// A game with no moves yet, between unnamed people. The rules come with `start`.
    pub fn new(start: impl Into<AnyGame>) -> Record {
        let start = start.into();
        Record::replayed(start, Vec::new(), start)
    }

    /// The game in `history`, with the moves that can be redone.
    pub fn from_history<G>(history: &History<G>) -> Record
    where
        G: Game<Move: Into<AnyMove>> + Into<AnyGame>,
    {
        let widen = |moves: &[G::Move]| moves.iter().map(|&m| m.into()).collect();
        let (start, position) = (history.start().clone().into(), history.current().clone().into());
        let played = Record::replayed(start, widen(history.moves()), position);
        Record { redo: widen(history.redoable()), ..played }
    }

    /// The caller has played `moves` from `start`, and reached `position`.
    #[inline]
    pub(crate) fn replayed(start: AnyGame, moves: Vec<AnyMove>, position: AnyGame) -> Record {
        Record {
            players: vec![Participant::person(); start.seats()],
            start,
            position,
            moves,
            redo: Vec::new(),
            notes: BTreeMap::new(),
            scores: Vec::new(),
            ending: None,
            stated: None,
            komi: None,
            event: None,
            site: None,
            date: None,
            fields: BTreeMap::new(),
            annotations: Annotations::default(),
        }
    }

    /// The position that the game started from, with its rules.
    pub const fn start(&self) -> &AnyGame {
        &self.start
    }

    /// The position after the last move.
    pub const fn position(&self) -> &AnyGame {
        &self.position
    }

    /// The moves that were played, passes included.
    pub fn moves(&self) -> &[AnyMove] {
        &self.moves
    }

    /// The moves that were undone, in the order in which they would be redone.
    pub fn redoable(&self) -> &[AnyMove] {
        &self.redo
    }

    /// Replays the game into a history, which stands at the last position and can redo.
    #[expect(clippy::missing_panics_doc, reason = "a record's moves are legal")]
    pub fn history(&self) -> History<AnyGame> {
        self.replay(self.start, Some).expect("a record's moves are legal")
    }

    /// The [`history`](Record::history) as a game of Reversi, or `None` if it is Focus.
    pub fn reversi_history(&self) -> Option<History<Reversi>> {
        let AnyGame::Reversi(start) = self.start else { return None };
        self.replay(start, |m| if let AnyMove::Reversi(m) = m { Some(m) } else { None })
    }

    /// The [`history`](Record::history) as a game of Focus, or `None` if it is Reversi.
    pub fn focus_history(&self) -> Option<History<Focus>> {
        let AnyGame::Focus(start) = self.start else { return None };
        self.replay(start, |m| if let AnyMove::Focus(m) = m { Some(m) } else { None })
    }

    fn replay<G: Game>(&self, start: G, own: fn(AnyMove) -> Option<G::Move>) -> Option<History<G>> {
        let mut history = History::new(start);
        for &m in self.moves.iter().chain(&self.redo) {
            history.play(own(m)?).ok()?;
        }
        history.seek(self.moves.len());
        Some(history)
    }

    /// Plays `m` and forgets what could be redone.
    ///
    /// # Errors
    ///
    /// [`IllegalMove`] if `m` is illegal or the game is over. The record is then unchanged.
    pub fn play(&mut self, m: impl Into<AnyMove>) -> Result<(), IllegalMove> {
        let m = m.into();
        self.position.play(m)?;
        self.moves.push(m);
        self.redo.clear();
        Ok(())
    }

    /// Puts the game in `history` in place of this one's, to save a game that was resumed.
    ///
    /// The players and fields stay, and so do the notes and comments on the moves that both games
    /// start with. The ending and the stated result stay only if the moves played are the same.
    #[must_use]
    pub fn with_history<G>(self, history: &History<G>) -> Record
    where
        G: Game<Move: Into<AnyMove>> + Into<AnyGame>,
    {
        let Record { start, position, moves, redo, .. } = Record::from_history(history);
        let mut record = self;
        if start != record.start {
            record.notes.clear();
            record.scores.clear();
            record.annotations.comments.retain(|&plies, _| plies == 0);
        }
        if start != record.start || moves != record.moves {
            (record.ending, record.stated) = (None, None);
        }
        let shared = moves.iter().zip(&record.moves).take_while(|(new, old)| new == old).count();
        record.notes.retain(|&index, _| index < shared);
        record.annotations.comments.retain(|&plies, _| plies <= shared);
        record.players.resize(start.seats(), Participant::person());
        Record { start, position, moves, redo, ..record }
    }

    /// Who plays each seat, in seat order: Black then White, or Green, Red, Blue, Yellow.
    pub fn players(&self) -> &[Participant] {
        &self.players
    }

    /// The first seat's clock, if every seat has its main time and increment.
    pub(crate) fn shared_clock(&self) -> Option<Clock> {
        let control = |player: &Participant| player.clock.map(|c| (c.main(), c.increment()));
        let first = &self.players[0];
        first.clock.filter(|_| self.players.iter().all(|player| control(player) == control(first)))
    }

    /// Says who plays `seat`. A seat that is not in the game is ignored.
    #[must_use]
    pub fn with_player(mut self, seat: impl Into<Seat>, player: Participant) -> Record {
        if let Some(place) = self.players.get_mut(seat.into().index()) {
            *place = player;
        }
        self
    }

    /// What was noted about the move at `index` in [`moves`](Record::moves).
    pub fn note(&self, index: usize) -> MoveNote {
        self.notes.get(&index).copied().unwrap_or_default()
    }

    /// Sets the note on the move at `index`. A move that was not played is ignored.
    #[must_use]
    pub fn with_note(mut self, index: usize, note: MoveNote) -> Record {
        self.notes.remove(&index);
        if index < self.moves.len() && note != MoveNote::default() {
            self.notes.insert(index, note);
        }
        self
    }

    /// The exact final margins, for the mover, that an OBF file gives for moves from the start.
    ///
    /// They are in the file's order. Any move with the top score is a best move.
    pub fn move_scores(&self) -> &[(AnyMove, i32)] {
        &self.scores
    }

    /// How the game ended off the board, if it did.
    pub const fn ending(&self) -> Option<Ending> {
        self.ending
    }

    /// Sets the ending off the board. One that names a seat outside the game counts as none.
    #[must_use]
    pub fn with_ending(self, ending: Ending) -> Record {
        let seated = ending.loser().is_none_or(|seat| seat.index() < self.players.len());
        Record { ending: seated.then_some(ending), ..self }
    }

    /// Takes back the ending off the board, and the stated result that went with it.
    #[must_use]
    pub fn without_ending(self) -> Record {
        Record { ending: None, stated: None, ..self }
    }

    /// The result that the file states. The board's is that of [`position`](Record::position).
    pub const fn stated_result(&self) -> Option<StatedResult> {
        self.stated
    }

    /// Sets the stated result. One that the game cannot have, such as 40–40, counts as none.
    #[must_use]
    pub fn with_stated_result(self, result: StatedResult) -> Record {
        Record { stated: result.is_possible(self.players.len()).then_some(result), ..self }
    }

    /// The discs that Black gives White in a game with komi.
    pub const fn komi(&self) -> Option<f64> {
        self.komi
    }

    /// The tournament or other occasion.
    pub fn event(&self) -> Option<&str> {
        self.event.as_deref()
    }

    /// Sets the tournament or other occasion.
    #[must_use]
    pub fn with_event(self, event: impl AsRef<str>) -> Record {
        Record { event: Some(event.as_ref().into()), ..self }
    }

    /// The place or server where the game was played.
    pub fn site(&self) -> Option<&str> {
        self.site.as_deref()
    }

    /// Sets the place or server.
    #[must_use]
    pub fn with_site(self, site: impl AsRef<str>) -> Record {
        Record { site: Some(site.as_ref().into()), ..self }
    }

    /// The date, as the file spells it.
    pub fn date(&self) -> Option<&str> {
        self.date.as_deref()
    }

    /// Sets the date, which is free text.
    #[must_use]
    pub fn with_date(self, date: impl AsRef<str>) -> Record {
        Record { date: Some(date.as_ref().into()), ..self }
    }

    /// One of the caller's own fields. Only JSON stores them.
    pub fn field(&self, name: &str) -> Option<&str> {
        self.fields.get(name).map(String::as_str)
    }

    /// The caller's own fields, in the order of their names.
    pub fn fields(&self) -> impl Iterator<Item = (&str, &str)> {
        self.fields.iter().map(|(name, value)| (name.as_str(), value.as_str()))
    }

    /// Sets one of the caller's own fields.
    #[must_use]
    pub fn with_field(mut self, name: impl Into<String>, value: impl Into<String>) -> Record {
        self.fields.insert(name.into(), value.into());
        self
    }
}

/// What a player noted about a move. The default notes nothing.
///
/// ```
/// use boardgames_records::Record;
///
/// let record: Record = "(;GM[Othello]B[F5/-0.5/1.25];)".parse()?;
/// assert_eq!(record.note(0).eval(), Some(-0.5));
/// assert_eq!(record.note(0).time().map(|time| time.as_millis()), Some(1250));
/// # Ok::<(), boardgames_records::ReadError>(())
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct MoveNote {
    pub(crate) eval: Option<f64>,
    pub(crate) time: Option<Duration>,
}

impl MoveNote {
    /// Sets the mover's evaluation. One that is not finite counts as none.
    #[must_use]
    pub fn with_eval(self, eval: f64) -> MoveNote {
        MoveNote { eval: eval.is_finite().then_some(eval), ..self }
    }

    /// Sets the time that the move took.
    #[must_use]
    pub const fn with_time(self, time: Duration) -> MoveNote {
        MoveNote { time: Some(time), ..self }
    }

    /// The mover's evaluation, in discs in Reversi.
    pub const fn eval(self) -> Option<f64> {
        self.eval
    }

    /// The time that the move took.
    pub const fn time(self) -> Option<Duration> {
        self.time
    }
}
