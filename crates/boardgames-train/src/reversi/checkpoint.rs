//! The model as a weights file, and at full precision between rounds.

use super::model::Model;
use crate::folder::Folder;
use crate::rounds::Trainer;
use anyhow::{Result, bail, ensure};
use boardgames_ai::reversi::Weights;
use boardgames_ai::reversi::training::*;

const MAGIC: [u8; 8] = *b"BGREVCP1";
const CHECKPOINT: &str = "checkpoint.bin";

/// A model that has been fitted to the games up to `round`.
pub struct Checkpoint {
    pub round: u32,
    pub model: Model,
}

impl Checkpoint {
    /// The folder's checkpoint, if it has one.
    pub fn load(folder: &Folder) -> Result<Option<Checkpoint>> {
        let path = folder.file(CHECKPOINT);
        let name = path.display();
        let Some(bytes) = Folder::read_if_there(&path)? else { return Ok(None) };
        let Some(([round, words @ ..], [])) = bytes.strip_prefix(&MAGIC).map(<[u8]>::as_chunks)
        else {
            bail!("{name} is no checkpoint");
        };
        let mut model = Model::untrained();
        ensure!(words.len() == model.values().count(), "{name} has the wrong length");
        for (value, &word) in model.values().zip(words) {
            *value = f32::from_le_bytes(word);
            ensure!(value.abs() < 1e6, "{name} is damaged: it has the weight {value}");
        }
        Ok(Some(Checkpoint { round: u32::from_le_bytes(*round), model }))
    }

    /// Writes the weights and then the checkpoint, so that a kill between them repeats the fit.
    pub fn save(&mut self, folder: &Folder) -> Result<()> {
        folder.replace(&self.weights_path(folder), self.model.to_weights().as_bytes())?;
        let mut bytes = [&MAGIC[..], &self.round.to_le_bytes()].concat();
        self.model.values().for_each(|value| bytes.extend(value.to_le_bytes()));
        folder.replace(&folder.file(CHECKPOINT), &bytes)
    }
}

const FIRST: f32 = FIRST_ONE as f32;
const LATER: f32 = LATER_ONE as f32;

impl Model {
    fn values(&mut self) -> impl Iterator<Item = &mut f32> {
        let heads = self.heads.iter_mut().flat_map(|head| {
            let weights = head.weights.as_flattened_mut().iter_mut().flat_map(|group| &mut group.0);
            weights.chain(&mut head.biases).chain(&mut head.outputs)
        });
        let groups = self.rows.iter_mut().chain(self.counts.as_flattened_mut());
        groups.flat_map(|group| &mut group.0).chain(heads).chain(self.spreads.as_flattened_mut())
    }

    pub fn to_weights(&self) -> Weights {
        let byte = |weight: f32| (weight * FIRST).round() as i8 as u8;
        let rows: Vec<_> = self.rows.iter().map(|row| row.0.map(byte)).collect();
        let mut layers = Layers::zero();
        for (whole, group) in
            layers.counts.as_flattened_mut().iter_mut().zip(self.counts.as_flattened())
        {
            *whole = group.0.map(|weight| (weight * FIRST).round() as i16);
        }
        for (whole, head) in layers.heads.iter_mut().zip(&self.heads) {
            for (input, unit) in connections() {
                let weight = head.weights[unit][input / GROUP].0[input % GROUP];
                whole.weights[input / 4][4 * unit + input % 4] = (weight * LATER).round() as i16;
            }
            whole.biases = head.biases.map(|bias| (bias * FIRST * LATER).round() as i32);
            whole.outputs = head.outputs.map(|weight| (weight * LATER).round() as i32);
        }
        layers.spreads =
            self.spreads.map(|stage| stage.map(|discs| (discs * DISC as f32).round() as i16));
        join_weights(rows.first_chunk().expect("there are ROWS rows"), &layers)
    }

    pub fn from_weights(weights: &Weights) -> Model {
        let (rows, layers) = split_weights(weights);
        let mut model = Model::untrained();
        for (row, bytes) in model.rows.iter_mut().zip(rows) {
            row.0 = bytes.map(|byte| f32::from(byte as i8) / FIRST);
        }
        for (group, whole) in
            model.counts.as_flattened_mut().iter_mut().zip(layers.counts.as_flattened())
        {
            group.0 = whole.map(|weight| f32::from(weight) / FIRST);
        }
        for (head, whole) in model.heads.iter_mut().zip(&layers.heads) {
            for (input, unit) in connections() {
                let weight = whole.weights[input / 4][4 * unit + input % 4];
                head.weights[unit][input / GROUP].0[input % GROUP] = f32::from(weight) / LATER;
            }
            head.biases = whole.biases.map(|bias| bias as f32 / (FIRST * LATER));
            head.outputs = whole.outputs.map(|weight| weight as f32 / LATER);
        }
        model.spreads =
            layers.spreads.map(|stage| stage.map(|spread| f32::from(spread) / DISC as f32));
        model
    }
}

fn connections() -> impl Iterator<Item = (usize, usize)> {
    (0..WIDTH).flat_map(|input| (0..SECOND).map(move |unit| (input, unit)))
}
