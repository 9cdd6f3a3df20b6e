//! Moving solids: being carried by one, pushed by one, and squeezed by one.
//!
//! Solids already stand where they end this tick. The body first makes the least move that keeps
//! it on its deck and clear of them, and the rest of the tick treats them as still.

use glam::{DVec3, Vec3Swizzles};

use serde::{Deserialize, Serialize};

use super::{Event, Mode, SKIN, Stance, ground, landing, stance, tick::Tick, unstick};
use crate::{
    collision::{Capsule, Contact, GRAZE, Planes, SolidId},
    math::{flat, yaw_of},
};

/// A body squirts out of a narrowing gap at up to this many times the speed that it closes at.
/// Anything faster is a squeeze.
const SQUIRT: f64 = 4.0;

/// A solid this share of the radius inside a body has reached its core.
const CORE: f64 = 0.5;

/// The solid that squeezes a body, and from which side.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(super) struct Pin {
    solid: SolidId,
    /// The way that it pushes.
    normal: DVec3,
    /// How far it has gone on since the body could go no further, in metres.
    depth: f64,
    /// It has reached the body's core, so overlap no longer says which side the body is on.
    overran: bool,
}

impl Pin {
    pub fn is_sound(&self) -> bool {
        self.normal.is_normalized() && self.depth.abs() < 100.0
    }
}

/// What the moving solids ask of a body in this tick.
#[derive(Default)]
struct Demands {
    /// The move that keeps it on its deck.
    carried: DVec3,
    /// The faces that it must stay ahead of.
    faces: Planes,
    /// The last of those faces.
    pusher: Option<Contact>,
    /// The furthest that any of the solids moved near it.
    fastest: f64,
    /// It was inside one of them before they moved.
    buried: bool,
}

pub(super) fn carry_and_push(tick: &mut Tick) {
    let was_squeezed = std::mem::take(&mut tick.body.squeezed);
    let demands = demands(tick);
    if !was_squeezed && (demands.fastest == 0.0 || demands.buried) {
        return;
    }
    let is_freed =
        !is_overrun(tick) && (walk_ahead(tick, &demands) || give_way(tick, &demands) || duck(tick));
    if is_freed {
        tick.body.pin = None;
    } else {
        squeeze(tick, &demands);
    }
}

/// Follows the solid that pins the body. A shuttle that has gone right through it will come back,
/// and until then the body is held, so that it is never let out on the far side.
fn is_overrun(tick: &mut Tick) -> bool {
    let (world, capsule) = (tick.context.world, tick.capsule());
    let Some(pin) = &mut tick.body.pin else { return false };
    pin.depth += world.came_by(pin.solid, capsule.base).dot(pin.normal);
    pin.overran |= tick
        .feeler
        .near
        .contacts(&capsule, -capsule.radius * CORE)
        .any(|contact| contact.solid == pin.solid);
    pin.overran && pin.depth > GRAZE && world.is_shuttle(pin.solid)
}

fn demands(tick: &mut Tick) -> Demands {
    let (world, capsule, feet) = (tick.context.world, tick.capsule(), tick.body.feet);
    let mut demands = Demands::default();
    let mut deck = None;
    if let Mode::Ground(support) = tick.body.mode
        && let Some(shift) = world.shift(support.solid)
    {
        let underfoot = feet.with_y(support.height);
        demands.carried = shift.transform_point3(underfoot) - underfoot;
        demands.fastest = demands.carried.length().max(f64::MIN_POSITIVE);
        tick.turned = yaw_of(shift.transform_vector3(DVec3::Z).xz());
        deck = Some(support.solid);
    }
    for piece in tick.feeler.near.moving() {
        let Some(shift) = world.shift(piece.solid) else { continue };
        // Seen from the solid, the body starts where it would be had it moved along with it.
        let along = shift.transform_point3(capsule.base) - capsule.base;
        let start = capsule.moved(along);
        demands.fastest = demands.fastest.max(along.length());
        demands.buried |= piece.contact(&start).gap < -2.0 * SKIN;
        let relative = demands.carried - along;
        if deck != Some(piece.solid)
            && let Some((share, contact)) = piece.sweep(&start, relative, 1.0)
        {
            // A face too steep to stand on pushes like a wall, and lifts nothing.
            let is_steep = contact.normal.y > 0.0 && !tick.feeler.is_walkable(contact.normal);
            let way = if is_steep { flat(contact.normal).normalize() } else { contact.normal };
            demands
                .faces
                .add(way, contact.normal.dot(along + relative * share) / contact.normal.dot(way));
            demands.pusher = Some(contact);
        }
    }
    demands
}

/// A wall pushes a body along still ground as if it walked there, up steps too.
fn walk_ahead(tick: &mut Tick, demands: &Demands) -> bool {
    let before = (tick.body, tick.stepped, tick.deck);
    let (Mode::Ground(support), Some(way)) = (tick.body.mode, demands.faces.nearest(DVec3::ZERO))
    else {
        return false;
    };
    let sideways = flat(way).length() > way.y.abs();
    if !sideways
        || demands.carried != DVec3::ZERO
        || way.length() > tick.tuning.capsule_radius / 4.0
    {
        return false;
    }
    ground::walk(tick, support, flat(way) * way.length_squared() / flat(way).length_squared());
    let clear = stance::fits(tick, tick.body.stance);
    if clear {
        tick.look_around();
    } else {
        (tick.body, tick.stepped, tick.deck) = before;
    }
    clear
}

/// Makes the move nearest to the deck's that is clear of everything, if there is one.
fn give_way(tick: &mut Tick, demands: &Demands) -> bool {
    let carried = demands.carried * free_share(tick, demands.carried, 0.5);
    let way = unstick::push_out(tick.context.world, tick.capsule(), demands.faces.clone(), carried);
    let stays_ahead =
        |way: DVec3| tick.body.pin.is_none_or(|pin| (way - carried).dot(pin.normal) > -SKIN);
    // Once the solid has stopped, any short way out will do.
    let reach = if demands.fastest > 0.0 {
        SQUIRT * demands.fastest + SKIN / 10.0
    } else {
        tick.tuning.capsule_radius / 2.0
    };
    let Some(way) = way.filter(|&way| {
        way.distance(carried) <= reach && stays_ahead(way) && free_share(tick, way, 0.25) == 1.0
    }) else {
        return false;
    };
    tick.displace(way);
    if let (Mode::Air(flight), Some(pusher)) = (tick.body.mode, demands.pusher) {
        let speed = tick.context.world.came_by(pusher.solid, pusher.point) / tick.dt;
        let behind = (speed - tick.body.velocity).dot(pusher.normal);
        match tick.feeler.landing(tick.body.feet, &pusher).filter(|_| behind > 0.0) {
            Some(support) => {
                landing::land(tick, &flight, support);
                ground::walk(tick, support, flat(tick.deck) * tick.dt);
            }
            None => {
                let is_steep = pusher.normal.y > 0.0 && !tick.feeler.is_walkable(pusher.normal);
                let gain = if is_steep { flat(pusher.normal).normalize() } else { pusher.normal };
                tick.body.velocity += gain * (speed - tick.body.velocity).dot(gain).max(0.0);
                tick.pushed = way;
            }
        }
    }
    true
}

fn duck(tick: &mut Tick) -> bool {
    let stance = std::mem::replace(&mut tick.body.stance, Stance::Crouched);
    let demands = demands(tick);
    let ducked = stance != Stance::Crouched && give_way(tick, &demands);
    if !ducked {
        tick.body.stance = stance;
    }
    ducked
}

/// With nowhere to go, the body is held against what is still, and the moving solid overlaps it.
fn squeeze(tick: &mut Tick, demands: &Demands) {
    let way = demands
        .faces
        .nearest(demands.carried)
        .unwrap_or_default()
        .clamp_length_max(demands.fastest);
    if !demands.buried && tick.body.pin.is_none_or(|pin| !pin.overran) {
        let share = free_share(tick, way, 1.0);
        tick.displace(way * share);
        let deck = if let Mode::Ground(support) = tick.body.mode {
            Some((support.solid, DVec3::Y))
        } else {
            None
        };
        let pusher = demands.pusher.map(|pusher| (pusher.solid, pusher.normal)).or(deck);
        let pin = |(solid, normal)| Pin {
            solid,
            normal,
            depth: way.dot(normal) * (1.0 - share),
            overran: false,
        };
        tick.body.pin = tick.body.pin.or(pusher.map(pin));
    }
    if !tick.body.is_grounded() {
        tick.take_to_air();
    }
    (tick.body.velocity, tick.deck, tick.body.root_motion) = (DVec3::ZERO, DVec3::ZERO, None);
    tick.body.squeezed = true;
    tick.events.push(Event::Squeezed);
}

/// The share of `motion` that passes through nothing still, for a share of the body's thickness.
fn free_share(tick: &Tick, motion: DVec3, thickness: f64) -> f64 {
    let whole = tick.capsule();
    let capsule = Capsule { radius: whole.radius * thickness, ..whole };
    let mut near = tick.context.world.near(capsule.bounds().swept(motion));
    near.retain(|piece| !piece.is_moving && !piece.is_loose);
    near.sweep(&capsule, motion).map_or(1.0, |hit| hit.share)
}
