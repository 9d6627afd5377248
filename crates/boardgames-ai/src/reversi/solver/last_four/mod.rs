//! The last four empty squares of a Reversi game: can the mover end with a margin above alpha?
//!
//! The plain search defines the answer and its count of nodes. The position with one empty square
//! is the last that is made: its move is only counted, not played.
//!
//! This folder uses nothing but core, since `.ci/bare` also builds it, without `std`.

#[cfg(any(test, bare))]
pub(crate) mod agreement;
#[cfg(target_arch = "x86_64")]
mod avx512;
mod last_flip;

use boardgames_core::internals::{Isa, dilated, final_margin};

/// The squares around each square.
static AROUND: [u64; 64] = {
    let mut table = [0; 64];
    let mut square = 0;
    while square < 64 {
        table[square] = dilated(1 << square);
        square += 1;
    }
    table
};

/// The mover's discs, the other's, and the odd margin that the mover wants to pass.
#[derive(Clone, Copy)]
struct Node(u64, u64, i32);

impl Node {
    /// The other side's node after a disc on `square`, if that is legal.
    #[inline(always)]
    fn after(self, isa: impl Isa, square: u32) -> Option<Node> {
        let Node(own, other, alpha) = self;
        if other & AROUND[square as usize % 64] == 0 {
            return None;
        }
        let flips = isa.flips(own, other, square);
        (flips != 0).then_some(Node(other ^ flips, own ^ flips ^ 1 << (square % 64), -alpha))
    }
}

/// Declares the search of one count of empty squares, from each square and those that it leaves.
macro_rules! search {
    ($name:ident($($square:ident),+) by $next:ident: $($first:ident $rest:expr),+) => {
        #[inline(always)]
        fn $name(isa: impl Isa, mut node: Node, [$($square),+]: [u32; [$(stringify!($square)),+].len()], nodes: &mut u32) -> bool {
            let mut passed = false;
            loop {
                let mut moved = false;
                $(if let Some(next) = node.after(isa, $first) {
                    *nodes += 1 + u32::from(passed && !moved);
                    moved = true;
                    if !$next(isa, next, $rest, nodes) {
                        return !passed;
                    }
                })+
                let Node(own, other, alpha) = node;
                if moved {
                    return passed;
                } else if passed {
                    return final_margin(own, other) < alpha;
                }
                (node, passed) = (Node(other, own, -alpha), true);
            }
        }
    };
}

search!(four(a, b, c, d) by three: a [b, c, d], b [a, c, d], c [a, b, d], d [a, b, c]);
search!(three(a, b, c) by two: a [b, c], b [a, c], c [a, b]);
search!(two(a, b) by one: a b, b a);

#[inline(always)]
fn one(_: impl Isa, Node(own, other, alpha): Node, square: u32, _: &mut u32) -> bool {
    let before = 2 * own.count_ones() as i32 - 64;
    let flipped = last_flip::count(own, square) as i32;
    if flipped != 0 {
        return before + 2 + 2 * flipped > alpha;
    }
    let unplayed = before + if before >= 0 { 2 } else { 0 };
    unplayed > alpha
        && match last_flip::count(other, square) as i32 {
            0 => true,
            flipped => before - 2 * flipped > alpha,
        }
}

/// Whether the mover can end above the odd margin `alpha` when only `squares` are empty, and how
/// many positions a search that takes them in this order visits.
#[inline(always)]
pub(crate) fn search(
    isa: impl Isa,
    own: u64,
    other: u64,
    squares: [u32; 4],
    alpha: i32,
) -> (bool, u32) {
    #[cfg(target_arch = "x86_64")]
    if let Some(isa) = isa.avx512() {
        return avx512::AllOrders(isa).search(own, other, squares, alpha);
    }
    plain(isa, own, other, squares, alpha)
}

#[inline(always)]
fn plain(isa: impl Isa, own: u64, other: u64, squares: [u32; 4], alpha: i32) -> (bool, u32) {
    let mut nodes = 1;
    let fails_high = four(isa, Node(own, other, alpha.clamp(-65, 65)), squares, &mut nodes);
    (fails_high, nodes)
}
