//! A simple model of a dynamic body that a character pushes, hits, carries or throws. It slides, turns
//! about the vertical and falls, and never tumbles. A client predicts with it, and the server's physics
//! has the last word.

use footwork_controller::{
    collision::{Bounds, Capsule, Contact, World},
    math::{flat, yaw_turn},
    movement::{Body, Event, Others, Tuning, hands},
};
use glam::{DAffine3, DQuat, DVec3};

use crate::{RATE, net_level::DynamicBody, protocol::prop_pose};

const DT: f64 = 1.0 / RATE;

/// The physics engine's gravity, in m/s².
const GRAVITY: f64 = 9.81;

/// The radius of the upright line at each of a box's corners, and its height off the floor, in metres.
const CORNER_RADIUS: f64 = 0.04;

/// A body this close above a floor lies on it, in metres.
const ON_FLOOR: f64 = 0.06;

/// A square's mean distance from its middle, as a fraction of half its side.
const FRICTION_ARM: f64 = 0.765;

/// A rolling ball has this fraction of its momentum in its spin.
const ROLLING_SHARE: f64 = 2.0 / 7.0;

#[derive(Clone, Copy, Debug)]
pub struct PropModel {
    pub body: DynamicBody,
    /// Of its middle, from the start of the level.
    pub moved: DVec3,
    pub turned: DQuat,
    velocity: DVec3,
    /// About the vertical, in radians a second.
    spin: f64,
    is_held: bool,
}

impl PropModel {
    /// A body at rest.
    pub fn new(body: DynamicBody, moved: DVec3, turned: DQuat) -> Self {
        Self { body, moved, turned, velocity: DVec3::ZERO, spin: 0.0, is_held: false }
    }

    /// Its transform from the start of the level.
    pub fn pose(&self) -> DAffine3 {
        prop_pose(self.body.centre, self.moved, self.turned)
    }

    pub fn is_held(&self) -> bool {
        self.is_held
    }

    pub fn is_at_rest(&self) -> bool {
        !self.is_held && self.velocity == DVec3::ZERO && self.spin == 0.0
    }

    /// Takes in what a character did in a tick. Returns whether any of it was done to this body.
    pub fn act(&mut self, (character, tuning): (&Body, &Tuning), events: &[Event]) -> bool {
        let (own, mass) = (self.body.solid, self.body.physics.mass);
        if !self.body.physics.is_free {
            return false;
        }
        let mut has_acted = false;
        for event in events {
            match *event {
                Event::Push { solid, point, velocity } if solid == own => {
                    let impulse = hands::push_impulse(velocity, self.velocity, mass, DT);
                    let share = if self.body.physics.is_ball { 1.0 - ROLLING_SHARE } else { 1.0 };
                    self.velocity += impulse * share / mass;
                    self.spin +=
                        (point - self.position()).cross(impulse).y / (mass * self.inertia());
                }
                Event::Hit { solid: Some(solid), velocity, .. } if solid == own => {
                    self.velocity = hands::hit_velocity(velocity, mass)
                }
                Event::Throw { solid, velocity } if solid == own => self.velocity = velocity,
                _ => continue,
            }
            has_acted = true;
        }
        if let Some(grip) = character.grip(tuning).filter(|_| character.carrying() == Some(own)) {
            self.velocity = character.velocity + hands::grip_velocity(grip - self.position(), DT);
            self.turned =
                self.turned.slerp(yaw_turn(character.facing), hands::grip_rate(DT) * DT / 2.0);
            (self.spin, self.is_held) = (0.0, true);
        }
        has_acted || self.is_held
    }

    /// Moves it for a tick. Other dynamic bodies and `others` stop it, as walls do.
    pub fn step(&mut self, world: &World, others: Option<Others>) {
        let physics = self.body.physics;
        let height = self.height_above_floor(world);
        let is_held = std::mem::take(&mut self.is_held);
        let is_on_floor = height < ON_FLOOR && self.velocity.y <= 0.0;
        let mut damping = physics.linear_damping;
        if is_on_floor && physics.is_ball {
            damping += (physics.angular_damping - damping) * ROLLING_SHARE;
        } else if is_on_floor {
            let braking = physics.friction * GRAVITY * DT;
            let arm = FRICTION_ARM * self.body.half.x.midpoint(self.body.half.z);
            // Friction is shared between sliding and turning.
            let whole = self.velocity.length().hypot(self.spin * arm).max(f64::MIN_POSITIVE);
            let loss = braking * self.spin.abs() * arm * arm / (whole * self.inertia());
            self.spin -= self.spin.signum() * loss.min(self.spin.abs());
            self.velocity *= (1.0 - braking / whole).max(0.0);
        }
        self.velocity.y = if is_on_floor { 0.0 } else { self.velocity.y - GRAVITY * DT };
        self.velocity /= 1.0 + damping * DT;
        self.spin /= 1.0 + physics.angular_damping * DT;
        if self.velocity.length() < 0.01 && self.spin.abs() < 0.01 && is_on_floor {
            (self.velocity, self.spin) = (DVec3::ZERO, 0.0);
        }

        for _ in 0..2 {
            let Some(normal) = self.obstacle(world, others.filter(|_| !is_held)) else { break };
            self.velocity -= normal * self.velocity.dot(normal);
        }
        self.moved += flat(self.velocity) * DT;
        self.turned = (DQuat::from_rotation_y(self.spin * DT) * self.turned).normalize();
        let now = self.height_above_floor(world);
        self.moved.y += match is_on_floor && (height - now).abs() < ON_FLOOR {
            true => height - now,
            false => (self.velocity.y * DT).max(-now.max(0.0)),
        };
    }

    fn position(&self) -> DVec3 {
        self.body.centre + self.moved
    }

    /// Its moment of inertia about the vertical, for each kilogram.
    fn inertia(&self) -> f64 {
        flat(self.body.half).length_squared() / 3.0
    }

    /// Its half extents along the two of its axes that are nearest to level, and its half height.
    fn extents(&self) -> ([DVec3; 2], f64) {
        let mut axes = DVec3::AXES.map(|axis| self.turned * (axis * self.body.half));
        axes.sort_by(|a, b| (a.y.abs() / a.length()).total_cmp(&(b.y.abs() / b.length())));
        match self.body.physics.is_ball {
            true => ([DVec3::ZERO; 2], self.body.half.y),
            false => ([axes[0], axes[1]].map(flat), axes.iter().map(|it| it.y.abs()).sum()),
        }
    }

    fn height_above_floor(&self, world: &World) -> f64 {
        let (from, half) = (self.position(), self.extents().1);
        let down = DVec3::NEG_Y * (half + 1.0);
        let mut near = world.near(Bounds::between(from, from + down));
        near.retain(|it| it.solid != self.body.solid);
        near.ray(from, down).map_or(1.0, |hit| hit.fraction * (half + 1.0) - half)
    }

    /// The horizontal normal of something that it would run into in this tick.
    fn obstacle(&self, world: &World, others: Option<Others>) -> Option<DVec3> {
        let (centre, motion) = (self.position(), flat(self.velocity) * DT);
        let ([a, b], half_height) = self.extents();
        let bounds = Bounds::around(centre, DVec3::splat(self.body.half.length())).swept(motion);
        let mut near = world.near(bounds);
        near.retain(|it| it.solid != self.body.solid);
        let inner = self.body.half.min_element();
        let corner = |offset: DVec3| Capsule {
            base: centre + offset.move_towards(DVec3::ZERO, 2.0 * CORNER_RADIUS)
                - DVec3::Y * (half_height - 3.0 * CORNER_RADIUS),
            length: (2.0 * half_height - 5.0 * CORNER_RADIUS).max(0.0),
            radius: CORNER_RADIUS,
        };
        let is_wall = |it: &Contact| it.normal.y.abs() < 0.6 && it.normal.dot(motion) < -1e-6;
        let mut probes = [a + b, a - b, b - a, -a - b]
            .map(corner)
            .into_iter()
            .chain([Capsule::ball(centre, 0.95 * inner)]);
        let wall =
            probes.find_map(|it| near.sweep_if(&it, motion, is_wall)).map(|it| it.contact.normal);
        let character = || {
            others?.near(bounds).find_map(|other| {
                let away = flat(centre - other.feet);
                let is_rider = other.feet.y > centre.y + half_height - ON_FLOOR;
                (!is_rider && away.length() < inner + other.radius && away.dot(motion) < -1e-6)
                    .then_some(away)
            })
        };
        flat(wall.or_else(character)?).try_normalize()
    }
}
