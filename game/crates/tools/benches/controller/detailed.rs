//! Detailed meshes: rough ground of small cells, and a furnished stone hall.

use footwork_controller::math::{heading, level};
use glam::{DVec2, DVec3};
use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;

use crate::routes::{LevelPiece, Route};

struct MeshBuilder {
    vertices: Vec<DVec3>,
    triangles: Vec<[u32; 3]>,
    rng: ChaCha8Rng,
}

impl MeshBuilder {
    fn new() -> Self {
        Self { vertices: Vec::new(), triangles: Vec::new(), rng: ChaCha8Rng::seed_from_u64(1) }
    }

    /// A surface of `cells`. `at` gives its point for coordinates from 0 to 1, and each point is
    /// then moved at random by up to `rough` either way.
    fn surface(&mut self, cells: [u32; 2], rough: DVec3, at: impl Fn(DVec2) -> DVec3) {
        let (first, [across, along]) = (self.vertices.len() as u32, cells);
        for (u, v) in (0..=along).flat_map(|v| (0..=across).map(move |u| (u, v))) {
            let point = at(DVec2::new(u.into(), v.into()) / DVec2::from(cells.map(f64::from)));
            self.vertices.push(point + rough * self.rng.gen_range(-1.0..1.0));
            if u < across && v < along {
                let near = first + v * (across + 1) + u;
                let far = near + across + 1;
                self.triangles.extend([[near, far, far + 1], [near, far + 1, near + 1]]);
            }
        }
    }

    /// An upright round shape, whose radius is given for each fraction of its height.
    fn round(&mut self, base: DVec3, height: f64, radius: impl Fn(f64) -> f64) {
        self.surface([24, 12], DVec3::ZERO, |at| {
            // The first and the last ring close its ends.
            let up = ((at.y * 12.0 - 1.0) / 10.0).clamp(0.0, 1.0);
            let radius = if at.y == 0.0 || at.y == 1.0 { 0.0 } else { radius(up) };
            base + level(heading(360.0 * at.x) * radius).with_y(up * height)
        });
    }

    fn finish(self) -> Vec<LevelPiece> {
        vec![LevelPiece::Mesh { vertices: self.vertices, triangles: self.triangles }]
    }
}

/// Gently rolling ground, 8 by 25 m, whose roughness is a tenth of a cell either way.
pub fn ground(name: &'static str, cell: f64) -> Route {
    let (size, mut mesh) = (DVec2::new(8.0, 25.0), MeshBuilder::new());
    mesh.surface((size / cell).round().as_uvec2().into(), DVec3::Y * cell / 10.0, |at| {
        let at = (at - 0.5) * size;
        level(at).with_y(0.15 * at.x.sin() * at.y.sin())
    });
    Route {
        name,
        pieces: mesh.finish(),
        start: DVec3::new(-1.5, 0.25, -7.5),
        toward: heading(10.0),
    }
}

/// A hall of 77,000 triangles. The route passes a table and slides along a rough wall.
pub fn interior() -> Route {
    let mut mesh = MeshBuilder::new();
    let length = |fraction: f64| 24.0 * fraction - 12.0;
    mesh.surface([40, 160], DVec3::Y * 0.004, |at| DVec3::new(6.0 * at.x - 3.0, 0.0, length(at.y)));
    mesh.surface([24, 96], DVec3::Y * 0.02, |at| {
        let arch = heading(180.0 * at.x - 90.0);
        DVec3::new(3.0 * arch.x, 2.5 + arch.y, length(at.y))
    });
    for x in [-3.0, 3.0] {
        mesh.surface([25, 240], DVec3::X * 0.01, |at| DVec3::new(x, 2.5 * at.x, length(at.y)));
    }
    for z in (0..8).map(|i| 3.0 * f64::from(i) - 10.5) {
        let table = DVec3::new(-0.2, 0.0, z);
        mesh.round(table, 0.8, |up| if up > 0.85 { 0.6 } else { 0.08 });
        for stool in (0..4).map(|i| table + level(heading(45.0 + 90.0 * f64::from(i)))) {
            mesh.round(stool, 0.5, |up| 0.12 + 0.08 * up);
        }
        mesh.round(DVec3::new(-2.0, 0.0, z + 1.5), 3.2, |up| 0.3 - 0.08 * up);
        for barrel in [z, z + 0.7].map(|z| DVec3::new(-2.6, 0.0, z)) {
            mesh.round(barrel, 0.9, |up| 0.26 + 0.25 * up * (1.0 - up));
        }
    }
    let start = DVec3::new(0.6, 0.2, -9.0);
    Route { name: "interior", pieces: mesh.finish(), start, toward: heading(15.0) }
}

pub fn all() -> [Route; 5] {
    [
        ground("50 cm cells", 0.5),
        ground("10 cm cells", 0.1),
        ground("5 cm cells", 0.05),
        ground("2 cm cells", 0.02),
        interior(),
    ]
}
