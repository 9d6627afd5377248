use super::Isa;

/// NEON, which is in the build's target features. It speeds up perft, playouts and the networks.
///
/// A single position stays in scalar registers, where AArch64 shifts an operand for free.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Neon;

impl Isa for Neon {
    super::always_present!();
}
