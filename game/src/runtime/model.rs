//! A character's skinned model: its bones, and how much of it the camera draws.

use footwork_core::{
    animation::{Bone, Figure, PerBone, Rig, Visible},
    files::FileError,
    glam::DVec3,
};
use fyrox::{
    asset::Resource,
    core::pool::Handle,
    graph::SceneGraph,
    material::{Material, shader::Shader},
    renderer::is_shadow_pass,
    scene::{
        animation::AnimationPlayer,
        base::BaseBuilder,
        graph::Graph,
        mesh::{Mesh, surface::Surface},
        node::Node,
        pivot::PivotBuilder,
    },
};

use crate::convert::{set_world_pose, to_engine};

/// One mesh, and the surfaces that it has in each case.
struct Skin {
    mesh: Handle<Mesh>,
    whole: Vec<Surface>,
    headless: Vec<Surface>,
    shadow: Vec<Surface>,
}

pub(super) struct Model {
    root: Handle<Node>,
    bones: PerBone<Option<Handle<Node>>>,
    /// A node of no size at the neck. Whatever is skinned to it disappears.
    stump: Handle<Node>,
    skins: Vec<Skin>,
    shown: Visible,
}

impl Model {
    /// Finds the rig's bones under `root`, and takes them over from any animation player there.
    pub fn bind(graph: &mut Graph, root: Handle<Node>, rig: &Rig) -> Result<Self, FileError> {
        let nodes: Vec<_> = graph.traverse_handle_iter(root).collect();
        let mut bones = PerBone::<Option<_>>::default();
        for (bone, name) in
            Bone::ALL.into_iter().filter_map(|bone| Some((bone, rig.bone_name(bone)?)))
        {
            let Some((found, _)) = graph.find_by_name(root, name) else {
                let names: Vec<_> = nodes.iter().map(|&node| graph[node].name()).collect();
                let cause = format!(
                    "is the rig's model, but the Animation script's `model` is not an instance of it: there is no bone `{name}` among {}",
                    names.join(", ")
                );
                return Err(FileError::new(rig.model(), cause));
            };
            bones[bone] = Some(found);
        }

        let neck = bones[Bone::Neck].or(bones[Bone::Head]).unwrap_or(root);
        let head: Vec<_> = graph.traverse_handle_iter(neck).collect();
        let stump: Handle<Node> =
            PivotBuilder::new(BaseBuilder::new().with_name("Stump")).build(graph).to_base();
        graph[stump].set_scale(to_engine(DVec3::ZERO));
        graph.link_nodes(stump, neck);

        let mut skins = Vec::new();
        for node in nodes {
            if let Some(player) = graph[node].cast_mut::<AnimationPlayer>() {
                player.set_auto_apply(false);
            }
            if let Some(mesh) = graph[node].cast_mut::<Mesh>() {
                // A skinned mesh's bounds do not follow its bones.
                mesh.set_frustum_culling(false);
                skins.push(Skin::of(mesh, &head, stump));
            }
        }
        Ok(Self { root, bones, stump, skins, shown: Visible::Whole })
    }

    /// Leaves the meshes as they were found.
    pub fn release(mut self, graph: &mut Graph) {
        self.show(graph, Visible::Whole);
        if graph.is_valid_handle(self.stump) {
            graph.remove_node(self.stump);
        }
    }

    pub fn pose(&self, graph: &mut Graph, rig: &Rig, figure: &Figure) {
        let Ok(root) = graph.try_get_node_mut(self.root) else { return };
        root.set_scale(to_engine(DVec3::splat(rig.scale_for(figure))));
        graph.update_hierarchical_data_for_descendants(self.root);
        for bone in Bone::ALL {
            if let Some(node) = self.bones[bone].filter(|&node| graph.is_valid_handle(node)) {
                set_world_pose(graph, node, rig.bone_pose(figure, bone));
                graph.update_hierarchical_data_for_descendants(node);
            }
        }
    }

    pub fn show(&mut self, graph: &mut Graph, visible: Visible) {
        if std::mem::replace(&mut self.shown, visible) == visible {
            return;
        }
        for skin in &self.skins {
            let Ok(mesh) = graph.try_get_mut(skin.mesh) else { continue };
            mesh.set_surfaces(match visible {
                Visible::Whole => skin.whole.clone(),
                Visible::Headless => [&skin.headless[..], &skin.shadow].concat(),
                Visible::ShadowOnly => skin.shadow.clone(),
            });
        }
    }
}

impl Skin {
    /// `head` is the nodes from the neck up.
    fn of(mesh: &Mesh, head: &[Handle<Node>], stump: Handle<Node>) -> Self {
        let beheaded = |surface: &Surface| {
            let mut surface = surface.clone();
            surface
                .bones
                .iter_mut()
                .filter(|bone| head.contains(bone))
                .for_each(|bone| *bone = stump);
            surface
        };
        let whole = mesh.surfaces().to_vec();
        Self {
            mesh: mesh.handle().to_variant(),
            headless: whole
                .iter()
                .filter(|_| !head.contains(&mesh.handle()))
                .map(beheaded)
                .collect(),
            shadow: whole.iter().filter_map(shadow_of).collect(),
            whole,
        }
    }
}

/// The surface, drawn only into shadow maps. A camera's mask will not do, as it hides shadows too.
fn shadow_of(surface: &Surface) -> Option<Surface> {
    let material = surface.material().state().data()?.clone();
    let mut definition = material.shader().state().data()?.definition.clone();
    let seen = definition.passes.extract_if(.., |pass| !is_shadow_pass(&pass.name));
    definition.disabled_passes.extend(seen.map(|pass| pass.name));
    let mut shadow = Material::from_shader(Resource::new_embedded(Shader {
        definition,
        cache_index: Default::default(),
    }));
    // A texture may have holes, which the shadow has too.
    material
        .bindings()
        .iter()
        .for_each(|(name, binding)| shadow.bind(name.clone(), binding.clone()));
    let mut surface = surface.clone();
    surface.set_material(Resource::new_embedded(shadow));
    Some(surface)
}
