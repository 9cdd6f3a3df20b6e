//! Speed and height over the last few seconds.

use footwork_tools::workbench::{History, Moment};
use glam::{Vec2, vec2};

use super::{
    Area,
    paint::{Align, Painter},
    theme::*,
};

pub(super) const SIZE: Vec2 = vec2(380.0, 190.0);

const SECONDS: f64 = 5.0;

pub(super) fn draw(painter: &mut Painter, mut area: Area, history: &History) {
    let moments: Vec<_> = history.last(SECONDS).collect();
    let lowest = moments.iter().map(|it| it.feet.y).fold(f64::MAX, f64::min);
    for (curve, (name, unit, colour)) in
        [("Speed", "m/s", GOOD), ("Height", "m", ACCENT)].into_iter().enumerate()
    {
        let value = |it: &Moment| [it.speed, it.feet.y - lowest][curve];
        let mut strip = area.cut_top(SIZE.y / 2.0);
        let peak = moments.iter().map(value).fold(0.0, f64::max);
        let (title, now) = (strip.cut_top(24.0), moments.last().map_or(0.0, value));
        painter.text(&format!("{name} {now:.2} {unit}"), SMALL, title, Align::Left, colour);
        painter.text(&format!("most {peak:.2} in {SECONDS} s"), SMALL, title, Align::Right, SOFT);
        let strip = strip.inset(0.0, 4.0);
        painter.path(&[strip.min.with_y(strip.max.y), strip.max], 1.0, RULE);
        let point = |(index, moment)| {
            let fraction = vec2(
                1.0 - index as f32 / moments.len() as f32,
                1.0 - (value(moment) / peak.ceil().max(1.0)) as f32,
            );
            strip.min + strip.size() * fraction
        };
        painter.path(&moments.iter().rev().enumerate().map(point).collect::<Vec<_>>(), 2.0, colour);
    }
}
