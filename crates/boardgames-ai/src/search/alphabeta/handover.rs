//! The root's moves, scored by the evaluator's exact solver.

use super::node::{INFINITY, child_window};
use super::ranking::Ranking;
use super::table::TranspositionTable;
use crate::control::pause;
use crate::error::EvalError;
use crate::evaluator::{Evaluator, Handover, Proof, SolveTask};
use crate::search::plan::Plan;
use crate::search::report::ending_score;
use boardgames_core::internals::after;
use boardgames_core::{Game, Status};
use smallvec::smallvec;
use std::{any::TypeId, pin::Pin, sync::Arc};
use web_time::Instant;

/// How many slices the solver gets for the root. Each ply below it gets a quarter as many.
const SLICES_BEFORE_SPLITTING: u32 = 1 << 14;

type ProofResult<M> = Result<Option<Proof<M>>, EvalError>;

/// An open end of a solver's window: past any score, and small enough for its own arithmetic.
const OPEN_END: i32 = 3 * crate::evaluator::MAX_SCORE;

pub(super) struct Solving<'a, G: Game, E> {
    pub(super) plan: &'a Plan<G>,
    pub(super) evaluator: &'a mut E,
    pub(super) table: Arc<TranspositionTable>,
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
            self.finish_lines(ranking).await?;
        }
        Ok(())
    }

    async fn prove_best(&mut self, ranking: &mut Ranking<G::Move>) -> Result<(), EvalError> {
        let (plan, guess) = (self.plan, ranking.moves[0].score);
        let Some(mut proof) = self.solve(&plan.game, (-INFINITY, INFINITY), guess, 0).await? else {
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
                let score = self.score_child(&plan.game, m, window, proof.score, 0).await?;
                if score >= Some(proof.score) {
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
        let (game, mut moves) = (&self.plan.game, ranking.moves.clone());
        for index in 0..moves.len() {
            let floor = if index >= wanted { moves[wanted - 1].score } else { -INFINITY };
            let (m, guess) = (moves[index].line[0], moves[index].score.max(floor));
            let Some(score) = self.score_child(game, m, (floor, INFINITY), guess, 0).await? else {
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

    /// Extends each scored move's line, as far as the limits allow.
    async fn finish_lines(&mut self, ranking: &mut Ranking<G::Move>) -> Result<(), EvalError> {
        let plan = self.plan;
        for root in &mut ranking.moves[..ranking.scored] {
            let mut game = plan.game.clone();
            root.line.iter().for_each(|&m| game.play_unchecked(m));
            while let Some(seat) = game.to_move() {
                let score = if seat == plan.mover { root.score } else { -root.score };
                let m = match game.legal_moves()[..] {
                    [forced] => forced,
                    // The score is known, so any move that reaches it is best.
                    _ => match self.solve(&game, (score - 1, score), score, 1).await? {
                        Some(proof) if game.is_legal(proof.best) => proof.best,
                        _ => return Ok(()),
                    },
                };
                root.line.push(m);
                game.play_unchecked(m);
                // A game that can go in circles might never end.
                if root.line.len() >= 2 * ranking.depth as usize {
                    break;
                }
            }
        }
        Ok(())
    }

    /// The score of `m` for the seat that plays it in `parent`, which is `ply` from the root.
    async fn score_child(
        &mut self,
        parent: &G,
        m: G::Move,
        window: (i32, i32),
        guess: i32,
        ply: usize,
    ) -> Result<Option<i32>, EvalError> {
        let (game, mover) = (after(parent, m), parent.to_move().unwrap_or(self.plan.mover));
        self.plan.request.control.spend(1);
        let sign = match game.status() {
            Status::Over(outcome) => {
                return Ok(Some(ending_score(self.evaluator, &game, outcome, mover, ply + 1)));
            }
            Status::Turn(seat) if seat == mover => 1,
            Status::Turn(_) => -1,
        };
        let proof = self.solve(&game, child_window(sign, window), sign * guess, ply + 1).await?;
        Ok(proof.map(|proof| sign * proof.score))
    }

    /// Calls the solver. It cannot pause, so it is stopped and called again for each slice, and
    /// its table keeps the work done.
    async fn solve(
        &mut self,
        game: &G,
        window: (i32, i32),
        guess: i32,
        ply: usize,
    ) -> ProofResult<G::Move> {
        let request = &self.plan.request;
        let mut slices_left = SLICES_BEFORE_SPLITTING.unbounded_shr(2 * ply as u32).max(2);
        while slices_left > 0 {
            if request.control.is_slice_over(Instant::now()) {
                pause().await;
            }
            let mut task = SolveTask {
                window: (window.0.max(-OPEN_END), window.1.min(OPEN_END)),
                guess,
                control: request.control.for_solver(),
                threads: request.threads.clone(),
                memory: self.memory,
                table: self.table.clone(),
                evaluator: TypeId::of::<E>(),
                suggestion: None,
            };
            let proof = self.evaluator.solve(game, &mut task)?;
            self.suggestion = task.suggestion.filter(|_| ply == 0).or(self.suggestion);
            let may_go_on = request.control.spend(task.control.nodes());
            if proof.is_some() || !may_go_on || !request.control.is_slice_over(Instant::now()) {
                return Ok(proof);
            }
            slices_left -= 1;
        }
        self.split(game, window, guess, ply).await
    }

    /// One ply of principal-variation search here, where it can pause, with the solver below it.
    /// A solver whose table is too small would otherwise repeat the same slice for ever.
    fn split<'s>(
        &'s mut self,
        game: &'s G,
        (alpha, beta): (i32, i32),
        guess: i32,
        ply: usize,
    ) -> Pin<Box<dyn Future<Output = ProofResult<G::Move>> + Send + 's>> {
        Box::pin(async move {
            let suggested = self.suggestion.filter(|_| ply == 0).map(|(m, _)| m);
            let mut moves = game.legal_moves();
            moves.sort_by_cached_key(|&m| (Some(m) != suggested, after(game, m).count_moves()));
            let mut best: Option<Proof<G::Move>> = None;
            for m in moves {
                let floor = best.map_or(alpha, |best| alpha.max(best.score));
                let window = (floor, if best.is_some() { floor + 1 } else { beta });
                let mut score = self.score_child(game, m, window, guess, ply).await?;
                if score.is_some_and(|score| (window.1..beta).contains(&score)) {
                    score = self.score_child(game, m, (floor, beta), guess, ply).await?;
                }
                let Some(score) = score else { return Ok(None) };
                if best.is_none_or(|best| score > best.score) {
                    best = Some(Proof::new(m, score));
                }
                if score >= beta {
                    break;
                }
            }
            Ok(best)
        })
    }
}
