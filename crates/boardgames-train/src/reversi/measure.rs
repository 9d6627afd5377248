//! What the weights make of positions that they never saw: their error, and ProbCut's deviations.

use super::games::{Record, Sample};
use anyhow::{Context, Result};
use boardgames_ai::reversi::training::*;
use boardgames_ai::reversi::{Color, Reversi, ReversiEvaluator, SquareSet, Weights};
use rayon::prelude::*;
use std::{array::from_fn, collections::BTreeMap, fmt};

/// Enough games to know the error to about a hundredth of itself.
const MOST_GAMES: usize = 5000;
/// ProbCut is measured to this depth, on this many positions of each stage.
const MEASURED_DEPTH: u32 = 10;
const MEASURED_POSITIONS: usize = 400;
const SOLVED_EMPTIES: u32 = 17;
/// A gap counts for at most this many uncertainties.
/// A few wipe-outs would otherwise set the margins.
const WIDEST_GAP: f32 = 4.0;

/// The positions of the latest `count` of `games`.
fn positions(games: &[Record], count: usize) -> impl Iterator<Item = (Reversi, f32)> {
    let mut samples = Vec::new();
    games.iter().rev().take(count).for_each(|game| game.add_samples(&mut samples));
    samples.into_iter().filter_map(|Sample { board, label }| {
        let [own, other] = [board.own, board.other].map(SquareSet::from_bits);
        Some((Reversi::from_discs(own, other, Color::Black).ok()?, label))
    })
}

/// The squared errors against the labels, and their count, for each twelve empty squares.
pub struct Errors([(f64, u32); 5]);

impl Errors {
    pub fn of(weights: &Weights, games: &[Record]) -> Errors {
        let evaluator = ReversiEvaluator::new().weights(weights.clone());
        let mut bands = [(0.0, 0); 5];
        for (game, label) in positions(games, MOST_GAMES) {
            let (sum, count) =
                &mut bands[(game.empty_squares().len().saturating_sub(1) / 12).min(4)];
            *sum += f64::from(evaluator.estimate(&game) - label).powi(2);
            *count += 1;
        }
        Errors(bands)
    }

    /// The root of the mean squared error, in discs. NaN with no positions.
    pub fn overall(&self) -> f64 {
        let (sums, counts) = (self.0.map(|band| band.0), self.0.map(|band| f64::from(band.1)));
        (sums.iter().sum::<f64>() / counts.iter().sum::<f64>()).sqrt()
    }
}

impl fmt::Display for Errors {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.overall().is_nan() {
            return f.write_str("too few games to hold any out");
        }
        write!(f, "held-out error {:.3} discs; by empty squares", self.overall())?;
        for (band, (sum, count)) in self.0.into_iter().enumerate().filter(|(_, band)| band.1 > 0) {
            write!(
                f,
                "  {}-{}: {:.2}",
                12 * band + 1,
                12 * band + 12,
                (sum / f64::from(count)).sqrt()
            )?;
        }
        Ok(())
    }
}

/// The error against a fixed set of solved positions, for each count of empty squares.
pub fn exact_errors(weights: &Weights) -> Result<String> {
    let evaluator = ReversiEvaluator::new().weights(weights.clone());
    let mut misses = BTreeMap::<_, Vec<_>>::new();
    for line in include_str!("../../exact.txt").lines() {
        let (position, score) = line.rsplit_once(' ').context("a position has no score")?;
        let game: Reversi = position.parse()?;
        let miss = evaluator.estimate(&game) - score.parse::<f32>()?;
        misses.entry(game.empty_squares().len()).or_default().push(miss);
    }
    let band = |(empties, misses): (usize, Vec<f32>)| {
        format!("  {empties}: {:.2}", root_mean_square(misses.into_iter()))
    };
    Ok(misses.into_iter().map(band).collect())
}

/// Fits ProbCut: the gap between each depth and the shallow one that stands in for it.
///
/// The gap is taken as the position's uncertainty times a factor for the stage and one for the
/// depth, which needs far fewer searches than measuring each pair. With too few games,
/// `deviations` stay as they are.
pub fn fit_deviations(
    deviations: &mut Deviations,
    weights: &Weights,
    games: &[Record],
) -> Result<()> {
    let mut stages: [Vec<Reversi>; STAGES] = Default::default();
    // A stride that is prime to a game's length takes few positions from any one game.
    for (game, _) in positions(games, MOST_GAMES).step_by(31) {
        let empties = game.empty_squares().len() as u32;
        if empties > MEASURED_DEPTH && stages[stage(empties)].len() < MEASURED_POSITIONS {
            stages[stage(empties)].push(game);
        }
    }
    if stages[1..].iter().any(|games| games.len() < MEASURED_POSITIONS / 20) {
        return Ok(());
    }
    let measure = |games: &Vec<Reversi>| {
        let mut player = SelfPlaySearcher::new(weights)?;
        Ok(games.iter().map(|game| relative_gaps(&mut player, game)).collect())
    };
    let gaps = stages.par_iter().map(measure).collect::<Result<Vec<Vec<_>>>>()?;
    let sizes: [f32; STAGES] =
        from_fn(|stage| root_mean_square(gaps[stage].as_flattened().iter().copied()).max(0.01));
    for depth in 0..DEPTHS {
        let stages = gaps.iter().zip(sizes).skip(1);
        let factor = root_mean_square(
            stages.flat_map(|(gaps, size)| gaps.iter().map(move |gap| gap[depth] / size)),
        );
        for (deviations, size) in deviations.0.iter_mut().zip(sizes).skip(1) {
            deviations[depth] = (size * factor * DISC as f32).round() as i16;
        }
    }
    deviations.0[0] = deviations_to_exact(weights, games)?;
    Ok(())
}

/// For each depth, the deviation of the exact score from its search. In uncertainties it is about
/// the same from 14 to 26 empty squares, so positions that are quick to solve serve for all.
fn deviations_to_exact(weights: &Weights, games: &[Record]) -> Result<[i16; DEPTHS]> {
    let (mut player, mut gaps) = (SelfPlaySearcher::new(weights)?, Vec::new());
    let is_solved = |game: &Reversi| game.empty_squares().len() as u32 == SOLVED_EMPTIES;
    let solved = positions(games, MOST_GAMES).map(|(game, _)| game).filter(is_solved);
    for game in solved.take(MEASURED_POSITIONS) {
        let uncertainty = player.evaluate(&game).uncertainty as f32;
        let depths = (0..=MEASURED_DEPTH).chain([SOLVED_EMPTIES]);
        let scores: Vec<_> = depths.map(|depth| player.search(&game, depth).0).collect();
        let gap = |score: &i32| (scores[scores.len() - 1] - score) as f32 / uncertainty;
        gaps.push(Vec::from_iter(scores.iter().map(|it| gap(it).clamp(-WIDEST_GAP, WIDEST_GAP))));
    }
    Ok(from_fn(|depth| {
        let gaps = gaps.iter().map(|gaps| gaps[depth.min(MEASURED_DEPTH as usize)]);
        (root_mean_square(gaps) * DISC as f32).round() as i16
    }))
}

/// For each depth, how far its search lands from its stand-in, in uncertainties.
fn relative_gaps(player: &mut SelfPlaySearcher, game: &Reversi) -> [f32; DEPTHS] {
    let scores: Vec<_> = (0..=MEASURED_DEPTH).map(|depth| player.search(game, depth).0).collect();
    let uncertainty = player.evaluate(game).uncertainty as f32;
    from_fn(|depth| {
        // Deeper searches are taken to behave as the deepest two do.
        let depth = (depth as u32).clamp(1, MEASURED_DEPTH - depth as u32 % 2);
        let gap = scores[depth as usize] - scores[shallow_depth(depth) as usize];
        (gap as f32 / uncertainty).clamp(-WIDEST_GAP, WIDEST_GAP)
    })
}

fn root_mean_square(values: impl Iterator<Item = f32>) -> f32 {
    let (sum, count) =
        values.fold((0.0, 0.0), |(sum, count), value| (sum + value * value, count + 1.0));
    (sum / count).sqrt()
}
