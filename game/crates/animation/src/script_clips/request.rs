//! What a script asks to be played, and what it is told back.

use std::{error::Error, fmt, sync::Arc};

use serde::{Deserialize, Serialize};

/// The bones that a clip moves. Each layer plays one clip at a time.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Layer {
    /// The chest and the arms, under the other two layers. It is for a held pose, as with a weapon.
    /// The arms pitch with the look.
    Overlay,
    /// Every bone.
    WholeBody,
    /// The spine, the head and the arms, over the other two layers. The legs keep moving.
    UpperBody,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(super) enum Ending {
    BlendOut,
    Loop,
    Hold,
}

/// A clip to play, by its name in the rig's `scripts`.
///
/// ```
/// # use footwork_animation::ClipRequest;
/// let swing = ClipRequest::upper_body("Attack").speed(1.2);
/// let roll = ClipRequest::whole_body("Roll").with_root_motion();
/// ```
#[derive(Clone, Debug, PartialEq)]
pub struct ClipRequest {
    pub(super) clip: Arc<str>,
    pub(super) layer: Layer,
    pub(super) ending: Ending,
    pub(super) speed: f64,
    pub(super) blend_in: f64,
    pub(super) blend_out: f64,
    pub(super) has_root_motion: bool,
    pub(super) start_yaw: f64,
}

impl ClipRequest {
    /// Plays once on [`Layer::WholeBody`].
    pub fn whole_body(clip: &str) -> Self {
        Self {
            clip: clip.into(),
            layer: Layer::WholeBody,
            ending: Ending::BlendOut,
            speed: 1.0,
            blend_in: 0.12,
            blend_out: 0.2,
            has_root_motion: false,
            start_yaw: 0.0,
        }
    }

    /// Plays once on [`Layer::UpperBody`].
    pub fn upper_body(clip: &str) -> Self {
        Self { layer: Layer::UpperBody, ..Self::whole_body(clip) }
    }

    /// Plays on [`Layer::Overlay`], and holds its last frame until it is stopped.
    pub fn overlay(clip: &str) -> Self {
        Self { layer: Layer::Overlay, blend_in: 0.2, ..Self::whole_body(clip).held() }
    }

    /// Repeats until it is stopped.
    #[must_use]
    pub fn looped(self) -> Self {
        Self { ending: Ending::Loop, ..self }
    }

    /// Holds its last frame until it is stopped.
    #[must_use]
    pub fn held(self) -> Self {
        Self { ending: Ending::Hold, ..self }
    }

    /// Plays this many times as fast, from 0.01 to 100.
    #[must_use]
    pub fn speed(self, speed: f64) -> Self {
        Self { speed: if speed.is_nan() { 1.0 } else { speed.clamp(0.01, 100.0) }, ..self }
    }

    /// The seconds that it takes to blend in and out. By default they are 0.12 and 0.2.
    #[must_use]
    pub fn blend(self, seconds_in: f64, seconds_out: f64) -> Self {
        Self { blend_in: seconds_in.max(0.0), blend_out: seconds_out.max(0.0), ..self }
    }

    /// Moves the capsule along a whole-body clip's path, in place of input. Without this, a clip plays
    /// on the spot.
    #[must_use]
    pub fn with_root_motion(self) -> Self {
        Self { has_root_motion: true, ..self }
    }

    /// Starts this many degrees from the character's facing, and turns to it as it plays.
    #[must_use]
    pub(crate) fn turning_from(self, start_yaw: f64) -> Self {
        Self { start_yaw, ..self }
    }

    /// The clip's name.
    pub fn clip(&self) -> &str {
        &self.clip
    }

    /// The layer that it plays on.
    pub fn layer(&self) -> Layer {
        self.layer
    }
}

/// Something that happened in a script's clip.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct ClipEvent {
    /// The clip's name.
    pub clip: Arc<str>,
    /// The layer that it plays on.
    pub layer: Layer,
    /// What happened.
    pub kind: ClipEventKind,
}

impl ClipEvent {
    /// Whether it is the event that the rig gives this name.
    pub fn is_named(&self, name: &str) -> bool {
        matches!(&self.kind, ClipEventKind::Named(it) if **it == *name)
    }
}

/// Every clip that is played ends with exactly one `Finished` or `Interrupted`.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum ClipEventKind {
    /// It passed one of the `events` that the rig gives it.
    Named(Arc<str>),
    /// It reached its last frame. A loop never does.
    Finished,
    /// It was stopped or replaced first.
    Interrupted,
}

/// A rig has no script clip of that name. The message lists those that it has.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct UnknownClip(pub(crate) String);

impl fmt::Display for UnknownClip {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

impl Error for UnknownClip {}
