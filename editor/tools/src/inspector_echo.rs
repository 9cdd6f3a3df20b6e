//! Keeps redo and the revert button working on inheritable fields.
//!
//! When Fyrox 1.0.1 shows a new value in such a field, as it does after an undo, the field reports that
//! value as an edit. The edit becomes a command, which discards everything that could be redone.

use fyrox::{
    engine::ApplicationLoopController,
    gui::{
        inspector::InspectorMessage,
        message::{MessageDirection, UiMessage},
    },
};
use fyroxed_base::{Editor, plugin::EditorPlugin};

pub fn install(editor: &mut Editor) {
    // It must see each message before the Inspector's plugin does.
    editor.plugins.0.insert(0, Some(Box::new(EchoFilter { has_synced: false })));
}

/// An update handles all of the user's input before it syncs, so any edit after that is an echo.
struct EchoFilter {
    has_synced: bool,
}

impl EditorPlugin for EchoFilter {
    fn on_update(&mut self, _: &mut Editor, _: ApplicationLoopController) {
        self.has_synced = false;
    }

    fn on_sync_to_model(&mut self, _: &mut Editor) {
        self.has_synced = true;
    }

    fn on_ui_message(&mut self, message: &mut UiMessage, _: &mut Editor) {
        if self.has_synced && matches!(message.data(), Some(InspectorMessage::PropertyChanged(_))) {
            // Only a message from a widget counts as an edit.
            message.direction = MessageDirection::ToWidget;
        }
    }
}
