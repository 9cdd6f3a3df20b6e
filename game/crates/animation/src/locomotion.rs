//! Moving on the ground: which frame plays, how fast, and which way the legs face.

use footwork_controller::{
    math::{smoothing_fraction, smoothstep, wrap_degrees, yaw_of, yaw_turn},
    movement::Stance,
};
use glam::{DVec3, Vec3Swizzles};

use super::{
    Choice, Rig,
    blend_space::BlendSpacePlayer,
    clip::{FRAME_RATE, Root},
    input::AnimInput,
    matching::{self, Features, Playhead, features, features::HORIZONS},
    skeleton::Posture,
};

/// Seconds between searches. A change of input by this many m/s forces one at once.
const SEARCH_INTERVAL: f64 = 0.1;
const INPUT_CHANGE: f64 = 0.5;

/// A match must cost this much less than continuing, so that near ties do not flicker.
const MARGIN: f32 = 0.08;

/// A clip is fitted to the body's speed by play rates in this range, and below it by stride warping.
const MIN_RATE: f64 = 0.7;
const MAX_RATE: f64 = 1.5;

/// On a slope steps get shorter and quicker, down to this fraction of their length.
const MIN_STRIDE: f64 = 0.6;

/// They lengthen again by this fraction a second. Any faster, and a foot in the air would land short.
const LENGTHENING: f64 = 0.7;

/// This keeps a walking step within one tread of an ordinary stair, so that none is skipped.
const SLOPE_SHORTENING: f64 = 1.5;

/// The most orientation warping, in degrees: the legs turn to a direction between those of two clips.
const MAX_WARP: f64 = 30.0;

/// How fast the legs turn to the body's facing, per second: moving, and turning on the spot.
const TURN_RATE: f64 = 12.0;
const STANDING_TURN_RATE: f64 = 4.0;

/// The most that this adds to a clip's own turn, in degrees a second.
const MAX_STEERING: f64 = 400.0;

/// How fast the play rate, the stride and the warp follow their targets, per second.
const FIT_RATE: f64 = 20.0;

/// Legs that have less than this to turn, in degrees, need no clip to turn them.
const SETTLED: f64 = 20.0;

/// Slower than this, in m/s, a body lands on both feet.
const FLAT_LANDING: f64 = 1.0;

/// Slower than this, in m/s, a body is standing.
pub(super) const STANDING_SPEED: f64 = 0.05;

#[derive(Clone, Debug)]
enum Method {
    Matching { since_search: f64, last_input: DVec3, cost: f32 },
    Blending(BlendSpacePlayer),
}

/// Ground movement in one stance.
#[derive(Clone, Debug)]
pub(super) struct Locomotion {
    pub stance: Stance,
    pub playhead: Playhead,
    pub rate: f64,
    /// Stride warping: the fraction of their length that steps keep.
    pub stride: f64,
    /// Orientation warping: the part of the legs' yaw that fits the clip's direction to the body's.
    pub warp: f64,
    /// The stride scale due to the slope.
    slope_stride: f64,
    method: Method,
}

impl Locomotion {
    /// Starts at the frame that best continues `postures`, with a foot down if `landing`.
    pub fn matching(
        rig: &Rig,
        input: &AnimInput,
        yaw: f64,
        postures: &[Posture; 2],
        landing: bool,
    ) -> Self {
        let method = Method::Matching { since_search: 0.0, last_input: input.desired, cost: 0.0 };
        let mut start = Self::new(rig, input, method);
        if landing && input.speed().max(input.desired.length()) < FLAT_LANDING {
            return start;
        }
        let travel = Root { place: yaw_turn(-yaw) * input.velocity, yaw: 0.0 };
        let pose = features::of_pose(postures, travel, &rig.rest);
        let pose = if landing { features::landed(pose, rig.soles[0].ankle.y) } else { pose };
        let query = start.query(rig, input, yaw, pose);
        if let Some((playhead, cost)) =
            rig.gaits(start.stance).database.search(&query, f32::INFINITY)
        {
            start.playhead = playhead;
            start.method = Method::Matching { since_search: 0.0, last_input: input.desired, cost };
        }
        start
    }

    pub fn blending(rig: &Rig, input: &AnimInput, yaw: f64) -> Self {
        let gaits = rig.gaits(input.body.stance);
        let blend = BlendSpacePlayer::new(gaits, &rig.clips, yaw_turn(-yaw) * input.velocity);
        let (playhead, rate) = blend.dominant(gaits, &rig.clips);
        Self { playhead, rate, ..Self::new(rig, input, Method::Blending(blend)) }
    }

    fn new(rig: &Rig, input: &AnimInput, method: Method) -> Self {
        let stance = input.body.stance;
        let playhead = Playhead { clip: rig.gaits(stance).idle, time: 0.0 };
        Self { stance, playhead, rate: 1.0, stride: 1.0, warp: 0.0, slope_stride: 1.0, method }
    }

    pub fn choice(&self) -> Choice {
        match self.method {
            Method::Matching { cost, .. } => Choice::Matched { cost },
            Method::Blending(_) => Choice::Blended,
        }
    }

    pub fn is_idle(&self, rig: &Rig) -> bool {
        self.playhead.clip == rig.gaits(self.stance).idle
    }

    /// The pose `ahead` seconds from now.
    pub fn posture(&self, rig: &Rig, ahead: f64) -> Posture {
        match &self.method {
            Method::Matching { .. } => {
                rig.clip(self.playhead.clip).posture(self.playhead.time + ahead * self.rate)
            }
            Method::Blending(blend) => blend.posture(rig.gaits(self.stance), &rig.clips, ahead),
        }
    }

    /// Advances playback on ground of slope `grade`, and turns the legs' `yaw`.
    pub fn advance(&mut self, rig: &Rig, input: &AnimInput, grade: f64, yaw: &mut f64) {
        let (dt, gaits) = (input.dt, rig.gaits(self.stance));
        let wanted = (1.0 / (1.0 + SLOPE_SHORTENING * grade.abs())).max(MIN_STRIDE);
        let slope_stride = wanted.min(self.slope_stride + LENGTHENING * dt);
        self.slope_stride = slope_stride;
        match &mut self.method {
            Method::Blending(blend) => {
                *yaw += wrap_degrees(input.facing - *yaw) * smoothing_fraction(TURN_RATE, dt);
                self.stride += (slope_stride - self.stride) * smoothing_fraction(FIT_RATE, dt);
                blend.advance(
                    gaits,
                    &rig.clips,
                    yaw_turn(-*yaw) * input.velocity,
                    dt / self.stride,
                );
                (self.playhead, self.rate) = blend.dominant(gaits, &rig.clips);
                self.rate /= self.stride;
            }
            Method::Matching { since_search, .. } => {
                *since_search += dt;
                let clip = rig.clip(self.playhead.clip);
                let before = clip.root(self.playhead.time).yaw;
                self.playhead.time += self.rate * dt;
                *yaw += clip.root(self.playhead.time).yaw - before;
                self.fit(rig, input, slope_stride, yaw);
            }
        }
    }

    /// Fits the clip's trajectory to the body's by play rate, stride and orientation warping.
    fn fit(&mut self, rig: &Rig, input: &AnimInput, slope_stride: f64, yaw: &mut f64) {
        let (clip, fraction) =
            (rig.clip(self.playhead.clip), smoothing_fraction(FIT_RATE, input.dt));
        let (played, desired) =
            (features::trajectory_of(clip, self.playhead.time), self.trajectory(input, *yaw));
        let [played_speed, desired_speed] =
            [played, desired].map(|trajectory| trajectory[0].place.length() / HORIZONS[0]);
        let moving = smoothstep(played_speed.min(desired_speed * 4.0) / 0.5);

        let (rate, stride) =
            if (clip.is_looped || input.is_steady() && played_speed > 1.0) && moving > 0.0 {
                let ratio = desired_speed / played_speed;
                let rate = (ratio / slope_stride).clamp(MIN_RATE, MAX_RATE / slope_stride);
                (rate, (ratio / rate).min(1.0))
            } else {
                // The timing of a start or a stop is the controller's, whatever the speed.
                (1.0, 1.0)
            };
        self.rate += (rate - self.rate) * fraction;
        self.stride += (stride - self.stride) * fraction;

        let off = wrap_degrees(yaw_of(desired[1].place.xz()) - yaw_of(played[1].place.xz()));
        let warp = if clip.is_looped { off.clamp(-MAX_WARP, MAX_WARP) * moving } else { 0.0 };
        let turned = (warp - self.warp) * fraction;
        let turn_rate = match self.is_idle(rig) {
            true => 0.0,
            false => STANDING_TURN_RATE + (TURN_RATE - STANDING_TURN_RATE) * moving,
        };
        self.warp += turned;
        let steered =
            wrap_degrees(desired[2].yaw - played[2].yaw) * smoothing_fraction(turn_rate, input.dt);
        *yaw += turned + steered.clamp(-MAX_STEERING * input.dt, MAX_STEERING * input.dt);
    }

    /// Searches if a search is due, and returns the frame to continue from: this one or a better.
    pub fn search(&mut self, rig: &Rig, input: &AnimInput, yaw: f64) -> Option<Playhead> {
        let Method::Matching { since_search, last_input, .. } = self.method else {
            return None;
        };
        let clip = rig.clip(self.playhead.clip);
        let is_finished = matching::is_finished(clip, self.playhead.time);
        let is_due = since_search > SEARCH_INTERVAL - 0.5 / FRAME_RATE;
        if !(is_finished || is_due || last_input.distance(input.desired) > INPUT_CHANGE) {
            return None;
        }
        let playing = features::of_frame(clip, self.playhead.time, &rig.rest);
        let query = self.query(rig, input, yaw, playing);
        let continuing = matching::continuing_cost(&playing, &query);
        let limit = if is_finished { f32::INFINITY } else { continuing - MARGIN };
        let best = rig.gaits(self.stance).database.search(&query, limit);
        let is_other = |(found, _): &(Playhead, f32)| {
            is_finished || found.clip != self.playhead.clip || !clip.is_looped
        };
        let (playhead, cost) = best.filter(is_other).unwrap_or((self.playhead, continuing));
        self.method = Method::Matching { since_search: 0.0, last_input: input.desired, cost };
        Some(playhead)
    }

    /// The desired trajectory in the legs' space, without the warp, which would hide a better clip.
    fn trajectory(&self, input: &AnimInput, yaw: f64) -> [Root; 3] {
        let now = Root { yaw: yaw - self.warp, ..input.ahead(0.0) };
        HORIZONS.map(|seconds| now.to(&input.ahead(seconds)))
    }

    fn query(&self, rig: &Rig, input: &AnimInput, yaw: f64, pose: Features) -> Features {
        // A very slow walk would match the idle and slide, so it is scaled up to the slowest cycle.
        let (slowest, speed) =
            (rig.gaits(self.stance).blend_space.slowest(), input.desired.length());
        let is_creeping = speed > STANDING_SPEED && speed.max(input.speed()) < slowest;
        let gain = if is_creeping { slowest / speed.max(input.speed()) } else { 1.0 };
        let trajectory = self.trajectory(input, yaw);
        let is_steady = input.is_steady() && wrap_degrees(trajectory[2].yaw).abs() < SETTLED;
        // A steady direction between those of two cycles is snapped to one of them, and the warp does
        // the rest. The current cycle is kept for as long as the warp can reach.
        let (direction, clip) = (yaw_of(trajectory[1].place.xz()), rig.clip(self.playhead.clip));
        let playing = Some(wrap_degrees(yaw_of(clip.pace().xz()) - direction))
            .filter(|off| clip.is_looped && off.abs() < MAX_WARP);
        let off = playing
            .unwrap_or_else(|| rig.gaits(self.stance).blend_space.angle_to_nearest(direction));
        let turn = yaw_turn(if is_steady { off.clamp(-MAX_WARP, MAX_WARP) } else { 0.0 });
        let trajectory = trajectory.map(|root| Root { place: turn * root.place * gain, ..root });
        features::as_query(features::with_trajectory(pose, &trajectory), is_steady)
    }
}
