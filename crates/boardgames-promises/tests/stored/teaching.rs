//! Books and reviews. Add to `teaching/`, and never change a file in it.

use boardgames_ai::coach::{Adaptive, Hint, Review, Totals};
use boardgames_ai::{AnyGame, AnyMove, Book, Reversi, Settings};
use boardgames_core::EndReason;
use serde_json::Value;

/// Beside each book is what `boardgames book --json` said of it. So the order of the legal moves,
/// in which a book lists its scores, is pinned too.
#[test]
fn books_give_their_moves_the_same_scores() {
    for (file, shown) in [
        (&include_bytes!("teaching/reversi-1.book")[..], include_str!("teaching/reversi-1.json")),
        (include_bytes!("teaching/focus-1.book"), include_str!("teaching/focus-1.json")),
    ] {
        let book = Book::<AnyGame>::from_bytes(file).unwrap();
        let shown: Value = serde_json::from_str(shown).unwrap();
        let moves = book.moves(&shown["position"].as_str().unwrap().parse().unwrap());
        let expected = shown["moves"].as_array().unwrap();
        assert_eq!((&book.len().into(), moves.len()), (&shown["positions"], expected.len()));
        for old in expected {
            let new = moves.iter().find(|new| old["move"] == new.get().to_string()).unwrap();
            assert_eq!(Some(new.score().to_f64()), old["score"].as_f64(), "{old}");
        }
    }
}

#[test]
fn serde_s_forms_read_back_whole() {
    let stored = include_str!("teaching/serde-1.json");
    let read: (Review<AnyMove>, Hint<AnyMove>, Adaptive, Settings) =
        serde_json::from_str(stored).unwrap();
    let [new, old] = [&serde_json::to_string(&read).unwrap(), stored]
        .map(|text| serde_json::from_str(text).unwrap());
    assert!(crate::keeps(&new, &old), "{new}");
}

#[test]
fn a_bare_book_gives_the_same_moves_as_the_whole_one() {
    let whole = Book::<Reversi>::from_bytes(include_bytes!("teaching/reversi-1.book")).unwrap();
    let start = Reversi::new();
    let bare = Book::from_bare_bytes(start, include_bytes!("teaching/bare-1.book")).unwrap();
    assert!(!bare.moves(&start).is_empty());
    assert_eq!((bare.len(), bare.moves(&start)), (whole.len(), whole.moves(&start)));
}

/// The binary file has all of the JSON one, and then totals and each reason for an end.
#[test]
fn serde_s_binary_forms_read_back_whole() {
    type Forms = (Review<AnyMove>, Hint<AnyMove>, Adaptive, Settings);
    let (forms, more): (Forms, (Totals, [EndReason; 6])) =
        postcard::from_bytes(include_bytes!("teaching/serde-1.postcard")).unwrap();
    let readable: Forms = serde_json::from_str(include_str!("teaching/serde-1.json")).unwrap();
    assert_eq!(serde_json::to_value(forms).unwrap(), serde_json::to_value(readable).unwrap());

    let stored = r#"[{"moves": 9, "loss": 2.5, "inaccuracies": 3, "mistakes": 2, "blunders": 1},
        ["board_full", "no_moves", "wipe_out", "goal", "last_to_move", "draw_limit"]]"#;
    assert_eq!(more, serde_json::from_str(stored).unwrap());
}
