use super::{matches::Results, perft::Count, solve};
use crate::input::{Line, MAX_LINE_BYTES, is_standard_input, lines, name_of};
use crate::shard::{Shard, Sharded, Stamp};
use anyhow::{Context, Result, anyhow, bail, ensure};
use clap::Args;
use serde::Deserialize;
use serde::de::DeserializeOwned;
use std::collections::BTreeMap;
use std::io::{self, BufRead, BufReader};
use std::{fs::File, path::PathBuf};

const MAX_BYTES: usize = 512 << 20;

/// Join the results of `perft`, `solve` or `match` runs with `--shard I/N --json`
///
/// A shard that is missing, doubled, cut short or from another job is refused. The seconds are
/// the sum of the parts'.
#[derive(Args, Debug)]
#[command(after_help = "Example:
  boardgames perft reversi 12 --shard 1/2 --json > 1.json
  boardgames perft reversi 12 --shard 2/2 --json > 2.json
  boardgames merge 1.json 2.json")]
pub(super) struct Merge {
    /// The shards' output, in any order; - is standard input
    #[arg(value_name = "FILE", default_value = "-")]
    files: Vec<PathBuf>,
    /// Write JSON, as the whole job would have
    #[arg(long)]
    json: bool,
}

/// One line of a shard's output.
struct Piece {
    source: String,
    text: String,
    stamp: Stamp,
}

impl Piece {
    fn new(source: String, text: String) -> Result<Piece> {
        #[derive(Deserialize)]
        struct Stamped {
            shard: Stamp,
        }
        let Ok(Stamped { shard: stamp }) = serde_json::from_str(&text) else {
            bail!("{source}: this is not a whole line of output from --shard I/N --json");
        };
        stamp.place.check().map_err(|cause| anyhow!("{source}: {cause}"))?;
        Ok(Piece { source, text, stamp })
    }

    fn read<T: DeserializeOwned>(&self) -> Result<T> {
        serde_json::from_str(&self.text).context(self.source.clone())
    }

    fn doubles(&self, earlier: &Piece) -> anyhow::Error {
        anyhow!("shard {} is doubled: {} and {}", self.stamp.place, earlier.source, self.source)
    }
}

impl Merge {
    pub(super) fn run(self) -> Result<()> {
        let pieces = self.pieces()?;
        let first = pieces.first().context("there is no shard to merge")?;
        for piece in &pieces {
            let place = Shard { part: piece.stamp.place.part, ..first.stamp.place };
            let is_same_job = piece.stamp == Stamp { place, ..first.stamp.clone() };
            ensure!(
                is_same_job,
                "{} is from another job than {}: the command, input, options, number of parts and release must be the same",
                piece.source,
                first.source
            );
        }
        match first.stamp.command {
            Sharded::Perft => {
                let unstamp = |count: &mut Count| {
                    count.shard = None;
                    Ok(())
                };
                add_up(&pieces, unstamp, Count::add)?.print(self.json)
            }
            Sharded::Match => {
                add_up(&pieces, Results::begin_merge, Results::merge)?.print(self.json)
            }
            Sharded::Solve => self.interleave(&pieces),
        }
    }

    fn pieces(&self) -> Result<Vec<Piece>> {
        let (mut pieces, mut bytes) = (Vec::new(), 0);
        for path in &self.files {
            let name = name_of(path);
            let input: Box<dyn BufRead> = if is_standard_input(path) {
                Box::new(io::stdin().lock())
            } else {
                Box::new(BufReader::new(File::open(path).context(name.clone())?))
            };
            for (index, line) in lines(input).enumerate() {
                let source = format!("{name}, line {}", index + 1);
                match line.context(name.clone())? {
                    Line::TooLong => bail!("{source}: it is longer than {MAX_LINE_BYTES} bytes"),
                    Line::Text(text) if text.trim().is_empty() => {}
                    Line::Text(text) => {
                        bytes += text.len() + source.len();
                        ensure!(
                            pieces.len() < solve::MAX_POSITIONS && bytes <= MAX_BYTES,
                            "{source}: the shards are past the limit of {} lines or {} MiB",
                            solve::MAX_POSITIONS,
                            MAX_BYTES >> 20
                        );
                        pieces.push(Piece::new(source, text)?);
                    }
                }
            }
        }
        Ok(pieces)
    }

    /// Goes by positions and not by parts, since a part may have none or may have been killed.
    fn interleave(&self, pieces: &[Piece]) -> Result<()> {
        let mut solutions = BTreeMap::new();
        let total = pieces[0].read::<solve::Solved>()?.of;
        for piece in pieces {
            let solved: solve::Solved = piece.read()?;
            ensure!((1..=total).contains(&solved.number), "{}: its number is wrong", piece.source);
            if let Some(earlier) = solutions.insert(solved.number, piece) {
                return Err(piece.doubles(earlier));
            }
        }
        if let Some(number) = (1..=total).find(|number| !solutions.contains_key(number)) {
            let shard = pieces[0].stamp.place.dealt(number - 1);
            bail!("shard {shard} is missing or cut short: position {number} is not solved");
        }
        let mut table = solve::Table::new(self.json);
        for piece in solutions.into_values() {
            let mut solved: solve::Solved = piece.read()?;
            solved.shard = None;
            table.print(&solved)?;
        }
        table.finish()
    }
}

/// The sum of a job whose parts write one line each. `pieces` is not empty.
///
/// `begin` turns the first part into the sum so far.
fn add_up<T: DeserializeOwned>(
    pieces: &[Piece],
    begin: fn(&mut T) -> Result<()>,
    add: fn(&mut T, T) -> Result<()>,
) -> Result<T> {
    let mut by_part = BTreeMap::new();
    for piece in pieces {
        if let Some(earlier) = by_part.insert(piece.stamp.place.part, piece) {
            return Err(piece.doubles(earlier));
        }
    }
    let parts = pieces[0].stamp.place.parts;
    let missing = (1..=parts).filter(|part| !by_part.contains_key(part));
    match &missing.map(|part| Shard { part, parts }.to_string()).collect::<Vec<_>>()[..] {
        [] => {}
        [one] => bail!("shard {one} is missing"),
        many => bail!("{} shards are missing: {}", many.len(), many.join(", ")),
    }
    let mut whole = by_part[&1].read()?;
    begin(&mut whole).context(by_part[&1].source.clone())?;
    for piece in by_part.values().skip(1) {
        add(&mut whole, piece.read()?).context(piece.source.clone())?;
    }
    Ok(whole)
}
