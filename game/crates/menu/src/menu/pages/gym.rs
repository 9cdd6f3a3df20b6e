//! The gym's rows of the pause page, and its lists of sections and tunings.

use footwork_player::level::Claim;

use super::super::{
    Menu, MenuCommand, NetworkStatus, Page,
    page_model::{Badge, PageModel, PanelStyle, Row, UiAction},
};
use crate::theme::ACCENT;

impl Menu {
    /// The rows that go before and after Settings on the pause page.
    pub(super) fn gym_rows(&self) -> [[Row; 2]; 2] {
        let tuning = Badge::dim(&self.checklist.build().tuning);
        [
            [
                Row::link("Go to a section", Page::Sections),
                Row::link("Tuning preset", Page::Tunings).badge(tuning),
            ],
            [Row::link("Feel checklist", Page::Checklist), Row::link("Workbench", Page::Workbench)],
        ]
    }

    pub(super) fn sections(&self) -> PageModel {
        let stations = self.checklist.level.stations.iter().enumerate();
        let sections = stations.filter(|(_, station)| station.claim == Claim::Section);
        let rows =
            sections.map(|(index, station)| Row::button(&station.name, UiAction::GoTo(index)));
        or_empty(PageModel::new("Go to a section", rows), "This level has no sections.")
    }

    pub(super) fn tunings(&self) -> PageModel {
        if matches!(self.lobby.status, NetworkStatus::Guest(_)) {
            return or_empty(PageModel::new("Tuning preset", []), "The server chooses the tuning.");
        }
        let rows = self.tunings.iter().enumerate().map(|(index, name)| {
            let is_in_use = *name == self.checklist.build().tuning;
            let badge = is_in_use.then(|| Badge { text: "In use".to_owned(), colour: ACCENT });
            Row::button(name, UiAction::Command(MenuCommand::Tuning(index))).badge(badge)
        });
        or_empty(PageModel::new("Tuning preset", rows), "There are no presets in data/tuning.")
    }
}

/// A narrow list, which says why if it is empty.
fn or_empty(model: PageModel, why: &str) -> PageModel {
    match model.rows.is_empty() {
        true => PageModel::new(model.title, [Row::button("Back", UiAction::Back)]).summary(why),
        false => model,
    }
    .style(PanelStyle::Narrow)
}
