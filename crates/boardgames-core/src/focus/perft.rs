use super::Focus;
use crate::Game;

pub(super) fn leaves(game: &Focus, depth: u32) -> u64 {
    match depth {
        _ if game.turn.is_over() => 1,
        0 => 1,
        1 => game.count_moves() as u64,
        2 => game.accelerate(
            #[inline(always)]
            || sum_over_moves(game, |next| next.count_moves().max(1) as u64),
        ),
        _ => sum_over_moves(game, |next| leaves(next, depth - 1)),
    }
}

#[inline(always)]
fn sum_over_moves(game: &Focus, count: impl Fn(&Focus) -> u64) -> u64 {
    let mut sum = 0;
    game.for_each_move(
        #[inline(always)]
        |m| {
            let mut next = *game;
            next.play_unchecked(m);
            sum += count(&next);
        },
    );
    sum
}
