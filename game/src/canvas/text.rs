//! Measuring and setting text in the engine's own font.

use std::sync::{Arc, LazyLock};

use footwork_controller::glam::Vec2;
use footwork_menu::{Area, Colour, Font, Ruler, Screen};
use fyrox::core::{algebra::Vector2, math::Rect};
use fyrox_ui::font::{BUILT_IN_BOLD, BUILT_IN_FONT, FontResource};

/// A window as the menu sees it.
pub fn screen(size: Vector2<f32>, display_scale: f64) -> Screen {
    // The HUD is laid out again whenever its ruler is another.
    static RULER: LazyLock<Arc<Lato>> = LazyLock::new(|| Arc::new(Lato));
    let size = Vec2::new(size.x, size.y);
    Screen { size, display_scale: display_scale as f32, ruler: RULER.clone() }
}

/// The font that is built into the engine.
struct Lato;

pub(super) fn face(font: Font) -> FontResource {
    if font.is_bold { &BUILT_IN_BOLD } else { &BUILT_IN_FONT }.resource()
}

impl Ruler for Lato {
    fn width(&self, text: &str, font: Font) -> f32 {
        let face = face(font);
        let mut face = face.data_ref();
        advances(&mut face, text, font.size).sum()
    }
}

/// From each letter's start to the next one's. The engine's own text kerns a pair one letter late.
fn advances(face: &mut fyrox_ui::font::Font, text: &str, size: f32) -> impl Iterator<Item = f32> {
    let next = text.chars().skip(1).map(Some).chain([None]);
    text.chars().zip(next).map(move |(letter, next)| {
        let kerning = next.and_then(|next| face.horizontal_kerning(size, letter, next));
        face.glyph_advance(letter, size) + kerning.unwrap_or_default()
    })
}

/// One line, which starts at the left of its area.
#[derive(Clone, Copy)]
pub(super) struct Text<'a> {
    pub area: Area,
    pub font: Font,
    pub colour: Colour,
    pub text: &'a str,
}

/// Where a letter goes, and where it is in the font's atlas.
pub(super) struct Glyph {
    pub rect: Rect<f32>,
    pub page: usize,
    pub corners: [Vector2<f32>; 4],
}

impl Text<'_> {
    pub fn glyphs(self) -> Vec<Glyph> {
        let (face, size) = (face(self.font), self.font.size);
        let mut face = face.data_ref();
        let middle = (face.ascender(size) + face.descender(size)) / 2.0;
        let (mut x, baseline) = (self.area.min.x, (self.area.centre().y + middle).round());
        let (advances, mut glyphs) =
            (advances(&mut face, self.text, size).collect::<Vec<_>>(), Vec::new());
        for (letter, advance) in self.text.chars().zip(advances) {
            glyphs.extend(face.glyph(letter, size).map(|glyph| {
                let (width, height) = (glyph.bitmap_width, glyph.bitmap_height);
                let (left, top) =
                    (x.round() + glyph.bitmap_left, baseline - glyph.bitmap_top - height);
                Glyph {
                    rect: Rect::new(left, top, width, height),
                    page: glyph.page_index,
                    corners: glyph.tex_coords,
                }
            }));
            x += advance;
        }
        glyphs
    }
}
