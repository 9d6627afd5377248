//! What is asked of the allocator and the operating system beyond plain allocation.

#![allow(unsafe_code)]

use crate::control::lock;
use crate::error::SearchError;
use std::sync::Mutex;
use std::time::Duration;
use web_time::Instant;

/// What must stay free for a search's many small allocations, whose failure would abort.
pub(crate) const HEADROOM: usize = 4 << 20;

/// Whether the system would give `bytes` more now. It touches and keeps none of them.
pub(crate) fn check_available(bytes: usize) -> Result<(), SearchError> {
    let mut trial = Vec::<u8>::new();
    let reserved = trial.try_reserve_exact(bytes);
    // Without this the compiler drops the allocation, and takes it to have worked.
    std::hint::black_box(&trial);
    // Freeing a large block would stop glibc from giving back later ones of up to that size.
    trial.shrink_to(1);
    std::hint::black_box(&trial);
    reserved.map_err(|_| SearchError::OutOfMemory { bytes })
}

/// Gives freed memory back to the system, unless that might take a good part of `time_left`.
///
/// glibc keeps small blocks for the thread that allocated them. A freed tree would stay resident
/// beside the table, or the tree on another thread, that takes its place.
pub(crate) fn trim_heap(time_left: Option<Duration>) -> bool {
    /// When the last trim ended, and what it took. It walks the whole process's heap.
    static LAST: Mutex<Option<(Instant, Duration)>> = Mutex::new(None);
    const REST_FACTOR: u32 = 20;
    const LEAST_TIME: Duration = Duration::from_millis(20);

    let started = Instant::now();
    {
        let mut last = lock(&LAST);
        let (ended, took) = last.unwrap_or((started, Duration::ZERO));
        let is_hurried = time_left.is_some_and(|left| left < LEAST_TIME.max(took * 4));
        if is_hurried || started < ended + took * REST_FACTOR {
            return false;
        }
        *last = Some((started, took));
    }
    #[cfg(all(target_os = "linux", target_env = "gnu", not(miri)))]
    // SAFETY: it has no preconditions, and changes no memory that is in use.
    unsafe {
        libc::malloc_trim(0)
    };
    *lock(&LAST) = Some((Instant::now(), started.elapsed()));
    true
}
