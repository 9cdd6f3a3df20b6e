//! One solid's geometry where it now is, and the queries of it.
//!
//! A query visits each convex part that it finds: the whole shape, or a mesh's triangles, roughly
//! nearest first. The visitor returns a new limit, and parts beyond that are skipped.

use glam::{DAffine3, DQuat, DVec3};
use parry3d_f64::{math::Pose, shape::SharedShape};

use super::{
    Bounds, Capsule, CharacterCylinder, Contact, Groups, RayHit, SLOP, SolidId, Span, Surface,
    contact::{ClosestPoint, Hit, ShapeHit},
    convex::Convex,
    cuboid::Cuboid,
    mesh::Mesh,
};

/// A grazing sweep halves its distance to the contact per iteration; others need two or three.
const MAX_ADVANCES: usize = 32;

#[derive(Clone, Debug)]
pub(super) enum Geometry {
    Cuboid(Cuboid),
    Convex(Convex),
    CharacterCylinder(CharacterCylinder),
    Mesh(Mesh),
}

#[derive(Clone, Debug)]
#[doc(hidden)]
pub struct Collider {
    pub bounds: Bounds,
    pub solid: SolidId,
    /// It moved in this tick.
    pub is_moving: bool,
    /// How far its middle moved.
    pub(super) shift: DVec3,
    /// It belongs to a dynamic body, which a character can push.
    pub is_dynamic: bool,
    pub(super) groups: Groups,
    geometry: Geometry,
    surface: Surface,
    /// It counts as this much smaller all round.
    inset: f64,
}

/// A convex part of a collider, for parry's general queries.
#[doc(hidden)]
pub struct ParryShape {
    pub shape: SharedShape,
    pub pose: Pose,
    /// The shape is grown by this much all round.
    pub rounding: f64,
}

impl Collider {
    pub(super) fn new(geometry: Geometry, surface: Surface) -> Self {
        let bounds = match &geometry {
            Geometry::Cuboid(cuboid) => cuboid.bounds(),
            Geometry::Convex(convex) => convex.bounds(),
            Geometry::CharacterCylinder(cylinder) => cylinder.bounds(),
            Geometry::Mesh(mesh) => mesh.bounds(),
        };
        Self {
            bounds,
            solid: SolidId::default(),
            is_moving: false,
            shift: DVec3::ZERO,
            is_dynamic: false,
            groups: Groups::default(),
            geometry,
            surface,
            inset: 0.0,
        }
    }

    /// Another character. It belongs to no solid.
    pub(crate) fn cylinder(cylinder: CharacterCylinder) -> Self {
        Self {
            solid: SolidId::NONE,
            ..Self::new(Geometry::CharacterCylinder(cylinder), Surface::Default)
        }
    }

    /// The same collider, smaller all round by `inset`.
    pub(super) fn shrunk(&self, inset: f64) -> Self {
        Self { inset, ..self.clone() }
    }

    /// The same collider after a rigid transform. It must not have been moved before.
    pub(super) fn moved(&self, by: &DAffine3) -> Self {
        let geometry = match &self.geometry {
            Geometry::Cuboid(cuboid) => Geometry::Cuboid(cuboid.moved(by)),
            Geometry::Convex(convex) => Geometry::Convex(convex.moved(by)),
            Geometry::Mesh(mesh) => Geometry::Mesh(mesh.moved(by)),
            Geometry::CharacterCylinder(cylinder) => {
                Geometry::CharacterCylinder(CharacterCylinder {
                    feet: by.transform_point3(cylinder.feet),
                    ..*cylinder
                })
            }
        };
        let Self { solid, is_dynamic, groups, .. } = *self;
        Self { solid, is_dynamic, groups, ..Self::new(geometry, self.surface) }
    }

    /// Frees a mesh's memory, once the collider is no longer in use.
    pub(super) fn release(&mut self) {
        let nothing = CharacterCylinder { feet: DVec3::ZERO, radius: 0.0, height: 0.0 };
        self.geometry = Geometry::CharacterCylinder(nothing);
    }

    /// How many triangles it has, if it is a mesh.
    pub fn triangles(&self) -> usize {
        if let Geometry::Mesh(mesh) = &self.geometry { mesh.triangles().len() } else { 0 }
    }

    /// The bounding box of each of its convex parts.
    pub fn part_bounds(&self) -> Vec<Bounds> {
        match &self.geometry {
            Geometry::Mesh(mesh) => mesh.triangles().map(|triangle| triangle.bounds()).collect(),
            _ => vec![self.bounds],
        }
    }

    /// Each of its convex parts.
    pub fn to_parry(&self) -> Vec<ParryShape> {
        let exact = |shape, pose| ParryShape { shape, pose, rounding: 0.0 };
        match &self.geometry {
            Geometry::Cuboid(Cuboid { center, axes, half }) => {
                let pose = Pose::from_parts(*center, DQuat::from_mat3(axes));
                vec![exact(SharedShape::cuboid(half.x, half.y, half.z), pose)]
            }
            Geometry::Convex(Convex { shape, pose, rounding }) => {
                vec![ParryShape { shape: shape.clone(), pose: *pose, rounding: *rounding }]
            }
            Geometry::Mesh(mesh) => mesh
                .triangles()
                .map(|triangle| triangle.corners)
                .map(|[a, b, c]| exact(SharedShape::triangle(a, b, c), Pose::IDENTITY))
                .collect(),
            Geometry::CharacterCylinder(_) => Vec::new(),
        }
    }

    /// Visits the contacts with a gap of at most `gap`. Parts outside `within` may be skipped.
    #[inline]
    pub(super) fn contacts(
        &self,
        capsule: &Capsule,
        within: &Bounds,
        gap: &mut f64,
        visit: &mut impl FnMut(Contact) -> f64,
    ) {
        let margin = capsule.radius - self.inset;
        let mut reach = *gap + margin;
        let mut found = |nearest, triangle| {
            let contact = self.contact(capsule, nearest, triangle);
            if contact.gap <= *gap {
                *gap = visit(contact);
            }
            *gap + margin
        };
        match &self.geometry {
            Geometry::Mesh(mesh) => mesh.near(capsule, within, &mut reach, |triangle, index| {
                found(triangle.nearest(capsule), index)
            }),
            _ => _ = found(self.nearest(capsule), 0),
        }
    }

    /// Visits the first touch of each part that the capsule meets within the fraction `limit` of
    /// `motion`. Parts outside `within` may be skipped.
    #[inline]
    pub(crate) fn sweeps(
        &self,
        capsule: &Capsule,
        motion: DVec3,
        within: &Bounds,
        limit: &mut f64,
        visit: &mut impl FnMut(Hit) -> f64,
    ) {
        // A sweep that starts deep inside a shape is blocked, whichever way out is the shortest.
        if let Geometry::Convex(convex) = &self.geometry
            && self.bounds.intersects(&Bounds { min: capsule.base, max: capsule.top() })
            && convex.contains_core(capsule)
        {
            let normal = -motion.normalize_or(DVec3::NEG_Y);
            let inside =
                ClosestPoint { distance: 0.0, normal, point: capsule.base, on_face: false };
            *limit = visit(Hit { fraction: 0.0, contact: self.contact(capsule, inside, 0) });
            return;
        }
        let Geometry::Mesh(mesh) = &self.geometry else {
            if let Some(hit) = self.advance(capsule, motion, *limit, 0, |at| self.nearest(at)) {
                *limit = visit(hit);
            }
            return;
        };
        let mut latest = *limit;
        mesh.along(capsule, motion, within, limit, |triangle, index| {
            let hit = self.advance(capsule, motion, latest, index, |at| triangle.nearest(at));
            latest = hit.map_or(latest, &mut *visit);
            latest
        });
    }

    /// The gap to the capsule, if that is under `limit`, and otherwise the limit.
    pub(crate) fn gap(&self, capsule: &Capsule, mut limit: f64) -> f64 {
        self.contacts(capsule, &self.bounds, &mut limit, &mut |contact| contact.gap);
        limit
    }

    /// The first surface along a ray, if it is within the fraction `limit`.
    #[inline]
    pub(super) fn ray(&self, origin: DVec3, along: DVec3, limit: f64) -> Option<RayHit> {
        let ShapeHit { fraction, normal } = match &self.geometry {
            Geometry::Cuboid(cuboid) => cuboid.ray(origin, along),
            Geometry::Convex(convex) => convex.ray(origin, along),
            Geometry::Mesh(mesh) => mesh.ray(origin, along, limit),
            Geometry::CharacterCylinder(_) => None,
        }?;
        (fraction <= limit).then_some(RayHit { fraction, normal, solid: self.solid })
    }

    /// Visits each part of it that the vertical line through `point` crosses, in no order.
    pub fn spans(&self, point: DVec3, mut visit: impl FnMut(Span)) {
        let (above, below) = (self.bounds.max.y + 1.0, self.bounds.min.y - 1.0);
        let (from, down) = (point.with_y(above), DVec3::Y * (below - above));
        if let Geometry::Mesh(mesh) = &self.geometry {
            mesh.ray_all(from, down, |hit, triangle| {
                let (top, faces_up) = (above + down.y * hit.fraction, triangle.normal.y > 0.0);
                visit(Span { top, bottom: top, normal: hit.normal, faces_up });
            });
        } else if let Some(upper) = self.ray(from, down, 1.0)
            && let Some(lower) = self.ray(from + down, -down, 1.0)
        {
            let (top, bottom) = (above + down.y * upper.fraction, below - down.y * lower.fraction);
            visit(Span { top, bottom, normal: upper.normal, faces_up: false });
        }
    }

    fn nearest(&self, capsule: &Capsule) -> ClosestPoint {
        match &self.geometry {
            Geometry::Cuboid(cuboid) => cuboid.nearest(capsule),
            Geometry::Convex(convex) => convex.nearest(capsule),
            Geometry::CharacterCylinder(cylinder) => cylinder.nearest(capsule),
            Geometry::Mesh(_) => unreachable!("a mesh is queried one triangle at a time"),
        }
    }

    #[inline]
    fn contact(&self, capsule: &Capsule, nearest: ClosestPoint, triangle: u32) -> Contact {
        Contact {
            gap: nearest.distance + self.inset - capsule.radius,
            normal: nearest.normal,
            point: nearest.point,
            on_face: nearest.on_face,
            surface: self.surface,
            solid: self.solid,
            is_dynamic: self.is_dynamic,
            triangle,
        }
    }

    /// Sweeps against one convex part by conservative advancement.
    ///
    /// The gap to a convex shape is a convex function of the distance travelled, so its tangent
    /// never overestimates it: stepping along the tangent cannot pass through anything.
    #[inline]
    fn advance(
        &self,
        capsule: &Capsule,
        motion: DVec3,
        limit: f64,
        triangle: u32,
        nearest: impl Fn(&Capsule) -> ClosestPoint,
    ) -> Option<Hit> {
        let mut fraction = 0.0;
        for iteration in 1..=MAX_ADVANCES {
            let contact =
                self.contact(capsule, nearest(&capsule.moved(motion * fraction)), triangle);
            let closing = -contact.normal.dot(motion);
            let allowed = (contact.gap + SLOP).max(SLOP * 1e-3);
            let gap_at_limit = contact.gap - closing * (limit - fraction);
            if closing * (1.0 - fraction) <= allowed || gap_at_limit > SLOP {
                return None;
            }
            if contact.gap < -SLOP / 2.0 || iteration == MAX_ADVANCES {
                return Some(Hit {
                    fraction: (fraction + contact.gap / closing).max(0.0),
                    contact,
                });
            }
            fraction += allowed / closing;
        }
        None
    }
}
