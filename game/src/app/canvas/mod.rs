//! Draws the core's menu and HUD with fyrox-ui, over the scene.

use std::{
    f32::consts::FRAC_PI_2,
    ops::{Deref, DerefMut},
    sync::Arc,
};

use footwork_core::{
    glam::Vec2,
    ui::{Area, Colour, Font, Mark, Ruler, Screen},
};
use fyrox::{
    core::{
        algebra::Vector2, color::Color, math::Rect, pool::Handle, reflect::prelude::*,
        type_traits::prelude::*, visitor::prelude::*,
    },
    graph::SceneGraph,
    resource::texture::TextureResource,
};
use fyrox_ui::{
    Control, UiContainer, UiNode, UiUpdateSwitches, UserInterface,
    brush::Brush,
    draw::{CommandTexture, Draw, DrawingContext, Vertex},
    font::{BUILT_IN_BOLD, BUILT_IN_FONT, FontHeight, FontResource},
    message::UiMessage,
    widget::{Widget, WidgetBuilder},
};

/// The straight pieces in a round corner.
const CORNER_PIECES: usize = 10;

/// A window as the core sees it.
pub(super) fn screen(size: Vector2<f32>, display_scale: f64) -> Screen {
    let size = Vec2::new(size.x, size.y);
    Screen { size, display_scale: display_scale as f32, ruler: Arc::new(Lato) }
}

/// The font that is built into the engine.
struct Lato;

fn face(font: Font) -> FontResource {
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

/// The interface that holds the one widget, and the window's size when it was made.
struct Made {
    ui: Handle<UserInterface>,
    widget: Handle<Marks>,
    window: Vector2<f32>,
}

#[derive(Default)]
pub(super) struct Canvas(Option<Made>);

impl Canvas {
    /// `scene` is the scene's picture, if it was not drawn straight to the window.
    pub fn show(
        &mut self,
        interfaces: &mut UiContainer,
        window: Vector2<f32>,
        scene: Option<Backdrop>,
        marks: Vec<Mark>,
    ) {
        if let Some(old) = self.0.take_if(|made| made.window != window) {
            interfaces.remove(old.ui);
        }
        let made = self.0.get_or_insert_with(|| {
            let mut ui = UserInterface::new(window);
            let widget = WidgetBuilder::new().with_width(window.x).with_height(window.y);
            let widget = widget.with_hit_test_visibility(false).build(&ui.build_ctx());
            let widget = ui.build_ctx().add(Marks { widget, ..Marks::default() });
            Made { ui: interfaces.add(ui), widget, window }
        });
        let ui = &mut interfaces[made.ui];
        let Ok(widget) = ui.try_get_mut(made.widget) else { return };
        if widget.marks != marks || widget.scene != scene {
            (widget.marks, widget.scene) = (marks, scene);
            widget.invalidate_visual();
            // The engine would not take the change in until after the frame is drawn.
            while ui.poll_message().is_some() {}
            ui.update(window, 0.0, &UiUpdateSwitches::default());
        }
    }
}

/// The scene's picture, and how many pixels to the right it is drawn.
#[derive(Clone, Debug, PartialEq)]
pub(super) struct Backdrop {
    pub texture: TextureResource,
    pub shift: f32,
}

/// A widget that fills the window.
#[derive(Clone, Debug, Default, Visit, Reflect, TypeUuidProvider, ComponentProvider)]
#[reflect(derived_type = "UiNode")]
#[type_uuid(id = "6f0b7c52-93d4-4a1e-b8a6-51c2e7d90f34")]
struct Marks {
    widget: Widget,
    #[visit(skip)]
    #[reflect(hidden)]
    marks: Vec<Mark>,
    #[visit(skip)]
    #[reflect(hidden)]
    scene: Option<Backdrop>,
}

impl Deref for Marks {
    type Target = Widget;

    fn deref(&self) -> &Widget {
        &self.widget
    }
}

impl DerefMut for Marks {
    fn deref_mut(&mut self) -> &mut Widget {
        &mut self.widget
    }
}

impl Marks {
    fn write(
        &self,
        context: &mut DrawingContext,
        text: &str,
        area: Area,
        font: Font,
        colour: Colour,
    ) {
        let (resource, size) = (face(font), font.size);
        let mut face = resource.data_ref();
        let baseline =
            (area.centre().y + (face.ascender(size) + face.descender(size)) / 2.0).round();
        let (advances, mut x) = (advances(&mut face, text, size).collect::<Vec<_>>(), area.min.x);
        let mut glyphs = Vec::new();
        for (letter, advance) in text.chars().zip(advances) {
            glyphs.extend(face.glyph(letter, size).map(|glyph| {
                let (width, height) = (glyph.bitmap_width, glyph.bitmap_height);
                let (left, top) =
                    (x.round() + glyph.bitmap_left, baseline - glyph.bitmap_top - height);
                (glyph.page_index, Rect::new(left, top, width, height), glyph.tex_coords)
            }));
            x += advance;
        }
        for run in glyphs.chunk_by(|a, b| a.0 == b.0) {
            run.iter().for_each(|(_, rect, corners)| context.push_rect_filled(rect, Some(corners)));
            let (font, height, page_index) = (resource.clone(), FontHeight(size), run[0].0);
            self.commit(context, color(colour), CommandTexture::Font { font, height, page_index });
        }
    }

    fn commit(&self, context: &mut DrawingContext, color: Color, texture: CommandTexture) {
        context.commit(self.window(), Brush::Solid(color), texture, &self.material, None)
    }

    fn window(&self) -> Rect<f32> {
        Rect::new(0.0, 0.0, self.width(), self.height())
    }
}

impl Control for Marks {
    fn draw(&self, context: &mut DrawingContext) {
        if let Some(scene) = &self.scene {
            // OpenGL's rows run from the bottom.
            let corners = [[0.0, 1.0], [1.0, 1.0], [1.0, 0.0], [0.0, 0.0]].map(Vector2::from);
            let place = self.window().translate(Vector2::x() * scene.shift);
            context.push_rect_filled(&place, Some(&corners));
            self.commit(context, Color::WHITE, CommandTexture::Texture(scene.texture.clone()));
        }
        // Shapes carry their colours in their vertices, so a run of them is one draw call.
        for mark in &self.marks {
            match *mark {
                Mark::Fill { area, radius, colour } => {
                    Shape::of(area, radius).push(context, None, colour)
                }
                Mark::Outline { area, radius, width, colour } => {
                    Shape::of(area, radius).push(context, Some(width), colour)
                }
                Mark::Line { from, to, width, colour } => {
                    Shape::line(from, to, width).push(context, None, colour)
                }
                Mark::Text { area, font, colour, ref text } => {
                    self.commit(context, Color::WHITE, CommandTexture::None);
                    self.write(context, text, area, font, colour);
                }
            }
        }
        self.commit(context, Color::WHITE, CommandTexture::None);
    }

    fn handle_routed_message(&mut self, ui: &mut UserInterface, message: &mut UiMessage) {
        self.widget.handle_routed_message(ui, message);
    }
}

fn color(Colour([red, green, blue, opacity]): Colour) -> Color {
    Color::from_rgba(red, green, blue, opacity)
}

/// A rectangle with round corners, at any angle. The engine's own shapes have jagged edges.
struct Shape {
    centre: Vec2,
    half: Vec2,
    radius: f32,
    along: Vec2,
}

impl Shape {
    fn of(area: Area, radius: f32) -> Self {
        Self { centre: area.centre(), half: area.size() / 2.0, radius, along: Vec2::X }
    }

    fn line(from: Vec2, to: Vec2, width: f32) -> Self {
        let half = Vec2::new(from.distance(to) + width, width) / 2.0;
        Self {
            centre: from.midpoint(to),
            half,
            radius: width,
            along: (to - from).normalize_or(Vec2::X),
        }
    }

    /// Points round it, `depth` inside its edge.
    fn contour(&self, depth: f32) -> impl Iterator<Item = Vec2> {
        let half = (self.half - depth).max(Vec2::ZERO);
        let radius = (self.radius - depth).clamp(0.0, half.min_element());
        let corners = [Vec2::ONE, Vec2::new(-1.0, 1.0), Vec2::NEG_ONE, Vec2::new(1.0, -1.0)];
        corners.into_iter().enumerate().flat_map(move |(quarter, corner)| {
            (0..=CORNER_PIECES).map(move |piece| {
                let angle = FRAC_PI_2 * (quarter as f32 + piece as f32 / CORNER_PIECES as f32);
                let point = corner * (half - radius) + Vec2::from_angle(angle) * radius;
                self.centre + self.along.rotate(point)
            })
        })
    }

    /// Pushes it filled, or as an edge of some `width`, fading out over a pixel.
    fn push(&self, context: &mut DrawingContext, width: Option<f32>, colour: Colour) {
        if self.half.min_element() <= 0.0 {
            return;
        }
        let (solid, clear) = (color(colour), color(colour).with_new_alpha(0));
        let rings = match width {
            Some(width) => {
                &[(-0.5, clear), (0.5, solid), (width - 0.5, solid), (width + 0.5, clear)][..]
            }
            None => &[(-0.5, clear), (0.5, solid), (f32::MAX, solid)],
        };
        let (first, count) = (context.last_vertex_index(), 4 * (CORNER_PIECES as u32 + 1));
        for &(depth, color) in rings {
            for point in self.contour(depth) {
                let (pos, tex_coord) = (point.to_array().into(), Vector2::zeros());
                context.push_vertex_raw(Vertex { pos, tex_coord, color });
            }
        }
        for outer in (0..rings.len() as u32 - 1).map(|ring| first + ring * count) {
            for (this, next) in (0..count).map(|at| (outer + at, outer + (at + 1) % count)) {
                context.push_triangle(this, next, next + count);
                context.push_triangle(this, next + count, this + count);
            }
        }
    }
}

#[cfg(test)]
mod tests;
