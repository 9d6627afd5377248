//! Nothing is overwritten unasked, and a signal loses nothing.

use crate::*;
use boardgames_records::Record;

const CLUB: &str = "[Black \"Ann\"]\n1. f5 (1. c4) d6 *\n\n[Black \"Bo\"]\n1. f5 f6 *\n";

fn names(folder: &Folder) -> Vec<String> {
    let entries = std::fs::read_dir(folder.0.path()).unwrap();
    let mut names: Vec<_> =
        entries.map(|entry| entry.unwrap().file_name().into_string().unwrap()).collect();
    names.sort();
    names
}

#[test]
fn every_writer_moves_old_games_aside_and_says_so() {
    for (call, input) in [
        ("play reversi --seats human --save FILE", "f5\nd6\n"),
        ("play reversi --seats human", "f5\nsave NAME\nd6\nsave\n"),
        ("review FILE --game 1 --depth 1 --html FILE", ""),
        ("convert FILE --to pgn -o FILE", ""),
        ("convert - --to ggf -o FILE", "c4"),
    ] {
        let folder = Folder::new();
        let file = folder.write("club.pgn", CLUB);
        folder.write("club.pgn.bak", "older");
        let input = input.replace("NAME", file.trim_matches('\''));
        let ran = feed(&call.replace("FILE", &file), input).ok();
        assert!(ran.err.contains("club.pgn.2.bak"), "{call}: {}", ran.err);
        assert_eq!(names(&folder), ["club.pgn", "club.pgn.2.bak", "club.pgn.bak"], "{call}");
        assert_eq!([folder.read("club.pgn.2.bak"), folder.read("club.pgn.bak")], [CLUB, "older"]);
        assert_ne!(folder.read("club.pgn"), CLUB);
    }
}

#[test]
fn no_backup_is_made_where_nothing_is_lost() {
    let folder = Folder::new();
    let [game, page, copy] = ["game.json", "page.html", "copy.ggf"].map(|n| folder.write(n, ""));
    for (call, input) in [
        (format!("play reversi --seats human --save {game}"), "f5\nd6\n"),
        (format!("play --resume {game} --save {game}"), "c3\n"),
        (format!("review {game} --depth 1 --html {page}"), ""),
        (format!("play --resume {game}"), "d3\nsave\n"),
        (format!("review {game} --depth 1 --html {page}"), ""),
        (format!("convert {game} --to ggf -o {copy}"), ""),
        (format!("convert {game} --to ggf -o {copy}"), ""),
    ] {
        assert_eq!(feed(&call, input).ok().err, "", "{call}");
    }
    assert_eq!(names(&folder), ["copy.ggf", "game.json", "page.html"]);
    assert_eq!(folder.read("copy.ggf").parse::<Record>().unwrap().moves().len(), 4);
}

#[test]
fn a_resumed_file_that_holds_more_than_the_game_is_kept() {
    let folder = Folder::new();
    let file = folder.write("game.txt", "Club night\nf5 d6 # the usual\n");
    feed(&format!("play --resume {file}"), "c3\nsave\n").ok();
    assert_eq!(folder.read("game.txt"), "f5d6c3\n");
    assert!(folder.read("game.txt.bak").contains("the usual"));
}

#[test]
fn a_resumed_game_is_kept_once_its_moves_are_undone() {
    let folder = Folder::new();
    let file = folder.write("game.txt", "f5d6c3\n");
    let ran = feed(&format!("play --resume {file} --save {file}"), "d3\nundo\nundo\nundo\nf6 e6\n");
    assert!(ran.ok().err.contains("game.txt.bak"));
    assert_eq!(names(&folder), ["game.txt", "game.txt.bak"]);
    assert_eq!([folder.read("game.txt"), folder.read("game.txt.bak")], ["f5f6e6\n", "f5d6c3\n"]);
}

#[test]
fn a_resumed_game_keeps_its_stated_result_until_it_goes_on() {
    let folder = Folder::new();
    let file = folder.path("game.pgn");
    feed(&format!("convert - --to pgn -o {file}"), "f5d6 40-24").ok();
    for (input, end, files) in [("", "d6 40-24\n", 1), ("c3\n", "c3 *\n", 2)] {
        feed(&format!("play --resume {file} --save {file}"), input).ok();
        assert!(folder.read("game.pgn").ends_with(end), "{}", folder.read("game.pgn"));
        assert_eq!(names(&folder).len(), files);
    }
}

#[cfg(unix)]
mod signals {
    use super::*;
    use std::io::{BufRead, BufReader, Write};
    use std::process::{Child, Command, Stdio};

    fn start(program: &str, arguments: &str) -> Child {
        let mut command = Command::new(program);
        command.args(shlex::split(arguments).unwrap());
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap()
    }

    fn await_line(output: impl std::io::Read, part: &str) {
        assert!(BufReader::new(output).lines().any(|line| line.unwrap().contains(part)));
    }

    fn send(child: &Child, signal: &str) {
        let kill = format!("kill -{signal} {}", child.id());
        assert!(Command::new("sh").args(["-c", &kill]).status().unwrap().success());
    }

    #[test]
    fn a_signal_leaves_no_draft_and_the_old_file_whole() {
        for signal in ["TERM", "KILL"] {
            let folder = Folder::new();
            let out = folder.write("out.pgn", CLUB);
            let mut child = start(BINARY, &format!("convert - --to pgn -o {out}"));
            // More than the reader's first look, so that it gets as far as the bad game.
            let games = "f5d6\nf5a1\n".to_owned() + &"f5d6c3d3c4\n".repeat(30_000);
            let mut input = child.stdin.take().unwrap();
            input.write_all(games.as_bytes()).unwrap();
            await_line(child.stderr.as_mut().unwrap(), "illegal move");
            send(&child, signal);
            assert_eq!(child.wait().unwrap().code(), None);
            assert_eq!((names(&folder), &*folder.read("out.pgn")), (vec!["out.pgn".into()], CLUB));
        }
    }

    #[test]
    fn a_piped_game_between_computers_is_saved_at_a_signal() {
        for signal in ["INT", "TERM"] {
            let folder = Folder::new();
            let file = folder.path("game.json");
            let call =
                format!("play reversi --no-book --seats random,alphabeta:time=1h --save {file}");
            let mut child = start(BINARY, &call);
            await_line(child.stdout.as_mut().unwrap(), "Black plays");
            send(&child, signal);
            assert_eq!(child.wait_with_output().unwrap().status.code(), Some(130));
            assert_eq!(folder.read("game.json").parse::<Record>().unwrap().moves().len(), 1);
        }
    }

    #[test]
    fn a_game_that_waits_to_save_to_a_pipe_can_be_stopped() {
        let folder = Folder::new();
        let pipe = folder.path("pipe");
        assert!(start("mkfifo", &pipe).wait().unwrap().success());
        let mut child = start(BINARY, &format!("play reversi --seats human --save {pipe}"));
        folder.read("pipe");
        await_line(child.stdout.as_mut().unwrap(), "Type a move");
        let has_ended = (0..200).any(|_| {
            send(&child, "TERM");
            std::thread::sleep(std::time::Duration::from_millis(50));
            child.try_wait().unwrap().is_some()
        });
        child.kill().and_then(|()| child.wait()).unwrap();
        assert!(has_ended);
    }

    #[test]
    fn a_hang_up_does_not_stop_a_game_under_nohup() {
        let folder = Folder::new();
        let call = format!("'{BINARY}' play reversi --seats human --save {}", folder.path("g.txt"));
        let mut child = start("nohup", &call);
        await_line(child.stdout.as_mut().unwrap(), "Type a move");
        send(&child, "HUP");
        child.stdin.as_mut().unwrap().write_all(b"f5\n").unwrap();
        assert_eq!(child.wait_with_output().unwrap().status.code(), Some(0));
        assert_eq!(folder.read("g.txt"), "f5\n");
    }
}
