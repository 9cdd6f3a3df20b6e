//! Measures the clearance beside and above the arm.
//!
//! It is measured at the pivot's height, from a horizontal line that runs from a little ahead of the
//! body to the camera's distance behind. So a doorway is seen before the body reaches it and until
//! the camera is through, and moving the camera does not change the measurement.

use footwork_controller::{
    collision::{Bounds, Nearby},
    math::{heading, level},
};
use glam::DVec3;

use super::probes::{ArmProber, Purpose, distance};

/// The line reaches this far ahead of the body, in metres, and this many seconds of its travel more.
const AHEAD: f64 = 0.4;
const AHEAD_SECONDS: f64 = 0.3;

/// It stops this short of anything in its own way, in metres.
const END_MARGIN: f64 = 0.35;

/// The offsets to try for the line, in metres to the right of the pivot.
const LINE_OFFSETS: [f64; 5] = [0.0, 0.3, -0.3, 0.6, -0.6];

/// The line is swept out in steps of this many metres, and the last step is bisected this many times.
const STEP: f64 = 0.3;
const BISECTIONS: u32 = 7;

/// The clearance in one frame; `None` if nothing is in reach. A side's is negative where a door frame
/// has crossed the line behind the body.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) struct Clearance {
    pub left: Option<f64>,
    pub right: Option<f64>,
    pub above: Option<f64>,
    /// With solids on both sides: whether the arm has a clear line between them.
    pub is_middle_clear: bool,
}

pub(super) struct ClearanceQuery {
    pub pivot: DVec3,
    pub yaw: f64,
    pub velocity: DVec3,
    /// How far to look: behind, to each side, and up.
    pub behind: f64,
    pub beside: f64,
    pub above: f64,
}

impl ClearanceQuery {
    pub fn measure(&self, prober: &mut ArmProber) -> Clearance {
        let forward = level(heading(self.yaw));
        let (pivot, right) = (self.pivot, forward.cross(DVec3::Y));
        let ahead = AHEAD + AHEAD_SECONDS * self.velocity.dot(forward).clamp(0.0, 10.0);
        let line = Bounds::between(pivot + forward * ahead, pivot - forward * self.behind);
        let near = prober.near(line.grown(right.abs() * self.beside).swept(DVec3::Y * self.above));

        let clear = |from: DVec3, dir: DVec3, reach: f64| {
            distance(&near, from, dir, reach).map_or(reach, |to| (to - END_MARGIN).max(0.0))
        };
        // At an angle, a door frame can block the line. Then a parallel line is used.
        let is_open = |aside: &f64| {
            let from = pivot + right * *aside;
            near.ray(from, -forward * self.behind).is_none()
                && (*aside == 0.0 || near.ray(pivot, from - pivot).is_none())
        };
        let beside = LINE_OFFSETS
            .into_iter()
            .filter(|aside| aside.abs() <= self.beside / 2.0)
            .find(is_open)
            .unwrap_or(0.0);
        let from = pivot + right * beside;
        let (ahead, behind) = (clear(from, forward, ahead), clear(from, -forward, self.behind));
        let mut side = |purpose, dir: DVec3, reach: f64| {
            let start = (from - pivot).dot(dir);
            let clearance = clearance_towards(
                &near,
                [from, forward * ahead, -forward * behind],
                dir,
                reach - start,
            )?;
            prober.record(
                purpose,
                from + dir * clearance + forward * ahead,
                from + dir * clearance - forward * behind,
            );
            Some(start + clearance)
        };
        let mut clearance = Clearance {
            left: side(Purpose::Side, -right, self.beside),
            right: side(Purpose::Side, right, self.beside),
            above: side(Purpose::Ceiling, DVec3::Y, self.above),
            is_middle_clear: false,
        };
        // Tests the line that centring would move the arm to. A wall behind blocks that too.
        if let Some((to_left, to_right)) = clearance.left.zip(clearance.right) {
            let middle = pivot + right * (to_right - to_left) / 2.0;
            let blocked = distance(&near, middle, -forward, self.behind);
            prober.record(
                Purpose::Middle,
                middle,
                middle - forward * blocked.unwrap_or(self.behind),
            );
            clearance.is_middle_clear = blocked.is_none();
        }
        clearance
    }
}

/// How far a line can move in `dir`. The line is a point, and the offsets to its two ends.
fn clearance_towards(
    near: &Nearby,
    [middle, front, back]: [DVec3; 3],
    dir: DVec3,
    reach: f64,
) -> Option<f64> {
    // A wall alongside is never crossed by the line, so it needs a probe of its own.
    let alongside = distance(near, middle, dir, reach);
    let limit = alongside.map_or(reach, |clearance| clearance - STEP / f64::from(1 << BISECTIONS));
    let is_blocked = |out: f64| near.ray(middle + dir * out + front, back - front).is_some();
    let mut clear = 0.0;
    while clear < limit {
        let mut blocked = (clear + STEP).min(limit);
        if is_blocked(blocked) {
            for _ in 0..BISECTIONS {
                let between = clear.midpoint(blocked);
                *(if is_blocked(between) { &mut blocked } else { &mut clear }) = between;
            }
            return Some(clear);
        }
        clear = blocked;
    }
    alongside
}
