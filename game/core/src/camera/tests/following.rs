//! What turns the view by itself, and how it yields.

use super::*;
use crate::math::heading;

fn yaw(play: &Play) -> f64 {
    play.pilot.look().view_yaw()
}

#[test]
fn the_view_follows_the_travel_on_a_pad_after_a_delay_and_never_for_a_mouse() {
    let aside = heading(60.0).into();
    let yaws = Play::in_the_open().on_a_pad().go(aside, &[]).watch(8.0, |play, _| yaw(play));
    assert!(yaws[45] == 0.0 && yaws[479] > 58.0 && yaws.is_sorted());
    assert_eq!(Play::in_the_open().go(aside, &[]).after(4.0).yaw, 0.0);
    assert!(
        Play::in_the_open()
            .with_rig(third("follows: (travel: 1, with_mouse: true)"))
            .go(aside, &[])
            .after(4.0)
            .yaw
            > 50.0
    );
    assert_eq!(Play::in_the_open().on_a_pad().go([0.0, -1.0], &[]).after(4.0).yaw, 0.0);
}

#[test]
fn it_yields_on_the_first_frame_of_steering() {
    let mut play = Play::in_the_open().on_a_pad();
    play.go([1.0, 0.0], &[]).run(2.0);
    let before = yaw(&play);
    play.turning(-12.0, 0.0).run(1.0 / 60.0);
    assert_near(yaw(&play) - before, -0.2, 1e-9);
}

#[test]
fn a_slow_drag_that_comes_in_packets_is_steering_throughout_and_a_sixth_of_a_second_after() {
    let mut play = Play { fps: 144.0, ..Play::in_the_open() };
    for frame in 0..200 {
        // 7 degrees a second on the whole, in every third frame.
        play.turning(if frame % 3 == 0 { 21.0 } else { 0.0 }, 0.0).run(1.0 / 144.0);
        assert!(play.report().is_steering);
    }
    play.turning(500.0, 0.0).run(0.1);
    let heard = play.turning(0.0, 0.0).watch(1.0, |play, _| play.report().is_steering);
    assert_near(heard.iter().filter(|&&is| is).count() as f64 / 144.0, 1.0 / 6.0, 0.01);
}

#[test]
fn the_follows_are_quiet_in_a_blend_and_their_ramp_is_not_spent_by_a_rig_without_them() {
    let mut play = Play::in_the_open().with_rig(third("follows: ()")).on_a_pad();
    play.go([1.0, 0.0], &[]).run(3.0);
    let yaws = play
        .ask(Request::Claim(preset(third("blend_seconds: 1, follows: (travel: 2)"))))
        .watch(3.0, |play, _| yaw(play));
    assert!(yaws[59] == 0.0 && yaws[65] < 0.5 && yaws[179] > 80.0, "{yaws:?}");
}

#[test]
fn the_pitch_follows_a_slope_and_a_flight_alike() {
    for solids in [
        ramp(2.0, 22.0, 9.0).to_vec(),
        (0..60)
            .map(f64::from)
            .map(|i| block([-3.0, 0.0, 2.0 + 0.5 * i], [3.0, 0.2 * (i + 1.0), 40.0]))
            .collect(),
    ] {
        let mut play = Play::at(solids, [0.0; 3]).on_a_pad();
        assert_near(play.go([0.0, 1.0], &[]).after(5.0).pitch, -12.0 + 0.6 * 22.0, 1.0);
    }
}

#[test]
fn a_subject_is_centred_or_just_framed_and_voices_are_weighed_rather_than_ranked() {
    let subject = DVec3::new(12.0, 3.0, 4.0);
    let seen = |subject| {
        let mut play = Play::in_the_open().on_a_pad();
        let shot = play.ask(Request::LookAt(Some(subject))).after(8.0);
        assert!(on_screen(&shot, shot.pivot).abs().max_element() < 0.3);
        on_screen(&shot, subject.place())
    };
    assert!(seen(Subject::Centre(subject)).length() < 0.01);
    assert_near(seen(Subject::Frame(subject)).x, -0.6, 0.02);

    let mut play =
        Play::in_the_open().with_rig(third("follows: (travel: 1, look_at: 3)")).on_a_pad();
    play.ask(Request::LookAt(Some(Subject::Centre(DVec3::X * 1e5)))).go([0.0, 1.0], &[]).run(6.0);
    assert_near(yaw(&play), 90.0 * 3.0 / 4.0, 0.5);
}

#[test]
fn a_recentre_brings_the_view_behind_the_body_unless_the_player_steers() {
    let mut play = Play::in_the_open();
    play.turning(120.0, 30.0).run(1.0);
    play.turning(0.0, 0.0).run(0.3);
    let mut interrupted = play.ask(Request::Recentre).clone();
    let shot = play.after(0.32);
    assert!(DVec2::new(shot.yaw, shot.pitch).abs_diff_eq(DVec2::new(0.0, -12.0), 1e-9));
    interrupted.run(0.05);
    interrupted.turning(30.0, 0.0).run(0.05);
    assert!(interrupted.turning(0.0, 0.0).after(1.0).yaw > 100.0);
}

#[test]
fn the_camera_never_steers_the_body() {
    let mut plain = Play::at(stairs(0.2, 0.5), [0.0; 3]);
    let mut busy = plain.clone().with_rig(rig("corridor")).on_a_pad();
    busy.ask(Request::LookAt(Some(Subject::Centre(DVec3::X * 9.0))))
        .pilot
        .feel(crate::feedback::Feedback::Landing { strength: 2.0 }, &plain.cameras);
    let [plain, busy] = [&mut plain, &mut busy]
        .map(|play| play.go([0.1, 0.9], &[]).watch(4.0, |play, _| play.character.body().feet));
    assert_eq!(plain, busy);
}
