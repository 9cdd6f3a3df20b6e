//! One convex piece of a solid, and the capsule that is tested against it.

use glam::DVec3;

use super::{Bounds, GRAZE, Surface, convex::Convex, cuboid::Cuboid, triangle::Triangle};

/// A grazing sweep halves its distance to the contact on each round; any other needs two or three.
const MAX_ADVANCES: usize = 32;

/// An upright capsule. A `length` of zero makes it a ball.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Capsule {
    /// The lower end of the core segment.
    pub base: DVec3,
    /// The length of the core segment.
    pub length: f64,
    pub radius: f64,
}

impl Capsule {
    pub fn ball(center: DVec3, radius: f64) -> Self {
        Self { base: center, length: 0.0, radius }
    }

    pub fn moved(self, by: DVec3) -> Self {
        Self { base: self.base + by, ..self }
    }

    pub fn top(&self) -> DVec3 {
        self.base + DVec3::Y * self.length
    }

    pub fn bounds(&self) -> Bounds {
        Bounds { min: self.base, max: self.top() }.grown(DVec3::splat(self.radius))
    }
}

/// Where a shape is nearest to a capsule's core.
#[derive(Clone, Copy, Debug)]
pub(super) struct Nearest {
    /// Negative when the core itself is inside the shape.
    pub distance: f64,
    pub normal: DVec3,
    pub point: DVec3,
    pub on_face: bool,
}

/// Where a piece is nearest to a capsule.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Contact {
    /// The space between the two; negative when they overlap.
    pub gap: f64,
    /// From the piece towards the capsule.
    pub normal: DVec3,
    /// On the piece.
    pub point: DVec3,
    /// The point lies inside a flat face, so `normal` is also the surface's.
    pub on_face: bool,
    pub surface: Surface,
}

/// Where a ray first meets something.
#[derive(Clone, Copy, Debug)]
pub(crate) struct RayHit {
    /// The share of the ray that is free.
    pub share: f64,
    /// Faces the ray's origin; zero when the ray starts inside.
    pub normal: DVec3,
}

#[derive(Clone, Debug)]
pub(super) enum Form {
    Cuboid(Cuboid),
    Triangle(Triangle),
    Convex(Convex),
}

#[derive(Clone, Debug)]
pub(crate) struct Piece {
    pub bounds: Bounds,
    form: Form,
    surface: Surface,
}

impl Piece {
    pub(super) fn new(form: Form, surface: Surface) -> Self {
        let bounds = match &form {
            Form::Cuboid(cuboid) => cuboid.bounds(),
            Form::Triangle(triangle) => triangle.bounds(),
            Form::Convex(convex) => convex.bounds(),
        };
        Self { bounds, form, surface }
    }

    pub fn contact(&self, capsule: &Capsule) -> Contact {
        let nearest = match &self.form {
            Form::Cuboid(cuboid) => cuboid.nearest(capsule),
            Form::Triangle(triangle) => triangle.nearest(capsule),
            Form::Convex(convex) => convex.nearest(capsule),
        };
        Contact {
            gap: nearest.distance - capsule.radius,
            normal: nearest.normal,
            point: nearest.point,
            on_face: nearest.on_face,
            surface: self.surface,
        }
    }

    /// The share of `motion`, under `limit`, after which the capsule touches this piece.
    ///
    /// The gap to a convex piece is a convex function of the distance travelled, so its tangent
    /// never overestimates it: stepping along the tangent cannot pass through anything.
    pub fn sweep(&self, capsule: &Capsule, motion: DVec3, limit: f64) -> Option<(f64, Contact)> {
        let mut share = 0.0;
        for round in 1..=MAX_ADVANCES {
            let contact = self.contact(&capsule.moved(motion * share));
            let closing = -contact.normal.dot(motion);
            let allowed = (contact.gap + GRAZE).max(GRAZE * 1e-3);
            if closing * (limit - share) <= allowed {
                return None;
            }
            if contact.gap < -GRAZE / 2.0 || round == MAX_ADVANCES {
                return Some(((share + contact.gap / closing).max(0.0), contact));
            }
            share += allowed / closing;
        }
        None
    }

    pub fn ray(&self, origin: DVec3, along: DVec3) -> Option<RayHit> {
        match &self.form {
            Form::Cuboid(cuboid) => cuboid.ray(origin, along),
            Form::Triangle(triangle) => triangle.ray(origin, along),
            Form::Convex(convex) => convex.ray(origin, along),
        }
    }
}
