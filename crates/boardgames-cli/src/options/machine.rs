//! Threads, memory, the kernel and the seed.

use super::values;
use anyhow::{Context, Result};
use boardgames_ai::{Kernel, Settings, cores, usable_threads};
use clap::Args;
use std::hash::{BuildHasher, RandomState};

const HEADING: &str = "Machine";

#[derive(Args, Clone, Copy, Debug, Default)]
pub(crate) struct ThreadsArg {
    /// Threads to use [default: RAYON_NUM_THREADS, or else the machine's]
    #[arg(long, value_name = "N", value_parser = values::threads, help_heading = HEADING)]
    pub threads: Option<usize>,
}

impl ThreadsArg {
    pub(crate) fn count(self) -> usize {
        // As in rayon, a value that is no number, or zero, is ignored.
        let variable = || std::env::var("RAYON_NUM_THREADS").ok()?.parse().ok().filter(|&n| n > 0);
        self.threads.or_else(variable).or_else(cores).unwrap_or(1).min(Settings::MAX_THREADS)
    }

    /// Starts rayon's global pool, so that no timed work waits for it, and gives its size.
    pub(crate) fn start(self) -> Result<usize> {
        let count = usable_threads(self.count());
        let pool = rayon::ThreadPoolBuilder::new().num_threads(count).build_global();
        pool.with_context(|| format!("cannot start {count} threads"))?;
        Ok(count)
    }
}

#[derive(Args, Clone, Copy, Debug, Default)]
pub(crate) struct HashArg {
    /// The most memory for a search's tables or tree, in megabytes
    #[arg(long = "hash", value_name = "MB", value_parser = values::megabytes, help_heading = HEADING)]
    pub bytes: Option<usize>,
}

#[derive(Args, Clone, Copy, Debug, Default)]
pub(crate) struct KernelArg {
    /// The vector code to run: portable, avx2, avx512 or neon [default: this CPU's fastest]
    #[arg(long, value_name = "NAME", help_heading = HEADING)]
    kernel: Option<Kernel>,
}

impl KernelArg {
    pub(crate) fn get(self) -> Kernel {
        self.kernel.unwrap_or_default()
    }
}

#[derive(Args, Clone, Copy, Debug, Default)]
pub(crate) struct SeedArg {
    /// Makes every random choice repeatable
    #[arg(long, value_name = "N", help_heading = HEADING)]
    pub seed: Option<u64>,
}

impl SeedArg {
    /// The seed that was given, or a new one that any JSON reader holds exactly.
    pub(crate) fn or_fresh(self) -> u64 {
        self.seed.unwrap_or_else(|| RandomState::new().hash_one(0) >> 16)
    }
}
