//! What the engines must do on any input. Each check panics if one does not.

use crate::commands::engine::{Engine, Protocol};
use std::io::Cursor;

fn converse(protocol: Protocol, script: &[u8], ending: &str) -> String {
    let (input, mut output) = (Cursor::new([script, ending.as_bytes()].concat()), Vec::new());
    Engine::hasty(protocol).serve(input, &mut output).expect("no input is an error");
    String::from_utf8(output).expect("the output is text")
}

/// GTP drops control characters, so they can hide inside the word.
fn may_quit(script: &[u8]) -> bool {
    String::from_utf8_lossy(script).replace(char::is_control, "").contains("quit")
}

/// Each command gets one well-formed reply, and a new game then works.
pub fn check_gtp(script: &[u8]) {
    let output = converse(Protocol::Gtp, script, "\n1 clear_board\n2 play b f5\n3 undo\n4 undo\n");
    let replies: Vec<&str> = output.split_terminator("\n\n").collect();
    assert!(replies.iter().all(|reply| reply.starts_with(['=', '?'])), "{output}");
    assert!(replies.len() <= script.split(|&byte| byte == b'\n').count() + 4, "{output}");
    assert!(
        may_quit(script) || replies.ends_with(&["=1", "=2", "=3", "?4 cannot undo"]),
        "{output}"
    );
}

/// Every line is one of the protocol's, and a new game then works.
pub fn check_nboard(script: &[u8]) {
    const WORDS: [&str; 8] =
        ["set", "===", "search", "pong", "learned", "analysis", "status", "nodestats"];
    let output = converse(Protocol::Nboard, script, "\nset game (;GM[Othello];)\nping 7\ngo\n");
    for line in output.lines() {
        let word = line.split(' ').next().unwrap_or_default();
        assert!(WORDS.contains(&word) && !line.contains(char::is_control), "{line:?}");
    }
    let last = output.lines().last().unwrap_or_default();
    let opens = ["D3", "C4", "F5", "E6"].iter().any(|m| last.starts_with(&format!("=== {m}/")));
    assert!(may_quit(script) || (opens && output.contains("pong 7\n")), "{output}");
}

#[cfg(test)]
mod tests {
    use rand::rngs::Xoshiro256PlusPlus;
    use rand::{RngExt, SeedableRng};

    const ARGUMENTS: &str = "b|w|f5|d6|pass|PA|0|1|8|-1|1e99|NaN|99999999999999999999|é|\0|#|\r|\
        F5//1e300|(;GM[Othello]TI[1e99/1e99/1e99]B[F5//1e99];)|(;|";

    /// Scripts of real commands with arguments that mostly do not fit them.
    fn jumble(commands: &str, check: fn(&[u8])) {
        let mut rng = Xoshiro256PlusPlus::seed_from_u64(1);
        let mut pick = |list: &str| {
            let words: Vec<&str> = list.split('|').collect();
            words[rng.random_range(0..words.len())].to_owned()
        };
        for _ in 0..40 {
            let mut line = |_| match pick("0|1|3").as_str() {
                "0" => pick(commands),
                "1" => [pick(commands), pick(ARGUMENTS)].join(" "),
                _ => [commands, ARGUMENTS, ARGUMENTS, ARGUMENTS].map(&mut pick).join(" "),
            };
            check((0..30).map(&mut line).collect::<Vec<_>>().join("\n").as_bytes());
        }
    }

    #[test]
    fn gtp_survives_jumbled_commands() {
        let commands = "play b|play w|genmove b|genmove w|reg_genmove|undo|time_settings|\
            time_left b 0|time_left w 1e99|boardsize|showboard|final_score|5|set_game";
        jumble(commands, super::check_gtp);
    }

    #[test]
    fn nboard_survives_jumbled_commands() {
        jumble(
            "move|go|hint|analyze|ping|set game|set depth|set|learn|nboard",
            super::check_nboard,
        );
    }
}
