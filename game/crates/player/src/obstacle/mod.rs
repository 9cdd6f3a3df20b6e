//! Obstacles that are built from a few numbers: their geometry, and where their stations and signs go.
//!
//! Each one stands on its origin and is approached along +Z. Sizes are in metres and degrees.

mod mesh;
#[cfg(test)]
mod tests;

use footwork_controller::math::tan;
use glam::{DVec3, dvec3};
pub use mesh::Quad;
use mesh::{block, extrude};

/// The limits of any size that has none of its own.
const MIN_SIZE: f64 = 0.05;
const MAX_SIZE: f64 = 100.0;

const MAX_STEPS: u32 = 200;

/// A station is this far in front of its obstacle.
const RUN_UP: f64 = 4.0;

/// With no landing, a route goes this far onto the level's own floor.
const BEYOND: f64 = 1.5;

/// A sign is this far off its surface.
const SIGN_OFFSET: f64 = 0.006;

/// A sign on the floor in front of the obstacle.
const FLOOR_SIGN: DVec3 = dvec3(0.0, SIGN_OFFSET, -1.0);

/// The ramp up to a gap is this many times as long as it is high.
const WAY_UP: f64 = 3.0;

/// The depth of a ladder's zone, and how far its tower reaches past each rail.
const LADDER_DEPTH: f64 = 0.2;
const TOWER_MARGIN: f64 = 1.25;

/// An obstacle's kind and sizes. `landing` is the length of the floor at its top, and may be 0.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Obstacle {
    /// The origin is at the foot of the first riser.
    Stairs { riser: f64, tread: f64, count: u32, width: f64, landing: f64 },
    /// The origin is at its foot.
    Ramp { angle: f64, height: f64, width: f64, landing: f64 },
    /// Two platforms, and a ramp up to the first. The origin is under the near edge.
    Gap { distance: f64, rise: f64, height: f64, width: f64, platform_length: f64 },
    /// The origin is on the threshold.
    Doorway { width: f64, height: f64, wall_width: f64, wall_height: f64, wall_thickness: f64 },
    /// A ladder up a tower. The origin is at the foot of the tower's wall.
    Ladder { height: f64, width: f64, landing: f64 },
}

/// All that follows from an obstacle's sizes, relative to its origin.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Layout {
    /// The faces of its solid parts, which are closed.
    pub quads: Vec<Quad>,
    /// Where its station starts, and the points of the route.
    pub start: DVec3,
    pub route: Vec<DVec3>,
    /// The front sign, and then the back one if there are two.
    pub signs: Vec<DVec3>,
    /// The centre and the size of its ladder's zone.
    pub ladder: Option<(DVec3, DVec3)>,
}

impl Obstacle {
    /// The nearest obstacle that can be built. A size that is not a number becomes its minimum.
    #[must_use]
    pub fn clamped(self) -> Self {
        let within = |value: f64, min, max| if value >= min { value.min(max) } else { min };
        let size = |value| within(value, MIN_SIZE, MAX_SIZE);
        let landing_of = |value| within(value, 0.0, MAX_SIZE);
        match self {
            Self::Stairs { riser, tread, count, width, landing } => Self::Stairs {
                riser: within(riser, 0.01, 1.0),
                tread: within(tread, MIN_SIZE, 5.0),
                count: count.clamp(1, MAX_STEPS),
                width: size(width),
                landing: landing_of(landing),
            },
            Self::Ramp { angle, height, width, landing } => Self::Ramp {
                angle: within(angle, 1.0, 85.0),
                height: size(height),
                width: size(width),
                landing: landing_of(landing),
            },
            Self::Gap { distance, rise, height, width, platform_length } => {
                // Any lower, and the character would step down into the gap.
                let height = within(height, 0.5, MAX_SIZE);
                Self::Gap {
                    distance: size(distance),
                    rise: within(rise, 0.5 - height, MAX_SIZE),
                    height,
                    width: size(width),
                    platform_length: within(platform_length, 2.0, MAX_SIZE),
                }
            }
            Self::Doorway { width, height, wall_width, wall_height, wall_thickness } => {
                let (width, height) = (size(width), size(height));
                Self::Doorway {
                    width,
                    height,
                    wall_width: size(wall_width).max(width + 2.0 * MIN_SIZE),
                    wall_height: size(wall_height).max(height + MIN_SIZE),
                    wall_thickness: size(wall_thickness),
                }
            }
            Self::Ladder { height, width, landing } => Self::Ladder {
                height: size(height),
                width: size(width),
                landing: landing_of(landing),
            },
        }
    }

    /// Its main size in centimetres or degrees, as a station's label.
    pub fn label(self) -> String {
        match self.clamped() {
            Self::Stairs { riser: size, .. }
            | Self::Gap { distance: size, .. }
            | Self::Ladder { height: size, .. } => format!("{:.0}", 100.0 * size),
            Self::Ramp { angle, .. } => format!("{angle:.0}"),
            Self::Doorway { width, height, .. } => {
                format!("{:.0}x{:.0}", 100.0 * width, 100.0 * height)
            }
        }
    }

    /// Builds it, with its sizes [clamped](Self::clamped).
    pub fn layout(self) -> Layout {
        match self.clamped() {
            Self::Stairs { riser, tread, count, width, landing } => {
                stairs(riser, tread, count, width, landing)
            }
            Self::Ramp { angle, height, width, landing } => ramp(angle, height, width, landing),
            Self::Gap { distance, rise, height, width, platform_length } => {
                gap(distance, [height, height + rise], width, platform_length)
            }
            Self::Doorway { width, height, wall_width, wall_height, wall_thickness } => {
                doorway(width, height, dvec3(wall_width, wall_height, wall_thickness))
            }
            Self::Ladder { height, width, landing } => ladder(height, width, landing),
        }
    }
}

/// Where a route ends, on a landing that begins at `edge`.
fn on_landing(edge: DVec3, landing: f64) -> DVec3 {
    edge + DVec3::Z * if landing > 0.0 { landing / 2.0 } else { BEYOND }
}

fn stairs(riser: f64, tread: f64, count: u32, width: f64, landing: f64) -> Layout {
    let (length, height) = (tread * f64::from(count), riser * f64::from(count));
    let step = |index: u32| {
        let (before, after) = (f64::from(index), f64::from(index + 1));
        [[tread * before, riser * before], [tread * before, riser * after]]
    };
    let back = [[length + landing, height], [length + landing, 0.0]];
    let profile: Vec<_> = (0..count).flat_map(step).chain(back).collect();
    Layout {
        quads: extrude(&profile, centred(width)),
        start: -DVec3::Z * RUN_UP,
        route: vec![on_landing(dvec3(0.0, height, length), landing)],
        signs: vec![FLOOR_SIGN],
        ladder: None,
    }
}

fn ramp(angle: f64, height: f64, width: f64, landing: f64) -> Layout {
    let crest = dvec3(0.0, height, height / tan(angle));
    let end = crest.z + landing;
    Layout {
        quads: extrude(&[[0.0, 0.0], [crest.z, height], [end, height], [end, 0.0]], centred(width)),
        start: -DVec3::Z * RUN_UP,
        route: vec![DVec3::ZERO, crest, on_landing(crest, landing)],
        signs: vec![FLOOR_SIGN],
        ladder: None,
    }
}

fn gap(distance: f64, [near, far]: [f64; 2], width: f64, length: f64) -> Layout {
    let take_off = [[-length - WAY_UP * near, 0.0], [-length, near], [0.0, near], [0.0, 0.0]];
    let landing =
        block(dvec3(-width / 2.0, 0.0, distance), dvec3(width / 2.0, far, distance + length));
    Layout {
        quads: [extrude(&take_off, centred(width)), landing].concat(),
        start: dvec3(0.0, near, 0.5 - length),
        route: vec![on_landing(dvec3(0.0, far, distance), length)],
        signs: vec![FLOOR_SIGN + DVec3::Y * near],
        ladder: None,
    }
}

fn doorway(width: f64, height: f64, wall: DVec3) -> Layout {
    let (jamb, end) = (width / 2.0, wall.x / 2.0);
    let parts = [(-end, -jamb, 0.0), (-jamb, jamb, height), (jamb, end, 0.0)]
        .map(|(from, to, base)| block(dvec3(from, base, 0.0), wall.with_x(to)));
    let above = height + ((wall.y - height) / 2.0).min(0.5);
    Layout {
        quads: parts.concat(),
        start: -DVec3::Z * RUN_UP,
        route: vec![DVec3::Z * (wall.z + 2.0 * BEYOND)],
        signs: [-SIGN_OFFSET, wall.z + SIGN_OFFSET].map(|z| dvec3(0.0, above, z)).into(),
        ladder: None,
    }
}

fn ladder(height: f64, width: f64, landing: f64) -> Layout {
    let side = width / 2.0 + TOWER_MARGIN;
    let tower = block(dvec3(-side, 0.0, 0.0), dvec3(side, height, landing));
    Layout {
        quads: if landing > 0.0 { tower } else { Vec::new() },
        start: -DVec3::Z * RUN_UP,
        route: vec![on_landing(DVec3::Y * height, landing)],
        signs: vec![FLOOR_SIGN],
        ladder: Some((dvec3(0.0, height, -LADDER_DEPTH) / 2.0, dvec3(width, height, LADDER_DEPTH))),
    }
}

fn centred(width: f64) -> [f64; 2] {
    [-width / 2.0, width / 2.0]
}
