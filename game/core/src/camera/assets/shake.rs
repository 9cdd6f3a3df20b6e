//! A `.shake` file.

use std::{f64::consts::TAU, path::Path};

use glam::DVec3;
use serde::Deserialize;

use super::{Linked, Sheet, Sources};
use crate::{
    files::{FileError, InvalidValue},
    math::{lerp, smoothstep},
};

/// A spring has settled when its swing is down to this share.
const SETTLED: f64 = 0.002;

/// How a shake moves.
#[derive(Clone, Copy, Debug, PartialEq, Deserialize)]
#[serde(deny_unknown_fields)]
pub(in crate::camera) enum Wave {
    /// It is struck once, and rings down. At a damping of 1 it does not swing back.
    Spring { hertz: f64, damping: f64 },
    /// It wanders. `rates` multiply the frequency along, and about, each axis.
    Noise {
        hertz: f64,
        #[serde(default = "ones")]
        rates: DVec3,
    },
}

fn ones() -> DVec3 {
    DVec3::ONE
}

#[derive(Clone, Copy, Debug, PartialEq, Deserialize)]
enum Falloff {
    Linear,
    Smooth,
    Quadratic,
}

/// How a shake that comes from a place in the world weakens with distance.
#[derive(Clone, Copy, Debug, PartialEq, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(in crate::camera) struct Reach {
    inner: f64,
    outer: f64,
    falloff: Falloff,
    /// From 0, where its kick has a random bearing, to 1, where it is straight away from the place.
    pub bias: f64,
}

impl Default for Reach {
    fn default() -> Self {
        Self { inner: 2.0, outer: 20.0, falloff: Falloff::Smooth, bias: 0.8 }
    }
}

impl Reach {
    pub fn strength(&self, distance: f64) -> f64 {
        let near = ((self.outer - distance) / (self.outer - self.inner)).clamp(0.0, 1.0);
        match self.falloff {
            Falloff::Linear => near,
            Falloff::Smooth => smoothstep(near),
            Falloff::Quadratic => near * near,
        }
    }
}

/// A shake or a kick of the camera.
#[derive(Clone, Debug, PartialEq, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Shake {
    pub(in crate::camera) wave: Wave,
    /// Its greatest reach right, up and forwards, in metres.
    #[serde(default)]
    pub(in crate::camera) position: DVec3,
    /// Its greatest pitch, yaw and roll, in degrees.
    #[serde(default)]
    pub(in crate::camera) rotation: DVec3,
    #[serde(default)]
    pub(in crate::camera) field_of_view: f64,
    /// Seconds, and the loudness then. It ends at the last.
    #[serde(default)]
    pub(in crate::camera) envelope: Vec<(f64, f64)>,
    #[serde(default)]
    pub(in crate::camera) single_instance: bool,
    #[serde(default = "max_concurrent")]
    pub(in crate::camera) max_concurrent: u32,
    #[serde(default)]
    pub(in crate::camera) priority: i32,
    #[serde(default)]
    pub(in crate::camera) world: Reach,
}

fn max_concurrent() -> u32 {
    4
}

impl Shake {
    /// A push of the camera's place, along its own axes, and of its field of view.
    pub fn kick(position: DVec3, field_of_view: f64) -> Self {
        Self {
            wave: Wave::Spring { hertz: 2.0, damping: 1.0 },
            position,
            rotation: DVec3::ZERO,
            field_of_view,
            envelope: Vec::new(),
            single_instance: false,
            max_concurrent: max_concurrent(),
            priority: 0,
            world: Reach::default(),
        }
    }

    /// How long it lasts. An envelope decides that alone, so that a dip in one does not end it.
    pub(in crate::camera) fn seconds(&self) -> f64 {
        match (self.envelope.last(), self.wave) {
            (Some(&(end, _)), _) => end,
            (None, Wave::Spring { hertz, damping }) => {
                1.5 * -libm::log(SETTLED) / (damping * TAU * hertz)
            }
            (None, Wave::Noise { .. }) => f64::INFINITY,
        }
    }

    pub(in crate::camera) fn loudness(&self, time: f64) -> f64 {
        let next = self.envelope.partition_point(|&(at, _)| at <= time);
        match (next.checked_sub(1).map(|i| self.envelope[i]), self.envelope.get(next)) {
            (Some(from), Some(to)) => lerp(from.1, to.1, (time - from.0) / (to.0 - from.0)),
            (Some((_, gain)), None) | (None, Some(&(_, gain))) => gain,
            (None, None) => 1.0,
        }
    }

    fn validate(&self) -> Result<(), InvalidValue> {
        let within = InvalidValue::within;
        let each = |field, values: DVec3, low, high| {
            values.to_array().into_iter().try_for_each(|value| within(field, value, low, high))
        };
        match self.wave {
            Wave::Spring { hertz, damping } => {
                within("hertz", hertz, 0.05, 100.0)?;
                within("damping", damping, 0.01, 1.0)?;
            }
            Wave::Noise { hertz, rates } => {
                within("hertz", hertz, 0.01, 100.0)?;
                each("rates", rates, 0.0, 100.0)?;
            }
        }
        each("position", self.position, -10.0, 10.0)?;
        each("rotation", self.rotation, -90.0, 90.0)?;
        within("field_of_view", self.field_of_view, -60.0, 60.0)?;
        within("max_concurrent", self.max_concurrent.into(), 1.0, 1000.0)?;
        within("inner", self.world.inner, 0.0, 1e6)?;
        let Reach { inner, outer, bias, .. } = self.world;
        InvalidValue::unless(
            outer > inner && outer.is_finite(),
            "outer",
            outer,
            format_args!("above `inner` ({inner})"),
        )?;
        within("bias", bias, 0.0, 1.0)?;
        let mut before = 0.0;
        for &(at, gain) in &self.envelope {
            let must = format_args!("a time from {before} to 3600: its keys go in order");
            InvalidValue::unless((before..=3600.0).contains(&at), "envelope", at, must)?;
            within("envelope", gain, 0.0, 100.0)?;
            before = at;
        }
        Ok(())
    }
}

impl Linked for Shake {
    const EXTENSIONS: &'static [&'static str] = &["shake"];

    fn read(path: &Path, sources: &mut Sources) -> Result<Self, FileError> {
        let (sheet, shake): (_, Self) = Sheet::open(path, sources)?;
        sheet.check(shake.validate()).map(|()| shake)
    }
}
