//! The plane solver: the nearest point that satisfies several planes. It has no movement policy.

use arrayvec::ArrayVec;
use glam::DVec3;

/// A point this far behind a plane still satisfies it.
const TOLERANCE: f64 = 1e-9;

/// Normals whose cross product is shorter than this are parallel.
const PARALLEL: f64 = 1e-6;

/// The points `x` with `normal · x >= offset`.
#[derive(Clone, Copy, Debug)]
struct Plane {
    normal: DVec3,
    offset: f64,
}

impl Plane {
    /// How far `point` is behind the plane.
    fn violation(&self, point: DVec3) -> f64 {
        self.offset - self.normal.dot(point)
    }
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Planes(ArrayVec<Plane, { Planes::CAPACITY }>);

impl Planes {
    pub const CAPACITY: usize = 8;

    /// Requires `normal · x >= offset`. When full, the oldest plane is forgotten.
    pub fn add(&mut self, normal: DVec3, offset: f64) {
        if self.0.is_full() {
            self.0.remove(0);
        }
        self.0.push(Plane { normal, offset });
    }

    pub fn normals(&self) -> impl Iterator<Item = DVec3> {
        self.0.iter().map(|plane| plane.normal)
    }

    /// The planes that `point` lies on: the order that each was added in, and its normal.
    pub fn touching(&self, point: DVec3) -> impl Iterator<Item = (usize, DVec3)> {
        let on =
            self.0.iter().enumerate().filter(move |(_, p)| p.violation(point) > -TOLERANCE * 1e3);
        on.map(|(i, plane)| (i, plane.normal))
    }

    /// The allowed point nearest to `target`; `None` when the planes leave no room.
    ///
    /// Whenever the current answer violates a plane, the true answer lies on that plane: so the
    /// search drops from space to a plane, from there to a crease, and from there to a corner.
    pub fn nearest(&self, target: DVec3) -> Option<DVec3> {
        let mut point = target;
        for (i, first) in self.0.iter().enumerate() {
            if first.violation(point) <= TOLERANCE {
                continue;
            }
            let on_plane = target + first.normal * first.violation(target);
            point = on_plane;
            for (j, second) in self.0[..i].iter().enumerate() {
                if second.violation(point) <= TOLERANCE {
                    continue;
                }
                let across = second.normal.reject_from_normalized(first.normal);
                point = slide_to(second, on_plane, across)?;
                let crease = first.normal.cross(second.normal).normalize();
                for third in &self.0[..j] {
                    if third.violation(point) > TOLERANCE {
                        point = slide_to(third, point, crease)?;
                    }
                }
                if self.0[..j].iter().any(|third| third.violation(point) > TOLERANCE * 1e3) {
                    return None;
                }
            }
        }
        Some(point)
    }
}

/// Where the line through `from` in `direction` meets `plane`.
fn slide_to(plane: &Plane, from: DVec3, direction: DVec3) -> Option<DVec3> {
    let rate = plane.normal.dot(direction);
    (rate.abs() > PARALLEL * direction.length().max(PARALLEL))
        .then(|| from + direction * (plane.violation(from) / rate))
}

impl FromIterator<DVec3> for Planes {
    /// Planes through the origin, which limit a velocity.
    fn from_iter<I: IntoIterator<Item = DVec3>>(normals: I) -> Self {
        let mut planes = Self::default();
        normals.into_iter().for_each(|normal| planes.add(normal, 0.0));
        planes
    }
}
