//! One character's animation, from frame to frame.

use std::sync::Arc;

use glam::{DAffine3, DVec3, Vec3Swizzles};
use serde::Deserialize;

use super::{
    Bone, Figure, Joints, PerBone, Playing, Rig, Waypoint,
    clip::Root,
    director::Director,
    drive::Drive,
    legs::{Ground, Legs, Stride},
    matching::features::{self, HORIZONS},
    rig::STANDARD_HEIGHT,
    skeleton::SIDES,
    socket::Stabiliser,
    upper::Upper,
};
use crate::{
    character::{Character, Pose},
    look::Look,
    math::{wrap_degrees, yaw_of, yaw_turn},
    movement::Context,
};

/// After a longer gap between frames than this, in seconds, animation starts afresh.
const LONGEST_FRAME: f64 = 0.5;

/// So it does when the body is this much further on than its speed explains, in metres.
const TELEPORT: f64 = 3.0;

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
    /// The share of the pitch that bends the spine.
    pub spine_share: f64,
    /// The yaw that the body is turning to.
    pub facing_goal: f64,
    /// How many degrees a second it turns at.
    pub turn_rate: f64,
}

impl Gaze {
    /// The head follows a look as far as a neck goes, and returns to the front as the view swings
    /// behind, so that it never flips between shoulders.
    pub(crate) fn of(look: &Look) -> Self {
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
        }
    }
}

/// The parts of animation that can be switched off, at any time.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct Options {
    /// Without it, ground movement is a plain blend of cycles.
    pub motion_matching: bool,
    /// Without it, feet still meet the ground's height, but slide as the clips do.
    pub foot_locking: bool,
}

impl Default for Options {
    fn default() -> Self {
        Self { motion_matching: true, foot_locking: true }
    }
}

/// All that is carried from one frame to the next.
#[derive(Clone, Debug)]
struct State {
    pose: Pose,
    scale: f64,
    director: Director,
    upper: Upper,
    legs: Legs,
    stabiliser: Stabiliser,
}

/// Animates one character.
#[derive(Clone, Debug)]
pub struct Animator {
    /// What is switched on.
    pub options: Options,
    rig: Arc<Rig>,
    state: Option<State>,
}

impl Animator {
    /// An animator that takes up whatever its character is doing at the first frame.
    pub fn new(rig: Arc<Rig>) -> Self {
        Self { options: Options::default(), rig, state: None }
    }

    /// The rig that it plays.
    pub fn rig(&self) -> &Arc<Rig> {
        &self.rig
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
    ) -> Figure {
        let (rig, options, pose) = (&*self.rig, self.options, character.pose(blend));
        let scale = context.tuning.capsule_height / STANDARD_HEIGHT;
        self.state.take_if(|state| !state.leads_to(&pose, scale, character, context));
        let dt = self.state.as_ref().map_or(0.0, |state| (pose.age - state.pose.age).max(0.0));
        let drive = Drive::new(character, &pose, gaze, context, dt);
        let ground = Ground::around(&drive, context.world, deck_lag(character, &pose));
        let state = self.state.get_or_insert_with(|| State {
            pose,
            scale,
            director: Director::new(rig, &drive, options.motion_matching),
            upper: Upper::new(&drive),
            legs: Legs::default(),
            stabiliser: Stabiliser::default(),
        });
        state.ride(&pose);

        state.director.advance(rig, &drive, ground.grade, options.motion_matching);
        state.upper.advance(rig, &drive, state.director.yaw, ground.grade);
        let (director, yaw) = (&state.director, state.director.yaw);
        let posture = director.posture(rig);
        let layered = state.upper.apply(rig, &drive, posture, yaw);
        let turn = yaw_turn(yaw);
        let (eyes, nod) = (turn * rig.eyes_in(&layered.joints), turn * layered.nod);
        let socket = state.stabiliser.follow(
            rig,
            &drive,
            eyes,
            nod,
            [state.upper.stoop(), state.legs.lowered()],
        );

        let mut joints = Joints {
            places: PerBone::from_fn(|bone| drive.feet + turn * layered.joints.places[bone]),
            turns: PerBone::from_fn(|bone| turn * layered.joints.turns[bone]),
        };
        let stride = Stride::of(rig, &drive, director, &posture, options.foot_locking);
        let footsteps = state.legs.stand(rig, &drive, &ground, &stride, &mut joints);
        let soles = SIDES.map(|side| {
            let [.., foot, toe] = Bone::leg(side);
            let points = rig.soles[side as usize].points(
                joints.places[foot],
                joints.turns[foot],
                joints.turns[toe],
            );
            points.map(|point| point * scale)
        });
        joints.places = PerBone::from_fn(|bone| joints.places[bone] * scale);
        Figure {
            joints,
            scale,
            yaw,
            soles,
            footsteps,
            playing: playing(rig, &drive, director),
            socket,
        }
    }
}

impl State {
    /// Whether `pose` can be the next frame of the same movement. It may be earlier in its tick.
    fn leads_to(&self, pose: &Pose, scale: f64, character: &Character, context: &Context) -> bool {
        let dt = pose.age - self.pose.age;
        let reach = TELEPORT * scale + character.body().velocity.length() * dt;
        (-context.rate.dt()..=LONGEST_FRAME).contains(&dt)
            && scale == self.scale
            && pose.feet.distance(self.pose.feet) <= reach
    }

    /// Moves what is held in the world along with the deck that the body stands on.
    fn ride(&mut self, pose: &Pose) {
        let before = std::mem::replace(&mut self.pose, *pose).deck;
        if before != pose.deck {
            let shift = pose.deck * before.inverse();
            let turned = yaw_of(shift.transform_vector3(DVec3::Z).xz());
            self.director.turn(turned);
            self.legs
                .ride(&DAffine3 { translation: shift.translation / self.scale, ..shift }, turned);
        }
    }
}

/// From where the deck is to where it is drawn: the world has moved on to the end of the tick.
fn deck_lag(character: &Character, pose: &Pose) -> DVec3 {
    let end = character.pose(1.0).deck;
    if end == pose.deck {
        DVec3::ZERO
    } else {
        (pose.deck * end.inverse()).transform_point3(pose.feet) - pose.feet
    }
}

fn playing(rig: &Rig, drive: &Drive, director: &Director) -> Playing {
    let (head, rate) = director.act.head();
    let (clip, legs) = (rig.clip(head.clip), Root { yaw: director.yaw, ..drive.ahead(0.0) });
    let waypoint =
        |place: DVec3, yaw| Waypoint { place: place.with_y(drive.feet.y) * drive.scale, yaw };
    let matched = features::path_of(clip, head.time);
    Playing {
        clip: clip.name.clone(),
        is_mirrored: clip.is_mirrored,
        frame: clip.frame_at(head.time) as u32,
        rate,
        choice: director.act.choice(),
        searches: director.searches,
        wished: HORIZONS
            .map(|seconds| drive.ahead(seconds))
            .map(|root| waypoint(root.place, root.yaw)),
        matched: matched.map(|root| waypoint(legs.carry(root.place), legs.yaw + root.yaw)),
    }
}
