//! Evaluates one expectation, tick by tick.

use super::{
    TraceLine,
    expect::{Condition, EventCount, Expectation},
};
use crate::soak::Fault;

/// The state of one expectation during a run.
pub(super) struct Evaluator<'a> {
    expected: &'a Expectation,
    violation: Option<String>,
    /// The ticks on which it held, or the events counted.
    count: u64,
    /// The lowest and highest value of each number.
    extremes: Vec<[f64; 2]>,
}

impl<'a> Evaluator<'a> {
    pub fn new(expected: &'a Expectation) -> Self {
        Self { expected, violation: None, count: 0, extremes: Vec::new() }
    }

    pub fn observe(&mut self, step: usize, line: &TraceLine, fault: Option<&Fault>) {
        if self.expected.step().is_some_and(|wanted| wanted != step) {
            return;
        }
        match self.expected {
            Expectation::Always(on) => {
                self.violation = self.violation.take().or_else(|| on.violation(line))
            }
            Expectation::End(on) => self.violation = on.violation(line),
            Expectation::Ever(on) => self.count += u64::from(on.violation(line).is_none()),
            Expectation::Steady(on) => {
                self.extremes.resize(on.numbers().count(), [f64::MAX, f64::MIN]);
                for (condition, [low, high]) in on.numbers().zip(&mut self.extremes) {
                    let value = (condition.read)(line);
                    (*low, *high) = (low.min(value), high.max(value));
                }
            }
            Expectation::Count(EventCount { event, .. }) => {
                self.count +=
                    line.events.iter().filter(|happened| happened.name() == event).count() as u64;
            }
            Expectation::Sound => {
                let describe = || fault.map(|fault| format!("at tick {} {fault}", line.tick));
                self.violation = self.violation.take().or_else(describe);
            }
        }
    }

    pub fn failure(&self) -> Option<String> {
        match self.expected {
            Expectation::Always(_) | Expectation::End(_) | Expectation::Sound => {
                self.violation.clone()
            }
            Expectation::Ever(_) => {
                (self.count == 0).then(|| "there is no tick on which this holds".to_owned())
            }
            Expectation::Steady(on) => on.numbers().zip(&self.extremes).find_map(
                |(Condition { name, bound, .. }, [low, high])| {
                    (!bound.range().contains(&(high - low)))
                        .then(|| format!("`{name}` varies by {:.5}, not {bound}", high - low))
                },
            ),
            Expectation::Count(EventCount { event, times, .. }) => {
                (!times.range().contains(&(self.count as f64)))
                    .then(|| format!("`{event}` happens {} times, not {times}", self.count))
            }
        }
    }
}
