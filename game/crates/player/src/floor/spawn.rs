//! Choosing where to start in a level that does not say.

use std::collections::{BTreeMap, BTreeSet, VecDeque};

use footwork_controller::{
    collision::World,
    movement::{Body, Context, Placement, Stance},
};
use glam::{DVec2, DVec3, Vec3Swizzles};

use super::{FloorMap, Grid, Strip, cell_size};

/// A large level is surveyed with larger cells, so that it has about this many columns.
const MAX_COLUMNS: f64 = 100_000.0;

/// A point in the largest connected walkable area: the origin, or else the furthest from its edges.
pub fn spawn_point(context: &Context) -> Option<DVec3> {
    let (world, tuning) = (context.world, context.tuning);
    let bounds = world.bounds()?;
    let size = (bounds.max - bounds.min).xz();
    let cell = (size.element_product() / MAX_COLUMNS).sqrt().max(size.max_element() / MAX_COLUMNS);
    let grid = Grid::covering(bounds, cell.max(cell_size(tuning)));
    let strip = Strip::survey(world, tuning, grid, 0..grid.columns());
    let map = FloorMap::new(world, tuning, grid, vec![strip]);

    let has_room = |&feet: &DVec3| {
        let body = Body::at(Placement { feet, yaw: 0.0 }, context);
        let capsule = Stance::Standing.capsule(body.feet, tuning);
        body.is_grounded() && world.clearance(&capsule, 0.1) > -0.01
    };
    let origin = floor_at(world, DVec3::ZERO).filter(has_room);
    let patches = Patches::of(&map);
    let Some(patch) = patches.best() else { return origin };
    let is_good = |feet: &DVec3| {
        let cell = map.cell_near(DVec2::ZERO, feet.y, grid.cell);
        cell.is_some_and(|it| patches.is_as_good(map.patch(it), patch))
    };
    let innermost = || {
        let cells = from_the_edges_in(&map, patch).into_iter().rev();
        cells.filter_map(|index| floor_at(world, map.cells[index].point)).find(has_room)
    };
    origin.filter(is_good).or_else(innermost).or(origin)
}

fn floor_at(world: &World, point: DVec3) -> Option<DVec3> {
    Some(point.with_y(world.floor_below(point + DVec3::Y * 0.5, 1.0)?))
}

/// The patches that have room to stand. Their sizes are counts of the survey's rays.
struct Patches {
    sizes: BTreeMap<u32, u32>,
    /// How much of one patch lies directly over another.
    overlaps: BTreeMap<[u32; 2], u32>,
    is_inside_mesh: Vec<bool>,
}

impl Patches {
    fn of(map: &FloorMap) -> Self {
        let (mut sizes, mut overlaps) = (BTreeMap::new(), BTreeMap::new());
        let roomy = (0..map.cells.len()).filter(|&it| map.cells[it].room == Some(Stance::Standing));
        let has_room: BTreeSet<_> = roomy.map(|it| map.patch(it)).collect();
        for column in 0..map.grid.columns() {
            let mut below = None;
            for index in map.in_column(column).filter(|&it| has_room.contains(&map.patch(it))) {
                let (patch, rays) = (map.patch(index), u32::from(map.cells[index].rays));
                *sizes.entry(patch).or_default() += rays;
                if let Some(below) = below.replace(patch).filter(|&it| it != patch) {
                    *overlaps.entry([patch, below]).or_default() += rays;
                }
            }
        }
        Self { sizes, overlaps, is_inside_mesh: map.unusable_patches() }
    }

    fn is_usable(&self, patch: u32) -> bool {
        !self.is_inside_mesh[patch as usize]
    }

    /// The patches that lie under at least half of this one.
    fn under(&self, patch: u32) -> impl Iterator<Item = u32> {
        let overlaps = self.overlaps.range([patch, 0]..=[patch, u32::MAX]);
        overlaps.filter(move |it| 2 * it.1 >= self.sizes[&patch]).map(|it| it.0[1])
    }

    /// The largest. A roof is a little larger than its room, so roofs come last.
    fn best(&self) -> Option<u32> {
        let is_roof = |patch| self.under(patch).any(|it| self.is_usable(it));
        self.sizes
            .keys()
            .copied()
            .max_by_key(|&it| (self.is_usable(it), !is_roof(it), self.sizes[&it]))
    }

    /// Whether the origin's patch will do in place of the best.
    fn is_as_good(&self, patch: u32, best: u32) -> bool {
        let size = |patch| self.sizes.get(&patch).copied().unwrap_or(0);
        // A room with a roof of single faces looks like the inside of a block. It is taken for a room
        // if the level has no other floor to speak of.
        let is_other_floor =
            |&it: &u32| it != best && self.is_usable(it) && 4 * size(it) > size(best);
        match self.is_usable(patch) {
            true => 3 * size(patch) >= 2 * size(best),
            false => {
                patch == best
                    || self.under(best).any(|it| it == patch)
                        && !self.sizes.keys().any(is_other_floor)
            }
        }
    }
}

/// The cells of a patch that have standing room, in order of their distance from its edges.
fn from_the_edges_in(map: &FloorMap, patch: u32) -> Vec<usize> {
    let is_member =
        |&it: &usize| map.patch(it) == patch && map.cells[it].room == Some(Stance::Standing);
    let is_edge = |&it: &usize| map.neighbours(it).filter(is_member).count() < 4;
    let mut queue: VecDeque<_> = (0..map.cells.len()).filter(is_member).filter(is_edge).collect();
    let (mut seen, mut order) = (vec![false; map.cells.len()], Vec::new());
    while let Some(index) = queue.pop_front() {
        if !std::mem::replace(&mut seen[index], true) {
            order.push(index);
            queue.extend(map.neighbours(index).filter(is_member));
        }
    }
    order
}

#[cfg(test)]
mod tests {
    use footwork_controller::{collision::Solid, movement::Tuning};
    use footwork_testing::{block, mesh_block};

    use super::*;

    fn spawn(solids: impl IntoIterator<Item = Solid>) -> DVec3 {
        spawn_point(&Context::new(&Tuning::default(), &World::new(solids))).unwrap()
    }

    #[test]
    fn it_is_on_a_buildings_floor_and_not_on_a_wall_or_the_roof() {
        let building = [
            block([30.0, 4.0, 0.0], [40.0, 5.0, 10.0]),
            block([34.0, 5.0, 0.0], [36.0, 8.0, 6.0]),
            block([30.0, 8.0, 0.0], [40.0, 8.2, 10.0]),
        ];
        for parts in [2, 3] {
            assert_eq!(spawn(building.iter().take(parts).cloned()).y, 5.0, "{parts} parts");
        }
    }

    #[test]
    fn it_is_in_the_middle_of_the_largest_floor_even_if_the_origin_has_a_small_one() {
        let at = spawn([
            block([-1.0, -1.0, -1.0], [1.0, 0.0, 1.0]),
            block([5.0, 0.0, 5.0], [15.0, 1.0, 15.0]),
        ]);
        assert!(at.distance(DVec3::new(10.0, 1.0, 10.0)) < 0.5, "{at}");
    }

    #[test]
    fn it_is_not_inside_a_closed_mesh_that_stands_on_the_origin() {
        let at = spawn([
            block([-8.0, -1.0, -8.0], [8.0, 0.0, 8.0]),
            mesh_block([5.5, -0.5, -5.5], [-5.5, 3.0, 5.5]),
        ]);
        assert!(at.abs().max_element() > 5.5 && at.y == 0.0, "{at}");
    }

    #[test]
    fn it_is_at_the_origin_of_a_room_that_is_one_box_whichever_way_its_faces_point() {
        for x in [-5.0, 5.0] {
            assert_eq!(spawn([mesh_block([x, 0.0, -5.0], [-x, 3.0, 5.0])]), DVec3::ZERO);
        }
    }
}
