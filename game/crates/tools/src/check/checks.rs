//! Checks: each compares a measured value with a limit.

use std::{fmt, sync::Arc};

use footwork_input::Device;
use serde::Serialize;

use super::{
    command_log::{LatestRun, Replay},
    ids,
    limits::{Entry, Limits, Rule},
    series::{Reading, Series},
};
use crate::scenario::Recording;

/// Allows for rounding error when a value is compared with its limit.
pub(super) const TOLERANCE: f64 = 1e-9;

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
    /// A limits file says that it does not apply. It is still measured.
    Waived,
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
    pub(super) fn room(self, value: f64) -> f64 {
        match self {
            Self::AtMost(limit) | Self::Under(limit) => limit - value,
            Self::AtLeast(limit) | Self::Over(limit) => value - limit,
            Self::Exactly(limit) => -(value - limit).abs(),
            Self::Between(low, high) => (value - low).min(high - value),
            Self::None(()) => 0.0,
        }
    }

    fn allows(self, value: f64) -> bool {
        let is_strict = matches!(self, Self::Under(_) | Self::Over(_));
        self.room(value) >= if is_strict { TOLERANCE } else { -TOLERANCE }
    }
}

impl fmt::Display for Limit {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        // A whole number of ticks, in seconds, has endless decimals.
        let short = |limit: &f64| (limit * 1e6).round() / 1e6;
        match self {
            Self::AtMost(limit) => write!(f, "at most {}", short(limit)),
            Self::AtLeast(limit) => write!(f, "at least {}", short(limit)),
            Self::Under(limit) => write!(f, "under {}", short(limit)),
            Self::Over(limit) => write!(f, "over {}", short(limit)),
            Self::Exactly(limit) => write!(f, "exactly {}", short(limit)),
            Self::Between(low, high) => write!(f, "{} to {}", short(low), short(high)),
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
    /// The reason that it is waived.
    #[serde(skip_serializing_if = "Option::is_none")]
    waiver: Option<String>,
    /// The limit that a limits file has replaced.
    #[serde(skip_serializing_if = "Option::is_none")]
    default_limit: Option<Limit>,
    /// The file that waived it or changed its limit.
    #[serde(skip_serializing_if = "Option::is_none")]
    limits_file: Option<String>,
    #[serde(skip)]
    station: Option<usize>,
    #[serde(skip)]
    pub(super) is_meant_to_be_at_limit: bool,
    /// That run's commands.
    #[serde(skip)]
    pub(super) take: Option<Arc<Replay>>,
    /// What its value was worked out from. A yes-or-no check has nothing.
    #[serde(skip)]
    pub(super) series: Option<Arc<Series>>,
}

impl Check {
    /// The index of the station where it was measured, in the level's list.
    pub fn station(&self) -> Option<usize> {
        self.station
    }

    #[doc(hidden)]
    pub fn group(&self) -> &str {
        ids::group(&self.id)
    }

    /// The measured value as text, with its unit.
    pub fn measured_text(&self) -> String {
        match self.measured {
            Some(value) => {
                format!("{} {}", (value * 100.0).round() / 100.0 + 0.0, self.unit).trim().to_owned()
            }
            None if self.limit == Limit::None(()) => String::new(),
            None => "not reached".to_owned(),
        }
    }

    /// The limit as text, with its unit.
    pub fn limit_text(&self) -> String {
        format!("{} {}", self.limit, self.unit).trim().to_owned()
    }

    /// What a limits file did to it: the reason for its waiver, or the limit that it replaced.
    #[doc(hidden)]
    pub fn limit_note(&self) -> Option<String> {
        let default = |limit| format!("Default limit: {limit} {}", self.unit).trim().to_owned();
        let waiver = self.waiver.as_ref().map(|reason| format!("Waived: {reason}"));
        waiver.or_else(|| self.default_limit.map(default))
    }

    fn room(&self) -> f64 {
        self.measured.map_or(f64::MIN, |value| self.limit.room(value))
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
    is_meant_to_be_at_limit: bool,
}

impl Measure {
    pub const fn new(
        name: &'static str,
        limit: Limit,
        unit: &'static str,
        what: &'static str,
    ) -> Self {
        Self { name, limit, unit, what, is_meant_to_be_at_limit: false }
    }

    /// The right value is the limit itself, so a check that is there is not a tight one.
    pub const fn meant_to_be_at_limit(self) -> Self {
        Self { is_meant_to_be_at_limit: true, ..self }
    }
}

/// Collects checks, keeping the worst run of each.
pub(super) struct Checks<'a> {
    limits: &'a Limits,
    latest: LatestRun,
    /// The device that the runs being recorded are played with.
    pub device: Device,
    finished: Vec<Check>,
    current: Vec<Check>,
}

impl<'a> Checks<'a> {
    pub fn new(limits: &'a Limits, latest: &LatestRun) -> Self {
        let (device, finished, current) = Default::default();
        Self { limits, latest: latest.clone(), device, finished, current }
    }

    /// Records a run, with the commands of the [`LatestRun`] as its replay.
    pub fn record(
        &mut self,
        prefix: &str,
        measure: Measure,
        reading: impl Into<Reading>,
        case: impl fmt::Display,
    ) {
        let latest = self.latest.clone();
        if let Some(worst) = self.keep_if_worst((prefix, measure), reading.into(), case) {
            worst.take = latest.replay();
        }
    }

    /// Records a run that has a recording of its own, which is kept only if the run fails.
    pub fn record_with_replay(
        &mut self,
        id: (&str, Measure),
        reading: impl Into<Reading>,
        case: &str,
        recording: Option<&Recording>,
    ) {
        if let Some(worst) = self.keep_if_worst(id, reading.into(), case) {
            let recording = recording.filter(|_| worst.verdict == Verdict::Fail);
            worst.take = recording.map(|it| Arc::new(Replay::Recorded(Box::new(it.clone()))));
        }
    }

    /// Judges a run. If it is the check's worst so far, it is kept, and returned to be given its replay.
    fn keep_if_worst(
        &mut self,
        (prefix, measure): (&str, Measure),
        reading: Reading,
        case: impl fmt::Display,
    ) -> Option<&mut Check> {
        let device = if self.device == Device::Pad { ", gamepad" } else { "" };
        let mut check = self.new_check(prefix, measure);
        check.measured = reading.value.filter(|value| value.is_finite());
        check.series = reading.series.map(Arc::new);
        check.case = format!("{case}{device}");
        if check.verdict == Verdict::Fail && check.measured.is_some_and(|it| check.limit.allows(it))
        {
            check.verdict = Verdict::Pass;
        }
        let Some(index) = self.current.iter().position(|other| other.id == check.id) else {
            self.current.push(check);
            return self.current.last_mut();
        };
        let worst = &mut self.current[index];
        (check.room() < worst.room()).then(|| {
            *worst = check;
            worst
        })
    }

    /// Records that a run could not be played, so that it has no value and no replay.
    pub fn record_unplayed(&mut self, prefix: &str, measure: Measure, cause: impl fmt::Display) {
        self.latest.clear();
        self.record(prefix, measure, None, cause);
    }

    /// Adds a check that only a person can judge.
    pub fn leave_to_a_person(&mut self, prefix: &str, name: &'static str, what: &'static str) {
        let mut check = self.new_check(prefix, Measure::new(name, Limit::None(()), "", what));
        if check.verdict == Verdict::Fail {
            check.verdict = Verdict::NeedsPerson;
        }
        self.current.push(check);
    }

    /// A check that has not been measured, with the limit or the waiver that a file gives it.
    fn new_check(&self, prefix: &str, measure: Measure) -> Check {
        let Measure { name, limit, unit, what, is_meant_to_be_at_limit } = measure;
        let id = format!("{prefix}.{name}");
        debug_assert!(
            ids::is_listed(&id),
            "add `{id}` to `IDS`, so that a limits file can name it"
        );
        let entry = self.limits.entry_for([&id, &self.numbered(&id)]);
        let mut check = Check {
            id,
            verdict: Verdict::Fail,
            measured: None,
            limit,
            unit,
            what,
            case: String::new(),
            waiver: None,
            default_limit: None,
            limits_file: entry.map(Entry::file),
            station: None,
            is_meant_to_be_at_limit,
            take: None,
            series: None,
        };
        match entry.map(|entry| &entry.rule) {
            Some(Rule::Limit(changed)) => {
                (check.limit, check.default_limit) = (*changed, Some(limit));
                check.is_meant_to_be_at_limit = false;
            }
            Some(Rule::Waived { reason }) => {
                (check.verdict, check.waiver) = (Verdict::Waived, Some(reason.clone()))
            }
            None => {}
        }
        check
    }

    /// An id with a number after it, if an earlier copy of the station has taken it.
    fn numbered(&self, id: &str) -> String {
        let mut ids =
            std::iter::once(id.to_owned()).chain((2..).map(|copy| format!("{id}.{copy}")));
        ids.find(|id| self.finished.iter().all(|other| other.id != *id)).unwrap_or_default()
    }

    /// Ends one station's checks.
    pub fn finish_station(&mut self, station: Option<usize>) {
        self.latest.clear();
        for check in std::mem::take(&mut self.current) {
            self.finished.push(Check { id: self.numbered(&check.id), station, ..check });
        }
    }

    pub fn into_vec(mut self) -> Vec<Check> {
        self.finish_station(None);
        self.finished
    }
}
