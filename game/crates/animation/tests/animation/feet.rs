//! Foot IK: planted feet stay still and on the ground. `--nocapture` prints the measurements.

use footwork_animation::Underfoot;
use footwork_controller::{
    collision::{Motion, Shape, Surface},
    math::heading,
    movement::{
        Button::{Crouch, Dodge, Jump, Sprint},
        Side,
    },
};
use glam::{DAffine3, DVec3};
use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;

use super::*;

const VIEWS: [View; 2] = [View::FirstPerson, View::ThirdPerson];

fn ground(surface: Surface) -> Solid {
    let under = DAffine3::from_translation(DVec3::NEG_Y * 0.5);
    Solid::new(&Shape::Box { size: DVec3::new(200.0, 1.0, 200.0) }, under, surface).unwrap()
}

/// Up to z = 9 and down again, without the turn between.
fn there_and_back(
    solids: &[Solid],
    tuning: &Tuning,
    stick: f64,
    buttons: &[Button],
) -> [Vec<PoseSample>; 2] {
    let mut sim = AnimSim::among(solids.to_vec(), tuning, View::ThirdPerson);
    [1.0, -1.0].map(|way| {
        let going = press([0.0, way * stick], buttons);
        let from = sim.play(0.5, going).samples.len();
        while (sim.last().body.feet.z - 5.5) * way < 4.5 {
            sim.play(0.1, going);
        }
        sim.samples[from..].to_vec()
    })
}

/// Starts, stops, turns and swerves at every speed, one upon another.
pub(super) fn weaving(sim: &mut AnimSim, seed: u64) -> Vec<f64> {
    let mut random = ChaCha8Rng::seed_from_u64(seed);
    for _ in 0..50 {
        let stick = heading(45.0 * f64::from(random.gen_range(0..8)))
            * [0.0, 0.0, 0.35, 0.7, 1.0, 1.0, 1.0][random.gen_range(0..7)];
        let buttons: &[Button] = if random.gen_bool(0.35) { &[Sprint] } else { &[] };
        let turn = if random.gen_bool(0.3) { random.gen_range(-150.0..150.0) } else { 0.0 };
        sim.play(random.gen_range(0.4..1.2), turning(press(stick.into(), buttons), [turn, 0.0]));
    }
    drifts(&sim.samples)
}

#[test]
fn at_any_steady_speed_and_direction_a_planted_foot_drifts_under_1_cm() {
    let mut worst = 0.0_f64;
    for (tuning, surface) in presets()
        .iter()
        .flat_map(|tuning| [Surface::Default, Surface::Mud].map(|surface| (tuning, surface)))
    {
        for (push, buttons) in [
            (0.08, &[][..]),
            (0.2, &[]),
            (0.42, &[]),
            (0.75, &[]),
            (1.0, &[]),
            (1.0, &[Sprint]),
            (1.0, &[Crouch]),
        ] {
            for direction in [0.0, 20.0, -45.0, 90.0, -112.0, 135.0, 180.0] {
                let going = press((heading(direction) * push).into(), buttons);
                let samples = AnimSim::among([ground(surface)], tuning, View::FirstPerson)
                    .play(1.5, going)
                    .record(3.0, going);
                let drift = percentile_95(drifts(&samples));
                assert!(
                    drift <= 0.01,
                    "{drift} m at {} m/s towards {direction} in {}",
                    samples[0].body.speed(),
                    samples[0].clip()
                );
                worst = worst.max(drift);
            }
        }
    }
    println!("steady drift, worst run: {:.2} cm", 100.0 * worst);
}

#[test]
fn in_starts_stops_and_turns_a_planted_foot_drifts_under_3_cm() {
    for (seed, (tuning, view)) in
        (0..).zip(presets().iter().flat_map(|tuning| VIEWS.map(|view| (tuning, view))))
    {
        let drift = percentile_95(weaving(&mut AnimSim::among([floor()], tuning, view), seed));
        println!("weaving drift, {view:?} at {} m/s: {:.2} cm", tuning.sprint_speed, 100.0 * drift);
        assert!(drift <= 0.03);
    }
}

#[test]
fn without_foot_locking_motion_matching_slides_less_than_the_fallback() {
    for (seed, (tuning, view)) in
        (0..).zip(presets().iter().flat_map(|tuning| VIEWS.map(|view| (tuning, view))))
    {
        let [matched, blended] = [true, false].map(|motion_matching| {
            let options = changed(Options::default(), |it| {
                it.motion_matching = motion_matching;
                it.foot_locking = false;
            });
            let drifts = weaving(&mut AnimSim::among([floor()], tuning, view).with(options), seed);
            [drifts.iter().sum::<f64>() / drifts.len() as f64, percentile_95(drifts)]
                .map(|metres| 100.0 * metres)
        });
        println!(
            "unlocked mean and 95th, {view:?} at {} m/s: {matched:.1?} against {blended:.1?} cm",
            tuning.sprint_speed
        );
        assert!(matched[0] < blended[0] && matched[1] < blended[1]);
        // The measure can see a slide.
        assert!(blended[1] > 3.0);
    }
}

#[test]
fn at_a_walk_on_slopes_and_low_stairs_each_step_is_on_the_surface() {
    let slopes = [15.0, 30.0, 45.0].map(|degrees| {
        ramp(2.0, degrees, 6.0 * footwork_controller::math::tan(degrees))
            .into_iter()
            .chain([floor()])
            .collect()
    });
    let mut worst = 0.0_f64;
    for (case, solids) in slopes
        .into_iter()
        .chain(
            [(0.15, 0.5), (0.2, 0.5), (0.17, 0.3), (0.2, 0.3)]
                .map(|(riser, tread)| stairs(riser, tread)),
        )
        .enumerate()
    {
        for (tuning, stick) in
            presets().iter().flat_map(|tuning| [0.2, 0.35, 0.6, 1.0].map(|stick| (tuning, stick)))
        {
            for samples in there_and_back(&solids, tuning, stick, &[]) {
                // A foot is planted when it is still, wherever that is.
                let is_still = |frames: &[PoseSample], foot: usize| {
                    let ball = |sample: &PoseSample| sample.skeleton.soles[foot][1];
                    frames.windows(2).all(|pair| ball(&pair[0]).distance(ball(&pair[1])) < 0.002)
                };
                let planted = |foot| {
                    samples
                        .windows(3)
                        .filter(move |frames| is_still(frames, foot))
                        .map(move |frames| frames[2].lowest(foot).abs())
                };
                let gaps: Vec<_> = (0..2).flat_map(planted).collect();
                assert!(
                    gaps.len() > samples.len() / 6,
                    "{} of {} frames at {case}",
                    gaps.len(),
                    samples.len()
                );
                // A foot that hovers without being still would show after its footstep.
                let after_steps = samples.windows(4).flat_map(|frames| {
                    frames[0]
                        .skeleton
                        .footsteps
                        .iter()
                        .map(|step| frames[3].lowest(step.side as usize))
                });
                let (gap, drift) =
                    (most(gaps.into_iter().chain(after_steps)), percentile_95(drifts(&samples)));
                assert!(
                    gap <= 0.02 && drift <= 0.03,
                    "{gap} m off and {drift} m along at {case}, {stick}"
                );
                worst = worst.max(gap);
            }
        }
    }
    println!("planted foot from the surface, worst frame: {:.2} cm", 100.0 * worst);
}

#[test]
fn a_foot_never_sinks_into_stairs() {
    for (riser, tuning) in
        [0.15, 0.2, 0.3, 0.45].into_iter().flat_map(|riser| presets().map(|tuning| (riser, tuning)))
    {
        for (stick, buttons) in [(0.35, &[][..]), (1.0, &[]), (1.0, &[Sprint]), (1.0, &[Crouch])] {
            let samples = there_and_back(&stairs(riser, 0.5), &tuning, stick, buttons).concat();
            let depth =
                most(samples.iter().flat_map(|sample| [-sample.lowest(0), -sample.lowest(1)]));
            assert!(depth < 0.005, "{depth} m into {riser} at {stick} with {buttons:?}");
        }
    }
}

#[test]
fn on_the_steepest_stairs_the_body_stays_with_its_capsule_and_no_ankle_is_in_a_step() {
    for (tread, tuning) in
        [0.3, 0.5].into_iter().flat_map(|tread| presets().map(|tuning| (tread, tuning)))
    {
        for (stick, buttons) in [(0.35, &[][..]), (1.0, &[]), (1.0, &[Sprint])] {
            for sample in there_and_back(&stairs(0.45, tread), &tuning, stick, buttons).concat() {
                let hips = sample.joint(Bone::Hips).y - sample.body.feet.y;
                assert!((0.0..1.3).contains(&hips), "{hips} at {stick} on {tread}");
                for ankle in [Bone::LeftFoot, Bone::RightFoot].map(|foot| sample.joint(foot)) {
                    let step = 0.45 * ((ankle.z - 2.0) / tread + 1.0).floor().clamp(0.0, 12.0);
                    assert!(ankle.y > step, "{ankle} at {stick} on {tread}");
                }
            }
        }
    }
}

#[test]
fn climbing_slowly_a_foot_rises_over_each_riser_and_does_not_hop() {
    for riser in [0.15, 0.2, 0.3] {
        let [up, _] = there_and_back(&stairs(riser, 0.5), &Tuning::default(), 0.3, &[]);
        let rise = |pair: &[PoseSample]| {
            most(
                [Bone::LeftFoot, Bone::RightFoot]
                    .map(|foot| pair[1].joint(foot).y - pair[0].joint(foot).y),
            )
        };
        let fastest = most(up.windows(2).map(rise));
        assert!(fastest < 0.06 + riser / 3.0, "{fastest} on {riser}");
    }
}

#[test]
fn on_the_flat_no_start_or_turn_drops_the_body_into_a_lunge() {
    for (seed, view) in (0..4).zip(VIEWS.into_iter().cycle()) {
        let mut sim = AnimSim::on_the_flat(view);
        sim.play(0.5, press(STILL, &[])).play(1.0, press([0.0, -1.0], &[Sprint]));
        weaving(&mut sim, seed);
        let lowest = sim
            .samples
            .iter()
            .min_by(|a, b| a.joint(Bone::Head).y.total_cmp(&b.joint(Bone::Head).y))
            .unwrap();
        assert!(
            lowest.joint(Bone::Head).y > 1.36,
            "{} in {}",
            lowest.joint(Bone::Head).y,
            lowest.clip()
        );
    }
}

#[test]
fn standing_across_a_slope_or_a_step_both_feet_are_down_and_the_pelvis_drops() {
    let hips = |sim: &AnimSim| sim.last().joint(Bone::Hips).y - sim.last().body.feet.y;
    let level = hips(AnimSim::on_the_flat(View::FirstPerson).play(1.0, press(STILL, &[])));
    let slope = ramp(-2.0, 30.0, 4.0).to_vec();
    for (solids, feet) in [
        (slope, [0.0, 1.25, 0.0]),
        (vec![floor(), block([-3.0, 0.0, 0.0], [3.0, 0.2, 3.0])], [0.0, 0.2, 0.0]),
    ] {
        let mut fixture = Rig::new(solids, feet);
        fixture.body.facing = 90.0;
        let mut sim = AnimSim::new(fixture, View::FirstPerson);
        let sample = sim.play(2.0, press(STILL, &[])).last();
        assert!(
            sample.lowest(0).abs() < 0.01 && sample.lowest(1).abs() < 0.01,
            "{:?}",
            sample.heights
        );
        assert!((sample.joint(Bone::LeftFoot).y - sample.joint(Bone::RightFoot).y).abs() > 0.1);
        assert!(hips(&sim) < level - 0.08);
    }
}

#[test]
fn on_a_beam_the_feet_come_in_to_tread_on_it() {
    let mut sim = AnimSim::among(
        [block([-0.05, -4.0, -1.0], [0.05, 0.0, 30.0])],
        &Tuning::default(),
        View::ThirdPerson,
    );
    sim.play(3.0, press(AHEAD, &[])).play(1.5, press(STILL, &[]));
    let steps: Vec<_> =
        sim.samples.iter().flat_map(|sample| sample.skeleton.footsteps.clone()).collect();
    assert!(
        steps.len() > 7
            && steps.iter().all(|step| step.place.x.abs() <= 0.05 && step.place.y.abs() < 0.1),
        "{steps:?}"
    );
    assert!(sim.last().lowest(0).abs() < 0.01 && sim.last().lowest(1).abs() < 0.01);
}

#[test]
fn feet_ride_a_moving_platform_without_stepping() {
    let shuttle = Motion::Shuttle { by: DVec3::new(6.0, 2.0, 3.0), seconds: 2.0, pause: 0.0 };
    for motion in [shuttle, Motion::Spin { center: DVec3::X * 3.0, degrees_per_second: 40.0 }] {
        let platform = block([-9.0, -0.3, -9.0], [9.0, 0.0, 9.0]).with_motion(motion).unwrap();
        let mut sim = AnimSim::among([platform], &Tuning::default(), View::ThirdPerson);
        for sample in sim.play(0.2, press(STILL, &[])).record(5.0, press(STILL, &[])) {
            assert!(sample.clip() == "Idle" && sample.skeleton.footsteps.is_empty());
            assert!(
                sample.lowest(0).abs() < 0.005
                    && sample.joint(Bone::LeftFoot).distance(sample.body.feet) < 0.16
            );
        }
    }
}

#[test]
fn footsteps_alternate_come_with_each_contact_and_name_the_surface() {
    for surface in [Surface::Default, Surface::Mud] {
        let mut sim = AnimSim::among([ground(surface)], &Tuning::default(), View::ThirdPerson);
        assert!(
            sim.record(2.0, press(STILL, &[]))
                .iter()
                .all(|sample| sample.skeleton.footsteps.is_empty())
        );
        let samples = sim.play(1.0, press(AHEAD, &[])).record(4.0, press(AHEAD, &[]));
        let steps: Vec<_> =
            samples.iter().flat_map(|sample| sample.skeleton.footsteps.clone()).collect();
        assert!(
            (10..=13).contains(&steps.len()) && steps.len().abs_diff(drifts(&samples).len()) <= 1
        );
        assert!(steps.windows(2).all(|pair| pair[0].side != pair[1].side));
        assert!(
            steps
                .iter()
                .all(|step| step.on == Underfoot::Floor(surface) && step.place.y.abs() < 0.02)
        );
    }
}

#[test]
fn whatever_the_input_bones_keep_their_length_knees_bend_forwards_and_nothing_pops() {
    let rest = mannequin().rest;
    for seed in 0..12 {
        let mut random = ChaCha8Rng::seed_from_u64(seed);
        let hills =
            height_field(60, 1.0, |x, z| 0.5 * libm::sin(0.7 * x) * libm::sin(0.5 * z) - 0.1);
        let solids = stairs(0.3, 0.5)
            .into_iter()
            .chain([hills, runnable(block([-5.0, 0.0, -30.0], [-4.5, 5.0, 30.0]))]);
        let options = changed(Options::default(), |it| {
            it.motion_matching = seed % 4 != 3;
            it.foot_locking = seed % 6 != 5;
        });
        let mut sim =
            AnimSim::among(solids, &Tuning::default(), VIEWS[seed as usize % 2]).with(options);
        for _ in 0..60 {
            let buttons: Vec<_> = [Sprint, Sprint, Crouch, Jump, Dodge]
                .into_iter()
                .filter(|_| random.gen_bool(0.2))
                .collect();
            let stick = heading(random.gen_range(0.0..360.0))
                * random.gen_range(-0.4..1.5_f64).clamp(0.0, 1.0);
            let turn = [random.gen_range(-300.0..300.0), random.gen_range(-150.0..150.0)];
            sim.play(random.gen_range(0.05..0.7), turning(press(stick.into(), &buttons), turn));
        }
        for (tick, pair) in sim.samples.windows(2).enumerate() {
            let (sample, at) = (
                &pair[1],
                format!("seed {seed}, tick {tick}, {} after {}", pair[1].clip(), pair[0].clip()),
            );
            for (bone, parent) in
                Bone::ALL.into_iter().filter_map(|bone| Some((bone, bone.parent()?)))
            {
                assert_near(
                    sample.joint(bone).distance(sample.joint(parent)),
                    rest[bone].distance(rest[parent]),
                    1e-4,
                );
                let about = |sample: &PoseSample| sample.joint(bone) - sample.body.feet;
                let moved = about(sample)
                    .distance(about(&pair[0]))
                    .min(sample.joint(bone).distance(pair[0].joint(bone)));
                // Without locking, a foot that slides into a riser hops onto it.
                assert!(moved < 0.4 || !options.foot_locking, "{bone:?} leaps {moved} m at {at}");
            }
            for [hip, knee, ankle, _] in [Side::Left, Side::Right].map(Bone::leg) {
                let hinge = (sample.joint(knee) - sample.joint(hip))
                    .cross(sample.joint(ankle) - sample.joint(knee));
                assert!(
                    hinge.dot(sample.skeleton.joints.turns[hip] * DVec3::X) > 0.0,
                    "a backward knee at {at}"
                );
            }
        }
    }
}

/// For each whole time that a foot is on the ground, the least that its knee is bent, in degrees.
fn straightest_knees(samples: &[PoseSample]) -> Vec<f64> {
    let of_side = |side: Side| {
        let stances: Vec<_> = samples.split(|it| it.lowest(side as usize) > CONTACT).collect();
        let bend = |it: &PoseSample| it.skeleton.joints.knee_bend(side);
        let whole = stances[1..stances.len() - 1].iter().filter(|it| it.len() > 3);
        whole.map(|it| it.iter().map(bend).fold(f64::MAX, f64::min)).collect::<Vec<_>>()
    };
    [Side::Left, Side::Right].into_iter().flat_map(of_side).collect()
}

#[test]
fn climbing_stairs_the_stance_leg_extends_and_the_back_leans() {
    let mean = |values: Vec<f64>| values.iter().sum::<f64>() / values.len() as f64;
    let lean = |it: &PoseSample| {
        (it.joint(Bone::Neck) - it.joint(Bone::Hips)).angle_between(DVec3::Y).to_degrees()
    };
    for (riser, tread) in [(0.17, 0.3), (0.2, 0.5), (0.3, 0.5)] {
        for (stick, buttons) in [(0.35, &[][..]), (1.0, &[]), (1.0, &[Sprint])] {
            let going = press([0.0, stick], buttons);
            let flat = AnimSim::on_the_flat(View::ThirdPerson).play(1.0, going).record(2.0, going);
            let [mut climb, _] =
                there_and_back(&stairs(riser, tread), &Tuning::default(), stick, buttons);
            let top = most(climb.iter().map(|it| it.body.feet.y));
            climb.retain(|it| (0.4..top - 0.1).contains(&it.body.feet.y));
            let [level, climbing] = [&flat, &climb].map(|it| mean(it.iter().map(lean).collect()));
            let knee = mean(straightest_knees(&climb));
            let case = format!(
                "{riser} by {tread} at {stick} {buttons:?}: knee {knee}, lean {level} to {climbing}"
            );
            // A sprint is up the steepest flight in three steps, while the pelvis is still rising.
            assert!(knee < if buttons == [Sprint] { 50.0 } else { 32.0 }, "{case}");
            assert!(climbing > level + 4.0 && (stick < 1.0 || level > 12.0), "{case}");
        }
    }
}
