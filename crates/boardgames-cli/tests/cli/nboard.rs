use crate::*;
use std::io::{BufRead, BufReader, Lines, Write};
use std::process::{Child, ChildStdout, Command, Stdio};

/// An engine that is spoken to a line at a time.
struct Engine(Child, Lines<BufReader<ChildStdout>>);

impl Engine {
    fn start() -> Engine {
        Engine::with("")
    }

    fn with(options: &str) -> Engine {
        let mut command = Command::new(BINARY);
        command.args(["engine", "nboard", "--threads", "1"]).args(options.split_whitespace());
        command.stdin(Stdio::piped());
        let mut child = command.stdout(Stdio::piped()).spawn().unwrap();
        let lines = BufReader::new(child.stdout.take().unwrap()).lines();
        let mut engine = Engine(child, lines);
        assert_eq!(engine.ask("nboard 2\nset depth 2", "set"), ["set myname boardgames"]);
        engine
    }

    /// Sends `lines`, and reads up to the first line that starts with `last`.
    fn ask(&mut self, lines: &str, last: &str) -> Vec<String> {
        writeln!(self.0.stdin.as_ref().unwrap(), "{lines}").unwrap();
        let mut read: Vec<String> = Vec::new();
        while !read.last().is_some_and(|line| line.starts_with(last)) {
            read.push(self.1.next().expect("the engine has quit").unwrap());
        }
        read
    }

    fn answer(&mut self, lines: &str, last: &str) -> String {
        self.ask(lines, last).pop().unwrap()
    }
}

impl Drop for Engine {
    fn drop(&mut self) {
        self.0.kill().and_then(|()| self.0.wait()).unwrap();
    }
}

/// `set game` for a transcript in which nobody passes.
fn set_game(moves: &str) -> String {
    let tag = |ply: usize| format!("{}[{}]", ["B", "W"][ply % 2], &moves[2 * ply..][..2]);
    format!("set game (;GM[Othello]TY[8]{};)", (0..moves.len() / 2).map(tag).collect::<String>())
}

fn set_position(position: &str) -> String {
    format!("set game (;GM[Othello]TY[8]BO[8 {}];)", position.replace('X', "*"))
}

#[test]
fn go_names_a_move_and_does_not_play_it() {
    let mut engine = Engine::start();
    engine.ask(
        &format!("{}\nsomething new\nset contempt 5\nping 1", set_game(WIPE_OUT_AHEAD)),
        "pong 1",
    );
    for _ in 0..2 {
        assert!(engine.answer("go", "===").starts_with("=== E3/64.00/"));
    }
    assert_eq!(engine.answer("move E3/64.00/0.1\ngo", "==="), "=== PA/-64.00/0.0");
    assert_eq!(engine.ask("learn", "learned"), ["learned"]);
}

#[test]
fn a_pass_crosses_the_protocol() {
    let game = set_game("f5d6c5f4d3e3f2c6g5b5a5b4b3c4c3a6a7a3f3e6c7b6d7d8b8e7f7e8c8a8a4f8a2b7");
    let mut engine = Engine::start();
    assert!(engine.answer(&format!("{game}\ngo"), "===").starts_with("=== PA/"));
    assert!(engine.answer("hint 1", "search").starts_with("search PA"));
    for pass in ["move PA".into(), game.replace(";)", "B[PA];)")] {
        engine.ask(&format!("{pass}\nping 2"), "pong 2");
        assert!(!engine.answer("go", "===").starts_with("=== PA"));
    }
}

#[test]
fn hints_cover_the_moves_asked_for_and_say_what_is_proven() {
    let mut engine = Engine::start();
    let hints = engine.ask("hint 64", "nodestats");
    for square in ["D3", "C4", "F5", "E6"] {
        let hint = hints.iter().rfind(|line| line.starts_with(&format!("search {square}")));
        let words: Vec<_> = hint.unwrap().split(' ').collect();
        assert!(words[2].parse::<f64>().is_ok() && words[3..] == ["0", "2"], "{words:?}");
    }
    let hints =
        engine.ask(&format!("set depth 20\n{}\nhint 1", set_position(WHITE_ENDING)), "nodestats");
    let hint = &hints[hints.len() - 2];
    assert!(hint.starts_with("search G8") && hint.ends_with(" 12.00 0 100%"), "{hint}");
}

#[test]
fn analyze_scores_every_position_for_black() {
    let mut engine = Engine::start();
    let lines = engine
        .ask(&format!("{}\nanalyze", set_game(&format!("{WIPE_OUT_AHEAD}e3"))), "analysis 0 ");
    let lines: Vec<_> = lines.iter().filter(|line| line.starts_with("analysis")).collect();
    assert_eq!(lines.len(), 10);
    assert_eq!(lines[..2], ["analysis 9 64.00", "analysis 8 64.00"]);
}

#[test]
fn the_analysis_of_a_perfect_ending_is_level_through_a_pass() {
    let lines = Engine::start().ask(include_str!("sessions/analyze.nboard"), "analysis 56 ");
    let lines = lines.iter().filter_map(|line| line.strip_prefix("analysis "));
    let evals: Vec<_> = lines.map(|line| line.split_once(' ').unwrap().1).collect();
    assert_eq!(evals[..4], ["20.00"; 4]);
}

#[test]
fn a_midgame_depth_does_not_keep_an_ending_from_being_solved() {
    let mut engine = Engine::start();
    let hints = engine.ask(include_str!("sessions/endgame-depth.nboard"), "nodestats");
    let hint = &hints[hints.len() - 2];
    assert!(hint.starts_with("search H3") && hint.ends_with(" 40.00 0 100%"), "{hint}");
    assert!(engine.answer("go", "===").starts_with("=== H3/40.00/"));
}

#[test]
fn pondering_says_nothing_and_leaves_the_game_as_it_was() {
    let mut engine = Engine::with("--ponder");
    let game = set_game("f5d6c5f6e7f4g5");
    for lines in [format!("{game}\ngo"), "go".into()] {
        assert_eq!(engine.ask(&lines, "===").len(), 2);
        assert_eq!(engine.ask("ping 1", "pong"), ["pong 1"]);
    }
    assert!(engine.answer("move E6\ngo", "===").starts_with("=== E3/64.00/"));
}

#[cfg(target_os = "linux")]
#[test]
fn both_protocols_go_on_thinking_after_a_move() {
    for (protocol, request, reply) in
        [("nboard", "set depth 2\ngo", "==="), ("gtp --depth 2", "genmove b", "= ")]
    {
        let mut command = Command::new(BINARY);
        command.args(format!("engine {protocol} --threads 1 --ponder").split(' '));
        let mut child = command.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
        let stat = format!("/proc/{}/stat", child.id());
        let user_ticks = || -> u64 {
            let stat = std::fs::read_to_string(&stat).unwrap();
            stat.rsplit_once(") ").unwrap().1.split(' ').nth(11).unwrap().parse().unwrap()
        };
        let lines = BufReader::new(child.stdout.take().unwrap()).lines();
        let mut engine = Engine(child, lines);
        engine.ask(request, reply);
        let at_reply = user_ticks();
        let has_worked = (0..6000).any(|_| {
            std::thread::sleep(std::time::Duration::from_millis(10));
            user_ticks() > at_reply + 10
        });
        assert!(has_worked, "{protocol}");
    }
}

#[test]
fn an_overhead_that_takes_the_whole_clock_leaves_no_time_to_search() {
    let script = "set depth 60\nset game (;GM[Othello]TI[100:00:00]TY[8];)\ngo";
    assert!(Engine::with("--overhead 10h").answer(script, "===").starts_with("=== "));
}

#[test]
fn nothing_about_an_old_position_follows_the_pong() {
    let mut engine = Engine::start();
    engine.ask("set depth 60\nhint 4", "search");
    engine.ask(&format!("{}\nping 5", set_position(WHITE_ENDING)), "pong 5");
    let after = engine.ask("go", "===");
    assert!(after.len() == 2 && after[1].starts_with("=== G8/12.00/"), "{after:?}");
}

#[test]
fn the_game_s_clock_ends_a_search_and_black_starts_a_new_game() {
    let mut engine = Engine::start();
    engine.ask(&format!("set depth 60\n{}\nping 1", set_position(WHITE_ENDING)), "pong");
    let answer = engine.answer("set game (;GM[Othello]TI[0:01]TY[8];)\ngo", "===");
    assert!(["D3", "C4", "F5", "E6"].contains(&&answer[4..6]), "{answer}");
}

#[test]
fn bad_lines_are_reported_and_change_nothing() {
    let mut engine = Engine::start();
    engine.ask(&format!("{}\nping 1", set_game(WIPE_OUT_AHEAD)), "pong");
    let long = "x".repeat(3_000_000);
    for bad in ["move A1", "move", "set game (;GM[Othello]B[A1];)", "set depth 0", "hint x", &long]
    {
        assert!(engine.ask(&format!("{bad}\nping 2"), "pong")[0].starts_with("status error: "));
    }
    assert!(engine.answer("go", "===").starts_with("=== E3/"));
}

#[test]
fn quit_or_the_end_of_input_stops_a_search_after_its_answer() {
    for ending in ["quit\n", ""] {
        let ran = feed("engine nboard --threads 1", format!("set depth 60\ngo\n{ending}")).ok();
        assert!(ran.out.contains("=== "));
    }
}

#[test]
fn hints_and_analysis_come_from_a_search_though_moves_come_from_the_book() {
    let ask = |options, request: &str, last| {
        let mut engine = Engine::with(&format!("--seed 1 {options}"));
        engine.ask(&format!("{}\n{request}", set_game("f5d6")), last)
    };
    let nodes = |request| ask("--book --level 1", request, "nodestats").pop().unwrap();
    assert!(nodes("go").starts_with("nodestats 0 "));
    assert!(!nodes("hint 1").starts_with("nodestats 0 "));
    assert_eq!(ask("--book --level 1", "analyze", "analysis 0"), ask("", "analyze", "analysis 0"));
}
