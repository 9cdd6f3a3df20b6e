//! The nodes of a model's bones: finding them, posing them, and reading them back.

use footwork_animation::{Bone, PerBone, Rig, SkeletonPose};
use footwork_controller::{files::FileError, glam::DAffine3};
use fyrox::{
    core::pool::Handle,
    graph::SceneGraph,
    scene::{animation::AnimationPlayer, graph::Graph, mesh::Mesh, node::Node},
};

use crate::{
    convert::{
        local_transform, set_local_transform, to_affine, to_engine, to_engine_rotation,
        world_transform,
    },
    level::lineage,
};

pub(in crate::simulation) struct BoneNodes {
    pub root: Handle<Node>,
    pub nodes: PerBone<Option<Handle<Node>>>,
    /// Each comes after any that its node hangs from. That need not be the order of [`Bone::ALL`].
    order: Vec<Bone>,
    /// The nearest bone that each one's node hangs from.
    parents: PerBone<Option<Bone>>,
}

impl BoneNodes {
    pub fn find(graph: &Graph, root: Handle<Node>, rig: &Rig) -> Result<Self, FileError> {
        let all = || graph.traverse_iter(root).map(|(_, node)| node);
        let meshes = all().filter_map(|it| it.cast::<Mesh>());
        let skinning: Vec<_> =
            meshes.flat_map(Mesh::surfaces).flat_map(|it| it.bones()).copied().collect();
        let mut nodes = PerBone::<Option<_>>::default();
        for (bone, name) in
            Bone::ALL.into_iter().filter_map(|bone| Some((bone, rig.bone_name(bone)?)))
        {
            // Fyrox's glTF importer adds `+` and more to the names of nodes that share one.
            let has_the_name = |it: &&Node| {
                it.name().strip_prefix(name).is_some_and(|it| it.is_empty() || it.starts_with('+'))
            };
            let found = all()
                .filter(has_the_name)
                .min_by_key(|it| (!skinning.contains(&it.handle()), it.is_mesh()));
            let Some(found) = found else {
                let cause = format!(
                    "is the rig's model, but the Animation script's `model` is not an instance of it: there is no bone `{name}` among {}",
                    Vec::from_iter(all().map(|it| it.name())).join(", ")
                );
                return Err(FileError::new(rig.model(), cause));
            };
            nodes[bone] = Some(found.handle());
        }
        let mut order: Vec<_> = Bone::ALL.into_iter().filter(|&it| nodes[it].is_some()).collect();
        order.sort_by_key(|&bone| nodes[bone].map(|it| lineage(graph, &graph[it]).count()));
        let bone_of =
            |node: &Node| order.iter().copied().find(|&it| nodes[it] == Some(node.handle()));
        let parents =
            PerBone::from_fn(|bone| lineage(graph, &graph[nodes[bone]?]).skip(1).find_map(bone_of));
        Ok(Self { root, nodes, order, parents })
    }

    /// Sets the nodes' local transforms. The caller updates the global ones, from `top` down.
    pub fn pose(&self, graph: &mut Graph, top: Handle<Node>, rig: &Rig, pose: &SkeletonPose) {
        let above = parent_in_world(graph, top);
        set_local_transform(&mut graph[self.root], rig.model_transform(pose));
        let mut posed = PerBone::<Option<(Handle<Node>, DAffine3)>>::default();
        // The nodes are seldom in the cache. In a loop of their own, the waits for them overlap.
        let fixed = PerBone::from_fn(|bone| {
            let node = graph.try_get_node(self.nodes[bone]?).ok()?;
            let transform = node.local_transform();
            Some((node.parent(), **transform.pre_rotation(), **transform.post_rotation()))
        });
        for &bone in &self.order {
            let Some((handle, (parent, before, after))) = self.nodes[bone].zip(fixed[bone]) else {
                continue;
            };
            let known = self.parents[bone].and_then(|it| posed[it]).or(above);
            let parent = transform_now(graph, parent, known);
            let (_, rotation, position) =
                (parent.inverse() * rig.bone_pose(pose, bone)).to_scale_rotation_translation();
            // Fyrox's FBX importer splits a bone's rotation in three.
            let rotation = before.inverse() * to_engine_rotation(rotation) * after;
            let transform = graph[handle].local_transform_mut();
            transform.set_position(to_engine(position)).set_rotation(rotation);
            posed[bone] = Some((handle, parent * to_affine(transform.matrix())));
        }
    }

    /// Each bone's world transform, whatever has posed it.
    pub fn read(&self, graph: &Graph) -> PerBone<Option<DAffine3>> {
        let known = parent_in_world(graph, self.root);
        let is_there = |&it: &Handle<Node>| graph.is_valid_handle(it) && known.is_some();
        PerBone::from_fn(|bone| {
            self.nodes[bone].filter(is_there).map(|it| transform_now(graph, it, known))
        })
    }

    /// An animation player that is playing a clip on these bones, and the name of that clip.
    pub fn rival<'a>(&self, nodes: impl Iterator<Item = &'a Node>) -> Option<(&'a str, &'a str)> {
        let players = nodes.filter_map(|it| it.cast::<AnimationPlayer>());
        players.filter(|it| it.is_auto_apply() && it.is_globally_enabled()).find_map(|player| {
            let mut clips = player.animations().iter().filter(|it| it.is_enabled());
            let is_ours = |node| Bone::ALL.iter().any(|&it| self.nodes[it] == Some(node));
            let clip = clips.find(|it| {
                it.track_bindings().values().any(|it| it.enabled && is_ours(it.target))
            })?;
            Some((player.name(), clip.name()))
        })
    }
}

/// A node's world transform, from the local ones above it. It goes up no further than the `known` node.
fn transform_now(
    graph: &Graph,
    node: Handle<Node>,
    known: Option<(Handle<Node>, DAffine3)>,
) -> DAffine3 {
    match known {
        Some((handle, transform)) if handle == node => transform,
        _ => graph.try_get_node(node).map_or(DAffine3::IDENTITY, |it| {
            transform_now(graph, it.parent(), known) * local_transform(it)
        }),
    }
}

fn parent_in_world(graph: &Graph, node: Handle<Node>) -> Option<(Handle<Node>, DAffine3)> {
    let parent = graph.try_get_node(graph.try_get_node(node).ok()?.parent()).ok()?;
    Some((parent.handle(), world_transform(parent)))
}
