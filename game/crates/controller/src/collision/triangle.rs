//! Closed-form distance and ray queries against a two-sided triangle.

use glam::{DAffine3, DVec3};

use super::{
    Bounds, Capsule,
    contact::{ClosestPoint, ShapeHit},
};
use crate::math::flat;

/// Distances under this are treated as zero.
const EPS: f64 = 1e-9;

#[derive(Clone, Debug)]
pub(super) struct Triangle {
    pub corners: [DVec3; 3],
    pub normal: DVec3,
}

impl Triangle {
    pub fn has_area([a, b, c]: [DVec3; 3]) -> bool {
        let longest = a.distance_squared(b).max(b.distance_squared(c)).max(c.distance_squared(a));
        (b - a).cross(c - a).length() > EPS * longest.sqrt().max(EPS)
    }

    /// It must have an area.
    #[inline]
    pub fn new(corners @ [a, b, c]: [DVec3; 3]) -> Self {
        Self { corners, normal: (b - a).cross(c - a).normalize() }
    }

    pub fn bounds(&self) -> Bounds {
        Bounds::of_triangle(self.corners)
    }

    pub fn moved(&self, by: &DAffine3) -> Self {
        Self {
            corners: self.corners.map(|corner| by.transform_point3(corner)),
            normal: by.matrix3 * self.normal,
        }
    }

    fn edges(&self) -> [[DVec3; 2]; 3] {
        let [a, b, c] = self.corners;
        [[a, b], [b, c], [c, a]]
    }

    /// Whether `point` lies over the face, seen along the normal.
    fn covers(&self, point: DVec3) -> bool {
        self.edges().iter().all(|&[a, b]| (b - a).cross(point - a).dot(self.normal) >= -EPS * EPS)
    }

    #[inline]
    pub fn nearest(&self, capsule: &Capsule) -> ClosestPoint {
        // Distance is convex along the core, so an end is closest unless it drops inwards.
        let low = self.nearest_to(capsule.base);
        if low.normal.y >= 0.0 || capsule.length == 0.0 {
            return low;
        }
        let high = self.nearest_to(capsule.top());
        if high.normal.y <= 0.0 {
            return high;
        }
        self.nearest_to_side(capsule).unwrap_or_else(|| self.penetration(capsule))
    }

    fn nearest_to(&self, from: DVec3) -> ClosestPoint {
        let height = (from - self.corners[0]).dot(self.normal);
        let mut best = ClosestPoint {
            distance: height.abs(),
            normal: self.normal * height.signum(),
            point: from - self.normal * height,
            on_face: true,
        };
        let mut least = f64::MAX;
        for [a, b] in self.edges() {
            let (edge, offset) = (b - a, from - a);
            if edge.cross(offset).dot(self.normal) < 0.0 {
                let point = a + edge * (offset.dot(edge) / edge.length_squared()).clamp(0.0, 1.0);
                let squared = from.distance_squared(point);
                if squared < least {
                    (least, best.point, best.on_face) = (squared, point, false);
                }
            }
        }
        if !best.on_face && least > EPS * EPS {
            best.distance = least.sqrt();
            best.normal = (from - best.point) / best.distance;
        }
        best
    }

    /// The nearest edge seen from above; `None` when the core passes through the face.
    fn nearest_to_side(&self, capsule: &Capsule) -> Option<ClosestPoint> {
        let (mut least, mut point) = (f64::MAX, self.corners[0]);
        let mut inside = self.normal.y.abs() > EPS;
        for [a, b] in self.edges() {
            let (edge, offset) = (flat(b - a), flat(capsule.base - a));
            inside &= edge.cross(offset).y * self.normal.y >= 0.0;
            let fraction = offset.dot(edge) / edge.length_squared().max(EPS * EPS);
            let fraction = fraction.clamp(0.0, 1.0);
            let squared = offset.distance_squared(edge * fraction);
            if squared < least {
                (least, point) = (squared, a + (b - a) * fraction);
            }
        }
        let distance = least.sqrt();
        (!inside && distance > EPS).then(|| ClosestPoint {
            distance,
            normal: flat(capsule.base - point) / distance,
            point: point.with_y(point.y.clamp(capsule.base.y, capsule.top().y)),
            on_face: false,
        })
    }

    /// A core that pierces the face leaves by the side that most of it is on.
    fn penetration(&self, capsule: &Capsule) -> ClosestPoint {
        let middle = capsule.base + DVec3::Y * (capsule.length / 2.0);
        let height = (middle - self.corners[0]).dot(self.normal);
        ClosestPoint {
            distance: height.abs() - self.normal.y.abs() * capsule.length / 2.0,
            normal: self.normal * height.signum(),
            point: middle - self.normal * height,
            on_face: false,
        }
    }

    #[inline]
    pub fn ray(&self, origin: DVec3, along: DVec3) -> Option<ShapeHit> {
        let closing = along.dot(self.normal);
        let fraction = (self.corners[0] - origin).dot(self.normal) / closing;
        ((0.0..=1.0).contains(&fraction) && self.covers(origin + along * fraction))
            .then(|| ShapeHit { fraction, normal: self.normal * -closing.signum() })
    }
}
