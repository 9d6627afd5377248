use super::file::{self, FILE_BYTES};
use super::layout::{Layers, Rows};
use super::{Network, patterns::ROWS};
use crate::evaluator::weights_file::{HEADER_BYTES, WeightsError};
use std::{borrow::Cow, fmt, sync::Arc};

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
pub struct Weights(Arc<Loaded>);

struct Loaded {
    /// The file starts at `start`, on a cache line. Its rows are used where they lie.
    bytes: Cow<'static, [u8]>,
    start: usize,
    layers: Box<Layers>,
}

impl Weights {
    /// The weights that come with the library.
    #[cfg(feature = "reversi-weights")]
    pub fn embedded() -> Weights {
        #[repr(align(64))]
        struct Aligned([u8; FILE_BYTES]);
        static FILE: Aligned = Aligned(*include_bytes!("../../../weights/reversi.bin"));
        static SHARED: std::sync::OnceLock<Weights> = std::sync::OnceLock::new();
        SHARED.get_or_init(|| Weights::load(Cow::Borrowed(&FILE.0), 0)).clone()
    }

    /// The embedded weights, if this build has them.
    pub(crate) fn if_embedded() -> Option<Weights> {
        #[cfg(feature = "reversi-weights")]
        return Some(Weights::embedded());
        #[cfg(not(feature = "reversi-weights"))]
        None
    }

    /// Reads a weights file, or says how it is damaged.
    pub fn from_bytes(file: &[u8]) -> Result<Weights, WeightsError> {
        file::KIND.check(file)?;
        let mut bytes = vec![0; FILE_BYTES + HEADER_BYTES];
        let start = bytes.as_ptr().addr().wrapping_neg() % HEADER_BYTES;
        bytes[start..][..FILE_BYTES].copy_from_slice(file);
        Ok(Weights::load(Cow::Owned(bytes), start))
    }

    /// The weights file.
    pub fn as_bytes(&self) -> &[u8] {
        &self.0.bytes[self.0.start..][..FILE_BYTES]
    }

    fn load(bytes: Cow<'static, [u8]>, start: usize) -> Weights {
        let layers = file::read_layers(&bytes[start..]);
        Weights(Arc::new(Loaded { bytes, start, layers }))
    }

    #[inline(always)]
    pub(in crate::reversi) fn network(&self) -> Network<'_> {
        let (rows, layers) = split_weights(self);
        Network { rows, layers }
    }
}

/// The weights that have these numbers.
pub fn join_weights(rows: &Rows, layers: &Layers) -> Weights {
    Weights::from_bytes(&file::write(rows.as_flattened(), layers)).expect("a fresh file is sound")
}

/// The numbers of `weights`.
#[inline(always)]
pub fn split_weights(weights: &Weights) -> (&Rows, &Layers) {
    let rows = weights.as_bytes()[HEADER_BYTES..].as_chunks().0.first_chunk::<ROWS>();
    (rows.expect("the file's length was checked"), &weights.0.layers)
}

impl fmt::Debug for Weights {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Weights").finish_non_exhaustive()
    }
}
