//! The server's dynamic bodies: which go into each snapshot, and where a command may say that they are.

use std::collections::VecDeque;

use footwork_controller::collision::{SolidId, World};
use glam::{DAffine3, DVec3};

use crate::{
    COMMAND_TIMEOUT_TICKS, MAX_REWIND_TICKS,
    contact::{MAX_PROP_LEAD, put_prop},
    net_level::{DynamicBody, NetLevel},
    protocol::Prop,
};

/// A prop that has come to rest is sent for this many snapshots more, in case some are lost.
const RESENDS: u32 = 6;

/// The most in one snapshot. With more than this moving, they take turns.
const MAX_PER_SNAPSHOT: usize = 10;

/// A client may still see a prop where it was this many ticks ago.
const MEMORY_TICKS: u64 = MAX_REWIND_TICKS + 2 * COMMAND_TIMEOUT_TICKS;

/// How far a command may put a prop that has been at rest for all that time from where it is, in metres.
const RESTING_TOLERANCE: f64 = 0.4;

/// A prop's side is out of a body's reach in a tick if it is this far away, in metres.
const REACH: f64 = 4.0;

/// A prop is moved this far to take it out of a body's way.
const AWAY: DVec3 = DVec3::new(0.0, 1000.0, 0.0);

#[derive(Debug)]
struct PropState {
    body: DynamicBody,
    prop: Prop,
    /// Each position that it has left lately, and when.
    path: VecDeque<(u64, DVec3)>,
    sends_left: u32,
    has_moved: bool,
    /// The snapshot that it was last in.
    sent_in: u64,
}

impl PropState {
    fn allows(&self, claim: &Prop) -> bool {
        let error = claim.moved().distance(self.prop.moved());
        if self.path.is_empty() {
            let swing = claim.turned().angle_between(self.prop.turned()) * self.body.half.length();
            return error + swing < RESTING_TOLERANCE;
        }
        error < MAX_PROP_LEAD
            || self.path.iter().any(|it| it.1.distance(claim.moved()) < MAX_PROP_LEAD)
    }
}

#[derive(Debug)]
pub(super) struct ServerProps {
    states: Vec<PropState>,
    /// The real poses of those that [`Self::arrange`] has moved.
    displaced: Vec<(usize, DAffine3)>,
}

impl ServerProps {
    pub fn new(net_level: &NetLevel) -> Self {
        let at_rest = |&body: &DynamicBody| PropState {
            body,
            prop: Prop::of(body.solid, body.centre, DAffine3::IDENTITY),
            path: VecDeque::new(),
            sends_left: 0,
            has_moved: false,
            sent_in: 0,
        };
        Self {
            states: net_level.dynamic_bodies.iter().map(at_rest).collect(),
            displaced: Vec::new(),
        }
    }

    pub fn has(&self, solid: SolidId) -> bool {
        self.states.iter().any(|it| it.body.solid == solid)
    }

    /// Whether a client may still see it moving.
    pub fn is_moving(&self, solid: SolidId) -> bool {
        self.states.iter().any(|it| it.body.solid == solid && !it.path.is_empty())
    }

    /// Notes where physics has put them in this tick.
    pub fn follow(&mut self, world: &World, now: u64) {
        for state in &mut self.states {
            let prop = Prop::of(state.body.solid, state.body.centre, world.pose(state.body.solid));
            if prop != state.prop {
                state.path.push_back((now, state.prop.moved()));
                (state.prop, state.sends_left, state.has_moved) = (prop, RESENDS, true);
            }
            if state.path.front().is_some_and(|it| it.0 + MEMORY_TICKS < now) {
                state.path.pop_front();
            }
        }
    }

    /// Arranges the props round a body at `feet` as its client saw them, until [`Self::restore`].
    /// Returns the claims that were believed.
    pub fn arrange(
        &mut self,
        world: &mut World,
        feet: DVec3,
        claims: &[Prop],
        earlier: &[Prop],
    ) -> Vec<Prop> {
        let mut believed = Vec::new();
        for (index, state) in self.states.iter().enumerate() {
            let DynamicBody { solid, centre, half, .. } = state.body;
            let claim = claims.iter().find(|it| it.solid == solid);
            // The client may not know yet that a loose body has come near.
            let is_unseen = claim.is_none()
                && state.body.physics.is_free
                && !state.path.is_empty()
                && (centre + state.prop.moved()).distance(feet) < REACH + half.length();
            let real = world.pose(solid);
            match claim.filter(|it| state.allows(it)) {
                Some(claim) => {
                    put_prop(world, claim, centre, earlier);
                    believed.push(*claim);
                }
                None if is_unseen => world.put(solid, DAffine3::from_translation(AWAY) * real),
                None => continue,
            }
            self.displaced.push((index, real));
        }
        believed
    }

    /// From where [`Self::arrange`] has put a prop's middle, to where that really is.
    pub fn error(&self, solid: SolidId, world: &World) -> DVec3 {
        let mut displaced = self.displaced.iter().map(|(index, real)| (&self.states[*index], real));
        displaced.find(|it| it.0.body.solid == solid).map_or(DVec3::ZERO, |(state, real)| {
            let centre = state.body.centre;
            real.transform_point3(centre) - world.pose(solid).transform_point3(centre)
        })
    }

    pub fn restore(&mut self, world: &mut World) {
        for (index, real) in self.displaced.drain(..) {
            world.put(self.states[index].body.solid, real);
        }
    }

    /// The props that are moving, and one that moved earlier, for clients that missed it.
    pub fn choose(&mut self, now: u64) -> Vec<Prop> {
        let mut queue: Vec<_> = self.states.iter_mut().filter(|state| state.has_moved).collect();
        queue.sort_by_key(|state| (state.sends_left == 0, state.sent_in));
        let moving = queue.partition_point(|state| state.sends_left > 0);
        let send = |state: &mut PropState| {
            (state.sends_left, state.sent_in) = (state.sends_left.saturating_sub(1), now);
            state.prop
        };
        queue.into_iter().take((moving + 1).min(MAX_PER_SNAPSHOT)).map(send).collect()
    }
}
