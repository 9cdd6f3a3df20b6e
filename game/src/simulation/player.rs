//! The player of a character: their look input and their camera.

use std::sync::Arc;

use footwork_animation::{Gaze, SkeletonPose};
use footwork_camera::{CameraSetup, Frame, Request, Sequence, Shot, View};
use footwork_controller::{
    character::{Character, Pose},
    collision::World,
    movement::{Buttons, Context, Events},
};
use footwork_input::{Action, FrameInput};
use footwork_player::{PlayerController, Steer};
use fyrox::{core::algebra::Vector2, resource::texture::TextureResource, scene::node::Node};

use crate::{CameraMode, Movement, resources::value_of};

/// The person at this computer who controls a character.
pub struct LocalPlayer {
    /// Their look direction and their camera.
    pub controller: PlayerController,
    /// The camera rigs that the character's `CameraMode` script names.
    pub cameras: CameraSetup,
    /// 0, except in split screen.
    pub(crate) index: usize,
    /// What their camera draws to in split screen.
    pub(crate) picture: Option<TextureResource>,
    /// For a player other than the first, the buttons of their next tick.
    pub(crate) buttons: Buttons,
    tour: Option<Arc<Sequence>>,
    steer: Steer,
}

impl LocalPlayer {
    pub(super) fn new(node: &Node, index: usize, facing: f64) -> Self {
        let state = node.try_get_script::<Movement>().and_then(|it| it.state.0.as_ref()?.player);
        let starts_behind =
            node.try_get_script::<CameraMode>().is_some_and(|script| *script.start_in_third_person);
        let is_behind = state.map_or(starts_behind, |state| state.is_third_person);
        let view = if is_behind { View::ThirdPerson } else { View::FirstPerson };
        let mut controller = PlayerController::new(view, facing, 0.0);
        state.into_iter().for_each(|state| controller.set_look(state.look));
        Self {
            controller,
            // Without a camera script the look model still has to steer the body.
            cameras: CameraSetup::default(),
            index,
            picture: None,
            buttons: Buttons::NONE,
            tour: None,
            steer: Steer::default(),
        }
    }

    /// Applies the look input, the move stick and the camera actions of a frame of `dt` seconds.
    /// Call it before that frame's ticks.
    pub fn look(&mut self, input: &FrameInput, dt: f64) {
        for action in &input.pressed {
            let request = match action {
                Action::CameraToggle => Some(Request::ToggleView),
                Action::SwapShoulder => Some(Request::SwapShoulder),
                Action::Recentre => Some(Request::Recentre),
                Action::Tour if self.controller.cinematic().is_some() => Some(Request::Skip),
                Action::Tour => self.tour.clone().map(Request::Play),
                _ => None,
            };
            request.into_iter().for_each(|request| self.controller.ask(request));
        }
        self.steer = Steer::Stick(input.stick);
        self.controller.turn(input.turn, self.steer, &self.cameras, dt);
    }

    /// Runs one tick of `character` with these buttons, and the stick of the last [`look`](Self::look).
    pub fn step(
        &mut self,
        character: &mut Character,
        buttons: Buttons,
        context: &Context,
    ) -> Events {
        self.controller.drive(character, self.steer, buttons, &self.cameras, context)
    }

    /// Runs one tick with the buttons that it was last given. Each press goes to exactly one tick.
    pub(super) fn step_with_own_buttons(
        &mut self,
        character: &mut Character,
        context: &Context,
    ) -> Events {
        let events = self.step(character, self.buttons, context);
        self.buttons = self.buttons.without_presses();
        events
    }

    /// The size of their view, in pixels.
    pub(crate) fn view_size(&self, window: Vector2<f32>) -> Vector2<f32> {
        let size = self.picture.as_ref().and_then(|it| it.data_ref().kind().rectangle_size());
        size.map_or(window, |it| it.cast())
    }

    /// In split screen, their index.
    pub(super) fn split_index(&self) -> Option<usize> {
        self.picture.is_some().then_some(self.index)
    }

    /// Places the camera for a frame. A frame in which no time passes leaves its state as it was.
    pub(super) fn shoot(
        &mut self,
        pose: Pose,
        skeleton: Option<&SkeletonPose>,
        world: &World,
        frame: Frame,
    ) -> Shot {
        let pose = skeleton.into_iter().fold(pose, Pose::with_figure);
        let controller =
            if frame.dt > 0.0 { &mut self.controller } else { &mut self.controller.clone() };
        controller.shoot(&pose, &self.cameras, world, frame)
    }

    /// Reads the scripts' settings, and takes what they have asked for since the last frame.
    pub(super) fn follow_node(&mut self, node: &mut Node) {
        if let Some(script) = node.try_get_script_mut::<CameraMode>() {
            script.update(&mut self.cameras);
            self.controller.set_faces_view(*script.face_view);
            self.tour = value_of(&script.tour).flatten();
            script.requests.drain(..).for_each(|request| self.controller.ask(request));
        }
        if let Some(script) = node.try_get_script_mut::<crate::Character>() {
            for feedback in script.feedback.drain(..) {
                self.controller.feel(feedback, &self.cameras);
            }
        }
    }

    pub(super) fn gaze(&self) -> Gaze {
        self.controller.gaze(&self.cameras)
    }
}
