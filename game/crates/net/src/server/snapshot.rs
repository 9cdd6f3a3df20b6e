//! Writes each player's snapshot.

use footwork_controller::collision::World;

use super::{parting::Partings, player_slot::PlayerSlot, props::ServerProps};
use crate::protocol::{
    self, Foothold, MAX_SERVER_MESSAGE, PackedVelocity, Prop, RemoteSnapshot, Snapshot, ToClient,
};

/// A snapshot holds at most this many other players: the nearest.
const MAX_VISIBLE: usize = 32;

/// A player who rides a dynamic body may touch those within this many metres before the next snapshot.
const NEAR_RIDER: f64 = 6.0;

/// What all the snapshots of one tick are made from.
pub(super) struct Scene<'a> {
    pub now: u64,
    pub remotes: &'a [RemoteSnapshot],
    /// The dynamic bodies that are sent in this tick.
    pub props: &'a [Prop],
    pub partings: &'a Partings,
    pub server_props: &'a ServerProps,
    pub world: &'a World,
}

impl Scene<'_> {
    pub fn snapshot_for(&self, slot: &mut PlayerSlot) -> Option<Vec<u8>> {
        let mut message = ToClient::Snapshot(Box::new(Snapshot {
            tick: self.now,
            behind: slot.behind(self.now)?,
            timing: slot.take_timing(self.now),
            buffered: slot.buffered().try_into().unwrap_or(u8::MAX),
            body: *slot.character.body(),
            next_move: self.remotes.iter().find(|it| it.id == slot.id).and_then(|it| it.next_move),
            scripts: slot.scripts.if_any(),
            others: self.nearest_to(slot),
            props: self.props.to_vec(),
        }));
        // Leave out the furthest players until the snapshot fits in a packet.
        loop {
            let bytes = protocol::encode(&message);
            let ToClient::Snapshot(snapshot) = &mut message else { return None };
            if bytes.len() < MAX_SERVER_MESSAGE {
                slot.note_snapshot(snapshot);
                return Some(bytes);
            }
            snapshot.others.pop()?;
        }
    }

    /// The other players that `slot` is told of, nearest first.
    fn nearest_to(&self, slot: &PlayerSlot) -> Vec<RemoteSnapshot> {
        let feet = slot.character.body().feet;
        let others = self.remotes.iter().filter(|other| other.id != slot.id);
        let mut others: Vec<_> =
            others.map(|it| (it.remote_state.feet().distance_squared(feet), it)).collect();
        if others.len() > MAX_VISIBLE {
            others.select_nth_unstable_by(MAX_VISIBLE, |a, b| a.0.total_cmp(&b.0));
            others.truncate(MAX_VISIBLE);
        }
        others.sort_unstable_by(|a, b| a.0.total_cmp(&b.0));
        let floor = slot.foothold.map(|it| it.solid).filter(|&it| self.server_props.is_moving(it));
        let for_slot = |(distance_squared, &other): (f64, &RemoteSnapshot)| {
            let mut other =
                RemoteSnapshot { parting: self.partings.of(slot.id, other.id), ..other };
            // A rider's client has the body under them where it was a moment ago. Whoever pushes it
            // would seem to be inside it, unless they are placed relative to it.
            let is_carried = other.foothold.is_some() || other.remote_state.platform().is_some();
            if let Some(floor) =
                floor.filter(|_| !is_carried && distance_squared < NEAR_RIDER.powi(2))
            {
                let velocity = other.velocity.get() - slot.character.body().platform_velocity();
                other.foothold = Some(Foothold::at(other.remote_state.feet(), floor, self.world));
                other.next_move = None;
                other.velocity = PackedVelocity::of(velocity);
            }
            other
        };
        others.into_iter().map(for_slot).collect()
    }
}
