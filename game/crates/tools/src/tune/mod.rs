//! The tuning solver: finds the nearest tuning that meets a set of goals.
//!
//! Goals that are lengths or times are solved together, by [`search`]. Any other check that
//! then fails is fixed by the smallest change to one value, and the two stages alternate. The
//! distance between tunings is the sum of the squared logarithms of their values' ratios.

mod ballistics;
mod bounds;
mod conflict;
mod estimate;
mod field;
mod fit;
mod goal;
mod repair;
mod search;
mod values;

#[cfg(test)]
mod tests;

use std::fmt;

pub use conflict::Conflict;
use footwork_controller::{files, movement::Tuning};
pub use goal::Goal;
use search::Solver;
use serde::Serialize;
use values::Param;

use crate::{
    check::{Check, Limits, Subject, TOPICS, Verdict},
    metrics::Metric,
};

/// The solver gives up after fixing this many checks.
const MAX_ROUNDS: usize = 24;

/// The solver's input: goals, checks that must pass, and values that must not change.
#[derive(Clone, Debug, Default)]
pub struct Brief {
    goals: Vec<Goal>,
    groups: Vec<&'static str>,
    limits: Limits,
    kept: Vec<Param>,
}

/// A value that was changed. A jump option that is off has the value 0.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Changed {
    /// Its name in a tuning file.
    pub field: &'static str,
    /// The old value.
    pub from: f64,
    /// The new value.
    pub to: f64,
}

impl fmt::Display for Changed {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let param = Param::all().find(|it| it.name == self.field).ok_or(fmt::Error)?;
        write!(f, "{:<22} {} -> {}", self.field, param.shown(self.from), param.shown(self.to))
    }
}

impl Brief {
    /// Adds a goal.
    pub fn want(&mut self, goal: Goal) {
        self.goals.push(goal);
    }

    /// Requires a group of checks to pass. `all` means every group that depends on the tuning.
    pub fn pass(&mut self, group: &str) -> Result<(), String> {
        let known =
            TOPICS.iter().map(|topic| topic.id).filter(|id| !["network", "comfort"].contains(id));
        let (known, before): (Vec<_>, _) = (known.collect(), self.groups.len());
        self.groups.extend(known.iter().filter(|id| group == "all" || group == **id));
        (self.groups.len() > before)
            .then_some(())
            .ok_or_else(|| files::unknown("group", group, &known))
    }

    /// Holds those checks to a game's own limits.
    #[doc(hidden)]
    pub fn set_limits(&mut self, limits: Limits) {
        self.limits = limits;
    }

    /// Locks a value, or every value under a heading such as `speeds`.
    pub fn keep(&mut self, name: &str) -> Result<(), String> {
        self.kept.extend(Param::named(name)?);
        Ok(())
    }

    /// Whether nothing has been asked for.
    pub fn is_empty(&self) -> bool {
        self.goals.is_empty() && self.groups.is_empty()
    }

    /// The metrics that have goals.
    pub fn metrics(&self) -> impl Iterator<Item = Metric> {
        self.goals.iter().map(|goal| goal.metric)
    }

    /// Finds the tuning nearest to the subject's that meets every goal. `progress` gets status
    /// messages.
    pub fn solve(
        &self,
        subject: Subject,
        progress: &dyn Fn(&str),
    ) -> Result<Tuning, Vec<Conflict>> {
        let mut goals = self.goals.clone();
        goals.extend(Goal::from_checklist(subject.level, &self.groups, &self.limits));
        let (start, mut fixed) = (&subject.loadout.tuning, self.kept.clone());
        let (mut anchor, mut repaired) = (start.clone(), Vec::<String>::new());
        for _ in 0..MAX_ROUNDS {
            let solver =
                Solver { loadout: subject.loadout, anchor: &anchor, fixed: &fixed, progress };
            let tuning = solver
                .solve(&goals)
                .map_err(|_| conflict::explain(solver, &goals, &self.kept, &repaired))?;
            let loadout = subject.loadout.with_tuning(tuning);
            let trial = Subject { loadout: &loadout, ..subject };
            let Some(failed) = self.first_failure(trial, progress) else {
                return Ok(loadout.tuning);
            };
            progress(&format!("Solving for {}", failed.id));
            repaired.push(format!(
                "{} must pass: {}, {}",
                failed.id,
                failed.what,
                failed.limit_text()
            ));
            let Some((value, new_value)) =
                repair::fix(trial, &self.limits, &failed, &anchor, &self.kept)
            else {
                let nearest = format!(
                    "{}. No change of one value mends it; it is {}",
                    repaired.pop().unwrap_or_default(),
                    failed.measured_text()
                );
                let kept = repair::culprits(trial, &self.limits, &failed, &self.kept);
                return Err(vec![Conflict { outcomes: vec![nearest], kept, reason: None }]);
            };
            anchor = value.set(&anchor, new_value);
            fixed.push(value);
        }
        repaired.sort();
        repaired.dedup();
        Err(vec![Conflict { outcomes: repaired, kept: Vec::new(), reason: None }])
    }

    fn first_failure(&self, subject: Subject, progress: &dyn Fn(&str)) -> Option<Check> {
        let is_wanted =
            |check: &Check| check.verdict == Verdict::Fail && self.groups.contains(&check.group());
        let topics = || TOPICS.iter().filter(|topic| self.groups.contains(&topic.id));
        let stations = subject.level.stations.iter().enumerate();
        let mut stations =
            stations.filter(|it| topics().any(|topic| topic.is_proved_at(it.1.claim)));
        let at_a_station = stations.find_map(|(index, station)| {
            progress(&format!("Checking {}", station.title()));
            subject.at_station_against(index, &self.limits).into_iter().find(is_wanted)
        });
        let on_camera_tour = || subject.on_camera_tour(&self.limits).into_iter().find(is_wanted);
        at_a_station.or_else(|| self.groups.contains(&"third_person").then(on_camera_tour)?)
    }
}

/// The values in which two tunings differ.
pub fn changes(from: &Tuning, to: &Tuning) -> Vec<Changed> {
    let each = Param::all().map(|it| Changed { field: it.name, from: it.of(from), to: it.of(to) });
    each.filter(|change| change.from != change.to).collect()
}
