//! The policy of format 1: the logarithm of a move's odds is a sum of five weights.

use super::stacks::{PATTERNS, pattern, square_kind};
use crate::focus::attacks::{Attacks, reach};
use crate::focus::{Focus, GREEN, Move, Square, Stack};
use boardgames_core::internals::{Quad, dispatch};
use boardgames_core::{Game, Seat};

const TARGET: usize = 0;
const SAFETY: usize = TARGET + 16 * PATTERNS;
const SOURCE: usize = SAFETY + 512;
const PLACE: usize = SOURCE + 32 * PATTERNS;
const ORIGIN: usize = PLACE + 256;
pub(super) const POLICY_WEIGHTS: usize = ORIGIN + 128;

/// What the policy sees of a position, for all its moves to share.
pub(in crate::focus) struct MoveFeatures {
    /// What the mover can land on once, and twice.
    backed: [u64; 2],
    /// What the other seats can land on once, and twice.
    hit: [u64; 2],
    theirs: u64,
    /// For each height, where a stack of it would attack a tall one of theirs.
    menacing: [u64; 8],
    they_can_drop: bool,
    can_drop: bool,
}

impl MoveFeatures {
    /// Those of the seat to move.
    #[inline(never)]
    pub(super) fn of(game: &Focus) -> MoveFeatures {
        let mover = game.to_move().unwrap_or(GREEN);
        let mine = game.owned(mover).bits();
        let theirs = game.at_least(1).bits() & !mine;
        let reserves = Seat::all(4).map(|seat| game.pile(seat).reserve()).sum::<usize>();
        let own_reserve = game.pile(mover).reserve();
        dispatch!(game.kernel(), |isa| {
            let attacks = Attacks::<_, 2>::of(isa, game, [mine, theirs, 0, 0]);
            let (once, twice) = (attacks.once.to_array(), attacks.twice.to_array());
            let (tall, mut menacing) = (theirs & game.at_least(3).bits(), [0; 8]);
            for height in 1..Stack::MAX_HEIGHT + 1 {
                menacing[height] = menacing[height - 1] | reach(tall, height);
            }
            MoveFeatures {
                backed: [once[0], twice[0]],
                hit: [once[1], twice[1]],
                theirs,
                menacing,
                they_can_drop: reserves > own_reserve,
                can_drop: own_reserve > 0,
            }
        })
    }

    /// The weights that a legal move uses.
    #[inline(always)]
    pub(super) fn weights_of(&self, game: &Focus, m: Move) -> [usize; 5] {
        let has = |squares: u64, square: Square| (squares >> square.index() & 1) as usize;
        let (to, target, slides) = (m.to(), game.stack(m.to()), usize::from(!m.is_drop()));
        let lifted = m.count() * slides;
        let landed = (target.height() + m.count()).min(Stack::MAX_HEIGHT);
        let covers = has(self.theirs, to);
        // A slide's own stack is one of those that reach its square.
        let backed = has(self.backed[slides], to);
        let threats = has(self.hit[0], to) | has(self.hit[1], to) << 1 | backed << 2;
        let setting = usize::from(self.they_can_drop) | covers << 1 | slides << 2;
        let (source, origin) = match m.from() {
            Some(from) => {
                let (stack, danger) =
                    (game.stack(from), has(self.hit[0], from) | has(self.backed[0], from) << 1);
                let origin =
                    usize::from(self.can_drop) << 6 | (stack.height() % 8) << 3 | square_kind(from);
                (((lifted % 8) << 2 | danger) * PATTERNS + pattern(stack), origin)
            }
            None => (game.to_move().map_or(0, |mover| game.pile(mover).reserve().min(7)), 0),
        };
        [
            TARGET + ((lifted % 8) << 1 | covers) * PATTERNS + pattern(target),
            SAFETY + (landed << 6 | setting << 3 | threats),
            SOURCE + source,
            PLACE
                + (landed << 5
                    | slides << 4
                    | has(self.menacing[landed], to) << 3
                    | square_kind(to)),
            ORIGIN + origin,
        ]
    }
}
