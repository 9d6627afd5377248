//! The kernels, the vector layer and other pieces that our own crates share.
//!
//! Any release may change this module.

pub use crate::__dispatch as dispatch;
pub use crate::focus::pile::{CAPTURES, OF_EACH, PILE};
#[cfg(target_arch = "x86_64")]
pub use crate::kernel::{Avx2, Avx512};
pub use crate::kernel::{
    Isa, Portable, Quad, Simd, Token, Vector, WritePrefetcher, is_amd, prefetch, ray,
};
pub use crate::reversi::position::from_bits;
pub use crate::reversi::stability::{dilated, stable};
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

/// The position after the legal move `m`.
#[inline(always)]
pub fn after<G: crate::Game>(game: &G, m: G::Move) -> G {
    let mut next = game.clone();
    next.play_unchecked(m);
    next
}

/// Xors the halves of a 128-bit product, so that each bit of a factor affects the whole result.
#[inline(always)]
pub const fn folded_multiply(a: u64, b: u64) -> u64 {
    let product = a as u128 * b as u128;
    product as u64 ^ (product >> 64) as u64
}
