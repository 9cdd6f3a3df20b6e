//! The pause menu. A page is rebuilt from the current state whenever it is needed (`pages`), and
//! laid out (`layout`). A key, a gamepad button and a click all trigger the same `UiAction`.

mod activation;
mod command;
mod diagrams;
mod hints;
mod layout;
#[cfg(feature = "net")]
mod lobby;
mod navigation;
mod page_model;
mod pages;
mod pointer;
mod rebinding;
mod rows;

#[cfg(all(test, feature = "gym"))]
mod tests;

use std::path::PathBuf;

pub use command::MenuCommand;
use footwork_camera::{CameraSetup, Comfort, View};
use footwork_controller::{feedback::Rumble, movement::Event};
use footwork_input::{Action, Control, Edge, InputEvent, InputMapper};
use footwork_player::{
    level::Level,
    settings::{Display, Group, Settings, Store},
};
#[cfg(feature = "gym")]
use footwork_tools::check::Topic;
#[cfg(feature = "net")]
use lobby::{Lobby, TextField};
#[cfg(feature = "net")]
pub use lobby::{NetworkStatus, Reach};
use navigation::HeldControl;
use pages::LocalPlayers;
use pointer::MouseState;
use rebinding::{BindingConflict, Capture};

use super::{Build, Screen, paint::Painter};
#[cfg(feature = "gym")]
use crate::manual_checklist::Checklist;

/// The menu's timers clamp a frame to this many seconds. On a slow machine a key's release event
/// may still be on its way.
const MAX_FRAME_TIME: f64 = 0.1;

/// What the menu needs to know about the game.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct MenuContext {
    /// The player's folder. Without one, nothing is saved.
    pub home: Option<PathBuf>,
    /// The level, before anything in it has moved.
    pub level: Level,
    /// The level's name.
    pub level_name: String,
    /// The names of the tunings that can be chosen.
    pub tunings: Vec<String>,
}

#[derive(Clone, Debug, PartialEq)]
enum Page {
    Welcome,
    Pause,
    SplitScreen,
    #[cfg(feature = "gym")]
    Sections,
    #[cfg(feature = "gym")]
    Tunings,
    Notices,
    Settings,
    Comfort,
    Controls,
    Sticks,
    Display,
    PadTest,
    Defaults(&'static [Group]),
    Bindings,
    ResetBindings,
    Capture(Capture),
    Conflict(Box<BindingConflict>),
    #[cfg(feature = "gym")]
    Checklist,
    #[cfg(feature = "gym")]
    Topic(&'static Topic),
    #[cfg(feature = "gym")]
    Workbench,
    #[cfg(feature = "gym")]
    Tune,
    #[cfg(feature = "net")]
    Multiplayer,
    #[cfg(feature = "net")]
    Join,
    #[cfg(feature = "net")]
    TextField(TextField),
    #[cfg(feature = "net")]
    Emulation,
}

impl Page {
    /// Whether its settings can be reset. A tuning has no defaults.
    fn has_defaults(&self) -> bool {
        match self {
            #[cfg(feature = "gym")]
            Self::Tune => false,
            _ => true,
        }
    }
}

/// An open page, with its focus and scroll position.
#[derive(Clone, Debug)]
struct PageState {
    page: Page,
    row: usize,
    column: usize,
    /// The first row in view.
    top: usize,
    /// Whether the list scrolls to the focus. The mouse wheel and the scroll bar turn this off.
    follows_focus: bool,
}

/// The pause menu, and the settings and checklist that it edits.
pub struct Menu {
    screen: Screen,
    store: Store,
    /// The labels of a game's own buttons on the pause page; `None` in the gym.
    game_buttons: Option<Vec<String>>,
    #[cfg(feature = "gym")]
    checklist: Checklist,
    #[cfg(feature = "gym")]
    tunings: Vec<String>,
    #[cfg(feature = "net")]
    lobby: Lobby,
    pub(crate) local_players: LocalPlayers,
    /// The player's camera settings as the scene's rigs have them, before any comfort setting.
    authored_comfort: Comfort,
    /// The open pages, the top one last. Empty during play.
    stack: Vec<PageState>,
    /// The pages to reopen after a teleport from the checklist.
    saved_stack: Vec<PageState>,
    held: Option<HeldControl>,
    pointer: MouseState,
    scene_shift: f32,
    /// Shown in place of the help, until the next press.
    status: String,
    notices: Vec<String>,
    #[cfg(feature = "gym")]
    wants_export: bool,
    has_had_focus: bool,
    /// Whether a key or a pad has been pressed, either of which can always open the menu.
    has_keys_or_pad: bool,
    commands: Vec<MenuCommand>,
    /// Whether losing the window's focus, or the pad in use, opens the menu in solo play.
    pub pauses_by_itself: bool,
    /// Whether the Menu action opens it. A game with a pause menu of its own turns this off.
    pub opens_by_itself: bool,
    /// The name of the tuning that a swap would bring in.
    pub other_tuning: String,
}

impl Menu {
    /// Reads the player's files, and sets `input` up from them. The menu starts closed.
    pub fn new(context: MenuContext, screen: Screen, input: &mut InputMapper) -> Self {
        Self::with_store(Store::open(context.home.as_deref()), context, screen, input)
    }

    /// The menu of a game other than the gym: its own buttons, and the settings in `store`.
    #[doc(hidden)]
    pub fn for_game(
        store: Store,
        buttons: Vec<String>,
        screen: Screen,
        input: &mut InputMapper,
    ) -> Self {
        let mut menu = Self::with_store(store, MenuContext::default(), screen, input);
        menu.game_buttons = Some(buttons);
        menu
    }

    #[cfg_attr(
        not(feature = "gym"),
        expect(unused_variables, reason = "only the gym's pages use it")
    )]
    fn with_store(
        store: Store,
        context: MenuContext,
        screen: Screen,
        input: &mut InputMapper,
    ) -> Self {
        input.set_controls(&store.settings.controls);
        Self {
            screen,
            store,
            game_buttons: None,
            #[cfg(feature = "gym")]
            checklist: Checklist::open(context.home.as_deref(), context.level, &context.level_name),
            #[cfg(feature = "gym")]
            tunings: context.tunings,
            #[cfg(feature = "net")]
            lobby: Lobby::default(),
            local_players: LocalPlayers::default(),
            authored_comfort: Comfort::authored(&CameraSetup::default()),
            stack: Vec::new(),
            saved_stack: Vec::new(),
            held: None,
            pointer: MouseState::default(),
            scene_shift: 0.0,
            status: String::new(),
            notices: Vec::new(),
            #[cfg(feature = "gym")]
            wants_export: false,
            has_had_focus: false,
            has_keys_or_pad: false,
            commands: Vec::new(),
            pauses_by_itself: true,
            opens_by_itself: true,
            other_tuning: String::new(),
        }
    }

    /// Offers reduced motion, if the player has no settings yet.
    pub fn welcome(&mut self, input: &mut InputMapper) {
        if !self.store.file.exists() {
            self.open(Page::Welcome);
            input.suspend(true);
        }
    }

    /// Opens the settings pages by themselves. Going back from the first closes the menu.
    pub fn open_settings(&mut self, input: &mut InputMapper) {
        self.close_to(0);
        self.open(Page::Settings);
        input.suspend(true);
    }

    #[doc(hidden)]
    pub fn store(&self) -> &Store {
        &self.store
    }

    #[doc(hidden)]
    pub fn store_mut(&mut self) -> &mut Store {
        &mut self.store
    }

    /// Closes every page.
    pub fn close(&mut self, input: &mut InputMapper) {
        self.close_to(0);
        input.suspend(false);
    }

    /// Whether a page is showing. No input reaches play while one is.
    pub fn is_open(&self) -> bool {
        !self.stack.is_empty()
    }

    /// The player's camera comfort settings.
    pub fn comfort(&self) -> Comfort {
        self.settings().comfort
    }

    /// How many pixels to shift the scene right, so that its centre stays in view beside a preview
    /// page.
    pub fn scene_shift(&self) -> f32 {
        self.scene_shift
    }

    /// The player's display and sound settings.
    pub fn display(&self) -> Display {
        self.settings().display
    }

    /// The gamepad rumble for a frame's events, at the player's chosen strength.
    pub fn rumble(&self, events: &[Event]) -> Option<Rumble> {
        Rumble::of(events, self.settings().controls.rumble)
    }

    /// Updates the menu with the character's current setup, and the camera mode that its scene
    /// starts in.
    pub fn follow(&mut self, build: Build, view: View) {
        self.authored_comfort = Comfort::authored(&build.cameras);
        self.authored_comfort.default_view = Some(view);
        // Do not overwrite a slider change that the game has not applied yet.
        if !self.commands.iter().any(|command| matches!(command, MenuCommand::Retune(_))) {
            self.store.settings.tuning.clone_from(&build.loadout.tuning);
        }
        #[cfg(feature = "gym")]
        self.checklist.set_build(build);
    }

    /// Call this when the window or the display changes.
    pub fn set_screen(&mut self, screen: Screen) {
        self.screen = screen;
    }

    /// Shows a line under the page until the next press.
    pub fn say(&mut self, text: &str) {
        text.clone_into(&mut self.status);
    }

    /// Handles one event, in place of [`InputMapper::handle`]. Each takes effect at once, so that
    /// several presses within one slow frame act as they would one by one.
    pub fn handle(&mut self, event: InputEvent, input: &mut InputMapper) {
        let pad_in_use = input.pad_in_use();
        let edges = input.hear(event);
        match event {
            InputEvent::Focus(true) => self.has_had_focus = true,
            // A window may be told that it lacks the focus before it has ever had it.
            InputEvent::Focus(false) if self.has_had_focus => self.interrupt(""),
            InputEvent::PadLost(pad) if Some(pad) == pad_in_use => self
                .interrupt("The gamepad was unplugged. Plug it in again, or use another device."),
            InputEvent::KeyName(key, typed) => {
                self.store.settings.controls.key_names.learn(key, typed)
            }
            #[cfg(feature = "net")]
            InputEvent::Typed(letter) => self.type_in(letter),
            InputEvent::Pointer(at) => self.point_at(at.as_vec2(), input),
            _ => {}
        }
        for edge @ Edge { switch, is_down } in edges {
            self.has_keys_or_pad |=
                switch.pad.is_some() || matches!(switch.control, Control::Key(_));
            match self.page() {
                None if is_down
                    && self.opens_by_itself
                    && input.prompts().bindings.works(switch.control, Action::Menu) =>
                {
                    self.pause()
                }
                None => {}
                Some(&Page::Capture(capture)) if is_down => self.capture(capture, switch.control),
                Some(_) => self.navigate(edge, input),
            }
        }
        self.sync_input(input);
    }

    /// Advances by `dt` seconds, saves any changes, and returns the commands for the game.
    pub fn frame(&mut self, dt: f64, input: &mut InputMapper) -> Vec<MenuCommand> {
        let dt = dt.min(MAX_FRAME_TIME);
        self.repeat(dt, input);
        self.wait_for_capture(dt);
        #[cfg(feature = "gym")]
        self.measure_checklist();
        // A slider is one change, however many values it passes on the way.
        if !self.pointer.is_dragging() && !self.held.is_some_and(HeldControl::is_adjusting) {
            self.commands.extend(self.store.commit().into_iter().map(MenuCommand::Changed));
        }
        self.gather_notices();
        self.sync_input(input);
        std::mem::take(&mut self.commands)
    }

    pub(crate) fn screen(&self) -> &Screen {
        &self.screen
    }

    pub(super) fn settings(&self) -> &Settings {
        &self.store.settings
    }

    pub(super) fn painter(&self) -> Painter<'_> {
        Painter::new(&self.screen, self.screen.scale(self.display().text_size))
    }

    /// Whether play goes on under the open menu.
    fn is_online(&self) -> bool {
        #[cfg(feature = "net")]
        return self.lobby.status.is_online();
        #[cfg(not(feature = "net"))]
        false
    }

    fn page(&self) -> Option<&Page> {
        self.stack.last().map(|state| &state.page)
    }

    fn open(&mut self, page: Page) {
        self.stack.push(PageState { page, row: 0, column: 0, top: 0, follows_focus: true });
    }

    fn pause(&mut self) {
        self.status.clear();
        self.stack = std::mem::take(&mut self.saved_stack);
        if !self.is_open() {
            self.open(Page::Pause);
        }
    }

    pub(crate) fn interrupt(&mut self, why: &str) {
        self.held = None;
        self.pointer.release();
        self.stack.pop_if(|state| matches!(state.page, Page::Capture(_)));
        if self.pauses_by_itself && !self.is_open() && !self.is_online() {
            self.pause();
        }
        if !why.is_empty() {
            self.say(why);
        }
    }

    /// Closes all but the first `depth` pages.
    fn close_to(&mut self, depth: usize) {
        // However the welcome page is closed, save, so that it is not shown again.
        if depth == 0 && self.stack.first().is_some_and(|state| state.page == Page::Welcome) {
            self.store.save();
        }
        self.stack.truncate(depth);
    }

    fn back(&mut self) {
        self.close_to(self.stack.len().saturating_sub(1));
    }

    fn sync_input(&mut self, input: &mut InputMapper) {
        input.set_controls(&self.settings().controls);
        input.suspend(self.is_open());
        if !self.is_open() {
            self.held = None;
            self.pointer.release();
        }
    }

    fn gather_notices(&mut self) {
        let fresh = self.store.file.notices.drain(..);
        #[cfg(feature = "gym")]
        let fresh = fresh.chain(self.checklist.file.notices.drain(..));
        let fresh: Vec<_> = fresh.filter(|notice| !self.notices.contains(notice)).collect();
        let Some(first) = fresh.first() else { return };
        self.status = match fresh.len() {
            1 => first.clone(),
            count => format!("{first} The menu's notices have {} more.", count - 1),
        };
        self.commands.push(MenuCommand::Announce(self.status.clone()));
        self.notices.extend(fresh);
    }
}

impl Drop for Menu {
    /// The window may be closed in the middle of a change.
    fn drop(&mut self) {
        self.store.commit();
    }
}
