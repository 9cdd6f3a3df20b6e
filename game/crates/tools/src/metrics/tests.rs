use footwork_controller::{
    collision::World,
    movement::{Placement, SKIN, Tuning},
};
use footwork_player::level::{Claim, Crossing, Level, Station};
use footwork_testing::*;
use glam::DVec3;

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
