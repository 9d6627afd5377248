//! A loaded weights file, of either format.

use super::features::Features;
use super::layers::{self, Block, Head, ROW, Row};
use super::numbers::Numbers;
use super::patterns::Patterns;
use super::probcut::{DEPTHS, Deviations};
use super::{DISC, Evaluation, STAGES, file, stage, v1};
use crate::evaluator::Replica;
use crate::evaluator::weights_file::{HEADER_BYTES, WeightsError};
use crate::reversi::board::{Board, NO_SQUARE};
use boardgames_core::internals::Isa;
use std::{array::from_fn, borrow::Cow, fmt, sync::Arc};

/// The trained weights of the Reversi evaluation. Clones share one copy.
///
/// The default feature `reversi-weights` embeds ours, and `boardgames-train` makes others.
///
/// ```
/// use boardgames_ai::reversi::Weights;
///
/// let error = Weights::from_bytes(b"GIF89a").unwrap_err();
/// assert_eq!(error.to_string(), "not a Reversi weights file");
/// ```
#[derive(Clone)]
#[doc(alias = "NNUE")]
pub struct Weights(Arc<Network>);

pub(in crate::reversi) struct Network {
    /// The file starts at `start`, on a cache line. Its rows are used where they lie.
    bytes: Cow<'static, [u8]>,
    start: usize,
    layers: Layers,
    pub(in crate::reversi) deviations: Deviations,
    replica: Replica<Network>,
}

enum Layers {
    V1(Box<v1::Layers>),
    V2(Box<[Head; STAGES]>),
}

impl Weights {
    /// The weights that come with the library.
    #[cfg(feature = "reversi-weights")]
    pub fn embedded() -> Weights {
        #[repr(align(64))]
        struct Aligned<T: ?Sized>(T);
        static FILE: &Aligned<[u8]> = &Aligned(*include_bytes!("../../../weights/reversi.bin"));
        static SHARED: std::sync::OnceLock<Weights> = std::sync::OnceLock::new();
        SHARED.get_or_init(|| Weights(Arc::new(Network::load(Cow::Borrowed(&FILE.0), 0)))).clone()
    }

    /// The embedded weights, if this build has them.
    pub(crate) fn if_embedded() -> Option<Weights> {
        #[cfg(feature = "reversi-weights")]
        return Some(Weights::embedded());
        #[cfg(not(feature = "reversi-weights"))]
        None
    }

    /// Reads a weights file of this release or an earlier one.
    ///
    /// # Errors
    ///
    /// If the bytes are no Reversi weights, are from a later release, or are damaged.
    pub fn from_bytes(file: &[u8]) -> Result<Weights, WeightsError> {
        file::check(file)?;
        Ok(Weights(Arc::new(Network::load_copy(file))))
    }

    /// The replica for helper threads, or these weights if they have none.
    pub(in crate::reversi) fn replica(&self) -> Weights {
        let file = self.as_bytes();
        let make = || Network { replica: Replica::none(), ..Network::load_copy(file) };
        self.0.replica.get_or_make(file.len(), make).map_or_else(|| self.clone(), Weights)
    }

    /// The weights file.
    pub fn as_bytes(&self) -> &[u8] {
        &self.0.bytes[self.0.start..]
    }

    #[inline(always)]
    pub(in crate::reversi) fn network(&self) -> &Network {
        &self.0
    }
}

impl fmt::Debug for Weights {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Weights").finish_non_exhaustive()
    }
}

impl Network {
    fn load_copy(file: &[u8]) -> Network {
        let mut bytes = Vec::<u8>::with_capacity(file.len() + HEADER_BYTES);
        let start = bytes.as_ptr().addr().wrapping_neg() % HEADER_BYTES;
        bytes.resize(start, 0);
        bytes.extend_from_slice(file);
        Network::load(Cow::Owned(bytes), start)
    }

    fn load(bytes: Cow<'static, [u8]>, start: usize) -> Network {
        let header = file::KIND.header(&bytes[start..]).expect("the file is sound");
        let blocks = file::blocks(&header);
        let row_bytes = blocks.map_or(v1::ROWS * ROW, |blocks| blocks * size_of::<Block>());
        let mut numbers = Numbers(&bytes[start + HEADER_BYTES + row_bytes..]);
        let layers = match blocks {
            None => Layers::V1(Box::new(v1::Layers::read(&mut numbers))),
            Some(blocks) => Layers::V2(Box::new(from_fn(|_| numbers.read_head(blocks)))),
        };
        let mut deviations = numbers.read_deviations();
        if blocks.is_none() {
            // Format 1 has no gaps to exact scores. Those of its deepest searches stand in.
            deviations.0[0] = [deviations.0[stage(20)][DEPTHS - 1]; DEPTHS];
        }
        Network { bytes, start, layers, deviations, replica: Replica::new() }
    }

    /// The rows, and what follows them in the file.
    #[inline(always)]
    fn rows(&self) -> &[Row] {
        self.bytes[self.start + HEADER_BYTES..].as_chunks().0
    }

    /// Evaluates a position, whose legal squares are `moves`. It is out of line to keep the
    /// searchers small.
    #[inline(never)]
    pub(in crate::reversi) fn evaluate(
        &self,
        isa: impl Isa,
        board: Board,
        patterns: &Patterns,
        moves: u64,
    ) -> Evaluation {
        isa.run(
            #[inline(always)]
            move || {
                let moves = [moves, board.passed().moves(isa)];
                match &self.layers {
                    _ if moves[0] == 0 => {
                        self.evaluate_without_move(isa, board, patterns, moves[1])
                    }
                    Layers::V1(layers) => {
                        let rows = self.rows().first_chunk().expect("the file is sound");
                        let score = layers.forward(isa, rows, patterns, board.empty(), moves);
                        Evaluation { score, uncertainty: DISC }
                    }
                    Layers::V2(heads) => {
                        let features = Features::of(patterns, board.empty(), moves);
                        let head = &heads[stage(board.empties())];
                        layers::forward(isa, self.rows().as_chunks().0, head, &features)
                    }
                }
            },
        )
    }

    #[cold]
    fn evaluate_without_move(
        &self,
        isa: impl Isa,
        board: Board,
        patterns: &Patterns,
        replies: u64,
    ) -> Evaluation {
        if replies == 0 {
            return Evaluation { score: board.margin() * DISC, uncertainty: DISC };
        }
        let passed = self.evaluate(isa, board.passed(), &patterns.after(NO_SQUARE, 0), replies);
        Evaluation { score: -passed.score, ..passed }
    }
}

/// How many rows of bytes format 1 has.
pub const V1_ROWS: usize = v1::ROWS;

/// Those rows, of `weights` that are of format 1.
pub fn v1_rows(weights: &Weights) -> &[Row] {
    &weights.network().rows()[..V1_ROWS]
}

/// The numbers of a weights file of the latest format.
#[derive(Clone, Debug)]
pub struct Parameters {
    /// The first layer, block after block.
    pub rows: Vec<Row>,
    /// A head for each stage.
    pub heads: [Head; STAGES],
    /// ProbCut's.
    pub deviations: Deviations,
}

impl Parameters {
    /// The most units that the first layer may have.
    pub const MAX_WIDTH: usize = file::MAX_BLOCKS * ROW;

    /// The numbers of `weights`, unless they are of format 1.
    pub fn of(weights: &Weights) -> Option<Parameters> {
        let network = weights.network();
        let Layers::V2(heads) = &network.layers else { return None };
        let blocks: &[Block] = network.rows().as_chunks().0;
        let rows = blocks.as_flattened().to_vec();
        Some(Parameters { rows, heads: (**heads).clone(), deviations: network.deviations })
    }

    /// The weights that have these numbers.
    ///
    /// # Panics
    ///
    /// If they make no sound file: the heads must be as wide as the rows.
    pub fn to_weights(&self) -> Weights {
        let file = file::write(self.rows.as_chunks().0, &self.heads, &self.deviations);
        Weights::from_bytes(&file).expect("a fresh file is sound")
    }
}

#[cfg(all(test, feature = "reversi-weights"))]
mod tests {
    use super::*;

    #[test]
    fn weights_have_one_replica_and_it_has_none() {
        let weights = Weights::embedded();
        let replica = weights.replica();
        assert!(replica.as_bytes() == weights.as_bytes());
        assert_ne!(replica.as_bytes().as_ptr(), weights.as_bytes().as_ptr());
        for again in [weights.replica(), replica.replica()] {
            assert_eq!(again.as_bytes().as_ptr(), replica.as_bytes().as_ptr());
        }
    }
}
