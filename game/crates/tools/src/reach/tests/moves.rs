//! Each move gets to somewhere that the easier ones do not.

use footwork_controller::collision::{Motion, Pad, Solid};
use footwork_testing::{block, runnable, traits};
use glam::DVec3;

use super::{gym_loadout, map, map_with, room};
use crate::reach::{Move, Options};

/// The spawn's floor ends at z = 2, and the far floor starts `width` metres further on.
fn chasm(
    width: f64,
    far_height: f64,
    solids: impl IntoIterator<Item = Solid>,
) -> (Vec<Solid>, [f64; 3]) {
    let near = block([-2.0, -1.0, -4.0], [2.0, 0.0, 2.0]);
    let far = block([-2.0, far_height - 1.0, 2.0 + width], [2.0, far_height, 6.0 + width]);
    ([near, far].into_iter().chain(solids).collect(), [0.0, far_height, 4.0 + width])
}

fn easiest((solids, goal): (Vec<Solid>, [f64; 3])) -> Option<Move> {
    map(solids, &gym_loadout()).move_to(goal)
}

#[test]
fn a_floor_below_is_reached_by_dropping_and_one_further_out_by_sprinting() {
    assert_eq!(easiest(chasm(0.0, -2.0, [])), Some(Move::Drop));
    // A fall of 6 m takes 0.74 s, which is 2.9 m at a walk and 3.7 m at a sprint.
    assert_eq!(easiest(chasm(3.9, -6.0, [])), Some(Move::Sprint));
}

#[test]
fn a_row_of_posts_is_crossed_by_aimed_jumps() {
    let post = |it: u8| {
        let center = DVec3::new(f64::from(it % 2) - 0.5, 0.0, 3.6 + 1.7 * f64::from(it));
        block(center - DVec3::new(0.25, 4.0, 0.25), center + DVec3::new(0.25, 0.0, 0.25))
    };
    assert_eq!(easiest(chasm(8.3, 0.0, (0..4).map(post))), Some(Move::Jump));
}

#[test]
fn a_wall_is_run_only_if_it_is_runnable() {
    let wall = || block([2.0, -3.0, 1.0], [3.0, 5.0, 10.0]);
    assert_eq!(easiest(chasm(7.0, 0.0, [runnable(wall())])), Some(Move::WallRun));
    assert_eq!(easiest(chasm(7.0, 0.0, [wall()])), None);
}

#[test]
fn two_walls_are_chained() {
    let walls =
        [block([2.0, -3.0, 1.0], [3.0, 6.0, 9.0]), block([-3.0, -3.0, 7.0], [-2.0, 6.0, 17.0])];
    assert_eq!(easiest(chasm(14.0, 0.0, walls.map(runnable))), Some(Move::WallRun));
}

#[test]
fn a_ferry_is_waited_for_and_ridden() {
    let motion = Motion::Shuttle { by: DVec3::Z * -10.0, seconds: 5.0, pause: 1.0 };
    let ferry = block([-1.0, -0.3, 12.0], [1.0, 0.0, 14.0]).with_motion(motion).unwrap();
    assert_eq!(easiest(chasm(12.0, 0.0, [ferry])), Some(Move::Platform));
}

#[test]
fn a_lift_leads_up_and_its_top_floor_is_no_trap() {
    let motion = Motion::Shuttle { by: DVec3::Y * 4.0, seconds: 3.0, pause: 1.0 };
    let lift = block([-1.0, -0.1, 3.0], [1.0, 0.1, 5.0]).with_motion(motion).unwrap();
    let mapped = map(room([lift, block([-3.0, 0.0, 5.0], [3.0, 4.1, 8.0])]), &gym_loadout());
    assert_eq!(mapped.move_to([0.0, 4.1, 7.0]), Some(Move::Platform));
    assert!(mapped.reach.report.traps.is_empty());
}

#[test]
fn a_launch_pad_throws_the_body_across() {
    let launch = traits(|it| it.pad = Some(Pad::Launch(DVec3::new(0.0, 12.0, 8.0))));
    let pad = block([-0.5, 0.0, 1.0], [0.5, 0.05, 2.0]).with_traits(launch);
    assert_eq!(easiest(chasm(6.0, 0.0, [pad])), Some(Move::Platform));
}

#[test]
fn abilities_are_used_only_when_asked_for() {
    let (solids, goal) = chasm(5.0, 0.0, []);
    assert_eq!(easiest((solids.clone(), goal)), None);
    let options = Options { with_abilities: true, ..Options::default() };
    assert_eq!(map_with(solids, &gym_loadout(), options).move_to(goal), Some(Move::Ability));
}

#[test]
fn a_route_over_open_floor_is_walked_without_stopping_in_every_column() {
    let route = map(room([]), &gym_loadout()).reach.route_to(DVec3::new(2.0, 0.0, 7.0)).unwrap();
    // It is 7.3 m at 4 m/s.
    assert!((1.8..3.0).contains(&route.seconds()), "{}", route.seconds());
}
