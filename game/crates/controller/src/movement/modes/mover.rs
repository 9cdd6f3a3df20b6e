//! What a mode can do to the body.

use glam::DVec3;

use crate::{
    collision::{Planes, SolidId},
    math::{flat, wrap_degrees},
    movement::{Button, Event, Mode, Stance, ground, stance, tick::TickState},
};

/// No mode moves a body faster than this, in m/s.
const MAX_SPEED: f64 = 200.0;

/// A body in the middle of a tick, as a [`MovementMode`](super::MovementMode) sees it.
///
/// Velocities and motions are relative to the body's moving platform, which has already carried it.
/// Nothing here can put the body inside a solid.
pub struct Mover<'t, 'a> {
    pub(super) tick: &'t mut TickState<'a>,
    pub(super) platform: Option<SolidId>,
    pub(super) holds_facing: bool,
    pub(super) has_moved: bool,
    pub(super) has_jumped: bool,
}

impl<'t, 'a> Mover<'t, 'a> {
    pub(super) fn new(tick: &'t mut TickState<'a>) -> Self {
        let platform = tick.body.mode.custom().and_then(|active| active.platform);
        Self { tick, platform, holds_facing: false, has_moved: false, has_jumped: false }
    }

    /// Sets the velocity. That moves nothing by itself: call [`Self::slide`] or [`Self::walk`].
    pub fn set_velocity(&mut self, velocity: DVec3) {
        self.tick.body.velocity = limited(velocity, MAX_SPEED);
    }

    /// Moves the body by `motion`, sliding along whatever it meets. The velocity loses its part into
    /// those surfaces. Returns how far the body went.
    pub fn slide(&mut self, motion: DVec3) -> DVec3 {
        self.has_moved = true;
        let (start, motion) = (self.tick.body.feet, limited(motion, MAX_SPEED * self.tick.dt));
        let planes = self.collide_and_slide(motion);
        self.tick.body.velocity = planes.nearest(self.tick.body.velocity).unwrap_or_default();
        self.tick.body.feet - start
    }

    /// Moves the body by a horizontal `motion` as walking does, over slopes, steps and moving platforms.
    /// The velocity follows the ground, and pads and checkpoints act. Returns `false` if there was no
    /// floor, or the body has left it.
    pub fn walk(&mut self, motion: DVec3) -> bool {
        let Some(rest) = self.resting() else { return false };
        let (motion, tick) = (limited(flat(motion), MAX_SPEED * self.tick.dt), &mut *self.tick);
        (self.has_moved, tick.body.feet.y) = (true, rest.feet_height);
        tick.refresh_probe_by(motion.length());
        ground::walk(tick, rest.support, motion);
        let Mode::Ground(support) = tick.body.mode else {
            (self.platform, tick.walked_on) = (None, None);
            return false;
        };
        (self.platform, tick.walked_on) = (Some(support.solid), Some(support));
        tick.base_velocity = tick.velocity_of(&support);
        tick.carried_velocity = tick.base_velocity;
        true
    }

    /// Has a solid or a zone carry the body from now on, as a moving platform does. With `None` the body
    /// keeps the last platform's velocity, as in a jump.
    pub fn ride(&mut self, platform: Option<SolidId>) {
        if std::mem::replace(&mut self.platform, platform) != platform
            && let Some(solid) = platform
        {
            self.tick.change_platform(self.velocity_of(solid) + self.tick.base_velocity);
            self.catch_up();
        }
    }

    /// Crouches or stands. Returns `false`, and changes nothing, if there is no room.
    pub fn set_stance(&mut self, stance: Stance) -> bool {
        let fits = stance == self.tick.body.stance || stance::fits(self.tick, stance);
        if fits {
            self.tick.body.stance = stance;
        }
        fits
    }

    /// Faces a yaw for this tick, whatever the command says. The player's view stays free.
    pub fn face(&mut self, yaw: f64) {
        if yaw.is_finite() {
            (self.tick.body.facing, self.holds_facing) = (wrap_degrees(yaw), true);
        }
    }

    /// Jumps at `velocity`, using up any press of the button. End the mode after this.
    pub fn jump(&mut self, velocity: DVec3) {
        self.set_velocity(velocity);
        self.has_jumped = true;
        self.tick.command.buttons = self.tick.command.buttons.without(Button::Jump);
        self.tick.events.push(Event::Jump { coyote: false, buffered: false });
    }

    /// Tells the game's scripts of one of the mode's [`EVENTS`](super::MovementMode::EVENTS).
    pub fn emit(&mut self, event: &'static str) {
        self.tick.events.push(Event::Custom(event));
    }

    /// Moves the body by whatever part of its platform's motion has not moved it yet.
    pub(super) fn catch_up(&mut self) {
        let behind = self.tick.uncarried() * self.tick.dt;
        self.tick.carried_velocity = self.tick.base_velocity;
        if behind != DVec3::ZERO {
            self.collide_and_slide(behind);
            self.tick.refresh_probe();
        }
    }

    /// Returns the faces that it met.
    fn collide_and_slide(&mut self, motion: DVec3) -> Planes {
        let tick = &mut *self.tick;
        tick.refresh_probe_by(motion.length());
        let (mut planes, mut heading, mut time_left) = (Planes::default(), motion, 1.0);
        for _ in 0..Planes::MAX_ITERATIONS {
            let hit = tick.probe.near.sweep(&tick.capsule(), heading * time_left);
            tick.body.feet += heading * (time_left * hit.map_or(1.0, |hit| hit.fraction));
            let Some(hit) = hit else { break };
            time_left *= 1.0 - hit.fraction;
            planes.add(hit.contact.normal, 0.0, heading);
            heading = planes.nearest(motion).unwrap_or_default();
        }
        planes
    }
}

fn limited(vector: DVec3, length: f64) -> DVec3 {
    if vector.length().is_finite() { vector.clamp_length_max(length) } else { DVec3::ZERO }
}
