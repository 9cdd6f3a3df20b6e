//! Footwork's tools for the Fyrox editor: Inspector forms for its resources, jump previews, the
//! checklist window and the Footwork menu.
//!
//! ```no_run
//! # fn main() -> Result<(), Box<dyn std::error::Error>> {
//! let project = footwork::Project::enter()?;
//! let mut editor = fyroxed_base::Editor::new(None);
//! editor.add_game_plugin(footwork::Footwork::default());
//! footwork_editor::install(&mut editor, project);
//! editor.run(footwork::open_display()?);
//! # Ok(())
//! # }
//! ```

mod checklist;
mod compare;
mod create_menu;
mod designer;
mod form;
mod gizmos;
mod preview;
mod properties;
mod widgets;
mod work_light;

#[cfg(test)]
mod tests;

use footwork::Project;
use fyroxed_base::Editor;

/// Adds the tools to an editor that already has the `Footwork` game plugin.
pub fn install(editor: &mut Editor, project: Project) {
    properties::register(&editor.property_editors, &editor.message_sender);
    create_menu::rebuild(editor);
    let designer = designer::Designer::new(project, editor);
    editor.add_editor_plugin(designer);
}
