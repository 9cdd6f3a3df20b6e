//! Placing prefabs, signs and stations. A section's entrance is its origin, and it runs along +Z.

use footwork::{
    Platform, PlatformKind, SceneReader, Sign, Station, StationKind, SurfaceKind, SurfacePatch,
};
use fyrox::{
    asset::{Resource, TypedResourceData},
    core::{
        algebra::{UnitQuaternion, Vector3},
        color::Color,
        pool::Handle,
    },
    graph::SceneGraph,
    resource::model::ModelResourceExtension,
    scene::{
        Scene,
        base::BaseBuilder,
        mesh::{Mesh, surface::SurfaceBuilder},
        node::Node,
        pivot::PivotBuilder,
    },
};

use crate::{
    hints,
    prefabs::{LADDER_SIZE, WATER_SIZE},
};

pub type At = [f32; 3];

/// Where a lane's station stands, and where its obstacle starts: a run-up of 10 m.
pub const START: f32 = 1.0;
pub const OBSTACLE: f32 = START + 10.0;

/// Floors stand this high on the ground round them.
pub const PLINTH: f32 = 0.15;

pub const LIGHT_INK: Color = Color::opaque(255, 255, 250);
pub const DARK_INK: Color = Color::opaque(44, 52, 64);

pub fn bare_scene() -> Scene {
    let mut scene = Scene::new();
    scene.set_skybox(None);
    scene
}

pub fn turned(yaw: f32) -> UnitQuaternion<f32> {
    UnitQuaternion::from_axis_angle(&Vector3::y_axis(), yaw.to_radians())
}

/// A name for a node that says `text`. What is filled in later is no part of it.
fn named(kind: &str, text: &str) -> String {
    let words = text.lines().next().filter(|line| !line.contains('{'));
    words.map_or(kind.to_owned(), |words| format!("{kind} {words}"))
}

pub struct Kit<'a> {
    pub scene: Scene,
    reader: &'a SceneReader,
    /// The group that new nodes go in.
    parent: Handle<Node>,
}

impl<'a> Kit<'a> {
    pub fn new(reader: &'a SceneReader) -> Self {
        let scene = bare_scene();
        Self { parent: scene.graph.root(), scene, reader }
    }

    /// Builds inside a new group, whose place and yaw everything in it is relative to.
    pub fn group(
        &mut self,
        name: &str,
        at: At,
        yaw: f32,
        build: impl FnOnce(&mut Self),
    ) -> Handle<Node> {
        let group = PivotBuilder::new(BaseBuilder::new()).build(&mut self.scene.graph).to_base();
        self.adopt(group, name, at, turned(yaw));
        self.inside(group, build);
        group
    }

    /// Builds under a node that is there already.
    pub fn inside(&mut self, node: Handle<Node>, build: impl FnOnce(&mut Self)) {
        let outer = std::mem::replace(&mut self.parent, node);
        build(self);
        self.parent = outer;
    }

    fn adopt(&mut self, handle: Handle<Node>, name: &str, at: At, rotation: UnitQuaternion<f32>) {
        self.scene.graph.link_nodes(handle, self.parent);
        let node = &mut self.scene.graph[handle];
        node.set_name(name);
        node.set_position(at.into());
        node.set_rotation(rotation);
    }

    /// The resource at `data/{file}`.
    pub fn request<T: TypedResourceData>(&self, file: &str) -> Resource<T> {
        self.reader.resources().request(format!("data/{file}"))
    }

    /// An instance of `data/{file}.rgs`.
    pub fn place(&mut self, file: &str, name: &str, at: At, yaw: f32) -> Handle<Node> {
        let prefab = self.reader.prefab(format!("data/{file}.rgs").as_ref());
        let instance =
            prefab.unwrap_or_else(|error| panic!("{error}")).instantiate(&mut self.scene);
        self.adopt(instance, name, at, turned(yaw));
        instance
    }

    /// A prefab at a size, in a material.
    pub fn piece(
        &mut self,
        prefab: &str,
        name: &str,
        at: At,
        size: At,
        yaw: f32,
        material: &str,
    ) -> Handle<Node> {
        let instance = self.place(&format!("prefabs/{prefab}"), name, at, yaw);
        self.scene.graph[instance].set_scale(size.into());
        let material = self.request(&format!("materials/{material}.material"));
        let mesh = self.scene.graph.find_handle(instance, &mut |node| node.is_mesh());
        if let Some(mesh) = self.scene.graph[mesh].cast_mut::<Mesh>() {
            let surface = SurfaceBuilder::new(mesh.surfaces()[0].data()).with_material(material);
            mesh.set_surfaces(vec![surface.build()]);
        }
        instance
    }

    /// A prefab that fills the box between two corners.
    fn fill(
        &mut self,
        prefab: &str,
        name: &str,
        corners: [At; 2],
        yaw: f32,
        material: &str,
    ) -> Handle<Node> {
        let [from, to] = corners.map(Vector3::from);
        let mut size = (to - from).abs();
        if yaw.abs() == 90.0 {
            size.swap_rows(0, 2);
        }
        self.piece(prefab, name, ((from + to) / 2.0).into(), size.into(), yaw, material)
    }

    pub fn block(&mut self, name: &str, from: At, to: At, material: &str) -> Handle<Node> {
        self.fill("block", name, [from, to], 0.0, material)
    }

    /// A ramp that rises the way `yaw` faces, which is a multiple of 90.
    pub fn ramp(&mut self, name: &str, from: At, to: At, yaw: f32, material: &str) {
        self.fill("ramp", name, [from, to], yaw, material);
    }

    /// Paint on a floor at height `y`, between two corners given as (x, z).
    pub fn stripe(&mut self, name: &str, from: [f32; 2], to: [f32; 2], y: f32, material: &str) {
        self.fill(
            "stripe",
            name,
            [[from[0], y - 0.02, from[1]], [to[0], y + 0.004, to[1]]],
            0.0,
            material,
        );
    }

    fn sign(
        &mut self,
        text: &str,
        at: At,
        rotation: UnitQuaternion<f32>,
        size: f32,
        ink: Color,
    ) -> Handle<Node> {
        let sign =
            self.scene.graph.add_node(Node::new(Sign::new(BaseBuilder::new(), text, size, ink)));
        self.adopt(sign, &named("Sign", text), at, rotation);
        sign
    }

    /// Upright lettering, for someone who faces `yaw`.
    pub fn lettering(&mut self, text: &str, at: At, yaw: f32, size: f32, ink: Color) {
        self.sign(text, at, turned(yaw), size, ink);
    }

    /// Lettering on a floor, for someone who faces `yaw`.
    pub fn floor_lettering(&mut self, text: &str, at: At, yaw: f32, size: f32, ink: Color) {
        let lying =
            turned(yaw) * UnitQuaternion::from_axis_angle(&Vector3::x_axis(), 90_f32.to_radians());
        let sign = self.sign(text, [at[0], at[1] + 0.006, at[2]], lying, size, ink);
        // Drawn out, as on a road, to read from a low angle.
        self.scene.graph[sign].set_scale_xyz(1.0, 1.6, 1.0);
    }

    /// A gate over a lane, clear of any jump, with a size and a note on both sides.
    pub fn gate(&mut self, title: &str, note: &str, foot: At, material: &str) {
        self.group(&named("Gate", title), foot, 0.0, |kit| {
            kit.block("Left post", [1.8, 0.0, -0.05], [1.9, 3.2, 0.05], "board");
            kit.block("Right post", [-1.9, 0.0, -0.05], [-1.8, 3.2, 0.05], "board");
            kit.block("Panel", [-1.9, 3.2, -0.05], [1.9, 4.2, 0.05], "board");
            kit.block("Band", [-1.9, 4.2, -0.05], [1.9, 4.32, 0.05], material);
            for (z, yaw) in [(-0.055, 0.0), (0.055, 180.0)] {
                kit.lettering(title, [0.0, 3.86, z], yaw, 0.62, LIGHT_INK);
                kit.lettering(note, [0.0, 3.41, z], yaw, 0.3, LIGHT_INK);
            }
        });
    }

    /// A section's teleport stop, its threshold, and its totem, which stands at (x, z).
    pub fn entrance(
        &mut self,
        title: &str,
        note: &str,
        half_width: f32,
        totem: [f32; 2],
        material: &str,
    ) {
        self.station(title, StationKind::Section, [0.0, 0.0, -5.0], 0.0, &[]);
        self.group("Entrance", [0.0; 3], 0.0, |kit| {
            kit.stripe("Threshold", [-half_width, -0.5], [half_width, 0.0], 0.0, material);
            kit.group("Totem", [totem[0], 0.0, totem[1]], 0.0, |kit| {
                kit.block("Plinth", [-1.6, -PLINTH, -0.2], [1.6, 0.9, 0.2], material);
                kit.block("Panel", [-1.6, 0.9, -0.2], [1.6, 2.5, 0.2], "board");
                let height = (6.4 / title.len() as f32).min(0.62);
                for (z, yaw) in [(-0.205, 0.0), (0.205, 180.0)] {
                    kit.lettering(title, [0.0, 1.98, z], yaw, height, LIGHT_INK);
                    kit.lettering(note, [0.0, 1.33, z], yaw, 0.22, LIGHT_INK);
                }
            });
            kit.floor_lettering(&title.to_uppercase(), [0.0, 0.0, -1.3], 0.0, 1.1, DARK_INK);
        });
    }

    pub fn floor(&mut self, half_width: f32, depth: f32) {
        self.block("Floor", [-half_width, -PLINTH, 0.0], [half_width, 0.0, depth], "floor");
    }

    /// A start line and a size, painted at the head of a lane.
    pub fn lane_mark(&mut self, text: &str, material: &str) {
        self.stripe("Start line", [-1.5, START - 0.06], [1.5, START + 0.06], 0.0, material);
        self.floor_lettering(text, [0.0, 0.0, START + 1.6], 0.0, 1.0, DARK_INK);
    }

    /// A station, with a route given in the same space as its own place.
    pub fn station(
        &mut self,
        label: &str,
        kind: StationKind,
        at: At,
        yaw: f32,
        route: &[At],
    ) -> Handle<Node> {
        let station = self.group(&format!("Station {label}"), at, yaw, |kit| {
            for (i, &point) in route.iter().enumerate() {
                let local = turned(-yaw) * (Vector3::from(point) - Vector3::from(at));
                kit.group(&format!("Point {}", i + 1), local.into(), 0.0, |_| {});
            }
        });
        let mut script = Station::default();
        *script.label = label.to_owned();
        *script.kind = kind;
        if kind == StationKind::Section {
            *script.hint = hints::of_section(label).to_owned();
        }
        self.scene.graph[station].add_script(script);
        station
    }

    /// Gives the start of a course, or a checkpoint, its par time and its hint.
    pub fn time(&mut self, station: Handle<Node>, par: f32, hint: &str) {
        if let Some(script) = self.scene.graph[station].try_get_script_mut::<Station>() {
            (*script.par, *script.hint) = (par, hint.to_owned());
        }
    }

    /// Makes a node a moving platform. `seconds` is a shuttle's time for one way.
    pub fn moves(&mut self, node: Handle<Node>, kind: PlatformKind, travel: At, seconds: f32) {
        let mut script = Platform::default();
        (*script.kind, *script.travel, *script.seconds) = (kind, travel.into(), seconds);
        self.scene.graph[node].add_script(script);
    }

    /// Makes the colliders below a node mud or ice, with the effects in `data/surfaces/{file}.ground`.
    pub fn surface(&mut self, node: Handle<Node>, kind: SurfaceKind, file: &str) {
        let mut script = SurfacePatch::default();
        *script.surface = kind;
        *script.effects = Some(self.request(&format!("surfaces/{file}.ground")));
        self.scene.graph[node].add_script(script);
    }

    /// Builds inside a group whose colliders can all be wall-run.
    pub fn runnable(&mut self, build: impl FnOnce(&mut Self)) {
        let group = self.group("Runnable", [0.0; 3], 0.0, build);
        let mut script = SurfacePatch::default();
        *script.wall_run = true;
        self.scene.graph[group].add_script(script);
    }

    /// A ladder from `foot` up a wall, for someone who faces `yaw`.
    pub fn ladder(&mut self, name: &str, foot: At, height: f32, yaw: f32) {
        let ladder = self.place("prefabs/ladder", name, foot, yaw);
        self.scene.graph[ladder].set_scale_xyz(1.0, height / LADDER_SIZE[1], 1.0);
    }

    /// Water that fills the box between its lowest corner and its highest.
    pub fn water(&mut self, min: At, max: At) {
        let water =
            self.place("prefabs/water", "Water", [(min[0] + max[0]) / 2.0, min[1], max[2]], 0.0);
        let size = Vector3::from(max) - Vector3::from(min);
        self.scene.graph[water].set_scale(size.component_div(&Vector3::from(WATER_SIZE)));
    }
}
