//! The calls that take a path.

use crate::{Format, ReadError, Reader, Record, WriteError, Writer, WthorNames};
use std::fs::{self, File, OpenOptions};
use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};
use tempfile::TempPath;

impl Reader<File> {
    /// Opens a file of games. A WTHOR file takes its names from the name files beside it.
    ///
    /// # Errors
    ///
    /// As [`Reader::new`], or if the file or one of its name files cannot be read.
    pub fn open(path: impl AsRef<Path>) -> Result<Reader<File>, ReadError> {
        let reader = Reader::new(File::open(&path)?)?;
        if reader.format() != Format::Wthor {
            return Ok(reader);
        }
        Ok(reader.with_names(WthorNames::in_folder(folder_of(path.as_ref()))?))
    }
}

impl WthorNames {
    /// Reads `WTHOR.JOU` and `WTHOR.TRN`, or `WTH.JOU` and `WTH.TRN`, in any letter case.
    ///
    /// A file that is missing is no error: its names show as their indexes.
    ///
    /// # Errors
    ///
    /// If a name file is there but cannot be read, or is not in the format.
    pub fn in_folder(folder: impl AsRef<Path>) -> Result<WthorNames, ReadError> {
        let entries = fs::read_dir(folder).into_iter().flatten().flatten();
        let mut candidates: Vec<(String, PathBuf)> = entries
            .map(|entry| (entry.file_name().to_string_lossy().to_uppercase(), entry.path()))
            .filter(|(name, _)| name.starts_with("WTH"))
            .collect();
        candidates.sort();
        let mut names = WthorNames::new();
        for (extension, add) in [
            ("JOU", WthorNames::with_players as fn(_, File) -> _),
            ("TRN", WthorNames::with_tournaments),
        ] {
            let found = ["WTHOR", "WTH"].into_iter().find_map(|stem| {
                candidates.iter().find(|(name, _)| *name == format!("{stem}.{extension}"))
            });
            if let Some((_, path)) = found {
                let read = File::open(path).map_err(ReadError::from).and_then(|f| add(names, f));
                names = read.map_err(|error| {
                    ReadError::new(error.kind(), format_args!("{}: {error}", path.display()))
                })?;
            }
        }
        Ok(names)
    }
}

impl Record {
    /// Reads the one game in a file of any format.
    ///
    /// # Errors
    ///
    /// As [`Reader::open`], or if the game is bad, or the file holds none or more than one.
    pub fn load(path: impl AsRef<Path>) -> Result<Record, ReadError> {
        Record::only(Reader::open(path)?)
    }

    /// Writes this game to a file.
    ///
    /// # Errors
    ///
    /// As [`to_text`](Record::to_text), or [`WriteError::Io`]. A file that was there is left whole.
    ///
    /// # Examples
    ///
    /// ```
    /// use boardgames_records::{Format, Record};
    ///
    /// # let folder = tempfile::tempdir()?;
    /// # let path = folder.path().join("game.json");
    /// let record: Record = "f5d6c3".parse()?;
    /// record.save(&path, Format::Json)?;
    /// assert_eq!(Record::load(&path)?, record);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn save(&self, path: impl AsRef<Path>, format: Format) -> Result<(), WriteError> {
        let mut writer = Writer::new(AtomicFile::create(path)?, format);
        writer.write(self)?;
        Ok(writer.finish()?.commit()?)
    }
}

/// A buffered file that takes the place of the old one only when it is complete.
///
/// It is written beside the path and renamed by [`commit`](AtomicFile::commit). Dropping it
/// leaves the old file as it was. Links are followed and permissions are kept. A device or a
/// pipe is written directly.
///
/// ```
/// use boardgames_records::{AtomicFile, Format, Writer};
///
/// # let folder = tempfile::tempdir()?;
/// # let path = folder.path().join("games.pgn");
/// let mut writer = Writer::new(AtomicFile::create(&path)?, Format::Pgn);
/// writer.write(&"f5d6c3".parse()?)?;
/// assert!(!path.exists());
/// writer.finish()?.commit()?;
/// assert!(path.exists());
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Debug)]
pub struct AtomicFile {
    output: BufWriter<File>,
    /// The draft and the path that it will take, unless the output is written directly.
    rename: Option<(TempPath, PathBuf)>,
}

impl AtomicFile {
    /// Starts a file that will be at `path`.
    ///
    /// # Errors
    ///
    /// If `path` is a folder or cannot be written, or no file can be made beside it.
    pub fn create(path: impl AsRef<Path>) -> io::Result<AtomicFile> {
        // Opening without truncating refuses a folder or a read-only file before any work.
        let permissions = match OpenOptions::new().write(true).open(&path) {
            Ok(file) if file.metadata()?.is_file() => Some(file.metadata()?.permissions()),
            Ok(device) => return Ok(AtomicFile { output: BufWriter::new(device), rename: None }),
            Err(error) if error.kind() == io::ErrorKind::NotFound => None,
            Err(error) => return Err(error),
        };
        let target = follow_links(path.as_ref());
        let (file, draft) = tempfile::Builder::new()
            .prefix(".boardgames-")
            .make_in(folder_of(&target), |draft| File::create_new(draft))?
            .into_parts();
        if let Some(permissions) = permissions {
            file.set_permissions(permissions)?;
        }
        Ok(AtomicFile { output: BufWriter::new(file), rename: Some((draft, target)) })
    }

    /// Writes everything to the disk and puts the file in its place.
    ///
    /// # Errors
    ///
    /// If writing or renaming fails. The old file is then as it was.
    pub fn commit(self) -> io::Result<()> {
        let file = self.output.into_inner().map_err(io::IntoInnerError::into_error)?;
        if let Some((draft, target)) = self.rename {
            file.sync_all()?;
            drop(file);
            draft.persist(target)?;
        }
        Ok(())
    }
}

impl Write for AtomicFile {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.output.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.output.flush()
    }
}

/// Unlike `canonicalize`, this also follows a link to a file that does not exist yet.
fn follow_links(path: &Path) -> PathBuf {
    const MAX_LINKS: usize = 40;
    let next = |path: &PathBuf| Some(folder_of(path).join(fs::read_link(path).ok()?));
    std::iter::successors(Some(path.to_owned()), next).take(MAX_LINKS).last().unwrap_or_default()
}

fn folder_of(path: &Path) -> &Path {
    path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."))
}
