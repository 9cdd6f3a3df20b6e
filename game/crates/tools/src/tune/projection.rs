//! Finds the nearest tuning that meets some goals.
//!
//! Each metric is close to a product of powers of the tuning's values, so it is nearly linear in
//! log space. Each round measures the slopes there, and takes the smallest step that meets the
//! goals.

use footwork_controller::movement::{Loadout, Tuning};

use super::{
    Conflict, Goal,
    goal::Relation,
    values::{Param, rounded},
};

const ROUNDS: usize = 16;

/// The finite difference step in log space. A slope under `MIN_SLOPE` is treated as noise.
const DELTA: f64 = 0.04;
const MIN_SLOPE: f64 = 0.02;

/// The most that a logarithm moves in one round.
const MAX_STEP: f64 = 0.5;

/// A total violation under this fraction may be due to rounding to whole ticks.
const NEAR_MISS: f64 = 0.03;

/// Caps each goal's Lagrange multiplier, so that conflicting goals settle on a compromise.
const MAX_MULTIPLIER: f64 = 200.0;

pub(super) struct Solver<'a> {
    pub loadout: &'a Loadout,
    /// The tuning that the result should stay close to.
    pub anchor: &'a Tuning,
    pub fixed: &'a [Param],
    pub progress: &'a dyn Fn(&str),
}

impl Solver<'_> {
    /// On failure, returns the tuning that came nearest.
    pub fn solve(&self, goals: &[Goal]) -> Result<Tuning, Box<Tuning>> {
        // Coyote time has no usable slope, so its two extremes are tried as a last resort.
        let coyote = Param::all().find(|it| it.name == "coyote_time" && !self.fixed.contains(it));
        let others =
            coyote.into_iter().flat_map(|it| [0.0, 0.28].map(|end| it.set(self.anchor, end)));
        let mut nearest = (f64::MAX, self.anchor.clone());
        for anchor in [self.anchor.clone()].into_iter().chain(others) {
            match self.descend(&anchor, goals) {
                (0.0, tuning) => return Ok(tuning),
                found if found.0 < nearest.0 => nearest = found,
                _ => {}
            }
        }
        Err(Box::new(nearest.1))
    }

    /// Explains a failure: each goal that is impossible alone, or else a minimal conflicting set.
    /// `checks` describes the checks that values were already changed for.
    pub fn conflicts(&self, goals: &[Goal], kept: &[Param], checks: &[String]) -> Vec<Conflict> {
        let mut sets: Vec<_> =
            goals.chunks(1).filter(|it| self.solve(it).is_err()).map(<[_]>::to_vec).collect();
        if sets.is_empty() {
            sets.push(goals.iter().fold(goals.to_vec(), |set, goal| {
                let fewer: Vec<_> = set.iter().filter(|it| *it != goal).cloned().collect();
                if self.solve(&fewer).is_err() { fewer } else { set }
            }));
        }
        let explain = |set: &Vec<Goal>| {
            let nearest = self.solve(set).unwrap_or_else(|nearest| *nearest);
            let measured = self.measure(&nearest, set);
            let matters = |it: &&Param| {
                self.slopes(**it, &nearest, set, &measured).iter().any(|&slope| slope != 0.0)
            };
            let mut outcomes: Vec<_> =
                set.iter().zip(&measured).map(|(goal, &it)| goal.describe(it)).collect();
            if !checks.is_empty() && (Solver { fixed: kept, ..*self }).solve(set).is_ok() {
                outcomes.extend_from_slice(checks);
            }
            Conflict { outcomes, kept: kept.iter().filter(matters).map(|it| it.name).collect() }
        };
        sets.iter().map(explain).collect()
    }

    /// Returns the lowest total violation that was reached, and its tuning.
    fn descend(&self, anchor: &Tuning, goals: &[Goal]) -> (f64, Tuning) {
        let is_free =
            |it: &Param| !self.fixed.contains(it) && !it.is_in_ticks() && it.of(anchor) > 0.0;
        let mut free: Vec<_> = Param::all().filter(is_free).collect();
        let (mut tuning, mut best, mut idle_rounds) =
            (anchor.clone(), (f64::MAX, anchor.clone()), 0);
        for round in 0..ROUNDS {
            let measured = self.measure(&tuning, goals);
            let violation = total_violation(goals, &measured);
            (self.progress)(&format!("Searching: {:.1}% off in all", 100.0 * violation));
            idle_rounds = if violation < 0.98 * best.0 { 0 } else { idle_rounds + 1 };
            if violation < best.0 {
                best = (violation, tuning.clone());
            }
            if violation == 0.0 || idle_rounds == 3 {
                break;
            }
            let mut slopes: Vec<_> =
                free.iter().map(|&it| (it, self.slopes(it, &tuning, goals, &measured))).collect();
            slopes.retain(|(_, slopes)| round > 0 || slopes.iter().any(|&slope| slope != 0.0));
            let (values, slopes): (Vec<_>, Vec<_>) = slopes.into_iter().unzip();
            let now: Vec<_> =
                values.iter().map(|it| libm::log(it.of(&tuning) / it.of(anchor))).collect();
            let wanted = least_change(goals, &measured, &slopes, &now);
            // Two passes, since changing one value may be what makes another's change valid.
            for (index, value) in values.iter().enumerate().cycle().take(2 * values.len()) {
                let step = (wanted[index] - now[index]).clamp(-MAX_STEP, MAX_STEP);
                let moved = |fraction: f64| {
                    let ratio = libm::exp(now[index] + step * fraction);
                    let is_still = (ratio - 1.0).abs() < 1e-3;
                    value.set_if_valid(
                        &tuning,
                        if is_still {
                            value.of(anchor)
                        } else {
                            rounded(value.of(anchor) * ratio, 4)
                        },
                    )
                };
                tuning = [1.0, 0.5, 0.25, 0.1].into_iter().find_map(moved).unwrap_or(tuning);
            }
            free = values;
        }
        if best.0 < NEAR_MISS { self.polish(best, &free, goals) } else { best }
    }

    /// Metrics change in steps of a tick, which slopes miss, so a near miss is closed by local search.
    fn polish(&self, mut best: (f64, Tuning), free: &[Param], goals: &[Goal]) -> (f64, Tuning) {
        let changes = [0.005, 0.015, 0.04].into_iter().flat_map(|by| [1.0 - by, 1.0 + by]);
        let trials = changes.flat_map(|ratio| free.iter().map(move |&value| (value, ratio)));
        for (value, ratio) in std::iter::repeat_n(trials, 3).flatten() {
            if best.0 == 0.0 {
                break;
            }
            let to = rounded(value.of(&best.1) * ratio, 4);
            let Some(tuning) = value.set_if_valid(&best.1, to) else { continue };
            let violation = total_violation(goals, &self.measure(&tuning, goals));
            if violation < best.0 {
                best = (violation, tuning);
            }
        }
        best
    }

    fn measure(&self, tuning: &Tuning, goals: &[Goal]) -> Vec<Option<f64>> {
        let loadout = self.loadout.with_tuning(tuning.clone());
        let mut measured: Vec<Option<f64>> = Vec::new();
        for goal in goals {
            let earlier =
                goals.iter().zip(&measured).find(|it| it.0.metric == goal.metric).map(|it| *it.1);
            measured.push(earlier.unwrap_or_else(|| goal.metric.measure(&loadout)));
        }
        measured
    }

    /// The derivative of each goal's log error with respect to the logarithm of one value.
    fn slopes(
        &self,
        value: Param,
        tuning: &Tuning,
        goals: &[Goal],
        measured: &[Option<f64>],
    ) -> Vec<f64> {
        let perturbed =
            |by: f64| Some((by, value.set_if_valid(tuning, value.of(tuning) * libm::exp(by))?));
        let Some((by, perturbed)) = perturbed(DELTA).or_else(|| perturbed(-DELTA)) else {
            return vec![0.0; goals.len()];
        };
        let each = goals.iter().zip(measured).zip(self.measure(&perturbed, goals));
        let slopes = each
            .map(|((goal, &before), after)| (goal.log_error(after) - goal.log_error(before)) / by);
        slopes.map(|slope| if slope.abs() < MIN_SLOPE { 0.0 } else { slope }).collect()
    }
}

fn total_violation(goals: &[Goal], measured: &[Option<f64>]) -> f64 {
    goals.iter().zip(measured).map(|(goal, &it)| goal.violation(it)).sum()
}

/// The smallest log-space change that meets the goals, linearised at `now`: Hildreth's method.
fn least_change(
    goals: &[Goal],
    measured: &[Option<f64>],
    slopes: &[Vec<f64>],
    now: &[f64],
) -> Vec<f64> {
    let (mut change, mut multipliers) = (vec![0.0; now.len()], vec![0.0; goals.len()]);
    for (index, goal) in goals.iter().enumerate().cycle().take(2000 * goals.len()) {
        let row = || slopes.iter().map(|slopes| slopes[index]);
        let moved: f64 =
            row().zip(change.iter().zip(now)).map(|(slope, (to, from))| slope * (to - from)).sum();
        let norm_squared: f64 = row().map(|slope| slope * slope).sum();
        let (least, most) = match goal.relation {
            Relation::Exactly => (-MAX_MULTIPLIER, MAX_MULTIPLIER),
            Relation::AtMost => (0.0, MAX_MULTIPLIER),
            Relation::AtLeast => (-MAX_MULTIPLIER, 0.0),
        };
        let multiplier = (multipliers[index]
            + (goal.log_error(measured[index]) + moved) / norm_squared.max(1e-9))
        .clamp(least, most);
        let more = multiplier - std::mem::replace(&mut multipliers[index], multiplier);
        change.iter_mut().zip(row()).for_each(|(change, slope)| *change -= more * slope);
    }
    change
}
