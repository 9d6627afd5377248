//! The folder of a training run: its games, round by round, and its latest weights.

use anyhow::{Context, Result, anyhow, bail, ensure};
use boardgames_ai::WeightsError;
use boardgames_ai::internals::{check_shard, parse_shard};
use rayon::prelude::*;
use std::fs::{self, File};
use std::io::{ErrorKind, Read, Write};
use std::path::{Path, PathBuf};
use std::str::FromStr;

/// The magic, then the round, its count of games, and the shard's number and count.
const HEADER_BYTES: usize = 24;
const MAX_SHARDS: usize = 10_000;
/// Enough to pay for making a player, and few enough that a kill loses little.
const GAMES_A_TASK: usize = 32;
const MAX_WEIGHTS_BYTES: u64 = 64 << 20;

/// How one game's files hold its records.
#[derive(Clone, Copy)]
pub struct Format {
    pub magic: [u8; 8],
    /// The length of the record that starts these bytes, if they are enough to tell.
    pub length: fn(&[u8]) -> Option<usize>,
    /// Says why a record is damaged, if it is.
    pub check: fn(&[u8]) -> Result<()>,
}

impl Format {
    /// The whole records in `bytes`. A last one that is cut short is left out.
    fn records(self, mut bytes: &[u8]) -> impl Iterator<Item = &[u8]> {
        std::iter::from_fn(move || bytes.split_off(..(self.length)(bytes)?.max(1)))
    }
}

/// Part `number`, from 1, of `count`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Shard {
    number: u32,
    count: u32,
}

impl Shard {
    pub const WHOLE: Shard = Shard { number: 1, count: 1 };

    /// The numbers of this shard's games, in a round of `games`.
    pub fn numbers(self, games: u32) -> impl ExactSizeIterator<Item = u32> {
        (self.number - 1..games).step_by(self.count as usize)
    }

    fn new(number: u32, count: u32) -> Option<Shard> {
        check_shard(number as usize, count as usize, MAX_SHARDS).ok()?;
        Some(Shard { number, count })
    }
}

impl FromStr for Shard {
    type Err = String;

    fn from_str(text: &str) -> Result<Shard, String> {
        let (number, count) = parse_shard(text, MAX_SHARDS)?;
        Ok(Shard { number: number as u32, count: count as u32 })
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
struct Header {
    round: u32,
    games: u32,
    shard: Shard,
}

impl Header {
    fn bytes(self, format: Format) -> Vec<u8> {
        let fields = [self.round, self.games, self.shard.number, self.shard.count];
        format.magic.into_iter().chain(fields.into_iter().flat_map(u32::to_le_bytes)).collect()
    }

    fn parse(file: &[u8], format: Format) -> Option<Header> {
        let fields = file.get(..HEADER_BYTES)?.strip_prefix(&format.magic)?.as_chunks().0;
        let field = |index: usize| u32::from_le_bytes(fields[index]);
        Some(Header { round: field(0), games: field(1), shard: Shard::new(field(2), field(3))? })
    }
}

/// A file of games that has been checked.
pub struct Games {
    format: Format,
    header: Header,
    bytes: Vec<u8>,
    count: usize,
}

impl Games {
    fn read(path: &Path, format: Format) -> Result<Games> {
        let name = path.display();
        let mut bytes = fs::read(path).with_context(|| format!("cannot read {name}"))?;
        let header =
            Header::parse(&bytes, format).ok_or_else(|| anyhow!("{name} is no file of games"))?;
        let (mut count, mut end) = (0, HEADER_BYTES);
        for record in format.records(&bytes[HEADER_BYTES..]) {
            (count, end) = (count + 1, end + record.len());
            (format.check)(record).with_context(|| format!("game {count} of {name} is damaged"))?;
        }
        bytes.truncate(end);
        Ok(Games { format, header, bytes, count })
    }

    fn read_finished(path: &Path, format: Format) -> Result<Games> {
        let games = Games::read(path, format)?;
        let (has, wants) = (games.count, games.header.shard.numbers(games.header.games).len());
        ensure!(has == wants, "{} has {has} of its {wants} games", path.display());
        Ok(games)
    }

    /// The games' records.
    pub fn records(&self) -> impl Iterator<Item = &[u8]> {
        self.format.records(&self.bytes[HEADER_BYTES..])
    }
}

/// The weights in the file that `--from` names.
pub fn read_weights<W>(path: &Path, parse: fn(&[u8]) -> Result<W, WeightsError>) -> Result<W> {
    let read = || {
        let mut bytes = Vec::new();
        File::open(path)?.take(MAX_WEIGHTS_BYTES).read_to_end(&mut bytes)?;
        anyhow::Ok(parse(&bytes)?)
    };
    read().with_context(|| format!("cannot use {}", path.display()))
}

pub struct Folder(PathBuf, Format);

impl Folder {
    pub fn open(path: &Path, format: Format) -> Result<Folder> {
        fs::create_dir_all(path).with_context(|| format!("cannot make {}", path.display()))?;
        Ok(Folder(path.to_owned(), format))
    }

    pub fn file(&self, name: &str) -> PathBuf {
        self.0.join(name)
    }

    fn round_path(&self, round: u32) -> PathBuf {
        self.file(&format!("round-{round:05}.games"))
    }

    pub fn has_round(&self, round: u32) -> bool {
        self.round_path(round).exists()
    }

    /// The first round whose games are not all there. Rounds count from 1.
    pub fn next_round(&self) -> u32 {
        (1..).find(|&round| !self.has_round(round)).unwrap_or(u32::MAX)
    }

    pub fn read_round(&self, round: u32) -> Result<Games> {
        Games::read_finished(&self.round_path(round), self.1)
    }

    pub fn read_if_there(path: &Path) -> Result<Option<Vec<u8>>> {
        match fs::read(path) {
            Err(error) if error.kind() == ErrorKind::NotFound => Ok(None),
            read => read.map(Some).with_context(|| format!("cannot read {}", path.display())),
        }
    }

    /// Writes a file so that a kill leaves either the old one or the new.
    pub fn replace(&self, path: &Path, bytes: &[u8]) -> Result<()> {
        let write = || {
            // A plain temporary file would be its owner's alone, and a folder may be shared.
            let mut draft =
                tempfile::Builder::new().make_in(&self.0, |path| File::create_new(path))?;
            draft.write_all(bytes)?;
            draft.as_file().sync_all()?;
            anyhow::Ok(draft.persist(path).map(drop)?)
        };
        write().with_context(|| format!("cannot write {}", path.display()))
    }

    /// Plays and saves the games that a shard still lacks, on every thread. A game's record must
    /// follow from its seed alone, whatever its player has played before.
    pub fn play_shard<P>(
        &self,
        round: u32,
        shard: Shard,
        games: u32,
        new_player: impl Fn() -> Result<P> + Sync,
        play: impl Fn(&mut P, u64) -> Result<Vec<u8>> + Sync,
    ) -> Result<()> {
        let path =
            self.file(&format!("round-{round:05}.{}-of-{}.shard", shard.number, shard.count));
        let (name, header) = (path.display(), Header { round, games, shard });
        let file = File::options().create(true).append(true).open(&path);
        let mut file = file.with_context(|| format!("cannot open {name}"))?;
        file.try_lock().with_context(|| format!("another process is playing {name}"))?;
        if file.metadata()?.len() == 0 {
            file.write_all(&header.bytes(self.1))
                .with_context(|| format!("cannot write {name}"))?;
        }
        let played = Games::read(&path, self.1)?;
        let begun = played.header.games;
        ensure!(played.header == header, "{name} was begun with --games {begun}, not {games}");
        file.set_len(played.bytes.len() as u64)?;

        let numbers = shard.numbers(games);
        let bar = crate::progress_bar(format!("round {round}: playing"), numbers.len() as u64);
        bar.set_position(played.count as u64);
        let seed = |number: u32| u64::from(round) << 32 | u64::from(number);
        let seeds: Vec<u64> = numbers.skip(played.count).map(seed).collect();
        let play_all = |seeds: &[u64]| {
            let mut player = new_player()?;
            let records = seeds.iter().map(|&seed| play(&mut player, seed));
            Ok(records.collect::<Result<Vec<_>>>()?.concat())
        };
        for seeds in seeds.chunks(4 * GAMES_A_TASK * rayon::current_num_threads()) {
            let records =
                seeds.par_chunks(GAMES_A_TASK).map(play_all).collect::<Result<Vec<_>>>()?;
            file.write_all(&records.concat()).with_context(|| format!("cannot write {name}"))?;
            bar.inc(seeds.len() as u64);
        }
        Ok(())
    }

    /// Replaces each game of a finished round by what `rewrite` makes of it, on every thread.
    pub fn rewrite_round<P>(
        &self,
        round: u32,
        new_player: impl Fn() -> Result<P> + Sync,
        rewrite: impl Fn(&mut P, &[u8]) -> Vec<u8> + Sync,
    ) -> Result<()> {
        let games = self.read_round(round)?;
        let records: Vec<_> = games.records().collect();
        let bar = crate::progress_bar(format!("round {round}: relabelling"), records.len() as u64);
        let rewrite_all = |records: &[&[u8]]| {
            let mut player = new_player()?;
            let bytes = records.iter().flat_map(|record| rewrite(&mut player, record)).collect();
            bar.inc(records.len() as u64);
            Ok(bytes)
        };
        let parts =
            records.par_chunks(GAMES_A_TASK).map(rewrite_all).collect::<Result<Vec<_>>>()?;
        let bytes = [vec![games.header.bytes(self.1)], parts].concat().concat();
        self.replace(&self.round_path(round), &bytes)
    }

    /// Joins the shards of `round`, and counts its games. Each must be there once, and finished.
    pub fn merge(&self, round: u32) -> Result<u32> {
        let paths = self.shard_paths(round)?;
        let read = |path: &PathBuf| Games::read_finished(path, self.1);
        let shards = paths.iter().map(read).collect::<Result<Vec<_>>>()?;
        let Some(Header { games, shard: Shard { count, .. }, .. }) =
            shards.first().map(|s| s.header)
        else {
            bail!("{} has no shard of round {round}", self.0.display());
        };
        let mut order = vec![None; count as usize];
        for (index, Games { header, .. }) in shards.iter().enumerate() {
            let name = paths[index].display();
            let belongs = (header.round, header.games, header.shard.count) == (round, games, count);
            ensure!(
                belongs,
                "{name} is not one of {count} shards of {games} games in round {round}"
            );
            let number = header.shard.number;
            if let Some(twin) = order[number as usize - 1].replace(index) {
                bail!(
                    "shard {number}/{count} is there twice: {} and {name}",
                    paths[twin].display()
                );
            }
        }
        let mut parts = Vec::new();
        for (number, index) in (1..).zip(order) {
            let index = index
                .ok_or_else(|| anyhow!("shard {number}/{count} of round {round} is missing"))?;
            parts.push(shards[index].records());
        }
        let mut bytes = Header { round, games, shard: Shard::WHOLE }.bytes(self.1);
        for number in 0..games {
            bytes.extend(parts[(number % count) as usize].next().context("a game is missing")?);
        }
        self.replace(&self.round_path(round), &bytes)?;
        paths.iter().try_for_each(fs::remove_file)?;
        Ok(games)
    }

    fn shard_paths(&self, round: u32) -> Result<Vec<PathBuf>> {
        let prefix = format!("round-{round:05}.");
        let mut paths = Vec::new();
        for entry in fs::read_dir(&self.0)? {
            let name = entry?.file_name().to_string_lossy().into_owned();
            if name.starts_with(&prefix) && name.ends_with(".shard") {
                paths.push(self.file(&name));
            }
        }
        paths.sort();
        Ok(paths)
    }
}
