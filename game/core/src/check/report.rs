//! The checklist's result, as JSON and as a table.

use std::fmt;

use serde::Serialize;

use super::{Line, Verdict};

/// Every line of the checklist. It displays as a table.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Report {
    /// In the checklist's order.
    pub lines: Vec<Line>,
}

impl Report {
    /// The lines that failed.
    pub fn failures(&self) -> impl Iterator<Item = &Line> {
        self.with_verdict(Verdict::Fail)
    }

    fn with_verdict(&self, verdict: Verdict) -> impl Iterator<Item = &Line> {
        self.lines.iter().filter(move |line| line.verdict == verdict)
    }
}

impl fmt::Display for Report {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let width = self.lines.iter().map(|line| line.id.chars().count()).max().unwrap_or_default();
        let mut row = |[verdict, id, measured, limit, what]: [&str; 5]| {
            let text = format!("{verdict:<6}  {id:<width$}  {measured:>12}  {limit:<17}  {what}");
            writeln!(f, "{}", text.trim_end())
        };
        row(["", "LINE", "MEASURED", "LIMIT", "WHAT"])?;
        for group in self.lines.chunk_by(|a, b| a.group() == b.group()) {
            row([""; 5])?;
            for line in group {
                let verdict = match line.verdict {
                    Verdict::Pass => "pass",
                    Verdict::Fail => "FAIL",
                    Verdict::NeedsPerson => "person",
                };
                row([verdict, &line.id, &line.measured_text(), &line.limit_text(), &what(line)])?;
            }
        }
        let [passed, failed, open] = [Verdict::Pass, Verdict::Fail, Verdict::NeedsPerson]
            .map(|verdict| self.with_verdict(verdict).count());
        write!(f, "\nLines: {passed} pass, {failed} fail, {open} for a person to judge.")?;
        self.failures().try_for_each(|line| write!(f, "\nFailed: {}", line.id))
    }
}

fn what(line: &Line) -> String {
    match line.verdict {
        Verdict::Fail => format!("{} ({})", line.what, line.case),
        _ => line.what.to_owned(),
    }
}
