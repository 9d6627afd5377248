//! The two wide layers of the Reversi evaluation. All arithmetic wraps, alike on every kernel.

use core::hint::black_box;

/// What the layers work on. The first has four groups of 32 units, and the second has eight.
#[derive(Debug)]
pub struct Layers<'a, const ROWS: usize> {
    /// A signed byte for each unit of a group.
    pub rows: &'a [[u8; 32]; ROWS],
    /// The rows to add up, taken by the four groups in turn. Past the end means the last row.
    pub picks: [u32; 48],
    /// More to add to the first layer.
    pub extras: [&'a [[i16; 32]; 4]; 3],
    /// For every four first-layer units, the four weights of each second-layer unit.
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
///
/// The black boxes hide the loops' lengths. Unrolled, they are compiled one unit at a time,
/// and as loops they become SSE2 or NEON vectors.
#[inline(always)]
pub(super) fn portable<const ROWS: usize>(layers: &Layers<ROWS>) -> [i32; 8] {
    let mut first = [[0i16; 32]; 4];
    let [a, b, c] = layers.extras;
    for (group, units) in black_box(&mut first).iter_mut().enumerate() {
        let mut sums = a[group];
        for unit in 0..32 {
            sums[unit] = sums[unit].wrapping_add(b[group][unit]).wrapping_add(c[group][unit]);
        }
        for picks in black_box(&layers.picks[..]).as_chunks::<4>().0 {
            let row = &layers.rows[(picks[group] as usize).min(ROWS - 1)];
            for unit in 0..32 {
                sums[unit] = sums[unit].wrapping_add(i16::from(row[unit] as i8));
            }
        }
        for unit in 0..32 {
            units[unit] = sums[unit].max(0);
        }
    }
    let mut sums = [0i32; 32];
    let fours = black_box(first.as_flattened()).as_chunks::<4>().0;
    for (units, weights) in fours.iter().zip(layers.weights) {
        for (sums, weights) in
            sums.as_chunks_mut::<4>().0.iter_mut().zip(weights.as_chunks::<4>().0)
        {
            for unit in 0..4 {
                sums[unit] =
                    sums[unit].wrapping_add(i32::from(units[unit]) * i32::from(weights[unit]));
            }
        }
    }
    let sums = black_box(sums);
    core::array::from_fn(|unit| {
        sums[4 * unit..][..4].iter().fold(0, |sum, &part| part.wrapping_add(sum))
    })
}

#[cfg(target_arch = "x86_64")]
pub(super) mod x86 {
    use super::super::{Avx2, Avx512};
    use super::Layers;
    use core::{arch::x86_64::*, hint::black_box, mem::transmute};

    /// Where each picked row starts, in words of eight bytes, which an address can scale.
    #[inline(always)]
    fn row_starts<const ROWS: usize>(layers: &Layers<ROWS>) -> [u32; 48] {
        const { assert!(0 < ROWS && ROWS <= 1 << 28) };
        let mut starts = layers.picks;
        for start in &mut starts {
            *start = (*start).min(ROWS as u32 - 1) * 4;
        }
        starts
    }

    // The black boxes keep arrays in memory, since a load is cheaper than leaving a vector lane.

    #[inline(always)]
    pub(in crate::kernel) fn avx2<const ROWS: usize>(_: Avx2, layers: &Layers<ROWS>) -> [i32; 8] {
        let (rows, starts) = (layers.rows.as_ptr().cast::<u64>(), row_starts(layers));
        // SAFETY: the token proves AVX2. Each start is that of one of the `ROWS` rows, every
        // load is within one row, and any bytes are valid vectors and integers.
        unsafe {
            let zero = _mm256_setzero_si256();
            let mut first = [zero; 8];
            for extra in layers.extras {
                for (units, extra) in
                    first.iter_mut().zip(transmute::<[[i16; 32]; 4], [__m256i; 8]>(*extra))
                {
                    *units = _mm256_add_epi16(*units, extra);
                }
            }
            for starts in black_box(&starts).as_chunks::<4>().0 {
                for (half, units) in first.iter_mut().enumerate() {
                    let bytes =
                        _mm_loadu_si128(rows.add(starts[half / 2] as usize + half % 2 * 2).cast());
                    *units = _mm256_add_epi16(*units, _mm256_cvtepi8_epi16(bytes));
                }
            }
            for units in &mut first {
                *units = _mm256_max_epi16(*units, zero);
            }
            let fours = transmute::<[__m256i; 8], [i64; 32]>(first);
            let mut second = [zero; 2];
            for (&four, weights) in black_box(&fours).iter().zip(layers.weights) {
                for (sums, weights) in
                    second.iter_mut().zip(transmute::<[i16; 32], [__m256i; 2]>(*weights))
                {
                    *sums = _mm256_add_epi32(
                        *sums,
                        _mm256_madd_epi16(_mm256_set1_epi64x(four), weights),
                    );
                }
            }
            transmute(_mm256_permute4x64_epi64::<0b11_01_10_00>(_mm256_hadd_epi32(
                second[0], second[1],
            )))
        }
    }

    #[inline(always)]
    pub(in crate::kernel) fn avx512<const ROWS: usize>(
        _: Avx512,
        layers: &Layers<ROWS>,
    ) -> [i32; 8] {
        let (rows, starts) = (layers.rows.as_ptr().cast::<u64>(), row_starts(layers));
        // SAFETY: the token proves AVX-512 with BW. Each start is that of one of the `ROWS`
        // rows, every load is of one row, and any bytes are valid vectors and integers.
        unsafe {
            let zero = _mm512_setzero_si512();
            let mut first = [zero; 4];
            for extra in layers.extras {
                for (units, extra) in
                    first.iter_mut().zip(transmute::<[[i16; 32]; 4], [__m512i; 4]>(*extra))
                {
                    *units = _mm512_add_epi16(*units, extra);
                }
            }
            for starts in black_box(&starts).as_chunks::<4>().0 {
                for group in 0..4 {
                    let bytes = _mm256_loadu_si256(rows.add(starts[group] as usize).cast());
                    first[group] = _mm512_add_epi16(first[group], _mm512_cvtepi8_epi16(bytes));
                }
            }
            for units in &mut first {
                *units = _mm512_max_epi16(*units, zero);
            }
            let fours = transmute::<[__m512i; 4], [[i64; 4]; 8]>(first);
            let mut second = [zero; 4];
            for (fours, weights) in black_box(&fours).iter().zip(layers.weights.as_chunks::<4>().0)
            {
                for index in 0..4 {
                    let weights = transmute::<[i16; 32], __m512i>(weights[index]);
                    let products = _mm512_madd_epi16(_mm512_set1_epi64(fours[index]), weights);
                    second[index] = _mm512_add_epi32(second[index], products);
                }
            }
            let [a, b, c, d] = second;
            let halves = _mm512_add_epi32(_mm512_add_epi32(a, b), _mm512_add_epi32(c, d));
            transmute(_mm512_cvtepi64_epi32(_mm512_add_epi32(
                halves,
                _mm512_srli_epi64::<32>(halves),
            )))
        }
    }
}

#[cfg(all(target_arch = "wasm32", target_feature = "simd128"))]
#[inline(always)]
pub(super) fn simd128<const ROWS: usize>(layers: &Layers<ROWS>) -> [i32; 8] {
    use core::{arch::wasm32::*, mem::transmute};
    let zero = i32x4_splat(0);
    let mut second = [zero; 4];
    // SAFETY: each load is of eight bytes within one row, and any bytes are valid vectors
    // and integers.
    unsafe {
        for (group, weights) in layers.weights.as_chunks::<8>().0.iter().enumerate() {
            let mut first = [zero; 4];
            for extra in layers.extras {
                let extra = transmute::<[i16; 32], [v128; 4]>(extra[group]);
                first = core::array::from_fn(|part| i16x8_add(first[part], extra[part]));
            }
            for picks in layers.picks.as_chunks::<4>().0 {
                let row = layers.rows[(picks[group] as usize).min(ROWS - 1)].as_chunks::<8>().0;
                for (units, bytes) in first.iter_mut().zip(row) {
                    *units = i16x8_add(*units, i16x8_load_extend_i8x8(bytes.as_ptr().cast()));
                }
            }
            let fours = transmute::<[v128; 4], [i64; 8]>(first.map(|units| i16x8_max(units, zero)));
            for (four, weights) in fours.into_iter().zip(weights) {
                let weights = transmute::<[i16; 32], [v128; 4]>(*weights);
                for (sums, weights) in second.iter_mut().zip(weights) {
                    *sums = i32x4_add(*sums, i32x4_dot_i16x8(i64x2_splat(four), weights));
                }
            }
        }
        transmute::<[v128; 4], [[i32; 2]; 8]>(second).map(|[one, other]| one.wrapping_add(other))
    }
}
