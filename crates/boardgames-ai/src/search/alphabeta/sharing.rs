//! How a thread takes over the score of a node that another has finished first.
//!
//! On the principal variation that also keeps the threads' windows alike, without which each
//! would have to repeat the other's tests.

use super::claims::{Claim, Tag};
use super::frame::Frame;
use super::table::PROVEN;
use super::worker::{Node, Worker};
use crate::evaluator::Evaluator;
use boardgames_core::Game;

/// Threads share the nodes from this depth on.
const SHARED_DEPTH: u32 = 4;

/// A shared node that this thread is searching.
#[derive(Clone, Copy)]
pub(super) struct Question {
    key: u64,
    depth: u32,
    window: (i32, i32),
    ply: usize,
}

impl Question {
    fn is_principal(self) -> bool {
        self.window.1 - self.window.0 > 1
    }

    pub(super) fn tag(self, m: impl std::hash::Hash) -> Tag {
        Tag::new(self.key, self.ply, self.depth, m)
    }
}

#[derive(Clone, Copy)]
struct Answer {
    score: i32,
    guessed: bool,
}

/// One thread's open questions, from the root down.
#[derive(Default)]
pub(super) struct Questions {
    open: Vec<Question>,
    /// The one that the halted search is returning to, by its place, and its answer.
    answered: Option<(usize, Answer)>,
}

impl<G: Game, E: Evaluator<G>> Worker<'_, G, E> {
    /// Notes that this thread has just opened a node, if it is one that threads share.
    #[inline(always)]
    pub(super) fn ask(&mut self, frame: &Frame<G::Move>, ply: usize) -> Option<Question> {
        if frame.depth < SHARED_DEPTH || !self.shared.claims.are_kept() {
            return None;
        }
        let window = (frame.alpha, frame.beta);
        let question = Question { key: frame.key?, depth: frame.depth, window, ply };
        self.questions.open.push(question);
        Some(question)
    }

    /// Whether any open question has its answer by now. If so, the search halts as far as there.
    pub(super) fn is_overtaken(&mut self) -> bool {
        if self.meter.is_halted() {
            return true;
        }
        let mut open = self.questions.open.iter().enumerate();
        let found = open.find_map(|(place, &question)| Some((place, self.answer(question)?)));
        if found.is_some() {
            self.questions.answered = found;
            self.meter.halt();
        }
        found.is_some()
    }

    /// Ends the last question, which is about `node`, with another thread's score if there is one.
    pub(super) fn adopt(&mut self, node: &Node<G, E::State>) -> Option<i32> {
        let question = self.questions.open.pop()?;
        let own_place = self.questions.open.len();
        let answer = match self.questions.answered.take_if(|(place, _)| *place == own_place) {
            Some((_, answer)) => {
                self.meter.resume();
                answer
            }
            None if question.is_principal() => self.answer(question)?,
            None => return None,
        };
        if question.is_principal() {
            self.read_line_from_table(node, question.depth);
        }
        self.guessed = answer.guessed;
        Some(answer.score)
    }

    /// Lets go of a move, which scores no more than `most` if that is given.
    pub(super) fn release(&self, tag: Tag, most: Option<i32>) {
        let failed = most.map(|score| Claim::Failed { score, guessed: self.guessed });
        self.shared
            .claims
            .set(tag, failed.filter(|_| !self.meter.is_halted()).unwrap_or(Claim::Free));
    }

    fn answer(&self, question: Question) -> Option<Answer> {
        let Question { key, depth, window, ply } = question;
        let entry = self.table.probe(key).filter(|&entry| self.is_deep_enough(entry, depth))?;
        // An earlier search's score may rest on other repetitions.
        if question.is_principal() && !self.table.is_fresh(entry) {
            return None;
        }
        let score = entry.cutoff(window, ply).or_else(|| entry.exact(ply))?;
        Some(Answer { score, guessed: entry.depth() != PROVEN })
    }

    fn read_line_from_table(&mut self, node: &Node<G, E::State>, depth: u32) {
        let mut game = node.game.clone();
        self.lines[node.ply].clear();
        for _ in 0..if self.best_reply { 0 } else { depth } {
            let Some(m) = self.table_move(&game) else { break };
            self.lines[node.ply].push(m);
            game.play_unchecked(m);
        }
    }

    fn table_move(&self, game: &G) -> Option<G::Move> {
        game.to_move()?;
        let code = self.table.probe(self.key_of(game, 0)?)?.code()?;
        self.evaluator.legal_move_with_code(game, code)
    }
}
