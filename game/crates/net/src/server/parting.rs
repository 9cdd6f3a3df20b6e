//! Chooses the direction in which two players who overlap step out of each other.
//!
//! They learn of an overlap a round trip late, and may have swapped sides by then. If each went by where
//! the other was in the latest snapshot, they would be sent back through each other.

use std::collections::BTreeMap;

use footwork_controller::{
    collision::World,
    math::{heading, yaw_of},
    movement::Tuning,
};
use glam::{DVec2, DVec3, Vec3Swizzles};

use crate::{
    PlayerId, RATE,
    protocol::{LEAN_SPEED, PackedYaw, RemoteSnapshot},
};

/// Two bodies overlap if they are further into each other than this, in metres.
const OVERLAP: f64 = 0.01;

/// Two who lean on each other close at this many m/s, by their snapshots, and get no nearer.
const LEANING: f64 = 2.0 * LEAN_SPEED;

/// Two who may go through each other are parted sideways, which is right whichever ends up in front. The
/// direction turns by up to this many degrees.
const MAX_TURN: f64 = 50.0;

/// It turns that far for two who will be this many metres into each other, [`CLOSING_TIME`] seconds on.
const DEEP: f64 = 0.4;
const CLOSING_TIME: f64 = 0.15;

/// Going against a direction that a player already has counts this many times as much as leaving the best one.
const CONFLICT_WEIGHT: f64 = 3.0;

/// A direction that has not parted two in this many ticks is chosen again.
const PATIENCE_TICKS: u64 = RATE as u64 / 2;

#[derive(Clone, Copy, Debug)]
struct Parting {
    /// The direction for the first of the two. The second goes the opposite way.
    yaw: f64,
    since: u64,
}

#[derive(Debug, Default)]
pub(super) struct Partings(BTreeMap<[PlayerId; 2], Parting>);

impl Partings {
    /// Finds who overlaps in the snapshot of tick `now`, or is about to.
    pub fn follow(&mut self, players: &[RemoteSnapshot], now: u64, tuning: &Tuning, world: &World) {
        let (earlier, mut fresh) = (std::mem::take(&mut self.0), Vec::new());
        let feet =
            |it: &RemoteSnapshot| it.foothold.map_or(it.remote_state.feet(), |it| it.feet(world));
        let players: Vec<_> = players.iter().map(|it| (it, feet(it))).collect();
        for (index, (a, a_feet)) in players.iter().enumerate() {
            for (b, b_feet) in &players[index + 1..] {
                let (pair, offset) = ([a.id, b.id], a_feet - b_feet);
                let next = a.next_move.zip(b.next_move).map(|(a, b)| offset + a.get() - b.get());
                let mut offsets = next.into_iter().chain([offset]);
                let Some(ways) = offsets.find_map(|it| WaysOut::of(a, b, it, tuning)) else {
                    continue;
                };
                match earlier.get(&pair).filter(|it| now - it.since < PATIENCE_TICKS) {
                    Some(&kept) => _ = self.0.insert(pair, kept),
                    None => fresh.push((pair, ways)),
                }
            }
        }
        for (pair, ways) in fresh {
            self.0.insert(pair, Parting { yaw: self.choose(pair, ways), since: now });
        }
    }

    /// The best of `ways` that does not send either of the two against the way that they are already going.
    /// In a knot of three, two such directions would cancel, and the body would stay where it is.
    fn choose(&self, [a, b]: [PlayerId; 2], ways: WaysOut) -> f64 {
        let mut taken = Vec::new();
        for (&[first, second], parting) in &self.0 {
            if first == a || second == b {
                taken.push(heading(parting.yaw));
            } else if second == a || first == b {
                taken.push(-heading(parting.yaw));
            }
        }
        let cost = |yaw: f64| {
            let way = heading(yaw);
            let conflict: f64 = taken.iter().map(|it| (-it.dot(way)).max(0.0)).sum();
            CONFLICT_WEIGHT * conflict - way.dot(heading(ways.best))
        };
        let turned = (-3..=3).map(|third| ways.straight + MAX_TURN * f64::from(third) / 3.0);
        turned.fold(ways.best, |best, yaw| if cost(yaw) < cost(best) { yaw } else { best })
    }

    /// The direction in which `player` steps out of `other`, if they overlap.
    pub fn of(&self, player: PlayerId, other: PlayerId) -> Option<PackedYaw> {
        let yaw = |pair| self.0.get(&pair).map(|it: &Parting| it.yaw);
        yaw([player, other]).or_else(|| Some(yaw([other, player])? + 180.0)).map(PackedYaw::of)
    }
}

/// The yaws at which one player could step out of another.
#[derive(Clone, Copy)]
struct WaysOut {
    straight: f64,
    /// The one to take if the two are alone.
    best: f64,
}

impl WaysOut {
    /// For `a`, if it is `offset` from `b`; `None` if they do not overlap.
    fn of(a: &RemoteSnapshot, b: &RemoteSnapshot, offset: DVec3, tuning: &Tuning) -> Option<Self> {
        let depth = 2.0 * tuning.capsule_radius - offset.xz().length();
        (depth > OVERLAP && offset.y.abs() < tuning.capsule_height).then(|| {
            let away = offset.xz().normalize_or(DVec2::X);
            let velocity = (a.velocity.get() - b.velocity.get()).xz();
            let closing = (-velocity.dot(away) - LEANING).max(0.0);
            let turn = MAX_TURN * ((depth + closing * CLOSING_TIME) / DEEP).min(1.0);
            // It turns to the side on which they are already passing.
            let straight = yaw_of(away);
            Self { straight, best: straight - turn.copysign(away.perp_dot(velocity)) }
        })
    }
}
