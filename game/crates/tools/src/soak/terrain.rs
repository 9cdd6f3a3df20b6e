//! Generated terrain for the soak test: pits, ridges, rungs, stairs, rubble, moving platforms, ladders
//! and water.
//!
//! It is written as a scenario's solids, so a failure's scenario has exactly the same geometry.

use std::{fmt::Write, path::Path};

use footwork_controller::{
    collision::World,
    files,
    math::{heading, level, tan, yaw_turn},
};
use glam::{DVec2, DVec3};
use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;

use crate::scenario::ScenarioSolid;

/// The terrain is a square of plots, each with one feature. This is a plot's width, in metres.
const PLOT: f64 = 6.0;
const PLOTS_ACROSS: u32 = 3;

/// Whatever falls off a plot lands on a floor this far below, in metres.
const DEPTH: f64 = 4.0;

/// Makes one terrain after another from a seed.
pub(super) struct TerrainGenerator {
    rng: ChaCha8Rng,
    /// The latest terrain, as the items of a scenario's `solids`.
    pub solids: String,
    /// Whether to add ladders and water.
    pub has_zones: bool,
    /// The middle of the plot that is being built, and its yaw.
    origin: DVec3,
    yaw: f64,
}

impl TerrainGenerator {
    pub fn new(seed: u64) -> Self {
        let rng = ChaCha8Rng::seed_from_u64(seed);
        Self { rng, solids: String::new(), has_zones: false, origin: DVec3::ZERO, yaw: 0.0 }
    }

    pub fn generate(&mut self) -> World {
        (self.solids, self.origin, self.yaw) = (String::new(), DVec3::ZERO, 0.0);
        self.block(DVec3::Y * -(DEPTH + 0.5), DVec3::new(80.0, 1.0, 80.0), "");
        let features =
            [Self::ridges, Self::rungs, Self::stairs, Self::rubble, Self::rocks, Self::platform];
        for plot in 0..PLOTS_ACROSS * PLOTS_ACROSS {
            let cell = DVec2::new((plot % PLOTS_ACROSS).into(), (plot / PLOTS_ACROSS).into());
            (self.origin, self.yaw) = (level(cell * PLOT), 0.0);
            let Some(feature) = features.get(self.rng.gen_range(0..8_u8) as usize) else {
                self.pit();
                self.flood(-DEPTH);
                continue;
            };
            self.block(DVec3::Y * -DEPTH / 2.0, DVec3::new(PLOT, DEPTH, PLOT), "");
            // Levels are mostly axis-aligned.
            self.yaw = if self.rng.r#gen() { self.between(0.0, 360.0) } else { 0.0 };
            feature(self);
            self.flood(0.0);
        }
        let solids: Vec<ScenarioSolid> =
            files::parse(&format!("[{}]", self.solids), Path::new("terrain"))
                .expect("the generator writes only valid solids");
        World::new(solids.into_iter().map(|it| it.solid))
    }

    /// May fill the plot with water from a height, and may put a tower with a ladder at its edge.
    fn flood(&mut self, bottom: f64) {
        if self.has_zones && self.rng.gen_ratio(1, 3) {
            let depth = self.between(0.3, 4.5);
            let size = DVec3::new(PLOT, depth, PLOT);
            self.solid("Water", DVec3::Y * (bottom + depth / 2.0), size, "");
        }
        if self.has_zones && self.rng.gen_ratio(1, 3) {
            let [height, width, depth] =
                [(1.0, 4.0), (0.5, 3.0), (0.05, 0.5)].map(|(low, high)| self.between(low, high));
            self.block(DVec3::new(0.0, height / 2.0, 2.5), DVec3::new(3.0, height, 1.0), "");
            let height = height + self.between(-0.4, 0.8);
            let center = DVec3::new(0.0, height / 2.0, 2.0 - self.between(0.0, depth));
            self.solid("Ladder", center, DVec3::new(width, height, depth), "");
        }
    }

    /// A funnel in the ground, with any number of sides.
    fn pit(&mut self) {
        let sides: u32 = self.rng.gen_range(4..=48);
        let (radius, slope) = (self.between(0.5, 2.0), tan(self.between(40.0, 80.0)));
        let (turn, stretch) = (self.between(0.0, 360.0), self.between(0.6, 1.6).min(1.0));
        let mut vertices = vec![DVec3::Y * -(radius * slope).min(DEPTH - 0.5)];
        let mut triangles = Vec::new();
        for side in 0..sides {
            let outward = heading(turn + 360.0 * f64::from(side) / f64::from(sides));
            let border = outward * (PLOT / 2.0 / outward.abs().max_element());
            vertices.extend([outward * DVec2::new(radius, radius * stretch), border].map(level));
            let (rim, next) = (1 + 2 * side, 1 + 2 * ((side + 1) % sides));
            triangles.extend([[0, rim, next], [rim, rim + 1, next], [rim + 1, next + 1, next]]);
        }
        self.mesh(&vertices, &triangles);
    }

    /// Parallel ridges, some of which touch and so make troughs.
    fn ridges(&mut self) {
        let mut profile = vec![DVec2::new(-2.5, 0.0)];
        while let Some(&foot) = profile.last().filter(|foot| foot.x < 1.5) {
            let height = self.between(0.05, 0.9);
            let [up, down] = [(); 2].map(|()| height / tan(self.between(35.0, 85.0)));
            let gap = self.between(-1.0, 1.0).max(0.0);
            let corners = [(up, height), (up + down, 0.0), (up + down + gap, 0.0)];
            profile.extend(corners.map(|(along, y)| DVec2::new(foot.x + along, y)));
        }
        let ends = |at: &DVec2| [-2.5, 2.5].map(|x| DVec3::new(x, at.y, at.x));
        self.grid(&profile.iter().flat_map(ends).collect::<Vec<_>>(), 2);
    }

    /// Bars in a row, at any angle from a level grating to an upright ladder.
    fn rungs(&mut self) {
        let (thickness, spacing) = (self.between(0.005, 0.08), self.between(0.1, 0.5));
        let along = heading(self.between(-20.0, 110.0).clamp(0.0, 90.0)) * spacing;
        for i in (0..10).map(f64::from) {
            let center = DVec3::new(0.0, 0.25 + along.x * i, along.y * i - 2.0);
            self.block(center, DVec3::new(3.0, thickness, thickness), "");
        }
    }

    fn stairs(&mut self) {
        let (riser, tread) = (self.between(0.05, 0.5), self.between(0.1, 0.5));
        for i in (1..=8).map(f64::from) {
            let center = DVec3::new(0.0, riser * i / 2.0, tread * i - 2.0);
            self.block(center, DVec3::new(3.0, riser * i, tread), "");
        }
    }

    /// A heap of boxes at every angle.
    fn rubble(&mut self) {
        for _ in 0..self.rng.gen_range(8..40_u8) {
            let [center, size, angles] = [2.2, 0.9, 180.0]
                .map(|most| DVec3::from([(); 3].map(|()| self.between(-most, most))));
            let tilt = format!(", pitch: {:.1}, roll: {:.1}", angles.x, angles.z);
            self.yaw = angles.y;
            self.block(center.with_y(center.y.abs() / 4.0), size.abs() + 0.05, &tilt);
        }
    }

    /// A mesh of random heights, from gravel to spikes.
    fn rocks(&mut self) {
        const CORNERS: u32 = 14;
        let cell = self.between(0.05, 0.35);
        let height = cell * self.between(0.2, 3.0);
        let corners = (0..CORNERS * CORNERS).map(|i| {
            let at = DVec2::new((i % CORNERS).into(), (i / CORNERS).into());
            level((at - f64::from(CORNERS / 2)) * cell).with_y(self.between(0.0, height))
        });
        let vertices: Vec<_> = corners.collect();
        self.grid(&vertices, CORNERS);
    }

    /// A turntable, or a lift or a train that carries a crate and a wall to run on.
    fn platform(&mut self) {
        let deck = (DVec3::Y * 0.2, DVec3::new(3.0, 0.3, 4.0));
        if self.rng.gen_ratio(1, 4) {
            let spin =
                format!(", motion: Spin(degrees_per_second: {:.0})", self.between(-180.0, 180.0));
            return self.block(deck.0, deck.1, &spin);
        }
        let by = match self.rng.gen_range(0..3_u8) {
            0 => DVec3::Y,
            1 => level(heading(self.yaw)),
            _ => level(heading(self.between(0.0, 360.0))).with_y(0.5),
        };
        let motion = format!(
            ", motion: Shuttle(by: {}, seconds: {:.2})",
            written(by * self.between(1.0, 6.0)),
            self.between(0.8, 3.0)
        );
        self.block(deck.0, deck.1, &motion);
        let height = self.between(0.2, 1.2);
        self.block(DVec3::new(-0.8, 0.35 + height / 2.0, 1.0), DVec3::ONE.with_y(height), &motion);
        let wall = format!(", wall_run: true{motion}");
        self.block(DVec3::new(1.4, 1.85, 0.0), DVec3::new(0.2, 3.0, 4.0), &wall);
    }

    fn between(&mut self, low: f64, high: f64) -> f64 {
        self.rng.gen_range(low..high)
    }

    fn placed(&self, point: DVec3) -> String {
        written(self.origin + yaw_turn(self.yaw) * point)
    }

    /// A box in the plot. `more` holds any further fields, each after a comma.
    fn block(&mut self, center: DVec3, size: DVec3, more: &str) {
        self.solid("Box", center, size, more);
    }

    fn solid(&mut self, kind: &str, center: DVec3, size: DVec3, more: &str) {
        let (center, size, yaw) = (self.placed(center), written(size), self.yaw);
        writeln!(
            self.solids,
            "        {kind}(center: {center}, size: {size}, yaw: {yaw:.3}{more}),"
        )
        .ok();
    }

    /// A mesh whose vertices are in rows of `across`.
    fn grid(&mut self, vertices: &[DVec3], across: u32) {
        let cells = (0..vertices.len() as u32 - across).filter(|i| (i + 1) % across != 0);
        let halves = |i| [[i, i + across, i + across + 1], [i, i + across + 1, i + 1]];
        self.mesh(vertices, &cells.flat_map(halves).collect::<Vec<_>>());
    }

    fn mesh(&mut self, vertices: &[DVec3], triangles: &[[u32; 3]]) {
        let vertices: Vec<_> = vertices.iter().map(|&vertex| self.placed(vertex)).collect();
        let triangles: Vec<_> = triangles.iter().map(|&[a, b, c]| (a, b, c)).collect();
        let vertices = vertices.join(", ");
        writeln!(self.solids, "        Mesh(vertices: [{vertices}], triangles: {triangles:?}),")
            .ok();
    }
}

fn written(DVec3 { x, y, z }: DVec3) -> String {
    format!("({x:.4}, {y:.4}, {z:.4})")
}
