//! The kernels, the vector layer and other pieces that our own crates share.
//!
//! Any release may change this module.

pub use crate::__dispatch as dispatch;
pub use crate::focus::pile::{CAPTURES, OF_EACH, PILE};
#[cfg(target_arch = "x86_64")]
pub use crate::kernel::{Avx2, Avx512};
pub use crate::kernel::{Isa, Portable, Quad, Simd, Token, Vector, prefetch, ray};
pub use crate::shard::{check_shard, parse_shard};

/// The token behind `kernel`.
#[inline(always)]
pub const fn token(kernel: crate::Kernel) -> Token {
    kernel.0
}

/// The final margin for `mover`, with the empty squares given to the winner.
#[inline(always)]
pub const fn final_margin(mover: u64, other: u64) -> i32 {
    let (own, theirs) = (mover.count_ones() as i32, other.count_ones() as i32);
    own - theirs + (own - theirs).signum() * (64 - own - theirs)
}
