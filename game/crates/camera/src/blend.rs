//! The weighted blend of rigs. A blend to a new rig starts from the current weights, so it can be
//! interrupted at any time without a jump.

use std::{
    ops::{Add, Mul, Sub},
    sync::Arc,
};

use arrayvec::ArrayVec;
use footwork_controller::math::smoothstep;

use super::CameraRig;

/// With more rigs than this in a blend, the one with the least weight is dropped.
pub(super) const MAX_RIGS: usize = 8;

/// A blend this near its end is finished, to allow for rounding in the sum of frame times.
const ROUNDING: f64 = 1e-9;

#[derive(Clone, Debug)]
pub(super) struct RigBlend {
    /// The outgoing rigs, with weights that add up to 1.
    from: ArrayVec<(Arc<CameraRig>, f64), { MAX_RIGS - 1 }>,
    to: Arc<CameraRig>,
    progress: f64,
}

impl RigBlend {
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
            self.retarget(winner);
        }
        let seconds = self.to.blend_seconds;
        self.progress += if seconds > 0.0 { dt / seconds } else { 1.0 };
        if self.progress > 1.0 - ROUNDING {
            self.progress = 1.0;
            self.from.clear();
        }
    }

    fn retarget(&mut self, winner: &Arc<CameraRig>) {
        let mut weights: ArrayVec<(Arc<CameraRig>, f64), MAX_RIGS> = ArrayVec::new();
        for (rig, weight) in self.weights().filter(|&(_, weight)| weight > 0.0) {
            match weights.iter_mut().find(|(known, _)| Arc::ptr_eq(known, rig)) {
                Some((_, total)) => *total += weight,
                None => weights.push((rig.clone(), weight)),
            }
        }
        weights.sort_unstable_by(|a, b| b.1.total_cmp(&a.1));
        weights.truncate(MAX_RIGS - 1);
        let total: f64 = weights.iter().map(|(_, weight)| weight).sum();
        let from = weights.into_iter().map(|(rig, weight)| (rig, weight / total)).collect();
        *self = Self { from, to: winner.clone(), progress: 0.0 };
    }

    /// Each rig and its weight, the incoming rig last.
    pub fn weights(&self) -> impl Iterator<Item = (&Arc<CameraRig>, f64)> {
        let incoming = smoothstep(self.progress);
        self.from
            .iter()
            .map(move |(rig, weight)| (rig, weight * (1.0 - incoming)))
            .chain([(&self.to, incoming)])
    }

    /// The weighted mean of `value` over the rigs. If they all agree, it is exactly that value.
    pub fn of<T>(&self, value: impl Fn(&CameraRig) -> T) -> T
    where
        T: Copy + Add<Output = T> + Sub<Output = T> + Mul<f64, Output = T>,
    {
        let goal = value(&self.to);
        self.weights()
            .take(self.from.len())
            .fold(goal, |sum, (rig, weight)| sum + (value(rig) - goal) * weight)
    }
}
