use crate::*;

/// The replies to `script`, whose commands are split by `;`.
fn replies(options: &str, script: &str) -> Vec<String> {
    let ran = feed(&format!("engine gtp --threads 1 {options}"), script.replace(';', "\n")).ok();
    assert!(ran.out.ends_with("\n\n"));
    ran.out.split_terminator("\n\n").map(String::from).collect()
}

#[track_caller]
fn converses(prelude: &str, exchanges: &[(&str, &str)]) {
    let script: Vec<&str> = exchanges.iter().map(|exchange| exchange.0).collect();
    let replies = replies("--depth 1", &format!("{prelude}{}", script.join(";")));
    let (setup, replies) = replies.split_at(prelude.matches(';').count());
    assert!(setup.iter().all(|reply| reply == "= "), "{setup:?}");
    let found: Vec<_> = script.into_iter().zip(replies.iter().map(String::as_str)).collect();
    assert_eq!(found, exchanges);
}

/// `play` commands for a transcript in which nobody passes.
fn plays(moves: &str) -> String {
    let play = |ply: usize| format!("play {} {};", ["b", "w"][ply % 2], &moves[2 * ply..][..2]);
    (0..moves.len() / 2).map(play).collect()
}

#[test]
fn it_answers_a_client_s_opening_questions() {
    converses(
        "",
        &[
            ("protocol_version", "= 2"),
            ("3 name # who?\r", "=3 boardgames"),
            ("version", concat!("= ", env!("CARGO_PKG_VERSION"))),
            ("known_command\treg_genmove", "= true"),
            ("known_command ponder", "= false"),
            ("list_games", "= Othello"),
            ("set_game Othello", "= "),
            ("set_game Go", "? unsupported game"),
            ("boardsize 8", "= "),
            ("boardsize 19", "? unacceptable size"),
            ("komi 6.5", "= "),
            ("7 play BLACK F5", "=7"),
            ("quit", "= "),
        ],
    );
}

#[test]
fn every_listed_command_is_known() {
    let listed = replies("", "list_commands")[0][2..].replace('\n', ";");
    let answers = replies("--depth 1", &listed);
    assert_eq!(answers.len(), listed.split(';').count());
    assert!(
        answers.iter().all(|reply| reply.starts_with(['=', '?']) && !reply.contains("unknown"))
    );
    assert_eq!(replies("", ";  ;# nothing;quit;name").len(), 1);
}

#[test]
fn a_refused_command_changes_nothing() {
    converses(
        "",
        &[
            ("4 fly", "?4 unknown command"),
            ("play b", "? syntax error"),
            ("play green f5", "? syntax error"),
            ("play b z9", "? syntax error"),
            ("time_settings -1 0 0", "? syntax error"),
            ("time_left b NaN 0", "? syntax error"),
            ("play b a1", "? illegal move"),
            ("play b pass", "? illegal move"),
            ("play w f4", "? illegal move"),
            ("genmove w", "? it is not white's turn"),
            ("undo", "? cannot undo"),
            ("final_score", "? cannot score"),
            (&"x".repeat(3_000_000), "? line too long"),
            ("play b f5", "= "),
        ],
    );
}

#[test]
fn a_forced_pass_may_be_sent_asked_for_or_left_out() {
    converses(
        &plays(EARLY_PASS),
        &[
            ("play w a1", "? illegal move"),
            ("play b pass", "= "),
            ("undo", "= "),
            ("genmove b", "= pass"),
            ("undo", "= "),
            ("play w c3", "= "),
            ("undo", "= "),
            ("reg_genmove b", "= pass"),
            ("play b pass", "= "),
        ],
    );
}

#[test]
fn it_finishes_scores_and_starts_again() {
    converses(
        &plays(WIPE_OUT_AHEAD),
        &[
            ("reg_genmove b", "= e3"),
            ("final_score", "? cannot score"),
            ("genmove b", "= e3"),
            ("final_score", "= B+64"),
            ("genmove w", "= pass"),
            ("genmove b", "= pass"),
            ("clear_board", "= "),
            ("undo", "? cannot undo"),
            ("play b f5", "= "),
        ],
    );
}

#[test]
fn it_scores_a_win_for_white_and_a_draw() {
    let won = "d3e3f5c5e2d6c4g5f6c2f4f2e6d2c3g3b6a7h4b4d1g7f3h5b2c1e7e8f7a1\
               e1g8c7g1f8g4h6c6f1b8a6h3g6b7a5g2h1a3b1h2a8b5d8b3a4a2c8h8d7h7";
    let drawn = "e6f6c4e3f3e7f7c5f5b3b4g7f8a3d6d7e8g4c6c3b2g3f4d3f2e1h4c7g6c1\
                 g5h5c8g2h8e2h2h7d1d2g8h6b5b6d8h3a4a6c2a2f1b7a1h1a5a7a8b8b1g1";
    converses(&plays(won), &[("final_score", "= W+4")]);
    converses(&plays(drawn), &[("final_score", "= 0")]);
}

#[test]
fn it_shows_the_board_in_one_reply() {
    let replies = replies("", "play b f5;showboard");
    assert_eq!(replies.len(), 2);
    assert!(replies[1].starts_with("= \n") && replies[1].contains("\n5 . . . X X X . .\n"));
}

#[test]
fn a_clock_ends_a_search_that_has_no_other_end() {
    let clocks = [
        "time_settings 1 0 0",
        "time_settings 0 1 50",
        "time_settings 600 0 0;time_left b 0 0",
        "time_settings 0 1 0;time_left b 0.06 0",
    ];
    for clock in clocks {
        let reply = replies("--depth 60", &format!("{clock};genmove b")).pop().unwrap();
        assert!(["= d3", "= c4", "= f5", "= e6"].contains(&&*reply), "{clock}: {reply}");
    }
}
