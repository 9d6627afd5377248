//! What a file says about a game in words, which is kept so that it can be written again.

use crate::{MAX_GAME_BYTES, text};
use std::collections::BTreeMap;

#[derive(Clone, Debug, Default)]
pub(crate) struct Annotations {
    /// Names and values that have no other place in a record, in the file's order.
    pub tags: Vec<(String, String)>,
    /// By the number of plies played before each.
    pub comments: BTreeMap<usize, String>,
    /// What the file held and the reader passed over, as a warning would name it.
    pub skipped: Vec<&'static str>,
}

/// Ignores `skipped`, which describes the file and not the game.
impl PartialEq for Annotations {
    fn eq(&self, other: &Annotations) -> bool {
        self.tags == other.tags && self.comments == other.comments
    }
}

impl Annotations {
    /// Keeps a tag, unless its value is empty or unknown.
    pub fn add_tag(&mut self, name: &str, value: &str) {
        self.tags.extend(text::known(value).map(|value| (name.to_owned(), value.to_string())));
    }

    pub fn tag(&self, name: &str) -> Option<&str> {
        let found = self.tags.iter().find(|(own, _)| own.eq_ignore_ascii_case(name));
        found.map(|(_, value)| value.as_str())
    }

    /// Adds to the comment after `plies` moves.
    pub fn add_comment(&mut self, plies: usize, words: &str) {
        let words = words.trim_matches(text::is_blank);
        if words.is_empty() {
            return;
        }
        let comment = self.comments.entry(plies).or_default();
        // Comments above a PGN game do not count towards its size, so they are capped here.
        if comment.len() < MAX_GAME_BYTES {
            comment.extend((!comment.is_empty()).then_some(' '));
            comment.push_str(words);
        }
    }

    pub fn skip(&mut self, what: &'static str) {
        if !self.skipped.contains(&what) {
            self.skipped.push(what);
        }
    }
}
