//! A game of one's own that implements only what the traits require.

use crate::Result;
use boardgames_ai::*;
use std::{fmt, str::FromStr};

/// Take one or two stones. Whoever takes the last one wins.
#[derive(Clone, Debug, PartialEq)]
pub struct Stones(pub u8, pub Seat);

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Take(pub u8);

impl Game for Stones {
    type Move = Take;

    fn seats(&self) -> usize {
        2
    }

    fn status(&self) -> Status {
        if self.0 == 0 { Status::Over(Outcome::win(self.1.next(2))) } else { Status::Turn(self.1) }
    }

    fn for_each_move(&self, f: impl FnMut(Take)) {
        (1..=self.0.min(2)).map(Take).for_each(f);
    }

    fn play_unchecked(&mut self, take: Take) {
        *self = Stones(self.0 - take.0, self.1.next(2));
    }
}

impl Playable for Stones {}

impl coach::Teachable for Stones {}

macro_rules! as_number {
    ($name:ident, $make:expr) => {
        impl fmt::Display for $name {
            fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                self.0.fmt(f)
            }
        }

        impl FromStr for $name {
            type Err = ParseError;

            fn from_str(text: &str) -> std::result::Result<$name, ParseError> {
                text.parse().map($make).map_err(|cause| ParseError::new("count", cause).at(1))
            }
        }
    };
}

as_number!(Take, Take);
as_number!(Stones, |left| Stones(left, Seat::FIRST));

impl Notation for Stones {
    fn position_text(&self) -> String {
        self.to_string()
    }

    fn seat_name(&self, seat: Seat) -> &'static str {
        ["north", "south"][seat.index()]
    }
}

impl Encode for Stones {
    fn move_space(&self) -> usize {
        2
    }

    fn move_index(&self, take: Take) -> usize {
        usize::from(take.0 - 1)
    }

    fn move_at(&self, index: usize) -> Option<Take> {
        [Take(1), Take(2)].get(index).copied()
    }

    fn plane_shape(&self) -> PlaneShape {
        PlaneShape { planes: 1, rows: 1, columns: 1 }
    }

    fn append_planes(&self, out: &mut Vec<f32>) {
        out.push(self.0.into());
    }

    fn transformed(&self, _: Symmetry) -> Stones {
        self.clone()
    }

    fn transformed_move(&self, take: Take, _: Symmetry) -> Take {
        take
    }
}

#[test]
fn it_gets_text_and_levels() -> Result {
    let mut history = History::new("8".parse::<Stones>()?);
    history.play_text("1 2")?;
    assert_eq!(Opponent::new(Level::MAX).choose(history.current())?, Take(2));
    Ok(())
}
