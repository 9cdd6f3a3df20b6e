//! Composition, lag, the pitch limits, and a shot that is the same at any frame rate.

use footwork_controller::movement::Button::{Crouch, Sprint};
use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;

use super::*;

fn head(sim: &CameraSim) -> DVec3 {
    sim.character.pose(sim.clock.blend()).feet + DVec3::Y * 1.6
}

#[test]
fn the_body_is_exactly_on_the_screen_target_whatever_the_lens_the_arm_and_the_offset() {
    for (fov, length, pitch) in [(60, 2, 0.0), (90, 5, -40.0), (120, 3, 5.0)] {
        let fields = format!(
            "field_of_view: {fov}, mount: Arm(below_top: 0.32, length: {length}, right: 9, up: 9), composition: (screen_target: (0.25, -0.1))"
        );
        let mut sim = CameraSim::in_the_open().with_rig(third_person(&fields)).looking(
            View::ThirdPerson,
            70.0,
            pitch,
        );
        assert!(on_screen(&sim.after(0.1), head(&sim)).abs_diff_eq(DVec2::new(0.25, -0.1), 1e-9));
    }
}

#[test]
fn first_person_skips_composition_and_lag() {
    let mut sim =
        CameraSim::in_the_open().with_rig(third_person("mount: Eyes(below_top: 0.32, forward: 0)"));
    assert!(
        sim.go([1.0, 0.0], &[])
            .watch(1.0, |sim, shot| shot.position.distance(head(sim)))
            .iter()
            .all(|&off| off < 1e-9)
    );
}

#[test]
fn the_pivot_trails_by_its_lag_and_leads_by_its_look_ahead() {
    for (lag, seconds) in
        [("seconds: 0.1", -0.1), ("look_ahead: 0.15", 0.15), ("seconds: 0.1, look_ahead: 0.1", 0.0)]
    {
        let mut sim = CameraSim::in_the_open()
            .with_rig(third_person(&format!("lag: ({lag}, max_offset: 10)")));
        assert_near(sim.go([0.0, 1.0], &[]).after(4.0).pivot.z - head(&sim).z, 4.5 * seconds, 2e-3);
    }
}

#[test]
fn framing_is_corrected_only_outside_the_dead_zone_and_the_correction_decays() {
    let off_target = |lag: f64, trim_rate: f64| {
        let fields = format!(
            "lag: (seconds: {lag}, max_offset: 10), composition: (trim_rate: {trim_rate}, max_slide: 5)"
        );
        let mut sim = CameraSim::in_the_open().with_rig(third_person(&fields));
        let moving = on_screen(&sim.go([-1.0, 0.0], &[]).after(8.0), head(&sim)).x;
        (moving, on_screen(&sim.go([0.0; 2], &[]).after(12.0), head(&sim)).x)
    };
    assert_eq!(off_target(0.08, 4.0).0, off_target(0.08, 0.0).0);
    let [(untrimmed, _), (trimmed, at_rest)] = [0.0, 4.0].map(|rate| off_target(0.4, rate));
    assert!(untrimmed > 0.55 && (0.14..0.29).contains(&trimmed), "{untrimmed} {trimmed}");
    assert_near(at_rest, 0.0, 1e-5);
}

#[test]
fn the_view_overshoots_a_turn_on_a_pad_and_comes_back_to_the_look() {
    let mut sim = CameraSim::in_the_open().on_a_pad();
    assert_near(sim.turning(90.0, 0.0).after(1.0).yaw, 90.0 + 0.02 * 90.0, 0.05);
    assert_near(sim.turning(0.0, 0.0).after(2.0).yaw, 90.0, 1e-5);
    assert_near(CameraSim::in_the_open().turning(90.0, 0.0).after(1.0).yaw, 90.0, 1e-9);
}

#[test]
fn the_view_slows_into_its_pitch_limit_and_reaches_it_the_same_way_at_any_frame_rate() {
    let pitches = |fps| {
        CameraSim { fps, ..CameraSim::in_the_open() }
            .turning(0.0, -40.0)
            .run(2.5)
            .iter()
            .map(|shot| shot.pitch)
            .collect::<Vec<_>>()
    };
    let (slow, fast) = (pitches(30.0), pitches(120.0));
    // 74 degrees at the full rate, and the last 6 in twice the time.
    assert_near(slow[53], -72.0, 1e-9);
    assert!((-79.9..-77.0).contains(&slow[59]) && slow[65] == -80.0);
    assert!(
        slow.iter()
            .zip(fast.iter().skip(3).step_by(4))
            .all(|(slow, fast)| (slow - fast).abs() < 1e-6)
    );
}

#[test]
fn a_crouch_is_eased_in_the_view() {
    let path = CameraSim::in_the_open()
        .looking(View::FirstPerson, 0.0, 0.0)
        .go([0.0; 2], &[Crouch])
        .run(0.5);
    let mut drops = path.windows(2).map(|pair| pair[0].position.y - pair[1].position.y);
    assert!(path[0].position.y > 1.7 && drops.all(|drop| (0.0..0.11).contains(&drop)));
    assert_near(path[29].position.y, 1.035, 0.005);
}

#[test]
fn a_steady_sprint_is_steady_on_screen_at_any_frame_rate() {
    let mut random = ChaCha8Rng::seed_from_u64(4);
    // It is exact, but for what a rig's lag makes of uneven frames.
    let plays = [
        (CameraSim::in_the_open().with_rig(third_person("lag: ()")), 1e-6),
        (CameraSim::in_the_open(), 0.02 * 6.5),
    ];
    let rates = [24.0, 75.0, 144.0, 240.0];
    for (fps, (sim, within)) in
        rates.into_iter().flat_map(|fps| plays.clone().map(|sim| (fps, sim)))
    {
        let mut sim = CameraSim { fps, ..sim };
        let mut was = sim.go([0.0, 1.0], &[Sprint]).after(1.0).position;
        for _ in 0..2 * fps as u32 {
            let dt = random.gen_range(0.7..1.3) / fps;
            let at = sim.frame(dt).position;
            assert_near(std::mem::replace(&mut was, at).distance(at) / dt, 6.5, within);
        }
    }
}

#[test]
fn one_run_has_the_same_path_at_24_45_and_144_frames_a_second() {
    let path = |fps| {
        let mut sim = CameraSim { fps, ..CameraSim::in_the_open() }
            .with_rig(third_person("lag: (seconds: 0.25, look_ahead: 0.2, overshoot: 0.02)"));
        // Each third of a second ends on a frame at all three rates.
        let segments = [
            ([0.0, 1.0], 0.0),
            ([1.0, 0.0], 90.0),
            ([0.0; 2], -200.0),
            ([0.0, -1.0], 0.0),
            ([0.0; 2], 0.0),
        ];
        segments.map(|(direction, turn)| {
            [(); 3].map(|()| sim.go(direction, &[]).turning(turn, 0.0).after(1.0 / 3.0).position)
        })
    };
    let finest = path(144.0);
    for fps in [24.0, 45.0] {
        let apart = most(
            path(fps).as_flattened().iter().zip(finest.as_flattened()).map(|(a, b)| a.distance(*b)),
        );
        assert!(apart < 0.02, "{apart} at {fps}");
    }
}

#[test]
fn the_first_frame_after_a_teleport_is_the_settled_shot() {
    let solids = [
        block([-9.0, 0.0, -1.5], [9.0, 4.0, -1.0]),
        block([49.0, 0.0, -9.0], [49.4, 4.0, 9.0]),
        block([45.0, 2.1, -9.0], [55.0, 2.5, 9.0]),
    ];
    let mut sim = CameraSim::at(solids, [0.0; 3]);
    sim.go([1.0, 0.0], &[Sprint]).run(0.3);
    sim.player.feel(footwork_controller::feedback::Feedback::Dash, &sim.cameras);
    sim.teleport([50.0, 0.0, 0.0]);
    let shots = sim.go([0.0; 2], &[]).run(3.0);
    assert_near(shots[0].position.distance(shots[179].position), 0.0, 0.01);
    assert_eq!(shots[0].fov, shots[179].fov);
}

#[test]
fn the_stick_is_relative_to_the_body_in_first_person_and_to_the_camera_in_third() {
    for (view, yaw) in [(View::FirstPerson, 0.0), (View::ThirdPerson, 10.0)] {
        let mut sim = CameraSim::in_the_open().looking(view, 0.0, 0.0);
        sim.turning(100.0, 0.0).run(0.1);
        sim.steer = Steer::Stick(DVec2::NEG_X);
        sim.turning(0.0, 0.0).run(0.5);
        let velocity = sim.character.body().velocity;
        assert_near(
            footwork_controller::math::yaw_of(DVec2::new(velocity.x, velocity.z)),
            yaw + 90.0,
            0.01,
        );
    }
}
