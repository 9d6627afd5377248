//! The openings that players know by name.

use boardgames_core::{Game, History, Reversi};
use std::collections::HashMap;
use std::{fmt, sync::LazyLock};

/// An opening that has a common name. `Display` gives the name.
///
/// It is known by its position, so any symmetry and any order of moves finds it.
///
/// ```
/// use boardgames_ai::{History, Reversi, reversi::Opening};
///
/// let mut history = History::new(Reversi::new());
/// history.play_text("c4 e3 f6 e6 f5 c5")?;
/// assert_eq!(Opening::of(history.current()), None);
/// let last_named = history.positions().iter().rev().find_map(Opening::of);
/// assert_eq!(last_named.map(Opening::name), Some("Tiger"));
/// # Ok::<(), boardgames_ai::MovesError>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Opening {
    transcript: &'static str,
    name: &'static str,
}

impl Opening {
    /// Every named opening.
    pub fn all() -> impl ExactSizeIterator<Item = Opening> + Clone {
        NAMED.iter().map(|&(transcript, name)| Opening { transcript, name })
    }

    /// The opening that ends in just this position.
    pub fn of(game: &Reversi) -> Option<Opening> {
        static BY_KEY: LazyLock<HashMap<Option<u64>, Opening>> = LazyLock::new(|| {
            Opening::all().map(|it| (it.history().current().canonical_key(), it)).collect()
        });
        BY_KEY.get(&game.canonical_key()).copied()
    }

    /// Its English name, such as `Tiger`. No two have the same.
    pub const fn name(self) -> &'static str {
        self.name
    }

    /// Its usual moves, from f5.
    #[expect(clippy::missing_panics_doc, reason = "a test plays every one")]
    pub fn history(self) -> History<Reversi> {
        let mut history = History::default();
        history.play_text(self.transcript).expect("a named opening is legal");
        history
    }
}

impl fmt::Display for Opening {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name)
    }
}

const NAMED: &[(&str, &str)] = &[
    ("f5d6", "Perpendicular"),
    ("f5d6c3d3c4", "Tiger"),
    ("f5d6c3d3c4b3", "Aubrey"),
    ("f5d6c3d3c4f4c5b3c2", "Rose-Bill"),
    ("f5d6c3d3c4f4c5b3c2e6", "Tamenori"),
    ("f5d6c3d3c4f4c5b4b5c6f3e6e3", "Ishii"),
    ("f5d6c3d3c4f4e3", "Brightwell"),
    ("f5d6c3d3c4f4e6", "Leader's Tiger"),
    ("f5d6c3d3c4f4f6", "Stephenson"),
    ("f5d6c3d3c4f4f6b4", "Kung"),
    ("f5d6c3d3c4f4f6f3", "Comp'Oth"),
    ("f5d6c3d3c4f4f6f3e3", "Lightning Bolt"),
    ("f5d6c3d3c4f4f6g5", "No-Kung"),
    ("f5d6c3g5", "Ganglion"),
    ("f5d6c4d3c5", "Cat"),
    ("f5d6c4d3c5f4e3f3c2b4b3", "Berner"),
    ("f5d6c4d3c5f4e3f3c2c6", "Sakaguchi"),
    ("f5d6c4d3e6", "Italian"),
    ("f5d6c4g5", "No-Cat"),
    ("f5d6c4g5c6", "Swallow"),
    ("f5d6c5f4d3", "Horse"),
    ("f5d6c5f4e3", "Rabbit"),
    ("f5d6c5f4e3c6d3f3", "Ralle"),
    ("f5d6c5f4e3c6d3f6e6d7", "Rose"),
    ("f5d6c5f4e3c6d3f6e6d7e7", "Greenberg"),
    ("f5d6c5f4e3c6d3f6e6d7g3c4", "Rose-Birth"),
    ("f5d6c5f4e3c6d3f6e6d7g4", "Flat"),
    ("f5d6c5f4e3c6d3f6e6d7g4c4", "Rotating Flat"),
    ("f5d6c5f4e3c6d7", "Bhagat"),
    ("f5d6c5f4e3c6e6", "Inoue"),
    ("f5d6c5f4e3c6e6f6", "Iago"),
    ("f5d6c5f4e3c6f3", "Shaman"),
    ("f5d6c5f4e3d3", "Mimura"),
    ("f5f4", "Parallel"),
    ("f5f4e3f6d3", "Mouse"),
    ("f5f6", "Diagonal"),
    ("f5f6c4f4", "Semi-Wing"),
    ("f5f6d3f4", "Wing"),
    ("f5f6e6f4c3", "Buffalo"),
    ("f5f6e6f4c3c4", "Hokuriku Buffalo"),
    ("f5f6e6f4c3d6f3c4c5b4", "Tanida Buffalo"),
    ("f5f6e6f4c3d7f3", "Maruoka Buffalo"),
    ("f5f6e6f4e3", "Cow"),
    ("f5f6e6f4e3c5c4", "Rose-v-Toth"),
    ("f5f6e6f4e3c5c4d3c3", "Landau"),
    ("f5f6e6f4e3c5c4d3f3e2", "Maruoka"),
    ("f5f6e6f4e3c5c4e7", "Tanida"),
    ("f5f6e6f4e3c5c4e7b5e2", "Sailboat"),
    ("f5f6e6f4e3c5c4e7g4", "Aircraft"),
    ("f5f6e6f4e3c5g5", "Bat"),
    ("f5f6e6f4e3d6", "Chimney"),
    ("f5f6e6f4g3", "Rocket"),
    ("f5f6e6f4g3d6", "Lollipop"),
    ("f5f6e6f4g3f3g4", "Hamilton"),
    ("f5f6e6f4g4", "Raccoon Dog"),
    ("f5f6e6f4g5", "Heath"),
    ("f5f6e6f4g5d6", "Heath-Chimney"),
    ("f5f6e6f4g5e7d7", "Iwasaki"),
    ("f5f6e6f4g5e7e3", "Heath-Bat"),
    ("f5f6e6f4g6", "Snake"),
    ("f5f6e6f4g6c5g4g5f3e3c4", "Pyramid"),
    ("f5f6e6f4g7", "X-square"),
];
