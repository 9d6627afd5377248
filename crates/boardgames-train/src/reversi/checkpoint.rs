//! The model between rounds: at full precision, and as the weights that play.

use super::model::Model;
use crate::folder::{Folder, read_weights};
use anyhow::{Result, bail, ensure};
use boardgames_ai::reversi::Weights;
use boardgames_ai::reversi::training::{Parameters, ROW, V1_ROWS};

/// Then the round and the count of blocks as `u32`s, and the weights and deviations as `f32`s.
const MAGIC: [u8; 8] = *b"BGREVCP2";
/// Then the round, and the rows of a network of format 1 before its other layers.
const MAGIC_1: [u8; 8] = *b"BGREVCP1";
const CHECKPOINT: &str = "checkpoint.bin";
pub const WEIGHTS: &str = "weights.bin";

/// A model that has been fitted to the games up to `round`.
pub struct Checkpoint {
    pub round: u32,
    pub model: Model,
    /// What self-play uses. Weights of format 1 give a model only its rows, and play until a fit.
    pub weights: Weights,
}

impl Checkpoint {
    /// The folder's checkpoint, if it has one.
    pub fn load(folder: &Folder) -> Result<Option<Checkpoint>> {
        let path = folder.file(CHECKPOINT);
        let name = path.display();
        let Some(bytes) = Folder::read_if_there(&path)? else { return Ok(None) };
        let Some((magic @ (&MAGIC | &MAGIC_1), rest)) = bytes.split_first_chunk() else {
            bail!("{name} is no checkpoint");
        };
        let ([round, words @ ..], []) = rest.as_chunks() else {
            bail!("{name} has the wrong length")
        };
        let floats: Vec<f32> = words.iter().map(|&word| f32::from_le_bytes(word)).collect();
        if let Some(value) = floats.iter().find(|value| !(-1e6..1e6).contains(*value)) {
            bail!("{name} is damaged: it has the weight {value}");
        }
        let round = u32::from_le_bytes(*round);
        if *magic == MAGIC_1 {
            let rows = floats.as_chunks().0;
            ensure!(rows.len() >= V1_ROWS, "{name} has the wrong length");
            let (model, path) = (Model::from_v1_rows(|row| rows[row]), folder.file(WEIGHTS));
            let weights = if path.exists() {
                read_weights(&path, Weights::from_bytes)?
            } else {
                model.to_weights()
            };
            return Ok(Some(Checkpoint { round, model, weights }));
        }
        let blocks = words.first().map_or(0, |&word| u32::from_le_bytes(word) as usize);
        ensure!(
            (1..=Parameters::MAX_WIDTH / ROW).contains(&blocks),
            "{name} has no possible width"
        );
        let mut model = Model::untrained(blocks);
        let (values, deviations) =
            floats[1..].split_at(model.values().count().min(floats.len() - 1));
        let places = model.deviations.0.as_flattened_mut();
        ensure!(deviations.len() == places.len(), "{name} has the wrong length");
        places.iter_mut().zip(deviations).for_each(|(place, &value)| *place = value as i16);
        model.values().zip(values).for_each(|(place, &value)| *place = value);
        Ok(Some(Checkpoint { round, weights: model.to_weights(), model }))
    }

    /// Writes the weights and then the checkpoint, so that a kill between them repeats the fit.
    pub fn save(&mut self, folder: &Folder) -> Result<()> {
        self.weights = self.model.to_weights();
        folder.replace(&folder.file(WEIGHTS), self.weights.as_bytes())?;
        let blocks = self.model.blocks() as u32;
        let mut bytes = [&MAGIC[..], &self.round.to_le_bytes(), &blocks.to_le_bytes()].concat();
        self.model.values().for_each(|value| bytes.extend(value.to_le_bytes()));
        let deviations = self.model.deviations.0.into_iter().flatten();
        bytes.extend(deviations.flat_map(|deviation| f32::from(deviation).to_le_bytes()));
        folder.replace(&folder.file(CHECKPOINT), &bytes)
    }
}
