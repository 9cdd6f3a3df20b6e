//! A grid of square columns over a level, seen from above.

use footwork_controller::collision::Bounds;
use glam::{DVec2, DVec3, I64Vec2, Vec3Swizzles};

/// Its lines pass through the origin, so two grids with one cell size line up.
#[derive(Clone, Copy, Debug)]
pub struct Grid {
    /// The side of a column, in metres.
    pub cell: f64,
    first: I64Vec2,
    size: I64Vec2,
}

impl Grid {
    pub fn covering(bounds: Bounds, cell: f64) -> Self {
        let [first, last] =
            [bounds.min, bounds.max].map(|it| (it.xz() / cell).floor().as_i64vec2());
        Self { cell, first, size: (last - first + 1).max(I64Vec2::ZERO) }
    }

    /// How many columns it has. They are numbered from 0, row by row.
    pub fn columns(&self) -> usize {
        (self.size.x * self.size.y) as usize
    }

    /// The column that `point` is in.
    pub fn column_at(&self, point: DVec2) -> Option<usize> {
        self.index(self.coordinates(point))
    }

    pub fn center(&self, column: usize) -> DVec2 {
        let offset = I64Vec2::new(column as i64 % self.size.x, column as i64 / self.size.x);
        ((self.first + offset).as_dvec2() + 0.5) * self.cell
    }

    /// The columns of the square that reaches `distance` from `point`.
    pub fn around(&self, point: DVec3, distance: f64) -> impl Iterator<Item = usize> + use<> {
        let low = self.coordinates(point.xz() - distance).max(I64Vec2::ZERO);
        let high = self.coordinates(point.xz() + distance).min(self.size - 1);
        let width = self.size.x;
        (low.y..=high.y).flat_map(move |z| (low.x..=high.x).map(move |x| (z * width + x) as usize))
    }

    fn coordinates(&self, point: DVec2) -> I64Vec2 {
        (point / self.cell).floor().as_i64vec2() - self.first
    }

    fn index(&self, at: I64Vec2) -> Option<usize> {
        (at.min_element() >= 0 && at.cmplt(self.size).all())
            .then(|| (at.y * self.size.x + at.x) as usize)
    }
}
