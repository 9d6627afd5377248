//! The model between rounds: a magic word, the rules, the round, and then a weights file.

use super::model::Model;
use crate::folder::Folder;
use crate::rounds::Trainer;
use anyhow::{Context, Result, bail, ensure};
use boardgames_ai::focus::{Rules, Weights};

const MAGIC: [u8; 8] = *b"BGFOCCP1";
const CHECKPOINT: &str = "checkpoint.bin";

/// A model that has been fitted to the games up to `round`.
pub struct Checkpoint {
    pub rules: Rules,
    pub round: u32,
    pub model: Model,
}

impl Checkpoint {
    /// The folder's checkpoint, if it has one. It must be for `rules`.
    pub fn load(folder: &Folder, rules: Rules) -> Result<Option<Checkpoint>> {
        let path = folder.file(CHECKPOINT);
        let name = path.display();
        let Some(bytes) = Folder::read_if_there(&path)? else { return Ok(None) };
        let Some((&[players, short, round @ ..], weights)) =
            bytes.strip_prefix(&MAGIC).and_then(<[u8]>::split_first_chunk::<6>)
        else {
            bail!("{name} is no checkpoint of Focus");
        };
        let goal = if short == 0 { "without" } else { "with" };
        ensure!(
            [players, short] == label(rules),
            "{name} is for --players {players} {goal} --short"
        );
        let weights = Weights::from_bytes(weights).with_context(|| format!("{name} is damaged"))?;
        let model = Model::from_weights(&weights);
        Ok(Some(Checkpoint { rules, round: u32::from_le_bytes(round), model }))
    }

    /// Writes the weights and then the checkpoint, so that a kill between them repeats the fit.
    pub fn save(&self, folder: &Folder) -> Result<()> {
        let weights = self.model.to_weights(self.rules);
        folder.replace(&self.weights_path(folder), weights.as_bytes())?;
        let parts = [&MAGIC[..], &label(self.rules), &self.round.to_le_bytes(), weights.as_bytes()];
        folder.replace(&folder.file(CHECKPOINT), &parts.concat())
    }
}

fn label(rules: Rules) -> [u8; 2] {
    [rules.players() as u8, rules.is_short().into()]
}
