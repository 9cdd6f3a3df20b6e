//! Inertialized switches: the new pose plays at once, and the difference from the old one dies away.

use glam::{DQuat, DVec3};

use super::{Bone, PerBone, clip::FRAME_RATE, skeleton::Posture};

/// How fast the difference dies, per second. After 0.2 s, a twentieth is left.
const RATE: f64 = 24.0;

/// A critically damped offset.
#[derive(Clone, Copy, Debug, Default)]
struct Fading {
    offset: DVec3,
    speed: DVec3,
}

/// The difference that is left of earlier switches.
#[derive(Clone, Debug, Default)]
pub(super) struct Inertia {
    hips: Fading,
    turns: PerBone<Fading>,
}

impl Inertia {
    /// Takes up a switch. Each side is its posture now and one frame of a clip later.
    pub fn switch(&mut self, from: &[Posture; 2], to: &[Posture; 2]) {
        self.hips.offset += from[0].hips - to[0].hips;
        self.hips.speed += (from[1].hips - from[0].hips - to[1].hips + to[0].hips) * FRAME_RATE;
        for bone in Bone::ALL {
            let fading = &mut self.turns[bone];
            let [now, next] = [0, 1].map(|i| {
                let drawn = DQuat::from_scaled_axis(fading.offset) * from[i].turns[bone];
                shortest(drawn * to[i].turns[bone].inverse())
            });
            (fading.offset, fading.speed) = (now, fading.speed + (next - now) * FRAME_RATE);
        }
    }

    pub fn advance(&mut self, dt: f64) {
        let decay = libm::exp(-RATE * dt);
        let fade = |fading: &mut Fading| {
            let growth = fading.speed + fading.offset * RATE;
            fading.offset = (fading.offset + growth * dt) * decay;
            fading.speed = (fading.speed - growth * RATE * dt) * decay;
            // Numbers left to shrink for ever become subnormal, and slow.
            if growth.length_squared() < 1e-12 && fading.offset.length_squared() < 1e-12 {
                *fading = Fading::default();
            }
        };
        fade(&mut self.hips);
        Bone::ALL.into_iter().for_each(|bone| fade(&mut self.turns[bone]));
    }

    pub fn apply(&self, posture: &Posture) -> Posture {
        let turn = |bone| DQuat::from_scaled_axis(self.turns[bone].offset) * posture.turns[bone];
        Posture { hips: posture.hips + self.hips.offset, turns: PerBone::from_fn(turn) }
    }
}

fn shortest(turn: DQuat) -> DVec3 {
    if turn.w < 0.0 { -turn } else { turn }.to_scaled_axis()
}
