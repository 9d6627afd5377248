use crate::{ENDING, Result, WIPE_OUT};
use boardgames_core::{Focus, History, Reversi, Seat, reversi};
use boardgames_records::*;
use std::{io::Write, time::Duration};

const _: () = assert!(MAX_GAME_BYTES >= 8 << 20 && MAX_PLIES >= 100_000);
const MINUTE: Duration = Duration::from_secs(60);

#[test]
fn a_record_with_everything() -> Result {
    let clock = Clock::new(MINUTE).with_increment(MINUTE).with_grace(MINUTE).with_left(MINUTE);
    assert_eq!(
        [clock.main(), clock.increment(), clock.grace(), clock.left().ok_or("none")?],
        [MINUTE; 4]
    );
    let ann = Participant::person().with_name("Ann").with_rating(1500.0).with_clock(clock);
    let mut record = Record::new(Reversi::new())
        .with_player(reversi::Color::Black, ann)
        .with_player(Seat::SECOND, Participant::computer(3).with_seed(7))
        .with_event("Final")
        .with_site("Paris")
        .with_date("2024")
        .with_field("theme", "dark");
    record.play("f5".parse::<reversi::Move>()?)?;
    let record = record.with_note(0, MoveNote::default().with_eval(1.5).with_time(MINUTE));

    let path = tempfile::tempdir()?;
    record.save(path.path().join("game"), Format::Json)?;
    let record = Record::load(path.path().join("game"))?;
    let [black, white] = record.players() else { panic!("two seats") };
    assert_eq!(
        (black.name(), black.rating(), black.clock()),
        (Some("Ann"), Some(1500.0), Some(clock))
    );
    assert_eq!((white.level(), white.seed(), record.komi()), (Some(3), Some(7), None));
    assert_eq!(
        [record.event(), record.site(), record.date()],
        ["Final", "Paris", "2024"].map(Some)
    );
    assert!(record.fields().eq([("theme", "dark")]) && record.field("theme").is_some());
    assert_eq!((record.note(0).eval(), record.note(0).time()), (Some(1.5), Some(MINUTE)));
    assert_eq!(record.history().positions(), [*record.start(), *record.position()]);

    let mut history = record.reversi_history().ok_or("not Reversi")?;
    history.undo();
    assert_eq!(record.clone().with_history(&history).redoable(), record.moves());
    assert!(Record::from_history(&History::<Focus>::default()).focus_history().is_some());
    Ok(())
}

#[test]
fn endings_and_results() -> Result {
    let (record, seat) = (WIPE_OUT[..4].parse::<Record>()?, Seat::FIRST);
    let stored =
        |record: Record| Record::from_bytes(record.to_text(Format::Json).unwrap().as_bytes());
    for ending in [Ending::Resigned(seat), Ending::OutOfTime(seat), Ending::Agreed] {
        let ended = stored(record.clone().with_ending(ending))?;
        assert_eq!(
            (ended.ending(), ending.loser().is_none()),
            (Some(ending), ending == Ending::Agreed)
        );
        assert_eq!(ended.without_ending(), record);
    }
    let discs = StatedResult::Discs { black: 40, white: 24 };
    for result in [discs, StatedResult::Margin(2.5), StatedResult::Winner(seat), StatedResult::Draw]
    {
        assert_eq!(
            stored(record.clone().with_stated_result(result))?.stated_result(),
            Some(result)
        );
    }
    Ok(())
}

#[test]
fn files_of_games() -> Result {
    let (folder, record) = (tempfile::tempdir()?, WIPE_OUT.parse::<Record>()?);
    for format in [Format::Transcript, Format::Ggf, Format::Pgn, Format::Json] {
        assert!(Format::WRITABLE.contains(&format.name().parse()?));
        let path = folder.path().join(format.to_string());
        let mut writer = Writer::new(AtomicFile::create(&path)?, format);
        writer.write(&record)?;
        let mut file = writer.finish()?;
        file.flush()?;
        file.commit()?;
        let names = WthorNames::in_folder(folder.path())?;
        let mut reader = Reader::open(&path)?.with_names(names);
        assert_eq!(reader.next().ok_or("no game")??.moves(), record.moves());
        assert_eq!((reader.format(), reader.game_number()), (format, 1));
    }
    assert_eq!(
        format!("{ENDING}; G8:+12;").parse::<Record>()?.move_scores(),
        [("g8".parse()?, 12)]
    );
    let header: &[u8] = &[20, 25, 1, 1, 0, 0, 0, 0, 0, 0, 0, 0, 8, 0, 24, 0];
    WthorNames::new().with_players(header)?.with_tournaments(header)?;
    Ok(())
}

#[test]
fn errors() -> Result {
    let error: ReadError = "f5a1".parse::<Record>().unwrap_err();
    assert_eq!((error.kind(), error.game()), (ReadErrorKind::IllegalMove, Some(1)));
    assert!(error.reason().contains("a1") && error.io_error().is_none());
    match error.place().ok_or("no place")? {
        Place::Text { line, column, .. } => assert_eq!((line, column), (1, 3)),
        Place::Byte(offset) => panic!("byte {offset} of a text"),
        other => panic!("{other}"),
    }
    let kind_of = |text: &[u8]| Record::from_bytes(text).unwrap_err().kind();
    assert_eq!(kind_of(b"GIF89a"), ReadErrorKind::UnknownFormat);
    assert_eq!(kind_of(br#"{"version":1,"moves":7}"#), ReadErrorKind::Malformed);
    assert_eq!(kind_of(b"(;GM[Othello]TY[10];)"), ReadErrorKind::Unsupported);
    assert!(!matches!(error.kind(), ReadErrorKind::Ambiguous | ReadErrorKind::TooLarge));
    assert_eq!(Reader::open("").unwrap_err().kind(), ReadErrorKind::Io);

    let focus = Record::new(Focus::default());
    for format in [Format::Csv, Format::Obf, Format::Wthor, Format::Ggf] {
        match focus.to_text(format) {
            Err(WriteError::ReadOnly(named) | WriteError::ReversiOnly(named)) => {
                assert_eq!(named, format)
            }
            Err(error @ (WriteError::Io(_) | WriteError::TooLarge)) => panic!("{error}"),
            other => assert!(Format::WRITABLE.contains(&format), "{other:?}"),
        }
    }
    Ok(())
}

#[test]
fn sgf_and_what_a_format_leaves_out() -> Result {
    let record: Record = "(;GM[2]PB[Ann];B[f5])".parse()?;
    assert_eq!(record.to_text(Format::Sgf)?.parse::<Record>()?, record);
    let lost: Vec<&'static str> = record.lost_in(Format::Transcript);
    assert_eq!(lost.len(), 1);
    Ok(())
}
