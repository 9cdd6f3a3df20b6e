//! Chooses what the whole body plays, from the movement's state, and smooths each switch.

use glam::{DVec3, Vec3Swizzles};

use super::{
    Bone, Choice, Rig, clip::FRAME_RATE, drive::Drive, inertia::Inertia, locomotion::Locomotion,
    matching::Playhead, rig::ClipId, skeleton::Posture,
};
use crate::{
    math::{Follower, wrap_degrees, yaw_of, yaw_turn},
    movement::{RootMotion, Side},
};

/// The legs never face further than this from the body on the ground, in degrees.
const MOST_TWIST: f64 = 70.0;

/// How fast the legs turn to a wall's tangent, or to the facing in the air, per second.
const TURN_RATE: f64 = 26.0;

/// Faster than this forwards, in m/s, a jump is a leap from one foot.
const LEAP_SPEED: f64 = 2.0;

/// Leaving the ground faster than this upwards, in m/s, is a jump.
const JUMP_SPEED: f64 = 1.0;

/// Running off an edge plays a leap from this share of the way through.
const STEP_OFF: f64 = 0.4;

/// What a clip that is not searched for stands for.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Role {
    Airborne,
    Dodging,
    Downed,
    OnWall(Side),
    Peeling,
    Dashing,
}

#[derive(Clone, Debug)]
#[expect(
    clippy::large_enum_variant,
    reason = "there is one for each character, and a box would allocate at each switch"
)]
pub(super) enum Act {
    Ground(Locomotion),
    Ruled { role: Role, head: Playhead, rate: f64 },
}

impl Act {
    pub fn head(&self) -> (Playhead, f64) {
        match self {
            Self::Ground(ground) => (ground.head, ground.rate),
            Self::Ruled { head, rate, .. } => (*head, *rate),
        }
    }

    pub fn role(&self) -> Option<Role> {
        if let Self::Ruled { role, .. } = self { Some(*role) } else { None }
    }

    pub fn choice(&self) -> Choice {
        if let Self::Ground(ground) = self { ground.choice() } else { Choice::Ruled }
    }

    fn posture(&self, rig: &Rig, ahead: f64) -> Posture {
        match self {
            Self::Ground(ground) => ground.posture(rig, ahead),
            Self::Ruled { head, rate, .. } => rig.clip(head.clip).posture(head.time + ahead * rate),
        }
    }

    /// Its posture now and a frame later.
    fn postures(&self, rig: &Rig) -> [Posture; 2] {
        [0.0, 1.0 / FRAME_RATE].map(|ahead| self.posture(rig, ahead))
    }
}

#[derive(Clone, Debug)]
pub(super) struct Director {
    pub act: Act,
    /// The way that the legs face, in the world.
    pub yaw: f64,
    pub searches: u64,
    turning: Follower,
    inertia: Inertia,
}

impl Director {
    pub fn new(rig: &Rig, drive: &Drive, matches: bool) -> Self {
        let (yaw, act) =
            (drive.facing, Act::Ground(Locomotion::blending(rig, drive, drive.facing)));
        let mut director =
            Self { act, yaw, searches: 0, turning: Follower::at(yaw), inertia: Inertia::default() };
        director.recast(rig, drive, matches);
        Self { inertia: Inertia::default(), ..director }
    }

    pub fn posture(&self, rig: &Rig) -> Posture {
        self.inertia.apply(&self.act.posture(rig, 0.0))
    }

    /// Turns with a deck.
    pub fn turn(&mut self, degrees: f64) {
        self.yaw += degrees;
    }

    pub fn advance(&mut self, rig: &Rig, drive: &Drive, grade: f64, matches: bool) {
        self.inertia.advance(drive.dt);
        match &mut self.act {
            Act::Ground(ground) => {
                ground.advance(rig, drive, grade, &mut self.yaw);
                let twist = wrap_degrees(drive.facing - self.yaw);
                let excess = twist - twist.clamp(-MOST_TWIST, MOST_TWIST);
                self.yaw += excess * (drive.dt * FRAME_RATE).min(1.0);
                self.turning = Follower::at(self.yaw);
            }
            Act::Ruled { role, head, rate } => {
                let wall = drive.body.wall_query();
                let clip = rig.clip(head.clip);
                if matches!(role, Role::OnWall(_)) && clip.is_looped && wall.active {
                    *rate = (wall.speed_along_tangent / drive.scale / clip.pace().length())
                        .clamp(0.5, 2.0);
                }
                head.time += *rate * drive.dt;
                let goal = match role {
                    Role::OnWall(_) | Role::Dashing if wall.active || wall.dash_transfer => {
                        yaw_of(wall.run_tangent.xz())
                    }
                    Role::Downed => self.yaw,
                    _ => drive.facing,
                };
                self.turning.nudge(self.yaw - self.turning.value());
                self.yaw = self.turning.follow(
                    self.yaw + wrap_degrees(goal - self.yaw),
                    TURN_RATE,
                    drive.dt,
                );
            }
        }
        self.recast(rig, drive, matches);
    }

    /// Switches to whatever the body's state calls for now.
    fn recast(&mut self, rig: &Rig, drive: &Drive, matches: bool) {
        let next = match (ruled(rig, drive, &self.act, self.yaw), &mut self.act) {
            (Some(Act::Ruled { role, head, .. }), Act::Ruled { role: was, head: playing, .. })
                if role == *was =>
            {
                let is_over = playing.time >= rig.clip(playing.clip).seconds();
                sequel(rig, role)
                    .filter(|&clip| is_over && clip != playing.clip)
                    .map(|clip| Act::Ruled { role, head: Playhead { clip, ..head }, rate: 1.0 })
            }
            (Some(act), _) => Some(act),
            (None, Act::Ground(ground))
                if ground.stance == drive.body.stance
                    && matches != (ground.choice() == Choice::Blended) =>
            {
                let found = ground.search(rig, drive, self.yaw);
                self.searches += u64::from(found.is_some());
                found.filter(|&head| head != ground.head).map(|head| {
                    let mut next = ground.clone();
                    next.head = head;
                    Act::Ground(next)
                })
            }
            (None, act) if matches => {
                self.searches += 1;
                let postures = act.postures(rig).map(|posture| self.inertia.apply(&posture));
                Some(Act::Ground(Locomotion::matching(
                    rig,
                    drive,
                    self.yaw,
                    &postures,
                    act.role().is_some(),
                )))
            }
            (None, _) => Some(Act::Ground(Locomotion::blending(rig, drive, self.yaw))),
        };
        if let Some(next) = next {
            self.inertia.switch(&self.act.postures(rig), &next.postures(rig));
            self.act = next;
        }
    }
}

/// The loop that follows the first clip of a role.
fn sequel(rig: &Rig, role: Role) -> Option<ClipId> {
    match role {
        Role::Airborne => Some(rig.actions.fall),
        Role::OnWall(side) => rig.actions.walls[side as usize].map(|wall| wall.cycle),
        _ => None,
    }
}

/// The clip that would begin the body's present state; `None` on the ground.
fn ruled(rig: &Rig, drive: &Drive, was: &Act, yaw: f64) -> Option<Act> {
    let (body, actions, wall) = (drive.body, &rig.actions, drive.body.wall_query());
    let begin = |role, clip: Option<ClipId>| {
        Some(Act::Ruled { role, head: Playhead { clip: clip?, time: 0.0 }, rate: 1.0 })
    };
    let walls = actions.walls[wall.side as usize];
    let velocity = yaw_turn(-yaw) * drive.velocity;
    let special = if body.is_downed() {
        begin(Role::Downed, actions.downed)
    } else if wall.active {
        begin(Role::OnWall(wall.side), walls.map(|clips| clips.enter.unwrap_or(clips.cycle)))
    } else if wall.dash_transfer {
        // The clip leaves a wall on the left.
        let sided = |clip: ClipId| if wall.side == Side::Left { clip } else { clip.mirrored() };
        begin(Role::Dashing, actions.dash.map(sided))
    } else if body.root_motion().is_some_and(RootMotion::is_evasive) {
        begin(Role::Dodging, dodge(rig, yaw_turn(-drive.facing) * body.velocity))
    } else if wall.peeling && !body.is_grounded() {
        begin(Role::Peeling, walls.and_then(|clips| clips.peel))
    } else {
        None
    };
    special.or_else(|| (!body.is_grounded()).then(|| airborne(rig, drive, was, velocity)))
}

fn dodge(rig: &Rig, velocity: DVec3) -> Option<ClipId> {
    let actions = &rig.actions;
    match yaw_of(velocity.xz()) {
        -50.0..=50.0 => actions.dodge_forward,
        50.0..=130.0 => actions.dodge_left,
        -130.0..=-50.0 => actions.dodge_left.map(ClipId::mirrored),
        _ => actions.dodge_back,
    }
}

/// A jump or a leap lasts as long as a flight to the same height would.
fn airborne(rig: &Rig, drive: &Drive, was: &Act, velocity: DVec3) -> Act {
    let (actions, rise) = (&rig.actions, drive.body.velocity.y);
    let is_leap = velocity.z > LEAP_SPEED.max(velocity.x.abs());
    let clip = match was.role() {
        Some(Role::Airborne) => None,
        _ if is_leap => {
            actions.leap.map(|leap| if leads_with_left(rig, was) { leap } else { leap.mirrored() })
        }
        _ => actions.jump.filter(|_| rise > JUMP_SPEED),
    };
    let Some(clip) = clip else {
        return Act::Ruled {
            role: Role::Airborne,
            head: Playhead { clip: actions.fall, time: 0.0 },
            rate: 1.0,
        };
    };
    let seconds = rig.clip(clip).seconds();
    let flight = 2.0 * rise.max(drive.tuning.jump_speed).max(JUMP_SPEED) / drive.tuning.gravity();
    let time = if rise > JUMP_SPEED { 0.0 } else { STEP_OFF * seconds };
    // It outlasts the flight a little, so that a level jump lands before the fall begins.
    Act::Ruled { role: Role::Airborne, head: Playhead { clip, time }, rate: 0.9 * seconds / flight }
}

/// Whether the left foot is about to be the one in front.
fn leads_with_left(rig: &Rig, act: &Act) -> bool {
    let places = act.posture(rig, 0.12).joints(&rig.rest).places;
    places[Bone::LeftShin].z >= places[Bone::RightShin].z
}
