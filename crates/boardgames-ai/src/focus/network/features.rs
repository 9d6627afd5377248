//! What the value network sees. Each feature selects one row of its first layer.

use super::counts::{BOARD_TABLES, PILE_TABLES, TABLE_ROWS};
use super::counts::{attacks_in_turn, board_counts, pile_counts, turn_order};
use super::coverage::{CODES, Coverage};
use super::goal::{nearness, threats};
use super::relations::{COLOR_CODES, NEIGHBOR_CODES, Relations};
use super::slot;
use super::stacks::{KINDS, PATTERNS, square_kind, view};
use crate::focus::{Focus, Square, Stack};
use boardgames_core::internals::{Quad, Simd, dispatch};
use boardgames_core::{Game, MAX_SEATS, Seat};

/// The piles' tables, the best progress of another seat, and the rules.
pub(super) const SEAT_TABLES: usize = PILE_TABLES + 2;
const THREAT_TABLES: usize = 2;
pub(super) const HEIGHTS: usize = Stack::MAX_HEIGHT + 1;

const EXCHANGE: usize = KINDS * PATTERNS;
const LANDING: usize = EXCHANGE + HEIGHTS * CODES;
const CONTEXT: usize = LANDING + HEIGHTS * CODES;
/// The tables of a seat's counts that each of its stacks sees.
const CONTEXT_TABLES: [usize; 5] = [0, 2, 5, 6, 7];
const SUMMARY: usize = CONTEXT + CONTEXT_TABLES.len() * TABLE_ROWS;
const SUMMARY_TABLES: usize = SEAT_TABLES + BOARD_TABLES + THREAT_TABLES;
/// How many rows weights of format 2 have. The later ones are zero for them.
pub(super) const FORMAT_2_ROWS: usize = SUMMARY + SUMMARY_TABLES * TABLE_ROWS;
const COLORS: usize = FORMAT_2_ROWS;
const NEIGHBORS: usize = COLORS + COLOR_CODES;
const RIVALS: usize = NEIGHBORS + Stack::MAX_HEIGHT * NEIGHBOR_CODES;
/// How many rows there are.
pub const VALUE_ROWS: usize = RIVALS + (MAX_SEATS - 1) * TABLE_ROWS;

/// The features of a position. A seat is named by its offset from the mover.
#[derive(Debug)]
pub struct Features<'a> {
    game: &'a Focus,
    /// The seats by their offset.
    pub order: [Seat; MAX_SEATS],
    board: [[u64; MAX_SEATS]; BOARD_TABLES],
    threats: [[usize; THREAT_TABLES]; MAX_SEATS],
    coverage: Coverage,
    relations: Relations<'a>,
}

/// The rows of one seat, apart from those of its stacks.
#[derive(Clone, Copy, Debug)]
pub struct SeatRows {
    /// What is added to the rows of each of its stacks.
    pub context: [usize; CONTEXT_TABLES.len()],
    /// Their sum is pooled as if it were one more stack.
    pub summary: [usize; SUMMARY_TABLES],
}

impl<'a> Features<'a> {
    /// Those of any position.
    pub fn of(game: &'a Focus) -> Features<'a> {
        dispatch!(game.kernel(), |isa| match game.seats() {
            2 => Features::with::<_, 2>(isa, game),
            3 => Features::with::<_, 3>(isa, game),
            _ => Features::with::<_, 4>(isa, game),
        })
    }

    #[inline(always)]
    pub(super) fn with<S: Simd, const N: usize>(isa: S, game: &'a Focus) -> Features<'a> {
        let (order, attacks) = (turn_order(game), attacks_in_turn::<S, N>(isa, game));
        let mut later = [0; MAX_SEATS];
        for offset in (1..N).rev() {
            later[offset - 1] = later[offset] | game.owned(order[offset]).bits();
        }
        let coverage = Coverage::of(&attacks, attacks.owned, isa.quad::<N>(later));
        let board = board_counts(game, &attacks);
        let relations = Relations::of(game);
        let mut features =
            Features { game, order, board, threats: Default::default(), coverage, relations };
        let (overflows, [a, b, c, d]) = (attacks.overflows.to_array(), attacks.landings);
        let landings = [a.to_array(), b.to_array(), c.to_array(), d.to_array()];
        for offset in 0..N {
            let landings = landings.map(|lanes| lanes[offset]);
            features.threats[offset] = threats(game, order[offset], overflows[offset], landings);
        }
        features
    }

    /// The rows of the seat that has this offset.
    #[inline(always)]
    pub fn seat(&self, offset: usize) -> SeatRows {
        let seat_counts = seat_counts(self.game, self.order[offset], offset);
        let mut rows = SeatRows { context: CONTEXT_TABLES, summary: [0; SUMMARY_TABLES] };
        for (table, row) in rows.context.iter_mut().enumerate() {
            *row = CONTEXT + table * TABLE_ROWS + seat_counts[*row] % TABLE_ROWS;
        }
        for (table, row) in rows.summary.iter_mut().enumerate() {
            let index = match table.checked_sub(SEAT_TABLES) {
                None => seat_counts[table],
                Some(table @ ..BOARD_TABLES) => self.board[table][offset] as usize,
                Some(table) => self.threats[offset][table - BOARD_TABLES],
            };
            *row = SUMMARY + table * TABLE_ROWS + index % TABLE_ROWS;
        }
        rows
    }

    /// A row for each other seat in turn, which is context too: how near its best capture would
    /// bring it to its goal, and whether it can drop.
    #[inline(always)]
    pub fn rivals(&self, offset: usize, seats: usize) -> impl Iterator<Item = usize> {
        (1..seats).map(
            #[inline(always)]
            move |step| {
                let rival = (offset + step) % seats;
                let can_drop = self.game.pile(self.order[rival]).reserve() > 0;
                let code = 2 * self.threats[rival][0].min(7) + usize::from(can_drop);
                RIVALS + (step - 1) * TABLE_ROWS + code
            },
        )
    }

    /// The rows that every stack has, for the one of `owner` on `square`.
    #[inline(always)]
    pub fn stack(&self, owner: Seat, square: Square) -> [usize; 4] {
        let stack = self.game.stack(square);
        let height = stack.height().min(Stack::MAX_HEIGHT);
        [
            square_kind(square) * PATTERNS + view(stack, owner) / 2,
            EXCHANGE + height * CODES + self.coverage.exchange(square),
            LANDING + height * CODES + self.coverage.landing(square),
            COLORS + self.relations.colors(stack),
        ]
    }

    /// That stack's further rows, one for each stack of two or more that is within five squares
    /// along its rank or file.
    #[inline(always)]
    pub fn neighbors(&self, owner: Seat, square: Square) -> impl Iterator<Item = usize> {
        let height = self.game.stack(square).height().min(Stack::MAX_HEIGHT);
        let first = NEIGHBORS - NEIGHBOR_CODES + height * NEIGHBOR_CODES;
        self.relations.neighbors(owner, square).map(move |code| first + code)
    }
}

/// A seat's row in each of the tables that do not look at the board.
#[inline(always)]
pub(super) fn seat_counts(game: &Focus, seat: Seat, offset: usize) -> [usize; SEAT_TABLES] {
    let (mut other, mut rival_progress) = (seat, 0);
    for _ in 1..game.seats() {
        other = other.next(game.seats());
        rival_progress = rival_progress.max(nearness(game, other));
    }
    let [a, b, _, d, e, f] = pile_counts(game, seat, offset);
    [a, b, nearness(game, seat), d, e, f, rival_progress, slot(game.rules())]
}
