//! A mannequin that is only drawn here: another player, or a ghost.

use footwork_core::{animation::Gaze, character::Character, movement::Context};
use fyrox::{
    core::{algebra::Vector2, pool::Handle},
    graph::SceneGraph,
    resource::model::{ModelResource, ModelResourceExtension},
    scene::{graph::Graph, node::Node},
    script::ScriptTrait,
};

use super::{actor::Actor, puppet::Puppet};
use crate::CameraMode;

pub(super) struct Extra(pub Actor);

impl Extra {
    /// A player's prefab, less what would make it a character of this game's, or its eyes and ears.
    pub fn new(prefab: &ModelResource, graph: &mut Graph, name: &str, context: &Context) -> Self {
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
        Self(Actor::new(graph, &graph[node], context.world))
    }

    /// Draws it `blend` of the way through the character's last tick.
    pub fn show(
        &mut self,
        graph: &mut Graph,
        character: &Character,
        blend: f64,
        gaze: Gaze,
        context: &Context,
    ) {
        let Self(actor) = self;
        Puppet::follow(&mut actor.puppet, graph, actor.node);
        actor.character.clone_from(character);
        let figure = actor.puppet.as_mut().map(|puppet| {
            puppet.animate(character, blend, gaze, context);
            puppet.take_figure(1.0)
        });
        actor.show(graph, &character.pose(blend), figure, None, Vector2::zeros());
    }
}

pub(super) fn remove_script<S: ScriptTrait>(graph: &mut Graph, node: Handle<Node>) {
    // One that has been removed keeps its place until the engine's next update.
    let is_it =
        |&index: &usize| graph[node].script(index).is_some_and(|it| it.cast::<S>().is_some());
    let script = (0..graph[node].script_count()).find(is_it);
    script.into_iter().for_each(|index| graph[node].remove_script(index));
}
