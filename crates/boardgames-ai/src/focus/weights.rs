//! The weights of each player count and goal.
//!
//! A file is little-endian `i16`s: the network's rows, its output weights, then the policy.

use super::Rules;
use super::features::{PATTERNS, ROWS, STACK_ROWS};
use super::network::{HIDDEN, LANES, Network, Row};
use super::policy::POLICY_WEIGHTS;
use crate::MAX_SEATS;
use std::sync::{Arc, LazyLock};

const FILE_BYTES: usize = 2 * (ROWS * LANES + MAX_SEATS * HIDDEN + POLICY_WEIGHTS);

static FILES: [&[u8; FILE_BYTES]; 6] = [
    include_bytes!("weights/2-full.bin"),
    include_bytes!("weights/2-short.bin"),
    include_bytes!("weights/3-full.bin"),
    include_bytes!("weights/3-short.bin"),
    include_bytes!("weights/4-full.bin"),
    include_bytes!("weights/4-short.bin"),
];

/// Bytes that are not a file of Focus weights from this release's `boardgames-train`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("Focus weights are {FILE_BYTES} bytes long, not {length}")]
pub struct WeightsError {
    length: usize,
}

/// A network for each player count and goal.
#[derive(Clone)]
pub(super) struct Weights([Arc<Network>; 6]);

impl Weights {
    pub(super) fn built_in() -> Weights {
        static WEIGHTS: LazyLock<Weights> = LazyLock::new(|| Weights(FILES.map(read)));
        WEIGHTS.clone()
    }

    #[inline(always)]
    pub(super) fn under(&self, rules: Rules) -> &Network {
        &self.0[slot(rules)]
    }

    pub(super) fn load(&mut self, rules: Rules, bytes: &[u8]) -> Result<(), WeightsError> {
        let file = bytes.try_into().map_err(|_| WeightsError { length: bytes.len() })?;
        self.0[slot(rules)] = read(file);
        Ok(())
    }
}

#[inline(always)]
fn slot(rules: Rules) -> usize {
    (2 * (rules.players() - 2) + usize::from(rules.is_short())).min(5)
}

/// The built-in file that serves these rules.
pub fn built_in_file(rules: Rules) -> &'static [u8] {
    FILES[slot(rules)]
}

/// The name of the file that serves these rules.
pub fn file_name(rules: Rules) -> String {
    format!("{}-{}.bin", rules.players(), if rules.is_short() { "short" } else { "full" })
}

fn read(file: &[u8; FILE_BYTES]) -> Arc<Network> {
    let mut network = Network {
        rows: [Row::ZERO; ROWS],
        output: [[0; HIDDEN]; MAX_SEATS],
        policy: [0; POLICY_WEIGHTS],
    };
    let rows = network.rows.iter_mut().flat_map(|row| row.0.as_flattened_mut());
    let weights = rows.chain(network.output.as_flattened_mut()).chain(&mut network.policy);
    for (weight, bytes) in weights.zip(file.as_chunks().0) {
        *weight = i16::from_le_bytes(*bytes);
    }
    // Incremental updates count on an empty square adding nothing.
    network.rows[..STACK_ROWS].iter_mut().step_by(PATTERNS).for_each(|row| *row = Row::ZERO);
    Arc::new(network)
}
