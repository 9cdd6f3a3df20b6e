//! The checklist as a report to hand round.

use std::fmt;

use super::{Checklist, Ticked};
use crate::{
    camera::View,
    check::{TOPICS, Verdict},
};

pub(super) struct Report<'a>(pub &'a Checklist);

impl fmt::Display for Report<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (list, basis) = (self.0, &self.0.basis);
        writeln!(f, "# Feel checklist\n")?;
        writeln!(f, "Level: {}. Tuning: {}.\n", plain(&basis.level), plain(&basis.tuning))?;

        head(f, &["Line", "First person", "Third person", "Measured", "What is judged"])?;
        for topic in &TOPICS {
            let [first, third] =
                [View::FirstPerson, View::ThirdPerson].map(|view| match list.ticked(topic, view) {
                    _ if !topic.views.contains(&view) => String::new(),
                    Ticked::Yes => "Ticked".to_owned(),
                    Ticked::No => "Not ticked".to_owned(),
                    Ticked::Stale(then) => format!("Stale: {}", list.staleness(then)),
                });
            let measured = list.measured(list.lines(topic)).label();
            row(f, &[topic.title, &first, &third, &measured, topic.claim])?;
        }

        writeln!(f, "\n## Measurements\n")?;
        head(f, &["Line", "Verdict", "Measured", "Limit", "What"])?;
        for line in TOPICS.iter().flat_map(|topic| list.lines(topic)) {
            let verdict = match line.verdict {
                Verdict::Pass => "Passes",
                Verdict::Fail => "Fails",
                Verdict::NeedsPerson => continue,
            };
            row(f, &[&line.id, verdict, &line.measured_text(), &line.limit_text(), line.what])?;
        }

        writeln!(f, "\n## Tuning\n")?;
        head(f, &["Name", "Value"])?;
        basis.values.iter().try_for_each(|(name, value)| row(f, &[name, &value.to_string()]))
    }
}

fn head(f: &mut fmt::Formatter<'_>, titles: &[&str]) -> fmt::Result {
    row(f, titles)?;
    writeln!(f, "|{}", "---|".repeat(titles.len()))
}

fn row(f: &mut fmt::Formatter<'_>, cells: &[&str]) -> fmt::Result {
    cells.iter().try_for_each(|cell| write!(f, "| {} ", plain(cell)))?;
    writeln!(f, "|")
}

/// A name from a scene or a file stays text, whatever is in it.
fn plain(text: &str) -> String {
    let escaped = text.chars().map(|letter| match letter {
        '\\' | '|' | '<' | '[' | '*' | '`' | '&' => format!("\\{letter}"),
        _ if letter.is_control() => " ".to_owned(),
        _ => letter.to_string(),
    });
    escaped.collect()
}
