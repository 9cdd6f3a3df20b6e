//! Moving on the ground: which frame plays, how fast, and which way the legs face.

use glam::{DVec3, Vec3Swizzles};

use super::{
    Choice, Rig,
    clip::{FRAME_RATE, Root},
    cycles::Blend,
    drive::Drive,
    matching::{self, Features, Playhead, features, features::HORIZONS},
    skeleton::Posture,
};
use crate::{
    math::{eased, smoothstep, wrap_degrees, yaw_of, yaw_turn},
    movement::Stance,
};

/// Seconds between searches. A change of input by this many m/s brings one on at once.
const SEARCH_INTERVAL: f64 = 0.1;
const CHANGE_OF_MIND: f64 = 0.5;

/// A match must cost this much less than playing on, so that near ties do not flicker.
const MARGIN: f32 = 0.08;

/// A clip is fitted to the body's speed by playing at these rates, and below them by shorter steps.
const SLOWEST_RATE: f64 = 0.7;
const FASTEST_RATE: f64 = 1.5;

/// On a slope steps get shorter and quicker, down to this share of their length.
const SHORTEST_STRIDE: f64 = 0.6;

/// They lengthen again by this share a second. Any faster, and a foot in the air would land short.
const LENGTHENING: f64 = 0.7;

/// This keeps a walking step within one tread of an ordinary stair, so that none is skipped.
const SLOPE_SHORTENING: f64 = 1.5;

/// The legs turn this far to run in a direction that lies between those of two clips, in degrees.
const MOST_WARP: f64 = 30.0;

/// How fast the legs close on the body's facing: moving, and turning on the spot. Per second.
const TURN_RATE: f64 = 12.0;
const STANDING_TURN_RATE: f64 = 4.0;

/// The most that this adds to a clip's own turn, in degrees a second.
const MOST_STEERING: f64 = 400.0;

/// How fast the rate, the stride and the warp follow what is asked of them, per second.
const FIT_RATE: f64 = 20.0;

/// Legs that have less than this to turn, in degrees, need no clip to turn them.
const SETTLED: f64 = 20.0;

/// Slower than this, in m/s, a body lands on both feet.
const FLAT_LANDING: f64 = 1.0;

/// Slower than this, in m/s, a body is standing.
pub(super) const STANDING_SPEED: f64 = 0.05;

#[derive(Clone, Debug)]
enum Method {
    Matching { since_search: f64, asked: DVec3, cost: f32 },
    Blending(Blend),
}

/// Ground movement in one stance.
#[derive(Clone, Debug)]
pub(super) struct Locomotion {
    pub stance: Stance,
    pub head: Playhead,
    pub rate: f64,
    /// The share of their length that steps keep.
    pub stride: f64,
    /// The part of the legs' yaw that only fits the clip's direction to the body's.
    pub warp: f64,
    /// The share of their length that the slope leaves them.
    on_slope: f64,
    method: Method,
}

impl Locomotion {
    /// Starts with the frame that best goes on from `postures`, with a foot down if it is `landing`.
    pub fn matching(
        rig: &Rig,
        drive: &Drive,
        yaw: f64,
        postures: &[Posture; 2],
        landing: bool,
    ) -> Self {
        let method = Method::Matching { since_search: 0.0, asked: drive.wished, cost: 0.0 };
        let mut start = Self::new(rig, drive, method);
        if landing && drive.speed().max(drive.wished.length()) < FLAT_LANDING {
            return start;
        }
        let travel = Root { place: yaw_turn(-yaw) * drive.velocity, yaw: 0.0 };
        let pose = features::of_pose(postures, travel, &rig.rest);
        let pose = if landing { features::landed(pose, rig.soles[0].ankle.y) } else { pose };
        let query = start.query(rig, drive, yaw, pose);
        if let Some((head, cost)) = rig.gaits(start.stance).database.search(&query) {
            start.head = head;
            start.method = Method::Matching { since_search: 0.0, asked: drive.wished, cost };
        }
        start
    }

    pub fn blending(rig: &Rig, drive: &Drive, yaw: f64) -> Self {
        let gaits = rig.gaits(drive.body.stance);
        let blend = Blend::new(gaits, &rig.clips, yaw_turn(-yaw) * drive.velocity);
        let (head, rate) = blend.leader(gaits, &rig.clips);
        Self { head, rate, ..Self::new(rig, drive, Method::Blending(blend)) }
    }

    fn new(rig: &Rig, drive: &Drive, method: Method) -> Self {
        let stance = drive.body.stance;
        let head = Playhead { clip: rig.gaits(stance).idle, time: 0.0 };
        Self { stance, head, rate: 1.0, stride: 1.0, warp: 0.0, on_slope: 1.0, method }
    }

    pub fn choice(&self) -> Choice {
        match self.method {
            Method::Matching { cost, .. } => Choice::Matched { cost },
            Method::Blending(_) => Choice::Blended,
        }
    }

    pub fn is_idle(&self, rig: &Rig) -> bool {
        self.head.clip == rig.gaits(self.stance).idle
    }

    /// The posture `ahead` seconds from now.
    pub fn posture(&self, rig: &Rig, ahead: f64) -> Posture {
        match &self.method {
            Method::Matching { .. } => {
                rig.clip(self.head.clip).posture(self.head.time + ahead * self.rate)
            }
            Method::Blending(blend) => blend.posture(rig.gaits(self.stance), &rig.clips, ahead),
        }
    }

    /// Plays on, on ground that rises by `grade`, and turns the legs' `yaw`.
    pub fn advance(&mut self, rig: &Rig, drive: &Drive, grade: f64, yaw: &mut f64) {
        let (dt, gaits) = (drive.dt, rig.gaits(self.stance));
        let wanted = (1.0 / (1.0 + SLOPE_SHORTENING * grade.abs())).max(SHORTEST_STRIDE);
        let on_slope = wanted.min(self.on_slope + LENGTHENING * dt);
        self.on_slope = on_slope;
        match &mut self.method {
            Method::Blending(blend) => {
                *yaw += wrap_degrees(drive.facing - *yaw) * eased(TURN_RATE, dt);
                self.stride += (on_slope - self.stride) * eased(FIT_RATE, dt);
                blend.advance(
                    gaits,
                    &rig.clips,
                    yaw_turn(-*yaw) * drive.velocity,
                    dt / self.stride,
                );
                (self.head, self.rate) = blend.leader(gaits, &rig.clips);
                self.rate /= self.stride;
            }
            Method::Matching { since_search, .. } => {
                *since_search += dt;
                let clip = rig.clip(self.head.clip);
                let before = clip.root(self.head.time).yaw;
                self.head.time += self.rate * dt;
                *yaw += clip.root(self.head.time).yaw - before;
                self.fit(rig, drive, on_slope, yaw);
            }
        }
    }

    /// Takes up the difference between the clip's path and the body's.
    fn fit(&mut self, rig: &Rig, drive: &Drive, on_slope: f64, yaw: &mut f64) {
        let (clip, share) = (rig.clip(self.head.clip), eased(FIT_RATE, drive.dt));
        let (played, wished) = (features::path_of(clip, self.head.time), self.path(drive, *yaw));
        let [played_speed, wished_speed] =
            [played, wished].map(|path| path[0].place.length() / HORIZONS[0]);
        let moving = smoothstep(played_speed.min(wished_speed * 4.0) / 0.5);

        let (rate, stride) =
            if (clip.is_looped || drive.is_steady() && played_speed > 1.0) && moving > 0.0 {
                let pace = wished_speed / played_speed;
                let rate = (pace / on_slope).clamp(SLOWEST_RATE, FASTEST_RATE / on_slope);
                (rate, (pace / rate).min(1.0))
            } else {
                // The timing of a start or a stop is the controller's, whatever the speed.
                (1.0, 1.0)
            };
        self.rate += (rate - self.rate) * share;
        self.stride += (stride - self.stride) * share;

        let off = wrap_degrees(yaw_of(wished[1].place.xz()) - yaw_of(played[1].place.xz()));
        let warp = if clip.is_looped { off.clamp(-MOST_WARP, MOST_WARP) * moving } else { 0.0 };
        let turned = (warp - self.warp) * share;
        let turn_rate = match self.is_idle(rig) {
            true => 0.0,
            false => STANDING_TURN_RATE + (TURN_RATE - STANDING_TURN_RATE) * moving,
        };
        self.warp += turned;
        let steered = wrap_degrees(wished[2].yaw - played[2].yaw) * eased(turn_rate, drive.dt);
        *yaw += turned + steered.clamp(-MOST_STEERING * drive.dt, MOST_STEERING * drive.dt);
    }

    /// Searches if it is time to, and gives the frame to go on from: this one or a better.
    pub fn search(&mut self, rig: &Rig, drive: &Drive, yaw: f64) -> Option<Playhead> {
        let Method::Matching { since_search, asked, .. } = self.method else { return None };
        let clip = rig.clip(self.head.clip);
        let is_spent = matching::is_spent(clip, self.head.time);
        let is_due = since_search > SEARCH_INTERVAL - 0.5 / FRAME_RATE;
        if !(is_spent || is_due || asked.distance(drive.wished) > CHANGE_OF_MIND) {
            return None;
        }
        let playing = features::of_frame(clip, self.head.time, &rig.rest);
        let query = self.query(rig, drive, yaw, playing);
        let staying = matching::cost_of_staying(&playing, &query);
        let best = rig.gaits(self.stance).database.search(&query);
        let is_better = |(found, cost): &(Playhead, f32)| {
            let is_the_same = found.clip == self.head.clip && clip.is_looped;
            is_spent || cost + MARGIN < staying && !is_the_same
        };
        let (head, cost) = best.filter(is_better).unwrap_or((self.head, staying));
        self.method = Method::Matching { since_search: 0.0, asked: drive.wished, cost };
        Some(head)
    }

    /// The wished path from the legs. The warp is left out, or it would hide a better clip.
    fn path(&self, drive: &Drive, yaw: f64) -> [Root; 3] {
        let now = Root { yaw: yaw - self.warp, ..drive.ahead(0.0) };
        HORIZONS.map(|seconds| now.to(&drive.ahead(seconds)))
    }

    fn query(&self, rig: &Rig, drive: &Drive, yaw: f64, pose: Features) -> Features {
        // A creep is nearer to standing than to the slowest cycle, but must not slide along.
        let (slowest, speed) = (rig.gaits(self.stance).rings.slowest(), drive.wished.length());
        let is_creeping = speed > STANDING_SPEED && speed.max(drive.speed()) < slowest;
        let gain = if is_creeping { slowest / speed.max(drive.speed()) } else { 1.0 };
        let path = self.path(drive, yaw);
        let is_steady = drive.is_steady() && wrap_degrees(path[2].yaw).abs() < SETTLED;
        // A steady way between those of two cycles is asked for as one of them, and the warp does
        // the rest. It is the one that is playing for as long as the warp can reach.
        let (way, clip) = (yaw_of(path[1].place.xz()), rig.clip(self.head.clip));
        let playing = Some(wrap_degrees(yaw_of(clip.pace().xz()) - way))
            .filter(|off| clip.is_looped && off.abs() < MOST_WARP);
        let off = playing.unwrap_or_else(|| rig.gaits(self.stance).rings.turn_to_nearest(way));
        let turn = yaw_turn(if is_steady { off.clamp(-MOST_WARP, MOST_WARP) } else { 0.0 });
        let path = path.map(|root| Root { place: turn * root.place * gain, ..root });
        features::asking(features::with_path(pose, &path), is_steady)
    }
}
