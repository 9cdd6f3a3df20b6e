//! One convex piece of a solid, and the capsule that is tested against it.

use glam::{DAffine3, DVec3};
use parry3d_f64::{math::Pose, shape::SharedShape};

use super::{
    Bounds, GRAZE, Pillar, SolidId, Surface, convex::Convex, cuboid::Cuboid, triangle::Triangle,
};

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
    pub solid: SolidId,
    pub is_loose: bool,
}

impl Contact {
    pub fn is_character(&self) -> bool {
        self.solid == SolidId::NONE
    }
}

/// Where a ray first meets a piece.
#[derive(Clone, Copy, Debug)]
pub(crate) struct RayHit {
    pub share: f64,
    pub normal: DVec3,
    pub solid: SolidId,
}

/// Where a ray first meets a shape.
#[derive(Clone, Copy, Debug)]
pub(super) struct Crossing {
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
    Pillar(Pillar),
}

#[derive(Clone, Debug)]
pub(crate) struct Piece {
    pub bounds: Bounds,
    pub solid: SolidId,
    /// It moved in this tick.
    pub is_moving: bool,
    /// It belongs to something that a body can push.
    pub is_loose: bool,
    form: Form,
    surface: Surface,
    /// It counts as this much smaller all round.
    inset: f64,
}

impl Piece {
    pub(super) fn new(form: Form, surface: Surface) -> Self {
        let bounds = match &form {
            Form::Cuboid(cuboid) => cuboid.bounds(),
            Form::Triangle(triangle) => triangle.bounds(),
            Form::Convex(convex) => convex.bounds(),
            Form::Pillar(pillar) => pillar.bounds(),
        };
        Self {
            bounds,
            solid: SolidId::default(),
            is_moving: false,
            is_loose: false,
            form,
            surface,
            inset: 0.0,
        }
    }

    /// Another character. It belongs to no solid.
    pub fn pillar(pillar: Pillar) -> Self {
        Self { solid: SolidId::NONE, ..Self::new(Form::Pillar(pillar), Surface::Default) }
    }

    /// The same piece, shrunk just enough that it does not overlap `capsule`.
    pub fn yielding_to(&self, capsule: &Capsule) -> Self {
        Self { inset: (-self.contact(capsule).gap).max(0.0), ..self.clone() }
    }

    /// The same piece after a move with no scale.
    pub(super) fn moved(&self, by: &DAffine3) -> Self {
        let form = match &self.form {
            Form::Cuboid(cuboid) => Form::Cuboid(cuboid.moved(by)),
            Form::Triangle(triangle) => Form::Triangle(triangle.moved(by)),
            Form::Convex(convex) => Form::Convex(convex.moved(by)),
            Form::Pillar(pillar) => {
                Form::Pillar(Pillar { feet: by.transform_point3(pillar.feet), ..*pillar })
            }
        };
        Self { solid: self.solid, is_loose: self.is_loose, ..Self::new(form, self.surface) }
    }

    /// The same geometry for parry's general queries, and the radius that it is grown by.
    pub fn general(&self) -> Option<(SharedShape, Pose, f64)> {
        match &self.form {
            Form::Cuboid(Cuboid { center, axes, half }) => {
                let pose = Pose::from_parts(*center, glam::DQuat::from_mat3(axes));
                Some((SharedShape::cuboid(half.x, half.y, half.z), pose, 0.0))
            }
            Form::Triangle(Triangle { corners: [a, b, c], .. }) => {
                Some((SharedShape::triangle(*a, *b, *c), Pose::IDENTITY, 0.0))
            }
            Form::Convex(convex) => Some((convex.shape.clone(), convex.pose, convex.rounding)),
            Form::Pillar(_) => None,
        }
    }

    pub fn contact(&self, capsule: &Capsule) -> Contact {
        let nearest = match &self.form {
            Form::Cuboid(cuboid) => cuboid.nearest(capsule),
            Form::Triangle(triangle) => triangle.nearest(capsule),
            Form::Convex(convex) => convex.nearest(capsule),
            Form::Pillar(pillar) => pillar.nearest(capsule),
        };
        Contact {
            gap: nearest.distance + self.inset - capsule.radius,
            normal: nearest.normal,
            point: nearest.point,
            on_face: nearest.on_face,
            surface: self.surface,
            solid: self.solid,
            is_loose: self.is_loose,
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
        let Crossing { share, normal } = match &self.form {
            Form::Cuboid(cuboid) => cuboid.ray(origin, along),
            Form::Triangle(triangle) => triangle.ray(origin, along),
            Form::Convex(convex) => convex.ray(origin, along),
            Form::Pillar(_) => None,
        }?;
        Some(RayHit { share, normal, solid: self.solid })
    }
}
