use footwork_controller::{
    collision::ZoneKind,
    movement::{Body, Button, Lasting, ModePose},
};
use footwork_modes::RUNG_SPACING;
use footwork_testing::*;
use glam::DVec3;

use super::{RATES, fastest, is, modes, push, rig};

/// A body that has climbed the tower's ladder for a second.
fn climbing() -> Rig {
    let mut rig = rig(tower(), [0.0; 3]);
    rig.until(forward(), is("ladder"));
    rig.run(1.0, forward()).steps.clear();
    rig
}

#[test]
fn pushing_at_a_ladder_climbs_it_and_steps_off_at_the_top_with_no_pop() {
    for hertz in RATES {
        let mut rig = rig(tower(), [0.2, 0.0, 0.0]).at_rate(hertz);
        rig.until(forward(), is("ladder"));
        let from = rig.height();
        assert_near(rig.run(1.0, forward()).height() - from, 1.6, 1e-6);
        rig.steps.clear();
        rig.until(forward(), Body::is_grounded);
        assert_eq!((modes(&rig), rig.events()), (vec!["ladder", "ground"], vec!["mode_end"]));
        assert_near(rig.run(0.5, idle()).height(), 4.0, 1e-6);
        assert!(fastest(&rig) < 1.6 + 20.48 / hertz, "{} m/s", fastest(&rig));
        assert!(rig.body.feet.z > 2.0 && rig.body.feet.x.abs() < 1e-6, "{}", rig.body.feet);
    }
}

#[test]
fn ladders_of_any_depth_and_height_lead_to_the_top_from_either_side() {
    // Sunk into the wall, standing clear of it, a deep trigger box, and ending above and below the top.
    let ladders =
        [(1.95, 2.15, 4.0), (1.6, 1.7, 4.0), (1.2, 2.0, 4.0), (1.85, 2.0, 5.2), (1.85, 2.0, 3.7)];
    for ((near, far, top), way) in ladders.into_iter().flat_map(|it| [(it, 1.0), (it, -1.0)]) {
        for is_solid in [false, top == 4.0 && far - near < 0.3] {
            let [from, to] = [[-0.3, 0.0, near * way], [0.3, top, far * way]];
            let tower = block([-4.0, 0.0, 2.0 * way], [4.0, 4.0, 12.0 * way]);
            let solids = [
                floor(),
                tower,
                zone(
                    ZoneKind::LADDER,
                    DVec3::from(from).min(to.into()),
                    DVec3::from(from).max(to.into()),
                ),
            ];
            let mut rig =
                rig(solids.into_iter().chain(is_solid.then(|| block(from, to))), [0.0; 3]);
            let yaw = 90.0 - 90.0 * way;
            rig.run(4.0, push(yaw)).run(0.5, idle());
            assert_eq!(modes(&rig), ["ground", "ladder", "ground"], "{near} {far} {top} {way}");
            assert_near(rig.height(), 4.0, 1e-6);
            rig.run(5.5, push(yaw + 180.0)).steps.drain(..270);
            assert_eq!(modes(&rig), ["ground", "ladder", "ground"], "{near} {far} {top} {way}");
            assert_near(rig.height(), 0.0, 1e-6);
        }
    }
}

#[test]
fn walking_out_over_the_top_climbs_down_facing_the_ladder() {
    let mut rig = rig(tower(), [0.1, 4.0, 4.0]);
    rig.until(push(180.0).with_facing(180.0), |body| body.feet.y < 2.0);
    assert_eq!(rig.body.facing, 0.0);
    assert_near(rig.body.velocity.y, -1.6, 1e-6);
    rig.until(push(180.0), |body| body.feet.z < 0.0);
    assert_eq!(modes(&rig), ["ground", "ladder", "ground"]);
    assert_eq!(rig.events(), ["mode_start", "mode_end"]);
}

#[test]
fn a_ladder_is_caught_from_the_air_and_ends_the_fall() {
    for command in [forward(), idle()] {
        let mut rig = rig(tower(), [0.0, 3.5, 0.5]);
        rig.body = rig.body.with_velocity(DVec3::Z * 3.0);
        rig.until(command, is("ladder"));
        let height = rig.run(0.2, idle()).height();
        assert_near(rig.run(1.0, idle()).height(), height, 1e-9);
        assert!(height > 2.0);
    }
}

#[test]
fn someone_who_walks_past_or_falls_past_is_not_caught() {
    for (from, yaw) in [
        ([-3.0, 0.0, 1.55], 90.0),
        ([-2.5, 0.0, 0.0], 45.0),
        ([3.0, 0.0, 1.0], -60.0),
        ([-3.0, 4.0, 2.1], 90.0),
        ([0.0, 0.0, 1.5], 180.0),
        ([0.6, 0.0, 0.0], 0.0),
    ] {
        let mut rig = rig(tower(), from);
        assert_eq!(modes(rig.run(1.3, push(yaw))), ["ground"], "from {from:?}");
    }
    assert_eq!(modes(rig(tower(), [0.0, 3.0, 1.5]).run(1.0, idle())), ["air", "ground"]);
}

#[test]
fn jump_leaves_the_ladder_even_while_pushing_at_it_and_uses_no_air_jump() {
    let mut rig = climbing();
    rig.tuning.air_jumps = 1;
    let from = rig.body.feet;
    rig.tick(forward().with(Button::Jump));
    rig.until(forward(), |body| body.velocity.y <= 0.0);
    assert_eq!(rig.events(), ["jump", "mode_end"]);
    assert_near(rig.body.feet.y - from.y, 3.5 * 3.5 / (2.0 * 14.7), 0.002);
    assert!(from.z - rig.body.feet.z > 0.5);
}

#[test]
fn a_ladder_with_no_floor_at_its_top_ends_with_the_hands_on_it() {
    let ladder = zone(ZoneKind::LADDER, [-0.3, 0.0, 1.85], [0.3, 4.0, 2.0]);
    let mut rig = rig([floor(), block([-4.0, 0.0, 2.0], [4.0, 9.0, 3.0]), ladder], [0.0; 3]);
    assert_near(rig.run(5.0, forward()).body.feet.y, 4.0 - 0.8 * 1.92, 1e-6);
    assert_eq!(modes(&rig), ["ground", "ladder"]);
}

#[test]
fn a_launch_being_downed_or_losing_the_ladder_takes_the_body_off() {
    let changes: [fn(&mut Rig); 4] = [
        |rig| rig.body.launch(DVec3::NEG_Z * 3.0),
        |rig| rig.body.set_downed(Some(Lasting::Held)),
        |rig| rig.world.remove(rig.world.ids().last().unwrap()),
        |rig| rig.modes = Default::default(),
    ];
    for change in changes {
        let mut rig = changed(climbing(), change);
        assert_eq!(modes(rig.run(1.5, idle())), ["air", "ground"]);
        assert!(rig.events().contains(&"mode_end"));
    }
}

#[test]
fn wherever_a_climber_stops_both_hands_and_both_feet_are_on_rungs() {
    for ticks in 0..28 {
        let mut rig = climbing();
        rig.run(f64::from(ticks) / 60.0, forward()).tick(idle());
        let pose = ModePose::of(&rig.body, rig.body.feet, &rig.context()).unwrap();
        for (grips, heights) in [(pose.feet, 0.0..0.55), (pose.hands, 1.4..1.95)] {
            for grip in grips.map(Option::unwrap) {
                let rungs = (4.0 - grip.point.y) / RUNG_SPACING;
                assert_near(rungs, rungs.round(), 1e-9);
                assert_near(grip.point.z, 1.925, 1e-9);
                let height = grip.point.y - rig.body.feet.y;
                assert!(grip.weight == 1.0 && heights.contains(&height), "{grip:?} at {height}");
            }
        }
    }
}
