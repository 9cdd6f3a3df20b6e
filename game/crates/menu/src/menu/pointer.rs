//! Menu navigation by mouse.

use footwork_input::{Direction, InputMapper};
use footwork_player::settings::Setting;
use glam::Vec2;

use super::{Menu, navigation::Nav};
use crate::Area;

/// Rows that a notch of the wheel scrolls by.
const WHEEL_ROWS: usize = 2;

/// The mouse takes over from another device when it moves by no more than this many pixels at once.
const MAX_FIRST_STEP: f32 = 24.0;

/// A clickable part of the page. Where two overlap, the later one wins.
#[derive(Clone, Copy, Debug)]
pub(super) struct HitArea {
    /// In pixels.
    pub area: Area,
    pub widget: Widget,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Widget {
    Back,
    Row {
        row: usize,
        column: usize,
    },
    /// An arrow beside a setting's value.
    Arrow(Direction),
    /// A slider, whose ends are `inset` pixels inside the area.
    Track {
        setting: &'static Setting,
        inset: f32,
    },
    /// A scroll bar. `last_top` is the first visible row when fully scrolled down.
    Bar {
        last_top: usize,
    },
}

#[derive(Clone, Debug, Default)]
pub(super) struct MouseState {
    at: Option<Vec2>,
    dragging: Option<HitArea>,
    /// Whether the mouse was used more recently than any key or gamepad.
    pub is_in_use: bool,
    /// The hit areas from the last layout.
    pub targets: Vec<HitArea>,
}

impl MouseState {
    pub fn is_dragging(&self) -> bool {
        self.dragging.is_some()
    }

    pub fn release(&mut self) {
        self.dragging = None;
    }

    fn hovered(&self) -> impl DoubleEndedIterator<Item = HitArea> {
        let is_under = |target: &&HitArea| self.at.is_some_and(|at| target.area.contains(at));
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

    pub(super) fn click(&mut self, nav: Nav, input: &InputMapper) {
        self.draw(input);
        self.hover();
        let (Some(target), Some(at)) = (self.pointer.hovered().next_back(), self.pointer.at) else {
            return;
        };
        match (target.widget, nav) {
            (Widget::Back, Nav::Select) => self.back(),
            (Widget::Arrow(dir), Nav::Select) => self.apply_nav(Nav::Go(dir), false, input),
            (Widget::Track { .. } | Widget::Bar { .. }, Nav::Select) => {
                self.pointer.dragging = Some(target);
                self.drag(target, at);
            }
            (Widget::Back | Widget::Bar { .. }, _) => {}
            _ => self.apply_nav(nav, false, input),
        }
        // The click may have changed the page, so the hit areas are stale.
        self.pointer.targets.clear();
    }

    pub(super) fn scroll(&mut self, is_up: bool) {
        if let Some(state) = self.stack.last_mut() {
            state.top =
                if is_up { state.top.saturating_sub(WHEEL_ROWS) } else { state.top + WHEEL_ROWS };
            state.follows_focus = false;
        }
    }

    fn hover(&mut self) {
        for target in self.pointer.hovered() {
            if let (Widget::Row { row, column }, Some(state)) =
                (target.widget, self.stack.last_mut())
            {
                (state.row, state.column) = (row, column);
            }
        }
    }

    fn drag(&mut self, HitArea { area, widget }: HitArea, at: Vec2) {
        let fraction = |area: Area| ((at - area.min) / area.size()).clamp(Vec2::ZERO, Vec2::ONE);
        match (widget, self.stack.last_mut()) {
            (Widget::Track { setting, inset }, _) => self
                .set(setting, Some(setting.at_fraction(fraction(area.inset(inset, 0.0)).x.into()))),
            (Widget::Bar { last_top }, Some(state)) => {
                state.top = (fraction(area).y * last_top as f32).round() as usize;
                state.follows_focus = false;
            }
            _ => {}
        }
    }
}
