//! A generated level of any size: hills inside a wall, with a farmyard in every 40 m square.

use footwork_controller::{
    collision::{Shape, Solid, Surface, World},
    glam::{DAffine3, DVec3},
    math::{cos, rotation, sin},
};

/// The side of a square of ground, and of the plot round each farmyard, in metres.
const GROUND_CELL: u32 = 2;
const PLOT: u32 = 40;

/// A house with a 1 m door, stairs to its roof, a low wall and three crates, as pairs of corners.
const FARMYARD: [[[f64; 3]; 2]; 10] = [
    [[-4.0, -2.0, -3.0], [-3.7, 3.0, 3.0]],
    [[3.7, -2.0, -3.0], [4.0, 3.0, 3.0]],
    [[-4.0, -2.0, 2.7], [4.0, 3.0, 3.0]],
    [[-4.0, -2.0, -3.0], [-0.5, 3.0, -2.7]],
    [[0.5, -2.0, -3.0], [4.0, 3.0, -2.7]],
    [[-4.0, 3.0, -3.0], [4.0, 3.2, 3.0]],
    [[-12.0, -2.0, -9.0], [2.0, 1.0, -8.6]],
    [[-9.0, -2.0, 2.0], [-8.0, 0.7, 3.0]],
    [[-9.0, -2.0, 4.5], [-8.0, 1.3, 5.5]],
    [[-7.0, -2.0, 6.0], [-6.0, 1.9, 7.0]],
];

pub fn height(x: f64, z: f64) -> f64 {
    6.0 * sin(0.9 * x) * cos(0.7 * z) + 0.4 * sin(7.0 * x + 5.0 * z)
}

/// `side` metres square, from the origin.
pub fn village(side: u32) -> World {
    let far = f64::from(side);
    let walls = [
        [0.0, 0.0, far, -1.0],
        [0.0, 0.0, -1.0, far],
        [far, far, 0.0, far + 1.0],
        [far, far, far + 1.0, 0.0],
    ];
    let walls = walls
        .map(|[x, z, to_x, to_z]| block([[x, -9.0, z], [to_x, 20.0, to_z]], DAffine3::IDENTITY));
    let plots = side / PLOT;
    let farmyards = (0..plots * plots).flat_map(|plot| {
        let [x, z] = [plot % plots, plot / plots].map(|it| f64::from(it * PLOT + PLOT / 2));
        let turn = rotation(f64::from(plot * 37), 0.0, 0.0);
        let place = DAffine3::from_mat3_translation(turn, DVec3::new(x, height(x, z), z));
        let stairs = (-4..16)
            .map(f64::from)
            .map(|it| [[4.0, -2.0, 0.35 * it - 3.0], [5.5, 0.2 * it + 0.2, 3.0]]);
        FARMYARD.into_iter().chain(stairs).map(move |corners| block(corners, place))
    });
    World::new(walls.into_iter().chain(farmyards).chain([ground(side / GROUND_CELL)]))
}

fn block(corners: [[f64; 3]; 2], place: DAffine3) -> Solid {
    let [from, to] = corners.map(DVec3::from);
    let transform = place * DAffine3::from_translation(from.midpoint(to));
    Solid::new(&Shape::Box { size: (to - from).abs() }, transform, Surface::Default)
        .expect("it is a box")
}

fn ground(cells: u32) -> Solid {
    let row = cells + 1;
    let vertex = |index: u32| {
        let [x, z] = [index % row, index / row].map(|it| f64::from(it * GROUND_CELL));
        DVec3::new(x, height(x, z), z)
    };
    let square = |cell: u32| {
        let first = cell / cells * row + cell % cells;
        [[first, first + row, first + 1], [first + 1, first + row, first + row + 1]]
    };
    let (vertices, triangles) =
        ((0..row * row).map(vertex).collect(), (0..cells * cells).flat_map(square).collect());
    Solid::new(&Shape::Mesh { vertices, triangles }, DAffine3::IDENTITY, Surface::Default)
        .expect("it is a mesh")
}
