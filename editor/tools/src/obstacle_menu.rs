//! Create, Obstacle: adds one of the prefabs that are built from their fields.

use footwork::convert::{to_core, to_engine};
use footwork_controller::{
    collision::{Bounds, World},
    files::FileError,
    glam::DVec3,
};
use fyrox::{
    core::{Uuid, pool::Handle},
    graph::SceneGraph,
    gui::{
        menu::{MenuItem, MenuItemMessage, SortingPredicate},
        message::UiMessage,
    },
    resource::model::ModelResourceExtension,
    scene::node::Node,
};
use fyroxed_base::{
    Editor,
    command::{Command, CommandGroup},
    menu::create_menu_item,
    scene::{
        GameScene, Selection,
        commands::{ChangeSelectionCommand, graph::AddModelCommand},
    },
    world::selection::GraphSelection,
};

use crate::assets;

/// The titles, which in lower case name the files in `data/prefabs/obstacles`.
const OBSTACLES: [&str; 5] = ["Stairs", "Ramp", "Gap", "Doorway", "Ladder"];

/// An obstacle goes on a surface that is at most this far away, or else this far ahead, in metres.
const MAX_DISTANCE: f64 = 100.0;
const AHEAD: f64 = 10.0;

pub struct ObstacleMenu([Handle<MenuItem>; OBSTACLES.len()]);

impl ObstacleMenu {
    pub fn add_to(editor: &mut Editor) -> Self {
        let (ui, create) =
            (editor.engine.user_interfaces.first_mut(), editor.menu.create_entity_menu.menu);
        let ctx = &mut ui.build_ctx();
        let items = OBSTACLES.map(|title| create_menu_item(title, Uuid::new_v4(), Vec::new(), ctx));
        let menu = create_menu_item("Obstacle", Uuid::new_v4(), items.into(), ctx);
        ui.send(create, MenuItemMessage::AddItem(menu));
        ui.send(create, MenuItemMessage::Sort(SortingPredicate::sort_by_text()));
        Self(items)
    }

    /// The title that a message is a click on.
    pub fn chosen_in(&self, message: &UiMessage) -> Option<&'static str> {
        let index = self.0.iter().position(|&item| message.destination() == item)?;
        (message.data() == Some(&MenuItemMessage::Click)).then_some(OBSTACLES[index])
    }
}

/// Adds it in the middle of the view and selects it, as one undo step. `world` is the open scene's.
pub fn create(title: &str, world: &World, editor: &mut Editor) -> Result<(), FileError> {
    let controller = &editor.scenes.current_scene_entry_ref().controller;
    let Some(open) = controller.downcast_ref::<GameScene>() else { return Ok(()) };
    let name = format!("obstacles/{}", title.to_lowercase());
    let prefab = assets::prefab(&name, &editor.engine.resource_manager)?;
    let scene = &mut editor.engine.scenes[open.scene];
    let (node, graph) = (prefab.instantiate(scene), &mut scene.graph);
    let position = middle_of_view(graph.node(open.camera_controller.camera.to_base()), world);
    graph.link_nodes(node, open.scene_content_root);
    graph[node].set_position(to_engine(position));
    let selection = Selection::new(GraphSelection::single_or_empty(node));
    let commands = vec![
        Command::new(AddModelCommand::new(graph.take_reserve_sub_graph(node))),
        Command::new(ChangeSelectionCommand::new(selection)),
    ];
    let command = CommandGroup::from(commands).with_custom_name(format!("Create {title}"));
    editor.message_sender.do_command(command);
    Ok(())
}

/// To the nearest metre across the floor, and the nearest millimetre in height.
fn middle_of_view(camera: &Node, world: &World) -> DVec3 {
    let (eye, look) = (to_core(camera.global_position()), to_core(camera.look_vector()));
    let ray = look * MAX_DISTANCE;
    let hit = world.near(Bounds::between(eye, eye + ray)).ray(eye, ray);
    let at = hit.map_or((eye + look * AHEAD).with_y(0.0), |hit| eye + ray * hit.fraction);
    // Adding 0 turns -0 into 0.
    at.round().with_y((at.y * 1e3).round() / 1e3) + 0.0
}
