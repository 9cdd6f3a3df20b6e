//! The fallback: a plain blend of cycles by speed and direction, kept in step with each other.

use arrayvec::ArrayVec;
use glam::{DVec3, Vec3Swizzles};

use super::{
    clip::Clip,
    matching::Playhead,
    rig::{ClipId, Gaits},
    skeleton::Posture,
};
use crate::math::{eased, wrap_degrees, yaw_of};

/// Cycles whose speeds are within this ratio count as one speed.
const SAME_SPEED: f64 = 1.1;

/// How fast the blend follows the body's velocity, per second, and at most in m/s².
const FOLLOW_RATE: f64 = 15.0;
const MOST_ACCELERATION: f64 = 25.0;

#[derive(Clone, Copy, Debug)]
struct Spoke {
    clip: ClipId,
    direction: f64,
    /// When its left foot lands.
    footfall: f64,
}

#[derive(Debug)]
struct Ring {
    speed: f64,
    spokes: Vec<Spoke>,
}

/// A stance's cycles, in rings of rising speed.
#[derive(Debug)]
pub(super) struct Rings(Vec<Ring>);

impl Rings {
    pub fn new(clips: &[Clip], cycles: &[ClipId]) -> Self {
        let speed = |id: &ClipId| id.of(clips).pace().length();
        let (mut cycles, mut rings) = (cycles.to_vec(), Vec::<Ring>::new());
        cycles.sort_by(|a, b| speed(a).total_cmp(&speed(b)));
        for id in cycles {
            let clip = id.of(clips);
            let footfall = clip.first_left_footfall().unwrap_or_default();
            let spoke = Spoke { clip: id, direction: yaw_of(clip.pace().xz()), footfall };
            match rings.last_mut().filter(|ring| speed(&id) < ring.speed * SAME_SPEED) {
                Some(ring) => ring.spokes.push(spoke),
                None => rings.push(Ring { speed: speed(&id), spokes: vec![spoke] }),
            }
        }
        Self(rings)
    }

    pub fn slowest(&self) -> f64 {
        self.0[0].speed
    }

    /// The least turn from `direction` to that of a cycle, in degrees.
    pub fn turn_to_nearest(&self, direction: f64) -> f64 {
        let turns = self
            .0
            .iter()
            .flat_map(|ring| &ring.spokes)
            .map(|spoke| wrap_degrees(spoke.direction - direction));
        turns.min_by(|a, b| a.abs().total_cmp(&b.abs())).unwrap_or_default()
    }

    /// Up to four cycles round `velocity`. Below the slowest, their weights sum to under 1.
    fn round(&self, velocity: DVec3) -> ArrayVec<(Spoke, f64), 4> {
        let (speed, direction) = (velocity.length(), yaw_of(velocity.xz()));
        let above = self.0.partition_point(|ring| ring.speed < speed).min(self.0.len() - 1);
        let below = above.checked_sub(1).map(|index| &self.0[index]);
        let from = below.map_or(0.0, |ring| ring.speed);
        let share = ((speed - from) / (self.0[above].speed - from)).min(1.0);
        let mut chosen = ArrayVec::new();
        for (ring, weight) in
            below.map(|ring| (ring, 1.0 - share)).into_iter().chain([(&self.0[above], share)])
        {
            let [left, right] = [1.0, -1.0].map(|way: f64| {
                let off = |spoke: &Spoke| ((spoke.direction - direction) * way).rem_euclid(360.0);
                let nearest = ring.spokes.iter().min_by(|a, b| off(a).total_cmp(&off(b)));
                nearest.map(|spoke| (*spoke, off(spoke) + 1e-9))
            });
            if let Some(((left, to_left), (right, to_right))) = left.zip(right) {
                let share = to_right / (to_left + to_right);
                chosen.extend([(left, weight * share), (right, weight * (1.0 - share))]);
            }
        }
        chosen
    }
}

/// A blend in progress.
#[derive(Clone, Debug, Default)]
pub(super) struct Blend {
    velocity: DVec3,
    /// Strides since the left foot first landed, and how many there are a second.
    phase: f64,
    tempo: f64,
    idle_time: f64,
    parts: ArrayVec<(Spoke, f64), 4>,
}

impl Blend {
    pub fn new(gaits: &Gaits, clips: &[Clip], velocity: DVec3) -> Self {
        let mut blend = Self { velocity, ..Self::default() };
        blend.advance(gaits, clips, velocity, 0.0);
        blend
    }

    /// `velocity` is in the figure's own axes.
    pub fn advance(&mut self, gaits: &Gaits, clips: &[Clip], velocity: DVec3, dt: f64) {
        let change = (velocity - self.velocity) * eased(FOLLOW_RATE, dt);
        self.velocity += change.clamp_length_max(MOST_ACCELERATION * dt);
        self.parts = gaits.rings.round(self.velocity);
        let parts = || self.parts.iter().map(|(spoke, weight)| (spoke.clip.of(clips), weight));
        let stride: DVec3 =
            parts().map(|(clip, weight)| clip.pace() * clip.seconds() * *weight).sum();
        let quickest = parts().map(|(clip, _)| 2.0 / clip.seconds()).fold(0.0, f64::max);
        self.tempo = (self.velocity.length() / stride.length().max(1e-6)).min(quickest);
        self.phase += self.tempo * dt;
        self.idle_time += dt;
    }

    /// Each clip's place `ahead` seconds from now, its weight, and the rate that it plays at.
    fn heads(
        &self,
        gaits: &Gaits,
        clips: &[Clip],
        ahead: f64,
    ) -> impl Iterator<Item = (Playhead, f64, f64)> {
        let moving: f64 = self.parts.iter().map(|(_, weight)| weight).sum();
        let idle = (Playhead { clip: gaits.idle, time: self.idle_time + ahead }, 1.0 - moving, 1.0);
        let cycles = self.parts.iter().map(move |&(spoke, weight)| {
            let seconds = spoke.clip.of(clips).seconds();
            let time = spoke.footfall + (self.phase + self.tempo * ahead) * seconds;
            (Playhead { clip: spoke.clip, time }, weight, self.tempo * seconds)
        });
        cycles.chain([idle]).filter(|(_, weight, _)| *weight > 1e-6)
    }

    pub fn posture(&self, gaits: &Gaits, clips: &[Clip], ahead: f64) -> Posture {
        let mut total = 0.0;
        self.heads(gaits, clips, ahead).fold(Posture::default(), |blended, (at, weight, _)| {
            total += weight;
            blended.blend(&at.clip.of(clips).posture(at.time), weight / total)
        })
    }

    /// The clip with the most weight, and its rate.
    pub fn leader(&self, gaits: &Gaits, clips: &[Clip]) -> (Playhead, f64) {
        let heaviest = self.heads(gaits, clips, 0.0).max_by(|a, b| a.1.total_cmp(&b.1));
        heaviest.map_or((Playhead { clip: gaits.idle, time: 0.0 }, 1.0), |(at, _, rate)| (at, rate))
    }
}
