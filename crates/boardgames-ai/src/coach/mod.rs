//! Teaching: reviews and hints that say why, a strength that follows a learner, and puzzles.
//!
//! All of it is typed, and none of it needs a thread or a time limit. `Display` gives the English.
//!
//! ```
//! use boardgames_ai::coach::{Coach, Grade, ReasonKind};
//! use boardgames_ai::{History, Limits, Reversi};
//!
//! let mut history = History::new(Reversi::new());
//! history.play_text("f5 d6 c5 f6 e7 f4 g5")?;
//! let mut coach = Coach::new().limits(Limits::new().depth(4));
//! let verdict = coach.review_move(&history, "e6".parse()?)?;
//! assert_eq!(verdict.grade, Grade::Blunder);
//! assert_eq!(verdict.reasons[0].kind, ReasonKind::AllowsWipeOut);
//! println!("e6 {}. Try {}.", verdict.reasons[0], verdict.best);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! | To | See |
//! | --- | --- |
//! | Judge a move or a game, or give a hint | [`Coach`] |
//! | Explain a line from a search of your own | [`Teachable`] |
//! | Follow a learner's strength | [`Adaptive`] |
//! | Set a puzzle | [`Puzzle`] |
//! | Start from a random, even position | [`balanced_start`] |

mod adaptive;
mod judge;
mod puzzle;
mod reasons;
mod review;
mod start;
mod teachable;

pub use adaptive::Adaptive;
pub use judge::{Coach, Hint};
pub use puzzle::Puzzle;
pub use reasons::{AnySquare, Reason, ReasonKind};
pub use review::{Grade, MoveReview, Review, Totals};
pub use start::balanced_start;
pub use teachable::Teachable;
