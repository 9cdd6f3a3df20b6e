//! Client-side prediction of the player's own body, and reconciliation with the server.

use std::{collections::VecDeque, sync::Arc};

use footwork_controller::{
    character::Character,
    clock::TickRate,
    collision::World,
    math::flat,
    movement,
    movement::{Body, Button, Context, Crowd, Events, Loadout},
};
use glam::DVec3;

use super::props::PropTracks;
use crate::{
    PlayerId, REDUNDANT_COMMANDS,
    contact::{SeenPlayers, put_prop},
    net_level::NetLevel,
    protocol::{Input, MAX_INPUT_PROPS, Prop, Teleport},
};

/// The most ticks that are remembered, and so replayed.
pub(super) const HISTORY_TICKS: usize = 360;

/// An input names the dynamic bodies that came within this many metres of the body, or within this many
/// more than its reach if it tried to pick one up.
const PROP_MARGIN: f64 = 1.0;

/// A body this close to another player is touching them, in metres.
const TOUCHING: f64 = 0.02;

/// What is needed to build a movement context for any tick.
pub(super) struct SimContext<'a> {
    pub world: &'a mut World,
    pub net_level: &'a NetLevel,
    pub loadout: &'a Loadout,
    pub crowd: &'a mut Crowd,
    pub props: &'a mut PropTracks,
    /// The other players in the newest snapshot.
    pub seen: &'a Arc<SeenPlayers>,
    /// How many ticks behind the player's own the dynamic bodies are interpolated.
    pub delay: f64,
}

impl SimContext<'_> {
    /// The level in `tick`, with nobody else in it.
    pub fn at(&mut self, tick: u64) -> Context<'_> {
        self.world.pose_platforms(tick, TickRate::default());
        self.loadout.context(self.world)
    }

    /// The level as it was last posed, with the other players round a body.
    fn among(&mut self, seen: &SeenPlayers, player: (PlayerId, &Body), tick: u64) -> Context<'_> {
        let mut context =
            self.loadout.context(self.world).with_checkpoints(&self.net_level.checkpoints);
        context.others = Some(seen.around(player, tick, (self.world, context.tuning), self.crowd));
        context
    }

    /// The dynamic bodies that may have affected a step, nearest first.
    fn props_near(&self, [before, after]: [&Body; 2], tick: u64, is_reaching: bool) -> Vec<Prop> {
        let abilities = self.loadout.abilities.as_ref().filter(|_| is_reaching);
        let margin = DVec3::splat(PROP_MARGIN + abilities.map_or(0.0, |it| it.carry_reach));
        let [from, to] = [before, after].map(|it| it.stance.capsule(it.feet, &self.loadout.tuning));
        let (around, middle) =
            (from.bounds().union(to.bounds()).grown(margin), to.bounds().center());
        let floors = self.seen.floors_near(around, tick, (self.world, &self.loadout.tuning));
        let near = self.props.poses().filter_map(|(_, prop)| {
            let bounds = self.world.bounds_of(prop.solid)?;
            // What it carries matters most, and what it or a player near it stands on.
            let is_held = [before.carrying(), after.last_ground().filter(|_| after.is_grounded())]
                .contains(&Some(prop.solid))
                || floors.contains(&prop.solid);
            let distance = middle.clamp(bounds.min, bounds.max).distance(middle);
            (is_held || bounds.intersects(&around))
                .then_some((distance * f64::from(!is_held), prop))
        });
        let mut near: Vec<_> = near.collect();
        near.sort_by(|a, b| a.0.total_cmp(&b.0));
        near.into_iter().map(|it| it.1).take(MAX_INPUT_PROPS).collect()
    }
}

#[derive(Clone, Debug)]
struct HistoryEntry {
    input: Input,
    seen: Arc<SeenPlayers>,
    after: Body,
}

#[derive(Clone, Debug)]
pub(super) struct Prediction {
    pub id: PlayerId,
    pub character: Character,
    /// The last tick that was predicted.
    pub tick: u64,
    /// The body at the start of that tick, after any teleport.
    pub before: Body,
    /// These two go with the next tick.
    pub teleport: Option<Teleport>,
    pub actions: u64,
    /// The newest valid body that the server has sent.
    pub confirmed: Body,
    /// Whether the last tick ended against another player.
    pub is_touching: bool,
    /// Up to and including `tick`.
    history: VecDeque<HistoryEntry>,
    missed_in_a_row: u32,
}

impl Prediction {
    pub fn new(id: PlayerId, character: Character, tick: u64) -> Self {
        let body = *character.body();
        Self {
            id,
            character,
            tick,
            before: body,
            teleport: None,
            actions: 0,
            confirmed: body,
            is_touching: false,
            history: VecDeque::new(),
            missed_in_a_row: 0,
        }
    }

    /// Runs the next tick. `drive` must give the character exactly one command.
    pub fn play(
        &mut self,
        sim: &mut SimContext,
        drive: impl FnOnce(&mut Character, &Context) -> Events,
    ) -> Events {
        let (net_level, teleport, seen) = (sim.net_level, self.teleport.take(), sim.seen.clone());
        self.tick += 1;
        let context = sim.at(self.tick);
        if let Some(body) = teleport
            .and_then(|it| net_level.travel(self.character.body(), it, (self.id, &seen), &context))
        {
            self.character = Character::new(body, &context);
        }
        self.before = *self.character.body();

        let (player, tuning) = ((self.id, &self.before), &sim.loadout.tuning);
        let others = seen.around(player, self.tick, (sim.world, tuning), sim.crowd);
        sim.props.advance(self.tick, self.tick as f64 - sim.delay, sim.world, others);
        let earlier = self.history.back().map_or(&[][..], |it| &it.input.props);
        sim.props.poses().for_each(|(body, prop)| put_prop(sim.world, &prop, body.centre, earlier));

        let context = sim.among(&seen, player, self.tick);
        let events = drive(&mut self.character, &context);
        let (after, command) = (*self.character.body(), self.character.command());
        self.is_touching = is_touching(&after, &context);
        let input = Input {
            command,
            teleport,
            actions: std::mem::take(&mut self.actions),
            snapshot_age: self.tick.saturating_sub(seen.tick).try_into().unwrap_or(u8::MAX),
            props: sim.props_near(
                [&self.before, &after],
                self.tick,
                command.buttons.has(Button::Interact),
            ),
        };
        sim.props.act(self.tick, (&after, &sim.loadout.tuning), &events);
        self.history.push_back(HistoryEntry { input, seen, after });
        self.history.drain(..self.history.len().saturating_sub(HISTORY_TICKS));
        self.missed_in_a_row = 0;
        events
    }

    /// Runs a tick that it is too late to send, as the server will have. The player's presses wait.
    pub fn miss(&mut self, sim: &mut SimContext) {
        let (count, teleport) = (self.missed_in_a_row + 1, self.teleport.take());
        let actions = std::mem::take(&mut self.actions);
        let last = Input { command: self.character.command(), ..Input::default() };
        self.play(sim, |character, context| character.tick(&last.invented(count).command, context));
        (self.missed_in_a_row, self.teleport, self.actions) = (count, teleport, actions);
    }

    /// The latest inputs, and the tick of the first of them.
    pub fn latest(&self) -> (u64, Vec<Input>) {
        let skipped = self.history.len().saturating_sub(REDUNDANT_COMMANDS);
        let inputs: Vec<_> =
            self.history.iter().skip(skipped).map(|entry| entry.input.clone()).collect();
        (self.tick + 1 - inputs.len() as u64, inputs)
    }

    /// Compares the server's body for a tick with the prediction. If they differ, it replays the
    /// later ticks, with no events, and returns how far that moved the current body.
    pub fn reconcile(&mut self, tick: u64, server_body: Body, sim: &mut SimContext) -> Option<f64> {
        let later = usize::try_from(self.tick.checked_sub(tick)?).ok()?;
        let index = self.history.len().checked_sub(later + 1)?;
        let was_predicted = self.history[index].after == server_body;
        self.confirmed = (was_predicted || server_body.is_valid()).then_some(server_body)?;
        if was_predicted {
            return None;
        }
        self.history[index].after = server_body;
        let (mut body, net_level) = (server_body, sim.net_level);
        let mut earlier = self.history[index].input.props.clone();
        for (tick, entry) in (tick + 1..).zip(self.history.iter_mut().skip(index + 1)) {
            let (input, context) = (&entry.input, sim.at(tick));
            body = input
                .teleport
                .and_then(|it| net_level.travel(&body, it, (self.id, &entry.seen), &context))
                .unwrap_or(body);
            for dynamic in &net_level.dynamic_bodies {
                let prop = input.props.iter().find(|it| it.solid == dynamic.solid);
                prop.into_iter()
                    .for_each(|prop| put_prop(sim.world, prop, dynamic.centre, &earlier));
            }
            let context = sim.among(&entry.seen, (self.id, &body), tick);
            body = movement::step(&body, &input.command, &context).body;
            (entry.after, earlier) = (body, input.props.clone());
        }
        let moved = self.character.body().feet.distance(body.feet);
        self.character.correct(body, &sim.at(self.tick));
        Some(moved)
    }
}

fn is_touching(body: &Body, context: &Context) -> bool {
    let capsule = body.stance.capsule(body.feet, context.tuning);
    let around = capsule.bounds().grown(flat(DVec3::splat(TOUCHING)));
    let mut near = context.others.into_iter().flat_map(|others| others.near(around));
    near.any(|other| {
        flat(other.feet - body.feet).length() < capsule.radius + other.radius + TOUCHING
    })
}
