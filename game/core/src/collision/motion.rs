//! Solids that move by themselves. A pose is a function of the time alone, so a replay sees the past.

use glam::{DAffine3, DVec3};

use super::{Bounds, MAX_EXTENT, SolidError};
use crate::math::{flat, rotation};

/// The fastest shuttle in m/s, and the fastest spin in degrees a second.
pub(super) const FASTEST_SHUTTLE: f64 = 200.0;
pub(super) const FASTEST_SPIN: f64 = 1800.0;

/// How a platform moves.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum Motion {
    /// There and back at an even speed, for ever.
    Shuttle {
        /// From the start to the far end.
        by: DVec3,
        /// The time for one way.
        seconds: f64,
        /// The wait at each end.
        pause: f64,
    },
    /// Round the vertical through a point.
    Spin {
        /// A point on the axis.
        center: DVec3,
        /// Positive turns left.
        degrees_per_second: f64,
    },
}

impl Motion {
    /// The move from the starting pose to the pose at `time` seconds.
    pub fn at(&self, time: f64) -> DAffine3 {
        match *self {
            Self::Shuttle { by, seconds, pause } => {
                let phase = time.rem_euclid(2.0 * (seconds + pause));
                let share = phase.min(2.0 * seconds + pause - phase).clamp(0.0, seconds) / seconds;
                DAffine3::from_translation(by * share)
            }
            Self::Spin { center, degrees_per_second } => {
                let turn = rotation((degrees_per_second * time).rem_euclid(360.0), 0.0, 0.0);
                DAffine3::from_mat3_translation(turn, center - turn * center)
            }
        }
    }

    pub(super) fn validate(&self) -> Result<(), SolidError> {
        let sound = match *self {
            Self::Shuttle { by, seconds, pause } => {
                let times = 0.0..=MAX_EXTENT;
                seconds > 0.0
                    && times.contains(&seconds)
                    && times.contains(&pause)
                    && by.length() <= (FASTEST_SHUTTLE * seconds).min(MAX_EXTENT)
            }
            Self::Spin { center, degrees_per_second } => {
                center.is_finite() && degrees_per_second.abs() <= FASTEST_SPIN
            }
        };
        if sound { Ok(()) } else { Err(SolidError::BadMotion) }
    }

    /// All the space that something within `bounds` at the start ever reaches.
    pub(crate) fn envelope(&self, bounds: Bounds) -> Bounds {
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
