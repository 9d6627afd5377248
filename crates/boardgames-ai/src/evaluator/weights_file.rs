//! The header that both games' weights files have. docs/formats.md describes it.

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
    #[error("the weights are in format {0}, which this release does not read")]
    Version(u32),
    /// The file is cut short, or has more after its end.
    #[error("the weights file has {found} bytes, and {}", lack(*found, *expected))]
    #[non_exhaustive]
    Length {
        /// The file's length in bytes.
        found: usize,
        /// The length that its format has. For a file that ends within its header, it is a guess.
        expected: usize,
    },
    /// Some byte differs from what was written.
    #[error("the weights file is damaged: its checksum does not match")]
    Checksum,
    /// The header describes a network that this release does not have.
    #[error("the weights file is damaged or too new: its network has an unknown shape")]
    Shape,
}

fn lack(found: usize, expected: usize) -> String {
    match found < HEADER_BYTES {
        true => "ends within its header".to_owned(),
        false => format!("must have {expected}"),
    }
}

/// One game's kind of weights file.
pub(crate) struct Kind {
    pub(crate) game: &'static str,
    pub(crate) magic: [u8; 8],
    pub(crate) latest_version: u32,
}

#[derive(Clone, Copy)]
pub(crate) struct Header {
    pub(crate) version: u32,
    pub(crate) label: u32,
    /// The network's sizes, and then zeros.
    pub(crate) shape: [u32; 10],
}

impl Header {
    pub(crate) fn version_1(label: u32) -> Header {
        Header { version: 1, label, shape: [0; 10] }
    }
}

impl Kind {
    /// What a file of this kind says of itself. Nothing after its version is checked yet.
    pub(crate) fn header(&self, file: &[u8]) -> Result<Header, WeightsError> {
        if !file.starts_with(&self.magic) {
            return Err(WeightsError::NotWeights { game: self.game });
        }
        // A file that ends within its header fails the check of its length.
        let word =
            |index| file.as_chunks().0.get(index).map_or(1, |&word| u32::from_le_bytes(word));
        let shape = std::array::from_fn(|index: usize| word(6 + index));
        match word(2) {
            version if version == 0 || version > self.latest_version => {
                Err(WeightsError::Version(version))
            }
            version => Ok(Header { version, label: word(3), shape }),
        }
    }

    /// Checks that `file` is `header` and the body of `body_bytes` that was written with it.
    pub(crate) fn check(
        &self,
        file: &[u8],
        header: Header,
        body_bytes: usize,
    ) -> Result<(), WeightsError> {
        let expected = HEADER_BYTES + body_bytes;
        if file.len() != expected {
            return Err(WeightsError::Length { found: file.len(), expected });
        }
        let (found, body) = file.split_at(HEADER_BYTES);
        (found == self.header_bytes(header, body)).then_some(()).ok_or(WeightsError::Checksum)
    }

    pub(crate) fn write(&self, header: Header, body: &[u8]) -> Vec<u8> {
        [&self.header_bytes(header, body), body].concat()
    }

    fn header_bytes(&self, Header { version, label, shape }: Header, body: &[u8]) -> Vec<u8> {
        debug_assert!(body.len().is_multiple_of(8), "the checksum covers whole words");
        let mut bytes = [&self.magic[..], &version.to_le_bytes(), &label.to_le_bytes()].concat();
        bytes.extend(checksum(label, body).to_le_bytes());
        bytes.extend(shape.into_iter().flat_map(u32::to_le_bytes));
        bytes
    }
}

/// Each step is a bijection of the sum, so damage within one word is always found.
pub(crate) fn checksum(label: u32, body: &[u8]) -> u64 {
    body.as_chunks().0.iter().fold(label.into(), |sum: u64, &word| {
        (sum ^ u64::from_le_bytes(word)).wrapping_mul(0x9e37_79b9_7f4a_7c15).rotate_left(29)
    })
}
