//! The map agrees with `metrics`, just inside and just outside each limit.

use footwork_controller::{
    collision::{Shape, Solid},
    math::rotation,
    movement::Loadout,
};
use footwork_testing::{block, solid};
use glam::{DAffine3, DVec3};

use super::{Mapped, gym_loadout, loadouts, map, room, walls};
use crate::{
    metrics::Metric,
    reach::{Kind, Move, Obstacle},
};

/// How far inside or outside a limit each obstacle is, in metres.
const JUST: f64 = 0.02;

/// Builds an obstacle just inside and just outside a metric. `sign` is -1 where less is harder.
/// Inside, `goal` is reached by `easiest`. Outside it is not, and the obstacle is one near miss.
fn agrees(
    (metric, sign): (Metric, f64),
    (easiest, obstacle): (Move, Option<Obstacle>),
    build: impl Fn(f64) -> (Vec<Solid>, [f64; 3]),
) {
    for loadout in loadouts() {
        let limit = metric.measure(&loadout).unwrap();
        let at = |size: f64| {
            let (solids, goal) = build(size);
            let mapped = map(solids, &loadout);
            (mapped.move_to(goal), mapped)
        };
        let (inside, mapped) = at(limit - sign * JUST);
        assert_eq!(inside, Some(easiest), "inside {metric:?} of {limit}");
        assert!(misses(&mapped, obstacle).is_empty(), "inside {metric:?} of {limit}");

        let (outside, mapped) = at(limit + sign * JUST);
        assert!(
            outside.is_none_or(|it| it > easiest),
            "outside {metric:?} of {limit}: {outside:?}"
        );
        if obstacle.is_some() {
            let misses = misses(&mapped, obstacle);
            assert!(
                misses.len() == 1 && (misses[0] - JUST).abs() < 0.012,
                "{metric:?}: {misses:?}"
            );
        }
    }
}

fn misses(mapped: &Mapped, wanted: Option<Obstacle>) -> Vec<f64> {
    let misses = mapped.reach.report.near_misses.iter().filter_map(|it| match it.kind {
        Kind::NearMiss { obstacle, short_by_m, .. } if Some(obstacle) == wanted => Some(short_by_m),
        _ => None,
    });
    misses.collect()
}

fn platform(height: f64) -> (Vec<Solid>, [f64; 3]) {
    (room([block([-3.0, 0.0, 3.1], [3.0, height, 8.0])]), [0.0, height, 6.0])
}

fn lintel(height: f64) -> (Vec<Solid>, [f64; 3]) {
    (room([block([-3.0, height, 3.1], [3.0, 9.0, 3.4])]), [0.0, 0.0, 6.0])
}

fn gap(width: f64) -> (Vec<Solid>, [f64; 3]) {
    let sides = [
        block([-2.0, -1.0, -4.0], [2.0, 0.0, 1.13]),
        block([-2.0, -1.0, 1.13 + width], [2.0, 0.0, 12.0]),
    ];
    (walls(2.0, -4.0, 12.0).into_iter().chain(sides).collect(), [0.0, 0.0, 11.0])
}

/// A thin wall across the room, turned by `yaw`, with a door whose middle is at `x`.
fn door(width: f64, x: f64, yaw: f64) -> (Vec<Solid>, [f64; 3]) {
    let frame = DAffine3::from_mat3_translation(rotation(yaw, 0.0, 0.0), DVec3::new(x, 0.0, 3.1));
    let post = |side: f64| {
        let center = DAffine3::from_translation(DVec3::X * side * (width / 2.0 + 4.0));
        solid(&Shape::Box { size: DVec3::new(8.0, 18.0, 0.3) }, frame * center)
    };
    (room([post(-1.0), post(1.0)]), [0.0, 0.0, 7.0])
}

#[test]
fn a_step() {
    agrees((Metric::MaxStep, 1.0), (Move::Walk, Some(Obstacle::Step)), platform);
}

#[test]
fn a_ledge() {
    agrees((Metric::MaxLedge, 1.0), (Move::Jump, Some(Obstacle::Ledge)), platform);
}

#[test]
fn a_door() {
    agrees((Metric::MinDoor, -1.0), (Move::Walk, Some(Obstacle::Door)), |width| {
        door(width, 0.37, 0.0)
    });
}

#[test]
fn a_ceiling() {
    agrees((Metric::MinCeiling, -1.0), (Move::Walk, Some(Obstacle::Ceiling)), lintel);
}

#[test]
fn a_ceiling_when_crouched() {
    agrees((Metric::MinCeilingCrouched, -1.0), (Move::Crouch, Some(Obstacle::Crawlspace)), lintel);
}

#[test]
fn a_gap_at_a_walk() {
    agrees((Metric::MaxGapWalk, 1.0), (Move::Jump, None), gap);
}

#[test]
fn a_gap_at_a_sprint() {
    agrees((Metric::MaxGapSprint, 1.0), (Move::SprintJump, Some(Obstacle::Gap)), gap);
}

#[test]
fn a_90_cm_door_is_found_wherever_it_lies_against_the_grid() {
    let loadout: Loadout = gym_loadout();
    for yaw in [0.0, 11.0, 22.5, 33.0, 45.0] {
        for x in (0..10).map(|it| 0.053 * f64::from(it)) {
            let (solids, goal) = door(0.9, x, yaw);
            let easiest = map(solids, &loadout).reach.easiest_move_to(goal.into());
            assert_eq!(easiest, Some(Move::Walk), "at {x} m and {yaw} degrees");
        }
    }
}
