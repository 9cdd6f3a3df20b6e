//! The real size of the obstacle that a station faces, measured from the solids.

use glam::{DVec3, Vec3Swizzles};
use strum_macros::EnumString;

use super::trials::boundary;
use crate::{
    collision::{Bounds, World},
    level::Station,
    math::{flat, heading, level},
};

/// The floor is felt for every this many metres, for this far past the end of the route.
const STRIDE: f64 = 0.02;
const BEYOND: f64 = 14.0;

/// It is felt for from this high over the last, and this far down. Nothing is wider than the third.
const OVERHEAD: f64 = 1.2;
const DEEPEST: f64 = 60.0;
const WIDEST: f64 = 12.0;

/// Two floors that differ by less than this are one, and by more than the second, a gap's edge.
const FLUSH: f64 = 0.005;
const EDGE: f64 = 0.3;

/// Something about an obstacle. Signs name it in snake case.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, EnumString)]
#[strum(serialize_all = "snake_case")]
#[non_exhaustive]
pub enum Size {
    /// From the first edge to where the floor is back within 30 cm of its height, in metres.
    Gap,
    /// The height of the first step.
    Riser,
    /// The steepest stretch of floor, in degrees.
    Slope,
    /// The depth at the first edge.
    Drop,
    /// The least room between the two sides, along the route.
    DoorWidth,
    /// The least room over the floor, along the route.
    DoorHeight,
    /// The width of the floor at the end of the route.
    Beam,
}

/// A place on the floor, and the way on from it.
#[derive(Clone, Copy)]
struct Foot {
    at: DVec3,
    way: DVec3,
}

impl Size {
    /// `None` if the station faces no such thing.
    pub fn at(self, station: &Station, world: &World) -> Option<f64> {
        let floor = |at: DVec3| world.floor_below(at + DVec3::Y * OVERHEAD, DEEPEST);
        let room = |from: DVec3, way: DVec3| {
            let hit =
                world.near(Bounds::between(from, from + way * WIDEST)).ray(from, way * WIDEST)?;
            Some(hit.share * WIDEST)
        };
        let beyond = if matches!(self, Self::Gap | Self::Drop) { BEYOND } else { 0.0 };
        let path = path(station, beyond);
        // The floor under each, followed up and down.
        let mut height = station.placement.feet.y;
        let feet = path.iter().map(|foot| {
            height = floor(foot.at.with_y(height)).unwrap_or(height - DEEPEST);
            Foot { at: foot.at.with_y(height), ..*foot }
        });
        let feet: Vec<_> = feet.collect();
        let rises: Vec<_> = feet.windows(2).map(|pair| pair[1].at.y - pair[0].at.y).collect();
        let edge = rises.iter().position(|&rise| rise < -EDGE);
        // How far from a place at a deck's height the floor goes on being the deck, or not being it.
        let goes_on = |from: DVec3, way: DVec3, most: f64| {
            let is_deck = |by: f64| floor(from + way * by).is_some_and(|it| it > from.y - EDGE);
            let strides = (1..).map(|count| f64::from(count) * STRIDE).take_while(|&by| by < most);
            let changed = strides.into_iter().find(|&by| is_deck(by) != is_deck(0.0))?;
            Some(boundary(changed - STRIDE, changed, |by| is_deck(by) == is_deck(0.0)))
        };
        match self {
            Self::Drop => Some(-rises[edge?]).filter(|&drop| drop < DEEPEST),
            Self::Gap => {
                let Foot { at, way } = feet[edge?];
                let near = goes_on(at, way, 2.0 * STRIDE)?;
                Some(STRIDE - near + goes_on(at + way * STRIDE, way, 4.0 * BEYOND)?)
            }
            Self::Riser => rises.iter().map(|rise| rise.abs()).find(|&rise| rise > FLUSH),
            Self::Slope => {
                let even =
                    rises.windows(3).filter(|it| it.iter().all(|rise| (rise - it[0]).abs() < 1e-5));
                even.map(|it| libm::atan2(it[0].abs(), STRIDE).to_degrees()).reduce(f64::max)
            }
            Self::DoorWidth => {
                let across = |foot: &Foot| {
                    let (waist, side) = (foot.at + DVec3::Y * 0.6, foot.way.cross(DVec3::Y));
                    Some(room(waist, side)? + room(waist, -side)?)
                };
                feet.iter().filter_map(across).reduce(f64::min)
            }
            Self::DoorHeight => {
                let over = |foot: &Foot| Some(FLUSH + room(foot.at + DVec3::Y * FLUSH, DVec3::Y)?);
                feet.iter().filter_map(over).reduce(f64::min)
            }
            Self::Beam => {
                let Foot { at, way } = *feet.last()?;
                Some(
                    goes_on(at, way.cross(DVec3::Y), WIDEST)?
                        + goes_on(at, -way.cross(DVec3::Y), WIDEST)?,
                )
            }
        }
    }
}

/// Places a stride apart, along the station's route and straight on from it.
fn path(station: &Station, beyond: f64) -> Vec<Foot> {
    let (mut from, mut way) = (station.placement.feet, level(heading(station.placement.yaw)));
    let mut path = Vec::new();
    let mut walk = |from: DVec3, way: DVec3, length: f64| {
        let strides =
            (0..(length.min(500.0) / STRIDE) as u32).map(|count| f64::from(count) * STRIDE);
        path.extend(strides.map(|by| Foot { at: from + way * by, way }));
    };
    for &point in &station.route {
        way = flat(point - from).normalize_or(way);
        walk(from, way, from.xz().distance(point.xz()));
        from = point;
    }
    walk(from, way, if station.route.is_empty() { BEYOND } else { beyond });
    path
}
