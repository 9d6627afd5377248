//! An opponent's choices as plain data, and their stored form.

use crate::control::Threads;
use crate::error::SearchError;
use crate::evaluator::{Algorithm, Level, Strength};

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
    /// See [`Opponent::level`](crate::Opponent::level). For a [`strength`](Settings::strength)
    /// between two levels, it is the lower one.
    pub level: Option<Level>,
    /// A strength that is no whole level. It holds only while `level` is the one below it.
    pub(crate) between: Option<Strength>,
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
            between: None,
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

    /// See [`Opponent::strength`](crate::Opponent::strength).
    pub fn strength(&self) -> Option<Strength> {
        let level = self.level?;
        Some(self.between.filter(|between| between.level() == level).unwrap_or(level.into()))
    }

    /// Sets the strength, and the level with it. With `None` it plays as well as it can.
    pub fn set_strength(&mut self, strength: Option<Strength>) {
        self.level = strength.map(Strength::level);
        self.between = strength.filter(|strength| *strength != strength.level().into());
    }

    /// Says which setting a search would refuse, if any.
    ///
    /// # Errors
    ///
    /// [`SearchError::OutOfRange`], which names the setting.
    pub fn check(&self) -> Result<(), SearchError> {
        Threads { count: self.threads, executor: None }.check()?;
        Settings::check_memory(self.memory)?;
        if self.algorithm == Some(Algorithm::Book) {
            let (given, allowed) = (Algorithm::Book.to_string(), "a search".into());
            return Err(SearchError::OutOfRange { name: "the algorithm", given, allowed });
        }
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
    use super::{Algorithm, Level, SearchError, Settings, Strength};

    /// Declares the stored forms, which differ in their first field and share the rest.
    macro_rules! stored {
        ($($field:ident: $kind:ty),*) => {
            /// A new field means a new variant, since binary formats cannot leave one out. The
            /// oldest one that can hold the settings is written, so that older releases read it.
            #[derive(serde::Serialize, serde::Deserialize)]
            #[serde(rename_all = "lowercase", deny_unknown_fields)]
            pub(super) enum Stored {
                V1 { level: Option<Level>, $($field: $kind),* },
                V2 { level: Strength, $($field: $kind),* },
            }

            impl From<Settings> for Stored {
                fn from(settings: Settings) -> Stored {
                    let Settings { level, $($field,)* .. } = settings;
                    match settings.between.filter(|between| Some(between.level()) == level) {
                        Some(level) => Stored::V2 { level, $($field),* },
                        None => Stored::V1 { level, $($field),* },
                    }
                }
            }

            impl TryFrom<Stored> for Settings {
                type Error = SearchError;

                fn try_from(stored: Stored) -> Result<Settings, SearchError> {
                    let (strength, $($field),*) = match stored {
                        Stored::V1 { level, $($field),* } => (level.map(Into::into), $($field),*),
                        Stored::V2 { level, $($field),* } => (Some(level), $($field),*),
                    };
                    let mut settings = Settings { $($field,)* ..Settings::default() };
                    settings.set_strength(strength);
                    settings.check().map(|()| settings)
                }
            }
        };
    }

    stored! {
        seed: Option<u64>,
        algorithm: Option<Algorithm>,
        threads: usize,
        memory: usize,
        selective: bool,
        root_noise: Option<(f32, f32)>,
        temperature: f32
    }
}
