//! One part of a job that is cut up for several machines, and the stamp that `merge` checks.

use boardgames_ai::internals::{check_shard, parse_shard};
use serde::{Deserialize, Serialize};
use std::{fmt, ops::Range, str::FromStr};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Shard {
    /// From 1.
    pub part: usize,
    pub parts: usize,
}

impl Shard {
    pub(crate) const WHOLE: Shard = Shard { part: 1, parts: 1 };
    const MAX_PARTS: usize = boardgames_ai::Perft::MAX_SHARDS;

    pub(crate) fn check(self) -> Result<Shard, String> {
        check_shard(self.part, self.parts, Shard::MAX_PARTS).map(|()| self)
    }

    /// This part's run of the numbers below `total`.
    pub(crate) fn slice(self, total: u64) -> Range<u64> {
        let edge = |part: usize| (u128::from(total) * part as u128 / self.parts as u128) as u64;
        edge(self.part - 1)..edge(self.part)
    }

    /// The part that gets item `index` when items are dealt out like cards.
    pub(crate) fn dealt(self, index: usize) -> Shard {
        Shard { part: index % self.parts + 1, ..self }
    }

    /// `facts` is all that the result depends on.
    pub(crate) fn stamp(self, command: Sharded, facts: impl IntoIterator<Item = String>) -> Stamp {
        // FNV-1a, because the standard hasher may differ between the compilers that
        // built the parts.
        let step = |digest: u64, byte: u8| (digest ^ u64::from(byte)).wrapping_mul(0x100_0000_01b3);
        let facts = facts.into_iter().chain([env!("CARGO_PKG_VERSION").to_owned()]);
        let digest = facts.fold(0xcbf2_9ce4_8422_2325, |digest, fact| {
            fact.bytes().chain([0xff]).fold(digest, step)
        });
        Stamp { command, place: self, job: format!("{digest:016x}") }
    }
}

impl FromStr for Shard {
    type Err = String;

    fn from_str(text: &str) -> Result<Shard, String> {
        parse_shard(text, Shard::MAX_PARTS).map(|(part, parts)| Shard { part, parts })
    }
}

impl fmt::Display for Shard {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}/{}", self.part, self.parts)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Sharded {
    Perft,
    Solve,
    Match,
}

/// The `shard` field of a JSON result.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Stamp {
    pub command: Sharded,
    #[serde(flatten)]
    pub place: Shard,
    /// A digest of the input, the options and the release.
    pub job: String,
}
