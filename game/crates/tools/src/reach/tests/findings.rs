//! Areas, traps, leaks and drops.

use footwork_controller::{
    collision::{Shape, Solid},
    math::rotation,
    movement::Placement,
};
use footwork_testing::{assert_near, block, mesh_block, solid};
use glam::{DAffine3, DVec3, Vec3Swizzles};
use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;

use super::{gym_loadout, map, map_with, room, walls};
use crate::reach::{Finding, Kind, Move, Options, Reach, ReachError};

#[test]
fn a_plain_room_has_its_whole_floor_and_nothing_to_report() {
    let report = map(room([]), &gym_loadout()).reach.report;
    assert_near(report.reachable_area_m2, 72.0, 0.5);
    assert_eq!(report.area_by_move_m2.keys().collect::<Vec<_>>(), [&Move::Walk]);
    assert_eq!(report.sections().map(|it| it.findings.len())[..4], [0; 4]);
}

#[test]
fn a_high_platform_is_not_reached_and_the_inside_of_its_mesh_is_no_floor() {
    // With its corners in this order, its top faces up.
    let mapped = map(room([mesh_block([3.0, 0.0, 3.0], [0.0, 2.5, 6.0])]), &gym_loadout());
    let report = &mapped.reach.report;
    let low: Vec<_> = report.not_reached.iter().filter(|it| it.at.y < 8.0).collect();
    assert_eq!(low.len(), 1, "{report}");
    assert_eq!((low[0].kind, low[0].at.y), (Kind::NotReached { area_m2: 9.0 }, 2.5));
    assert_near(report.reachable_area_m2, 63.0, 0.5);
    assert!(mapped.replay(&mapped.reach.route_to_finding(low[0])).distance(low[0].at) < 3.5);
}

#[derive(Clone, Copy, PartialEq)]
enum Planted {
    Hole,
    Pit,
    /// A pit that can be jumped out of.
    Dip,
}

/// A walled floor of 6 m squares, all but the spawn's with an opening somewhere in it.
fn riddled_floor(seed: u64) -> (Vec<Solid>, Vec<(Planted, DVec3, f64)>) {
    let (mut random, mut planted) = (ChaCha8Rng::seed_from_u64(seed), Vec::new());
    let mut solids = walls(9.0, -9.0, 9.0);
    for square in 0..9 {
        let middle = DVec3::new(f64::from(square % 3 - 1), 0.0, f64::from(square / 3 - 1)) * 6.0;
        let (low, high) = (middle - DVec3::new(3.0, 5.0, 3.0), middle + DVec3::new(3.0, 0.0, 3.0));
        if square == 4 {
            solids.push(block(low, high));
            continue;
        }
        let half = random.gen_range(0.5..1.4);
        let center =
            middle + DVec3::new(random.gen_range(-0.4..0.4), 0.0, random.gen_range(-0.4..0.4));
        let (near, far) = (center - half, center + half);
        solids.extend([
            block(low, high.with_x(near.x)),
            block(low.with_x(far.x), high),
            block(low, high.with_z(near.z)),
            block(low.with_z(far.z), high),
        ]);
        let kind = [Planted::Hole, Planted::Pit, Planted::Dip][random.gen_range(0..3)];
        let depth = match kind {
            Planted::Hole => None,
            Planted::Pit => Some(random.gen_range(1.3..4.0)),
            Planted::Dip => Some(random.gen_range(0.2..0.6)),
        };
        solids.extend(depth.map(|depth| block(low, high.with_y(-depth))));
        planted.push((kind, center, half));
    }
    (solids, planted)
}

#[test]
fn every_planted_pit_and_hole_is_found_once_and_nothing_else_is() {
    for seed in 0..12 {
        let (solids, planted) = riddled_floor(seed);
        let mapped = map(solids, &gym_loadout());
        let report = &mapped.reach.report;
        for (kind, found) in [(Planted::Pit, &report.traps), (Planted::Hole, &report.leaks)] {
            let planted: Vec<_> = planted.iter().filter(|it| it.0 == kind).collect();
            assert_eq!(found.len(), planted.len(), "seed {seed}: {report}");
            for &(_, center, half) in planted {
                let is_in = |point: DVec3| (point - center).xz().abs().max_element() <= half;
                let finding = found.iter().find(|it| is_in(it.at));
                let finding: &Finding =
                    finding.unwrap_or_else(|| panic!("seed {seed}, {center}: {report}"));
                let end = mapped.replay(&mapped.reach.route_to_finding(finding));
                assert!(
                    end.y < -1.2 && (kind == Planted::Hole || is_in(end)),
                    "seed {seed}: {end}"
                );
            }
        }
    }
}

#[test]
fn a_rail_that_can_be_jumped_leaks_and_a_high_one_does_not() {
    let leaks = |height: f64| {
        let mut solids = room([block([-3.0, 0.0, 7.95], [3.0, height, 8.0])]);
        solids.remove(3);
        map(solids, &gym_loadout()).reach.report.leaks
    };
    assert!(matches!(
        leaks(0.6)[..],
        [Finding { kind: Kind::Leak { entered_by: Move::Jump, .. }, .. }]
    ));
    assert!(leaks(1.5).is_empty());
}

#[test]
fn the_level_below_a_high_spawn_is_a_one_way_drop_and_no_trap() {
    let from = Placement { feet: DVec3::new(0.0, 3.0, -3.0), yaw: 0.0 };
    let solids = room([block([-3.0, 0.0, -4.0], [3.0, 3.0, -2.0])]);
    let report =
        map_with(solids, &gym_loadout(), Options { from, ..Options::default() }).reach.report;
    assert!(report.traps.is_empty(), "{report}");
    let [Finding { kind: Kind::OneWayDrop { height_m }, .. }] = report.one_way_drops[..] else {
        panic!("{report}");
    };
    assert_near(height_m, 3.0, 0.2);
}

#[test]
fn a_cell_behind_a_door_that_is_too_narrow_is_still_a_trap() {
    // It is entered from a walkway over its wall. Its door opens on the spawn's floor.
    let mut solids = room([
        block([-3.0, 0.0, 5.0], [-0.41, 2.0, 5.1]),
        block([0.41, 0.0, 5.0], [3.0, 2.0, 5.1]),
    ]);
    let step =
        |it: u8| block([2.0, 0.0, 1.0 + 0.8 * f64::from(it)], [3.0, 0.4 * f64::from(it + 1), 5.0]);
    solids.extend((0..5).map(step));
    let report = map(solids, &gym_loadout()).reach.report;
    assert!(matches!(report.traps[..], [Finding { at, .. }] if at.z > 5.1), "{report}");
}

#[test]
fn the_map_is_the_same_on_any_number_of_threads() {
    let json = |threads: usize| {
        let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap();
        pool.install(|| {
            serde_json::to_string(&map(riddled_floor(3).0, &gym_loadout()).reach.report).unwrap()
        })
    };
    assert_eq!(json(1), json(5));
}

#[test]
fn a_search_of_part_of_a_level_stops_at_its_radius_and_calls_nothing_a_trap() {
    let floor = vec![block([-5000.0, -1.0, -5000.0], [5000.0, 0.0, 5000.0])];
    let options = Options { within: Some(10.0), ..Options::default() };
    let mapped = map_with(floor, &gym_loadout(), options);
    assert_near(mapped.reach.report.reachable_area_m2, 314.0, 10.0);
    assert!(mapped.reach.report.traps.is_empty() && mapped.reach.report.leaks.is_empty());

    let whole = Reach::explore(&mapped.world, &gym_loadout(), &Options::default(), &mut |_| {});
    assert!(matches!(whole, Err(ReachError::TooLarge { .. })));
}

#[test]
fn a_start_over_nothing_is_refused() {
    let from = Placement { feet: DVec3::new(50.0, 0.0, 0.0), yaw: 0.0 };
    let (world, options) =
        (map(room([]), &gym_loadout()).world, Options { from, ..Options::default() });
    let refused = Reach::explore(&world, &gym_loadout(), &options, &mut |_| {}).err();
    assert_eq!(refused, Some(ReachError::NoFloor(from.feet)));
}

#[test]
fn a_pit_that_is_larger_than_the_floor_round_it_is_a_trap() {
    let (floor, pit) =
        (block([-3.0, -3.0, -4.0], [3.0, 0.0, 1.0]), block([-3.0, -3.0, 1.0], [3.0, -2.0, 8.0]));
    let solids = walls(3.0, -4.0, 8.0).into_iter().chain([floor, pit]).collect();
    assert_eq!(map(solids, &gym_loadout()).reach.report.traps.len(), 1);
}

#[test]
fn two_holes_a_metre_apart_are_two_leaks() {
    let across = [[-4.0, 2.0], [3.0, 4.0], [5.0, 8.0]]
        .map(|[near, far]| block([-3.0, -1.0, near], [3.0, 0.0, far]));
    let along =
        [[-3.0, 0.0], [1.0, 3.0]].map(|[left, right]| block([left, -1.0, -4.0], [right, 0.0, 8.0]));
    let solids = walls(3.0, -4.0, 8.0).into_iter().chain(across).chain(along).collect();
    assert_eq!(map(solids, &gym_loadout()).reach.report.leaks.len(), 2);
}

#[test]
fn a_bare_slab_is_one_leak_and_no_near_miss_however_it_is_turned() {
    for yaw in [0.0, 13.0, 27.0, 45.0] {
        let place = DAffine3::from_mat3_translation(rotation(yaw, 0.0, 0.0), DVec3::NEG_Y * 2.0);
        let slab = solid(&Shape::Box { size: DVec3::new(12.0, 4.0, 12.0) }, place);
        let report = map(vec![slab], &gym_loadout()).reach.report;
        assert_eq!((report.leaks.len(), report.near_misses.len()), (1, 0), "{yaw}: {report}");
    }
}
