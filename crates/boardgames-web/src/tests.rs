use crate::{Answer, Archive, Engine, Table};
use boardgames_ai::{AnyGame, Game, Limits, Opponent, Strength};
use boardgames_records::Ending;

fn start(game: &str, seats: &str, results: &str) -> Answer<Table> {
    Table::start(&format!(r#"{{"game":"{game}","seats":{seats},"seed":"7"}}"#), results)
}

fn reply(table: &mut Table) -> Answer<String> {
    let m = Engine::new().reply(&table.save()?, table.history.ply())?;
    table.play(&m).map(|()| m)
}

#[test]
fn undo_and_redo_go_by_a_persons_turns_and_survive_a_save() -> Answer<()> {
    let mut table = start("focus", r#"["1","human","1"]"#, "")?;
    reply(&mut table)?;
    assert!(table.undo().is_err());
    table.play(&table.history.current().legal_moves()[0].to_string())?;
    for _ in 0..2 {
        reply(&mut table)?;
    }
    table.undo()?;
    let mut table = Table::open(&table.save()?)?;
    assert_eq!(table.history.ply(), 1);
    table.redo()?;
    assert_eq!(table.history.ply(), 4);
    Ok(())
}

#[test]
fn a_strength_between_levels_plays_as_in_the_library() -> Answer<()> {
    let mut table = start("focus", r#"["1.5","1.5"]"#, "")?;
    let strength: Strength = "1.5".parse().unwrap();
    for _ in 0..20 {
        let mut native = Opponent::<AnyGame>::strongest().strength(strength).seed(7);
        let expected = native.think(&table.history, &Limits::new()).unwrap().best_move();
        assert_eq!(reply(&mut table)?, expected.to_string());
    }
    Ok(())
}

#[test]
fn an_ending_lasts_until_another_move_is_played() -> Answer<()> {
    let saved = r#"{"version":1,"moves":["f5","d6"],"ending":{"kind":"resigned","color":"black"}}"#;
    let mut table = Table::open(saved)?;
    assert_eq!(table.play("c3").unwrap_err(), "the game is over");
    table.seek(0);
    table.play("f5")?;
    assert!(matches!(Table::open(&table.save()?)?.record.ending(), Some(Ending::Resigned(_))));
    table.play("f6")?;
    assert_eq!(Table::open(&table.save()?)?.record.ending(), None);
    Ok(())
}

#[test]
fn an_auto_seat_rises_after_a_win_and_falls_after_a_loss() -> Answer<()> {
    for (seats, computer, next) in
        [(r#"["human","auto"]"#, 1, 3.0), (r#"["auto","human"]"#, 0, 1.0)]
    {
        let mut table = start("reversi", seats, "damaged")?;
        assert_eq!(table.learn("")?, None);
        "f5 d6 c5 f6 e7 f4 g5 e6 e3".split(' ').try_for_each(|m| table.play(m))?;
        let table = start("reversi", seats, &table.learn("")?.unwrap())?;
        assert_eq!(table.record.players()[computer].strength(), Some(next));
    }
    Ok(())
}

#[test]
fn a_puzzle_takes_only_its_answer_and_is_played_to_a_win() -> Answer<()> {
    for game in ["reversi", "focus"] {
        let setup = format!(r#"{{"game":"{game}","seats":[],"seed":"7","puzzle":"2"}}"#);
        let mut table = Table::open(&Engine::new().puzzle(&setup)?)?;
        let moves = table.history.current().legal_moves();
        let wrong = moves.into_iter().find(|&m| m != table.solution[0]).unwrap();
        assert!(table.play(&wrong.to_string()).unwrap_err().ends_with("Try another"));
        while table.conclusion().is_none() {
            reply(&mut table)?;
        }
        assert!(table.conclusion().unwrap().headline.starts_with("You win"));
    }
    Ok(())
}

#[test]
fn an_archive_names_what_it_leaves_out() -> Answer<()> {
    let archive = Archive::read(b"f5d6\n\nf5a1\n\nf5f6e6\n\nf5", true)?;
    let titles = r#"["1. Reversi: Black v White, 2 moves","3. Reversi: Black v White, 3 moves"]"#;
    assert_eq!(archive.titles()?, titles);
    assert!(archive.note().contains("first 3 games") && archive.note().contains("a1"));
    let many = Archive::read("f5\n\n".repeat(10_001).as_bytes(), false)?;
    assert!(many.note().contains("first 10000 games") && many.table(10_000).is_err());
    Ok(())
}

#[test]
fn a_setup_that_cannot_be_played_is_refused_in_plain_words() {
    for (fields, cause) in [
        (r#""game":"go","seats":[]"#, "reversi or focus"),
        (r#""game":"reversi","seats":["1","1","1"]"#, "two seats"),
        (r#""game":"focus","seats":[]"#, "two to four"),
        (r#""game":"focus","seats":["1","300"]"#, "1 to 10, not \"300\""),
        (r#""game":"focus","seats":["1","1"],"first":"2""#, "first seat"),
        (r#""game":"focus","seats":["1","1"],"drawAfter":"99999999999""#, "moves to a draw"),
    ] {
        let error = Table::start(&format!(r#"{{{fields},"seed":"1"}}"#), "").unwrap_err();
        assert!(error.contains(cause), "{error}");
    }
}
