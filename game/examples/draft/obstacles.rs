//! The prefabs that a designer drags in: each stands on its origin, runs along +Z, and can be scaled.

use footwork::{
    CameraVolume, GapClaim, Marker, Platform, SceneReader, StationKind, SurfaceKind, SurfacePatch,
};
use fyrox::{core::pool::Handle, graph::SceneGraph, scene::node::Node};

use crate::{
    Drafted, draft_scene,
    kit::{DARK_INK, Kit, LIGHT_INK},
};

type Build = fn(&mut Kit);

const OBSTACLES: [(&str, Build); 11] = [
    ("stairs", stairs),
    ("slope", slope),
    ("gap", gap),
    ("doorway", doorway),
    ("runnable_wall", runnable_wall),
    ("surface_patch", surface_patch),
    ("platform", platform),
    ("camera_volume", camera_volume),
    ("station", |kit| {
        kit.station("new", StationKind::Checkpoint, [0.0; 3], 0.0, &[[0.0, 0.0, 5.0]]);
    }),
    ("marker", |kit| {
        let root = root(kit);
        kit.scene.graph[root].add_script(Marker::default());
    }),
    ("sign", |kit| kit.lettering("{width} × {height} × {length} cm", [0.0; 3], 0.0, 0.4, DARK_INK)),
];

pub fn draft(reader: &SceneReader) -> Drafted {
    OBSTACLES.into_iter().try_for_each(|(name, build)| {
        draft_scene(reader, &format!("data/prefabs/{name}.rgs"), || {
            let mut kit = Kit::new(reader);
            build(&mut kit);
            Ok(kit.scene)
        })
    })
}

/// Scripts go here, so that they are on the node that a scene places.
fn root(kit: &Kit) -> Handle<Node> {
    kit.scene.graph.root()
}

fn stairs(kit: &mut Kit) {
    for step in 1..=8_u16 {
        let (near, top) = (0.5 * f32::from(step - 1), 0.2 * f32::from(step));
        let far = near + if step == 8 { 3.0 } else { 0.5 };
        kit.block(&format!("Step {step}"), [-1.5, 0.0, near], [1.5, top, far], "stairs");
    }
    kit.floor_lettering("{riser} cm", [0.0, 0.0, -1.0], 0.0, 0.8, DARK_INK);
    kit.station("new", StationKind::Stairs, [0.0, 0.0, -4.0], 0.0, &[[0.0, 1.6, 5.0]]);
}

fn slope(kit: &mut Kit) {
    kit.ramp("Up", [-1.5, 0.0, 0.0], [1.5, 1.5, 4.0], 0.0, "slopes");
    kit.block("Top", [-1.5, 0.0, 4.0], [1.5, 1.5, 8.0], "wall");
    kit.floor_lettering("{slope}°", [0.0, 0.0, -1.0], 0.0, 0.8, DARK_INK);
    let route = [[0.0; 3], [0.0, 1.5, 4.0], [0.0, 1.5, 6.0]];
    kit.station("new", StationKind::WalkableSlope, [0.0, 0.0, -4.0], 0.0, &route);
}

fn gap(kit: &mut Kit) {
    kit.ramp("Way up", [-2.0, 0.0, 0.0], [2.0, 1.0, 3.0], 0.0, "wall");
    kit.block("Near deck", [-2.0, 0.0, 3.0], [2.0, 1.0, 10.0], "gaps");
    kit.block("Far deck", [-2.0, 0.0, 12.0], [2.0, 1.0, 18.0], "gaps");
    kit.floor_lettering("{gap} cm", [0.0, 1.0, 8.5], 0.0, 0.9, LIGHT_INK);
    let kind = StationKind::Gap { walk: GapClaim::Unclaimed, sprint: GapClaim::Makes };
    kit.station("new", kind, [0.0, 1.0, 4.0], 0.0, &[[0.0, 1.0, 16.0]]);
}

fn doorway(kit: &mut Kit) {
    kit.block("Left wall", [0.55, 0.0, 0.0], [2.0, 3.2, 0.4], "doorways");
    kit.block("Right wall", [-2.0, 0.0, 0.0], [-0.55, 3.2, 0.4], "doorways");
    kit.block("Lintel", [-0.55, 2.2, 0.0], [0.55, 3.2, 0.4], "doorways");
    for (z, yaw) in [(-0.005, 0.0), (0.405, 180.0)] {
        kit.lettering("{door_width} × {door_height} cm", [0.0, 2.7, z], yaw, 0.42, DARK_INK);
    }
    kit.station("new", StationKind::TightDoorway, [0.0, 0.0, -4.0], 0.0, &[[0.0, 0.0, 3.0]]);
}

/// A block with its own size on it: on its left side, or on its top.
fn sized(kit: &mut Kit, size: [f32; 3], material: &str, text: &str) {
    let [width, height, length] = size;
    let block =
        kit.block("Block", [-width / 2.0, 0.0, 0.0], [width / 2.0, height, length], material);
    kit.inside(block, |kit| match height > width {
        true => kit.lettering(text, [0.5 + 0.005 / width, 0.0, 0.0], -90.0, 0.6, LIGHT_INK),
        false => kit.floor_lettering(text, [0.0, 0.5 + 0.005 / height, 0.0], 0.0, 0.4, LIGHT_INK),
    });
}

fn runnable_wall(kit: &mut Kit) {
    sized(kit, [0.5, 4.0, 12.0], "runnable", "{length} × {height} cm");
    let (root, mut script) = (root(kit), SurfacePatch::default());
    *script.wall_run = true;
    kit.scene.graph[root].add_script(script);
}

fn surface_patch(kit: &mut Kit) {
    sized(kit, [4.0, 0.04, 4.0], "mud", "{width} × {length} cm");
    let (root, mut script) = (root(kit), SurfacePatch::default());
    *script.surface = SurfaceKind::Mud;
    kit.scene.graph[root].add_script(script);
}

fn platform(kit: &mut Kit) {
    sized(kit, [3.0, 0.2, 3.0], "trouble", "{width} × {length} cm");
    let root = root(kit);
    kit.scene.graph[root].add_script(Platform::default());
}

fn camera_volume(kit: &mut Kit) {
    let volume = kit.group("Volume", [0.0, 2.0, 0.0], 0.0, |_| {});
    let mut script = CameraVolume::default();
    *script.preset = Some(kit.request("cameras/vista.camera"));
    kit.scene.graph[volume].set_scale_xyz(6.0, 4.0, 6.0);
    kit.scene.graph[volume].add_script(script);
}
