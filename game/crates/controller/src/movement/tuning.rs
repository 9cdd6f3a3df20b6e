//! The numbers that decide how a body moves.

use serde::{Deserialize, Serialize};

use crate::{
    files::{InvalidValue, RonFile},
    schema::{Described, described},
};

/// Gravity at a scale of 1, in m/s².
const STANDARD_GRAVITY: f64 = 9.8;

described! {
    /// How a body moves. The default is the `athletic` preset.
    #[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
    #[serde(deny_unknown_fields)]
    #[non_exhaustive]
    pub struct Tuning {
        @ "Speeds"
        /// m/s. Lower feels like wading; higher lengthens every walking jump.
        pub walk_speed: f64 ["m/s", 0.01..=100.0],
        /// m/s. Too near the walk and no gap tells them apart; higher lengthens the stop.
        pub sprint_speed: f64 ["m/s", 0.01..=100.0],
        /// m/s. Lower makes tunnels tedious.
        pub crouch_speed: f64 ["m/s", 0.01..=100.0],
        @ "Handling"
        /// m/s². Lower makes starts and turns sluggish; higher turns on the spot.
        pub acceleration: f64 ["m/s²", 0.1..=10000.0],
        /// m/s². Lower overshoots a stop; higher stops dead.
        pub braking: f64 ["m/s²", 0.1..=10000.0],
        /// The fraction of `acceleration` left in the air. At 0 a jump cannot be corrected; near 1
        /// it can be reversed.
        pub air_control: f64 ["", 0.0..=1.0],
        @ "Jump"
        /// m/s upwards. The apex is its square over twice the gravity.
        pub jump_speed: f64 ["m/s", 0.0..=100.0],
        /// Times 9.8 m/s². Lower floats and carries further; higher makes jumps abrupt.
        pub gravity_scale: f64 ["×", 0.01..=100.0],
        @ "Grace"
        /// Seconds after a ledge in which a jump still counts. At 0 late presses are lost; more
        /// widens every gap that can be crossed.
        pub coyote_time: f64 ["s", 0.0..=0.299],
        /// Seconds before landing in which a press is kept. At 0 early presses are lost; more gives
        /// jumps that nobody meant.
        pub jump_buffer: f64 ["s", 0.0..=0.299],
        @ "Ground"
        /// Metres. Lower and stairs block; higher and the body walks up furniture.
        pub step_height: f64 ["m", 0.0..=20.0],
        /// Degrees. Lower and ramps block; higher and cliffs are walked.
        pub walkable_angle: f64 ["°", 0.01..=89.99],
        /// Metres that the axis may overhang a drop. At 0 the body slips off edges; at the capsule's
        /// radius it hangs from them by its side.
        pub perch_radius: f64 ["m", 0.0..=5.0],
        @ "Landings"
        /// Metres of fall from which a landing is hard. Below the jump's apex, every jump is.
        pub hard_landing_height: f64 ["m", 0.0..=10000.0],
        /// Seconds without input after a hard landing. More feels like lost control.
        pub hard_landing_recovery: f64 ["s", 0.0..=10.0],
        /// Metres of fall from which damage is reported.
        pub fall_damage_height: f64 ["m", 0.0..=10000.0],
        @ "Capsule"
        /// Metres. Larger no longer fits doorways.
        pub capsule_radius: f64 ["m", 0.05..=5.0],
        /// Metres, standing.
        pub capsule_height: f64 ["m", 0.1..=20.0],
        /// Metres, crouched.
        pub crouched_height: f64 ["m", 0.1..=20.0],
        @ "Jump options"
        /// Jumps that can be made in the air before landing; 1 is a double jump. Each widens every
        /// gap that can be crossed.
        #[serde(default)]
        pub air_jumps: u8 ["", 0.0..=8.0] = 0,
        /// Metres: the apex of a tap. Holding jump then goes higher, up to the full apex. Without
        /// this, every jump is a full one. Near 0, a tap seems not to jump.
        #[serde(default)]
        pub min_jump_height: Option<f64> ["m", 0.0..=10000.0],
        /// Times 9.8 m/s², on the way down. Above `gravity_scale`, jumps end briskly and carry less
        /// far; below it, the body glides. Without this, `gravity_scale` acts both ways.
        #[serde(default)]
        pub fall_gravity_scale: Option<f64> ["×", 0.01..=100.0],
        /// m/s: the fastest fall. Lower feels like a parachute. Without this it is 100.
        #[serde(default)]
        pub terminal_speed: Option<f64> ["m/s", 0.1..=100.0],
    }
}

impl Tuning {
    /// The downward acceleration, in m/s².
    pub fn gravity(&self) -> f64 {
        STANDARD_GRAVITY * self.gravity_scale
    }

    /// The downward acceleration on the way down, in m/s².
    pub fn fall_gravity(&self) -> f64 {
        STANDARD_GRAVITY * self.fall_gravity_scale.unwrap_or(self.gravity_scale)
    }

    /// The height of a full jump, in metres.
    #[doc(hidden)]
    pub fn apex(&self) -> f64 {
        self.jump_speed * self.jump_speed / (2.0 * self.gravity())
    }
}

impl Default for Tuning {
    fn default() -> Self {
        Self {
            walk_speed: 4.5,
            sprint_speed: 6.5,
            crouch_speed: 2.5,
            acceleration: 20.48,
            braking: 20.48,
            air_control: 0.35,
            jump_speed: 5.6,
            gravity_scale: 1.5,
            coyote_time: 0.1,
            jump_buffer: 0.12,
            step_height: 0.45,
            walkable_angle: 45.0,
            perch_radius: 0.1,
            hard_landing_height: 3.0,
            hard_landing_recovery: 0.2,
            fall_damage_height: 4.5,
            capsule_radius: 0.42,
            capsule_height: 1.92,
            crouched_height: 1.2,
            air_jumps: 0,
            min_jump_height: None,
            fall_gravity_scale: None,
            terminal_speed: None,
        }
    }
}

impl RonFile for Tuning {
    const EXTENSION: &'static str = "tuning";

    fn validate(&self) -> Result<(), InvalidValue> {
        let within = InvalidValue::within;
        let above = |field, value, other_field, other| {
            let must = format!("above `{other_field}`, which is {other}");
            InvalidValue::unless(value > other, field, value, must)
        };
        self.is_in_range()?;
        above("walk_speed", self.walk_speed, "crouch_speed", self.crouch_speed)?;
        above("sprint_speed", self.sprint_speed, "walk_speed", self.walk_speed)?;
        within("capsule_height", self.capsule_height, 2.0 * self.capsule_radius, 20.0)?;
        within(
            "crouched_height",
            self.crouched_height,
            2.0 * self.capsule_radius,
            self.capsule_height,
        )?;
        within("perch_radius", self.perch_radius, 0.0, self.capsule_radius)?;
        // A taller step could carry a crouched body clean over a surface.
        within("step_height", self.step_height, 0.0, self.crouched_height - self.capsule_radius)
    }
}
