//! Moving through the air, and sliding off whatever cannot be stood on.

use glam::DVec3;

use super::{Support, tick::TickState, wedge};
use crate::{collision::Planes, math::flat};

/// A normal whose Y is within this of zero is a wall's.
const WALL_NORMAL_Y: f64 = 1e-3;

/// Solids whose velocities differ by less than this move together, in m/s.
pub(super) const SAME_VELOCITY: f64 = 1e-6;

/// A body that met something to stand on during a move.
pub(super) struct Touchdown {
    pub support: Support,
    /// The fraction of the move's time that was left.
    pub time_left: f64,
    /// It met a stair's nosing or a kerb on its way up.
    pub is_rising_onto_step: bool,
}

/// As [`slide`], for a `motion` relative to the body's platform that takes `seconds`. It also returns
/// how far the body went, relative to that platform.
pub(super) fn travel(
    tick: &mut TickState,
    motion: DVec3,
    seconds: f64,
) -> (DVec3, Option<Touchdown>) {
    let (start, with_platform) = (tick.body.feet, tick.uncarried() * seconds);
    let touchdown = slide(tick, motion + with_platform);
    (tick.body.feet - start - with_platform, touchdown)
}

/// Moves the body by `motion`, sliding along what it meets, until it lands.
pub(super) fn slide(tick: &mut TickState, motion: DVec3) -> Option<Touchdown> {
    let mut hit_planes = Planes::default();
    let mut clipper = VelocityClipper::new(tick.body.velocity, DVec3::ZERO);
    let mut time_left = 1.0;
    let mut heading = motion;
    // On a lift, rounding must not make a level move rise or fall.
    let least_rise = SAME_VELOCITY * tick.dt;
    let is_rising = motion.y > least_rise;
    for _ in 0..Planes::MAX_ITERATIONS {
        let Some(hit) = tick.probe.near.sweep(&tick.capsule(), heading * time_left) else {
            tick.body.feet += heading * time_left;
            break;
        };
        tick.body.feet += heading * (time_left * hit.fraction);
        time_left *= 1.0 - hit.fraction;
        if let Some(support) = tick.probe.landing(tick.body.feet, &hit.contact) {
            let is_rising_onto_step = is_rising && tick.probe.is_nosing(&hit.contact);
            if !is_rising || is_rising_onto_step || tick.probe.is_walkable(hit.contact.normal) {
                return Some(Touchdown { support, time_left, is_rising_onto_step });
            }
        }
        let is_upright = hit.contact.normal.y.abs() < WALL_NORMAL_Y;
        if is_rising
            && is_upright
            && let Some(support) = tick.probe.top_of_riser(tick.body.feet, &hit.contact)
        {
            return Some(Touchdown { support, time_left, is_rising_onto_step: true });
        }
        hit_planes.add(hit.contact.normal, 0.0, heading);
        heading = deflect(motion, &hit_planes);
        let solid = tick.velocity_at(&hit.contact) - tick.base_velocity;
        tick.body.velocity = clipper.clip(tick.body.velocity, hit.contact.normal, solid);
    }
    let blocked = motion.y < -least_rise && hit_planes.normals().any(|normal| normal.y > 0.0);
    let support = blocked.then(|| wedge::support(tick)).flatten()?;
    Some(Touchdown { support, time_left: 0.0, is_rising_onto_step: false })
}

/// Clips a velocity against the faces that a body meets, as seen from the solid that they belong to.
struct VelocityClipper {
    unclipped: DVec3,
    solid: DVec3,
    planes: Planes,
}

impl VelocityClipper {
    fn new(unclipped: DVec3, solid: DVec3) -> Self {
        Self { unclipped, solid, planes: Planes::default() }
    }

    fn clip(&mut self, velocity: DVec3, normal: DVec3, solid: DVec3) -> DVec3 {
        if solid.distance(self.solid) > SAME_VELOCITY {
            *self = Self::new(velocity, solid);
        }
        self.planes.add(normal, 0.0, velocity - self.solid);
        deflect(self.unclipped - self.solid, &self.planes) + self.solid
    }
}

/// Clips `velocity` against `hit_planes`, without turning horizontal speed into height.
fn deflect(velocity: DVec3, hit_planes: &Planes) -> DVec3 {
    // A surface that faces upwards stops horizontal motion like a wall, except as far as the body
    // is rising over it anyway.
    let rise = velocity.y.max(0.0);
    let (mut walls, mut limits) = (Planes::default(), hit_planes.clone());
    for normal in hit_planes.normals().filter(|normal| normal.y > -WALL_NORMAL_Y) {
        let lean = flat(normal).length();
        if lean > 0.0 {
            walls.add(flat(normal) / lean, -rise * normal.y.max(0.0) / lean, velocity);
        }
    }
    limits.add(DVec3::NEG_Y, -rise, velocity);
    let along_walls = walls.nearest(flat(velocity)).unwrap_or_default();
    let deflected = limits.nearest(along_walls.with_y(velocity.y)).unwrap_or_default();
    // Pressing into a narrowing gap must not hold up a body that would slide down it.
    let dropping = hit_planes.nearest(DVec3::Y * velocity.y).unwrap_or_default();
    if velocity.y.max(dropping.y) < -1e-9 && deflected.y > dropping.y / 2.0 {
        dropping
    } else {
        deflected
    }
}
