//! Jumps on paper, for the solver's estimates and bounds.

use std::sync::LazyLock;

use footwork_controller::movement::Tuning;
use glam::DVec2;

use super::field::{Field::*, Values};

/// The fall from an edge is worked out in this many steps.
const SLIP_STEPS: u32 = 6;

/// The vertical motion of a full jump.
pub(super) struct Jump {
    pub apex: f64,
    rise_time: f64,
    pub gravity: f64,
    pub fall_gravity: f64,
    pub terminal_speed: f64,
}

impl Jump {
    pub fn of(values: &Values) -> Self {
        static STANDARD_GRAVITY: LazyLock<f64> =
            LazyLock::new(|| Tuning::default().gravity() / Tuning::default().gravity_scale);
        let or = |field, off| if values[field] > 0.0 { values[field] } else { off };
        let (speed, gravity) = (values[JumpSpeed], *STANDARD_GRAVITY * values[GravityScale]);
        Self {
            apex: speed * speed / (2.0 * gravity),
            rise_time: speed / gravity,
            gravity,
            fall_gravity: *STANDARD_GRAVITY * or(FallGravityScale, values[GravityScale]),
            terminal_speed: or(TerminalSpeed, TerminalSpeed.param().range[1]),
        }
    }

    /// How long a jump and its air jumps take to come down on ground `rise` above the take-off.
    pub fn air_time(&self, rise: f64, air_jumps: f64) -> f64 {
        let jumps = air_jumps + 1.0;
        jumps * (self.rise_time + self.fall_time((self.apex - rise / jumps).max(0.0)))
    }

    /// How long after an edge a jump goes furthest: the first fall is then as long as the others.
    pub fn best_delay(&self, air_jumps: f64) -> f64 {
        self.fall_time(self.apex * (air_jumps + 1.0) / (air_jumps + 2.0))
    }

    pub fn fall_time(&self, height: f64) -> f64 {
        let speed = (2.0 * self.fall_gravity * height).sqrt();
        match speed <= self.terminal_speed {
            true => speed / self.fall_gravity,
            false => height / self.terminal_speed + self.terminal_speed / (2.0 * self.fall_gravity),
        }
    }
}

/// The round bottom of a capsule, perched as far over an edge as it can be.
pub(super) struct Edge {
    radius: f64,
    perch: f64,
    /// How far below the edge its feet are.
    pub depth: f64,
}

impl Edge {
    pub fn of(values: &Values) -> Self {
        let (radius, perch) = (values[CapsuleRadius], values[PerchRadius]);
        Self { radius, perch, depth: radius - (radius * radius - perch * perch).max(0.0).sqrt() }
    }

    /// The gap that is crossed by a jump `late` seconds after running off the edge at `speed`.
    pub fn gap(&self, jump: &Jump, speed: f64, late: f64, air_jumps: f64) -> f64 {
        let start = DVec2::new(self.perch, self.radius - self.depth);
        let (mut centre, mut velocity) = (start, DVec2::X * speed);
        let dt = late.max(0.0) / f64::from(SLIP_STEPS);
        for _ in 0..SLIP_STEPS {
            let before = velocity;
            velocity.y = (velocity.y - jump.fall_gravity * dt).max(-jump.terminal_speed);
            centre += before.midpoint(velocity) * dt;
            // A slow body slips round the edge, which speeds it up.
            if dt > 0.0 && centre.length() < self.radius {
                let normal = centre.normalize_or(DVec2::Y);
                centre = normal * self.radius;
                velocity -= normal * velocity.dot(normal).min(0.0);
            }
        }
        let seconds = late.min(0.0) + jump.air_time(start.y - centre.y, air_jumps);
        centre.x + velocity.x * seconds.max(0.0) + self.perch
    }
}
