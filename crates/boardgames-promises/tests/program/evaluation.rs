//! Evaluators of one's own.

use crate::own_game::{Stones, Take};
use crate::{ENDING, Result};
use boardgames_ai::focus::{FocusEvaluator, FocusState, Rules, Weights};
use boardgames_ai::reversi::{Move, ReversiEvaluator, ReversiState, Solver, VectorPlayouts};
use boardgames_ai::*;

type Judged<T> = std::result::Result<T, EvalError>;

const _: () = assert!(MAX_SCORE >= 1_000_000 && MOVE_CODES >= 8192);

/// Implements only what the trait requires.
#[derive(Clone)]
struct Least;

impl Evaluator<Stones> for Least {
    type State = ();

    fn score(&mut self, _: &(), _: &Stones, _: Seat) -> Judged<i32> {
        Ok(0)
    }
}

/// Overrides everything.
#[derive(Clone, Default)]
struct Most(ReversiEvaluator, Solver);

impl Evaluator<Reversi> for Most {
    type State = ReversiState;

    fn score(&mut self, state: &ReversiState, game: &Reversi, seat: Seat) -> Judged<i32> {
        self.0.score(state, game, seat)
    }

    fn start(&mut self, game: &Reversi) -> ReversiState {
        self.0.start(game)
    }

    fn advance(
        &mut self,
        state: &ReversiState,
        before: &Reversi,
        m: Move,
        after: &Reversi,
    ) -> ReversiState {
        self.0.advance(state, before, m, after)
    }

    fn tuning(&self, _: &Reversi) -> Tuning {
        let mut tuning = Tuning::default();
        (tuning.algorithm, tuning.unit, tuning.spread) = (Algorithm::AlphaBeta, 100, 600);
        (tuning.perfect_score, tuning.turns_left, tuning.aspiration) = (Some(6400), 20, Some(200));
        tuning.deepening_step = 2;
        (tuning.quiescence, tuning.reduce_after, tuning.look_ahead_from) = (1, Some(4), Some(3));
        (tuning.repetition_penalty, tuning.exploration, tuning.history_weight) = (0, 0.5, 1.0);
        (tuning.batch, tuning.priors) = (2, false);
        tuning
    }

    fn effort(&self, game: &Reversi, level: Level) -> Effort {
        const WEAKEST: Effort =
            Effort::new(9).iterations(9).depth(1).quiescence(0).misjudgement(500);
        let effort =
            if level == Level::MIN { WEAKEST } else { Effort::standard(level, &self.tuning(game)) };
        effort.algorithm(Algorithm::AlphaBeta).solve_from(8)
    }

    fn final_score(&self, outcome: Outcome, seat: Seat) -> Option<i32> {
        Some(outcome.margin_for(seat)? * 100)
    }

    fn assess(&mut self, batch: &mut Batch<Reversi>) -> Judged<()> {
        VectorPlayouts::new().assess(batch)
    }

    fn move_priorities<'a>(&'a self, game: &'a Reversi) -> impl Fn(Move) -> i32 + 'a {
        |m| -(game.flips(m).len() as i32)
    }

    fn order_bonus(&self, after: &Reversi) -> i32 {
        -(after.count_moves() as i32)
    }

    fn is_noisy(&self, _: &Reversi, m: Move) -> bool {
        m.is_pass()
    }

    fn for_each_noisy(&self, game: &Reversi, f: impl FnMut(Move)) {
        game.forced_pass().into_iter().for_each(f);
    }

    fn likely_move(&self, game: &Reversi) -> Option<Move> {
        game.legal_moves().pop()
    }

    fn move_code(&self, m: Move) -> usize {
        m.index()
    }

    fn legal_move_with_code(&self, game: &Reversi, code: usize) -> Option<Move> {
        Move::from_index(code).filter(|&m| game.is_legal(m))
    }

    fn probcut(&self, _: &Reversi, depth: u32) -> Option<ProbCut> {
        Some(ProbCut::new(depth / 2, 800).gate(400))
    }

    fn handover(&self, game: &Reversi) -> Option<Handover> {
        self.1.handover(game).or(Some(Handover::new(64, 64)))
    }

    fn solve(&mut self, game: &Reversi, task: &mut SolveTask<Move>) -> Judged<Option<Proof<Move>>> {
        let (control, first): (&Control, _) = (task.control(), game.legal_moves()[0]);
        assert!(control.spend(1) && task.memory() > 0 && task.window().0 < task.window().1);
        assert!(task.threads() > 0);
        task.suggest(first, task.guess());
        if let Some(outcome) = game.outcome() {
            return Ok(self
                .final_score(outcome, game.mover().seat())
                .map(|score| Proof::new(first, score)));
        }
        self.1.take_over(game, task, 100)
    }
}

#[test]
fn every_hook() -> Result {
    let mut opponent = Opponent::with_evaluator(Most::default()).level(Level::MIN);
    assert_eq!(opponent.choose(&ENDING.parse()?)?, "g8".parse()?);
    Ok(())
}

#[test]
fn closures_and_playouts() -> Result {
    let network = Network::new(|batch: &mut Batch<Stones>| {
        let (count, seed) = (batch.games().len(), batch.seed());
        assert_eq!(batch.leaves().len(), count);
        batch.leaves().for_each(|mut leaf: Leaf<'_, Stones>| {
            let game = leaf.game();
            leaf.set_outcome(Outcome::DRAW);
            leaf.set_value(game.1, 0.5);
            leaf.set_mover_value(0.4 + (seed % 2) as f32 / 5.0);
            leaf.set_priors(|take| 1.0 + game.move_index(take) as f32);
        });
        Ok(())
    });
    for evaluator in [
        AnyEvaluator::new(Least),
        AnyEvaluator::new(Playouts),
        AnyEvaluator::new(Heuristic::new(|game: &Stones, _| game.0.into()).spread(3)),
        AnyEvaluator::new(network.batch(4).exploration(1.5)),
    ] {
        let mut opponent = Opponent::from(evaluator).limits(Limits::new().nodes(2000));
        assert_eq!(opponent.choose(&Stones(5, Seat::FIRST))?, Take(2));
    }
    Ok(())
}

#[test]
fn weights_of_ones_own() -> Result {
    let weights = Weights::from_bytes(Weights::embedded(Rules::TWO_PLAYERS).as_bytes())?;
    assert!(weights.suits(Rules::TWO_PLAYERS));
    let mut evaluator = FocusEvaluator::new().weights(weights);
    assert_ne!(evaluator.start(&Focus::default()), FocusState::default());
    let game = AnyGame::from(Focus::default());
    for evaluator in [AnyEvaluator::<AnyGame>::from(evaluator), ReversiEvaluator::new().into()] {
        game.check(Opponent::from(evaluator).level(Level::MIN).choose(&game)?)?;
    }
    Ok(())
}

#[test]
fn pruning_and_variety() {
    let mut tuning = Tuning::default();
    (tuning.variety, tuning.quiescence_width) = (50, 2);
    (tuning.reverse_futility_margin, tuning.late_move_pruning) = (Some(100), Some(4));
    (tuning.policy_temperature, tuning.expansion_threshold) = (Some(300), 2);
    tuning.smoothing = 50;
    tuning.fixed_values = true;
    assert_ne!(tuning, Tuning::default());
    let (mut evaluator, game) = (ReversiEvaluator::new(), Reversi::new());
    let state = evaluator.start(&game);
    assert!(evaluator.uncertainty(&state, &game) > 0);
}

#[test]
fn weights_of_an_unknown_shape() {
    let mut file = reversi::Weights::embedded().as_bytes().to_vec();
    file[24] ^= 1;
    assert_eq!(reversi::Weights::from_bytes(&file).err(), Some(WeightsError::Shape));
}
