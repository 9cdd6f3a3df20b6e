//! Numbers that are checked as they are read, so that an error carries their line.

use footwork_controller::{
    collision::MAX_EXTENT,
    movement::{Body, Dash, Mode},
};
use glam::{DVec2, DVec3};
use serde::Deserialize;

use super::LONGEST_RUN;

/// The latest start: over a century at 240 Hz.
const LATEST_TICK: f64 = 1e12;

/// The fastest start, in m/s.
const MAX_SPEED: f64 = 1000.0;

/// The largest angle, turn rate or direction component.
const MAX_VALUE: f64 = 1e6;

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
        check(&[degrees], MAX_VALUE, "an angle").map(|()| Self(degrees))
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
        check(&speeds, MAX_SPEED, "a speed").map(|()| Self(speeds.into()))
    }
}

#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(try_from = "f64")]
pub(super) struct Seconds(pub f64);

impl TryFrom<f64> for Seconds {
    type Error = String;

    fn try_from(seconds: f64) -> Result<Self, String> {
        if (0.0..=LONGEST_RUN).contains(&seconds) {
            Ok(Self(seconds))
        } else {
            Err(format!("`seconds` is {seconds:?}, but must be from 0 to {LONGEST_RUN}"))
        }
    }
}

#[derive(Clone, Copy, Debug, Default, Deserialize)]
#[serde(try_from = "[f64; 2]")]
pub(super) struct Pair(pub DVec2);

impl TryFrom<[f64; 2]> for Pair {
    type Error = String;

    fn try_from(pair: [f64; 2]) -> Result<Self, String> {
        check(&pair, MAX_VALUE, "each of a pair").map(|()| Self(pair.into()))
    }
}

#[derive(Clone, Copy, Debug, Default, Deserialize)]
#[serde(try_from = "f64", rename = "Tick")]
pub(super) struct StartTick(pub u64);

impl TryFrom<f64> for StartTick {
    type Error = String;

    fn try_from(tick: f64) -> Result<Self, String> {
        if (0.0..=LATEST_TICK).contains(&tick) && tick.fract() == 0.0 {
            Ok(Self(tick as u64))
        } else {
            Err(format!("`tick` must be a whole number from 0 to {LATEST_TICK}, not {tick:?}"))
        }
    }
}

#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(try_from = "Body", rename = "State")]
pub(super) struct SavedBody(pub Body);

impl TryFrom<Body> for SavedBody {
    type Error = String;

    fn try_from(body: Body) -> Result<Self, String> {
        Position::try_from(body.feet.to_array())?;
        Position::try_from(body.checkpoint.feet.to_array())?;
        Velocity::try_from(body.velocity.to_array())?;
        check(&[body.facing, body.checkpoint.yaw, body.recovery], MAX_VALUE, "an angle or a time")?;
        match body.mode {
            Mode::Custom(_) => {}
            Mode::Air(flight) => {
                check(&[flight.peak, flight.coyote], MAX_EXTENT, "a height or a time")?
            }
            Mode::WallRun(run) | Mode::WallDash(Dash { from: run, .. }) => {
                check(&[run.elapsed, run.entry_height], MAX_EXTENT, "a height or a time")?;
                if !run.normal.is_normalized() || run.normal.y != 0.0 {
                    return Err("a wall's normal must be level, and 1 long".to_owned());
                }
            }
            Mode::Ground(support) if support.is_valid(body.feet) => {
                Velocity::try_from(support.velocity.to_array())?;
            }
            _ => {
                return Err("the state's support is not one that a body could stand on".to_owned());
            }
        }
        Ok(Self(body))
    }
}
