//! Races to the short game's goal, found in random play.
//!
//! A game of Focus need not end, so a search cannot show that a move fails to win unless it
//! loses. Hence the puzzles are positions in which all moves but one lose on the spot.

use super::Puzzle;
use crate::arena::RandomPlayer;
use crate::coach::reasons::focus::wins;
use crate::error::SearchError;
use boardgames_core::Game;
use boardgames_core::focus::{Focus, Move, Rules, Stack};
use boardgames_core::internals::after;

/// After this many plies a random game is given up.
const MAX_PLIES: usize = 300;
/// Plain random play seldom captures, so it plays the one of this many moves that stacks highest.
const DRAWS: usize = 6;
const FEWEST_MOVES: usize = 8;

pub(super) fn find(seed: u64, own_moves: usize) -> Result<Puzzle<Focus>, SearchError> {
    let mut random = RandomPlayer::new(seed);
    loop {
        let mut game = Focus::new(Rules::TWO_PLAYERS.short(true));
        for _ in 0..MAX_PLIES {
            let drawn = (0..DRAWS).filter_map(|_| random.choose(&game));
            let Some(m) = drawn.max_by_key(|&m| height_after(&game, m)) else { break };
            // A move that would end the game is passed over, so that the race goes on.
            if after(&game, m).outcome().is_some() {
                continue;
            }
            game.play_unchecked(m);
            if let Some(line) = solution(&game, own_moves) {
                return Puzzle::assemble(game, &line);
            }
        }
    }
}

/// The line, if just one move does not lose at once, and it wins in just `own_moves`.
fn solution(game: &Focus, own_moves: usize) -> Option<Vec<Move>> {
    let (mover, rival) = (game.to_move()?, game.to_move()?.next(2));
    if game.count_moves() < FEWEST_MOVES || winning_move(&game.with_mover(rival)?).is_none() {
        return None;
    }
    let mut safe = game.legal_moves().into_iter().filter(|&m| {
        let next = after(game, m);
        next.to_move() == Some(mover) || winning_move(&next).is_none()
    });
    let (Some(only), None) = (safe.next(), safe.next()) else { return None };
    let line = (1..=own_moves).find_map(|moves| forced_win(game, only, moves))?;
    (line.len() == 2 * own_moves - 1).then_some(line)
}

/// The line of the longest defence, if `m` wins by force in `own_moves` or fewer.
fn forced_win(game: &Focus, m: Move, own_moves: usize) -> Option<Vec<Move>> {
    if wins(game, m) {
        return Some(vec![m]);
    }
    let next = after(game, m);
    if own_moves == 1 || next.to_move()? == game.to_move()? {
        return None;
    }
    let mut longest = Vec::new();
    for reply in next.legal_moves() {
        let then = after(&next, reply);
        then.to_move().filter(|&seat| Some(seat) == game.to_move())?;
        let win = (1..own_moves).find_map(|moves| match moves {
            1 => winning_move(&then).map(|m| vec![m]),
            _ => then.legal_moves().into_iter().find_map(|m| forced_win(&then, m, moves)),
        })?;
        if win.len() + 2 > longest.len() {
            longest = [&[m, reply], &win[..]].concat();
        }
    }
    Some(longest)
}

fn winning_move(game: &Focus) -> Option<Move> {
    let rival = game.to_move()?.next(2);
    // Only an overflow reaches the goal, and only covering the last stack stops the rival.
    let is_cornered = game.owned(rival).len() <= 1;
    let mut found = None;
    game.for_each_move(|m| {
        let overflows = height_after(game, m) > Stack::MAX_HEIGHT;
        if found.is_none() && (overflows || is_cornered) && wins(game, m) {
            found = Some(m);
        }
    });
    found
}

/// How high `m` would build, before anything spills.
fn height_after(game: &Focus, m: Move) -> usize {
    game.stack(m.to()).height() + m.count()
}
