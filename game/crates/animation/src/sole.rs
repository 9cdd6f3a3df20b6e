//! A foot as a footprint plus a roll about its heel or ball, so that it can be locked while it rolls.

use footwork_controller::math::yaw_turn;
use glam::{DQuat, DVec3};

/// The shape of a foot standing flat, relative to the point of the floor under its ankle.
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
    /// The yaw that it points along, in degrees.
    pub yaw: f64,
    /// Its rotation from flat, before the yaw.
    pub rock: DQuat,
}

impl Sole {
    /// The footprint of a foot whose ankle is at `ankle`, with this `rotation` from rest.
    pub(super) fn print(&self, ankle: DVec3, rotation: DQuat) -> Print {
        // The toes may point straight down, but the foot's side never does.
        let left = rotation * DVec3::X;
        let yaw = libm::atan2(-left.z, left.x).to_degrees();
        let rock = yaw_turn(-yaw) * rotation;
        Print { place: ankle - yaw_turn(yaw) * self.ankle_over(rock), yaw, rock }
    }

    /// The ankle's position and the foot's rotation for a footprint on ground with this `tilt`.
    pub fn ankle(&self, print: &Print, tilt: DQuat) -> (DVec3, DQuat) {
        let flat = tilt * yaw_turn(print.yaw);
        (print.place + flat * self.ankle_over(print.rock), flat * print.rock)
    }

    fn ankle_over(&self, rock: DQuat) -> DVec3 {
        let pivot = if (rock * DVec3::Z).y < 0.0 { self.ball } else { self.heel };
        pivot + rock * (self.ankle - pivot)
    }

    /// The underside of the heel, the ball and the tip, for these rotations of the foot and toes.
    pub(super) fn points(&self, ankle: DVec3, foot: DQuat, toes: DQuat) -> [DVec3; 3] {
        let ball = ankle + foot * (self.ball - self.ankle);
        [
            ankle + foot * (self.heel - self.ankle),
            ball + toes * DVec3::NEG_Y * self.ball.y,
            ball + toes * (self.tip - self.ball),
        ]
    }
}
