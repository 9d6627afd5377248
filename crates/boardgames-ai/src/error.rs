//! The errors of searches and evaluators.

use std::{error::Error, fmt, sync::Arc};

/// Why a search gave no move.
#[derive(Clone, Debug, thiserror::Error)]
#[non_exhaustive]
pub enum SearchError {
    /// There is nothing to search.
    #[error("the game is over, so there is no move to find")]
    GameOver,
    /// A limit or a setting is zero, or past what the library takes.
    #[error("{name} must be {allowed}, not {given}")]
    #[non_exhaustive]
    OutOfRange {
        /// The limit or setting, such as `depth`.
        name: &'static str,
        /// The value that was refused.
        given: String,
        /// The values that are taken.
        allowed: String,
    },
    /// A depth limit was given to MCTS.
    #[error("MCTS has no depth: limit its nodes or its time")]
    DepthWithMcts,
    /// A search in the background has nowhere to run.
    #[error(
        "there is no thread to think on: enable the `parallel` feature, set an executor, or search in slices"
    )]
    NoThreads,
    /// The system would not give the memory for a table or a tree.
    #[error("cannot allocate {bytes} bytes for the search")]
    #[non_exhaustive]
    OutOfMemory {
        /// How much was asked for.
        bytes: usize,
    },
    /// The evaluator failed.
    #[error("the evaluator failed: {0}")]
    Evaluator(#[from] EvalError),
    /// A [`Game`](crate::Game) of your own broke the trait's contract.
    #[error("the game is inconsistent: {0}")]
    BrokenGame(&'static str),
    /// A search in the background panicked, or its executor dropped it.
    #[error("the search ended without a result: {0}")]
    Aborted(String),
    /// An [`Actor`](crate::Actor) was given a batch that another had handed out.
    #[error("the batch is from other games of self-play")]
    ForeignBatch,
    /// The move that was to be judged cannot be played.
    #[error(transparent)]
    Illegal(boardgames_core::IllegalMove),
    /// A [`Coach`](crate::coach::Coach) was cancelled. It gives no partial result.
    #[error("it was cancelled")]
    Cancelled,
}

impl SearchError {
    /// Passes `value` if it is within `range`.
    pub(crate) fn check_range<T: PartialOrd + fmt::Debug>(
        name: &'static str,
        value: T,
        range: std::ops::RangeInclusive<T>,
    ) -> Result<T, SearchError> {
        if range.contains(&value) {
            return Ok(value);
        }
        let allowed = format!("from {:?} to {:?}", range.start(), range.end());
        Err(SearchError::OutOfRange { name, given: format!("{value:?}"), allowed })
    }
}

/// The failure of an [`Evaluator`](crate::Evaluator). It ends the search.
///
/// ```
/// use boardgames_ai::EvalError;
///
/// let error = EvalError::new(std::io::Error::other("the model is gone"));
/// assert!(error.inner().is::<std::io::Error>());
/// ```
#[derive(Clone, Debug)]
// Boxed twice so that a `Result` with a score still fits in two registers.
pub struct EvalError(Arc<Box<dyn Error + Send + Sync>>);

impl EvalError {
    /// Wraps an error or a message.
    #[cold]
    pub fn new(cause: impl Into<Box<dyn Error + Send + Sync>>) -> EvalError {
        EvalError(Arc::new(cause.into()))
    }

    /// The error that was wrapped.
    pub fn inner(&self) -> &(dyn Error + Send + Sync + 'static) {
        &**self.0
    }
}

impl fmt::Display for EvalError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

impl Error for EvalError {
    fn source(&self) -> Option<&(dyn Error + 'static)> {
        self.0.source()
    }
}

pub(crate) const UNLISTED: SearchError =
    SearchError::BrokenGame("a legal move is not among those it lists");
