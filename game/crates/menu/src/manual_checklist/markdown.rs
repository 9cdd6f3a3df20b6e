//! Exports the checklist as a Markdown report.

use std::fmt;

use footwork_camera::View;
use footwork_tools::check::{TOPICS, Verdict};

use super::{Checked, Checklist};

pub(super) struct MarkdownReport<'a>(pub &'a Checklist);

impl fmt::Display for MarkdownReport<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (list, snapshot) = (self.0, &self.0.snapshot);
        writeln!(f, "# Feel checklist\n")?;
        writeln!(f, "Level: {}. Tuning: {}.\n", escape(&snapshot.level), escape(&snapshot.tuning))?;

        head(f, &["Line", "First person", "Third person", "Measured", "What is judged"])?;
        for topic in &TOPICS {
            let [first, third] = [View::FirstPerson, View::ThirdPerson].map(|view| {
                match list.checked(topic, view) {
                    _ if !topic.views.contains(&view) => String::new(),
                    Checked::Yes => "Ticked".to_owned(),
                    Checked::No => "Not ticked".to_owned(),
                    Checked::Stale(then) => format!("Stale: {}", list.stale_reason(then)),
                }
            });
            let measured = list.summarise(list.checks(topic)).label();
            row(f, &[topic.title, &first, &third, &measured, topic.claim])?;
        }

        writeln!(f, "\n## Measurements\n")?;
        head(f, &["Line", "Verdict", "Measured", "Limit", "What"])?;
        for check in TOPICS.iter().flat_map(|topic| list.checks(topic)) {
            let verdict = match check.verdict {
                Verdict::Pass => "Passes",
                Verdict::Fail => "Fails",
                Verdict::Waived => "Waived",
                _ => continue,
            };
            let note = check.limit_note().map(|note| format!(". {note}")).unwrap_or_default();
            let what = format!("{}{note}", check.what);
            row(f, &[&check.id, verdict, &check.measured_text(), &check.limit_text(), &what])?;
        }

        writeln!(f, "\n## Tuning\n")?;
        head(f, &["Name", "Value"])?;
        snapshot.values.iter().try_for_each(|(name, value)| row(f, &[name, &value.to_string()]))
    }
}

fn head(f: &mut fmt::Formatter<'_>, titles: &[&str]) -> fmt::Result {
    row(f, titles)?;
    writeln!(f, "|{}", "---|".repeat(titles.len()))
}

fn row(f: &mut fmt::Formatter<'_>, cells: &[&str]) -> fmt::Result {
    cells.iter().try_for_each(|cell| write!(f, "| {} ", escape(cell)))?;
    writeln!(f, "|")
}

/// Escapes Markdown, since names come from scenes and files.
fn escape(text: &str) -> String {
    let escaped = text.chars().map(|letter| match letter {
        '\\' | '|' | '<' | '[' | '*' | '`' | '&' => format!("\\{letter}"),
        _ if letter.is_control() => " ".to_owned(),
        _ => letter.to_string(),
    });
    escaped.collect()
}
