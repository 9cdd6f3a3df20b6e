//! Motion matching: finds the frame, among all of a stance's clips, that best continues the current
//! pose along the desired trajectory.

pub(super) mod features;
mod index;

use glam::DVec3;
pub use index::{Features, Index, Nearest};

use super::{
    PerBone,
    clip::{Clip, FRAME_RATE},
    rig::ClipId,
};

/// The last seconds of a non-looping clip are not played. They only show where its last steps land.
const TAIL: f64 = 0.25;

/// A match must have this long to play before that, in seconds.
const MIN_PLAY: f64 = 0.1;

/// A time in a clip.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Playhead {
    pub clip: ClipId,
    pub time: f64,
}

/// The frames that a search chooses among.
#[derive(Debug)]
pub struct Database {
    frames: Vec<Playhead>,
    rows: Vec<Features>,
    index: Index,
}

impl Database {
    pub(super) fn new(clips: &[Clip], searched: &[ClipId], rest: &PerBone<DVec3>) -> Self {
        let frames_of = |&id: &ClipId| {
            let clip = id.of(clips);
            let spare = if clip.is_looped { 0.0 } else { TAIL + MIN_PLAY };
            let count = ((clip.seconds() - spare) * FRAME_RATE).round().max(0.0) as usize;
            (0..count).map(move |frame| Playhead { clip: id, time: frame as f64 / FRAME_RATE })
        };
        let frames: Vec<_> = searched.iter().flat_map(frames_of).collect();
        let rows: Vec<_> =
            frames.iter().map(|at| features::of_frame(at.clip.of(clips), at.time, rest)).collect();
        Self { frames, index: Index::new(&rows), rows }
    }

    /// The features of every frame.
    pub fn rows(&self) -> &[Features] {
        &self.rows
    }

    /// The best frame for `query`, and its cost, if that is at most `limit`.
    pub(super) fn search(&self, query: &Features, limit: f32) -> Option<(Playhead, f32)> {
        self.index
            .nearest_within(query, limit)
            .map(|nearest| (self.frames[nearest.row], nearest.cost))
    }
}

/// The cost of continuing the current clip. The bias against non-looping clips is left out.
pub(super) fn continuing_cost(playing: &Features, query: &Features) -> f32 {
    index::cost(&features::as_query(*playing, true), &features::as_query(*query, true))
}

/// Whether a clip has nothing more to play.
pub(super) fn is_finished(clip: &Clip, time: f64) -> bool {
    !clip.is_looped && time >= clip.seconds() - TAIL
}
