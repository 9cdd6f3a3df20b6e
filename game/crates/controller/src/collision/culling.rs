//! How near a query comes to four boxes at once. Each result is a lower bound.
//!
//! These tests are in `f32`, with enough padding to cover its rounding. They only decide which
//! triangles are measured exactly, so they cannot change a result.

use glam::{BVec4A, Vec3, Vec4};

use super::bvh::Boxes;

/// A motion shorter than this along an axis counts as this long, which keeps every product finite.
const MIN_MOTION: f32 = 1e-20;

fn splat(vector: Vec3) -> [Vec4; 3] {
    [Vec4::splat(vector.x), Vec4::splat(vector.y), Vec4::splat(vector.z)]
}

/// A padded box: round a capsule's core, a ray's origin, or the region that is searched.
pub(super) struct QueryBox {
    min: [Vec4; 3],
    max: [Vec4; 3],
}

impl QueryBox {
    #[inline]
    pub fn new(min: Vec3, max: Vec3) -> Self {
        Self { min: splat(min), max: splat(max) }
    }

    #[inline]
    pub fn overlaps(&self, boxes: &Boxes) -> BVec4A {
        let on = |i: usize| self.min[i].cmple(boxes.max[i]) & boxes.min[i].cmple(self.max[i]);
        on(0) & on(1) & on(2)
    }

    /// The shortest vector to each box along one axis, after this box has moved `by`.
    #[inline]
    fn offset(&self, boxes: &Boxes, axis: usize, by: Vec4) -> Vec4 {
        (boxes.min[axis] - self.max[axis] - by).max(Vec4::ZERO)
            + (boxes.max[axis] - self.min[axis] - by).min(Vec4::ZERO)
    }

    #[inline]
    pub fn distances_squared(&self, boxes: &Boxes) -> Vec4 {
        let on = |axis| self.offset(boxes, axis, Vec4::ZERO);
        let (x, y, z) = (on(0), on(1), on(2));
        x * x + y * y + z * z
    }
}

/// A box that moves in a straight line.
pub(super) struct MovingBox {
    start: QueryBox,
    motion: [Vec4; 3],
    inverse: [Vec4; 3],
}

impl MovingBox {
    #[inline]
    pub fn new(start: QueryBox, motion: Vec3) -> Self {
        let inverse = motion.abs().max(Vec3::splat(MIN_MOTION)).copysign(motion).recip();
        Self { start, motion: splat(motion), inverse: splat(inverse) }
    }

    /// The fractions of the motion at which it enters and leaves each box, grown by `radius`.
    #[inline]
    fn slabs(&self, boxes: &Boxes, radius: Vec4) -> [Vec4; 2] {
        let (mut entry, mut exit) = (Vec4::ZERO, Vec4::ONE);
        for axis in 0..3 {
            let low = (boxes.min[axis] - (self.start.max[axis] + radius)) * self.inverse[axis];
            let high = (boxes.max[axis] - (self.start.min[axis] - radius)) * self.inverse[axis];
            (entry, exit) = (entry.max(low.min(high)), exit.min(low.max(high)));
        }
        [entry, exit]
    }

    /// The fraction of the motion before it touches each box; infinite for a miss.
    #[inline]
    pub fn entries(&self, boxes: &Boxes) -> Vec4 {
        let [entry, exit] = self.slabs(boxes, Vec4::ZERO);
        Vec4::select(entry.cmple(exit), entry, Vec4::INFINITY)
    }

    /// The same when it is rounded by `radius`.
    ///
    /// With square corners, a ball would reach all the ground under it at once. One step of
    /// conservative advancement from there tells the middle of the ball from its rim.
    #[inline]
    pub fn rounded_entries(&self, boxes: &Boxes, radius: f32) -> Vec4 {
        let radius = Vec4::splat(radius);
        let [entry, exit] = self.slabs(boxes, radius);
        let at = entry.min(Vec4::ONE);
        let on = |axis: usize| self.start.offset(boxes, axis, self.motion[axis] * at);
        let (x, y, z) = (on(0), on(1), on(2));
        let distance = (x * x + y * y + z * z).map(f32::sqrt);
        let closing = x * self.motion[0] + y * self.motion[1] + z * self.motion[2];
        let gap = (distance - radius).max(Vec4::ZERO);
        let entry = entry + gap * distance / closing.max(Vec4::splat(MIN_MOTION));
        Vec4::select(entry.cmple(exit), entry, Vec4::INFINITY)
    }
}
