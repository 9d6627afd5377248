//! Smoothing: a node's score as a weighted mean of its static evaluation and its search.
//!
//! The mean rises with the search's score, so alpha-beta stays sound if the window is mapped the
//! other way. That moves the window away from the static evaluation, and so more is pruned too.

#[derive(Clone, Copy)]
pub(super) struct Smoothing {
    pub(super) static_score: i32,
    /// The search's weight, in percent.
    pub(super) weight: i32,
    /// Scores from this size on are no estimates, and stay as they are.
    pub(super) decisive: i32,
}

impl Smoothing {
    #[inline(always)]
    pub(super) fn score(self, searched: i32) -> i32 {
        if searched.abs() >= self.decisive {
            return searched;
        }
        self.static_score + ((searched - self.static_score) * self.weight).div_euclid(100)
    }

    /// The window that the search must land in for the score to land in `(alpha, beta)`.
    #[inline(always)]
    pub(super) fn window(self, (alpha, beta): (i32, i32)) -> (i32, i32) {
        let (alpha, beta) = (self.least_to_reach(alpha + 1) - 1, self.least_to_reach(beta));
        debug_assert!(alpha < beta);
        (alpha, beta)
    }

    #[inline(always)]
    fn least_to_reach(self, score: i32) -> i32 {
        if score.abs() >= self.decisive {
            return score;
        }
        let step = ((self.static_score - score) * 100).div_euclid(self.weight);
        (self.static_score - step).clamp(1 - self.decisive, self.decisive)
    }
}

#[cfg(all(test, not(loom)))]
mod tests {
    use super::Smoothing;

    #[test]
    fn a_search_fails_its_window_just_when_the_score_fails_the_node_s() {
        for (static_score, weight) in [(0, 45), (-19, 10), (13, 99), (19, 50)] {
            let smoothing = Smoothing { static_score, weight, decisive: 20 };
            for (alpha, width) in (-24..24).flat_map(|alpha| [(alpha, 1), (alpha, 5)]) {
                let (low, high) = smoothing.window((alpha, alpha + width));
                for searched in -25..=25 {
                    let score = smoothing.score(searched);
                    assert_eq!(searched <= low, score <= alpha);
                    assert_eq!(searched >= high, score >= alpha + width);
                }
            }
        }
    }
}
