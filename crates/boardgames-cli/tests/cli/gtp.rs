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
            ("known_command showboard", "= true"),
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
fn every_listed_command_is_known_and_a_diagram_has_no_empty_line() {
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
