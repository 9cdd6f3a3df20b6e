//! Standing in a trough, held by faces that are each too steep to stand on.

use glam::DVec3;

use super::{Mode, SKIN, Support, ground, ground_probe, slide::slide, substep, tick::TickState};
use crate::math::flat;

/// A crease holds a body when its sine is under this (10 degrees). Down a steeper one it slides.
const STEEPEST_CREASE: f64 = 0.17;

/// The fraction of its speed that a body keeps along a crease. The rest is for settling into it.
const SPEED_SCALE: f64 = 0.9;

/// Normals whose cross product is shorter than this belong to one face.
const SAME_FACE: f64 = 0.02;

/// A face this near the capsule helps to hold it, in metres.
const TOUCHING: f64 = SKIN / 5.0;

/// The support that the faces around the body give together, if they stop it from falling.
pub(super) fn support(tick: &TickState) -> Option<Support> {
    let (near, capsule) = (&tick.probe.near, tick.capsule());
    let faces = near.blocking(&capsule, TOUCHING, DVec3::NEG_Y, |contact| Some(contact.normal));
    if faces.nearest(DVec3::NEG_Y).unwrap_or_default().length() > STEEPEST_CREASE {
        return None;
    }
    let crease = faces
        .normals()
        .flat_map(|a| {
            faces
                .normals()
                .filter_map(move |b| Some(a.cross(b)).filter(|it| it.length() > SAME_FACE))
        })
        .map(DVec3::normalize)
        .min_by(|a, b| a.y.abs().total_cmp(&b.y.abs()))?;
    let lowest = near.least_by(&capsule, TOUCHING, |contact| Some(contact.point.y))?;
    Some(Support { crease: Some(crease), ..ground_probe::support(&lowest, DVec3::Y) })
}

/// Steps out onto real ground if `motion` leads to some, and otherwise moves along the crease.
pub(super) fn move_along(tick: &mut TickState, support: Support, crease: DVec3, motion: DVec3) {
    let first = motion.clamp_length_max(substep::MAX_LENGTH * tick.tuning.capsule_radius);
    if substep::try_move(tick, &support, first).is_some_and(|substep| substep.support.is_some()) {
        return ground::walk(tick, support, motion);
    }
    let start = tick.body.feet;
    let crease = if crease.y.abs() <= STEEPEST_CREASE { crease } else { DVec3::ZERO };
    let velocity = flat(crease * crease.dot(tick.body.velocity));
    slide(tick, crease * (crease.dot(motion) * SPEED_SCALE));

    // Settle back into the trough, without letting that count as speed.
    let feet = tick.body.feet;
    let settle = DVec3::NEG_Y * (motion.length() * (1.0 - SPEED_SCALE) / STEEPEST_CREASE);
    let settled = self::support(tick).or_else(|| Some(slide(tick, settle)?.support));
    tick.body.velocity = velocity;
    match settled {
        Some(support) => {
            tick.body.mode = Mode::Ground(support);
            tick.stepped += tick.body.feet.y - start.y;
        }
        None => {
            tick.body.feet = feet;
            ground::step_off(tick, &support);
        }
    }
}
