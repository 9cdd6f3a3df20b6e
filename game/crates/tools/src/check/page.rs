//! The report as a self-contained HTML page, with a scenario for each failed check.

use std::{fmt::Write, path::Path};

use base64::{Engine, engine::general_purpose::STANDARD};

use super::{Check, Report, Subject, TOPICS, Verdict, markers, plot::plot};
use crate::{
    html::{escaped, head},
    scenario::Scenario,
};

/// The names that a report page shows.
#[derive(Clone, Copy, Debug)]
pub struct Names<'a> {
    /// The tuning's name.
    pub tuning: &'a str,
    /// The level's file, as a scenario should name it.
    pub level: &'a str,
    /// The folder that the scenarios will be written to, as the reader would type it.
    pub folder: &'a str,
}

/// A report for a browser.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Page {
    /// The page's HTML.
    pub html: String,
    /// The file name and text of each failed check's scenario. They are also embedded in the page.
    pub scenarios: Vec<[String; 2]>,
}

impl Report {
    /// Builds the HTML page. `subject` must be the one that was checked.
    pub fn page(&self, subject: Subject, names: Names) -> Page {
        let mut page = Page { html: String::new(), scenarios: Vec::new() };
        let (failed, level) =
            (self.failures().count(), footwork_controller::files::stem(Path::new(names.level)));
        page.html = head(&format!("{level}, on the {} tuning", names.tuning));
        page.push(format_args!(
            "<p>{failed} of {} lines fail. A margin is how far a value is inside its limit. Each plot is a \
             station's nearest run: the floor in grey, the feet in blue, and the camera's height dashed.</p>",
            self.lines.len()
        ));
        self.limits_summary().for_each(|line| page.push(format_args!("<p>{}</p>", escaped(&line))));
        if failed > 0 {
            page.push(format_args!("<h2>Failed</h2><ul>"));
            self.failures().for_each(|check| page.push_failure(check, subject, names));
            page.push(format_args!("</ul>"));
        }
        if self.waived().next().is_some() {
            page.push(format_args!("<h2>Waived</h2>"));
            page.push_table(&self.waived().collect::<Vec<_>>());
        }
        for topic in &TOPICS {
            let checks: Vec<_> =
                self.lines.iter().filter(|check| check.group() == topic.id).collect();
            if !checks.is_empty() {
                page.push(format_args!("<h2>{}</h2><p>{}</p>", topic.title, topic.claim));
                page.push_table(&checks);
                page.push_plots(&checks, subject, names);
            }
        }
        let markers: Vec<_> =
            self.lines.iter().filter(|check| check.group() == markers::GROUP).collect();
        if !markers.is_empty() {
            page.push(format_args!(
                "<h2>Markers</h2><p>Each claims that it can, or cannot, be reached.</p>"
            ));
            page.push_table(&markers);
        }
        page
    }
}

impl Page {
    fn push(&mut self, html: std::fmt::Arguments) {
        writeln!(self.html, "{html}").ok();
    }

    fn push_failure(&mut self, check: &Check, subject: Subject, names: Names) {
        let detail =
            format!("{}, against {} ({}).", check.measured_text(), check.limit_text(), check.case);
        self.push(format_args!(
            "<li><span class=\"fail\">{}</span>: {}",
            escaped(&check.id),
            escaped(&detail)
        ));
        let Some(text) = scenario(check, subject, names) else {
            return self.push(format_args!("No run could be made.</li>"));
        };
        let is_safe = |letter: char| letter.is_ascii_alphanumeric() || "._".contains(letter);
        let id: String =
            check.id.chars().map(|it| if is_safe(it) { it } else { '-' }).take(80).collect();
        let name = format!("{}-{id}.ron", self.scenarios.len() + 1);
        self.push(format_args!(
            "<br>Watch it: <code>cargo run -- --scenario {}</code>, or \
             <a download=\"{name}\" href=\"data:text/plain;base64,{}\">save the scenario</a>.</li>",
            escaped(&format!("\"{}/{name}\"", names.folder)),
            STANDARD.encode(&text)
        ));
        self.scenarios.push([name, text]);
    }

    fn push_table(&mut self, checks: &[&Check]) {
        self.push(format_args!("<table><tr><th><th>Line<th>Measured<th>Limit<th>Margin<th>What"));
        for check in checks {
            let verdict = match check.verdict {
                Verdict::Pass => "pass",
                Verdict::Fail => "fail",
                Verdict::NeedsPerson => "person",
                Verdict::Waived => "waived",
            };
            let margin = check.margin().map(|margin| {
                let width = 100.0 * margin.fraction().abs().min(1.0);
                format!(
                    "<span class=\"bar\"><span style=\"width:{width:.0}%\"></span></span>{margin}"
                )
            });
            let note = check.limit_note().map(|it| format!("<br><em>{}</em>", escaped(&it)));
            let note = note.unwrap_or_default();
            let [id, measured, limit, what] =
                [&check.id, &check.measured_text(), &check.limit_text(), check.what].map(escaped);
            self.push(format_args!(
                "<tr class=\"{verdict}\"><td>{verdict}<td>{id}<td>{measured}<td>{limit}<td>{}<td class=\"what\">{what}{note}",
                margin.unwrap_or_default()
            ));
        }
        self.push(format_args!("</table>"));
    }

    fn push_plots(&mut self, checks: &[&Check], subject: Subject, names: Names) {
        self.push(format_args!("<div class=\"plots\">"));
        for of_one_station in checks.chunk_by(|a, b| a.station() == b.station()) {
            let tightest = of_one_station.iter().min_by(|a, b| a.cmp_tightness(b));
            let text = tightest.and_then(|check| scenario(check, subject, names));
            if let Some((check, Ok(run))) =
                tightest.zip(text.map(|it| Scenario::parse(it, Path::new(""))))
            {
                let caption = escaped(&format!("{}: {}", check.id, check.case));
                self.push(format_args!(
                    "<figure>{}<figcaption>{caption}</figcaption></figure>",
                    plot(&run, subject)
                ));
            }
        }
        self.push(format_args!("</div>"));
    }
}

fn scenario(check: &Check, subject: Subject, names: Names) -> Option<String> {
    let title = format!("{}: {} ({})", check.id, check.what, check.case);
    Some(check.take.as_ref()?.recording(subject.loadout).to_scenario(&title, &names.level.into()))
}
