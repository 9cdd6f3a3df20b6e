//! Plays shakes, and adds them up within limits.

use std::{f64::consts::TAU, sync::Arc};

use arrayvec::ArrayVec;
use glam::{DVec3, dvec3};

use super::{Settings, Shake, assets::Wave, blend::Blend, composition::softly_within};
use crate::math::{eased, heading, lerp, level, smoothstep};

/// With more shakes than this, the oldest is dropped.
const MOST_SHAKES: usize = 16;

/// Together they change the field of view by no more than this, in degrees.
const MOST_WIDENING: f64 = 15.0;

/// How fast a shake ducks, fades in from a refresh, or fades out when it is stopped, per second.
const FADE_RATE: f64 = 16.0;

/// What shakes do to a shot.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) struct Jolt {
    /// Right, up and forwards.
    pub position: DVec3,
    /// Pitch, yaw and roll.
    pub rotation: DVec3,
    pub fov: f64,
}

#[derive(Clone, Debug)]
struct Playing {
    shake: Arc<Shake>,
    /// Its reach along the camera's axes, which a blast turns away from itself.
    position: DVec3,
    strength: f64,
    /// Seconds since it began, and since it was last asked for.
    age: f64,
    since_refresh: f64,
    seed: u32,
    /// What ducking and stopping leave of it.
    gain: f64,
    is_stopped: bool,
}

#[derive(Clone, Debug, Default)]
pub(super) struct Mixer {
    playing: ArrayVec<Playing, MOST_SHAKES>,
    started: u32,
    /// The ambient shake's one phase. It is a sum of rates, so that a change of rate cannot jump it.
    ambient: DVec3,
}

impl Mixer {
    pub fn count(&self) -> usize {
        self.playing.len()
    }

    pub fn play(&mut self, shake: &Arc<Shake>, strength: f64) {
        self.start(shake, shake.position, strength);
    }

    /// Plays a shake that comes from `away` metres behind the body. `to_camera` takes the world's
    /// axes to the camera's right, up and forwards.
    pub fn play_from(
        &mut self,
        shake: &Arc<Shake>,
        strength: f64,
        away: DVec3,
        to_camera: impl Fn(DVec3) -> DVec3,
    ) {
        let random = level(heading(180.0 * hash(self.started, 0)));
        let bearing = random.lerp(away.normalize_or(random), shake.world.bias).normalize_or(random);
        let position = if matches!(shake.wave, Wave::Spring { .. }) {
            to_camera(bearing) * shake.position.length()
        } else {
            shake.position
        };
        self.start(shake, position, strength * shake.world.strength(away.length()));
    }

    fn start(&mut self, shake: &Arc<Shake>, position: DVec3, strength: f64) {
        if !(strength > 0.0
            && strength.is_finite()
            && position.is_finite()
            && shake.field_of_view.is_finite())
        {
            return;
        }
        let is_copy = |playing: &Playing| playing.shake == *shake;
        if let Some(playing) =
            self.playing.iter_mut().find(|playing| shake.single_instance && is_copy(playing))
        {
            (playing.strength, playing.since_refresh, playing.is_stopped) = (strength, 0.0, false);
            return;
        }
        let is_crowded = self.playing.iter().filter(|playing| is_copy(playing)).count()
            >= shake.max_concurrent as usize;
        let oldest = if is_crowded {
            self.playing.iter().position(is_copy)
        } else {
            self.playing.is_full().then_some(0)
        };
        oldest.map(|oldest| self.playing.remove(oldest));
        self.started = self.started.wrapping_add(1);
        let shake = shake.clone();
        self.playing.push(Playing {
            shake,
            position,
            strength,
            age: 0.0,
            since_refresh: 0.0,
            seed: self.started,
            gain: 1.0,
            is_stopped: false,
        });
    }

    pub fn stop(&mut self, shake: &Arc<Shake>) {
        self.playing
            .iter_mut()
            .filter(|playing| playing.shake == *shake)
            .for_each(|playing| playing.is_stopped = true);
    }

    pub fn clear(&mut self) {
        self.playing.clear();
    }

    /// Moves on by `dt`, and gives the sum at full motion scale.
    pub fn advance(&mut self, blend: &Blend, settings: &Settings, dt: f64) -> Jolt {
        self.playing.retain(|playing| {
            playing.age += dt;
            playing.since_refresh += dt;
            playing.since_refresh < playing.shake.seconds()
                && !(playing.is_stopped && playing.gain < 1e-3)
        });
        let top = self
            .playing
            .iter()
            .filter(|playing| !playing.is_stopped)
            .map(|playing| playing.shake.priority)
            .max();
        let mut sum = self.ambient(blend, dt);
        for playing in &mut self.playing {
            let ducked = if Some(playing.shake.priority) < top { 1.0 - settings.duck } else { 1.0 };
            playing.gain = lerp(
                playing.gain,
                if playing.is_stopped { 0.0 } else { ducked },
                eased(FADE_RATE, dt),
            );
            let (shake, gain) = (
                &playing.shake,
                playing.strength * playing.gain * playing.shake.loudness(playing.since_refresh),
            );
            let [along, about, zoom] = match shake.wave {
                Wave::Spring { hertz, damping } => {
                    [DVec3::splat(ring(hertz, damping, playing.since_refresh)); 3]
                }
                Wave::Noise { hertz, rates } => [0, 1, 2].map(|bus| {
                    noise(
                        rates * hertz * playing.age,
                        playing.seed.wrapping_mul(3).wrapping_add(bus),
                    )
                }),
            };
            sum.position += playing.position * along * gain;
            sum.rotation += shake.rotation * about * gain;
            sum.fov += shake.field_of_view * zoom.x * gain;
        }
        // By magnitude, so that a pile-up leans the way that it was going.
        Jolt {
            position: softly_within(sum.position, settings.max_shake_position),
            rotation: softly_within(sum.rotation, settings.max_shake_rotation),
            fov: softly_within(DVec3::X * sum.fov, MOST_WIDENING).x,
        }
    }

    /// The rigs' ambient shakes as one: their numbers are blended, not their results.
    fn ambient(&mut self, blend: &Blend, dt: f64) -> Jolt {
        let (mut size, mut rates, mut heard) = (Jolt::default(), DVec3::ZERO, 0.0);
        for (ambient, share) in
            blend.shares().filter_map(|(rig, share)| Some((rig.ambient.as_ref()?, share)))
        {
            let (shake, gain) = (&ambient.shake, share * ambient.weight);
            size = Jolt {
                position: size.position + shake.position * gain,
                rotation: size.rotation + shake.rotation * gain,
                fov: size.fov + shake.field_of_view * gain,
            };
            if let Wave::Noise { hertz, rates: own } = shake.wave {
                (rates, heard) = (rates + own * hertz * share, heard + share);
            }
        }
        if heard == 0.0 {
            return Jolt::default();
        }
        self.ambient += rates / heard * dt;
        let [along, about, zoom] = [0, 1, 2].map(|bus| noise(self.ambient, u32::MAX - bus));
        Jolt {
            position: size.position * along,
            rotation: size.rotation * about,
            fov: size.fov * zoom.x,
        }
    }
}

/// A spring `time` seconds after it was struck, scaled so that its first swing reaches 1.
fn ring(hertz: f64, damping: f64, time: f64) -> f64 {
    let swing = (1.0 - damping * damping).sqrt().max(1e-4);
    let at = |radians: f64| libm::exp(-damping * radians) * libm::sin(swing * radians);
    at(TAU * hertz * time) / at(libm::atan2(swing, damping) / swing)
}

/// Smooth noise from -1 to 1 on each axis. It starts at 0, and turns about twice in each unit of phase.
fn noise(phase: DVec3, seed: u32) -> DVec3 {
    let wander = |phase: f64, axis: u32| {
        let key = |index: f64| {
            if index == 0.0 {
                0.0
            } else {
                hash(seed.wrapping_mul(3).wrapping_add(axis), index as u64)
            }
        };
        let index = (2.0 * phase).floor();
        lerp(key(index), key(index + 1.0), smoothstep(2.0 * phase - index))
    };
    dvec3(wander(phase.x, 0), wander(phase.y, 1), wander(phase.z, 2))
}

/// A number from -1 to 1 that looks random.
fn hash(seed: u32, index: u64) -> f64 {
    let mixed = (0..2).fold(u64::from(seed) << 32 ^ index ^ 0x5bd1, |bits, _| {
        let bits = bits.wrapping_mul(0x9e37_79b9_7f4a_7c15);
        bits ^ bits >> 29
    });
    (mixed >> 11) as f64 / (1_u64 << 52) as f64 - 1.0
}
