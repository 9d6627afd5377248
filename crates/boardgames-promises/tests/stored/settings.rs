//! An opponent's stored settings. The form with a strength between levels is in `teaching/`.

use boardgames_ai::{Algorithm, Focus, Level, Opponent, Settings};

#[test]
fn settings_1() {
    let json = r#"{"v1":{"level":3,"seed":9,"algorithm":"mcts","threads":4,"memory":65536,"selective":false,"root_noise":[0.25,0.5],"temperature":2.0}}"#;
    let binary =
        [0, 1, 3, 1, 9, 1, 2, 4, 128, 128, 4, 0, 1, 0, 0, 128, 62, 0, 0, 0, 63, 0, 0, 0, 64];
    let opponent =
        Opponent::<Focus>::new(Level::new(3).unwrap()).seed(9).algorithm(Algorithm::Mcts);
    let opponent = opponent
        .threads(4)
        .memory(64 << 10)
        .selective(false)
        .root_noise(0.25, 0.5)
        .temperature(2.0);
    assert_eq!(&serde_json::from_str::<Settings>(json).unwrap(), opponent.settings());
    assert_eq!(&postcard::from_bytes::<Settings>(&binary).unwrap(), opponent.settings());
}
