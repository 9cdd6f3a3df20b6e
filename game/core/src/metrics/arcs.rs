//! The jumps that can be made from a place in a level.

use glam::DVec3;

use super::trials::{Pace, run};
use crate::{
    collision::World,
    math::{heading, level},
    movement::{Body, Button, Event, Loadout, Placement, step},
};

/// An edge is looked for this many metres ahead. With none, the jump is from the place itself.
const RUN_UP: f64 = 15.0;

/// A fall is followed for this many metres.
const LONGEST_FALL: f64 = 12.0;

/// A way of jumping.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Leap {
    /// At a walk, from the last tick on the ground.
    Walk,
    /// The same at a sprint.
    Sprint,
    /// At a sprint, from the last tick of coyote time. There is none without an edge.
    LateSprint,
}

/// One jump.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Arc {
    /// Which.
    pub leap: Leap,
    /// The feet at each tick, from the take-off.
    pub path: Vec<DVec3>,
    /// Where it comes down, if it does.
    pub landing: Option<DVec3>,
    /// Whether it comes down, if at all, over a step's height below where it set out.
    pub falls: bool,
}

/// The arcs of a body that passes `from` at full speed, and jumps at the first edge ahead.
pub fn arcs(world: &World, loadout: &Loadout, from: Placement) -> Vec<Arc> {
    let (context, way) = (loadout.context(world), heading(from.yaw));
    let floor = world.floor_below(from.feet + DVec3::Y * 0.5, 3.0).unwrap_or(from.feet.y);
    let standing = Body::at(Placement { feet: from.feet.with_y(floor), ..from }, &context);
    let arc = |(leap, pace): (Leap, Pace)| {
        let start = standing.with_velocity(level(way) * pace.speed(&loadout.tuning));
        let (ahead, jump) = (pace.toward(way), pace.toward(way).with(Button::Jump));
        let can_jump = |body: &Body| {
            step(body, &jump, &context).events.iter().any(|it| matches!(it, Event::Jump { .. }))
        };
        let ticks = context.rate.ticks_in(RUN_UP / pace.speed(&loadout.tuning)) as usize;
        let on_foot = run(start, ahead, &context).take_while(Body::is_grounded).take(ticks);
        let on_foot: Vec<_> = [start].into_iter().chain(on_foot).collect();
        let edge = on_foot.last().copied().filter(|_| on_foot.len() <= ticks);
        let take_off = match leap {
            Leap::LateSprint => run(edge?, ahead, &context)
                .take_while(|it| !it.is_grounded() && can_jump(it))
                .last()?,
            _ => Some(edge.unwrap_or(start)).filter(can_jump)?,
        };
        let level = edge.unwrap_or(start).feet.y;
        let mut arc = Arc { leap, path: vec![take_off.feet], landing: None, falls: true };
        for body in run(take_off, jump, &context).take_while(|it| it.feet.y > level - LONGEST_FALL)
        {
            arc.path.push(body.feet);
            if body.is_grounded() {
                (arc.landing, arc.falls) =
                    (Some(body.feet), body.feet.y < level - loadout.tuning.step_height);
                break;
            }
        }
        Some(arc)
    };
    let leaps =
        [(Leap::Walk, Pace::Walk), (Leap::Sprint, Pace::Sprint), (Leap::LateSprint, Pace::Sprint)];
    leaps.into_iter().filter_map(arc).collect()
}
