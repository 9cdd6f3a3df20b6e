//! The checklist's result, as JSON and as a table.

use std::fmt;

use serde::Serialize;

use super::{Check, Verdict};

/// The result of every check. It displays as a table.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Report {
    /// The checks, in the checklist's order.
    pub lines: Vec<Check>,
    /// The limits files that were read, in the order that they apply.
    #[doc(hidden)]
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub limits_files: Vec<String>,
    /// Their entries that match no check.
    #[doc(hidden)]
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub notices: Vec<String>,
}

impl Report {
    /// The checks that failed.
    pub fn failures(&self) -> impl Iterator<Item = &Check> {
        self.with_verdict(Verdict::Fail)
    }

    /// The checks that a limits file waives.
    pub(crate) fn waived(&self) -> impl Iterator<Item = &Check> {
        self.with_verdict(Verdict::Waived)
    }

    /// Every check, from the one with the least [margin](Check::margin). Failures come first, and
    /// waived checks and those for a person last. Ties keep the checklist's order.
    #[doc(hidden)]
    pub fn tightest_first(&self) -> Vec<&Check> {
        let mut checks: Vec<_> = self.lines.iter().collect();
        checks.sort_by(|a, b| a.cmp_tightness(b));
        checks
    }

    /// A line that names the limits files, if there are any, and a line for each notice.
    #[doc(hidden)]
    pub fn limits_summary(&self) -> impl Iterator<Item = String> {
        let files = Some(self.limits_files.join(", ")).filter(|it| !it.is_empty());
        let notices = self.notices.iter().map(|notice| format!("Notice: {notice}"));
        files.map(|files| format!("Limits: {files}")).into_iter().chain(notices)
    }

    fn with_verdict(&self, verdict: Verdict) -> impl Iterator<Item = &Check> {
        self.lines.iter().filter(move |it| it.verdict == verdict)
    }
}

impl fmt::Display for Report {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let width = self.lines.iter().map(|it| it.id.chars().count()).max().unwrap_or_default();
        let mut row = |[verdict, id, measured, limit, what]: [&str; 5]| {
            let text = format!("{verdict:<6}  {id:<width$}  {measured:>12}  {limit:<17}  {what}");
            writeln!(f, "{}", text.trim_end())
        };
        row(["", "LINE", "MEASURED", "LIMIT", "WHAT"])?;
        for group in self.lines.chunk_by(|a, b| a.group() == b.group()) {
            row([""; 5])?;
            for it in group {
                let verdict = match it.verdict {
                    Verdict::Pass => "pass",
                    Verdict::Fail => "FAIL",
                    Verdict::NeedsPerson => "person",
                    Verdict::Waived => "waived",
                };
                row([verdict, &it.id, &it.measured_text(), &it.limit_text(), &what(it)])?;
            }
        }
        let [passed, failed, manual] = [Verdict::Pass, Verdict::Fail, Verdict::NeedsPerson]
            .map(|verdict| self.with_verdict(verdict).count());
        let waived = match self.waived().count() {
            0 => String::new(),
            count => format!(" {count} waived,"),
        };
        self.limits_summary().try_for_each(|line| write!(f, "\n{line}"))?;
        write!(
            f,
            "\nLines: {passed} pass, {failed} fail,{waived} {manual} for a person to judge."
        )?;
        self.failures().try_for_each(|it| write!(f, "\nFailed: {}", it.id))
    }
}

fn what(check: &Check) -> String {
    let note = check.limit_note().map(|note| format!(". {note}")).unwrap_or_default();
    match check.verdict {
        Verdict::Fail => format!("{} ({}){note}", check.what, check.case),
        _ => format!("{}{note}", check.what),
    }
}
