//! Picking up, dropping and throwing a load. The physics engine holds it at [`Body::grip`].

use glam::DVec3;

use super::has_line_of_sight;
use crate::{
    collision::SolidId,
    math::{flat, heading, level, rotation},
    movement::{Body, Button, Event, Mode, Tuning, body::Load, tick::TickState},
};

/// A load is picked up within 60 degrees of the aim.
const PICKUP_CONE_COS: f64 = 0.5;

/// A load this far from the hands, perhaps stuck behind a wall, is dropped, in metres.
const DROP_DISTANCE: f64 = 2.5;

/// A throw goes this many degrees above the aim.
const LOFT: f64 = 12.0;

impl Body {
    /// The solid that it carries, if any.
    pub fn carrying(&self) -> Option<SolidId> {
        self.load.map(|load| load.solid)
    }

    /// Takes its load away, with no event.
    #[doc(hidden)]
    pub fn clear_load(&mut self) {
        self.load = None;
    }

    /// Where the middle of its load belongs, if it carries one.
    pub fn grip(&self, tuning: &Tuning) -> Option<DVec3> {
        let reach = self.load?.reach;
        let height = (self.stance.height(tuning) * 0.55).max(reach);
        Some(
            self.feet
                + DVec3::Y * height
                + level(heading(self.facing)) * (tuning.capsule_radius + reach),
        )
    }
}

pub(in crate::movement) fn handle_load(tick: &mut TickState) {
    let pressed = |button| tick.command.buttons.has(button);
    let Some(Load { solid, .. }) = tick.body.load else {
        return if pressed(Button::Interact) {
            pick_up(tick)
        };
    };
    let (aabb, grip) = (tick.context.world.bounds_of(solid), tick.body.grip(tick.tuning));
    let is_held =
        aabb.zip(grip).is_some_and(|(aabb, grip)| aabb.center().distance(grip) < DROP_DISTANCE);
    let event = match tick.context.abilities.filter(|_| is_held && !tick.body.is_downed()) {
        Some(abilities) if pressed(Button::Throw) => {
            let aim = rotation(tick.command.aim().x, -(tick.command.aim().y + LOFT).min(90.0), 0.0)
                .z_axis;
            Event::Throw {
                solid,
                velocity: tick.body.velocity + tick.base_velocity + aim * abilities.throw_speed,
            }
        }
        Some(_) if !pressed(Button::Drop) && !pressed(Button::Interact) => return,
        _ => Event::Drop { solid },
    };
    tick.body.load = None;
    tick.events.push(event);
    tick.refresh_probe();
}

fn pick_up(tick: &mut TickState) {
    let hands_are_free =
        matches!(tick.body.mode, Mode::Ground(_) | Mode::Air(_)) && tick.body.root_motion.is_none();
    let Some(abilities) = tick.context.abilities.filter(|_| hands_are_free) else { return };
    let (world, capsule) = (tick.context.world, tick.capsule());
    let (aim, chest) = (level(heading(tick.command.aim().x)), capsule.base.midpoint(capsule.top()));
    let near = world.near(capsule.bounds().grown(DVec3::splat(abilities.carry_reach)));
    let nearest = near.nearest(&capsule, abilities.carry_reach, |contact| {
        let is_ahead = -flat(contact.normal).normalize_or_zero().dot(aim) > PICKUP_CONE_COS;
        contact.is_dynamic
            && world.traits(contact.solid).carryable
            && is_ahead
            && has_line_of_sight(&near, chest, contact)
    });
    let Some(solid) = nearest.map(|contact| contact.solid) else { return };
    let Some(bounds) = world.bounds_of(solid) else { return };
    let reach = (bounds.max - bounds.min).min_element() * 0.75;
    tick.body.load = Some(Load { solid, speed: abilities.carry_speed, reach });
    tick.events.push(Event::PickUp { solid });
    tick.refresh_probe();
}
