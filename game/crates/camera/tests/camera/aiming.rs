//! Aiming in third person.

use footwork_controller::math::wrap_degrees;

use super::*;

/// How far the body faces from the view, in degrees.
fn off_view(sim: &CameraSim) -> f64 {
    wrap_degrees(sim.character.body().facing - sim.player.look().view_yaw()).abs()
}

#[test]
fn an_aiming_body_strafes_under_its_own_rig_and_then_faces_its_travel_again() {
    for mut sim in [CameraSim::in_the_open(), CameraSim::in_the_open().on_a_pad()] {
        (sim.steer, sim.buttons) = (Steer::Stick(DVec2::X), Buttons::NONE.with(Button::Aim));
        let shot = sim.after(2.0);
        assert!(sim.winner().contains("aim") && arm(&shot) < 2.0, "{}", sim.winner());
        // The view does not follow the strafe, so the body goes straight to the right, which is -X.
        assert_near(off_view(&sim) + sim.player.look().view_yaw().abs(), 0.0, 0.5);
        assert!(sim.character.body().velocity.abs_diff_eq(DVec3::NEG_X * 4.5, 0.05));

        sim.turning(90.0, 0.0).run(1.0);
        sim.turning(0.0, 0.0).run(0.5);
        assert_near(off_view(&sim), 0.0, 0.5);
        sim.buttons = Buttons::NONE;
        sim.run(1.0);
        assert!(off_view(&sim) > 45.0 && !sim.winner().contains("aim"));
    }
}

#[test]
fn a_game_can_have_the_body_always_face_the_view_with_the_usual_rig() {
    let mut sim = CameraSim::in_the_open();
    sim.player.set_faces_view(true);
    sim.go([0.0, -1.0], &[]).run(2.0);
    assert!(off_view(&sim) < 0.5 && !sim.winner().contains("aim"));
}

#[test]
fn the_crosshair_is_in_the_middle_of_the_frame_and_ignores_what_is_behind_the_body() {
    let wall = block([-20.0, 0.0, 9.0], [20.0, 20.0, 10.0]);
    let mut sim = CameraSim::at([wall], [0.0; 3]).looking(View::ThirdPerson, 15.0, 10.0);
    let shot = sim.go([0.0; 2], &[Button::Aim]).after(1.0);
    let behind = shot.position + shot.axes().z_axis * 0.6;
    sim.fixture.world.insert(block(behind - 0.1, behind + 0.1));
    sim.fixture.world.advance_to(1, sim.fixture.rate);
    let hit = shot.crosshair(&sim.fixture.world, 50.0).unwrap();
    assert_near(hit.point.z, 9.0, 1e-9);
    assert!(on_screen(&shot, hit.point).length() < 1e-9);
    assert_eq!(shot.crosshair(&sim.fixture.world, 5.0), None);
}
