//! The command, run as its users run it.

mod analysis;
mod bad_input;
mod bench;
mod convert;
mod gtp;
mod machine;
mod matches;
mod nboard;
#[cfg(unix)]
mod outside;
mod play;
mod promises;
mod review;
mod saving;
mod shards;
mod teaching;

use serde_json::Value;
use std::time::Duration;

const BINARY: &str = env!("CARGO_BIN_EXE_boardgames");
/// Black must pass after these moves.
const EARLY_PASS: &str = "e6f6c4c5c6d6g7f4g4g6e7h8h6g5g8f8";
/// After these, e3 takes every white disc.
const WIPE_OUT_AHEAD: &str = "f5d6c5f6e7f4g5e6";
/// White is to move, and g8 wins by 12.
const WHITE_ENDING: &str = "OOOOOOOXXOXOOOX-XXOXOOXXXXXXXXXXXXOOOXXXXXOXXXXXXXOXOX--XXXXXX-- O";
/// Black must pass, and loses by 48.
const PASS_ENDING: &str = "OOOXXXXOOOOOOOOOOOOOOXOXOOOOXOXXOOOOXX-XOOOOOXX-OOXXXOXXOOOOOOOO X";

struct Ran {
    status: Option<i32>,
    out: String,
    err: String,
}

/// Runs `boardgames` with `arguments`, which are split as a shell would.
fn feed(arguments: &str, input: impl Into<Vec<u8>>) -> Ran {
    let mut command = assert_cmd::Command::new(BINARY);
    command.args(shlex::split(arguments).unwrap()).timeout(Duration::from_secs(120));
    let output = command.write_stdin(input).output().unwrap();
    let text = |bytes| String::from_utf8(bytes).unwrap();
    Ran { status: output.status.code(), out: text(output.stdout), err: text(output.stderr) }
}

fn run(arguments: &str) -> Ran {
    feed(arguments, "")
}

impl Ran {
    #[track_caller]
    fn ok(self) -> Ran {
        assert_eq!(self.status, Some(0), "{}{}", self.out, self.err);
        self
    }

    #[track_caller]
    fn refused(self, cause: &str) {
        assert_eq!((self.status, &*self.out), (Some(2), ""), "expected {cause:?}: {}", self.err);
        assert!(self.err.contains(cause), "no {cause:?} in {}", self.err);
        assert_eq!(self.err.matches("error:").count(), 1, "{}", self.err);
    }

    fn lines(&self) -> Vec<Value> {
        self.out.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
    }
}

/// The one line of JSON that a call gives.
#[track_caller]
fn json(arguments: &str) -> Value {
    serde_json::from_str(&run(&format!("{arguments} --json")).ok().out).unwrap()
}

#[track_caller]
fn assert_has(value: &Value, fields: &[&str]) {
    for field in fields {
        assert!(value.get(field).is_some(), "no {field} in {value}");
    }
}

/// A folder that is removed when it is dropped.
struct Folder(tempfile::TempDir);

impl Folder {
    fn new() -> Folder {
        Folder(tempfile::tempdir().unwrap())
    }

    /// The file's path, quoted for [`run`].
    fn path(&self, name: &str) -> String {
        format!("'{}'", self.0.path().join(name).display())
    }

    fn write(&self, name: &str, text: &str) -> String {
        std::fs::write(self.0.path().join(name), text).unwrap();
        self.path(name)
    }

    fn read(&self, name: &str) -> String {
        std::fs::read_to_string(self.0.path().join(name)).unwrap()
    }
}
