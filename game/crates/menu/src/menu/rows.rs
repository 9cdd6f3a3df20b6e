//! How each kind of row looks.

use footwork_input::Direction;
use footwork_player::settings::{Setting, SettingKind, Value};
use glam::{Vec2, vec2};

use super::{
    layout::MenuPainter,
    page_model::{Badge, CellKind, PageModel, PanelStyle, Row, RowKind, UiAction},
    pointer::Widget,
};
use crate::{
    Area, Font,
    paint::{Align, Painter, TextBlock},
    theme::*,
};

/// The horizontal padding inside a row.
pub(super) const PADDING: f32 = 12.0;

/// The fraction of a row's width that a setting's control takes, and the most that a badge may take.
const CONTROL_FRACTION: f32 = 0.48;
const BADGE_FRACTION: f32 = 0.36;

/// The widths of an arrow, and of a slider's number.
const ARROW: f32 = 28.0;
const NUMBER: f32 = 68.0;

const KNOB: f32 = 8.0;

/// The most lines of a label, and of a row that is only text.
const LABEL_LINES: usize = 2;
const TEXT_LINES: usize = 7;

/// A row's text, broken into lines.
struct RowText {
    label: TextBlock,
    badge: Option<TextBlock>,
}

fn texts(painter: &Painter, model: &PageModel, row: &Row, width: f32) -> RowText {
    let badge = row
        .badge_of()
        .map(|it| painter.truncated(&it.text, BODY, width * BADGE_FRACTION, LABEL_LINES));
    let columns = width * model.columns.iter().map(|column| column.fraction).sum::<f32>();
    let beside = badge.as_ref().map_or(0.0, |badge| badge.size.x + PADDING);
    let (font, taken, lines): (Font, _, _) = match row.kind {
        RowKind::Heading => (HEADING, columns, 1),
        RowKind::Cells(_) => (BODY, columns, LABEL_LINES),
        RowKind::Setting(..) => (BODY, width * CONTROL_FRACTION, LABEL_LINES),
        RowKind::Text(_) => (BODY, beside + PADDING, TEXT_LINES),
        RowKind::Button(..) if model.style == PanelStyle::Narrow => {
            (LARGE, beside + ARROW, LABEL_LINES)
        }
        RowKind::Button(..) => (BODY, beside + ARROW, LABEL_LINES),
    };
    RowText { label: painter.truncated(&row.label, font, width - taken - PADDING, lines), badge }
}

pub(super) fn height(ui: &MenuPainter, model: &PageModel, row: &Row, width: f32) -> f32 {
    let RowText { label, badge } = texts(&ui.painter, model, row, width);
    let keys =
        model.columns.iter().enumerate().filter_map(|(at, column)| match &row.cell(at)?.kind {
            CellKind::Key(text) => Some(key_text(&ui.painter, text, width * column.fraction)),
            _ => None,
        });
    let tallest = keys.chain(badge).chain([label]).map(|block| block.size.y).fold(0.0, f32::max);
    let padding = match (&row.kind, ui.is_spacious) {
        (RowKind::Button(..), true) if model.style == PanelStyle::Narrow => 20.0,
        (RowKind::Heading, false) => 6.0,
        (_, true) => 14.0,
        (_, false) => 10.0,
    };
    tallest + padding
}

/// `focus` is the column that has the focus, if this row does.
pub(super) fn draw(
    ui: &mut MenuPainter,
    model: &PageModel,
    index: usize,
    area: Area,
    focus: Option<usize>,
) {
    let (row, width) = (&model.rows[index], area.size().x);
    let RowText { label, badge } = texts(&ui.painter, model, row, width);
    let mut rest = area;
    rest.cut_left(PADDING);
    let left = rest;
    if !matches!(row.kind, RowKind::Heading | RowKind::Cells(_)) {
        ui.target(area, Widget::Row { row: index, column: 0 });
        focus.inspect(|_| highlight(&mut ui.painter, area.inset(0.0, 1.0)));
        rest.cut_right(PADDING);
    }
    match &row.kind {
        RowKind::Heading | RowKind::Cells(_) => {
            if focus.is_some() {
                ui.painter.fill(area.inset(0.0, 1.0), CORNER, STRIPE);
            }
            let heads_cells =
                |at| model.rows.get(index + 1).is_some_and(|it| it.cell(at).is_some());
            for (at, column) in model.columns.iter().enumerate().rev() {
                let rect = rest.cut_right(width * column.fraction);
                if let Some(cell) = row.cell(at) {
                    ui.target(rect, Widget::Row { row: index, column: at });
                    draw_cell(&mut ui.painter, &cell.kind, rect, focus == Some(at));
                } else if matches!(row.kind, RowKind::Heading) && heads_cells(at) {
                    ui.painter.text(column.title, SMALL, rect, Align::Centre, SOFT);
                }
            }
        }
        RowKind::Button(UiAction::Open(_), _) => {
            let arrow = rest.cut_right(ARROW - PADDING).cut_right(8.0);
            ui.painter.chevron(arrow.centre(), 1.0, if focus.is_some() { ACCENT } else { SOFT });
            rest.cut_right(4.0);
        }
        RowKind::Button(..) | RowKind::Text(_) => {}
        &RowKind::Setting(setting, value) => {
            draw_setting(ui, setting, value, rest.cut_right(width * CONTROL_FRACTION - PADDING));
        }
    }
    if let Some((block, badge)) = badge.zip(row.badge_of()) {
        ui.painter.draw_block(&block, rest, Align::Right, badge.colour);
    }
    let colour = match row.kind {
        RowKind::Heading => ACCENT,
        RowKind::Text(Some(_)) if focus.is_none() => SOFT,
        _ => BRIGHT,
    };
    ui.painter.draw_block(&label, left, Align::Left, colour);
}

impl Row {
    fn badge_of(&self) -> Option<&Badge> {
        if let RowKind::Button(_, badge) | RowKind::Text(badge) = &self.kind {
            badge.as_ref()
        } else {
            None
        }
    }
}

/// Draws the focus highlight, which is the same on every page.
fn highlight(painter: &mut Painter, area: Area) {
    painter.fill(area, CORNER, FOCUSED);
    painter.outline(area, CORNER, 2.0, ACCENT);
}

fn key_text(painter: &Painter, text: &str, width: f32) -> TextBlock {
    painter.block(text, SMALL, width - 14.0)
}

fn draw_cell(painter: &mut Painter, kind: &CellKind, rect: Area, has_focus: bool) {
    let (inner, centre) = (rect.inset(3.0, 3.0), rect.centre());
    match kind {
        _ if has_focus => highlight(painter, inner),
        CellKind::Key(_) => painter.fill(inner, CORNER, RAISED),
        CellKind::Unbound => painter.outline(inner, CORNER, 1.0, RAISED),
        _ => {}
    }
    #[cfg(feature = "gym")]
    let square = Area::around(centre, Vec2::splat(18.0));
    match kind {
        CellKind::Key(text) => {
            painter.draw_block(&key_text(painter, text, rect.size().x), rect, Align::Centre, BRIGHT)
        }
        CellKind::Unbound => {
            painter.path(&[centre - Vec2::X * 5.0, centre + Vec2::X * 5.0], 1.5, RULE)
        }
        CellKind::Link(Badge { text, colour }) => {
            painter.text(text, SMALL, rect, Align::Centre, *colour)
        }
        #[cfg(feature = "gym")]
        CellKind::PageLink(Badge { text, colour }) => {
            let mut rest = inner.inset(8.0, 0.0);
            painter.chevron(rest.cut_right(12.0).centre(), 1.0, SOFT);
            painter.text(text, SMALL, rest, Align::Centre, *colour);
        }
        #[cfg(feature = "gym")]
        CellKind::Unchecked => painter.outline(square, 3.0, 2.0, SOFT),
        #[cfg(feature = "gym")]
        CellKind::Checked => {
            painter.fill(square, 3.0, GOOD);
            let check_mark = [vec2(-5.0, 0.5), vec2(-1.5, 4.0), vec2(5.0, -4.0)];
            painter.path(&check_mark.map(|point| centre + point), 2.5, PANEL);
        }
        #[cfg(feature = "gym")]
        CellKind::Stale => painter.text("Stale", HEADING, rect, Align::Centre, BAD),
    }
}

fn draw_setting(ui: &mut MenuPainter, setting: &'static Setting, value: Value, mut area: Area) {
    let text = setting.shown(value);
    match setting.kind {
        SettingKind::Switch => {
            let (painter, is_on) = (&mut ui.painter, value == Value::Flag(true));
            painter.text(
                &text,
                BODY,
                area.cut_right(NUMBER - 24.0),
                Align::Right,
                if is_on { BRIGHT } else { SOFT },
            );
            area.cut_right(24.0);
            let pill = Area::around(area.cut_right(40.0).centre(), vec2(40.0, 20.0));
            painter.fill(pill, 10.0, if is_on { ACCENT } else { RULE });
            let knob = pill.centre() + Vec2::X * if is_on { 10.0 } else { -10.0 };
            painter.disc(knob, 7.0, if is_on { PANEL } else { BRIGHT });
        }
        SettingKind::Slider { .. } => {
            ui.painter.text(&text, BODY, area.cut_right(NUMBER), Align::Right, BRIGHT);
            ui.target(area, Widget::Track { setting, inset: KNOB * ui.painter.scale });
            let mut track = Area::around(area.centre(), vec2(area.size().x - 2.0 * KNOB, 4.0));
            ui.painter.fill(track, 2.0, RULE);
            let filled = track.cut_left(track.size().x * setting.fraction(value) as f32);
            ui.painter.fill(filled, 2.0, ACCENT);
            ui.painter.disc(vec2(filled.max.x, area.centre().y), KNOB, BRIGHT);
        }
        SettingKind::Choice(_) | SettingKind::Stepper { .. } => {
            // Each arrow's hit area is its half of the control.
            for (direction, sign) in [(Direction::Left, -1.0), (Direction::Right, 1.0)] {
                let half = Area::around(
                    area.centre() + Vec2::X * sign * area.size().x / 4.0,
                    area.size() * vec2(0.5, 1.0),
                );
                let is_at_end = setting.stepped(value, direction == Direction::Right) == value;
                let arrow = area.centre() + Vec2::X * sign * (area.size().x / 2.0 - KNOB);
                ui.painter.chevron(arrow, sign, if is_at_end { RULE } else { BRIGHT });
                ui.target(half, Widget::Arrow(direction));
            }
            ui.painter.text(&text, BODY, area.inset(ARROW, 0.0), Align::Centre, BRIGHT);
        }
    }
}
