//! What the policy network sees of a move. Each feature selects one row of its first layer.

use super::counts::{TABLE_ROWS, turn_order};
use super::coverage::{CODES, Coverage};
use super::features::{HEIGHTS, SEAT_TABLES, seat_counts};
use super::goal::{GoalDistance, nearness};
use super::stacks::{KINDS, PATTERNS, VIEWS, square_kind, view};
use crate::focus::attacks::{Attacks, REACH};
use crate::focus::{Focus, Move, Stack};
use boardgames_core::internals::{Quad, Simd, dispatch};
use boardgames_core::{MAX_SEATS, Seat};

const TARGET: usize = SEAT_TABLES * TABLE_ROWS;
const TARGET_EXCHANGE: usize = TARGET + HEIGHTS * VIEWS;
const TARGET_LANDING: usize = TARGET_EXCHANGE + 2 * CODES;
const AIM: usize = TARGET_LANDING + HEIGHTS * CODES;
const VICTIM: usize = AIM + KINDS * 36;
const SOURCE: usize = VICTIM + MAX_SEATS * TABLE_ROWS;
const SOURCE_EXCHANGE: usize = SOURCE + HEIGHTS * PATTERNS;
const SOURCE_PLACE: usize = SOURCE_EXCHANGE + HEIGHTS * CODES;
const CAPTURE: usize = SOURCE_PLACE + HEIGHTS * KINDS * 8;
/// How many rows there are.
pub const POLICY_ROWS: usize = CAPTURE + 4 * 8;
/// How many of them a move has, apart from the context.
pub const MOVE_ROWS: usize = 9;

/// What all the moves of a position share.
#[derive(Debug)]
pub struct MoveFeatures<'a> {
    game: &'a Focus,
    mover: Seat,
    /// The mover is the friend of every square.
    coverage: Coverage,
    /// The other seats' stacks, the tall ones, and those that none of them can land on.
    prey: [u64; 3],
    /// For each colour, its offset and its progress.
    victims: [usize; MAX_SEATS],
    goal: GoalDistance,
}

impl<'a> MoveFeatures<'a> {
    /// Those of the seat to move.
    #[inline(never)]
    pub fn of(game: &'a Focus) -> MoveFeatures<'a> {
        dispatch!(game.kernel(), |isa| {
            let order = turn_order(game);
            let mine = game.owned(order[0]).bits();
            let theirs = game.at_least(1).bits() & !mine;
            let attacks = Attacks::<_, 2>::of(isa, game, [mine, theirs, 0, 0]);
            let home = isa.quad::<2>([!0, 0, 0, 0]);
            let mut victims = [0; MAX_SEATS];
            for (offset, &seat) in order.iter().enumerate().take(game.rules().players()).skip(1) {
                victims[seat.index()] = offset * TABLE_ROWS + nearness(game, seat);
            }
            MoveFeatures {
                game,
                mover: order[0],
                coverage: Coverage::of(&attacks, home, attacks.all(0)),
                prey: [
                    theirs,
                    theirs & game.at_least(3).bits(),
                    theirs & !attacks.once.to_array()[1],
                ],
                victims,
                goal: GoalDistance::of(game, order[0]),
            }
        })
    }

    /// The rows that every move has.
    #[inline(always)]
    pub fn context(&self) -> [usize; SEAT_TABLES] {
        let mut rows = seat_counts(self.game, self.mover, 0);
        for (table, row) in rows.iter_mut().enumerate() {
            *row = table * TABLE_ROWS + *row % TABLE_ROWS;
        }
        rows
    }

    /// The other rows of a legal move.
    #[inline(always)]
    pub fn rows(&self, m: Move) -> [usize; MOVE_ROWS] {
        let (to, target) = (m.to(), self.game.stack(m.to()));
        let landed = (target.height() + m.count()).min(Stack::MAX_HEIGHT);
        let within_reach = |set: usize, most: u32| {
            (REACH[landed][to.index()] & self.prey[set]).count_ones().min(most) as usize
        };
        let aim = within_reach(0, 3) * 9 + within_reach(1, 2) * 3 + within_reach(2, 2);
        let victim = target.owner().map_or(1, |owner| self.victims[owner.index()]);
        let (mut lifted, mut source) = (0, [0, Stack::MAX_HEIGHT * CODES, 0]);
        if let Some(from) = m.from() {
            let stack = self.game.stack(from);
            let height = stack.height().min(Stack::MAX_HEIGHT);
            lifted = m.count().min(height);
            source = [
                lifted * PATTERNS + view(stack, self.mover) / 2,
                (height - lifted) * CODES + self.coverage.exchange(from),
                (height * KINDS + square_kind(from)) * 8 + self.coverage.landing(from) % 8,
            ];
        }
        let mut capture = 0;
        if target.height() + m.count() > Stack::MAX_HEIGHT {
            let distance = self.goal.distance_after(target, m.count(), m.from().is_none());
            let gain = self.goal.distance().saturating_sub(distance);
            capture = (1 + gain.min(2)) * 8 + distance.min(7);
        }
        [
            TARGET + lifted * VIEWS + view(target, self.mover),
            TARGET_EXCHANGE + lifted.min(1) * CODES + self.coverage.exchange(to),
            TARGET_LANDING + landed * CODES + self.coverage.landing(to),
            AIM + square_kind(to) * 36 + aim,
            VICTIM + victim % (MAX_SEATS * TABLE_ROWS),
            SOURCE + source[0],
            SOURCE_EXCHANGE + source[1],
            SOURCE_PLACE + source[2],
            CAPTURE + capture,
        ]
    }
}
