//! Margins: how near a check is to its limit, on a scale that all checks share.

use std::{cmp::Ordering, fmt};

use super::{Check, Limit, Verdict, checks::TOLERANCE};

/// A limit of zero has no size, so a length is compared with this many centimetres instead, and any
/// other value with one of its unit.
const ZERO_LIMIT_CM: f64 = 10.0;

/// How much room a check has left. It displays as short text: `+12%`, `-3 cm`, `met` or `missed`.
#[doc(hidden)]
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Margin(Room);

/// Amounts are positive inside the limit.
#[derive(Clone, Copy, Debug, PartialEq)]
enum Room {
    /// A fraction of the limit, or of half the width of a range.
    Relative(f64),
    /// The distance from a limit of zero.
    Absolute {
        amount: f64,
        unit: &'static str,
    },
    /// The check can do no better: the answer is right, or no fault was counted.
    Met,
    /// A yes-or-no check has the wrong answer.
    Missed,
    Unmeasured,
}

impl Margin {
    /// The room as a fraction of the limit: 0 at the limit, and negative outside it. A check that is
    /// simply met gives 1, and one that is missed or was not measured gives -1.
    pub fn fraction(self) -> f64 {
        match self.0 {
            Room::Relative(fraction) => fraction,
            Room::Absolute { amount, unit: "cm" } => amount / ZERO_LIMIT_CM,
            Room::Absolute { amount, .. } => amount,
            Room::Met => 1.0,
            Room::Missed | Room::Unmeasured => -1.0,
        }
    }

    /// Orders margins from the tightest. Nothing is tighter than no value, or safer than `Met`.
    fn rank(self) -> f64 {
        match self.0 {
            Room::Unmeasured => f64::MIN,
            Room::Met => f64::MAX,
            _ => self.fraction(),
        }
    }
}

impl fmt::Display for Margin {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&match self.0 {
            Room::Relative(0.0) | Room::Absolute { amount: 0.0, .. } => "at limit".to_owned(),
            Room::Relative(fraction) => format!("{}%", signed(100.0 * fraction)),
            Room::Absolute { amount, unit } => format!("{} {unit}", signed(amount)).trim().into(),
            Room::Met => "met".to_owned(),
            Room::Missed => "missed".to_owned(),
            Room::Unmeasured => "no value".to_owned(),
        })
    }
}

/// A number with its sign, and with enough decimals for two digits, so that it is never shown as 0.
fn signed(number: f64) -> String {
    let decimals = (1.0 - libm::log10(number.abs()).floor()).max(0.0) as usize;
    let text = format!("{number:+.decimals$}");
    if decimals == 0 { text } else { text.trim_end_matches('0').trim_end_matches('.').to_owned() }
}

impl Check {
    /// How near it is to its limit; `None` if only a person can judge it. A waived check has one too.
    #[doc(hidden)]
    pub fn margin(&self) -> Option<Margin> {
        let size = self.limit.size().filter(|_| self.verdict != Verdict::NeedsPerson)?;
        let Some(value) = self.measured else { return Some(Margin(Room::Unmeasured)) };
        let amount = Some(self.limit.room(value)).filter(|it| it.abs() > TOLERANCE).unwrap_or(0.0);
        let can_do_no_better = match self.limit {
            Limit::Exactly(_) => true,
            Limit::Under(_) | Limit::Over(_) => false,
            _ => size == 0.0 || self.is_meant_to_be_at_limit,
        };
        Some(Margin(match self.limit {
            _ if can_do_no_better && amount == 0.0 => Room::Met,
            Limit::Exactly(_) if self.unit.is_empty() => Room::Missed,
            _ if size == 0.0 => Room::Absolute { amount, unit: self.unit },
            _ => Room::Relative(amount / size),
        }))
    }

    /// Failures come first, then passes, waived checks and those for a person, each from the tightest.
    pub(super) fn cmp_tightness(&self, other: &Self) -> Ordering {
        let order = [Verdict::Fail, Verdict::Pass, Verdict::Waived, Verdict::NeedsPerson];
        let [a, b] = [self, other].map(|check| {
            let group = order.iter().position(|verdict| *verdict == check.verdict);
            (group, check.margin().map_or(f64::INFINITY, Margin::rank))
        });
        a.0.cmp(&b.0).then(a.1.total_cmp(&b.1))
    }
}

impl Limit {
    /// What a margin is a fraction of.
    fn size(self) -> Option<f64> {
        match self {
            Self::AtMost(limit)
            | Self::AtLeast(limit)
            | Self::Under(limit)
            | Self::Over(limit)
            | Self::Exactly(limit) => Some(limit.abs()),
            Self::Between(low, high) => Some((high - low) / 2.0),
            Self::None(()) => None,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::{
        super::{
            Limits, Report,
            checks::{Checks, Measure},
            command_log::LatestRun,
        },
        *,
    };

    fn recorded(measure: Measure, value: Option<f64>) -> Check {
        let limits = Limits::default();
        let mut checks = Checks::new(&limits, &LatestRun::default());
        checks.record("stopping", measure, value, "");
        checks.into_vec().remove(0)
    }

    fn check(limit: Limit, unit: &'static str, value: impl Into<Option<f64>>) -> Check {
        recorded(Measure::new("walk", limit, unit, ""), value.into())
    }

    #[track_caller]
    fn assert_margin(check: Check, text: &str, fraction: f64) {
        let margin = check.margin().unwrap();
        assert_eq!(margin.to_string(), text);
        footwork_testing::assert_near(margin.fraction(), fraction, 1e-9);
    }

    #[test]
    fn a_margin_is_a_fraction_of_the_limit_or_of_half_a_range() {
        assert_margin(check(Limit::Under(60.0), "cm", 45.0), "+25%", 0.25);
        assert_margin(check(Limit::AtLeast(80.0), "%", 78.0), "-2.5%", -0.025);
        assert_margin(check(Limit::AtMost(-10.0), "cm", -30.0), "+200%", 2.0);
        assert_margin(check(Limit::Between(70.0, 90.0), "%", 80.0), "+100%", 1.0);
        assert_margin(check(Limit::Between(70.0, 90.0), "%", 91.0), "-10%", -0.1);
        assert_margin(check(Limit::Exactly(0.2), "s", 0.3), "-50%", -0.5);
        assert_margin(check(Limit::AtLeast(4.0), "ticks", 4.0), "at limit", 0.0);
        assert_margin(check(Limit::AtMost(100.0), "cm", 100.001), "-0.001%", -1e-5);
    }

    #[test]
    fn a_margin_to_a_limit_of_zero_is_shown_in_the_checks_unit() {
        assert_margin(check(Limit::Over(0.0), "cm", 2.5), "+2.5 cm", 0.25);
        assert_margin(check(Limit::Over(0.0), "cm", 0.0), "at limit", 0.0);
        assert_margin(check(Limit::AtMost(0.0), "ticks", 3.0), "-3 ticks", -3.0);
        assert_margin(check(Limit::AtMost(0.0), "", 20.0), "-20", -20.0);
    }

    #[test]
    fn a_check_that_can_do_no_better_is_met_and_not_tight() {
        assert_margin(check(Limit::AtMost(0.0), "ticks", 0.0), "met", 1.0);
        assert_margin(check(Limit::Exactly(0.3), "s", 0.1 + 0.2), "met", 1.0);
        assert_margin(check(Limit::Exactly(1.0), "", 1.0), "met", 1.0);
        assert_margin(check(Limit::Exactly(1.0), "", 0.0), "missed", -1.0);
        let window = Measure::new("walk", Limit::AtLeast(6.0), "ticks", "").meant_to_be_at_limit();
        assert_margin(recorded(window, Some(6.0)), "met", 1.0);
        assert_margin(recorded(window, Some(3.0)), "-50%", -0.5);
    }

    #[test]
    fn failures_are_listed_first_and_checks_that_cannot_fail_last() {
        let with = |verdict, mut check: Check| {
            check.verdict = verdict;
            check
        };
        let expected = [
            check(Limit::Under(60.0), "cm", None),
            check(Limit::Under(60.0), "cm", 600.0),
            check(Limit::Exactly(1.0), "", 0.0),
            check(Limit::Under(60.0), "cm", 60.0),
            check(Limit::AtMost(60.0), "cm", 60.0),
            check(Limit::Over(0.0), "cm", 1.0),
            check(Limit::AtLeast(1.0), "ticks", 30.0),
            check(Limit::AtMost(0.0), "ticks", 0.0),
            with(Verdict::Waived, check(Limit::Under(60.0), "cm", 90.0)),
            with(Verdict::NeedsPerson, check(Limit::None(()), "", None)),
        ];
        assert_eq!(expected[9].margin(), None);
        let lines = expected.iter().rev().cloned().collect();
        let report = Report { lines, limits_files: vec![], notices: vec![] };
        assert_eq!(report.tightest_first(), expected.iter().collect::<Vec<_>>());
    }
}
