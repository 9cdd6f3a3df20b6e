//! From outcomes to the nearest tuning that has them.
//!
//! Outcomes that are lengths or times are met together, by [`projection`]. Any other line of the
//! checklist that then fails is mended by the least change of one value, and the two take turns.
//! Nearness is the sum of the squared logarithms of the ratios by which values change.

mod goal;
mod projection;
mod repair;
mod values;

#[cfg(test)]
mod tests;

pub use goal::Goal;

use std::fmt;

use serde::Serialize;

use crate::{
    check::{Line, Subject, TOPICS, Verdict},
    files,
    metrics::Metric,
    movement::{Loadout, Tuning},
};
use projection::Search;
use values::Value;

/// It gives up after mending this many lines.
const MOST_ROUNDS: usize = 24;

/// What is asked for.
#[derive(Clone, Debug, Default)]
pub struct Brief {
    goals: Vec<Goal>,
    groups: Vec<&'static str>,
    kept: Vec<Value>,
}

/// A value that was changed.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Changed {
    /// Its name in a tuning file.
    pub field: &'static str,
    /// What it was.
    pub from: f64,
    /// What it is.
    pub to: f64,
}

/// Outcomes that no tuning was found for, though one is for any fewer of them.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Conflict {
    /// Each of them, and the nearest that it came.
    pub outcomes: Vec<String>,
    /// The kept values that they depend on.
    pub kept: Vec<&'static str>,
}

impl fmt::Display for Conflict {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let together = if self.outcomes.len() > 1 { " together" } else { "" };
        write!(f, "This cannot be done{together}:\n  {}", self.outcomes.join("\n  "))?;
        match &self.kept[..] {
            [] => Ok(()),
            kept => write!(f, "\n  It is decided by what is kept: {}.", kept.join(", ")),
        }
    }
}

impl Brief {
    /// Asks for a figure.
    pub fn want(&mut self, goal: Goal) {
        self.goals.push(goal);
    }

    /// Asks for a group of the checklist's lines to pass, or for `all` that depend on the tuning.
    pub fn pass(&mut self, group: &str) -> Result<(), String> {
        let known =
            TOPICS.iter().map(|topic| topic.id).filter(|id| !["network", "comfort"].contains(id));
        let (known, before): (Vec<_>, _) = (known.collect(), self.groups.len());
        self.groups.extend(known.iter().filter(|id| group == "all" || group == **id));
        (self.groups.len() > before)
            .then_some(())
            .ok_or_else(|| files::unknown("group", group, &known))
    }

    /// Keeps a value as it is, or all that are under a heading such as `speeds`.
    pub fn keep(&mut self, name: &str) -> Result<(), String> {
        self.kept.extend(Value::named(name)?);
        Ok(())
    }

    /// Whether nothing has been asked for.
    pub fn is_empty(&self) -> bool {
        self.goals.is_empty() && self.groups.is_empty()
    }

    /// The figures that have been asked for.
    pub fn metrics(&self) -> impl Iterator<Item = Metric> {
        self.goals.iter().map(|goal| goal.metric)
    }

    /// The tuning nearest to the subject's that meets it. `progress` is told of each stage.
    pub fn solve(
        &self,
        subject: Subject,
        progress: &dyn Fn(&str),
    ) -> Result<Tuning, Vec<Conflict>> {
        let mut goals = self.goals.clone();
        goals.extend(Goal::of_checklist(subject.level, &self.groups));
        let (start, mut fixed) = (&subject.loadout.tuning, self.kept.clone());
        let (mut anchor, mut stuck) = (start.clone(), Vec::<String>::new());
        for _ in 0..MOST_ROUNDS {
            let search =
                Search { loadout: subject.loadout, anchor: &anchor, fixed: &fixed, progress };
            let tuning =
                search.meet(&goals).map_err(|_| search.conflicts(&goals, &self.kept, &stuck))?;
            let loadout = Loadout { tuning, ..subject.loadout.clone() };
            let trial = Subject { loadout: &loadout, ..subject };
            let Some(failed) = self.first_failure(trial, progress) else {
                return Ok(loadout.tuning);
            };
            progress(&format!("Mending {}", failed.id));
            stuck.push(format!(
                "{} must pass: {}, {}",
                failed.id,
                failed.what,
                failed.limit_text()
            ));
            let Some((value, mended)) = repair::mend(trial, &failed, &anchor, &self.kept) else {
                let nearest = format!(
                    "{}. No change of one value mends it; it is {}",
                    stuck.pop().unwrap_or_default(),
                    failed.measured_text()
                );
                let kept = repair::culprits(trial, &failed, &self.kept);
                return Err(vec![Conflict { outcomes: vec![nearest], kept }]);
            };
            anchor = value.set(&anchor, mended);
            fixed.push(value);
        }
        stuck.sort();
        stuck.dedup();
        Err(vec![Conflict { outcomes: stuck, kept: Vec::new() }])
    }

    fn first_failure(&self, subject: Subject, progress: &dyn Fn(&str)) -> Option<Line> {
        let is_wanted =
            |line: &Line| line.verdict == Verdict::Fail && self.groups.contains(&line.group());
        let topics = || TOPICS.iter().filter(|topic| self.groups.contains(&topic.id));
        let stations = subject.level.stations.iter().enumerate();
        let mut stations =
            stations.filter(|it| topics().any(|topic| topic.is_proved_at(it.1.claim)));
        let at_a_station = stations.find_map(|(index, station)| {
            progress(&format!("Checking {}", station.title()));
            subject.at_station(index).into_iter().find(is_wanted)
        });
        let on_the_tour = || subject.on_the_tour().into_iter().find(is_wanted);
        at_a_station.or_else(|| self.groups.contains(&"third_person").then(on_the_tour)?)
    }
}

/// The values in which two tunings differ.
pub fn changes(from: &Tuning, to: &Tuning) -> Vec<Changed> {
    let each = Value::all().map(|it| Changed { field: it.name, from: it.of(from), to: it.of(to) });
    each.filter(|change| change.from != change.to).collect()
}
