//! Shapes and text, laid out at one size and given in the window's pixels.

use std::sync::Arc;

use glam::{Vec2, vec2};

/// Every page fits a canvas of this size, so scaling never makes the canvas smaller.
const SMALLEST_CANVAS: Vec2 = vec2(640.0, 360.0);

/// In a window that is taller than this, everything grows with it.
const TALLEST_CANVAS: f32 = 864.0;

/// Line height, as a multiple of the font size.
const LEADING: f32 = 1.25;

/// Red, green, blue and opacity, in sRGB.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Colour(pub [u8; 4]);

/// A font size and weight.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Font {
    /// The em size in pixels.
    pub size: f32,
    /// Whether it is bold.
    pub is_bold: bool,
}

/// A rectangle. Y runs down.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Area {
    /// Its top left corner.
    pub min: Vec2,
    /// Its bottom right corner.
    pub max: Vec2,
}

impl Area {
    pub(super) fn new(min: Vec2, size: Vec2) -> Self {
        Self { min, max: min + size }
    }

    pub(super) fn around(centre: Vec2, size: Vec2) -> Self {
        Self::new(centre - size / 2.0, size)
    }

    /// Its width and height.
    pub fn size(self) -> Vec2 {
        self.max - self.min
    }

    /// Its middle.
    pub fn centre(self) -> Vec2 {
        self.min.midpoint(self.max)
    }

    /// Whether a point is in it or on its edge.
    pub fn contains(self, point: Vec2) -> bool {
        point.cmpge(self.min).all() && point.cmple(self.max).all()
    }

    /// Whether the two share more than an edge.
    pub fn overlaps(self, other: Self) -> bool {
        self.min.cmplt(other.max).all() && other.min.cmplt(self.max).all()
    }

    pub(super) fn inset(self, x: f32, y: f32) -> Self {
        Self { min: self.min + vec2(x, y), max: self.max - vec2(x, y) }
    }

    /// The four `cut_` methods remove a strip from one side, and return it.
    pub(super) fn cut_top(&mut self, height: f32) -> Self {
        self.min.y += height;
        Self::new(self.min - Vec2::Y * height, self.size().with_y(height))
    }

    pub(super) fn cut_bottom(&mut self, height: f32) -> Self {
        self.max.y -= height;
        Self::new(self.min.with_y(self.max.y), self.size().with_y(height))
    }

    pub(super) fn cut_left(&mut self, width: f32) -> Self {
        self.min.x += width;
        Self::new(self.min - Vec2::X * width, self.size().with_x(width))
    }

    pub(super) fn cut_right(&mut self, width: f32) -> Self {
        self.max.x -= width;
        Self::new(self.min.with_x(self.max.x), self.size().with_x(width))
    }
}

/// One thing to draw, in the window's pixels. Later ones cover earlier ones.
#[derive(Clone, Debug, PartialEq)]
#[expect(missing_docs, reason = "the fields' names say it all")]
pub enum DrawCommand {
    /// A rectangle with round corners.
    Fill { area: Area, radius: f32, colour: Colour },
    /// The outline of such a rectangle, drawn inside it.
    Outline { area: Area, radius: f32, width: f32, colour: Colour },
    /// A straight line with round ends.
    Line { from: Vec2, to: Vec2, width: f32, colour: Colour },
    /// One line of text, in the middle of its area's height.
    Text { area: Area, font: Font, colour: Colour, text: String },
}

impl DrawCommand {
    pub(super) fn moved(mut self, by: Vec2) -> Self {
        let (Self::Fill { area: Area { min, max }, .. }
        | Self::Outline { area: Area { min, max }, .. }
        | Self::Text { area: Area { min, max }, .. }
        | Self::Line { from: min, to: max, .. }) = &mut self;
        (*min, *max) = (*min + by, *max + by);
        self
    }
}

/// Measures text in the engine's font.
pub trait Ruler: Send + Sync {
    /// The width of one line, in pixels.
    fn width(&self, text: &str, font: Font) -> f32;
}

/// The window that the menu and the HUD are drawn in.
#[derive(Clone)]
pub struct Screen {
    /// The window's size in pixels.
    pub size: Vec2,
    /// The display's scale factor: 2 on a high-DPI display.
    pub display_scale: f32,
    /// Measures text.
    pub ruler: Arc<dyn Ruler>,
}

impl Screen {
    /// Pixels per layout unit.
    pub(super) fn scale(&self, text_size: f64) -> f32 {
        let wanted = (self.size.y / TALLEST_CANVAS).max(self.display_scale).max(1.0);
        (wanted * text_size as f32).min((self.size / SMALLEST_CANVAS).min_element()).max(0.1)
    }
}

/// Text that has been broken into lines.
#[derive(Clone, Debug)]
pub(super) struct TextBlock {
    lines: Vec<Line>,
    font: Font,
    pub size: Vec2,
}

#[derive(Clone, Debug)]
struct Line {
    text: String,
    width: f32,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Align {
    Left,
    Centre,
    Right,
}

pub(super) struct Painter<'a> {
    ruler: &'a dyn Ruler,
    pub scale: f32,
    pub canvas: Area,
    pub commands: Vec<DrawCommand>,
}

impl<'a> Painter<'a> {
    pub fn new(screen: &'a Screen, scale: f32) -> Self {
        let canvas = Area::new(Vec2::ZERO, screen.size / scale);
        Self { ruler: &*screen.ruler, scale, canvas, commands: Vec::new() }
    }

    pub fn pixels(&self, area: Area) -> Area {
        Area { min: (area.min * self.scale).round(), max: (area.max * self.scale).round() }
    }

    pub fn fill(&mut self, area: Area, radius: f32, colour: Colour) {
        self.commands.push(DrawCommand::Fill {
            area: self.pixels(area),
            radius: radius * self.scale,
            colour,
        });
    }

    pub fn outline(&mut self, area: Area, radius: f32, width: f32, colour: Colour) {
        let (radius, width) = (radius * self.scale, (width * self.scale).round().max(1.0));
        self.commands.push(DrawCommand::Outline { area: self.pixels(area), radius, width, colour });
    }

    pub fn disc(&mut self, centre: Vec2, radius: f32, colour: Colour) {
        self.fill(Area::around(centre, Vec2::splat(2.0 * radius)), radius, colour);
    }

    pub fn path(&mut self, points: &[Vec2], width: f32, colour: Colour) {
        let (scale, width) = (self.scale, width * self.scale);
        let line = |ends: &[Vec2]| DrawCommand::Line {
            from: ends[0] * scale,
            to: ends[1] * scale,
            width,
            colour,
        };
        self.commands.extend(points.windows(2).map(line));
    }

    /// An arrowhead that points right for a `direction` of 1, and left for -1.
    pub fn chevron(&mut self, centre: Vec2, direction: f32, colour: Colour) {
        let points = [vec2(-3.0, -6.0), vec2(3.0, 0.0), vec2(-3.0, 6.0)];
        self.path(&points.map(|point| centre + point * direction), 2.0, colour);
    }

    fn scaled_font(&self, font: Font) -> Font {
        Font { size: (font.size * self.scale).round(), ..font }
    }

    fn width(&self, text: &str, font: Font) -> f32 {
        self.ruler.width(text, self.scaled_font(font)) / self.scale
    }

    /// Breaks `text` between words to fit `width`, and within a word that is too long by itself.
    pub fn block(&self, text: &str, font: Font, width: f32) -> TextBlock {
        let mut lines = Vec::new();
        let measure = |text: &str| Line { text: text.to_owned(), width: self.width(text, font) };
        for mut rest in text.lines() {
            let mut last = measure(rest);
            while last.width > width {
                let ends: Vec<_> = rest.char_indices().map(|(at, _)| at).skip(1).collect();
                let fitting = ends.partition_point(|&end| self.width(&rest[..end], font) <= width);
                let Some(&end) = ends.get(fitting.saturating_sub(1)) else { break };
                let space =
                    if rest[end..].starts_with(' ') { Some(end) } else { rest[..end].rfind(' ') };
                let (line, after) = rest.split_at(space.filter(|&at| at > 0).unwrap_or(end));
                lines.push(measure(line));
                rest = after.trim_start();
                last = measure(rest);
            }
            lines.push(last);
        }
        let widest = lines.iter().map(|line| line.width).fold(0.0, f32::max);
        TextBlock { size: vec2(widest, lines.len() as f32 * font.size * LEADING), lines, font }
    }

    /// Like `block`, but cut to `max_lines` with an ellipsis. A name or a path can be of any length.
    pub fn truncated(&self, text: &str, font: Font, width: f32, max_lines: usize) -> TextBlock {
        let block = self.block(
            &text[..text.char_indices().nth(max_lines * 200).map_or(text.len(), |it| it.0)],
            font,
            width,
        );
        if block.lines.len() <= max_lines {
            return block;
        }
        let mut lines: Vec<_> = block.lines.into_iter().take(max_lines).map(|it| it.text).collect();
        let last = &mut lines[max_lines - 1];
        while self.width(&format!("{last}…"), font) > width && last.pop().is_some() {}
        self.block(&(lines.join("\n") + "…"), font, f32::MAX)
    }

    /// Draws a block, centred vertically in an area.
    pub fn draw_block(&mut self, block: &TextBlock, within: Area, align: Align, colour: Colour) {
        let height = block.font.size * LEADING;
        let top = within.centre().y - block.size.y / 2.0;
        for (index, &Line { ref text, width }) in
            block.lines.iter().enumerate().filter(|(_, it)| !it.text.is_empty())
        {
            let left = within.min.x + (within.size().x - width) * f32::from(align as u8) / 2.0;
            let area = self
                .pixels(Area::new(vec2(left, top + index as f32 * height), vec2(width, height)));
            self.commands.push(DrawCommand::Text {
                area,
                font: self.scaled_font(block.font),
                colour,
                text: text.clone(),
            });
        }
    }

    pub fn text(&mut self, text: &str, font: Font, within: Area, align: Align, colour: Colour) {
        self.draw_block(&self.block(text, font, within.size().x), within, align, colour);
    }
}
