//! A small perceptron with a policy head and a value head, and its training step.

use boardgames_ai::{Batch, Encode, EvalError, Reversi, Sample};
use candle_core::{D, Device, Module, Result, Tensor, Var};
use candle_nn::ops::{log_softmax, softmax_last_dim};
use candle_nn::{Linear, Optimizer};
use rand::{Rng, RngExt};

const INPUTS: usize = 3 * 64;
const HIDDEN: usize = 128;
const MOVES: usize = 65;
const SEATS: usize = 2;
/// Added to an illegal move's logit, which leaves it no share.
const ILLEGAL: f32 = -1e4;

/// Its clones share the weights.
#[derive(Clone)]
pub struct Model {
    body: [Linear; 2],
    policy: Linear,
    value: Linear,
}

impl Model {
    /// A model with random weights, and the variables to optimise.
    pub fn new(rng: &mut impl Rng) -> Result<(Model, Vec<Var>)> {
        let mut variables = Vec::new();
        let mut layer = |inputs: usize, outputs: usize, gain: f32| -> Result<Linear> {
            let bound = gain * (6.0 / inputs as f32).sqrt();
            let weights = (0..inputs * outputs).map(|_| rng.random_range(-bound..bound)).collect();
            let weights = Var::from_vec(weights, (outputs, inputs), &Device::Cpu)?;
            let biases = Var::from_vec(vec![0f32; outputs], outputs, &Device::Cpu)?;
            variables.extend([weights.clone(), biases.clone()]);
            Ok(Linear::new(weights.into_inner(), Some(biases.into_inner())))
        };
        let body = [layer(INPUTS, HIDDEN, 1.0)?, layer(HIDDEN, HIDDEN, 1.0)?];
        let (policy, value) = (layer(HIDDEN, MOVES, 0.1)?, layer(HIDDEN, SEATS, 0.1)?);
        Ok((Model { body, policy, value }, variables))
    }

    /// The logits of the moves, and of each seat's win.
    fn forward(&self, planes: Vec<f32>) -> Result<(Tensor, Tensor)> {
        let mut hidden = matrix(planes, INPUTS)?;
        for layer in &self.body {
            hidden = layer.forward(&hidden)?.relu()?;
        }
        Ok((self.policy.forward(&hidden)?, self.value.forward(&hidden)?))
    }

    /// Answers a batch, for self-play and for an opponent alike.
    pub fn assess(&self, batch: &mut Batch<Reversi>) -> std::result::Result<(), EvalError> {
        let mut planes = vec![0.0; batch.games().len() * INPUTS];
        batch.write_planes(&mut planes)?;
        let outputs = self.forward(planes).and_then(|(moves, seats)| {
            let chances = softmax_last_dim(&seats)?;
            Ok((moves.flatten_all()?.to_vec1()?, chances.flatten_all()?.to_vec1()?))
        });
        let (logits, values) = outputs.map_err(EvalError::new)?;
        batch.set_logits(&logits)?;
        batch.set_values(&values)
    }

    /// Takes one step down the cross-entropy of both heads, and gives that loss.
    pub fn learn(
        &self,
        samples: &[Sample<Reversi>],
        optimizer: &mut impl Optimizer,
    ) -> Result<f32> {
        let mut planes = vec![0.0; samples.len() * INPUTS];
        let mut policies = vec![0.0; samples.len() * MOVES];
        let (mut penalties, mut values, mut mask) = (Vec::new(), Vec::new(), [false; MOVES]);
        for (row, sample) in samples.iter().enumerate() {
            sample.position().write_planes(&mut planes[row * INPUTS..][..INPUTS]);
            sample.write_policy(&mut policies[row * MOVES..][..MOVES]);
            sample.position().write_mask(&mut mask);
            penalties.extend(mask.map(|is_legal| if is_legal { 0.0 } else { ILLEGAL }));
            // The result is noisy and the estimate biased, so it learns their mean.
            let both = sample.result().iter().zip(sample.estimate());
            values.extend(both.map(|(result, estimate)| (result + estimate) / 2.0));
        }
        let (moves, seats) = self.forward(planes)?;
        let policy_loss = cross_entropy(&(moves + matrix(penalties, MOVES)?)?, policies)?;
        let loss = (policy_loss + cross_entropy(&seats, values)?)?;
        optimizer.backward_step(&loss)?;
        loss.to_scalar()
    }
}

fn matrix(values: Vec<f32>, columns: usize) -> Result<Tensor> {
    Tensor::from_vec(values, ((), columns), &Device::Cpu)
}

fn cross_entropy(logits: &Tensor, targets: Vec<f32>) -> Result<Tensor> {
    let (rows, columns) = logits.dims2()?;
    (log_softmax(logits, D::Minus1)? * matrix(targets, columns)?)?.sum_all()? / -(rows as f64)
}
