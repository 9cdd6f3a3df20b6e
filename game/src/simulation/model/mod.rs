//! A character's skinned model: its bones, and how much of it the camera draws.

mod bones;

pub(super) use bones::BoneNodes;
use footwork_animation::{Bone, Rig, SkeletonPose, Visible};
use footwork_controller::{
    files::FileError,
    glam::{DAffine3, DVec3},
};
use fyrox::{
    asset::Resource,
    core::{color::Color, pool::Handle},
    graph::SceneGraph,
    material::{
        Material, MaterialResource,
        shader::{Shader, ShaderDefinition},
    },
    renderer::is_shadow_pass,
    scene::{
        collider::BitMask,
        graph::Graph,
        mesh::{Mesh, MeshBuilder, surface::Surface},
        node::Node,
        pivot::PivotBuilder,
    },
};

use super::{hand_over::apply_players, view_mask};
use crate::{
    Animation,
    convert::{set_world_pose, to_engine},
    helper_nodes::{edit_quietly, helper_node, is_helper, is_overridden},
    level::lineage,
    scripts::OwnSurfaces,
};

/// The property that Fyrox's own shaders tint a surface with, their alpha test, and one that dithers.
const COLOUR: &str = "diffuseColor";
const ALPHA_TEST: &str = "outColor.a < 0.5";
const DITHER: &str = "outColor.a <= fract(dot(floor(gl_FragCoord.xy), vec2(0.754878, 0.569840)))";

/// The name of the mesh that a player sees of themselves in split screen.
const OWN_VIEW: &str = "Own view";

/// That Fyrox can skin one surface to.
const MAX_BONES: usize = 255;

/// A model is taken to reach this fraction of its size beyond its joints.
const BOUNDS_MARGIN: f64 = 0.4;

/// And at least this many metres, since a head can be half of a character.
const MIN_MARGIN: f64 = 1.0;

/// One mesh, and the surfaces that it has in each case.
struct Skin {
    mesh: Handle<Mesh>,
    own_mask: BitMask,
    /// In split screen, the mesh that its own player sees, while the others see `mesh`.
    own_view: Option<Handle<Mesh>>,
    whole: Vec<Surface>,
    headless: Vec<Surface>,
    shadow: Vec<Surface>,
    /// A material that can fade for each of the whole surfaces, with its colour.
    fading: Vec<(MaterialResource, Color)>,
}

pub(super) struct Model {
    character: Handle<Node>,
    pub bones: BoneNodes,
    /// A node of no size at the neck. Whatever is skinned to it disappears.
    stump: Handle<Node>,
    /// Two opposite corners of a box round the pose. Fyrox culls a skinned mesh by where its bones
    /// are, so these count among them.
    corners: [Handle<Node>; 2],
    skins: Vec<Skin>,
    /// What is drawn, and whether it is faded.
    shown: (Visible, bool),
    /// The index of its player, in split screen.
    split_index: Option<usize>,
}

impl Model {
    /// Finds the rig's bones under `root`, and takes them over from any animation player there.
    pub fn bind(
        graph: &mut Graph,
        character: Handle<Node>,
        root: Handle<Node>,
        rig: &Rig,
    ) -> Result<Self, FileError> {
        // A scene that was saved in split screen has these.
        while let Some((saved, _)) =
            graph.find(root, &mut |it| is_helper(it) && it.name() == OWN_VIEW)
        {
            let mesh = graph[saved].parent();
            graph[mesh].render_mask.set_value_silent(BitMask::all());
            graph.remove_node(saved);
        }
        let nodes: Vec<_> = graph.traverse_handle_iter(root).collect();
        let bones = BoneNodes::find(graph, root, rig)?;
        apply_players(graph, root, false);
        let neck = bones.nodes[Bone::Neck].or(bones.nodes[Bone::Head]).unwrap_or(root);
        let head: Vec<_> = graph.traverse_handle_iter(neck).collect();
        let pivot = |base| PivotBuilder::new(base).build_node();
        let stump = helper_node(graph, neck, "Stump", pivot);
        graph[stump].set_scale(to_engine(DVec3::ZERO));
        let corners = ["Corner 1", "Corner 2"].map(|name| helper_node(graph, root, name, pivot));

        let script = graph[character].try_get_script_mut::<Animation>();
        let mut saved = script.map(|it| std::mem::take(&mut it.own_surfaces)).unwrap_or_default();
        let mut skins = Vec::new();
        for node in nodes {
            if let Some(mesh) = graph[node].cast_mut::<Mesh>() {
                let handle = node.to_variant();
                let own = saved.iter().find(|it| it.mesh == handle);
                let own = own.map_or(mesh.surfaces(), |it| &it.surfaces).to_vec();
                if is_overridden(mesh, Mesh::SURFACES) && saved.iter().all(|it| it.mesh != handle) {
                    saved.push(OwnSurfaces { mesh: handle, surfaces: own.clone() });
                }
                let has_room = own.iter().all(|it| it.bones.len() + 2 <= MAX_BONES);
                mesh.set_frustum_culling(has_room);
                let mut whole = without_bones(own, &corners);
                let skinned = whole.iter_mut().filter(|it| has_room && !it.bones.is_empty());
                skinned.for_each(|surface| surface.bones.extend(corners));
                set_surfaces(mesh, whole);
                skins.push(Skin::of(mesh, &head, stump));
            }
        }
        graph[character]
            .try_get_script_mut::<Animation>()
            .into_iter()
            .for_each(|it| it.own_surfaces = saved.clone());
        let shown = (Visible::Whole, false);
        Ok(Self { character, bones, stump, corners, skins, shown, split_index: None })
    }

    /// Leaves the meshes as they were found.
    pub fn release(self, graph: &mut Graph) {
        for mut skin in self.skins {
            skin.split(graph, None);
            if let Ok(mesh) = graph.try_get_mut(skin.mesh) {
                set_surfaces(mesh, without_bones(skin.whole, &self.corners));
            }
        }
        graph[self.character]
            .try_get_script_mut::<Animation>()
            .into_iter()
            .for_each(|it| it.own_surfaces.clear());
        for node in self.corners.into_iter().chain([self.stump]) {
            if graph.is_valid_handle(node) {
                graph.remove_node(node);
            }
        }
    }

    /// Poses the bones, and updates the global transforms of the character and of all that is below it.
    pub fn pose(&self, graph: &mut Graph, rig: &Rig, pose: &SkeletonPose) {
        let (character, root) = (self.character, self.bones.root);
        if graph.is_valid_handle(root) {
            let is_below = lineage(graph, &graph[root]).any(|it| it.handle() == character);
            if !is_below {
                graph.update_hierarchical_data_for_descendants(character);
            }
            let top = if is_below { character } else { root };
            self.bones.pose(graph, top, rig, pose);
            graph.update_hierarchical_data_for_descendants(top);
            self.fit_bounds(graph, pose);
        }
    }

    /// Whether one of its meshes has nothing to draw.
    pub fn has_an_empty_mesh(&self) -> bool {
        self.skins.iter().any(|it| it.whole.is_empty())
    }

    pub fn fit_bounds(&self, graph: &mut Graph, pose: &SkeletonPose) {
        let joints = Bone::ALL.map(|bone| pose.joints.places[bone]);
        let min = joints.into_iter().fold(DVec3::INFINITY, DVec3::min);
        let max = joints.into_iter().fold(DVec3::NEG_INFINITY, DVec3::max);
        let margin = (BOUNDS_MARGIN * (max - min).max_element()).max(MIN_MARGIN * pose.scale);
        for (corner, position) in self.corners.into_iter().zip([min - margin, max + margin]) {
            if graph.is_valid_handle(corner) {
                set_world_pose(graph, corner, DAffine3::from_translation(position));
                graph.update_hierarchical_data_for_descendants(corner);
            }
        }
        for mesh in self.skins.iter().map(|skin| skin.mesh) {
            if graph.is_valid_handle(mesh) {
                graph.update_hierarchical_data_for_descendants(mesh);
            }
        }
    }

    pub fn show(
        &mut self,
        graph: &mut Graph,
        visible: Visible,
        opacity: f64,
        split_index: Option<usize>,
    ) {
        let shown = (visible, opacity < 1.0);
        let mut is_changed = std::mem::replace(&mut self.shown, shown) != shown;
        if std::mem::replace(&mut self.split_index, split_index) != split_index {
            self.skins.iter_mut().for_each(|skin| skin.split(graph, split_index));
            is_changed = true;
        }
        for skin in &self.skins {
            if opacity < 1.0 {
                for (material, colour) in &skin.fading {
                    material.data_ref().set_property(
                        COLOUR,
                        colour.with_new_alpha((f64::from(colour.a) * opacity) as u8),
                    );
                }
            }
            if let Some(mesh) =
                graph.try_get_mut(skin.own_view.unwrap_or(skin.mesh)).ok().filter(|_| is_changed)
            {
                set_surfaces(mesh, skin.surfaces(shown));
            }
        }
    }
}

impl Skin {
    /// Gives the local player with this index a mesh of their own to see, or takes it away.
    fn split(&mut self, graph: &mut Graph, index: Option<usize>) {
        if let Some(old) = self.own_view.take().filter(|&it| graph.is_valid_handle(it)) {
            graph.remove_node(old);
        }
        let Ok(mesh) = graph.try_get_mut(self.mesh) else { return };
        mesh.render_mask.set_value_silent(index.map_or(self.own_mask, view_mask::hidden_from));
        let Some(index) = index else { return };
        set_surfaces(mesh, self.whole.clone());
        let (path, casts_shadows) = (mesh.render_path(), mesh.cast_shadows());
        let own = helper_node(graph, self.mesh.to_base(), OWN_VIEW, |base| {
            let base = base.with_frustum_culling(false).with_cast_shadows(casts_shadows);
            MeshBuilder::new(base).with_render_path(path).build_node()
        });
        graph[own].render_mask.set_value_silent(view_mask::seen_only_by(index));
        graph.update_hierarchical_data_for_descendants(own);
        self.own_view = Some(own.to_variant());
    }

    fn surfaces(&self, (visible, is_faded): (Visible, bool)) -> Vec<Surface> {
        let mut seen = match visible {
            Visible::Whole if !is_faded => return self.whole.clone(),
            Visible::Whole => self.whole.clone(),
            Visible::Headless => self.headless.clone(),
            Visible::ShadowOnly => Vec::new(),
        };
        for (surface, (material, _)) in seen.iter_mut().zip(&self.fading).filter(|_| is_faded) {
            surface.set_material(material.clone());
        }
        [&seen[..], &self.shadow].concat()
    }

    /// `head` is the nodes from the neck up.
    fn of(mesh: &Mesh, head: &[Handle<Node>], stump: Handle<Node>) -> Self {
        let without_head = |surface: &Surface| {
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
            own_mask: *mesh.render_mask,
            own_view: None,
            headless: whole
                .iter()
                .filter(|_| !head.contains(&mesh.handle()))
                .map(without_head)
                .collect(),
            fading: whole.iter().map_while(fading_of).collect(),
            shadow: whole.iter().filter_map(shadow_of).collect(),
            whole,
        }
    }
}

/// What is drawn depends on the camera, so it must not be saved in place of the model's own surfaces.
fn set_surfaces(mesh: &mut Mesh, surfaces: Vec<Surface>) {
    edit_quietly(mesh, Mesh::SURFACES, |mesh| _ = mesh.set_surfaces(surfaces));
}

fn without_bones(mut surfaces: Vec<Surface>, bones: &[Handle<Node>]) -> Vec<Surface> {
    surfaces.iter_mut().for_each(|it| it.bones.retain(|bone| !bones.contains(bone)));
    surfaces
}

/// A copy of a surface's material, on a copy of its shader that `edit` has changed.
fn variant(surface: &Surface, edit: impl FnOnce(&mut ShaderDefinition)) -> Option<Material> {
    let material = surface.material().state().data()?.clone();
    let mut definition = material.shader().state().data()?.definition.clone();
    edit(&mut definition);
    let mut copy = Material::from_shader(Resource::new_embedded(Shader {
        definition,
        cache_index: Default::default(),
    }));
    material.bindings().iter().for_each(|(name, binding)| copy.bind(name.clone(), binding.clone()));
    Some(copy)
}

/// The surface, drawn only into shadow maps. A camera's mask will not do, as it hides shadows too.
fn shadow_of(surface: &Surface) -> Option<Surface> {
    let material = variant(surface, |shader| {
        let seen = shader.passes.extract_if(.., |pass| !is_shadow_pass(&pass.name));
        shader.disabled_passes.extend(seen.map(|pass| pass.name));
    })?;
    let mut surface = surface.clone();
    surface.set_material(Resource::new_embedded(material));
    Some(surface)
}

/// A material that leaves out more pixels as its alpha falls, since a deferred surface cannot blend.
/// One whose shader lacks Fyrox's usual alpha test stays as it is.
fn fading_of(surface: &Surface) -> Option<(MaterialResource, Color)> {
    let material = variant(surface, |shader| {
        for pass in &mut shader.passes {
            pass.fragment_shader.0 = pass.fragment_shader.0.replace(ALPHA_TEST, DITHER);
        }
    })?;
    let colour = material
        .property_group_ref("properties")
        .and_then(|group| group.property_ref(COLOUR)?.as_color());
    Some((Resource::new_embedded(material), colour.unwrap_or(Color::WHITE)))
}
