//! Where a page's parts go. The list scrolls by whole rows, so nothing is ever drawn in part.

use glam::{Vec2, vec2};

use super::{
    Menu, Page, Visit, diagrams, hints,
    pointer::{Hit, Target},
    rows,
    sheet::{Body, Shape, Sheet},
};
use crate::{
    input::InputMapper,
    ui::{
        Area, Mark,
        paint::{Align, Painter},
        theme::*,
    },
};

/// On a canvas that is lower than this, margins and rows are tighter.
const ROOMY: f32 = 520.0;

/// The most lines of a summary, and of the help or the status.
const MOST_LINES: usize = 4;

/// The width that is kept for the scroll bar.
const BAR: f32 = 14.0;

/// A painter that also notes what answers the mouse.
pub(super) struct Easel<'a> {
    pub painter: Painter<'a>,
    pub is_roomy: bool,
    scene_shift: f32,
    targets: Vec<Target>,
}

impl Easel<'_> {
    pub fn target(&mut self, area: Area, hit: Hit) {
        self.targets.push(Target { area: self.painter.pixels(area), hit });
    }

    fn gap(&self) -> f32 {
        if self.is_roomy { 12.0 } else { 4.0 }
    }

    /// Draws the panel, and gives the area for its contents.
    fn panel(&mut self, shape: Shape) -> Area {
        let mut beside = self.painter.canvas;
        let wanted = match shape {
            Shape::Narrow => 440.0,
            Shape::Preview => 600.0,
            Shape::Wide => 780.0,
        };
        // A sliver of the scene is of no use to anyone.
        let panel =
            beside.cut_left(if beside.size().x < wanted + 60.0 { beside.size().x } else { wanted });
        match shape {
            Shape::Preview => {
                self.scene_shift = (self.painter.pixels(panel).size().x / 2.0).round()
            }
            _ => self.painter.fill(beside, 0.0, SHADE),
        }
        self.painter.fill(panel, 0.0, PANEL);
        if self.is_roomy { panel.inset(28.0, 24.0) } else { panel.inset(12.0, 8.0) }
    }

    fn header(&mut self, room: &mut Area, sheet: &Sheet, has_way_back: bool) {
        let mut strip = room.cut_top(if self.is_roomy { 46.0 } else { 36.0 });
        if has_way_back {
            let back = strip.cut_left(44.0).cut_left(36.0);
            self.painter.fill(Area::around(back.centre(), Vec2::splat(32.0)), CORNER, RAISED);
            self.painter.chevron(back.centre(), -1.0, BRIGHT);
            self.target(back, Hit::Back);
        } else {
            strip.cut_left(rows::PADDING);
        }
        let title = self.painter.brief(&sheet.title, TITLE, strip.size().x, 1);
        self.painter.put(&title, strip, Align::Left, BRIGHT);
        room.cut_top(self.gap() / 2.0);
        self.painter.fill(room.cut_top(2.0), 0.0, ACCENT);
        room.cut_top(self.gap());
        if !sheet.summary.is_empty() {
            let width = room.size().x - 2.0 * rows::PADDING;
            let summary = self.painter.brief(&sheet.summary, BODY, width, MOST_LINES);
            let strip = room.cut_top(summary.size.y).inset(rows::PADDING, 0.0);
            self.painter.put(&summary, strip, Align::Left, SOFT);
            room.cut_top(self.gap());
        }
        if let Some(text) = &sheet.field {
            let width = room.size().x - 2.0 * rows::PADDING;
            let text = self.painter.brief(text, LARGE, width, MOST_LINES);
            let plate = room.cut_top(text.size.y + self.gap());
            self.painter.fill(plate, CORNER, RAISED);
            self.painter.put(&text, plate.inset(rows::PADDING, 0.0), Align::Left, BRIGHT);
            room.cut_top(self.gap());
        }
    }

    /// It is as high as the page's longest help, so that the list does not jump with the focus.
    fn help(&mut self, room: &mut Area, sheet: &Sheet, visit: &Visit, status: &str) {
        let width = room.size().x - 2.0 * rows::PADDING;
        let block = |text: &str| self.painter.brief(text, SMALL, width, MOST_LINES);
        let helps =
            sheet.rows.iter().flat_map(|row| row.stops().into_iter().map(|at| row.help_at(at)));
        let longest = helps.max_by_key(|help| help.len()).unwrap_or_default();
        let own = sheet.rows.get(visit.row).map_or("", |row| row.help_at(visit.column));
        let (shown, colour) =
            if status.is_empty() { (block(own), SOFT) } else { (block(status), ACCENT) };
        let height = shown.size.y.max(block(longest).size.y);
        if height > 0.0 {
            let mut strip = room.cut_bottom(height + self.gap()).inset(rows::PADDING, 0.0);
            self.painter.put(&shown, strip.cut_top(shown.size.y), Align::Left, colour);
        }
        room.cut_bottom(self.gap());
        self.painter.fill(room.cut_bottom(1.0), 0.0, RULE);
        room.cut_bottom(self.gap() / 2.0);
    }

    fn list(&mut self, mut room: Area, sheet: &Sheet, visit: &mut Visit) {
        let measure = |width| -> Vec<f32> {
            sheet.rows.iter().map(|row| rows::height(self, sheet, row, width)).collect()
        };
        let (mut heights, height) = (measure(room.size().x), room.size().y);
        let scrolls = heights.iter().sum::<f32>() > height;
        let bar = room.cut_right(if scrolls { BAR } else { 0.0 });
        if scrolls {
            heights = measure(room.size().x);
        }
        // The first row that can be on top with `last` still in view.
        let top_for = |last: usize| {
            (0..last).find(|&top| heights[top..=last].iter().sum::<f32>() <= height).unwrap_or(last)
        };
        let last_top = top_for(heights.len().saturating_sub(1));
        if visit.follows_focus && !heights.is_empty() {
            let has_heading =
                visit.row > 0 && matches!(sheet.rows[visit.row - 1].body, Body::Heading);
            visit.top = visit.top.min(visit.row - usize::from(has_heading)).max(top_for(visit.row));
        }
        visit.top = visit.top.min(last_top);
        let fits = |&end: &usize| heights[visit.top..end].iter().sum::<f32>() <= height;
        let end =
            (visit.top + 1..=heights.len()).rfind(fits).unwrap_or(visit.top + 1).min(heights.len());
        // The focus is never out of sight: scrolling carries it along.
        let in_view = (visit.top..end).filter(|&row| !sheet.rows[row].stops().is_empty());
        visit.row = in_view.min_by_key(|row| row.abs_diff(visit.row)).unwrap_or(visit.row);
        visit.settle(sheet);

        for (index, &height) in heights.iter().enumerate().take(end).skip(visit.top) {
            let is_stranded = index + 1 == end && matches!(sheet.rows[index].body, Body::Heading);
            if !is_stranded {
                let focus = (index == visit.row).then_some(visit.column);
                rows::draw(self, sheet, index, room.cut_top(height), focus);
            }
        }
        if scrolls {
            let track = bar.inset(0.0, 2.0).cut_right(6.0);
            let length = (track.size().y * height / heights.iter().sum::<f32>()).max(24.0);
            let along = (track.size().y - length) * visit.top as f32 / last_top.max(1) as f32;
            self.painter.fill(track, 3.0, RAISED);
            self.painter.fill(
                Area::new(track.min + vec2(0.0, along), vec2(6.0, length)),
                3.0,
                SOFT,
            );
            self.target(bar, Hit::Bar { last_top });
        }
    }
}

impl Menu {
    /// The open page's marks. Laying it out also scrolls it, and notes where the mouse can click.
    pub fn draw(&mut self, input: &InputMapper) -> Vec<Mark> {
        let (Some(sheet), Some(mut visit)) = (self.sheet(input), self.visits.last().cloned())
        else {
            self.pointer.targets.clear();
            self.scene_shift = 0.0;
            return Vec::new();
        };
        visit.settle(&sheet);
        let painter = self.painter();
        let mut easel = Easel {
            is_roomy: painter.canvas.size().y >= ROOMY,
            painter,
            scene_shift: 0.0,
            targets: Vec::new(),
        };
        let mut room = easel.panel(sheet.shape);
        easel.header(
            &mut room,
            &sheet,
            self.visits.len() > 1 && !matches!(visit.page, Page::Capture(_)),
        );
        let hints = hints::of(&sheet, &visit, input.prompts(), self.pointer.is_in_use);
        hints::draw(&mut easel.painter, &hints, &mut room);
        easel.help(&mut room, &sheet, &visit, &self.status);
        if let Some(diagram) = sheet.diagram {
            diagrams::draw(&mut easel, diagram, &mut room, input, &self.settings().controls);
        }
        easel.list(room, &sheet, &mut visit);

        let Easel { painter: Painter { marks, .. }, targets, scene_shift, .. } = easel;
        (self.pointer.targets, self.scene_shift) = (targets, scene_shift);
        self.visits.pop();
        self.visits.push(visit);
        marks
    }
}
