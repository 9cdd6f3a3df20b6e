//! The stage of the step that starts, runs and ends movement modes.

use super::{ActiveMode, Mover, active::ModeName};
use crate::{
    math::flat,
    movement::{Event, Flight, Mode, SKIN, tick::TickState},
};

/// A body that leaves a mode on a floor stands on it, unless it is rising off it faster than this, in m/s.
const LIFT_OFF: f64 = 0.5;

/// Returns whether a mode has spent the tick.
pub(in crate::movement) fn advance(tick: &mut TickState) -> bool {
    let (modes, before) = (tick.context.modes, tick.body.mode);
    if modes.is_empty() && before.custom().is_none() {
        return false;
    }
    let is_free = tick.body.root_motion.is_none() && !tick.events.contains(&Event::Launch);
    let mut mover = Mover::new(tick);
    let running = before.custom().and_then(|it| Some((modes.named(it.name())?, it.state)));
    let started = modes
        .iter()
        .take_while(|it| is_free && running.is_none_or(|(mode, _)| it.priority() > mode.priority()))
        .find_map(|mode| Some((mode, mode.start(&mover)?)));

    if let Some((mode, state)) = started.or(running).filter(|_| is_free) {
        mover.platform.take_if(|_| started.is_some());
        mover.catch_up();
        if let Some(state) = mode.step(&state, &mut mover) {
            let Mover { platform, holds_facing, .. } = mover;
            let name = ModeName(mode.name());
            tick.body.mode = Mode::Custom(ActiveMode { name, state, platform, holds_facing });
            (tick.body.jump_waiting, tick.body.sprinting) = (None, false);
            return true;
        }
        // One that began and ended in this tick leaves no other trace.
        if started.is_some() && before.custom().is_none() && mover.has_moved {
            mover.tick.events.push(Event::ModeStart(mode.name()));
            mover.tick.events.push(Event::ModeEnd(mode.name()));
        }
    }
    if before.custom().is_some() || mover.has_moved || mover.has_jumped {
        end(&mut mover);
    }
    // One mode may lead straight to another, as from a ladder into water.
    if before.custom().is_some() && !mover.has_moved && !mover.has_jumped {
        return advance(tick);
    }
    if !mover.has_moved {
        modes.iter().for_each(|mode| mover.tick.command = mode.steer(&mover));
    }
    mover.has_moved
}

/// Puts the body on the floor that it touches, or else in the air.
fn end(mover: &mut Mover) {
    let velocity = mover.velocity();
    let floor = mover
        .resting()
        .filter(|it| !mover.has_jumped && velocity.y < it.support.rise(velocity) + LIFT_OFF);
    if let Some(rest) = floor {
        mover.tick.stepped += rest.feet_height - mover.tick.body.feet.y;
        mover.tick.body.feet.y = rest.feet_height;
        mover.ride(Some(rest.support.solid));
        mover.tick.body.velocity = flat(mover.velocity());
    }
    let tick = &mut *mover.tick;
    let falling = Flight::falling_from(tick.body.feet.y - SKIN);
    tick.body.mode = match (floor, tick.body.mode) {
        (Some(rest), _) => Mode::Ground(rest.support),
        // One that has walked off an edge has its coyote time.
        (None, Mode::Air(flight)) if !mover.has_jumped => Mode::Air(flight),
        (None, _) => Mode::Air(Flight { leapt: mover.has_jumped, ..falling }),
    };
    tick.refresh_probe();
}

/// Adds the events for a change of mode since `before`, whatever caused it.
pub(in crate::movement) fn announce(tick: &mut TickState, before: &Mode) {
    before.changes_to(&tick.body.mode).for_each(|event| tick.events.push(event));
}

impl Mode {
    /// The [`MovementMode`](super::MovementMode) that this is, if it is one.
    pub fn custom(&self) -> Option<&ActiveMode> {
        if let Self::Custom(active) = self { Some(active) } else { None }
    }

    /// The `ModeEnd` and `ModeStart` events of a change from this mode to `next`.
    #[doc(hidden)]
    pub fn changes_to(&self, next: &Self) -> impl Iterator<Item = Event> + use<> {
        let [was, is] = [self, next].map(|mode| mode.custom().map(ActiveMode::name));
        let events = [was.map(Event::ModeEnd), is.map(Event::ModeStart)];
        events.into_iter().flatten().filter(move |_| was != is)
    }
}
