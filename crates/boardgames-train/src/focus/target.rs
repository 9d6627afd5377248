//! What the value is fitted to, by TD(λ).
//!
//! A position's target is a blend of the chances that the teacher gives later positions, and of the
//! result. Each ply shrinks it a little toward even, so a nearer win is worth more, and that is
//! what leads a side that is far ahead to the last stack.
//!
//! Few full games for three or four end, so their results teach little. There it shrinks toward
//! each seat's share of the material instead, which tells of every capture.

use super::model::Chances;
use super::record::Record;
use boardgames_ai::focus::{Focus, FocusEvaluator, Move, Rules, training};
use boardgames_ai::{Game, MAX_SEATS, Seat};
use std::array::from_fn;

/// The games whose target counts material, with or without `up-to`.
pub const BY_MATERIAL: [Rules; 2] = [Rules::THREE_PLAYERS, Rules::FOUR_PLAYERS];

/// The share of a target that comes from beyond the next position.
const LAMBDA: f32 = 0.8;
/// The share of a lead that is left a ply earlier.
const DISCOUNT: f32 = 0.998;
const MATERIAL_DISCOUNT: f32 = 0.99;
/// The share of a piece that counts for its colour. The rest counts for its stack's owner.
const COLOR_SHARE: f32 = 0.6;
/// Twice the material is worth much more than twice the chance.
const MATERIAL_POWER: f32 = 2.5;

/// A position whose move was chosen by search.
pub struct Sample {
    pub game: Focus,
    pub played: Move,
    /// None at the last move of an unfinished game.
    pub target: Option<Chances>,
}

/// The game's samples, from the last one back.
pub fn samples(record: &Record, teacher: &FocusEvaluator) -> Vec<Sample> {
    let mut positions = Vec::new();
    let last = record.replay(|game, ply| positions.push((*game, ply)));
    let winner = last.outcome().and_then(|outcome| outcome.winner());
    let mut later: Option<Chances> =
        winner.map(|winner| from_fn(|seat| f32::from(seat == winner.index())));
    let mut samples = Vec::with_capacity(positions.len());
    for &(game, ply) in positions.iter().rev() {
        let own = training::chances(teacher, &game);
        let target = later.filter(|_| !ply.explored).map(|later| discounted(&game, later));
        later = Some(target.map_or(own, |target| blend(own, target, LAMBDA)));
        if !ply.explored {
            samples.push(Sample { game, played: ply.played, target });
        }
    }
    samples
}

/// The target in `game`, whose next position is worth `later`.
fn discounted(game: &Focus, later: Chances) -> Chances {
    match BY_MATERIAL.contains(&game.rules().up_to(false)) {
        true => blend(material_shares(game), later, MATERIAL_DISCOUNT),
        false => blend([1.0 / game.seats() as f32; MAX_SEATS], later, DISCOUNT),
    }
}

fn material_shares(game: &Focus) -> Chances {
    let mut material = [0.0f32; MAX_SEATS];
    for seat in Seat::all(game.seats()) {
        material[seat.index()] += game.pile(seat).reserve() as f32;
        for stack in game.owned(seat).into_iter().map(|square| game.stack(square)) {
            material[seat.index()] += (1.0 - COLOR_SHARE) * stack.height() as f32;
            stack.pieces().for_each(|color| material[color.index()] += COLOR_SHARE);
        }
    }
    let odds = material.map(|material| material.powf(MATERIAL_POWER));
    let total: f32 = odds.iter().sum();
    odds.map(|odds| odds / total)
}

fn blend(from: Chances, to: Chances, share: f32) -> Chances {
    from_fn(|seat| from[seat] + share * (to[seat] - from[seat]))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_full_games_for_three_or_four_count_material() {
        let counts = |rules: Rules| {
            let mut game = Focus::new(rules);
            for _ in 0..9 {
                game.play_unchecked(game.legal_moves().into_iter().next().unwrap());
            }
            let even = [1.0 / game.seats() as f32; MAX_SEATS];
            discounted(&game, even) != even
        };
        assert!(counts(Rules::THREE_PLAYERS) && counts(Rules::FOUR_PLAYERS.up_to(true)));
        for rules in [Rules::TWO_PLAYERS, Rules::FOUR_PLAYERS.short(true)] {
            assert!(!counts(rules), "{rules:?}");
        }
    }

    #[test]
    fn material_is_reserves_stacks_and_buried_pieces() {
        let shares = |text: &str| material_shares(&text.parse().unwrap());
        let [green, red, blue, yellow] = shares("4/6/1(RGG)6/8/5B2/2Y5/6/4 G -/-/-/Y");
        assert!(green > yellow && yellow > blue && blue > red && red > 0.0);
        assert!((green + red + blue + yellow - 1.0).abs() < 1e-6);
    }
}
