//! Focus positions and moves.

#![no_main]

use boardgames_core::{Focus, focus::Rules};

libfuzzer_sys::fuzz_target!(|text: &str| boardgames_fuzz::check_text(
    Focus::new(Rules::TWO_PLAYERS),
    text
));
