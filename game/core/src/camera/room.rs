//! The room beside and above the arm.
//!
//! It is measured from the pivot, on a level line from a little ahead of the body to the camera's
//! distance behind. So a doorway is seen before the body reaches it and until the camera is through,
//! and moving the shot changes nothing that is measured.

use glam::DVec3;

use super::probes::{Prober, Purpose, distance};
use crate::{
    collision::{Bounds, Nearby},
    math::{heading, level},
};

/// The line reaches this far ahead of the body, in metres, and this many seconds of its travel more.
const AHEAD: f64 = 0.4;
const AHEAD_SECONDS: f64 = 0.3;

/// It stops this short of anything in its own way, in metres.
const SHORT_OF: f64 = 0.35;

/// The lines that it may be measured from, in metres to the right of the pivot.
const ASIDE: [f64; 5] = [0.0, 0.3, -0.3, 0.6, -0.6];

/// It is moved out in steps of this many metres, and the last step is halved this many times.
const STEP: f64 = 0.3;
const HALVINGS: u32 = 7;

/// The room in one frame, each within the reach that was asked for. That to one side is negative
/// where a jamb has crossed the line behind the body.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) struct Room {
    pub left: Option<f64>,
    pub right: Option<f64>,
    pub above: Option<f64>,
    /// With solids on both sides: whether the arm has a clear line between them.
    pub is_middle_clear: bool,
}

pub(super) struct Survey {
    pub pivot: DVec3,
    pub yaw: f64,
    pub velocity: DVec3,
    /// How far to look: behind, to each side, and up.
    pub behind: f64,
    pub beside: f64,
    pub above: f64,
}

impl Survey {
    pub fn measure(&self, prober: &mut Prober) -> Room {
        let forward = level(heading(self.yaw));
        let (pivot, right) = (self.pivot, forward.cross(DVec3::Y));
        let ahead = AHEAD + AHEAD_SECONDS * self.velocity.dot(forward).clamp(0.0, 10.0);
        let line = Bounds::between(pivot + forward * ahead, pivot - forward * self.behind);
        let near = prober.near(line.grown(right.abs() * self.beside).swept(DVec3::Y * self.above));

        let clear = |from: DVec3, way: DVec3, reach: f64| {
            distance(&near, from, way, reach).map_or(reach, |to| (to - SHORT_OF).max(0.0))
        };
        // Walking through at an angle brings a jamb onto the line. Then it is measured from one beside it.
        let is_open = |aside: &f64| {
            let from = pivot + right * *aside;
            near.ray(from, -forward * self.behind).is_none()
                && (*aside == 0.0 || near.ray(pivot, from - pivot).is_none())
        };
        let beside = ASIDE
            .into_iter()
            .filter(|aside| aside.abs() <= self.beside / 2.0)
            .find(is_open)
            .unwrap_or(0.0);
        let from = pivot + right * beside;
        let (ahead, behind) = (clear(from, forward, ahead), clear(from, -forward, self.behind));
        let mut side = |purpose, way: DVec3, reach: f64| {
            let start = (from - pivot).dot(way);
            let room = room_towards(
                &near,
                [from, forward * ahead, -forward * behind],
                way,
                reach - start,
            )?;
            prober.vote(
                purpose,
                from + way * room + forward * ahead,
                from + way * room - forward * behind,
            );
            Some(start + room)
        };
        let mut room = Room {
            left: side(Purpose::Side, -right, self.beside),
            right: side(Purpose::Side, right, self.beside),
            above: side(Purpose::Ceiling, DVec3::Y, self.above),
            is_middle_clear: false,
        };
        // It asks about the line that the shift would lead to. A wall flat behind blocks that too.
        if let Some((to_left, to_right)) = room.left.zip(room.right) {
            let middle = pivot + right * (to_right - to_left) / 2.0;
            let blocked = distance(&near, middle, -forward, self.behind);
            prober.vote(Purpose::Middle, middle, middle - forward * blocked.unwrap_or(self.behind));
            room.is_middle_clear = blocked.is_none();
        }
        room
    }
}

/// How far a line can move towards `way`. It is a point, and the offsets to its two ends.
fn room_towards(
    near: &Nearby,
    [middle, front, back]: [DVec3; 3],
    way: DVec3,
    reach: f64,
) -> Option<f64> {
    // A wall alongside is never crossed by the line, so it needs a probe of its own.
    let alongside = distance(near, middle, way, reach);
    let limit = alongside.map_or(reach, |room| room - STEP / f64::from(1 << HALVINGS));
    let is_blocked = |out: f64| near.ray(middle + way * out + front, back - front).is_some();
    let mut clear = 0.0;
    while clear < limit {
        let mut blocked = (clear + STEP).min(limit);
        if is_blocked(blocked) {
            for _ in 0..HALVINGS {
                let between = clear.midpoint(blocked);
                *(if is_blocked(between) { &mut blocked } else { &mut clear }) = between;
            }
            return Some(clear);
        }
        clear = blocked;
    }
    alongside
}
