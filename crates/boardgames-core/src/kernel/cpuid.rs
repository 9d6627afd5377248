//! What `is_x86_feature_detected` cannot tell of the CPU.
//!
//! Every answer is false if CPUID cannot be asked: off x86-64, without `std`, in Miri or in SGX.

/// Its bit in ECX of the extended features.
const PREFETCHW: u32 = 1 << 8;

/// EBX, ECX and EDX.
type Leaf = [u32; 3];

#[derive(Clone, Copy, Default)]
struct Leaves {
    vendor: Leaf,
    extended_features: Leaf,
}

fn leaves() -> Leaves {
    #[cfg(all(target_arch = "x86_64", feature = "std", not(any(miri, target_env = "sgx"))))]
    {
        // CPUID is slow in a virtual machine, so it runs once.
        static LEAVES: std::sync::LazyLock<Leaves> = std::sync::LazyLock::new(|| {
            let [vendor, extended_features] = [0, 0x8000_0001]
                .map(core::arch::x86_64::__cpuid)
                .map(|it| [it.ebx, it.ecx, it.edx]);
            Leaves { vendor, extended_features }
        });
        return *LEAVES;
    }
    #[allow(unreachable_code)]
    Leaves::default()
}

/// Whether the CPU is known to be AMD's, for tuning that depends on how its caches are built.
pub fn is_amd() -> bool {
    names_amd(leaves().vendor)
}

fn names_amd([ebx, ecx, edx]: Leaf) -> bool {
    [ebx, edx, ecx].map(u32::to_le_bytes).as_flattened() == b"AuthenticAMD"
}

pub(super) fn has_prefetchw() -> bool {
    let [_, ecx, _] = leaves().extended_features;
    ecx & PREFETCHW != 0
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn amd_is_told_from_intel() {
        let amd = [0x6874_7541, 0x444d_4163, 0x6974_6e65];
        let intel = [0x756e_6547, 0x6c65_746e, 0x4965_6e69];
        assert_eq!([amd, intel].map(names_amd), [true, false]);
    }
}
