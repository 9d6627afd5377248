use super::app::{App, Mode, PACE};
use super::{Theme, draw, input};
use crate::commands::play::{Play, session::Session};
use boardgames_ai::{Game, Notation};
use clap::{Args, Command, FromArgMatches};
use ratatui::buffer::Buffer;
use ratatui::crossterm::event::{Event, KeyCode, KeyModifiers};
use ratatui::crossterm::event::{MouseButton, MouseEvent, MouseEventKind};
use ratatui::{Terminal, backend::TestBackend, layout::Rect, style::Color};
use std::time::Instant;

const AREA: Rect = Rect::new(0, 0, 80, 24);

fn session(arguments: &str) -> Session {
    let words = shlex::split(&format!("play --seed 1 --threads 1 {arguments}")).unwrap();
    let matches = Play::augment_args(Command::new("play")).get_matches_from(words);
    Play::from_arg_matches(&matches).unwrap().session().unwrap()
}

fn render(app: &App, width: u16, height: u16) -> Buffer {
    let mut terminal = Terminal::new(TestBackend::new(width, height)).unwrap();
    terminal.draw(|frame| draw::draw(frame, app)).unwrap().buffer.clone()
}

fn text(buffer: &Buffer) -> String {
    let rows = buffer.content().chunks(buffer.area.width.max(1).into());
    let rows = rows.map(|row| row.iter().map(|cell| cell.symbol()).collect::<String>());
    rows.map(|row| row.trim_end().to_owned() + "\n").collect()
}

#[track_caller]
fn expect(app: &App, parts: &[&str]) {
    let screen = text(&render(app, 80, 24));
    for part in parts {
        assert!(screen.contains(part), "no {part:?} in\n{screen}");
    }
}

fn press(app: &mut App, keys: &str) {
    for key in keys.chars() {
        let code = match key {
            '\n' => KeyCode::Enter,
            '\t' => KeyCode::Tab,
            '⎋' => KeyCode::Esc,
            '→' => KeyCode::Right,
            '↑' => KeyCode::Up,
            _ => KeyCode::Char(key),
        };
        input::handle(app, Event::Key(code.into()), AREA);
    }
}

fn click(app: &mut App, area: Rect, column: u16, row: u16) {
    let (kind, modifiers) = (MouseEventKind::Down(MouseButton::Left), KeyModifiers::NONE);
    input::handle(app, Event::Mouse(MouseEvent { kind, column, row, modifiers }), area);
}

fn let_computers_move(app: &mut App) {
    let mut now = Instant::now();
    while app.session.mover().is_some() && !app.session.awaits_person() {
        assert!(!app.is_paused, "{:?}", app.notice);
        now += PACE;
        app.tick(now);
    }
}

fn moves(app: &App) -> String {
    crate::output::texts(app.session.history().moves()).join(" ")
}

#[test]
fn reversi_marks_the_legal_moves_and_the_last_one() {
    let mut session = session("reversi --seats human:Ann,human");
    let mut app = App::new(&mut session, Theme::Plain);
    expect(&app, &["> X  Black (Ann)", "2 discs", "Press ? for the rules"]);
    assert_eq!(text(&render(&app, 80, 24)).matches(" ** ").count(), 4);
    press(&mut app, "\t\t\n");
    expect(&app, &["( XX )", "Black plays f5: turns 1 disc.", "> O  White", "1. Black  f5"]);
    press(&mut app, "a1\n");
    expect(&app, &["A disc on a1 would trap none of the other colour."]);
    assert_eq!(moves(&app), "f5");
}

#[test]
fn a_square_off_the_board_is_refused_and_plays_nothing() {
    let mut session = session("reversi --seats human,human");
    let mut app = App::new(&mut session, Theme::Plain);
    for typed in ["i6", "z9", "96", "ф6"] {
        press(&mut app, &format!("{typed}\n"));
        assert_eq!(moves(&app), "", "after {typed}");
        expect(&app, &["Bad Reversi move", typed]);
    }
    press(&mut app, "f5\n");
    assert_eq!(moves(&app), "f5");
}

#[test]
fn clicks_reach_squares_and_buttons_wherever_the_screen_is_centred() {
    let mut session = session("reversi --seats human");
    let mut app = App::new(&mut session, Theme::Coloured);
    click(&mut app, AREA, 34, 10);
    click(&mut app, Rect::new(0, 0, 100, 30), 10 + 22, 3 + 13);
    assert_eq!(moves(&app), "f5 d6");
    let undo = text(&render(&app, 80, 24)).lines().last().unwrap().find("undo").unwrap();
    click(&mut app, AREA, undo as u16, 23);
    assert_eq!(moves(&app), "f5");
}

#[test]
fn undo_takes_back_the_reply_too_and_redo_restores_both() {
    let mut session = session("reversi --level 1");
    let mut app = App::new(&mut session, Theme::Plain);
    press(&mut app, "f5\nd6\n");
    expect(&app, &["Wait for White."]);
    let_computers_move(&mut app);
    let played = moves(&app);
    press(&mut app, "uu");
    expect(&app, &["There is no move to undo."]);
    assert_eq!(moves(&app), "");
    press(&mut app, "r");
    assert_eq!((moves(&app), app.session.history().ply()), (played, 2));
}

#[test]
fn a_forced_pass_is_announced_made_and_stepped_over_by_undo() {
    let mut session = session("reversi --seats human --moves e6f6c4c5c6d6g7f4g4g6e7h8h6g5g8f8");
    let mut app = App::new(&mut session, Theme::Plain);
    expect(&app, &["Black has no move, and must pass."]);
    let_computers_move(&mut app);
    expect(&app, &["Black has no move, and passes.", "> O  White"]);
    press(&mut app, "u");
    assert_eq!(app.session.history().ply(), 15);
}

#[test]
fn focus_shows_stacks_targets_and_what_a_move_would_do() {
    let position = "4/6/8/3(RRG)(GRRRR)3/8/8/5R/4 G G/-";
    let mut session = session(&format!("focus --seats human --position '{position}'"));
    let mut app = App::new(&mut session, Theme::Plain);
    expect(&app, &["G3", "rrg", "grrrr", "reserve 1", "press p"]);
    press(&mut app, "e5\n");
    expect(&app, &["That is Red's: pick a stack that has green on top."]);
    press(&mut app, "d5\n→");
    expect(&app, &["< G3 >[*R5*]", "d5-e5 covers red, frees red, gains 1 in reserve."]);
    press(&mut app, "⎋p\n");
    assert_eq!(moves(&app), "@e5");
}

#[test]
fn a_table_of_four_tells_and_marks_the_whole_round() {
    let position = "G3/6/8/R(BYBBB)6/8/8/B5/Y3 G GGGGG/-/-/- short";
    let mut session = session(&format!("focus --seats human --position '{position}'"));
    let mut app = App::new(&mut session, Theme::Plain);
    press(&mut app, "c8-d8\na5-b5\nb2-c2\nc1-d1\n");
    let round = ["a5-b5: covers blue, captures 1 blue.", "Blue plays b2-c2", "Yellow plays c1-d1"];
    expect(&app, &round);
    expect(&app, &["( R5 )", "( B  )", "( Y  )", "5 of 10 pieces", "reserve 0 captured B1"]);
    press(&mut app, "p");
    expect(&app, &["falls back to 4 of 10 pieces"]);
}

#[test]
fn the_opening_is_named_and_its_next_move_keeps_the_rest() {
    let mut session = session("reversi --seats human --moves f5d6c3d3c4");
    let mut app = App::new(&mut session, Theme::Plain);
    press(&mut app, "uuuc3\nrr");
    expect(&app, &["Opening: Tiger", "5. Black  c4"]);
}

#[test]
fn a_computer_plays_its_undone_move_again() {
    let mut session = session("reversi --seats human,random --moves f5d6c3d3c4f4f6");
    let mut app = App::new(&mut session, Theme::Plain);
    press(&mut app, "uuuu");
    for m in ["f5\n", "c3\n", "c4\n"] {
        press(&mut app, m);
        let_computers_move(&mut app);
    }
    assert_eq!((app.session.history().ply(), app.session.history().redoable().len()), (6, 1));
}

#[test]
fn under_up_to_plus_lifts_more_pieces_than_the_distance() {
    let mut session =
        session("focus --seats human --position '4/6/8/3(RRG)4/8/8/5R/4 G -/- up-to'");
    let mut app = App::new(&mut session, Theme::Plain);
    press(&mut app, "d5\n↑++++-\n");
    assert_eq!(moves(&app), "2d5-d6");
}

#[test]
fn tab_and_enter_alone_finish_a_game() {
    for game in ["reversi", "focus --players 3 --short --draw-after 20"] {
        let mut session = session(&format!("{game} --seats human,random"));
        let mut app = App::new(&mut session, Theme::Coloured);
        for _ in 0..1000 {
            press(&mut app, "\t\n");
            let_computers_move(&mut app);
            if app.session.mover().is_none() {
                break;
            }
        }
        assert!(app.session.position().outcome().is_some(), "{game}");
        expect(&app, &["Press n to play again."]);
    }
}

#[test]
fn a_hint_is_set_up_for_enter_to_play() {
    let mut session = session("reversi --seats human --moves f5d6c5f6e7f4g5e6");
    let mut app = App::new(&mut session, Theme::Plain);
    press(&mut app, "t");
    while app.notice.as_ref().is_some_and(|notice| notice.starts_with("Looking")) {
        app.tick(Instant::now());
        std::thread::yield_now();
    }
    expect(&app, &["Hint: e3 turns", "discs. It "]);
    press(&mut app, "\n");
    expect(&app, &["No white disc is left. Black wins, 13 to 0."]);
}

#[test]
fn the_longest_help_fits() {
    let mut session = session("focus --players 3 --short --up-to --draw-after 50");
    let mut app = App::new(&mut session, Theme::Plain);
    press(&mut app, "?");
    expect(
        &app,
        &[
            "A stack belongs",
            "how many to lift",
            "hold 10 pieces",
            "drawn after 50 moves",
            "on d4.",
        ],
    );
    press(&mut app, "\n");
    expect(&app, &["a stack of three", "start a new game, quit"]);
    press(&mut app, "⎋");
    expect(&app, &["first put your spare piece", "spare piece captured 0", "q quit"]);
}

#[test]
fn the_plain_theme_has_no_colour_and_the_other_has() {
    let mut session = session("focus --players 4");
    for theme in [Theme::Plain, Theme::Coloured] {
        let buffer = render(&App::new(&mut session, theme), 80, 24);
        let mut cells = buffer.content().iter();
        let has_colour = cells.any(|cell| cell.fg != Color::Reset || cell.bg != Color::Reset);
        assert_eq!(has_colour, theme == Theme::Coloured);
    }
}

#[test]
fn a_small_window_is_asked_to_grow() {
    let mut session = session("focus");
    let app = App::new(&mut session, Theme::Plain);
    assert!(text(&render(&app, 79, 24)).contains("80 by 24"));
    assert_eq!(text(&render(&app, 1, 1)), "M\n");
}

#[test]
fn lots_can_fall_on_either_side_but_only_before_the_first_move() {
    let mut session = session("reversi --seats human");
    let mut app = App::new(&mut session, Theme::Plain);
    let mut starters = std::collections::HashSet::new();
    for _ in 0..64 {
        press(&mut app, "l");
        starters.insert(app.session.mover());
    }
    assert_eq!(starters.len(), 2);
    press(&mut app, "\t\nl");
    expect(&app, &["Lots are drawn before the first move"]);
}

#[test]
fn a_new_game_leaves_the_last_one_s_file_alone() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("game.json");
    let mut first = session(&format!("reversi --seats human --save '{}'", path.display()));
    let mut app = App::new(&mut first, Theme::Plain);
    press(&mut app, "f5\nd6\nnc4\n");
    assert_eq!(moves(&app), "c4");
    assert_eq!(session(&format!("--resume '{}'", path.display())).history().ply(), 2);
}

#[test]
fn quitting_offers_to_save_and_never_replaces_a_file_unasked() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("game.json");
    std::fs::write(&path, "precious").unwrap();
    let mut first = session("focus --seats human");
    let mut app = App::new(&mut first, Theme::Plain);
    press(&mut app, "d6-e6\nq");
    expect(&app, &["Save this game first?"]);
    press(&mut app, "y");
    assert!(matches!(&app.mode, Mode::Naming(name, _) if name == "focus.json"));
    let clear = ratatui::crossterm::event::KeyEvent::new(KeyCode::Char('u'), KeyModifiers::CONTROL);
    input::handle(&mut app, Event::Key(clear), AREA);
    press(&mut app, &format!("{}\n", path.display()));
    assert_eq!(std::fs::read_to_string(&path).unwrap(), "precious");
    press(&mut app, "y");
    assert!(app.has_quit);
    let resumed = session(&format!("--resume '{}'", path.display()));
    assert_eq!(resumed.position().position_text(), first.position().position_text());
}

#[test]
fn a_clock_shows_and_running_out_loses_for_good() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("game.json");
    let seats = "--seats random,human:Ann,clock=2h --clock 1h+10h";
    let mut first = session(&format!("reversi {seats} --save '{}'", path.display()));
    let mut app = App::new(&mut first, Theme::Plain);
    expect(&app, &["Black (random)", "time 1:00:00", "White (Ann)", "time 2:00:00"]);
    let_computers_move(&mut app);
    app.tick(Instant::now());
    press(&mut app, "c");
    app.tick(Instant::now() + std::time::Duration::from_secs(2 * 3600));
    press(&mut app, "u");
    expect(&app, &["Black wins: you ran out of time.", "time 0:00.0", "cannot be undone"]);
    let resumed = session(&format!("--resume '{}'", path.display()));
    assert_eq!(resumed.result().unwrap(), "Black wins: you ran out of time.");
    press(&mut app, "n");
    expect(&app, &["time 1:00:00", "time 2:00:00"]);
}
