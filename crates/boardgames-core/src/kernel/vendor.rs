//! Who made the CPU, for tuning that depends on how its caches are built.

/// Whether the CPU is AMD's. False if it cannot be asked: without `std`, in Miri or in SGX.
pub fn is_amd() -> bool {
    #[cfg(all(target_arch = "x86_64", feature = "std", not(any(miri, target_env = "sgx"))))]
    if *cpuid::IS_AMD {
        return true;
    }
    false
}

#[cfg(all(target_arch = "x86_64", feature = "std", not(any(miri, target_env = "sgx"))))]
mod cpuid {
    use core::arch::x86_64::{__cpuid, CpuidResult};
    use std::sync::LazyLock;

    /// CPUID is slow in a virtual machine, so it runs once.
    pub(super) static IS_AMD: LazyLock<bool> = LazyLock::new(|| names_amd(__cpuid(0)));

    fn names_amd(leaf: CpuidResult) -> bool {
        [leaf.ebx, leaf.edx, leaf.ecx].map(u32::to_le_bytes).as_flattened() == b"AuthenticAMD"
    }

    #[test]
    fn amd_is_told_from_intel() {
        let amd = CpuidResult { eax: 16, ebx: 0x6874_7541, ecx: 0x444d_4163, edx: 0x6974_6e65 };
        let intel = CpuidResult { eax: 27, ebx: 0x756e_6547, ecx: 0x6c65_746e, edx: 0x4965_6e69 };
        assert_eq!([amd, intel].map(names_amd), [true, false]);
    }
}
