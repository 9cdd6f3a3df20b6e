//! What each page holds.

mod bindings;
mod checklist;
mod multiplayer;
mod settings;
mod workbench;

use super::{
    Menu, Order, Page, Standing,
    sheet::{Aside, Body, Press, Row, Shape, Sheet},
};
use crate::{
    input::InputMapper,
    level::Claim,
    settings::{COMFORT, CONTROLS, DISPLAY, EMULATION, STICKS},
    ui::theme::{ACCENT, BAD},
};

impl Menu {
    /// The top page, as things stand.
    pub(super) fn sheet(&self, input: &InputMapper) -> Option<Sheet> {
        let prompts = input.prompts();
        Some(match self.page()? {
            Page::Welcome => welcome(),
            Page::Pause => self.pause_sheet(),
            Page::Sections => self.sections(),
            Page::Tunings => self.tunings(),
            Page::Notices => self.notices(),
            Page::Settings => settings::index(),
            Page::Comfort => self.comfort_sheet(COMFORT),
            Page::Controls => self.settings_sheet("Controls", CONTROLS),
            Page::Sticks => self.sticks_sheet(STICKS),
            Page::Display => {
                self.settings_sheet("Display and sound", DISPLAY).shape(Shape::Preview)
            }
            Page::PadTest => settings::pad_test(input.raw()),
            Page::Defaults(groups) => settings::defaults(groups),
            Page::Bindings => bindings::list(prompts),
            Page::ResetBindings => bindings::reset_all(self.default_bindings()),
            Page::Capture(capture) => bindings::capture(*capture),
            Page::Conflict(conflict) => bindings::conflict(conflict, prompts),
            Page::Checklist => checklist::overview(&self.checklist),
            Page::Topic(topic) => checklist::topic(&self.checklist, topic),
            Page::Workbench => workbench::index(prompts),
            Page::Tune => self.tune_sheet(prompts),
            Page::Multiplayer => multiplayer::index(&self.lobby),
            Page::Join => multiplayer::join(&self.lobby),
            Page::Entry(entry) => multiplayer::entry(&self.lobby, *entry),
            Page::Emulation => self.settings_sheet("Network emulation", EMULATION),
        })
    }

    fn pause_sheet(&self) -> Sheet {
        let count = Aside { text: self.notices.len().to_string(), colour: BAD };
        let notices = Row::link("Notices", Page::Notices).aside(count);
        let rows = [
            Row::button("Resume", Press::Resume),
            Row::link("Go to a section", Page::Sections),
            Row::link("Tuning preset", Page::Tunings)
                .aside(Aside::quiet(&self.checklist.build().tuning)),
            Row::link("Settings", Page::Settings),
            Row::link("Feel checklist", Page::Checklist),
            Row::link("Workbench", Page::Workbench),
            Row::link("Multiplayer", Page::Multiplayer),
        ];
        let last = (!self.notices.is_empty()).then_some(notices).into_iter();
        let rows =
            rows.into_iter().chain(last).chain([Row::button("Quit", Press::Order(Order::Quit))]);
        let title = if self.lobby.standing.is_online() { "Play goes on" } else { "Paused" };
        Sheet::new(title, rows).shape(Shape::Narrow)
    }

    fn sections(&self) -> Sheet {
        let stations = self.checklist.level.stations.iter().enumerate();
        let sections = stations.filter(|(_, station)| station.claim == Claim::Section);
        let rows = sections.map(|(index, station)| Row::button(&station.name, Press::GoTo(index)));
        or_else(Sheet::new("Go to a section", rows), "This level has no sections.")
    }

    fn tunings(&self) -> Sheet {
        if matches!(self.lobby.standing, Standing::Guest(_)) {
            return or_else(Sheet::new("Tuning preset", []), "The server chooses the tuning.");
        }
        let rows = self.tunings.iter().enumerate().map(|(index, name)| {
            let is_in_use = *name == self.checklist.build().tuning;
            let aside = is_in_use.then(|| Aside { text: "In use".to_owned(), colour: ACCENT });
            Row::button(name, Press::Order(Order::Tuning(index))).aside(aside)
        });
        or_else(Sheet::new("Tuning preset", rows), "There are no presets in data/tuning.")
    }

    fn notices(&self) -> Sheet {
        Sheet::new("Notices", self.notices.iter().map(|notice| Row::new(notice, Body::Text(None))))
    }
}

/// A narrow list, which says why if it is empty.
fn or_else(sheet: Sheet, why: &str) -> Sheet {
    match sheet.rows.is_empty() {
        true => Sheet::new(sheet.title, [Row::button("Back", Press::Back)]).summary(why),
        false => sheet,
    }
    .shape(Shape::Narrow)
}

fn welcome() -> Sheet {
    let rows = [
        Row::button("Play", Press::Begin { reduce_motion: false })
            .help("With gentle shakes, and a camera that blends and follows."),
        Row::button("Play with reduced motion", Press::Begin { reduce_motion: true })
            .help("No shake, roll, bob or automatic camera motion, and a dot at the centre."),
        Row::link("Settings", Page::Settings)
            .help("Field of view, bindings, text size and the rest."),
    ];
    Sheet::new("Footwork", rows)
        .summary("If games can make you feel sick, choose reduced motion. You can change it later in Settings.")
        .shape(Shape::Narrow)
}
