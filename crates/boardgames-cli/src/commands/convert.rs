use super::Finish;
use crate::input::{for_each_game, name_of};
use crate::output::{counted, warn};
use crate::save::Draft;
use anyhow::{Context, Result, bail};
use boardgames_records::{Format, ReadError, WriteError, Writer};
use clap::Args;
use clap::builder::{PossibleValuesParser, TypedValueParser};
use std::collections::BTreeMap;
use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};

/// Write games in another format
///
/// Reads transcripts, CSV, OBF, GGF, PGN, SGF, WTHOR, saved games and the files of other Othello
/// programs, telling them apart by their content. A warning names whatever is left out. A bad game
/// gets a warning too, the rest are written, and the exit status is 1.
#[derive(Args, Debug)]
#[command(after_help = "Examples:
  boardgames convert WTH_2025.wtb --to pgn -o 2025.pgn
  echo '1. F5 D6 2. C3' | boardgames convert - --to json")]
pub(super) struct Convert {
    /// Files of games in any format; - is standard input
    #[arg(value_name = "FILE", required = true)]
    files: Vec<PathBuf>,
    /// The format to write; Focus fits only json and transcript
    #[arg(long, value_name = "FORMAT", ignore_case = true, value_parser = writable_format())]
    to: Format,
    /// Write to this file, once all is read; what it held is kept as OUT.bak
    #[arg(short, long, value_name = "OUT")]
    output: Option<PathBuf>,
}

fn writable_format() -> impl TypedValueParser<Value = Format> {
    let names = Format::WRITABLE.iter().map(|format| format.name());
    PossibleValuesParser::new(names).try_map(|name| name.parse::<Format>())
}

impl Convert {
    pub(super) fn run(self) -> Result<Finish> {
        let Some(path) = self.output.as_deref().filter(|&path| path != Path::new("-")) else {
            return self.write_all(&mut BufWriter::new(io::stdout().lock()), "standard output");
        };
        let name = path.display().to_string();
        let mut file = Draft::create(path).with_context(|| cannot_write(&name))?;
        let finish = self.write_all(&mut file, &name)?;
        if finish == Finish::SkippedSome && self.files.iter().any(|file| is_same(file, path)) {
            bail!("{name} is left as it was, since replacing it would lose the skipped games");
        }
        file.commit().with_context(|| cannot_write(&name))?;
        Ok(finish)
    }

    fn write_all(&self, output: &mut dyn Write, output_name: &str) -> Result<Finish> {
        let mut writer = Writer::new(output, self.to);
        let (mut any_written, mut finish) = (false, Finish::Complete);
        let mut losses = BTreeMap::new();
        for path in &self.files {
            let read = for_each_game(path, |number, record| {
                match writer.write(&record) {
                    Ok(()) => {
                        any_written = true;
                        for lost in record.lost_in(self.to) {
                            *losses.entry(lost).or_insert(0_u64) += 1;
                        }
                    }
                    Err(WriteError::Io(error)) => Err(error).context(cannot_write(output_name))?,
                    Err(refusal) => {
                        warn(format_args!("{}: game {number}: {refusal}", name_of(path)));
                        finish = Finish::SkippedSome;
                    }
                }
                Ok(())
            });
            finish = finish.max(match read {
                Err(error) if self.files.len() > 1 && is_bad_game(&error) => {
                    warn(format_args!("{error:#}"));
                    Finish::SkippedSome
                }
                read => read?,
            });
        }
        writer.finish().with_context(|| cannot_write(output_name))?;
        if !losses.is_empty() {
            let told =
                losses.iter().map(|(lost, games)| format!("{lost} ({})", counted(games, "game")));
            warn(format_args!(
                "left out of the {}: {}",
                self.to,
                told.collect::<Vec<_>>().join(", ")
            ));
        }
        match &self.files[..] {
            _ if any_written => Ok(finish),
            _ if finish == Finish::SkippedSome => bail!("no game could be written as {}", self.to),
            [path] => bail!("{} holds no game", name_of(path)),
            _ => bail!("the files hold no game"),
        }
    }
}

fn cannot_write(name: &str) -> String {
    format!("cannot write {name}")
}

/// A file whose games are all bad is an error alone, but among other files it is only skipped.
fn is_bad_game(error: &anyhow::Error) -> bool {
    error.downcast_ref::<ReadError>().is_some_and(|error| error.game().is_some())
}

fn is_same(one: &Path, other: &Path) -> bool {
    one.canonicalize().is_ok_and(|one| other.canonicalize().is_ok_and(|other| one == other))
}
