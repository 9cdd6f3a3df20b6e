//! Page layout. The list scrolls by whole rows, so no row is ever clipped.

use footwork_input::InputMapper;
use glam::{Vec2, vec2};

use super::{
    Menu, Page, PageState, diagrams, hints,
    page_model::{PageModel, PanelStyle, RowKind},
    pointer::{HitArea, Widget},
    rows,
};
use crate::{
    Area, DrawCommand,
    paint::{Align, Painter},
    theme::*,
};

/// On a canvas that is lower than this, margins and rows are tighter.
const SPACIOUS_HEIGHT: f32 = 520.0;

/// The most lines of a summary, and of the help or the status.
const MAX_LINES: usize = 4;

/// The width that is kept for the scroll bar.
const SCROLL_BAR: f32 = 14.0;

/// A painter that also records the mouse's hit areas.
pub(super) struct MenuPainter<'a> {
    pub painter: Painter<'a>,
    pub is_spacious: bool,
    scene_shift: f32,
    targets: Vec<HitArea>,
}

impl MenuPainter<'_> {
    pub fn target(&mut self, area: Area, widget: Widget) {
        self.targets.push(HitArea { area: self.painter.pixels(area), widget });
    }

    fn gap(&self) -> f32 {
        if self.is_spacious { 12.0 } else { 4.0 }
    }

    /// Draws the panel, and returns the area for its contents.
    fn panel(&mut self, style: PanelStyle) -> Area {
        let mut beside = self.painter.canvas;
        let wanted = match style {
            PanelStyle::Narrow => 440.0,
            PanelStyle::Preview => 600.0,
            PanelStyle::Wide => 780.0,
        };
        // Use the full width if only a sliver of the scene would be left.
        let panel =
            beside.cut_left(if beside.size().x < wanted + 60.0 { beside.size().x } else { wanted });
        match style {
            PanelStyle::Preview => {
                self.scene_shift = (self.painter.pixels(panel).size().x / 2.0).round()
            }
            _ => self.painter.fill(beside, 0.0, SHADE),
        }
        self.painter.fill(panel, 0.0, PANEL);
        if self.is_spacious { panel.inset(28.0, 24.0) } else { panel.inset(12.0, 8.0) }
    }

    fn header(&mut self, area: &mut Area, model: &PageModel, has_back_button: bool) {
        let mut strip = area.cut_top(if self.is_spacious { 46.0 } else { 36.0 });
        if has_back_button {
            let back = strip.cut_left(44.0).cut_left(36.0);
            self.painter.fill(Area::around(back.centre(), Vec2::splat(32.0)), CORNER, RAISED);
            self.painter.chevron(back.centre(), -1.0, BRIGHT);
            self.target(back, Widget::Back);
        } else {
            strip.cut_left(rows::PADDING);
        }
        let title = self.painter.truncated(&model.title, TITLE, strip.size().x, 1);
        self.painter.draw_block(&title, strip, Align::Left, BRIGHT);
        area.cut_top(self.gap() / 2.0);
        self.painter.fill(area.cut_top(2.0), 0.0, ACCENT);
        area.cut_top(self.gap());
        if !model.summary.is_empty() {
            let width = area.size().x - 2.0 * rows::PADDING;
            let summary = self.painter.truncated(&model.summary, BODY, width, MAX_LINES);
            let strip = area.cut_top(summary.size.y).inset(rows::PADDING, 0.0);
            self.painter.draw_block(&summary, strip, Align::Left, SOFT);
            area.cut_top(self.gap());
        }
        if let Some(text) = &model.field {
            let width = area.size().x - 2.0 * rows::PADDING;
            let text = self.painter.truncated(text, LARGE, width, MAX_LINES);
            let field = area.cut_top(text.size.y + self.gap());
            self.painter.fill(field, CORNER, RAISED);
            self.painter.draw_block(&text, field.inset(rows::PADDING, 0.0), Align::Left, BRIGHT);
            area.cut_top(self.gap());
        }
    }

    /// The help area is as tall as the page's longest help, so the list does not jump as focus moves.
    fn help(&mut self, area: &mut Area, model: &PageModel, state: &PageState, status: &str) {
        let width = area.size().x - 2.0 * rows::PADDING;
        let block = |text: &str| self.painter.truncated(text, SMALL, width, MAX_LINES);
        let helps =
            model.rows.iter().flat_map(|row| row.tab_stops().into_iter().map(|at| row.help_at(at)));
        let longest = helps.max_by_key(|help| help.len()).unwrap_or_default();
        let focused = model.rows.get(state.row).map_or("", |row| row.help_at(state.column));
        let (shown, colour) =
            if status.is_empty() { (block(focused), SOFT) } else { (block(status), ACCENT) };
        let height = shown.size.y.max(block(longest).size.y);
        if height > 0.0 {
            let mut strip = area.cut_bottom(height + self.gap()).inset(rows::PADDING, 0.0);
            self.painter.draw_block(&shown, strip.cut_top(shown.size.y), Align::Left, colour);
        }
        area.cut_bottom(self.gap());
        self.painter.fill(area.cut_bottom(1.0), 0.0, RULE);
        area.cut_bottom(self.gap() / 2.0);
    }

    fn list(&mut self, mut area: Area, model: &PageModel, state: &mut PageState) {
        let measure = |width| -> Vec<f32> {
            model.rows.iter().map(|row| rows::height(self, model, row, width)).collect()
        };
        let (mut heights, height) = (measure(area.size().x), area.size().y);
        let scrolls = heights.iter().sum::<f32>() > height;
        let bar = area.cut_right(if scrolls { SCROLL_BAR } else { 0.0 });
        if scrolls {
            heights = measure(area.size().x);
        }
        // The first row that can be on top with `last` still in view.
        let top_for = |last: usize| {
            (0..last).find(|&top| heights[top..=last].iter().sum::<f32>() <= height).unwrap_or(last)
        };
        let last_top = top_for(heights.len().saturating_sub(1));
        if state.follows_focus && !heights.is_empty() {
            let has_heading =
                state.row > 0 && matches!(model.rows[state.row - 1].kind, RowKind::Heading);
            state.top = state.top.min(state.row - usize::from(has_heading)).max(top_for(state.row));
        }
        state.top = state.top.min(last_top);
        let fits = |&end: &usize| heights[state.top..end].iter().sum::<f32>() <= height;
        let end =
            (state.top + 1..=heights.len()).rfind(fits).unwrap_or(state.top + 1).min(heights.len());
        // Scrolling moves the focus too, so that it stays in view.
        let in_view = (state.top..end).filter(|&row| !model.rows[row].tab_stops().is_empty());
        state.row = in_view.min_by_key(|row| row.abs_diff(state.row)).unwrap_or(state.row);
        state.clamp_focus(model);

        for (index, &height) in heights.iter().enumerate().take(end).skip(state.top) {
            let is_orphan_heading =
                index + 1 == end && matches!(model.rows[index].kind, RowKind::Heading);
            if !is_orphan_heading {
                let focus = (index == state.row).then_some(state.column);
                rows::draw(self, model, index, area.cut_top(height), focus);
            }
        }
        if scrolls {
            let track = bar.inset(0.0, 2.0).cut_right(6.0);
            let length = (track.size().y * height / heights.iter().sum::<f32>()).max(24.0);
            let along = (track.size().y - length) * state.top as f32 / last_top.max(1) as f32;
            self.painter.fill(track, 3.0, RAISED);
            self.painter.fill(
                Area::new(track.min + vec2(0.0, along), vec2(6.0, length)),
                3.0,
                SOFT,
            );
            self.target(bar, Widget::Bar { last_top });
        }
    }
}

impl Menu {
    /// The open page's draw commands. This also updates its scroll position and the mouse's hit areas.
    pub fn draw(&mut self, input: &InputMapper) -> Vec<DrawCommand> {
        let (Some(model), Some(mut state)) = (self.model(input), self.stack.last().cloned()) else {
            self.pointer.targets.clear();
            self.scene_shift = 0.0;
            return Vec::new();
        };
        state.clamp_focus(&model);
        let painter = self.painter();
        let mut ui = MenuPainter {
            is_spacious: painter.canvas.size().y >= SPACIOUS_HEIGHT,
            painter,
            scene_shift: 0.0,
            targets: Vec::new(),
        };
        let mut area = ui.panel(model.style);
        ui.header(
            &mut area,
            &model,
            self.stack.len() > 1 && !matches!(state.page, Page::Capture(_)),
        );
        let hints = hints::of(&model, &state, input.prompts(), self.pointer.is_in_use);
        hints::draw(&mut ui.painter, &hints, &mut area);
        ui.help(&mut area, &model, &state, &self.status);
        if let Some(diagram) = model.diagram {
            diagrams::draw(&mut ui, diagram, &mut area, input, &self.settings().controls);
        }
        ui.list(area, &model, &mut state);

        let MenuPainter { painter: Painter { commands, .. }, targets, scene_shift, .. } = ui;
        (self.pointer.targets, self.scene_shift) = (targets, scene_shift);
        self.stack.pop();
        self.stack.push(state);
        commands
    }
}
