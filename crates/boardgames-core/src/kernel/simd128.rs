use super::Isa;

/// WebAssembly's simd128, which is in the build's target features. It speeds up perft, playouts
/// and the networks.
///
/// A single position stays in scalar registers, since lanes cannot shift by different amounts.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Simd128;

impl Isa for Simd128 {
    super::always_present!();
}
