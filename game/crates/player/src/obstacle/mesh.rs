//! Closed meshes, made by extruding a side view.

use glam::{DVec3, dvec3};

/// A flat face. Two corners that are next to each other may be the same, which makes it a triangle.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Quad {
    /// Anticlockwise, as seen from outside.
    pub corners: [DVec3; 4],
}

impl Quad {
    /// The unit vector that points out of the solid.
    pub fn normal(&self) -> DVec3 {
        let [a, b, c, d] = self.corners;
        (c - a).cross(d - b).normalize_or_zero()
    }

    /// Its triangles that have an area, as indices of its corners.
    pub fn triangles(&self) -> impl Iterator<Item = [u32; 3]> {
        let has_area = |triangle: &[u32; 3]| {
            let [a, b, c] = triangle.map(|index| self.corners[index as usize]);
            (b - a).cross(c - a) != DVec3::ZERO
        };
        [[0, 1, 2], [0, 2, 3]].into_iter().filter(has_area)
    }
}

/// The solid between two values of X. `profile` is its side view, as points of (Z, Y). It starts on the
/// solid's base, goes over the top without turning back along Z, and ends on the base.
pub(super) fn extrude(profile: &[[f64; 2]], [right, left]: [f64; 2]) -> Vec<Quad> {
    let at = |x, [z, y]: [f64; 2]| dvec3(x, y, z);
    let under = |[z, _]: [f64; 2]| [z, profile[0][1]];
    let mut quads = Vec::new();
    for (&from, &to) in profile.iter().zip(profile.iter().cycle().skip(1)) {
        quads.push([at(right, from), at(right, to), at(left, to), at(left, from)]);
        quads.push([under(from), under(to), to, from].map(|point| at(right, point)));
        quads.push([from, to, under(to), under(from)].map(|point| at(left, point)));
    }
    let quads = quads.into_iter().map(|corners| Quad { corners });
    quads.filter(|quad| quad.triangles().next().is_some()).collect()
}

/// The box between two corners.
pub(super) fn block(min: DVec3, max: DVec3) -> Vec<Quad> {
    extrude(&[[min.z, min.y], [min.z, max.y], [max.z, max.y], [max.z, min.y]], [min.x, max.x])
}
