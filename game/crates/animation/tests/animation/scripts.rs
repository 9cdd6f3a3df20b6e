//! Clips that a script plays, and hand IK.

use footwork_animation::{ClipEventKind, ClipRequest, HandIk, HandTarget, Layer};
use footwork_controller::{
    clock::TickRate,
    movement::{Command, RootMotion, Side, step},
};

use super::*;

/// The mannequin's `Attack` lasts 0.7 s and hits at 0.3. Its `Lunge` goes 1.1 m in 0.9 s.
const LUNGE: f64 = 1.1;

fn running() -> AnimSim {
    let mut sim = AnimSim::on_the_flat(View::ThirdPerson);
    sim.play(1.0, press(AHEAD, &[]));
    sim
}

/// Plays for `ticks`, and gives each event with the number of the tick that it came in.
fn events(sim: &mut AnimSim, ticks: u32, stick: [f64; 2]) -> Vec<(u32, String)> {
    let mut all = Vec::new();
    for tick in 1..=ticks {
        let motion = sim.animator.take_root_motion(sim.character.body(), &sim.fixture.tuning);
        motion.into_iter().for_each(|it| sim.character.body_mut().start_root_motion(it));
        sim.play(sim.fixture.rate.dt(), press(stick, &[]));
        all.extend(sim.animator.take_clip_events().into_iter().map(|it| match it.kind {
            ClipEventKind::Named(name) => (tick, format!("{} {name}", it.clip)),
            kind => (tick, format!("{} {kind:?}", it.clip)),
        }));
    }
    all
}

#[track_caller]
fn assert_events(found: &[(u32, String)], wanted: &[(u32, &str)]) {
    let is_same = |(found, wanted): (&(u32, String), &(u32, &str))| {
        found.0.abs_diff(wanted.0) <= 1 && found.1 == wanted.1
    };
    assert!(found.len() == wanted.len() && found.iter().zip(wanted).all(is_same), "{found:?}");
}

#[test]
fn an_upper_body_clip_swings_the_arm_while_the_legs_run_on_and_then_blends_out() {
    let (mut plain, mut swinging) = (running(), running());
    swinging.animator.play(&ClipRequest::upper_body("Attack")).unwrap();
    assert_events(
        &events(&mut swinging, 60, AHEAD),
        &[(18, "Attack hit"), (42, "Attack Finished")],
    );
    events(&mut plain, 60, AHEAD);
    let apart = |bone| {
        Vec::from_iter(
            plain
                .samples
                .iter()
                .zip(&swinging.samples)
                .skip(60)
                .map(|(a, b)| a.joint(bone).distance(b.joint(bone))),
        )
    };
    let hand = apart(Bone::RightHand);
    assert!(
        hand[0] < 0.06 && most(hand.clone()) > 0.5 && hand[41] < 0.02 && hand[59] < 1e-3,
        "{hand:?}"
    );
    assert!(
        most(apart(Bone::LeftFoot)) < 0.01 && swinging.animator.clip_on(Layer::UpperBody).is_none()
    );
    assert!(
        most(
            swinging.samples[60..]
                .iter()
                .map(|it| it.joint(Bone::RightHand).y - it.joint(Bone::Head).y)
        ) > 0.0
    );
}

#[test]
fn a_loop_repeats_its_events_and_every_clip_ends_with_one_notice() {
    let mut sim = running();
    sim.animator.play(&ClipRequest::upper_body("Attack").looped().speed(2.0)).unwrap();
    assert_events(
        &events(&mut sim, 55, AHEAD),
        &[(9, "Attack hit"), (30, "Attack hit"), (51, "Attack hit")],
    );
    sim.animator.play(&ClipRequest::upper_body("Lunge").held()).unwrap();
    assert_events(
        &events(&mut sim, 90, AHEAD),
        &[(1, "Attack Interrupted"), (22, "Lunge hit"), (54, "Lunge Finished")],
    );
    assert_eq!(sim.animator.clip_on(Layer::UpperBody).map(ClipRequest::clip), Some("Lunge"));
    sim.animator.stop(Layer::UpperBody);
    sim.animator.play(&ClipRequest::whole_body("Attack")).unwrap();
    sim.animator.stop(Layer::WholeBody);
    assert_events(&events(&mut sim, 60, AHEAD), &[(1, "Attack Interrupted")]);
}

#[test]
fn whatever_is_played_and_stopped_no_hand_jumps_and_ends_match_starts() {
    use rand::{Rng, SeedableRng};
    let (mut sim, mut random, mut open) = (running(), rand_chacha::ChaCha8Rng::seed_from_u64(4), 0);
    let layers = [Layer::Overlay, Layer::WholeBody, Layer::UpperBody];
    for _ in 0..300 {
        let start = [ClipRequest::overlay, ClipRequest::whole_body, ClipRequest::upper_body]
            [random.gen_range(0..3)];
        let request = start(["Attack", "Lunge", "Ready"][random.gen_range(0..3)]);
        match random.gen_range(0..4) {
            0 => sim.animator.stop(layers[random.gen_range(0..3)]),
            kind => {
                sim.animator.play(&if kind == 1 { request.held() } else { request }).unwrap();
                open += 1;
            }
        }
        open -= events(&mut sim, random.gen_range(0..25), STILL)
            .iter()
            .filter(|it| !it.1.ends_with("hit"))
            .count();
    }
    layers.into_iter().for_each(|it| sim.animator.stop(it));
    assert_eq!(events(&mut sim, 30, STILL).len(), open);
    // The swing itself moves the hand 22 cm in a frame.
    let step =
        |it: &[PoseSample]| it[0].joint(Bone::RightHand).distance(it[1].joint(Bone::RightHand));
    let fastest = most(sim.samples[90..].windows(2).map(step));
    assert!(fastest < 0.45, "{fastest}");
    assert!(sim.last().joint(Bone::RightHand).y < 1.0);
}

#[test]
fn an_unknown_clip_is_an_error_that_lists_the_known_ones() {
    let error = running().animator.play(&ClipRequest::upper_body("Atack")).unwrap_err().to_string();
    assert!(error.contains("Did you mean `Attack`?") && error.contains("Lunge, Ready"), "{error}");
}

#[test]
fn root_motion_takes_the_capsule_along_the_clips_path_at_any_tick_rate_and_the_feet_hold() {
    for hertz in [30, 60, 240] {
        let mut fixture = Rig::new([floor()], [0.0; 3]);
        (fixture.rate, fixture.body.facing) = (TickRate::try_from(f64::from(hertz)).unwrap(), 90.0);
        let mut sim = AnimSim::new(fixture, View::FirstPerson);
        events(&mut sim, hertz / 2, STILL);
        sim.animator.play(&ClipRequest::whole_body("Lunge").with_root_motion()).unwrap();
        events(&mut sim, hertz * 3 / 2, STILL);
        assert!(
            flat(sim.last().body.feet).distance(DVec3::X * LUNGE) < 0.002,
            "{}",
            sim.last().body.feet
        );
        assert!(most(drifts(&sim.samples)) < 0.04, "{:?} at {hertz}", drifts(&sim.samples));
    }
}

#[test]
fn root_motion_stops_at_a_wall_or_with_its_clip_and_is_off_unless_asked_for() {
    let lunge = ClipRequest::whole_body("Lunge");
    let travel = |solids: Vec<Solid>, request: &ClipRequest, stop_after: u32| {
        let mut sim = AnimSim::among(solids, &Tuning::default(), View::ThirdPerson);
        sim.animator.play(request).unwrap();
        events(&mut sim, stop_after, STILL);
        sim.animator.stop(Layer::WholeBody);
        events(&mut sim, 60, STILL);
        sim.last().body.feet.z
    };
    let (moving, wall) =
        (lunge.clone().with_root_motion(), block([-2.0, 0.0, 1.0], [2.0, 3.0, 2.0]));
    assert_eq!(travel(vec![floor()], &lunge, 60), 0.0);
    assert_near(
        travel(vec![floor(), wall], &moving, 60),
        1.0 - Tuning::default().capsule_radius,
        0.02,
    );
    // It is halfway after 0.32 s.
    assert_near(travel(vec![floor()], &moving, 19), LUNGE / 2.0, 0.05);
    assert_near(travel(vec![floor()], &moving.looped(), 162), 3.0 * LUNGE, 0.02);
}

#[test]
fn an_overlay_holds_the_hands_steady_in_a_run_and_pitches_them_with_the_look() {
    let mut sim = AnimSim::on_the_flat(View::FirstPerson);
    sim.animator.play(&ClipRequest::overlay("Ready")).unwrap();
    let samples = sim.play(1.0, press(AHEAD, &[])).record(1.0, press(AHEAD, &[]));
    let reach = |it: &PoseSample| it.joint(Bone::RightHand) - it.joint(Bone::RightUpperArm);
    assert!(most(samples.iter().map(|it| reach(it).distance(reach(&samples[0])))) < 0.01);
    let pitch = |it: DVec3| it.y.atan2(it.z).to_degrees();
    let raised = reach(sim.play(0.5, turning(press(AHEAD, &[]), [0.0, 60.0])).last());
    assert_near(pitch(raised) - pitch(reach(&samples[0])), 30.0, 2.0);
}

#[test]
fn a_hand_eases_onto_its_target_keeps_its_length_and_eases_off() {
    let (standing, rig) = (
        AnimSim::on_the_flat(View::ThirdPerson).play(0.5, press(STILL, &[])).last().clone(),
        mannequin(),
    );
    let [_, shoulder, elbow, hand] = Bone::arm(Side::Left);
    for target in
        [[0.1, 1.4, 0.45], [0.7, 1.5, 0.0], [0.25, 2.0, 0.1], [3.0, 1.5, 3.0]].map(DVec3::from)
    {
        let (mut ik, mut wrists) = (HandIk::default(), Vec::new());
        for frame in 0..40 {
            let mut pose = standing.skeleton.clone();
            ik.apply(
                &rig,
                &mut pose,
                [(frame < 20).then(|| HandTarget::at(target)), None],
                1.0 / 60.0,
            );
            let at = pose.joints.places;
            assert_near(at[elbow].distance(at[hand]), 0.275, 1e-4);
            assert_eq!(at[Bone::RightHand], standing.joint(Bone::RightHand));
            wrists.push(at[hand]);
        }
        let within_reach = standing.joint(shoulder).move_towards(target, 0.585);
        assert!(wrists[19].distance(within_reach) < 0.003, "{} for {target}", wrists[19]);
        assert!(
            wrists[0].distance(standing.joint(hand)) < 0.1
                && wrists[39] == standing.joint(hand)
                && !ik.is_active()
        );
    }
}

#[test]
fn stopping_a_clip_leaves_a_root_motion_that_the_game_has_started() {
    let mut sim = AnimSim::on_the_flat(View::ThirdPerson);
    sim.animator.play(&ClipRequest::whole_body("Lunge").with_root_motion()).unwrap();
    events(&mut sim, 6, STILL);
    sim.animator.stop(Layer::WholeBody);
    sim.character.body_mut().start_root_motion(RootMotion::force(DVec2::X * 4.0, 0.5));
    events(&mut sim, 60, STILL);
    assert_near(sim.last().body.feet.x, 2.0, 0.01);
}

#[test]
fn a_body_that_is_sent_in_the_middle_of_a_clips_root_motion_goes_on_to_the_same_place() {
    let mut sim = AnimSim::on_the_flat(View::ThirdPerson);
    sim.animator.play(&ClipRequest::whole_body("Lunge").with_root_motion()).unwrap();
    events(&mut sim, 15, STILL);
    let sent = serde_json::to_string(sim.character.body()).unwrap();
    let tick = |body: Body, _| step(&body, &Command::default(), &sim.fixture.context()).body;
    let predicted = (0..60).fold(serde_json::from_str(&sent).unwrap(), tick);
    events(&mut sim, 60, STILL);
    assert_eq!(predicted.feet, sim.last().body.feet);
    assert_near(predicted.feet.z, LUNGE, 0.002);
}
