//! The server's dynamic bodies. The player collides with them where they are drawn.
//!
//! They are interpolated between snapshots, and so are late. One that the player has acted on is
//! predicted instead. Each snapshot is compared with what was predicted for its tick, and the
//! difference is added to the prediction.

use std::collections::VecDeque;

use footwork_controller::{
    collision::{SolidId, World},
    math::{smoothing_fraction, yaw_turn},
    movement::{Body, Event, Others, Tuning},
};
use glam::{DAffine3, DQuat, DVec3};

use crate::{
    SNAPSHOT_INTERVAL,
    contact::MAX_PROP_LEAD,
    net_level::{DynamicBody, NetLevel},
    prop_model::PropModel,
    protocol::{Prop, prop_pose},
};

/// How fast a prop blends into a carrier's hands, and back out of them, per second.
const HANDOVER_RATE: f64 = 14.0;

/// A prop that had no update for more ticks than this was at rest.
const MAX_GAP: f64 = 15.0;

const MAX_SAMPLES: usize = 64;

/// A prop that is being pushed stops this far ahead of its newest snapshot, in metres. Something that the
/// client knows nothing of is holding it back, and the server would believe it no further.
const MAX_PUSHED_LEAD: f64 = 0.9 * MAX_PROP_LEAD;

/// A prop's pose at some tick.
#[derive(Clone, Copy, Debug, Default)]
struct PropSample {
    tick: f64,
    moved: DVec3,
    turned: DQuat,
}

/// Poses in order of tick. There is always at least one.
#[derive(Clone, Debug)]
struct Samples(VecDeque<PropSample>);

impl Samples {
    fn push(&mut self, sample: PropSample) {
        self.0.push_back(sample);
        self.0.drain(..self.0.len().saturating_sub(MAX_SAMPLES));
    }

    fn last(&self) -> PropSample {
        self.0[self.0.len() - 1]
    }

    /// The pose at `tick`. It forgets what is older.
    fn advance_to(&mut self, tick: f64) -> PropSample {
        while self.0.get(1).is_some_and(|next| next.tick <= tick) {
            self.0.pop_front();
        }
        let (from, to) = (self.0[0], *self.0.get(1).unwrap_or(&self.0[0]));
        from.lerp(&to, ((tick - from.tick) / (to.tick - from.tick).max(1.0)).clamp(0.0, 1.0))
    }
}

impl PropSample {
    fn lerp(&self, to: &Self, fraction: f64) -> Self {
        Self {
            tick: self.tick + (to.tick - self.tick) * fraction,
            moved: self.moved.lerp(to.moved, fraction),
            turned: self.turned.slerp(to.turned, fraction),
        }
    }
}

/// The pose at which a carrier holds a solid.
#[derive(Clone, Copy, Debug)]
pub(super) struct HeldPose {
    pub solid: SolidId,
    pub position: DVec3,
    pub yaw: f64,
}

#[derive(Clone, Debug)]
struct PropPrediction {
    model: PropModel,
    /// What was predicted for the ticks that the server has yet to report.
    history: Samples,
    /// The last tick in which the model moved.
    last_moved: f64,
    /// Whether it was pushed, in the last tick in which the player did anything to it.
    is_pushed: bool,
}

impl PropPrediction {
    /// Moves the whole prediction by its error at the tick of `real`.
    fn correct(&mut self, real: PropSample, tick: f64) {
        let predicted = self.history.advance_to(tick);
        let (shift, turn) =
            (real.moved - predicted.moved, predicted.turned.inverse() * real.turned);
        let model = (&mut self.model.moved, &mut self.model.turned);
        let history = self.history.0.iter_mut().map(|it| (&mut it.moved, &mut it.turned));
        for (moved, turned) in history.chain([model]) {
            (*moved, *turned) = (*moved + shift, (*turned * turn).normalize());
        }
    }
}

#[derive(Clone, Debug)]
struct PropTrack {
    body: DynamicBody,
    samples: Samples,
    prediction: Option<PropPrediction>,
    /// Its pose after the last tick but one, and after the last.
    poses: [PropSample; 2],
    /// The last pose that it was held at, and the blend weight of that pose.
    grip: Option<HeldPose>,
    held: f64,
    drawn: DAffine3,
}

#[derive(Clone, Debug)]
pub(super) struct PropTracks(Vec<PropTrack>);

impl PropTracks {
    pub fn new(net_level: &NetLevel) -> Self {
        let track = |&body: &DynamicBody| PropTrack {
            body,
            samples: Samples([PropSample::default()].into()),
            prediction: None,
            poses: Default::default(),
            grip: None,
            held: 0.0,
            drawn: DAffine3::IDENTITY,
        };
        Self(net_level.dynamic_bodies.iter().map(track).collect())
    }

    pub fn receive(&mut self, prop: &Prop, tick: u64) {
        let Some(track) = self.0.iter_mut().find(|it| it.body.solid == prop.solid) else { return };
        let sample = PropSample { tick: tick as f64, moved: prop.moved(), turned: prop.turned() };
        let last = track.samples.last();
        if sample.tick - last.tick > MAX_GAP {
            track.samples.push(PropSample { tick: sample.tick - SNAPSHOT_INTERVAL as f64, ..last });
        }
        if sample.tick > last.tick {
            track.samples.push(sample);
        }
    }

    /// Moves each to its pose in `tick`. Those that are not predicted are as they were at `drawn`.
    pub fn advance(&mut self, tick: u64, drawn: f64, world: &World, others: Others) {
        let tick = tick as f64;
        for track in &mut self.0 {
            let mut pose = track.samples.advance_to(drawn);
            if let Some(prediction) = &mut track.prediction {
                // Past the newest snapshot, the pose is still that snapshot's.
                if !prediction.model.is_held() {
                    prediction.correct(pose, drawn.min(pose.tick.max(drawn - MAX_GAP)));
                }
                prediction.model.step(world, Some(others));
                if prediction.is_pushed {
                    let (newest, moved) = (track.samples.last().moved, &mut prediction.model.moved);
                    *moved = newest.with_y(moved.y).move_towards(*moved, MAX_PUSHED_LEAD);
                }
                if !prediction.model.is_at_rest() {
                    prediction.last_moved = tick;
                }
                let PropModel { moved, turned, .. } = prediction.model;
                pose = PropSample { tick, moved, turned };
                prediction.history.push(pose);
            }
            track.prediction.take_if(|it| it.last_moved + MAX_GAP < drawn);
            track.poses = [track.poses[1], pose];
        }
    }

    /// Each one's pose in the last tick, as it is sent.
    pub fn poses(&self) -> impl Iterator<Item = (&DynamicBody, Prop)> {
        self.0.iter().map(|PropTrack { body, poses: [_, now], .. }| {
            (body, Prop::new(body.solid, now.moved, now.turned))
        })
    }

    /// Starts or changes the prediction of those that the player acted on in `tick`.
    pub fn act(&mut self, tick: u64, character: (&Body, &Tuning), events: &[Event]) {
        for track in &mut self.0 {
            let now = PropSample { tick: tick as f64, ..track.poses[1] };
            let at_rest = PropModel::new(track.body, now.moved, now.turned);
            let mut model = track.prediction.as_ref().map_or(at_rest, |it| it.model);
            if model.act(character, events) {
                let history =
                    track.prediction.take().map_or(Samples([now].into()), |it| it.history);
                let is_push = |it: &Event| matches!(*it, Event::Push { solid, .. } if solid == track.body.solid);
                let (last_moved, is_pushed) = (now.tick, events.iter().any(is_push));
                track.prediction = Some(PropPrediction { model, history, last_moved, is_pushed });
            }
        }
    }

    /// Places them `blend` of the way through the last tick, for a frame of `dt` seconds.
    pub fn draw(&mut self, blend: f64, grips: &[HeldPose], dt: f64) {
        for track in &mut self.0 {
            let PropSample { mut moved, mut turned, .. } =
                track.poses[0].lerp(&track.poses[1], blend);
            let grip = grips.iter().find(|grip| grip.solid == track.body.solid).copied();
            track.held +=
                (f64::from(grip.is_some()) - track.held) * smoothing_fraction(HANDOVER_RATE, dt);
            track.grip = grip.or(track.grip).filter(|_| grip.is_some() || track.held > 1e-3);
            if let Some(HeldPose { position, yaw, .. }) = track.grip {
                moved = moved.lerp(position - track.body.centre, track.held);
                turned = turned.slerp(yaw_turn(yaw), track.held);
            }
            track.drawn = prop_pose(track.body.centre, moved, turned);
        }
    }

    pub fn drawn(&self) -> impl Iterator<Item = (SolidId, DAffine3)> {
        self.0.iter().map(|track| (track.body.solid, track.drawn))
    }
}
