//! Closed-form distance and ray queries against a box.

use glam::{DAffine3, DMat3, DVec3};

use super::{
    Bounds, Capsule,
    contact::{ClosestPoint, ShapeHit},
};

/// Distances under this are treated as zero.
const EPS: f64 = 1e-9;

#[derive(Clone, Debug)]
pub(super) struct Cuboid {
    pub center: DVec3,
    pub axes: DMat3,
    pub half: DVec3,
}

impl Cuboid {
    pub fn bounds(&self) -> Bounds {
        Bounds::around(self.center, self.axes.abs() * self.half)
    }

    pub fn moved(&self, by: &DAffine3) -> Self {
        Self {
            center: by.transform_point3(self.center),
            axes: by.matrix3 * self.axes,
            half: self.half,
        }
    }

    pub fn nearest(&self, capsule: &Capsule) -> ClosestPoint {
        let to_local = self.axes.transpose();
        let base = to_local * (capsule.base - self.center);
        let up = to_local.y_axis;
        let on_core = base + up * self.closest_on_segment(base, up, capsule.length);
        let on_box = on_core.clamp(-self.half, self.half);
        let apart = on_core - on_box;
        let distance = apart.length();
        if distance < EPS {
            return self.penetration(capsule);
        }
        ClosestPoint {
            distance,
            normal: self.axes * (apart / distance),
            point: self.center + self.axes * on_box,
            on_face: apart.abs().cmpgt(DVec3::splat(EPS)).bitmask().is_power_of_two(),
        }
    }

    /// How far up the capsule's core segment the point closest to the box is. The derivative of the
    /// squared distance increases along it, and is linear between crossings of a face's plane.
    fn closest_on_segment(&self, base: DVec3, up: DVec3, length: f64) -> f64 {
        let slope = |t: f64| {
            let point = base + up * t;
            (point - point.clamp(-self.half, self.half)).dot(up)
        };
        let (mut low, mut at_low) = (0.0, slope(0.0));
        if at_low >= 0.0 {
            return 0.0;
        }
        let (mut high, mut at_high) = (length, slope(length));
        if at_high <= 0.0 {
            return length;
        }
        let crossings = [(self.half - base) / up, (-self.half - base) / up];
        for t in crossings.into_iter().flat_map(|c| c.to_array()) {
            if t > low && t < high {
                match slope(t) {
                    at if at < 0.0 => (low, at_low) = (t, at),
                    at => (high, at_high) = (t, at),
                }
            }
        }
        low + (high - low) * at_low / (at_low - at_high)
    }

    /// The minimum translation for a core segment that is inside the box, by separating axes.
    fn penetration(&self, capsule: &Capsule) -> ClosestPoint {
        let middle = capsule.base + DVec3::Y * (capsule.length / 2.0);
        let faces = [self.axes.y_axis, self.axes.x_axis, self.axes.z_axis];
        let edges = faces.into_iter().filter_map(|axis| axis.cross(DVec3::Y).try_normalize());
        let mut best =
            ClosestPoint { distance: f64::MIN, normal: DVec3::Y, point: middle, on_face: false };
        for axis in faces.into_iter().chain(edges) {
            let extent = (self.axes.transpose() * axis).abs().dot(self.half);
            let offset = (middle - self.center).dot(axis);
            let distance = offset.abs() - extent - axis.y.abs() * capsule.length / 2.0;
            if distance > best.distance {
                best.distance = distance;
                best.normal = axis * offset.signum();
            }
        }
        best
    }

    pub fn ray(&self, origin: DVec3, along: DVec3) -> Option<ShapeHit> {
        let to_local = self.axes.transpose();
        let (origin, along) = (to_local * (origin - self.center), to_local * along);
        let mut hit = ShapeHit { fraction: 0.0, normal: DVec3::ZERO };
        let mut exit = 1.0_f64;
        for axis in 0..3 {
            if along[axis] == 0.0 {
                if origin[axis].abs() > self.half[axis] {
                    return None;
                }
                continue;
            }
            let side = along[axis].signum();
            let entry = (-side * self.half[axis] - origin[axis]) / along[axis];
            exit = exit.min((side * self.half[axis] - origin[axis]) / along[axis]);
            if entry > hit.fraction {
                hit = ShapeHit { fraction: entry, normal: self.axes.col(axis) * -side };
            }
        }
        (hit.fraction <= exit).then_some(hit)
    }
}
