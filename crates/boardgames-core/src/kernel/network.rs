//! The two wide layers of the Reversi evaluation. All arithmetic wraps, alike on every kernel.

/// What the layers work on.
#[derive(Debug)]
pub struct Layers<'a, const ROWS: usize> {
    /// A signed byte for each of the first layer's 64 units.
    pub rows: &'a [[u8; 64]; ROWS],
    /// The rows to add up, in four groups of eight. Group `n` adds its byte `i + 16 * n` to unit `i`.
    pub picks: [u16; 32],
    /// More to add to the first layer.
    pub extras: [&'a [i16; 64]; 3],
    /// For each pair of first-layer units, the two weights of each second-layer unit.
    pub weights: &'a [[i16; 32]; 32],
}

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

/// The second layer's weighted sums of the first layer's positive units.
#[inline(always)]
pub(super) fn portable<const ROWS: usize>(layers: &Layers<ROWS>) -> [i32; 16] {
    let mut first = [0i16; 64];
    for extra in layers.extras {
        for unit in 0..64 {
            first[unit] = first[unit].wrapping_add(extra[unit]);
        }
    }
    for (turn, picks) in layers.picks.as_chunks::<8>().0.iter().enumerate() {
        let mut sums = [0i16; 64];
        for &pick in picks {
            let row = &layers.rows[usize::from(pick).min(ROWS - 1)];
            for unit in 0..64 {
                sums[unit] = sums[unit].wrapping_add(i16::from(row[unit] as i8));
            }
        }
        for (quarter, units) in first.as_chunks_mut::<16>().0.iter_mut().enumerate() {
            for (unit, sum) in units.iter_mut().zip(&sums[(quarter + turn) % 4 * 16..]) {
                *unit = unit.wrapping_add(*sum);
            }
        }
    }
    let mut second = [0i32; 16];
    for (pair, weights) in first.as_chunks::<2>().0.iter().zip(layers.weights) {
        let (even, odd) = (i32::from(pair[0].max(0)), i32::from(pair[1].max(0)));
        for (sum, weights) in second.iter_mut().zip(weights.as_chunks::<2>().0) {
            *sum = sum.wrapping_add(even * i32::from(weights[0]) + odd * i32::from(weights[1]));
        }
    }
    second
}

#[cfg(target_arch = "x86_64")]
pub(super) mod x86 {
    use super::super::{Avx2, Avx512};
    use super::Layers;
    use core::{arch::x86_64::*, hint::black_box, mem::transmute};

    /// Where each picked row starts, in eighths of a row, which an address can scale.
    ///
    /// The black box keeps them in memory: a load is cheaper than leaving a vector lane.
    macro_rules! row_starts {
        ($layers:ident, $starts:ident) => {
            const { assert!(0 < ROWS && ROWS <= 1 << 16) };
            let mut $starts = [0u32; 32];
            for (start, &pick) in $starts.iter_mut().zip(&$layers.picks) {
                *start = u32::from(pick.min((ROWS - 1) as u16)) * 8;
            }
            let $starts = black_box(&$starts);
        };
    }

    #[inline(always)]
    pub(in crate::kernel) fn avx2<const ROWS: usize>(_: Avx2, layers: &Layers<ROWS>) -> [i32; 16] {
        row_starts!(layers, starts);
        // SAFETY: the token proves AVX2. Each start is that of one of the `ROWS` rows, every
        // load is within one row or array, and any bytes are valid vectors and integers.
        unsafe {
            let mut first = [_mm256_setzero_si256(); 4];
            for extra in layers.extras {
                for (units, extra) in
                    first.iter_mut().zip(transmute::<[i16; 64], [__m256i; 4]>(*extra))
                {
                    *units = _mm256_add_epi16(*units, extra);
                }
            }
            for turn in 0..4 {
                for &start in &starts[turn * 8..][..8] {
                    let row =
                        layers.rows.as_ptr().cast::<u64>().add(start as usize).cast::<__m128i>();
                    for (quarter, units) in first.iter_mut().enumerate() {
                        let bytes = _mm_loadu_si128(row.add((quarter + turn) % 4));
                        *units = _mm256_add_epi16(*units, _mm256_cvtepi8_epi16(bytes));
                    }
                }
            }
            for units in &mut first {
                *units = _mm256_max_epi16(*units, _mm256_setzero_si256());
            }
            let pairs = transmute::<[__m256i; 4], [i32; 32]>(first);
            let mut second = [_mm256_setzero_si256(); 2];
            for (&pair, weights) in black_box(&pairs).iter().zip(layers.weights) {
                for (sums, weights) in
                    second.iter_mut().zip(transmute::<[i16; 32], [__m256i; 2]>(*weights))
                {
                    *sums = _mm256_add_epi32(
                        *sums,
                        _mm256_madd_epi16(_mm256_set1_epi32(pair), weights),
                    );
                }
            }
            transmute(second)
        }
    }

    #[inline(always)]
    pub(in crate::kernel) fn avx512<const ROWS: usize>(
        _: Avx512,
        layers: &Layers<ROWS>,
    ) -> [i32; 16] {
        row_starts!(layers, starts);
        // SAFETY: the token proves AVX-512 with BW. Each start is that of one of the `ROWS` rows,
        // every load is within one row or array, and any bytes are valid vectors and integers.
        unsafe {
            let zero = _mm512_setzero_si512();
            // The sums of the even groups and of the odd ones, which are a quarter turn on.
            let mut sums = [[zero; 2]; 2];
            for extra in layers.extras {
                for (units, extra) in
                    sums[0].iter_mut().zip(transmute::<[i16; 64], [__m512i; 2]>(*extra))
                {
                    *units = _mm512_add_epi16(*units, extra);
                }
            }
            for shape in 0..8 {
                for turn in 0..4 {
                    let start = starts[turn * 8 + shape] as usize;
                    let row = layers.rows.as_ptr().cast::<u64>().add(start).cast::<__m256i>();
                    for (half, units) in sums[turn % 2].iter_mut().enumerate() {
                        let bytes = _mm256_loadu_si256(row.add((half + turn / 2) % 2));
                        *units = _mm512_add_epi16(*units, _mm512_cvtepi8_epi16(bytes));
                    }
                }
            }
            let [even, odd] = sums;
            let low = _mm512_add_epi16(even[0], _mm512_alignr_epi64::<4>(odd[1], odd[0]));
            let high = _mm512_add_epi16(even[1], _mm512_alignr_epi64::<4>(odd[0], odd[1]));
            let pairs: [i32; 32] =
                transmute([_mm512_max_epi16(low, zero), _mm512_max_epi16(high, zero)]);
            let mut second = [zero; 4];
            let fours = black_box(&pairs).as_chunks::<4>().0;
            for (pairs, weights) in fours.iter().zip(layers.weights.as_chunks::<4>().0) {
                for index in 0..4 {
                    let weights = transmute::<[i16; 32], __m512i>(weights[index]);
                    let products = _mm512_madd_epi16(_mm512_set1_epi32(pairs[index]), weights);
                    second[index] = _mm512_add_epi32(second[index], products);
                }
            }
            let [a, b, c, d] = second;
            transmute(_mm512_add_epi32(_mm512_add_epi32(a, b), _mm512_add_epi32(c, d)))
        }
    }
}
