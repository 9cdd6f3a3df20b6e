//! The nearest tuning that meets some goals.
//!
//! Each figure is close to a product of powers of the tuning's values, and so is nearly linear in their
//! logarithms. Each round measures those slopes, and takes the least change that meets the goals by them.

use super::{
    Conflict, Goal,
    goal::Relation,
    values::{Value, rounded},
};
use crate::movement::{Loadout, Tuning};

const ROUNDS: usize = 16;

/// A slope is measured over this change of a logarithm, and one under the second is noise.
const NUDGE: f64 = 0.04;
const LEAST_SLOPE: f64 = 0.02;

/// The most that a logarithm moves in one round.
const LONGEST_STEP: f64 = 0.5;

/// A total miss under this share may be down to the rounding of ticks.
const NEAR_MISS: f64 = 0.03;

/// How hard one goal may pull, so that goals which cannot all be met come to rest between them.
const HARDEST_PULL: f64 = 200.0;

pub(super) struct Search<'a> {
    pub loadout: &'a Loadout,
    /// What the result is to be near.
    pub anchor: &'a Tuning,
    pub fixed: &'a [Value],
    pub progress: &'a dyn Fn(&str),
}

impl Search<'_> {
    /// The error is the tuning that came nearest.
    pub fn meet(&self, goals: &[Goal]) -> Result<Tuning, Box<Tuning>> {
        // Coyote time has no slope to follow, so its ends are tried if nothing else will do.
        let coyote = Value::all().find(|it| it.name == "coyote_time" && !self.fixed.contains(it));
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

    /// For goals that cannot all be met: each that cannot be alone, or else a least set that cannot be.
    /// `lines` are those of the checklist that have had values fixed for them.
    pub fn conflicts(&self, goals: &[Goal], kept: &[Value], lines: &[String]) -> Vec<Conflict> {
        let mut sets: Vec<_> =
            goals.chunks(1).filter(|it| self.meet(it).is_err()).map(<[_]>::to_vec).collect();
        if sets.is_empty() {
            sets.push(goals.iter().fold(goals.to_vec(), |set, goal| {
                let fewer: Vec<_> = set.iter().filter(|it| *it != goal).cloned().collect();
                if self.meet(&fewer).is_err() { fewer } else { set }
            }));
        }
        let explain = |set: &Vec<Goal>| {
            let nearest = self.meet(set).unwrap_or_else(|nearest| *nearest);
            let measured = self.measure(&nearest, set);
            let matters = |it: &&Value| {
                self.slopes(**it, &nearest, set, &measured).iter().any(|&slope| slope != 0.0)
            };
            let mut outcomes: Vec<_> =
                set.iter().zip(&measured).map(|(goal, &it)| goal.describe(it)).collect();
            if !lines.is_empty() && (Search { fixed: kept, ..*self }).meet(set).is_ok() {
                outcomes.extend_from_slice(lines);
            }
            Conflict { outcomes, kept: kept.iter().filter(matters).map(|it| it.name).collect() }
        };
        sets.iter().map(explain).collect()
    }

    /// The least total miss that it came to, and the tuning that had it.
    fn descend(&self, anchor: &Tuning, goals: &[Goal]) -> (f64, Tuning) {
        let is_free =
            |it: &Value| !self.fixed.contains(it) && !it.is_in_ticks() && it.of(anchor) > 0.0;
        let mut free: Vec<_> = Value::all().filter(is_free).collect();
        let (mut tuning, mut best, mut idle_rounds) =
            (anchor.clone(), (f64::MAX, anchor.clone()), 0);
        for round in 0..ROUNDS {
            let measured = self.measure(&tuning, goals);
            let miss = total_miss(goals, &measured);
            (self.progress)(&format!("Searching: {:.1}% off in all", 100.0 * miss));
            idle_rounds = if miss < 0.98 * best.0 { 0 } else { idle_rounds + 1 };
            if miss < best.0 {
                best = (miss, tuning.clone());
            }
            if miss == 0.0 || idle_rounds == 3 {
                break;
            }
            let mut slopes: Vec<_> =
                free.iter().map(|&it| (it, self.slopes(it, &tuning, goals, &measured))).collect();
            slopes.retain(|(_, slopes)| round > 0 || slopes.iter().any(|&slope| slope != 0.0));
            let (values, slopes): (Vec<_>, Vec<_>) = slopes.into_iter().unzip();
            let now: Vec<_> =
                values.iter().map(|it| libm::log(it.of(&tuning) / it.of(anchor))).collect();
            let wanted = least_change(goals, &measured, &slopes, &now);
            // Twice over, since one value's move may be what makes another's valid.
            for (index, value) in values.iter().enumerate().cycle().take(2 * values.len()) {
                let step = (wanted[index] - now[index]).clamp(-LONGEST_STEP, LONGEST_STEP);
                let moved = |share: f64| {
                    let ratio = libm::exp(now[index] + step * share);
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

    /// Figures go up in steps of a tick, which slopes cannot see: a near miss is closed by trial.
    fn polish(&self, mut best: (f64, Tuning), free: &[Value], goals: &[Goal]) -> (f64, Tuning) {
        let changes = [0.005, 0.015, 0.04].into_iter().flat_map(|by| [1.0 - by, 1.0 + by]);
        let trials = changes.flat_map(|ratio| free.iter().map(move |&value| (value, ratio)));
        for (value, ratio) in std::iter::repeat_n(trials, 3).flatten() {
            if best.0 == 0.0 {
                break;
            }
            let to = rounded(value.of(&best.1) * ratio, 4);
            let Some(tuning) = value.set_if_valid(&best.1, to) else { continue };
            let miss = total_miss(goals, &self.measure(&tuning, goals));
            if miss < best.0 {
                best = (miss, tuning);
            }
        }
        best
    }

    fn measure(&self, tuning: &Tuning, goals: &[Goal]) -> Vec<Option<f64>> {
        let loadout = Loadout { tuning: tuning.clone(), ..self.loadout.clone() };
        let mut measured: Vec<Option<f64>> = Vec::new();
        for goal in goals {
            let earlier =
                goals.iter().zip(&measured).find(|it| it.0.metric == goal.metric).map(|it| *it.1);
            measured.push(earlier.unwrap_or_else(|| goal.metric.measure(&loadout)));
        }
        measured
    }

    /// Of each goal's excess against the logarithm of one value.
    fn slopes(
        &self,
        value: Value,
        tuning: &Tuning,
        goals: &[Goal],
        measured: &[Option<f64>],
    ) -> Vec<f64> {
        let nudged =
            |by: f64| Some((by, value.set_if_valid(tuning, value.of(tuning) * libm::exp(by))?));
        let Some((by, nudged)) = nudged(NUDGE).or_else(|| nudged(-NUDGE)) else {
            return vec![0.0; goals.len()];
        };
        let each = goals.iter().zip(measured).zip(self.measure(&nudged, goals));
        let slopes =
            each.map(|((goal, &before), after)| (goal.excess(after) - goal.excess(before)) / by);
        slopes.map(|slope| if slope.abs() < LEAST_SLOPE { 0.0 } else { slope }).collect()
    }
}

fn total_miss(goals: &[Goal], measured: &[Option<f64>]) -> f64 {
    goals.iter().zip(measured).map(|(goal, &it)| goal.miss(it)).sum()
}

/// The shortest vector of logarithms that meets the goals by their slopes at `now`: Hildreth's method.
fn least_change(
    goals: &[Goal],
    measured: &[Option<f64>],
    slopes: &[Vec<f64>],
    now: &[f64],
) -> Vec<f64> {
    let (mut change, mut pulls) = (vec![0.0; now.len()], vec![0.0; goals.len()]);
    for (index, goal) in goals.iter().enumerate().cycle().take(2000 * goals.len()) {
        let row = || slopes.iter().map(|slopes| slopes[index]);
        let moved: f64 =
            row().zip(change.iter().zip(now)).map(|(slope, (to, from))| slope * (to - from)).sum();
        let steepness: f64 = row().map(|slope| slope * slope).sum();
        let (least, most) = match goal.relation {
            Relation::Exactly => (-HARDEST_PULL, HARDEST_PULL),
            Relation::AtMost => (0.0, HARDEST_PULL),
            Relation::AtLeast => (-HARDEST_PULL, 0.0),
        };
        let pull = (pulls[index] + (goal.excess(measured[index]) + moved) / steepness.max(1e-9))
            .clamp(least, most);
        let more = pull - std::mem::replace(&mut pulls[index], pull);
        change.iter_mut().zip(row()).for_each(|(change, slope)| *change -= more * slope);
    }
    change
}
