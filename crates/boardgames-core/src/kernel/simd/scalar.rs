//! A 256-bit vector that works a lane at a time: the portable kernel's, except on x86-64.

use super::{Integers, Simd, Vector};
use crate::kernel::Portable;
use core::array::from_fn;

#[derive(Clone, Copy, Debug)]
#[repr(transparent)]
pub struct Scalars([i32; 8]);

impl Scalars {
    #[inline(always)]
    fn zip<T: Copy, const N: usize>(self, other: Self, f: impl Fn(T, T) -> T) -> Self
    where
        [T; N]: Integers,
    {
        let (own, other): ([T; N], [T; N]) = (self.to_array(), other.to_array());
        Portable.vector::<[T; N]>(&from_fn(|lane| f(own[lane], other[lane])))
    }
}

macro_rules! lane_by_lane {
    ($($name:ident: $lane:ty, $count:literal, $apply:expr;)+) => {$(
        #[inline(always)]
        fn $name(self, other: Self) -> Self {
            self.zip::<$lane, $count>(other, $apply)
        }
    )+};
}

// SAFETY: it holds nothing but integers.
unsafe impl Vector for Scalars {
    lane_by_lane! {
        saturating_add_i8: u8, 32, |a, b| (a as i8).saturating_add(b as i8) as u8;
        max_i8: u8, 32, |a, b| (a as i8).max(b as i8) as u8;
        add_i16: i16, 16, i16::wrapping_add;
        max_i16: i16, 16, i16::max;
        add_i32: i32, 8, i32::wrapping_add;
    }

    #[inline(always)]
    fn widen_i8(self) -> [Self; 2] {
        let bytes: [u8; 32] = self.to_array();
        let half = |first: usize| from_fn(|lane| i16::from(bytes[first + lane] as i8));
        [Portable.vector::<[i16; 16]>(&half(0)), Portable.vector::<[i16; 16]>(&half(16))]
    }

    #[inline(always)]
    fn dot_i16(self, other: Self) -> Self {
        let (own, other): ([i16; 16], [i16; 16]) = (self.to_array(), other.to_array());
        let product = |lane: usize| i32::from(own[lane]) * i32::from(other[lane]);
        Scalars(from_fn(|pair| product(2 * pair).wrapping_add(product(2 * pair + 1))))
    }

    #[inline(always)]
    fn shr_i32(self, bits: u32) -> Self {
        Scalars(from_fn(|lane| self.0[lane] >> bits))
    }

    #[inline(always)]
    fn narrow_i32(self, other: Self) -> Self {
        let wide = [self.0, other.0];
        let narrow = |lane: usize| wide[lane / 8][lane % 8].clamp(-0x8000, 0x7fff) as i16;
        Portable.vector::<[i16; 16]>(&from_fn(narrow))
    }

    #[inline(always)]
    fn sum_i32(self) -> i32 {
        self.0.into_iter().fold(0, i32::wrapping_add)
    }
}
