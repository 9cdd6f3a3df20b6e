//! Inertialization: the new pose plays at once, and its offset from the old one decays.

use glam::{DQuat, DVec3};

use super::{Bone, PerBone, clip::FRAME_RATE, skeleton::Posture};

/// How fast the offset decays, per second. After 0.2 s, a twentieth is left.
const RATE: f64 = 24.0;

/// A critically damped offset.
#[derive(Clone, Copy, Debug, Default)]
struct DampedOffset {
    offset: DVec3,
    velocity: DVec3,
}

/// The offset that is left from earlier transitions.
#[derive(Clone, Debug, Default)]
pub(super) struct Inertializer {
    hips: DampedOffset,
    rotations: PerBone<DampedOffset>,
}

impl Inertializer {
    /// Starts a transition. Each side is its pose now and one clip frame later.
    pub fn transition(&mut self, from: &[Posture; 2], to: &[Posture; 2]) {
        self.hips.offset += from[0].hips - to[0].hips;
        self.hips.velocity += (from[1].hips - from[0].hips - to[1].hips + to[0].hips) * FRAME_RATE;
        for bone in Bone::ALL {
            let damped = &mut self.rotations[bone];
            let [now, next] = [0, 1].map(|i| {
                let drawn = DQuat::from_scaled_axis(damped.offset) * from[i].turns[bone];
                shortest(drawn * to[i].turns[bone].inverse())
            });
            (damped.offset, damped.velocity) = (now, damped.velocity + (next - now) * FRAME_RATE);
        }
    }

    pub fn advance(&mut self, dt: f64) {
        let decay = libm::exp(-RATE * dt);
        let fade = |damped: &mut DampedOffset| {
            let growth = damped.velocity + damped.offset * RATE;
            damped.offset = (damped.offset + growth * dt) * decay;
            damped.velocity = (damped.velocity - growth * RATE * dt) * decay;
            // Numbers left to shrink for ever become subnormal, and slow.
            if growth.length_squared() < 1e-12 && damped.offset.length_squared() < 1e-12 {
                *damped = DampedOffset::default();
            }
        };
        fade(&mut self.hips);
        Bone::ALL.into_iter().for_each(|bone| fade(&mut self.rotations[bone]));
    }

    pub fn apply(&self, posture: &Posture) -> Posture {
        let rotation =
            |bone| DQuat::from_scaled_axis(self.rotations[bone].offset) * posture.turns[bone];
        Posture { hips: posture.hips + self.hips.offset, turns: PerBone::from_fn(rotation) }
    }
}

fn shortest(rotation: DQuat) -> DVec3 {
    if rotation.w < 0.0 { -rotation } else { rotation }.to_scaled_axis()
}
