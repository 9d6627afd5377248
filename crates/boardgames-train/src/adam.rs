//! Adam, with decoupled weight decay.

const MEAN_SHARE: f32 = 0.2;
const SQUARE_SHARE: f32 = 0.005;
const WEIGHT_DECAY: f32 = 0.01;

/// The running mean and mean square of each weight's gradient.
pub struct Moments {
    mean: Vec<f32>,
    square: Vec<f32>,
    /// How much of `square` is no longer its first zeros.
    filled: f32,
}

impl Moments {
    pub fn new(weights: usize) -> Moments {
        Moments { mean: vec![0.0; weights], square: vec![0.0; weights], filled: 0.0 }
    }

    /// Moves `weights` along `gradient`, which points downhill, and clears that.
    #[inline(always)]
    pub fn step(&mut self, weights: &mut [f32], gradient: &mut [f32], rate: f32) {
        self.filled += SQUARE_SHARE * (1.0 - self.filled);
        let (keep, rate) = (1.0 - WEIGHT_DECAY * rate, rate * self.filled.sqrt());
        let moments = self.mean.iter_mut().zip(&mut self.square);
        for ((weight, gradient), (mean, square)) in weights.iter_mut().zip(gradient).zip(moments) {
            // The tiny terms keep an idle unit's numbers from decaying into slow subnormals.
            *mean += MEAN_SHARE * (*gradient + 1e-15 - *mean);
            *square += SQUARE_SHARE * (*gradient * *gradient + 1e-12 - *square);
            *weight = *weight * keep + rate * *mean / square.sqrt();
            *gradient = 0.0;
        }
    }
}
