//! The solids that a scenario adds to its level.

use footwork_controller::{
    collision::{Motion, Shape, Solid, Surface, Traits},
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
    /// The collider built from the other fields.
    pub solid: Solid,
}

impl TryFrom<RawSolid> for ScenarioSolid {
    type Error = String;

    fn try_from(raw: RawSolid) -> Result<Self, String> {
        let mut moves = None;
        let (kind, shape, transform, surface, wall_run) = match raw {
            RawSolid::Box { center, size, yaw, pitch, roll, surface, wall_run, motion } => {
                let axes = rotation(yaw.0, pitch.0, roll.0);
                let transform = DAffine3::from_mat3_translation(axes, center.0);
                moves = motion.map(|motion| motion.into_motion(center.0));
                ("Box", Shape::Box { size: size.0 }, transform, surface, wall_run)
            }
            RawSolid::Mesh { vertices, triangles, surface, wall_run } => {
                let vertices = vertices.into_iter().map(|vertex| vertex.0).collect();
                ("Mesh", Shape::Mesh { vertices, triangles }, DAffine3::IDENTITY, surface, wall_run)
            }
        };
        let solid = Solid::new(&shape, transform, surface)
            .map(|solid| solid.with_traits(Traits::default().with_runnable(wall_run)))
            .and_then(|solid| moves.into_iter().try_fold(solid, Solid::with_motion))
            .map_err(|error| format!("this `{kind}` cannot be used: {error}"))?;
        Ok(Self { shape, transform, surface, wall_run, motion: moves, solid })
    }
}
