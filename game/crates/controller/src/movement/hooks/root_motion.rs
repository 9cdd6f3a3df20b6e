//! Root motion: a move that replaces input for a time, and collides like any other.

use glam::{DAffine3, DVec2, DVec3, Vec3Swizzles};
use serde::{Deserialize, Serialize};

use super::has_line_of_sight;
use crate::{
    math::{flat, level, yaw_of, yaw_turn},
    movement::{
        Body, Event, Mode, Stat, TIME_TOLERANCE, air, ground, slide, substep, tick::TickState,
    },
    schema::described,
};

/// No root motion is faster than this, in m/s.
const MAX_SPEED: f64 = 200.0;

/// A path is kept as this many straight steps.
const PATH_STEPS: usize = 12;

/// A move-to that is deflected by this much has hit a wall, in metres.
const DEFLECTED: f64 = 1e-3;

/// A hit reaches this far ahead of the capsule, in metres, and 60 degrees to either side.
const HIT_REACH: f64 = 0.15;
const HIT_CONE_COS: f64 = 0.5;

described! {
    /// Part of a root motion, in seconds from its start.
    #[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
    #[serde(deny_unknown_fields)]
    pub struct Window {
        /// When it opens.
        pub from: f64 ["s", 0.0..=10.0],
        /// When it closes.
        pub to: f64 ["s", 0.0..=10.0],
    }
}

impl Window {
    fn is_open(&self, time: f64) -> bool {
        self.from < time - TIME_TOLERANCE && time - TIME_TOLERANCE <= self.to
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
enum Source {
    Force(DVec2),
    MoveTo(DVec2),
    Path(MotionPath),
    /// A force that also moves a downed body.
    Drag(DVec2),
}

/// A path, in little enough space to be copied with the body on every tick.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
struct MotionPath {
    /// The move in each equal part of its time, in millimetres to the left and ahead.
    steps: [[i16; 2]; PATH_STEPS],
    yaw: f32,
}

impl MotionPath {
    /// The (x, z) offset in the world after `fraction` of its time.
    fn offset(&self, fraction: f64) -> DVec2 {
        let part = |(index, step): (u8, &[i16; 2])| {
            DVec2::from(step.map(f64::from))
                * (fraction * PATH_STEPS as f64 - f64::from(index)).clamp(0.0, 1.0)
        };
        let local: DVec2 = (0..).zip(&self.steps).map(part).sum();
        (yaw_turn(self.yaw.into()) * level(local / 1000.0)).xz()
    }
}

/// A horizontal move that replaces input. It leaves no extra speed behind.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct RootMotion {
    source: Source,
    seconds: f64,
    elapsed: f64,
    invulnerable: Window,
    hit: Window,
}

impl RootMotion {
    /// Holds a velocity, given as (x, z). It slides along walls, and gravity still acts.
    pub fn force(velocity: DVec2, seconds: f64) -> Self {
        Self::new(Source::Force(velocity), seconds)
    }

    /// Moves straight to an (x, z) position. It does not fall over a drop, and ends at any wall.
    /// On a moving platform, the position moves with the platform.
    pub fn move_to(target: DVec2, seconds: f64) -> Self {
        Self::new(Source::MoveTo(target), seconds)
    }

    /// Follows a path, as of an animation clip. It slides along walls, and gravity still acts.
    ///
    /// `offset` gives the (left, ahead) distance from the start after each fraction of the time, and
    /// `yaw` says which way is ahead. The path is kept as 12 straight steps of up to 32 m.
    pub fn along(offset: impl Fn(f64) -> DVec2, yaw: f64, seconds: f64) -> Self {
        let millimetres = |step: usize| (offset(step as f64 / PATH_STEPS as f64) * 1000.0).round();
        let steps =
            std::array::from_fn(|it| (millimetres(it + 1) - millimetres(it)).as_i16vec2().into());
        Self::new(Source::Path(MotionPath { steps, yaw: yaw as f32 }), seconds)
    }

    /// Like [`Self::force`], but it also moves a body that is downed. It keeps a capsule with its ragdoll.
    #[doc(hidden)]
    pub fn drag(velocity: DVec2, seconds: f64) -> Self {
        Self::new(Source::Drag(velocity), seconds)
    }

    #[doc(hidden)]
    pub fn is_a_path(&self) -> bool {
        matches!(self.source, Source::Path(_))
    }

    #[doc(hidden)]
    pub fn is_a_drag(&self) -> bool {
        matches!(self.source, Source::Drag(_))
    }

    fn new(source: Source, seconds: f64) -> Self {
        Self {
            source,
            seconds,
            elapsed: 0.0,
            invulnerable: Window::default(),
            hit: Window::default(),
        }
    }

    /// Makes the body invulnerable for part of it.
    #[must_use]
    pub fn invulnerable(self, window: Window) -> Self {
        Self { invulnerable: window, ..self }
    }

    /// Makes it hit the first character or dynamic body that it meets during `window`.
    #[must_use]
    pub fn hitting(self, window: Window) -> Self {
        Self { hit: window, ..self }
    }

    /// Whether it is a dodge or a blink rather than a run, and so too fast to animate footsteps.
    #[doc(hidden)]
    pub fn is_evasive(&self) -> bool {
        matches!(self.source, Source::MoveTo(_)) || self.invulnerable.to > self.invulnerable.from
    }

    /// Moves its target with a moving platform, whose surface is at `height`.
    pub(in crate::movement) fn shift_target(&mut self, shift: &DAffine3, height: f64) {
        match &mut self.source {
            Source::MoveTo(target) => {
                *target = shift.transform_point3(level(*target).with_y(height)).xz();
            }
            Source::Path(path) => path.yaw += yaw_of(shift.transform_vector3(DVec3::Z).xz()) as f32,
            Source::Force(_) | Source::Drag(_) => {}
        }
    }

    /// The velocity that it asks for in the next tick.
    #[doc(hidden)]
    pub fn velocity(&self, feet: DVec3, dt: f64) -> DVec3 {
        let velocity = match self.source {
            Source::Force(velocity) | Source::Drag(velocity) => velocity,
            Source::MoveTo(target) => (target - feet.xz()) / (self.seconds - self.elapsed).max(dt),
            Source::Path(path) => {
                let [from, to] =
                    [0.0, dt].map(|it| path.offset((self.elapsed + it) / self.seconds));
                (to - from) / dt
            }
        };
        if velocity.is_finite() { level(velocity.clamp_length_max(MAX_SPEED)) } else { DVec3::ZERO }
    }
}

impl Body {
    /// Starts a root motion in the next tick, in place of any other. It takes the body off a wall.
    pub fn start_root_motion(&mut self, motion: RootMotion) {
        self.root_motion = Some(motion);
    }

    /// The root motion that is moving it, if any.
    pub fn root_motion(&self) -> Option<&RootMotion> {
        self.root_motion.as_ref()
    }

    /// Whether a root motion's invulnerable window is open.
    pub fn is_invulnerable(&self) -> bool {
        self.root_motion.is_some_and(|motion| motion.invulnerable.is_open(motion.elapsed))
    }

    /// Whether a root motion's hit window is open, and has not hit anything yet.
    pub fn is_hitting(&self) -> bool {
        self.root_motion.is_some_and(|motion| motion.hit.is_open(motion.elapsed))
    }
}

/// One tick of `motion`, in place of running or flying.
pub(in crate::movement) fn apply_root_motion(tick: &mut TickState, mut motion: RootMotion) {
    let velocity = motion.velocity(tick.body.feet + tick.uncarried() * tick.dt, tick.dt);
    tick.body.velocity = velocity.with_y(tick.body.velocity.y);
    let steers = tick.command.wish() != DVec2::ZERO;
    tick.command = tick.command.without_input();
    if !tick.body.is_grounded() {
        tick.start_falling();
    }
    tick.refresh_probe();
    let arrived = match (motion.source, tick.body.mode) {
        (Source::MoveTo(_), _) => move_straight(tick, velocity * tick.dt),
        (_, Mode::Air(flight)) => {
            air::fly(tick, flight);
            true
        }
        _ => {
            move_horizontally(tick, velocity * tick.dt, tick.dt);
            true
        }
    };
    // A jump from the very end of a dodge would clear gaps that no run could.
    if let Mode::Air(flight) = &mut tick.body.mode {
        flight.coyote = 0.0;
    }

    motion.elapsed += tick.dt;
    if motion.hit.is_open(motion.elapsed) && hit(tick, velocity) {
        motion.hit = Window::default();
    }
    tick.body.root_motion = Some(motion);
    if !arrived || motion.elapsed >= motion.seconds - TIME_TOLERANCE {
        end(tick, steers);
    }
}

/// Ends any root motion and stops the body, or slows it to a walk if there is move input.
pub(super) fn end(tick: &mut TickState, steers: bool) {
    let body = &mut tick.body;
    if body.root_motion.take().is_none() {
        return;
    }
    let walk = tick.tuning.walk_speed * body.stat(Stat::MoveSpeed);
    let left = flat(body.velocity).clamp_length_max(if steers { walk } else { 0.0 });
    body.velocity = left.with_y(if body.is_grounded() { 0.0 } else { body.velocity.y });
}

/// Returns how far the body went, relative to its platform.
fn move_horizontally(tick: &mut TickState, motion: DVec3, seconds: f64) -> DVec3 {
    let (start, with_platform) = (tick.body.feet, tick.uncarried() * seconds);
    match tick.body.mode {
        Mode::Ground(support) if support.crease.is_none() => ground::walk(tick, support, motion),
        Mode::Air(flight) => {
            tick.body.velocity.y = 0.0;
            if let Some(touchdown) = slide::slide(tick, motion + with_platform) {
                crate::movement::landing::land_and_continue(tick, &flight, &touchdown);
            }
        }
        _ => drop(slide::slide(tick, motion)),
    }
    tick.body.feet - start - with_platform
}

/// Moves in substeps, to stop at a wall rather than slide along it. `false` if it hit one.
fn move_straight(tick: &mut TickState, motion: DVec3) -> bool {
    let substeps =
        (motion.length() / (substep::MAX_LENGTH * tick.tuning.capsule_radius)).ceil().max(1.0);
    (0..substeps as u32).all(|_| {
        let moved = move_horizontally(tick, motion / substeps, tick.dt / substeps);
        flat(moved).distance(motion / substeps) < DEFLECTED
    })
}

fn hit(tick: &mut TickState, velocity: DVec3) -> bool {
    let (ahead, capsule) = (velocity.normalize_or_zero(), tick.capsule());
    tick.refresh_probe_by(HIT_REACH);
    let near = &tick.probe.near;
    let struck = near.nearest(&capsule, HIT_REACH, |contact| {
        let axis = contact.point + contact.normal * (capsule.radius + contact.gap);
        (contact.is_dynamic || contact.is_character())
            && -contact.normal.dot(ahead) > HIT_CONE_COS
            && has_line_of_sight(near, axis, contact)
    });
    let Some(contact) = struck else { return false };
    tick.events.push(Event::Hit {
        solid: contact.is_dynamic.then_some(contact.solid),
        point: contact.point,
        velocity,
    });
    true
}
