//! Feet and the camera on and beside moving platforms, and feet on gratings.

use footwork_controller::{collision::Motion, math::heading};
use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;

use super::*;

fn moving(solid: Solid, velocity: DVec3) -> Solid {
    solid.with_motion(Motion::Shuttle { by: velocity * 9.0, seconds: 9.0, pause: 0.0 }).unwrap()
}

#[test]
fn the_pose_and_the_camera_on_a_moving_platform_are_the_same_as_at_rest() {
    use Button::*;
    let cameras = cameras();
    let seeds = std::env::var("SEEDS").map_or(100, |count| count.parse().unwrap());
    let mut parted = Vec::new();
    for seed in 0..seeds {
        let mut rng = ChaCha8Rng::seed_from_u64(seed);
        let velocity = DVec3::from([(); 3].map(|()| rng.gen_range(-15.0..15.0)));
        let view = if seed % 4 == 0 { View::FirstPerson } else { View::ThirdPerson };
        let carried = playground().into_iter().map(|solid| moving(solid, velocity)).collect();
        let mut sims =
            [playground(), carried].map(|it| AnimSim::among(it, &Tuning::default(), view));
        sims.iter_mut().for_each(|sim| sim.player.use_device(footwork_input::Device::Pad));

        let mut input = TickInput::default();
        for tick in 1..=360 {
            input.buttons =
                [Sprint, Crouch].into_iter().filter(|&it| input.buttons.has(it)).collect();
            if rng.gen_ratio(1, 20) {
                let button = [Jump, Jump, Jump, Dodge, Crouch, Ability1, Attack, Attack];
                let buttons = [Sprint, button[rng.gen_range(0..button.len())]];
                input = press((heading(rng.gen_range(0.0..360.0)) * 0.9).into(), &buttons);
            }
            // A frame is usually drawn part of the way through a tick.
            let blend = if seed % 2 == 0 { 1.0 } else { rng.gen_range(0.0..1.0) };
            let [(still, shot), (carried, carried_shot)] = sims.each_mut().map(|sim| {
                sim.fixture.world.advance_to(tick, sim.fixture.rate);
                let context = sim.fixture.context();
                sim.player.play(&input, &mut sim.character, &cameras, &context);
                let gaze = sim.player.gaze(&cameras);
                let skeleton = sim.animator.animate(&sim.character, blend, gaze, &context);
                let pose = sim.character.pose(blend).with_figure(&skeleton);
                let frame = Frame::wide(context.rate.dt());
                (skeleton.joints.places, sim.player.shoot(&pose, &cameras, context.world, frame))
            });
            let shift = velocity * (tick as f64 - 1.0 + blend) / 60.0;
            let joint = most(Bone::ALL.map(|bone| carried[bone].distance(still[bone] + shift)));
            let camera = carried_shot.position.distance(shot.position + shift);
            let turn = (carried_shot.axes().z_axis - shot.axes().z_axis).length();
            assert!(camera.max(turn) < 1e-3, "seed {seed}, tick {tick}: {camera} m, {turn} rad");
            // A foot that is exactly on an edge may choose either side of it, by rounding.
            if joint > 1e-3 {
                parted.push(format!("seed {seed}, tick {tick}: a joint is {joint} m out"));
                break;
            }
        }
    }
    assert!(parted.len() as u64 * 20 <= seeds, "{parted:#?}");
}

#[test]
fn a_foot_steps_once_from_a_platform_that_moves_away_from_the_floor_under_the_body() {
    let velocities =
        [-0.02, -0.2, -1.0, 0.02].map(|y| DVec3::Y * y).into_iter().chain([DVec3::Z * 0.3]);
    for (velocity, rides) in velocities.flat_map(|it| [(it, false), (it, true)]) {
        let (own, other) =
            (block([-3.0, -2.0, -9.0], [0.0, 0.0, 9.0]), block([0.0, -2.0, -9.0], [3.0, 0.0, 9.0]));
        let solids =
            if rides { [moving(own, -velocity), other] } else { [own, moving(other, velocity)] };
        let mut sim = AnimSim::new(Rig::new(solids, [-0.05, 0.0, 0.0]), View::ThirdPerson);
        // The feet are planted before anything moves.
        sim.animator.animate(
            &sim.character,
            1.0,
            sim.player.gaze(&cameras()),
            &sim.fixture.context(),
        );
        let seconds = if velocity.y > 0.0 { 0.1 } else { 3.0 };
        let all = sim.record(0.6 + seconds, TickInput::default());
        let case = format!("{velocity}, riding: {rides}");
        let steps: usize = all.iter().map(|sample| sample.skeleton.footsteps.len()).sum();
        assert!(steps <= 1, "{steps} steps at {case}");
        assert!(fastest_foot(&all) < 0.04, "{} at {case}", fastest_foot(&all));
        let over_feet = |bone| all.iter().map(move |it| it.joint(bone).y - it.body.feet.y);
        let head = most(over_feet(Bone::Head)) + most(over_feet(Bone::Head).map(|y| -y));
        assert!(head < 0.04, "the head moves by {head} at {case}");
        for foot in [Bone::LeftFoot, Bone::RightFoot] {
            assert!(over_feet(foot).skip(36).all(|y| (y - 0.07).abs() < 0.015), "{case}");
        }
    }
}

#[test]
fn feet_stay_on_a_grating() {
    let sizes = [(0.005, 0.03), (0.002, 0.01), (0.02, 0.08), (0.05, 0.15)];
    for ((bar, gap), floor_depth) in
        sizes.into_iter().flat_map(|it| [0.1, 0.3, 5.0].map(|y| (it, y)))
    {
        for yaw in [0.0, 30.0, 90.0] {
            let count = (3.0 / (bar + gap)) as i32;
            let bars = (-count..count).map(|i| f64::from(i) * (bar + gap) + 0.011);
            let solids = bars
                .map(|z| mesh_block([-9.0, -0.04, z], [9.0, 0.0, z + bar]))
                .chain([block([-9.0, -9.0, -9.0], [9.0, -floor_depth, 9.0])]);
            let mut sim = AnimSim::new(Rig::new(solids, [0.0, 0.01, 0.0]), View::ThirdPerson);
            let walk = TickInput::default().with_steer(Steer::Toward(heading(yaw) * 0.35));
            sim.play(0.5, TickInput::default()).play(1.2, walk).play(2.5, TickInput::default());
            let soles =
                |sample: &PoseSample| sample.skeleton.soles.map(|sole| -most(sole.map(|it| -it.y)));
            let lowest = -most(sim.samples.iter().flat_map(soles).map(|y| -y));
            let case = format!("{bar} m bars {gap} apart, {floor_depth} up, at {yaw}°");
            assert!(lowest > -0.01, "a sole is at {lowest} on {case}");
            assert!(most(soles(sim.last())) < 0.01, "a foot floats on {case}");
        }
    }
}
