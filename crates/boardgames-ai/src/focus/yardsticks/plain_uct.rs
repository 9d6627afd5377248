//! Frozen: figures of different releases compare only while this plays as it does.

use super::{Focus, Move};
use crate::arena::{Choice, Player, PlayerError};
use boardgames_core::{Game, History, Seat};
use rand::rngs::Xoshiro256PlusPlus;
use rand::{RngExt, SeedableRng};

const ITERATIONS: u32 = 4000;
const MAX_PLAYOUT_PLIES: usize = 1000;

/// A yardstick for the arena: 4,000 iterations of textbook UCT. It never changes.
///
/// The constant is √2. Each iteration adds one node and plays uniform random moves from it, and
/// a playout that is not over after 1,000 plies counts as a draw. The most visited move is played.
#[derive(Clone, Debug)]
pub struct PlainUct {
    rng: Xoshiro256PlusPlus,
}

struct Node {
    game: Focus,
    untried: Vec<Move>,
    children: Vec<(Move, usize)>,
    visits: f32,
    /// For the seat that moved to get here.
    wins: f32,
}

impl Node {
    fn new(game: Focus) -> Node {
        Node { game, untried: game.legal_moves(), children: Vec::new(), visits: 0.0, wins: 0.0 }
    }
}

impl PlainUct {
    /// A player whose moves follow from `seed`, until an arena gives it another.
    pub fn new(seed: u64) -> PlainUct {
        PlainUct { rng: Xoshiro256PlusPlus::seed_from_u64(seed) }
    }

    /// Its move, or `None` in a finished game.
    pub fn choose(&mut self, game: &Focus) -> Option<Move> {
        let mut tree = vec![Node::new(*game)];
        for _ in 0..ITERATIONS {
            let path = self.descend(&mut tree);
            let leaf = tree[path[path.len() - 1]].game;
            let winner = leaf.accelerate(
                #[inline(always)]
                || self.play_out(leaf),
            );
            tree[0].visits += 1.0;
            for step in path.windows(2) {
                let won = |winner| f32::from(tree[step[0]].game.to_move() == Some(winner));
                tree[step[1]].wins += winner.map_or(1.0 / game.seats() as f32, won);
                tree[step[1]].visits += 1.0;
            }
        }
        let most_visited = tree[0].children.iter().max_by_key(|child| tree[child.1].visits as u32);
        most_visited.map(|child| child.0)
    }

    /// The nodes from the root to a new one, or to a finished game.
    fn descend(&mut self, tree: &mut Vec<Node>) -> Vec<usize> {
        let mut path = vec![0];
        loop {
            let (fresh, node) = (tree.len(), &mut tree[path[path.len() - 1]]);
            if !node.untried.is_empty() {
                let place = self.rng.random_range(0..node.untried.len() as u32);
                let (m, mut game) = (node.untried.swap_remove(place as usize), node.game);
                game.play_unchecked(m);
                node.children.push((m, fresh));
                tree.push(Node::new(game));
                path.push(fresh);
                return path;
            }
            let node = &tree[path[path.len() - 1]];
            let exploration = 2.0 * libm::logf(node.visits);
            let bound = |&(_, child): &(Move, usize)| {
                let Node { wins, visits, .. } = tree[child];
                (wins / visits + (exploration / visits).sqrt(), child)
            };
            match node.children.iter().map(bound).max_by(|a, b| a.0.total_cmp(&b.0)) {
                Some((_, child)) => path.push(child),
                None => return path,
            }
        }
    }

    #[inline(always)]
    fn play_out(&mut self, mut game: Focus) -> Option<Seat> {
        for _ in 0..MAX_PLAYOUT_PLIES {
            match game.count_moves() as u32 {
                0 => break,
                count => game.play_unchecked(nth_move(&game, self.rng.random_range(0..count))?),
            }
        }
        game.outcome()?.winner()
    }
}

#[inline(always)]
fn nth_move(game: &Focus, place: u32) -> Option<Move> {
    let mut place = place as usize;
    for from in game.movable() {
        let mut slides = game.moves_from(from);
        match place.checked_sub(slides.len()) {
            Some(later) => place = later,
            None => return slides.nth(place),
        }
    }
    game.drop_targets().iter().nth(place).map(Move::drop)
}

impl Player<Focus> for PlainUct {
    fn new_game(&mut self, seed: u64) -> Result<(), PlayerError> {
        *self = PlainUct::new(seed);
        Ok(())
    }

    fn play(&mut self, history: &History<Focus>) -> Result<Choice<Move>, PlayerError> {
        Ok(Choice::new(self.choose(history.current()).ok_or("there is no legal move")?))
    }
}
