//! The small values that have no notation.

use crate::{MAX_SEATS, Seat, SeatSet, focus::Rules};
use alloc::{format, string::String, vec::Vec};
use serde::{Deserialize, Deserializer, Serialize, Serializer, de};

/// Stores `$kind` as `$stored`, with a check on the way back.
macro_rules! stored_as {
    ($doc:literal, $kind:ty => $stored:ty, $store:expr, $load:expr) => {
        #[doc = $doc]
        impl Serialize for $kind {
            fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
                let store: fn($kind) -> $stored = $store;
                store(*self).serialize(serializer)
            }
        }

        impl<'de> Deserialize<'de> for $kind {
            fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
                let load: fn($stored) -> Result<$kind, String> = $load;
                load(<$stored>::deserialize(deserializer)?).map_err(de::Error::custom)
            }
        }
    };
}

stored_as!(
    "Stores the seat's number, from 0.",
    Seat => u8,
    |seat| seat.index() as u8,
    |number| Seat::new(number.into())
        .ok_or_else(|| format!("seat {number} is not from 0 to {}", MAX_SEATS - 1))
);

stored_as!(
    "Stores a list of seats.",
    SeatSet => Vec<Seat>,
    |seats| seats.iter().collect(),
    |seats| Ok(seats.into_iter().collect())
);

#[derive(Serialize, Deserialize)]
#[serde(rename = "Rules")]
struct StoredRules {
    players: u8,
    short: bool,
    up_to: bool,
    draw_after: Option<u32>,
}

stored_as!(
    "Stores `players`, `short`, `up_to` and `draw_after`.",
    Rules => StoredRules,
    |rules| StoredRules {
        players: rules.players() as u8,
        short: rules.is_short(),
        up_to: rules.is_up_to(),
        draw_after: rules.draw_limit(),
    },
    |stored| Rules::new(stored.players.into())
        .map(|rules| rules.short(stored.short).up_to(stored.up_to))
        .and_then(|rules| stored.draw_after.map_or(Ok(rules), |plies| rules.draw_after(plies)))
        .map_err(|error| format!("{error}"))
);
