//! Gaps that a sole spans, such as those of a grating or between planks.

use footwork_controller::{
    collision::{Capsule, Nearby, RayHit},
    math::flat,
};
use glam::DVec3;

/// The two sides of a gap differ in height by at most this fraction of its width.
const MAX_SLOPE: f64 = 0.75;

/// If a ray from `from` down by `depth` is in a gap no wider than `width`, where it meets a plane laid
/// across that gap. Both sides must be within the depth.
pub(super) fn bridge(near: &Nearby, from: DVec3, depth: f64, width: f64) -> Option<RayHit> {
    let radius = width / 2.0;
    let lower_ball = |over: DVec3| {
        let ball = Capsule::ball(over.with_y(from.y + radius), radius);
        let contact = near.sweep(&ball, DVec3::NEG_Y * (depth + radius))?.contact;
        (from.y - depth..from.y).contains(&contact.point.y).then_some(contact)
    };
    let side = lower_ball(from).filter(|contact| !contact.on_face)?;
    let across = flat(from - side.point).try_normalize()?;
    let other = lower_ball(side.point + across * radius * 1.01)?;

    let span = other.point - side.point;
    let (to_ray, to_other) = ((from - side.point).dot(across), span.dot(across));
    let slope = span.y / to_other;
    (to_other >= to_ray && slope.abs() <= MAX_SLOPE).then(|| RayHit {
        fraction: (from.y - side.point.y - slope * to_ray) / depth,
        normal: (DVec3::Y - across * slope).normalize(),
        solid: side.solid,
    })
}
