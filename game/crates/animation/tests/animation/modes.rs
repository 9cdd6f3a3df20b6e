//! The poses on a ladder and in water.

use footwork_controller::movement::Modes;
use footwork_modes::{Climb, RUNG_SPACING, Swim};

use super::*;

/// The test tower's rungs are in this plane, down from this height.
const RUNGS_Z: f64 = 1.925;
const TOP: f64 = 4.0;

fn with_modes(solids: Vec<Solid>, feet: [f64; 3]) -> AnimSim {
    let modes = Modes::NONE.with(Climb::default()).with(Swim::default());
    AnimSim::new(Rig { modes, ..Rig::new(solids, feet) }, View::ThirdPerson)
}

fn from_a_rung(point: DVec3) -> f64 {
    let rungs = (TOP - point.y) / RUNG_SPACING;
    DVec3::new(
        (point.x.abs() - 0.3).max(0.0),
        (rungs - rungs.round()) * RUNG_SPACING,
        point.z - RUNGS_Z,
    )
    .length()
}

/// How far the ball of each foot is from a rung, and each wrist.
fn limbs(sample: &PoseSample) -> [[f64; 2]; 2] {
    let balls = sample.skeleton.soles.map(|sole| from_a_rung(sole[1]));
    [balls, [Bone::LeftHand, Bone::RightHand].map(|it| from_a_rung(sample.joint(it)))]
}

#[test]
fn a_climber_always_has_a_foot_and_a_hand_on_rungs_and_rests_with_all_four() {
    // The palm is on the rung, and the wrist is this far behind it.
    let (sole, wrist) = (0.03, 0.12);
    for seconds in [0.5, 0.6, 0.7, 0.8] {
        let mut sim = with_modes(tower(), [0.0; 3]);
        sim.play(0.9, press(AHEAD, &[]));
        for sample in sim.record(seconds, press(AHEAD, &[])) {
            let [feet, hands] = limbs(&sample).map(|[left, right]| left.min(right));
            assert!(feet < sole && hands < wrist, "{feet}, {hands} at {}", sample.body.feet);
        }
        let [feet, hands] = limbs(sim.play(0.7, press(STILL, &[])).last());
        assert!(most(feet) < sole && most(hands) < wrist, "{feet:?}, {hands:?}");
    }
}

#[test]
fn the_head_does_not_pop_onto_a_ladder_or_off_its_top() {
    let mut sim = with_modes(tower(), [0.0; 3]);
    let samples = sim.play(0.1, press(STILL, &[])).record(4.0, press(AHEAD, &[]));
    assert!(sim.last().body.is_grounded() && sim.last().body.feet.y > TOP);
    let first = samples.iter().position(|it| !it.body.is_grounded()).unwrap();
    let heights: Vec<_> = samples[first - 1..].iter().map(|it| it.joint(Bone::Head).y).collect();
    // It climbs 1.6 m/s, and straightens up as it steps over the top.
    let fastest = 60.0 * most(heights.windows(2).map(|it| (it[1] - it[0]).abs()));
    assert!(fastest < 2.0 * 1.6, "{fastest} m/s");
}

#[test]
fn a_swimmer_keeps_the_head_out_at_rest_and_lies_flat_on_the_move() {
    let mut sim = with_modes(pool(), [0.0, 2.6, -4.0]);
    let resting = sim.play(2.0, press(STILL, &[])).record(2.0, press(STILL, &[]));
    assert!(resting.iter().all(|it| it.joint(Bone::Head).y > 4.0 && it.joint(Bone::Spine).y < 4.0));
    for sample in sim.play(1.0, press(AHEAD, &[])).record(1.5, press(AHEAD, &[])) {
        let along = sample.joint(Bone::Head) - sample.joint(Bone::Hips);
        assert!(along.z > along.y && sample.joint(Bone::Head).y > 3.95, "{along}");
    }
}
