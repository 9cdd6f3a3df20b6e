//! How hard a character pushes, hits and holds a dynamic body. The physics engine applies these, and
//! a client predicts with them.

use glam::DVec3;

/// The hardest that a character pushes, in newtons.
const PUSH_FORCE: f64 = 500.0;

/// A hit shares out the momentum of a character this heavy, in kilograms, and lifts by this fraction.
const HITTER_MASS: f64 = 80.0;
const HIT_LIFT: f64 = 0.3;

/// 1 would be a dead thud, and 2 a perfect bounce.
const HIT_BOUNCE: f64 = 1.5;

/// A load closes on the hands at this rate a second, and at no more than this speed in m/s.
const GRIP_RATE: f64 = 20.0;
const MAX_GRIP_SPEED: f64 = 8.0;

/// The impulse of `dt` seconds of a push at `wished`, on a body that already moves at `velocity`.
pub fn push_impulse(wished: DVec3, velocity: DVec3, mass: f64, dt: f64) -> DVec3 {
    let direction = wished.normalize_or_zero();
    let lacking = wished.length() - velocity.dot(direction);
    direction * (lacking * mass).clamp(0.0, PUSH_FORCE * dt)
}

/// A body's velocity after a character has hit it at `velocity`.
pub fn hit_velocity(velocity: DVec3, mass: f64) -> DVec3 {
    velocity.with_y(velocity.length() * HIT_LIFT) * HIT_BOUNCE * HITTER_MASS / (HITTER_MASS + mass)
}

/// The rate at which a load closes on the hands. A long step must not carry it past them.
pub fn grip_rate(dt: f64) -> f64 {
    GRIP_RATE.min(1.0 / dt)
}

/// A load's velocity, relative to its carrier, when the hands are at `offset` from it.
pub fn grip_velocity(offset: DVec3, dt: f64) -> DVec3 {
    (offset * grip_rate(dt)).clamp_length_max(MAX_GRIP_SPEED)
}
