//! The Rust blocks of the manual and the READMEs, which `build.rs` gathers as doctests.

#[cfg(doctest)]
include!(concat!(env!("OUT_DIR"), "/blocks.rs"));
