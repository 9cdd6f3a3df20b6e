//! A run as an SVG picture: the floor, the feet and the camera, by distance travelled.

use std::fmt::Write;

use glam::{DVec2, DVec3, Vec3Swizzles};

use super::Subject;
use crate::scenario::{Run, Scenario};

const SIZE: DVec2 = DVec2::new(560.0, 190.0);

/// The margins round the plotted area: top left, then bottom right.
const MARGINS: [DVec2; 2] = [DVec2::new(42.0, 10.0), DVec2::new(10.0, 24.0)];

/// The floor is looked for this far down, in metres.
const DEPTH: f64 = 6.0;

pub(super) fn plot(scenario: &Scenario, subject: Subject) -> String {
    let mut level = subject.level.clone();
    let mut run =
        Run::new(scenario, &mut level, subject.loadout, subject.cameras, subject.rig.clone());
    let (mut last, mut along) = (run.body().feet, 0.0);
    let [mut floor, mut feet, mut camera] = [const { Vec::new() }; 3];
    while let Some(line) = run.tick(&mut level.world) {
        let before = std::mem::replace(&mut last, line.feet);
        let travelled = before.xz().distance(last.xz());
        for fraction in [0.25, 0.5, 0.75, 1.0] {
            let over = before.lerp(last, fraction).with_y(before.y.max(last.y)) + DVec3::Y * 0.5;
            let height = level.world.floor_below(over, DEPTH).unwrap_or(over.y - DEPTH);
            floor.push(DVec2::new(along + travelled * fraction, height));
        }
        along += travelled;
        feet.push(DVec2::new(along, last.y));
        camera.push(DVec2::new(along, line.camera.position.y));
    }

    let all = || floor.iter().chain(&feet).chain(&camera).copied();
    let low = all().fold(DVec2::MAX, DVec2::min).with_x(0.0) - DVec2::Y * 0.2;
    let span = (all().fold(DVec2::MIN, DVec2::max) + DVec2::Y * 0.2 - low).max(DVec2::ONE);
    let area = SIZE - MARGINS[0] - MARGINS[1];
    let at = |point: DVec2| {
        let fraction = (point - low) / span;
        MARGINS[0] + area * fraction.with_y(1.0 - fraction.y)
    };
    let mut svg = format!(
        "<svg viewBox=\"0 0 {} {}\" role=\"img\" aria-label=\"Height by distance\">",
        SIZE.x, SIZE.y
    );
    let mut path = |class: &str, points: &mut dyn Iterator<Item = DVec2>| {
        let mut points: Vec<_> =
            points.map(at).map(|it| format!("{:.1},{:.1}", it.x, it.y)).collect();
        points.dedup();
        write!(svg, "<polyline class=\"{class}\" points=\"{}\"/>", points.join(" ")).ok();
    };
    path("floor", &mut [low].into_iter().chain(floor.iter().copied()).chain([low.with_x(along)]));
    let [across, up] = [(0.0, span.x), (low.y, span.y)].map(|(from, span)| axis_ticks(from, span));
    up.iter().for_each(|&y| path("grid", &mut [0.0, span.x].map(|x| DVec2::new(x, y)).into_iter()));
    path("feet", &mut feet.iter().copied());
    path("camera", &mut camera.iter().copied());
    let across = across.into_iter().map(|x| (x, at(low.with_x(x)) + DVec2::Y * 16.0, "middle"));
    let up = up.into_iter().map(|y| (y, at(low.with_y(y)) + DVec2::new(-5.0, 4.0), "end"));
    for (value, DVec2 { x, y }, anchor) in across.chain(up) {
        write!(
            svg,
            "<text x=\"{x:.0}\" y=\"{y:.0}\" text-anchor=\"{anchor}\">{} m</text>",
            value + 0.0
        )
        .ok();
    }
    svg + "</svg>"
}

/// A few round numbers in a range.
fn axis_ticks(from: f64, span: f64) -> Vec<f64> {
    let steps = (0..8).flat_map(|power| [0.5, 1.0, 2.0].map(|step| step * 10_f64.powi(power)));
    let step = steps.into_iter().find(|step| span / step <= 6.0).unwrap_or(span);
    (0..7)
        .map(|count| ((from / step).ceil() + f64::from(count)) * step)
        .filter(|&it| it <= from + span)
        .collect()
}
