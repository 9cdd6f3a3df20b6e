//! Puts a game plugin's node types, such as Sign, in the editor's menus.

use fyrox::gui::menu::{MenuItemMessage, SortingPredicate};
use fyroxed_base::{Editor, menu::create::CreateEntityMenu, world::menu::SceneNodeContextMenu};

/// Builds the Create menu, and the scene tree's context menu, again. The editor makes them before any
/// plugin can register a node type.
pub fn rebuild(editor: &mut Editor) {
    let engine = &mut editor.engine;
    let (nodes, widgets) = (&engine.serialization_context, &engine.widget_constructors);
    let (ui, create) = (engine.user_interfaces.first_mut(), &mut editor.menu.create_entity_menu);
    create.sub_menus = CreateEntityMenu::new(nodes, widgets, &mut ui.build_ctx());
    ui.send(create.menu, MenuItemMessage::Items(create.sub_menus.root_items.clone()));
    ui.send(create.menu, MenuItemMessage::Sort(SortingPredicate::sort_by_text()));
    editor.scene_node_context_menu.replace(SceneNodeContextMenu::new(
        nodes,
        widgets,
        &mut ui.build_ctx(),
    ));
}
