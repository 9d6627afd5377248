//! Asking for a cache line before it is needed.

/// Starts loading the cache line where `value` begins.
#[inline(always)]
pub fn prefetch<T>(value: &T) {
    let _line = core::ptr::from_ref(value).cast::<i8>();
    #[cfg(target_arch = "x86_64")]
    // SAFETY: every x86-64 CPU has SSE, and a prefetch changes nothing.
    unsafe {
        core::arch::x86_64::_mm_prefetch::<{ core::arch::x86_64::_MM_HINT_T0 }>(_line);
    }
}

/// Proof that the CPU has `PREFETCHW`.
///
/// A write to a line that another core has read waits until that core gives it up, and an atomic
/// update holds up all that follows. Prefetching for writing lets those waits overlap.
#[derive(Clone, Copy, Debug)]
pub struct WritePrefetcher(());

impl WritePrefetcher {
    /// `None` if the CPU lacks `PREFETCHW` or cannot be asked: without `std`, in Miri or in SGX.
    pub fn detect() -> Option<WritePrefetcher> {
        super::cpuid::has_prefetchw().then_some(WritePrefetcher(()))
    }

    /// Starts taking the cache line where `value` begins from the other cores.
    #[inline(always)]
    pub fn prefetch<T>(self, value: &T) {
        let _line = core::ptr::from_ref(value);
        // `_mm_prefetch` gives this instruction only under a target feature that is not stable.
        #[cfg(target_arch = "x86_64")]
        // SAFETY: `self` proves that the CPU has the instruction, which changes nothing.
        unsafe {
            core::arch::asm!("prefetchw [{}]", in(reg) _line, options(nostack, readonly, preserves_flags));
        }
    }
}
