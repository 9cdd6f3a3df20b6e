//! The camera's questions to the world, and a record of those that had a say in the frame.

use arrayvec::ArrayVec;
use glam::DVec3;

use crate::collision::{Bounds, Nearby, SolidId, World};

/// What a probe is for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Purpose {
    /// The room to one side.
    Side,
    /// Whether the arm would be clear down the middle of a gap.
    Middle,
    /// The room overhead.
    Ceiling,
    /// What the arm is about to meet.
    Feeler,
    /// The arm itself.
    Arm,
}

/// A probe that voted.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Probe {
    /// What it is for.
    pub purpose: Purpose,
    /// Where it started.
    pub from: DVec3,
    /// Where it stopped.
    pub to: DVec3,
}

pub(super) type Votes = ArrayVec<Probe, 12>;

/// The world as one camera meets it in one frame.
pub(super) struct Prober<'w> {
    pub world: &'w World,
    /// What the body carries, which the camera passes through.
    pub load: Option<SolidId>,
    pub votes: Votes,
}

impl<'w> Prober<'w> {
    pub fn near(&self, bounds: Bounds) -> Nearby<'w> {
        let mut near = self.world.near(bounds);
        if self.load.is_some() {
            near.retain(|piece| Some(piece.solid) != self.load);
        }
        near
    }

    pub fn vote(&mut self, purpose: Purpose, from: DVec3, to: DVec3) {
        self.votes.try_push(Probe { purpose, from, to }).ok();
    }
}

/// How far it is to the first surface along a unit `direction`, if that is within `reach`.
pub(super) fn distance(near: &Nearby, from: DVec3, direction: DVec3, reach: f64) -> Option<f64> {
    near.ray(from, direction * reach).map(|hit| hit.share * reach)
}
