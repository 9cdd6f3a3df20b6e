//! Doorways, shoulders and ceilings.

use footwork_controller::movement::Button::Sprint;

use super::*;

/// A wall across z = 6 with an opening in its middle.
fn doorway(width: f64, height: f64) -> [Solid; 3] {
    let half = width / 2.0;
    [
        block([half, 0.0, 6.0], [9.0, 4.0, 6.2]),
        block([-9.0, 0.0, 6.0], [-half, 4.0, 6.2]),
        block([-half, height, 6.0], [half, 4.0, 6.2]),
    ]
}

/// The greatest ask and slide on a walk from z = 0 to 12 along `x`.
fn centring(solids: impl IntoIterator<Item = Solid>, x: f64, radius: f64) -> [f64; 2] {
    let mut sim = CameraSim::at(solids, [x, 0.0, 0.0]);
    (sim.fixture.tuning.capsule_radius, sim.fixture.tuning.perch_radius) = (radius, radius / 4.0);
    let frames = sim.go([0.0, 0.6], &[]).watch(4.5, |sim, _| sim.report().centring);
    assert_eq!(sim.character.body().feet.x, x);
    [|at: &Centring| at.ask, |at: &Centring| at.slide]
        .map(|part| frames.iter().map(part).max_by(|a, b| a.abs().total_cmp(&b.abs())).unwrap())
}

#[test]
fn walking_25_cm_off_centre_through_a_doorway_shifts_the_camera_25_cm_back() {
    // +X is on the left, so a body there is asked to the right.
    for (width, radius) in [(1.4, 0.42), (0.9, 0.05)] {
        for x in [0.25, -0.25] {
            centring(doorway(width, 3.5), x, radius)
                .into_iter()
                .for_each(|part| assert_near(part, x, 0.01));
        }
        assert_eq!(centring(doorway(width, 3.5), 0.0, radius), [0.0; 2]);
    }
    assert_eq!(centring([], 0.25, 0.42), [0.0; 2]);
}

#[test]
fn a_doorway_is_measured_from_before_the_body_reaches_it_until_the_camera_is_through() {
    let mut sim = CameraSim::at(doorway(1.4, 3.5), [0.25, 0.0, 0.0]);
    for (z, camera, ask) in sim.go([0.0, 1.0], &[]).watch(3.0, |sim, shot| {
        (sim.character.body().feet.z, shot.position.z, sim.report().centring.ask)
    }) {
        assert!(ask > 0.24 || z < 4.6 || camera > 6.2, "{ask} at {z}");
    }
}

#[test]
fn the_shot_follows_the_body_through_a_90_by_200_doorway_at_its_full_length() {
    for (pitch, buttons, yaw) in [
        (0.0, &[][..], 0.0),
        (-15.0, &[], 0.0),
        (0.0, &[Sprint], 0.0),
        (-15.0, &[Sprint], 0.0),
        (-5.0, &[], 4.0),
    ] {
        let mut sim =
            CameraSim::at(doorway(0.9, 2.0), [0.0; 3]).looking(View::ThirdPerson, yaw, pitch);
        let shots = sim.go([0.0, 1.0], buttons).run(3.0);
        let shortest = -most(shots.iter().map(|shot| -arm(shot)));
        assert!(
            shortest > 2.9 && shots[179].position.z > 7.0,
            "{shortest} at {pitch} with {buttons:?}"
        );
    }
    // Without the two assists, it does collapse.
    let mut sim = CameraSim::at(doorway(0.9, 2.0), [0.0; 3]).with_rig(third_person(
        "sideways: (shoulder: Fixed, gap_reach: 0), pitch: (frame_shift: 0)",
    ));
    assert!(sim.go([0.0, 1.0], &[]).run(3.0).iter().any(|shot| arm(shot) < 1.7));
}

#[test]
fn a_dead_end_is_no_gap() {
    let alcove = [
        block([0.5, 0.0, -2.0], [2.0, 4.0, 3.0]),
        block([-2.0, 0.0, -2.0], [-1.0, 4.0, 3.0]),
        block([-2.0, 0.0, -3.0], [2.0, 4.0, -2.0]),
    ];
    let mut sim = CameraSim::at(alcove, [0.0; 3]);
    sim.run(1.0);
    let report = sim.report();
    assert!(
        report.room.iter().all(Option::is_some)
            && !report.is_middle_clear
            && report.centring.ask == 0.0
    );
}

#[test]
fn the_shift_goes_through_compositions_limit_and_a_rig_without_composition_slides_as_well() {
    let passage =
        || [block([0.5, 0.0, -9.0], [2.0, 4.0, 9.0]), block([-2.0, 0.0, -9.0], [-1.1, 4.0, 9.0])];
    let x = |fields| {
        CameraSim::at(passage(), [0.0; 3]).with_rig(third_person(fields)).after(1.0).position.x
    };
    assert_near(x(""), -0.3, 1e-6);
    assert_near(x("composition: (max_slide: 0.1)"), -0.1, 1e-6);
    assert_near(
        x("composition: (enabled: false), mount: Arm(below_top: 0.32, length: 3, right: 0.6)"),
        -0.3,
        1e-6,
    );
}

#[test]
fn a_slide_is_released_with_its_assist_and_a_swap_is_kept() {
    let beside_a_wall = |shoulder: &str| {
        let mut sim = CameraSim::at([block([-3.0, 0.0, -9.0], [-0.6, 4.0, 9.0])], [0.0; 3])
            .with_rig(third_person(&format!("sideways: (shoulder: {shoulder})")));
        let beside = sim.after(2.0).position.x;
        sim.ask(Request::Claim(preset(third_person("sideways: (shoulder: Fixed, gap_reach: 0)"))))
            .go([1.0, 0.0], &[])
            .run(1.0);
        let away = sim.go([0.0; 2], &[]).after(3.0);
        [beside, away.position.x - away.pivot.x]
    };
    let ([slid, released], [swapped, kept]) = (beside_a_wall("Slide"), beside_a_wall("Swap"));
    [(slid, -0.33), (released, -0.6), (swapped, 0.6), (kept, 0.6)]
        .into_iter()
        .for_each(|(x, expected)| assert_near(x, expected, 1e-3));
}

#[test]
fn the_shoulder_is_swapped_by_hand_smoothly() {
    let mut sim = CameraSim::in_the_open();
    sim.run(0.1);
    let path = sim.ask(Request::SwapShoulder).run(1.5);
    assert!(most(steps(&path)) < 0.08);
    assert_near(path[89].position.x, 0.6, 1e-3);
}

#[test]
fn the_yaw_assist_takes_its_turn_off_the_slide_and_only_while_moving() {
    let assisted = |toward| {
        let passage = [
            block([0.5, 0.0, -9.0], [2.0, 4.0, 60.0]),
            block([-2.0, 0.0, -9.0], [-1.1, 4.0, 60.0]),
        ];
        let mut sim = CameraSim::at(passage, [0.0; 3])
            .with_rig(third_person("sideways: (yaw_assist: 3), follows: (delay: 0.2, ramp: 0.2)"))
            .on_a_pad();
        let frames = sim.go(toward, &[]).watch(4.0, |sim, _| sim.report().centring);
        assert!(frames.iter().all(|at| at.slide * at.ask >= 0.0));
        (frames[239], sim.player.look().view_yaw())
    };
    let (moving, yaw) = assisted([0.0, 1.0]);
    assert!(
        moving.turn > 0.1 && moving.slide < 0.02 && (1.0..8.0).contains(&yaw),
        "{moving:?} {yaw}"
    );
    assert_eq!((assisted([0.0; 2]).0.turn, assisted([0.0; 2]).1), (0.0, 0.0));
}

#[test]
fn under_a_ceiling_the_frame_shifts_and_then_pitch_is_limited_before_the_arm_shortens() {
    let down = |fields: &str| {
        let mut sim = CameraSim::at([block([-20.0, 2.6, -20.0], [20.0, 3.0, 20.0])], [0.0; 3])
            .with_rig(third_person(fields));
        sim.run(0.5);
        let shot = sim.turning(0.0, -20.0).after(5.0);
        (shot.pitch, sim.report().shortened[0], on_screen(&shot, shot.pivot).y)
    };
    let [both, limit, neither] =
        ["", "pitch: (frame_shift: 0)", "pitch: (frame_shift: 0, room_limit: false)"].map(down);
    assert!(both.1 < 0.02 && limit.1 < 0.02 && neither.1 > 1.5, "{both:?} {limit:?} {neither:?}");
    assert!(both.0 < limit.0 - 15.0 && both.2 > 0.3 && neither.0 == -80.0, "{both:?} {limit:?}");
}

#[test]
fn the_ceiling_pitch_limit_never_pushes_the_view_and_does_nothing_upwards_or_in_the_open() {
    let mut sim = CameraSim::at([block([-20.0, 2.6, 3.0], [20.0, 3.0, 40.0])], [0.0; 3]).looking(
        View::ThirdPerson,
        0.0,
        -60.0,
    );
    assert!(sim.go([0.0, 1.0], &[]).run(3.0).iter().all(|shot| shot.pitch == -60.0));
    assert_eq!(sim.turning(0.0, -50.0).after(0.5).pitch, -60.0);
    assert_eq!(sim.turning(0.0, 100.0).after(2.0).pitch, 70.0);
    assert_eq!(CameraSim::in_the_open().turning(0.0, -100.0).after(2.0).pitch, -80.0);
}

#[test]
fn with_the_view_turned_or_steep_a_doorway_takes_nothing_off_the_arm_abruptly() {
    for (yaw, pitch) in
        [(10.0, -5.0), (-10.0, -5.0), (15.0, 0.0), (-15.0, 0.0), (25.0, -10.0), (0.0, -25.0)]
    {
        let shots = CameraSim::at(doorway(0.9, 2.0), [0.0; 3])
            .looking(View::ThirdPerson, yaw, pitch)
            .go([0.0, 1.0], &[])
            .run(3.0);
        let sharpest = most(shots.windows(2).map(|pair| arm(&pair[0]) - arm(&pair[1])));
        assert!(sharpest < 0.5, "{sharpest} at {yaw}, {pitch}");
    }
}

#[test]
fn neither_a_quick_look_down_nor_a_jump_under_a_roof_shortens_the_arm() {
    for (turn, buttons) in [(-200.0, &[][..]), (0.0, &[Button::Jump])] {
        let mut sim = CameraSim::at([block([-20.0, 2.3, -20.0], [20.0, 3.0, 20.0])], [0.0; 3]);
        sim.run(0.5);
        assert!(
            most(
                sim.turning(0.0, turn)
                    .go([0.0; 2], buttons)
                    .watch(1.5, |sim, _| sim.report().shortened[0])
            ) < 0.02
        );
    }
}
