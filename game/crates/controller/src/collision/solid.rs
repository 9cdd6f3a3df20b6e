//! Solids as a level describes them, and how they become colliders.

use glam::{DAffine3, DMat3, DQuat, DVec3};
use parry3d_f64::{math::Pose, shape::SharedShape, transformation::try_convex_hull};

use super::{
    Groups, Motion, SolidId, Surface, SurfaceEffects, Zone, ZoneKind,
    collider::{Collider, Geometry},
    convex::Convex,
    cuboid::Cuboid,
    mesh::Mesh,
    motion::{MAX_SHUTTLE_SPEED, MAX_SPIN_SPEED},
};
use crate::math::{cos, sin};

/// No part of a solid may lie further from the origin than this along any axis, in metres.
pub const MAX_EXTENT: f64 = 1e6;

/// The most triangles in a mesh or a level. That many take about 1 GB, and 2.5 GB while loading.
#[doc(hidden)]
pub const MAX_TRIANGLES: usize = 20_000_000;

/// A round shape that is stretched or sheared becomes a hull with this many sides.
const HULL_SIDES: u32 = 32;

/// Scales that differ, or axes that are skewed, by less than this count as equal or orthogonal.
const SKEW_TOLERANCE: f64 = 1e-5;

/// What a solid does to a body that steps on it.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum Pad {
    /// Throws it at this velocity.
    Launch(DVec3),
    /// Knocks it down when it steps on.
    Down {
        /// For how long.
        seconds: f64,
    },
}

/// What a body can do with a solid, besides colliding with it.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Traits {
    /// Its sides can be run on.
    pub runnable: bool,
    /// If it is a dynamic body, it can be picked up.
    pub carryable: bool,
    /// What standing on it does.
    pub pad: Option<Pad>,
    /// These replace the effects of its [`Surface`].
    pub surface_effects: Option<SurfaceEffects>,
    /// What collides with it. See [`World::set_query_groups`](super::World::set_query_groups).
    pub groups: Groups,
}

impl Traits {
    /// The same traits, with sides that can be run on or not.
    #[must_use]
    #[doc(hidden)]
    pub fn with_runnable(self, runnable: bool) -> Self {
        Self { runnable, ..self }
    }
}

/// A solid's geometry in its own space.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Shape {
    /// A box about the origin.
    Box {
        /// Full extents.
        size: DVec3,
    },
    /// Everything within `radius` of a segment. Equal ends make a ball.
    Capsule {
        /// The segment's ends.
        ends: [DVec3; 2],
        /// The radius.
        radius: f64,
    },
    /// A cylinder about the origin, along Y.
    Cylinder {
        /// Full height.
        height: f64,
        /// The radius.
        radius: f64,
    },
    /// A cone about the origin, pointing up Y.
    Cone {
        /// Full height.
        height: f64,
        /// The base's radius.
        radius: f64,
    },
    /// The convex hull of some points.
    Hull(Vec<DVec3>),
    /// Triangles, solid from both sides. Those with no area are skipped.
    Mesh {
        /// The corners.
        vertices: Vec<DVec3>,
        /// Three indices into `vertices` each.
        triangles: Vec<[u32; 3]>,
    },
}

/// Why a solid was refused.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[non_exhaustive]
pub enum SolidError {
    /// A size or a scale is zero, negative or not a number.
    #[error("it has no volume: every size and scale must be a number above 0")]
    Empty,
    /// A coordinate is not finite, or is past [`MAX_EXTENT`].
    #[error("its coordinates must be finite numbers within {MAX_EXTENT} m of the origin")]
    OutOfRange,
    /// A motion's numbers are not finite, or are absurd.
    #[error(
        "its motion needs a time above 0, a pause of 0 or more, and a speed within {MAX_SHUTTLE_SPEED} m/s or {MAX_SPIN_SPEED} degrees a second"
    )]
    BadMotion,
    /// A triangle names a vertex that does not exist.
    #[error("triangle {triangle} uses vertex {index}, but there are {count}, numbered from 0")]
    BadIndex {
        /// The triangle's index in the list, from 0.
        triangle: usize,
        /// The index that it holds.
        index: u32,
        /// How many vertices there are.
        count: usize,
    },
    /// A mesh, or the level that it is part of, has more than 20 million triangles.
    #[error(
        "this passes the limit of {MAX_TRIANGLES} triangles in a level: use simpler collision meshes"
    )]
    TooManyTriangles,
}

/// What moves a solid.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum BodyType {
    Fixed,
    Platform(Motion),
    Dynamic,
}

/// A shape placed in the world, checked and ready to be added to a [`World`](super::World).
#[derive(Clone, Debug)]
pub struct Solid {
    /// `None` for a zone, and for a mesh with no triangles.
    pub(super) collider: Option<Collider>,
    pub(super) zone: Option<Zone>,
    pub(super) kind: BodyType,
    pub(super) traits: Traits,
}

impl Solid {
    /// Places `shape` by `transform`, which may scale, mirror and shear it.
    pub fn new(shape: &Shape, transform: DAffine3, surface: Surface) -> Result<Self, SolidError> {
        if !transform.is_finite() {
            return Err(SolidError::OutOfRange);
        }
        let geometry = match shape {
            Shape::Mesh { vertices, triangles } => mesh(vertices, triangles, transform)?,
            _ => Some(convex(shape, transform)?),
        };
        let collider = geometry.map(|geometry| Collider::new(geometry, surface));
        in_range(collider.iter().flat_map(|it| [it.bounds.min, it.bounds.max]))?;
        Ok(Self { collider, zone: None, kind: BodyType::Fixed, traits: Traits::default() })
    }

    /// A [`Zone`] that fills a 1 m cube about the origin, placed and scaled by `transform`. It stays
    /// upright: of the rotation, only the yaw counts.
    pub fn zone(kind: ZoneKind, transform: DAffine3) -> Result<Self, SolidError> {
        let half = DVec3::from([0, 1, 2].map(|axis| transform.matrix3.col(axis).length())) / 2.0;
        in_range([half, transform.translation])?;
        if half.min_element() <= 0.0 {
            return Err(SolidError::Empty);
        }
        let (solid, center, forward) = (SolidId::NONE, DVec3::ZERO, DVec3::Z);
        let zone = Some(Zone { solid, kind, center, forward, half }.moved(&transform));
        Ok(Self { collider: None, zone, kind: BodyType::Fixed, traits: Traits::default() })
    }

    /// How many triangles it has, if it is a mesh.
    #[doc(hidden)]
    pub fn triangles(&self) -> usize {
        self.collider.as_ref().map_or(0, Collider::triangles)
    }

    /// The same solid with these traits.
    #[must_use]
    pub fn with_traits(self, traits: Traits) -> Self {
        Self { traits, ..self }
    }

    /// The same solid as a platform.
    pub fn with_motion(self, motion: Motion) -> Result<Self, SolidError> {
        motion.validate().map(|()| Self { kind: BodyType::Platform(motion), ..self })
    }

    /// The same solid as a dynamic body, moved by physics. It blocks and carries a character but
    /// never shoves one, and walking into it gives [`Event::Push`](crate::movement::Event::Push).
    #[must_use]
    pub fn dynamic(self) -> Self {
        Self { kind: BodyType::Dynamic, ..self }
    }

    /// The first release's name for [`Self::dynamic`].
    #[doc(hidden)]
    pub fn loose(self) -> Self {
        self.dynamic()
    }
}

fn in_range(points: impl IntoIterator<Item = DVec3>) -> Result<(), SolidError> {
    let fits = points.into_iter().all(|point| point.abs().cmple(DVec3::splat(MAX_EXTENT)).all());
    if fits { Ok(()) } else { Err(SolidError::OutOfRange) }
}

fn mesh(
    vertices: &[DVec3],
    triangles: &[[u32; 3]],
    transform: DAffine3,
) -> Result<Option<Geometry>, SolidError> {
    if triangles.len() > MAX_TRIANGLES {
        return Err(SolidError::TooManyTriangles);
    }
    in_range(vertices.iter().map(|&vertex| transform.transform_point3(vertex)))?;
    for (triangle, indices) in triangles.iter().enumerate() {
        if let Some(&index) = indices.iter().find(|&&index| index as usize >= vertices.len()) {
            return Err(SolidError::BadIndex { triangle, index, count: vertices.len() });
        }
    }
    Ok(Mesh::new(vertices, triangles, transform).map(Geometry::Mesh))
}

fn convex(shape: &Shape, transform: DAffine3) -> Result<Geometry, SolidError> {
    let sizes = match *shape {
        Shape::Box { size } => size,
        Shape::Capsule { ends, radius } => in_range(ends).map(|()| DVec3::splat(radius))?,
        Shape::Cylinder { height, radius } | Shape::Cone { height, radius } => {
            DVec3::new(radius, height, radius)
        }
        Shape::Hull(_) | Shape::Mesh { .. } => DVec3::ONE,
    };
    if !sizes.cmpgt(DVec3::ZERO).all() || transform.matrix3.determinant() == 0.0 {
        return Err(SolidError::Empty);
    }
    in_range([sizes])?;
    exact(shape, transform).map_or_else(|| hull(&hull_points(shape), transform), Ok)
}

/// The shape in closed form, when the transform keeps it the same kind of shape.
fn exact(shape: &Shape, transform: DAffine3) -> Option<Geometry> {
    let linear = transform.matrix3;
    let scale = DVec3::new(linear.x_axis.length(), linear.y_axis.length(), linear.z_axis.length());
    let [x, y, z] = [0, 1, 2].map(|axis| linear.col(axis) / scale[axis]);
    if x.dot(y).abs().max(y.dot(z).abs()).max(z.dot(x).abs()) > SKEW_TOLERANCE {
        return None;
    }
    // Made orthogonal and right-handed; all of these shapes are their own mirror image in Z.
    let x = x.reject_from_normalized(y).normalize();
    let axes = DMat3::from_cols(x, y, x.cross(y));
    let center = transform.translation;
    let equal = |a: f64, b: f64| (a / b - 1.0).abs() < SKEW_TOLERANCE;
    let round = equal(scale.x, scale.z);
    let oriented = |shape| {
        let pose = Pose::from_parts(center, DQuat::from_mat3(&axes));
        Some(Geometry::Convex(Convex { shape, pose, rounding: 0.0 }))
    };
    match *shape {
        Shape::Box { size } => {
            Some(Geometry::Cuboid(Cuboid { center, axes, half: size * scale / 2.0 }))
        }
        Shape::Capsule { ends: [a, b], radius } if round && equal(scale.x, scale.y) => {
            Some(Geometry::Convex(Convex {
                shape: SharedShape::segment(linear * a, linear * b),
                pose: Pose::from_translation(center),
                rounding: radius * scale.x,
            }))
        }
        Shape::Cylinder { height, radius } if round => {
            oriented(SharedShape::cylinder(height * scale.y / 2.0, radius * scale.x))
        }
        Shape::Cone { height, radius } if round => {
            oriented(SharedShape::cone(height * scale.y / 2.0, radius * scale.x))
        }
        _ => None,
    }
}

/// Points whose hull is the shape.
fn hull_points(shape: &Shape) -> Vec<DVec3> {
    let step = 360.0 / f64::from(HULL_SIDES);
    let ring = move |radius: f64, y: f64| {
        (0..HULL_SIDES)
            .map(move |i| f64::from(i) * step)
            .map(move |angle| DVec3::new(sin(angle) * radius, y, cos(angle) * radius))
    };
    match *shape {
        Shape::Box { size } => (0..8_u32)
            .map(|bits| DVec3::from([1, 2, 4].map(|bit| if bits & bit == 0 { -0.5 } else { 0.5 })))
            .map(|corner| corner * size)
            .collect(),
        Shape::Capsule { ends, radius } => (1..HULL_SIDES / 2)
            .map(|i| f64::from(i) * step)
            .flat_map(|angle| ring(radius * sin(angle), radius * cos(angle)))
            .chain([DVec3::Y * radius, DVec3::NEG_Y * radius])
            .flat_map(|point| ends.map(|end| end + point))
            .collect(),
        Shape::Cylinder { height, radius } => {
            ring(radius, -height / 2.0).chain(ring(radius, height / 2.0)).collect()
        }
        Shape::Cone { height, radius } => {
            ring(radius, -height / 2.0).chain([DVec3::Y * height / 2.0]).collect()
        }
        Shape::Hull(ref vertices) | Shape::Mesh { ref vertices, .. } => vertices.clone(),
    }
}

fn hull(points: &[DVec3], transform: DAffine3) -> Result<Geometry, SolidError> {
    let points: Vec<_> = points.iter().map(|&point| transform.matrix3 * point).collect();
    in_range(points.iter().copied())?;
    let (corners, faces) = try_convex_hull(&points).map_err(|_| SolidError::Empty)?;
    let shape = SharedShape::convex_mesh(corners, &faces).ok_or(SolidError::Empty)?;
    let pose = Pose::from_translation(transform.translation);
    Ok(Geometry::Convex(Convex { shape, pose, rounding: 0.0 }))
}
