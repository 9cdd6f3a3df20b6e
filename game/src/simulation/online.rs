//! What a character's scripts have done to it, as a server sends it and as a client plays it.

use footwork_animation::{Gaze, LAYERS, PackedClip};
use footwork_controller::{character::Character as CharacterState, movement::Event};
use footwork_net::protocol::ScriptState;
use fyrox::{
    core::pool::Handle,
    scene::{graph::Graph, node::Node},
};

use super::{SceneCharacter, Simulation};
use crate::{Animation, Character, scripts::AnimationCommand};

/// A ragdoll blends into the clip that the server plays next in this many seconds.
const RECLAIM_SECONDS: f64 = 0.45;

impl Simulation {
    pub(crate) fn character(&self, node: Handle<Node>) -> Option<&SceneCharacter> {
        self.characters.iter().find(|it| it.node == node)
    }

    pub(crate) fn character_mut(&mut self, node: Handle<Node>) -> Option<&mut SceneCharacter> {
        self.characters.iter_mut().find(|it| it.node == node)
    }
}

impl SceneCharacter {
    /// Shows a state that a server has given it, in place of stepping it.
    pub(crate) fn follow_server(
        &mut self,
        character: &CharacterState,
        gaze: Gaze,
        events: &[Event],
    ) {
        self.character.clone_from(character);
        self.remote_gaze = Some(gaze);
        self.unreported_events.extend(events);
    }

    pub(crate) fn script_state(&self, graph: &Graph) -> ScriptState {
        ScriptState {
            clips: self.animator.as_ref().map(|it| it.animator.packed_clips()).unwrap_or_default(),
            is_ragdoll: self.is_ragdoll(),
            value: graph[self.node].try_get_script::<Character>().map_or(0, |it| it.replicated),
        }
    }

    /// Plays what has changed since `before`.
    pub(crate) fn play_script_state(
        &self,
        graph: &mut Graph,
        before: ScriptState,
        now: ScriptState,
    ) {
        let node = &mut graph[self.node];
        node.try_get_script_mut::<Character>().into_iter().for_each(|it| it.replicated = now.value);
        let Some((script, rig)) = node.try_get_script_mut::<Animation>().zip(self.rig()) else {
            return;
        };
        match (before.is_ragdoll, now.is_ragdoll) {
            (false, true) => script.start_ragdoll(Default::default()),
            (true, false) => script.reclaim_skeleton(RECLAIM_SECONDS),
            _ => {}
        }
        for ((layer, before), now) in LAYERS.into_iter().zip(before.clips).zip(now.clips) {
            let request = now.and_then(|it| it.request(layer, rig));
            // The player's own scripts have played their clip already, with no wait for the server.
            let is_predicted = self.player.is_some()
                && script.clip_on(layer) == request.as_ref().map(|it| it.clip());
            match request {
                _ if before == now || is_predicted => {}
                Some(request) => script.commands.push(AnimationCommand::Play(request)),
                // It may have started another since.
                None if self.player.is_some() && before.is_some_and(PackedClip::ends_by_itself) => {
                }
                None => script.stop(layer),
            }
        }
    }
}
