//! The three paces that the checks, the metrics and the reachability search move at.

use footwork_controller::{
    math::yaw_of,
    movement::{Button, Buttons, Command, Tuning},
};
use glam::DVec2;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Gait {
    Crouch,
    Walk,
    Sprint,
}

impl Gait {
    pub fn speed(self, tuning: &Tuning) -> f64 {
        match self {
            Self::Crouch => tuning.crouch_speed,
            Self::Walk => tuning.walk_speed,
            Self::Sprint => tuning.sprint_speed,
        }
    }

    pub fn buttons(self) -> Buttons {
        match self {
            Self::Crouch => Buttons::NONE.with(Button::Crouch),
            Self::Walk => Buttons::NONE,
            Self::Sprint => Buttons::NONE.with(Button::Sprint),
        }
    }

    /// Moves in a direction, and faces it.
    pub fn toward(self, direction: DVec2) -> Command {
        let mut command = Command::default().toward(direction).with_facing(yaw_of(direction));
        command.buttons = self.buttons();
        command
    }
}
