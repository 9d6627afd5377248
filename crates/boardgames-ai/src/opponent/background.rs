//! A background search as jobs on an executor: one job, or one for each slice if others wait.

use super::search::Search;
use super::task::{SliceEnd, Task};
use crate::control::queue::{Priority, QueuePosition, Waiting, resubmit, submit};
use crate::control::{Threads, cores, is_helping};
use boardgames_core::Game;
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::time::Duration;
use web_time::Instant;

/// A level holds memory only while it searches. So once this many untimed ones are paused for each
/// core, no more begin: a long queue of them would otherwise all hold theirs at once.
const MAX_PAUSED_LEVELS_A_CORE: usize = 32;

static PAUSED_LEVELS: AtomicUsize = AtomicUsize::new(0);

struct PausedLevel;

impl PausedLevel {
    fn new() -> PausedLevel {
        PAUSED_LEVELS.fetch_add(1, Relaxed);
        PausedLevel
    }

    fn are_too_many() -> bool {
        let paused = PAUSED_LEVELS.load(Relaxed);
        paused > 0 && paused >= MAX_PAUSED_LEVELS_A_CORE * cores().unwrap_or(1)
    }
}

impl Drop for PausedLevel {
    fn drop(&mut self) {
        PAUSED_LEVELS.fetch_sub(1, Relaxed);
    }
}

/// What the executor holds. If it is dropped in the queue, the handle is told.
struct Job<G: Game> {
    task: Arc<Task<G>>,
    threads: Threads,
    priority: Priority,
    is_untimed_level: bool,
    paused_level: Option<PausedLevel>,
    queued_at: Option<Instant>,
    last_wait: Duration,
}

pub(super) fn start<G: Game>(search: Search<G>) -> Arc<Task<G>> {
    let request = &search.request;
    let priority = request.control.priority().unwrap_or(Priority::High);
    let is_untimed_level = request.settings.level.is_some()
        && request.control.deadline().is_none()
        && !request.pondering;
    let threads = request.threads.clone();
    let task = Task::new(search, Some(Waiting::new(priority)));
    let job = Job {
        task: Arc::clone(&task),
        threads: threads.clone(),
        priority,
        is_untimed_level,
        paused_level: None,
        queued_at: Some(Instant::now()),
        last_wait: Duration::ZERO,
    };
    submit(&threads, priority, move |position| job.run(position));
    task
}

impl<G: Game> Job<G> {
    fn run(mut self, position: QueuePosition) {
        let waited = self.queued_at.take().map(|queued_at| queued_at.elapsed()).unwrap_or_default();
        // One long wait may have been behind a job that is not ours.
        let usual_wait = waited.min(std::mem::replace(&mut self.last_wait, waited));
        let priority = self.priority;
        // A helper whose evaluator waits in rayon's `join` picks up jobs. If its own search ended
        // on top of it, each would wait for the other.
        if is_helping() && !position.is_in_place() && !self.task.is_finished() {
            return self.requeue(true);
        }
        if position.is_in_place() || self.task.is_finished() || !self.task.control.spend(0) {
            return self.task.run_here();
        }
        let is_outranked = || priority == Priority::Low && position.holds_up(Priority::High);
        let is_new_level = self.is_untimed_level && self.paused_level.is_none();
        if is_outranked() || (is_new_level && PausedLevel::are_too_many()) {
            return self.requeue(true);
        }
        self.paused_level = None;
        let end = self.task.run_slice(
            |control| control.open_shared_slice(priority, position),
            || Some(Waiting::new(priority)),
        );
        if let SliceEnd::Paused = end {
            // Its next turn might come too late, and whoever waits may have many to end at once.
            if self.task.control.time_left().is_some_and(|left| left < usual_wait * 3 / 2) {
                // If `wait` has taken the search over, it needs no turn and is left to go on.
                self.task.run_slice(|_| self.task.cancel.cancel(), || None);
                return;
            }
            self.paused_level = self.is_untimed_level.then(PausedLevel::new);
            self.requeue(is_outranked());
        }
    }

    fn requeue(mut self, back_off: bool) {
        self.queued_at = Some(Instant::now());
        resubmit(&self.threads.clone(), self.priority, back_off, |position| self.run(position));
    }
}

impl<G: Game> Drop for Job<G> {
    fn drop(&mut self) {
        if self.queued_at.is_some() {
            self.task.abort("the executor dropped it");
        }
    }
}
