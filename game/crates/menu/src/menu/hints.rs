//! The button prompts under a page, for the device that was used last.

use footwork_input::{Control, Device, Direction, Prompts};
use footwork_player::settings::SettingKind;
use glam::vec2;

use super::{
    Page, PageState,
    navigation::{NAV_CONTROLS, Nav},
    page_model::{PageModel, RowKind, UiAction},
    rows::PADDING,
};
use crate::{
    Area,
    paint::{Align, Painter},
    theme::*,
};

const HEIGHT: f32 = 26.0;

pub(super) struct Hint {
    control: String,
    verb: &'static str,
}

pub(super) fn of(
    model: &PageModel,
    state: &PageState,
    prompts: Prompts,
    is_mouse: bool,
) -> Vec<Hint> {
    let is_active = |control: &Control| match control {
        Control::Mouse(_) => is_mouse,
        _ => !is_mouse && control.device() == prompts.device,
    };
    let label = |nav| {
        let mut controls = NAV_CONTROLS.iter().filter(|entry| entry.1 == nav).map(|entry| entry.0);
        controls.find(is_active).map(|control| prompts.names.label(control))
    };
    let hint = |nav, verb| Some(Hint { control: label(nav)?, verb });
    let row = model.rows.get(state.row);
    let hints =
        match (&state.page, row.map(|row| &row.kind), row.and_then(|row| row.action(state.column)))
        {
            (Page::Capture(_), ..) => {
                let mut reserved = Control::RESERVED.into_iter();
                let cancel = reserved.find(|control| control.device() == prompts.device);
                let cancel =
                    cancel.map(|it| Hint { control: prompts.names.label(it), verb: "Cancel" });
                return cancel.into_iter().collect();
            }
            (Page::PadTest, ..) if prompts.device == Device::Pad && !is_mouse => {
                let hold =
                    label(Nav::Back).map(|it| Hint { control: format!("Hold {it}"), verb: "Back" });
                return hold.into_iter().collect();
            }
            #[cfg(feature = "net")]
            (Page::TextField(_), ..) if prompts.device == Device::Pad || is_mouse => {
                [hint(Nav::Select, "Select"), hint(Nav::Clear, "Erase")]
            }
            (_, Some(RowKind::Setting(setting, _)), _) => {
                let adjust = || {
                    let control = [Direction::Left, Direction::Right]
                        .map(|direction| label(Nav::Go(direction)));
                    Some(Hint {
                        control: control.into_iter().collect::<Option<Vec<_>>>()?.join(" / "),
                        verb: "Adjust",
                    })
                };
                let adjust = adjust().filter(|_| !matches!(setting.kind, SettingKind::Switch));
                let default = hint(Nav::Clear, "Default").filter(|_| state.page.has_defaults());
                [adjust.or_else(|| hint(Nav::Select, "Change")), default]
            }
            (.., Some(UiAction::Capture(_))) => {
                [hint(Nav::Select, "Rebind"), hint(Nav::Clear, "Unbind")]
            }
            #[cfg(feature = "gym")]
            (.., Some(UiAction::ToggleCheck(..))) => [hint(Nav::Select, "Tick"), None],
            (.., Some(_)) => [hint(Nav::Select, "Select"), None],
            _ => [None, None],
        };
    // Mouse users have the back button next to the title instead.
    let leave = if matches!(state.page, Page::Pause | Page::Welcome) { "Close" } else { "Back" };
    hints.into_iter().chain([hint(Nav::Back, leave).filter(|_| !is_mouse)]).flatten().collect()
}

pub(super) fn draw(painter: &mut Painter, hints: &[Hint], area: &mut Area) {
    let mut strip = area.cut_bottom(HEIGHT).inset(PADDING, 0.0);
    for Hint { control, verb } in hints {
        let [control, verb] =
            [control.as_str(), verb].map(|text| painter.block(text, SMALL, f32::MAX));
        let cap = strip.cut_left(control.size.x + 14.0);
        painter.fill(Area::around(cap.centre(), vec2(cap.size().x, HEIGHT - 2.0)), CORNER, RAISED);
        painter.draw_block(&control, cap, Align::Centre, BRIGHT);
        strip.cut_left(6.0);
        painter.draw_block(&verb, strip.cut_left(verb.size.x + 16.0), Align::Left, SOFT);
    }
}
