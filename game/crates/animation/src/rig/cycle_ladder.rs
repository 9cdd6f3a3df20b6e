//! Filling the gaps between a stance's cycles, so that motion matching has one near every speed.
//!
//! A model often comes with just a walk and a run, both forwards. Short legs cannot reach a sprint
//! only by playing a cycle faster.

use footwork_controller::math::yaw_of;
use glam::Vec3Swizzles;

use super::{
    clip_reader::{FittedClip, Role},
    timing,
};

/// Cycles within this many degrees of each other, to either side, go the same way.
const SAME_DIRECTION: f64 = 25.0;

/// Added cycles differ in speed by this ratio.
const STEP: f64 = 1.25;

/// A cycle is made faster or slower by at most this many steps.
const MAX_STEPS: i32 = 4;

/// The rig's own cycles with added ones, and the borrowed ones for the directions and the speeds that
/// those leave out. `top_speed` is in m/s.
pub(super) fn complete(
    own: Vec<FittedClip>,
    mut borrowed: Vec<FittedClip>,
    top_speed: f64,
) -> Vec<FittedClip> {
    let mut cycles = with_added(own, top_speed, true);
    borrowed = with_added(borrowed, top_speed, false);
    // Playing faster covers two more steps.
    let is_covered =
        |it: &FittedClip| same_way(it, &cycles).any(|own| speed(it) < speed(own) * STEP * STEP);
    borrowed.retain(|it| !is_covered(it));
    cycles.append(&mut borrowed);
    cycles
}

fn speed(cycle: &FittedClip) -> f64 {
    timing::pace(&cycle.frames).length()
}

fn same_way<'a>(
    cycle: &FittedClip,
    all: &'a [FittedClip],
) -> impl Iterator<Item = &'a FittedClip> + use<'a> {
    let direction = |it: &FittedClip| yaw_of(timing::pace(&it.frames).xz()).abs();
    let own = direction(cycle);
    all.iter().filter(move |it| (direction(it) - own).abs() < SAME_DIRECTION)
}

/// Goes on from the fastest cycle of each direction, and if `fills_gaps`, halfway to each neighbour.
fn with_added(mut cycles: Vec<FittedClip>, top_speed: f64, fills_gaps: bool) -> Vec<FittedClip> {
    let mut added = Vec::new();
    for cycle in &cycles {
        let steps_to = |other: f64| (other / speed(cycle)).log(STEP);
        let others = || same_way(cycle, &cycles).map(|it| steps_to(speed(it)));
        let halfway = |steps: f64| if fills_gaps { (steps / 2.0) as i32 } else { 0 };
        let up = others()
            .filter(|&it| it > 0.0)
            .reduce(f64::min)
            .map_or(steps_to(top_speed).round() as i32, halfway);
        // A run that has no walk below it must serve for one.
        let down = halfway(
            others()
                .filter(|&it| it < 0.0)
                .reduce(f64::max)
                .unwrap_or(2.0 * steps_to(1.0).min(0.0)),
        );
        let steps = (down.max(-MAX_STEPS)..=up.clamp(0, MAX_STEPS)).filter(|&it| it != 0);
        added.extend(steps.map(|it| STEP.powi(it)).map(|gain| FittedClip {
            name: format!("{} x{gain:.2}", cycle.name),
            role: Role::Cycle,
            frames: timing::at_speed(&cycle.frames, gain),
        }));
    }
    cycles.append(&mut added);
    cycles
}
