//! Automatic follow, and how it yields to the player.

use footwork_controller::math::heading;

use super::*;

fn yaw(sim: &CameraSim) -> f64 {
    sim.player.look().view_yaw()
}

#[test]
fn the_view_follows_the_travel_on_a_pad_after_a_delay_and_never_for_a_mouse() {
    let aside = heading(60.0).into();
    let yaws = CameraSim::in_the_open().on_a_pad().go(aside, &[]).watch(8.0, |sim, _| yaw(sim));
    assert!(yaws[45] == 0.0 && yaws[479] > 58.0 && yaws.is_sorted());
    assert_eq!(CameraSim::in_the_open().go(aside, &[]).after(4.0).yaw, 0.0);
    assert!(
        CameraSim::in_the_open()
            .with_rig(third_person("follows: (travel: 1, with_mouse: true)"))
            .go(aside, &[])
            .after(4.0)
            .yaw
            > 50.0
    );
    assert_eq!(CameraSim::in_the_open().on_a_pad().go([0.0, -1.0], &[]).after(4.0).yaw, 0.0);
}

#[test]
fn automatic_follow_stops_on_the_first_frame_of_steering() {
    let mut sim = CameraSim::in_the_open().on_a_pad();
    sim.go([1.0, 0.0], &[]).run(2.0);
    let before = yaw(&sim);
    sim.turning(-12.0, 0.0).run(1.0 / 60.0);
    assert_near(yaw(&sim) - before, -0.2, 1e-9);
}

#[test]
fn a_slow_drag_that_comes_in_packets_is_steering_throughout_and_a_sixth_of_a_second_after() {
    let mut sim = CameraSim { fps: 144.0, ..CameraSim::in_the_open() };
    for frame in 0..200 {
        // 7 degrees a second on the whole, in every third frame.
        sim.turning(if frame % 3 == 0 { 21.0 } else { 0.0 }, 0.0).run(1.0 / 144.0);
        assert!(sim.report().is_steering);
    }
    sim.turning(500.0, 0.0).run(0.1);
    let heard = sim.turning(0.0, 0.0).watch(1.0, |sim, _| sim.report().is_steering);
    assert_near(heard.iter().filter(|&&is| is).count() as f64 / 144.0, 1.0 / 6.0, 0.01);
}

#[test]
fn automatic_follow_waits_for_a_blend_and_then_ramps_up_from_zero() {
    let mut sim = CameraSim::in_the_open().with_rig(third_person("follows: ()")).on_a_pad();
    sim.go([1.0, 0.0], &[]).run(3.0);
    let yaws = sim
        .ask(Request::Claim(preset(third_person("blend_seconds: 1, follows: (travel: 2)"))))
        .watch(3.0, |sim, _| yaw(sim));
    assert!(yaws[59] == 0.0 && yaws[65] < 0.5 && yaws[179] > 80.0, "{yaws:?}");
}

#[test]
fn the_pitch_follows_slopes_and_stairs_alike() {
    for solids in [
        ramp(2.0, 22.0, 9.0).to_vec(),
        (0..60)
            .map(f64::from)
            .map(|i| block([-3.0, 0.0, 2.0 + 0.5 * i], [3.0, 0.2 * (i + 1.0), 40.0]))
            .collect(),
    ] {
        let mut sim = CameraSim::at(solids, [0.0; 3]).on_a_pad();
        assert_near(sim.go([0.0, 1.0], &[]).after(5.0).pitch, -12.0 + 0.6 * 22.0, 1.0);
    }
}

#[test]
fn a_look_at_target_is_centred_or_framed_and_follows_blend_by_weight() {
    let subject = DVec3::new(12.0, 3.0, 4.0);
    let seen = |subject| {
        let mut sim = CameraSim::in_the_open().on_a_pad();
        let shot = sim.ask(Request::LookAt(Some(subject))).after(8.0);
        assert!(on_screen(&shot, shot.pivot).abs().max_element() < 0.3);
        on_screen(&shot, subject.place())
    };
    assert!(seen(Subject::Centre(subject)).length() < 0.01);
    assert_near(seen(Subject::Frame(subject)).x, -0.6, 0.02);

    let mut sim = CameraSim::in_the_open()
        .with_rig(third_person("follows: (travel: 1, look_at: 3)"))
        .on_a_pad();
    sim.ask(Request::LookAt(Some(Subject::Centre(DVec3::X * 1e5)))).go([0.0, 1.0], &[]).run(6.0);
    assert_near(yaw(&sim), 90.0 * 3.0 / 4.0, 0.5);
}

#[test]
fn a_recentre_brings_the_view_behind_the_body_unless_the_player_steers() {
    let mut sim = CameraSim::in_the_open();
    sim.turning(120.0, 30.0).run(1.0);
    sim.turning(0.0, 0.0).run(0.3);
    let mut interrupted = sim.ask(Request::Recentre).clone();
    let shot = sim.after(0.32);
    assert!(DVec2::new(shot.yaw, shot.pitch).abs_diff_eq(DVec2::new(0.0, -12.0), 1e-9));
    interrupted.run(0.05);
    interrupted.turning(30.0, 0.0).run(0.05);
    assert!(interrupted.turning(0.0, 0.0).after(1.0).yaw > 100.0);
}

#[test]
fn the_camera_never_steers_the_body() {
    let mut plain = CameraSim::at(stairs(0.2, 0.5), [0.0; 3]);
    let mut busy = plain.clone().with_rig(rig("corridor")).on_a_pad();
    busy.ask(Request::LookAt(Some(Subject::Centre(DVec3::X * 9.0))))
        .player
        .feel(footwork_controller::feedback::Feedback::Landing { strength: 2.0 }, &plain.cameras);
    let [plain, busy] = [&mut plain, &mut busy]
        .map(|sim| sim.go([0.1, 0.9], &[]).watch(4.0, |sim, _| sim.character.body().feet));
    assert_eq!(plain, busy);
}
