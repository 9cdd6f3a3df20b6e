//! A `.shake` file.

use std::{f64::consts::TAU, path::Path};

use footwork_controller::{
    files::{FileError, InvalidValue},
    math::{lerp, smoothstep},
    schema::{Described, described},
};
use glam::DVec3;
use serde::{Deserialize, Serialize};

use super::{AssetFile, Linked, Sources};

/// A spring has settled when its amplitude is down to this fraction.
const SETTLED: f64 = 0.002;

described! {
    /// How a shake moves.
    #[derive(Clone, Copy, Debug, PartialEq, Deserialize)]
    #[serde(deny_unknown_fields)]
    pub(crate) enum Wave {
        /// A damped spring, given one impulse.
        Spring {
            /// The frequency.
            hertz: f64 ["Hz", 0.05..=100.0] = 4.0,
            /// At 1 it does not swing back.
            damping: f64 ["", 0.01..=1.0] = 0.5,
        },
        /// Smooth random motion.
        Noise {
            /// The frequency.
            hertz: f64 ["Hz", 0.01..=100.0] = 1.0,
            /// Frequency multipliers for each axis of position and rotation.
            #[serde(default = "ones")]
            rates: DVec3 ["×", 0.0..=100.0] = ones(),
        },
    }
}

fn ones() -> DVec3 {
    DVec3::ONE
}

described! {
    #[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
    enum Falloff {
        /// Evenly.
        Linear,
        /// Slowly at both ends.
        Smooth,
        /// Quickly at first.
        Quadratic,
    }
}

described! {
    /// How a shake with a source in the world weakens with distance.
    #[derive(Clone, Copy, Debug, PartialEq, Deserialize)]
    #[serde(default, deny_unknown_fields)]
    pub(crate) struct Reach {
        /// Within this it has its full strength.
        inner: f64 ["m", 0.0..=1000000.0] = Self::default().inner,
        /// Beyond this it is not felt.
        outer: f64 ["m", 0.0..=10000000.0] = Self::default().outer,
        /// How it weakens between the two.
        falloff: Falloff = Self::default().falloff,
        /// The kick's direction: 0 is random, and 1 is straight away from the source.
        pub bias: f64 ["", 0.0..=1.0] = Self::default().bias,
    }
}

impl Default for Reach {
    fn default() -> Self {
        Self { inner: 2.0, outer: 20.0, falloff: Falloff::Smooth, bias: 0.8 }
    }
}

impl Reach {
    pub(crate) fn strength(&self, distance: f64) -> f64 {
        let near = ((self.outer - distance) / (self.outer - self.inner)).clamp(0.0, 1.0);
        match self.falloff {
            Falloff::Linear => near,
            Falloff::Smooth => smoothstep(near),
            Falloff::Quadratic => near * near,
        }
    }
}

described! {
    /// A shake or a kick of the camera.
    #[derive(Clone, Debug, PartialEq, Deserialize)]
    #[serde(deny_unknown_fields)]
    pub struct Shake {
        /// How it moves.
        pub(crate) wave: Wave,
        /// Amplitude right, up and forwards, in metres.
        #[serde(default)]
        pub(crate) position: DVec3 ["m", -10.0..=10.0] = DVec3::ZERO,
        /// Amplitude of pitch, yaw and roll, in degrees.
        #[serde(default)]
        pub(crate) rotation: DVec3 ["°", -90.0..=90.0] = DVec3::ZERO,
        /// Amplitude of the field of view.
        #[serde(default)]
        pub(crate) field_of_view: f64 ["°", -60.0..=60.0] = 0.0,
        /// Keys of time in seconds and gain. The shake ends at the last key.
        #[serde(default)]
        pub(crate) envelope: Vec<(f64, f64)> ["s, ×", 0.0..=3600.0] = [0; 0].as_slice(),
        /// Playing it again restarts it, and adds no copy.
        #[serde(default)]
        pub(crate) single_instance: bool = false,
        /// The most copies at once.
        #[serde(default = "max_concurrent")]
        pub(crate) max_concurrent: u32 ["", 1.0..=1000.0] = max_concurrent(),
        /// It is ducked while a shake of a higher priority plays.
        #[serde(default)]
        pub(crate) priority: i32 ["", -1000000.0..=1000000.0] = 0,
        /// How it weakens with distance from a source in the world.
        #[serde(default)]
        pub(crate) world: Reach = (),
    }
}

fn max_concurrent() -> u32 {
    4
}

impl Shake {
    /// An impulse to the camera's position, along its own axes, and to its field of view.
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

    /// Its duration. An envelope overrides the wave's, so that a dip to zero does not end the shake.
    pub(crate) fn seconds(&self) -> f64 {
        match (self.envelope.last(), self.wave) {
            (Some(&(end, _)), _) => end,
            (None, Wave::Spring { hertz, damping }) => {
                1.5 * -libm::log(SETTLED) / (damping * TAU * hertz)
            }
            (None, Wave::Noise { .. }) => f64::INFINITY,
        }
    }

    pub(crate) fn gain_at(&self, time: f64) -> f64 {
        let next = self.envelope.partition_point(|&(at, _)| at <= time);
        match (next.checked_sub(1).map(|i| self.envelope[i]), self.envelope.get(next)) {
            (Some(from), Some(to)) => lerp(from.1, to.1, (time - from.0) / (to.0 - from.0)),
            (Some((_, gain)), None) | (None, Some(&(_, gain))) => gain,
            (None, None) => 1.0,
        }
    }

    fn validate(&self) -> Result<(), InvalidValue> {
        let within = InvalidValue::within;
        self.is_in_range()?;
        let Reach { inner, outer, .. } = self.world;
        InvalidValue::unless(
            outer > inner && outer.is_finite(),
            "outer",
            outer,
            format_args!("above `inner` ({inner})"),
        )?;
        let mut before = 0.0;
        for &(at, gain) in &self.envelope {
            let must = format!("a time from {before} to 3600: its keys go in order");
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
        let (asset, shake): (_, Self) = AssetFile::open(path, sources)?;
        asset.check(shake.validate()).map(|()| shake)
    }
}
