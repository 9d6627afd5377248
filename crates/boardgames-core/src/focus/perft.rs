use super::{Focus, SquareSet, Stack, change::Lift, slides::Slides};
use crate::{Game, internals::after};

pub(super) fn leaves(game: &Focus, depth: u32) -> u64 {
    match depth {
        _ if game.turn.is_over() => 1,
        0 => 1,
        1 => game.count_moves() as u64,
        2 if game.turn.is_ordinary() => game.accelerate(
            #[inline(always)]
            || last_two_plies(game),
        ),
        _ => {
            let mut sum = 0;
            game.for_each_move(|m| sum += leaves(&after(game, m), depth - 1));
            sum
        }
    }
}

/// Makes each move and counts the replies. Moves that carry the same pieces share one lift.
#[inline(always)]
fn last_two_plies(game: &Focus) -> u64 {
    debug_assert!(game.turn.is_ordinary());
    let slides = Slides::for_rules(game.rules);
    let mut sum = 0;
    for count in 1..=Stack::MAX_HEIGHT {
        let simple = game.simple_landings(count);
        for from in game.movable() & game.at_least(count) {
            let (lift, targets) = (game.lift(Some(from), count), slides.targets(from, count));
            sum += after_landing(game, lift, targets, simple);
        }
    }
    sum + after_landing(game, game.lift(None, 1), game.drop_targets(), game.simple_landings(1))
}

#[inline(always)]
fn after_landing(game: &Focus, lift: Lift, targets: SquareSet, simple: SquareSet) -> u64 {
    let mut sum = 0;
    for to in targets & simple {
        let mut next = *game;
        next.store(game.land_simply(lift, to));
        sum += next.count_ordinary_moves() as u64;
    }
    for to in targets - simple {
        let mut next = *game;
        next.store(game.land(lift, to));
        sum += if next.turn.is_over() { 1 } else { next.count_ordinary_moves() as u64 };
    }
    sum
}
