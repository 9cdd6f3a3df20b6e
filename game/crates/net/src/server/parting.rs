//! Chooses the direction in which two players who overlap step out of each other.
//!
//! They learn of an overlap a round trip late, and may have swapped sides by then. If each went by where
//! the other was in the latest snapshot, they would be sent back through each other.

use std::collections::BTreeMap;

use footwork_controller::{collision::World, math::yaw_of, movement::Tuning};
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

/// It turns that far for two who will be this many metres into each other, [`LOOK_AHEAD`] seconds on.
const DEEP: f64 = 0.4;
const LOOK_AHEAD: f64 = 0.15;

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
    /// Finds who overlaps in the snapshot of tick `now`.
    pub fn follow(&mut self, players: &[RemoteSnapshot], now: u64, tuning: &Tuning, world: &World) {
        let earlier = std::mem::take(&mut self.0);
        let feet =
            |it: &RemoteSnapshot| it.foothold.map_or(it.remote_state.feet(), |it| it.feet(world));
        let players: Vec<_> = players.iter().map(|it| (it, feet(it))).collect();
        for (index, (a, a_feet)) in players.iter().enumerate() {
            for (b, b_feet) in &players[index + 1..] {
                let Some(yaw) = direction(a, b, a_feet - b_feet, tuning) else { continue };
                let kept = earlier.get(&[a.id, b.id]).filter(|it| now - it.since < PATIENCE_TICKS);
                self.0.insert([a.id, b.id], *kept.unwrap_or(&Parting { yaw, since: now }));
            }
        }
    }

    /// The direction in which `player` steps out of `other`, if they overlap.
    pub fn of(&self, player: PlayerId, other: PlayerId) -> Option<PackedYaw> {
        let yaw = |pair| self.0.get(&pair).map(|it: &Parting| it.yaw);
        yaw([player, other]).or_else(|| Some(yaw([other, player])? + 180.0)).map(PackedYaw::of)
    }
}

/// The yaw at which `a` should step out of `b`, if it is `offset` from them; `None` if they do not overlap.
fn direction(
    a: &RemoteSnapshot,
    b: &RemoteSnapshot,
    offset: DVec3,
    tuning: &Tuning,
) -> Option<f64> {
    let depth = 2.0 * tuning.capsule_radius - offset.xz().length();
    (depth > OVERLAP && offset.y.abs() < tuning.capsule_height).then(|| {
        let away = offset.xz().normalize_or(DVec2::X);
        let velocity = (a.velocity.get() - b.velocity.get()).xz();
        let closing = (-velocity.dot(away) - LEANING).max(0.0);
        let turn = MAX_TURN * ((depth + closing * LOOK_AHEAD) / DEEP).min(1.0);
        // It turns to the side on which they are already passing.
        yaw_of(away) - turn.copysign(away.perp_dot(velocity))
    })
}
