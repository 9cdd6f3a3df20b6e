//! A quick flood fill of the floor round a point.

use std::collections::{BTreeSet, VecDeque};

use footwork_controller::{
    collision::World,
    math::level as horizontal,
    movement::{Stance, Tuning},
};
use glam::{DVec2, DVec3};

/// A cell that [`walk_from`] has come to.
#[derive(Clone, Copy, Debug)]
pub struct Visit {
    pub feet: DVec3,
    /// The index of the visit that it was walked to from.
    pub from: Option<usize>,
}

/// The cells of a grid that a standing body can walk to, nearest first. `spacing` must be less than the
/// body's width, or it would pass through thin walls.
pub fn walk_from<'a>(
    start: DVec3,
    spacing: f64,
    world: &'a World,
    tuning: &'a Tuning,
) -> impl Iterator<Item = Visit> + 'a {
    let mut open = VecDeque::from([([0, 0], Visit { feet: start, from: None })]);
    let mut seen = BTreeSet::from([[0, 0]]);
    let step = tuning.step_height;
    (0..).map_while(move |index| {
        let ([x, z], visit) = open.pop_front()?;
        for cell in [[x + 1, z], [x - 1, z], [x, z + 1], [x, z - 1]] {
            if seen.contains(&cell) {
                continue;
            }
            let above = (start + horizontal(DVec2::from(cell.map(f64::from)) * spacing))
                .with_y(visit.feet.y + step);
            let Some(floor) = world.floor_below(above, 2.0 * step) else { continue };
            // The body's lower end rides over steps.
            let mut capsule = Stance::Standing.capsule(above.with_y(floor + step / 2.0), tuning);
            capsule.length = (capsule.length - step / 2.0).max(0.0);
            if world.clearance(&capsule, 0.01) >= 0.01 {
                seen.insert(cell);
                open.push_back((cell, Visit { feet: above.with_y(floor), from: Some(index) }));
            }
        }
        Some(visit)
    })
}
