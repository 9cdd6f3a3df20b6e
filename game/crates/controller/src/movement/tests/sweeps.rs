//! Bugs that users of other controllers report, each swept over the sizes, angles, speeds and tick
//! rates that provoke it. The single cases are files in `scenarios/faults`.

use glam::{DAffine3, DVec2, DVec3, Vec3Swizzles};

use super::RATES;
use crate::{
    character::Character,
    clock::Clock,
    collision::{Shape, Solid},
    math::{cos, heading, rotation, sin, tan, yaw_of},
    movement::{Button, Command},
    testing::*,
};

/// Boxes, and the same boxes as triangles.
const BUILDERS: [fn(DVec3, DVec3) -> Solid; 2] = [block, mesh_block];

/// The command that asks for `speed` towards `yaw`.
fn at_speed(speed: f64, yaw: f64) -> Command {
    Command::default().toward(heading(yaw) * speed / 6.5).with(Button::Sprint)
}

#[derive(Clone, Copy, Debug)]
struct Staircase {
    riser: f64,
    tread: f64,
    build: fn(DVec3, DVec3) -> Solid,
    origin: DVec3,
}

impl Staircase {
    const STEPS: f64 = 4.0;

    /// A body `run_up` metres before the first riser, which is at the origin.
    fn rig(&self, run_up: f64, hertz: f64) -> Rig {
        let piece = |from: [f64; 3], to: [f64; 3]| {
            (self.build)(self.origin + DVec3::from(from), self.origin + DVec3::from(to))
        };
        let steps = (0..Self::STEPS as u8).map(f64::from).map(|i| {
            let far = if i + 1.0 == Self::STEPS { 9.0 } else { self.tread * (i + 1.0) };
            piece([-30.0, 0.0, self.tread * i], [30.0, self.riser * (i + 1.0), far])
        });
        Rig::new(
            steps.chain([piece([-30.0, -1.0, -9.0], [30.0, 0.0, 9.0])]),
            self.origin - DVec3::Z * run_up,
        )
        .at_rate(hertz)
    }

    fn each(risers: &[f64]) -> impl Iterator<Item = Self> {
        let points = [DVec3::ZERO, DVec3::new(3000.0, 100.0, -4000.0)];
        let kinds = [0.3, 0.5].into_iter().flat_map(move |tread| {
            BUILDERS.into_iter().flat_map(move |build| points.map(|origin| (tread, build, origin)))
        });
        risers.iter().flat_map(move |&riser| {
            kinds.clone().map(move |(tread, build, origin)| Self { riser, tread, build, origin })
        })
    }
}

/// Every pairing of speed, degrees off head-on, and tick rate.
fn approaches() -> impl Iterator<Item = [f64; 3]> {
    let angles = [0.0, 15.0, 30.0, 45.0, 60.0, 75.0];
    [0.3, 1.5, 4.5, 6.5].into_iter().flat_map(move |speed| {
        angles.into_iter().flat_map(move |yaw| RATES.map(|hertz| [speed, yaw, hertz]))
    })
}

fn climb_every_way(risers: &[f64]) {
    for stairs in Staircase::each(risers) {
        for approach @ [speed, yaw, hertz] in approaches() {
            let top = stairs.origin
                + DVec3::new(
                    0.0,
                    stairs.riser * Staircase::STEPS,
                    stairs.tread * (Staircase::STEPS - 1.0),
                );
            let mut rig = stairs.rig(0.45, hertz);
            for (yaw, end, height) in
                [(yaw, top.z, top.y), (180.0 - yaw, stairs.origin.z - 0.45, stairs.origin.y)]
            {
                rig.body = rig.body.with_velocity(crate::math::level(heading(yaw)) * speed);
                let from = rig.body.feet;
                let ticks =
                    rig.until(at_speed(speed, yaw), |body| (body.feet.z - end) * cos(yaw) >= 0.0);
                let moved = (rig.body.feet - from).xz();
                let pace = moved.length() / (f64::from(ticks) / hertz) / speed;
                let kept_heading = (yaw_of(moved) - yaw).abs() % 360.0 < 0.1;
                let arrived = (rig.height() - height).abs() < 1e-4;
                assert!(
                    pace > 0.99 && kept_heading && arrived && rig.stayed_grounded(),
                    "{stairs:?} at {approach:?}: {pace}"
                );
            }
        }
    }
}

#[test]
fn low_stairs_are_climbed_and_descended_at_full_pace_from_every_approach() {
    climb_every_way(&[0.05, 0.1, 0.15, 0.2, 0.25]);
}

#[test]
fn high_stairs_are_climbed_and_descended_at_full_pace_from_every_approach() {
    climb_every_way(&[0.3, 0.35, 0.4, 0.425, 0.45]);
}

#[test]
fn a_riser_of_47_cm_blocks_every_approach() {
    for stairs in Staircase::each(&[0.47]) {
        for approach @ [speed, yaw, hertz] in approaches() {
            let mut rig = stairs.rig(0.44, hertz);
            rig.run(1.0, at_speed(speed, yaw));
            let stopped = (rig.body.feet.z - stairs.origin.z + 0.425).abs() < 1e-4;
            assert!(
                stopped && rig.highest() - stairs.origin.y < 1e-4 && rig.stayed_grounded(),
                "{stairs:?} at {approach:?}"
            );
        }
    }
}

#[test]
fn a_legal_step_is_mounted_from_rest_against_it() {
    for stairs in Staircase::each(&[0.15, 0.45]) {
        let touching = if stairs.riser < 0.42 {
            (0.425_f64.powi(2) - (0.425 - stairs.riser).powi(2)).sqrt()
        } else {
            0.425
        };
        for [speed, yaw, hertz] in approaches().filter(|approach| approach[1] < 20.0) {
            let mut rig = stairs.rig(touching, hertz);
            rig.until(at_speed(speed, yaw), |body| body.feet.y - stairs.origin.y > stairs.riser);
            assert!(rig.stayed_grounded());
        }
    }
}

#[test]
fn stairs_are_climbed_while_leaning_on_a_side_wall() {
    for stairs in Staircase::each(&[0.3, 0.45]) {
        for [speed, yaw, hertz] in
            approaches().filter(|approach| (10.0..50.0).contains(&approach[1]))
        {
            let mut rig = stairs.rig(0.5, hertz);
            rig.world.insert((stairs.build)(
                stairs.origin + DVec3::new(0.43, -1.0, -9.0),
                stairs.origin + DVec3::new(1.0, 9.0, 9.0),
            ));
            rig.until(at_speed(speed, yaw), |body| {
                body.feet.y - stairs.origin.y > stairs.riser * Staircase::STEPS
            });
            assert!(rig.stayed_grounded(), "{stairs:?} at {speed} {yaw} {hertz}");
        }
    }
}

/// The slowest and fastest tick along +Z, once up to speed.
fn speeds_along(rig: &mut Rig, command: Command) -> [f64; 2] {
    rig.run(2.0, command).steps.clear();
    let points: Vec<_> = rig.run(2.0, command).steps.iter().map(|step| step.body.feet.z).collect();
    let speeds = points.windows(2).map(|pair| (pair[1] - pair[0]) / rig.rate.dt());
    [speeds.clone().fold(f64::MAX, f64::min), speeds.fold(0.0, f64::max)]
}

#[test]
fn seams_in_a_wall_do_not_slow_a_slide_along_it() {
    for build in BUILDERS {
        let bricks = (0..100).flat_map(|z| {
            (0..10).map(move |y| DVec3::new(0.5, f64::from(y) * 0.2, f64::from(z) * 0.2))
        });
        let wall = Rig::new(
            bricks.map(|corner| build(corner, corner + 0.2)).chain([floor()]),
            [0.0, 0.0, 0.5],
        );
        for (yaw, hertz) in
            [10.0, 30.0, 60.0].into_iter().flat_map(|yaw| RATES.map(|hertz| (yaw, hertz)))
        {
            let mut rig = wall.clone().at_rate(hertz);
            for speed in speeds_along(&mut rig, at_speed(4.5, yaw)) {
                assert_near(speed, 4.5 * cos(yaw), 0.005);
            }
            assert!(rig.stayed_grounded() && rig.highest() < 1e-6);
        }
    }
}

#[test]
fn a_wall_a_hair_off_vertical_is_a_wall() {
    for (lean, hertz) in [-2.0, -0.1, -0.001, 0.001, 0.1, 2.0]
        .into_iter()
        .flat_map(|lean| RATES.map(|hertz| (lean, hertz)))
    {
        let transform = DAffine3::from_mat3_translation(rotation(0.0, 0.0, lean), DVec3::X * 1.2);
        let wall = solid(&Shape::Box { size: DVec3::new(1.0, 8.0, 80.0) }, transform);
        let mut rig = Rig::new([floor(), wall], [0.0; 3]).at_rate(hertz);
        for speed in speeds_along(&mut rig, at_speed(4.5, 45.0)) {
            assert_near(speed, 4.5 * cos(45.0), 0.005);
        }
        assert!(rig.stayed_grounded() && rig.highest() < 1e-6);
    }
}

#[test]
fn uneven_mesh_does_not_halt_a_walk() {
    let height = |x: f64, z: f64| 0.15 * sin(x.to_degrees()) * sin(z.to_degrees());
    let ground = Rig::new([height_field(100, 0.5, height)], [0.0; 3]);
    for (yaw, hertz) in (0..8).flat_map(|i| RATES.map(|hertz| (f64::from(i) * 11.25, hertz))) {
        let mut rig = ground.clone().at_rate(hertz);
        assert!(
            rig.run(5.0, at_speed(4.5, yaw)).stayed_grounded()
                && rig.body.feet.xz().length() > 21.7
        );
    }
}

#[test]
fn height_does_not_jitter_on_a_big_floor() {
    for (half, build) in
        [15.0, 500.0, 50_000.0].into_iter().flat_map(|half| BUILDERS.map(|build| (half, build)))
    {
        let mut rig = Rig::new(
            [build(DVec3::new(-half, -1.0, -half), DVec3::new(half, 0.0, half))],
            [-3.0, 0.0, 0.0],
        );
        for yaw in [40.0, 220.0, 100.0, 280.0] {
            rig.run(2.0, at_speed(6.5, yaw));
        }
        assert!(
            rig.steps
                .iter()
                .all(|step| (step.body.feet.y - 0.005).abs() < 1e-6 && step.body.is_grounded())
        );
    }
}

#[test]
fn a_crest_does_not_throw_a_sprint_from_either_side_or_at_an_angle() {
    for degrees in [30.0, 45.0] {
        let run = 2.0 / tan(degrees);
        let ridge = height_field(24, run, |_, z| if z.abs() < run / 2.0 { 2.0 } else { 0.0 });
        let ridge = Rig::new([ridge], [-8.0, 0.0, -run - 2.0]);
        for (yaw, hertz) in
            [0.0, 30.0, 50.0].into_iter().flat_map(|yaw| RATES.map(|hertz| (yaw, hertz)))
        {
            let mut rig = ridge.clone().at_rate(hertz);
            rig.until(at_speed(6.5, yaw), |body| body.feet.z > run + 2.0);
            rig.until(at_speed(6.5, 180.0 + yaw), |body| body.feet.z < -run - 2.0);
            assert!(
                rig.stayed_grounded() && rig.highest() > 1.98,
                "{degrees} at {yaw}, {hertz} Hz"
            );
        }
    }
}

#[test]
fn an_idle_body_does_not_creep_downhill() {
    for (degrees, hertz) in
        [15.0, 30.0, 45.0].into_iter().flat_map(|degrees| RATES.map(|hertz| (degrees, hertz)))
    {
        let mut rig =
            Rig::new(ramp(0.0, degrees, 4.0), [0.0, 2.0 * tan(degrees), 2.0]).at_rate(hertz);
        let start = rig.body.feet;
        assert!(rig.run(10.0, idle()).stayed_grounded() && rig.body.feet.distance(start) < 1e-6);
    }
}

#[test]
fn the_slope_limit_holds_from_any_side_and_against_any_jumping() {
    for (degrees, climbed) in
        [(44.0, true), (45.0, true), (46.0, false), (50.0, false), (60.0, false), (85.0, false)]
    {
        let slope =
            Rig::new(ramp(1.0, degrees, 3.0).into_iter().chain([floor()]), [-19.0, 0.0, 0.0]);
        for (yaw, hertz) in [0.0, 30.0].into_iter().flat_map(|yaw| RATES.map(|hertz| (yaw, hertz)))
        {
            let mut walker = slope.clone().at_rate(hertz);
            assert_near(
                walker.run(3.0, at_speed(6.5, yaw)).highest(),
                if climbed { 3.0 } else { 0.0 },
                1e-4,
            );
            let mut jumper = slope.clone().at_rate(hertz);
            assert_eq!(
                jumper.run(10.0, at_speed(6.5, yaw).with(Button::Jump)).highest() > 1.07,
                climbed
            );
        }
    }
}

#[test]
fn a_jump_is_the_same_at_any_frame_rate_and_through_a_stall() {
    let rig = Rig::new([floor()], [0.0; 3]);
    let bodies = [30.0, 45.0, 75.0, 144.0, 240.0].map(|fps| {
        let (mut clock, mut character, mut bodies) =
            (Clock::default(), Character::new(rig.body, &rig.context()), Vec::new());
        for frame in 0..fps as u32 * 2 {
            for _ in 0..clock.advance(if frame == 8 { 0.25 } else { 1.0 / fps }) {
                let command = Command::default().toward(DVec2::Y);
                character.tick(
                    &if bodies.len() == 5 { command.with(Button::Jump) } else { command },
                    &rig.context(),
                );
                bodies.push(*character.body());
            }
        }
        bodies[..120].to_vec()
    });
    assert!(bodies.iter().all(|run| *run == bodies[0]));
    assert_near(bodies[0].iter().map(|body| body.feet.y - 0.005).fold(0.0, f64::max), 1.067, 0.001);
}
