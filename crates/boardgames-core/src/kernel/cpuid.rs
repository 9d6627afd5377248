//! What `is_x86_feature_detected` cannot tell of the CPU.
//!
//! Every answer is no where CPUID cannot be asked: off x86-64, without `std`, in Miri or in SGX.

/// In the extended features.
const PREFETCHW: u32 = 1 << 8;

#[derive(Clone, Copy, Default)]
struct Registers {
    /// EBX, EDX and ECX of leaf 0, which spell the maker's name.
    vendor: [u32; 3],
    /// ECX of leaf `0x8000_0001`.
    extended_features: u32,
}

impl Registers {
    fn read() -> Registers {
        #[cfg(all(target_arch = "x86_64", feature = "std", not(any(miri, target_env = "sgx"))))]
        {
            use core::arch::x86_64::{__cpuid, CpuidResult};
            // CPUID is slow in a virtual machine, so it runs once.
            static REGISTERS: std::sync::LazyLock<Registers> = std::sync::LazyLock::new(|| {
                let CpuidResult { ebx, ecx, edx, .. } = __cpuid(0);
                Registers { vendor: [ebx, edx, ecx], extended_features: __cpuid(0x8000_0001).ecx }
            });
            return *REGISTERS;
        }
        #[allow(unreachable_code)]
        Registers::default()
    }

    fn names_amd(self) -> bool {
        self.vendor.map(u32::to_le_bytes).as_flattened() == b"AuthenticAMD"
    }
}

/// Whether the CPU is known to be AMD's, for tuning that depends on how its caches are built.
pub fn is_amd() -> bool {
    Registers::read().names_amd()
}

pub(super) fn has_prefetchw() -> bool {
    Registers::read().extended_features & PREFETCHW != 0
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn amd_is_told_from_intel() {
        let amd = [0x6874_7541, 0x6974_6e65, 0x444d_4163];
        let intel = [0x756e_6547, 0x4965_6e69, 0x6c65_746e];
        let names_amd = |vendor| Registers { vendor, ..Registers::default() }.names_amd();
        assert_eq!([amd, intel].map(names_amd), [true, false]);
    }
}
