//! The NBoard engine.

#![no_main]

libfuzzer_sys::fuzz_target!(|script: &[u8]| boardgames_cli::fuzzing::check_nboard(script));
