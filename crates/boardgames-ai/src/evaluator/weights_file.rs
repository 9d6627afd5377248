//! The header that both games' weights files have. docs/formats.md describes it.

const VERSION: u32 = 1;
/// A cache line, so that the rows after it stay aligned.
pub(crate) const HEADER_BYTES: usize = 64;

/// Why bytes were refused as [Reversi's](crate::reversi::Weights) or
/// [Focus's](crate::focus::Weights) weights.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum WeightsError {
    /// The bytes do not start as this game's weights do.
    #[error("not a {game} weights file")]
    #[non_exhaustive]
    NotWeights {
        /// The game whose weights were expected.
        game: &'static str,
    },
    /// The file is in a format that this release does not read.
    #[error("the weights are in format {0}, and this release reads format {VERSION}")]
    Version(u32),
    /// The file is cut short, or has more after its end.
    #[error("the weights file has {found} bytes, and must have {expected}")]
    #[non_exhaustive]
    Length {
        /// The file's length in bytes.
        found: usize,
        /// The length that its format has.
        expected: usize,
    },
    /// Some byte differs from what was written.
    #[error("the weights file is damaged: its checksum does not match")]
    Checksum,
}

/// One game's kind of weights file.
pub(crate) struct Kind {
    pub(crate) game: &'static str,
    pub(crate) magic: [u8; 8],
    pub(crate) file_bytes: usize,
    /// How many different labels a file may have.
    pub(crate) labels: u32,
}

impl Kind {
    /// The label of a sound file.
    pub(crate) fn check(&self, file: &[u8]) -> Result<u32, WeightsError> {
        let word = |at| file.get(at..)?.first_chunk().map(|&bytes| u32::from_le_bytes(bytes));
        match (word(8), word(12)) {
            _ if !file.starts_with(&self.magic) => {
                Err(WeightsError::NotWeights { game: self.game })
            }
            (Some(version), _) if version != VERSION => Err(WeightsError::Version(version)),
            (_, Some(label)) if file.len() == self.file_bytes => {
                let (header, body) = file.split_at(HEADER_BYTES);
                let is_sound = label < self.labels && header == self.header(label, body);
                is_sound.then_some(label).ok_or(WeightsError::Checksum)
            }
            _ => Err(WeightsError::Length { found: file.len(), expected: self.file_bytes }),
        }
    }

    pub(crate) fn write(&self, label: u32, body: &[u8]) -> Vec<u8> {
        [&self.header(label, body), body].concat()
    }

    fn header(&self, label: u32, body: &[u8]) -> [u8; HEADER_BYTES] {
        let mut header = [0; HEADER_BYTES];
        header[..8].copy_from_slice(&self.magic);
        header[8..12].copy_from_slice(&VERSION.to_le_bytes());
        header[12..16].copy_from_slice(&label.to_le_bytes());
        header[16..24].copy_from_slice(&checksum(label, body).to_le_bytes());
        header
    }
}

/// Each step is a bijection of the sum, so damage within one word is always found.
fn checksum(label: u32, body: &[u8]) -> u64 {
    body.as_chunks().0.iter().fold(label.into(), |sum: u64, &word| {
        (sum ^ u64::from_le_bytes(word)).wrapping_mul(0x9e37_79b9_7f4a_7c15).rotate_left(29)
    })
}
