//! SGF games.

#![no_main]

libfuzzer_sys::fuzz_target!(|body: &[u8]| boardgames_fuzz::records::check_file(b"(;GM[2]", body));
