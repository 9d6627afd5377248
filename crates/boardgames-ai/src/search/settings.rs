//! An opponent's choices as plain data, and their stored form.

use crate::control::Threads;
use crate::error::SearchError;
use crate::evaluator::{Algorithm, Level};

/// All of an [`Opponent`](crate::Opponent)'s choices that are plain data.
///
/// Keep them to build the same opponent again. With the `serde` feature they can be stored,
/// and are checked when they are read.
///
/// ```
/// use boardgames_ai::{Level, Opponent, Reversi};
///
/// let mut first = Opponent::new(Level::new(3)?).seed(7);
/// let mut second = Opponent::strongest().with_settings(first.settings().clone());
/// assert_eq!(first.choose(&Reversi::new())?, second.choose(&Reversi::new())?);
/// # Ok::<(), boardgames_ai::SearchError>(())
/// ```
#[derive(Clone, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(try_from = "stored::Stored", into = "stored::Stored"))]
#[non_exhaustive]
pub struct Settings {
    /// See [`Opponent::level`](crate::Opponent::level).
    pub level: Option<Level>,
    /// See [`Opponent::seed`](crate::Opponent::seed).
    pub seed: Option<u64>,
    /// See [`Opponent::algorithm`](crate::Opponent::algorithm).
    pub algorithm: Option<Algorithm>,
    /// See [`Opponent::threads`](crate::Opponent::threads).
    pub threads: usize,
    /// See [`Opponent::memory`](crate::Opponent::memory).
    pub memory: usize,
    /// See [`Opponent::selective`](crate::Opponent::selective).
    pub selective: bool,
    /// See [`Opponent::root_noise`](crate::Opponent::root_noise).
    pub root_noise: Option<(f32, f32)>,
    /// See [`Opponent::temperature`](crate::Opponent::temperature).
    pub temperature: f32,
}

impl Default for Settings {
    fn default() -> Settings {
        Settings {
            level: None,
            seed: None,
            algorithm: None,
            threads: 1,
            memory: 96 << 20,
            selective: true,
            root_noise: None,
            temperature: 0.0,
        }
    }
}

impl Settings {
    /// The most threads.
    pub const MAX_THREADS: usize = Threads::MAX;
    /// The least memory, in bytes.
    pub const MIN_MEMORY: u64 = 64 << 10;
    /// The most memory, in bytes: 1 TiB.
    pub const MAX_MEMORY: u64 = 1 << 40;

    /// Says which setting a search would refuse, if any.
    ///
    /// # Errors
    ///
    /// [`SearchError::OutOfRange`], which names the setting.
    pub fn check(&self) -> Result<(), SearchError> {
        Threads { count: self.threads, executor: None }.check()?;
        Settings::check_memory(self.memory)?;
        SearchError::check_range("the temperature", self.temperature, 0.0..=1000.0)?;
        if let Some((alpha, weight)) = self.root_noise {
            SearchError::check_range("the root noise's alpha", alpha, 0.001..=1000.0)?;
            SearchError::check_range("the root noise's weight", weight, 0.0..=1.0)?;
        }
        Ok(())
    }

    pub(crate) fn check_memory(bytes: usize) -> Result<(), SearchError> {
        let allowed = Settings::MIN_MEMORY..=Settings::MAX_MEMORY;
        SearchError::check_range("the memory in bytes", bytes as u64, allowed).map(drop)
    }
}

#[cfg(feature = "serde")]
mod stored {
    use super::{Algorithm, Level, SearchError, Settings};

    /// A new field means a new variant, since binary formats cannot leave one out.
    #[derive(serde::Serialize, serde::Deserialize)]
    #[serde(rename_all = "lowercase", deny_unknown_fields)]
    pub(super) enum Stored {
        V1 {
            level: Option<Level>,
            seed: Option<u64>,
            algorithm: Option<Algorithm>,
            threads: usize,
            memory: usize,
            selective: bool,
            root_noise: Option<(f32, f32)>,
            temperature: f32,
        },
    }

    impl From<Settings> for Stored {
        fn from(settings: Settings) -> Stored {
            let Settings {
                level,
                seed,
                algorithm,
                threads,
                memory,
                selective,
                root_noise,
                temperature,
            } = settings;
            Stored::V1 {
                level,
                seed,
                algorithm,
                threads,
                memory,
                selective,
                root_noise,
                temperature,
            }
        }
    }

    impl TryFrom<Stored> for Settings {
        type Error = SearchError;

        fn try_from(stored: Stored) -> Result<Settings, SearchError> {
            let Stored::V1 {
                level,
                seed,
                algorithm,
                threads,
                memory,
                selective,
                root_noise,
                temperature,
            } = stored;
            let settings = Settings {
                level,
                seed,
                algorithm,
                threads,
                memory,
                selective,
                root_noise,
                temperature,
            };
            settings.check().map(|()| settings)
        }
    }
}
