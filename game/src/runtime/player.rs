//! The player: where their input comes from, and what they see.

use std::sync::Arc;

use footwork_core::{
    animation::{Figure, Gaze},
    camera::{CameraSetup, Frame, Request, Sequence, Shot, View},
    character::{Character, Pose},
    collision::World,
    input::{Action, FrameInput, InputMapper},
    movement::{Buttons, Context, Events, Placement},
    pilot::{Cue, Pilot, Steer},
    scenario::TraceLine,
};
use fyrox::{core::pool::Handle, scene::node::Node};

use super::actor::Actor;
use crate::{CameraMode, resources::value_of};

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

/// A tick that the player has just had.
pub(super) struct Tick {
    pub number: u64,
    pub order: Order,
    pub events: Events,
}

impl Input {
    /// Whether a scenario is playing in place of the devices.
    pub(crate) fn is_scripted(&self) -> bool {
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

/// The player's view in one frame, and the way that their body faces.
pub(super) struct Sight {
    pub shot: Shot,
    pub body_yaw: f64,
}

pub(super) struct Player {
    pub node: Handle<Node>,
    pub pilot: Pilot,
    pub cameras: CameraSetup,
    tour: Option<Arc<Sequence>>,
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
            cameras: CameraSetup::default(),
            tour: None,
            steer: Steer::default(),
        }
    }

    /// Takes in the scripts' settings, and what they have asked for since the last frame.
    pub fn follow_node(&mut self, node: &mut Node, teleported: Option<Placement>) {
        if let Some(to) = teleported {
            self.pilot.cut_to(to.yaw);
        }
        if let Some(script) = node.try_get_script_mut::<CameraMode>() {
            script.update(&mut self.cameras);
            self.tour = value_of(&script.tour).flatten();
            script.requests.drain(..).for_each(|request| self.pilot.ask(request));
        }
        if let Some(script) = node.try_get_script_mut::<crate::Character>() {
            script.feedback.drain(..).for_each(|feedback| self.pilot.feel(feedback, &self.cameras));
        }
    }

    /// Applies a frame's look input, before its ticks.
    pub fn look(&mut self, input: &FrameInput, dt: f64) {
        for action in &input.pressed {
            let request = match action {
                Action::CameraToggle => Some(Request::ToggleView),
                Action::SwapShoulder => Some(Request::SwapShoulder),
                Action::Recentre => Some(Request::Recentre),
                Action::Tour if self.pilot.cinematic().is_some() => Some(Request::Skip),
                Action::Tour => self.tour.clone().map(Request::Play),
                _ => None,
            };
            request.into_iter().for_each(|request| self.pilot.ask(request));
        }
        self.steer = Steer::Stick(input.stick);
        self.pilot.turn(input.turn, self.steer, &self.cameras, dt);
    }

    pub fn drive(&mut self, character: &mut Character, order: Order, context: &Context) -> Events {
        match order {
            Order::Live(buttons) => {
                self.pilot.drive(character, self.steer, buttons, &self.cameras, context)
            }
            Order::Scripted(cue) => self.pilot.play(&cue, character, &self.cameras, context),
        }
    }

    pub fn gaze(&self) -> Gaze {
        self.pilot.gaze(&self.cameras)
    }

    /// The trace's line for a tick. A scenario's camera moves on with it, as it does in `sim`.
    pub fn end_tick(
        &mut self,
        tick: Tick,
        character: &Character,
        figure: Option<&Figure>,
        context: &Context,
    ) -> TraceLine {
        let dt = if matches!(tick.order, Order::Scripted(_)) { context.rate.dt() } else { 0.0 };
        let shot = self.shoot(character.pose(1.0), figure, context.world, Frame::wide(dt));
        let line = TraceLine::new(
            tick.number,
            character.body(),
            context.tuning,
            self.pilot.look(),
            &shot,
            tick.events,
        );
        figure.into_iter().fold(line, TraceLine::with_figure)
    }

    pub fn sight(
        &mut self,
        pose: &Pose,
        figure: Option<&Figure>,
        world: &World,
        frame: Frame,
    ) -> Sight {
        let shot = self.shoot(*pose, figure, world, frame);
        Sight { shot, body_yaw: self.pilot.look().body_yaw - pose.turn_lag }
    }

    /// A frame in which no time passes leaves the camera's state as it was.
    fn shoot(&mut self, pose: Pose, figure: Option<&Figure>, world: &World, frame: Frame) -> Shot {
        let pose = figure.into_iter().fold(pose, Pose::with_figure);
        let pilot = if frame.dt > 0.0 { &mut self.pilot } else { &mut self.pilot.clone() };
        pilot.shoot(&pose, &self.cameras, world, frame)
    }
}
