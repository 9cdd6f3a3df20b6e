//! The solids that a scenario adds to its level.

use footwork_controller::{
    collision::{Motion, Shape, Solid, Surface, Traits, ZoneKind},
    math::rotation,
};
use glam::{DAffine3, DVec3};
use serde::Deserialize;

use super::fields::{Angle, Position};

#[derive(Deserialize)]
#[serde(deny_unknown_fields, rename = "WrittenMotion")]
enum RawMotion {
    Shuttle {
        by: Position,
        seconds: f64,
        #[serde(default)]
        pause: f64,
    },
    Spin {
        degrees_per_second: f64,
    },
}

impl RawMotion {
    fn into_motion(self, center: DVec3) -> Motion {
        match self {
            Self::Shuttle { by, seconds, pause } => Motion::Shuttle { by: by.0, seconds, pause },
            Self::Spin { degrees_per_second } => Motion::Spin { center, degrees_per_second },
        }
    }
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields, rename = "Written")]
enum RawSolid {
    Box {
        #[serde(default)]
        center: Position,
        size: Position,
        #[serde(default)]
        yaw: Angle,
        #[serde(default)]
        pitch: Angle,
        #[serde(default)]
        roll: Angle,
        #[serde(default)]
        surface: Surface,
        #[serde(default)]
        wall_run: bool,
        motion: Option<RawMotion>,
    },
    Mesh {
        vertices: Vec<Position>,
        triangles: Vec<[u32; 3]>,
        #[serde(default)]
        surface: Surface,
        #[serde(default)]
        wall_run: bool,
    },
    Ladder {
        #[serde(default)]
        center: Position,
        size: Position,
        #[serde(default)]
        yaw: Angle,
        motion: Option<RawMotion>,
    },
    Water {
        #[serde(default)]
        center: Position,
        size: Position,
        #[serde(default)]
        yaw: Angle,
        motion: Option<RawMotion>,
    },
}

/// A solid of a scenario, with what is needed to draw it.
#[derive(Clone, Debug, Deserialize)]
#[serde(try_from = "RawSolid")]
#[non_exhaustive]
pub struct ScenarioSolid {
    /// Its geometry.
    pub shape: Shape,
    /// The geometry's world transform.
    pub transform: DAffine3,
    /// What it is made of.
    pub surface: Surface,
    /// Whether it is marked as a wall to run on.
    pub wall_run: bool,
    /// How it moves, if it does.
    pub motion: Option<Motion>,
    /// What kind of zone it is, if it is one and so blocks nothing.
    pub zone: Option<ZoneKind>,
    /// The collider built from the other fields.
    pub solid: Solid,
}

impl TryFrom<RawSolid> for ScenarioSolid {
    type Error = String;

    fn try_from(raw: RawSolid) -> Result<Self, String> {
        let (kind, zone) = match raw {
            RawSolid::Box { .. } => ("Box", None),
            RawSolid::Mesh { .. } => ("Mesh", None),
            RawSolid::Ladder { .. } => ("Ladder", Some(ZoneKind::LADDER)),
            RawSolid::Water { .. } => ("Water", Some(ZoneKind::WATER)),
        };
        let mut moves = None;
        let (shape, transform, surface, wall_run) = match raw {
            RawSolid::Box { center, size, yaw, pitch, roll, surface, wall_run, motion } => {
                let axes = rotation(yaw.0, pitch.0, roll.0);
                let transform = DAffine3::from_mat3_translation(axes, center.0);
                moves = motion.map(|motion| motion.into_motion(center.0));
                (Shape::Box { size: size.0 }, transform, surface, wall_run)
            }
            RawSolid::Mesh { vertices, triangles, surface, wall_run } => {
                let vertices = vertices.into_iter().map(|vertex| vertex.0).collect();
                (Shape::Mesh { vertices, triangles }, DAffine3::IDENTITY, surface, wall_run)
            }
            RawSolid::Ladder { center, size, yaw, motion }
            | RawSolid::Water { center, size, yaw, motion } => {
                let transform =
                    DAffine3::from_mat3_translation(rotation(yaw.0, 0.0, 0.0), center.0);
                moves = motion.map(|motion| motion.into_motion(center.0));
                (Shape::Box { size: size.0 }, transform, Surface::Default, false)
            }
        };
        let solid = Solid::new(&shape, transform, surface)
            .and_then(|solid| match (zone, &shape) {
                (Some(zone), &Shape::Box { size }) => {
                    Solid::zone(zone, transform * DAffine3::from_scale(size))
                }
                _ => Ok(solid),
            })
            .map(|solid| solid.with_traits(Traits::default().with_runnable(wall_run)))
            .and_then(|solid| moves.into_iter().try_fold(solid, Solid::with_motion))
            .map_err(|error| format!("this `{kind}` cannot be used: {error}"))?;
        Ok(Self { shape, transform, surface, wall_run, motion: moves, zone, solid })
    }
}
