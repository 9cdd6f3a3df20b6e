//! A sky and a floor for a section or a prefab that is opened alone. Neither is saved, or solid.

use fyrox::{
    asset::manager::ResourceManager,
    core::pool::Handle,
    engine::ApplicationLoopController,
    graph::SceneGraph,
    scene::{Scene, base::BaseBuilder, graph::Graph, node::Node},
};
use fyroxed_base::{Editor, plugin::EditorPlugin, scene::GameScene};

use crate::{assets, sky::Sky, work_light::is_light};

const FLOOR: &str = "Work floor";

/// The floor's width, and how far it is below the lowest mesh, in metres.
const FLOOR_SIZE: f32 = 1000.0;
const CLEARANCE: f32 = 0.01;

/// A sky is saved with its scene. So it is in the scene only between the editor's updates, which is
/// when frames are drawn, and never during one, which is when scenes are saved.
#[derive(Default)]
pub struct Backdrop {
    /// The daylight's sky. While a scene has that, it is the scene's own.
    sky: Option<Sky>,
    lent_to: Option<Handle<Scene>>,
}

impl EditorPlugin for Backdrop {
    fn on_update(&mut self, editor: &mut Editor, _: ApplicationLoopController) {
        let Some(scene) = self.lent_to.take() else { return };
        match (editor.engine.scenes.try_get_mut(scene), &mut self.sky) {
            (Ok(scene), Some(sky)) => sky.swap_with(scene),
            _ => self.sky = None,
        }
    }

    fn on_post_update(&mut self, editor: &mut Editor, _: ApplicationLoopController) {
        let controller = &editor.scenes.current_scene_entry_ref().controller;
        let Some(open) = controller.downcast_ref::<GameScene>() else { return };
        let Ok(scene) = editor.engine.scenes.try_get_mut(open.scene) else { return };
        let (resources, content) = (&editor.engine.resource_manager, open.scene_content_root);
        let has =
            |is_it: fn(&Node) -> bool| scene.graph.find(content, &mut |it| is_it(it)).is_some();
        let is_bare = scene.skybox_ref().is_none() && !has(is_light) && has(|it| it.is_collider());
        let height = is_bare.then(|| lowest(&scene.graph, content) - CLEARANCE);
        place_floor(&mut scene.graph, height, resources);
        if is_bare {
            let daylight = || Sky::of(assets::prefab("daylight", resources).ok().as_ref());
            self.sky.get_or_insert_with(daylight).swap_with(scene);
            self.lent_to = Some(open.scene);
        }
    }
}

/// The bottom of the lowest mesh, or else 0.
fn lowest(graph: &Graph, content: Handle<Node>) -> f32 {
    let meshes = graph.traverse_iter(content).filter(|(_, node)| node.is_mesh());
    meshes.map(|(_, mesh)| mesh.world_bounding_box().min.y).fold(0.0, f32::min)
}

/// The floor is beside both the scene's content and the editor's gizmos, so a click never finds it.
fn place_floor(graph: &mut Graph, height: Option<f32>, resources: &ResourceManager) {
    let mut children = graph[graph.root()].children().iter().copied();
    let floor = children.find(|&it| graph[it].is_mesh() && graph[it].name() == FLOOR);
    let Some(height) = height else {
        return floor.into_iter().for_each(|it| graph.remove_node(it));
    };
    let floor = floor.unwrap_or_else(|| {
        let base = BaseBuilder::new().with_name(FLOOR).with_cast_shadows(false);
        assets::cube(base, "ground", graph, resources)
    });
    graph[floor].set_scale_xyz(FLOOR_SIZE, 1.0, FLOOR_SIZE);
    graph[floor].set_position_xyz(0.0, height - 0.5, 0.0);
}
