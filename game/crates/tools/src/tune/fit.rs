//! The nearest values for which the estimates meet some goals.
//!
//! This is least squares on the values' logarithms, by Levenberg and Marquardt's method. The errors
//! are each value's change, each goal's miss and each broken rule. So fields that a rule ties together
//! move together, and goals that conflict settle on a compromise.

use footwork_controller::movement::Loadout;

use super::{
    Goal,
    estimate::estimate,
    field::{Field, RULES, Values},
    goal::SMALLEST,
};

/// How much a goal's miss outweighs a value's change. It rises by stages, as a stiff problem converges
/// slowly from far away.
const STIFFNESSES: [f64; 3] = [3.0, 20.0, 150.0];

/// A broken rule outweighs a goal's miss by this factor.
const RULE_WEIGHT: f64 = 10.0;

/// Rules are kept by this fraction, which is more than rounding can take away.
const RULE_MARGIN: f64 = 0.0015;

const MAX_STEPS: usize = 40;

/// The finite difference for slopes, and the step that counts as having converged.
const DELTA: f64 = 1e-6;
const CONVERGED: f64 = 2e-5;

/// No logarithm moves by more than this in one step.
const MAX_STEP: f64 = 1.0;

/// A field that may change, and how much a change of it counts.
#[derive(Clone, Copy)]
pub(super) struct Free {
    pub field: Field,
    pub weight: f64,
}

#[derive(Clone, Copy)]
pub(super) struct Fit<'a> {
    pub loadout: &'a Loadout,
    pub goals: &'a [Goal],
    /// For each goal, the last measurement over its estimate.
    pub corrections: &'a [f64],
    pub free: &'a [Free],
    /// The values to stay near.
    pub anchor: Values,
}

impl Fit<'_> {
    /// Searches from `start`. The result is in range and obeys the rules, if the free fields can.
    pub fn solve(self, start: Values) -> Values {
        let near = STIFFNESSES.iter().fold(start, |values, &it| self.minimise(values, it));
        // A goal that is out of reach pulls against the rules, so they get the last word.
        let valid = Self { goals: &[], anchor: near, ..self }.minimise(near, STIFFNESSES[2]);
        self.free.iter().fold(valid, |values, &Free { field, .. }| {
            let [low, high] = field.param().range;
            values.with(field, values[field].clamp(low, high))
        })
    }

    /// What each goal's metric is expected to measure.
    pub fn predictions(&self, values: &Values) -> impl Iterator<Item = f64> {
        let each = self.goals.iter().zip(self.corrections);
        each.map(|(goal, ratio)| estimate(goal.metric, values, self.loadout) * ratio)
    }

    fn minimise(&self, mut values: Values, stiffness: f64) -> Values {
        let (mut errors, mut damping) = (self.errors(&values, stiffness), 1e-4);
        for _ in 0..MAX_STEPS {
            let slope = |free: &Free| {
                let nudged = values.with(free.field, values[free.field] * (1.0 + DELTA));
                let after = self.errors(&nudged, stiffness).into_iter().zip(&errors);
                after.map(|(after, before)| (after - before) / DELTA).collect()
            };
            let slopes: Vec<Vec<f64>> = self.free.iter().map(slope).collect();
            let normal: Vec<Vec<f64>> = (slopes.iter())
                .map(|row| slopes.iter().chain([&errors]).map(|other| dot(row, other)).collect())
                .collect();
            loop {
                let step = damped_step(normal.clone(), damping);
                let longest = step.iter().fold(0.0, |most: f64, it| most.max(it.abs()));
                if longest < CONVERGED {
                    return values;
                }
                let (mut next, scale) = (values, (MAX_STEP / longest).min(1.0));
                for (free, by) in self.free.iter().zip(step) {
                    next[free.field] *= libm::exp(by * scale);
                }
                let next_errors = self.errors(&next, stiffness);
                if dot(&next_errors, &next_errors) < dot(&errors, &errors) {
                    (values, errors, damping) = (next, next_errors, damping / 8.0);
                    break;
                }
                damping = (damping * 8.0).max(0.1);
            }
        }
        values
    }

    fn errors(&self, values: &Values, stiffness: f64) -> Vec<f64> {
        let log = |value: f64, over: f64| libm::log(value.max(SMALLEST) / over.max(SMALLEST));
        let misses = self.goals.iter().zip(self.predictions(values));
        let mut errors: Vec<_> = misses.map(|(goal, it)| stiffness * goal.log_error(it)).collect();
        let excess = |by: f64| stiffness * RULE_WEIGHT * by.max(0.0);
        for rule in &RULES {
            errors.push(excess(log(rule.sum(values), values[rule.limit]) + RULE_MARGIN));
        }
        for &Free { field, weight } in self.free {
            let ([low, high], value) = (field.param().range, values[field]);
            errors.push(weight * log(value, self.anchor[field]));
            errors.push(excess(log(value, high).max(log(low, value))));
        }
        errors
    }
}

fn dot(a: &[f64], b: &[f64]) -> f64 {
    a.iter().zip(b).map(|(a, b)| a * b).sum()
}

/// Solves the normal equations, whose last column is the gradient, by Gauss-Jordan elimination. They
/// are positive definite, so no row needs swapping.
fn damped_step(mut rows: Vec<Vec<f64>>, damping: f64) -> Vec<f64> {
    let count = rows.len();
    rows.iter_mut().enumerate().for_each(|(at, row)| row[at] += damping);
    for at in 0..count {
        let pivot = rows[at].clone();
        for (_, row) in rows.iter_mut().enumerate().filter(|it| it.0 != at && it.1[at] != 0.0) {
            let factor = row[at] / pivot[at];
            row.iter_mut().zip(&pivot).for_each(|(cell, above)| *cell -= factor * above);
        }
    }
    rows.iter().enumerate().map(|(at, row)| -row[count] / row[at]).collect()
}
