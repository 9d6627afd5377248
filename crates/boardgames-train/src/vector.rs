//! Arithmetic on short arrays, in forms that the compiler vectorises.

#[inline(always)]
pub fn add_scaled<const N: usize>(sums: &mut [f32; N], terms: &[f32; N], scale: f32) {
    for lane in 0..N {
        sums[lane] += terms[lane] * scale;
    }
}

#[inline(always)]
pub fn zip<const N: usize>(
    mut own: [f32; N],
    other: [f32; N],
    f: impl Fn(f32, f32) -> f32,
) -> [f32; N] {
    for lane in 0..N {
        own[lane] = f(own[lane], other[lane]);
    }
    own
}

/// The sum of the products, of a multiple of 32 numbers.
#[inline(always)]
pub fn dot(first: &[f32], second: &[f32]) -> f32 {
    let mut sums = [0.0; 32];
    for (&first, &second) in first.as_chunks().0.iter().zip(second.as_chunks().0) {
        add_scaled(&mut sums, &zip(first, second, |a, b| a * b), 1.0);
    }
    let [a, b, c, d] = *sums.as_chunks::<8>().0 else { unreachable!() };
    let add = |a, b| zip(a, b, |a, b| a + b);
    // Through memory, or the compiler follows the last additions back and uses pairs throughout.
    let [a, b, c, d, e, f, g, h] = std::hint::black_box(add(add(a, c), add(b, d)));
    ((a + e) + (c + g)) + ((b + f) + (d + h))
}

#[inline(always)]
pub fn relu<const N: usize>(sums: [f32; N]) -> [f32; N] {
    zip(sums, sums, |sum, _| if sum > 0.0 { sum } else { 0.0 })
}

/// The gradient at a ReLU's sums, from the one at its `units`.
#[inline(always)]
pub fn gated<const N: usize>(at_units: &[f32; N], units: &[f32; N]) -> [f32; N] {
    zip(*at_units, *units, |at, unit| if unit > 0.0 { at } else { 0.0 })
}
