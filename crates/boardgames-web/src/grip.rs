//! What a person has in hand. The page keeps it, as a square's name, `reserve`, or nothing.

use crate::{Answer, Table, json, view::MoveView};
use boardgames_ai::{AnyMove, focus};
use boardgames_wording::{Cell, Hand, parse_cell};
use serde::Serialize;
#[cfg(target_family = "wasm")]
use wasm_bindgen::prelude::wasm_bindgen;

const RESERVE: &str = "reserve";

#[derive(Serialize)]
struct Grip {
    source: Option<String>,
    reachable: Vec<MoveView>,
    /// The moves to the square that was picked.
    options: Vec<MoveView>,
}

#[cfg_attr(target_family = "wasm", wasm_bindgen)]
impl Table {
    /// The hand at the start of a turn, as JSON.
    #[cfg_attr(target_family = "wasm", wasm_bindgen(js_name = letGo))]
    pub fn let_go(&self) -> Answer<String> {
        self.grip(Hand::at_rest(self.history.current()), Vec::new())
    }

    /// The hand after a reserve piece is taken or put back, as JSON.
    #[cfg_attr(target_family = "wasm", wasm_bindgen(js_name = toggleReserve))]
    pub fn toggle_reserve(&self, source: Option<String>) -> Answer<String> {
        self.grip(self.hand(source)?.toggle_reserve(self.history.current())?, Vec::new())
    }

    /// The hand after a tap on `square`, as JSON, or why the tap does nothing.
    pub fn pick(&self, source: Option<String>, square: &str) -> Answer<String> {
        let (game, hand, cell) = (self.history.current(), self.hand(source)?, self.cell(square)?);
        self.grip(hand.pick(game, cell)?, hand.moves_to(game, cell))
    }
}

impl Table {
    fn cell(&self, name: &str) -> Answer<Cell> {
        parse_cell(self.history.current(), name).ok_or(format!("{name:?} is no square"))
    }

    fn hand(&self, source: Option<String>) -> Answer<Hand> {
        Ok(match source.as_deref() {
            None => Hand::Empty,
            Some(RESERVE) => Hand::Piece,
            Some(name) => Hand::Stack(self.cell(name)?),
        })
    }

    fn grip(&self, hand: Hand, options: Vec<AnyMove>) -> Answer<String> {
        let game = self.history.current();
        let views = |moves: Vec<_>| moves.into_iter().map(|m| MoveView::new(game, m)).collect();
        let source = match hand {
            Hand::Empty => None,
            Hand::Piece => Some(RESERVE.into()),
            Hand::Stack((row, column)) => focus::Square::new(row, column).map(|it| it.to_string()),
        };
        json(&Grip { source, reachable: views(hand.moves(game)), options: views(options) })
    }
}
