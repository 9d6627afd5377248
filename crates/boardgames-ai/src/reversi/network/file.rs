//! The body of the weights file. docs/formats.md describes it.

use super::features::ROWS;
use super::layers::{Block, Column, Head, ROW, SECOND, THIRD};
use super::numbers::Numbers;
use super::probcut::{DEPTHS, Deviations};
use super::{STAGES, v1};
use crate::evaluator::weights_file::{HEADER_BYTES, Header, Kind, WeightsError};

pub(super) const KIND: Kind = Kind { game: "Reversi", magic: *b"BGREVNET", latest_version: 2 };

/// The most blocks that a first layer may have.
pub(super) const MAX_BLOCKS: usize = 8;
const DEVIATION_BYTES: usize = 2 * STAGES * DEPTHS;

fn header(blocks: usize) -> Header {
    let mut shape = [0; 10];
    shape[..5]
        .copy_from_slice(&[ROWS, blocks * ROW, SECOND, THIRD, STAGES].map(|size| size as u32));
    Header { version: 2, label: 0, shape }
}

/// How many blocks a file with this header has. Format 1 has none.
pub(super) fn blocks(header: &Header) -> Option<usize> {
    (header.version > 1).then_some(header.shape[1] as usize / ROW)
}

pub(super) fn check(file: &[u8]) -> Result<(), WeightsError> {
    let found = KIND.header(file)?;
    let Some(blocks) = blocks(&found) else {
        let body_bytes = v1::ROWS * ROW + v1::LAYER_BYTES + DEVIATION_BYTES;
        return KIND.check(file, Header::version_1(0), body_bytes);
    };
    let blocks = blocks.clamp(1, MAX_BLOCKS);
    if file.len() >= HEADER_BYTES && found.shape[..5] != header(blocks).shape[..5] {
        return Err(WeightsError::Shape);
    }
    let shorts = 2 * blocks * ROW * SECOND + SECOND * THIRD + 2 * (SECOND + THIRD);
    let head_bytes = 2 * shorts + 4 * (SECOND + THIRD + 2);
    let body_bytes = blocks * size_of::<Block>() + STAGES * head_bytes + DEVIATION_BYTES;
    KIND.check(file, header(blocks), body_bytes)
}

impl Numbers<'_> {
    fn read_columns<const V: usize>(&mut self, columns: &mut [Column<V>]) {
        for column in columns {
            self.read_i16s(column.0.as_flattened_mut().as_flattened_mut());
        }
    }

    pub(super) fn read_head(&mut self, blocks: usize) -> Head {
        let mut head = Head::zero(blocks);
        self.read_columns(head.second.as_flattened_mut());
        self.read_i32s(head.second_biases.as_flattened_mut());
        self.read_columns(&mut head.third);
        self.read_i32s(head.third_biases.as_flattened_mut());
        for output in &mut head.outputs {
            self.read_i16s(output.weights.as_flattened_mut());
            self.read_i32s(std::slice::from_mut(&mut output.bias));
        }
        head
    }

    pub(super) fn read_deviations(&mut self) -> Deviations {
        let mut deviations = Deviations([[0; DEPTHS]; STAGES]);
        self.read_i16s(deviations.0.as_flattened_mut());
        deviations
    }
}

pub(super) fn write(blocks: &[Block], heads: &[Head; STAGES], deviations: &Deviations) -> Vec<u8> {
    fn shorts(values: &[i16]) -> impl Iterator<Item = u8> {
        values.iter().flat_map(|value| value.to_le_bytes())
    }
    fn columns<const V: usize>(columns: &[Column<V>]) -> impl Iterator<Item = u8> {
        columns.iter().flat_map(|column| shorts(column.0.as_flattened().as_flattened()))
    }
    fn longs(values: &[[i32; 8]]) -> impl Iterator<Item = u8> {
        values.as_flattened().iter().flat_map(|value| value.to_le_bytes())
    }
    let mut body = blocks.as_flattened().as_flattened().to_vec();
    for head in heads {
        body.extend(columns(head.second.as_flattened()).chain(longs(&head.second_biases)));
        body.extend(columns(&head.third).chain(longs(&head.third_biases)));
        for output in &head.outputs {
            body.extend(shorts(output.weights.as_flattened()).chain(output.bias.to_le_bytes()));
        }
    }
    body.extend(shorts(deviations.0.as_flattened()));
    KIND.write(header(blocks.len()), &body)
}
