//! The one way in which the command writes a file.
//!
//! A file is replaced whole or not at all, and no signal leaves a draft behind. What it held
//! before is first moved to a name beside it, unless nothing would be lost.

use crate::interrupt;
use crate::output::{format_for, warn};
use boardgames_ai::AnyGame;
use boardgames_records::{AtomicFile, Record, WriteError, Writer};
use std::fmt;
use std::fs::{self, File};
use std::io::{self, BufRead, BufReader, BufWriter, Cursor, Read, Seek, Write};
use std::path::{Path, PathBuf};

/// Leaves room for `.N.bak` in the 255 bytes that a file's name may have.
const MAX_STEM_BYTES: usize = 230;

/// Where a file's old content went. It shows as the warning that the user is due.
#[must_use]
pub(crate) struct Backup {
    of: PathBuf,
    path: PathBuf,
}

impl fmt::Display for Backup {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "what {} held is now in {}", self.of.display(), self.path.display())
    }
}

/// The warning for games saved as `NAME.sgf`, which get JSON because scripts rely on it.
pub(crate) fn misleading_name(path: &Path) -> Option<String> {
    let is_sgf = path.extension().is_some_and(|end| end.eq_ignore_ascii_case("sgf"));
    is_sgf.then(|| format!("{} gets JSON: `convert --to sgf` writes SGF", path.display()))
}

/// Fails if `path` could not be written, so that a bad path wastes no work. It changes nothing.
pub(crate) fn check(path: &Path) -> io::Result<()> {
    // To open and close a named pipe would end its reader.
    if is_device(path) {
        Ok(())
    } else {
        interrupt::deferred(|| AtomicFile::create(path).map(drop))
    }
}

/// Puts `content` at `path`, and keeps what was there unless it is empty or the same.
pub(crate) fn write(path: &Path, content: impl Read + Seek) -> io::Result<Option<Backup>> {
    let mut content = BufReader::new(content);
    let has_old = fs::metadata(path).is_ok_and(|old| old.is_file() && old.len() > 0);
    let needs_backup = has_old && !holds(path, &mut content);
    content.rewind()?;
    replace(path, content, needs_backup)
}

/// [`write`], for a caller who knows that the old content is of no worth.
pub(crate) fn overwrite(path: &Path, content: &[u8]) -> io::Result<()> {
    replace(path, content, false).map(drop)
}

/// Whether `path` is a file of just these bytes.
pub(crate) fn holds(path: &Path, content: impl BufRead) -> bool {
    let bytes = |file| BufReader::new(file).bytes().map(Result::ok);
    let content = content.bytes().map(Result::ok);
    path.is_file() && File::open(path).is_ok_and(|file| bytes(file).eq(content))
}

fn replace(path: &Path, mut content: impl Read, needs_backup: bool) -> io::Result<Option<Backup>> {
    let work = || {
        let mut file = AtomicFile::create(path)?;
        io::copy(&mut content, &mut file)?;
        file.flush()?;
        let backup = needs_backup.then(|| back_up(path)).transpose()?;
        file.commit().inspect_err(|_| backup.iter().for_each(|copy| discard(&copy.path)))?;
        Ok(backup)
    };
    // A pipe may block for ever, and has no draft.
    if is_device(path) { interrupt::abandonable(work) } else { interrupt::deferred(work) }
}

/// Gives the file's content a second name: `NAME.bak`, or the first free `NAME.N.bak`.
fn back_up(path: &Path) -> io::Result<Backup> {
    let file = if path.is_symlink() { path.canonicalize()? } else { path.to_owned() };
    let name = file.file_name().unwrap_or_default().to_string_lossy();
    let stem = &name[..name.floor_char_boundary(MAX_STEM_BYTES)];
    let (mut backup, mut number) = (file.with_file_name(format!("{stem}.bak")), 1_u64);
    loop {
        // A link needs no room on the disk, but not every file system has them.
        match fs::hard_link(&file, &backup).or_else(|_| copy_to_new(&file, &backup)) {
            Err(error) if error.kind() == io::ErrorKind::AlreadyExists => number += 1,
            made => return made.map(|()| Backup { of: path.to_owned(), path: backup }),
        }
        backup.set_file_name(format!("{stem}.{number}.bak"));
    }
}

fn copy_to_new(from: &Path, to: &Path) -> io::Result<()> {
    let copy = File::create_new(to)?;
    fs::copy(from, to).and_then(|_| copy.sync_all()).inspect_err(|_| discard(to))
}

fn discard(copy: &Path) {
    // The error that led here is the one to report.
    let _ = fs::remove_file(copy);
}

fn is_device(path: &Path) -> bool {
    fs::metadata(path).is_ok_and(|found| !found.is_file() && !found.is_dir())
}

/// Output of any length, which reaches its file only at [`commit`](Draft::commit).
pub(crate) struct Draft {
    /// A file with no name, which vanishes however the process ends; or else the device itself.
    output: BufWriter<File>,
    path: Option<PathBuf>,
}

impl Draft {
    pub(crate) fn create(path: &Path) -> io::Result<Draft> {
        if is_device(path) {
            let device = File::options().write(true).open(path)?;
            return Ok(Draft { output: BufWriter::new(device), path: None });
        }
        check(path)?;
        let file = path.canonicalize().or_else(|_| std::path::absolute(path))?;
        let folder = file.parent().unwrap_or(&file);
        let draft = tempfile::tempfile_in(folder).or_else(|_| tempfile::tempfile())?;
        Ok(Draft { output: BufWriter::new(draft), path: Some(path.to_owned()) })
    }

    pub(crate) fn commit(self) -> io::Result<()> {
        let mut draft = self.output.into_inner().map_err(io::IntoInnerError::into_error)?;
        if let Some(path) = self.path {
            draft.rewind()?;
            write(&path, draft)?.into_iter().for_each(warn);
        }
        Ok(())
    }
}

impl Write for Draft {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.output.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.output.flush()
    }
}

/// A file that gains games one by one, in the format that its name asks for.
///
/// Each game is in the file when [`add`](GameLog::add) returns, so there is nothing to close. An
/// older file stays as it is until the first game comes, and is then backed up with a warning.
pub(crate) struct GameLog(Writer<Appender>);

impl GameLog {
    /// Fails if the file or its format could not take games that start from `start`.
    pub(crate) fn create(path: &Path, start: AnyGame) -> Result<GameLog, WriteError> {
        let format = format_for(path);
        Record::new(start).to_text(format)?;
        check(path)?;
        misleading_name(path).into_iter().for_each(warn);
        Ok(GameLog(Writer::new(Appender { path: path.to_owned(), file: None }, format)))
    }

    /// After an error, such as a full disk, the file holds the earlier games whole.
    pub(crate) fn add(&mut self, game: &Record) -> Result<(), WriteError> {
        self.0.write(game)
    }
}

/// Takes each write whole or not at all.
struct Appender {
    path: PathBuf,
    file: Option<File>,
}

impl Write for Appender {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        let open = || File::options().append(true).open(&self.path);
        match &mut self.file {
            Some(file) => {
                let length = file.metadata()?.len();
                file.write_all(bytes).inspect_err(|_| drop(file.set_len(length)))?;
            }
            None if is_device(&self.path) => self.file.insert(open()?).write_all(bytes)?,
            None => {
                write(&self.path, Cursor::new(bytes))?.into_iter().for_each(warn);
                self.file = Some(open()?);
            }
        }
        Ok(bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_log_holds_each_game_at_once_and_spares_the_old_file() {
        let folder = tempfile::tempdir().unwrap();
        let read = |name| fs::read_to_string(folder.path().join(name)).unwrap();
        let path = folder.path().join("games.txt");
        fs::write(&path, "c4\n").unwrap();
        let mut log = GameLog::create(&path, boardgames_ai::Reversi::new().into()).unwrap();
        assert_eq!(read("games.txt"), "c4\n");
        for (game, all) in [("f5d6", "f5d6\n"), ("f5f6", "f5d6\nf5f6\n")] {
            log.add(&game.parse().unwrap()).unwrap();
            assert_eq!((&*read("games.txt"), &*read("games.txt.bak")), (all, "c4\n"));
        }
    }

    #[test]
    fn the_longest_name_has_a_backup_too() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("é".repeat(127));
        fs::write(&path, "old").unwrap();
        let backup = write(&path, Cursor::new("new")).unwrap().unwrap();
        assert_eq!(fs::read_to_string(backup.path).unwrap(), "old");
    }
}
