//! A whole character allocates nothing on a detailed mesh, and the mesh itself is small.

#[path = "../../controller/tests/replay/allocations.rs"]
mod allocations;

use allocations::{ALLOCATIONS, BYTES, PEAK_BYTES};
use footwork_animation::Animator;
use footwork_camera::{Frame, View};
use footwork_controller::{
    character::Character,
    collision::{Shape, World},
    math::{heading, sin},
    movement::{Button, Tuning},
};
use footwork_player::{PlayerController, Steer, TickInput};
use footwork_testing::*;
use glam::{DAffine3, DVec3};

/// A bowl with a wall round it, and a millimetre or two of roughness.
fn rough(x: f64, z: f64) -> f64 {
    0.002 * sin(1e5 * x * z + 7e3 * x) + (4.0 * (x * x + z * z).sqrt() - 8.0).clamp(0.0, 2.5)
}

#[test]
fn a_step_a_pose_and_a_camera_frame_on_2_cm_cells_allocate_nothing() {
    let fixture = Rig::new([height_field(300, 0.02, rough)], [0.0, 0.1, 0.0]);
    let (context, cameras) = (fixture.context(), cameras());
    let mut character = Character::new(fixture.body, &context);
    let mut player = PlayerController::new(View::ThirdPerson, 0.0, 0.0);
    let mut animator = Animator::new(mannequin());

    let before = ALLOCATIONS.get();
    for tick in 0..300 {
        let mut input = TickInput::default().with_steer(Steer::Toward(heading(f64::from(tick))));
        input.buttons = (tick % 100 == 50).then_some(Button::Jump).into_iter().collect();
        player.play(&input, &mut character, &cameras, &context);
        let skeleton = animator.animate(&character, 1.0, player.gaze(&cameras), &context);
        let pose = character.pose(1.0).with_figure(&skeleton);
        player.shoot(&pose, &cameras, context.world, Frame::wide(1.0 / 60.0));
    }
    assert_eq!(ALLOCATIONS.get(), before);
    let from_middle = character.body().feet.with_y(0.0).length();
    assert!(from_middle > 2.0 - Tuning::default().capsule_radius - 0.1, "it reaches the wall");
}

#[test]
fn a_mesh_holds_under_64_bytes_a_triangle_and_takes_under_150_to_load() {
    const CELLS: u32 = 200;
    let corner = |i: u32| {
        let [x, z] = [i % (CELLS + 1), i / (CELLS + 1)].map(|it| f64::from(it) * 0.02);
        DVec3::new(x, rough(x, z), z)
    };
    let cells = (0..CELLS * (CELLS + 1)).filter(|i| i % (CELLS + 1) < CELLS);
    let shared: Vec<_> = cells
        .flat_map(|i| [[i, i + CELLS + 1, i + CELLS + 2], [i, i + CELLS + 2, i + 1]])
        .collect();
    // A flat-shaded model gives each triangle three vertices of its own.
    let separate = Shape::Mesh {
        vertices: shared.iter().flatten().map(|&i| corner(i)).collect(),
        triangles: (0..shared.len() as u32).map(|i| [3 * i, 3 * i + 1, 3 * i + 2]).collect(),
    };
    let count = shared.len() as i64;
    let vertices = (0..(CELLS + 1).pow(2)).map(corner).collect();
    for shape in [Shape::Mesh { vertices, triangles: shared }, separate] {
        let before = BYTES.get();
        PEAK_BYTES.set(before);
        let _world = World::new([solid(&shape, DAffine3::IDENTITY)]);
        let [held, peak] = [BYTES.get(), PEAK_BYTES.get()].map(|bytes| (bytes - before) / count);
        println!("{held} bytes a triangle, and {peak} while loading");
        // The shape that it is loaded from takes 24 more.
        assert!((20..=64).contains(&held) && peak + 24 < 150, "{held} and {peak}");
    }
}
