//! What the clip that is playing asks of each foot, in the world.

use glam::{DQuat, DVec3};

use crate::{
    animation::{
        Bone, Print, Rig,
        clip::{Footing, Root},
        director::{Act, Director, Role},
        drive::Drive,
        locomotion::STANDING_SPEED,
        skeleton::{Posture, SIDES},
    },
    math::{flat, wrap_degrees, yaw_turn},
};

/// A foot whose clip ends before it lands is taken to land in this many seconds.
const UNKNOWN_LANDING: f64 = 0.3;

/// What the feet have to do with the ground.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Footwork {
    /// They step on it.
    Walking,
    /// They stand on it, and the clip takes no steps.
    Standing,
    /// They run on a wall, or are on the way to or from one.
    Wall { is_on: bool },
    /// They only keep out of it.
    Free,
}

/// One foot's part. Heights are above a level floor.
#[derive(Clone, Copy, Debug)]
pub(super) struct Asked {
    pub print: Print,
    /// The toes' turn from flat, before the yaw.
    pub toes: DQuat,
    /// A landing is in the world, and in real seconds.
    pub footing: Footing,
}

pub(in crate::animation) struct Stride {
    pub(super) footwork: Footwork,
    pub(super) locks: bool,
    pub(super) feet: [Asked; 2],
}

impl Stride {
    pub fn of(
        rig: &Rig,
        drive: &Drive,
        director: &Director,
        posture: &Posture,
        locks: bool,
    ) -> Self {
        let (footwork, length) = match &director.act {
            Act::Ground(ground) if ground.is_idle(rig) && drive.speed() < STANDING_SPEED => {
                (Footwork::Standing, 1.0)
            }
            Act::Ground(ground) => (Footwork::Walking, ground.stride),
            Act::Ruled { role: Role::OnWall(_), .. } => (Footwork::Wall { is_on: true }, 1.0),
            Act::Ruled { role: Role::Peeling | Role::Dashing, .. } => {
                (Footwork::Wall { is_on: false }, 1.0)
            }
            Act::Ruled { .. } => (Footwork::Free, 1.0),
        };
        let (head, rate) = director.act.head();
        let (clip, joints) = (rig.clip(head.clip), posture.joints(&rig.rest));
        let now = Root { yaw: director.yaw, ..drive.ahead(0.0) };
        let along = drive.velocity.normalize_or_zero();
        let place = |root: &Root, place: DVec3| {
            let from_root = yaw_turn(root.yaw) * place;
            root.place + from_root.with_y(place.y * length)
                - along * (from_root.dot(along) * (1.0 - length))
        };
        let feet = SIDES.map(|side| {
            let [.., foot, toe] = Bone::leg(side);
            let print = rig.soles[side as usize].print(joints.places[foot], joints.turns[foot]);
            let landing = |seconds: f64, at: Root| {
                let turn = clip.root(head.time + seconds * rate).yaw - clip.root(head.time).yaw;
                let then = Root { yaw: now.yaw + turn, ..drive.ahead(seconds) };
                Footing::Landing {
                    seconds,
                    at: Root { place: flat(place(&then, at.place)), yaw: then.yaw + at.yaw },
                }
            };
            let footing = match clip.footing(side as usize, head.time) {
                Footing::Down => Footing::Down,
                Footing::Landing { seconds, at } => landing(seconds / rate.max(0.1), at),
                Footing::Aloft => {
                    landing(UNKNOWN_LANDING, Root { place: rig.rest[foot], yaw: 0.0 })
                }
            };
            Asked {
                print: Print {
                    place: place(&now, print.place),
                    yaw: wrap_degrees(now.yaw + print.yaw),
                    ..print
                },
                toes: yaw_turn(-print.yaw) * joints.turns[toe],
                footing,
            }
        });
        Self { footwork, locks, feet }
    }
}
