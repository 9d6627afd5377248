//! Positions, moves and squares are stored as their notation, and read by its parsers.

use crate::{AnyGame, AnyMove, Focus, Notation, ParseError, Reversi, focus, reversi};
use alloc::string::ToString;
use core::{fmt, marker::PhantomData, str::FromStr};
use serde::{Deserialize, Deserializer, Serialize, Serializer, de};

struct Parsed<T>(&'static str, PhantomData<T>);

impl<T: FromStr<Err = ParseError>> de::Visitor<'_> for Parsed<T> {
    type Value = T;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} as a string", self.0)
    }

    fn visit_str<E: de::Error>(self, text: &str) -> Result<T, E> {
        text.parse().map_err(E::custom)
    }
}

macro_rules! stored_as_text {
    ($($kind:ty: $name:literal, $text:ident;)*) => {$(
        #[doc = concat!("Stores ", $name, " as its text.")]
        impl Serialize for $kind {
            fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
                serializer.serialize_str(&self.$text())
            }
        }

        impl<'de> Deserialize<'de> for $kind {
            fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
                deserializer.deserialize_str(Parsed($name, PhantomData))
            }
        }
    )*};
}

stored_as_text! {
    AnyGame: "a position", position_text;
    AnyMove: "a move", to_string;
    Reversi: "a Reversi position", position_text;
    reversi::Move: "a Reversi move", to_string;
    reversi::Square: "a Reversi square", to_string;
    reversi::Color: "a Reversi colour", to_string;
    Focus: "a Focus position", position_text;
    focus::Move: "a Focus move", to_string;
    focus::Square: "a Focus square", to_string;
}
