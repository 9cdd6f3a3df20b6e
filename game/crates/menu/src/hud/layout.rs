//! Placing the HUD's panels round the edge of the view.

use glam::{Vec2, vec2};

use crate::{
    Area, Colour, Font,
    paint::{Align, Painter, TextBlock},
    theme::*,
};

/// The margin round a panel, and the padding between its edge and its text.
const GAP: f32 = 12.0;
pub const PADDING: Vec2 = vec2(14.0, 8.0);

/// The widest that any text is wrapped to, and the narrowest that a hint is.
const MAX_WIDTH: f32 = 900.0;
const MIN_HINT_WIDTH: f32 = 200.0;

/// The most lines of one text on a panel. An error that lists every clip would fill the window.
const MAX_LINES: usize = 8;

/// Panel anchors, from (0, 0) at the top left to (1, 1).
pub const TOP_LEFT: Vec2 = vec2(0.0, 0.0);
pub const TOP: Vec2 = vec2(0.5, 0.0);
#[cfg(feature = "gym")]
pub const TOP_RIGHT: Vec2 = vec2(1.0, 0.0);
pub const BOTTOM_LEFT: Vec2 = vec2(0.0, 1.0);
pub const BOTTOM: Vec2 = vec2(0.5, 1.0);
pub const BOTTOM_RIGHT: Vec2 = vec2(1.0, 1.0);

/// Places panels in order of importance. A panel that does not fit is left out.
pub struct HudLayout<'a> {
    pub painter: Painter<'a>,
    occupied: Vec<Area>,
}

impl<'a> HudLayout<'a> {
    pub fn new(painter: Painter<'a>) -> Self {
        Self { painter, occupied: Vec::new() }
    }

    pub fn add(&mut self, anchor: Vec2, fill: Colour, texts: &[(&str, Font, Colour)]) {
        let width = (self.painter.canvas.size().x - 2.0 * (GAP + PADDING.x)).min(MAX_WIDTH);
        let block = |&(text, font, colour): &(&str, Font, Colour)| {
            (self.painter.truncated(text, font, width, MAX_LINES), colour)
        };
        let blocks: Vec<_> = texts.iter().map(block).collect();
        self.add_blocks(anchor, fill, &blocks);
    }

    /// Adds a hint in the middle of the bottom edge. If the panel in the bottom left corner is in its way,
    /// it goes beside that panel: above it, it would cover the middle of a small view.
    pub fn add_hint(&mut self, text: &str) {
        let canvas = self.painter.canvas;
        let corner = vec2(canvas.min.x + 2.0 * GAP, canvas.max.y - 2.0 * GAP);
        let taken = self.occupied.iter().find(|it| it.contains(corner)).map_or(0.0, |it| it.max.x);
        let beside = canvas.size().x - taken - 2.0 * (GAP + PADDING.x);
        let centred = self.painter.truncated(text, BODY, MAX_WIDTH, MAX_LINES);
        if centred.size.x <= beside - taken {
            self.add_blocks(BOTTOM, HUD_PANEL, &[(centred, BRIGHT)]);
        } else {
            let wrapped =
                self.painter.truncated(text, SMALL, beside.max(MIN_HINT_WIDTH), MAX_LINES);
            self.add_blocks(BOTTOM_RIGHT, HUD_PANEL, &[(wrapped, BRIGHT)]);
        }
    }

    fn add_blocks(&mut self, anchor: Vec2, fill: Colour, blocks: &[(TextBlock, Colour)]) {
        let size = blocks.iter().fold(Vec2::ZERO, |size, (block, _)| {
            vec2(size.x.max(block.size.x), size.y + block.size.y)
        });
        let Some(mut area) = self.panel(anchor, size, fill) else { return };
        let align = if anchor == BOTTOM { Align::Centre } else { Align::Left };
        for (block, colour) in blocks {
            self.painter.draw_block(block, area.cut_top(block.size.y), align, *colour);
        }
    }

    /// Adds the controls card, in as few columns as will fit.
    pub fn add_card(&mut self, rows: &[[String; 2]]) {
        for count in 1..=3 {
            let columns = rows.chunks(rows.len().div_ceil(count).max(1)).flat_map(|rows| {
                [0, 1].map(|side| rows.iter().map(|row| &*row[side]).collect::<Vec<_>>().join("\n"))
            });
            let columns: Vec<_> =
                columns.map(|text| self.painter.block(&text, SMALL, f32::MAX)).collect();
            let width: f32 = columns.iter().map(|column| column.size.x + PADDING.x).sum();
            let size = vec2(width - PADDING.x, columns.first().map_or(0.0, |column| column.size.y));
            let Some(mut area) = self.panel(BOTTOM_RIGHT, size, HUD_PANEL) else { continue };
            for (column, colour) in columns.iter().zip([SOFT, BRIGHT].into_iter().cycle()) {
                let strip = area.cut_left(column.size.x + PADDING.x).cut_top(column.size.y);
                self.painter.draw_block(column, strip, Align::Left, colour);
            }
            return;
        }
    }

    /// Draws a panel as near its anchor as other panels allow, and returns the area for its contents.
    pub fn panel(&mut self, anchor: Vec2, contents: Vec2, fill: Colour) -> Option<Area> {
        let (bounds, size) = (self.painter.canvas.inset(GAP, GAP), contents + 2.0 * PADDING);
        let mut area = Area::new(bounds.min + (bounds.size() - size) * anchor, size);
        while let Some(other) = self.occupied.iter().find(|other| other.overlaps(area)) {
            let top = if anchor.y == 0.0 {
                other.max.y + GAP / 2.0
            } else {
                other.min.y - GAP / 2.0 - size.y
            };
            area = Area::new(area.min.with_y(top), size);
        }
        let canvas = self.painter.canvas;
        if contents.y == 0.0 || !canvas.contains(area.min) || !canvas.contains(area.max) {
            return None;
        }
        self.occupied.push(area);
        self.painter.fill(area, CORNER, fill);
        Some(area.inset(PADDING.x, PADDING.y))
    }
}
