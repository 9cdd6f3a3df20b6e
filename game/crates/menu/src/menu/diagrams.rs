//! Live diagrams of a gamepad's sticks, triggers and buttons.

use footwork_input::{Control, Controls, InputMapper, PadButton, PadState, Pointing, Stick};
use glam::{DVec2, Vec2, vec2};
use strum::IntoEnumIterator;

use super::{layout::MenuPainter, page_model::Diagram, rows::PADDING};
use crate::{
    Area, Colour,
    paint::{Align, Painter},
    theme::*,
};

const TRIGGERS: [PadButton; 2] = [PadButton::LeftTrigger, PadButton::RightTrigger];

/// The buttons of the test page are in this many rows, each this high.
const BUTTON_ROWS: usize = 3;
const BUTTON_HEIGHT: f32 = 28.0;

pub(super) fn draw(
    ui: &mut MenuPainter,
    diagram: Diagram,
    remaining: &mut Area,
    input: &InputMapper,
    controls: &Controls,
) {
    let (painter, pad) = (&mut ui.painter, input.raw().pads.last());
    let mut strip =
        remaining.cut_top(if ui.is_spacious { 150.0 } else { 84.0 }).inset(PADDING, 2.0);
    let third = strip.size().x / 3.0;
    for stick in Stick::BOTH {
        let mut area = strip.cut_left(third);
        let dial = area.cut_left(area.size().y.min(third * 0.56));
        let raw = pad.map_or(DVec2::ZERO, |pad| pad.sticks[stick as usize]);
        let lines = match diagram {
            Diagram::Sticks => shaped_stick(painter, dial, stick, raw, controls),
            Diagram::Pad => {
                raw_stick(painter, dial, raw);
                [(format!("X {:+.2}", raw.x + 0.0), SOFT), (format!("Y {:+.2}", raw.y + 0.0), SOFT)]
            }
        };
        legend(painter, area, &format!("{stick:?} stick"), &lines);
    }
    match diagram {
        Diagram::Sticks => curves(painter, strip, controls),
        Diagram::Pad => {
            triggers(painter, strip, pad, input);
            remaining.cut_top(if ui.is_spacious { 12.0 } else { 0.0 });
            let grid =
                remaining.cut_top(BUTTON_ROWS as f32 * BUTTON_HEIGHT).inset(PADDING - 2.0, 0.0);
            buttons(painter, grid, pad, input);
        }
    }
    remaining.cut_top(if ui.is_spacious { 10.0 } else { 2.0 });
}

fn legend(painter: &mut Painter, mut area: Area, title: &str, lines: &[(String, Colour); 2]) {
    area.cut_left(8.0);
    let mut area = Area::around(area.centre(), area.size().with_y(60.0));
    painter.text(title, HEADING, area.cut_top(20.0), Align::Left, BRIGHT);
    for (line, colour) in lines {
        painter.text(line, SMALL, area.cut_top(20.0), Align::Left, *colour);
    }
}

/// Draws a stick's range and its position, and returns the range's radius.
fn raw_stick(painter: &mut Painter, dial: Area, raw: DVec2) -> f32 {
    let radius = dial.size().min_element() / 2.0 - 4.0;
    painter.disc(dial.centre(), radius, RAISED);
    for axis in [Vec2::X, Vec2::Y] {
        painter.path(&[dial.centre() - axis * radius, dial.centre() + axis * radius], 1.0, RULE);
    }
    painter.disc(on_dial(dial, radius, raw), 4.0, BRIGHT);
    radius
}

fn on_dial(dial: Area, radius: f32, deflection: DVec2) -> Vec2 {
    dial.centre() + deflection.as_vec2() * vec2(radius, -radius)
}

fn shaped_stick(
    painter: &mut Painter,
    dial: Area,
    stick: Stick,
    raw: DVec2,
    controls: &Controls,
) -> [(String, Colour); 2] {
    let (radius, zone) = (raw_stick(painter, dial, raw), controls.dead_zone(stick));
    for edge in [zone.inner, zone.outer] {
        let reach = radius * edge as f32;
        painter.outline(Area::around(dial.centre(), Vec2::splat(2.0 * reach)), reach, 1.5, SOFT);
    }
    let moves = (stick == Stick::Left) != controls.swap_sticks;
    let (pointing, colour) = if moves { (Pointing::Move, GOOD) } else { (Pointing::Look, ACCENT) };
    let shaped = controls.curved(pointing, zone.past(raw));
    painter.disc(on_dial(dial, radius, shaped), 4.0, colour);
    let percent = |deflection: DVec2| format!("{:.0}%", 100.0 * deflection.length().min(1.0));
    [
        (format!("Tilt {}", percent(raw)), BRIGHT),
        (format!("{pointing:?} {}", percent(shaped)), colour),
    ]
}

fn curves(painter: &mut Painter, mut area: Area, controls: &Controls) {
    let side = area.size().y.min(area.size().x * 0.56) - 8.0;
    let graph = Area::around(area.cut_left(side + 4.0).centre(), Vec2::splat(side));
    painter.fill(graph, CORNER, RAISED);
    let graph = graph.inset(5.0, 5.0);
    let lines = [(Pointing::Move, GOOD), (Pointing::Look, ACCENT)].map(|(pointing, colour)| {
        let points = (0..=16).map(|step| {
            let deflection = f64::from(step) / 16.0;
            let out = controls.curved(pointing, DVec2::X * deflection).x;
            graph.min + graph.size() * vec2(deflection as f32, 1.0 - out as f32)
        });
        painter.path(&points.collect::<Vec<_>>(), 2.0, colour);
        (format!("{pointing:?}"), colour)
    });
    legend(painter, area, "Curves", &lines);
}

fn depth(pad: Option<&PadState>, button: PadButton) -> f64 {
    pad.map_or(0.0, |pad| pad.depths[button as usize])
}

fn triggers(painter: &mut Painter, area: Area, pad: Option<&PadState>, input: &InputMapper) {
    let mut area = Area::around(area.centre(), area.size().with_y(72.0));
    for trigger in TRIGGERS {
        let (mut line, depth) = (area.cut_top(36.0), depth(pad, trigger));
        let text = format!("{} {depth:.2}", input.prompts().names.label(Control::Pad(trigger)));
        painter.text(&text, SMALL, line.cut_left(68.0), Align::Left, BRIGHT);
        let mut bar = line.inset(0.0, 12.0);
        painter.fill(bar, 3.0, RAISED);
        painter.fill(bar.cut_left(bar.size().x * depth as f32), 3.0, ACCENT);
    }
}

fn buttons(painter: &mut Painter, mut grid: Area, pad: Option<&PadState>, input: &InputMapper) {
    let buttons: Vec<_> = PadButton::iter().filter(|button| !TRIGGERS.contains(button)).collect();
    let (first, rest) = buttons.split_at(6);
    for row in [first].into_iter().chain(rest.chunks(rest.len().div_ceil(BUTTON_ROWS - 1))) {
        let mut line = grid.cut_top(BUTTON_HEIGHT);
        let width = line.size().x / row.len() as f32;
        for &button in row {
            let (cap, is_down) = (line.cut_left(width).inset(2.0, 2.0), depth(pad, button) > 0.5);
            painter.fill(cap, CORNER, if is_down { ACCENT } else { RAISED });
            let label = input.prompts().names.label(Control::Pad(button));
            painter.text(&label, SMALL, cap, Align::Centre, if is_down { PANEL } else { BRIGHT });
        }
    }
}
