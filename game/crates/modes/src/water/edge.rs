//! Climbing out of water onto a low edge or a step.

use footwork_controller::{
    collision::{Zone, ZoneKind},
    math::{flat, level, smoothstep, yaw_of},
    movement::{ClipTime, Grip, ModePose, Mover},
};
use glam::{DVec3, Vec2, Vec3, Vec3Swizzles};
use serde::{Deserialize, Serialize};

use crate::CLIMB_OVER;

/// How fast the body rises, and how fast it moves in over the edge, in m/s.
const RISE_SPEED: f64 = 2.2;
const INWARD_SPEED: f64 = 1.4;
pub(super) const TOP_SPEED: f64 = RISE_SPEED + INWARD_SPEED;

/// The body rises this far above the floor, in metres.
const LIFT: f64 = 0.001;

/// A wall counts if it is this close, and the floor is looked for this far behind its face, in metres.
const REACH: f64 = 0.05;
const FLOOR_DEPTH: f64 = 0.2;

/// The push must be at least this hard, as a fraction of full tilt, straight at the wall.
const MIN_PUSH: f64 = 0.3;
const CONE_COS: f64 = 0.7;

/// A face whose normal has a greater Y than this is a slope, which is swum up.
const SLOPE: f64 = 0.8;

/// The climb cannot end before the first of these times, and is given up at the second, in seconds.
const MIN_SECONDS: f32 = 0.1;
const MAX_SECONDS: f32 = 3.0;

/// An edge that is being climbed. It is kept in the water's own axes, so that it moves with the water.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(super) struct Edge {
    /// The top of the wall, and the level direction into it.
    point: Vec3,
    inward: Vec2,
    seconds: f32,
}

impl Edge {
    /// The edge that the body is pushing against, if it is no more than `max_height` above the water.
    pub fn ahead(zone: &Zone, max_height: f64, mover: &Mover) -> Option<Self> {
        let (feet, wish) = (mover.feet(), level(mover.command().wish()));
        let push = (wish.length() > MIN_PUSH).then(|| wish.normalize())?;
        let wall = mover.sweep(feet, push * REACH).filter(|it| it.solid.is_some())?;
        let inward = -flat(wall.normal).try_normalize()?;
        if wall.normal.y > SLOPE || inward.dot(push) < CONE_COS {
            return None;
        }
        let above = (wall.point + inward * FLOOR_DEPTH).with_y(zone.top() + max_height + LIFT);
        let hit = mover.cast_ray(above, DVec3::Y * (feet.y - above.y))?;
        let floor = mover.floor_near(hit.point).filter(|_| hit.normal.y > 0.0)?;
        let over = feet.with_y(floor.feet.y + LIFT);
        let is_free = mover.sweep(feet, over - feet).is_none()
            && mover.sweep(over, flat(floor.feet - over)).is_none();
        let local =
            |it: DVec3| DVec3::new(it.dot(zone.left()), it.y, it.dot(zone.forward)).as_vec3();
        (is_free && floor.feet.y > feet.y).then(|| Self {
            point: local(wall.point.with_y(floor.feet.y) - zone.center),
            inward: local(inward).xz(),
            seconds: 0.0,
        })
    }

    /// One tick of the climb; `None` once it is over.
    pub fn climb(self, mover: &mut Mover) -> Option<Self> {
        let [point, inward] = self.in_world(mover)?;
        // On stairs, the next step stops the body before it is over this one.
        let is_over = (mover.feet() - point).dot(inward) > 0.0
            || mover.velocity().dot(inward) < 0.99 * INWARD_SPEED;
        let has_arrived = self.seconds > MIN_SECONDS && is_over && mover.floor().is_some();
        if has_arrived || self.seconds > MAX_SECONDS {
            mover.set_velocity(inward * INWARD_SPEED);
            return None;
        }
        let rise = ((point.y + LIFT - mover.feet().y) / mover.dt()).clamp(-RISE_SPEED, RISE_SPEED);
        let velocity = inward * INWARD_SPEED + DVec3::Y * rise;
        mover.set_velocity(velocity);
        mover.slide(velocity * mover.dt());
        mover.face(yaw_of(inward.xz()));
        Some(Self { seconds: self.seconds + mover.dt() as f32, ..self })
    }

    /// The hands press on the edge until the body is over it.
    pub fn pose(&self, mover: &Mover) -> Option<ModePose> {
        let ([point, inward], tuning) = (self.in_world(mover)?, mover.tuning());
        let (left, height) = (point - mover.feet(), tuning.capsule_height);
        // The clip is timed for the top of a ladder, which starts and ends this far from the edge.
        let (before, after) = (0.7 * height + tuning.capsule_radius, 0.8 * tuning.capsule_radius);
        let over = (before - left.y - left.dot(inward)) / (before + after);
        let mut pose = ModePose::new(CLIMB_OVER, ClipTime::At(over));
        pose.hands = [1.0, -1.0].map(|side| {
            let point = point + inward * 0.08 + DVec3::Y.cross(inward) * side * 0.14 * height;
            Some(Grip { point, weight: smoothstep(6.0 * (left.y / height - 0.2)) })
        });
        Some(pose)
    }

    /// The top of the wall, and the direction into it.
    fn in_world(&self, mover: &Mover) -> Option<[DVec3; 2]> {
        let zone =
            mover.zones(ZoneKind::WATER, 3.0).find(|it| Some(it.solid) == mover.platform())?;
        let world = |it: DVec3| zone.left() * it.x + DVec3::Y * it.y + zone.forward * it.z;
        let inward = world(level(self.inward.as_dvec2())).try_normalize()?;
        Some([zone.center + world(self.point.as_dvec3()), inward])
    }
}
