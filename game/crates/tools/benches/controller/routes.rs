//! The levels that both controllers run in, and the route through each.

use footwork_controller::math::heading;
use glam::{DVec2, DVec3};

/// A route lasts this many ticks, and then starts again.
pub const TICKS: usize = 240;

pub enum LevelPiece {
    Box { center: DVec3, size: DVec3 },
    Mesh { vertices: Vec<DVec3>, triangles: Vec<[u32; 3]> },
}

pub struct Route {
    pub name: &'static str,
    pub pieces: Vec<LevelPiece>,
    pub start: DVec3,
    /// The direction that is held throughout, at a walk.
    pub toward: DVec2,
}

fn block(from: [f64; 3], to: [f64; 3]) -> LevelPiece {
    let (from, to) = (DVec3::from(from), DVec3::from(to));
    LevelPiece::Box { center: from.midpoint(to), size: to - from }
}

pub fn floor(half: f64) -> LevelPiece {
    block([-half, -1.0, -half], [half, 0.0, half])
}

/// Rolling terrain of 50 cm cells, `cells` along each side, centred on the origin.
pub fn terrain(cells: u32) -> LevelPiece {
    let at = |i: u32| (f64::from(i) - f64::from(cells / 2)) * 0.5;
    let grid = |count: u32| (0..count).flat_map(move |z| (0..count).map(move |x| (x, z)));
    let vertices =
        grid(cells + 1).map(|(x, z)| DVec3::new(at(x), 0.15 * at(x).sin() * at(z).sin(), at(z)));
    let triangles = grid(cells).flat_map(|(x, z)| {
        let (near, far) = (z * (cells + 1) + x, (z + 1) * (cells + 1) + x);
        [[near, far, far + 1], [near, far + 1, near + 1]]
    });
    LevelPiece::Mesh { vertices: vertices.collect(), triangles: triangles.collect() }
}

pub fn across(name: &'static str, pieces: Vec<LevelPiece>) -> Route {
    Route { name, pieces, start: DVec3::new(-3.0, 0.2, -9.0), toward: heading(20.0) }
}

pub fn all() -> [Route; 5] {
    let grid = (-15..15).flat_map(|x| (-15..15).map(move |z| [x, z].map(f64::from)));
    let tiles = grid.map(|[x, z]| block([x, -1.0, z], [x + 1.0, 0.0, z + 1.0])).collect();
    let steps = (0..50)
        .map(f64::from)
        .map(|i| block([-3.0, 0.0, 1.0 + 0.5 * i], [3.0, 0.2 * (i + 1.0), 1.5 + 0.5 * i]));
    let walls =
        [block([-9.0, 0.0, 5.0], [9.0, 3.0, 6.0]), block([2.0, 0.0, -9.0], [3.0, 3.0, 9.0])];
    [
        across("flat box", vec![floor(15.0)]),
        across("tiles", tiles),
        across("mesh", vec![terrain(70)]),
        Route {
            name: "stairs",
            pieces: steps.chain([floor(15.0)]).collect(),
            start: DVec3::Y * 0.2,
            toward: DVec2::Y,
        },
        Route {
            name: "corner",
            pieces: walls.into_iter().chain([floor(15.0)]).collect(),
            start: DVec3::Y * 0.2,
            toward: heading(45.0),
        },
    ]
}
