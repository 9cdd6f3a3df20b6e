//! The report's pictures: the quantity that a check measured, and its run seen from the side.

use glam::{DVec2, DVec3, Vec3Swizzles};

use super::{
    Check, Limit, Subject,
    chart::Chart,
    checks::TOLERANCE,
    series::{Axis, Series},
};
use crate::scenario::{Run, Scenario};

/// A series with no more points than this has a dot at each.
const MAX_DOTS: usize = 32;

/// A limits file may give any number, and one beyond this is left off the chart.
const MAX_LIMIT: f64 = 1e6;

/// Feet that move less than this, across or up, have not moved that way, in metres.
const MIN_TRAVEL: f64 = 0.1;

/// The floor is looked for this far down, in metres.
const DEPTH: f64 = 6.0;

/// The series that a check's value came from, with the check's limit, and that value marked.
pub(super) fn measured_quantity(check: &Check, series: &Series) -> String {
    let on_axis = |point: DVec2, value| match series.limit_axis {
        Some(Axis::X) => point.with_x(value),
        _ => point.with_y(value),
    };
    let mut bounds = if series.limit_axis.is_some() { bounds(check.limit) } else { Vec::new() };
    bounds.retain(|bound| bound.abs() <= MAX_LIMIT);
    let in_view = bounds.iter().map(|&bound| on_axis(series.points[0], bound));
    let in_view: Vec<_> = in_view.chain(series.points.iter().copied()).collect();

    let mut chart = Chart::new(series.x_label, series.y_label, &in_view);
    for &bound in &bounds {
        chart.line("limit", [chart.low, chart.high].map(|corner| on_axis(corner, bound)));
    }
    if !bounds.is_empty() {
        chart.legend("limit", &format!("Limit: {}", check.limit_text()));
    }
    chart.line("measured", series.points.iter().copied());
    if series.points.len() <= MAX_DOTS {
        series.points.iter().for_each(|&point| chart.dot("measured", point));
    }
    if let Some((range, mean)) = series.mean_over.zip(check.measured) {
        chart.line("value", range.map(|x| DVec2::new(x, mean)));
    } else if let Some(value) = check.measured.filter(|_| series.limit_axis.is_some()) {
        let has_value = |point: &&DVec2| point.abs_diff_eq(on_axis(**point, value), TOLERANCE);
        series.points.iter().rfind(has_value).inspect(|&&point| chart.dot("value", point));
    }
    chart.into_svg()
}

/// The values at which a limit is crossed.
fn bounds(limit: Limit) -> Vec<f64> {
    match limit {
        Limit::AtMost(it)
        | Limit::AtLeast(it)
        | Limit::Under(it)
        | Limit::Over(it)
        | Limit::Exactly(it) => vec![it],
        Limit::Between(low, high) => vec![low, high],
        Limit::None(()) => Vec::new(),
    }
}

/// The heights of the floor, the feet and the camera in a run, by distance travelled. It is `None` if
/// that shows nothing: the run stays on the spot, or is level and has a better plot.
pub(super) fn side_view(check: &Check, scenario: &Scenario, subject: Subject) -> Option<String> {
    let mut level = subject.level.clone();
    let mut run =
        Run::new(scenario, &mut level, subject.loadout, subject.cameras, subject.rig.clone());
    let (mut last, mut along) = (run.body().feet, 0.0);
    let (mut floor, mut feet, mut camera) = (Vec::new(), vec![DVec2::Y * last.y], Vec::new());
    while let Some(line) = run.tick(&mut level.world) {
        let before = std::mem::replace(&mut last, line.feet);
        let travelled = before.xz().distance(last.xz());
        for fraction in [0.25, 0.5, 0.75, 1.0] {
            let over = before.lerp(last, fraction).with_y(before.y.max(last.y)) + DVec3::Y * 0.5;
            floor.push((along + travelled * fraction, level.world.floor_below(over, DEPTH)));
        }
        along += travelled;
        feet.push(DVec2::new(along, last.y));
        camera.push(DVec2::new(along, line.camera.position.y));
    }

    let is_level = feet.iter().all(|it| (it.y - last.y).abs() < MIN_TRAVEL);
    if along < MIN_TRAVEL || is_level && check.series.is_some() {
        return None;
    }
    let found = floor.iter().filter_map(|&(x, height)| Some(DVec2::new(x, height?)));
    let in_view: Vec<_> = found.chain(feet.iter().chain(&camera).copied()).collect();
    let mut chart = Chart::new("Distance travelled (m)", "Height (m)", &in_view);
    chart.legend("", "The floor, the feet in blue, and the camera dashed");
    let low = chart.low;
    let floor = floor.into_iter().map(|(x, height)| DVec2::new(x, height.unwrap_or(low.y)));
    chart.line("floor", [low].into_iter().chain(floor).chain([low.with_x(along)]));
    chart.line("feet", feet);
    chart.line("camera", camera);
    Some(chart.into_svg())
}
