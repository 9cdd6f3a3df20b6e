//! Rig priorities, and the blends between rigs.

use footwork_controller::movement::{
    Button::{Crouch, Jump, Sprint},
    Lasting,
};
use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;

use super::*;

#[test]
fn a_switch_of_mode_takes_a_quarter_of_a_second_and_ends_over_the_right_shoulder() {
    let mut sim = CameraSim::in_the_open().looking(View::FirstPerson, 0.0, 0.0);
    let eyes = sim.after(0.1);
    assert!(eyes.position.abs_diff_eq(DVec3::new(0.0, 1.755, 0.1), 1e-9));
    assert_near(eyes.vertical_fov(), 58.7, 0.05);
    let path = sim.ask(Request::ToggleView).run(0.25);
    // 40 cm above the middle of a capsule that is 1.92 m tall and stands on its skin.
    let behind = DVec3::new(-0.6, 0.005 + 0.96 + 0.4, -3.0);
    assert!(
        path[13].position.distance(behind) > 0.01 && path[14].position.abs_diff_eq(behind, 1e-9)
    );
}

#[test]
fn each_priority_level_overrides_the_ones_below() {
    let mut sim = CameraSim::at([wall(8.0, 60.0)], [0.5, 0.0, 0.0]);
    let mut winners = Vec::new();
    let mut record = |sim: &mut CameraSim| {
        winners
            .push(sim.watch(0.1, |sim, _| (sim.report().winner.unwrap(), sim.winner())).remove(5))
    };
    record(&mut sim);
    sim.player.use_device(Device::Pad);
    record(&mut sim);
    record(sim.ask(Request::ToggleView));
    record(sim.ask(Request::ToggleView).go([0.0, 0.0], &[Crouch]));
    sim.go([0.0, 1.0], &[Sprint]).run(1.6);
    record(&mut sim);
    sim.go([0.0, 1.0], &[Sprint, Jump]).run(1.0 / 60.0);
    record(sim.go([0.0, 1.0], &[Sprint]));
    sim.character.body_mut().set_downed(Some(Lasting::Held));
    record(&mut sim);
    sim.volumes =
        vec![changed(volume(1, [-9.0; 3], [99.0; 3]), |it| it.preset = preset(rig("corridor")))];
    record(&mut sim);
    record(
        sim.ask(Request::Play(Arc::new(
            read("(sections: [(from: 0, to: 1, track: Preset(\"DATA/cameras/vista.camera\"))])")
                .unwrap(),
        ))),
    );

    let expected = [
        (Rung::Device, "third_person"),
        (Rung::Device, "third_person_pad"),
        (Rung::ViewMode, "first_person"),
        (Rung::State, "crouch"),
        (Rung::State, "sprint"),
        (Rung::State, "wall_run"),
        (Rung::State, "downed"),
        (Rung::Volume, "corridor"),
        (Rung::Sequence, "vista"),
    ];
    assert_eq!(winners, expected.map(|(rung, name)| (rung, name.to_owned())));
}

#[test]
fn states_can_outrank_volumes_and_the_fallback_is_used_when_no_rig_is_requested() {
    let mut sim = CameraSim::in_the_open();
    sim.cameras.third_person = Arc::new(read("(pad: \"DATA/cameras/vista.camera\", crouch: \"DATA/cameras/crouch.camera\", ladder: (state: 45))").unwrap());
    sim.run(0.1);
    assert_eq!((sim.report().winner, sim.winner()), (None, "third_person".to_owned()));
    sim.ask(Request::Claim(preset(rig("corridor")))).go([0.0; 2], &[Crouch]).run(0.1);
    assert_eq!(sim.winner(), "crouch");
}

#[test]
fn a_half_second_blend_to_a_long_arm_arrives_by_0_52_s_and_nothing_moves_after() {
    for (fps, speed) in [24.0, 60.0, 144.0].into_iter().flat_map(|fps| [(fps, 0.0), (fps, 1.0)]) {
        let mut sim = CameraSim { fps, ..CameraSim::in_the_open() };
        sim.go([0.0, speed], &[]).run(4.0);
        let from_body = |sim: &CameraSim, shot: Shot| {
            shot.position - sim.character.pose(sim.clock.blend()).feet
        };
        let path = sim.ask(Request::Claim(preset(rig("vista")))).watch(3.0, from_body);
        let settled = path[path.len() - 1];
        let arrival =
            path.iter().rposition(|position| position.distance(settled) > 1e-4).unwrap() + 2;
        assert!(
            (0.45..=0.52).contains(&(arrival as f64 / fps)) && settled.z < -6.9,
            "{arrival} frames at {fps}"
        );
    }
}

#[test]
fn a_rig_at_its_slide_limit_is_blended_to_at_one_even_pace() {
    let mut saturated = third_person("blend_seconds: 1");
    saturated.composition = Some(changed(Composition::default(), |it| {
        it.screen_target = DVec2::new(-1.2, -2.4);
        it.max_slide = 2.2;
    }));
    let mut sim = CameraSim::in_the_open();
    let from = sim.after(0.5).position;
    let path = sim.ask(Request::Claim(preset(saturated))).run(1.0);
    assert_near((path[59].position - path[59].pivot).truncate().length(), 2.2, 1e-9);
    for (shot, frame) in path.iter().zip(1..) {
        let even = from.lerp(
            path[59].position,
            footwork_controller::math::smoothstep(f64::from(frame) / 60.0),
        );
        assert_near(shot.position.distance(even), 0.0, 1e-9);
    }
}

#[test]
fn an_interrupted_blend_does_not_jump() {
    let mut sim = CameraSim::in_the_open();
    let path: Vec<_> = (0..20).flat_map(|_| sim.ask(Request::ToggleView).run(0.1)).collect();
    // Smoothstep's steepest slope is 1.5, over 3.2 m in 15 frames.
    assert!(most(steps(&path)) < 1.5 * 3.2 / 15.0);

    // Nor with more rigs in it than it keeps.
    let mut random = ChaCha8Rng::seed_from_u64(1);
    let mut claim = |_| {
        let mount =
            Mount::Arm { below_top: 0.3, length: random.gen_range(1.0..6.0), right: 0.0, up: 0.0 };
        sim.ask(Request::Claim(preset(changed(CameraRig::default(), |it| {
            it.mount = mount;
            it.blend_seconds = 0.5;
        }))))
        .run(0.2)
    };
    assert!(most(steps(&(0..60).flat_map(&mut claim).collect::<Vec<_>>())) < 1.5 * 6.0 / 30.0);
}

#[test]
fn a_rig_that_is_edited_in_play_takes_effect_within_one_blend() {
    let mut sim = CameraSim::in_the_open();
    sim.run(0.5);
    let mut sim = sim.with_rig(third_person("field_of_view: 110"));
    assert_eq!(sim.after(0.25).fov, 110.0);
}

#[test]
fn a_walk_through_a_volume_ends_where_the_same_walk_without_it_does() {
    for name in ["first_person", "sprint", "crouch", "wall_run", "downed", "corridor", "vista"] {
        let [plain, crossed] = [None, preset(rig(name))].map(|preset| {
            // Lag far past the dead zone, so that the correction builds up.
            let mut sim = CameraSim::in_the_open()
                .with_rig(third_person("lag: (seconds: 0.5, max_offset: 2)"))
                .looking(View::ThirdPerson, 90.0, -10.0);
            sim.volumes = vec![changed(volume(1, [-5.0, 0.0, 4.0], [5.0, 3.0, 9.0]), |it| {
                it.preset = preset
            })];
            let through = sim.go([0.0, 1.0], &[]).run(4.0);
            (through[110], sim.go([0.0; 2], &[]).after(4.0))
        });
        assert!(plain.0.position.distance(crossed.0.position) > 0.1, "{name}");
        assert_near(plain.1.position.distance(crossed.1.position), 0.0, 0.0006);
    }
}

#[test]
fn a_hold_a_trigger_and_a_preset_volume_blend_once_and_differ_only_in_how_long_they_last() {
    // The body is inside from 1.0 s to 1.5 s.
    for (tenure, seconds) in
        [(Tenure::WhileInside, 0.48), (Tenure::Seconds(2.0), 2.0), (Tenure::UntilReplaced, 4.0)]
    {
        let mut sim = CameraSim::in_the_open();
        sim.volumes = vec![changed(volume(1, [-5.0, 0.0, 4.0], [5.0, 3.0, 6.0]), |it| {
            it.tenure = tenure;
            it.preset = preset(rig("vista"));
        })];
        let held = sim.go([0.0, 1.0], &[]).watch(5.0, |sim, _| sim.winner() == "vista");
        assert_eq!(held.windows(2).filter(|pair| pair == &[false, true]).count(), 1);
        assert_near(held.iter().filter(|&&is| is).count() as f64 / 60.0, seconds, 0.04);
        sim.ask(Request::ToggleView).ask(Request::ToggleView).run(0.1);
        assert_eq!(sim.winner(), "third_person");
    }
}

#[test]
fn the_highest_priority_volume_wins_and_first_person_is_opt_in() {
    let mut sim = CameraSim::in_the_open();
    let claim = |id, name, priority, in_first_person| {
        changed(volume(id, [-5.0; 3], [5.0; 3]), |it| {
            it.preset = preset(rig(name));
            it.priority = priority;
            it.in_first_person = in_first_person;
        })
    };
    sim.volumes = vec![claim(1, "vista", 2, false), claim(2, "corridor", 1, false)];
    sim.run(0.1);
    assert_eq!(sim.winner(), "vista");
    sim.ask(Request::ToggleView).run(0.1);
    assert_eq!(sim.winner(), "first_person");
    sim.volumes[1].in_first_person = true;
    sim.run(0.1);
    assert_eq!(sim.winner(), "corridor");
    sim.volumes.clear();
    sim.run(0.1);
    assert_eq!(sim.winner(), "first_person");
}

#[test]
fn exposure_needs_the_project_setting_blends_with_its_rig_and_sorts_its_range() {
    let mut sim = CameraSim::in_the_open();
    sim.run(0.1);
    sim.ask(Request::Claim(preset(third_person(
        "exposure: (bias: 1, darkest: 2, brightest: -1, speed: 3)",
    ))));
    assert_eq!(sim.clone().after(1.0).exposure, None);
    sim.cameras.settings.allow_exposure = true;
    let shots = sim.run(0.25);
    assert_eq!(shots[14].exposure.map(|it| [it.least, it.most, it.speed]), Some([1.0, 8.0, 3.0]));
    assert!(
        shots
            .windows(2)
            .all(|pair| pair[0].exposure.unwrap().most < pair[1].exposure.unwrap().most)
    );
    assert_eq!(sim.ask(Request::Claim(None)).after(0.3).exposure, None);
}
