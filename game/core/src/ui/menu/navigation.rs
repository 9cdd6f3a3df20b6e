//! Getting round a page with the keyboard or a pad. These controls are fixed, so that no binding can
//! shut a player out.

use super::{
    Menu, Page, Visit,
    lobby::{ERASE, is_for_typing},
    sheet::{Body, Press, Sheet},
};
use crate::{
    input::{
        Action, Bindings, Control, Edge, InputMapper, Key, MouseButton, PadButton, Pointing, Stick,
        Switch, Way,
    },
    settings::{Kind, Settings},
};

/// A held control repeats after the first, at the second, and twice as fast after the third.
const REPEAT_AFTER: f64 = 0.4;
const REPEAT_EVERY: f64 = 0.08;
const HURRY_AFTER: f64 = 1.5;

/// On the pad's test page every button is under test, and going back takes a hold of this long.
const LEAVE_TEST_AFTER: f64 = 0.8;

/// Rows that one leap moves the focus by.
const LEAP: usize = 6;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Move {
    Go(Way),
    Leap(Way),
    /// Down, or up with Shift.
    Next,
    Select,
    Clear,
    Back,
    Close,
}

/// A hint names the first control of each device that makes its move.
pub(super) const MOVES: [(Control, Move); 25] = [
    (Control::Key(Key::ArrowUp), Move::Go(Way::Up)),
    (Control::Key(Key::ArrowLeft), Move::Go(Way::Left)),
    (Control::Key(Key::ArrowDown), Move::Go(Way::Down)),
    (Control::Key(Key::ArrowRight), Move::Go(Way::Right)),
    (Control::Key(Key::PageUp), Move::Leap(Way::Up)),
    (Control::Key(Key::PageDown), Move::Leap(Way::Down)),
    (Control::Key(Key::Tab), Move::Next),
    (Control::Key(Key::Enter), Move::Select),
    (Control::Key(Key::NumpadEnter), Move::Select),
    (Control::Key(Key::Space), Move::Select),
    (Control::Key(Key::Delete), Move::Clear),
    (Control::Key(Key::Escape), Move::Back),
    (Control::Key(Key::Backspace), Move::Back),
    (Control::Mouse(MouseButton::Left), Move::Select),
    (Control::Mouse(MouseButton::Right), Move::Clear),
    (Control::Mouse(MouseButton::Back), Move::Back),
    (Control::Pad(PadButton::Up), Move::Go(Way::Up)),
    (Control::Pad(PadButton::Left), Move::Go(Way::Left)),
    (Control::Pad(PadButton::Down), Move::Go(Way::Down)),
    (Control::Pad(PadButton::Right), Move::Go(Way::Right)),
    (Control::Pad(PadButton::LeftBumper), Move::Leap(Way::Up)),
    (Control::Pad(PadButton::RightBumper), Move::Leap(Way::Down)),
    (Control::Pad(PadButton::A), Move::Select),
    (Control::Pad(PadButton::X), Move::Clear),
    (Control::Pad(PadButton::B), Move::Back),
];

impl Move {
    /// Besides the fixed controls, the player's own keys for moving steer, and theirs for the menu
    /// close it.
    pub fn of(control: Control, bindings: &Bindings) -> Option<Self> {
        let fixed = MOVES.iter().find(|(own, _)| *own == control).map(|&(_, found)| found);
        let steers = |&way: &Way| match control {
            Control::Key(_) => bindings.works(control, Pointing::Move.action(way)),
            _ => Stick::BOTH.map(|stick| Control::Stick(stick, way)).contains(&control),
        };
        let closes = bindings.works(control, Action::Menu).then_some(Self::Close);
        fixed.or(Way::ALL.into_iter().find(steers).map(Self::Go)).or(closes)
    }
}

/// The control that went down last, while it stays down.
#[derive(Clone, Copy, Debug)]
pub(super) struct Held {
    switch: Switch,
    makes: Move,
    seconds: f64,
    due: f64,
}

impl Held {
    pub fn is_adjusting(self) -> bool {
        matches!(self.makes, Move::Go(Way::Left | Way::Right))
    }
}

impl Visit {
    /// Puts the focus on the nearest thing that can have it.
    pub fn settle(&mut self, sheet: &Sheet) {
        let rows = (0..sheet.rows.len()).filter(|&row| !sheet.rows[row].stops().is_empty());
        let Some(row) = rows.min_by_key(|&row| (row < self.row, row.abs_diff(self.row))) else {
            return;
        };
        let stops = sheet.rows[row].stops().into_iter();
        (self.row, self.column) =
            (row, stops.min_by_key(|at| at.abs_diff(self.column)).unwrap_or(0));
    }

    fn step(&mut self, sheet: &Sheet, way: Way, by: usize, goes_round: bool) {
        let mut rows: Vec<_> =
            (0..sheet.rows.len()).filter(|&row| !sheet.rows[row].stops().is_empty()).collect();
        if way == Way::Up {
            rows.reverse();
        }
        let Some(at) = rows.iter().position(|&row| row == self.row) else { return };
        self.row =
            rows[if goes_round { (at + by) % rows.len() } else { (at + by).min(rows.len() - 1) }];
        self.settle(sheet);
    }
}

impl Menu {
    pub(super) fn navigate(&mut self, Edge { switch, is_down }: Edge, input: &InputMapper) {
        if !is_down {
            self.held.take_if(|held| held.switch == switch);
            if switch.control == Control::Mouse(MouseButton::Left) {
                self.pointer.let_go();
            }
            return;
        }
        self.held = None;
        if !switch.control.can_be_held() {
            return self.scroll(switch.control == Control::WheelUp);
        }
        let Some(makes) = Move::of(switch.control, input.prompts().bindings) else { return };
        let is_mouse = matches!(switch.control, Control::Mouse(_));
        self.pointer.is_in_use = is_mouse;
        self.status.clear();
        let hold = |due| Some(Held { switch, makes, seconds: 0.0, due });
        match (self.page(), switch.control, makes) {
            (Some(Page::PadTest), Control::Pad(_), Move::Back) => {
                self.held = hold(LEAVE_TEST_AFTER)
            }
            (Some(Page::PadTest), Control::Pad(_) | Control::Stick(..), _) => {}
            (Some(Page::Entry(_)), control, _) if is_for_typing(control) => {}
            (Some(Page::Entry(_)), _, Move::Clear) => self.type_in(ERASE),
            // The sticks are being tried out.
            (Some(Page::Sticks), Control::Stick(..), _) => {}
            (_, _, Move::Select | Move::Clear) if is_mouse => self.click(makes, input),
            (_, _, Move::Go(_) | Move::Leap(_) | Move::Next) => {
                self.held = hold(REPEAT_AFTER);
                self.make(makes, false, input);
            }
            _ => self.make(makes, false, input),
        }
    }

    pub(super) fn repeat(&mut self, dt: f64, input: &InputMapper) {
        self.held.take_if(|held| !input.raw().is_down(held.switch));
        let Some(held) = &mut self.held else { return };
        held.seconds += dt;
        if held.seconds >= held.due {
            held.due =
                held.seconds + REPEAT_EVERY / if held.seconds > HURRY_AFTER { 2.0 } else { 1.0 };
            let makes = held.makes;
            self.held.take_if(|_| makes == Move::Back);
            self.make(makes, true, input);
        }
    }

    pub(super) fn make(&mut self, makes: Move, is_repeat: bool, input: &InputMapper) {
        let Some(sheet) = self.sheet(input) else { return };
        let Some(visit) = self.visits.last_mut() else { return };
        visit.settle(&sheet);
        visit.follows_focus = true;
        let row = sheet.rows.get(visit.row);
        let press = row.and_then(|row| row.press(visit.column));
        let is_shifted = [Key::ShiftLeft, Key::ShiftRight]
            .into_iter()
            .any(|key| input.raw().is_down(Switch { control: Control::Key(key), pad: None }));
        match (makes, row.map(|row| &row.body), press) {
            (Move::Back, ..) => self.back(),
            (Move::Close, ..) => self.close_to(0),
            (Move::Go(way @ (Way::Up | Way::Down)), ..) => visit.step(&sheet, way, 1, !is_repeat),
            (Move::Leap(way), ..) => visit.step(&sheet, way, LEAP, false),
            (Move::Next, ..) => {
                visit.step(&sheet, if is_shifted { Way::Up } else { Way::Down }, 1, !is_repeat)
            }
            (_, Some(&Body::Setting(setting, value)), _) => {
                let is_number = matches!(setting.kind, Kind::Slider { .. } | Kind::Stepper { .. });
                match makes {
                    Move::Clear if visit.page == Page::Tune => {}
                    Move::Clear => self.set(setting, (setting.get)(&Settings::default())),
                    Move::Go(way) if is_number || !is_repeat => {
                        self.set(setting, Some(setting.stepped(value, way == Way::Right)))
                    }
                    Move::Select if !is_number => {
                        self.set(setting, Some(setting.stepped(value, true)))
                    }
                    _ => {}
                }
            }
            (Move::Go(way), ..) => {
                let (stops, column) =
                    (row.map(|row| row.stops()).unwrap_or_default(), visit.column);
                let next = match way {
                    Way::Right => stops.into_iter().find(|&stop| stop > column),
                    _ => stops.into_iter().rfind(|&stop| stop < column),
                };
                visit.column = next.unwrap_or(column);
            }
            (Move::Clear, _, Some(&Press::Capture(place))) => self.unbind(place),
            (Move::Select, _, Some(press)) => self.press(press.clone()),
            (Move::Select | Move::Clear, ..) => {}
        }
    }
}
