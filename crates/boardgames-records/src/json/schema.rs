//! The fields of a saved game. Files hold these names, so fields may be added but never changed.

use serde::de::{DeserializeOwned, Deserializer};
use serde::{Deserialize, Serialize};
use serde_json::value::RawValue;
use std::collections::BTreeMap;

/// Raised only by a change that an older reader would misread. Unknown fields are ignored.
pub(super) const VERSION: u64 = 1;

/// Read before the rest, which another version may lay out differently.
#[derive(Deserialize)]
pub(super) struct Versioned {
    pub version: Option<u64>,
}

#[derive(Serialize, Deserialize)]
pub(super) struct Saved {
    pub version: u64,
    pub game: Option<String>,
    pub start: Option<String>,
    pub moves: Vec<String>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub redo: Vec<String>,
    pub position: Option<String>,
    #[serde(default)]
    pub players: Vec<SavedPlayer>,
    /// Follows from the moves, and is written for other programs' sake.
    #[serde(skip_deserializing)]
    pub outcome: Option<SavedOutcome>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub ending: Option<SavedEnding>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub stated_result: Option<SavedResult>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub komi: Option<f64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub event: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub site: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub date: Option<String>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub notes: Vec<SavedNote>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub scores: Vec<SavedScore>,
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    pub fields: BTreeMap<String, String>,
    #[serde(default = "Lenient::new", skip_serializing_if = "Lenient::is_empty")]
    pub tags: Lenient<SavedTag>,
    #[serde(default = "Lenient::new", skip_serializing_if = "Lenient::is_empty")]
    pub comments: Lenient<SavedComment>,
}

/// A list that reads as `None` from a value of another shape.
#[derive(Serialize)]
pub(super) struct Lenient<T>(pub Option<Vec<T>>);

impl<T> Lenient<T> {
    fn new() -> Lenient<T> {
        Lenient(Some(Vec::new()))
    }

    fn is_empty(&self) -> bool {
        self.0.as_ref().is_none_or(Vec::is_empty)
    }
}

impl<'de, T: DeserializeOwned> Deserialize<'de> for Lenient<T> {
    fn deserialize<D: Deserializer<'de>>(input: D) -> Result<Lenient<T>, D::Error> {
        let text = <&RawValue>::deserialize(input)?.get();
        Ok(Lenient(serde_json::from_str(text).ok()))
    }
}

#[derive(Serialize, Deserialize)]
pub(super) struct SavedTag {
    pub name: String,
    pub value: String,
}

#[derive(Serialize, Deserialize)]
pub(super) struct SavedComment {
    /// The ply that it follows, or 0.
    pub ply: usize,
    pub text: String,
}

#[derive(Serialize, Deserialize)]
pub(super) struct SavedPlayer {
    pub color: Option<String>,
    pub name: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub level: Option<u8>,
    /// Any value is taken, since the first release ignored a field of this name.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub strength: Option<serde_json::Value>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub seed: Option<SavedSeed>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub rating: Option<f64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub clock: Option<SavedClock>,
}

/// Written as digits in a string, because JavaScript rounds numbers from 2^53 on.
#[derive(Serialize, Deserialize)]
#[serde(untagged, expecting = "a seed must be a whole number, best written as a string")]
pub(super) enum SavedSeed {
    Digits(String),
    Number(u64),
}

/// In seconds.
#[derive(Serialize, Deserialize)]
pub(super) struct SavedClock {
    pub main: f64,
    #[serde(default)]
    pub increment: f64,
    #[serde(default)]
    pub grace: f64,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub left: Option<f64>,
}

#[derive(Serialize)]
pub(super) struct SavedOutcome {
    pub winners: Vec<&'static str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub margin: Option<i32>,
}

#[derive(Serialize, Deserialize)]
#[serde(tag = "kind", rename_all = "snake_case")]
pub(super) enum SavedEnding {
    Resigned { color: String },
    OutOfTime { color: String },
    Agreed,
}

#[derive(Serialize, Deserialize)]
#[serde(tag = "kind", rename_all = "snake_case")]
pub(super) enum SavedResult {
    Discs { black: u8, white: u8 },
    Margin { margin: f64 },
    Winner { color: String },
    Draw,
}

#[derive(Serialize, Deserialize)]
pub(super) struct SavedNote {
    /// From 1.
    pub ply: usize,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub eval: Option<f64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub seconds: Option<f64>,
}

#[derive(Serialize, Deserialize)]
pub(super) struct SavedScore {
    pub r#move: String,
    pub score: i32,
}
