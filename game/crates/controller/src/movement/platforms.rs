//! Moving solids: being carried by one, pushed by one, and squeezed by one.
//!
//! Solids are already at their end-of-tick poses. The body first makes the smallest move that keeps
//! it on its platform and clear of them. The rest of the tick treats them as static.

use glam::{DVec3, Vec3Swizzles};
use serde::{Deserialize, Serialize};

use super::{
    Event, Mode, SKIN, Stance, depenetration, ground, landing, reference_frame, stance,
    tick::TickState,
};
use crate::{
    collision::{Capsule, Contact, Hit, Planes, SLOP, SolidId},
    math::{flat, yaw_of},
};

/// A body is pushed out of a narrowing gap at up to this many times the gap's closing speed. If it
/// would have to go faster, it is squeezed.
const MAX_EJECT_RATIO: f64 = 4.0;

/// A solid this fraction of the radius inside a body has reached its core.
const CORE_DEPTH: f64 = 0.5;

/// The solid that squeezes a body, and from which side.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(super) struct Pin {
    pub solid: SolidId,
    /// The direction that it pushes in.
    normal: DVec3,
    /// How far it has moved since the body was blocked, in metres.
    depth: f64,
    /// It has reached the body's core, so overlap no longer says which side the body is on.
    overran: bool,
}

impl Pin {
    pub fn is_valid(&self) -> bool {
        self.normal.is_normalized() && self.depth.abs() < 100.0
    }
}

/// The constraints that moving solids put on a body in this tick.
#[derive(Default)]
struct PushLimits {
    /// The move that keeps it on its platform.
    carried: DVec3,
    /// The faces that it must stay ahead of.
    faces: Planes,
    /// The last of those faces.
    pusher: Option<Contact>,
    /// The furthest that any of the solids moved near it.
    fastest: f64,
    /// It was inside one of them before they moved.
    was_inside: bool,
}

pub(super) fn carry_and_push(tick: &mut TickState) {
    let was_squeezed = std::mem::take(&mut tick.body.squeezed);
    let is_flying = !was_squeezed
        && match tick.body.mode {
            Mode::Custom(active) => active.platform.is_none(),
            mode => matches!(mode, Mode::Air(_)),
        };
    if is_flying && reference_frame::follow_nearest_solid(tick) {
        return;
    }
    let limits = limits(tick);
    if !was_squeezed && (limits.fastest == 0.0 || limits.was_inside) {
        return;
    }
    let is_freed = !is_overrun(tick)
        && (push_along_ground(tick, &limits) || move_clear(tick, &limits) || try_crouch(tick));
    if is_freed {
        tick.body.pin = None;
    } else {
        squeeze(tick, &limits);
    }
}

/// Follows the solid that pins the body. A shuttle that has gone right through it will come back,
/// and until then the body is held, so that it is never let out on the far side.
fn is_overrun(tick: &mut TickState) -> bool {
    let (world, capsule) = (tick.context.world, tick.capsule());
    let Some(pin) = &mut tick.body.pin else { return false };
    pin.depth += world.shift_at(pin.solid, capsule.base).dot(pin.normal);
    let is_pin = |contact: &Contact| contact.solid == pin.solid;
    pin.overran |=
        tick.probe.near.nearest(&capsule, -capsule.radius * CORE_DEPTH, is_pin).is_some();
    pin.overran && pin.depth > SLOP && world.is_shuttle(pin.solid)
}

fn limits(tick: &mut TickState) -> PushLimits {
    let (world, capsule) = (tick.context.world, tick.capsule());
    let mut limits = PushLimits::default();
    let mut platform = None;
    if let Some((solid, point)) = tick.body.carrier()
        && let Some(shift) = world.shift(solid)
    {
        limits.carried = shift.transform_point3(point) - point;
        limits.fastest = limits.carried.length().max(f64::MIN_POSITIVE);
        tick.turned = yaw_of(shift.transform_vector3(DVec3::Z).xz());
        platform = Some(solid);
    }
    for collider in tick.probe.near.moving().filter(|collider| !collider.is_dynamic) {
        let Some(shift) = world.shift(collider.solid) else { continue };
        // Seen from the solid, the body starts where it would be had it moved along with it.
        let along = shift.transform_point3(capsule.base) - capsule.base;
        let start = capsule.moved(along);
        limits.fastest = limits.fastest.max(along.length());
        limits.was_inside |= collider.gap(&start, 0.0) < -2.0 * SKIN;
        if platform == Some(collider.solid) {
            continue;
        }
        let relative = limits.carried - along;
        let path = start.bounds().swept(relative);
        collider.sweeps(&start, relative, &path, &mut 1.0, &mut |Hit { fraction, contact }| {
            // A face too steep to stand on pushes like a wall, and lifts nothing.
            let is_steep = contact.normal.y > 0.0 && !tick.probe.is_walkable(contact.normal);
            let push = if is_steep { flat(contact.normal).normalize() } else { contact.normal };
            let offset = contact.normal.dot(along + relative * fraction) / contact.normal.dot(push);
            limits.faces.add(
                push,
                offset,
                limits.faces.nearest(limits.carried).unwrap_or_default(),
            );
            if limits.pusher.is_none_or(|last| !contact.wins_tie(&last)) {
                limits.pusher = Some(contact);
            }
            1.0
        });
    }
    limits
}

/// A wall pushes a body along static ground as if it walked there, up steps too.
fn push_along_ground(tick: &mut TickState, limits: &PushLimits) -> bool {
    let before = (tick.body, tick.stepped, tick.base_velocity);
    let (Mode::Ground(support), Some(push)) = (tick.body.mode, limits.faces.nearest(DVec3::ZERO))
    else {
        return false;
    };
    let sideways = flat(push).length() > push.y.abs();
    if !sideways
        || limits.carried != DVec3::ZERO
        || push.length() > tick.tuning.capsule_radius / 4.0
    {
        return false;
    }
    ground::walk(tick, support, flat(push) * push.length_squared() / flat(push).length_squared());
    let clear = stance::fits(tick, tick.body.stance);
    if clear {
        tick.refresh_probe();
    } else {
        (tick.body, tick.stepped, tick.base_velocity) = before;
    }
    clear
}

/// Makes the move nearest to the platform's that is clear of everything, if there is one.
fn move_clear(tick: &mut TickState, limits: &PushLimits) -> bool {
    let carried = limits.carried * free_fraction(tick, limits.carried, 0.5);
    let push =
        depenetration::push_out(tick.context.world, tick.capsule(), limits.faces.clone(), carried);
    let stays_ahead =
        |push: DVec3| tick.body.pin.is_none_or(|pin| (push - carried).dot(pin.normal) > -SKIN);
    // Once the solid has stopped, any short way out will do.
    let reach = if limits.fastest > 0.0 {
        MAX_EJECT_RATIO * limits.fastest + SKIN / 10.0
    } else {
        tick.tuning.capsule_radius / 2.0
    };
    let Some(push) = push.filter(|&push| {
        push.distance(carried) <= reach
            && stays_ahead(push)
            && free_fraction(tick, push, 0.25) == 1.0
    }) else {
        return false;
    };
    tick.displace(push);
    if let (Mode::Air(flight), Some(pusher)) = (tick.body.mode, limits.pusher) {
        let speed = tick.velocity_at(&pusher) - tick.base_velocity;
        let behind = (speed - tick.body.velocity).dot(pusher.normal);
        match tick.probe.landing(tick.body.feet, &pusher).filter(|_| behind > 0.0) {
            Some(support) => {
                landing::land(tick, &flight, support);
                ground::walk(tick, support, flat(tick.base_velocity) * tick.dt);
            }
            None => {
                let is_steep = pusher.normal.y > 0.0 && !tick.probe.is_walkable(pusher.normal);
                let gain = if is_steep { flat(pusher.normal).normalize() } else { pusher.normal };
                tick.body.velocity += gain * (speed - tick.body.velocity).dot(gain).max(0.0);
                tick.pushed = push;
            }
        }
    }
    true
}

fn try_crouch(tick: &mut TickState) -> bool {
    let stance = std::mem::replace(&mut tick.body.stance, Stance::Crouched);
    let limits = limits(tick);
    let ducked = stance != Stance::Crouched && move_clear(tick, &limits);
    if !ducked {
        tick.body.stance = stance;
    }
    ducked
}

/// With nowhere to go, the body is held against static geometry, and the moving solid overlaps it.
fn squeeze(tick: &mut TickState, limits: &PushLimits) {
    let push =
        limits.faces.nearest(limits.carried).unwrap_or_default().clamp_length_max(limits.fastest);
    if !limits.was_inside && tick.body.pin.is_none_or(|pin| !pin.overran) {
        let fraction = free_fraction(tick, push, 1.0);
        tick.displace(push * fraction);
        let platform = if let Mode::Ground(support) = tick.body.mode {
            Some((support.solid, DVec3::Y))
        } else {
            None
        };
        let pusher = limits.pusher.map(|pusher| (pusher.solid, pusher.normal)).or(platform);
        let pin = |(solid, normal)| Pin {
            solid,
            normal,
            depth: push.dot(normal) * (1.0 - fraction),
            overran: false,
        };
        tick.body.pin = tick.body.pin.or(pusher.map(pin));
    }
    if !tick.body.is_grounded() {
        tick.start_falling();
    }
    (tick.body.velocity, tick.base_velocity, tick.body.root_motion) =
        (DVec3::ZERO, DVec3::ZERO, None);
    (tick.body.squeezed, tick.carried_velocity) = (true, DVec3::ZERO);
    tick.events.push(Event::Squeezed);
}

/// Moves a squeezed body by the length of `motion`, along the face that pins it, so that it stays on its side of that.
pub(super) fn slide_squeezed(tick: &mut TickState, motion: DVec3) {
    let Some(pin) = tick.body.pin else { return };
    let across =
        if flat(pin.normal).length() < SLOP { DVec3::ZERO } else { flat(pin.normal).normalize() };
    let along = (motion - across * motion.dot(across)).normalize_or_zero() * motion.length();
    tick.displace(along * free_fraction(tick, along, 1.0));
}

/// The fraction of `motion` that is clear of static solids, with the radius scaled by `thickness`.
fn free_fraction(tick: &TickState, motion: DVec3, thickness: f64) -> f64 {
    let whole = tick.capsule();
    let capsule = Capsule { radius: whole.radius * thickness, ..whole };
    let mut near = tick.context.world.near(capsule.bounds().swept(motion));
    near.retain(|collider| !collider.is_moving && !collider.is_dynamic);
    near.sweep(&capsule, motion).map_or(1.0, |hit| hit.fraction)
}
