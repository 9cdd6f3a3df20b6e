//! The designer's pages: the workbench tools, and the tuning as sliders.

use footwork_controller::{
    movement::Tuning,
    schema::{Described, Schema},
};
use footwork_input::{Action, Prompts};
use footwork_player::settings::TUNING;

use super::super::{
    Menu, MenuCommand, Page,
    page_model::{Badge, PageModel, PanelStyle, Row, RowKind, UiAction},
};

fn tool_row(action: Action, prompts: Prompts, help: &str) -> Row {
    let row = Row::button(action.label(), UiAction::Command(MenuCommand::Act(action)));
    row.badge(prompts.action(action).map(Badge::dim)).help(help)
}

pub(super) fn index(prompts: Prompts) -> PageModel {
    let rows = [
        Row::link("Tune", Page::Tune).help("Every number of the tuning, as a slider."),
        Row::button("Graph and trail", UiAction::Command(MenuCommand::ShowMotion))
            .help("Speed and height, and each take-off, apex and landing."),
        tool_row(Action::SlowMotion, prompts, "A quarter, a tenth, and back."),
        tool_row(Action::Freeze, prompts, "You can still look round."),
        tool_row(Action::Step, prompts, "Stops time, after one more tick."),
        tool_row(Action::SaveRecording, prompts, "As a scenario that plays it again exactly."),
        tool_row(
            Action::Ghost,
            prompts,
            "The last recording: as it was, then on tuning B, then off.",
        ),
    ];
    PageModel::new("Workbench", rows).style(PanelStyle::Narrow)
}

impl Menu {
    pub(super) fn tune_page(&self, prompts: Prompts) -> PageModel {
        let mut model = self.settings_page("Tune", TUNING).style(PanelStyle::Preview);
        // A tuning has no defaults to restore, and its fields have help of their own.
        model.rows.pop();
        if let Schema::Record(fields) = Tuning::schema() {
            for row in &mut model.rows {
                let RowKind::Setting(setting, _) = row.kind else { continue };
                row.help.extend(fields.iter().find(|it| it.name == setting.id).map(|it| it.help));
            }
        }
        let save = Row::button("Save to its file", UiAction::Command(MenuCommand::SaveTuning))
            .help("Changes only the numbers that differ, and keeps the comments.");
        let swap = tool_row(Action::SwapTuning, prompts, "B starts as the file has it.");
        model.rows.splice(0..0, [swap, save]);
        model.summary(format!(
            "A is {}, and B is {}.",
            self.checklist.build().tuning,
            self.other_tuning
        ))
    }
}
