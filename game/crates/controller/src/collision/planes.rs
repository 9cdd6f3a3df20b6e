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
    /// How many planes were added before it.
    order: u32,
}

impl Plane {
    /// How far `point` is behind the plane.
    fn violation(&self, point: DVec3) -> f64 {
        self.offset - self.normal.dot(point)
    }
}

/// At most three planes decide an answer, so a few more than that are enough to keep.
const CAPACITY: usize = 8;

/// The planes that are known to limit a move. Each user adds the plane that its answer so far
/// violates, and asks again, until none is violated. So a surface may have any number of faces.
#[derive(Clone, Debug, Default)]
pub(crate) struct Planes {
    kept: ArrayVec<Plane, CAPACITY>,
    added: u32,
}

impl Planes {
    /// Each new plane brings the answer closer, so this only stops a search that rounding keeps going.
    pub const MAX_ITERATIONS: usize = 48;

    /// A point this near a plane is on it.
    pub const TOUCHING: f64 = TOLERANCE * 1e3;

    /// Requires `normal · x >= offset`. To make room, it forgets the plane that matters least to
    /// `answer`, which is the answer so far.
    pub fn add(&mut self, normal: DVec3, offset: f64, answer: DVec3) {
        if self.kept.is_full() {
            let violation = |i: &usize| self.kept[*i].violation(answer);
            let slackest = (0..CAPACITY).min_by(|a, b| violation(a).total_cmp(&violation(b)));
            self.kept.remove(slackest.unwrap_or_default());
        }
        self.kept.push(Plane { normal, offset, order: self.added });
        self.added += 1;
    }

    pub fn normals(&self) -> impl Iterator<Item = DVec3> {
        self.kept.iter().map(|plane| plane.normal)
    }

    /// The planes that `point` lies on: the order that each was added in, and its normal.
    pub fn touching(&self, point: DVec3) -> impl Iterator<Item = (usize, DVec3)> {
        let on = self.kept.iter().filter(move |plane| plane.violation(point) > -Self::TOUCHING);
        on.map(|plane| (plane.order as usize, plane.normal))
    }

    /// The allowed point nearest to `target`; `None` when the planes leave no room.
    ///
    /// Whenever the current answer violates a plane, the true answer lies on that plane: so the
    /// search drops from space to a plane, from there to a crease, and from there to a corner.
    pub fn nearest(&self, target: DVec3) -> Option<DVec3> {
        let mut point = target;
        for (i, first) in self.kept.iter().enumerate() {
            if first.violation(point) <= TOLERANCE {
                continue;
            }
            let on_plane = target + first.normal * first.violation(target);
            point = on_plane;
            for (j, second) in self.kept[..i].iter().enumerate() {
                if second.violation(point) <= TOLERANCE {
                    continue;
                }
                let across = second.normal.reject_from_normalized(first.normal);
                point = slide_to(second, on_plane, across)?;
                let crease = first.normal.cross(second.normal).normalize();
                for third in &self.kept[..j] {
                    if third.violation(point) > TOLERANCE {
                        point = slide_to(third, point, crease)?;
                    }
                }
                if self.kept[..j].iter().any(|third| third.violation(point) > Self::TOUCHING) {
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
