//! The line that a climber's feet follow: straight up one side of a ladder, and then, if there is a
//! floor at the top, round a quarter circle and level onto that floor.

use std::f64::consts::FRAC_PI_2;

use footwork_controller::{
    collision::Zone,
    math::{cos, sin, yaw_of},
    movement::{Mover, Stance},
};
use glam::{DVec2, DVec3};

/// The space between the capsule and the plane of the rungs, in metres.
const GAP: f64 = 0.04;

/// The level part is this far above the floor that it leads to, in metres.
const LIFT: f64 = 0.001;

/// A floor counts as the ladder's top if it is no further than this below the ladder's end, in metres.
const MAX_OVERHANG: f64 = 1.5;

/// The hands are at this fraction of the body's height. They stay on the ladder at both of its ends.
const HANDS: f64 = 0.8;

/// The body's axis stays this far inside the ladder's sides, in metres.
const SIDE_MARGIN: f64 = 0.4;

pub(super) struct Path<'a> {
    pub zone: &'a Zone,
    /// From the rungs towards the climber.
    pub outward: DVec3,
    /// From the rungs to the body's axis. It is also the radius of the quarter circle.
    pub stand_off: f64,
    /// The heights between which the straight part runs. Distances along the path count from `corner`.
    pub lowest: f64,
    pub corner: f64,
    /// How far past the rungs the level part goes, if there is a floor at the top.
    pub landing: Option<f64>,
}

impl<'a> Path<'a> {
    pub fn new(zone: &'a Zone, is_behind: bool, mover: &Mover) -> Self {
        let (tuning, outward) =
            (mover.tuning(), if is_behind { -zone.forward } else { zone.forward });
        let (hands, stand_off) = (HANDS * tuning.capsule_height, tuning.capsule_radius + GAP);
        let (lowest, corner) = (zone.bottom() - hands, zone.top() - hands);
        let path = Self { zone, outward, stand_off, lowest, corner, landing: None };

        let depth = zone.half.z + tuning.capsule_radius;
        let above = path.place(-depth, zone.top() + tuning.step_height, mover.feet());
        let down = DVec3::NEG_Y * (tuning.step_height + MAX_OVERHANG);
        let hit = mover.cast_ray(above, down).filter(|hit| hit.normal.y > 0.0);
        let floor = hit.and_then(|hit| mover.floor_near(hit.point));
        match floor.filter(|it| it.feet.y > zone.bottom() + tuning.step_height) {
            Some(floor) => {
                Self { corner: floor.feet.y + LIFT - stand_off, landing: Some(depth), ..path }
            }
            None => path,
        }
    }

    /// The distance along the path at which it ends.
    pub fn end(&self) -> f64 {
        self.landing.map_or(0.0, |depth| FRAC_PI_2 * self.stand_off + depth)
    }

    /// The distance along the path of the point that is nearest to `feet`.
    pub fn distance_of(&self, feet: DVec3) -> f64 {
        let (out, up) = (self.out(feet), feet.y - self.corner);
        match () {
            () if up <= 0.0 || self.landing.is_none() => up,
            () if out > 0.0 => yaw_of(DVec2::new(up, out)).to_radians() * self.stand_off,
            () => FRAC_PI_2 * self.stand_off - out,
        }
    }

    /// The point at a distance along the path, as far to one side as `feet` may be.
    pub fn point_at(&self, distance: f64, feet: DVec3) -> DVec3 {
        let arc = if self.landing.is_some() { FRAC_PI_2 * self.stand_off } else { 0.0 };
        let angle = (distance.clamp(0.0, arc) / self.stand_off).to_degrees();
        let out =
            self.stand_off * cos(angle) - self.landing.map_or(0.0, |_| (distance - arc).max(0.0));
        let up = if self.landing.is_some() { distance.min(0.0) } else { distance };
        self.place(out, self.corner + up + self.stand_off * sin(angle), feet)
    }

    /// Whether `feet` are in front of the straight part.
    pub fn is_beside(&self, feet: DVec3) -> bool {
        self.out(feet) > 0.0 && (self.lowest..self.corner).contains(&feet.y)
    }

    /// Whether a body that wishes to go at `speed` has finished climbing, once it has a floor.
    pub fn is_over_the_top(&self, feet: DVec3, speed: f64) -> bool {
        let past = if speed > 0.0 { self.zone.half.z } else { 0.0 };
        speed >= 0.0 && feet.y > self.corner && self.out(feet) < -past
    }

    /// Whether a body stands on the floor at the top, and has room to go down.
    pub fn can_descend(&self, mover: &Mover) -> bool {
        let (feet, floor) = (mover.feet(), self.corner + self.stand_off);
        self.landing.is_some()
            && (feet.y - floor).abs() < self.stand_off / 2.0
            && !mover.overlaps(
                self.point_at(0.0, feet) + self.outward * self.zone.half.z,
                Stance::Standing,
            )
    }

    /// The point `out` in front of the rungs at a height, as far to one side as `feet` may be.
    pub fn place(&self, out: f64, height: f64, feet: DVec3) -> DVec3 {
        let (zone, room) = (self.zone, (self.zone.half.x - SIDE_MARGIN).max(0.0));
        let aside = (feet - zone.center).dot(zone.left()).clamp(-room, room);
        (zone.center + zone.left() * aside + self.outward * out).with_y(height)
    }

    fn out(&self, feet: DVec3) -> f64 {
        (feet - self.zone.center).dot(self.outward)
    }
}
