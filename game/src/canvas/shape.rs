//! Shapes with smooth edges.

use std::f32::consts::FRAC_PI_2;

use footwork_controller::glam::Vec2;
use footwork_menu::{Area, Colour};
use fyrox::core::{algebra::Vector2, color::Color};
use fyrox_ui::draw::{Draw, DrawingContext, Vertex};

/// The straight pieces in a round corner.
const CORNER_PIECES: usize = 10;

pub(super) fn color(Colour([red, green, blue, opacity]): Colour) -> Color {
    Color::from_rgba(red, green, blue, opacity)
}

/// A rectangle with round corners, at any angle. The engine's own shapes have jagged edges.
pub(super) struct RoundedRect {
    centre: Vec2,
    half: Vec2,
    radius: f32,
    along: Vec2,
}

impl RoundedRect {
    pub fn of(area: Area, radius: f32) -> Self {
        Self { centre: area.centre(), half: area.size() / 2.0, radius, along: Vec2::X }
    }

    pub fn line(from: Vec2, to: Vec2, width: f32) -> Self {
        let half = Vec2::new(from.distance(to) + width, width) / 2.0;
        Self {
            centre: from.midpoint(to),
            half,
            radius: width,
            along: (to - from).normalize_or(Vec2::X),
        }
    }

    pub fn may_cover(&self, area: Area) -> bool {
        let reach = (self.along * self.half.x).abs() + (self.along.perp() * self.half.y).abs();
        (self.centre - area.centre()).abs().cmplt(reach + area.size() / 2.0).all()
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
    pub fn push(&self, context: &mut DrawingContext, width: Option<f32>, colour: Colour) {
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
