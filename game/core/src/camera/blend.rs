//! The rigs that have a share of the shot. A new winner starts from the shares as they stand, so a
//! blend can be interrupted at any time without a jump.

use std::{
    ops::{Add, Mul, Sub},
    sync::Arc,
};

use arrayvec::ArrayVec;

use super::CameraRig;
use crate::math::smoothstep;

/// With more rigs than this in a blend, the faintest is dropped.
pub(super) const MOST_RIGS: usize = 8;

/// Frames that add up to a blend's length but for rounding end it.
const ROUNDING: f64 = 1e-9;

#[derive(Clone, Debug)]
pub(super) struct Blend {
    /// What it is leaving, with shares that add up to 1.
    from: ArrayVec<(Arc<CameraRig>, f64), { MOST_RIGS - 1 }>,
    to: Arc<CameraRig>,
    progress: f64,
}

impl Blend {
    pub fn at(rig: &Arc<CameraRig>) -> Self {
        Self { from: ArrayVec::new(), to: rig.clone(), progress: 1.0 }
    }

    pub fn target(&self) -> &CameraRig {
        &self.to
    }

    pub fn is_running(&self) -> bool {
        !self.from.is_empty()
    }

    pub fn advance(&mut self, winner: &Arc<CameraRig>, dt: f64) {
        if !Arc::ptr_eq(winner, &self.to) {
            self.turn_to(winner);
        }
        let seconds = self.to.blend_seconds;
        self.progress += if seconds > 0.0 { dt / seconds } else { 1.0 };
        if self.progress > 1.0 - ROUNDING {
            self.progress = 1.0;
            self.from.clear();
        }
    }

    fn turn_to(&mut self, winner: &Arc<CameraRig>) {
        let mut shares: ArrayVec<(Arc<CameraRig>, f64), MOST_RIGS> = ArrayVec::new();
        for (rig, share) in self.shares().filter(|&(_, share)| share > 0.0) {
            match shares.iter_mut().find(|(known, _)| Arc::ptr_eq(known, rig)) {
                Some((_, total)) => *total += share,
                None => shares.push((rig.clone(), share)),
            }
        }
        shares.sort_unstable_by(|a, b| b.1.total_cmp(&a.1));
        shares.truncate(MOST_RIGS - 1);
        let total: f64 = shares.iter().map(|(_, share)| share).sum();
        let from = shares.into_iter().map(|(rig, share)| (rig, share / total)).collect();
        *self = Self { from, to: winner.clone(), progress: 0.0 };
    }

    /// Each rig and its share, the winner last.
    pub fn shares(&self) -> impl Iterator<Item = (&Arc<CameraRig>, f64)> {
        let arrived = smoothstep(self.progress);
        self.from
            .iter()
            .map(move |(rig, share)| (rig, share * (1.0 - arrived)))
            .chain([(&self.to, arrived)])
    }

    /// The blend of what `value` gives for each rig. Where they all agree, it is exactly that.
    pub fn of<T>(&self, value: impl Fn(&CameraRig) -> T) -> T
    where
        T: Copy + Add<Output = T> + Sub<Output = T> + Mul<f64, Output = T>,
    {
        let goal = value(&self.to);
        self.shares()
            .take(self.from.len())
            .fold(goal, |sum, (rig, share)| sum + (value(rig) - goal) * share)
    }
}
