//! Returning to the last checkpoint after falling out of the world.

use super::{Event, Placement, depenetration, tick::TickState};

/// A body on the ground this close to a checkpoint remembers it, in metres.
const CHECKPOINT_REACH: f64 = 2.5;

/// A body this far below the lowest solid respawns, in metres.
const KILL_DEPTH: f64 = 30.0;

/// How far a body can fall before it returns to its checkpoint.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub enum KillPlane {
    /// 30 m below the lowest static solid.
    #[default]
    BelowTheLevel,
    /// At this height.
    At(f64),
    /// It never returns.
    None,
}

pub(super) fn remember_checkpoint(tick: &mut TickState) {
    let squared = |at: &&Placement| at.feet.distance_squared(tick.body.feet);
    let in_reach = tick
        .context
        .checkpoints
        .iter()
        .filter(|at| squared(at) <= CHECKPOINT_REACH * CHECKPOINT_REACH);
    if tick.floor().is_some()
        && let Some(nearest) = in_reach.min_by(|a, b| squared(a).total_cmp(&squared(b)))
    {
        tick.body.checkpoint = *nearest;
    }
}

pub(super) fn respawn_if_fallen(tick: &mut TickState) {
    let checkpoint = tick.body.checkpoint;
    let height = match tick.context.kill_plane {
        KillPlane::BelowTheLevel => {
            tick.context.world.lowest().unwrap_or(checkpoint.feet.y) - KILL_DEPTH
        }
        KillPlane::At(height) => height,
        KillPlane::None => return,
    };
    if tick.body.feet.y < height {
        tick.body = tick.body.moved_to(checkpoint, tick.context);
        (tick.base_velocity, tick.carried_velocity) = Default::default();
        tick.command = tick.command.with_facing(checkpoint.yaw);
        tick.events.push(Event::Respawn);
        // A platform may be passing through the checkpoint.
        tick.refresh_probe();
        depenetration::depenetrate(tick);
    }
}
