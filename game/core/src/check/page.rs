//! The report as one HTML page that needs no other file, and a scenario for each line that failed.

use std::{fmt::Write, path::Path};

use base64::{Engine, engine::general_purpose::STANDARD};

use super::{Limit, Line, Report, Subject, TOPICS, Verdict, plot::plot};
use crate::scenario::Scenario;

/// What a page calls things.
#[derive(Clone, Copy, Debug)]
pub struct Names<'a> {
    /// The tuning.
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
    /// Its text.
    pub html: String,
    /// The file name and the text of each failed line's scenario. The page holds them too.
    pub scenarios: Vec<[String; 2]>,
}

impl Report {
    /// `subject` is what was checked.
    pub fn page(&self, subject: Subject, names: Names) -> Page {
        let mut page = Page { html: String::new(), scenarios: Vec::new() };
        let (failed, level) = (self.failures().count(), crate::files::stem(Path::new(names.level)));
        let title = escaped(&format!("{level}, on the {} tuning", names.tuning));
        page.say(format_args!(
            "<!doctype html><html lang=\"en\"><meta charset=\"utf-8\">\n\
             <meta name=\"viewport\" content=\"width=device-width\"><title>Footwork: {title}</title>\n\
             <style>{}</style>\n<h1>{title}</h1>\n\
             <p>{failed} of {} lines fail. A margin is how far a value is inside its limit. Each plot is a \
             station's nearest run: the floor in grey, the feet in blue, and the camera's height dashed.</p>",
            include_str!("page.css"),
            self.lines.len()
        ));
        if failed > 0 {
            page.say(format_args!("<h2>Failed</h2><ul>"));
            self.failures().for_each(|line| page.tell_failure(line, subject, names));
            page.say(format_args!("</ul>"));
        }
        for topic in &TOPICS {
            let lines: Vec<_> = self.lines.iter().filter(|line| line.group() == topic.id).collect();
            if !lines.is_empty() {
                page.say(format_args!("<h2>{}</h2><p>{}</p>", topic.title, topic.claim));
                page.tabulate(&lines);
                page.illustrate(&lines, subject, names);
            }
        }
        page
    }
}

impl Page {
    fn say(&mut self, html: std::fmt::Arguments) {
        writeln!(self.html, "{html}").ok();
    }

    fn tell_failure(&mut self, line: &Line, subject: Subject, names: Names) {
        let said =
            format!("{}, against {} ({}).", line.measured_text(), line.limit_text(), line.case);
        self.say(format_args!(
            "<li><span class=\"fail\">{}</span>: {}",
            escaped(&line.id),
            escaped(&said)
        ));
        let Some(text) = scenario(line, subject, names) else {
            return self.say(format_args!("No run could be made.</li>"));
        };
        let is_safe = |letter: char| letter.is_ascii_alphanumeric() || "._".contains(letter);
        let id: String =
            line.id.chars().map(|it| if is_safe(it) { it } else { '-' }).take(80).collect();
        let name = format!("{}-{id}.ron", self.scenarios.len() + 1);
        self.say(format_args!(
            "<br>Watch it: <code>cargo run -- --scenario {}</code>, or \
             <a download=\"{name}\" href=\"data:text/plain;base64,{}\">save the scenario</a>.</li>",
            escaped(&format!("\"{}/{name}\"", names.folder)),
            STANDARD.encode(&text)
        ));
        self.scenarios.push([name, text]);
    }

    fn tabulate(&mut self, lines: &[&Line]) {
        self.say(format_args!("<table><tr><th><th>Line<th>Measured<th>Limit<th>Margin<th>What"));
        for line in lines {
            let verdict = match line.verdict {
                Verdict::Pass => "pass",
                Verdict::Fail => "fail",
                Verdict::NeedsPerson => "person",
            };
            let margin = line.measured.map(|_| {
                let (width, amount) = (100.0 * share(line).abs().min(1.0), (line.margin() * 100.0).round() / 100.0 + 0.0);
                format!("<span class=\"bar\"><span style=\"width:{width:.0}%\"></span></span>{amount} {}", line.unit)
            });
            let [id, measured, limit, what] =
                [&line.id, &line.measured_text(), &line.limit_text(), line.what].map(escaped);
            self.say(format_args!(
                "<tr class=\"{verdict}\"><td>{verdict}<td>{id}<td>{measured}<td>{limit}<td>{}<td class=\"what\">{what}",
                margin.unwrap_or_default()
            ));
        }
        self.say(format_args!("</table>"));
    }

    fn illustrate(&mut self, lines: &[&Line], subject: Subject, names: Names) {
        self.say(format_args!("<div class=\"plots\">"));
        for of_one_station in lines.chunk_by(|a, b| a.station() == b.station()) {
            let nearest = of_one_station.iter().min_by(|a, b| share(a).total_cmp(&share(b)));
            let text = nearest.and_then(|line| scenario(line, subject, names));
            if let Some((line, Ok(run))) =
                nearest.zip(text.map(|it| Scenario::parse(it, Path::new(""))))
            {
                let caption = escaped(&format!("{}: {}", line.id, line.case));
                self.say(format_args!(
                    "<figure>{}<figcaption>{caption}</figcaption></figure>",
                    plot(&run, subject)
                ));
            }
        }
        self.say(format_args!("</div>"));
    }
}

/// A line's margin, as a share of its limit.
fn share(line: &Line) -> f64 {
    let size = match line.limit {
        Limit::AtMost(it)
        | Limit::AtLeast(it)
        | Limit::Under(it)
        | Limit::Over(it)
        | Limit::Exactly(it) => it.abs(),
        Limit::Between(low, high) => (high - low) / 2.0,
        Limit::None(()) => 0.0,
    };
    line.margin() / if size > 0.0 { size } else { 1.0 }
}

fn scenario(line: &Line, subject: Subject, names: Names) -> Option<String> {
    let title = format!("{}: {} ({})", line.id, line.what, line.case);
    Some(line.take.as_ref()?.recording(subject.loadout).to_scenario(&title, names.level))
}

fn escaped(text: &str) -> String {
    text.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;").replace('"', "&quot;")
}
