//! The root's moves, scored by the evaluator's exact solver.

use super::root::Ranking;
use super::worker::{INFINITY, facing};
use crate::control::pause;
use crate::error::EvalError;
use crate::evaluator::{Evaluator, Handover, Proof, SolveTask};
use crate::search::plan::Plan;
use crate::search::report::ending_score;
use boardgames_core::{Game, Status};
use smallvec::smallvec;
use std::time::Duration;
use web_time::Instant;

pub(super) struct Solving<'a, G: Game, E> {
    pub(super) plan: &'a Plan<G>,
    pub(super) evaluator: &'a mut E,
    pub(super) memory: usize,
    pub(super) suggestion: Option<(G::Move, i32)>,
}

impl<G: Game, E: Evaluator<G>> Solving<'_, G, E> {
    /// Replaces estimates by proofs. If it is stopped, it keeps the solver's best guess.
    pub(super) async fn prove(
        &mut self,
        ranking: &mut Ranking<G::Move>,
        handover: Handover,
    ) -> Result<(), EvalError> {
        match self.plan.request.top {
            Some(wanted) if wanted > 1 => self.prove_top(ranking, wanted).await?,
            _ => self.prove_best(ranking).await?,
        }
        if ranking.proven {
            ranking.depth = handover.plies.max(1);
        }
        Ok(())
    }

    async fn prove_best(&mut self, ranking: &mut Ranking<G::Move>) -> Result<(), EvalError> {
        let (plan, guess) = (self.plan, ranking.moves[0].score);
        let Some(mut proof) = self.solve(&plan.game, (-INFINITY, INFINITY), guess).await? else {
            if let Some((m, score)) = self.suggestion {
                ranking.promote(m, score, false);
            }
            return Ok(());
        };
        // Which of several best moves a solver names depends on its table. A level's must not.
        if plan.effort.is_some() {
            for m in ranking.moves.iter().map(|root| root.line[0]) {
                if m == proof.best {
                    break;
                }
                let window = (proof.score - 1, proof.score);
                if self.score_move(m, window, proof.score).await? >= Some(proof.score) {
                    proof.best = m;
                    break;
                }
            }
        }
        ranking.promote(proof.best, proof.score, true);
        Ok(())
    }

    async fn prove_top(
        &mut self,
        ranking: &mut Ranking<G::Move>,
        wanted: usize,
    ) -> Result<(), EvalError> {
        let mut moves = ranking.moves.clone();
        for index in 0..moves.len() {
            let floor = if index >= wanted { moves[wanted - 1].score } else { -INFINITY };
            let (m, guess) = (moves[index].line[0], moves[index].score.max(floor));
            let Some(score) = self.score_move(m, (floor, INFINITY), guess).await? else {
                return Ok(());
            };
            let root = &mut moves[index];
            (root.line, root.score, root.proven) = (smallvec![m], score, true);
            moves[..=index].sort_by_key(|root| -root.score);
        }
        (ranking.scored, ranking.proven) = (wanted.min(moves.len()), true);
        ranking.moves = moves;
        ranking.forget_biases();
        Ok(())
    }

    async fn score_move(
        &mut self,
        m: G::Move,
        window: (i32, i32),
        guess: i32,
    ) -> Result<Option<i32>, EvalError> {
        let mut game = self.plan.game.clone();
        game.play_unchecked(m);
        self.plan.request.control.spend(1);
        let sign = match game.status() {
            Status::Over(outcome) => {
                return Ok(Some(ending_score(self.evaluator, &game, outcome, self.plan.mover, 1)));
            }
            Status::Turn(seat) if seat == self.plan.mover => 1,
            Status::Turn(_) => -1,
        };
        let proof = self.solve(&game, facing(sign, window), sign * guess).await?;
        Ok(proof.map(|proof| sign * proof.score))
    }

    /// Calls the solver. In a sliced search it calls again each slice, and the solver's table
    /// keeps the work done.
    async fn solve(
        &mut self,
        game: &G,
        window: (i32, i32),
        guess: i32,
    ) -> Result<Option<Proof<G::Move>>, EvalError> {
        let request = &self.plan.request;
        // Each slice runs over a little more, so that a solver whose table is too small still ends.
        let mut overrun = Duration::ZERO;
        loop {
            let until = request.control.slice_end().map(|end| end + overrun);
            let mut task = SolveTask {
                window,
                guess,
                control: request.control.part(u64::MAX, until),
                threads: request.threads.clone(),
                memory: self.memory,
                suggestion: None,
            };
            let proof = self.evaluator.solve(game, &mut task)?;
            self.suggestion = task.suggestion.or(self.suggestion);
            let may_go_on = request.control.spend(task.control.nodes());
            if proof.is_some() || !may_go_on || until.is_none_or(|until| Instant::now() < until) {
                return Ok(proof);
            }
            overrun += Duration::from_micros(2);
            pause().await;
        }
    }
}
