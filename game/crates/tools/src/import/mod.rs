//! Levels that were made elsewhere: their units and up axis, and hints when those look wrong.

mod fbx;

use std::{fmt, str::FromStr};

use footwork_controller::{
    collision::{Bounds, Shape},
    schema::written,
};
use glam::{DAffine3, DMat3, DVec3};
use serde::Deserialize;

/// The range of [`Scale`].
const SCALES: std::ops::RangeInclusive<f64> = 1e-6..=1e6;

/// A level wider and taller than these is probably in centimetres. One narrower than the last is too
/// small to play. All are in metres.
const WIDE: f64 = 500.0;
const TALL: f64 = 150.0;
const TINY: f64 = 1.5;

/// The axis that points up in a file.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize, strum_macros::EnumString)]
#[strum(ascii_case_insensitive)]
pub enum Up {
    #[default]
    #[serde(alias = "y")]
    Y,
    #[serde(alias = "z")]
    Z,
}

/// Metres to one unit of a file.
#[derive(Clone, Copy, Debug, PartialEq, Deserialize)]
#[serde(try_from = "f64")]
pub struct Scale(f64);

impl Default for Scale {
    fn default() -> Self {
        Self(1.0)
    }
}

impl TryFrom<f64> for Scale {
    type Error = String;

    fn try_from(scale: f64) -> Result<Self, String> {
        let cause =
            || format!("a scale must be from {} to {}, not {scale}", SCALES.start(), SCALES.end());
        SCALES.contains(&scale).then_some(Self(scale)).ok_or_else(cause)
    }
}

impl FromStr for Scale {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        text.parse::<f64>().map_err(|error| error.to_string())?.try_into()
    }
}

impl fmt::Display for Scale {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

/// How a level's coordinates become Footwork's metres, with Y up.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Import {
    pub scale: Scale,
    pub up: Up,
}

impl Import {
    pub fn transform(self) -> DAffine3 {
        let turn = match self.up {
            Up::Y => DMat3::IDENTITY,
            Up::Z => DMat3::from_cols(DVec3::X, DVec3::NEG_Z, DVec3::Y),
        };
        DAffine3::from_mat3(turn * self.scale.0)
    }

    /// A mesh in Footwork's coordinates.
    pub fn applied_to(self, mut shape: Shape) -> Shape {
        if let Shape::Mesh { vertices, .. } = &mut shape {
            let transform = self.transform();
            vertices.iter_mut().for_each(|it| *it = transform.transform_point3(*it));
        }
        shape
    }

    /// What to try if a level with these bounds, after the import, looks wrong. An option that has
    /// been given is not questioned.
    pub fn hints(self, bounds: Bounds) -> Vec<String> {
        let (size, mut hints) = (bounds.max - bounds.min, Vec::new());
        let is_on_its_side = self.up == Up::Y && size.y > 2.0 * size.z && size.x > 2.0 * size.z;
        let (height, width) = (if is_on_its_side { size.z } else { size.y }, size.max_element());
        let measures =
            format!("the level is {:.1} x {:.1} m, and {:.1} m high", size.x, size.z, size.y);
        if self.scale == Scale::default() && width > WIDE && height > TALL {
            hints.push(format!("{measures}. If it was made in centimetres, add `--scale 0.01`"));
        }
        if self.scale == Scale::default() && width < TINY {
            hints.push(format!("{measures}. If it was shrunk on export, add `--scale 100`"));
        }
        if is_on_its_side {
            hints.push(format!("{measures}. If it was made with Z up, add `--up z`"));
        }
        hints
    }
}

/// A level as a scenario names it.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct LevelReference {
    /// Absolute, or relative to the scenario's folder or the project's.
    pub path: String,
    pub import: Import,
}

impl LevelReference {
    /// The fields of a scenario that name it, with no comma after the last.
    pub(crate) fn fields(&self) -> String {
        let (level, Import { scale, up }) = (written(&self.path), self.import);
        match self.import == Import::default() {
            true => format!("level: {level}"),
            false => format!("level: {level},\n    level_scale: {scale},\n    level_up: {up:?}"),
        }
    }
}

impl From<&str> for LevelReference {
    fn from(path: &str) -> Self {
        Self { path: path.to_owned(), import: Import::default() }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn hints(import: Import, size: [f64; 3]) -> String {
        import.hints(Bounds::between(DVec3::ZERO, size.into())).join("\n")
    }

    #[test]
    fn a_level_in_centimetres_or_on_its_side_gets_a_hint() {
        let plain = Import::default();
        assert!(hints(plain, [2000.0, 300.0, 1500.0]).ends_with("`--scale 0.01`"));
        assert!(hints(plain, [20.0, 15.0, 3.0]).ends_with("`--up z`"));
        assert_eq!(hints(plain, [2000.0, 1500.0, 300.0]).lines().count(), 2);
        assert!(hints(plain, [0.2, 0.03, 0.2]).ends_with("`--scale 100`"));
    }

    #[test]
    fn rooms_towers_corridors_and_terrain_get_none() {
        for size in
            [[20.0, 3.0, 15.0], [10.0, 60.0, 10.0], [40.0, 3.0, 2.0], [1000.0, 80.0, 1000.0]]
        {
            assert_eq!(hints(Import::default(), size), "", "{size:?}");
        }
    }

    #[test]
    fn z_up_turns_a_level_without_mirroring_it() {
        let transform = Import { scale: "0.01".parse().unwrap(), up: Up::Z }.transform();
        assert_eq!(transform.transform_point3(DVec3::Z * 100.0), DVec3::Y);
        assert!(transform.matrix3.determinant() > 0.0);
    }
}
