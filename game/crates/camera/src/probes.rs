//! The camera's collision queries, and a log of those that affected the frame.

use arrayvec::ArrayVec;
use footwork_controller::collision::{Bounds, Nearby, SolidId, World};
use glam::DVec3;

/// What a probe is for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Purpose {
    /// The clearance to one side.
    Side,
    /// Whether the arm would be clear down the middle of a gap.
    Middle,
    /// The clearance overhead.
    Ceiling,
    /// What the arm is about to meet.
    Feeler,
    /// The arm itself.
    Arm,
}

/// A probe that affected the shot.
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

pub(super) type ProbeLog = ArrayVec<Probe, 12>;

/// Runs one camera's collision queries for one frame.
pub(super) struct ArmProber<'w> {
    pub world: &'w World,
    /// What the body carries, which the camera passes through.
    pub load: Option<SolidId>,
    /// The fraction of the last tick that moving platforms are drawn behind by.
    pub tick_left: f64,
    pub log: ProbeLog,
}

impl<'w> ArmProber<'w> {
    pub fn near(&self, bounds: Bounds) -> Nearby<'w> {
        let mut near = self.world.near(bounds);
        near.rewind(self.tick_left);
        if self.load.is_some() {
            near.retain(|collider| Some(collider.solid) != self.load);
        }
        near
    }

    pub fn record(&mut self, purpose: Purpose, from: DVec3, to: DVec3) {
        self.log.try_push(Probe { purpose, from, to }).ok();
    }
}

/// How far it is to the first surface along a unit `direction`, if that is within `reach`.
pub(super) fn distance(near: &Nearby, from: DVec3, direction: DVec3, reach: f64) -> Option<f64> {
    near.ray(from, direction * reach).map(|hit| hit.fraction * reach)
}
