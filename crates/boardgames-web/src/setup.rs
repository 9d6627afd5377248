//! A new game, as the form or the page's address asks for it.

use crate::{Answer, json, message};
use boardgames_ai::coach::Adaptive;
use boardgames_ai::{AnyGame, Focus, Reversi, Seat, Strength, focus::Rules, reversi::Color};
use boardgames_records::{Participant, Record};
use boardgames_wording as wording;
use serde::Deserialize;
#[cfg(target_family = "wasm")]
use wasm_bindgen::prelude::wasm_bindgen;

/// Where a computer that follows its player starts.
const FIRST_STRENGTH: f64 = 2.0;

/// Numbers come as the text that was typed, so that a bad one gets a plain message.
#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub(crate) struct Setup {
    pub(crate) game: String,
    /// For each seat `human`, `auto` or a strength.
    seats: Vec<String>,
    #[serde(default)]
    names: Vec<String>,
    seed: String,
    first: Option<String>,
    #[serde(default)]
    short: bool,
    #[serde(default)]
    up_to: bool,
    draw_after: Option<String>,
    puzzle: Option<String>,
}

impl Setup {
    pub(crate) fn read(text: &str) -> Answer<Setup> {
        let setup: Setup = serde_json::from_str(text).map_err(|_| "the settings are damaged")?;
        match setup.game.as_str() {
            "reversi" | "focus" => Ok(setup),
            other => Err(format!("the game must be reversi or focus, not {other:?}")),
        }
    }

    pub(crate) fn seed(&self) -> Answer<u64> {
        whole("the seed", &self.seed, 0, u64::MAX)
    }

    pub(crate) fn difficulty(&self) -> Answer<u8> {
        Ok(whole("the puzzle", self.puzzle.as_deref().unwrap_or_default(), 1, 3)? as u8)
    }

    pub(crate) fn record(&self, adaptive: Adaptive) -> Answer<Record> {
        let (seed, mut record) = (self.seed()?, Record::new(self.start()?));
        let computer = |it: Strength| Participant::person().with_strength(it.get()).with_seed(seed);
        for (seat, text) in Seat::all(self.seats.len()).zip(&self.seats) {
            let name = self.names.get(seat.index()).map(|it| it.trim()).filter(|it| !it.is_empty());
            let player = match text.trim() {
                "human" => name.into_iter().fold(Participant::person(), Participant::with_name),
                "auto" => computer(adaptive.strength()),
                level => computer(level.parse().map_err(|_| {
                    format!("a seat must be human, auto or a level from 1 to 10, not {level:?}")
                })?),
            };
            record = record.with_player(seat, player);
        }
        Ok(record)
    }

    fn start(&self) -> Answer<AnyGame> {
        let seats = self.seats.len();
        let first = || {
            let first = self.first.as_deref().unwrap_or("0");
            if first == "lots" {
                return Ok(wording::first_by_lot(seats, self.seed()?));
            }
            let first = whole("the first seat", first, 0, seats as u64 - 1)?;
            Answer::Ok(Seat::new(first as usize).unwrap_or(Seat::FIRST))
        };
        match (self.game.as_str(), seats) {
            ("reversi", 2) => Ok(Reversi::new().with_mover(Color::ALL[first()?.index()]).into()),
            ("reversi", _) => Err(format!("Reversi has two seats, not {seats}")),
            (_, 2..=4) => {
                Ok(Focus::starting_with(self.rules()?, first()?).map_err(message)?.into())
            }
            _ => Err(format!("Focus has two to four seats, not {seats}")),
        }
    }

    fn rules(&self) -> Answer<Rules> {
        let rules = Rules::new(self.seats.len()).map_err(message)?;
        let rules = rules.short(self.short).up_to(self.up_to);
        let Some(plies) = &self.draw_after else { return Ok(rules) };
        let plies = whole("the moves to a draw", plies, 1, Rules::MAX_DRAW_LIMIT.into())?;
        rules.draw_after(plies as u32).map_err(message)
    }
}

fn whole(name: &str, text: &str, least: u64, most: u64) -> Answer<u64> {
    let number = text.trim().parse().ok().filter(|number| (least..=most).contains(number));
    number.ok_or(format!("{name} must be a whole number from {least} to {most}, not {text:?}"))
}

/// What the page stored of a player's results. Anything unreadable starts afresh.
pub(crate) fn adaptive(stored: &str) -> Answer<Adaptive> {
    let first = Strength::new(FIRST_STRENGTH).map_err(message)?;
    Ok(serde_json::from_str(stored).unwrap_or(Adaptive::new(first)))
}

/// The rules of Reversi and of Focus, as JSON: two lists of topics with their text.
#[cfg_attr(target_family = "wasm", wasm_bindgen(js_name = ruleBook))]
pub fn rule_book() -> Answer<String> {
    json(&[wording::reversi_rules(), wording::focus_rules(None)])
}
