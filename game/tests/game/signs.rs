//! Every number on a sign in the gym, against the obstacle that the sign stands at.
//!
//! The game fills some signs in by probing the collision world along a station's route. This test
//! measures another way, from the scene's named pieces, and covers the signs that are typed too.

use std::collections::BTreeSet;

use footwork::{Sign, Water};
use footwork_controller::movement::Tuning;
use fyrox::{
    core::algebra::{Matrix4, Point3, Vector3},
    graph::SceneGraph,
    scene::{
        graph::Graph,
        mesh::{
            Mesh,
            buffer::{VertexAttributeUsage, VertexReadTrait, VertexViewRef},
        },
        node::Node,
    },
};

use crate::play::Play;

/// A group of nodes, measured in centimetres along its own axes. Its run goes along Z.
#[derive(Clone, Copy)]
struct Group<'a> {
    graph: &'a Graph,
    node: &'a Node,
}

/// The box round a piece.
#[derive(Clone, Copy)]
struct Piece {
    min: Vector3<f32>,
    max: Vector3<f32>,
}

impl Piece {
    fn size(self) -> Vector3<f32> {
        self.max - self.min
    }

    fn incline(self) -> f32 {
        self.size().y.atan2(self.size().z).to_degrees()
    }
}

impl<'a> Group<'a> {
    fn parent(self) -> Option<Self> {
        Some(Self { node: self.graph.try_get_node(self.node.parent()).ok()?, ..self })
    }

    /// The nodes below it whose names start with `name`, in the order of the editor's tree.
    fn all(self, name: &str) -> Vec<Self> {
        let mut found = Vec::new();
        for &child in self.node.children() {
            let child = Self { node: &self.graph[child], ..self };
            found.extend(child.node.name().starts_with(name).then_some(child));
            found.extend(child.all(name));
        }
        found
    }

    fn to_own_space(self, other: Self) -> Matrix4<f32> {
        self.node.global_transform().try_inverse().unwrap() * other.node.global_transform()
    }

    /// Every piece is a shape that fills a unit cube, scaled.
    fn pieces(self, name: &str) -> Vec<Piece> {
        let measure = |piece| {
            let [a, b] = [-0.5, 0.5].map(|it| {
                self.to_own_space(piece).transform_point(&Point3::new(it, it, it)).coords * 100.0
            });
            Piece { min: a.inf(&b), max: a.sup(&b) }
        };
        self.all(name).into_iter().map(measure).collect()
    }

    #[track_caller]
    fn piece(self, name: &str) -> Piece {
        *self.pieces(name).first().unwrap_or_else(|| panic!("no {name} in {}", self.node.name()))
    }

    /// The room between two pieces that stand side by side.
    fn between(self, left: &str, right: &str) -> f32 {
        self.piece(left).min.x - self.piece(right).max.x
    }

    fn origin_of(self, other: Self) -> Vector3<f32> {
        self.to_own_space(other).column(3).xyz() * 100.0
    }

    /// The angle at the tip of a wedge, whose two walls are each turned by half of it.
    fn wedge(self, name: &str) -> f32 {
        let [left, right] = [0, 1].map(|side| self.all(name)[side].node.look_vector());
        left.angle(&right).to_degrees()
    }

    /// The least distance along X between two different vertices of its mesh.
    fn shortest_edge_from_above(self) -> f32 {
        let mesh = self.all("").into_iter().find_map(|it| it.node.cast::<Mesh>()).unwrap();
        let data = mesh.surfaces()[0].data();
        let x =
            |vertex: VertexViewRef| vertex.read_3_f32(VertexAttributeUsage::Position).unwrap().x;
        let xs: Vec<_> = data.data_ref().vertex_buffer.iter().map(x).collect();
        let distances = xs.iter().map(|x| 100.0 * (x - xs[0]).abs());
        distances.filter(|&apart| apart > 0.1).fold(f32::MAX, f32::min)
    }
}

/// What the numbers on a sign should be, in order, if `group` is the obstacle that it is about.
fn measure(group: Group, text: &str, tuning: &Tuning) -> Option<Vec<f32>> {
    let metres = |centimetres: f32| centimetres / 100.0;
    let section = || group.parent().unwrap();
    Some(match group.node.name().split(' ').collect::<Vec<_>>()[..] {
        ["Riser", _] if section().node.name() == "Stairs" => vec![group.piece("Up 1").max.y],
        ["Riser", _] => vec![group.all("Step 1")[0].node.local_transform().scale().y * 100.0],
        ["Stairs"] => {
            let steps = (group.pieces("Up").len() / 4 + 1) as f32;
            vec![steps, steps, group.piece("Up").size().z]
        }
        ["Spirals"] => {
            let flight = group.all("Riser")[0];
            let (steps, radius) = (flight.all("Step"), flight.origin_of(flight.all("Column")[0]).x);
            let turn = steps[0].node.look_vector().angle(&steps[1].node.look_vector());
            vec![steps.len() as f32 + 1.0, turn * radius, metres(radius)]
        }
        ["Slope", _] => vec![group.piece("Up").incline()],
        ["Slopes"] => {
            let steepest = group.pieces("Up").into_iter().map(Piece::incline).fold(0.0, f32::max);
            vec![tuning.walkable_angle as f32, steepest]
        }
        ["Gap", _] => {
            let edge = section().origin_of(group).z + group.piece("Deck").max.z;
            let platforms = [section().pieces("Deck"), section().pieces("Last deck")].concat();
            let starts = platforms.into_iter().map(|platform| platform.min.z - edge);
            vec![starts.filter(|&gap| gap > 0.0).reduce(f32::min)?]
        }
        ["Ledge", _] => vec![group.piece("Deck").size().y],
        ["Doorway", ..] => {
            vec![group.between("Left wall", "Right wall"), group.piece("Lintel").min.y]
        }
        ["Doorways"] => {
            vec![200.0 * tuning.capsule_radius as f32, 100.0 * tuning.capsule_height as f32]
        }
        ["Beams"] => {
            let beam = group.piece("Beam");
            let (width, length) = (beam.size().x, metres(beam.size().z));
            match (text.contains("cm"), text.contains("long")) {
                (true, true) => vec![width, length, beam.max.y],
                (true, false) => vec![width],
                (false, _) => vec![length],
            }
        }
        ["Mark", _] => vec![metres(-group.origin_of(section().all("Mark 0")[0]).z)],
        ["Corridor"] => {
            let marks: Vec<_> =
                group.all("Mark").into_iter().map(|it| group.origin_of(it).z).collect();
            let mud = group.piece("Mud").min.z;
            [marks.last()?, &marks[1], &mud].map(|z| metres(z - marks[0])).to_vec()
        }
        ["Arena"] => vec![metres(group.all("Circle")[0].piece("Floor").size().x)],
        ["Wedges"] => vec![group.wedge("Sharp corner"), group.wedge("Square corner")],
        ["Ceiling", _] | ["Ceilings"] => {
            group.pieces("Roof").into_iter().map(|it| it.min.y).collect()
        }
        ["Rough"] => vec![group.all("Rough ground")[0].shortest_edge_from_above()],
        ["Tower", _] => vec![group.pieces("Tower").last()?.max.y],
        ["Pool"] => {
            let water = group.all("Water").into_iter().find(|it| it.node.has_script::<Water>())?;
            let surface = group.to_own_space(water).transform_point(&Point3::new(0.0, 0.5, 0.0)).y;
            let edge = group.piece("Near deck").max.y - 100.0 * surface;
            vec![if text.contains("deep") { 100.0 * surface } else { edge }]
        }
        ["Dash"] => vec![group.between("Left wall", "Right wall")],
        ["Lip"] => vec![group.piece("Wall").min.x - group.piece("Thicker wall").min.x],
        ["Wall", _, "cm"] => vec![group.between("Left", "Right")],
        ["Lane", "beam"] => {
            vec![group.piece(if text.contains("look down") { "Roof" } else { "Beam" }).min.y]
        }
        _ => return None,
    })
}

fn numbers(text: &str) -> Vec<f32> {
    let text = text.to_lowercase().replace("ten ", "10 ").replace("twelve ", "12 ");
    // A key's name is no measurement, and nor is a checkpoint's number.
    let text = if text.starts_with("checkpoint") { String::new() } else { text.replace("f3", "") };
    let words = text.split(|letter: char| !letter.is_ascii_digit() && letter != '.');
    words.filter_map(|word| word.trim_end_matches('.').parse().ok()).collect()
}

#[test]
fn every_number_on_a_sign_is_the_size_of_its_obstacle() {
    let mut play = Play::gym();
    play.run(0.1);
    let (graph, tuning) = (&play.scene.graph, Tuning::default());
    let (mut wrong, mut count) = (BTreeSet::new(), 0);
    for node in graph.linear_iter() {
        let Some(says) = node.cast::<Sign>().map(Sign::says) else { continue };
        let groups =
            || std::iter::successors(Some(Group { graph, node }), |it| it.parent()).skip(1);
        // The metrics board is about the tuning, and has a test of its own.
        if groups().any(|it| it.node.name() == "Metrics board")
            || numbers(says).is_empty() && !says.contains('?')
        {
            continue;
        }
        count += 1;
        let real = groups().find_map(|group| measure(group, says, &tuning));
        let agrees = |real: &Vec<f32>| {
            real.len() == numbers(says).len()
                && real
                    .iter()
                    .zip(numbers(says))
                    .all(|(real, said)| (real - said).abs() < 0.01 * said.max(1.0))
        };
        if !real.as_ref().is_some_and(agrees) {
            let path: Vec<_> = groups().map(|it| it.node.name()).collect();
            wrong.insert(format!("{says:?} in {path:?} measures {real:?}"));
        }
    }
    assert!(wrong.is_empty() && count > 80, "of {count} signs: {wrong:#?}");
}
