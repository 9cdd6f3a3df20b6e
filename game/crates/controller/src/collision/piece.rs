//! One convex piece of a solid, and the capsule that is tested against it.

use glam::{DAffine3, DVec3};
use parry3d_f64::{math::Pose, shape::SharedShape};

use super::{
    Bounds, CharacterCylinder, Groups, SLOP, SolidId, Surface, convex::Convex, cuboid::Cuboid,
    triangle::Triangle,
};

/// A grazing sweep halves its distance to the contact per iteration; others need two or three.
const MAX_ADVANCES: usize = 32;

/// An upright capsule. A `length` of zero makes it a ball.
#[derive(Clone, Copy, Debug)]
#[doc(hidden)]
pub struct Capsule {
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
pub(super) struct ClosestPoint {
    /// Negative when the core itself is inside the shape.
    pub distance: f64,
    pub normal: DVec3,
    pub point: DVec3,
    pub on_face: bool,
}

/// Where a piece is nearest to a capsule.
#[derive(Clone, Copy, Debug)]
#[doc(hidden)]
pub struct Contact {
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
    pub is_dynamic: bool,
}

impl Contact {
    pub fn is_character(&self) -> bool {
        self.solid == SolidId::NONE
    }
}

/// Where a ray first meets a piece.
#[derive(Clone, Copy, Debug)]
#[doc(hidden)]
pub struct RayHit {
    pub fraction: f64,
    pub normal: DVec3,
    pub solid: SolidId,
}

/// Where a ray first meets a shape.
#[derive(Clone, Copy, Debug)]
pub(super) struct ShapeHit {
    /// The fraction of the ray that is free.
    pub fraction: f64,
    /// Faces the ray's origin; zero when the ray starts inside.
    pub normal: DVec3,
}

#[derive(Clone, Debug)]
pub(super) enum Geometry {
    Cuboid(Cuboid),
    Triangle(Triangle),
    Convex(Convex),
    CharacterCylinder(CharacterCylinder),
}

#[derive(Clone, Debug)]
#[doc(hidden)]
pub struct Piece {
    pub bounds: Bounds,
    pub solid: SolidId,
    /// It moved in this tick.
    pub is_moving: bool,
    /// It belongs to a dynamic body, which a character can push.
    pub is_dynamic: bool,
    pub(super) groups: Groups,
    form: Geometry,
    surface: Surface,
    /// It counts as this much smaller all round.
    inset: f64,
}

impl Piece {
    pub(super) fn new(form: Geometry, surface: Surface) -> Self {
        let bounds = match &form {
            Geometry::Cuboid(cuboid) => cuboid.bounds(),
            Geometry::Triangle(triangle) => triangle.bounds(),
            Geometry::Convex(convex) => convex.bounds(),
            Geometry::CharacterCylinder(cylinder) => cylinder.bounds(),
        };
        Self {
            bounds,
            solid: SolidId::default(),
            is_moving: false,
            is_dynamic: false,
            groups: Groups::default(),
            form,
            surface,
            inset: 0.0,
        }
    }

    /// Another character. It belongs to no solid.
    pub fn cylinder(cylinder: CharacterCylinder) -> Self {
        Self {
            solid: SolidId::NONE,
            ..Self::new(Geometry::CharacterCylinder(cylinder), Surface::Default)
        }
    }

    /// The same piece, shrunk just enough that it does not overlap `capsule`.
    pub fn yielding_to(&self, capsule: &Capsule) -> Self {
        Self { inset: (-self.contact(capsule).gap).max(0.0), ..self.clone() }
    }

    /// The same piece after a rigid transform.
    pub(super) fn moved(&self, by: &DAffine3) -> Self {
        let form = match &self.form {
            Geometry::Cuboid(cuboid) => Geometry::Cuboid(cuboid.moved(by)),
            Geometry::Triangle(triangle) => Geometry::Triangle(triangle.moved(by)),
            Geometry::Convex(convex) => Geometry::Convex(convex.moved(by)),
            Geometry::CharacterCylinder(cylinder) => {
                Geometry::CharacterCylinder(CharacterCylinder {
                    feet: by.transform_point3(cylinder.feet),
                    ..*cylinder
                })
            }
        };
        let Self { solid, is_dynamic, groups, .. } = *self;
        Self { solid, is_dynamic, groups, ..Self::new(form, self.surface) }
    }

    /// The same geometry for parry's general queries, and the radius that it is grown by.
    pub fn to_parry(&self) -> Option<(SharedShape, Pose, f64)> {
        match &self.form {
            Geometry::Cuboid(Cuboid { center, axes, half }) => {
                let pose = Pose::from_parts(*center, glam::DQuat::from_mat3(axes));
                Some((SharedShape::cuboid(half.x, half.y, half.z), pose, 0.0))
            }
            Geometry::Triangle(Triangle { corners: [a, b, c], .. }) => {
                Some((SharedShape::triangle(*a, *b, *c), Pose::IDENTITY, 0.0))
            }
            Geometry::Convex(convex) => Some((convex.shape.clone(), convex.pose, convex.rounding)),
            Geometry::CharacterCylinder(_) => None,
        }
    }

    pub fn contact(&self, capsule: &Capsule) -> Contact {
        let nearest = match &self.form {
            Geometry::Cuboid(cuboid) => cuboid.nearest(capsule),
            Geometry::Triangle(triangle) => triangle.nearest(capsule),
            Geometry::Convex(convex) => convex.nearest(capsule),
            Geometry::CharacterCylinder(cylinder) => cylinder.nearest(capsule),
        };
        Contact {
            gap: nearest.distance + self.inset - capsule.radius,
            normal: nearest.normal,
            point: nearest.point,
            on_face: nearest.on_face,
            surface: self.surface,
            solid: self.solid,
            is_dynamic: self.is_dynamic,
        }
    }

    /// The fraction of `motion`, under `limit`, after which the capsule touches this piece.
    ///
    /// The gap to a convex piece is a convex function of the distance travelled, so its tangent
    /// never overestimates it: stepping along the tangent cannot pass through anything.
    pub fn sweep(&self, capsule: &Capsule, motion: DVec3, limit: f64) -> Option<(f64, Contact)> {
        let mut fraction = 0.0;
        for iteration in 1..=MAX_ADVANCES {
            let contact = self.contact(&capsule.moved(motion * fraction));
            let closing = -contact.normal.dot(motion);
            let allowed = (contact.gap + SLOP).max(SLOP * 1e-3);
            if closing * (limit - fraction) <= allowed {
                return None;
            }
            if contact.gap < -SLOP / 2.0 || iteration == MAX_ADVANCES {
                return Some(((fraction + contact.gap / closing).max(0.0), contact));
            }
            fraction += allowed / closing;
        }
        None
    }

    pub fn ray(&self, origin: DVec3, along: DVec3) -> Option<RayHit> {
        let ShapeHit { fraction, normal } = match &self.form {
            Geometry::Cuboid(cuboid) => cuboid.ray(origin, along),
            Geometry::Triangle(triangle) => triangle.ray(origin, along),
            Geometry::Convex(convex) => convex.ray(origin, along),
            Geometry::CharacterCylinder(_) => None,
        }?;
        Some(RayHit { fraction, normal, solid: self.solid })
    }
}
