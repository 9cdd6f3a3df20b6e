//! The server's dynamic bodies: collision uses their newest pose, and drawing interpolates.

use std::collections::VecDeque;

use footwork_controller::{
    collision::{SolidId, World},
    math::{smoothing_fraction, yaw_turn},
};
use glam::{DAffine3, DQuat, DVec3};

use crate::{SNAPSHOT_INTERVAL, net_level::NetLevel, protocol::Prop};

/// How fast a prop blends into a carrier's hands, and back to the server's pose, per second.
const HANDOVER_RATE: f64 = 14.0;

/// A prop that had no update for more ticks than this was at rest.
const MAX_GAP: f64 = 15.0;

const MAX_SAMPLES: usize = 64;

#[derive(Clone, Copy, Debug, Default)]
struct PropSample {
    tick: f64,
    moved: DVec3,
    turned: DQuat,
}

/// The pose at which a carrier holds a solid.
#[derive(Clone, Copy, Debug)]
pub(super) struct HeldPose {
    pub solid: SolidId,
    pub position: DVec3,
    pub yaw: f64,
}

#[derive(Clone, Debug)]
struct PropTrack {
    solid: SolidId,
    /// Its centre at the start of the level.
    centre: DVec3,
    samples: VecDeque<PropSample>,
    /// The last pose that it was held at, and the blend weight of that pose.
    grip: Option<HeldPose>,
    held: f64,
    /// Whether the player is predicted to have it.
    is_own: bool,
    drawn: DAffine3,
}

impl PropTrack {
    fn pose(&self, moved: DVec3, turned: DQuat) -> DAffine3 {
        DAffine3::from_rotation_translation(turned, self.centre + moved - turned * self.centre)
    }
}

#[derive(Clone, Debug)]
pub(super) struct PropTracks(Vec<PropTrack>);

impl PropTracks {
    pub fn new(net_level: &NetLevel) -> Self {
        let track = |&(solid, centre)| PropTrack {
            solid,
            centre,
            samples: [PropSample::default()].into(),
            grip: None,
            held: 0.0,
            is_own: false,
            drawn: DAffine3::IDENTITY,
        };
        Self(net_level.dynamic_bodies.iter().map(track).collect())
    }

    pub fn receive(&mut self, prop: &Prop, tick: u64, world: &mut World) {
        let Some(track) = self.0.iter_mut().find(|track| track.solid == prop.solid) else { return };
        let sample = PropSample { tick: tick as f64, moved: prop.moved(), turned: prop.turned() };
        let Some(&last) = track.samples.back().filter(|last| last.tick < sample.tick) else {
            return;
        };
        if sample.tick - last.tick > MAX_GAP {
            track
                .samples
                .push_back(PropSample { tick: sample.tick - SNAPSHOT_INTERVAL as f64, ..last });
        }
        track.samples.push_back(sample);
        track.samples.drain(..track.samples.len().saturating_sub(MAX_SAMPLES));
        world.put(track.solid, track.pose(sample.moved, sample.turned));
    }

    /// Predicts the player's own load in their hands. Once released, it goes back to the server's
    /// last pose, since the server may never have allowed the pick-up.
    pub fn hold(&mut self, grip: Option<HeldPose>, world: &mut World) {
        for track in &mut self.0 {
            let grip = grip.filter(|grip| grip.solid == track.solid);
            let was_own = std::mem::replace(&mut track.is_own, grip.is_some());
            let held =
                grip.map(|grip| track.pose(grip.position - track.centre, yaw_turn(grip.yaw)));
            let last = track.samples.back().filter(|_| was_own);
            if let Some(pose) = held.or(last.map(|last| track.pose(last.moved, last.turned))) {
                world.put(track.solid, pose);
            }
        }
    }

    pub fn draw(&mut self, tick: f64, grips: &[HeldPose], dt: f64) {
        for track in &mut self.0 {
            while track.samples.get(1).is_some_and(|next| next.tick <= tick) {
                track.samples.pop_front();
            }
            let (from, to) = (track.samples[0], *track.samples.get(1).unwrap_or(&track.samples[0]));
            let fraction = ((tick - from.tick) / (to.tick - from.tick).max(1.0)).clamp(0.0, 1.0);
            let (mut moved, mut turned) =
                (from.moved.lerp(to.moved, fraction), from.turned.slerp(to.turned, fraction));

            let grip = grips.iter().find(|grip| grip.solid == track.solid).copied();
            track.held +=
                (f64::from(grip.is_some()) - track.held) * smoothing_fraction(HANDOVER_RATE, dt);
            track.grip = grip.or(track.grip).filter(|_| grip.is_some() || track.held > 1e-3);
            if let Some(HeldPose { position, yaw, .. }) = track.grip {
                moved = moved.lerp(position - track.centre, track.held);
                turned = turned.slerp(yaw_turn(yaw), track.held);
            }
            track.drawn = track.pose(moved, turned);
        }
    }

    pub fn drawn(&self) -> impl Iterator<Item = (SolidId, DAffine3)> {
        self.0.iter().map(|track| (track.solid, track.drawn))
    }
}
