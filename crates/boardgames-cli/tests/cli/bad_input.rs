//! A wrong call exits 2 with one message that names the cause, and a closed pipe ends quietly.

use crate::*;
use std::process::{Command, Stdio};

#[track_caller]
fn refuses(cases: &[(&str, &str)]) {
    for (arguments, cause) in cases {
        run(arguments).refused(cause);
    }
}

#[test]
fn bad_games_positions_and_moves() {
    refuses(&[
        ("show", "<GAME>"),
        ("play", "<GAME>"),
        ("show chess", "chess"),
        ("show reversi --moves f5a1", "move 2: illegal move a1: it turns no disc"),
        ("show reversi --moves 'f5 z9'", "character 4"),
        ("show reversi --moves pass", "may not pass"),
        ("show focus --moves d6-d4", "--moves"),
        (&format!("show reversi --position {}", &WHITE_ENDING[..64]), "side to move"),
        ("show focus --position '4/6 G -/-'", "--position"),
        ("show reversi --first green", "black, white, random"),
        ("show focus --first blue", "green, red, random"),
        ("show reversi --short", "--short is a rule of Focus"),
        ("show focus --players 5", "from 2 to 4"),
        ("show focus --draw-after 0", "--draw-after"),
        ("show focus --players 3 --position '4/6/8/3GR3/8/8/6/4 G -/-'", "2 piles"),
        (&format!("best reversi --moves {WIPE_OUT_AHEAD}e3"), "the game is over"),
    ]);
}

#[test]
fn zero_and_absurd_limits() {
    refuses(&[
        ("perft reversi 0", "from 1 to 64"),
        ("perft reversi 1000", "from 1 to 64"),
        ("perft reversi 3 --kernel mmx", "mmx"),
        ("best reversi --depth 0", "--depth"),
        ("best reversi --depth -1", "--depth"),
        ("best reversi --nodes 0", "--nodes"),
        ("best reversi --top 0", "--top"),
        ("best reversi --level 11", "from 1 to 10"),
        ("best reversi --time 0s", "a microsecond to a year"),
        ("best reversi --time -1s", "a microsecond to a year"),
        ("best reversi --time 1e99s", "a microsecond to a year"),
        ("best reversi --time 250", "a number and a unit"),
        ("best reversi --threads 0", "--threads"),
        ("best reversi --threads 10000000", "--threads"),
        ("best reversi --hash 1000000000", "--hash"),
        ("best reversi --search mcts --depth 3", "mcts has no depth"),
        ("engine gtp --search mcts --depth 3", "mcts has no depth"),
        ("perft reversi 3 --shard 0/2", "from 1 to 2"),
        ("perft reversi 3 --shard 3/2", "from 1 to 2"),
        ("perft reversi 3 --shard 1", "I/N"),
    ]);
}

#[test]
fn bad_players() {
    refuses(&[
        ("match reversi random", "two players"),
        ("match reversi random random random", "3 players for 2 seats"),
        ("match reversi random genius", "a player is random"),
        ("match reversi random level:0", "from 1 to 10"),
        ("match reversi random alphabeta:speed=9", "speed=9"),
        ("match reversi random mcts:depth=2", "mcts has no depth"),
        ("match reversi random baseline", "only Focus"),
        ("match reversi random gtp:", "the command is missing"),
        ("match reversi random gtp:./no-such-engine", "cannot start ./no-such-engine"),
        ("match reversi random nboard:x,time=1s", "time=1s"),
        ("match reversi random gtp:x --first white", "GTP cannot set up"),
        ("match focus random gtp:x", "only Reversi"),
        ("match reversi random random --games 0", "--games"),
        ("match focus random random --save games.pgn", "--save games.pgn"),
        ("play reversi --seats human,human,human", "3 players for 2 seats"),
        ("play reversi --seats human,", "left blank"),
        ("play reversi --seats human,humna", "humna"),
        ("play reversi --seats human,gtp:x", "only in `match`"),
    ]);
}

#[test]
fn bad_files() {
    let folder = Folder::new();
    let (missing, junk) = (folder.path("missing"), folder.write("junk", "f5a1"));
    for command in ["solve", "review", "merge", "play --resume", "best reversi --weights"] {
        run(&format!("{command} {missing}")).refused("missing");
        run(&format!("{command} {junk}")).refused("junk");
    }
    run("solve").refused("no position to solve");
    feed("review -", "(".repeat(5_000_000)).refused("standard input");
    feed("merge", "x".repeat(3_000_000)).refused("line 1: it is longer");
}

#[test]
fn a_closed_pipe_ends_quietly() {
    let calls =
        ["show focus", "perft reversi 3 --json", "completions zsh", "play reversi --seats random"];
    for arguments in calls {
        let (reader, writer) = std::io::pipe().unwrap();
        drop(reader);
        let mut command = Command::new(BINARY);
        let ran = command.args(arguments.split(' ')).stdin(Stdio::null()).stdout(writer).output();
        let ran = ran.unwrap();
        assert_eq!((ran.status.code(), &*ran.stderr), (Some(0), &b""[..]), "{arguments}");
    }
}
