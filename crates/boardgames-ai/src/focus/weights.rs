//! The weights of each player count and goal.
//!
//! A file's body is little-endian `i16`s: the network's rows, its output weights, then the policy.
//! Its label is its [`slot`].

use super::Rules;
use super::features::{PATTERNS, ROWS, STACK_ROWS};
use super::network::{HIDDEN, Network, ROW, Row};
use super::policy::POLICY_WEIGHTS;
use crate::evaluator::weights_file::{HEADER_BYTES, Header, Kind, WeightsError};
use boardgames_core::MAX_SEATS;
use std::fmt;
use std::sync::{Arc, LazyLock};

const FILE_BYTES: usize = HEADER_BYTES + 2 * (ROWS * ROW + MAX_SEATS * HIDDEN + POLICY_WEIGHTS);
const KIND: Kind = Kind { game: "Focus", magic: *b"BGFOCNET", latest_version: 1 };

static FILES: [&[u8; FILE_BYTES]; 6] = [
    include_bytes!("../../weights/focus/2-full.bin"),
    include_bytes!("../../weights/focus/2-short.bin"),
    include_bytes!("../../weights/focus/3-full.bin"),
    include_bytes!("../../weights/focus/3-short.bin"),
    include_bytes!("../../weights/focus/4-full.bin"),
    include_bytes!("../../weights/focus/4-short.bin"),
];

/// The trained weights of the Focus evaluation for one player count and goal. Clones share
/// one copy.
///
/// `boardgames-train` makes them, and [`FocusEvaluator::weights`](super::FocusEvaluator::weights)
/// uses them.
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
        Weights { slot: slot(rules), file: FILES[slot(rules)][..].into() }
    }

    /// Reads a weights file.
    ///
    /// # Errors
    ///
    /// If the bytes are no Focus weights, are from a later release, or are damaged.
    pub fn from_bytes(file: &[u8]) -> Result<Weights, WeightsError> {
        let slot = (KIND.header(file)?.label as usize).min(FILES.len() - 1);
        KIND.check(file, Header::version_1(slot as u32), FILE_BYTES - HEADER_BYTES)?;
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

/// A network for each player count and goal.
#[derive(Clone)]
pub(super) struct Networks([Arc<Network>; 6]);

impl Networks {
    pub(super) fn embedded() -> Networks {
        static NETWORKS: LazyLock<Networks> =
            LazyLock::new(|| Networks(FILES.map(|file| read(file))));
        NETWORKS.clone()
    }

    #[inline(always)]
    pub(super) fn under(&self, rules: Rules) -> &Network {
        &self.0[slot(rules)]
    }

    pub(super) fn load(&mut self, weights: &Weights) {
        self.0[weights.slot] = read(&weights.file);
    }
}

#[inline(always)]
fn slot(rules: Rules) -> usize {
    (2 * (rules.players() - 2) + usize::from(rules.is_short())).min(5)
}

/// The weights for `rules` that have these numbers.
///
/// # Panics
///
/// If `numbers` are too few or too many for a weights file.
pub fn join_weights(rules: Rules, numbers: impl IntoIterator<Item = i16>) -> Weights {
    let body: Vec<u8> = numbers.into_iter().flat_map(i16::to_le_bytes).collect();
    Weights::from_bytes(&KIND.write(Header::version_1(slot(rules) as u32), &body))
        .expect("a fresh file is sound")
}

/// The numbers of `weights`.
pub fn split_weights(weights: &Weights) -> impl Iterator<Item = i16> {
    numbers(&weights.file)
}

fn numbers(file: &[u8]) -> impl Iterator<Item = i16> {
    file[HEADER_BYTES..].as_chunks().0.iter().map(|&bytes| i16::from_le_bytes(bytes))
}

/// The name of the file that serves these rules.
pub fn file_name(rules: Rules) -> String {
    format!("{}-{}.bin", rules.players(), if rules.is_short() { "short" } else { "full" })
}

fn read(file: &[u8]) -> Arc<Network> {
    let mut network = Network {
        rows: [Row::ZERO; ROWS],
        output: [[0; HIDDEN]; MAX_SEATS],
        policy: [0; POLICY_WEIGHTS],
    };
    let rows = network.rows.iter_mut().flat_map(|row| row.0.as_flattened_mut());
    let weights = rows.chain(network.output.as_flattened_mut()).chain(&mut network.policy);
    weights.zip(numbers(file)).for_each(|(weight, number)| *weight = number);
    // Incremental updates count on an empty square adding nothing.
    network.rows[..STACK_ROWS].iter_mut().step_by(PATTERNS).for_each(|row| *row = Row::ZERO);
    Arc::new(network)
}
