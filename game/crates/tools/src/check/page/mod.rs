//! The report as a self-contained HTML page, with a scenario for each failed check.

use std::{fmt::Write, path::Path};

use base64::{Engine, engine::general_purpose::STANDARD};

use super::{Check, Report, Subject, TOPICS, Verdict, command_log::Replay, markers, plot};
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

/// A topic, or the markers, with its checks. There is at least one.
struct Section<'a> {
    id: &'static str,
    title: &'static str,
    claim: &'static str,
    checks: Vec<&'a Check>,
}

impl Report {
    /// Builds the HTML page. `subject` must be the one that was checked.
    pub fn page(&self, subject: Subject, names: Names) -> Page {
        let level = footwork_controller::files::stem(Path::new(names.level));
        let html = head(&format!("{level}, on the {} tuning", names.tuning));
        let (mut page, sections) = (Page { html, scenarios: Vec::new() }, self.sections());
        page.push_summary(self, &sections);
        if self.failures().next().is_some() {
            page.push(format_args!("<h2>Failed</h2>"));
            self.failures().for_each(|check| page.push_failure(check, subject, names));
        }
        if self.waived().next().is_some() {
            page.push(format_args!("<h2>Waived</h2>"));
            page.push_table(&self.waived().collect::<Vec<_>>());
        }
        for Section { id, title, claim, checks } in &sections {
            page.push(format_args!("<h2 id=\"{id}\">{title}</h2><p>{claim}</p>"));
            page.push_table(checks);
            page.push_section_plots(checks, subject, names);
        }
        page
    }

    fn sections(&self) -> Vec<Section<'_>> {
        let topics = TOPICS.iter().map(|topic| (topic.id, topic.title, topic.claim));
        let markers =
            (markers::GROUP, "Markers", "Each claims that it can, or cannot, be reached.");
        let sections = topics.chain([markers]).map(|(id, title, claim)| {
            let checks = self.lines.iter().filter(|check| check.group() == id).collect();
            Section { id, title, claim, checks }
        });
        sections.filter(|section| !section.checks.is_empty()).collect()
    }
}

impl Page {
    fn push(&mut self, html: std::fmt::Arguments) {
        writeln!(self.html, "{html}").ok();
    }

    /// A row for each section, which names its failures, or else its tightest check.
    fn push_summary(&mut self, report: &Report, sections: &[Section]) {
        self.push(format_args!(
            "<p>{} of {} checks fail. A margin is the room that is left to a limit, as a \
             percentage of that limit. In a plot, a dark mark shows the value that was judged.</p>",
            report.failures().count(),
            report.lines.len()
        ));
        report.limits_summary().for_each(|it| self.push(format_args!("<p>{}</p>", escaped(&it))));
        self.push(format_args!(
            "<table><tr><th><th>Topic<th>Checks<th>Least margin<th>Failed, or else tightest"
        ));
        for Section { id, title, checks, .. } in sections {
            let Some(tightest) = tightest(checks) else { continue };
            let with = |verdict| checks.iter().filter(move |check| check.verdict == verdict);
            let counts = [
                (Verdict::Fail, "fail"),
                (Verdict::Pass, "pass"),
                (Verdict::Waived, "waived"),
                (Verdict::NeedsPerson, "for a person"),
            ]
            .map(|(verdict, words)| (with(verdict).count(), words));
            let counts = counts.iter().filter(|(count, _)| *count > 0);
            let counts: Vec<_> = counts.map(|(count, words)| format!("{count} {words}")).collect();
            let links = with(Verdict::Fail)
                .map(|check| format!("<a href=\"#{}\">{}</a>", anchor(check), escaped(&check.id)));
            let named = match tightest.verdict {
                Verdict::Fail => links.collect::<Vec<_>>().join(", "),
                _ => escaped(&tightest.id),
            };
            self.push(format_args!(
                "<tr class=\"{verdict}\"><td>{verdict}<td><a href=\"#{id}\">{title}</a><td>{}<td>{}\
                 <td class=\"what\">{named}",
                counts.join(", "),
                margin_bar(tightest),
                verdict = verdict_word(tightest),
            ));
        }
        self.push(format_args!("</table>"));
    }

    fn push_failure(&mut self, check: &Check, subject: Subject, names: Names) {
        let [id, what, result] = [&check.id, check.what, &result(check)].map(escaped);
        self.push(format_args!(
            "<h3 class=\"fail\" id=\"{}\">{id}</h3><p>{what}: {result}.",
            anchor(check)
        ));
        match scenario(check, subject, names) {
            Some(text) => self.push_scenario(check, text, names),
            None => self.push(format_args!("No run could be made.")),
        }
        self.push(format_args!("</p>"));
        self.push_figures(figures(check, subject, names));
    }

    fn push_scenario(&mut self, check: &Check, text: String, names: Names) {
        let is_safe = |letter: char| letter.is_ascii_alphanumeric() || "._".contains(letter);
        let id: String =
            check.id.chars().map(|it| if is_safe(it) { it } else { '-' }).take(80).collect();
        let name = format!("{}-{id}.ron", self.scenarios.len() + 1);
        self.push(format_args!(
            "<br>Watch it: <code>cargo run -- --scenario {}</code>, or \
             <a download=\"{name}\" href=\"data:text/plain;base64,{}\">save the scenario</a>.",
            escaped(&format!("\"{}/{name}\"", names.folder)),
            STANDARD.encode(&text)
        ));
        self.scenarios.push([name, text]);
    }

    fn push_table(&mut self, checks: &[&Check]) {
        self.push(format_args!("<table><tr><th><th>Check<th>Measured<th>Limit<th>Margin<th>What"));
        for check in checks {
            let (verdict, margin) = (verdict_word(check), margin_bar(check));
            let note = check.limit_note().map(|it| format!("<br><em>{}</em>", escaped(&it)));
            let note = note.unwrap_or_default();
            let [id, measured, limit, what] =
                [&check.id, &check.measured_text(), &check.limit_text(), check.what].map(escaped);
            self.push(format_args!(
                "<tr class=\"{verdict}\"><td>{verdict}<td>{id}<td>{measured}<td>{limit}<td>{margin}\
                 <td class=\"what\">{what}{note}"
            ));
        }
        self.push(format_args!("</table>"));
    }

    /// Shows each station's tightest check, and folds the others away. Failures are shown already.
    fn push_section_plots(&mut self, checks: &[&Check], subject: Subject, names: Names) {
        let mut checks = checks.to_vec();
        checks.retain(|check| check.verdict != Verdict::Fail);
        let stations = checks.chunk_by(|a, b| a.station() == b.station());
        let shown: Vec<_> = stations.filter_map(tightest).collect();
        self.push_figures(shown.iter().flat_map(|it| figures(it, subject, names)).collect());
        checks.retain(|check| shown.iter().all(|it| it.id != check.id));
        let others: Vec<_> = checks.into_iter().filter_map(quantity_figure).collect();
        if !others.is_empty() {
            self.push(format_args!("<details><summary>More plots ({})</summary>", others.len()));
            self.push_figures(others);
            self.push(format_args!("</details>"));
        }
    }

    fn push_figures(&mut self, figures: Vec<String>) {
        if !figures.is_empty() {
            self.push(format_args!("<div class=\"plots\">{}</div>", figures.join("\n")));
        }
    }
}

fn tightest<'a>(checks: &[&'a Check]) -> Option<&'a Check> {
    checks.iter().copied().min_by(|a, b| a.cmp_tightness(b))
}

/// It is also the class of the check's row.
fn verdict_word(check: &Check) -> &'static str {
    match check.verdict {
        Verdict::Pass => "pass",
        Verdict::Fail => "fail",
        Verdict::NeedsPerson => "person",
        Verdict::Waived => "waived",
    }
}

fn margin_bar(check: &Check) -> String {
    let Some(margin) = check.margin() else { return String::new() };
    let width = 100.0 * margin.fraction().abs().min(1.0);
    format!("<span class=\"bar\"><span style=\"width:{width:.0}%\"></span></span>{margin}")
}

/// The HTML id of a failure. A station's name may hold any character, so most are written in hex.
fn anchor(check: &Check) -> String {
    let spelt = check.id.bytes().map(|byte| match byte {
        b'.' | b'_' | b'0'..=b'9' | b'a'..=b'z' => char::from(byte).to_string(),
        _ => format!("-{byte:02x}"),
    });
    spelt.collect()
}

fn result(check: &Check) -> String {
    format!("{}, against {} ({})", check.measured_text(), check.limit_text(), check.case)
}

/// The quantity that a check measured, and then its run from the side.
fn figures(check: &Check, subject: Subject, names: Names) -> Vec<String> {
    // One player's path says nothing of the network, and has teleports in it.
    let is_networked = matches!(check.take.as_deref(), Some(Replay::Recorded(_)));
    let text = scenario(check, subject, names).filter(|_| !is_networked || check.series.is_none());
    let run = text.and_then(|text| Scenario::parse(text, Path::new("")).ok());
    let caption = format!("{}: the run from the side", check.id);
    let side_view =
        run.and_then(|run| Some(figure(&plot::side_view(check, &run, subject)?, &caption)));
    quantity_figure(check).into_iter().chain(side_view).collect()
}

fn quantity_figure(check: &Check) -> Option<String> {
    let svg = plot::measured_quantity(check, check.series.as_ref()?);
    Some(figure(&svg, &format!("{}: {}", check.id, result(check))))
}

fn figure(svg: &str, caption: &str) -> String {
    format!("<figure>{svg}<figcaption>{}</figcaption></figure>", escaped(caption))
}

fn scenario(check: &Check, subject: Subject, names: Names) -> Option<String> {
    let title = format!("{}: {} ({})", check.id, check.what, check.case);
    Some(check.take.as_ref()?.recording(subject.loadout).to_scenario(&title, &names.level.into()))
}

#[cfg(test)]
mod tests;
