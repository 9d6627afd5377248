//! A dense layer in floating point, and Adam for it.

/// A layer of `N` units: for each input its weight in each unit, and then the biases.
#[derive(Clone)]
pub struct Dense<const N: usize>(pub Vec<[f32; N]>);

impl<const N: usize> Dense<N> {
    pub fn zero(inputs: usize) -> Dense<N> {
        Dense(vec![[0.0; N]; inputs + 1])
    }

    pub fn biases(&self) -> [f32; N] {
        self.0[self.0.len() - 1]
    }

    #[inline(always)]
    pub fn forward(&self, inputs: &[f32]) -> [f32; N] {
        debug_assert_eq!(inputs.len() + 1, self.0.len());
        let mut sums = self.biases();
        for (weights, &input) in self.0.iter().zip(inputs) {
            add_scaled(&mut sums, weights, input);
        }
        sums
    }
}

/// What a [`Dense`] layer needs while it learns.
pub struct Adam<const N: usize> {
    /// Summed since the last step. It points downhill.
    gradient: Dense<N>,
    mean: Dense<N>,
    square: Dense<N>,
    /// For every 16 inputs, each unit's weights, so that the backward pass works in whole vectors.
    transposed: Vec<[[f32; 16]; N]>,
    /// How much of `square` is no longer its first zeros.
    filled: f32,
}

impl<const N: usize> Adam<N> {
    pub fn new(layer: &Dense<N>) -> Adam<N> {
        let inputs = layer.0.len() - 1;
        let [gradient, mean, square] = [(); 3].map(|()| Dense::zero(inputs));
        let transposed = vec![[[0.0; 16]; N]; inputs / 16];
        let mut adam = Adam { gradient, mean, square, transposed, filled: 0.0 };
        adam.transpose(layer);
        adam
    }

    /// Takes in the gradient at the units' sums, and gives the one at the `inputs`.
    #[inline(always)]
    pub fn backward(&mut self, inputs: &[f32], at_sums: &[f32; N], at_inputs: &mut [f32]) {
        for (gradient, &input) in self.gradient.0.iter_mut().zip(inputs) {
            // Or the compiler vectorises across the inputs, with slow gathers.
            add_scaled(std::hint::black_box(gradient), at_sums, input);
        }
        add_scaled(&mut self.gradient.0[inputs.len()], at_sums, 1.0);
        for (at_inputs, units) in at_inputs.as_chunks_mut().0.iter_mut().zip(&self.transposed) {
            let mut sums = [0.0; 16];
            for (weights, &at_sum) in units.iter().zip(at_sums) {
                add_scaled(&mut sums, weights, at_sum);
            }
            *at_inputs = sums;
        }
    }

    #[inline(always)]
    pub fn step(&mut self, layer: &mut Dense<N>, rate: f32) {
        const MEAN_SHARE: f32 = 0.2;
        const SQUARE_SHARE: f32 = 0.005;
        const WEIGHT_DECAY: f32 = 0.01;
        self.filled += SQUARE_SHARE * (1.0 - self.filled);
        let (keep, rate) = (1.0 - WEIGHT_DECAY * rate, rate * self.filled.sqrt());
        let moments =
            self.mean.0.as_flattened_mut().iter_mut().zip(self.square.0.as_flattened_mut());
        let weights = layer.0.as_flattened_mut().iter_mut().zip(self.gradient.0.as_flattened_mut());
        for ((weight, gradient), (mean, square)) in weights.zip(moments) {
            // The tiny terms keep an idle unit's numbers from decaying into slow subnormals.
            *mean += MEAN_SHARE * (*gradient + 1e-15 - *mean);
            *square += SQUARE_SHARE * (*gradient * *gradient + 1e-12 - *square);
            *weight = *weight * keep + rate * *mean / square.sqrt();
            *gradient = 0.0;
        }
        self.transpose(layer);
    }

    fn transpose(&mut self, layer: &Dense<N>) {
        for (units, inputs) in self.transposed.iter_mut().zip(layer.0.as_chunks::<16>().0) {
            *units = std::array::from_fn(|unit| inputs.each_ref().map(|weights| weights[unit]));
        }
    }
}

#[inline(always)]
pub fn add_scaled<const N: usize>(sums: &mut [f32; N], terms: &[f32; N], scale: f32) {
    for lane in 0..N {
        sums[lane] += terms[lane] * scale;
    }
}
