//! The animation state machine: picks the full-body clip, and inertializes each transition.

use footwork_controller::{
    math::{SmoothDamp, wrap_degrees, yaw_of, yaw_turn},
    movement::{ClipTime, Mode, RootMotion, Side},
};
use glam::{DVec3, Vec3Swizzles};

use super::{
    Bone, Choice, Rig, clip::FRAME_RATE, inertialization::Inertializer, input::AnimInput,
    locomotion::Locomotion, matching::Playhead, rig::ClipId, skeleton::Posture,
};

/// The legs never face further than this from the body on the ground, in degrees.
const MAX_TWIST: f64 = 70.0;

/// How fast the legs turn to a wall's tangent, or to the facing in the air, per second.
const TURN_RATE: f64 = 26.0;

/// Faster than this forwards, in m/s, a jump is a leap from one foot.
const LEAP_SPEED: f64 = 2.0;

/// Leaving the ground faster than this upwards, in m/s, is a jump.
const JUMP_SPEED: f64 = 1.0;

/// Running off an edge plays a leap from this fraction of the way through.
const STEP_OFF: f64 = 0.4;

/// A state whose clip is picked by rule instead of by motion matching.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum ActionKind {
    Airborne,
    Dodging,
    Downed,
    OnWall(Side),
    Peeling,
    Dashing,
    /// A movement mode has chosen this clip.
    Mode(ClipId),
}

#[derive(Clone, Debug)]
#[expect(
    clippy::large_enum_variant,
    reason = "there is one for each character, and a box would allocate at each switch"
)]
pub(super) enum AnimState {
    Ground(Locomotion),
    Action { kind: ActionKind, playhead: Playhead, rate: f64 },
}

impl AnimState {
    pub fn playhead(&self) -> (Playhead, f64) {
        match self {
            Self::Ground(ground) => (ground.playhead, ground.rate),
            Self::Action { playhead, rate, .. } => (*playhead, *rate),
        }
    }

    pub fn kind(&self) -> Option<ActionKind> {
        if let Self::Action { kind, .. } = self { Some(*kind) } else { None }
    }

    pub fn choice(&self) -> Choice {
        if let Self::Ground(ground) = self { ground.choice() } else { Choice::Ruled }
    }

    fn posture(&self, rig: &Rig, ahead: f64) -> Posture {
        match self {
            Self::Ground(ground) => ground.posture(rig, ahead),
            Self::Action { playhead, rate, .. } => {
                rig.clip(playhead.clip).posture(playhead.time + ahead * rate)
            }
        }
    }

    /// Its pose now and a frame later.
    fn postures(&self, rig: &Rig) -> [Posture; 2] {
        [0.0, 1.0 / FRAME_RATE].map(|ahead| self.posture(rig, ahead))
    }
}

#[derive(Clone, Debug)]
pub(super) struct StateMachine {
    pub state: AnimState,
    /// The yaw that the legs face, in the world.
    pub yaw: f64,
    pub searches: u64,
    yaw_spring: SmoothDamp,
    inertia: Inertializer,
    /// How many air jumps the body had used in the last frame.
    air_jumps: u8,
}

impl StateMachine {
    pub fn new(rig: &Rig, input: &AnimInput, use_matching: bool) -> Self {
        let (yaw, state) =
            (input.facing, AnimState::Ground(Locomotion::blending(rig, input, input.facing)));
        let mut machine = Self {
            state,
            yaw,
            searches: 0,
            yaw_spring: SmoothDamp::at(yaw),
            inertia: Inertializer::default(),
            air_jumps: 0,
        };
        machine.transition(rig, input, use_matching);
        Self { inertia: Inertializer::default(), ..machine }
    }

    pub fn posture(&self, rig: &Rig) -> Posture {
        self.inertia.apply(&self.state.posture(rig, 0.0))
    }

    /// Rotates with a moving platform.
    pub fn rotate(&mut self, degrees: f64) {
        self.yaw += degrees;
    }

    pub fn advance(&mut self, rig: &Rig, input: &AnimInput, grade: f64, use_matching: bool) {
        self.inertia.advance(input.dt);
        match &mut self.state {
            AnimState::Ground(ground) => {
                ground.advance(rig, input, grade, &mut self.yaw);
                let twist = wrap_degrees(input.facing - self.yaw);
                let excess = twist - twist.clamp(-MAX_TWIST, MAX_TWIST);
                self.yaw += excess * (input.dt * FRAME_RATE).min(1.0);
                self.yaw_spring = SmoothDamp::at(self.yaw);
            }
            AnimState::Action { kind, playhead, rate } => {
                let wall = input.body.wall_query();
                let clip = rig.clip(playhead.clip);
                if matches!(kind, ActionKind::OnWall(_)) && clip.is_looped && wall.active {
                    *rate = (wall.speed_along_tangent / input.scale / clip.pace().length())
                        .clamp(0.5, 2.0);
                }
                playhead.time += *rate * input.dt;
                if let Some(pose) =
                    input.mode.filter(|_| mode_clip(rig, input) == Some(playhead.clip))
                {
                    (playhead.time, *rate) = mode_time(pose.time, playhead.time, clip.seconds());
                }
                let goal = match kind {
                    ActionKind::OnWall(_) | ActionKind::Dashing
                        if wall.active || wall.dash_transfer =>
                    {
                        yaw_of(wall.run_tangent.xz())
                    }
                    ActionKind::Downed => self.yaw,
                    _ => input.facing,
                };
                self.yaw_spring.nudge(self.yaw - self.yaw_spring.value());
                self.yaw = self.yaw_spring.follow(
                    self.yaw + wrap_degrees(goal - self.yaw),
                    TURN_RATE,
                    input.dt,
                );
            }
        }
        self.transition(rig, input, use_matching);
    }

    /// Transitions to the state that the body's movement calls for now.
    fn transition(&mut self, rig: &Rig, input: &AnimInput, use_matching: bool) {
        let used = if let Mode::Air(flight) = input.body.mode { flight.air_jumps } else { 0 };
        let has_jumped_again = std::mem::replace(&mut self.air_jumps, used) < used;
        let next = match (action_for(rig, input, &self.state, self.yaw), &mut self.state) {
            (
                Some(AnimState::Action { kind, playhead, .. }),
                AnimState::Action { kind: was, playhead: playing, .. },
            ) if kind == *was && !has_jumped_again => {
                let is_over = playing.time >= rig.clip(playing.clip).seconds();
                follow_up_loop(rig, kind).filter(|&clip| is_over && clip != playing.clip).map(
                    |clip| AnimState::Action {
                        kind,
                        playhead: Playhead { clip, ..playhead },
                        rate: 1.0,
                    },
                )
            }
            (Some(state), _) => Some(state),
            (None, AnimState::Ground(ground))
                if ground.stance == input.body.stance
                    && use_matching != (ground.choice() == Choice::Blended) =>
            {
                let found = ground.search(rig, input, self.yaw);
                self.searches += u64::from(found.is_some());
                found.filter(|&playhead| playhead != ground.playhead).map(|playhead| {
                    let mut next = ground.clone();
                    next.playhead = playhead;
                    AnimState::Ground(next)
                })
            }
            (None, state) if use_matching => {
                self.searches += 1;
                let postures = state.postures(rig).map(|posture| self.inertia.apply(&posture));
                Some(AnimState::Ground(Locomotion::matching(
                    rig,
                    input,
                    self.yaw,
                    &postures,
                    state.kind().is_some(),
                )))
            }
            (None, _) => Some(AnimState::Ground(Locomotion::blending(rig, input, self.yaw))),
        };
        if let Some(next) = next {
            self.inertia.transition(&self.state.postures(rig), &next.postures(rig));
            self.state = next;
        }
    }
}

/// The loop that follows the first clip of an action.
fn follow_up_loop(rig: &Rig, kind: ActionKind) -> Option<ClipId> {
    match kind {
        ActionKind::Airborne => Some(rig.actions.fall),
        ActionKind::OnWall(side) => rig.actions.walls[side as usize].map(|wall| wall.cycle),
        _ => None,
    }
}

/// The action for the body's current movement, at its first clip; `None` for ground locomotion.
fn action_for(rig: &Rig, input: &AnimInput, was: &AnimState, yaw: f64) -> Option<AnimState> {
    let (body, actions, wall) = (input.body, &rig.actions, input.body.wall_query());
    let begin = |kind, clip: Option<ClipId>| {
        Some(AnimState::Action { kind, playhead: Playhead { clip: clip?, time: 0.0 }, rate: 1.0 })
    };
    let walls = actions.walls[wall.side as usize];
    let velocity = yaw_turn(-yaw) * input.velocity;
    let special = if let Some((pose, clip)) = input.mode.zip(mode_clip(rig, input)) {
        let (time, rate) = mode_time(pose.time, 0.0, rig.clip(clip).seconds());
        Some(AnimState::Action {
            kind: ActionKind::Mode(clip),
            playhead: Playhead { clip, time },
            rate,
        })
    } else if body.is_downed() {
        begin(ActionKind::Downed, actions.downed)
    } else if wall.active {
        begin(ActionKind::OnWall(wall.side), walls.map(|clips| clips.enter.unwrap_or(clips.cycle)))
    } else if wall.dash_transfer {
        // The clip leaves a wall on the left.
        let for_side = |clip: ClipId| if wall.side == Side::Left { clip } else { clip.mirrored() };
        begin(ActionKind::Dashing, actions.dash.map(for_side))
    } else if body.root_motion().is_some_and(RootMotion::is_evasive) {
        begin(ActionKind::Dodging, dodge(rig, yaw_turn(-input.facing) * body.relative_velocity()))
    } else if wall.peeling && !body.is_grounded() {
        begin(ActionKind::Peeling, walls.and_then(|clips| clips.peel))
    } else {
        None
    };
    special.or_else(|| (!body.is_grounded()).then(|| airborne(rig, input, was, velocity)))
}

/// The clip that the body's movement mode asks for, if the rig has it.
fn mode_clip(rig: &Rig, input: &AnimInput) -> Option<ClipId> {
    let name = input.mode?.clip;
    rig.script_clips.iter().find(|it| *it.name == *name).map(|it| it.clip)
}

/// The time and the rate of a mode's clip that lasts `seconds`, and has played for `played`.
fn mode_time(time: ClipTime, played: f64, seconds: f64) -> (f64, f64) {
    match time {
        ClipTime::At(fraction) if fraction.is_finite() => (fraction.clamp(0.0, 1.0) * seconds, 0.0),
        ClipTime::Looped(rate) if rate.is_finite() => (played.rem_euclid(seconds), rate),
        _ => (played, 1.0),
    }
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
fn airborne(rig: &Rig, input: &AnimInput, was: &AnimState, velocity: DVec3) -> AnimState {
    let (actions, rise) = (&rig.actions, input.body.relative_velocity().y);
    let is_leap = velocity.z > LEAP_SPEED.max(velocity.x.abs());
    let clip = match was.kind() {
        // An air jump starts the clip again.
        Some(ActionKind::Airborne) if rise <= JUMP_SPEED => None,
        _ if is_leap => {
            actions.leap.map(|leap| if leads_with_left(rig, was) { leap } else { leap.mirrored() })
        }
        _ => actions.jump.filter(|_| rise > JUMP_SPEED),
    };
    let Some(clip) = clip else {
        return AnimState::Action {
            kind: ActionKind::Airborne,
            playhead: Playhead { clip: actions.fall, time: 0.0 },
            rate: 1.0,
        };
    };
    let seconds = rig.clip(clip).seconds();
    let up = rise.max(input.tuning.jump_speed).max(JUMP_SPEED) / input.tuning.gravity();
    let flight = up * (1.0 + (input.tuning.gravity() / input.tuning.fall_gravity()).sqrt());
    let time = if rise > JUMP_SPEED { 0.0 } else { STEP_OFF * seconds };
    // It outlasts the flight a little, so that a level jump lands before the fall begins.
    AnimState::Action {
        kind: ActionKind::Airborne,
        playhead: Playhead { clip, time },
        rate: 0.9 * seconds / flight,
    }
}

/// Whether the left foot is about to be the one in front.
fn leads_with_left(rig: &Rig, state: &AnimState) -> bool {
    let places = state.posture(rig, 0.12).joints(&rig.rest).places;
    places[Bone::LeftShin].z >= places[Bone::RightShin].z
}
