//! Drives a character by the commands that a game's script gives it.

use footwork_controller::{
    character::Character,
    look::{Look, LookInput, LookParams},
    math::yaw_of,
    movement::{Buttons, Command, Context, Events},
};
use glam::DVec2;

/// Holds a script's command between ticks, and turns the body as a player's turns.
#[derive(Clone, Copy, Debug, Default)]
pub struct ScriptController {
    command: Command,
    /// Presses that no tick has taken yet.
    presses: Buttons,
}

impl ScriptController {
    /// Replaces the command. The old one's presses are kept until a tick has taken them.
    pub fn set(&mut self, command: Command) {
        self.command = command.without_presses();
        self.presses = self.presses.union(command.presses());
    }

    /// The yaw that the body is turning to, if it is not to stay as it is.
    pub fn facing_goal(&self) -> Option<f64> {
        let travel = Some(self.command.wish()).filter(|&wish| wish != DVec2::ZERO);
        if self.command.faces_travel() { travel.map(yaw_of) } else { Some(self.command.facing()) }
    }

    /// Runs one tick of `character`.
    pub fn step(&mut self, character: &mut Character, context: &Context) -> Events {
        let look = Look { body_yaw: character.body().facing, ..Look::default() };
        let input = LookInput { dt: context.rate.dt(), ..LookInput::default() };
        let facing = look.face_travel(&LookParams::default(), &input, self.facing_goal()).body_yaw;
        let mut command = self.command.with_facing(facing);
        if self.command.faces_travel() && command.aim() == DVec2::ZERO {
            command = command.with_aim(DVec2::new(facing, 0.0));
        }
        command.buttons = command.buttons.union(std::mem::take(&mut self.presses));
        character.tick(&command, context)
    }
}
