//! Characters against one another.

use glam::{DVec2, DVec3, Vec3Swizzles};
use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;

use super::platforms::shuttle;
use crate::{
    collision::Solid,
    math::heading,
    movement::{Body, Button, Command, Context, Crowd, Placement, step},
    testing::*,
};

struct CrowdRig {
    rig: Rig,
    bodies: Vec<Body>,
    crowd: Crowd,
}

impl CrowdRig {
    fn new(solids: Vec<Solid>, positions: &[[f64; 3]]) -> Self {
        let rig = Rig::new(solids, [0.0; 3]);
        let spawn =
            |&feet: &[f64; 3]| Body::at(Placement { feet: feet.into(), yaw: 0.0 }, &rig.context());
        Self { bodies: positions.iter().map(spawn).collect(), rig, crowd: Crowd::default() }
    }

    fn run(&mut self, ticks: u32, command: impl Fn(usize, &Body) -> Command) -> &[Body] {
        for _ in 0..ticks {
            self.crowd.fill(self.bodies.iter().map(|body| (body, &self.rig.tuning)));
            for (i, body) in self.bodies.iter_mut().enumerate() {
                let context = Context { others: Some(self.crowd.seen_by(i)), ..self.rig.context() };
                *body = step(body, &command(i, body), &context).body;
                assert!(
                    self.rig.world.clearance(&body.stance.capsule(body.feet, context.tuning), 0.0)
                        > -1e-4
                );
            }
        }
        &self.bodies
    }
}

#[test]
fn an_idle_body_blocks_a_sprint_and_is_not_moved() {
    let mut group = CrowdRig::new(vec![floor()], &[[0.0; 3], [0.0, 0.0, 5.0]]);
    let bodies =
        group.run(120, |i, _| if i == 0 { forward().with(Button::Sprint) } else { idle() });
    assert_near(bodies[0].feet.z, 5.0 - 0.845, 1e-6);
    assert_eq!(bodies[1].feet.z, 5.0);
}

#[test]
fn two_that_meet_head_on_stop_and_do_not_shake() {
    let mut group = CrowdRig::new(vec![floor()], &[[0.0; 3], [0.0, 0.0, 5.03]]);
    let charge = |i, _: &Body| {
        Command::default().toward(DVec2::Y * if i == 0 { 1.0 } else { -1.0 }).with(Button::Sprint)
    };
    let met = group.run(90, charge).to_vec();
    assert_near(met[1].feet.z - met[0].feet.z, 0.84, 0.006);
    assert_eq!(group.run(1, charge), met);
}

#[test]
fn a_body_cannot_stand_on_another_even_in_a_corner() {
    let corner = vec![
        floor(),
        block([0.425, 0.0, -9.0], [1.0, 9.0, 9.0]),
        block([-9.0, 0.0, 0.425], [9.0, 9.0, 1.0]),
    ];
    for solids in [vec![floor()], corner] {
        let mut group = CrowdRig::new(solids, &[[0.0; 3], [0.0, 2.5, 0.0]]);
        let bodies = group.run(90, |_, _| idle());
        assert!(bodies.iter().all(|body| body.is_grounded() && body.feet.y < 0.01));
        assert!(bodies[0].feet.distance(bodies[1].feet) > 0.83);
    }
}

#[test]
fn two_who_are_squeezed_inside_each_other_part_and_stay_on_their_side_of_the_platform() {
    let press = shuttle(block([-5.0, 3.0, -5.0], [5.0, 3.1, 5.0]), [0.0, -2.7, 0.0], 4.0);
    let door = shuttle(block([-5.0, 0.0, -1.1], [5.0, 3.0, -1.0]), [0.0, 0.0, 2.7], 4.0);
    let wall = block([-5.0, 0.0, 2.0], [5.0, 3.0, 2.1]);
    for solids in [vec![floor(), press], vec![floor(), door, wall]] {
        let mut rig = Rig::new(solids, [0.0; 3]);
        assert!(rig.run(3.6, idle()).body.squeezed);
        let (start, mut crowd) = (rig.body, Crowd::default());
        let mut bodies = [start, Body { feet: start.feet + DVec3::X * 0.1, ..start }];
        for _ in 0..30 {
            rig.run(1.0 / 60.0, idle());
            crowd.fill(bodies.iter().map(|body| (body, &rig.tuning)));
            for (i, body) in bodies.iter_mut().enumerate() {
                let context = Context { others: Some(crowd.seen_by(i)), ..rig.context() };
                *body = step(body, &idle(), &context).body;
            }
        }
        assert!(bodies.iter().all(|it| it.squeezed && it.feet.yz() == start.feet.yz()));
        assert_near(bodies[1].feet.x - bodies[0].feet.x, 0.84, 0.006);
    }
}

#[test]
fn bodies_on_different_floors_pass_freely() {
    let mut group = CrowdRig::new(
        vec![floor(), block([-5.0, 2.0, -5.0], [5.0, 2.1, 9.0])],
        &[[0.0; 3], [0.0, 2.1, 2.0]],
    );
    assert!(group.run(60, |i, _| if i == 0 { forward() } else { idle() })[0].feet.z > 4.0);
}

#[test]
fn a_mob_cannot_shove_anyone_through_a_thin_wall() {
    let room = vec![mesh_block([-3.0, 0.0, -3.0], [3.0, 5.0, 3.0])];
    let positions: Vec<_> =
        (0..16).map(|i| [f64::from(i % 4) - 1.5, 0.0, f64::from(i / 4) - 1.5]).collect();
    let mut group = CrowdRig::new(room, &positions);
    let mut rng = ChaCha8Rng::seed_from_u64(6);
    for _ in 0..40 {
        let (goal, jumper) = (heading(rng.gen_range(0.0..360.0)) * 5.0, rng.gen_range(0..16));
        let bodies = group.run(45, |i, body| {
            let command = Command::default().toward(goal - body.feet.xz()).with(Button::Sprint);
            if i == jumper { command.with(Button::Jump) } else { command }
        });
        assert!(bodies.iter().all(|body| body.feet.abs().cmplt(DVec3::new(2.58, 1.1, 2.58)).all()));
        let closest = |a: &Body| {
            bodies
                .iter()
                .filter(|b| *b != a)
                .map(|b| a.feet.xz().distance(b.feet.xz()))
                .fold(9.0, f64::min)
        };
        assert!(bodies.iter().all(|body| closest(body) > 0.6), "nobody walks into anybody");
    }
}
