//! The player: where their input comes from, and what they see.

use footwork_core::{
    camera::{CameraModes, Frame, Shot, View},
    character::{Character, Pose},
    collision::World,
    input::{Action, FrameInput, InputMapper},
    movement::{Buttons, Context, Events, Placement},
    pilot::{Cue, Pilot, Steer},
    scenario::TraceLine,
};
use fyrox::{
    core::{algebra::Vector2, pool::Handle},
    scene::node::Node,
};

use super::actor::Actor;
use crate::CameraMode;

/// Where the player's input comes from.
pub struct Input {
    /// Takes the devices' events.
    pub devices: InputMapper,
    /// The rest of a scenario, which plays in their place.
    pub(super) scenario: Option<Box<dyn Iterator<Item = Cue> + Send>>,
}

/// The player's input for one tick.
#[derive(Clone, Copy)]
pub(super) enum Order {
    Live(Buttons),
    Scripted(Cue),
}

impl Input {
    /// Whether a scenario is playing in place of the devices.
    pub fn is_scripted(&self) -> bool {
        self.scenario.is_some()
    }

    pub(super) fn next_order(&mut self) -> Order {
        let buttons = self.devices.take_buttons();
        let cue = self.scenario.as_mut().and_then(Iterator::next);
        if cue.is_none() {
            self.scenario = None;
        }
        cue.map_or(Order::Live(buttons), Order::Scripted)
    }
}

/// The player's view in one frame, and how their figure is turned.
pub(super) struct Sight {
    pub shot: Shot,
    pub body_yaw: f64,
    pub head_yaw: f64,
    pub head_pitch: f64,
}

pub(super) struct Player {
    pub node: Handle<Node>,
    pub pilot: Pilot,
    modes: CameraModes,
    steer: Steer,
}

impl Player {
    pub fn new(node: &Node, actor: &Actor) -> Self {
        let behind =
            node.try_get_script::<CameraMode>().is_some_and(|script| *script.start_in_third_person);
        let view = if behind { View::ThirdPerson } else { View::FirstPerson };
        Self {
            node: actor.node,
            pilot: Pilot::new(view, actor.character.body().facing, 0.0),
            // Without a camera script the look model still has to steer the body.
            modes: CameraModes {
                first_person: Default::default(),
                third_person: Default::default(),
            },
            steer: Steer::default(),
        }
    }

    pub fn follow_node(&mut self, node: &Node, teleported: Option<Placement>) {
        if let Some(modes) = node.try_get_script::<CameraMode>().and_then(CameraMode::modes) {
            self.modes = modes;
        }
        if let Some(to) = teleported {
            self.pilot.cut_to(to.yaw);
        }
    }

    /// Applies a frame's look input, before its ticks.
    pub fn look(&mut self, input: &FrameInput, dt: f64) {
        for _ in input.pressed.iter().filter(|&&action| action == Action::CameraToggle) {
            self.pilot.toggle_camera();
        }
        self.steer = Steer::Stick(input.stick);
        self.pilot.turn(input.turn, self.steer, &self.modes, dt);
    }

    pub fn drive(&mut self, character: &mut Character, order: Order, context: &Context) -> Events {
        match order {
            Order::Live(buttons) => self.pilot.drive(character, self.steer, buttons, context),
            Order::Scripted(cue) => {
                let events = self.pilot.play(&cue, character, &self.modes, context);
                self.pilot.shoot(
                    &character.pose(1.0),
                    &self.modes,
                    context.world,
                    Frame::wide(context.rate.dt()),
                );
                events
            }
        }
    }

    pub fn trace_line(
        &self,
        tick: u64,
        character: &Character,
        context: &Context,
        events: Events,
    ) -> TraceLine {
        let shot = self.pilot.clone().shoot(
            &character.pose(1.0),
            &self.modes,
            context.world,
            Frame::wide(0.0),
        );
        TraceLine::new(tick, character.body(), context.tuning, self.pilot.look(), &shot, events)
    }

    /// A frame in which no time passes leaves the camera's state as it was.
    pub fn sight(&mut self, pose: &Pose, world: &World, dt: f64, window: Vector2<f32>) -> Sight {
        let mut pilot = self.pilot.clone();
        let frame = Frame { dt, aspect: f64::from(window.x / window.y.max(1.0)) };
        let shot = pilot.shoot(pose, &self.modes, world, frame);
        if dt > 0.0 {
            self.pilot = pilot;
        }
        let look = self.pilot.look();
        let head_pitch =
            look.pitch * (1.0 - self.modes.get(self.pilot.view()).look.spine_pitch_share);
        Sight {
            shot,
            body_yaw: look.body_yaw - pose.turn_lag,
            head_yaw: footwork_core::math::wrap_degrees(
                self.pilot.gaze(&self.modes).yaw - look.body_yaw,
            ),
            head_pitch,
        }
    }
}
