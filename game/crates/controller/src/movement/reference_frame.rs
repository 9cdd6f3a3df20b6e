//! The frame of reference that a tick runs in.
//!
//! A body's velocity, and every height or target that it remembers, are relative to its platform: the
//! ground under it, the wall that it runs on, or in the air the last of those. So play on a platform
//! that moves at a constant velocity is the same as play at rest.

use glam::{DAffine3, DVec3};

use super::{Body, Dash, Mode, SKIN, tick::TickState};
use crate::collision::{Capsule, Collider, Contact, SolidId, World};

/// A solid that is further away than this cannot reach a body within a tick, in metres.
const MAX_GAP: f64 = 100.0;

impl Body {
    /// The velocity of the moving platform or wall that it is on, or that it left for the air.
    pub fn platform_velocity(&self) -> DVec3 {
        match self.mode {
            Mode::Ground(support) => support.velocity,
            _ => self.drift,
        }
    }

    /// Its velocity relative to that platform.
    pub fn relative_velocity(&self) -> DVec3 {
        self.velocity - self.platform_velocity()
    }

    /// The solid that carries it, and the point that is carried.
    pub(super) fn carrier(&self) -> Option<(SolidId, DVec3)> {
        match self.mode {
            Mode::Ground(support) => Some((support.solid, self.feet.with_y(support.height))),
            Mode::WallRun(run) | Mode::WallDash(Dash { from: run, .. }) => {
                Some((run.solid?, self.feet))
            }
            Mode::Custom(active) => Some((active.platform?, self.feet)),
            Mode::Air(_) => None,
        }
    }

    /// How its platform moves in the tick that `world` has been advanced to, if it does.
    pub(crate) fn platform_shift(&self, world: &World, dt: f64) -> Option<DAffine3> {
        match self.carrier() {
            Some((solid, _)) => world.shift(solid).copied(),
            None => {
                (self.drift != DVec3::ZERO).then(|| DAffine3::from_translation(self.drift * dt))
            }
        }
    }
}

/// Moves the heights and the target that the body remembers along with its platform.
pub(super) fn carry_memory(tick: &mut TickState) {
    let body = &mut tick.body;
    let Some(shift) = body.platform_shift(tick.context.world, tick.dt) else { return };
    if let Some(motion) = &mut body.root_motion {
        motion.shift_target(&shift, body.feet.y);
    }
    let rise = tick.base_velocity.y * tick.dt;
    match &mut body.mode {
        Mode::Air(flight) if rise != 0.0 => {
            flight.platform_peak = Some(flight.platform_peak.unwrap_or(flight.peak) + rise);
        }
        Mode::WallRun(run) | Mode::WallDash(Dash { from: run, .. }) => run.entry_height += rise,
        _ => {}
    }
    let last = body.wall.last.as_mut().map(|run| &mut run.entry_height);
    last.into_iter().chain(&mut body.wall.first_height).for_each(|height| *height += rise);
}

/// If the solid nearest to a body in the air is moving, moves the body along with it. The rest of the
/// tick then meets that solid as if it were at rest. `false` if nothing of the kind is near, or if
/// something else is in the way.
pub(super) fn follow_nearest_solid(tick: &mut TickState) -> bool {
    let (world, capsule) = (tick.context.world, tick.capsule());
    if !world.has_moving_solids() {
        return false;
    }
    let load = tick.body.carrying();
    let around = |bounds| {
        let mut near = world.near(bounds);
        near.retain(|collider| Some(collider.solid) != load);
        near
    };
    // Seen from a solid, the body starts where it would be had it moved along with it.
    let start_for = |collider: &Collider| {
        let shift = world.shift(collider.solid);
        Capsule {
            base: shift.map_or(capsule.base, |it| it.transform_point3(capsule.base)),
            ..capsule
        }
    };

    let near = around(capsule.bounds().grown(DVec3::splat(tick.reach())));
    if near.moving().all(|collider| collider.is_dynamic) {
        return false;
    }
    let (mut nearest, mut gap) = (None, MAX_GAP);
    for collider in near.solids().filter(|collider| !collider.is_dynamic) {
        let own = collider.gap(&start_for(collider), gap);
        if own < gap {
            (nearest, gap) = (Some(collider), own);
        }
    }
    let Some(nearest) = nearest.filter(|it| it.is_moving && gap >= -2.0 * SKIN) else {
        return false;
    };

    let end = start_for(nearest).base;
    let carried = end - capsule.base;
    let is_in_the_way = |collider: &Collider| {
        let start = start_for(collider);
        let (relative, mut is_hit) = (end - start.base, false);
        collider.sweeps(&start, relative, &start.bounds().swept(relative), &mut 1.0, &mut |_| {
            is_hit = true;
            0.0
        });
        is_hit
    };
    if around(capsule.bounds().swept(carried)).solids().any(is_in_the_way)
        || tick.probe.near.sweep_if(&capsule, carried, Contact::is_character).is_some()
    {
        return false;
    }
    tick.carried_velocity = carried / tick.dt;
    tick.displace(carried);
    true
}
