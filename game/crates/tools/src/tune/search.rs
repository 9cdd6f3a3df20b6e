//! Finds the nearest tuning that meets some goals.
//!
//! Each round [fits](super::fit) the estimates to the goals, measures that tuning with the real
//! controller, and corrects the estimates by what they missed. If that gets nowhere, the search starts
//! again with coyote time free too, and then from random points ever further away.

use footwork_controller::{
    files::RonFile,
    movement::{Loadout, Tuning},
};
use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;
use strum::IntoEnumIterator;

use super::{
    Goal,
    ballistics::Jump,
    estimate::{estimate, needs, tick},
    field::{Field, Values},
    fit::{Fit, Free},
    goal::{Relation, SMALLEST},
    values::{Param, rounded},
};
use crate::metrics::Metric;

/// The fields that act only in whole steps.
const STEPPED: [Field; 2] = [Field::AirJumps, Field::CoyoteTime];

/// The most measurements from one start, and the most in a row that may bring no progress.
const ROUNDS: usize = 12;
const PATIENCE: usize = 3;

/// The random starts. The last has each logarithm moved by up to `WIDEST_SPREAD`.
const RESTARTS: u32 = 24;
const WIDEST_SPREAD: f64 = 2.0;

/// Once the violation is under `NEAR_MISS`, every other start is within `SHAKE` of the best result.
const NEAR_MISS: f64 = 0.03;
const SHAKE: f64 = 0.15;

/// A restart is dropped unmeasured if even its estimates miss by this much more than the best result.
const HOPELESS: f64 = 0.03;

/// A value that was zero or off has no old value to stay near, so its change counts only this much.
const LOOSE: f64 = 0.005;

/// A value that moved by less than this fraction is put back.
const UNMOVED: f64 = 3e-4;

/// A jump that is expected to last longer than this may outlast its trial, in seconds.
const LONG_JUMP: f64 = 5.0;

#[derive(Clone, Copy)]
pub(super) struct Solver<'a> {
    pub loadout: &'a Loadout,
    /// The tuning that the result should stay close to.
    pub anchor: &'a Tuning,
    pub fixed: &'a [Param],
    pub progress: &'a dyn Fn(&str),
}

/// A tuning that has been measured.
#[derive(Clone)]
pub(super) struct Attempt {
    pub tuning: Tuning,
    /// The metric of each goal.
    pub measured: Vec<Option<f64>>,
    /// The sum over the goals; zero if all are met.
    violation: f64,
}

impl Solver<'_> {
    /// On failure, returns the attempt that came nearest.
    pub fn solve(&self, goals: &[Goal]) -> Result<Tuning, Box<Attempt>> {
        let (mut best, mut random) = (self.nearby(goals), ChaCha8Rng::seed_from_u64(0));
        let mut start = self.switched_on(goals);
        for field in [Field::CoyoteTime, Field::PerchRadius] {
            if start[field] == 0.0 && self.is_free(field) && self.matters(field, &start, goals) {
                start[field] = field.usual(&start);
            }
        }
        for restart in 0..=RESTARTS {
            if best.violation == 0.0 {
                break;
            }
            let spread = WIDEST_SPREAD * (f64::from(restart) / f64::from(RESTARTS)).powi(2);
            // Ticks make the metrics slightly rough, so a near miss may be met a little way off.
            let is_near_miss = restart % 2 == 1 && best.violation < NEAR_MISS;
            let (mut scattered, spread) =
                if is_near_miss { (Values::of(&best.tuning), SHAKE) } else { (start, spread) };
            for Free { field, .. } in self.free(&start, &[]) {
                if self.matters(field, &start, goals) {
                    scattered[field] *= libm::exp(spread * random.gen_range(-1.0..1.0));
                }
            }
            // Past the best time to jump, coyote time has no slope to follow, so it is also guessed.
            let (coyote, mut in_steps) = (Field::CoyoteTime, &STEPPED[..]);
            let is_guessed = restart > 0 && restart % 2 == 0;
            if is_guessed && self.is_free(coyote) && self.matters(coyote, &start, goals) {
                scattered[coyote] = whole(coyote, random.gen_range(0.0..coyote.param().range[1]));
                in_steps = &[Field::AirJumps];
            }
            let hopeless = best.violation + HOPELESS;
            self.descend(scattered, in_steps, goals, hopeless, &mut best);
        }
        if best.violation == 0.0 { Ok(best.tuning) } else { Err(Box::new(best)) }
    }

    /// The best that is reached from the anchor itself, with coyote time as it is.
    pub fn nearby(&self, goals: &[Goal]) -> Attempt {
        let mut best = self.measure(self.anchor.clone(), goals);
        if best.violation > 0.0 {
            self.descend(self.switched_on(goals), &[Field::AirJumps], goals, f64::MAX, &mut best);
        }
        best
    }

    /// Whether an estimate that has a goal depends on `field`, at or around `values`.
    pub fn matters(&self, field: Field, values: &Values, goals: &[Goal]) -> bool {
        let value = if values[field] > 0.0 { values[field] } else { field.usual(values) };
        goals.iter().any(|goal| {
            let at = |ratio: f64| {
                estimate(goal.metric, &values.with(field, value * ratio), self.loadout)
            };
            at(0.5) != at(2.0)
        })
    }

    fn is_free(&self, field: Field) -> bool {
        !self.fixed.contains(&field.param())
    }

    /// The anchor, with a value for each field that is zero or off and that a goal needs.
    fn switched_on(&self, goals: &[Goal]) -> Values {
        let mut values = Values::of(self.anchor);
        let is_unmet = |goal: &&Goal| {
            goal.relation != Relation::AtMost || !goal.metric.applies_to(self.anchor)
        };
        for &field in goals.iter().filter(is_unmet).flat_map(|goal| needs(goal.metric)) {
            if values[field] == 0.0 && self.is_free(field) {
                values[field] = field.usual(&values);
            }
        }
        values
    }

    /// The fields that may change from `start`, less those in `but`.
    fn free(&self, start: &Values, but: &[Field]) -> Vec<Free> {
        let anchor = Values::of(self.anchor);
        let is_loose = |field| anchor[field] == 0.0 && field != Field::AirJumps;
        Field::iter()
            .filter(|&field| start[field] > 0.0 && self.is_free(field) && !but.contains(&field))
            .map(|field| Free { field, weight: if is_loose(field) { LOOSE } else { 1.0 } })
            .collect()
    }

    /// Searches from `start`, and improves on `best` if it can. Of the [`STEPPED`] fields, those
    /// in `in_steps` are fitted once, and then rounded and held.
    fn descend(
        &self,
        mut start: Values,
        in_steps: &[Field],
        goals: &[Goal],
        hopeless: f64,
        best: &mut Attempt,
    ) {
        let held: Vec<_> = STEPPED.into_iter().filter(|it| !in_steps.contains(it)).collect();
        let (loadout, free) = (self.loadout, self.free(&start, &held));
        let mut corrections = self.corrections(best, goals);
        let relaxed = Fit { loadout, goals, corrections: &corrections, free: &free, anchor: start };
        let mut values = relaxed.solve(start);
        for Free { field, .. } in free.iter().filter(|it| STEPPED.contains(&it.field)) {
            let is_moved = (values[*field] / Values::of(self.anchor)[*field] - 1.0).abs() > UNMOVED;
            values[*field] = if is_moved { whole(*field, values[*field]) } else { start[*field] };
            start[*field] = values[*field];
        }

        let (free, mut least, mut idle_rounds) = (self.free(&start, &STEPPED), f64::MAX, 0);
        for round in 0..ROUNDS {
            // Once it is close, the smallest step is the one that the corrections still hold for.
            let anchor = if round < 2 { start } else { values };
            let fit = Fit { loadout, goals, corrections: &corrections, free: &free, anchor };
            values = fit.solve(values);
            let expected: Vec<_> = fit.predictions(&values).map(Some).collect();
            if total_violation(goals, &expected) > hopeless {
                return;
            }
            let attempt = self.measure(self.tidied(values, goals), goals);
            (self.progress)(&format!("Searching: {:.1}% off in all", 100.0 * attempt.violation));
            corrections = self.corrections(&attempt, goals);
            idle_rounds = if attempt.violation < 0.9 * least { 0 } else { idle_rounds + 1 };
            least = least.min(attempt.violation);
            if attempt.violation < best.violation {
                *best = attempt;
            }
            if least == 0.0 || idle_rounds == PATIENCE {
                return;
            }
        }
    }

    /// The tuning for `values`, rounded, and with every needless change undone.
    fn tidied(&self, values: Values, goals: &[Goal]) -> Tuning {
        let anchor = Values::of(self.anchor);
        let mut values = Values::from_fn(|field| match values[field] {
            same if same == anchor[field] => same,
            moved => rounded(moved, 4),
        });
        // Twice, since undoing one change may be what allows another to be undone.
        for field in Field::iter().chain(Field::iter()) {
            let undone = values.with(field, anchor[field]);
            let is_same = |goal: &Goal| {
                let [now, then] =
                    [values, undone].map(|it| estimate(goal.metric, &it, self.loadout));
                now == then && (undone[field] > 0.0 || !needs(goal.metric).contains(&field))
            };
            let is_unmoved = (values[field] / anchor[field] - 1.0).abs() < UNMOVED;
            if (is_unmoved || goals.iter().all(is_same)) && undone.obey_rules() {
                values = undone;
            }
        }
        values.applied_to(self.anchor)
    }

    fn measure(&self, tuning: Tuning, goals: &[Goal]) -> Attempt {
        if tuning.validate().is_err() {
            return Attempt { tuning, measured: vec![None; goals.len()], violation: f64::MAX };
        }
        let loadout = self.loadout.with_tuning(tuning);
        let mut measured: Vec<Option<f64>> = Vec::new();
        for goal in goals {
            let earlier =
                goals.iter().zip(&measured).find(|it| it.0.metric == goal.metric).map(|it| *it.1);
            measured.push(earlier.unwrap_or_else(|| goal.metric.measure(&loadout)));
        }
        // A move that cannot be made at all is under any limit, but one that never ends is not.
        let is_brief = Jump::of(&Values::of(&loadout.tuning)).air_time(0.0, 0.0) < LONG_JUMP;
        let is_nothing = |metric: Metric| {
            let is_jump =
                metric == Metric::WallRunLength || needs(metric).contains(&Field::JumpSpeed);
            is_jump && is_brief && metric.applies_to(&loadout.tuning)
        };
        let counted = goals.iter().zip(&measured);
        let counted: Vec<_> =
            counted.map(|(goal, it)| it.or(is_nothing(goal.metric).then_some(0.0))).collect();
        Attempt { violation: total_violation(goals, &counted), tuning: loadout.tuning, measured }
    }

    /// What each goal's estimate must be multiplied by to give the attempt's measurement.
    fn corrections(&self, attempt: &Attempt, goals: &[Goal]) -> Vec<f64> {
        let values = Values::of(&attempt.tuning);
        let ratio = |(goal, measured): (&Goal, &Option<f64>)| {
            let expected = estimate(goal.metric, &values, self.loadout);
            measured.filter(|it| it.min(expected) > SMALLEST).map_or(1.0, |it| it / expected)
        };
        goals.iter().zip(&attempt.measured).map(ratio).collect()
    }
}

/// The nearest value that is a whole number of air jumps, or of ticks.
fn whole(field: Field, value: f64) -> f64 {
    match field {
        Field::AirJumps => value.round().max(1.0),
        _ => (((value / tick()).round() * tick() * 1e3 + 1e-6).floor() / 1e3)
            .min(field.param().range[1]),
    }
}

fn total_violation(goals: &[Goal], measured: &[Option<f64>]) -> f64 {
    goals.iter().zip(measured).map(|(goal, &it)| goal.violation(it)).sum()
}
