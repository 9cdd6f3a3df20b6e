//! The map as a self-contained HTML page.

use std::fmt::Write;

use base64::{Engine, engine::general_purpose::STANDARD};
use glam::{DVec3, Vec3Swizzles};

use super::{Comparison, Finding, Kind, Reach, Section, coordinates, storeys::Plans};
use crate::html::{escaped, head};

/// Each section marks this many of its findings on the plans. Its table has them all.
const MARKED: usize = 40;

impl Reach {
    /// `scenario_of` gives the file that shows a section's finding, if one was written.
    pub fn page(
        &self,
        title: &str,
        comparison: Option<&Comparison>,
        scenario_of: impl Fn(&Section, usize) -> Option<String>,
    ) -> String {
        let (report, plans, mut page) = (&self.report, Plans::of(self), head(title));
        let mut push = |html: std::fmt::Arguments| _ = writeln!(page, "{html}");
        let changes = comparison.into_iter().flat_map(Comparison::sections);
        let sections: Vec<_> =
            changes.chain(report.sections()).filter(|it| !it.findings.is_empty()).collect();
        let firsts: Vec<_> = sections
            .iter()
            .scan(1, |next, it| Some(std::mem::replace(next, *next + it.findings.len())))
            .collect();

        push(format_args!(
            "<p>{:.0} m² can be reached from {}. Traps: {}. Leaks: {}. {}</p><table>",
            report.reachable_area_m2,
            coordinates(report.from),
            report.traps.len(),
            report.leaks.len(),
            report.caveat()
        ));
        for (cover, area) in report.legend() {
            let [r, g, b] = cover.color();
            push(format_args!(
                "<tr><td><span class=\"key\" style=\"background:rgb({r},{g},{b})\"></span>{}<td class=\"what\">{area:.1} m²",
                cover.label()
            ));
        }
        push(format_args!("</table>"));

        let radius = plans.size.max_element() / 90.0;
        let ([x, z], [width, depth]) = (plans.corner.to_array(), plans.size.to_array());
        for (index, storey) in plans.storeys.iter().enumerate() {
            push(format_args!(
                "<h2>Storey {}: heights {:.1} to {:.1} m</h2><figure>\
                 <svg class=\"map\" viewBox=\"{} {} {} {}\" style=\"font-size:{}px;stroke-width:{}\">\
                 <image x=\"{x}\" y=\"{z}\" width=\"{width}\" height=\"{depth}\" href=\"data:image/png;base64,{}\"/>",
                index + 1,
                storey.lowest,
                storey.highest,
                x - 2.0 * radius,
                z - 2.0 * radius,
                width + 4.0 * radius,
                depth + 4.0 * radius,
                1.1 * radius,
                radius / 6.0,
                STANDARD.encode(&storey.png)
            ));
            let findings = sections
                .iter()
                .zip(&firsts)
                .rev()
                .flat_map(|(it, &first)| it.findings.iter().zip(first..).take(MARKED));
            let marks = findings.map(|(it, number)| (it.at, Mark::Finding(it, number)));
            for (at, mark) in marks.chain([(report.from, Mark::Start)]) {
                if plans.storey_at(at.y) == index {
                    push(format_args!("{}", mark.svg(at, radius)));
                }
            }
            push(format_args!(
                "</svg><figcaption>{width:.0} x {depth:.0} m. X runs to the right from {x:.0}, and Z down from {z:.0}.</figcaption></figure>"
            ));
        }

        for (section, first) in sections.iter().zip(firsts) {
            push(format_args!(
                "<h2>{}</h2><table><tr><th><th>At<th>What<th>Scenario",
                section.title
            ));
            for (index, finding) in section.findings.iter().enumerate() {
                let scenario =
                    scenario_of(section, index).map(|it| format!("<code>{}</code>", escaped(&it)));
                push(format_args!(
                    "<tr id=\"f{number}\"><td>{number}<td>{}<td>{}<td class=\"what\">{}",
                    coordinates(finding.at),
                    finding.kind,
                    scenario.unwrap_or_default(),
                    number = first + index
                ));
            }
            push(format_args!("</table>"));
        }
        page
    }
}

enum Mark<'a> {
    Start,
    Finding(&'a Finding, usize),
}

impl Mark<'_> {
    fn svg(&self, at: DVec3, radius: f64) -> String {
        let [x, z] = at.xz().to_array();
        let shape = |label: &str, title: &str| {
            format!(
                "<title>{title}</title><circle cx=\"{x:.2}\" cy=\"{z:.2}\" r=\"{radius}\"/><text x=\"{x:.2}\" y=\"{z:.2}\">{label}</text>"
            )
        };
        match *self {
            Self::Start => format!("<g>{}</g>", shape("S", "The start")),
            Self::Finding(finding, number) => {
                let is_urgent = matches!(
                    finding.kind,
                    Kind::Trap { .. } | Kind::Leak { .. } | Kind::Lost { .. }
                );
                let class = if is_urgent { "urgent" } else { "" };
                format!(
                    "<a href=\"#f{number}\" class=\"{class}\">{}</a>",
                    shape(&number.to_string(), &finding.to_string())
                )
            }
        }
    }
}
