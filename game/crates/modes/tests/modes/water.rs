use footwork_controller::{
    collision::ZoneKind,
    movement::{Body, Button, Lasting},
};
use footwork_testing::*;
use glam::{DVec2, DVec3};

use super::{RATES, fastest, is, modes, push, rig};

/// The height of a floating body's feet in the pool.
const AFLOAT: f64 = 4.0 - 0.76 * 1.92;

fn floating() -> Rig {
    let mut rig = rig(pool(), [0.0, AFLOAT - 0.05, 0.0]);
    rig.run(3.0, idle()).steps.clear();
    rig
}

#[test]
fn a_body_comes_to_rest_with_its_head_out_from_above_and_from_below() {
    for (height, hertz) in [0.0, 6.0].into_iter().flat_map(|it| RATES.map(|hertz| (it, hertz))) {
        let mut rig = rig(pool(), [0.0, height, 0.0]).at_rate(hertz);
        assert_near(rig.run(6.0, idle()).body.feet.y, AFLOAT, 0.002);
        assert!(rig.body.velocity.length() < 0.005);
        assert_eq!(modes(&rig), ["air", "swim"][usize::from(height == 0.0)..]);
    }
}

#[test]
fn shallow_water_is_waded_more_slowly_the_deeper_it_is() {
    // Halfway from ankle deep to floating, three quarters of the speed is left.
    for (depth, speed) in [(0.15, 4.5), (0.43 * 1.92, 4.5 * 0.75), (1.45, 4.5 * 0.505)] {
        let water = zone(ZoneKind::WATER, [-50.0, 0.0, -50.0], [50.0, depth, 50.0]);
        let mut rig = rig([floor(), water], [0.0; 3]);
        assert_near(rig.run(1.0, forward()).body.speed(), speed, 0.02);
        assert!(rig.stayed_grounded());
    }
}

#[test]
fn a_swimmer_keeps_to_the_surface_at_the_tuned_speeds() {
    for (command, speed) in [(forward(), 2.2), (forward().with(Button::Sprint), 3.3)] {
        let mut rig = floating();
        rig.run(2.0, command.with_aim(DVec2::new(0.0, -25.0)));
        assert_near(rig.body.speed(), speed, 0.01);
        assert!(rig.steps.iter().all(|step| (step.body.feet.y - AFLOAT).abs() < 0.001));
    }
}

#[test]
fn crouch_or_a_look_down_dives_and_the_body_floats_back_up() {
    for dive in [idle().with(Button::Crouch), forward().with_aim(DVec2::new(0.0, -60.0))] {
        let mut rig = floating();
        assert_near(rig.run(2.0, dive).height(), 0.0, 0.001);
        assert_near(rig.run(6.0, idle()).body.feet.y, AFLOAT, 0.002);
        assert_eq!(modes(&rig), ["swim"]);
    }
    let mut downed = changed(floating(), |rig| rig.body.set_downed(Some(Lasting::Held)));
    assert_near(downed.run(2.0, idle()).body.feet.y, AFLOAT, 0.002);
}

#[test]
fn a_swimmer_surfaces_while_the_view_is_tilted_as_a_third_person_camera_rests() {
    for pitch in [0.0, -12.0, -20.0] {
        let mut rig = rig(pool(), [0.0; 3]);
        // It rises 2.5 m at 1.2 m/s, while it swims against the side.
        rig.run(3.5, push(180.0).with(Button::Sprint).with_aim(DVec2::new(180.0, pitch)));
        assert!(rig.steps.iter().any(|it| it.body.feet.y > AFLOAT - 0.05), "{pitch}");
    }
}

#[test]
fn deep_water_cancels_fall_damage_at_any_speed_and_shallow_water_does_not() {
    for (hertz, height) in RATES.into_iter().flat_map(|it| [8.0, 33.0, 400.0].map(|h| (it, h))) {
        for (depth, events) in
            [(1.5, &["splash", "mode_start"][..]), (1.0, &["land", "hard_land", "fall_damage"])]
        {
            let water = zone(ZoneKind::WATER, [-5.0, 0.0, -5.0], [5.0, depth, 5.0]);
            let mut rig = rig([floor(), water], [0.0, height, 0.0]).at_rate(hertz);
            assert_eq!(rig.run(10.0, idle()).events(), events, "{height} m at {hertz} Hz");
        }
    }
}

#[test]
fn a_beach_is_walked_out_of_and_back_into_with_one_change_each_way() {
    for hertz in RATES {
        let mut rig = floating().at_rate(hertz);
        rig.until(forward(), |body| body.feet.y > 4.4);
        rig.until(push(180.0), |body| body.feet.z < 3.0);
        assert_eq!(modes(&rig), ["swim", "ground", "swim"]);
    }
}

#[test]
fn a_low_edge_is_climbed_with_no_pop_and_a_high_one_is_not() {
    for hertz in RATES {
        let mut rig = floating().at_rate(hertz);
        rig.until(push(-100.0), Body::is_grounded);
        assert_near(rig.run(0.5, idle()).height(), 4.3, 0.001);
        assert_eq!(modes(&rig), ["swim", "ground"]);
        assert!(fastest(&rig) < 2.7, "{} m/s", fastest(&rig));
    }
    let mut rig = rig(pool(), [0.0, AFLOAT - 0.05, 3.0]);
    assert_near(rig.run(6.0, push(90.0)).body.feet.y, AFLOAT, 0.001);
}

#[test]
fn stairs_lead_out_of_the_water() {
    for (riser, tread) in [(0.17, 0.28), (0.25, 0.3), (0.4, 0.6)] {
        let water = zone(ZoneKind::WATER, [-9.0, 0.0, -9.0], [9.0, 1.9, 30.0]);
        let mut rig = rig(stairs(riser, tread).into_iter().chain([water]), [0.0; 3]);
        assert_near(rig.run(7.0, forward()).height(), 12.0 * riser, 1e-6);
        assert_eq!(modes(&rig), ["swim", "ground"], "{riser}");
    }
}

#[test]
fn a_ladder_leads_out_of_the_water_and_back_in() {
    let mut rig = floating();
    rig.until(push(90.0), Body::is_grounded);
    assert_near(rig.height(), 5.5, 1e-6);
    rig.until(push(-90.0), is("swim"));
    assert_eq!(modes(&rig), ["swim", "ladder", "ground", "ladder", "swim"]);
    assert!(rig.body.feet.distance(DVec3::new(4.46, AFLOAT, 0.0)) < 0.2, "{}", rig.body.feet);
}
