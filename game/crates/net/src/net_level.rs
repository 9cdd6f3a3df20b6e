//! What a server and its clients each work out from the level, and must agree on.

use std::fmt::{self, Write};

use footwork_controller::{
    collision::SolidId,
    movement::{Body, Context, Placement},
};
use footwork_player::{
    floor::walk_from,
    level::{Level, PropPhysics},
};
use glam::DVec3;

use super::{PlayerId, contact::SeenPlayers, protocol::Teleport, spawns::spawns};

/// A teleport ends this many capsule radii from other players, if this many cells of floor have room.
const TELEPORT_RADII: f64 = 3.0;
const MAX_TELEPORT_CELLS: usize = 150;

/// A dynamic or kinematic body as it is at the start of the level.
#[derive(Clone, Copy, Debug)]
pub struct DynamicBody {
    pub solid: SolidId,
    /// The middle and the half extents of the box round it.
    pub centre: DVec3,
    pub half: DVec3,
    pub physics: PropPhysics,
}

#[derive(Clone, Debug)]
#[doc(hidden)]
pub struct NetLevel {
    /// A hash of everything in the level that affects movement.
    pub fingerprint: u64,
    pub checkpoints: Vec<Placement>,
    pub dynamic_bodies: Vec<DynamicBody>,
    pub spawns: Vec<Placement>,
}

impl NetLevel {
    /// Nothing in `level` may have moved yet.
    pub fn of(level: &Level) -> Self {
        let (world, mut hash) = (&level.world, Fingerprint(0xCBF2_9CE4_8422_2325));
        for (collider, motion) in world.colliders() {
            write!(hash, "{collider:?}{motion:?}{:?}", world.traits(collider.solid)).ok();
        }
        for zone in world.zones() {
            write!(hash, "{zone:?}{:?}", world.motion(zone.solid)).ok();
        }
        let spawns = spawns(level);
        let dynamic_body = |solid| {
            let bounds = world.bounds_of(solid)?;
            let mut physics = level.prop_physics.get(&solid).copied().unwrap_or_default();
            physics.is_free &= !level.kinematic_solids.contains(&solid);
            let (centre, half) = (bounds.center(), (bounds.max - bounds.min) / 2.0);
            Some(DynamicBody { solid, centre, half, physics })
        };
        write!(hash, "{:?}{spawns:?}", level.checkpoints()).ok();
        Self {
            fingerprint: hash.0,
            checkpoints: level.checkpoints(),
            dynamic_bodies: world
                .dynamic_poses()
                .map(|it| it.0)
                .chain(level.kinematic_solids.iter().copied())
                .filter_map(dynamic_body)
                .collect(),
            spawns,
        }
    }

    pub fn home(&self, player: PlayerId) -> Placement {
        self.spawns[usize::from(player.0) % self.spawns.len()]
    }

    /// Where a player joins: their home, or the next spawn point that nobody stands on.
    pub(crate) fn free_spawn(
        &self,
        player: PlayerId,
        is_free: impl Fn(DVec3) -> bool,
    ) -> Placement {
        let onwards = self.spawns.iter().cycle().skip(player.0.into()).take(self.spawns.len());
        onwards.copied().find(|it| is_free(it.feet)).unwrap_or(self.home(player))
    }

    /// The body after a teleport, which goes beside anyone who is there; `None` if there is no such place.
    pub(crate) fn travel(
        &self,
        body: &Body,
        teleport: Teleport,
        (player, seen): (PlayerId, &SeenPlayers),
        context: &Context,
    ) -> Option<Body> {
        let placement = match teleport {
            Teleport::Home => self.home(player),
            Teleport::Station(index) => *self.checkpoints.get(usize::from(index))?,
        };
        let radius = context.tuning.capsule_radius;
        let floor = walk_from(placement.feet, radius, context.world, context.tuning);
        let mut floor = floor.take(MAX_TELEPORT_CELLS).map(|it| it.feet);
        let feet = floor.find(|&it| seen.is_clear(it, TELEPORT_RADII * radius));
        Some(body.sent_to(Placement { feet: feet.unwrap_or(placement.feet), ..placement }, context))
    }
}

/// FNV-1a, which is the same in every build.
struct Fingerprint(u64);

impl Write for Fingerprint {
    fn write_str(&mut self, text: &str) -> fmt::Result {
        self.0 = text
            .bytes()
            .fold(self.0, |hash, byte| (hash ^ u64::from(byte)).wrapping_mul(0x100_0000_01B3));
        Ok(())
    }
}
