//! Telling a character's scripts what has happened, and playing its sounds.

use footwork_animation::{Underfoot, sound_cues::SoundCue};
use footwork_camera::View;
use footwork_controller::{
    collision::SolidId,
    glam::{DVec3, Vec3Swizzles},
    movement::{Event, Mode},
};
use fyrox::{
    core::pool::Handle,
    graph::SceneGraph,
    scene::{graph::Graph, node::Node, sound::SoundBufferResource},
};

use super::{LocalPlayer, SceneCharacter, Simulation};
use crate::{
    Animation, Character, CharacterMessage, FootstepMessage, LiveLevel, Movement, SurfacePatch,
    level::lineage,
    scripts::{CharacterState, PlayerState},
};

/// What a character's events and state can refer to.
#[derive(Default)]
pub(super) struct Surroundings<'a> {
    live: Option<&'a LiveLevel>,
    characters: Vec<CharacterAt>,
    world_tick: u64,
}

struct CharacterAt {
    node: Handle<Node>,
    feet: DVec3,
}

impl Simulation {
    /// Gives each character's scripts its body, and its events and footsteps since the last call.
    /// It also plays their sounds.
    pub fn report(&mut self, graph: &mut Graph) {
        let at =
            |it: &SceneCharacter| CharacterAt { node: it.node, feet: it.character.body().feet };
        let around = Surroundings {
            live: Some(&self.live),
            characters: self.characters.iter().map(at).collect(),
            world_tick: self.world_tick,
        };
        self.characters.iter_mut().for_each(|it| it.report(graph, &around));
    }
}

impl Surroundings<'_> {
    fn collider_of(&self, solid: SolidId) -> Option<Handle<Node>> {
        self.live?.collider_of(solid)
    }
}

impl SceneCharacter {
    pub(super) fn report(&mut self, graph: &mut Graph, around: &Surroundings) {
        let (character, events) = (self.node, std::mem::take(&mut self.unreported_events));
        let footsteps = self.animator.as_mut().map(|it| it.take_footsteps()).unwrap_or_default();
        if let Some(Animation { clips, .. }) = graph[character].try_get_script_mut() {
            self.animator.iter_mut().for_each(|it| it.collect_clips(clips));
            clips.publish();
        }
        for step in &footsteps {
            let is_on_floor = matches!(step.on, Underfoot::Floor(_));
            let sample =
                self.ground(around).filter(|_| is_on_floor).and_then(|it| footstep_on(graph, it));
            self.sounds.play(graph, character, SoundCue::of_step(step), sample);
        }
        for cue in events.iter().filter_map(SoundCue::of_event) {
            self.sounds.play(graph, character, cue, None);
        }

        let state = self.state(&graph[character], around);
        let node = &mut graph[character];
        if let Some(pose) = node.try_get_script_mut::<Animation>().and_then(|it| it.pose.as_mut()) {
            pose.footsteps =
                footsteps.iter().rev().take(pose.footsteps.capacity()).rev().copied().collect();
        }
        let Some(script) = node.try_get_script_mut::<Movement>() else { return };
        script.event_nodes = events.iter().map(|event| self.node_of(event, around)).collect();
        let messages = events.iter().zip(&script.event_nodes);
        script.outbox = (
            messages.map(|(&event, &other)| CharacterMessage { character, event, other }).collect(),
            footsteps.into_iter().map(|footstep| FootstepMessage { character, footstep }).collect(),
        );
        (script.events, script.state.0) = (events, Some(state));
    }

    fn state(&self, node: &Node, around: &Surroundings) -> CharacterState {
        let mut body = *self.character.body();
        let with_collider = |solid: &mut SolidId| Some((*solid, around.collider_of(*solid)?));
        let player = |LocalPlayer { controller, .. }: &LocalPlayer| PlayerState {
            look: *controller.look(),
            is_third_person: controller.view() == View::ThirdPerson,
        };
        let command = node.try_get_script::<Character>().and_then(|script| script.command);
        CharacterState {
            colliders: body.solids_mut().filter_map(with_collider).collect(),
            body,
            world_tick: around.world_tick,
            node_position: self.node_position.into(),
            command,
            faces_travel: command.is_some_and(|it| it.faces_travel()),
            player: self.player.as_ref().map(player),
        }
    }

    /// The collider that it stands on.
    fn ground(&self, around: &Surroundings) -> Option<Handle<Node>> {
        let Mode::Ground(support) = self.character.body().mode else { return None };
        around.collider_of(support.solid)
    }

    fn node_of(&self, event: &Event, around: &Surroundings) -> Option<Handle<Node>> {
        match *event {
            Event::Push { solid, .. }
            | Event::Hit { solid: Some(solid), .. }
            | Event::PickUp { solid }
            | Event::Drop { solid }
            | Event::Throw { solid, .. } => around.collider_of(solid),
            Event::Hit { point, .. } => {
                // The point is on the side of a character, so the feet below it are the nearest.
                let others = around
                    .characters
                    .iter()
                    .filter(|it| it.node != self.node && it.feet.y <= point.y);
                let distance = |it: &&CharacterAt| {
                    it.feet.xz().distance(point.xz()) + 0.1 * (point.y - it.feet.y)
                };
                others.min_by(|a, b| distance(a).total_cmp(&distance(b))).map(|it| it.node)
            }
            Event::Land { .. } | Event::HardLand | Event::FallDamage { .. } | Event::Downed => {
                around.collider_of(self.character.body().last_ground()?)
            }
            _ => None,
        }
    }
}

/// The sound that a collider's surface has for a footstep, if it has one of its own.
fn footstep_on(graph: &Graph, collider: Handle<Node>) -> Option<SoundBufferResource> {
    let mut lineage = lineage(graph, graph.try_get_node(collider).ok()?);
    (*lineage.find_map(|it| it.try_get_script::<SurfacePatch>())?.footstep).clone()
}
