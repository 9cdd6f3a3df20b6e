//! Faces that are too steep to walk on, but low enough to be a step: bevels, ridges, logs and banks.

use glam::DVec3;

use super::{
    SKIN, Support,
    ground_probe::{EDGE_OFFSET, GroundProbe, TREAD_DEPTH, TREAD_ROUGHNESS, support},
};
use crate::{collision::Contact, math::flat};

/// How far behind a contact on a bevelled or rounded step its top is looked for, in metres.
pub(super) const BEVEL_DEPTHS: [f64; 4] = [0.04, 0.1, 0.2, 0.3];

/// The ray that looks for a wall over a contact starts this far in front of it, in metres.
const RUN_UP: f64 = 0.1;

/// A wall this near the plane of a face is that face, in metres.
const ON_PLANE: f64 = 1e-3;

/// A face is followed for at most this far, however low the walkable angle is, in metres.
const MAX_RUN: f64 = 5.0;

/// A rounded face is followed through this many changes of slope. Its crest is then found by this
/// many bisections.
const MAX_BENDS: usize = 4;
const BISECTIONS: usize = 7;

/// How far a face that is too steep to walk on can run before it has risen by a step.
pub(super) fn longest_run(step: f64, max_slope: f64) -> f64 {
    (step / max_slope).min(MAX_RUN)
}

/// A point on a steep face, in line with a contact.
#[derive(Clone, Copy)]
struct FacePoint {
    /// How far behind the contact it is.
    depth: f64,
    height: f64,
    /// The rise in a metre there.
    slope: f64,
}

impl FacePoint {
    /// The depth at which the face would reach `height`, if it went straight on.
    fn depth_at(&self, height: f64) -> f64 {
        self.depth + (height - self.height) / self.slope
    }
}

impl GroundProbe<'_> {
    /// The top of the steep face at `contact`, if that is no higher than `reach`.
    pub fn top_of_face(&self, contact: &Contact, outward: DVec3, reach: f64) -> Option<Support> {
        let slope = flat(contact.normal).length() / contact.normal.y;
        let start = FacePoint { depth: 0.0, height: contact.point.y, slope };
        let over = contact.point.with_y(reach);
        let length = RUN_UP + BEVEL_DEPTHS[3] + longest_run(reach - start.height, self.max_slope);
        let wall = self.near.ray(over + outward * RUN_UP, -outward * length);
        let free = length * wall.map_or(1.0, |hit| hit.fraction) - RUN_UP;
        // Most steep faces are walls, which go straight on up.
        if (free - start.depth_at(reach)).abs() < ON_PLANE {
            return None;
        }
        let on_top = |depth: f64, height: f64, normal: DVec3| {
            let top = (over - outward * depth).with_y(height);
            let in_view = self.near.ray(top + DVec3::Y * TREAD_ROUGHNESS, outward * (depth + SKIN));
            let rest_of_tread = (TREAD_DEPTH - depth).max(TREAD_ROUGHNESS);
            (in_view.is_none()
                && self.has_room(top, -outward, rest_of_tread)
                && self.has_room(contact.point.with_y(height), -outward, depth))
            .then(|| Support { height, ..support(contact, normal) })
        };
        let mut depths = BEVEL_DEPTHS.into_iter().take_while(|&depth| depth < free);
        let tread = depths.find_map(|depth| {
            let (height, normal) =
                self.floor_under(over - outward * depth, reach - start.height)?;
            on_top(depth, height, normal)
        });
        tread.or_else(|| {
            let crest = self.crest(start, over, outward, free)?;
            on_top(crest.depth, crest.height, DVec3::Y)
        })
    }

    /// Where a face stops rising steeply. `over` is above its `start`, at the greatest height that it
    /// may have, and the way inwards from there is `free` for some distance.
    fn crest(&self, start: FacePoint, over: DVec3, outward: DVec3, free: f64) -> Option<FacePoint> {
        let still_rising = |depth: f64| {
            let drop = over.y - start.height;
            let hit = self.near.ray(over - outward * depth, DVec3::NEG_Y * drop)?;
            let slope = hit.normal.dot(outward) / hit.normal.y;
            (slope > self.max_slope).then_some(FacePoint {
                depth,
                height: over.y - drop * hit.fraction,
                slope,
            })
        };
        let mut on_face = start;
        for _ in 0..MAX_BENDS {
            let mut beyond =
                Some(on_face.depth_at(over.y)).filter(|&depth| depth + ON_PLANE < free)?;
            if let Some(further) = still_rising(beyond) {
                on_face = further;
                continue;
            }
            for _ in 0..BISECTIONS {
                let between = on_face.depth.midpoint(beyond);
                match still_rising(between) {
                    Some(further) => on_face = further,
                    None => beyond = between,
                }
            }
            return Some(on_face);
        }
        None
    }

    /// Whether the ground falls away from `edge` to a floor that is within a step below it.
    pub fn is_over_a_bank(&self, edge: DVec3, outward: DVec3) -> bool {
        let run = outward * (longest_run(self.step(), self.max_slope) + EDGE_OFFSET);
        self.near.ray(edge + run / 2.0, DVec3::NEG_Y * self.step()).is_some()
            && self.floor_under(edge + run, self.step()).is_some()
    }
}
