//! Motion matching: the frame, among all of a stance's clips, that best goes on from the present
//! pose along the wished path.

pub(super) mod features;
mod index;

pub use index::{Features, Index, Nearest};

use glam::DVec3;

use super::{
    PerBone,
    clip::{Clip, FRAME_RATE},
    rig::ClipId,
};

/// The end of a clip that is not a loop only shows where its last steps land, in seconds.
const TAIL: f64 = 0.25;

/// A match must have this long to play before that, in seconds.
const SHORTEST_PLAY: f64 = 0.1;

/// A place in a clip.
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
            let spare = if clip.is_looped { 0.0 } else { TAIL + SHORTEST_PLAY };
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

    /// The best frame for `query`, and its cost.
    pub(super) fn search(&self, query: &Features) -> Option<(Playhead, f32)> {
        self.index.nearest(query).map(|nearest| (self.frames[nearest.row], nearest.cost))
    }
}

/// What it costs to play on from a frame with these features. Finishing a clip costs nothing extra.
pub(super) fn cost_of_staying(playing: &Features, query: &Features) -> f32 {
    index::cost(&features::asking(*playing, true), &features::asking(*query, true))
}

/// Whether a clip has nothing more to play.
pub(super) fn is_spent(clip: &Clip, time: f64) -> bool {
    !clip.is_looped && time >= clip.seconds() - TAIL
}
