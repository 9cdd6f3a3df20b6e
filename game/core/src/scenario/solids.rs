//! The solids that a scenario adds to its level.

use glam::DAffine3;
use serde::Deserialize;

use super::fields::{Angle, Position};
use crate::{
    collision::{Shape, Solid, Surface},
    math::rotation,
};

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
enum Written {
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
#[serde(try_from = "Written")]
#[non_exhaustive]
pub struct ScenarioSolid {
    /// Its geometry.
    pub shape: Shape,
    /// Where that is placed.
    pub transform: DAffine3,
    /// What it is made of.
    pub surface: Surface,
    /// Whether it is marked as a wall to run on.
    pub wall_run: bool,
    /// The same, ready for a world.
    pub solid: Solid,
}

impl TryFrom<Written> for ScenarioSolid {
    type Error = String;

    fn try_from(written: Written) -> Result<Self, String> {
        let (kind, shape, transform, surface, wall_run) = match written {
            Written::Box { center, size, yaw, pitch, roll, surface, wall_run } => {
                let axes = rotation(yaw.0, pitch.0, roll.0);
                let transform = DAffine3::from_mat3_translation(axes, center.0);
                ("Box", Shape::Box { size: size.0 }, transform, surface, wall_run)
            }
            Written::Mesh { vertices, triangles, surface, wall_run } => {
                let vertices = vertices.into_iter().map(|vertex| vertex.0).collect();
                ("Mesh", Shape::Mesh { vertices, triangles }, DAffine3::IDENTITY, surface, wall_run)
            }
        };
        let solid = Solid::new(&shape, transform, surface)
            .map_err(|error| format!("this `{kind}` cannot be used: {error}"))?;
        Ok(Self { shape, transform, surface, wall_run, solid })
    }
}
