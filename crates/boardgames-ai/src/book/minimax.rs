//! Entries from positions, and scores backed up through them.

use super::{Book, Edge, Entry, Value, after};
use boardgames_core::Game;
use std::collections::HashSet;
use std::sync::Arc;

impl Entry {
    /// The entry for `game`, whose legal moves have these values. Moves to one position share the
    /// first one's.
    pub(super) fn new<G: Game>(
        game: &G,
        depth: u16,
        moves: impl IntoIterator<Item = (G::Move, Value)>,
    ) -> Entry {
        let mut seen = HashSet::new();
        let edge = |(m, searched)| {
            let next = after(game, m);
            let child = next.canonical_key().filter(|&key| seen.insert(key))?;
            let keeps_turn = next.to_move() == game.to_move();
            Some(Edge { child, keeps_turn, searched, backed_up: searched })
        };
        Entry { depth, edges: moves.into_iter().filter_map(edge).collect() }
    }
}

impl<G: Game> Book<G> {
    /// Gives each move the score of the best play that the book has behind it.
    ///
    /// With more than two seats one seat's score says too little about another's, so each move
    /// keeps its own. So does a move that closes a circle.
    pub(super) fn back_up(&mut self) {
        let Some(root) = self.start.canonical_key().filter(|_| self.start.seats() == 2) else {
            return;
        };
        let entries = Arc::make_mut(&mut self.entries);
        let (mut entered, mut done) = (HashSet::new(), HashSet::new());
        // Depth first, with a stack of its own: a book from a file may be any number of plies deep.
        let mut stack = vec![(root, false)];
        while let Some((key, has_children_done)) = stack.pop() {
            let Some(entry) = entries.get(&key) else { continue };
            if has_children_done {
                let mut entry = entry.clone();
                for edge in &mut entry.edges {
                    let child = entries.get(&edge.child).filter(|_| done.contains(&edge.child));
                    edge.backed_up = match child.and_then(Entry::best) {
                        Some(best) if edge.keeps_turn => best,
                        Some(best) => best.negated(),
                        None => edge.searched,
                    };
                }
                entries.insert(key, entry);
                done.insert(key);
            } else if entered.insert(key) {
                stack.push((key, true));
                let mut children: Vec<_> = entry.edges.iter().map(|it| (it.child, false)).collect();
                // The order of the edges depends on which image of the position was met.
                children.sort_unstable();
                stack.append(&mut children);
            }
        }
    }
}
