//! Where the current clip puts each foot, in world space.

use footwork_controller::math::{flat, wrap_degrees, yaw_turn};
use glam::{DQuat, DVec3};

use crate::{
    Bone, Print, Rig,
    clip::{Footing, Root},
    input::AnimInput,
    locomotion::STANDING_SPEED,
    script_clips::WholeBodyClip,
    skeleton::{Posture, SIDES},
    state_machine::{ActionKind, AnimState, StateMachine},
};

/// A foot whose clip ends before it lands is taken to land in this many seconds.
const UNKNOWN_LANDING: f64 = 0.3;

/// Faster than this, in m/s, a body slides under a script's clip that has no root motion.
const SLIDING_SPEED: f64 = 0.5;

/// How the feet interact with the ground.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum FootMode {
    /// They step on it.
    Walking,
    /// They stand on it, and the clip takes no steps.
    Standing,
    /// They run on a wall, or are on the way to or from one.
    Wall { is_on: bool },
    /// They only keep out of it.
    Free,
}

/// One foot's animated pose. Heights are above a level floor.
#[derive(Clone, Copy, Debug)]
pub(super) struct FootTarget {
    pub print: Print,
    /// The toes' rotation from flat, before the yaw.
    pub toes: DQuat,
    /// A landing is in the world, and in real seconds.
    pub footing: Footing,
}

pub(crate) struct FootTargets {
    pub(super) mode: FootMode,
    pub(super) locks: bool,
    pub(super) feet: [FootTarget; 2],
}

impl FootTargets {
    pub fn of(
        rig: &Rig,
        input: &AnimInput,
        machine: &StateMachine,
        script: Option<WholeBodyClip>,
        posture: &Posture,
        locks: bool,
    ) -> Self {
        // A script's clip that the character slides along under has nowhere to plant a foot.
        let can_plant = input.body.is_grounded()
            && (input.speed() < SLIDING_SPEED || input.body.root_motion().is_some());
        let (mode, length) = match &machine.state {
            _ if script.is_some() => {
                (if can_plant { FootMode::Walking } else { FootMode::Free }, 1.0)
            }
            AnimState::Ground(ground) if ground.is_idle(rig) && input.speed() < STANDING_SPEED => {
                (FootMode::Standing, 1.0)
            }
            AnimState::Ground(ground) => (FootMode::Walking, ground.stride),
            AnimState::Action { kind: ActionKind::OnWall(_), .. } => {
                (FootMode::Wall { is_on: true }, 1.0)
            }
            AnimState::Action { kind: ActionKind::Peeling | ActionKind::Dashing, .. } => {
                (FootMode::Wall { is_on: false }, 1.0)
            }
            AnimState::Action { .. } => (FootMode::Free, 1.0),
        };
        let (playhead, rate) = script.map_or(machine.state.playhead(), |it| (it.playhead, it.rate));
        let clip_yaw = script.map_or(machine.yaw, |it| input.facing + it.yaw);
        let (clip, joints) = (rig.clip(playhead.clip), posture.joints(&rig.rest));
        let now = Root { yaw: machine.yaw, ..input.ahead(0.0) };
        let along = input.velocity.normalize_or_zero();
        let to_world = |root: &Root, local: DVec3| {
            let from_root = yaw_turn(root.yaw) * local;
            root.place + from_root.with_y(local.y * length)
                - along * (from_root.dot(along) * (1.0 - length))
        };
        let feet = SIDES.map(|side| {
            let [.., foot, toe] = Bone::leg(side);
            let print = rig.soles[side as usize].print(joints.places[foot], joints.turns[foot]);
            let landing = |seconds: f64, at: Root| {
                let turn =
                    clip.root(playhead.time + seconds * rate).yaw - clip.root(playhead.time).yaw;
                let then = Root { yaw: clip_yaw + turn, ..input.ahead(seconds) };
                Footing::Landing {
                    seconds,
                    at: Root { place: flat(to_world(&then, at.place)), yaw: then.yaw + at.yaw },
                }
            };
            let footing = match clip.footing(side as usize, playhead.time) {
                Footing::Down => Footing::Down,
                Footing::Landing { seconds, at } => landing(seconds / rate.max(0.1), at),
                Footing::Aloft => {
                    landing(UNKNOWN_LANDING, Root { place: rig.rest[foot], yaw: 0.0 })
                }
            };
            FootTarget {
                print: Print {
                    place: to_world(&now, print.place),
                    yaw: wrap_degrees(now.yaw + print.yaw),
                    ..print
                },
                toes: yaw_turn(-print.yaw) * joints.turns[toe],
                footing,
            }
        });
        Self { mode, locks, feet }
    }
}
