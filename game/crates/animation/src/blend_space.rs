//! The fallback for motion matching: a blend space of synchronised cycles, by speed and direction.

use arrayvec::ArrayVec;
use footwork_controller::math::{smoothing_fraction, wrap_degrees, yaw_of};
use glam::{DVec3, Vec3Swizzles};

use super::{
    clip::Clip,
    matching::Playhead,
    rig::{ClipId, LocomotionSet},
    skeleton::Posture,
};

/// Cycles whose speeds are within this ratio count as one speed.
const SAME_SPEED: f64 = 1.1;

/// How fast the blend follows the body's velocity, per second, and at most in m/s².
const FOLLOW_RATE: f64 = 15.0;
const MAX_ACCELERATION: f64 = 25.0;

#[derive(Clone, Copy, Debug)]
struct BlendSample {
    clip: ClipId,
    direction: f64,
    /// When its left foot lands.
    footfall: f64,
}

#[derive(Debug)]
struct SpeedRing {
    speed: f64,
    samples: Vec<BlendSample>,
}

/// A stance's cycles, in rings of rising speed.
#[derive(Debug)]
pub(super) struct BlendSpace(Vec<SpeedRing>);

impl BlendSpace {
    pub fn new(clips: &[Clip], cycles: &[ClipId]) -> Self {
        let speed = |id: &ClipId| id.of(clips).pace().length();
        let (mut cycles, mut rings) = (cycles.to_vec(), Vec::<SpeedRing>::new());
        cycles.sort_by(|a, b| speed(a).total_cmp(&speed(b)));
        for id in cycles {
            let clip = id.of(clips);
            let footfall = clip.first_left_footfall().unwrap_or_default();
            let sample = BlendSample { clip: id, direction: yaw_of(clip.pace().xz()), footfall };
            match rings.last_mut().filter(|ring| speed(&id) < ring.speed * SAME_SPEED) {
                Some(ring) => ring.samples.push(sample),
                None => rings.push(SpeedRing { speed: speed(&id), samples: vec![sample] }),
            }
        }
        Self(rings)
    }

    pub fn slowest(&self) -> f64 {
        self.0[0].speed
    }

    /// The smallest angle from `direction` to that of a cycle, in degrees.
    pub fn angle_to_nearest(&self, direction: f64) -> f64 {
        let angles = self
            .0
            .iter()
            .flat_map(|ring| &ring.samples)
            .map(|sample| wrap_degrees(sample.direction - direction));
        angles.min_by(|a, b| a.abs().total_cmp(&b.abs())).unwrap_or_default()
    }

    /// Up to four cycles near `velocity`, with weights. Below the slowest, these sum to under 1.
    fn weights(&self, velocity: DVec3) -> ArrayVec<(BlendSample, f64), 4> {
        let (speed, direction) = (velocity.length(), yaw_of(velocity.xz()));
        let above = self.0.partition_point(|ring| ring.speed < speed).min(self.0.len() - 1);
        let below = above.checked_sub(1).map(|index| &self.0[index]);
        let from = below.map_or(0.0, |ring| ring.speed);
        let t = ((speed - from) / (self.0[above].speed - from)).min(1.0);
        let mut chosen = ArrayVec::new();
        for (ring, weight) in
            below.map(|ring| (ring, 1.0 - t)).into_iter().chain([(&self.0[above], t)])
        {
            let [left, right] = [1.0, -1.0].map(|sign: f64| {
                let off = |sample: &BlendSample| {
                    ((sample.direction - direction) * sign).rem_euclid(360.0)
                };
                let nearest = ring.samples.iter().min_by(|a, b| off(a).total_cmp(&off(b)));
                nearest.map(|sample| (*sample, off(sample) + 1e-9))
            });
            if let Some(((left, to_left), (right, to_right))) = left.zip(right) {
                let t = to_right / (to_left + to_right);
                chosen.extend([(left, weight * t), (right, weight * (1.0 - t))]);
            }
        }
        chosen
    }
}

/// The playback state of a blend space.
#[derive(Clone, Debug, Default)]
pub(super) struct BlendSpacePlayer {
    velocity: DVec3,
    /// Strides since the left foot first landed, and how many there are a second.
    phase: f64,
    cadence: f64,
    idle_time: f64,
    weights: ArrayVec<(BlendSample, f64), 4>,
}

impl BlendSpacePlayer {
    pub fn new(gaits: &LocomotionSet, clips: &[Clip], velocity: DVec3) -> Self {
        let mut blend = Self { velocity, ..Self::default() };
        blend.advance(gaits, clips, velocity, 0.0);
        blend
    }

    /// `velocity` is in the character's local space.
    pub fn advance(&mut self, gaits: &LocomotionSet, clips: &[Clip], velocity: DVec3, dt: f64) {
        let change = (velocity - self.velocity) * smoothing_fraction(FOLLOW_RATE, dt);
        self.velocity += change.clamp_length_max(MAX_ACCELERATION * dt);
        self.weights = gaits.blend_space.weights(self.velocity);
        let weights =
            || self.weights.iter().map(|(sample, weight)| (sample.clip.of(clips), weight));
        let stride: DVec3 =
            weights().map(|(clip, weight)| clip.pace() * clip.seconds() * *weight).sum();
        let quickest = weights().map(|(clip, _)| 2.0 / clip.seconds()).fold(0.0, f64::max);
        self.cadence = (self.velocity.length() / stride.length().max(1e-6)).min(quickest);
        self.phase += self.cadence * dt;
        self.idle_time += dt;
    }

    /// Each clip's playhead `ahead` seconds from now, its weight, and its play rate.
    fn playheads(
        &self,
        gaits: &LocomotionSet,
        clips: &[Clip],
        ahead: f64,
    ) -> impl Iterator<Item = (Playhead, f64, f64)> {
        let moving: f64 = self.weights.iter().map(|(_, weight)| weight).sum();
        let idle = (Playhead { clip: gaits.idle, time: self.idle_time + ahead }, 1.0 - moving, 1.0);
        let cycles = self.weights.iter().map(move |&(sample, weight)| {
            let seconds = sample.clip.of(clips).seconds();
            let time = sample.footfall + (self.phase + self.cadence * ahead) * seconds;
            (Playhead { clip: sample.clip, time }, weight, self.cadence * seconds)
        });
        cycles.chain([idle]).filter(|(_, weight, _)| *weight > 1e-6)
    }

    pub fn posture(&self, gaits: &LocomotionSet, clips: &[Clip], ahead: f64) -> Posture {
        let mut total = 0.0;
        self.playheads(gaits, clips, ahead).fold(Posture::default(), |blended, (at, weight, _)| {
            total += weight;
            blended.blend(&at.clip.of(clips).posture(at.time), weight / total)
        })
    }

    /// The clip with the most weight, and its rate.
    pub fn dominant(&self, gaits: &LocomotionSet, clips: &[Clip]) -> (Playhead, f64) {
        let heaviest = self.playheads(gaits, clips, 0.0).max_by(|a, b| a.1.total_cmp(&b.1));
        heaviest.map_or((Playhead { clip: gaits.idle, time: 0.0 }, 1.0), |(at, _, rate)| (at, rate))
    }
}
