//! Boxes in the level that act on the camera of a body inside them. Triggers, hold volumes and preset
//! volumes are all one type, and differ only in how long their effect lasts.

use std::sync::Arc;

use arrayvec::ArrayVec;
use glam::{DAffine3, DVec3};

use super::{Preset, Request, Sequence, Shake, Subject, View};

/// A body is inside at most this many volumes at once.
const MAX_INSIDE: usize = 16;

/// A body has left a volume when it is this far outside, in metres, so that an edge cannot flicker.
const EXIT_MARGIN: f64 = 0.15;

/// How long a volume's effect lasts.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum Tenure {
    /// While the body is inside: a hold volume.
    WhileInside,
    /// Until another such volume, a change of view mode or a teleport: a preset volume.
    UntilReplaced,
    /// For this many seconds from the entry: a trigger.
    Seconds(f64),
}

/// A box that acts on the camera.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Volume {
    /// Identifies it from one frame to the next.
    pub id: u64,
    /// From a cube of 1 m about the origin to the box.
    pub transform: DAffine3,
    /// How long its effect lasts.
    pub tenure: Tenure,
    /// Where volumes overlap the highest priority wins, and among equals the latest entered.
    pub priority: i32,
    /// Whether its preset also applies in first person.
    pub in_first_person: bool,
    /// The preset that it switches the camera to.
    pub preset: Option<Arc<Preset>>,
    /// Its look-at target.
    pub subject: Option<Subject>,
    /// A shake that each entry plays, and the position of its source.
    pub shake: Option<(Arc<Shake>, DVec3)>,
    /// A sequence that each entry starts.
    pub sequence: Option<Arc<Sequence>>,
}

impl Volume {
    /// A hold volume that does nothing yet.
    pub fn new(id: u64, transform: DAffine3) -> Self {
        let (preset, subject, shake, sequence) = Default::default();
        Self {
            id,
            transform,
            tenure: Tenure::WhileInside,
            priority: 0,
            in_first_person: false,
            preset,
            subject,
            shake,
            sequence,
        }
    }

    fn contains(&self, point: DVec3, margin: f64) -> bool {
        let axes = self.transform.matrix3;
        let size = DVec3::from([axes.x_axis, axes.y_axis, axes.z_axis].map(DVec3::length));
        self.transform.inverse().transform_point3(point).abs().cmple(0.5 + margin / size).all()
    }
}

/// The volumes that one body is in, and those that still affect its camera.
#[derive(Clone, Debug, Default)]
pub(super) struct VolumeTracker {
    inside: ArrayVec<u64, MAX_INSIDE>,
    /// In the order that they were entered, each with the seconds since.
    active: ArrayVec<(Volume, f64), MAX_INSIDE>,
}

impl VolumeTracker {
    /// Updates for a body centred at `point`, and sends the requests of volumes that it enters.
    pub fn update(
        &mut self,
        volumes: &[Volume],
        point: DVec3,
        dt: f64,
        mut send: impl FnMut(Request),
    ) {
        let before = std::mem::take(&mut self.inside);
        for volume in volumes {
            let was_inside = before.contains(&volume.id);
            let is_inside = volume.contains(point, if was_inside { EXIT_MARGIN } else { 0.0 })
                && self.inside.try_push(volume.id).is_ok();
            if is_inside && !was_inside {
                self.enter(volume);
                volume.shake.iter().for_each(|(shake, at)| {
                    send(Request::WorldShake { shake: shake.clone(), at: *at, strength: 1.0 })
                });
                volume.sequence.iter().for_each(|sequence| send(Request::Play(sequence.clone())));
            }
        }
        self.active.retain(|(entry, age)| {
            // It may have been edited, moved or removed.
            let Some(now) = volumes.iter().find(|volume| volume.id == entry.id) else {
                return false;
            };
            (*entry, *age) = (now.clone(), *age + dt);
            match entry.tenure {
                Tenure::WhileInside => self.inside.contains(&entry.id),
                Tenure::UntilReplaced => true,
                Tenure::Seconds(seconds) => *age <= seconds,
            }
        });
    }

    fn enter(&mut self, volume: &Volume) {
        if volume.tenure == Tenure::UntilReplaced {
            self.release_presets();
        }
        self.active.retain(|(entry, _)| entry.id != volume.id);
        self.active.try_push((volume.clone(), 0.0)).ok();
    }

    pub fn release_presets(&mut self) {
        self.active.retain(|(entry, _)| entry.tenure != Tenure::UntilReplaced);
    }

    fn highest<'a, T>(&'a self, value: impl Fn(&'a Volume) -> Option<T>) -> Option<T> {
        let values =
            self.active.iter().filter_map(|(entry, _)| Some((entry.priority, value(entry)?)));
        values.max_by_key(|(priority, _)| *priority).map(|(_, value)| value)
    }

    pub fn preset(&self, view: View) -> Option<&Preset> {
        self.highest(|entry| {
            entry.preset.as_deref().filter(|_| entry.in_first_person || view == View::ThirdPerson)
        })
    }

    pub fn subject(&self) -> Option<Subject> {
        self.highest(|entry| entry.subject)
    }
}
