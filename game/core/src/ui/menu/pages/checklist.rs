//! The feel checklist, and a page for each of its topics.

use super::super::{
    Page,
    sheet::{Aside, Body, Cell, Column, Face, Press, Row, Sheet},
};
use crate::{
    camera::View,
    check::{Line, TOPICS, Topic, Verdict},
    feel::{Checklist, Measured, Ticked},
    ui::theme::{BAD, GOOD, SOFT},
};

const COLUMNS: &[Column] = &[
    Column { title: "First person", share: 0.2 },
    Column { title: "Third person", share: 0.2 },
    Column { title: "Measured", share: 0.26 },
];

pub(super) fn overview(list: &Checklist) -> Sheet {
    let topics = TOPICS.iter().map(|topic| {
        let verdict = Cell {
            face: Face::Onward(badge(list.measured(list.lines(topic)))),
            press: Press::Open(Page::Topic(topic)),
            help: "Its stations, to jump to, and what was measured at each.".to_owned(),
        };
        let [first, third] = boxes(list, topic);
        Row::new(topic.title, Body::Cells(vec![first, third, Some(verdict)]))
    });
    let ticks =
        TOPICS.iter().flat_map(|topic| topic.views.iter().map(|&view| list.ticked(topic, view)));
    let done = format!(
        "{} of {} ticked",
        ticks.clone().filter(|&it| it == Ticked::Yes).count(),
        ticks.count()
    );
    let export = Row::button("Export a report", Press::Export)
        .help("Writes your ticks, the measurements and the tuning as Markdown, in your folder.");
    let heading = Row::new(format!("On {}", list.build().tuning), Body::Heading);
    let rows = [heading].into_iter().chain(topics).chain([export]);
    Sheet { columns: COLUMNS, ..Sheet::new("Feel checklist", rows).summary(done) }
}

pub(super) fn topic(list: &Checklist, topic: &'static Topic) -> Sheet {
    let [first, third] = boxes(list, topic);
    let mut rows = vec![
        Row::new(format!("On {}", list.build().tuning), Body::Heading),
        Row::new("It feels right", Body::Cells(vec![first, third, None])),
    ];
    let mut stations = Vec::new();
    for (index, station) in list.level.stations.iter().enumerate() {
        let lines = list.lines(topic).filter(|line| line.station() == Some(index));
        let failed = lines.clone().find(|line| line.verdict == Verdict::Fail);
        if topic.is_proved_at(station.claim) {
            let go = Row::button(format!("Go to {}", station.title()), Press::GoTo(index));
            let help = failed.map_or("The menu comes back to this page.".to_owned(), detail);
            stations.push(go.aside(badge(list.measured(lines))).help(help));
        }
    }
    let measured = list.lines(topic).filter(|line| line.verdict != Verdict::NeedsPerson);
    let measured = measured.map(|line| {
        let aside = match line.verdict {
            Verdict::Fail => {
                Aside { text: format!("Fails: {}", line.measured_text()), colour: BAD }
            }
            _ => Aside::quiet(line.measured_text()),
        };
        Row::new(&line.id, Body::Text(Some(aside))).help(detail(line))
    });
    for (title, group) in [("Stations", stations), ("Measurements", measured.collect())] {
        rows.extend((!group.is_empty()).then(|| Row::new(title, Body::Heading)));
        rows.extend(group);
    }
    if rows.len() == 2 {
        rows.push(Row::new("Measured", Body::Text(Some(badge(list.measured(list.lines(topic)))))));
    }
    Sheet { columns: COLUMNS, ..Sheet::new(topic.title, rows) }
}

fn boxes(list: &Checklist, topic: &'static Topic) -> [Option<Cell>; 2] {
    [View::FirstPerson, View::ThirdPerson].map(|view| {
        let (face, help) = match list.ticked(topic, view) {
            Ticked::No => (Face::Unticked, topic.claim.to_owned()),
            Ticked::Yes => (Face::Ticked, topic.claim.to_owned()),
            Ticked::Stale(then) => {
                (Face::Stale, format!("{} Stale: {}.", topic.claim, list.staleness(then)))
            }
        };
        topic.views.contains(&view).then_some(Cell { face, press: Press::Tick(topic, view), help })
    })
}

fn badge(measured: Measured) -> Aside {
    let colour = match measured {
        Measured::Passed => GOOD,
        Measured::Failed(_) => BAD,
        _ => SOFT,
    };
    Aside { text: measured.label(), colour }
}

fn detail(line: &Line) -> String {
    let (first, rest) = line.what.split_at_checked(1).unwrap_or_default();
    format!(
        "{}{rest}: {}. The limit is {}.",
        first.to_uppercase(),
        line.measured_text(),
        line.limit_text()
    )
}
