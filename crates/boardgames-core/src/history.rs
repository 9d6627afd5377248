use crate::{Game, IllegalMove, MovesError, Notation, internals::after};
use alloc::{vec, vec::Vec};

/// A game from its start, with undo and redo.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct History<G: Game> {
    /// The start, then the position after each move that is played.
    positions: Vec<G>,
    /// The moves that are played, then those that can be redone.
    line: Vec<G::Move>,
}

impl<G: Game> History<G> {
    /// A game that starts from `start`.
    pub fn new(start: G) -> History<G> {
        History { positions: vec![start], line: Vec::new() }
    }

    /// The position that the game started from.
    pub fn start(&self) -> &G {
        &self.positions[0]
    }

    /// The position now.
    pub fn current(&self) -> &G {
        &self.positions[self.ply()]
    }

    /// How many moves are played.
    pub fn ply(&self) -> usize {
        self.positions.len() - 1
    }

    /// Every position from the start to now: one more than there are moves.
    pub fn positions(&self) -> &[G] {
        &self.positions
    }

    /// The moves that are played, from the first.
    pub fn moves(&self) -> &[G::Move] {
        &self.line[..self.ply()]
    }

    /// The moves that were undone, in the order in which [`redo`](History::redo) plays them.
    pub fn redoable(&self) -> &[G::Move] {
        &self.line[self.ply()..]
    }

    /// Plays `m` and forgets what could be redone.
    ///
    /// # Errors
    ///
    /// [`IllegalMove`] if `m` is illegal or the game is over. The history is then unchanged.
    pub fn play(&mut self, m: G::Move) -> Result<(), IllegalMove> {
        let mut next = self.current().clone();
        next.play(m)?;
        self.line.truncate(self.ply());
        self.line.push(m);
        self.positions.push(next);
        Ok(())
    }

    /// Takes back the last move and returns it. `None` at the start.
    #[doc(alias("unmake", "takeback"))]
    pub fn undo(&mut self) -> Option<G::Move> {
        let last = *self.moves().last()?;
        self.positions.pop();
        Some(last)
    }

    /// Plays again the move that was undone last, and returns it.
    pub fn redo(&mut self) -> Option<G::Move> {
        let m = *self.redoable().first()?;
        self.positions.push(after(self.current(), m));
        Some(m)
    }

    /// Undoes or redoes moves until `ply` of them are played, or there is none left to redo.
    ///
    /// ```
    /// use boardgames_core::{History, Reversi};
    ///
    /// let mut history = History::new(Reversi::new());
    /// history.play_text("f5 d6 c3")?;
    /// history.seek(1);
    /// assert_eq!((history.moves().len(), history.redoable().len()), (1, 2));
    /// history.seek(usize::MAX);
    /// assert_eq!(history.ply(), 3);
    /// # Ok::<(), boardgames_core::MovesError>(())
    /// ```
    pub fn seek(&mut self, ply: usize) {
        self.positions.truncate(ply.saturating_add(1));
        while self.ply() < ply && self.redo().is_some() {}
    }
}

impl<G: Notation> History<G> {
    /// Plays `moves` in turn. Forced passes may be given or left out.
    ///
    /// A pass that is due after the last move is not played.
    ///
    /// # Errors
    ///
    /// [`MovesError::Illegal`] for the first illegal move. None of the moves is then played.
    pub fn play_all(&mut self, moves: impl IntoIterator<Item = G::Move>) -> Result<(), MovesError> {
        let mut added = History::new(self.current().clone());
        for (index, m) in moves.into_iter().enumerate() {
            let left_out = added.current().forced_pass().filter(|&pass| pass != m);
            for m in left_out.into_iter().chain([m]) {
                added.play(m).map_err(|error| MovesError::Illegal { number: index + 1, error })?;
            }
        }
        if added.ply() > 0 {
            self.line.truncate(self.ply());
            self.line.append(&mut added.line);
            self.positions.extend(added.positions.drain(1..));
        }
        Ok(())
    }

    /// Reads a list of moves and plays it as [`play_all`](History::play_all) does.
    ///
    /// # Errors
    ///
    /// [`MovesError`] if the text is not a list of moves, or one is illegal. None is then played.
    pub fn play_text(&mut self, text: &str) -> Result<(), MovesError> {
        self.play_all(self.current().parse_moves(text)?)
    }
}

impl<G: Game + Default> Default for History<G> {
    fn default() -> History<G> {
        History::new(G::default())
    }
}

impl<G: Game> From<G> for History<G> {
    fn from(start: G) -> History<G> {
        History::new(start)
    }
}
