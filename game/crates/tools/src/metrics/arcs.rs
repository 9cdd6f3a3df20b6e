//! The jump arcs from a position in a level.

use footwork_controller::{
    collision::World,
    math::{heading, level},
    movement::{Body, Button, Event, Loadout, Placement, step},
};
use glam::DVec3;

use super::{
    flight::{AirJumps, air_jumps_used, fly},
    trials::{Gait, run},
};

/// An edge is looked for this many metres ahead. If there is none, the jump starts at once.
const RUN_UP: f64 = 15.0;

/// A fall is followed for this many metres.
const LONGEST_FALL: f64 = 12.0;

/// A kind of jump.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Leap {
    /// At a walk, from the last tick on the ground.
    Walk,
    /// At a sprint, from the last tick on the ground.
    Sprint,
    /// At a sprint, from the last tick of coyote time. It needs an edge.
    LateSprint,
}

/// How the jump button is used.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
#[doc(hidden)]
pub enum Technique {
    /// It is held, for one full jump.
    Held,
    /// It is let go of at once.
    Tap,
    /// It is pressed again for each air jump, timed to go furthest.
    AirJumps,
}

/// One jump.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Arc {
    /// The kind of jump.
    pub leap: Leap,
    #[doc(hidden)]
    pub technique: Technique,
    /// Where each air jump starts.
    #[doc(hidden)]
    pub air_jumps: Vec<DVec3>,
    /// The feet at each tick, from the take-off.
    pub path: Vec<DVec3>,
    /// Where it lands, if it does.
    pub landing: Option<DVec3>,
    /// Whether it never lands, or lands more than a step's height below its start.
    pub falls: bool,
}

/// The arcs of a body that passes `from` at full speed, and jumps at the first edge ahead.
/// A tuning with a `min_jump_height` adds a tap, and one with `air_jumps` a jump that uses them all.
pub fn arcs(world: &World, loadout: &Loadout, from: Placement) -> Vec<Arc> {
    let (context, direction) = (loadout.context(world), heading(from.yaw));
    let floor = world.floor_below(from.feet + DVec3::Y * 0.5, 3.0).unwrap_or(from.feet.y);
    let standing = Body::at(Placement { feet: from.feet.with_y(floor), ..from }, &context);
    let arc = |leap: Leap, technique: Technique| {
        let gait = if leap == Leap::Walk { Gait::Walk } else { Gait::Sprint };
        let start = standing.with_velocity(level(direction) * gait.speed(&loadout.tuning));
        let (ahead, jump) = (gait.toward(direction), gait.toward(direction).with(Button::Jump));
        let can_jump = |body: &Body| {
            step(body, &jump, &context).events.iter().any(|it| matches!(it, Event::Jump { .. }))
        };
        let ticks = context.rate.ticks_in(RUN_UP / gait.speed(&loadout.tuning)) as usize;
        let run_up = run(start, ahead, &context).take_while(Body::is_grounded).take(ticks);
        let run_up: Vec<_> = [start].into_iter().chain(run_up).collect();
        let edge = run_up.last().copied().filter(|_| run_up.len() <= ticks);
        let take_off = match leap {
            Leap::LateSprint => run(edge?, ahead, &context)
                .take_while(|it| !it.is_grounded() && can_jump(it))
                .last()?,
            _ => Some(edge.unwrap_or(start)).filter(can_jump)?,
        };
        let edge_height = edge.unwrap_or(start).feet.y;
        let (command, air_jumps) = match technique {
            Technique::Held => (ahead, AirJumps::Unused),
            Technique::Tap => (ahead.with(Button::CutJump), AirJumps::Unused),
            Technique::AirJumps => (ahead, AirJumps::Spread { landing: edge_height }),
        };
        let path = vec![take_off.feet];
        let mut arc =
            Arc { leap, technique, air_jumps: Vec::new(), path, landing: None, falls: true };
        let flight = fly(take_off, command, air_jumps, &context);
        for body in flight.take_while(|it| it.feet.y > edge_height - LONGEST_FALL) {
            if usize::from(air_jumps_used(&body)) > arc.air_jumps.len() {
                arc.air_jumps.extend(arc.path.last());
            }
            arc.path.push(body.feet);
            if body.is_grounded() {
                (arc.landing, arc.falls) =
                    (Some(body.feet), body.feet.y < edge_height - loadout.tuning.step_height);
                break;
            }
        }
        Some(arc)
    };
    let held = [Leap::Walk, Leap::Sprint, Leap::LateSprint].map(|leap| arc(leap, Technique::Held));
    let tap = loadout.tuning.min_jump_height.and_then(|_| arc(Leap::Walk, Technique::Tap));
    let furthest = (loadout.tuning.air_jumps > 0).then(|| {
        [Leap::LateSprint, Leap::Sprint].into_iter().find_map(|it| arc(it, Technique::AirJumps))
    });
    held.into_iter().chain([tap, furthest.flatten()]).flatten().collect()
}
