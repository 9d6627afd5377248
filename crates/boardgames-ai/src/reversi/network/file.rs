//! The body of the weights file. docs/formats.md describes it.

use super::layout::{COUNT_ROWS, GROUP, Head, Layers, SPREAD_COLUMNS, STAGES, WIDTH};
use super::patterns::ROWS;
use crate::evaluator::weights_file::{HEADER_BYTES, Kind};

pub(super) const KIND: Kind =
    Kind { game: "Reversi", magic: *b"BGREVNET", file_bytes: FILE_BYTES, labels: 1 };
const ROWS_END: usize = HEADER_BYTES + ROWS * GROUP;
pub(super) const FILE_BYTES: usize =
    ROWS_END + COUNT_ROWS * WIDTH * 2 + STAGES * size_of::<Head>() + STAGES * SPREAD_COLUMNS * 2;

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
    KIND.write(0, &body)
}
