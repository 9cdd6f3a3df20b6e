//! The pages of settings.

use footwork_input::RawInput;
use footwork_player::settings::{Group, Settings};

use super::super::{
    Menu, Page,
    page_model::{Diagram, PageModel, PanelStyle, Row, RowKind, UiAction},
};

/// The window and the sound are the first player's to set.
pub(super) fn index(is_first_player: bool) -> PageModel {
    let mut rows = vec![
        Row::link("Comfort", Page::Comfort).help("Field of view, motion and the camera."),
        Row::link("Controls", Page::Controls).help("Sensitivity, inversion, toggles and rumble."),
        Row::link("Sticks", Page::Sticks).help("Dead zones and response curves."),
        Row::link("Bindings", Page::Bindings).help("What each key and button does."),
        Row::link("Display and sound", Page::Display)
            .help("Text size, window, quality and volume."),
        Row::link("Gamepad test", Page::PadTest).help("What the pad reports, untouched."),
    ];
    rows.retain(|row| {
        is_first_player || !matches!(row.action(0), Some(UiAction::Open(Page::Display)))
    });
    PageModel::new("Settings", rows).style(PanelStyle::Narrow)
}

pub(super) fn defaults(groups: &'static [Group]) -> PageModel {
    let rows =
        [Row::button("Cancel", UiAction::Back), Row::button("Restore", UiAction::Defaults(groups))];
    PageModel::new("Restore defaults", rows)
        .summary("Every setting on that page goes back to its default.")
        .style(PanelStyle::Narrow)
}

pub(super) fn pad_test(raw: &RawInput) -> PageModel {
    let summary = match &raw.pads[..] {
        [] => "No gamepad is plugged in. One can be, at any time.".to_owned(),
        [only] => only.name.clone(),
        [others @ .., last] => format!("{}, the last touched of {}", last.name, others.len() + 1),
    };
    let model =
        PageModel::new("Gamepad test", [Row::button("Back", UiAction::Back)]).summary(summary);
    PageModel { diagram: Some(Diagram::Pad), ..model }
}

impl Menu {
    pub(super) fn settings_page(&self, title: &str, groups: &'static [Group]) -> PageModel {
        let authored = Settings { comfort: self.authored_comfort, ..Settings::default() };
        let mut rows = Vec::new();
        for group in groups {
            rows.push(Row::new(group.title, RowKind::Heading));
            rows.extend(group.settings.iter().filter_map(|setting| {
                let value = (setting.get)(self.settings()).or((setting.get)(&authored))?;
                Some(Row::new(setting.label, RowKind::Setting(setting, value)).help(setting.help))
            }));
        }
        rows.push(Row::link("Restore defaults", Page::Defaults(groups)));
        PageModel::new(title, rows)
    }

    pub(super) fn comfort_page(&self, groups: &'static [Group]) -> PageModel {
        let mut model = self.settings_page("Comfort", groups).style(PanelStyle::Preview);
        let reduce = Row::button("Reduce motion", UiAction::ReduceMotion)
            .help("Sets everything under Motion to its stillest, and shows the centre dot.");
        model.rows.insert(0, reduce);
        model
    }

    pub(super) fn sticks_page(&self, groups: &'static [Group]) -> PageModel {
        PageModel { diagram: Some(Diagram::Sticks), ..self.settings_page("Sticks", groups) }
    }
}
