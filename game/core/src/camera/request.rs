//! All that a game can ask of a camera.

use std::sync::Arc;

use glam::DVec3;

use super::{Camera, Preset, Sequence, Settings, Shake, Subject};
use crate::feedback::Feedback;

/// Something to ask of a camera.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub enum Request {
    /// Blends to the other view mode.
    ToggleView,
    /// Moves to the other shoulder.
    SwapShoulder,
    /// Turns the view to where the body faces, at the rig's resting pitch.
    Recentre,
    /// Plays a shake, or a [kick](Shake::kick).
    Shake {
        /// Which.
        shake: Arc<Shake>,
        /// 1 plays it as it was authored.
        strength: f64,
    },
    /// Plays a shake that weakens with the body's distance from a place.
    WorldShake {
        /// Which.
        shake: Arc<Shake>,
        /// The place.
        at: DVec3,
        /// 1 plays it as it was authored, within its inner radius.
        strength: f64,
    },
    /// Fades out every copy of a shake.
    StopShake(Arc<Shake>),
    /// Plays a sequence, in place of any that is playing.
    Play(Arc<Sequence>),
    /// Ends a sequence that may be skipped.
    Skip,
    /// Ends any sequence.
    Stop,
    /// Claims the camera as a volume would, but over all of them; or lets it go.
    Claim(Option<Arc<Preset>>),
    /// Gives the follows a subject, or takes it away.
    LookAt(Option<Subject>),
}

impl Request {
    /// What the project's settings have a camera do about `feedback`, if anything.
    pub(crate) fn answering(feedback: Feedback, settings: &Settings) -> Option<Self> {
        let play = |shake: &Option<Arc<Shake>>, strength| {
            Some(Self::Shake { shake: shake.clone()?, strength })
        };
        match feedback {
            Feedback::Landing { strength } => play(&settings.landing, strength),
            Feedback::Dash => play(&settings.dash, 1.0),
            Feedback::Impact { strength } => play(&settings.impact, strength),
            Feedback::Blast { at, strength } => {
                Some(Self::WorldShake { shake: settings.blast.clone()?, at, strength })
            }
        }
    }
}

impl Camera {
    pub(crate) fn ask(&mut self, request: Request) {
        match request {
            Request::ToggleView => {
                self.view = self.view.other();
                self.visits.release_presets();
                if self.fitter.comfort.instant_switch {
                    (self.last, self.avoidance) = Default::default();
                }
            }
            Request::SwapShoulder => self.lateral.swap(),
            Request::Recentre => self.follow.recentre(),
            Request::Shake { shake, strength } => self.mixer.play(&shake, strength),
            // From the body and not the camera, so that the way you face does not change it.
            Request::WorldShake { shake, at, strength } => {
                let axes = self.last.as_ref().map(|last| last.shot.axes()).unwrap_or_default();
                self.mixer.play_from(&shake, strength, self.body.middle - at, |way| {
                    axes.transpose() * way * DVec3::new(-1.0, 1.0, 1.0)
                });
            }
            Request::StopShake(shake) => self.mixer.stop(&shake),
            Request::Play(sequence) => self.playback.play(&sequence, &mut self.mixer),
            Request::Skip => self.playback.skip(&mut self.mixer),
            Request::Stop => self.playback.stop(&mut self.mixer),
            Request::Claim(preset) => self.claimed = preset,
            Request::LookAt(subject) => {
                self.subject = subject.filter(|subject| subject.place().is_finite())
            }
        }
    }
}
