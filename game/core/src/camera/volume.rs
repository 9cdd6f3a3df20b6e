//! Boxes in the level that act on the camera of a body inside them. A trigger, a hold volume and a
//! preset volume are one thing, and differ only in how long their claim lasts.

use std::sync::Arc;

use arrayvec::ArrayVec;
use glam::{DAffine3, DVec3};

use super::{Preset, Request, Sequence, Shake, Subject, View};

/// A body is inside at most this many volumes at once.
const MOST_INSIDE: usize = 16;

/// A body has left a volume when it is this far outside, in metres, so that an edge cannot chatter.
const STICKY: f64 = 0.15;

/// How long a volume's claim lasts.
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
    /// Tells it from the others, from one frame to the next.
    pub id: u64,
    /// From a cube of 1 m about the origin to the box.
    pub transform: DAffine3,
    /// How long its claim lasts.
    pub tenure: Tenure,
    /// Where claims overlap the highest wins, and of equals the latest.
    pub priority: i32,
    /// Whether its preset also takes a camera that is in first person.
    pub in_first_person: bool,
    /// What it claims the camera for.
    pub preset: Option<Arc<Preset>>,
    /// What it has the view attend to.
    pub subject: Option<Subject>,
    /// A shake that each entry sets off, and where in the world from.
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

    fn holds(&self, point: DVec3, margin: f64) -> bool {
        let axes = self.transform.matrix3;
        let size = DVec3::from([axes.x_axis, axes.y_axis, axes.z_axis].map(DVec3::length));
        self.transform.inverse().transform_point3(point).abs().cmple(0.5 + margin / size).all()
    }
}

/// The volumes that one body is in, and those that still have a claim on its camera.
#[derive(Clone, Debug, Default)]
pub(super) struct Visits {
    inside: ArrayVec<u64, MOST_INSIDE>,
    /// In the order that they were entered, each with the seconds since.
    claims: ArrayVec<(Volume, f64), MOST_INSIDE>,
}

impl Visits {
    /// Follows a body whose middle is at `point`, and passes on what its entries set off.
    pub fn follow(
        &mut self,
        volumes: &[Volume],
        point: DVec3,
        dt: f64,
        mut ask: impl FnMut(Request),
    ) {
        let before = std::mem::take(&mut self.inside);
        for volume in volumes {
            let was_inside = before.contains(&volume.id);
            let is_inside = volume.holds(point, if was_inside { STICKY } else { 0.0 })
                && self.inside.try_push(volume.id).is_ok();
            if is_inside && !was_inside {
                self.enter(volume);
                volume.shake.iter().for_each(|(shake, at)| {
                    ask(Request::WorldShake { shake: shake.clone(), at: *at, strength: 1.0 })
                });
                volume.sequence.iter().for_each(|sequence| ask(Request::Play(sequence.clone())));
            }
        }
        self.claims.retain(|(claim, age)| {
            // It may have been edited, moved or removed.
            let Some(now) = volumes.iter().find(|volume| volume.id == claim.id) else {
                return false;
            };
            (*claim, *age) = (now.clone(), *age + dt);
            match claim.tenure {
                Tenure::WhileInside => self.inside.contains(&claim.id),
                Tenure::UntilReplaced => true,
                Tenure::Seconds(seconds) => *age <= seconds,
            }
        });
    }

    fn enter(&mut self, volume: &Volume) {
        if volume.tenure == Tenure::UntilReplaced {
            self.release_presets();
        }
        self.claims.retain(|(claim, _)| claim.id != volume.id);
        self.claims.try_push((volume.clone(), 0.0)).ok();
    }

    pub fn release_presets(&mut self) {
        self.claims.retain(|(claim, _)| claim.tenure != Tenure::UntilReplaced);
    }

    fn highest<'a, T>(&'a self, offer: impl Fn(&'a Volume) -> Option<T>) -> Option<T> {
        let offers =
            self.claims.iter().filter_map(|(claim, _)| Some((claim.priority, offer(claim)?)));
        offers.max_by_key(|(priority, _)| *priority).map(|(_, offer)| offer)
    }

    pub fn preset(&self, view: View) -> Option<&Preset> {
        self.highest(|claim| {
            claim.preset.as_deref().filter(|_| claim.in_first_person || view == View::ThirdPerson)
        })
    }

    pub fn subject(&self) -> Option<Subject> {
        self.highest(|claim| claim.subject)
    }
}
