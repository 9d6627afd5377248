//! Very deep searches and very long games.

use crate::support::*;
use boardgames_ai::*;

/// One move a turn, for ever. A position comes round again after `lap` plies.
#[derive(Clone)]
struct Corridor {
    ply: u64,
    lap: u64,
}

impl Game for Corridor {
    type Move = ();

    fn seats(&self) -> usize {
        2
    }

    fn status(&self) -> Status {
        Status::Turn(Seat::new(self.ply as usize % 2).unwrap())
    }

    fn for_each_move(&self, mut f: impl FnMut(())) {
        f(());
    }

    fn play_unchecked(&mut self, (): ()) {
        self.ply += 1;
    }

    fn repetition_key(&self) -> Option<u64> {
        Some(self.ply % self.lap + 1)
    }
}

fn endless() -> History<Corridor> {
    Corridor { ply: 0, lap: u64::MAX }.into()
}

fn on_stack(bytes: usize, work: impl FnOnce() + Send + 'static) {
    std::thread::Builder::new().stack_size(bytes).spawn(work).unwrap().join().unwrap();
}

#[test]
fn the_greatest_depth_fits_a_new_threads_stack() {
    on_stack(2 << 20, || {
        let limits = Limits::new().depth(Limits::MAX_DEPTH);
        let report = judged_by::<Corridor>(|_, _| 0).think(&endless(), &limits).unwrap();
        assert_eq!(report.depth(), Limits::MAX_DEPTH);
    });
}

#[test]
fn a_tree_thousands_deep_is_freed_without_recursion() {
    let mut opponent = judged_by::<Corridor>(|_, _| 0).algorithm(Algorithm::Mcts);
    assert_eq!(opponent.think(&endless(), &Limits::new().nodes(3000)).unwrap().nodes(), 3000);
    on_stack(32 << 10, || drop(opponent));
}

#[test]
fn repetitions_are_seen_for_a_thousand_plies() {
    let score_after_a_lap = |lap| {
        let mut history = History::new(Corridor { ply: 0, lap });
        (1..lap).for_each(|_| history.play(()).unwrap());
        let mut leader = judged_by::<Corridor>(|_, seat| if seat == Seat::SECOND { 7 } else { -7 });
        leader.think(&history, &Limits::new().depth(1)).unwrap().score()
    };
    assert_eq!([1000, 1002].map(score_after_a_lap), [Score::Points(0.0), Score::Points(7.0)]);
}
