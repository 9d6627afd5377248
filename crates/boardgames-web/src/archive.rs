//! The games of one file, to choose among.

use crate::{Answer, Table, json, message, view::player_name};
use boardgames_ai::Seat;
use boardgames_records::{Reader, Record};
use boardgames_wording::{self as wording, counted};
#[cfg(target_family = "wasm")]
use wasm_bindgen::prelude::wasm_bindgen;

const MAX_GAMES: usize = 10_000;

/// A file that has at least one sound game.
#[cfg_attr(target_family = "wasm", wasm_bindgen)]
#[derive(Debug)]
pub struct Archive {
    /// Each with its number in the file.
    games: Vec<(usize, Record)>,
    note: String,
}

#[cfg_attr(target_family = "wasm", wasm_bindgen)]
impl Archive {
    /// Reads a file in any format. If it `is_cut` short, so may its last game be, which is left out.
    pub fn read(file: &[u8], is_cut: bool) -> Answer<Archive> {
        let mut read: Vec<_> = Reader::new(file).map_err(message)?.take(MAX_GAMES + 1).collect();
        let has_more = is_cut || read.len() > MAX_GAMES;
        if has_more && read.len() > 1 {
            read.pop();
        }
        let mut notes = Vec::new();
        if has_more {
            notes.push(format!(
                "Only the first {} of the file are read.",
                counted(read.len(), "game")
            ));
        }
        let (mut games, mut errors) = (Vec::new(), Vec::new());
        for (number, game) in (1..).zip(read) {
            match game {
                Ok(record) => games.push((number, record)),
                Err(error) => errors.push(error),
            }
        }
        if games.is_empty() {
            return Err(errors.first().map_or("there is no game in it".into(), message));
        }
        if let Some(first) = errors.first() {
            notes.push(format!("{} could not be read: {first}.", counted(errors.len(), "game")));
        }
        Ok(Archive { games, note: notes.join(" ") })
    }

    /// A line for each game, as a JSON list.
    pub fn titles(&self) -> Answer<String> {
        let titles = self.games.iter().map(|(number, game)| format!("{number}. {}", title(game)));
        json(&titles.collect::<Vec<_>>())
    }

    /// What was left out, if anything was.
    pub fn note(&self) -> String {
        self.note.clone()
    }

    /// The game at `index` among the [`titles`](Archive::titles).
    pub fn table(&self, index: usize) -> Answer<Table> {
        Table::of(self.games.get(index).ok_or("the file has no such game")?.1.clone())
    }
}

/// The game, its players, its occasion and its length.
pub(crate) fn title(record: &Record) -> String {
    let game = record.start();
    let players = Seat::all(record.players().len()).zip(record.players());
    let players: Vec<String> = players
        .map(|(seat, player)| player_name(player).unwrap_or_else(|| wording::seat(game, seat)))
        .collect();
    let who = format!("{}: {}", wording::capitalised(game.name()), players.join(" v "));
    let length = counted(record.moves().len() + record.redoable().len(), "move");
    let parts = [Some(who.as_str()), record.event(), record.date(), Some(&length)];
    parts.into_iter().flatten().collect::<Vec<_>>().join(", ")
}
