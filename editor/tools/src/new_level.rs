//! Footwork, New Level: a scene with a floor, daylight and a player.

use footwork_controller::files::FileError;
use fyrox::{
    asset::manager::ResourceManager,
    core::pool::Handle,
    graph::SceneGraph,
    resource::model::{ModelResource, ModelResourceExtension},
    scene::{
        Scene,
        base::BaseBuilder,
        collider::{ColliderBuilder, ColliderShape},
        graph::Graph,
        node::Node,
        rigidbody::{RigidBodyBuilder, RigidBodyType},
    },
};
use fyroxed_base::{Editor, camera::CameraController, scene::GameScene};

use crate::{assets, sky::Sky, work_light};

/// The floor's width and length, in metres.
const FLOOR_SIZE: f32 = 80.0;

/// The editor's camera looks at the floor this far in front of the player, from this far away.
const VIEW_AHEAD: f32 = 8.0;
const VIEW_DISTANCE: f32 = 12.0;

/// The prefabs for a level. Only the player is essential.
pub struct NewLevel {
    player: ModelResource,
    daylight: Option<ModelResource>,
}

impl NewLevel {
    pub fn load(resources: &ResourceManager) -> Result<Self, FileError> {
        let player = assets::prefab("player", resources)?;
        Ok(Self { player, daylight: assets::prefab("daylight", resources).ok() })
    }

    /// Fills the current scene, which the editor has just made.
    pub fn fill(self, editor: &mut Editor) {
        let controller = &mut editor.scenes.current_scene_entry_mut().controller;
        let Some(open) = controller.downcast_mut::<GameScene>() else { return };
        let scene = &mut editor.engine.scenes[open.scene];
        let nodes = [
            ("Daylight", self.daylight(scene)),
            ("Floor", floor(&mut scene.graph, &editor.engine.resource_manager)),
            ("Player", self.player.instantiate(scene)),
        ];
        for (name, node) in nodes {
            scene.graph[node].set_name(name);
            scene.graph.link_nodes(node, open.scene_content_root);
        }
        look_ahead_of_player(&mut open.camera_controller, &mut scene.graph);
        scene.graph.update_hierarchical_data();
    }

    fn daylight(&self, scene: &mut Scene) -> Handle<Node> {
        Sky::of(self.daylight.as_ref()).swap_with(scene);
        match &self.daylight {
            Some(daylight) => daylight.instantiate(scene),
            None => work_light::sun(BaseBuilder::new(), &mut scene.graph),
        }
    }
}

/// A scaled 1 m cube, with its top at 0. The mesh is its root, since that is what a click selects.
fn floor(graph: &mut Graph, resources: &ResourceManager) -> Handle<Node> {
    let collider = ColliderBuilder::new(BaseBuilder::new().with_name("Collider"))
        .with_shape(ColliderShape::cuboid(0.5, 0.5, 0.5))
        .build(graph);
    let body = RigidBodyBuilder::new(BaseBuilder::new().with_name("Body").with_child(collider))
        .with_body_type(RigidBodyType::Static)
        .build(graph);
    let floor = assets::cube(BaseBuilder::new().with_child(body), "floor", graph, resources);
    graph[floor].set_scale_xyz(FLOOR_SIZE, 1.0, FLOOR_SIZE);
    graph[floor].set_position_xyz(0.0, -0.5, 0.0);
    floor
}

fn look_ahead_of_player(camera: &mut CameraController, graph: &mut Graph) {
    graph[camera.pivot].set_position_xyz(0.0, 0.0, VIEW_AHEAD);
    camera.z_offset = -VIEW_DISTANCE;
    camera.set_pitch(25_f32.to_radians());
    camera.set_yaw(-35_f32.to_radians());
}
