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

/// Declares a struct `Params` from lines of `name = value, range;`.
macro_rules! params {
    ($($(#[$doc:meta])* $name:ident = $value:literal, $range:expr;)+) => {
        /// The tuned numbers.
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub struct Params {
            $($(#[$doc])* pub $name: i32,)+
        }

        impl Params {
            /// The values that the library plays with.
            pub const TUNED: Params = Params { $($name: $value),+ };

            /// Each number, with its name and range.
            pub fn each(&mut self) -> Vec<$crate::evaluator::Param<'_>> {
                use $crate::evaluator::Param;
                vec![$(Param { name: stringify!($name), value: &mut self.$name, range: $range }),+]
            }
        }
    };
}
pub(crate) use params;
