//! Links, Logistello's and Cassio's lists, and lines of FEN.

#![no_main]

libfuzzer_sys::fuzz_target!(|body: &[u8]| boardgames_fuzz::records::check_file(b"f5d6\n\n", body));
