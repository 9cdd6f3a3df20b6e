//! Shakes, kicks, and the motion scale.

use footwork_controller::{
    feedback::Feedback,
    movement::{
        Button::{Dodge, Jump, Sprint},
        Lasting,
    },
};

use super::*;

fn shake(fields: &str) -> Arc<Shake> {
    Arc::new(read(&format!("({fields})")).unwrap())
}

fn play_shake(shake: &Arc<Shake>) -> Request {
    Request::Shake { shake: shake.clone(), strength: 1.0 }
}

/// In first person, with shake limits so wide that they change nothing.
fn first_person() -> CameraSim {
    let mut sim =
        CameraSim { fps: 240.0, ..CameraSim::in_the_open().looking(View::FirstPerson, 0.0, 0.0) };
    (sim.cameras.settings.max_shake_position, sim.cameras.settings.max_shake_rotation) = (1e3, 1e3);
    sim.run(0.1);
    sim
}

fn peak(shots: &[Shot], value: impl Fn(&Shot) -> f64) -> f64 {
    most(shots.iter().map(|shot| value(shot).abs()))
}

fn crossings(shots: &[Shot], value: impl Fn(&Shot) -> f64) -> usize {
    shots.windows(2).filter(|pair| value(&pair[0]) * value(&pair[1]) < 0.0).count()
}

#[test]
fn a_spring_reaches_its_amplitude_oscillates_at_its_frequency_and_ends_at_zero() {
    let mut sim = first_person();
    let shots = sim
        .ask(play_shake(&shake("wave: Spring(hertz: 5, damping: 0.1), rotation: (2, 0, 0)")))
        .run(4.0);
    assert_near(peak(&shots, |shot| shot.pitch), 2.0, 0.01);
    assert_eq!(crossings(&shots[..240], |shot| shot.pitch), 9);
    assert_eq!((shots[959].pitch, sim.report().shakes), (0.0, 0));
}

#[test]
fn a_kick_pushes_the_position_and_the_field_of_view_one_way_only() {
    let shots = first_person()
        .ask(play_shake(&Arc::new(Shake::kick(DVec3::new(0.1, 0.0, 0.0), 3.0))))
        .run(1.5);
    assert_near(peak(&shots, |shot| shot.position.x), 0.1, 1e-3);
    assert_near(peak(&shots, |shot| shot.fov - 90.0), 3.0, 0.05);
    assert!(
        shots.iter().all(|shot| shot.position.x <= 0.0 && shot.fov >= 90.0)
            && shots[359].fov == 90.0
    );
}

#[test]
fn an_envelope_sets_the_duration_so_a_dip_to_zero_does_not_end_the_shake() {
    let mut sim = first_person();
    let twice = shake(
        "wave: Noise(hertz: 20), rotation: (2, 0, 0), envelope: [(0, 1), (0.2, 0), (0.6, 0), (0.7, 1), (1, 0)]",
    );
    let shots = sim.ask(play_shake(&twice)).run(1.01);
    assert!(
        peak(&shots[50..140], |shot| shot.pitch) == 0.0
            && peak(&shots[150..220], |shot| shot.pitch) > 0.5
    );
    assert_eq!(sim.report().shakes, 0);
}

#[test]
fn each_axis_of_noise_has_its_own_rate_and_a_loop_lasts_until_it_is_stopped() {
    let (mut sim, rumble) =
        (first_person(), shake("wave: Noise(hertz: 2, rates: (1, 8, 1)), rotation: (1, 1, 0)"));
    let shots = sim.ask(play_shake(&rumble)).run(20.0);
    let [slow, fast] = [crossings(&shots, |shot| shot.pitch), crossings(&shots, |shot| shot.yaw)];
    assert!((5 * slow..12 * slow).contains(&fast), "{slow} {fast}");
    assert_eq!(sim.ask(Request::StopShake(rumble)).after(0.6).yaw, 0.0);
}

#[test]
fn a_single_instance_is_refreshed_and_a_cap_drops_the_oldest_copy_of_that_shake_alone() {
    let (mut sim, wave) = (first_person(), "wave: Noise(hertz: 5), envelope: [(0, 1), (1, 1)]");
    let [single, capped, other] =
        [", single_instance: true", ", max_concurrent: 3", ", priority: 1"]
            .map(|more| shake(&format!("{wave}{more}")));
    sim.ask(play_shake(&other));
    for _ in 0..20 {
        sim.ask(play_shake(&single)).ask(play_shake(&capped)).run(0.025);
    }
    assert_eq!(sim.report().shakes, 1 + 1 + 3);
    sim.run(0.8);
    assert_eq!(sim.report().shakes, 1 + 3);
}

#[test]
fn a_higher_priority_ducks_a_lower_one_only_if_the_project_asks() {
    let rumble = |duck: f64, priority: i32| {
        let mut sim = first_person();
        sim.cameras.settings.duck = duck;
        sim.ask(play_shake(&shake("wave: Noise(hertz: 9), rotation: (1, 0, 0)")))
            .ask(play_shake(&shake(&format!("wave: Noise(hertz: 1), priority: {priority}"))));
        peak(&sim.run(2.0)[240..], |shot| shot.pitch)
    };
    assert_eq!(rumble(0.0, 5), rumble(0.75, 0));
    assert_near(rumble(0.75, 5) / rumble(0.0, 5), 0.25, 1e-3);
    assert_eq!(cameras().settings.duck, 0.0);
}

#[test]
fn stacked_shakes_are_clamped_in_position_and_rotation_and_keep_their_direction() {
    let mut sim = first_person();
    sim.cameras = cameras();
    let heavy = shake(
        "wave: Spring(hertz: 2, damping: 1), position: (0.2, 0.1, 0), rotation: (4, 8, 0), max_concurrent: 16",
    );
    (0..16).for_each(|_| _ = sim.ask(play_shake(&heavy)));
    let shot = sim.after(0.08);
    let (moved, turned) = (shot.position - shot.pivot, DVec2::new(shot.pitch, shot.yaw));
    assert!(moved.abs_diff_eq(DVec3::new(-2.0, 1.0, 0.0).normalize() * 0.3, 1e-6), "{moved}");
    assert!(turned.abs_diff_eq(DVec2::new(1.0, 2.0).normalize() * 6.0, 1e-6), "{turned}");
}

fn blast(sim: &mut CameraSim, world: &str, at: [f64; 3]) -> DVec3 {
    let shake = shake(&format!(
        "wave: Spring(hertz: 2, damping: 1), position: (0, 0, 0.1), world: (inner: 2, outer: 10, {world})"
    ));
    let rest = sim.after(2.0).position;
    sim.ask(Request::WorldShake { shake, at: at.into(), strength: 1.0 }).after(0.08).position - rest
}

#[test]
fn a_world_shake_goes_by_the_bodys_distance_whichever_way_the_camera_faces() {
    for (falloff, at_three_quarters) in
        [("Linear", 0.75), ("Quadratic", 0.5625), ("Smooth", 0.84375)]
    {
        for yaw in [0.0, 90.0, -130.0] {
            let mut sim = first_person().looking(View::ThirdPerson, yaw, 0.0);
            let kick = blast(&mut sim, &format!("falloff: {falloff}, bias: 1"), [4.0, 0.965, 0.0]);
            assert!(kick.abs_diff_eq(DVec3::NEG_X * 0.1 * at_three_quarters, 1e-4), "{kick}");
        }
    }
    let mut sim = first_person();
    assert_eq!((blast(&mut sim, "", [11.0, 1.0, 0.0]), sim.report().shakes), (DVec3::ZERO, 0));
}

#[test]
fn more_bias_gives_kicks_that_are_more_away_from_the_blast() {
    let [none, some, much] = [0.0, 0.3, 0.7].map(|bias| {
        let mut sim = CameraSim { fps: 25.0, ..first_person() };
        (0..40)
            .map(|_| {
                blast(&mut sim, &format!("bias: {bias}"), [1.0, 0.965, 0.0])
                    .normalize()
                    .dot(DVec3::NEG_X)
            })
            .sum::<f64>()
            / 40.0
    });
    assert!(none.abs() < 0.25 && some > none + 0.1 && much > 0.9, "{none} {some} {much}");
}

#[test]
fn an_ambient_shake_crossfades_with_its_rig_without_a_phase_jump() {
    let ambient = |hertz: f64, weight| {
        let shake = shake(&format!("wave: Noise(hertz: {hertz}), rotation: (0, 0, 1)"));
        preset(changed(CameraRig::default(), |it| {
            it.ambient = Some(Ambient::new(shake, weight));
            it.blend_seconds = 1.0;
        }))
    };
    let mut sim = first_person();
    // If the phase were time times frequency, so late a change would sweep hundreds of cycles.
    sim.ask(Request::Claim(ambient(1.0, 1.0))).fps = 4.0;
    sim.run(300.0);
    sim.fps = 240.0;
    let shots = sim.ask(Request::Claim(ambient(3.0, 2.0))).run(2.0);
    // Noise turns twice a cycle, through at most twice its size, with a steepest slope of 1.5.
    assert!(
        most(shots.windows(2).map(|pair| (pair[1].roll - pair[0].roll).abs()))
            < 2.0 * 3.0 * 4.0 * 1.5 / 240.0
    );
    assert!(peak(&shots, |shot| shot.roll) > 0.5);
    assert_eq!(sim.ask(Request::Claim(None)).after(0.25).roll, 0.0);
}

#[test]
fn a_hard_landing_and_a_dash_shake_the_camera_and_an_ordinary_jump_does_not() {
    let felt = |height: f64, button: &[Button]| {
        let mut sim = CameraSim::at([], [0.0, height, 0.0]).looking(View::FirstPerson, 0.0, 0.0);
        let shots = [sim.go([0.0, 1.0], button).run(0.05), sim.go([0.0; 2], &[]).run(1.5)].concat();
        [peak(&shots, |shot| shot.pitch), peak(&shots, |shot| shot.fov - 90.0)]
    };
    assert_eq!([felt(0.0, &[Jump]), felt(2.0, &[])], [[0.0; 2]; 2]);
    assert!(
        felt(3.2, &[])[0] > 1.0
            && felt(8.0, &[])[0] > 1.4 * felt(3.2, &[])[0]
            && felt(0.0, &[Dodge])[1] > 4.0
    );
}

#[test]
fn at_a_motion_scale_of_zero_every_shake_kick_roll_and_bob_is_exactly_zero() {
    for view in [View::FirstPerson, View::ThirdPerson] {
        let record = |scale: f64, is_shaken: bool| {
            let mut sim = CameraSim::at([wall(5.0, 60.0)], [0.5, 0.0, 0.0])
                .looking(view, 0.0, 0.0)
                .on_a_pad();
            sim.cameras.settings.motion_scale = scale;
            if !is_shaken {
                sim.cameras.settings = changed(Settings::default(), |it| it.motion_scale = scale);
            }
            sim.run(0.1);
            sim.player.feel(Feedback::Blast { at: DVec3::ONE, strength: 1.0 }, &sim.cameras);
            let mut shots = sim.go([0.0, 1.0], &[Dodge]).run(0.05);
            for (seconds, buttons) in
                [(1.2, &[Sprint][..]), (1.0 / 60.0, &[Sprint, Jump]), (1.0, &[Sprint])]
            {
                shots.extend(sim.go([0.0, 1.0], buttons).run(seconds));
            }
            sim.character.body_mut().set_downed(Some(Lasting::Held));
            [shots, sim.run(2.0)].concat()
        };
        assert!(
            record(0.0, true) == record(0.0, false)
                && record(0.0, true).iter().all(|shot| shot.roll == 0.0 && shot.fov == 90.0)
        );
        assert!(peak(&record(1.0, false), |shot| shot.roll) > 3.9);
        assert_near(
            peak(&record(0.5, true), |shot| shot.roll) / peak(&record(1.0, true), |shot| shot.roll),
            0.5,
            1e-9,
        );
    }
}

#[test]
fn a_shake_cannot_push_the_near_plane_into_a_wall() {
    let mut sim = CameraSim::at([block([-5.0, 0.0, -3.0], [5.0, 9.0, -1.0])], [0.0; 3]);
    let back =
        shake("wave: Spring(hertz: 3, damping: 0.2), position: (0, 0, -3), field_of_view: 40");
    assert!(
        sim.ask(play_shake(&back)).watch(1.0, |sim, shot| sim.is_clear(&shot)).iter().all(|&is| is)
    );
}
