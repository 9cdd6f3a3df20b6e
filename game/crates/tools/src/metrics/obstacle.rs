//! The real size of the obstacle that a station faces, measured from the solids.

use footwork_controller::{
    collision::{Bounds, World},
    math::{flat, heading, level},
};
use footwork_player::level::Station;
use glam::{DVec3, Vec3Swizzles};
use strum_macros::EnumString;

use super::trials::bisect;

/// The floor is probed at this spacing, until this far past the end of the route, in metres.
const SPACING: f64 = 0.02;
const OVERRUN: f64 = 14.0;

/// A probe starts this high above the previous floor and reaches this deep. Side rays are this long.
const PROBE_HEIGHT: f64 = 1.2;
const MAX_DEPTH: f64 = 60.0;
const MAX_WIDTH: f64 = 12.0;

/// A height change under `FLUSH` is ignored, and a drop of over `EDGE_DROP` is the edge of a gap.
const FLUSH: f64 = 0.005;
const EDGE_DROP: f64 = 0.3;

/// A dimension of an obstacle. Signs name it in snake case.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, EnumString)]
#[strum(serialize_all = "snake_case")]
#[non_exhaustive]
pub enum Size {
    /// From the first edge to where the floor is back within 30 cm of its height, or of the
    /// route's end, in metres.
    Gap,
    /// The height of the first step.
    Riser,
    /// The steepest stretch of floor, in degrees.
    Slope,
    /// The depth at the first edge.
    Drop,
    /// The smallest width between the two sides, along the route.
    DoorWidth,
    /// The smallest headroom, along the route.
    DoorHeight,
    /// The width of the floor at the end of the route.
    Beam,
}

/// A point on the floor, and the route's direction there.
#[derive(Clone, Copy)]
struct FloorSample {
    at: DVec3,
    direction: DVec3,
}

impl Size {
    /// Measures it at `station`; `None` if the station faces no such obstacle.
    pub fn at(self, station: &Station, world: &World) -> Option<f64> {
        let floor = |at: DVec3| world.floor_below(at + DVec3::Y * PROBE_HEIGHT, MAX_DEPTH);
        let raycast = |from: DVec3, direction: DVec3| {
            let hit = world
                .near(Bounds::between(from, from + direction * MAX_WIDTH))
                .ray(from, direction * MAX_WIDTH)?;
            Some(hit.fraction * MAX_WIDTH)
        };
        let overrun = if matches!(self, Self::Gap | Self::Drop) { OVERRUN } else { 0.0 };
        let path = path(station, overrun);
        // Snap each point to the floor, probing from the height of the previous one.
        let mut height = station.placement.feet.y;
        let samples = path.iter().map(|sample| {
            height = floor(sample.at.with_y(height)).unwrap_or(height - MAX_DEPTH);
            FloorSample { at: sample.at.with_y(height), ..*sample }
        });
        let samples: Vec<_> = samples.collect();
        let rises: Vec<_> = samples.windows(2).map(|pair| pair[1].at.y - pair[0].at.y).collect();
        let edge = rises.iter().position(|&rise| rise < -EDGE_DROP);
        // The distance from `from` to where the platform at that height ends, or begins.
        let edge_distance = |from: DVec3, direction: DVec3, most: f64| {
            let is_platform =
                |by: f64| floor(from + direction * by).is_some_and(|it| it > from.y - EDGE_DROP);
            let offsets = (1..).map(|count| f64::from(count) * SPACING).take_while(|&by| by < most);
            let changed = offsets.into_iter().find(|&by| is_platform(by) != is_platform(0.0))?;
            Some(bisect(changed - SPACING, changed, |by| is_platform(by) == is_platform(0.0)))
        };
        match self {
            Self::Drop => Some(-rises[edge?]).filter(|&drop| drop < MAX_DEPTH),
            Self::Gap => {
                let FloorSample { at, direction } = samples[edge?];
                let near = edge_distance(at, direction, 2.0 * SPACING)?;
                // The route ends on the far side, which may be higher or lower than the near one.
                let over_gap = at + direction * SPACING;
                let far_side = station.route.last().map(|end| over_gap.with_y(end.y));
                let is_over_gap =
                    |from: &DVec3| floor(*from).is_none_or(|it| it <= from.y - EDGE_DROP);
                let starts = far_side.filter(is_over_gap).into_iter().chain([over_gap]);
                let far = starts.filter_map(|from| edge_distance(from, direction, 4.0 * OVERRUN));
                Some(SPACING - near + far.reduce(f64::min)?)
            }
            Self::Riser => rises.iter().map(|rise| rise.abs()).find(|&rise| rise > FLUSH),
            Self::Slope => {
                let even =
                    rises.windows(3).filter(|it| it.iter().all(|rise| (rise - it[0]).abs() < 1e-5));
                even.map(|it| libm::atan2(it[0].abs(), SPACING).to_degrees()).reduce(f64::max)
            }
            Self::DoorWidth => {
                let across = |sample: &FloorSample| {
                    let (waist, side) =
                        (sample.at + DVec3::Y * 0.6, sample.direction.cross(DVec3::Y));
                    Some(raycast(waist, side)? + raycast(waist, -side)?)
                };
                samples.iter().filter_map(across).reduce(f64::min)
            }
            Self::DoorHeight => {
                let over = |sample: &FloorSample| {
                    Some(FLUSH + raycast(sample.at + DVec3::Y * FLUSH, DVec3::Y)?)
                };
                samples.iter().filter_map(over).reduce(f64::min)
            }
            Self::Beam => {
                let FloorSample { at, direction } = *samples.last()?;
                Some(
                    edge_distance(at, direction.cross(DVec3::Y), MAX_WIDTH)?
                        + edge_distance(at, -direction.cross(DVec3::Y), MAX_WIDTH)?,
                )
            }
        }
    }
}

/// Points `SPACING` apart, along the station's route and then straight ahead.
fn path(station: &Station, overrun: f64) -> Vec<FloorSample> {
    let (mut from, mut direction) = (station.placement.feet, level(heading(station.placement.yaw)));
    let mut path = Vec::new();
    let mut walk = |from: DVec3, direction: DVec3, length: f64| {
        let offsets =
            (0..(length.min(500.0) / SPACING) as u32).map(|count| f64::from(count) * SPACING);
        path.extend(offsets.map(|by| FloorSample { at: from + direction * by, direction }));
    };
    for &point in &station.route {
        direction = flat(point - from).normalize_or(direction);
        walk(from, direction, from.xz().distance(point.xz()));
        from = point;
    }
    walk(from, direction, if station.route.is_empty() { OVERRUN } else { overrun });
    path
}
