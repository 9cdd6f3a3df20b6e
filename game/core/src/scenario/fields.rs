//! Numbers that are checked as they are read, so that an error carries their line.

use glam::{DVec2, DVec3};
use serde::Deserialize;

use crate::collision::MAX_EXTENT;

/// The fastest start, in m/s.
const FASTEST: f64 = 1000.0;

/// The largest angle, turn rate or direction component.
const LARGEST: f64 = 1e6;

fn check(numbers: &[f64], limit: f64, what: &str) -> Result<(), String> {
    match numbers.iter().find(|number| number.is_nan() || number.abs() > limit) {
        Some(number) => {
            Err(format!("{what} must be a finite number within ±{limit}, not {number:?}"))
        }
        None => Ok(()),
    }
}

#[derive(Clone, Copy, Debug, Default, Deserialize)]
#[serde(try_from = "f64")]
pub(super) struct Angle(pub f64);

impl TryFrom<f64> for Angle {
    type Error = String;

    fn try_from(degrees: f64) -> Result<Self, String> {
        check(&[degrees], LARGEST, "an angle").map(|()| Self(degrees))
    }
}

#[derive(Clone, Copy, Debug, Default, Deserialize)]
#[serde(try_from = "[f64; 3]")]
pub(super) struct Position(pub DVec3);

impl TryFrom<[f64; 3]> for Position {
    type Error = String;

    fn try_from(metres: [f64; 3]) -> Result<Self, String> {
        check(&metres, MAX_EXTENT, "a length or coordinate").map(|()| Self(metres.into()))
    }
}

#[derive(Clone, Copy, Debug, Default, Deserialize)]
#[serde(try_from = "[f64; 3]")]
pub(super) struct Velocity(pub DVec3);

impl TryFrom<[f64; 3]> for Velocity {
    type Error = String;

    fn try_from(speeds: [f64; 3]) -> Result<Self, String> {
        check(&speeds, FASTEST, "a speed").map(|()| Self(speeds.into()))
    }
}

#[derive(Clone, Copy, Debug, Default, Deserialize)]
#[serde(try_from = "[f64; 2]")]
pub(super) struct Pair(pub DVec2);

impl TryFrom<[f64; 2]> for Pair {
    type Error = String;

    fn try_from(pair: [f64; 2]) -> Result<Self, String> {
        check(&pair, LARGEST, "each of a pair").map(|()| Self(pair.into()))
    }
}
