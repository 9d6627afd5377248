//! Who made the CPU, for tuning that depends on how its caches are built.

/// Whether the CPU is AMD's. False if it cannot be asked: without `std`, in Miri or in SGX.
pub fn is_amd() -> bool {
    #[cfg(all(target_arch = "x86_64", feature = "std", not(any(miri, target_env = "sgx"))))]
    {
        // CPUID is slow in a virtual machine.
        static IS_AMD: std::sync::LazyLock<bool> = std::sync::LazyLock::new(|| {
            let name = core::arch::x86_64::__cpuid(0);
            [name.ebx, name.edx, name.ecx].map(u32::to_le_bytes).as_flattened() == b"AuthenticAMD"
        });
        if *IS_AMD {
            return true;
        }
    }
    false
}
