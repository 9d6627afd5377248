//! Where a search's jobs run.

use crate::error::SearchError;
use std::fmt;
use std::sync::{Arc, LazyLock};

/// More threads than this would only keep a search's main one from its deadline.
const MAX_THREADS_A_CORE: usize = 4;
/// So many are always allowed, since a thread that is pinned to a core is told of no others.
const UNCAPPED_THREADS: usize = 4;

pub(crate) type Job = Box<dyn FnOnce() + Send>;
pub(crate) type Executor = Arc<dyn Fn(Job) + Send + Sync>;

/// How many threads a search may use, and where they come from.
#[derive(Clone)]
pub(crate) struct Threads {
    pub(crate) count: usize,
    /// With none, jobs go to the rayon pool that the caller is in, or to the global one.
    pub(crate) executor: Option<Executor>,
}

impl Threads {
    pub(crate) const MAX: usize = 1024;
    pub(crate) const ONE: Threads = Threads { count: 1, executor: None };

    /// Outside any pool, it makes the global pool the executor, so that the timer can requeue jobs.
    pub(crate) fn for_caller(count: usize, executor: Option<Executor>) -> Threads {
        #[cfg(feature = "parallel")]
        if executor.is_none() && !is_rayon_worker() {
            return Threads { count, executor: Some(Arc::new(rayon::spawn_fifo)) };
        }
        Threads { count, executor }
    }

    /// For a search whose threads only add nodes when they share a core.
    pub(crate) fn one_a_core(&self) -> Threads {
        Threads { count: capped(self.count, 1, cores), ..self.clone() }
    }

    pub(crate) fn check(&self) -> Result<(), SearchError> {
        SearchError::check_range("threads", self.count, 1..=Threads::MAX).map(drop)
    }

    /// Whether only the pool's own threads, such as this one, can queue a job again. An executor
    /// that captures nothing finds its pool by the thread that calls it, as tokio's functions do.
    pub(super) fn needs_own_thread(&self) -> bool {
        self.executor.as_deref().is_none_or(|spawn| size_of_val(spawn) == 0 && !is_rayon_worker())
    }

    /// Queues `job`, or drops it if there is nowhere to run it.
    pub(super) fn spawn(&self, job: Job) {
        match &self.executor {
            Some(executor) => executor(job),
            #[cfg(feature = "parallel")]
            None => rayon::spawn_fifo(job),
            #[cfg(not(feature = "parallel"))]
            None => {}
        }
    }
}

impl fmt::Debug for Threads {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.count.fmt(f)
    }
}

fn is_rayon_worker() -> bool {
    #[cfg(feature = "parallel")]
    return rayon::current_thread_index().is_some();
    #[cfg(not(feature = "parallel"))]
    false
}

/// The machine's cores, if it tells.
pub fn cores() -> Option<usize> {
    static CORES: LazyLock<Option<usize>> =
        LazyLock::new(|| std::thread::available_parallelism().ok().map(usize::from));
    *CORES
}

/// How many of `count` threads are of any use on this machine.
pub fn usable_threads(count: usize) -> usize {
    capped(count, MAX_THREADS_A_CORE, cores)
}

/// `count`, or `a_core` threads for each core if that is fewer.
fn capped(count: usize, a_core: usize, cores: impl FnOnce() -> Option<usize>) -> usize {
    // Counting the cores reads files, which a few threads can do without.
    if count <= UNCAPPED_THREADS {
        return count;
    }
    cores().map_or(count, |cores| count.min(cores * a_core).max(UNCAPPED_THREADS))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn threads_are_capped_by_the_cores_but_not_below_four() {
        let machines = [Some(1), Some(2), Some(16), None];
        let caps = |count, a_core| machines.map(|cores| capped(count, a_core, || cores));
        assert_eq!(caps(3, 1), [3; 4]);
        assert_eq!(caps(8, 1), [4, 4, 8, 8]);
        assert_eq!(caps(100, 1), [4, 4, 16, 100]);
        assert_eq!(caps(100, 4), [4, 8, 64, 100]);
    }
}
