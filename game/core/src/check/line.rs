//! One line of the checklist: a measured value against a limit.

use std::{fmt, sync::Arc};

use serde::Serialize;

use super::tape::{Deck, Take};
use crate::scenario::Recording;

/// Sums of tick lengths and the like may miss an inclusive limit by this much.
const ROUNDING: f64 = 1e-9;

/// How a line came out.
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
    /// There is no number for it.
    None(()),
}

impl Limit {
    /// How far inside the limit `value` is; negative outside it.
    fn margin(self, value: f64) -> f64 {
        match self {
            Self::AtMost(limit) => limit - value + ROUNDING,
            Self::AtLeast(limit) => value - limit + ROUNDING,
            Self::Under(limit) => limit - value - ROUNDING,
            Self::Over(limit) => value - limit - ROUNDING,
            Self::Exactly(limit) => ROUNDING - (value - limit).abs(),
            Self::Between(low, high) => (value - low).min(high - value) + ROUNDING,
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

/// One line of the report.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Line {
    /// Dotted, from the group down, such as `gaps.300.sprint`.
    pub id: String,
    /// How it came out.
    pub verdict: Verdict,
    /// The worst value over all its runs; `None` when a run never got as far as measuring it.
    pub measured: Option<f64>,
    /// What the value must be.
    #[serde(flatten)]
    pub limit: Limit,
    /// The unit of both.
    pub unit: &'static str,
    /// What was measured.
    pub what: &'static str,
    /// The run that gave the worst value.
    pub case: String,
    #[serde(skip)]
    station: Option<usize>,
    /// That run's commands.
    #[serde(skip)]
    pub(super) take: Option<Arc<Take>>,
}

impl Line {
    pub(super) fn for_a_person(id: &str, what: &'static str) -> Self {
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

    /// The place in the level's stations of the one that it was measured at.
    pub fn station(&self) -> Option<usize> {
        self.station
    }

    pub(crate) fn group(&self) -> &str {
        self.id.split('.').next().unwrap_or_default()
    }

    /// The measured value in words, with its unit.
    pub fn measured_text(&self) -> String {
        match (self.measured, self.verdict) {
            (Some(value), _) => {
                format!("{} {}", (value * 100.0).round() / 100.0 + 0.0, self.unit).trim().to_owned()
            }
            (None, Verdict::NeedsPerson) => String::new(),
            (None, _) => "not reached".to_owned(),
        }
    }

    /// The same for its limit.
    pub fn limit_text(&self) -> String {
        format!("{} {}", self.limit, self.unit).trim().to_owned()
    }

    pub(super) fn margin(&self) -> f64 {
        self.measured.map_or(f64::MIN, |value| self.limit.margin(value))
    }
}

/// What a line measures, whichever station it is measured at.
#[derive(Clone, Copy)]
pub(super) struct Measure {
    /// The end of the id.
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

/// Collects lines, keeping the worst run of each.
pub(super) struct Lines {
    deck: Deck,
    closed: Vec<Line>,
    open: Vec<Line>,
}

impl Lines {
    pub fn new(deck: &Deck) -> Self {
        Self { deck: deck.clone(), closed: Vec::new(), open: Vec::new() }
    }

    /// The value is of the run that was ticked or shown last.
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
        let mut line = Line {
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
        if line.margin() >= 0.0 {
            line.verdict = Verdict::Pass;
        }
        match self.open.iter_mut().find(|other| other.id == line.id) {
            Some(worst) if line.margin() < worst.margin() => {
                *worst = Line { take: self.deck.take(), ..line }
            }
            Some(_) => {}
            None => self.open.push(Line { take: self.deck.take(), ..line }),
        }
    }

    /// Gives the newest line this play to show, if it failed.
    pub fn blame(&mut self, play: Option<&Recording>) {
        if let Some(line) = self.open.last_mut().filter(|line| line.verdict == Verdict::Fail) {
            line.take = play.map(|it| Arc::new(Take::Recorded(Box::new(it.clone()))));
        }
    }

    /// Ends one station's lines. A copy of a station keeps lines of its own, with numbered ids.
    pub fn close_station(&mut self, station: Option<usize>) {
        self.deck.clear();
        for mut line in self.open.drain(..) {
            line.station = station;
            let id = line.id.clone();
            for copy in 2.. {
                if self.closed.iter().all(|other| other.id != line.id) {
                    break;
                }
                line.id = format!("{id}.{copy}");
            }
            self.closed.push(line);
        }
    }

    pub fn into_vec(mut self) -> Vec<Line> {
        self.close_station(None);
        self.closed
    }
}
