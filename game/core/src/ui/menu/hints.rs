//! The line under a page that says what to press, on the device that was touched last.

use glam::vec2;

use super::{
    Page, Visit,
    navigation::{MOVES, Move},
    rows::PADDING,
    sheet::{Body, Press, Sheet},
};
use crate::{
    input::{Control, Device, Prompts, Way},
    settings::Kind,
    ui::{
        Area,
        paint::{Align, Painter},
        theme::*,
    },
};

const HEIGHT: f32 = 26.0;

pub(super) struct Hint {
    control: String,
    does: &'static str,
}

pub(super) fn of(sheet: &Sheet, visit: &Visit, prompts: Prompts, is_pointing: bool) -> Vec<Hint> {
    let is_in_hand = |control: &Control| match control {
        Control::Mouse(_) => is_pointing,
        _ => !is_pointing && control.device() == prompts.device,
    };
    let label = |makes| {
        let mut controls = MOVES.iter().filter(|entry| entry.1 == makes).map(|entry| entry.0);
        controls.find(is_in_hand).map(|control| prompts.names.label(control))
    };
    let hint = |makes, does| Some(Hint { control: label(makes)?, does });
    let row = sheet.rows.get(visit.row);
    let own = match (
        &visit.page,
        row.map(|row| &row.body),
        row.and_then(|row| row.press(visit.column)),
    ) {
        (Page::Capture(_), ..) => {
            let mut reserved = Control::RESERVED.into_iter();
            let cancel = reserved.find(|control| control.device() == prompts.device);
            let cancel = cancel.map(|it| Hint { control: prompts.names.label(it), does: "Cancel" });
            return cancel.into_iter().collect();
        }
        (Page::PadTest, ..) if prompts.device == Device::Pad && !is_pointing => {
            let hold =
                label(Move::Back).map(|it| Hint { control: format!("Hold {it}"), does: "Back" });
            return hold.into_iter().collect();
        }
        (Page::Entry(_), ..) if prompts.device == Device::Pad || is_pointing => {
            [hint(Move::Select, "Select"), hint(Move::Clear, "Erase")]
        }
        (_, Some(Body::Setting(setting, _)), _) => {
            let adjust = || {
                let control = [Way::Left, Way::Right].map(|way| label(Move::Go(way)));
                Some(Hint {
                    control: control.into_iter().collect::<Option<Vec<_>>>()?.join(" / "),
                    does: "Adjust",
                })
            };
            let adjust = adjust().filter(|_| !matches!(setting.kind, Kind::Switch));
            let default = hint(Move::Clear, "Default").filter(|_| visit.page != Page::Tune);
            [adjust.or_else(|| hint(Move::Select, "Change")), default]
        }
        (.., Some(Press::Capture(_))) => {
            [hint(Move::Select, "Rebind"), hint(Move::Clear, "Unbind")]
        }
        (.., Some(Press::Tick(..))) => [hint(Move::Select, "Tick"), None],
        (.., Some(_)) => [hint(Move::Select, "Select"), None],
        _ => [None, None],
    };
    // The mouse has the button beside the title.
    let leave = if matches!(visit.page, Page::Pause | Page::Welcome) { "Close" } else { "Back" };
    own.into_iter().chain([hint(Move::Back, leave).filter(|_| !is_pointing)]).flatten().collect()
}

pub(super) fn draw(painter: &mut Painter, hints: &[Hint], room: &mut Area) {
    let mut strip = room.cut_bottom(HEIGHT).inset(PADDING, 0.0);
    for Hint { control, does } in hints {
        let [control, does] =
            [control.as_str(), does].map(|text| painter.block(text, SMALL, f32::MAX));
        let cap = strip.cut_left(control.size.x + 14.0);
        painter.fill(Area::around(cap.centre(), vec2(cap.size().x, HEIGHT - 2.0)), CORNER, RAISED);
        painter.put(&control, cap, Align::Centre, BRIGHT);
        strip.cut_left(6.0);
        painter.put(&does, strip.cut_left(does.size.x + 16.0), Align::Left, SOFT);
    }
}
