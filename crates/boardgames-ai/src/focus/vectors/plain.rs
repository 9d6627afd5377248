use super::{Half, MAX_SEATS, Vectors, Words};
use std::array::from_fn;
use std::ops::{Add, BitAnd, BitOr, Not, Sub};

/// Arrays, for any CPU.
#[derive(Clone, Copy)]
pub(in crate::focus) struct Plain;

#[derive(Clone, Copy)]
pub(in crate::focus) struct Array<T, const N: usize>([T; N]);

impl<T: Copy, const N: usize> Array<T, N> {
    #[inline(always)]
    fn zip(mut self, other: Self, f: impl Fn(T, T) -> T) -> Self {
        self.0.iter_mut().zip(&other.0).for_each(|(own, &other)| *own = f(*own, other));
        self
    }

    #[inline(always)]
    fn map(self, f: impl Fn(T) -> T) -> Self {
        self.zip(self, |own, _| f(own))
    }
}

macro_rules! operator {
    ($name:ident, $method:ident, $item:ty, $apply:path) => {
        impl<const N: usize> $name for Array<$item, N> {
            type Output = Self;

            #[inline(always)]
            fn $method(self, other: Self) -> Self {
                self.zip(other, $apply)
            }
        }
    };
}
operator!(Add, add, i16, i16::wrapping_add);
operator!(Sub, sub, i16, i16::wrapping_sub);
operator!(Add, add, u64, u64::wrapping_add);
operator!(BitAnd, bitand, u64, u64::bitand);
operator!(BitOr, bitor, u64, u64::bitor);

impl<const N: usize> Not for Array<u64, N> {
    type Output = Self;

    #[inline(always)]
    fn not(self) -> Self {
        self.map(u64::not)
    }
}

impl<const N: usize> Words<N> for Array<u64, N> {
    #[inline(always)]
    fn shift_up(self, bits: usize) -> Self {
        self.map(|word| word << bits)
    }

    #[inline(always)]
    fn shift_down(self, bits: usize) -> Self {
        self.map(|word| word >> bits)
    }

    #[inline(always)]
    fn count(self, most: u32) -> Self {
        self.map(|word| word.count_ones().min(most).into())
    }

    #[inline(always)]
    fn rotate(self, step: usize) -> Self {
        Array(from_fn(|seat| self.0[(seat + step) % N]))
    }

    #[inline(always)]
    fn to_array(self) -> [u64; MAX_SEATS] {
        from_fn(|seat| self.0[seat % N])
    }
}

impl Vectors for Plain {
    type Words<const N: usize> = Array<u64, N>;
    type Units = Array<i16, { size_of::<Half>() / 2 }>;

    #[inline(always)]
    fn words<const N: usize>(self, words: [u64; MAX_SEATS]) -> Array<u64, N> {
        Array(from_fn(|seat| words[seat]))
    }

    #[inline(always)]
    fn load(self, half: &Half) -> Self::Units {
        Array(*half)
    }

    #[inline(always)]
    fn store(self, units: Self::Units) -> Half {
        units.0
    }

    #[inline(always)]
    fn dot(self, units: Self::Units, floors: &Half, weights: &Half) -> i32 {
        // Through memory, or the compiler cuts the sums before this into odd pieces.
        let layer = std::hint::black_box(units.zip(Array(*floors), i16::max).0);
        let products = layer.iter().zip(weights).map(|(&unit, &w)| i32::from(unit) * i32::from(w));
        products.fold(0, i32::wrapping_add)
    }
}
