//! Clips, resampled at one rate, with their root motion and foot contacts extracted.

use std::sync::Arc;

use footwork_controller::math::{lerp, yaw_turn};
use glam::{DVec3, Quat, Vec3};

use super::{
    Bone, PerBone, Sole,
    skeleton::{Posture, SIDES},
};

/// Frames a second.
pub(super) const FRAME_RATE: f64 = 60.0;

/// A position on the floor and a facing.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[doc(hidden)]
pub struct Root {
    pub place: DVec3,
    /// Degrees, counting whole turns.
    pub yaw: f64,
}

impl Root {
    /// `other` in this root's local space.
    pub fn to(&self, other: &Self) -> Self {
        Self { place: yaw_turn(-self.yaw) * (other.place - self.place), yaw: other.yaw - self.yaw }
    }

    /// Transforms a point from this root's local space to its parent's.
    pub fn carry(&self, point: DVec3) -> DVec3 {
        self.place + yaw_turn(self.yaw) * point
    }

    fn mirrored(self) -> Self {
        Self { place: self.place.with_x(-self.place.x), yaw: -self.yaw }
    }
}

/// One foot's contact state in a clip.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[doc(hidden)]
pub enum Footing {
    Down,
    /// It lands in `seconds`, at the footprint `at`, which is relative to the root at that time.
    Landing {
        seconds: f64,
        at: Root,
    },
    #[default]
    Aloft,
}

/// One frame of a clip that is being prepared.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Keyframe {
    pub root: Root,
    /// Relative to the root.
    pub posture: Posture,
    pub is_down: [bool; 2],
}

#[derive(Clone, Debug)]
struct ClipFrame {
    hips: Vec3,
    turns: PerBone<Quat>,
    root: Root,
    prints: [Root; 2],
    /// For each foot, frames until it is next down: 0 while it is.
    until_down: [Option<u32>; 2],
}

impl ClipFrame {
    fn posture(&self) -> Posture {
        let turns = PerBone::from_fn(|bone| self.turns[bone].as_dquat());
        Posture { hips: self.hips.as_dvec3(), turns }
    }
}

/// A clip. A mirror image shares its original's frames.
#[derive(Clone, Debug)]
#[doc(hidden)]
pub struct Clip {
    pub name: Arc<str>,
    pub is_mirrored: bool,
    /// Whether its last frame is its first again.
    pub is_looped: bool,
    frames: Arc<[ClipFrame]>,
}

impl Clip {
    /// A clip of at least two frames.
    pub(crate) fn new(
        name: &str,
        is_looped: bool,
        keyframes: &[Keyframe],
        rest: &PerBone<DVec3>,
        soles: &[Sole; 2],
    ) -> Self {
        let frame = |Keyframe { root, posture, .. }: &Keyframe| {
            let joints = posture.joints(rest);
            let prints = SIDES.map(|side| {
                let foot = Bone::leg(side)[2];
                let print = soles[side as usize].print(joints.places[foot], joints.turns[foot]);
                Root { place: print.place, yaw: print.yaw }
            });
            let turns = PerBone::from_fn(|bone| posture.turns[bone].as_quat());
            ClipFrame {
                hips: posture.hips.as_vec3(),
                turns,
                root: *root,
                prints,
                until_down: [None; 2],
            }
        };
        let mut frames: Vec<_> = keyframes.iter().map(frame).collect();
        (0..2).for_each(|foot| count_down(&mut frames, keyframes, foot, is_looped));
        Self { name: name.into(), is_mirrored: false, is_looped, frames: frames.into() }
    }

    pub fn mirrored(&self) -> Self {
        Self { is_mirrored: !self.is_mirrored, ..self.clone() }
    }

    /// The number of intervals between its frames.
    pub fn length(&self) -> usize {
        self.frames.len() - 1
    }

    pub fn seconds(&self) -> f64 {
        self.length() as f64 / FRAME_RATE
    }

    /// The fractional frame at `time`: wrapped in a loop, and otherwise clamped.
    pub fn frame_at(&self, time: f64) -> f64 {
        let (frame, length) = (time * FRAME_RATE, self.length() as f64);
        if self.is_looped { frame.rem_euclid(length) } else { frame.clamp(0.0, length) }
    }

    fn between(&self, frame: f64) -> (&ClipFrame, &ClipFrame, f64) {
        let index = (frame.max(0.0) as usize).min(self.length() - 1);
        (&self.frames[index], &self.frames[index + 1], frame - index as f64)
    }

    pub fn posture(&self, time: f64) -> Posture {
        let (from, to, t) = self.between(self.frame_at(time));
        let posture = from.posture().blend(&to.posture(), t);
        if self.is_mirrored { posture.mirrored() } else { posture }
    }

    /// The root. A loop travels on, and any other clip keeps the speed that it ended with.
    pub fn root(&self, time: f64) -> Root {
        let frame = if self.is_looped { self.frame_at(time) } else { time * FRAME_RATE };
        let loops = ((time * FRAME_RATE - frame) / self.length() as f64).round();
        let per_loop = self.frames[self.length()].root.place - self.frames[0].root.place;
        let (ClipFrame { root: from, .. }, ClipFrame { root: to, .. }, t) = self.between(frame);
        self.mirror_if_needed(Root {
            place: from.place.lerp(to.place, t) + per_loop * loops,
            yaw: lerp(from.yaw, to.yaw, t),
        })
    }

    /// The root's velocity and its yaw rate in degrees a second, in its local space.
    pub fn travel(&self, time: f64) -> Root {
        let half = 0.5 / FRAME_RATE;
        let now = self.root(time);
        let [before, after] = [time - half, time + half].map(|time| now.to(&self.root(time)));
        Root {
            place: (after.place - before.place) * FRAME_RATE,
            yaw: (after.yaw - before.yaw) * FRAME_RATE,
        }
    }

    /// Its mean velocity, in the axes that it starts in.
    pub fn pace(&self) -> DVec3 {
        self.root(0.0).to(&self.root(self.seconds())).place / self.seconds()
    }

    pub fn footing(&self, foot: usize, time: f64) -> Footing {
        let (foot, frame) = (foot ^ usize::from(self.is_mirrored), self.frame_at(time));
        let nearest = frame.round() as usize;
        match self.frames[nearest].until_down[foot] {
            Some(0) => Footing::Down,
            Some(frames) => {
                let lands = nearest + frames as usize;
                let index = if self.is_looped { lands % self.length() } else { lands };
                let at = self.mirror_if_needed(self.frames[index].prints[foot]);
                Footing::Landing { seconds: (lands as f64 - frame) / FRAME_RATE, at }
            }
            None => Footing::Aloft,
        }
    }

    /// When the left foot first comes down after having been up.
    pub fn first_left_footfall(&self) -> Option<f64> {
        (0..self.length()).map(|frame| frame as f64 / FRAME_RATE).find_map(|time| {
            let Footing::Landing { seconds, .. } = self.footing(0, time) else { return None };
            Some(time + seconds)
        })
    }

    fn mirror_if_needed(&self, root: Root) -> Root {
        if self.is_mirrored { root.mirrored() } else { root }
    }
}

fn count_down(frames: &mut [ClipFrame], keyframes: &[Keyframe], foot: usize, is_looped: bool) {
    let last = frames.len() - 1;
    let is_down: Vec<_> = keyframes.iter().map(|it| it.is_down[foot]).collect();
    let first = is_down.iter().position(|&is| is).filter(|_| is_looped);
    let mut next = first.map(|first| last + first);
    for i in (0..=last).rev() {
        next = if is_down[i] { Some(i) } else { next };
        frames[i].until_down[foot] = next.map(|next| (next - i) as u32);
    }
}
