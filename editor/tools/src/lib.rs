//! Footwork's tools for the Fyrox editor: Inspector forms for its resources, jump previews, the
//! checklist and reach windows, thumbnails, and the Footwork menu.
//!
//! A game adds them to its own editor with one call, after it has added its plugin:
//!
//! ```no_run
//! let mut editor = fyroxed_base::Editor::new(None);
//! footwork_editor::install(&mut editor);
//! ```

mod assets;
mod backdrop;
mod checklist;
mod compare;
mod create_menu;
mod designer;
mod form;
mod gizmos;
mod inspector_echo;
mod make_solid;
mod new_level;
mod obstacle_menu;
mod preview;
mod properties;
mod reach_map;
mod set_model;
mod sky;
mod thumbnails;
mod typed_field;
mod unknown_scripts;
mod widgets;
mod work_light;

#[cfg(test)]
mod tests;

use footwork::{Footwork, Project};
use fyrox::core::log::Log;
use fyroxed_base::Editor;
#[doc(hidden)]
pub use unknown_scripts::refuse_unknown_scripts;

/// Adds Footwork's scripts, resources and tools to a game's editor. The working directory must be
/// the project's, or a folder inside it.
pub fn install(editor: &mut Editor) {
    register(editor);
    match Project::enter() {
        Ok(project) => designer::Designer::add(editor, project, designer::Host::Game),
        Err(error) => Log::err(format!("Footwork's menu is left out. {error}")),
    }
}

/// The same for the gym's own editor, which also has Play From Here, and closes any scene whose
/// scripts it would lose.
#[doc(hidden)]
pub fn install_for_the_gym(editor: &mut Editor, project: Project) {
    footwork::read_text_files_as_saved(&editor.engine.resource_manager);
    register(editor);
    designer::Designer::add(editor, project, designer::Host::Gym);
    editor.add_editor_plugin(unknown_scripts::Guard::default());
}

fn register(editor: &mut Editor) {
    editor.add_game_plugin(Footwork::default());
    properties::register(&editor.property_editors, &editor.message_sender);
    create_menu::rebuild(editor);
    inspector_echo::install(editor);
    thumbnails::install(editor);
    editor.add_editor_plugin(backdrop::Backdrop::default());
}
