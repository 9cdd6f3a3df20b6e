//! What a game asks of the plugin: pausing, the cursor, input and the player's settings.

use footwork_camera::Comfort;
use footwork_input::{Action, BindError, Bindings, Control, InputEvent};
use footwork_player::{home, settings::Store};
use fyrox::{core::pool::Handle, scene::node::Node};

use super::{Footwork, Options, Press};

/// Pausing, the cursor and input.
impl Footwork {
    /// Stops or restarts every character, and every `Platform`. A game pauses its own scripts and
    /// physics. Disabling a scene pauses everything in it, with no call to this.
    pub fn set_paused(&mut self, is_paused: bool) {
        self.state.is_paused = is_paused;
    }

    /// Whether the game has paused, or Footwork's menu is open. An online game is never paused.
    pub fn is_paused(&self) -> bool {
        self.state.is_stopped()
    }

    /// Whether this game decides what happens, as it does unless it plays on someone else's server.
    /// Scripts that change the game should do nothing without it.
    pub fn has_authority(&self) -> bool {
        #[cfg(feature = "net")]
        if self.connection().is_some_and(|it| it.client.id().is_some()) {
            return false;
        }
        true
    }

    /// Frees the cursor or captures it. While it is free, the mouse neither turns the camera nor
    /// triggers actions. Until a game calls this, Escape frees the cursor and a click captures it.
    pub fn set_cursor_free(&mut self, is_free: bool) {
        self.state.is_cursor_free = Some(is_free);
    }

    /// Switches the player's control of their character and camera off or on. The character goes on
    /// falling and being carried, and the game can still read its actions.
    pub fn set_input_enabled(&mut self, is_enabled: bool) {
        self.state.is_input_enabled = is_enabled;
    }

    /// Whether the player has pressed an action since the last update. Each press is seen in exactly
    /// one update.
    pub fn was_pressed(&self, action: Action) -> bool {
        self.state.seen.actions.contains(&action)
    }

    /// The same, for the player of the character on this node. That may be a player in split screen,
    /// or one who has joined this game's server.
    pub fn was_pressed_by(&self, character: Handle<Node>, action: Action) -> bool {
        self.state.seen.by_character.contains(&Press { character, action })
    }

    /// Whether an action's control is down, or the action is toggled on.
    pub fn is_held(&self, action: Action) -> bool {
        self.state.devices.is_on(action)
    }

    /// What to press for an action on the device that was touched last, such as `E` or `Hold Y`.
    pub fn prompt(&self, action: Action) -> Option<String> {
        self.state.devices.prompt(action)
    }

    /// The first key or button that has gone down since the last update, for a game's own rebinding
    /// screen.
    pub fn pressed_control(&self) -> Option<Control> {
        self.state.seen.control
    }

    /// Takes in an event from a device that Footwork does not read itself, such as a touch screen.
    pub fn handle_input(&mut self, event: InputEvent) {
        self.state.handle_input(event);
    }
}

/// The player's settings.
impl Footwork {
    /// Sets the game's actions and their default controls, and reads the player's settings from the
    /// system's folder for `game`. Changes are saved there. Call it once, before `enable_menu`.
    pub fn load_settings(&mut self, game: &str, actions: Bindings) {
        let store = Store::with_actions(home::folder_of(game).as_deref(), actions);
        self.state.devices.set_controls(&store.settings.controls);
        self.state.options = Options::Plain(Box::new(store));
    }

    /// The player's camera comfort settings.
    pub fn comfort(&self) -> Comfort {
        self.state.options.store().settings.comfort
    }

    /// Changes and saves them.
    pub fn set_comfort(&mut self, comfort: Comfort) {
        self.state.options.store_mut().settings.comfort = comfort;
        self.state.save_settings();
    }

    /// The actions, and their controls as the player has them.
    pub fn bindings(&self) -> &Bindings {
        self.state.devices.prompts().bindings
    }

    /// Binds an action to a control, and saves that. An action that had the control gets the old one.
    pub fn rebind(&mut self, action: Action, control: Control) -> Result<(), BindError> {
        let bindings = self.bindings().rebound(action, control)?;
        let controls = &mut self.state.options.store_mut().settings.controls;
        controls.bindings = controls.handed(&bindings);
        self.state.save_settings();
        Ok(())
    }

    /// Gives every action its default controls, and saves that.
    pub fn reset_bindings(&mut self) {
        let store = self.state.options.store_mut();
        store.settings.controls.bindings = store.file.defaults.controls.bindings.clone();
        self.state.save_settings();
    }
}
