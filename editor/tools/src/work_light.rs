//! A sun to edit by, for a section or a prefab that has no light of its own.

use fyrox::{
    core::{
        algebra::{UnitQuaternion, Vector3},
        pool::Handle,
    },
    graph::SceneGraph,
    scene::{
        base::BaseBuilder,
        graph::Graph,
        light::{BaseLightBuilder, directional::DirectionalLightBuilder},
        node::Node,
    },
};

const NAME: &str = "Work light";

/// Keeps one under `unsaved` for as long as the scene has no other light.
pub fn follow(graph: &mut Graph, unsaved: Handle<Node>) {
    let own = graph[unsaved].children().iter().copied().find(|&it| graph[it].name() == NAME);
    let is_lit = graph.pair_iter().any(|(handle, node)| Some(handle) != own && is_light(node));
    match own {
        Some(own) if is_lit => graph.remove_node(own),
        None if !is_lit => {
            let sun = sun(BaseBuilder::new().with_name(NAME).with_cast_shadows(false), graph);
            // Where its icon is out of sight.
            graph[sun].set_position_xyz(0.0, 1e4, 0.0);
            graph.link_nodes(sun, unsaved);
        }
        _ => {}
    }
}

pub fn is_light(node: &Node) -> bool {
    node.is_directional_light() || node.is_point_light() || node.is_spot_light()
}

/// A white sun, behind and to the left of someone who faces +Z.
pub fn sun(base: BaseBuilder, graph: &mut Graph) -> Handle<Node> {
    let light = BaseLightBuilder::new(base).with_intensity(2.0).with_scatter_enabled(false);
    let sun = DirectionalLightBuilder::new(light).build(graph);
    // It shines down its own Y axis.
    let aim = UnitQuaternion::rotation_between(&Vector3::y(), &Vector3::new(0.5, 0.7, -0.4));
    graph[sun].set_rotation(aim.unwrap_or_default());
    sun.to_base()
}
