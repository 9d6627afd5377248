use super::{
    Avx2, Isa,
    avx2::vector,
    rays::{INNER, STEPS, rays},
};
use core::{arch::x86_64::*, mem::transmute};

/// AVX-512 as Ice Lake, Zen 4 and later have it, with GFNI. A lane holds a direction.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Avx512(());

super::x86_features!(Avx512:
    "avx2", "bmi1", "bmi2", "lzcnt", "popcnt", "gfni", "avx512f", "avx512vl", "avx512bw",
    "avx512dq", "avx512cd", "avx512vbmi", "avx512vbmi2", "avx512vpopcntdq", "avx512bitalg"
);

/// The truth tables of a ternary operation's three inputs.
const A: i32 = 0xf0;
const B: i32 = 0xcc;
const C: i32 = 0xaa;

impl Isa for Avx512 {
    #[inline(always)]
    fn run<R>(self, work: impl FnOnce() -> R) -> R {
        // SAFETY: the token exists, so `detect` found the features.
        unsafe { Avx512::enter(work) }
    }

    #[inline(always)]
    fn moves(self, mover: u64, other: u64) -> u64 {
        // SAFETY: the token proves AVX-512, and any 64 bytes are a valid vector.
        unsafe {
            // A rotation by 64 - n steps backward, so one instruction serves all eight ways.
            let step: __m512i = transmute([STEPS, const { backward(STEPS) }]);
            let leap = _mm512_add_epi64(step, step);
            let edges: __m512i = transmute([INNER, INNER]);
            let inner = _mm512_and_si512(_mm512_set1_epi64(other as i64), edges);
            let pairs = _mm512_and_si512(inner, _mm512_rolv_epi64(inner, step));
            let own = _mm512_set1_epi64(mover as i64);
            let mut run = _mm512_and_si512(inner, _mm512_rolv_epi64(own, step));
            for (through, by) in [(inner, step), (pairs, leap), (pairs, leap)] {
                let next = _mm512_rolv_epi64(run, by);
                run = _mm512_ternarylogic_epi64::<{ A | B & C }>(run, through, next);
            }
            _mm512_reduce_or_epi64(_mm512_rolv_epi64(run, step)) as u64 & !(mover | other)
        }
    }

    #[inline(always)]
    fn flips(self, mover: u64, other: u64, square: u32) -> u64 {
        let rays = rays(square);
        // SAFETY: the token proves AVX-512 with VL and CD.
        unsafe {
            let own = _mm256_set1_epi64x(mover as i64);
            let theirs = _mm256_set1_epi64x(other as i64);
            let ones = _mm256_set1_epi64x(-1);

            // Downward, the leading zeros find the first square that is not the other's.
            let ray = vector(rays.down);
            let stops = _mm256_andnot_si256(theirs, ray);
            let beyond = _mm256_srlv_epi64(ones, _mm256_lzcnt_epi64(stops));
            let closes =
                _mm256_cmpgt_epi64(_mm256_and_si256(own, stops), _mm256_andnot_si256(own, stops));
            let down = _mm256_ternarylogic_epi64::<{ !A & B & C }>(beyond, ray, closes);

            // Upward, a borrow runs to it.
            let ray = vector(rays.up);
            let stops = _mm256_andnot_si256(theirs, ray);
            let borrowed = _mm256_add_epi64(stops, ones);
            let reach = _mm256_ternarylogic_epi64::<{ (A ^ B) & C }>(stops, borrowed, ray);
            let run = _mm256_andnot_si256(own, reach);
            let open = _mm256_cmpeq_epi64(run, reach);
            Avx2::from(self).union(_mm256_ternarylogic_epi64::<{ A | !B & C }>(down, open, run))
        }
    }
}

const fn backward([a, b, c, d]: [u64; 4]) -> [u64; 4] {
    [64 - a, 64 - b, 64 - c, 64 - d]
}
