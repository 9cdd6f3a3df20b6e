//! A wall run's state, and what it tells animation and the overlay.

use glam::DVec3;
use serde::{Deserialize, Serialize};

use super::Probes;
use crate::{
    collision::SolidId,
    movement::{Body, Mode},
};

/// The side of the body that the wall is on.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[expect(missing_docs, reason = "the names say it all")]
pub enum Side {
    #[default]
    Left,
    Right,
}

impl Side {
    /// The side for a run in `direction` along a wall with this normal.
    pub(super) fn of(normal: DVec3, direction: DVec3) -> Self {
        if Self::Left.tangent(normal).dot(direction) >= 0.0 { Self::Left } else { Self::Right }
    }

    /// The direction of a run along a wall whose normal points into free space.
    pub(super) fn tangent(self, normal: DVec3) -> DVec3 {
        match self {
            Self::Left => DVec3::Y.cross(normal),
            Self::Right => normal.cross(DVec3::Y),
        }
    }
}

/// A run in progress.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct WallRun {
    /// Horizontal, from the wall into free space.
    pub normal: DVec3,
    /// The side that the wall is on.
    pub side: Side,
    /// Seconds since it began.
    pub elapsed: f64,
    /// The height of the feet when it began.
    pub entry_height: f64,
    /// The wall, which carries the body if it moves.
    #[serde(default)]
    pub(in crate::movement) solid: Option<SolidId>,
}

impl WallRun {
    /// The direction of the run.
    pub fn tangent(&self) -> DVec3 {
        self.side.tangent(self.normal)
    }
}

/// A dash to the opposite wall in progress.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Dash {
    /// The run that it left.
    pub from: WallRun,
    /// Metres that it may still cross.
    pub range_left: f64,
}

/// What a body remembers of its last run, until it is on the ground again.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(in crate::movement) struct WallMemory {
    pub last: Option<WallRun>,
    pub peel_left: f64,
    /// The height at which the first run since the ground began.
    pub first_height: Option<f64>,
}

/// Why a run was refused, or ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Reason {
    /// The wall is not marked as runnable.
    NotRunnable,
    /// The body is not sprinting.
    NotSprinting,
    /// The approach is too near head-on, or leads away.
    Angle,
    /// It has run on this wall since it last landed, and is no lower than it was then.
    SameWall,
    /// It has climbed as far as it may without landing.
    TooHigh,
    /// The wall ends.
    WallEnd,
    /// The wall turns by more than `turn_gate`.
    Corner,
    /// The wall steps in or out, or something stands on it.
    Lip,
    /// The time is up.
    Timeout,
    /// It came down to the floor.
    Floor,
    /// It crouched.
    Crouch,
    /// There is no move input.
    NoInput,
    /// A dash found no runnable wall opposite.
    NoOppositeWall,
}

impl Reason {
    /// The reason as a phrase for the player.
    pub fn label(self) -> &'static str {
        match self {
            Self::NotRunnable => "the wall is not runnable",
            Self::NotSprinting => "not sprinting",
            Self::Angle => "the approach is at the wrong angle",
            Self::SameWall => "the same wall again, and no lower",
            Self::TooHigh => "too far above the first wall",
            Self::WallEnd => "the wall ends",
            Self::Corner => "a sharp corner",
            Self::Lip => "a lip",
            Self::Timeout => "out of time",
            Self::Floor => "reached the floor",
            Self::Crouch => "crouched",
            Self::NoInput => "no move input",
            Self::NoOppositeWall => "no runnable wall opposite",
        }
    }
}

/// What wall running decided in one tick, and the probes that decided it.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct WallReport {
    /// Why a run or a dash was refused, or a run ended; `None` while all is well.
    pub reason: Option<Reason>,
    /// Whether that reason ended a run.
    pub peeled: bool,
    /// The rays that were cast.
    pub probes: Probes,
}

/// All that animation needs to know of a wall run. It never has to look at the wall itself.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct WallQuery {
    /// The body is on a wall.
    pub active: bool,
    /// The side of the wall that it is on, or last left.
    pub side: Side,
    /// That wall's normal, into free space.
    pub wall_normal: DVec3,
    /// The direction of the run.
    pub run_tangent: DVec3,
    /// m/s along it, relative to the wall.
    pub speed_along_tangent: f64,
    /// m/s upwards, relative to the wall.
    pub vertical_speed: f64,
    /// It left a wall within the peel window. It is no longer `active` by then.
    pub peeling: bool,
    /// It is dashing to the opposite wall.
    pub dash_transfer: bool,
}

impl Body {
    /// The wall run as animation sees it.
    pub fn wall_query(&self) -> WallQuery {
        let peeling = self.wall.peel_left > 0.0;
        let run = match self.mode {
            Mode::WallRun(run) | Mode::WallDash(Dash { from: run, .. }) => Some(run),
            _ => self.wall.last.filter(|_| peeling),
        };
        run.map_or_else(WallQuery::default, |run| WallQuery {
            active: matches!(self.mode, Mode::WallRun(_)),
            side: run.side,
            wall_normal: run.normal,
            run_tangent: run.tangent(),
            speed_along_tangent: self.relative_velocity().dot(run.tangent()),
            vertical_speed: self.relative_velocity().y,
            peeling,
            dash_transfer: matches!(self.mode, Mode::WallDash(_)),
        })
    }
}
