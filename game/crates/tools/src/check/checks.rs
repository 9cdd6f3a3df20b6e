//! Checks: each compares a measured value with a limit.

use std::{fmt, sync::Arc};

use serde::Serialize;

use super::command_log::{LatestRun, Replay};
use crate::scenario::Recording;

/// Allows for rounding error when a value is compared with its limit.
const TOLERANCE: f64 = 1e-9;

/// The result of a check.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Verdict {
    /// Within its limit.
    Pass,
    /// Outside its limit, or it could not be measured.
    Fail,
    /// Only a person can judge it.
    NeedsPerson,
}

/// What a measured value must be.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[serde(tag = "rule", content = "limit", rename_all = "snake_case")]
#[non_exhaustive]
#[expect(missing_docs, reason = "the names say it all")]
pub enum Limit {
    AtMost(f64),
    AtLeast(f64),
    Under(f64),
    Over(f64),
    Exactly(f64),
    Between(f64, f64),
    /// The check has no numeric limit.
    None(()),
}

impl Limit {
    /// How far inside the limit `value` is; negative outside it.
    fn margin(self, value: f64) -> f64 {
        match self {
            Self::AtMost(limit) => limit - value + TOLERANCE,
            Self::AtLeast(limit) => value - limit + TOLERANCE,
            Self::Under(limit) => limit - value - TOLERANCE,
            Self::Over(limit) => value - limit - TOLERANCE,
            Self::Exactly(limit) => TOLERANCE - (value - limit).abs(),
            Self::Between(low, high) => (value - low).min(high - value) + TOLERANCE,
            Self::None(()) => 0.0,
        }
    }
}

impl fmt::Display for Limit {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::AtMost(limit) => write!(f, "at most {limit}"),
            Self::AtLeast(limit) => write!(f, "at least {limit}"),
            Self::Under(limit) => write!(f, "under {limit}"),
            Self::Over(limit) => write!(f, "over {limit}"),
            Self::Exactly(limit) => write!(f, "exactly {limit}"),
            Self::Between(low, high) => write!(f, "{low} to {high}"),
            Self::None(()) => Ok(()),
        }
    }
}

/// One check in the report.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Check {
    /// A dotted path that starts with the group, such as `gaps.300.sprint`.
    pub id: String,
    /// Whether it passed.
    pub verdict: Verdict,
    /// The worst value over all its runs; `None` when a run never got as far as measuring it.
    pub measured: Option<f64>,
    /// What the value must be.
    #[serde(flatten)]
    pub limit: Limit,
    /// The unit of the value and the limit.
    pub unit: &'static str,
    /// What was measured.
    pub what: &'static str,
    /// The run that gave the worst value.
    pub case: String,
    #[serde(skip)]
    station: Option<usize>,
    /// That run's commands.
    #[serde(skip)]
    pub(super) take: Option<Arc<Replay>>,
}

impl Check {
    pub(super) fn manual(id: &str, what: &'static str) -> Self {
        let (id, case) = (id.to_owned(), String::new());
        Self {
            id,
            verdict: Verdict::NeedsPerson,
            measured: None,
            limit: Limit::None(()),
            unit: "",
            what,
            case,
            station: None,
            take: None,
        }
    }

    /// The index of the station where it was measured, in the level's list.
    pub fn station(&self) -> Option<usize> {
        self.station
    }

    #[doc(hidden)]
    pub fn group(&self) -> &str {
        self.id.split('.').next().unwrap_or_default()
    }

    /// The measured value as text, with its unit.
    pub fn measured_text(&self) -> String {
        match (self.measured, self.verdict) {
            (Some(value), _) => {
                format!("{} {}", (value * 100.0).round() / 100.0 + 0.0, self.unit).trim().to_owned()
            }
            (None, Verdict::NeedsPerson) => String::new(),
            (None, _) => "not reached".to_owned(),
        }
    }

    /// The limit as text, with its unit.
    pub fn limit_text(&self) -> String {
        format!("{} {}", self.limit, self.unit).trim().to_owned()
    }

    pub(super) fn margin(&self) -> f64 {
        self.measured.map_or(f64::MIN, |value| self.limit.margin(value))
    }
}

/// The definition of a check, shared by every station where it is measured.
#[derive(Clone, Copy)]
pub(super) struct Measure {
    /// The last part of the check's id.
    pub name: &'static str,
    pub limit: Limit,
    pub unit: &'static str,
    pub what: &'static str,
}

impl Measure {
    pub const fn new(
        name: &'static str,
        limit: Limit,
        unit: &'static str,
        what: &'static str,
    ) -> Self {
        Self { name, limit, unit, what }
    }
}

/// Collects checks, keeping the worst run of each.
pub(super) struct Checks {
    latest: LatestRun,
    finished: Vec<Check>,
    current: Vec<Check>,
}

impl Checks {
    pub fn new(latest: &LatestRun) -> Self {
        Self { latest: latest.clone(), finished: Vec::new(), current: Vec::new() }
    }

    /// Records a value, with the commands of the [`LatestRun`] as its replay.
    pub fn record(
        &mut self,
        prefix: &str,
        measure: Measure,
        value: impl Into<Option<f64>>,
        case: impl fmt::Display,
    ) {
        let Measure { name, limit, unit, what } = measure;
        let measured = value.into().filter(|value| value.is_finite());
        let id = format!("{prefix}.{name}");
        let mut check = Check {
            id,
            verdict: Verdict::Fail,
            measured,
            limit,
            unit,
            what,
            case: case.to_string(),
            station: None,
            take: None,
        };
        if check.margin() >= 0.0 {
            check.verdict = Verdict::Pass;
        }
        match self.current.iter_mut().find(|other| other.id == check.id) {
            Some(worst) if check.margin() < worst.margin() => {
                *worst = Check { take: self.latest.replay(), ..check }
            }
            Some(_) => {}
            None => self.current.push(Check { take: self.latest.replay(), ..check }),
        }
    }

    /// Sets the newest check's replay, if that check failed.
    pub fn attach_replay(&mut self, recording: Option<&Recording>) {
        if let Some(check) = self.current.last_mut().filter(|check| check.verdict == Verdict::Fail)
        {
            check.take = recording.map(|it| Arc::new(Replay::Recorded(Box::new(it.clone()))));
        }
    }

    /// Ends one station's checks. If an id is already taken, as by a copy of the station, it gets a
    /// number.
    pub fn finish_station(&mut self, station: Option<usize>) {
        self.latest.clear();
        for mut check in self.current.drain(..) {
            check.station = station;
            let id = check.id.clone();
            for copy in 2.. {
                if self.finished.iter().all(|other| other.id != check.id) {
                    break;
                }
                check.id = format!("{id}.{copy}");
            }
            self.finished.push(check);
        }
    }

    pub fn into_vec(mut self) -> Vec<Check> {
        self.finish_station(None);
        self.finished
    }
}
