//! The pause menu. A page is built afresh from the state of things whenever it is needed
//! (`pages`), laid out (`layout`), and answers a key, a pad or a click with the same `Press`.

mod diagrams;
mod hints;
mod layout;
mod lobby;
mod navigation;
mod pages;
mod pointer;
mod rebinding;
mod rows;
mod sheet;

#[cfg(test)]
mod tests;

pub use lobby::{Reach, Standing};

use std::path::PathBuf;

use super::{Build, Screen, paint::Painter};
use crate::{
    camera::{Comfort, View},
    check::Topic,
    feedback::Rumble,
    feel::Checklist,
    files::RonFile,
    input::{Action, Control, Edge, InputEvent, InputMapper},
    level::Level,
    movement::{Event, Tuning},
    net::Invite,
    settings::{Change, Display, Group, Setting, Settings, Store, Value},
};
use lobby::{Entry, Lobby};
use navigation::Held;
use pointer::Pointer;
use rebinding::{Capture, Conflict};
use sheet::Press;

/// The menu's timers count a frame as no longer than this, in seconds. On a slow machine a key's
/// release may not have been heard yet.
const LONGEST_FRAME: f64 = 0.1;

/// What a menu is opened over.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Venue {
    /// The player's folder. With none, nothing is kept.
    pub home: Option<PathBuf>,
    /// The level, before anything in it has moved.
    pub level: Level,
    /// Its name.
    pub level_name: String,
    /// The names of the tunings that can be chosen.
    pub tunings: Vec<String>,
}

/// What the menu asks of the game.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Order {
    /// Put the player at the station with this place in the level's list.
    GoTo(usize),
    /// Switch to the tuning with this place in [`Venue::tunings`].
    Tuning(usize),
    /// Shake the pad.
    Rumble(Rumble),
    /// Record that a setting was changed.
    Changed(Change),
    /// Tell the player this once play goes on.
    Announce(String),
    /// Move by these numbers, until another tuning is chosen.
    Retune(Tuning),
    /// Write those into the tuning's file.
    SaveTuning,
    /// Show or hide the graph and the trail.
    ShowMotion,
    /// Do what this action does.
    Act(Action),
    /// Start a server, and play on it.
    Host(Reach),
    /// Play on a server.
    Join {
        /// As the player typed it.
        address: String,
        /// If they gave one.
        invite: Option<Invite>,
    },
    /// Go back to playing alone.
    Leave,
    /// Put this on the clipboard.
    Copy(String),
    /// Give the clipboard's text to [`Menu::paste`].
    Paste,
    /// End the game.
    Quit,
}

#[derive(Clone, Debug, PartialEq)]
enum Page {
    Welcome,
    Pause,
    Sections,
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
    Conflict(Box<Conflict>),
    Checklist,
    Topic(&'static Topic),
    Workbench,
    Tune,
    Multiplayer,
    Join,
    Entry(Entry),
    Emulation,
}

/// A page that is open, and the player's place on it.
#[derive(Clone, Debug)]
struct Visit {
    page: Page,
    row: usize,
    column: usize,
    /// The first row in view.
    top: usize,
    /// Whether the list should scroll to the focus. The wheel and the bar let it go.
    follows_focus: bool,
}

/// The pause menu, and the settings and checklist that it edits.
pub struct Menu {
    screen: Screen,
    store: Store,
    checklist: Checklist,
    tunings: Vec<String>,
    lobby: Lobby,
    /// The mode that the scene starts in.
    authored_view: Option<View>,
    /// The open pages, the top one last. Empty during play.
    visits: Vec<Visit>,
    /// Those to come back to after a jump from the checklist.
    bookmark: Vec<Visit>,
    held: Option<Held>,
    pointer: Pointer,
    scene_shift: f32,
    /// Shown in place of the help, until the next press.
    status: String,
    notices: Vec<String>,
    wants_export: bool,
    has_had_focus: bool,
    /// Whether a key or a pad has been pressed, either of which can always open the menu.
    has_more_than_a_mouse: bool,
    orders: Vec<Order>,
    /// Whether losing the window's focus, or the pad in use, opens the menu in solo play.
    pub pauses_by_itself: bool,
    /// The name of the tuning that a swap would bring in.
    pub other_tuning: String,
}

impl Menu {
    /// Reads the player's files, and sets `input` up from them. The menu starts closed.
    pub fn new(venue: Venue, screen: Screen, input: &mut InputMapper) -> Self {
        let store = Store::open(venue.home.as_deref());
        input.set_controls(&store.settings.controls);
        Self {
            screen,
            store,
            checklist: Checklist::open(venue.home.as_deref(), venue.level, &venue.level_name),
            tunings: venue.tunings,
            lobby: Lobby::default(),
            authored_view: None,
            visits: Vec::new(),
            bookmark: Vec::new(),
            held: None,
            pointer: Pointer::default(),
            scene_shift: 0.0,
            status: String::new(),
            notices: Vec::new(),
            wants_export: false,
            has_had_focus: false,
            has_more_than_a_mouse: false,
            orders: Vec::new(),
            pauses_by_itself: true,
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

    /// Closes every page.
    pub fn close(&mut self, input: &mut InputMapper) {
        self.close_to(0);
        input.suspend(false);
    }

    /// Whether a page is showing. No input reaches play while one is.
    pub fn is_open(&self) -> bool {
        !self.visits.is_empty()
    }

    /// What the player has asked of the camera.
    pub fn comfort(&self) -> Comfort {
        self.settings().comfort
    }

    /// How many pixels to the right the scene should be drawn, so that a page which previews it leaves
    /// its middle in view.
    pub fn scene_shift(&self) -> f32 {
        self.scene_shift
    }

    /// What they have asked of the picture and the sound.
    pub fn display(&self) -> Display {
        self.settings().display
    }

    /// What their pad should do about a frame's events.
    pub fn rumble(&self, events: &[Event]) -> Option<Rumble> {
        Rumble::of(events, self.settings().controls.rumble)
    }

    /// Takes in what the player's character is made of now, and the mode that its scene starts in.
    pub fn follow(&mut self, build: Build, view: View) {
        self.authored_view = Some(view);
        // A slider that has just moved is ahead of the game.
        if !self.orders.iter().any(|order| matches!(order, Order::Retune(_))) {
            self.store.settings.tuning.clone_from(&build.loadout.tuning);
        }
        self.checklist.follow(build);
    }

    /// Takes in a change of the window or the display.
    pub fn set_screen(&mut self, screen: Screen) {
        self.screen = screen;
    }

    /// Shows a line under the page until the next press.
    pub fn say(&mut self, text: &str) {
        text.clone_into(&mut self.status);
    }

    /// Takes in one event, in place of [`InputMapper::handle`]. Each is answered at once, so that
    /// presses which arrive within one slow frame do what they would have done one by one.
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
            InputEvent::Typed(letter) => self.type_in(letter),
            InputEvent::Pointer(at) => self.point_at(at.as_vec2(), input),
            _ => {}
        }
        for edge @ Edge { switch, is_down } in edges {
            self.has_more_than_a_mouse |=
                switch.pad.is_some() || matches!(switch.control, Control::Key(_));
            match self.page() {
                None if is_down && input.prompts().bindings.works(switch.control, Action::Menu) => {
                    self.pause()
                }
                None => {}
                Some(&Page::Capture(capture)) if is_down => self.capture(capture, switch.control),
                Some(_) => self.navigate(edge, input),
            }
        }
        self.hand_over(input);
    }

    /// Lets `dt` seconds pass, saves what has been changed, and gives what the game is to do.
    pub fn frame(&mut self, dt: f64, input: &mut InputMapper) -> Vec<Order> {
        let dt = dt.min(LONGEST_FRAME);
        self.repeat(dt, input);
        self.wait_for_capture(dt);
        let shows_verdicts = matches!(self.page(), Some(Page::Checklist | Page::Topic(_)));
        let is_measured = (shows_verdicts || self.wants_export) && self.checklist.measure();
        if is_measured && std::mem::take(&mut self.wants_export) {
            self.status = match self.checklist.export() {
                Ok(path) => format!("Saved as {}", path.display()),
                Err(error) => error.to_string(),
            };
        }
        // A slider is one change, however many values it passes on the way.
        if !self.pointer.is_dragging() && !self.held.is_some_and(Held::is_adjusting) {
            self.orders.extend(self.store.commit().into_iter().map(Order::Changed));
        }
        self.gather_notices();
        self.hand_over(input);
        std::mem::take(&mut self.orders)
    }

    pub(super) fn settings(&self) -> &Settings {
        &self.store.settings
    }

    pub(super) fn painter(&self) -> Painter<'_> {
        Painter::new(&self.screen, self.screen.scale(self.display().text_size))
    }

    fn page(&self) -> Option<&Page> {
        self.visits.last().map(|visit| &visit.page)
    }

    fn open(&mut self, page: Page) {
        self.visits.push(Visit { page, row: 0, column: 0, top: 0, follows_focus: true });
    }

    fn pause(&mut self) {
        self.status.clear();
        self.visits = std::mem::take(&mut self.bookmark);
        if !self.is_open() {
            self.open(Page::Pause);
        }
    }

    fn interrupt(&mut self, why: &str) {
        self.held = None;
        self.pointer.let_go();
        self.visits.pop_if(|visit| matches!(visit.page, Page::Capture(_)));
        if self.pauses_by_itself && !self.is_open() && !self.lobby.standing.is_online() {
            self.pause();
        }
        if !why.is_empty() {
            self.say(why);
        }
    }

    /// Closes all but the first `depth` pages.
    fn close_to(&mut self, depth: usize) {
        // However the question is left, it has been asked.
        if depth == 0 && self.visits.first().is_some_and(|visit| visit.page == Page::Welcome) {
            self.store.save();
        }
        self.visits.truncate(depth);
    }

    fn back(&mut self) {
        self.close_to(self.visits.len().saturating_sub(1));
    }

    fn hand_over(&mut self, input: &mut InputMapper) {
        input.set_controls(&self.settings().controls);
        input.suspend(self.is_open());
        if !self.is_open() {
            self.held = None;
            self.pointer.let_go();
        }
    }

    fn gather_notices(&mut self) {
        let fresh = self.store.file.notices.drain(..).chain(self.checklist.file.notices.drain(..));
        let fresh: Vec<_> = fresh.filter(|notice| !self.notices.contains(notice)).collect();
        let Some(first) = fresh.first() else { return };
        self.status = match fresh.len() {
            1 => first.clone(),
            count => format!("{first} The menu's notices have {} more.", count - 1),
        };
        self.orders.push(Order::Announce(self.status.clone()));
        self.notices.extend(fresh);
    }

    fn set(&mut self, setting: &Setting, value: Option<Value>) {
        let (before, tuning) = (self.settings().controls.rumble, self.settings().tuning.clone());
        (setting.set)(&mut self.store.settings, value);
        match self.settings().tuning.validate() {
            _ if self.settings().tuning == tuning => {}
            Ok(()) => self.orders.push(Order::Retune(self.settings().tuning.clone())),
            Err(fault) => (self.store.settings.tuning, self.status) = (tuning, format!("{fault}.")),
        }
        let rumble = Some(self.settings().controls.rumble).filter(|&now| now != before);
        self.orders.extend(rumble.and_then(Rumble::sample).map(Order::Rumble));
    }

    fn press(&mut self, press: Press) {
        match press {
            Press::Open(page) => self.open(page),
            Press::Back => self.back(),
            Press::Resume => self.close_to(0),
            Press::Order(order) => self.orders.push(order),
            Press::GoTo(station) => {
                self.orders.push(Order::GoTo(station));
                if matches!(self.page(), Some(Page::Topic(_))) {
                    self.bookmark = self.visits.clone();
                }
                self.close_to(0);
            }
            Press::Join => self.join(),
            Press::Type(letter) => self.type_in(letter),
            Press::Begin { reduce_motion } => {
                if reduce_motion {
                    self.store.settings.reduce_motion();
                }
                self.close_to(0);
            }
            Press::ReduceMotion => {
                self.store.settings.reduce_motion();
                self.say("Motion is reduced.");
            }
            Press::Defaults(groups) => {
                let settings = groups.iter().flat_map(|group| group.settings);
                settings.for_each(|it| it.copy(&Settings::default(), &mut self.store.settings));
                self.back();
            }
            Press::Capture(place) => self.open(Page::Capture(Capture::of(place))),
            Press::Reset(action) => self.reset(action),
            Press::Rebind(proposal) => {
                self.back();
                self.rebind(&proposal.bindings);
            }
            Press::Tick(topic, view) => self.checklist.toggle(topic, view),
            Press::Export => {
                self.wants_export = true;
                self.say("Measuring");
            }
        }
    }
}

impl Drop for Menu {
    /// The window may be closed in the middle of a change.
    fn drop(&mut self) {
        self.store.commit();
    }
}
