//! Othello Sensei's files.

#![no_main]

libfuzzer_sys::fuzz_target!(|body: &[u8]| boardgames_fuzz::records::check_file(
    b"f5d6\nRound: 1\nBlack disks: ",
    body
));
