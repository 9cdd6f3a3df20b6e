//! All that a game can ask of a camera.

use std::sync::Arc;

use footwork_controller::feedback::Feedback;
use glam::DVec3;

use super::{Camera, Preset, Sequence, Settings, Shake, Subject};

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
        /// The shake to play.
        shake: Arc<Shake>,
        /// 1 plays it as it was authored.
        strength: f64,
    },
    /// Plays a shake that weakens with the body's distance from its source.
    WorldShake {
        /// The shake to play.
        shake: Arc<Shake>,
        /// The source's position.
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
    /// Overrides the preset as a volume would, but above all volumes. `None` releases it.
    Claim(Option<Arc<Preset>>),
    /// Sets or clears the look-at target for automatic follow.
    LookAt(Option<Subject>),
}

impl Request {
    /// The shake that the project's settings give for `feedback`, if any.
    #[doc(hidden)]
    pub fn answering(feedback: Feedback, settings: &Settings) -> Option<Self> {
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
            _ => None,
        }
    }
}

impl Camera {
    #[doc(hidden)]
    pub fn ask(&mut self, request: Request) {
        match request {
            Request::ToggleView => {
                self.view = self.view.other();
                self.tracker.release_presets();
                if self.overrides.comfort.instant_switch {
                    (self.last, self.avoidance) = Default::default();
                }
            }
            Request::SwapShoulder => self.shoulder.swap(),
            Request::Recentre => self.auto_rotate.recentre(),
            Request::Shake { shake, strength } => self.mixer.play(&shake, strength),
            // From the body and not the camera, so that the way you face does not change it.
            Request::WorldShake { shake, at, strength } => {
                let axes = self.last.as_ref().map(|last| last.shot.axes()).unwrap_or_default();
                self.mixer.play_from(&shake, strength, self.body.centre - at, |direction| {
                    axes.transpose() * direction * DVec3::new(-1.0, 1.0, 1.0)
                });
            }
            Request::StopShake(shake) => self.mixer.stop(&shake),
            Request::Play(sequence) => self.playback.play(&sequence, &mut self.mixer),
            Request::Skip => self.playback.skip(&mut self.mixer),
            Request::Stop => self.playback.stop(&mut self.mixer),
            Request::Claim(preset) => self.script_preset = preset,
            Request::LookAt(subject) => {
                self.subject = subject.filter(|subject| subject.place().is_finite())
            }
        }
    }
}
