//! A clone of the evaluator for each thread, kept from search to search.

use crate::control::{Control, lock};
use crate::evaluator::Evaluator;
use boardgames_core::Game;
use std::sync::{Arc, Mutex};
use std::time::Duration;

/// A search with less time or fewer nodes than this could end before a replica is made, and would
/// have to wait for it.
const TIME_FOR_A_REPLICA: Duration = Duration::from_millis(20);
const NODES_FOR_A_REPLICA: u64 = 20_000;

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
    pub(crate) fn lend<G: Game, T>(
        &self,
        game: &G,
        control: &Control,
        work: impl FnOnce(&mut E) -> T,
    ) -> T
    where
        E: Evaluator<G>,
    {
        let spare = lock(&self.idle).pop();
        let mut evaluator = spare.unwrap_or_else(|| E::clone(&self.original));
        if control.spend(0) && !control.ends_within(TIME_FOR_A_REPLICA, NODES_FOR_A_REPLICA) {
            evaluator.use_replica(game);
        }
        let result = work(&mut evaluator);
        lock(&self.idle).push(evaluator);
        result
    }
}

#[cfg(all(test, not(loom)))]
mod tests {
    use super::*;
    use crate::{Cancel, EvalError, Limits, Reversi, Seat};

    #[derive(Clone)]
    struct Replicated(bool);

    impl Evaluator<Reversi> for Replicated {
        type State = ();

        fn score(&mut self, _: &(), _: &Reversi, _: Seat) -> Result<i32, EvalError> {
            Ok(0)
        }

        fn use_replica(&mut self, _: &Reversi) {
            self.0 = true;
        }
    }

    #[test]
    fn a_helper_takes_up_the_replica_in_its_first_long_search() {
        let (helpers, cancel) =
            (Evaluators::new(&Arc::new(Replicated(false))).helpers, Cancel::new());
        let uses_replica = |limits: Limits| {
            let control = Control::start(&limits, 1).unwrap();
            helpers.lend(&Reversi::new(), &control, |evaluator| evaluator.0)
        };
        cancel.cancel();
        assert!(!uses_replica(Limits::new().time(Duration::from_millis(10))));
        assert!(!uses_replica(Limits::new().nodes(1000)));
        assert!(!uses_replica(Limits::new().depth(30).cancel(&cancel)));
        assert!(uses_replica(Limits::new().depth(30)));
        assert!(uses_replica(Limits::new().nodes(1000)));
    }
}
