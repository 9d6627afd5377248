use boardgames_core::ParseError;
use std::{fmt, str::FromStr};

/// A way to search.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(rename_all = "kebab-case"))]
#[non_exhaustive]
pub enum Algorithm {
    /// Alpha-beta. With three or four seats it is paranoid: all the others play as one side.
    #[cfg_attr(feature = "serde", serde(rename = "alphabeta"))]
    AlphaBeta,
    /// Alpha-beta in which, each round, only one other seat looks for its best reply and the
    /// rest play their likely move (BRS+). With two seats it is plain alpha-beta.
    BestReply,
    /// Monte Carlo tree search, with a value for each seat.
    Mcts,
    /// No search: the move came from the opponent's [`Book`](crate::Book). Only a report has this.
    Book,
}

impl Algorithm {
    /// Every search, for a menu. A later release may add to it.
    pub const ALL: &[Algorithm] = &[Algorithm::AlphaBeta, Algorithm::Mcts, Algorithm::BestReply];

    /// The name that `Display` writes and `FromStr` reads, such as `alphabeta`.
    pub const fn name(self) -> &'static str {
        match self {
            Algorithm::AlphaBeta => "alphabeta",
            Algorithm::BestReply => "best-reply",
            Algorithm::Mcts => "mcts",
            Algorithm::Book => "book",
        }
    }
}

impl fmt::Display for Algorithm {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

impl FromStr for Algorithm {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Algorithm, ParseError> {
        let all = Algorithm::ALL.iter().copied();
        all.clone().find(|known| known.name().eq_ignore_ascii_case(text.trim())).ok_or_else(|| {
            let names: Vec<&str> = all.map(Algorithm::name).collect();
            ParseError::new("search", format_args!("expected one of {}", names.join(", ")))
        })
    }
}
