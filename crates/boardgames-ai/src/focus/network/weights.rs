//! The weights of each player count and goal. docs/formats.md describes the file.

use super::features::{FORMAT_2_ROWS, VALUE_ROWS};
use super::layers::{HIDDEN, Layers, NUMBERS, WIDTH};
use super::move_features::POLICY_ROWS;
use super::packing::{holds, pack, unpack};
use super::{Network, Version, slot, v1};
use crate::evaluator::Replica;
use crate::evaluator::weights_file::{HEADER_BYTES, Header, Kind, WeightsError};
use crate::focus::Rules;
use std::fmt;
use std::sync::{Arc, OnceLock};

const KIND: Kind = Kind { game: "Focus", magic: *b"BGFOCNET", latest_version: 3 };
/// How many numbers weights of format 2 have.
pub const FORMAT_2_NUMBERS: usize = NUMBERS - (VALUE_ROWS - FORMAT_2_ROWS) * WIDTH;

static FILES: [&[u8]; 6] = [
    include_bytes!("../../../weights/focus/2-full.bin"),
    include_bytes!("../../../weights/focus/2-short.bin"),
    include_bytes!("../../../weights/focus/3-full.bin"),
    include_bytes!("../../../weights/focus/3-short.bin"),
    include_bytes!("../../../weights/focus/4-full.bin"),
    include_bytes!("../../../weights/focus/4-short.bin"),
];

/// The trained weights of the Focus evaluation for one player count and goal. Clones share
/// one copy.
///
/// `boardgames-train` makes them, and
/// [`FocusEvaluator::weights`](crate::focus::FocusEvaluator::weights) uses them.
///
/// ```
/// use boardgames_ai::focus::{Rules, Weights};
///
/// let weights = Weights::embedded(Rules::THREE_PLAYERS);
/// let again = Weights::from_bytes(weights.as_bytes())?;
/// assert!(again.suits(Rules::THREE_PLAYERS.up_to(true)) && !again.suits(Rules::TWO_PLAYERS));
/// # Ok::<(), boardgames_ai::WeightsError>(())
/// ```
#[derive(Clone)]
pub struct Weights {
    slot: usize,
    file: Arc<[u8]>,
}

impl Weights {
    /// The weights that come with the library for the player count and goal of `rules`.
    pub fn embedded(rules: Rules) -> Weights {
        Weights { slot: slot(rules), file: FILES[slot(rules)].into() }
    }

    /// Reads a weights file of this release or an earlier one.
    ///
    /// # Errors
    ///
    /// If the bytes are no Focus weights, are from a later release, or are damaged.
    pub fn from_bytes(file: &[u8]) -> Result<Weights, WeightsError> {
        let found = KIND.header(file)?;
        let slot = (found.label as usize).min(FILES.len() - 1);
        let words = (found.shape[5] as usize).min(NUMBERS);
        let (expected, body_bytes) = match found.version {
            1 => (Header::version_1(slot as u32), 2 * v1::NUMBERS),
            2 => (Header { version: 2, ..header(slot, FORMAT_2_ROWS, 0) }, 2 * FORMAT_2_NUMBERS),
            _ => (header(slot, VALUE_ROWS, words), 8 * words),
        };
        if found.version > 1
            && file.len() >= HEADER_BYTES
            && found.shape[..5] != expected.shape[..5]
        {
            return Err(WeightsError::Shape);
        }
        KIND.check(file, expected, body_bytes)?;
        if found.version == 3 && !holds(&file[HEADER_BYTES..], NUMBERS) {
            return Err(WeightsError::Shape);
        }
        Ok(Weights { slot, file: file.into() })
    }

    /// The weights file.
    pub fn as_bytes(&self) -> &[u8] {
        &self.file
    }

    /// Whether they are for the player count and goal of `rules`.
    pub fn suits(&self, rules: Rules) -> bool {
        self.slot == slot(rules)
    }
}

impl fmt::Debug for Weights {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Weights").finish_non_exhaustive()
    }
}

/// A user's network, or a replica, for each player count and goal. Where there is none, the
/// embedded one serves.
#[derive(Clone, Default)]
pub(in crate::focus) struct Networks([Option<Arc<Network>>; 6]);

impl Networks {
    #[inline(always)]
    pub(in crate::focus) fn under(&self, rules: Rules) -> &Network {
        static EMBEDDED: [OnceLock<Network>; 6] = [const { OnceLock::new() }; 6];
        let slot = slot(rules);
        self.0[slot].as_deref().unwrap_or_else(|| EMBEDDED[slot].get_or_init(|| read(FILES[slot])))
    }

    pub(in crate::focus) fn load(&mut self, weights: &Weights) {
        self.0[weights.slot] = Some(Arc::new(read(&weights.file)));
    }

    pub(in crate::focus) fn use_replica(&mut self, rules: Rules) {
        let network = self.under(rules);
        let bytes = NUMBERS * size_of::<i16>();
        let make = || Network { version: network.version.clone(), replica: Replica::none() };
        if let Some(replica) = network.replica.get_or_make(bytes, make) {
            self.0[slot(rules)] = Some(replica);
        }
    }
}

fn header(slot: usize, value_rows: usize, words: usize) -> Header {
    let shape = [value_rows, WIDTH, HIDDEN, POLICY_ROWS, HIDDEN, words, 0, 0, 0, 0];
    Header { version: 3, label: slot as u32, shape: shape.map(|size| size as u32) }
}

/// The weights for `rules` that have these numbers.
///
/// # Panics
///
/// If `numbers` are too few or too many for a weights file.
pub fn join_weights(rules: Rules, numbers: impl IntoIterator<Item = i16>) -> Weights {
    let numbers: Vec<i16> = numbers.into_iter().collect();
    assert_eq!(numbers.len(), NUMBERS, "a network has a fixed count of numbers");
    let body = pack(numbers);
    let file = KIND.write(header(slot(rules), VALUE_ROWS, body.len() / 8), &body);
    Weights::from_bytes(&file).expect("a fresh file is sound")
}

/// The numbers of `weights`, unless they are of format 1.
pub fn split_weights(weights: &Weights) -> Option<Vec<i16>> {
    numbers(&weights.file)
}

/// The numbers of format 2, with zeros for the rows that it lacks. They give the same scores.
pub fn widen_format_2<T: Clone + Default>(mut numbers: Vec<T>) -> Vec<T> {
    let (end, zeros) = (FORMAT_2_ROWS * WIDTH, vec![T::default(); NUMBERS - FORMAT_2_NUMBERS]);
    numbers.splice(end..end, zeros);
    numbers
}

/// The name of the file that serves these rules.
pub fn file_name(rules: Rules) -> String {
    format!("{}-{}.bin", rules.players(), if rules.is_short() { "short" } else { "full" })
}

fn numbers(file: &[u8]) -> Option<Vec<i16>> {
    match KIND.header(file).ok()?.version {
        1 => None,
        2 => Some(widen_format_2(plain_numbers(file).collect())),
        _ => Some(unpack(&file[HEADER_BYTES..]).take(NUMBERS).collect()),
    }
}

/// The body of format 1 or 2.
fn plain_numbers(file: &[u8]) -> impl Iterator<Item = i16> {
    file[HEADER_BYTES..].as_chunks().0.iter().map(|&bytes| i16::from_le_bytes(bytes))
}

fn read(file: &[u8]) -> Network {
    let version = match numbers(file) {
        None => Version::One(Box::new(v1::Layers::read(plain_numbers(file)))),
        Some(numbers) => Version::Later(Box::new(Layers::read(numbers.into_iter()))),
    };
    Network { version, replica: Replica::new() }
}
