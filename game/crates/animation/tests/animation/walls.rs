//! Wall-run animation.

use footwork_animation::{Choice, Underfoot};
use footwork_controller::{
    math::{wrap_degrees, yaw_of},
    movement::{
        Button::{Dodge, Jump, Sprint},
        Side,
    },
};

use super::*;

/// The blend window, in frames.
const WINDOW: usize = 12;

fn sprint() -> TickInput {
    press(AHEAD, &[Sprint])
}

/// A jump at a wall after a run-up of `seconds`. The wall is on the left, or at -1 on the right.
fn start_wall_run(solids: Vec<Solid>, side: f64, tuning: &Tuning, seconds: f64) -> AnimSim {
    let start = [0.5 * side, 0.0, -tuning.sprint_speed * seconds];
    let fixture =
        Rig { tuning: tuning.clone(), ..Rig::new(solids.into_iter().chain([floor()]), start) };
    let mut sim = AnimSim::new(fixture, View::FirstPerson);
    sim.play(seconds, sprint()).play(1.0 / 60.0, press(AHEAD, &[Sprint, Jump]));
    assert!(on_wall(sim.last()));
    sim
}

fn right_wall(x: f64) -> Solid {
    runnable(block([x - 0.5, 0.0, -5.0], [x, 9.0, 50.0]))
}

fn on_left_wall() -> AnimSim {
    start_wall_run(vec![wall(-5.0, 50.0)], 1.0, &Tuning::default(), 1.5)
}

fn on_wall(sample: &PoseSample) -> bool {
    sample.body.wall_query().active
}

/// The clips that are played, in order, with no repeats.
fn clips<'a>(samples: impl IntoIterator<Item = &'a PoseSample>) -> Vec<&'a str> {
    let mut clips: Vec<_> = samples.into_iter().map(PoseSample::clip).collect();
    clips.dedup();
    clips
}

fn searches(samples: &[PoseSample]) -> u64 {
    samples[samples.len() - 1].skeleton.playing.searches - samples[0].skeleton.playing.searches
}

/// Runs onto a wall at each point of a stride and off it in each way. Returns a foot's top speed
/// around the frame where `is_edge`, divided by its top speed in a sprint.
fn fastest_at(is_edge: impl Fn(&[PoseSample]) -> bool) -> f64 {
    let mut worst = 0.0_f64;
    for tuning in presets() {
        let steady = fastest_foot(
            &AnimSim::among([floor()], &tuning, View::FirstPerson)
                .play(1.5, sprint())
                .record(2.0, sprint()),
        );
        for (phase, side) in (0..20).map(f64::from).zip([1.0, -1.0].into_iter().cycle()) {
            let solid = if side > 0.0 { wall(-5.0, 50.0) } else { right_wall(-1.0) };
            let on = start_wall_run(vec![solid], side, &tuning, 1.5 + phase / 30.0);
            for leave in [sprint(), press(AHEAD, &[Sprint, Jump]), press([side, 0.0], &[])] {
                let mut sim = on.clone();
                sim.play(0.5 + phase / 30.0, sprint())
                    .play(1.0 / 60.0, leave)
                    .play(2.0, leave.with_buttons(sprint().buttons));
                let edge = sim.samples.windows(2).position(&is_edge).unwrap();
                worst =
                    worst.max(fastest_foot(&sim.samples[edge - 1..=edge + 2 * WINDOW]) / steady);
            }
        }
    }
    println!("fastest foot at a wall's edge: {worst:.2} of a sprint's");
    worst
}

#[test]
fn during_a_wall_run_one_cycle_plays_for_each_side_and_nothing_is_searched() {
    for (solid, side, name) in
        [(wall(-5.0, 50.0), 1.0, "WallLeft"), (right_wall(-1.0), -1.0, "WallRight")]
    {
        let samples =
            start_wall_run(vec![solid], side, &Tuning::default(), 1.5).record(1.4, sprint());
        assert_eq!(clips(&samples), [format!("{name}Enter"), format!("{name}Cycle")]);
        assert!(searches(&samples) == 0 && samples.iter().all(on_wall));

        // The feet tread on the wall in turn, and nothing goes into it.
        let steps: Vec<_> =
            samples.iter().flat_map(|sample| sample.skeleton.footsteps.clone()).collect();
        assert!(
            (4..=6).contains(&steps.len())
                && steps.windows(2).all(|pair| pair[0].side != pair[1].side),
            "{steps:?}"
        );
        assert!(steps.iter().all(|step| step.on == Underfoot::Wall));
        for foot in 0..2 {
            assert_near(
                most(
                    samples
                        .iter()
                        .flat_map(|sample| sample.skeleton.soles[foot].map(|point| point.x * side)),
                ),
                0.98,
                0.02,
            );
        }
        assert!(
            most(
                samples.iter().flat_map(|sample| Bone::ALL.map(|bone| sample.joint(bone).x * side))
            ) < 0.98
        );
    }
}

#[test]
fn entering_a_wall_run_no_foot_moves_much_faster_than_in_a_sprint() {
    assert!(fastest_at(|pair| on_wall(&pair[1])) <= 1.25);
}

#[test]
fn leaving_a_wall_run_no_foot_moves_much_faster_than_in_a_sprint() {
    assert!(fastest_at(|pair| on_wall(&pair[0]) && !on_wall(&pair[1])) <= 1.25);
}

#[test]
fn after_a_wall_run_motion_matching_resumes_within_a_blend_window_on_the_same_trajectory() {
    let samples = on_left_wall().record(2.5, sprint());
    let landed = samples.iter().position(|sample| sample.body.is_grounded()).unwrap();
    let resumed = samples
        .iter()
        .position(|sample| matches!(sample.skeleton.playing.choice, Choice::Matched { .. }))
        .unwrap();
    assert!(
        samples[..landed].iter().rev().take(WINDOW).any(on_wall)
            && (landed..=landed + WINDOW).contains(&resumed)
    );
    for playing in samples[resumed..].iter().map(|sample| &sample.skeleton.playing) {
        assert!(playing.matched[1].place.distance(playing.wished[1].place) < 0.45, "{playing:?}");
    }
}

#[test]
fn the_mesh_faces_along_the_wall_through_a_half_turn_of_the_view() {
    let mut sim = on_left_wall();
    let samples =
        [sim.record(0.5, turning(sprint(), [360.0, 0.0])), sim.record(0.6, sprint())].concat();
    assert!(samples.iter().all(|sample| on_wall(sample) && sample.skeleton.yaw.abs() < 1.0));
    assert_near(sim.last().shot.yaw.abs(), 180.0, 1e-6);
}

#[test]
fn on_a_curved_wall_the_cycle_follows_the_tangent_and_plays_until_the_peel() {
    let samples =
        start_wall_run(curve(-5.0, 5), 1.0, &Tuning::default(), 1.5).record(1.4, sprint());
    let peel = samples.iter().position(|sample| !on_wall(sample)).unwrap();
    assert_eq!(clips(&samples[..=peel]), ["WallLeftEnter", "WallLeftCycle", "WallLeftPeel"]);
    assert!(samples[peel].skeleton.yaw < -15.0 && searches(&samples[..peel]) == 0);
    for sample in &samples[..peel] {
        let tangent = sample.body.wall_query().run_tangent;
        assert!(
            wrap_degrees(sample.skeleton.yaw - yaw_of(DVec2::new(tangent.x, tangent.z))).abs()
                < 7.0
        );
    }
}

#[test]
fn a_dash_to_the_opposite_wall_plays_an_air_clip_and_then_that_walls_cycle() {
    let mut sim =
        start_wall_run(vec![wall(-5.0, 50.0), right_wall(-3.0)], 1.0, &Tuning::default(), 1.5);
    let from = sim.play(0.3, sprint()).samples.len() - 1;
    sim.play(1.0 / 60.0, press(AHEAD, &[Sprint, Dodge])).play(0.8, sprint());
    assert_eq!(
        clips(&sim.samples[from..]),
        ["WallLeftCycle", "WallDash", "WallRightEnter", "WallRightCycle"]
    );
    assert!(
        searches(&sim.samples[from..]) == 0 && sim.last().body.wall_query().side == Side::Right
    );
}

#[test]
fn the_body_and_the_look_are_the_same_with_no_animation_at_all() {
    let mut sim = on_left_wall();
    let (mut character, mut player, cameras) =
        (sim.character.clone(), sim.player.clone(), cameras());
    let going = turning(sprint(), [20.0, -15.0]);
    for sample in sim.record(3.0, going) {
        player.play(&going, &mut character, &cameras, &sim.fixture.context());
        let plain = player.shoot(
            &character.pose(1.0),
            &cameras,
            &sim.fixture.world,
            Frame::wide(1.0 / 60.0),
        );
        assert_eq!(*character.body(), sample.body);
        assert_eq!(
            [plain.yaw, plain.pitch, plain.roll],
            [sample.shot.yaw, sample.shot.pitch, sample.shot.roll]
        );
    }
}
