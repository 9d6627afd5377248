//! WTHOR games and name files.

#![no_main]

use boardgames_records::WthorNames;

const DATE: &[u8] = &[20, 25, 1, 1];

libfuzzer_sys::fuzz_target!(|body: &[u8]| {
    boardgames_fuzz::records::check_file(DATE, body);
    let file = [DATE, body].concat();
    let players = WthorNames::new().with_players(&file[..]);
    assert_eq!(players.is_ok(), WthorNames::new().with_tournaments(&file[..]).is_ok());
});
