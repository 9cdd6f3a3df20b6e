//! Finding the floors of one column with ray casts.

use footwork_controller::{
    collision::{Bounds, Capsule, Nearby, Span, World},
    math::{cos, level},
    movement::{SKIN, Stance, Tuning},
};
use glam::{DVec2, DVec3};

use super::FloorCell;

/// Where a column's four rays are, as fractions of its side from its centre.
const RAYS: [DVec2; 4] = [
    DVec2::new(-0.25, -0.25),
    DVec2::new(0.25, -0.25),
    DVec2::new(-0.25, 0.25),
    DVec2::new(0.25, 0.25),
];

/// Surfaces this close count as one, and heights this close to a limit as within it, in metres.
const FLUSH: f64 = 0.01;

/// Where one ray meets walkable ground with room to crouch over it.
#[derive(Clone, Copy)]
struct Sample {
    point: DVec3,
    ray: usize,
    /// Rise over run.
    slope: f64,
    is_under_back_face: bool,
}

pub(super) struct Surveyor<'a> {
    world: &'a World,
    tuning: &'a Tuning,
    cell: f64,
    spans: Vec<Span>,
    samples: Vec<Sample>,
}

/// The colliders in `bounds` that are not moving platforms.
pub fn still_colliders(world: &World, bounds: Bounds) -> Nearby<'_> {
    let mut near = world.near(bounds);
    near.retain(|collider| world.motion(collider.solid).is_none());
    near
}

impl<'a> Surveyor<'a> {
    pub fn new(world: &'a World, tuning: &'a Tuning, cell: f64) -> Self {
        Self { world, tuning, cell, spans: Vec::new(), samples: Vec::new() }
    }

    /// Appends the floors of the column at `center` to `cells`, lowest first.
    pub fn survey(&mut self, center: DVec2, cells: &mut Vec<FloorCell>) {
        let reach = self.cell / 4.0 + self.tuning.capsule_radius + SKIN;
        let bounds = Bounds::around(level(center), DVec3::new(reach, 1e9, reach));
        let near = still_colliders(self.world, bounds);
        self.samples.clear();
        for (ray, offset) in RAYS.into_iter().enumerate() {
            self.cast(&near, level(center + offset * self.cell), ray);
        }
        self.samples.sort_by(|a, b| a.point.y.total_cmp(&b.point.y));
        let is_one_floor = |a: &Sample, b: &Sample| {
            let rise = a.slope.max(b.slope) * self.cell * 0.75;
            b.point.y - a.point.y <= self.tuning.step_height + rise + FLUSH
        };
        cells.extend(self.samples.chunk_by(is_one_floor).map(|it| self.floor(&near, center, it)));
    }

    fn cast(&mut self, near: &Nearby, point: DVec3, ray: usize) {
        self.spans.clear();
        near.spans(point, |span| self.spans.push(span));
        self.spans.sort_by(|a, b| b.top.total_cmp(&a.top));
        let steepest = cos(self.tuning.walkable_angle + 0.01);
        let (mut above, mut ceiling) = (0, None::<Span>);
        for span in &self.spans {
            while self.spans[above].top > span.top + FLUSH {
                let next = self.spans[above];
                ceiling = ceiling.filter(|it| it.bottom < next.bottom).or(Some(next));
                above += 1;
            }
            let headroom = ceiling.map_or(f64::INFINITY, |it| it.bottom - span.top);
            if span.normal.y >= steepest && headroom >= self.tuning.crouched_height {
                self.samples.push(Sample {
                    point: point.with_y(span.top),
                    ray,
                    slope: span.normal.with_y(0.0).length() / span.normal.y,
                    is_under_back_face: ceiling.is_some_and(|it| it.faces_up),
                });
            }
        }
    }

    fn floor(&self, near: &Nearby, center: DVec2, samples: &[Sample]) -> FloorCell {
        let rays = samples.iter().fold(0_u8, |rays, it| rays | 1 << it.ray).count_ones() as u8;
        let (low, high) = (samples[0].point.y, samples[samples.len() - 1].point.y);
        let slope = samples.iter().map(|it| it.slope).fold(0.0, f64::max);
        let middle = (rays == 4).then(|| level(center).with_y(low.midpoint(high)));
        let mut points = middle.into_iter().chain(samples.iter().rev().map(|it| it.point));
        let first = points.clone().next().unwrap_or_default();
        let roomy = points.find(|&it| self.fits(near, it, Stance::Crouched));
        let point = roomy.unwrap_or(first);
        let stands = roomy.is_some() && self.fits(near, point, Stance::Standing);
        FloorCell {
            point,
            half_range: ((high - low) / 2.0) as f32,
            slope: slope as f32,
            rays,
            room: roomy.map(|_| if stands { Stance::Standing } else { Stance::Crouched }),
            is_open: stands && Some(point) == middle,
            is_under_back_face: samples.iter().all(|it| it.is_under_back_face),
        }
    }

    /// Whether the capsule is clear. Its lowest part is left out, as steps and slopes lift it.
    fn fits(&self, near: &Nearby, feet: DVec3, stance: Stance) -> bool {
        let radius = self.tuning.capsule_radius;
        let low = self.tuning.crouched_height - radius;
        let length = stance.height(self.tuning) - self.tuning.crouched_height;
        near.deepest(&Capsule { base: feet + DVec3::Y * low, length, radius }).is_none()
    }
}
