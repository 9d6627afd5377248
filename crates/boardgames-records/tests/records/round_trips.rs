use crate::*;
use boardgames_core::{AnyGame, Focus, Game, Reversi, Seat, focus::Rules};
use boardgames_records::{Format, Participant, Writer};
use proptest::{collection::vec, prelude::*, sample::Index, test_runner::RngSeed};

fn played(start: AnyGame, choices: &[Index]) -> Record {
    let mut record = Record::new(start);
    for choice in choices {
        let moves = record.position().legal_moves();
        if !moves.is_empty() {
            record.play(*choice.get(&moves)).unwrap();
        }
    }
    record
}

/// Very short games are the ones that a list of transcripts could run together.
fn reversi_game() -> impl Strategy<Value = Record> {
    let choices = |most| vec(any::<Index>(), 0..most);
    (prop_oneof![choices(1), choices(9)], prop_oneof![choices(4), choices(75)]).prop_map(
        |(before, moves)| played(*played(Reversi::new().into(), &before).position(), &moves),
    )
}

fn written(records: &[Record], format: Format) -> Vec<u8> {
    let mut writer = Writer::new(Vec::new(), format);
    records.iter().for_each(|record| writer.write(record).unwrap());
    writer.finish().unwrap()
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 200,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn every_format_gives_its_games_back(records in vec(reversi_game(), 1..6)) {
        // A transcript has no passes, so one at the very end is lost.
        let essence = |record: &Record| (*record.start(), moves(record).replace("pass", ""));
        for &format in Format::WRITABLE {
            let again: Result<Vec<_>, _> = read(written(&records, format)).into_iter().collect();
            prop_assert!(again?.iter().map(essence).eq(records.iter().map(essence)), "{format}");
        }
    }

    #[test]
    fn focus_comes_back(players in 2..=4usize, up_to: bool, choices in vec(any::<Index>(), 0..40)) {
        let record = played(Focus::new(Rules::new(players)?.up_to(up_to)).into(), &choices);
        for format in [Format::Json, Format::Transcript] {
            prop_assert_eq!(&one(&record.to_text(format)?), &record);
        }
    }

    #[test]
    fn a_name_stays_text(name in r#"x([\]\[;(){}"\\\n\r% “é]|\]W\[A1\]|\(;GM\[|" *\] \[White ")*x"#) {
        let record = one("f5d6").with_player(Seat::FIRST, Participant::person().with_name(&name));
        for format in [Format::Ggf, Format::Pgn, Format::Sgf, Format::Json] {
            let again = one(&record.to_text(format)?);
            prop_assert_eq!((again.moves(), again.players()[1].name()), (record.moves(), None));
            let read = again.players()[0].name().unwrap();
            prop_assert!(read.len() >= name.chars().count(), "{format}: {read}");
            if format == Format::Json || format != Format::Ggf && !name.contains(['\n', '\r', '“']) {
                prop_assert_eq!(read, &name);
            }
        }
    }

    #[test]
    fn a_comment_stays_text(words in r#"x([\]\[;(){}"\\\n% *]|xxxxxxxxxxxxxxx | \[Event "|\(;GM\[| a1 )*"#) {
        let comments = serde_json::json!([{"ply": 1, "text": words}]);
        let record = one(&format!(r#"{{"version":1,"moves":["f5","d6"],"comments":{comments}}}"#));
        for format in [Format::Pgn, Format::Sgf] {
            let again = one(&record.to_text(format)?);
            prop_assert_eq!(again.moves(), record.moves());
            let letters = |game: &Record| saved(game)["comments"].to_string().matches('x').count();
            prop_assert_eq!(letters(&again), letters(&record));
        }
    }

    #[test]
    fn damage_to_one_game_spares_the_one_before(
        record in reversi_game(),
        damage in vec((any::<Index>(), any::<u8>()), 1..6),
    ) {
        for &format in Format::WRITABLE {
            let mut damaged = written(std::slice::from_ref(&record), format);
            for (place, byte) in &damage {
                *place.get_mut(&mut damaged) = *byte;
            }
            let first = written(&[one(WIPE_OUT), one(WIPE_OUT)], format);
            prop_assert_eq!(&outline([first, damaged].concat())[0], WIPE_OUT);
        }
    }
}
