//! Keeps the gym's editor away from another game's scenes. Fyrox drops a script that it does not
//! know when it loads a scene, and saving would make that permanent.

use std::{collections::BTreeSet, fs, path::Path};

use footwork_controller::files::{self, FileError};
use fyrox::{
    core::{Uuid, log::Log, visitor::Visitor},
    engine::{ApplicationLoopController, SerializationContext},
    gui::messagebox::MessageBoxMessage,
};
use fyroxed_base::{Editor, message::Message, plugin::EditorPlugin};

/// An error if the scene at `path` has a script that `known` cannot construct. A file that is no
/// scene is left for the editor to report.
pub fn refuse_unknown_scripts(path: &Path, known: &SerializationContext) -> Result<(), FileError> {
    let bytes = fs::read(path).unwrap_or_default();
    let bytes = files::unmarked(&bytes).map_or(bytes, String::into_bytes);
    let text = match bytes.starts_with(b"FTAX") {
        true => String::from_utf8_lossy(&bytes).into_owned(),
        false => Visitor::load_from_memory(&bytes)
            .map(|it| it.save_ascii_to_string())
            .unwrap_or_default(),
    };
    // A script is a region with its type's id, whose first child is its data.
    let lines: Vec<_> = text.lines().map(str::trim).collect();
    let scripts = lines.windows(3).filter(|it| it[2].starts_with("ScriptData["));
    let id_in = |line: &str| line.split_once("TypeUuid<uuid:")?.1.get(..36)?.parse::<Uuid>().ok();
    let known = known.script_constructors.map();
    let unknown = scripts.filter_map(|it| id_in(it[0])).filter(|id| !known.contains_key(id));
    let unknown: BTreeSet<_> = unknown.map(|id| id.to_string()).collect();
    if unknown.is_empty() {
        return Ok(());
    }
    let cause = format!(
        "has scripts that this editor does not know ({}), and saving would lose them. Open it in its own game's editor, and add Footwork's tools there with `footwork_editor::install`",
        Vec::from_iter(unknown).join(", ")
    );
    Err(FileError::new(path, cause))
}

/// Closes each such scene as soon as it has been opened.
#[derive(Default)]
pub(crate) struct Guard {
    checked: BTreeSet<Uuid>,
}

impl EditorPlugin for Guard {
    fn on_post_update(&mut self, editor: &mut Editor, _: ApplicationLoopController) {
        for entry in editor.scenes.iter_mut().filter(|entry| self.checked.insert(entry.id)) {
            let known = &editor.engine.serialization_context;
            let Some(Err(error)) =
                entry.path.as_deref().map(|it| refuse_unknown_scripts(it, known))
            else {
                continue;
            };
            // With no path, not even a save that is already on its way can reach the file.
            entry.path = None;
            editor.message_sender.send(Message::CloseScene(entry.id));
            Log::err(error.to_string());
            let (title, text) = (Some("The scene was closed".to_owned()), Some(error.to_string()));
            let ui = editor.engine.user_interfaces.first();
            ui.send(editor.validation_message_box, MessageBoxMessage::Open { title, text });
        }
    }
}
