//! A clip's timing: when its feet are down, how fast a cycle travels, and changes of tempo.

use footwork_controller::math::{flat, lerp, smoothstep};
use glam::DVec3;

use super::rest_pose::RestPose;
use crate::{
    Bone, PerBone,
    clip::{FRAME_RATE, Keyframe, Root},
    skeleton::SIDES,
};

/// When a foot counts as down: within a height of the lowest that it gets in its clip, in metres, and
/// slower than a speed in m/s, plus a fraction of the body's speed.
#[derive(Clone, Copy)]
pub(super) struct ContactLimits {
    height: f64,
    speed: f64,
    speed_fraction: f64,
}

impl ContactLimits {
    /// For clips whose planted feet are still.
    pub const STRICT: Self = Self { height: 0.012, speed: 0.4, speed_fraction: 0.25 };
    /// For cycles that run in place. Nothing held their feet to a steady speed, or to the floor.
    pub const LOOSE: Self = Self { height: 0.03, speed: 0.4, speed_fraction: 0.5 };
}

/// A foot that is off the ground for fewer frames than this has not left it.
const MIN_SWING: usize = 4;

/// Both feet are in the air for this many frames before a flight is stretched in full.
const TAKE_OFF: f64 = 2.0;

/// A flight is made no more than this many times as long, or the body would float.
const MAX_STRETCH: f64 = 1.3;

/// Each frame's footprint, in the clip's space.
pub(super) fn footprints(frames: &[Keyframe], rest: &RestPose) -> [Vec<DVec3>; 2] {
    let soles = rest.soles();
    let of_frame = |frame: &Keyframe| {
        let joints = frame.posture.joints(&rest.positions);
        let [left, right] = SIDES.map(|side| {
            let foot = Bone::leg(side)[2];
            frame
                .root
                .carry(soles[side as usize].print(joints.places[foot], joints.turns[foot]).place)
        });
        (left, right)
    };
    <(Vec<_>, Vec<_>)>::into(frames.iter().map(of_frame).unzip())
}

fn lowest(path: &[DVec3]) -> f64 {
    path.iter().map(|it| it.y).fold(f64::MAX, f64::min)
}

pub(super) fn mark_contacts(
    frames: &mut [Keyframe],
    rest: &RestPose,
    is_looped: bool,
    limits: ContactLimits,
) {
    let last = frames.len() - 1;
    for (foot, path) in footprints(frames, rest).into_iter().enumerate() {
        // Interval i follows frame i. A frame at either end of a contact has one still interval.
        let is_still = |i: usize| {
            let body = frames[i].root.place.distance(frames[i + 1].root.place);
            flat(path[i + 1] - path[i]).length()
                < limits.speed / FRAME_RATE + limits.speed_fraction * body
        };
        let floor = lowest(&path);
        let is_down = |i: usize| {
            let around = match is_looped {
                true => [(i + last - 1) % last, i % last],
                false => [i.max(1) - 1, i.min(last - 1)],
            };
            path[i].y < floor + limits.height && around.into_iter().any(is_still)
        };
        let marks: Vec<_> = (0..=last).map(is_down).collect();
        let at = |i: usize| marks[i % last];
        for (i, frame) in frames.iter_mut().enumerate() {
            let is_between = |gap: usize| {
                (1..=gap).any(|back| at(i + gap * last - back) && at(i + gap + 1 - back))
            };
            frame.is_down[foot] = marks[i] || is_looped && (1..MIN_SWING).any(is_between);
        }
    }
}

/// The root's mean velocity.
pub(super) fn pace(frames: &[Keyframe]) -> DVec3 {
    let last = frames.len() - 1;
    frames[0].root.to(&frames[last].root).place * FRAME_RATE / last as f64
}

/// Gives a cycle that runs in place the velocity at which its planted feet stand still.
pub(super) fn add_root_motion(frames: &mut [Keyframe], rest: &RestPose) {
    let prints = footprints(frames, rest);
    let steps = |path: &Vec<DVec3>| {
        let floor = lowest(path) + ContactLimits::LOOSE.height;
        let low = path.windows(2).filter(|it| it[0].y < floor && it[1].y < floor);
        low.map(|it| flat(it[0] - it[1])).collect::<Vec<_>>()
    };
    let steps: Vec<_> = prints.iter().flat_map(steps).collect();
    // A foot also skims the floor at the ends of its swing, so the median is taken.
    let median = |axis: usize| {
        let mut values: Vec<_> = steps.iter().map(|it| it[axis]).collect();
        values.sort_by(f64::total_cmp);
        values.get(values.len() / 2).copied().unwrap_or_default()
    };
    let step = DVec3::new(median(0), 0.0, median(2));
    (0..).zip(frames).for_each(|(i, frame)| frame.root.place += step * f64::from(i));
}

/// Makes a loop end on its first pose, by spreading any difference over its length.
pub(super) fn close_loop(frames: &mut [Keyframe]) {
    let last = frames.len() - 1;
    let (first, end) = (frames[0].posture, frames[last].posture);
    let gaps = PerBone::from_fn(|bone| first.turns[bone] * end.turns[bone].inverse());
    for (i, Keyframe { posture, .. }) in frames.iter_mut().enumerate() {
        let t = i as f64 / last as f64;
        posture.hips += (first.hips - end.hips) * t;
        for bone in Bone::ALL {
            posture.turns[bone] = glam::DQuat::IDENTITY.lerp(gaps[bone], t) * posture.turns[bone];
        }
    }
}

/// The same clip, lasting `factor` times as long.
pub(super) fn stretched(frames: &[Keyframe], factor: f64) -> Vec<Keyframe> {
    resampled(frames, &vec![factor; frames.len() - 1])
}

/// A cycle that travels `gain` times as fast. If it is faster, its contacts get shorter and its flights
/// longer, so a run keeps about the same tempo and takes longer steps.
pub(super) fn at_speed(frames: &[Keyframe], gain: f64) -> Vec<Keyframe> {
    let last = frames.len() - 1;
    let duration = |interval: usize| {
        let contacts = (0..last).filter(|&it| frames[it].is_down.contains(&true));
        let distances = contacts.map(|it| (it as f64 - interval as f64 - 0.5).abs());
        let nearest = distances.map(|it| it.min(last as f64 - it)).fold(f64::MAX, f64::min);
        lerp(1.0 / gain, gain.sqrt().min(MAX_STRETCH), smoothstep(nearest / TAKE_OFF - 0.25))
    };
    let mut result = resampled(frames, &(0..last).map(duration).collect::<Vec<_>>());
    let (start, step) = (frames[0].root, pace(frames) * gain / FRAME_RATE);
    for (i, frame) in (0..).zip(&mut result) {
        frame.root = Root { place: start.carry(step * f64::from(i)), ..start };
    }
    result
}

/// The clip with each interval between frames lasting as many frames as `durations` says.
fn resampled(frames: &[Keyframe], durations: &[f64]) -> Vec<Keyframe> {
    let total: f64 = durations.iter().sum();
    let (length, mut interval, mut start) = (total.round().max(1.0), 0, 0.0);
    let at = |frame: usize| {
        let time = total * frame as f64 / length;
        while interval + 1 < durations.len() && start + durations[interval] < time {
            (start, interval) = (start + durations[interval], interval + 1);
        }
        let (from, to) = (&frames[interval], &frames[interval + 1]);
        let t = ((time - start) / durations[interval]).clamp(0.0, 1.0);
        Keyframe {
            root: Root {
                place: from.root.place.lerp(to.root.place, t),
                yaw: lerp(from.root.yaw, to.root.yaw, t),
            },
            posture: from.posture.blend(&to.posture, t),
            is_down: if t < 0.5 { from.is_down } else { to.is_down },
        }
    };
    (0..=length as usize).map(at).collect()
}
