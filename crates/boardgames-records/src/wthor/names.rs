use super::{HEADER_BYTES, starts_with_header};
use crate::{ReadError, text};
use std::{io::Read, sync::Arc};

const PLAYER_BYTES: usize = 20;
const TOURNAMENT_BYTES: usize = 26;
/// A game's indexes have 16 bits, so no more names can be used.
const MAX_NAMES: usize = 1 << 16;

/// The names of players and tournaments, which WTHOR keeps in two files beside the games.
///
/// `Reader::open` finds them itself. Use this when the files come as bytes. Clones share
/// their lists.
///
/// ```no_run
/// use boardgames_records::{Reader, WthorNames};
/// # let (players, tournaments, games) = (&[0u8][..], &[0u8][..], &[0u8][..]);
///
/// let names = WthorNames::new().with_players(players)?.with_tournaments(tournaments)?;
/// for record in Reader::new(games)?.with_names(names) {
///     println!("{:?}", record?.players()[0].name());
/// }
/// # Ok::<(), boardgames_records::ReadError>(())
/// ```
#[derive(Clone, Debug, Default)]
pub struct WthorNames {
    players: Arc<[Arc<str>]>,
    tournaments: Arc<[Arc<str>]>,
}

impl WthorNames {
    /// No names: each shows as its index.
    pub fn new() -> WthorNames {
        WthorNames::default()
    }

    /// Reads the players' names from the content of `WTHOR.JOU`.
    ///
    /// # Errors
    ///
    /// If `file` cannot be read, or is not a WTHOR name file.
    pub fn with_players(self, mut file: impl Read) -> Result<WthorNames, ReadError> {
        Ok(WthorNames { players: read(&mut file, PLAYER_BYTES)?, ..self })
    }

    /// Reads the tournaments' names from the content of `WTHOR.TRN`.
    ///
    /// # Errors
    ///
    /// If `file` cannot be read, or is not a WTHOR name file.
    pub fn with_tournaments(self, mut file: impl Read) -> Result<WthorNames, ReadError> {
        Ok(WthorNames { tournaments: read(&mut file, TOURNAMENT_BYTES)?, ..self })
    }

    pub(super) fn player(&self, index: u16) -> Arc<str> {
        name_or_index(&self.players, index)
    }

    pub(super) fn tournament(&self, index: u16) -> Arc<str> {
        name_or_index(&self.tournaments, index)
    }
}

fn name_or_index(names: &[Arc<str>], index: u16) -> Arc<str> {
    let name = names.get(usize::from(index)).filter(|name| !name.is_empty());
    name.cloned().unwrap_or_else(|| index.to_string().into())
}

fn read(file: &mut dyn Read, width: usize) -> Result<Arc<[Arc<str>]>, ReadError> {
    let mut bytes = Vec::new();
    file.take((HEADER_BYTES + MAX_NAMES * width) as u64).read_to_end(&mut bytes)?;
    let sound = starts_with_header(&bytes) || bytes.starts_with(&[0; 8]);
    let entries = bytes.get(HEADER_BYTES..).filter(|_| sound);
    let entries = entries.ok_or_else(|| ReadError::malformed("it is not a WTHOR name file"))?;
    let mut lines = Vec::new();
    for entry in entries.chunks_exact(width) {
        let name = entry.iter().take_while(|&&byte| byte != 0);
        lines.extend(name.map(|&byte| if byte == b'\n' { b' ' } else { byte }).chain([b'\n']));
    }
    Ok(text::Decoder::default().decode(&lines).lines().map(|name| name.trim().into()).collect())
}
