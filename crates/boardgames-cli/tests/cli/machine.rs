//! Threads and memory.

use crate::*;

fn pool_size(variable: &str, options: &str) -> u64 {
    let call = format!("bench reversi-playouts --time 1ms --json {options}");
    let mut command = assert_cmd::Command::new(BINARY);
    let output = command.args(call.split_whitespace()).env("RAYON_NUM_THREADS", variable).unwrap();
    serde_json::from_slice::<Value>(&output.stdout).unwrap()["threads"].as_u64().unwrap()
}

#[test]
fn rayon_s_variable_sets_the_threads_unless_the_option_does() {
    let cores = std::thread::available_parallelism().unwrap().get() as u64;
    assert_eq!([pool_size("3", ""), pool_size("1", ""), pool_size("3", "--threads 2")], [3, 1, 2]);
    for ignored in ["", "0", "many"] {
        assert_eq!(pool_size(ignored, ""), cores.min(1024));
    }
    assert_eq!(pool_size("99999", ""), (4 * cores).min(1024));
}

#[test]
fn the_most_threads_still_answer() {
    for call in ["reversi", "focus --players 4", &format!("reversi --position {WHITE_ENDING:?}")] {
        assert!(json(&format!("best {call} --threads 1024 --time 50ms"))["move"].is_string());
    }
}
