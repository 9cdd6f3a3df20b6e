//! The player controller: the look direction, the camera, and the commands that they produce.

use footwork_animation::{Animator, Gaze, SkeletonPose};
use footwork_camera::{Camera, CameraSetup, Comfort, Frame, Report, Request, Shot, View, Volume};
use footwork_controller::{
    character::{Character, Pose},
    collision::World,
    feedback::Feedback,
    look::{Look, LookInput},
    math::{heading, stick_to_world, wrap_degrees, yaw_of},
    movement::{Button, Buttons, Command, Context, Event, Events},
};
use footwork_input::Device;
use glam::{DVec2, Vec3Swizzles};

/// A move strafes when its sideways part is over this fraction of its forward part.
const STRAFE_RATIO: f64 = 0.5;

/// A body is back in line with its view within this many degrees.
const IN_LINE: f64 = 20.0;

/// Where a player wants to go.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Steer {
    /// The move stick as (right, forward): from the body in first person, the camera in third.
    Stick(DVec2),
    /// A direction in the world, as (x, z).
    Toward(DVec2),
}

impl Default for Steer {
    fn default() -> Self {
        Self::Stick(DVec2::ZERO)
    }
}

/// All of a player's input for one tick, where frames and ticks go together.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct TickInput {
    /// Where to go.
    pub steer: Steer,
    /// Degrees of (yaw, pitch) to turn the view by.
    pub turn: DVec2,
    /// The buttons that are down.
    pub buttons: Buttons,
    /// Whether to switch camera mode.
    pub toggle_camera: bool,
    /// Whether to move the camera to the other shoulder.
    pub swap_shoulder: bool,
    /// Whether to bring the view back behind the body.
    pub recentre: bool,
    /// A recorded command, which replaces the steering, the turn and the buttons.
    pub command: Option<Command>,
}

impl TickInput {
    /// The same input with this steering.
    #[must_use]
    pub fn with_steer(self, steer: Steer) -> Self {
        Self { steer, ..self }
    }

    /// The same input, turning the view by these degrees of (yaw, pitch).
    #[must_use]
    pub fn with_turn(self, turn: DVec2) -> Self {
        Self { turn, ..self }
    }

    /// The same input with these buttons down.
    #[must_use]
    pub fn with_buttons(self, buttons: Buttons) -> Self {
        Self { buttons, ..self }
    }
}

/// A sequence that has taken the player's input away.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Cinematic<'a> {
    /// The present shot's caption, which may be empty.
    pub caption: &'a str,
    /// Whether a jump press ends it.
    pub is_skippable: bool,
}

/// A player's look and camera.
#[derive(Clone, Debug)]
pub struct PlayerController {
    look: Look,
    camera: Camera,
    /// The body's yaw during a wall run, or in a mode that sets it. The view is still free to turn.
    held_yaw: Option<f64>,
    /// A mode has turned the body away from the view, so in first person the stick goes by the view.
    is_turned_away: bool,
    /// The yaw that the body is turning to, to face its direction of travel.
    travel_yaw: Option<f64>,
    is_carrying: bool,
}

impl PlayerController {
    /// A player controller whose body and view both face `yaw`.
    pub fn new(view: View, yaw: f64, pitch: f64) -> Self {
        let body_yaw = wrap_degrees(yaw);
        Self {
            look: Look { body_yaw, head_yaw: 0.0, pitch },
            camera: Camera::new(view),
            held_yaw: None,
            is_turned_away: false,
            travel_yaw: None,
            is_carrying: false,
        }
    }

    /// Where the body and the head point.
    pub fn look(&self) -> &Look {
        &self.look
    }

    /// Puts the body and the head where a saved game had them.
    #[doc(hidden)]
    pub fn set_look(&mut self, look: Look) {
        self.look = look;
    }

    /// The look as animation takes it.
    pub fn gaze(&self, cameras: &CameraSetup) -> Gaze {
        let params = self.camera.look_params(cameras);
        let mut gaze = Gaze::of(&self.look);
        (gaze.spine_share, gaze.turn_rate) = (params.spine_pitch_share, params.max_turn_rate);
        gaze.facing_goal = self.travel_yaw.unwrap_or(self.look.body_yaw);
        gaze.is_first_person = self.view() == View::FirstPerson;
        gaze
    }

    /// The camera mode that it is in, or blending to.
    pub fn view(&self) -> View {
        self.camera.view()
    }

    /// The mode that it was made in, whatever the player has chosen since.
    pub fn first_view(&self) -> View {
        self.camera.first_view
    }

    /// Sends a request to the camera.
    pub fn ask(&mut self, request: Request) {
        self.camera.ask(request);
    }

    /// Plays the camera's response to a feedback event, such as a shake.
    pub fn feel(&mut self, feedback: Feedback, cameras: &CameraSetup) {
        Request::answering(feedback, &cameras.settings)
            .into_iter()
            .for_each(|request| self.ask(request));
    }

    /// Tells the camera which device the player is on.
    pub fn use_device(&mut self, device: Device) {
        self.camera.device = device;
    }

    /// Overrides the camera rigs with a player's comfort settings. A change blends in.
    pub fn set_comfort(&mut self, comfort: Comfort) {
        self.camera.set_comfort(comfort);
    }

    /// Pauses or resumes camera sequences and shakes.
    pub fn set_paused(&mut self, is_paused: bool) {
        self.camera.is_paused = is_paused;
    }

    /// Chooses the presets' `ragdoll` rig, while something other than animation has the skeleton.
    pub fn set_ragdoll(&mut self, is_ragdoll: bool) {
        self.camera.is_ragdoll = is_ragdoll;
    }

    /// Makes the body face the view and strafe in third person, whatever the player's own setting.
    pub fn set_faces_view(&mut self, faces_view: bool) {
        self.camera.always_faces_view = faces_view;
    }

    /// Lets the volumes that the body is in act on the camera. Call it after each tick.
    pub fn visit(&mut self, volumes: &[Volume], dt: f64) {
        self.camera.visit(volumes, dt);
    }

    /// What a sequence is showing, while it has taken the input away.
    pub fn cinematic(&self) -> Option<Cinematic<'_>> {
        self.camera.cinematic().map(|(caption, is_skippable)| Cinematic { caption, is_skippable })
    }

    /// The camera's debug report for the last frame; `None` before the first.
    pub fn report(&self, cameras: &CameraSetup) -> Option<Report> {
        self.camera.report(cameras)
    }

    /// Faces `yaw` at once, after the body was moved.
    pub fn cut_to(&mut self, yaw: f64) {
        self.look = Self::new(self.view(), yaw, 0.0).look;
        (self.held_yaw, self.travel_yaw) = (None, None);
        self.camera.cut();
    }

    /// Turns the view by `turn` degrees of (yaw, pitch). Call it on every drawn frame.
    pub fn turn(&mut self, turn: DVec2, steer: Steer, cameras: &CameraSetup, dt: f64) {
        let (params, turn) =
            (&self.camera.look_params(cameras), self.camera.steer(turn, &self.look, cameras, dt));
        let wish = self.wish(steer);
        let forward = heading(self.look.body_yaw);
        let input = LookInput {
            turn,
            moving: wish != DVec2::ZERO,
            strafing: forward.perp_dot(wish).abs() > STRAFE_RATIO * forward.dot(wish).abs(),
            carrying: self.is_carrying,
            dt,
        };
        let faces_travel = self.view() == View::ThirdPerson;
        let view_yaw =
            self.camera.faces_view().then(|| wrap_degrees(self.look.view_yaw() + turn.x));
        let travel_yaw = (faces_travel && input.moving).then(|| yaw_of(wish));
        self.travel_yaw = self.held_yaw.or(view_yaw).or(travel_yaw);
        self.look = match faces_travel || self.travel_yaw.is_some() {
            true => self.look.face_travel(params, &input, self.travel_yaw),
            false => self.look.follow_head(params, &input),
        };
    }

    /// Runs one tick of `character` on this player's input.
    pub fn drive(
        &mut self,
        character: &mut Character,
        steer: Steer,
        buttons: Buttons,
        cameras: &CameraSetup,
        context: &Context,
    ) -> Events {
        let (steer, buttons) = match self.cinematic() {
            Some(_) => {
                if buttons.has(Button::Jump) {
                    self.ask(Request::Skip);
                }
                Default::default()
            }
            None => (steer, buttons),
        };
        let mut command = Command::default()
            .toward(self.wish(steer))
            .with_facing(self.look.body_yaw)
            .with_aim(DVec2::new(self.look.view_yaw(), self.look.pitch));
        if let Steer::Stick(stick) = steer {
            command = command.with_stick(stick);
        }
        // Most tunings have no use for this button, and their recordings are shorter without it.
        let can_cut = context.tuning.min_jump_height.is_some();
        command.buttons = if can_cut { buttons } else { buttons.without(Button::CutJump) };
        self.run_command(character, command, cameras, context)
    }

    fn run_command(
        &mut self,
        character: &mut Character,
        command: Command,
        cameras: &CameraSetup,
        context: &Context,
    ) -> Events {
        let events = character.tick(&command, context);
        self.look.body_yaw = wrap_degrees(self.look.body_yaw + character.turned());
        let (body, wall) = (character.body(), character.body().wall_query());
        let by_mode = body.mode.custom().filter(|it| it.holds_facing()).map(|_| body.facing);
        let by_wall = (wall.active || wall.dash_transfer).then(|| yaw_of(wall.run_tangent.xz()));
        self.held_yaw = by_mode.or(by_wall);
        self.is_turned_away =
            by_mode.is_some() || self.is_turned_away && self.look.head_yaw.abs() > IN_LINE;
        self.is_carrying = body.carrying().is_some();
        if events.contains(&Event::Respawn) {
            self.cut_to(character.body().facing);
        }
        self.camera.watch(character, context.rate.dt());
        Feedback::of(&events).for_each(|feedback| self.feel(feedback, cameras));
        events
    }

    /// Looks and then runs one tick, as a game drawing one frame a tick would.
    pub fn play(
        &mut self,
        input: &TickInput,
        character: &mut Character,
        cameras: &CameraSetup,
        context: &Context,
    ) -> Events {
        let presses = [
            (input.toggle_camera, Request::ToggleView),
            (input.swap_shoulder, Request::SwapShoulder),
            (input.recentre, Request::Recentre),
        ];
        presses
            .into_iter()
            .filter(|(is_pressed, _)| *is_pressed)
            .for_each(|(_, request)| self.ask(request));
        if let Some(command) = input.command {
            let (body_yaw, aim) = (command.facing(), command.aim());
            self.look = Look {
                body_yaw,
                head_yaw: wrap_degrees(aim.x - body_yaw),
                pitch: aim.y.clamp(-89.0, 89.0),
            };
            return self.run_command(character, command, cameras, context);
        }
        self.turn(input.turn, input.steer, cameras, context.rate.dt());
        self.drive(character, input.steer, input.buttons, cameras, context)
    }

    /// Places the camera for one drawn frame.
    pub fn shoot(
        &mut self,
        pose: &Pose,
        cameras: &CameraSetup,
        world: &World,
        frame: Frame,
    ) -> Shot {
        self.camera.shoot(pose, &self.look, cameras, world, frame)
    }

    fn wish(&self, steer: Steer) -> DVec2 {
        match (steer, self.view()) {
            _ if self.cinematic().is_some() => DVec2::ZERO,
            (Steer::Toward(direction), _) => direction,
            (Steer::Stick(stick), View::FirstPerson) if !self.is_turned_away => {
                stick_to_world(stick, self.look.body_yaw)
            }
            (Steer::Stick(stick), _) => stick_to_world(stick, self.look.view_yaw()),
        }
    }
}

/// A player-controlled character with no window: each tick is followed by one 16:9 frame.
#[derive(Clone, Debug)]
#[doc(hidden)]
pub struct HeadlessPlayer<'a> {
    pub character: Character,
    pub controller: PlayerController,
    pub context: Context<'a>,
    pub cameras: &'a CameraSetup,
    /// Left out where nothing depends on the pose.
    pub animator: Option<Animator>,
    /// The pose after the last tick.
    pub skeleton: SkeletonPose,
}

impl<'a> HeadlessPlayer<'a> {
    pub fn new(
        character: Character,
        controller: PlayerController,
        context: Context<'a>,
        cameras: &'a CameraSetup,
    ) -> Self {
        Self {
            character,
            controller,
            context,
            cameras,
            animator: None,
            skeleton: SkeletonPose::default(),
        }
    }

    pub fn animated(mut self, animator: Animator) -> Self {
        self.animator = Some(animator);
        self.animate();
        self
    }

    pub fn tick(&mut self, input: &TickInput) -> Events {
        let events = self.controller.play(input, &mut self.character, self.cameras, &self.context);
        self.animate();
        events
    }

    fn animate(&mut self) {
        if let Some(animator) = &mut self.animator {
            self.skeleton = animator.animate(
                &self.character,
                1.0,
                self.controller.gaze(self.cameras),
                &self.context,
            );
        }
    }

    pub fn shoot(&mut self) -> Shot {
        let frame = Frame::wide(self.context.rate.dt());
        let pose = self.character.pose(1.0).with_figure(&self.skeleton);
        self.controller.shoot(&pose, self.cameras, self.context.world, frame)
    }
}
