//! Which dynamic bodies go into each snapshot.

use footwork_controller::collision::World;
use glam::DAffine3;

use crate::{net_level::NetLevel, protocol::Prop};

/// A prop that has come to rest is sent for this many snapshots more, in case some are lost.
const RESENDS: u32 = 6;

/// The most in one snapshot. With more than this moving, they take turns.
const MAX_PER_SNAPSHOT: usize = 10;

#[derive(Debug)]
struct PropState {
    prop: Prop,
    sends_left: u32,
    has_moved: bool,
    /// The snapshot that it was last in.
    sent_in: u64,
}

#[derive(Debug)]
pub(super) struct PropReplicator(Vec<PropState>);

impl PropReplicator {
    pub fn new(net_level: &NetLevel) -> Self {
        let at_rest = |&(solid, centre)| PropState {
            prop: Prop::of(solid, centre, DAffine3::IDENTITY),
            sends_left: 0,
            has_moved: false,
            sent_in: 0,
        };
        Self(net_level.dynamic_bodies.iter().map(at_rest).collect())
    }

    /// The props that are moving, and one that moved earlier, for clients that missed it.
    pub fn choose(&mut self, net_level: &NetLevel, world: &World, now: u64) -> Vec<Prop> {
        for (state, &(solid, centre)) in self.0.iter_mut().zip(&net_level.dynamic_bodies) {
            let prop = Prop::of(solid, centre, world.pose(solid));
            if prop != state.prop {
                *state = PropState { prop, sends_left: RESENDS, has_moved: true, ..*state };
            }
        }
        let mut queue: Vec<_> = self.0.iter_mut().filter(|state| state.has_moved).collect();
        queue.sort_by_key(|state| (state.sends_left == 0, state.sent_in));
        let moving = queue.partition_point(|state| state.sends_left > 0);
        let send = |state: &mut PropState| {
            (state.sends_left, state.sent_in) = (state.sends_left.saturating_sub(1), now);
            state.prop
        };
        queue.into_iter().take((moving + 1).min(MAX_PER_SNAPSHOT)).map(send).collect()
    }
}
