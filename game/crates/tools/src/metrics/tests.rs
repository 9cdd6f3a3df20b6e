use footwork_controller::{
    collision::World,
    movement::{Placement, SKIN, Tuning},
};
use footwork_player::level::{Claim, Crossing, Level, Station};
use footwork_testing::*;
use glam::DVec3;
use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;

use super::{Metric::*, *};
use crate::check;

fn presets() -> [Loadout; 2] {
    ["gym", "athletic"].map(|name| with_everything(shipped(&format!("tuning/{name}.tuning"))))
}

fn station(claim: Claim, end: [f64; 3]) -> Station {
    let placement = Placement { feet: DVec3::NEG_Z * 10.0, yaw: 0.0 };
    Station::new("it".into(), placement, vec![end.into()], claim)
}

fn gap(width: f64) -> World {
    World::new([
        block([-5.0, -3.0, -20.0], [5.0, 0.0, 0.0]),
        block([-5.0, -3.0, width], [5.0, 0.0, 30.0]),
        block([-9.0, -4.0, -20.0], [9.0, -3.0, 30.0]),
    ])
}

#[test]
fn each_metric_matches_its_closed_form() {
    for loadout in presets() {
        let (metrics, tuning) = (Metrics::of(&loadout), &loadout.tuning);
        let near =
            |metric, expected, within| assert_near(metrics.get(metric).unwrap(), expected, within);
        let (gravity, rise, dt) = (tuning.gravity(), tuning.jump_speed, 1.0 / 60.0);
        near(JumpHeight, rise * rise / (2.0 * gravity), 0.002);
        near(AirTime, 2.0 * rise / gravity, 0.002);
        near(MaxStep, tuning.step_height, 0.012);
        near(MinDoor, 2.0 * tuning.capsule_radius, 3.0 * SKIN);
        near(MinCeiling, tuning.capsule_height, 3.0 * SKIN);
        near(MinCeilingCrouched, tuning.crouched_height, 3.0 * SKIN);
        near(WallRunLength, tuning.sprint_speed * 1.5, 0.3);
        for (stop, widest, speed) in [
            (StopWalk, MaxGapWalk, tuning.walk_speed),
            (StopSprint, MaxGapSprint, tuning.sprint_speed),
        ] {
            near(stop, speed * speed / (2.0 * tuning.braking), speed * dt);
            // It overhangs both edges by its perch radius, and jumps at the very end of coyote time.
            let fallen = gravity * tuning.coyote_time.powi(2) / 2.0;
            let flight = (rise + (rise * rise - 2.0 * gravity * fallen).sqrt()) / gravity;
            near(
                widest,
                speed * (tuning.coyote_time + flight) + 2.0 * tuning.perch_radius,
                1.5 * speed * dt,
            );
        }
        let (ledge, apex) = (metrics.get(MaxLedge).unwrap(), metrics.get(JumpHeight).unwrap());
        assert!((apex - 0.01..apex + 0.1).contains(&ledge), "{ledge}");
    }
}

#[test]
fn the_checklist_agrees_with_the_gaps_to_within_two_centimetres() {
    for loadout in presets() {
        let passes = |width, sprint| {
            let station =
                station(Claim::Gap { walk: Crossing::Unclaimed, sprint }, [0.0, 0.0, 20.0]);
            let level = Level::new(gap(width), vec![station]);
            let subject = check::Subject {
                level: &level,
                loadout: &loadout,
                cameras: &cameras(),
                rig: &mannequin(),
            };
            subject.at_station(0)[0].verdict == check::Verdict::Pass
        };
        let [widest, easy] =
            [MaxGapSprint, ComfortableGapSprint].map(|it| it.measure(&loadout).unwrap());
        assert!(passes(widest + 0.02, Crossing::Never) && !passes(widest - 0.02, Crossing::Never));
        assert!(passes(easy - 0.02, Crossing::Makes) && !passes(easy + 0.02, Crossing::Makes));
    }
}

#[test]
fn an_impossible_move_has_no_metric_and_an_extreme_tuning_does_not_hang() {
    let grounded = Metrics::of(&Loadout::new(
        changed(Tuning::default(), |it| it.jump_speed = 0.0),
        None,
        None,
    ));
    assert_eq!(
        [JumpHeight, MaxGapWalk, MaxLedge, WallRunLength].map(|it| grounded.get(it)),
        [None; 4]
    );
    assert!(serde_json::to_string(&grounded).unwrap().contains("\"max_gap_walk_m\":null"));
    let moon = changed(Tuning::default(), |it| {
        it.jump_speed = 100.0;
        it.gravity_scale = 0.01;
        it.sprint_speed = 100.0;
    });
    assert_eq!(Metrics::of(&with_everything(moon)).get(AirTime), None);
}

#[test]
fn the_arcs_cross_a_gap_or_fall_short_as_it_is_widened() {
    let [gym, _] = presets();
    let falls = |width| -> Vec<_> {
        arcs(&gap(width), &gym, station(Claim::Checkpoint, [0.0; 3]).placement)
            .iter()
            .map(|it| it.falls)
            .collect()
    };
    assert_eq!(
        [1.5, 2.25, 2.7, 3.2].map(falls).concat(),
        [false, false, false, true, false, false, true, true, false, true, true, true]
    );

    let flat = arcs(&World::new([floor()]), &gym, Placement { feet: DVec3::Y, yaw: 90.0 });
    assert_eq!(flat.iter().map(|it| it.leap).collect::<Vec<_>>(), [Leap::Walk, Leap::Sprint]);
    assert_near(flat[1].landing.unwrap().x, 5.0 * 2.0 * 5.15 / gym.tuning.gravity(), 0.1);
}

#[test]
fn an_obstacle_is_measured_at_the_size_that_it_was_built() {
    let size = |size: Size, solids: Vec<_>, end| {
        size.at(&station(Claim::Checkpoint, end), &World::new(solids))
    };
    let at_gap =
        |size: Size| size.at(&station(Claim::Checkpoint, [0.0, 0.0, 1.0]), &gap(3.217)).unwrap();
    assert_near(at_gap(Size::Gap), 3.217, 0.001);
    assert_near(at_gap(Size::Drop), 3.0, 1e-6);
    assert_near(size(Size::Riser, stairs(0.173, 0.4), [0.0, 2.0, 9.0]).unwrap(), 0.173, 1e-6);
    assert_near(
        size(Size::Slope, [&ramp(0.0, 37.0, 2.0)[..], &[floor()]].concat(), [0.0, 2.0, 9.0])
            .unwrap(),
        37.0,
        1e-3,
    );
    let door = vec![
        floor(),
        block([0.4, 0.0, 0.0], [3.0, 3.0, 0.2]),
        block([-3.0, 0.0, 0.0], [-0.55, 3.0, 0.2]),
        block([-3.0, 2.1, 0.0], [3.0, 3.0, 0.2]),
    ];
    assert_near(size(Size::DoorWidth, door.clone(), [0.0, 0.0, 3.0]).unwrap(), 0.95, 1e-6);
    assert_near(size(Size::DoorHeight, door, [0.0, 0.0, 3.0]).unwrap(), 2.1, 1e-6);
    assert_near(
        size(Size::Beam, vec![block([-0.1, -1.0, -20.0], [0.23, 0.0, 9.0])], [0.0; 3]).unwrap(),
        0.33,
        0.001,
    );
    assert_eq!(
        [Size::Gap, Size::Riser, Size::DoorWidth].map(|it| size(it, vec![floor()], [0.0; 3])),
        [None; 3]
    );
}

#[test]
fn a_faster_gait_crosses_a_wider_gap_whatever_the_size_of_the_capsule() {
    for (radius, perch) in [(2.0, 0.1), (3.0, 0.1), (5.0, 0.1), (5.0, 1.0), (5.0, 4.0)] {
        let [mut giant, _] = presets();
        let it = &mut giant.tuning;
        (it.capsule_radius, it.perch_radius) = (radius, perch);
        (it.capsule_height, it.crouched_height) = (4.0 * radius, 3.0 * radius);
        for metrics in [
            [MaxGapCrouch, MaxGapWalk, MaxGapSprint],
            [ComfortableGapCrouch, ComfortableGapWalk, ComfortableGapSprint],
        ] {
            let gaps = metrics.map(|it| it.measure(&giant).unwrap());
            assert!(gaps[0] < gaps[1] && gaps[1] < gaps[2], "{radius} {perch}: {gaps:?}");
        }
    }
}

/// The gym's tuning, with a very large capsule, a long coyote time, and other speeds and jumps.
fn random_giant(seed: u64) -> Loadout {
    let mut random = ChaCha8Rng::seed_from_u64(seed);
    let [mut giant, _] = presets();
    let it = &mut giant.tuning;
    it.capsule_radius = random.gen_range(1.5..=5.0);
    it.capsule_height = it.capsule_radius * random.gen_range(2.5..=4.0);
    it.crouched_height = it.capsule_radius * 2.5;
    it.perch_radius = it.capsule_radius * random.gen_range(0.0..=1.0_f64).powi(2);
    it.step_height = it.capsule_radius * random.gen_range(0.0..=1.0);
    it.walk_speed = it.crouch_speed * random.gen_range(1.2..=2.5);
    it.sprint_speed = it.walk_speed * random.gen_range(1.2..=2.0);
    it.jump_speed = random.gen_range(1.0..=9.0);
    it.coyote_time = random.gen_range(0.1..=0.299);
    it.gravity_scale = random.gen_range(1.0..=4.0);
    it.air_jumps = random.gen_range(0..=1);
    giant
}

#[test]
fn a_faster_gait_never_crosses_a_narrower_gap_with_random_capsules_and_jumps() {
    // In these, a walk slides off the edge and outjumps a sprint, or air jumps clip the far edge.
    for seed in [267, 336, 667].into_iter().chain(0..10) {
        let giant = random_giant(seed);
        for metrics in [
            &[MaxGapCrouch, MaxGapWalk, MaxGapSprint][..],
            &[ComfortableGapCrouch, ComfortableGapWalk, ComfortableGapSprint],
            &[AirJumpGapWalk, AirJumpGapSprint],
        ] {
            let gaps: Vec<_> = metrics.iter().map(|it| it.measure(&giant)).collect();
            assert!(gaps.is_sorted(), "seed {seed}: {metrics:?} are {gaps:?}");
        }
    }
}

#[test]
fn air_jumps_that_clip_the_edge_of_a_narrower_gap_still_count_for_a_wider_one() {
    let giant = random_giant(336);
    let [walk, sprint] = [AirJumpGapWalk, AirJumpGapSprint].map(|it| it.measure(&giant).unwrap());
    assert!(sprint > walk + 0.1, "{walk} {sprint}");
}

fn athletic_with(change: impl FnOnce(&mut Tuning)) -> Loadout {
    with_everything(changed(Tuning::default(), change))
}

#[test]
fn jump_options_that_are_off_are_null_and_have_no_row() {
    let plain = Metrics::of(&athletic_with(|_| ()));
    assert!(plain.to_string().ends_with("wall_run_length_m"));
    assert!(serde_json::to_string(&plain).unwrap().contains("\"tap_height_m\":null"));

    let variable = Metrics::of(&athletic_with(|it| it.min_jump_height = Some(0.3)));
    assert_eq!(
        variable.to_string(),
        format!("{plain}\nJump height, with a tap        30 cm  tap_height_m")
    );
}

#[test]
fn a_fall_follows_its_own_gravity_and_the_terminal_speed() {
    let (apex, rise_time, gravity) = (5.6 * 5.6 / 29.4, 5.6 / 14.7, 4.0 * 9.8);
    let brisk = athletic_with(|it| it.fall_gravity_scale = Some(4.0));
    let fall_time = f64::sqrt(2.0 * apex / gravity);
    assert_near(FallTime.measure(&brisk).unwrap(), fall_time, 0.002);
    assert_near(AirTime.measure(&brisk).unwrap(), rise_time + fall_time, 0.002);

    let parachute = changed(brisk, |it| it.tuning.terminal_speed = Some(1.0));
    let air_time = rise_time + apex + 1.0 / (2.0 * gravity);
    assert_near(AirTime.measure(&parachute).unwrap(), air_time, 0.002);
    assert_eq!(MaxFallSpeed.shown(MaxFallSpeed.measure(&parachute)), "1.00 m/s");
    let flat = arcs(&World::new([floor()]), &parachute, Placement::default());
    assert_near(flat[0].landing.unwrap().z, 4.5 * air_time, 0.1);
}

#[test]
fn each_air_jump_adds_a_jumps_height_and_length_and_leaves_the_other_metrics_alone() {
    let plain = Metrics::of(&athletic_with(|it| it.coyote_time = 0.0));
    let one = |metric| plain.get(metric).unwrap();
    for count in [1, 3] {
        let metrics =
            Metrics::of(&athletic_with(|it| (it.coyote_time, it.air_jumps) = (0.0, count)));
        let near = |metric, expected| assert_near(metrics.get(metric).unwrap(), expected, 0.1);
        let count = f64::from(count);
        near(AirJumpLedge, one(MaxLedge) + count * one(JumpHeight));
        near(AirJumpGapWalk, one(MaxGapWalk) + count * 4.5 * one(AirTime));
        near(AirJumpGapSprint, one(MaxGapSprint) + count * 6.5 * one(AirTime));
        assert!(plain.listed.iter().all(|&it| metrics.get(it) == plain.get(it)));
    }
}

#[test]
fn the_arcs_add_a_tap_and_a_jump_with_air_jumps_that_crosses_the_measured_gap() {
    let loadout = athletic_with(|it| (it.air_jumps, it.min_jump_height) = (2, Some(0.3)));
    let widest = AirJumpGapSprint.measure(&loadout).unwrap();
    let at = |width| arcs(&gap(width), &loadout, station(Claim::Checkpoint, [0.0; 3]).placement);
    let [_, _, late, tap, furthest] = &at(widest - 0.2)[..] else { panic!() };
    assert_eq!([tap.technique, furthest.technique], [Technique::Tap, Technique::AirJumps]);
    assert_near(most(tap.path.iter().map(|it| it.y - tap.path[0].y)), 0.3, 0.01);
    assert!(late.falls && late.air_jumps.is_empty());
    assert!(!furthest.falls && furthest.air_jumps.len() == 2);
    assert!(at(widest + 0.05)[4].falls);
}

#[test]
fn a_coyote_time_that_outlasts_a_low_jump_does_not_narrow_the_widest_gap() {
    let gap = |coyote_time| {
        let low = athletic_with(|it| (it.jump_speed, it.coyote_time) = (2.0, coyote_time));
        MaxGapWalk.measure(&low).unwrap()
    };
    assert!(gap(0.29) > gap(0.1) - 0.001, "{} {}", gap(0.29), gap(0.1));
}
