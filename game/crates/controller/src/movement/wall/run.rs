//! One tick on a wall, and the ways off it.

use glam::DVec3;

use super::{
    Reason, WallReport, WallRun, WallTuning, dash,
    probe::{WallFace, WallProber},
};
use crate::{
    math::flat,
    movement::{
        Button, Event, Flight, Mode, SKIN, Stance, Stat, TIME_TOLERANCE, air, landing, slide,
        tick::TickState,
    },
};

/// A body within reach of its wall is drawn to it at this speed, in m/s.
const PULL_SPEED: f64 = 2.0;

/// A run that makes less than this fraction of its move has hit something.
const MIN_PROGRESS: f64 = 0.5;

pub(super) fn top_speed(tick: &TickState) -> f64 {
    tick.tuning.sprint_speed * tick.body.stat(Stat::MoveSpeed)
}

/// Counts down the peel window. Once it is over and the body has landed, forgets the last wall.
pub(in crate::movement) fn update_memory(tick: &mut TickState) {
    let left = tick.body.wall.peel_left - tick.dt;
    tick.body.wall.peel_left = if left > TIME_TOLERANCE { left } else { 0.0 };
    if tick.body.is_grounded() {
        let memory = &mut tick.body.wall;
        (memory.last, memory.first_height) = (memory.last.filter(|_| memory.peel_left > 0.0), None);
    }
}

pub(in crate::movement) fn run(tick: &mut TickState, mut run: WallRun) {
    // The wall tuning may have been removed in the middle of a run.
    let Some(wall) = tick.context.wall_run else {
        let flight = leave(tick, &run, 0.0, false);
        return air::fly(tick, flight);
    };
    if tick.command.buttons.has(Button::Jump) && tick.body.stat(Stat::JumpPower) > 0.0 {
        return jump_off(tick, wall, &run);
    }
    if tick.command.buttons.has(Button::Dodge) && dash::start(tick, wall, &run) {
        return;
    }
    let mut prober = WallProber::new(tick, wall, wall.lookahead);
    let held = check_wall(tick, wall, &run, &mut prober);
    let ended = match held {
        Ok(face) => {
            (run.normal, run.solid) = (face.normal, Some(face.solid));
            run.elapsed += tick.dt;
            let gap = face.distance - prober.touching_distance(face.lean);
            advance(tick, wall, &run, gap, face.lean).err()
        }
        Err(reason) => {
            let flight = leave(tick, &run, wall.peel_window, false);
            tick.events.push(Event::WallPeel { reason });
            air::fly(tick, flight);
            Some(reason)
        }
    };
    if ended.is_some() || tick.wall_report.is_none() {
        tick.wall_report =
            Some(WallReport { reason: ended, peeled: ended.is_some(), probes: prober.probes });
    }
}

/// The face beside the body, if the run goes on.
fn check_wall(
    tick: &TickState,
    wall: &WallTuning,
    run: &WallRun,
    prober: &mut WallProber,
) -> Result<WallFace, Reason> {
    if tick.body.stance == Stance::Crouched {
        return Err(Reason::Crouch);
    }
    if tick.command.wish() == glam::DVec2::ZERO || top_speed(tick) <= 0.0 {
        return Err(Reason::NoInput);
    }
    if run.elapsed >= wall.duration - TIME_TOLERANCE {
        return Err(Reason::Timeout);
    }
    let face = prober.contact(prober.origin, run.normal)?;
    if !prober.turn_allowed(face.normal, run.normal) {
        return Err(prober.fail(Reason::Corner));
    }
    prober.look_ahead(prober.origin, face, run.side, wall.lookahead).map(|()| face)
}

/// Moves along the wall. The run ends here if that reaches the floor or is blocked.
fn advance(
    tick: &mut TickState,
    wall: &WallTuning,
    run: &WallRun,
    gap: f64,
    lean: f64,
) -> Result<(), Reason> {
    let tangent = run.tangent();
    // Rising or sinking follows the wall's lean, and so is not slowed by it.
    let up = DVec3::Y - run.normal * lean;
    let before = tangent * flat(tick.body.velocity).length() + up * tick.body.velocity.y;
    let gain = tick.tuning.acceleration * tick.dt;
    let speed = before.dot(tangent) + (top_speed(tick) - before.dot(tangent)).clamp(-gain, gain);
    tick.body.velocity = tangent * speed + up * (before.y - wall.gravity * tick.dt);
    let motion = (before + tick.body.velocity) * (tick.dt / 2.0);

    let pull = run.normal * gap.clamp(0.0, PULL_SPEED * tick.dt);
    let (moved, touchdown) = slide::travel(tick, motion - pull, tick.dt);
    tick.body.mode = Mode::WallRun(*run);
    let blocked = moved.dot(tangent) < MIN_PROGRESS * motion.dot(tangent);
    if touchdown.is_none() && !blocked {
        // A facet's edge may have turned it a little, which must not slow it.
        tick.body.velocity = tangent * speed + DVec3::Y * tick.body.velocity.y;
        return Ok(());
    }
    let reason = if touchdown.is_some() { Reason::Floor } else { Reason::Lip };
    let flight = leave(tick, run, wall.peel_window, false);
    tick.events.push(Event::WallPeel { reason });
    if let Some(touchdown) = touchdown {
        landing::land_and_continue(tick, &flight, &touchdown);
    }
    Err(reason)
}

fn jump_off(tick: &mut TickState, wall: &WallTuning, run: &WallRun) {
    let power = tick.body.stat(Stat::JumpPower);
    let push = run.normal * wall.jump_out + DVec3::Y * tick.tuning.jump_speed;
    tick.body.velocity = flat(tick.body.velocity) + push * power;
    tick.body.jump_waiting = None;
    tick.events.push(Event::WallJump);
    let flight = leave(tick, run, wall.peel_window, true);
    tick.refresh_probe();
    air::fly(tick, flight);
}

/// Takes the body off the wall and into the air. A fall is measured from here.
pub(super) fn leave(tick: &mut TickState, run: &WallRun, peel_window: f64, leapt: bool) -> Flight {
    let flight = Flight { leapt, ..Flight::falling_from(tick.body.feet.y - SKIN) };
    (tick.body.wall.last, tick.body.wall.peel_left) = (Some(*run), peel_window);
    tick.body.mode = Mode::Air(flight);
    flight
}
