//! A designer's pages: the instruments, and the tuning as sliders.

use super::super::{
    Menu, Order, Page,
    sheet::{Aside, Body, Press, Row, Shape, Sheet},
};
use crate::{
    input::{Action, Prompts},
    movement::Tuning,
    schema::{Described, Shape as Fields},
    settings::TUNING,
};

fn act(action: Action, prompts: Prompts, help: &str) -> Row {
    let row = Row::button(action.label(), Press::Order(Order::Act(action)));
    row.aside(prompts.action(action).map(Aside::quiet)).help(help)
}

pub(super) fn index(prompts: Prompts) -> Sheet {
    let rows = [
        Row::link("Tune", Page::Tune).help("Every number of the tuning, as a slider."),
        Row::button("Graph and trail", Press::Order(Order::ShowMotion))
            .help("Speed and height, and each take-off, apex and landing."),
        act(Action::SlowMotion, prompts, "A quarter, a tenth, and back."),
        act(Action::Freeze, prompts, "You can still look round."),
        act(Action::Step, prompts, "Stops time, after one more tick."),
        act(Action::SaveRecording, prompts, "As a scenario that plays it again exactly."),
        act(Action::Ghost, prompts, "The last recording: as it was, then on tuning B, then off."),
    ];
    Sheet::new("Workbench", rows).shape(Shape::Narrow)
}

impl Menu {
    pub(super) fn tune_sheet(&self, prompts: Prompts) -> Sheet {
        let mut sheet = self.settings_sheet("Tune", TUNING).shape(Shape::Preview);
        // A tuning has no defaults to restore, and its fields have help of their own.
        sheet.rows.pop();
        if let Fields::Record(fields) = Tuning::shape() {
            for row in &mut sheet.rows {
                let Body::Setting(setting, _) = row.body else { continue };
                row.help.extend(fields.iter().find(|it| it.name == setting.id).map(|it| it.help));
            }
        }
        let save = Row::button("Save to its file", Press::Order(Order::SaveTuning))
            .help("Changes only the numbers that differ, and keeps the comments.");
        let swap = act(Action::SwapTuning, prompts, "B starts as the file has it.");
        sheet.rows.splice(0..0, [swap, save]);
        sheet.summary(format!(
            "A is {}, and B is {}.",
            self.checklist.build().tuning,
            self.other_tuning
        ))
    }
}
