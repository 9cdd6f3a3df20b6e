//! One character's animation, from frame to frame.

use std::sync::Arc;

use footwork_controller::{
    character::{Character, Pose},
    look::Look,
    math::{wrap_degrees, yaw_of, yaw_turn},
    movement::{Body, Context, RootMotion, Tuning},
};
use glam::{DAffine3, DVec3, Vec3Swizzles};
use serde::Deserialize;

use super::{
    ClipEvent, ClipRequest, Joints, Layer, PerBone, Playing, Rig, SkeletonPose, UnknownClip,
    Waypoint,
    clip::Root,
    foot_ik::{self, FootIk, FootProbe, FootTargets},
    grips::Grips,
    input::AnimInput,
    matching::features::{self, HORIZONS},
    rig::STANDARD_HEIGHT,
    script_clips::{LAYERS, ScriptClips},
    socket::HeadStabiliser,
    state_machine::StateMachine,
    upper_body::UpperBody,
};

/// After a longer gap between frames than this, in seconds, animation is reset.
const MAX_FRAME_GAP: f64 = 0.5;

/// It is also reset if the body moves this much further than its speed explains, in metres.
const TELEPORT_DISTANCE: f64 = 3.0;

/// The drawn head turns no further than this from the body, in degrees.
const NECK_LIMIT: f64 = 80.0;

/// Where a character looks, and where it is about to face. Angles are degrees, in the world.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Gaze {
    /// The yaw of the drawn head.
    pub yaw: f64,
    /// The yaw of the view, which can be further round than a neck goes.
    pub view_yaw: f64,
    /// Positive looks up.
    pub pitch: f64,
    /// The fraction of the pitch that bends the spine.
    pub spine_share: f64,
    /// The yaw that the body is turning to.
    pub facing_goal: f64,
    /// How many degrees a second it turns at.
    pub turn_rate: f64,
    /// Whether a camera is at its eyes. The head then stays near that camera, and leans and rises less.
    pub is_first_person: bool,
}

impl Gaze {
    /// The head follows a look as far as a neck goes, and returns to the front as the view swings
    /// behind, so that it never flips between shoulders.
    #[doc(hidden)]
    pub fn of(look: &Look) -> Self {
        let Look { body_yaw, head_yaw, pitch } = *look;
        let neck = head_yaw.abs().min(NECK_LIMIT).min(2.0 * (180.0 - head_yaw.abs()));
        let yaw = wrap_degrees(body_yaw + neck.copysign(head_yaw));
        Self { yaw, view_yaw: look.view_yaw(), pitch, ..Self::along(body_yaw) }
    }

    /// The gaze of a character with no player: level, and along `yaw`.
    pub fn along(yaw: f64) -> Self {
        Self {
            yaw,
            view_yaw: yaw,
            pitch: 0.0,
            spine_share: 0.5,
            facing_goal: yaw,
            turn_rate: 540.0,
            is_first_person: false,
        }
    }
}

/// The parts of animation that can be switched off, at any time.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct Options {
    /// If false, ground movement uses a blend space of cycles.
    pub motion_matching: bool,
    /// If false, feet still follow the ground's height, but slide as the clips do.
    pub foot_locking: bool,
}

impl Default for Options {
    fn default() -> Self {
        Self { motion_matching: true, foot_locking: true }
    }
}

/// All that is carried from one frame to the next.
#[derive(Clone, Debug)]
struct AnimatorState {
    pose: Pose,
    scale: f64,
    machine: StateMachine,
    upper: UpperBody,
    foot_ik: FootIk,
    grips: Grips,
    stabiliser: HeadStabiliser,
}

/// Animates one character.
#[derive(Clone, Debug)]
pub struct Animator {
    /// What is switched on.
    pub options: Options,
    rig: Arc<Rig>,
    state: Option<AnimatorState>,
    /// These carry on through a teleport.
    script_clips: ScriptClips,
    /// How many clips each layer has started.
    clips_started: [u8; 3],
}

impl Animator {
    /// An animator that starts from whatever its character is doing at the first frame.
    pub fn new(rig: Arc<Rig>) -> Self {
        Self {
            options: Options::default(),
            rig,
            state: None,
            script_clips: ScriptClips::default(),
            clips_started: [0; 3],
        }
    }

    /// The rig that it plays.
    pub fn rig(&self) -> &Arc<Rig> {
        &self.rig
    }

    /// Plays one of the rig's script clips, in place of any other on its layer.
    pub fn play(&mut self, request: &ClipRequest) -> Result<(), UnknownClip> {
        let count = &mut self.clips_started[request.layer() as usize];
        self.script_clips.play(&self.rig, request).map(|()| *count = count.wrapping_add(1))
    }

    /// The clip on each layer, from the bottom up, as it is sent to other players.
    #[doc(hidden)]
    pub fn packed_clips(&self) -> [Option<crate::PackedClip>; 3] {
        let count = |layer| self.clips_started[layer as usize];
        LAYERS.map(|layer| crate::PackedClip::of(self.clip_on(layer)?, count(layer), &self.rig))
    }

    /// Blends out the clip on `layer`.
    pub fn stop(&mut self, layer: Layer) {
        self.script_clips.stop(layer);
    }

    /// Blends out the clips on all layers.
    #[doc(hidden)]
    pub fn stop_all(&mut self) {
        LAYERS.into_iter().for_each(|layer| self.stop(layer));
    }

    /// The clip on `layer`, unless it has ended or been stopped.
    pub fn clip_on(&self, layer: Layer) -> Option<&ClipRequest> {
        self.script_clips.current(layer)
    }

    /// The clips on all layers.
    #[doc(hidden)]
    pub fn clips(&self) -> impl Iterator<Item = &ClipRequest> {
        LAYERS.into_iter().filter_map(|layer| self.clip_on(layer))
    }

    /// What has happened in script clips since the last call.
    pub fn take_clip_events(&mut self) -> Vec<ClipEvent> {
        self.script_clips.take_events()
    }

    /// The root motion to give `body` now, if a clip that has some has begun or been stopped since the
    /// last call. Pass it to [`Body::start_root_motion`] before the next tick.
    pub fn take_root_motion(&mut self, body: &Body, tuning: &Tuning) -> Option<RootMotion> {
        self.script_clips.take_root_motion(&self.rig, body, tuning)
    }

    /// Forgets how the character was moving, as when it has been replaced. Script clips carry on.
    #[doc(hidden)]
    pub fn restart(&mut self) {
        self.state = None;
    }

    /// Poses `character` as it is `blend` of the way through its last tick.
    ///
    /// Time is the character's own, so frames may come at any rate, and a pause stops the pose.
    pub fn animate(
        &mut self,
        character: &Character,
        blend: f64,
        gaze: Gaze,
        context: &Context,
    ) -> SkeletonPose {
        let (rig, options, pose) = (&*self.rig, self.options, character.pose(blend));
        let scale = context.tuning.capsule_height / STANDARD_HEIGHT;
        self.state.take_if(|state| !state.precedes(&pose, scale, character, context));
        let dt = self.state.as_ref().map_or(0.0, |state| (pose.age - state.pose.age).max(0.0));
        let input = AnimInput::new(rig, character, &pose, gaze, context, dt);
        let ground = FootProbe::around(&input, context);
        let state = self.state.get_or_insert_with(|| AnimatorState {
            pose,
            scale,
            machine: StateMachine::new(rig, &input, options.motion_matching),
            upper: UpperBody::new(&input),
            foot_ik: FootIk::default(),
            grips: Grips::default(),
            stabiliser: HeadStabiliser::default(),
        });
        state.rebase(&pose);

        state.machine.advance(rig, &input, ground.grade, options.motion_matching);
        self.script_clips.advance(rig, dt);
        let scripts = &self.script_clips;
        state.upper.advance(rig, &input, state.machine.yaw, ground.grade);
        state.upper.follow_scripts(scripts);
        let (machine, yaw) = (&state.machine, state.machine.yaw);
        let posture = scripts.apply(rig, machine.posture(rig), wrap_degrees(input.facing - yaw));
        let layered = state.upper.apply(rig, &input, posture, yaw);
        let facing = yaw_turn(yaw);
        let (eyes, nod) = (facing * rig.eyes_in(&layered.joints), facing * layered.nod);
        let socket = state.stabiliser.follow(
            rig,
            &input,
            eyes,
            nod,
            [state.upper.stoop(), state.foot_ik.lowered()],
        );

        let mut joints = Joints {
            places: PerBone::from_fn(|bone| input.feet + facing * layered.joints.places[bone]),
            turns: PerBone::from_fn(|bone| facing * layered.joints.turns[bone]),
        };
        let (unplanted, script) = (joints, scripts.whole_body(rig));
        let targets = FootTargets::of(rig, &input, machine, script, &posture, options.foot_locking);
        let footsteps = state.foot_ik.solve(rig, &input, &ground, &targets, &mut joints);
        state.grips.advance(&input);
        foot_ik::fade_out_if_not_standing(
            rig,
            &mut joints,
            &unplanted,
            scripts.weight(Layer::WholeBody).max(state.grips.mode_weight),
        );
        state.grips.apply(rig, &mut joints);
        let soles = rig.sole_points(&joints, scale);
        joints.places = PerBone::from_fn(|bone| joints.places[bone] * scale);
        SkeletonPose {
            joints,
            scale,
            yaw,
            soles,
            footsteps,
            playing: playing(rig, &input, machine),
            socket,
        }
    }
}

impl AnimatorState {
    /// Whether `pose` can follow on without a reset. It may be earlier in the same tick.
    fn precedes(&self, pose: &Pose, scale: f64, character: &Character, context: &Context) -> bool {
        let dt = pose.age - self.pose.age;
        let reach = TELEPORT_DISTANCE * scale + character.body().velocity.length() * dt;
        (-context.rate.dt()..=MAX_FRAME_GAP).contains(&dt)
            && scale == self.scale
            && pose.feet.distance(self.pose.feet) <= reach
    }

    /// Carries world-space state along with the moving platform that the body stands on.
    fn rebase(&mut self, pose: &Pose) {
        let Pose { platform: before, feet, .. } = std::mem::replace(&mut self.pose, *pose);
        if before != pose.platform {
            let shift = pose.platform * before.inverse();
            let yaw_change = yaw_of(shift.transform_vector3(DVec3::Z).xz());
            self.machine.rotate(yaw_change);
            let shift = DAffine3 { translation: shift.translation / self.scale, ..shift };
            self.foot_ik.rebase(&shift, yaw_change, feet / self.scale);
            self.grips.rebase(&shift);
        }
    }
}

fn playing(rig: &Rig, input: &AnimInput, machine: &StateMachine) -> Playing {
    let (playhead, rate) = machine.state.playhead();
    let (clip, legs) = (rig.clip(playhead.clip), Root { yaw: machine.yaw, ..input.ahead(0.0) });
    let waypoint = |at: DVec3, yaw| Waypoint { place: at.with_y(input.feet.y) * input.scale, yaw };
    let matched = features::trajectory_of(clip, playhead.time);
    Playing {
        clip: clip.name.clone(),
        is_mirrored: clip.is_mirrored,
        frame: clip.frame_at(playhead.time) as u32,
        rate,
        choice: machine.state.choice(),
        searches: machine.searches,
        wished: HORIZONS
            .map(|seconds| input.ahead(seconds))
            .map(|root| waypoint(root.place, root.yaw)),
        matched: matched.map(|root| waypoint(legs.carry(root.place), legs.yaw + root.yaw)),
    }
}
