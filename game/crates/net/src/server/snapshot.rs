//! Writes each player's snapshot.

use footwork_controller::collision::World;

use super::{parting::Partings, player_slot::PlayerSlot, props::ServerProps};
use crate::protocol::{self, MAX_SERVER_MESSAGE, Prop, RemoteSnapshot, Ride, Snapshot, ToClient};

/// A snapshot holds at most this many other players: the nearest.
const MAX_VISIBLE: usize = 32;

/// What all the snapshots of one tick are made from.
pub(super) struct SnapshotSource<'a> {
    pub now: u64,
    pub remotes: &'a [RemoteSnapshot],
    /// The dynamic bodies that are sent in this tick.
    pub props: &'a [Prop],
    pub partings: &'a Partings,
    pub server_props: &'a ServerProps,
    pub world: &'a World,
}

impl SnapshotSource<'_> {
    pub fn snapshot_for(&self, slot: &mut PlayerSlot) -> Option<Vec<u8>> {
        let mut message = ToClient::Snapshot(Box::new(Snapshot {
            tick: self.now,
            behind: slot.behind(self.now)?,
            timing: slot.take_timing(self.now),
            buffered: slot.buffered().try_into().unwrap_or(u8::MAX),
            body: *slot.character.body(),
            next_move: self.remotes.iter().find(|it| it.id == slot.id).and_then(|it| it.next_move),
            ride: slot
                .foothold
                .filter(|it| self.server_props.is_moving(it.solid))
                .map(|it| Ride::of(it, self.world)),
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
        let for_slot = |(_, &other): (f64, &RemoteSnapshot)| RemoteSnapshot {
            parting: self.partings.of(slot.id, other.id),
            ..other
        };
        others.into_iter().map(for_slot).collect()
    }
}
