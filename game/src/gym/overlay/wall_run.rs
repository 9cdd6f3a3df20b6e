//! The wall-run overlay: the animation query, the last decision, and the probes that made it.

use footwork_controller::{
    glam::DVec3,
    movement::{Body, WallReport},
};
use fyrox::scene::debug::{Line, SceneDrawingContext};

use super::{BLUE, ORANGE};
use crate::convert::to_engine;

/// Each probe's mark stands on a post this tall, in metres, or the body would hide it.
const POST: f64 = 1.2;

/// Keeps a post off the face that its probe hit, in metres.
const CLEAR: f64 = 0.05;

pub(super) fn draw(lines: &mut SceneDrawingContext, report: &WallReport) {
    for probe in report.probes.iter() {
        let (color, radius) = if probe.passed { (BLUE, 0.04) } else { (ORANGE, 0.1) };
        let foot = probe.to.move_towards(probe.from, CLEAR);
        let top = to_engine(foot + DVec3::Y * POST);
        lines.add_line(Line { begin: to_engine(probe.from), end: to_engine(probe.to), color });
        lines.add_line(Line { begin: to_engine(foot), end: top, color });
        lines.draw_sphere(top, 8, 8, radius, color);
    }
}

/// The headline, and under it the query's eight fields and each probe's result.
pub(super) fn describe(body: &Body, report: Option<&WallReport>) -> [String; 2] {
    let headline = match report.map(|report| (report.reason, report.peeled)) {
        None => "Wall run: no wall met yet".to_owned(),
        Some((None, _)) => "Wall run: accepted".to_owned(),
        Some((Some(reason), true)) => format!("Peeled: {}", reason.label()),
        Some((Some(reason), false)) => format!("Refused: {}", reason.label()),
    };
    let query = body.wall_query();
    let yes = |is| if is { "yes" } else { "no" };
    let level = |v: DVec3| format!("({:.2}, {:.2})", v.x + 0.0, v.z + 0.0);
    let probes = report.iter().flat_map(|report| report.probes.iter());
    let probes: Vec<_> = probes.map(|probe| if probe.passed { "ok" } else { "FAILED" }).collect();
    let fields = [
        format!("active {}, side {:?}", yes(query.active), query.side).to_lowercase(),
        format!("normal {}, tangent {}", level(query.wall_normal), level(query.run_tangent)),
        format!("along {:.1} m/s, up {:.1} m/s", query.speed_along_tangent, query.vertical_speed),
        format!("peeling {}, dashing {}", yes(query.peeling), yes(query.dash_transfer)),
        format!(
            "probes: {}",
            if probes.is_empty() { "none".to_owned() } else { probes.join(", ") }
        ),
    ];
    [headline, fields.join("\n")]
}
