//! Getting round a page with the mouse.

use glam::Vec2;

use super::{Menu, navigation::Move};
use crate::{
    input::{InputMapper, Way},
    settings::Setting,
    ui::Area,
};

/// Rows that a notch of the wheel scrolls by.
const NOTCH: usize = 2;

/// The mouse takes over from another device when it moves by no more than this many pixels at once.
const MAX_FIRST_STEP: f32 = 24.0;

/// A part of the page that answers the mouse. Of two that overlap, the later one does.
#[derive(Clone, Copy, Debug)]
pub(super) struct Target {
    /// In pixels.
    pub area: Area,
    pub hit: Hit,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Hit {
    Back,
    Row {
        row: usize,
        column: usize,
    },
    /// An arrow beside a setting's value.
    Arrow(Way),
    /// A slider, whose ends are `inset` pixels inside the area.
    Track {
        setting: &'static Setting,
        inset: f32,
    },
    /// The scroll bar of a list that can have up to this row on top.
    Bar {
        last_top: usize,
    },
}

#[derive(Clone, Debug, Default)]
pub(super) struct Pointer {
    at: Option<Vec2>,
    dragging: Option<Target>,
    /// It was touched after any key or pad.
    pub is_in_use: bool,
    /// As the page was last laid out.
    pub targets: Vec<Target>,
}

impl Pointer {
    pub fn is_dragging(&self) -> bool {
        self.dragging.is_some()
    }

    pub fn let_go(&mut self) {
        self.dragging = None;
    }

    fn under(&self) -> impl DoubleEndedIterator<Item = Target> {
        let is_under = |target: &&Target| self.at.is_some_and(|at| target.area.contains(at));
        self.targets.iter().filter(is_under).copied()
    }
}

impl Menu {
    pub(super) fn point_at(&mut self, at: Vec2, input: &InputMapper) {
        // A cursor at rest is reported too, and it jumps when the window moves or goes fullscreen.
        // Neither must take the focus from the keyboard or a gamepad.
        let step = self.pointer.at.replace(at).map_or(0.0, |before| before.distance(at));
        let has_moved = step > 0.0 && (self.pointer.is_in_use || step <= MAX_FIRST_STEP);
        if !has_moved || !self.is_open() || !input.raw().has_focus() {
            return;
        }
        self.pointer.is_in_use = true;
        match self.pointer.dragging {
            Some(target) => self.drag(target, at),
            None => self.hover(),
        }
    }

    pub(super) fn click(&mut self, makes: Move, input: &InputMapper) {
        self.draw(input);
        self.hover();
        let (Some(target), Some(at)) = (self.pointer.under().next_back(), self.pointer.at) else {
            return;
        };
        match (target.hit, makes) {
            (Hit::Back, Move::Select) => self.back(),
            (Hit::Arrow(way), Move::Select) => self.make(Move::Go(way), false, input),
            (Hit::Track { .. } | Hit::Bar { .. }, Move::Select) => {
                self.pointer.dragging = Some(target);
                self.drag(target, at);
            }
            (Hit::Back | Hit::Bar { .. }, _) => {}
            _ => self.make(makes, false, input),
        }
        // They are of the page as it was.
        self.pointer.targets.clear();
    }

    pub(super) fn scroll(&mut self, is_up: bool) {
        if let Some(visit) = self.visits.last_mut() {
            visit.top = if is_up { visit.top.saturating_sub(NOTCH) } else { visit.top + NOTCH };
            visit.follows_focus = false;
        }
    }

    fn hover(&mut self) {
        for target in self.pointer.under() {
            if let (Hit::Row { row, column }, Some(visit)) = (target.hit, self.visits.last_mut()) {
                (visit.row, visit.column) = (row, column);
            }
        }
    }

    fn drag(&mut self, Target { area, hit }: Target, at: Vec2) {
        let share = |area: Area| ((at - area.min) / area.size()).clamp(Vec2::ZERO, Vec2::ONE);
        match (hit, self.visits.last_mut()) {
            (Hit::Track { setting, inset }, _) => {
                self.set(setting, Some(setting.at_share(share(area.inset(inset, 0.0)).x.into())))
            }
            (Hit::Bar { last_top }, Some(visit)) => {
                visit.top = (share(area).y * last_top as f32).round() as usize;
                visit.follows_focus = false;
            }
            _ => {}
        }
    }
}
