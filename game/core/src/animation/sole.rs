//! A foot as a footprint and a rock about its heel or ball, the form in which it can be held still.

use glam::{DQuat, DVec3};

use crate::math::yaw_turn;

/// The shape of a foot standing flat, from the point of the floor under its ankle.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Sole {
    /// The ankle joint.
    pub ankle: DVec3,
    /// The back of the heel, on the floor.
    pub heel: DVec3,
    /// The toe joint.
    pub ball: DVec3,
    /// The end of the toes, on the floor.
    pub tip: DVec3,
}

/// A foot's pose. While it rolls from heel to toe, only `rock` changes.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Print {
    /// Where the sole would be under the ankle if the foot were flat.
    pub place: DVec3,
    /// The way that it points, in degrees.
    pub yaw: f64,
    /// Its turn from flat, before the yaw.
    pub rock: DQuat,
}

impl Sole {
    /// The print of a foot whose ankle is at `ankle`, turned from rest by `turn`.
    pub(super) fn print(&self, ankle: DVec3, turn: DQuat) -> Print {
        // The toes may point straight down, but the foot's side never does.
        let left = turn * DVec3::X;
        let yaw = libm::atan2(-left.z, left.x).to_degrees();
        let rock = yaw_turn(-yaw) * turn;
        Print { place: ankle - yaw_turn(yaw) * self.ankle_over(rock), yaw, rock }
    }

    /// The ankle's place and the foot's turn for a print on ground that is tilted by `tilt`.
    pub fn ankle(&self, print: &Print, tilt: DQuat) -> (DVec3, DQuat) {
        let flat = tilt * yaw_turn(print.yaw);
        (print.place + flat * self.ankle_over(print.rock), flat * print.rock)
    }

    fn ankle_over(&self, rock: DQuat) -> DVec3 {
        let pivot = if (rock * DVec3::Z).y < 0.0 { self.ball } else { self.heel };
        pivot + rock * (self.ankle - pivot)
    }

    /// The underside of the heel, the ball and the tip, for a foot and toes turned as given.
    pub(super) fn points(&self, ankle: DVec3, foot: DQuat, toes: DQuat) -> [DVec3; 3] {
        let ball = ankle + foot * (self.ball - self.ankle);
        [
            ankle + foot * (self.heel - self.ankle),
            ball + toes * DVec3::NEG_Y * self.ball.y,
            ball + toes * (self.tip - self.ball),
        ]
    }
}
