//! The model between rounds: at full precision, and as the weights that play.

use super::model::Model;
use crate::folder::Folder;
use anyhow::{Context, Result, bail, ensure};
use boardgames_ai::focus::{FocusEvaluator, Rules, Weights, training};

/// Then a label of two bytes, the round, and the weights as `f32`s.
const MAGIC: [u8; 8] = *b"BGFOCCP3";
/// The same, with the fewer weights of format 2.
const MAGIC_2: [u8; 8] = *b"BGFOCCP2";
/// The same, with a weights file of format 1 after the round.
const MAGIC_1: [u8; 8] = *b"BGFOCCP1";
const CHECKPOINT: &str = "checkpoint.bin";

/// A model that has been fitted to the games up to `round`.
pub struct Checkpoint {
    /// One player count and goal, or all six.
    pub rules: Vec<Rules>,
    pub round: u32,
    pub model: Model,
    /// What plays under each of `rules`. Weights of format 1 give a model nothing, and play until
    /// its first fit.
    pub weights: Vec<Weights>,
}

impl Checkpoint {
    /// A run that starts from `model`.
    pub fn new(rules: Vec<Rules>, model: Model) -> Checkpoint {
        let weights = rules.iter().map(|&rules| model.to_weights(rules)).collect();
        Checkpoint { rules, round: 0, model, weights }
    }

    /// A run that starts from `weights`, which may be for other rules if they are not of format 1.
    pub fn from_weights(rules: Vec<Rules>, weights: Vec<Weights>) -> Checkpoint {
        let mut checkpoint = Checkpoint::new(rules, Model::from_weights(&weights[0]));
        checkpoint.weights.extend(weights);
        checkpoint
    }

    pub fn evaluator(&self) -> FocusEvaluator {
        self.weights.iter().cloned().fold(FocusEvaluator::new(), FocusEvaluator::weights)
    }

    /// The folder's checkpoint, if it has one. It must be for `rules`.
    pub fn load(folder: &Folder, rules: &[Rules]) -> Result<Option<Checkpoint>> {
        let path = folder.file(CHECKPOINT);
        let name = path.display();
        let Some(bytes) = Folder::read_if_there(&path)? else { return Ok(None) };
        let Some((magic @ (&MAGIC | &MAGIC_2 | &MAGIC_1), [players, short, a, b, c, d, body @ ..])) =
            bytes.split_first_chunk()
        else {
            bail!("{name} is no checkpoint of Focus");
        };
        let options = match (players, short) {
            (0, _) => "--all".to_owned(),
            (_, 0) => format!("--players {players} without --short"),
            _ => format!("--players {players} with --short"),
        };
        ensure!([*players, *short] == label(rules), "{name} is for {options}");
        let checkpoint = if *magic == MAGIC_1 {
            let weights =
                Weights::from_bytes(body).with_context(|| format!("{name} is damaged"))?;
            Checkpoint::from_weights(rules.to_vec(), vec![weights])
        } else {
            let count =
                if *magic == MAGIC { training::NUMBERS } else { training::FORMAT_2_NUMBERS };
            ensure!(body.len() == 4 * count, "{name} has the wrong length");
            let mut words = body.as_chunks().0.to_vec();
            if *magic == MAGIC_2 {
                words = training::widen_format_2(words);
            }
            let mut model = Model::zero();
            for (weight, word) in model.parts_mut().into_iter().flatten().zip(words) {
                *weight = f32::from_le_bytes(word);
                ensure!(weight.abs() < 1e6, "{name} is damaged: it has the weight {weight}");
            }
            Checkpoint::new(rules.to_vec(), model)
        };
        Ok(Some(Checkpoint { round: u32::from_le_bytes([*a, *b, *c, *d]), ..checkpoint }))
    }

    /// Writes the weights and then the checkpoint, so that a kill between them repeats the fit.
    pub fn save(&mut self, folder: &Folder) -> Result<()> {
        self.weights = self.rules.iter().map(|&rules| self.model.to_weights(rules)).collect();
        for (&rules, weights) in self.rules.iter().zip(&self.weights) {
            folder.replace(&folder.file(&training::file_name(rules)), weights.as_bytes())?;
        }
        let mut bytes = [&MAGIC[..], &label(&self.rules), &self.round.to_le_bytes()].concat();
        bytes.extend(self.model.parts().into_iter().flatten().flat_map(|it| it.to_le_bytes()));
        folder.replace(&folder.file(CHECKPOINT), &bytes)
    }
}

fn label(rules: &[Rules]) -> [u8; 2] {
    match rules {
        [rules] => [rules.players() as u8, rules.is_short().into()],
        _ => [0; 2],
    }
}
