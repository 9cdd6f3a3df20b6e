//! Returning to the last checkpoint after falling out of the world.

use super::{Body, Event, tick::Tick};

/// A body on the ground this close to a checkpoint remembers it, in metres.
const CHECKPOINT_REACH: f64 = 2.5;

/// A body this far below the lowest solid is lost, in metres.
const LOST_DEPTH: f64 = 30.0;

pub(super) fn remember_checkpoint(tick: &mut Tick) {
    let feet = tick.body.feet;
    let in_reach = |at: &&super::Placement| {
        at.feet.distance_squared(feet) <= CHECKPOINT_REACH * CHECKPOINT_REACH
    };
    if tick.body.is_grounded()
        && let Some(checkpoint) = tick.context.checkpoints.iter().find(in_reach)
    {
        tick.body.checkpoint = *checkpoint;
    }
}

pub(super) fn return_if_lost(tick: &mut Tick) {
    let checkpoint = tick.body.checkpoint;
    let lowest = tick.context.world.lowest().unwrap_or(checkpoint.feet.y);
    if tick.body.feet.y < lowest - LOST_DEPTH {
        tick.body = Body::at(checkpoint, tick.context);
        tick.events.push(Event::Respawn);
    }
}
