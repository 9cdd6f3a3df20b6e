//! Plays shakes, and adds them up within limits.

use std::{f64::consts::TAU, sync::Arc};

use arrayvec::ArrayVec;
use footwork_controller::math::{heading, lerp, level, smoothing_fraction, smoothstep};
use glam::{DVec3, dvec3};

use super::{Settings, Shake, assets::Wave, blend::RigBlend, composition::soft_clamp};

/// With more shakes than this, the oldest is dropped.
const MAX_SHAKES: usize = 16;

/// Together they change the field of view by no more than this, in degrees.
const MAX_FOV_CHANGE: f64 = 15.0;

/// How fast a shake ducks, fades in from a refresh, or fades out when it is stopped, per second.
const FADE_RATE: f64 = 16.0;

/// The offset that shakes add to a shot.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) struct ShakeOffset {
    /// Right, up and forwards.
    pub position: DVec3,
    /// Pitch, yaw and roll.
    pub rotation: DVec3,
    pub fov: f64,
}

#[derive(Clone, Debug)]
struct ShakeInstance {
    shake: Arc<Shake>,
    /// Amplitude along the camera's axes. A world shake points it away from the source.
    position: DVec3,
    strength: f64,
    /// Seconds since it began, and since it was last restarted.
    age: f64,
    since_refresh: f64,
    seed: u32,
    /// The gain from ducking and fading out.
    gain: f64,
    is_stopped: bool,
}

#[derive(Clone, Debug, Default)]
pub(super) struct ShakeMixer {
    playing: ArrayVec<ShakeInstance, MAX_SHAKES>,
    started: u32,
    /// The ambient shake's phase. It is integrated, so a change of frequency cannot make it jump.
    ambient: DVec3,
}

impl ShakeMixer {
    pub fn count(&self) -> usize {
        self.playing.len()
    }

    pub fn play(&mut self, shake: &Arc<Shake>, strength: f64) {
        self.start(shake, shake.position, strength);
    }

    /// Plays a world shake. `away` is from its source to the body, and `to_camera` converts world
    /// axes to the camera's right, up and forwards.
    pub fn play_from(
        &mut self,
        shake: &Arc<Shake>,
        strength: f64,
        away: DVec3,
        to_camera: impl Fn(DVec3) -> DVec3,
    ) {
        let random = level(heading(180.0 * hash(self.started, 0)));
        let dir = random.lerp(away.normalize_or(random), shake.world.bias).normalize_or(random);
        let position = if matches!(shake.wave, Wave::Spring { .. }) {
            to_camera(dir) * shake.position.length()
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
        let is_copy = |playing: &ShakeInstance| playing.shake == *shake;
        if let Some(playing) =
            self.playing.iter_mut().find(|playing| shake.single_instance && is_copy(playing))
        {
            (playing.strength, playing.since_refresh, playing.is_stopped) = (strength, 0.0, false);
            return;
        }
        let is_at_limit = self.playing.iter().filter(|playing| is_copy(playing)).count()
            >= shake.max_concurrent as usize;
        let oldest = if is_at_limit {
            self.playing.iter().position(is_copy)
        } else {
            self.playing.is_full().then_some(0)
        };
        oldest.map(|oldest| self.playing.remove(oldest));
        self.started = self.started.wrapping_add(1);
        let shake = shake.clone();
        self.playing.push(ShakeInstance {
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
    pub fn advance(&mut self, blend: &RigBlend, settings: &Settings, dt: f64) -> ShakeOffset {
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
                smoothing_fraction(FADE_RATE, dt),
            );
            let (shake, gain) = (
                &playing.shake,
                playing.strength * playing.gain * playing.shake.gain_at(playing.since_refresh),
            );
            let [linear, angular, zoom] = match shake.wave {
                Wave::Spring { hertz, damping } => {
                    [DVec3::splat(spring_response(hertz, damping, playing.since_refresh)); 3]
                }
                Wave::Noise { hertz, rates } => [0, 1, 2].map(|channel| {
                    noise(
                        rates * hertz * playing.age,
                        playing.seed.wrapping_mul(3).wrapping_add(channel),
                    )
                }),
            };
            sum.position += playing.position * linear * gain;
            sum.rotation += shake.rotation * angular * gain;
            sum.fov += shake.field_of_view * zoom.x * gain;
        }
        // Clamped by length, so that the sum keeps its direction.
        ShakeOffset {
            position: soft_clamp(sum.position, settings.max_shake_position),
            rotation: soft_clamp(sum.rotation, settings.max_shake_rotation),
            fov: soft_clamp(DVec3::X * sum.fov, MAX_FOV_CHANGE).x,
        }
    }

    /// The rigs' ambient shakes as one: their parameters are blended, not their outputs.
    fn ambient(&mut self, blend: &RigBlend, dt: f64) -> ShakeOffset {
        let (mut size, mut rates, mut total_weight) = (ShakeOffset::default(), DVec3::ZERO, 0.0);
        for (ambient, weight) in
            blend.weights().filter_map(|(rig, weight)| Some((rig.ambient.as_ref()?, weight)))
        {
            let (shake, gain) = (&ambient.shake, weight * ambient.weight);
            size = ShakeOffset {
                position: size.position + shake.position * gain,
                rotation: size.rotation + shake.rotation * gain,
                fov: size.fov + shake.field_of_view * gain,
            };
            if let Wave::Noise { hertz, rates: own } = shake.wave {
                (rates, total_weight) = (rates + own * hertz * weight, total_weight + weight);
            }
        }
        if total_weight == 0.0 {
            return ShakeOffset::default();
        }
        self.ambient += rates / total_weight * dt;
        let [linear, angular, zoom] =
            [0, 1, 2].map(|channel| noise(self.ambient, u32::MAX - channel));
        ShakeOffset {
            position: size.position * linear,
            rotation: size.rotation * angular,
            fov: size.fov * zoom.x,
        }
    }
}

/// A damped spring `time` seconds after an impulse, scaled so that its first peak is 1.
fn spring_response(hertz: f64, damping: f64, time: f64) -> f64 {
    let frequency = (1.0 - damping * damping).sqrt().max(1e-4);
    let at = |radians: f64| libm::exp(-damping * radians) * libm::sin(frequency * radians);
    at(TAU * hertz * time) / at(libm::atan2(frequency, damping) / frequency)
}

/// Smooth noise from -1 to 1 on each axis. It starts at 0, and turns about twice in each unit of phase.
fn noise(phase: DVec3, seed: u32) -> DVec3 {
    let value_noise = |phase: f64, axis: u32| {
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
    dvec3(value_noise(phase.x, 0), value_noise(phase.y, 1), value_noise(phase.z, 2))
}

/// A number from -1 to 1 that looks random.
fn hash(seed: u32, index: u64) -> f64 {
    let mixed = (0..2).fold(u64::from(seed) << 32 ^ index ^ 0x5bd1, |bits, _| {
        let bits = bits.wrapping_mul(0x9e37_79b9_7f4a_7c15);
        bits ^ bits >> 29
    });
    (mixed >> 11) as f64 / (1_u64 << 52) as f64 - 1.0
}
