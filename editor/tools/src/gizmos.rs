//! The lines that show volumes, stations, the spawn, and the jumps from whatever is selected.

use footwork::{
    CameraVolume, Character, Ladder, Marker, Platform, PlatformKind, Station, Water, Zone,
    convert::to_core,
};
use footwork_controller::{
    glam::{DVec3, Vec3Swizzles},
    math::{heading, level, yaw_of},
    movement::{Placement, Tuning},
};
use footwork_tools::metrics::{Arc, Leap, Technique};
use fyrox::{
    core::{algebra::Vector3, color::Color, math::aabb::AxisAlignedBoundingBox},
    scene::{
        debug::{Line, SceneDrawingContext},
        graph::Graph,
        node::Node,
    },
};

const STATION: Color = Color::opaque(150, 60, 230);
const SPAWN: Color = Color::opaque(0, 150, 60);
const VOLUME: Color = Color::opaque(150, 150, 0);
const ZONE: Color = Color::opaque(0, 170, 190);
const TRAVEL: Color = Color::opaque(190, 40, 110);
const SHORT: Color = Color::opaque(235, 20, 20);

/// Where jumps are drawn from for a node, if they are.
pub fn placement(node: &Node) -> Option<Placement> {
    let is_marked = node.has_script::<Station>()
        || node.has_script::<Marker>()
        || node.has_script::<Character>();
    is_marked.then(|| Placement {
        feet: to_core(node.global_position()),
        yaw: yaw_of(to_core(node.look_vector()).xz()),
    })
}

pub struct Pen<'a>(pub &'a mut SceneDrawingContext);

impl Pen<'_> {
    /// What is always shown.
    pub fn landmarks(&mut self, graph: &Graph, tuning: &Tuning) {
        for node in graph
            .linear_iter()
            .filter(|node| node.scripts().next().is_some() && node.is_globally_enabled())
        {
            let position = to_core(node.global_position());
            if let Some(at) = placement(node) {
                let colour = if node.has_script::<Character>() { SPAWN } else { STATION };
                self.footprint(at, tuning.capsule_radius, colour);
            }
            if node.has_script::<Station>() {
                let route: Vec<_> = node
                    .children()
                    .iter()
                    .map(|&it| to_core(graph[it].global_position()))
                    .collect();
                route.iter().for_each(|&point| self.ring(point, 0.12, STATION));
                self.path([position].into_iter().chain(route), STATION);
                let flag = [(0.0, 0.0), (0.0, 2.4), (0.6, 2.2), (0.0, 2.0)];
                self.path(
                    flag.map(|(out, up)| {
                        position
                            + to_core(node.look_vector()).normalize_or_zero() * out
                            + DVec3::Y * up
                    }),
                    STATION,
                );
            }
            if node.has_script::<CameraVolume>() {
                self.0.draw_oob(&AxisAlignedBoundingBox::unit(), node.global_transform(), VOLUME);
            }
            if node.has_script::<Ladder>()
                || node.has_script::<Water>()
                || node.has_script::<Zone>()
            {
                self.0.draw_oob(&AxisAlignedBoundingBox::unit(), node.global_transform(), ZONE);
            }
            if let Some(script) =
                node.try_get_script::<Platform>().filter(|it| *it.kind == PlatformKind::Shuttle)
            {
                let axes = [node.side_vector(), node.up_vector(), node.look_vector()]
                    .map(|it| to_core(it).normalize_or_zero());
                let end = position
                    + axes
                        .into_iter()
                        .zip(script.travel.iter())
                        .map(|(axis, &by)| axis * f64::from(by))
                        .sum::<DVec3>();
                self.path([position, end], TRAVEL);
                self.ring(end, 0.3, TRAVEL);
            }
        }
    }

    /// The capsule at a place, and each jump from it. One that falls short is red.
    pub fn jumps(&mut self, at: Placement, arcs: &[Arc], tuning: &Tuning) {
        let (radius, height) = (tuning.capsule_radius, tuning.capsule_height);
        for way in [at.yaw, at.yaw + 90.0].map(|yaw| level(heading(yaw))) {
            let outline = (0..=24).map(|step| {
                let (up, out) = (15.0 * f64::from(step) + 7.5).to_radians().sin_cos();
                at.feet
                    + way * out * radius
                    + DVec3::Y * (up * radius + if up > 0.0 { height - radius } else { radius })
            });
            self.path(outline, STATION);
        }
        [radius, height - radius]
            .into_iter()
            .for_each(|up| self.ring(at.feet + DVec3::Y * up, radius, STATION));
        for arc in arcs {
            let (own, lane) = match (arc.technique, arc.leap) {
                (Technique::Tap, _) => (Color::opaque(0, 200, 200), 0.6),
                (Technique::AirJumps, _) => (Color::opaque(255, 130, 0), -0.6),
                (_, Leap::Walk) => (Color::opaque(0, 170, 70), 0.3),
                (_, Leap::Sprint) => (Color::opaque(0, 90, 255), 0.0),
                (_, Leap::LateSprint) => (Color::opaque(255, 215, 0), -0.3),
            };
            // Side by side, so that none hides another.
            let aside = level(heading(at.yaw + 90.0)) * lane;
            for thickness in [0.0, 0.012, 0.024] {
                self.path(arc.path.iter().map(|&point| point + aside + DVec3::Y * thickness), own);
            }
            for &point in &arc.air_jumps {
                self.ring(point + aside, 0.1, own);
            }
            if let Some(landing) = arc.landing.map(|point| point + aside) {
                [0.08, 0.1, 0.12, 0.14]
                    .into_iter()
                    .for_each(|size| self.ring(landing, size, if arc.falls { SHORT } else { own }));
            }
        }
    }

    /// A ring with an arrow out of it.
    fn footprint(&mut self, at: Placement, radius: f64, colour: Color) {
        let out = |turn: f64, by: f64| at.feet + level(heading(at.yaw + turn)) * by;
        self.ring(at.feet, radius, colour);
        self.path([out(40.0, radius), out(0.0, 2.5 * radius), out(-40.0, radius)], colour);
    }

    fn ring(&mut self, centre: DVec3, radius: f64, colour: Color) {
        self.path(
            (0..=24).map(|step| centre + level(heading(15.0 * f64::from(step))) * radius),
            colour,
        );
    }

    /// It is lifted a little, so that it shows on a floor.
    fn path(&mut self, points: impl IntoIterator<Item = DVec3>, color: Color) {
        let lifted = |point: DVec3| Vector3::from((point + DVec3::Y * 0.02).as_vec3().to_array());
        let points: Vec<_> = points.into_iter().map(lifted).collect();
        points
            .windows(2)
            .for_each(|pair| self.0.add_line(Line { begin: pair[0], end: pair[1], color }));
    }
}
