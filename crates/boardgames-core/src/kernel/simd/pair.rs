//! A 256-bit vector made of two 128-bit ones.

use super::Vector;

#[derive(Clone, Copy, Debug)]
#[repr(C)]
pub struct Pair<V>(V, V);

macro_rules! lane_by_lane {
    ($($name:ident),+) => {$(
        #[inline(always)]
        fn $name(self, other: Self) -> Self {
            Pair(self.0.$name(other.0), self.1.$name(other.1))
        }
    )+};
}

// SAFETY: it holds nothing but integers.
unsafe impl<V: Vector> Vector for Pair<V> {
    lane_by_lane!(saturating_add_i8, max_i8, add_i16, max_i16, dot_i16, add_i32);

    #[inline(always)]
    fn widen_i8(self) -> [Self; 2] {
        let ([a, b], [c, d]) = (self.0.widen_i8(), self.1.widen_i8());
        [Pair(a, b), Pair(c, d)]
    }

    #[inline(always)]
    fn shr_i32(self, bits: u32) -> Self {
        Pair(self.0.shr_i32(bits), self.1.shr_i32(bits))
    }

    #[inline(always)]
    fn narrow_i32(self, other: Self) -> Self {
        Pair(self.0.narrow_i32(self.1), other.0.narrow_i32(other.1))
    }

    #[inline(always)]
    fn sum_i32(self) -> i32 {
        self.0.add_i32(self.1).sum_i32()
    }
}
