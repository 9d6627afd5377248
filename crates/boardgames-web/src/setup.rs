use crate::{Answer, message};
use boardgames_ai::{AnyGame, Focus, Reversi, Seat, focus::Rules, reversi::Color};
use boardgames_records::{Participant, Record};
use serde::Deserialize;

/// What the new-game form or the page's address asks for.
#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub(crate) struct Setup {
    game: String,
    /// Each seat's level, or `None` for a person.
    seats: Vec<Option<u8>>,
    /// Digits, since a JavaScript number cannot hold every seed.
    seed: String,
    #[serde(default)]
    first: usize,
    #[serde(default)]
    short: bool,
    #[serde(default)]
    up_to: bool,
    draw_after: Option<u32>,
}

impl Setup {
    pub(crate) fn record(&self) -> Answer<Record> {
        let seed = self.seed.parse().map_err(|_| "the seed must be a whole number below 2^64")?;
        let seats = Seat::all(self.seats.len()).zip(&self.seats);
        Ok(seats.fold(Record::new(self.start()?), |record, (seat, level)| {
            let computer = |level| Participant::computer(level).with_seed(seed);
            record.with_player(seat, level.map_or(Participant::person(), computer))
        }))
    }

    fn start(&self) -> Answer<AnyGame> {
        let first = Seat::all(self.seats.len()).nth(self.first).ok_or("the first seat is empty")?;
        match self.game.as_str() {
            "reversi" => {
                let color = Color::from_seat(first).filter(|_| self.seats.len() == 2);
                Ok(Reversi::new().with_mover(color.ok_or("Reversi has two seats")?).into())
            }
            "focus" => {
                let rules = Rules::new(self.seats.len()).map_err(message)?;
                let rules = rules.short(self.short).up_to(self.up_to);
                let rules = self.draw_after.map_or(Ok(rules), |plies| rules.draw_after(plies));
                Ok(Focus::starting_with(rules.map_err(message)?, first).map_err(message)?.into())
            }
            _ => Err("the game must be reversi or focus".into()),
        }
    }
}
