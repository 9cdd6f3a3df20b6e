//! The pages of settings.

use super::super::{
    Menu, Page,
    sheet::{Body, Diagram, Press, Row, Shape, Sheet},
};
use crate::{
    camera::Comfort,
    input::RawInput,
    settings::{Group, Settings},
};

pub(super) fn index() -> Sheet {
    let rows = [
        Row::link("Comfort", Page::Comfort).help("Field of view, motion and the camera."),
        Row::link("Controls", Page::Controls).help("Sensitivity, inversion, toggles and rumble."),
        Row::link("Sticks", Page::Sticks).help("Dead zones and response curves."),
        Row::link("Bindings", Page::Bindings).help("What each key and button does."),
        Row::link("Display and sound", Page::Display)
            .help("Text size, window, quality and volume."),
        Row::link("Gamepad test", Page::PadTest).help("What the pad reports, untouched."),
    ];
    Sheet::new("Settings", rows).shape(Shape::Narrow)
}

pub(super) fn defaults(groups: &'static [Group]) -> Sheet {
    let rows =
        [Row::button("Cancel", Press::Back), Row::button("Restore", Press::Defaults(groups))];
    Sheet::new("Restore defaults", rows)
        .summary("Every setting on that page goes back to its default.")
        .shape(Shape::Narrow)
}

pub(super) fn pad_test(raw: &RawInput) -> Sheet {
    let summary = match &raw.pads[..] {
        [] => "No gamepad is plugged in. One can be, at any time.".to_owned(),
        [only] => only.name.clone(),
        [others @ .., last] => format!("{}, the last touched of {}", last.name, others.len() + 1),
    };
    let sheet = Sheet::new("Gamepad test", [Row::button("Back", Press::Back)]).summary(summary);
    Sheet { diagram: Some(Diagram::Pad), ..sheet }
}

impl Menu {
    pub(super) fn settings_sheet(&self, title: &str, groups: &'static [Group]) -> Sheet {
        let mut authored = Settings::default();
        authored.comfort = Comfort::authored(&self.checklist.build().cameras);
        authored.comfort.default_view = self.authored_view;
        let mut rows = Vec::new();
        for group in groups {
            rows.push(Row::new(group.title, Body::Heading));
            rows.extend(group.settings.iter().filter_map(|setting| {
                let value = (setting.get)(self.settings()).or((setting.get)(&authored))?;
                Some(Row::new(setting.label, Body::Setting(setting, value)).help(setting.help))
            }));
        }
        rows.push(Row::link("Restore defaults", Page::Defaults(groups)));
        Sheet::new(title, rows)
    }

    pub(super) fn comfort_sheet(&self, groups: &'static [Group]) -> Sheet {
        let mut sheet = self.settings_sheet("Comfort", groups).shape(Shape::Preview);
        let reduce = Row::button("Reduce motion", Press::ReduceMotion)
            .help("Sets everything under Motion to its stillest, and shows the centre dot.");
        sheet.rows.insert(0, reduce);
        sheet
    }

    pub(super) fn sticks_sheet(&self, groups: &'static [Group]) -> Sheet {
        Sheet { diagram: Some(Diagram::Sticks), ..self.settings_sheet("Sticks", groups) }
    }
}
