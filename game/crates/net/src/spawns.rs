//! Where players join.

use footwork_controller::{
    collision::{Capsule, World},
    math::{heading, level as horizontal},
    movement::{Body, Context, Mode, Placement, Tuning},
};
use footwork_player::{
    floor::{Visit, walk_from},
    level::{Claim, Level, Station},
};
use glam::{DVec2, DVec3, Vec3Swizzles};

use crate::MOST_CLIENTS;

/// The spacing of spawn points on open floor, in metres, and how many of them reach from the entrance.
const SPACING: f64 = 3.0;
const REACH: i32 = 40;

/// Those have this much room around them, and are this far from any station's route, in metres.
const SPAWN_CLEARANCE: f64 = 1.8;
const ROUTE_CLEARANCE: f64 = 3.5;

/// A station with no route is taken to have a straight one this many metres long.
const DEFAULT_ROUTE_LENGTH: f64 = 30.0;

/// The spacing of the grid that [`walk_from`] visits, in metres.
const CELL: f64 = 0.3;

/// The search for cramped spawn points visits at most this many cells.
const MAX_CELLS: usize = 8000;

/// The spawn points: the entrance, then open floor that is clear of every station, then wherever a
/// player can walk to. No two overlap.
pub(crate) fn spawns(level: &Level) -> Vec<Placement> {
    let tuning = Tuning::default();
    let (entrance, context) = (level.entrance(&tuning), Context::new(&tuning, &level.world));
    let segments: Vec<_> = level.stations.iter().flat_map(route_segments).collect();
    let mut cells: Vec<_> =
        (-REACH..=REACH).flat_map(|x| (-REACH..=REACH).map(move |z| [x, z])).collect();
    cells.sort_by_key(|[x, z]| x * x + z * z);
    let floors = cells.into_iter().skip(1).filter_map(|cell| {
        let spot = entrance.feet + horizontal(DVec2::from(cell.map(f64::from)) * SPACING);
        let feet = spot.with_y(level.world.floor_below(spot + DVec3::Y * 0.5, 1.0)?);
        Some(Placement { feet, ..entrance })
    });
    let is_clear = |&placement: &Placement| {
        let is_off = |&[from, to]: &[DVec2; 2]| {
            let along =
                (placement.feet.xz() - from).dot(to - from) / from.distance_squared(to).max(1e-9);
            placement.feet.xz().distance(from.lerp(to, along.clamp(0.0, 1.0))) > ROUTE_CLEARANCE
        };
        segments.iter().all(is_off)
            && is_open(&level.world, placement, &context)
            && is_in_sight(&level.world, entrance.feet, placement.feet)
    };
    let mut spawns: Vec<_> =
        [entrance].into_iter().chain(floors.filter(is_clear)).take(MOST_CLIENTS).collect();
    for Visit { feet, .. } in walk_from(entrance.feet, CELL, &level.world, &tuning).take(MAX_CELLS)
    {
        if spawns.len() == MOST_CLIENTS {
            break;
        }
        if spawns.iter().all(|it| it.feet.distance(feet) > 2.1 * tuning.capsule_radius) {
            spawns.push(Placement { feet, ..entrance });
        }
    }
    spawns
}

/// Floor that is out of sight may be outside the level's walls.
fn is_in_sight(world: &World, from: DVec3, to: DVec3) -> bool {
    world.cast_ray(from + DVec3::Y, to - from).is_none()
}

fn is_open(world: &World, placement: Placement, context: &Context) -> bool {
    let is_plain = |yaw: f64| {
        let feet = placement.feet + horizontal(heading(yaw)) * (SPAWN_CLEARANCE - 0.5);
        let Mode::Ground(on) = Body::at(Placement { feet, yaw }, context).mode else {
            return false;
        };
        let room = Capsule::ball(feet + DVec3::Y * 0.75, 0.5);
        world.traits(on.solid).pad.is_none()
            && world.motion(on.solid).is_none()
            && world.clearance(&room, 0.2) >= 0.2
    };
    Body::at(placement, context).is_grounded()
        && (0..8).all(|eighth| is_plain(45.0 * f64::from(eighth)))
}

/// The straight segments of a station's route.
fn route_segments(station: &Station) -> Vec<[DVec2; 2]> {
    let (start, ahead) = (station.placement.feet.xz(), heading(station.placement.yaw));
    let mut points: Vec<_> =
        [start].into_iter().chain(station.route.iter().map(|it| it.xz())).collect();
    if station.claim != Claim::Section && points.len() <= 2 {
        points.push(start + ahead * DEFAULT_ROUTE_LENGTH);
    }
    points.windows(2).map(|pair| [pair[0], pair[1]]).collect()
}
