//! All 24 orders of the last four moves at once, with no branch to mispredict.
//!
//! Three vectors hold one order a lane: the vector chooses the second move, a pair of lanes the
//! first, and the lane within the pair the third. Bit logic on the lanes' masks then finds what
//! the plain search would answer, and which of these positions it would visit.

#![allow(unsafe_code)]

#[cfg(bare)]
use crate::bochs::{
    _mm512_gf2p8affine_epi64_epi8, _mm512_mask_gf2p8affine_epi64_epi8,
    _mm512_mask_multishift_epi64_epi8,
};
use boardgames_core::internals::{Avx512, ray};
use core::{arch::x86_64::*, mem::transmute};

/// For the first to the fourth move, which of the four squares each lane of each vector plays.
const ORDERS: [[[u64; 8]; 3]; 4] = {
    let mut orders = [[[0; 8]; 3]; 4];
    let mut index = 0;
    while index < 24 {
        let (vector, lane) = (index / 8, index % 8);
        let rest = [[1, 2, 3], [0, 2, 3], [0, 1, 3], [0, 1, 2]][lane / 2];
        let last = [[1, 2], [0, 2], [0, 1]][vector];
        orders[0][vector][lane] = lane as u64 / 2;
        orders[1][vector][lane] = rest[vector];
        orders[2][vector][lane] = rest[last[lane % 2]];
        orders[3][vector][lane] = rest[last[1 - lane % 2]];
        index += 1;
    }
    orders
};

/// How to see the lines through a square as bytes: its rank, the diagonals to its left, those
/// to its right and its file, and then the same four backward.
#[derive(Clone, Copy)]
#[repr(C, align(32))]
struct Lines {
    /// The square's file and diagonals.
    star: u64,
    /// For the rank, its first bit. For the others, the files that they lie on.
    selectors: u64,
    /// In each byte, the bit next to the square.
    starts: u64,
    /// For each file, from h to a, the bytes that lie on it.
    sources: u64,
}

static LINES: [Lines; 64] = {
    let mut table = [Lines { star: 0, selectors: 0, starts: 0, sources: 0 }; 64];
    let mut square = 0;
    while square < 64 {
        let (row, column) = (square as u32 / 8, square as u32 % 8);
        let (up, down) = (256u32 >> row, 2u32 << row);
        let selectors = (row * 8)
            | ((1 << column) - 1) << 8
            | (0xfe << column & 0xff) << 16
            | 1 << (24 + column);
        let forward = (2 << column & 0xff) | ((up & 0xff) * 0x0101_0100);
        let backward = (256 >> column & 0xff) | ((down & 0xff) * 0x0101_0100);
        let lines = &mut table[square];
        lines.star = 1 << square;
        let mut step = 0;
        while step < 6 {
            lines.star |= ray(square, step / 3 * 2 - 1, step % 3 - 1);
            step += 1;
        }
        lines.selectors = selectors as u64 * 0x1_0000_0001;
        lines.starts = forward as u64 | (backward as u64) << 32;
        let mut file = 0;
        while file < 8 {
            let sources = if file < column {
                0x44
            } else if file > column {
                0x22
            } else {
                0x11
            };
            lines.sources = lines.sources << 8 | sources;
            file += 1;
        }
        square += 1;
    }
    table
};

/// The fields of [`Lines`] for each lane's square.
#[derive(Clone, Copy)]
struct Squares([__m512i; 4]);

/// A position in each lane: the mover's discs, the other's, and the margin to pass.
#[derive(Clone, Copy)]
struct Boards([__m512i; 3]);

/// A move tried in each lane.
#[derive(Clone, Copy)]
struct Tried {
    /// What either side would turn.
    runs: __m512i,
    square: __m512i,
}

/// A bit for each lane: whether the mover had to pass, and whether the lane's move was legal.
#[derive(Clone, Copy, Default)]
struct Ply {
    stuck: u32,
    legal: u32,
}

/// The search, with the token that proves its instructions.
#[derive(Clone, Copy)]
pub(super) struct AllOrders(pub(super) Avx512);

impl AllOrders {
    /// The four squares' lines, in the first four lanes.
    #[inline(always)]
    fn lines_of(self, squares: [u32; 4]) -> Squares {
        let line = |index: usize| LINES[squares[index] as usize % 64];
        // SAFETY: the token proves AVX-512, and any 64 bytes are a valid vector.
        unsafe {
            let low = transmute::<[Lines; 2], __m512i>([line(0), line(1)]);
            let high = transmute::<[Lines; 2], __m512i>([line(2), line(3)]);
            let mut fields = [low; 4];
            for (index, field) in (0..).zip(&mut fields) {
                let places = _mm512_setr_epi64(index, index + 4, index + 8, index + 12, 0, 0, 0, 0);
                *field = _mm512_permutex2var_epi64(low, places, high);
            }
            Squares(fields)
        }
    }

    /// Tries, in each lane, the one of `squares` that `order` names.
    #[inline(always)]
    fn try_squares(
        self,
        Boards([own, other, _]): Boards,
        squares: Squares,
        order: [u64; 8],
    ) -> Tried {
        const RANK_BYTES: u64 = 0x1111_1111_1111_1111;
        const BACKWARD_BYTES: u64 = 0xf0f0_f0f0_f0f0_f0f0;
        // SAFETY: the token proves AVX-512 with BW, VBMI and GFNI, and any 64 bytes are a vector.
        unsafe {
            let mut fields = squares.0;
            for field in &mut fields {
                *field = _mm512_permutexvar_epi64(transmute::<[u64; 8], __m512i>(order), *field);
            }
            let [star, selectors, starts, sources] = fields;
            let reverse = _mm512_set1_epi64(0x8040_2010_0804_0201_u64 as i64);
            let mut sides = [own, other];
            for side in &mut sides {
                let crossing =
                    _mm512_gf2p8affine_epi64_epi8::<0>(selectors, _mm512_and_si512(*side, star));
                let lines =
                    _mm512_mask_multishift_epi64_epi8(crossing, RANK_BYTES, selectors, *side);
                *side =
                    _mm512_mask_gf2p8affine_epi64_epi8::<0>(lines, BACKWARD_BYTES, lines, reverse);
            }
            // A carry runs along one side's discs. If it stops on the other's, they are bracketed.
            let [own, other] = sides;
            let own_ends = _mm512_and_si512(_mm512_add_epi8(other, starts), own);
            let other_ends = _mm512_and_si512(_mm512_add_epi8(own, starts), other);
            let runs = _mm512_subs_epu8(_mm512_max_epu8(own_ends, other_ends), starts);

            let runs = _mm512_mask_gf2p8affine_epi64_epi8::<0>(runs, BACKWARD_BYTES, runs, reverse);
            let by_rank =
                _mm512_gf2p8affine_epi64_epi8::<0>(_mm512_set1_epi64(0x0102_0408_1020_4080), runs);
            let crossing =
                _mm512_and_si512(_mm512_gf2p8affine_epi64_epi8::<0>(by_rank, sources), star);
            let byte = _mm512_set1_epi64(0xff);
            let rank = _mm512_and_si512(_mm512_or_si512(runs, _mm512_srli_epi64::<32>(runs)), byte);
            Tried {
                runs: _mm512_or_si512(crossing, _mm512_rolv_epi64(rank, selectors)),
                square: _mm512_and_si512(star, _mm512_rolv_epi64(byte, selectors)),
            }
        }
    }

    /// Plays `tried` where it is legal, after a pass where `any_runs` of all the position's
    /// squares leave the mover none. Notes both in `ply`, as vector number `vector`.
    #[inline(always)]
    fn play(
        self,
        Boards([own, other, alpha]): Boards,
        tried: Tried,
        any_runs: __m512i,
        ply: &mut Ply,
        vector: usize,
    ) -> Boards {
        // SAFETY: the token proves AVX-512.
        unsafe {
            let stuck = _mm512_testn_epi64_mask(any_runs, other);
            let mover = _mm512_mask_blend_epi64(stuck, own, other);
            let victim = _mm512_mask_blend_epi64(stuck, other, own);
            let flips = _mm512_and_si512(tried.runs, victim);
            let legal = _mm512_test_epi64_mask(tried.runs, victim);
            ply.stuck |= u32::from(stuck) << (8 * vector);
            ply.legal |= u32::from(legal) << (8 * vector);
            Boards([
                _mm512_xor_si512(victim, flips),
                _mm512_mask_ternarylogic_epi64::<0xfe>(mover, legal, flips, tried.square),
                _mm512_mask_sub_epi64(alpha, !stuck, _mm512_setzero_si512(), alpha),
            ])
        }
    }

    /// The lanes where the game's end leaves the side to move above alpha.
    #[inline(always)]
    fn above_alpha(self, Boards([own, other, alpha]): Boards) -> u32 {
        // SAFETY: the token proves AVX-512 with VPOPCNTDQ.
        unsafe {
            let (own, other) = (_mm512_popcnt_epi64(own), _mm512_popcnt_epi64(other));
            // Half the margin, plus 32: the winner's count includes the empty squares.
            let won = _mm512_mask_sub_epi64(
                own,
                _mm512_cmpgt_epi64_mask(own, other),
                _mm512_set1_epi64(64),
                other,
            );
            let half = _mm512_set1_epi64(32);
            let count = _mm512_mask_mov_epi64(won, _mm512_cmpeq_epi64_mask(own, other), half);
            _mm512_cmpgt_epi64_mask(count, _mm512_add_epi64(_mm512_srai_epi64::<1>(alpha), half))
                .into()
        }
    }

    #[inline(always)]
    pub(super) fn search(self, own: u64, other: u64, squares: [u32; 4], alpha: i32) -> (bool, u32) {
        let squares = self.lines_of(squares);
        let (mut plies, mut above) = ([Ply::default(); 4], 0);
        // SAFETY: the token proves AVX-512.
        unsafe {
            let root = Boards([
                _mm512_set1_epi64(own as i64),
                _mm512_set1_epi64(other as i64),
                _mm512_set1_epi64(alpha.into()),
            ]);
            let first = self.try_squares(root, squares, ORDERS[0][0]);
            let halves =
                _mm512_or_si512(first.runs, _mm512_alignr_epi64::<4>(first.runs, first.runs));
            let any_runs = _mm512_or_si512(halves, _mm512_alignr_epi64::<2>(halves, halves));
            let boards = self.play(root, first, any_runs, &mut plies[0], 0);

            macro_rules! each_vector {
                ($vector:ident => $work:expr) => {
                    [
                        {
                            let $vector = 0;
                            $work
                        },
                        {
                            let $vector = 1;
                            $work
                        },
                        {
                            let $vector = 2;
                            $work
                        },
                    ]
                };
            }
            let second = each_vector!(v => self.try_squares(boards, squares, ORDERS[1][v]));
            let any_runs =
                _mm512_ternarylogic_epi64::<0xfe>(second[0].runs, second[1].runs, second[2].runs);
            let boards =
                each_vector!(v => self.play(boards, second[v], any_runs, &mut plies[1], v));
            let boards = each_vector!(v => {
                let third = self.try_squares(boards[v], squares, ORDERS[2][v]);
                let any_runs = _mm512_or_si512(third.runs, _mm512_shuffle_epi32::<0x4e>(third.runs));
                self.play(boards[v], third, any_runs, &mut plies[2], v)
            });
            each_vector!(v => {
                let fourth = self.try_squares(boards[v], squares, ORDERS[3][v]);
                above |= self.above_alpha(self.play(boards[v], fourth, fourth.runs, &mut plies[3], v)) << (8 * v);
            });
        }
        back_up(plies, above)
    }
}

/// Negamax over the lanes' bits. A pair of lanes is known by its even one.
///
/// Where a game ends early no lane is legal, and all of them hold its last position.
#[inline(always)]
fn back_up([first, second, third, fourth]: [Ply; 4], above: u32) -> (bool, u32) {
    const PAIRS: u32 = 0x55_5555;
    const FIRSTS: u32 = 0x55;
    let in_pair = |lanes: u32| (lanes | lanes >> 1) & PAIRS;
    let in_any_vector = |lanes: u32| (lanes | lanes >> 8 | lanes >> 16) & FIRSTS;

    let (third_plays, second_plays) = (in_pair(third.legal), in_any_vector(second.legal));
    let third_good = above ^ fourth.stuck;
    let third_wins = in_pair(third_good & (third.legal | !third_plays & PAIRS)) ^ third.stuck;
    let second_good = !third_wins & PAIRS;
    let second_wins =
        in_any_vector(second_good & (second.legal | !second_plays & FIRSTS)) ^ second.stuck;
    let first_good = !second_wins & FIRSTS & (first.legal | u32::from(first.legal == 0));

    // The plain search stops at each position's first good move.
    let firsts = first.legal & FIRSTS & (first_good ^ first_good.wrapping_sub(1));
    let good = second_good & second.legal;
    let seconds = (firsts * 0x01_0101) & second.legal & !(good << 8 | good << 16);
    let thirds = (seconds * 3) & third.legal & !((third_good & third.legal & PAIRS) << 1);
    let moves = firsts.count_ones() + seconds.count_ones() + thirds.count_ones();
    let passes = (firsts & first.stuck != 0) as u32
        + (firsts & second.stuck & second_plays).count_ones()
        + (seconds & third.stuck & third_plays).count_ones();
    ((first_good != 0) != (first.stuck != 0), 1 + moves + passes)
}
