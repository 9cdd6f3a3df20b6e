//! The jump arcs from a position in a level.

use footwork_controller::{
    collision::World,
    math::{heading, level},
    movement::{Body, Button, Event, Loadout, Placement, step},
};
use glam::DVec3;

use super::trials::{Gait, run};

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

/// One jump.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Arc {
    /// The kind of jump.
    pub leap: Leap,
    /// The feet at each tick, from the take-off.
    pub path: Vec<DVec3>,
    /// Where it lands, if it does.
    pub landing: Option<DVec3>,
    /// Whether it never lands, or lands more than a step's height below its start.
    pub falls: bool,
}

/// The arcs of a body that passes `from` at full speed, and jumps at the first edge ahead.
pub fn arcs(world: &World, loadout: &Loadout, from: Placement) -> Vec<Arc> {
    let (context, direction) = (loadout.context(world), heading(from.yaw));
    let floor = world.floor_below(from.feet + DVec3::Y * 0.5, 3.0).unwrap_or(from.feet.y);
    let standing = Body::at(Placement { feet: from.feet.with_y(floor), ..from }, &context);
    let arc = |(leap, gait): (Leap, Gait)| {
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
        let mut arc = Arc { leap, path: vec![take_off.feet], landing: None, falls: true };
        for body in
            run(take_off, jump, &context).take_while(|it| it.feet.y > edge_height - LONGEST_FALL)
        {
            arc.path.push(body.feet);
            if body.is_grounded() {
                (arc.landing, arc.falls) =
                    (Some(body.feet), body.feet.y < edge_height - loadout.tuning.step_height);
                break;
            }
        }
        Some(arc)
    };
    let leaps =
        [(Leap::Walk, Gait::Walk), (Leap::Sprint, Gait::Sprint), (Leap::LateSprint, Gait::Sprint)];
    leaps.into_iter().filter_map(arc).collect()
}
