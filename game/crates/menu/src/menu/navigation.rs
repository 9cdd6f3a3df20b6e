//! Menu navigation by keyboard or gamepad. These controls are fixed, so that no rebinding can lock
//! a player out.

use footwork_input::{
    Action, Bindings, Control, Direction, Edge, InputMapper, Key, MouseButton, PadButton, Pointing,
    Stick, Switch,
};
use footwork_player::settings::{SettingKind, Settings};

#[cfg(feature = "net")]
use super::lobby::{ERASE, is_text_key};
use super::{
    Menu, Page, PageState,
    page_model::{PageModel, RowKind, UiAction},
};

/// Key repeat, in seconds: the initial delay, the interval, and when the rate doubles.
const REPEAT_AFTER: f64 = 0.4;
const REPEAT_EVERY: f64 = 0.08;
const FAST_REPEAT_AFTER: f64 = 1.5;

/// On the pad's test page every button is under test, and going back takes a hold of this long.
const LEAVE_TEST_AFTER: f64 = 0.8;

/// How many rows Page Up and Page Down move the focus by.
const PAGE_ROWS: usize = 6;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Nav {
    Go(Direction),
    PageStep(Direction),
    /// Down, or up with Shift.
    Next,
    Select,
    Clear,
    Back,
    Close,
}

/// A button prompt shows the first control listed here for its device and input.
pub(super) const NAV_CONTROLS: [(Control, Nav); 25] = [
    (Control::Key(Key::ArrowUp), Nav::Go(Direction::Up)),
    (Control::Key(Key::ArrowLeft), Nav::Go(Direction::Left)),
    (Control::Key(Key::ArrowDown), Nav::Go(Direction::Down)),
    (Control::Key(Key::ArrowRight), Nav::Go(Direction::Right)),
    (Control::Key(Key::PageUp), Nav::PageStep(Direction::Up)),
    (Control::Key(Key::PageDown), Nav::PageStep(Direction::Down)),
    (Control::Key(Key::Tab), Nav::Next),
    (Control::Key(Key::Enter), Nav::Select),
    (Control::Key(Key::NumpadEnter), Nav::Select),
    (Control::Key(Key::Space), Nav::Select),
    (Control::Key(Key::Delete), Nav::Clear),
    (Control::Key(Key::Escape), Nav::Back),
    (Control::Key(Key::Backspace), Nav::Back),
    (Control::Mouse(MouseButton::Left), Nav::Select),
    (Control::Mouse(MouseButton::Right), Nav::Clear),
    (Control::Mouse(MouseButton::Back), Nav::Back),
    (Control::Pad(PadButton::Up), Nav::Go(Direction::Up)),
    (Control::Pad(PadButton::Left), Nav::Go(Direction::Left)),
    (Control::Pad(PadButton::Down), Nav::Go(Direction::Down)),
    (Control::Pad(PadButton::Right), Nav::Go(Direction::Right)),
    (Control::Pad(PadButton::LeftBumper), Nav::PageStep(Direction::Up)),
    (Control::Pad(PadButton::RightBumper), Nav::PageStep(Direction::Down)),
    (Control::Pad(PadButton::A), Nav::Select),
    (Control::Pad(PadButton::X), Nav::Clear),
    (Control::Pad(PadButton::B), Nav::Back),
];

impl Nav {
    /// Besides the fixed controls, the player's movement keys navigate, and their menu binding closes.
    pub fn of(control: Control, bindings: &Bindings) -> Option<Self> {
        let fixed = NAV_CONTROLS.iter().find(|(own, _)| *own == control).map(|&(_, found)| found);
        let navigates = |&dir: &Direction| match control {
            Control::Key(_) => bindings.works(control, Pointing::Move.action(dir)),
            _ => Stick::BOTH.map(|stick| Control::Stick(stick, dir)).contains(&control),
        };
        let closes = bindings.works(control, Action::Menu).then_some(Self::Close);
        fixed.or(Direction::ALL.into_iter().find(navigates).map(Self::Go)).or(closes)
    }
}

/// The control that went down last, while it stays down.
#[derive(Clone, Copy, Debug)]
pub(super) struct HeldControl {
    switch: Switch,
    nav: Nav,
    seconds: f64,
    due: f64,
}

impl HeldControl {
    pub fn is_adjusting(self) -> bool {
        matches!(self.nav, Nav::Go(Direction::Left | Direction::Right))
    }
}

impl PageState {
    /// Moves the focus to the nearest focusable row and column.
    pub fn clamp_focus(&mut self, model: &PageModel) {
        let rows = (0..model.rows.len()).filter(|&row| !model.rows[row].tab_stops().is_empty());
        let Some(row) = rows.min_by_key(|&row| (row < self.row, row.abs_diff(self.row))) else {
            return;
        };
        let tab_stops = model.rows[row].tab_stops().into_iter();
        (self.row, self.column) =
            (row, tab_stops.min_by_key(|at| at.abs_diff(self.column)).unwrap_or(0));
    }

    fn step(&mut self, model: &PageModel, dir: Direction, by: usize, wraps: bool) {
        let mut rows: Vec<_> =
            (0..model.rows.len()).filter(|&row| !model.rows[row].tab_stops().is_empty()).collect();
        if dir == Direction::Up {
            rows.reverse();
        }
        let Some(at) = rows.iter().position(|&row| row == self.row) else { return };
        self.row = rows[if wraps { (at + by) % rows.len() } else { (at + by).min(rows.len() - 1) }];
        self.clamp_focus(model);
    }
}

impl Menu {
    pub(super) fn navigate(&mut self, Edge { switch, is_down }: Edge, input: &InputMapper) {
        if !is_down {
            self.held.take_if(|held| held.switch == switch);
            if switch.control == Control::Mouse(MouseButton::Left) {
                self.pointer.release();
            }
            return;
        }
        self.held = None;
        if !switch.control.can_be_held() {
            return self.scroll(switch.control == Control::WheelUp);
        }
        let Some(nav) = Nav::of(switch.control, input.prompts().bindings) else { return };
        let is_mouse = matches!(switch.control, Control::Mouse(_));
        self.pointer.is_in_use = is_mouse;
        self.status.clear();
        let hold = |due| Some(HeldControl { switch, nav, seconds: 0.0, due });
        match (self.page(), switch.control, nav) {
            (Some(Page::PadTest), Control::Pad(_), Nav::Back) => self.held = hold(LEAVE_TEST_AFTER),
            (Some(Page::PadTest), Control::Pad(_) | Control::Stick(..), _) => {}
            #[cfg(feature = "net")]
            (Some(Page::TextField(_)), control, _) if is_text_key(control) => {}
            #[cfg(feature = "net")]
            (Some(Page::TextField(_)), _, Nav::Clear) => self.type_in(ERASE),
            // On this page the player is testing the sticks, so they do not navigate.
            (Some(Page::Sticks), Control::Stick(..), _) => {}
            (_, _, Nav::Select | Nav::Clear) if is_mouse => self.click(nav, input),
            (_, _, Nav::Go(_) | Nav::PageStep(_) | Nav::Next) => {
                self.held = hold(REPEAT_AFTER);
                self.apply_nav(nav, false, input);
            }
            _ => self.apply_nav(nav, false, input),
        }
    }

    pub(super) fn repeat(&mut self, dt: f64, input: &InputMapper) {
        self.held.take_if(|held| !input.raw().is_down(held.switch));
        let Some(held) = &mut self.held else { return };
        held.seconds += dt;
        if held.seconds >= held.due {
            held.due = held.seconds
                + REPEAT_EVERY / if held.seconds > FAST_REPEAT_AFTER { 2.0 } else { 1.0 };
            let nav = held.nav;
            self.held.take_if(|_| nav == Nav::Back);
            self.apply_nav(nav, true, input);
        }
    }

    pub(super) fn apply_nav(&mut self, nav: Nav, is_repeat: bool, input: &InputMapper) {
        let Some(model) = self.model(input) else { return };
        let Some(state) = self.stack.last_mut() else { return };
        state.clamp_focus(&model);
        state.follows_focus = true;
        let row = model.rows.get(state.row);
        let action = row.and_then(|row| row.action(state.column));
        let is_shifted = [Key::ShiftLeft, Key::ShiftRight]
            .into_iter()
            .any(|key| input.raw().is_down(Switch { control: Control::Key(key), pad: None }));
        match (nav, row.map(|row| &row.kind), action) {
            (Nav::Back, ..) => self.back(),
            (Nav::Close, ..) => self.close_to(0),
            (Nav::Go(dir @ (Direction::Up | Direction::Down)), ..) => {
                state.step(&model, dir, 1, !is_repeat)
            }
            (Nav::PageStep(dir), ..) => state.step(&model, dir, PAGE_ROWS, false),
            (Nav::Next, ..) => state.step(
                &model,
                if is_shifted { Direction::Up } else { Direction::Down },
                1,
                !is_repeat,
            ),
            (_, Some(&RowKind::Setting(setting, value)), _) => {
                let is_number = matches!(
                    setting.kind,
                    SettingKind::Slider { .. } | SettingKind::Stepper { .. }
                );
                match nav {
                    Nav::Clear if !state.page.has_defaults() => {}
                    Nav::Clear => self.set(setting, (setting.get)(&Settings::default())),
                    Nav::Go(dir) if is_number || !is_repeat => {
                        self.set(setting, Some(setting.stepped(value, dir == Direction::Right)))
                    }
                    Nav::Select if !is_number => {
                        self.set(setting, Some(setting.stepped(value, true)))
                    }
                    _ => {}
                }
            }
            (Nav::Go(dir), ..) => {
                let (tab_stops, column) =
                    (row.map(|row| row.tab_stops()).unwrap_or_default(), state.column);
                let next = match dir {
                    Direction::Right => tab_stops.into_iter().find(|&at| at > column),
                    _ => tab_stops.into_iter().rfind(|&at| at < column),
                };
                state.column = next.unwrap_or(column);
            }
            (Nav::Clear, _, Some(&UiAction::Capture(place))) => self.unbind(place),
            (Nav::Select, _, Some(action)) => self.activate(action.clone()),
            (Nav::Select | Nav::Clear, ..) => {}
        }
    }
}
