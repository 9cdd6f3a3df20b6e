//! A terrain's height map as triangles.

use footwork_controller::glam::DVec3;
use fyrox::scene::{node::Node, terrain::Terrain};

use super::colliders::Triangles;
use crate::convert::{to_core, world_transform};

/// A cell whose mask is under this is a hole.
const SOLID_FROM: u8 = 128;

/// Adds the triangles of `node`, if it is a terrain.
pub(super) fn add(all: &mut Triangles, node: &Node) {
    let Some(terrain) = node.cast::<Terrain>() else { return };
    let transform = world_transform(node);
    // A chunk's map has a margin of one sample all round, which belongs to its neighbours.
    let (samples, cells) = (terrain.height_map_size(), terrain.hole_mask_size());
    let cell = terrain.hole_grid_scale().cast::<f64>();
    for chunk in terrain.chunks_ref() {
        let heights = chunk.heightmap_owned();
        let mask = chunk.hole_mask().filter(|_| terrain.holes_enabled());
        let mask = mask.map(|mask| mask.data_ref().data().to_vec()).unwrap_or_default();
        let first = all.vertices.len() as u32;
        for (z, x) in (0..=cells.y).flat_map(|z| (0..=cells.x).map(move |x| (z, x))) {
            let height =
                heights.get(((z + 1) * samples.x + x + 1) as usize).copied().unwrap_or(f32::NAN);
            let local = DVec3::new(f64::from(x) * cell.x, height.into(), f64::from(z) * cell.y);
            all.vertices.push(transform.transform_point3(to_core(chunk.position()) + local));
            let is_hole =
                mask.get((z * cells.x + x) as usize).is_some_and(|&mask| mask < SOLID_FROM);
            if x < cells.x && z < cells.y && !is_hole {
                let near = first + z * (cells.x + 1) + x;
                let far = near + cells.x + 1;
                all.triangles.extend([[near, far, far + 1], [near, far + 1, near + 1]]);
            }
        }
    }
}
