//! Reversi positions and transcripts.

#![no_main]

use boardgames_core::Reversi;

libfuzzer_sys::fuzz_target!(|text: &str| boardgames_fuzz::check_text(Reversi::new(), text));
