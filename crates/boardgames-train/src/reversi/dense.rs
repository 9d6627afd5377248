//! A dense layer in floating point, and Adam for it.

use crate::adam::Moments;
use crate::vector::add_scaled;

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
    moments: Moments,
    /// For every 16 inputs, each unit's weights, so that the backward pass works in whole vectors.
    transposed: Vec<[[f32; 16]; N]>,
}

impl<const N: usize> Adam<N> {
    pub fn new(layer: &Dense<N>) -> Adam<N> {
        let inputs = layer.0.len() - 1;
        let (gradient, moments) = (Dense::zero(inputs), Moments::new((inputs + 1) * N));
        let transposed = vec![[[0.0; 16]; N]; inputs / 16];
        let mut adam = Adam { gradient, moments, transposed };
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
        self.moments.step(layer.0.as_flattened_mut(), self.gradient.0.as_flattened_mut(), rate);
        self.transpose(layer);
    }

    fn transpose(&mut self, layer: &Dense<N>) {
        for (units, inputs) in self.transposed.iter_mut().zip(layer.0.as_chunks::<16>().0) {
            *units = std::array::from_fn(|unit| inputs.each_ref().map(|weights| weights[unit]));
        }
    }
}
