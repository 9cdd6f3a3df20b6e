//! The server's loose solids: collided with where they last were, and drawn between snapshots.

use std::collections::VecDeque;

use glam::{DAffine3, DQuat, DVec3};

use crate::{
    collision::{SolidId, World},
    math::{eased, yaw_turn},
    net::{SNAPSHOT_EVERY, arena::Arena, protocol::Prop},
};

/// How fast one goes to the hands that take it, and back to where the server has it, per second.
const HANDOVER_RATE: f64 = 14.0;

/// One that was not heard of for more ticks than this was at rest.
const LONGEST_GAP: f64 = 15.0;

const MOST_SAMPLES: usize = 64;

#[derive(Clone, Copy, Debug, Default)]
struct Sample {
    tick: f64,
    moved: DVec3,
    turned: DQuat,
}

/// Where a carrier's hands have a solid.
#[derive(Clone, Copy, Debug)]
pub(super) struct Grip {
    pub solid: SolidId,
    pub place: DVec3,
    pub yaw: f64,
}

#[derive(Clone, Debug)]
struct Track {
    solid: SolidId,
    /// At the start.
    centre: DVec3,
    samples: VecDeque<Sample>,
    /// The last hands that it was in, and how far it is drawn towards them.
    grip: Option<Grip>,
    held: f64,
    /// Whether the player is predicted to have it.
    is_own: bool,
    drawn: DAffine3,
}

impl Track {
    fn pose(&self, moved: DVec3, turned: DQuat) -> DAffine3 {
        DAffine3::from_rotation_translation(turned, self.centre + moved - turned * self.centre)
    }
}

#[derive(Clone, Debug)]
pub(super) struct Props(Vec<Track>);

impl Props {
    pub fn new(arena: &Arena) -> Self {
        let track = |&(solid, centre)| Track {
            solid,
            centre,
            samples: [Sample::default()].into(),
            grip: None,
            held: 0.0,
            is_own: false,
            drawn: DAffine3::IDENTITY,
        };
        Self(arena.loose.iter().map(track).collect())
    }

    pub fn hear(&mut self, prop: &Prop, tick: u64, world: &mut World) {
        let Some(track) = self.0.iter_mut().find(|track| track.solid == prop.solid) else { return };
        let sample = Sample { tick: tick as f64, moved: prop.moved(), turned: prop.turned() };
        let Some(&last) = track.samples.back().filter(|last| last.tick < sample.tick) else {
            return;
        };
        if sample.tick - last.tick > LONGEST_GAP {
            track.samples.push_back(Sample { tick: sample.tick - SNAPSHOT_EVERY as f64, ..last });
        }
        track.samples.push_back(sample);
        track.samples.drain(..track.samples.len().saturating_sub(MOST_SAMPLES));
        world.put(track.solid, track.pose(sample.moved, sample.turned));
    }

    /// Keeps the player's own load in their hands, where the server will have it by then. One that
    /// leaves them goes back to where the server last had it, which may never have let them take it.
    pub fn hold(&mut self, grip: Option<Grip>, world: &mut World) {
        for track in &mut self.0 {
            let grip = grip.filter(|grip| grip.solid == track.solid);
            let was_own = std::mem::replace(&mut track.is_own, grip.is_some());
            let held = grip.map(|grip| track.pose(grip.place - track.centre, yaw_turn(grip.yaw)));
            let last = track.samples.back().filter(|_| was_own);
            if let Some(pose) = held.or(last.map(|last| track.pose(last.moved, last.turned))) {
                world.put(track.solid, pose);
            }
        }
    }

    pub fn draw(&mut self, tick: f64, grips: &[Grip], dt: f64) {
        for track in &mut self.0 {
            while track.samples.get(1).is_some_and(|next| next.tick <= tick) {
                track.samples.pop_front();
            }
            let (from, to) = (track.samples[0], *track.samples.get(1).unwrap_or(&track.samples[0]));
            let share = ((tick - from.tick) / (to.tick - from.tick).max(1.0)).clamp(0.0, 1.0);
            let (mut moved, mut turned) =
                (from.moved.lerp(to.moved, share), from.turned.slerp(to.turned, share));

            let grip = grips.iter().find(|grip| grip.solid == track.solid).copied();
            track.held += (f64::from(grip.is_some()) - track.held) * eased(HANDOVER_RATE, dt);
            track.grip = grip.or(track.grip).filter(|_| grip.is_some() || track.held > 1e-3);
            if let Some(Grip { place, yaw, .. }) = track.grip {
                moved = moved.lerp(place - track.centre, track.held);
                turned = turned.slerp(yaw_turn(yaw), track.held);
            }
            track.drawn = track.pose(moved, turned);
        }
    }

    pub fn drawn(&self) -> impl Iterator<Item = (SolidId, DAffine3)> {
        self.0.iter().map(|track| (track.solid, track.drawn))
    }
}
