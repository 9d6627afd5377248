//! The weights file. docs/reversi-ai.md describes it.

use super::layout::{COUNT_ROWS, GROUP, Head, Layers, SPREAD_COLUMNS, STAGES, WIDTH};
use super::patterns::ROWS;

const MAGIC: [u8; 8] = *b"BGREVNET";
const VERSION: u32 = 1;
/// A cache line, so that the rows after it stay aligned.
pub(super) const HEADER_BYTES: usize = 64;
const ROWS_END: usize = HEADER_BYTES + ROWS * GROUP;
pub(super) const FILE_BYTES: usize =
    ROWS_END + COUNT_ROWS * WIDTH * 2 + STAGES * size_of::<Head>() + STAGES * SPREAD_COLUMNS * 2;

/// Why bytes were refused as [`Weights`](super::Weights).
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum WeightsError {
    /// The bytes do not start as a weights file does.
    #[error("not a Reversi weights file: it does not start with BGREVNET")]
    NotWeights,
    /// The file is in a format that this release does not read.
    #[error("the weights are in format {0}, and this release reads format {VERSION}")]
    Version(u32),
    /// The file is cut short, or has more after its end. This is its length in bytes.
    #[error("the weights file has {0} bytes, and must have {FILE_BYTES}")]
    Length(usize),
    /// Some byte differs from what was written.
    #[error("the weights file is damaged: its checksum does not match")]
    Checksum,
}

/// Each step is a bijection of the sum, so damage within one word is always found.
fn checksum(body: &[u8]) -> u64 {
    body.as_chunks().0.iter().fold(0, |sum: u64, &word| {
        (sum ^ u64::from_le_bytes(word)).wrapping_mul(0x9e37_79b9_7f4a_7c15).rotate_left(29)
    })
}

fn header(body: &[u8]) -> [u8; HEADER_BYTES] {
    let mut header = [0; HEADER_BYTES];
    header[..8].copy_from_slice(&MAGIC);
    header[8..12].copy_from_slice(&VERSION.to_le_bytes());
    header[16..24].copy_from_slice(&checksum(body).to_le_bytes());
    header
}

pub(super) fn check(file: &[u8]) -> Result<(), WeightsError> {
    let rest = file.strip_prefix(&MAGIC).ok_or(WeightsError::NotWeights)?;
    match rest.first_chunk().map(|&version| u32::from_le_bytes(version)) {
        Some(version) if version != VERSION => Err(WeightsError::Version(version)),
        _ if file.len() != FILE_BYTES => Err(WeightsError::Length(file.len())),
        _ if file[..HEADER_BYTES] != header(&file[HEADER_BYTES..]) => Err(WeightsError::Checksum),
        _ => Ok(()),
    }
}

/// The layers of a file that has the right length.
pub(super) fn read_layers(file: &[u8]) -> Box<Layers> {
    fn fill<T, const N: usize>(values: &mut [T], rest: &mut &[u8], read: fn([u8; N]) -> T) {
        let (bytes, after) = rest.split_at(N * values.len());
        values.iter_mut().zip(bytes.as_chunks().0).for_each(|(value, &bytes)| *value = read(bytes));
        *rest = after;
    }
    let (mut layers, rest) = (Layers::zero(), &mut &file[ROWS_END..]);
    fill(layers.counts.as_flattened_mut().as_flattened_mut(), rest, i16::from_le_bytes);
    for head in &mut layers.heads {
        fill(head.weights.as_flattened_mut(), rest, i16::from_le_bytes);
        fill(&mut head.biases, rest, i32::from_le_bytes);
        fill(&mut head.outputs, rest, i32::from_le_bytes);
    }
    fill(layers.spreads.as_flattened_mut(), rest, i16::from_le_bytes);
    layers
}

pub(super) fn write(rows: &[u8], layers: &Layers) -> Vec<u8> {
    let mut body = rows.to_vec();
    body.extend(
        layers.counts.as_flattened().as_flattened().iter().flat_map(|weight| weight.to_le_bytes()),
    );
    for head in &layers.heads {
        body.extend(head.weights.as_flattened().iter().flat_map(|weight| weight.to_le_bytes()));
        body.extend(head.biases.iter().chain(&head.outputs).flat_map(|value| value.to_le_bytes()));
    }
    body.extend(layers.spreads.as_flattened().iter().flat_map(|spread| spread.to_le_bytes()));
    [&header(&body), &body[..]].concat()
}
