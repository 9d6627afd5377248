//! The model between rounds: a magic word, the rules, the round, and then a weights file.

use super::model::Model;
use crate::folder::Folder;
use anyhow::{Context, Result, bail, ensure};
use boardgames_ai::focus::{Rules, layout};
use std::io::ErrorKind;
use std::path::PathBuf;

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
        let bytes = match std::fs::read(&path) {
            Err(error) if error.kind() == ErrorKind::NotFound => return Ok(None),
            other => other.with_context(|| format!("cannot read {name}"))?,
        };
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
        let model = Model::from_bytes(weights).with_context(|| format!("{name} is damaged"))?;
        Ok(Some(Checkpoint { rules, round: u32::from_le_bytes(round), model }))
    }

    /// Writes the weights and then the checkpoint, so that a kill between them repeats the fit.
    pub fn save(&self, folder: &Folder) -> Result<()> {
        let weights = self.model.to_bytes();
        folder.replace(&self.weights_path(folder), &weights)?;
        let parts = [&MAGIC[..], &label(self.rules), &self.round.to_le_bytes(), &weights];
        folder.replace(&folder.file(CHECKPOINT), &parts.concat())
    }

    pub fn weights_path(&self, folder: &Folder) -> PathBuf {
        folder.file(&layout::file_name(self.rules))
    }
}

fn label(rules: Rules) -> [u8; 2] {
    [rules.players() as u8, rules.is_short().into()]
}
