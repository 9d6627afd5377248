use super::Isa;

/// Plain Rust, for any CPU. On x86-64 its `Vector` uses SSE2, which every such CPU has.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Portable;

impl Isa for Portable {
    super::always_present!();
}
