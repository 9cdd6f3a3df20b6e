//! Moving platforms. A pose depends only on the time, so any past tick can be replayed.

use glam::{DAffine3, DVec3};

use super::{Bounds, MAX_EXTENT, SolidError};
use crate::math::{flat, rotation};

/// The fastest shuttle in m/s, and the fastest spin in degrees a second.
pub(super) const MAX_SHUTTLE_SPEED: f64 = 200.0;
pub(super) const MAX_SPIN_SPEED: f64 = 1800.0;

/// How a platform moves.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum Motion {
    /// Back and forth at a constant speed, for ever.
    Shuttle {
        /// From the start to the far end.
        by: DVec3,
        /// The time for one way.
        seconds: f64,
        /// The wait at each end.
        pause: f64,
    },
    /// Rotation about a vertical axis.
    Spin {
        /// A point on the axis.
        center: DVec3,
        /// Positive turns left.
        degrees_per_second: f64,
    },
}

impl Motion {
    /// The transform from the starting pose to the pose at `time` seconds.
    pub fn at(&self, time: f64) -> DAffine3 {
        match *self {
            Self::Shuttle { by, seconds, pause } => {
                let phase = time.rem_euclid(2.0 * (seconds + pause));
                let fraction =
                    phase.min(2.0 * seconds + pause - phase).clamp(0.0, seconds) / seconds;
                DAffine3::from_translation(by * fraction)
            }
            Self::Spin { center, degrees_per_second } => {
                let matrix = rotation((degrees_per_second * time).rem_euclid(360.0), 0.0, 0.0);
                DAffine3::from_mat3_translation(matrix, center - matrix * center)
            }
        }
    }

    pub(super) fn validate(&self) -> Result<(), SolidError> {
        let is_valid = match *self {
            Self::Shuttle { by, seconds, pause } => {
                let times = 0.0..=MAX_EXTENT;
                seconds > 0.0
                    && times.contains(&seconds)
                    && times.contains(&pause)
                    && by.length() <= (MAX_SHUTTLE_SPEED * seconds).min(MAX_EXTENT)
            }
            Self::Spin { center, degrees_per_second } => {
                center.is_finite() && degrees_per_second.abs() <= MAX_SPIN_SPEED
            }
        };
        if is_valid { Ok(()) } else { Err(SolidError::BadMotion) }
    }

    /// All the space that something within `bounds` at the start ever reaches.
    #[doc(hidden)]
    pub fn envelope(&self, bounds: Bounds) -> Bounds {
        match *self {
            Self::Shuttle { by, .. } => bounds.swept(by),
            Self::Spin { center, .. } => {
                let furthest = (bounds.min - center).abs().max((bounds.max - center).abs());
                let reach = flat(DVec3::splat(flat(furthest).length()));
                Bounds::between(center.with_y(bounds.min.y), center.with_y(bounds.max.y))
                    .grown(reach)
            }
        }
    }
}
