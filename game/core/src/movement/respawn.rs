//! Returning to the last checkpoint after falling out of the world.

use super::{Event, Placement, tick::Tick, unstick};

/// A body on the ground this close to a checkpoint remembers it, in metres.
const CHECKPOINT_REACH: f64 = 2.5;

/// A body this far below the lowest solid is lost, in metres.
const LOST_DEPTH: f64 = 30.0;

pub(super) fn remember_checkpoint(tick: &mut Tick) {
    let squared = |at: &&Placement| at.feet.distance_squared(tick.body.feet);
    let in_reach = tick
        .context
        .checkpoints
        .iter()
        .filter(|at| squared(at) <= CHECKPOINT_REACH * CHECKPOINT_REACH);
    if tick.body.is_grounded()
        && let Some(nearest) = in_reach.min_by(|a, b| squared(a).total_cmp(&squared(b)))
    {
        tick.body.checkpoint = *nearest;
    }
}

pub(super) fn return_if_lost(tick: &mut Tick) {
    let checkpoint = tick.body.checkpoint;
    let lowest = tick.context.world.lowest().unwrap_or(checkpoint.feet.y);
    if tick.body.feet.y < lowest - LOST_DEPTH {
        tick.body = tick.body.moved_to(checkpoint, tick.context);
        tick.command = tick.command.with_facing(checkpoint.yaw);
        tick.events.push(Event::Respawn);
        // A platform may be passing through the checkpoint.
        tick.look_around();
        unstick::leave_solids(tick);
    }
}
