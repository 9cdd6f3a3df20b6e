//! How each kind of row looks.

use glam::{Vec2, vec2};

use super::{
    layout::Easel,
    pointer::Hit,
    sheet::{Aside, Body, Face, Press, Row, Shape, Sheet},
};
use crate::{
    input::Way,
    settings::{Kind, Setting, Value},
    ui::{
        Area, Font,
        paint::{Align, Block, Painter},
        theme::*,
    },
};

/// From a row's sides to its contents.
pub(super) const PADDING: f32 = 12.0;

/// The share of a row that a setting's control takes, and the most that an aside may.
const CONTROL_SHARE: f32 = 0.48;
const ASIDE_SHARE: f32 = 0.36;

/// The widths of an arrow, and of a slider's number.
const ARROW: f32 = 28.0;
const NUMBER: f32 = 68.0;

const KNOB: f32 = 8.0;

/// The most lines of a label, and of a row that is only text.
const LABEL_LINES: usize = 2;
const TEXT_LINES: usize = 7;

/// A row's text, broken into lines.
struct Texts {
    label: Block,
    aside: Option<Block>,
}

fn texts(painter: &Painter, sheet: &Sheet, row: &Row, width: f32) -> Texts {
    let aside =
        row.aside_of().map(|it| painter.brief(&it.text, BODY, width * ASIDE_SHARE, LABEL_LINES));
    let columns = width * sheet.columns.iter().map(|column| column.share).sum::<f32>();
    let beside = aside.as_ref().map_or(0.0, |aside| aside.size.x + PADDING);
    let (font, taken, lines): (Font, _, _) = match row.body {
        Body::Heading => (HEADING, columns, 1),
        Body::Cells(_) => (BODY, columns, LABEL_LINES),
        Body::Setting(..) => (BODY, width * CONTROL_SHARE, LABEL_LINES),
        Body::Text(_) => (BODY, beside + PADDING, TEXT_LINES),
        Body::Button(..) if sheet.shape == Shape::Narrow => (LARGE, beside + ARROW, LABEL_LINES),
        Body::Button(..) => (BODY, beside + ARROW, LABEL_LINES),
    };
    Texts { label: painter.brief(&row.label, font, width - taken - PADDING, lines), aside }
}

pub(super) fn height(easel: &Easel, sheet: &Sheet, row: &Row, width: f32) -> f32 {
    let Texts { label, aside } = texts(&easel.painter, sheet, row, width);
    let keys =
        sheet.columns.iter().enumerate().filter_map(|(at, column)| match &row.cell(at)?.face {
            Face::Key(text) => Some(key_text(&easel.painter, text, width * column.share)),
            _ => None,
        });
    let tallest = keys.chain(aside).chain([label]).map(|block| block.size.y).fold(0.0, f32::max);
    let spare = match (&row.body, easel.is_roomy) {
        (Body::Button(..), true) if sheet.shape == Shape::Narrow => 20.0,
        (Body::Heading, false) => 6.0,
        (_, true) => 14.0,
        (_, false) => 10.0,
    };
    tallest + spare
}

/// `focus` is the column that has the focus, if this row does.
pub(super) fn draw(
    easel: &mut Easel,
    sheet: &Sheet,
    index: usize,
    area: Area,
    focus: Option<usize>,
) {
    let (row, width) = (&sheet.rows[index], area.size().x);
    let Texts { label, aside } = texts(&easel.painter, sheet, row, width);
    let mut rest = area;
    rest.cut_left(PADDING);
    let left = rest;
    if !matches!(row.body, Body::Heading | Body::Cells(_)) {
        easel.target(area, Hit::Row { row: index, column: 0 });
        focus.inspect(|_| highlight(&mut easel.painter, area.inset(0.0, 1.0)));
        rest.cut_right(PADDING);
    }
    match &row.body {
        Body::Heading | Body::Cells(_) => {
            if focus.is_some() {
                easel.painter.fill(area.inset(0.0, 1.0), CORNER, STRIPE);
            }
            let heads_cells =
                |at| sheet.rows.get(index + 1).is_some_and(|it| it.cell(at).is_some());
            for (at, column) in sheet.columns.iter().enumerate().rev() {
                let place = rest.cut_right(width * column.share);
                if let Some(cell) = row.cell(at) {
                    easel.target(place, Hit::Row { row: index, column: at });
                    draw_cell(&mut easel.painter, &cell.face, place, focus == Some(at));
                } else if matches!(row.body, Body::Heading) && heads_cells(at) {
                    easel.painter.text(column.title, SMALL, place, Align::Centre, SOFT);
                }
            }
        }
        Body::Button(Press::Open(_), _) => {
            let arrow = rest.cut_right(ARROW - PADDING).cut_right(8.0);
            easel.painter.chevron(arrow.centre(), 1.0, if focus.is_some() { ACCENT } else { SOFT });
            rest.cut_right(4.0);
        }
        Body::Button(..) | Body::Text(_) => {}
        &Body::Setting(setting, value) => {
            draw_setting(easel, setting, value, rest.cut_right(width * CONTROL_SHARE - PADDING));
        }
    }
    if let Some((block, aside)) = aside.zip(row.aside_of()) {
        easel.painter.put(&block, rest, Align::Right, aside.colour);
    }
    let colour = match row.body {
        Body::Heading => ACCENT,
        Body::Text(Some(_)) if focus.is_none() => SOFT,
        _ => BRIGHT,
    };
    easel.painter.put(&label, left, Align::Left, colour);
}

impl Row {
    fn aside_of(&self) -> Option<&Aside> {
        if let Body::Button(_, aside) | Body::Text(aside) = &self.body {
            aside.as_ref()
        } else {
            None
        }
    }
}

/// The one mark of the focus, on every page.
fn highlight(painter: &mut Painter, area: Area) {
    painter.fill(area, CORNER, FOCUSED);
    painter.outline(area, CORNER, 2.0, ACCENT);
}

fn key_text(painter: &Painter, text: &str, width: f32) -> Block {
    painter.block(text, SMALL, width - 14.0)
}

fn draw_cell(painter: &mut Painter, face: &Face, place: Area, has_focus: bool) {
    let (plate, centre) = (place.inset(3.0, 3.0), place.centre());
    match face {
        _ if has_focus => highlight(painter, plate),
        Face::Key(_) => painter.fill(plate, CORNER, RAISED),
        Face::Unbound => painter.outline(plate, CORNER, 1.0, RAISED),
        _ => {}
    }
    let square = Area::around(centre, Vec2::splat(18.0));
    match face {
        Face::Key(text) => {
            painter.put(&key_text(painter, text, place.size().x), place, Align::Centre, BRIGHT)
        }
        Face::Unbound => painter.path(&[centre - Vec2::X * 5.0, centre + Vec2::X * 5.0], 1.5, RULE),
        Face::Link(Aside { text, colour }) => {
            painter.text(text, SMALL, place, Align::Centre, *colour)
        }
        Face::Onward(Aside { text, colour }) => {
            let mut rest = plate.inset(8.0, 0.0);
            painter.chevron(rest.cut_right(12.0).centre(), 1.0, SOFT);
            painter.text(text, SMALL, rest, Align::Centre, *colour);
        }
        Face::Unticked => painter.outline(square, 3.0, 2.0, SOFT),
        Face::Ticked => {
            painter.fill(square, 3.0, GOOD);
            let tick = [vec2(-5.0, 0.5), vec2(-1.5, 4.0), vec2(5.0, -4.0)];
            painter.path(&tick.map(|point| centre + point), 2.5, PANEL);
        }
        Face::Stale => painter.text("Stale", HEADING, place, Align::Centre, BAD),
    }
}

fn draw_setting(easel: &mut Easel, setting: &'static Setting, value: Value, mut area: Area) {
    let text = setting.shown(value);
    match setting.kind {
        Kind::Switch => {
            let (painter, is_on) = (&mut easel.painter, value == Value::Flag(true));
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
        Kind::Slider { .. } => {
            easel.painter.text(&text, BODY, area.cut_right(NUMBER), Align::Right, BRIGHT);
            easel.target(area, Hit::Track { setting, inset: KNOB * easel.painter.scale });
            let mut track = Area::around(area.centre(), vec2(area.size().x - 2.0 * KNOB, 4.0));
            easel.painter.fill(track, 2.0, RULE);
            let filled = track.cut_left(track.size().x * setting.share(value) as f32);
            easel.painter.fill(filled, 2.0, ACCENT);
            easel.painter.disc(vec2(filled.max.x, area.centre().y), KNOB, BRIGHT);
        }
        Kind::Choice(_) | Kind::Stepper { .. } => {
            // Each arrow answers over its half of the control.
            for (way, sign) in [(Way::Left, -1.0), (Way::Right, 1.0)] {
                let half = Area::around(
                    area.centre() + Vec2::X * sign * area.size().x / 4.0,
                    area.size() * vec2(0.5, 1.0),
                );
                let is_at_end = setting.stepped(value, way == Way::Right) == value;
                let arrow = area.centre() + Vec2::X * sign * (area.size().x / 2.0 - KNOB);
                easel.painter.chevron(arrow, sign, if is_at_end { RULE } else { BRIGHT });
                easel.target(half, Hit::Arrow(way));
            }
            easel.painter.text(&text, BODY, area.inset(ARROW, 0.0), Align::Centre, BRIGHT);
        }
    }
}
