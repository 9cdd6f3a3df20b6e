//! A character that is simulated elsewhere and only drawn here: another player, or a ghost.

use footwork_animation::Gaze;
use footwork_controller::{
    character::Character,
    collision::World,
    movement::{Context, Event},
};
use fyrox::{
    core::{algebra::Vector2, pool::Handle},
    graph::SceneGraph,
    resource::model::{ModelResource, ModelResourceExtension},
    scene::{graph::Graph, node::Node},
    script::ScriptTrait,
};

use super::{SceneCharacter, animator::CharacterAnimator, report::Surroundings};
use crate::{CameraMode, Sounds};

/// An animated instance of a player's prefab, for a character that is simulated somewhere else.
pub struct RemoteCharacter(SceneCharacter);

impl RemoteCharacter {
    /// Adds an instance of `prefab` to the scene, without its camera and its `Character` script.
    pub fn new(prefab: &ModelResource, graph: &mut Graph, name: &str, world: &World) -> Self {
        let model = prefab.data_ref();
        let root = model.get_scene().graph.get_root();
        let (node, _) =
            ModelResource::instantiate_from(prefab.clone(), &model, root, graph, &mut |_, _| {});
        graph[node].set_name(name);
        let camera = graph[node].try_get_script::<CameraMode>().map(|script| *script.camera);
        if let Some(camera) = camera.filter(|&camera| graph.is_valid_handle(camera)) {
            graph.remove_node(camera);
        }
        remove_script::<crate::Character>(graph, node);
        graph.update_hierarchical_data_for_descendants(node);
        Self(SceneCharacter::new(graph, &graph[node], world))
    }

    /// Makes it silent and see-through. An `opacity` of 1 is solid.
    #[cfg_attr(not(feature = "gym"), allow(dead_code))]
    pub(crate) fn make_ghost(&mut self, graph: &mut Graph, opacity: f64) {
        remove_script::<Sounds>(graph, self.0.node);
        self.0.opacity = opacity;
    }

    /// Adds events for the next [`show`](Self::show) to play sounds for and pass on to scripts.
    #[cfg_attr(not(feature = "net"), allow(dead_code))]
    pub(crate) fn add_events(&mut self, events: &[Event]) {
        self.0.unreported_events.extend(events);
    }

    /// Draws it `blend` of the way through the last tick of `character`.
    pub fn show(
        &mut self,
        graph: &mut Graph,
        character: &Character,
        blend: f64,
        gaze: Gaze,
        context: &Context,
    ) {
        let Self(shown) = self;
        CharacterAnimator::follow(&mut shown.animator, graph, shown.node);
        shown.character.clone_from(character);
        let skeleton = shown.animator.as_mut().map(|animator| {
            // Its body is not simulated here, so a clip's root motion has nothing to move.
            animator.obey(graph, shown.node, &mut character.body().clone(), context.tuning);
            animator.animate(character, blend, gaze, context);
            animator.pose_between(1.0)
        });
        shown.move_nodes(graph, &character.pose(blend), skeleton, None, Vector2::zeros());
        shown.sounds.follow(graph, shown.node);
        shown.report(graph, &Surroundings::default());
    }

    /// Removes its nodes from the scene.
    pub fn remove(self, graph: &mut Graph) {
        graph.remove_node(self.0.node);
    }
}

fn remove_script<S: ScriptTrait>(graph: &mut Graph, node: Handle<Node>) {
    // A removed script keeps its index until the engine's next update.
    let is_it =
        |&index: &usize| graph[node].script(index).is_some_and(|it| it.cast::<S>().is_some());
    let script = (0..graph[node].script_count()).find(is_it);
    script.into_iter().for_each(|index| graph[node].remove_script(index));
}
