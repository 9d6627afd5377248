//! Transcripts, and with them the choice of encoding and format.

#![no_main]

libfuzzer_sys::fuzz_target!(|body: &[u8]| boardgames_fuzz::records::check_file(b"", body));
