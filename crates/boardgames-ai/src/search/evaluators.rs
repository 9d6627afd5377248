//! A clone of the evaluator for each thread, kept from search to search.

use crate::control::{Control, lock};
use crate::evaluator::Evaluator;
use boardgames_core::Game;
use std::sync::{Arc, Mutex};
use std::time::Duration;

/// Making a replica of the weights could make a search with less time than this late.
const TIME_FOR_A_REPLICA: Duration = Duration::from_millis(20);

pub(crate) struct Evaluators<E> {
    pub(crate) main: E,
    pub(crate) helpers: Helpers<E>,
}

#[derive(Clone)]
pub(crate) struct Helpers<E> {
    original: Arc<E>,
    idle: Arc<Mutex<Vec<E>>>,
}

impl<E: Clone> Evaluators<E> {
    pub(crate) fn new(original: &Arc<E>) -> Evaluators<E> {
        let helpers = Helpers { original: Arc::clone(original), idle: Arc::default() };
        Evaluators { main: E::clone(original), helpers }
    }

    /// Drops what the main thread's clone has gathered, such as a solver's table.
    pub(crate) fn renew_main(&mut self) {
        self.main = E::clone(&self.helpers.original);
    }
}

impl<E> Helpers<E> {
    /// Lends `work` a clone that no other thread has.
    pub(crate) fn lend<G: Game, T>(&self, control: &Control, work: impl FnOnce(&mut E) -> T) -> T
    where
        E: Evaluator<G>,
    {
        let spare = lock(&self.idle).pop();
        let mut evaluator = spare.unwrap_or_else(|| E::clone(&self.original));
        if !control.ends_within(TIME_FOR_A_REPLICA, 0) {
            evaluator.use_replica();
        }
        let result = work(&mut evaluator);
        lock(&self.idle).push(evaluator);
        result
    }
}

#[cfg(all(test, not(loom)))]
mod tests {
    use super::*;
    use crate::{EvalError, Limits, Reversi, Seat};

    #[derive(Clone)]
    struct Replicated(bool);

    impl Evaluator<Reversi> for Replicated {
        type State = ();

        fn score(&mut self, _: &(), _: &Reversi, _: Seat) -> Result<i32, EvalError> {
            Ok(0)
        }

        fn use_replica(&mut self) {
            self.0 = true;
        }
    }

    #[test]
    fn a_helper_takes_up_the_replica_in_its_first_search_with_time_to_spare() {
        let evaluators = Evaluators::new(&Arc::new(Replicated(false)));
        let uses_replica = [1, 3_600_000, 1].map(|millis| {
            let control = Control::start(&Limits::new().time(Duration::from_millis(millis)), 1);
            evaluators.helpers.lend(&control.unwrap(), |evaluator| evaluator.0)
        });
        assert_eq!(uses_replica, [false, true, true]);
    }
}
