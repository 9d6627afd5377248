//! A game's tuned numbers, declared once for its code and for the tuner.

use std::ops::RangeInclusive;

/// One tuned number, as a tuner sees it.
#[derive(Debug)]
pub struct Param<'a> {
    /// Its field's name.
    pub name: &'static str,
    /// The field.
    pub value: &'a mut i32,
    /// The values that make sense.
    pub range: RangeInclusive<i32>,
}

/// A game's tuned numbers.
pub trait Tunable: Copy {
    /// The values that the library plays with.
    const TUNED: Self;

    /// Each number, with its name and range.
    fn each(&mut self) -> Vec<Param<'_>>;
}

/// Declares a struct `Params` from lines of `name = value, range;`.
macro_rules! params {
    ($($(#[$doc:meta])* $name:ident = $value:literal, $range:expr;)+) => {
        /// The tuned numbers.
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub struct Params {
            $($(#[$doc])* pub $name: i32,)+
        }

        impl $crate::evaluator::Tunable for Params {
            const TUNED: Params = Params { $($name: $value),+ };

            fn each(&mut self) -> Vec<$crate::evaluator::Param<'_>> {
                use $crate::evaluator::Param;
                vec![$(Param { name: stringify!($name), value: &mut self.$name, range: $range }),+]
            }
        }
    };
}
pub(crate) use params;
