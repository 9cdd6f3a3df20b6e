//! The manual checklist, and a page for each of its topics.

use std::path::PathBuf;

use footwork_camera::View;
use footwork_tools::check::{Check, TOPICS, Topic, Verdict};

use super::super::{
    Menu, Page,
    page_model::{Badge, Cell, CellKind, Column, PageModel, Row, RowKind, UiAction},
};
use crate::{
    manual_checklist::{CheckSummary, Checked, Checklist},
    theme::{BAD, GOOD, SOFT},
};

const COLUMNS: &[Column] = &[
    Column { title: "First person", fraction: 0.2 },
    Column { title: "Third person", fraction: 0.2 },
    Column { title: "Measured", fraction: 0.26 },
];

impl Menu {
    /// Has the checklist obey the limits files that are beside the tuning's file and the level's.
    #[doc(hidden)]
    pub fn use_limits_beside(&mut self, tuning: Option<PathBuf>, level: Option<PathBuf>) {
        self.checklist.set_files(tuning, level);
    }

    /// Measures while a page shows the results, and exports the report once they are in.
    pub(in crate::menu) fn measure_checklist(&mut self) {
        let shows_verdicts = matches!(self.page(), Some(Page::Checklist | Page::Topic(_)));
        let is_measured = (shows_verdicts || self.wants_export) && self.checklist.measure();
        if is_measured && std::mem::take(&mut self.wants_export) {
            self.status = match self.checklist.export() {
                Ok(path) => format!("Saved as {}", path.display()),
                Err(error) => error.to_string(),
            };
        }
    }
}

pub(super) fn overview(list: &Checklist) -> PageModel {
    let topics = TOPICS.iter().map(|topic| {
        let verdict = Cell {
            kind: CellKind::PageLink(verdict_badge(list.summarise(list.checks(topic)))),
            action: UiAction::Open(Page::Topic(topic)),
            help: "Its stations, to jump to, and what was measured at each.".to_owned(),
        };
        let [first, third] = checkboxes(list, topic);
        Row::new(topic.title, RowKind::Cells(vec![first, third, Some(verdict)]))
    });
    let marks =
        TOPICS.iter().flat_map(|topic| topic.views.iter().map(|&view| list.checked(topic, view)));
    let done = format!(
        "{} of {} ticked",
        marks.clone().filter(|&it| it == Checked::Yes).count(),
        marks.count()
    );
    let export = Row::button("Export a report", UiAction::Export)
        .help("Writes your ticks, the measurements and the tuning as Markdown, in your folder.");
    let heading = Row::new(format!("On {}", list.build().tuning), RowKind::Heading);
    let refused = list.limits_error.as_ref().map(|error| {
        let badge = Badge { text: "Not used".to_owned(), colour: BAD };
        Row::new("Limits file", RowKind::Text(Some(badge))).help(error.to_string())
    });
    let rows = [heading].into_iter().chain(refused).chain(topics).chain([export]);
    PageModel { columns: COLUMNS, ..PageModel::new("Feel checklist", rows).summary(done) }
}

pub(super) fn topic(list: &Checklist, topic: &'static Topic) -> PageModel {
    let [first, third] = checkboxes(list, topic);
    let mut rows = vec![
        Row::new(format!("On {}", list.build().tuning), RowKind::Heading),
        Row::new("It feels right", RowKind::Cells(vec![first, third, None])),
    ];
    let mut stations = Vec::new();
    for (index, station) in list.level.stations.iter().enumerate() {
        let checks = list.checks(topic).filter(|check| check.station() == Some(index));
        let failed = checks.clone().find(|check| check.verdict == Verdict::Fail);
        if topic.is_proved_at(station.claim) {
            let go = Row::button(format!("Go to {}", station.title()), UiAction::GoTo(index));
            let help = failed.map_or("The menu comes back to this page.".to_owned(), detail);
            stations.push(go.badge(verdict_badge(list.summarise(checks))).help(help));
        }
    }
    let measured = list.checks(topic).filter(|check| check.verdict != Verdict::NeedsPerson);
    let measured = measured.map(|check| {
        let badge = match check.verdict {
            Verdict::Fail => {
                Badge { text: format!("Fails: {}", check.measured_text()), colour: BAD }
            }
            Verdict::Waived => Badge::dim(format!("Waived: {}", check.measured_text())),
            _ => Badge::dim(check.measured_text()),
        };
        Row::new(&check.id, RowKind::Text(Some(badge))).help(detail(check))
    });
    for (title, group) in [("Stations", stations), ("Measurements", measured.collect())] {
        rows.extend((!group.is_empty()).then(|| Row::new(title, RowKind::Heading)));
        rows.extend(group);
    }
    if rows.len() == 2 {
        rows.push(Row::new(
            "Measured",
            RowKind::Text(Some(verdict_badge(list.summarise(list.checks(topic))))),
        ));
    }
    PageModel { columns: COLUMNS, ..PageModel::new(topic.title, rows) }
}

fn checkboxes(list: &Checklist, topic: &'static Topic) -> [Option<Cell>; 2] {
    [View::FirstPerson, View::ThirdPerson].map(|view| {
        let (kind, help) = match list.checked(topic, view) {
            Checked::No => (CellKind::Unchecked, topic.claim.to_owned()),
            Checked::Yes => (CellKind::Checked, topic.claim.to_owned()),
            Checked::Stale(then) => {
                (CellKind::Stale, format!("{} Stale: {}.", topic.claim, list.stale_reason(then)))
            }
        };
        topic.views.contains(&view).then_some(Cell {
            kind,
            action: UiAction::ToggleCheck(topic, view),
            help,
        })
    })
}

fn verdict_badge(measured: CheckSummary) -> Badge {
    let colour = match measured {
        CheckSummary::Passed => GOOD,
        CheckSummary::Failed(_) => BAD,
        _ => SOFT,
    };
    Badge { text: measured.label(), colour }
}

fn detail(check: &Check) -> String {
    let (first, rest) = check.what.split_at_checked(1).unwrap_or_default();
    format!(
        "{}{rest}: {}. The limit is {}.{}",
        first.to_uppercase(),
        check.measured_text(),
        check.limit_text(),
        check.limit_note().map(|note| format!(" {note}")).unwrap_or_default()
    )
}
