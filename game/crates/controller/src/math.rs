//! Angles, directions and easing. Sines and exponentials come from `libm`, so platforms agree.
//!
//! Angles are degrees. Yaw 0 faces +Z and yaw 90 faces +X; positive pitch looks up.

use glam::{DMat3, DQuat, DVec2, DVec3};

/// The same angle, in (-180, 180].
#[inline]
pub fn wrap_degrees(angle: f64) -> f64 {
    let turned = match angle {
        // These give the same bits as the division, which is slow.
        0.0..360.0 => angle,
        -359.0..0.0 => angle + 360.0,
        _ => angle.rem_euclid(360.0),
    };
    if turned > 180.0 { turned - 360.0 } else { turned }
}

/// The horizontal unit vector, as (x, z), that a yaw faces.
#[inline]
pub fn heading(yaw: f64) -> DVec2 {
    DVec2::new(sin(yaw), cos(yaw))
}

/// The yaw that faces a horizontal direction given as (x, z).
#[inline]
pub fn yaw_of(direction: DVec2) -> f64 {
    libm::atan2(direction.x, direction.y).to_degrees()
}

/// Right-handed rotations about Y, X and Z, composed as Ry · Rx · Rz.
#[inline]
pub fn rotation(yaw: f64, pitch: f64, roll: f64) -> DMat3 {
    let about_y = DMat3::from_cols(
        DVec3::new(cos(yaw), 0.0, -sin(yaw)),
        DVec3::Y,
        DVec3::new(sin(yaw), 0.0, cos(yaw)),
    );
    let about_x = DMat3::from_cols(
        DVec3::X,
        DVec3::new(0.0, cos(pitch), sin(pitch)),
        DVec3::new(0.0, -sin(pitch), cos(pitch)),
    );
    let about_z = DMat3::from_cols(
        DVec3::new(cos(roll), sin(roll), 0.0),
        DVec3::new(-sin(roll), cos(roll), 0.0),
        DVec3::Z,
    );
    about_y * about_x * about_z
}

/// The rotation about Y that faces `yaw`.
#[inline]
pub fn yaw_turn(yaw: f64) -> DQuat {
    let (sin, cos) = libm::sincos(yaw.to_radians() / 2.0);
    DQuat::from_xyzw(0.0, sin, 0.0, cos)
}

#[doc(hidden)]
#[inline]
pub fn sin(degrees: f64) -> f64 {
    libm::sin(degrees.to_radians())
}

#[doc(hidden)]
#[inline]
pub fn cos(degrees: f64) -> f64 {
    libm::cos(degrees.to_radians())
}

#[doc(hidden)]
#[inline]
pub fn tan(degrees: f64) -> f64 {
    libm::tan(degrees.to_radians())
}

/// The horizontal part of a vector.
#[doc(hidden)]
#[inline]
pub fn flat(v: DVec3) -> DVec3 {
    DVec3::new(v.x, 0.0, v.z)
}

/// An (x, z) pair as a horizontal vector.
#[inline]
pub fn level(v: DVec2) -> DVec3 {
    DVec3::new(v.x, 0.0, v.y)
}

/// A stick held (right, forward) by someone facing `yaw`, as (x, z) in the world.
#[doc(hidden)]
#[inline]
pub fn stick_to_world(stick: DVec2, yaw: f64) -> DVec2 {
    let forward = heading(yaw);
    forward * stick.y + forward.perp() * stick.x
}

#[doc(hidden)]
#[inline]
pub fn lerp(from: f64, to: f64, fraction: f64) -> f64 {
    from + (to - from) * fraction
}

/// The lerp fraction for exponential smoothing at `rate` per second, over `dt` seconds.
#[doc(hidden)]
#[inline]
pub fn smoothing_fraction(rate: f64, dt: f64) -> f64 {
    1.0 - libm::exp(-rate * dt)
}

/// Rises from 0 to 1 as `fraction` does, with zero slope at both ends.
#[doc(hidden)]
#[inline]
pub fn smoothstep(fraction: f64) -> f64 {
    let fraction = fraction.clamp(0.0, 1.0);
    fraction * fraction * (3.0 - 2.0 * fraction)
}

/// A value that follows a goal on a critically damped [`Spring`].
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[doc(hidden)]
pub struct SmoothDamp {
    goal: f64,
    spring: Spring,
}

impl SmoothDamp {
    #[inline]
    pub fn at(value: f64) -> Self {
        Self { goal: value, spring: Spring::default() }
    }

    #[inline]
    pub fn value(&self) -> f64 {
        self.goal + self.spring.offset
    }

    #[inline]
    pub fn follow(&mut self, goal: f64, rate: f64, dt: f64) -> f64 {
        if dt > 0.0 {
            self.spring.advance(goal - std::mem::replace(&mut self.goal, goal), rate, dt);
        }
        self.value()
    }

    /// The same, but with no `dt` it snaps to the goal.
    #[inline]
    pub fn follow_or_start(&mut self, goal: f64, rate: f64, dt: Option<f64>) {
        match dt {
            Some(dt) => _ = self.follow(goal, rate, dt),
            None => *self = Self::at(goal),
        }
    }

    /// Moves the goal to `goal` and the value along with it, at once.
    #[inline]
    pub fn carry_to(&mut self, goal: f64) {
        self.goal = goal;
    }

    /// Moves the value by `by` at once, and leaves its speed.
    #[inline]
    pub fn nudge(&mut self, by: f64) {
        self.spring.offset += by;
    }
}

/// A critically damped spring that pulls an offset to zero and never overshoots.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Spring {
    pub offset: f64,
    speed: f64,
}

impl Spring {
    /// Advances by `dt` while the spring's anchor moves by `anchor_moved` at an even speed.
    /// The solution is exact, so the result does not depend on how time is cut up.
    #[inline]
    pub fn advance(&mut self, anchor_moved: f64, rate: f64, dt: f64) {
        let anchor_speed = anchor_moved / dt;
        let steady_lag = -2.0 * anchor_speed / rate;
        let error = self.offset - steady_lag;
        let growth = self.speed - anchor_speed + rate * error;
        let decay = libm::exp(-rate * dt);
        self.offset = steady_lag + (error + growth * dt) * decay;
        self.speed = anchor_speed + (growth - rate * (error + growth * dt)) * decay;
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn yaw_is_reported_with_the_half_turn_positive() {
        assert_eq!(wrap_degrees(-180.0), 180.0);
        assert_eq!(wrap_degrees(540.0), 180.0);
        assert_eq!(wrap_degrees(190.0), -170.0);
    }

    #[test]
    fn right_is_minus_x_when_facing_plus_z() {
        assert!(stick_to_world(DVec2::X, 0.0).abs_diff_eq(DVec2::NEG_X, 1e-12));
        assert!(stick_to_world(DVec2::Y, 90.0).abs_diff_eq(DVec2::X, 1e-12));
    }

    #[test]
    fn a_box_pitched_negatively_rises_towards_plus_z() {
        assert!(((rotation(0.0, -30.0, 0.0) * DVec3::Z).y - 0.5).abs() < 1e-12);
    }

    #[test]
    fn a_spring_takes_the_same_path_however_time_is_cut() {
        let mut whole = Spring::default();
        whole.advance(0.3, 25.0, 0.1);
        let mut cut = Spring::default();
        (0..10).for_each(|_| cut.advance(0.03, 25.0, 0.01));
        assert!(whole.offset < -0.1);
        assert!((whole.offset - cut.offset).abs() < 1e-12);
    }
}
