//! Tells players where those near them are about to be.
//!
//! Commands come a few ticks before they are due, so that jitter does not make them late. Running them on a copy
//! of each body takes those ticks off the time in which two players can walk into each other unawares.

use footwork_controller::{
    clock::TickRate,
    collision::World,
    movement::{self, Body, Command},
};

use super::{Server, player_slot::PlayerSlot};
use crate::{
    RATE,
    contact::SeenPlayers,
    protocol::{LOOK_AHEAD_TICKS, NextMove, PackedVelocity, Prop, RemoteSnapshot},
};

/// It is done for the players who are within this many metres of another.
const NEAR: f64 = 4.0;

/// A copy of a player's body, and the last command that it ran.
struct Trial<'a> {
    /// Their index among the snapshot's players.
    index: usize,
    slot: &'a PlayerSlot,
    body: Body,
    command: Command,
    seen: &'a SeenPlayers,
    props: Vec<Prop>,
}

impl Server {
    /// Sets the `next_move` of each of `remotes` that needs one.
    pub(super) fn look_ahead(&mut self, remotes: &mut [RemoteSnapshot], world: &mut World) {
        let (now, rate, loadout) = (self.tick, TickRate::default(), &self.rules.loadout);
        let feet: Vec<_> = remotes.iter().map(|it| it.remote_state.feet()).collect();
        let mut trials: Vec<_> = self
            .slots
            .values()
            .filter_map(|slot| {
                let index = remotes.iter().position(|it| it.id == slot.id)?;
                let near = feet.iter().filter(|it| it.distance_squared(feet[index]) < NEAR * NEAR);
                let is_wanted = remotes[index].behind == 0
                    && remotes[index].foothold.is_none()
                    && near.take(2).count() > 1;
                let (body, command) = (*slot.character.body(), slot.character.command());
                is_wanted.then(|| Trial {
                    index,
                    slot,
                    body,
                    command,
                    seen: slot.seen(),
                    props: slot.props.clone(),
                })
            })
            .collect();
        if trials.is_empty() {
            return;
        }
        let end = now + LOOK_AHEAD_TICKS;
        for tick in now + 1..=end {
            world.pose_platforms(tick, rate);
            for trial in &mut trials {
                let claims;
                (trial.command, trial.seen, claims) = match trial.slot.peek(tick) {
                    Some((input, seen)) => (input.command, seen, &input.props),
                    None => (trial.command.without_presses(), trial.seen, &trial.props),
                };
                trial.props = self.props.arrange(world, trial.body.feet, claims, &trial.props);
                let (mut context, player) = (loadout.context(world), (trial.slot.id, &trial.body));
                context.others = Some(trial.seen.around(
                    player,
                    tick,
                    (world, &loadout.tuning),
                    &mut self.crowd,
                ));
                trial.body = movement::step(&trial.body, &trial.command, &context).body;
                self.props.restore(world);
            }
        }
        world.pose_platforms(now, rate);
        for Trial { index, body, command, .. } in trials {
            let remote = &mut remotes[index];
            // Clients add what a moving platform does.
            let platform = remote.remote_state.platform().and_then(|it| world.motion(it));
            let uncarried = platform.map_or(body.feet, |motion| {
                let [now, end] = [now, end].map(|it| motion.at(it as f64 / RATE));
                (now * end.inverse()).transform_point3(body.feet)
            });
            remote.next_move = NextMove::of(uncarried - feet[index]);
            if remote.next_move.is_some() {
                remote.velocity = PackedVelocity::expected(&body, &command);
            }
        }
    }
}
