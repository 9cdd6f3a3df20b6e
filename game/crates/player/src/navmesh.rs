//! The shortest path over a navigational mesh: A* across its triangles, and then the funnel algorithm.
//!
//! Fyrox has a search of its own, but on a coarse mesh it gives up on a path that first leads away
//! from the target.

use std::{
    cmp::Reverse,
    collections::{BinaryHeap, HashMap},
};

use glam::{DVec3, Vec3Swizzles};

/// Triangles that are joined where they share two vertices.
pub struct Navmesh<'a> {
    /// The corners.
    pub vertices: &'a [DVec3],
    /// Three indices into `vertices` each.
    pub triangles: &'a [[u32; 3]],
}

/// A point on a navigational mesh.
#[derive(Clone, Copy, Debug)]
pub struct MeshPoint {
    /// Where it is.
    pub position: DVec3,
    /// The index of the triangle that it is in.
    pub triangle: usize,
}

/// The two ends of an edge that a path crosses.
type Portal = [DVec3; 2];

/// Positive if `c` is on the first end's side of the line from `a` to `b`, seen from above.
fn side(a: DVec3, b: DVec3, c: DVec3) -> f64 {
    (b - a).xz().perp_dot((c - a).xz())
}

impl Navmesh<'_> {
    /// The corners of the path after `from`, each `clearance` from the mesh's own corner where there
    /// is room. If `to` cannot be reached, the path ends in the triangle that is nearest to it.
    pub fn path(&self, from: MeshPoint, to: MeshPoint, clearance: f64) -> Vec<DVec3> {
        let (mut portals, last) = self.search(from, to);
        for [a, b] in &mut portals {
            let inset = (*b - *a).clamp_length_max(clearance.min(a.distance(*b) / 2.0));
            (*a, *b) = (*a + inset, *b - inset);
        }
        portals.push([if last == to.triangle { to.position } else { self.centre(last) }; 2]);
        pull_tight(from.position, &portals)
    }

    fn centre(&self, triangle: usize) -> DVec3 {
        self.triangles[triangle].iter().map(|&it| self.vertices[it as usize]).sum::<DVec3>() / 3.0
    }

    /// The edges that lead to `to`, and the triangle that they end in.
    fn search(&self, from: MeshPoint, to: MeshPoint) -> (Vec<Portal>, usize) {
        let edges = |triangle: usize| {
            let [a, b, c] = self.triangles[triangle];
            [[a, b], [b, c], [c, a]].map(|[a, b]| [a.min(b), a.max(b)])
        };
        let mut sharing = HashMap::<_, Vec<_>>::new();
        for triangle in 0..self.triangles.len() {
            edges(triangle)
                .into_iter()
                .for_each(|it| sharing.entry(it).or_default().push(triangle));
        }
        let mut best: Vec<Option<Arrival>> = vec![None; self.triangles.len()];
        best[from.triangle] = Some(Arrival { cost: 0.0, at: from.position, through: None });
        // The bits of a positive float sort as the float does.
        let mut open = BinaryHeap::from([Reverse((0, from.triangle))]);
        while let Some(Reverse((_, triangle))) = open.pop().filter(|it| it.0.1 != to.triangle) {
            let Some(here) = best[triangle] else { continue };
            for edge in edges(triangle) {
                let mut portal = edge.map(|it| self.vertices[it as usize]);
                if side(self.centre(triangle), portal[1], portal[0]) < 0.0 {
                    portal.reverse();
                }
                let at = portal[0].midpoint(portal[1]);
                let cost = here.cost + here.at.distance(at);
                for &next in sharing[&edge].iter().filter(|&&next| next != triangle) {
                    if best[next].is_none_or(|known| cost < known.cost) {
                        best[next] = Some(Arrival { cost, at, through: Some((triangle, portal)) });
                        open.push(Reverse(((cost + at.distance(to.position)).to_bits(), next)));
                    }
                }
            }
        }
        let distance = |&it: &usize| {
            if it == to.triangle { 0.0 } else { self.centre(it).distance(to.position) }
        };
        let reached = (0..best.len()).filter(|&it| best[it].is_some());
        let last =
            reached.min_by(|a, b| distance(a).total_cmp(&distance(b))).unwrap_or(from.triangle);
        let step_back = |triangle: usize| best[triangle]?.through;
        let steps = std::iter::successors(step_back(last), |step| step_back(step.0));
        let mut portals: Vec<_> = steps.map(|(_, portal)| portal).collect();
        portals.reverse();
        (portals, last)
    }
}

/// The cheapest way into a triangle that is known.
#[derive(Clone, Copy)]
struct Arrival {
    cost: f64,
    at: DVec3,
    /// The triangle before, and the edge between the two.
    through: Option<(usize, Portal)>,
}

/// The corners of a string that is pulled tight from `start` through every portal.
fn pull_tight(start: DVec3, mut portals: &[Portal]) -> Vec<DVec3> {
    let mut corners = Vec::new();
    'corner: while let [first, ..] = portals {
        let apex = corners.last().copied().unwrap_or(start);
        // Each side of the funnel, and the index of the portal that it is from.
        let mut funnel = first.map(|end| (end, 0));
        for (index, portal) in portals.iter().enumerate().skip(1) {
            for (own, other, outwards) in [(0, 1, 1.0), (1, 0, -1.0)] {
                if outwards * side(apex, funnel[other].0, portal[own]) < 0.0 {
                    corners.push(funnel[other].0);
                    portals = &portals[funnel[other].1 + 1..];
                    continue 'corner;
                }
                if outwards * side(apex, funnel[own].0, portal[own]) <= 0.0 {
                    funnel[own] = (portal[own], index);
                }
            }
        }
        corners.extend(portals.last().map(|end| end[0]));
        break;
    }
    corners
}

#[cfg(test)]
mod tests {
    use rand::{Rng, SeedableRng};

    use super::*;

    const SIZE: u32 = 8;

    #[test]
    fn in_any_maze_a_path_stays_on_the_mesh_and_reaches_whatever_is_connected() {
        let vertices: Vec<_> = (0..(SIZE + 1).pow(2))
            .map(|it| DVec3::new((it % (SIZE + 1)).into(), 0.0, (it / (SIZE + 1)).into()))
            .collect();
        let mut detours = 0;
        for seed in 0..300 {
            let mut random = rand_chacha::ChaCha8Rng::seed_from_u64(seed);
            let cells: Vec<_> = (0..SIZE * SIZE)
                .map(|it| [it % SIZE, it / SIZE])
                .filter(|_| random.gen_bool(0.7))
                .collect();
            let halves = |&[x, z]: &[u32; 2]| {
                let (near, far) = (z * (SIZE + 1) + x, (z + 1) * (SIZE + 1) + x);
                [[near, near + 1, far], [near + 1, far, far + 1]]
            };
            let triangles: Vec<_> = cells.iter().flat_map(halves).collect();
            let mesh = Navmesh { vertices: &vertices, triangles: &triangles };
            let [from, to] = [(); 2].map(|()| {
                let triangle = random.gen_range(0..triangles.len());
                MeshPoint { position: mesh.centre(triangle), triangle }
            });
            let mut connected = vec![cells[from.triangle / 2]];
            while let Some(&next) = cells.iter().find(|cell| {
                let touches =
                    |it: &[u32; 2]| it[0].abs_diff(cell[0]) + it[1].abs_diff(cell[1]) == 1;
                !connected.contains(cell) && connected.iter().any(touches)
            }) {
                connected.push(next);
            }

            let path = [vec![from.position], mesh.path(from, to, 0.1)].concat();
            assert_eq!(
                path.last() == Some(&to.position),
                connected.contains(&cells[to.triangle / 2])
            );
            for (leg, step) in path.windows(2).flat_map(|leg| (0..=50).map(move |step| (leg, step)))
            {
                let point = leg[0].lerp(leg[1], f64::from(step) / 50.0);
                assert!(connected.contains(&[point.x as u32, point.z as u32]), "{seed}: {path:?}");
            }
            detours += usize::from(path.len() > 3);
        }
        assert!(detours > 50);
    }
}
