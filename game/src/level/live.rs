//! A level that follows its scene: colliders added, moved, changed or removed during play.

mod physics;

use std::{
    collections::{BTreeMap, BTreeSet},
    path::{Path, PathBuf},
    time::Duration,
};

use footwork_controller::{
    collision::{MAX_TRIANGLES, Motion, Solid, SolidError, SolidId, World},
    files::FileError,
    glam::{DAffine3, DMat3},
};
use footwork_player::level::Level;
use fyrox::{
    core::pool::Handle,
    graph::SceneGraph,
    scene::{
        graph::Graph,
        node::Node,
        rigidbody::{RigidBody, RigidBodyType},
    },
};

use super::{
    changed_by_engine,
    colliders::{ColliderDesc, Role},
    full_name, in_order, lineage,
    platforms::Platforms,
    player, prop_physics, reach_claims,
    real_size::RealSizes,
    solid_models, stations,
    tick_locked::TickLockedPhysics,
    volume, volumes,
};
use crate::{Character, SolidModel, scripts::zone_kind};

/// A collider that goes further than this between two looks was put there, and pushes nothing on
/// the way, in metres.
const TELEPORT: f64 = 5.0;

/// A transform that is within this of having no scale or shear has none.
const RIGID: f64 = 1e-3;

/// What errors call a scene whose file is not known.
const UNNAMED: &str = "the scene";

/// One collider, as it was when its solid was made.
struct Tracked {
    node: Handle<Node>,
    desc: ColliderDesc,
    built_at: DAffine3,
    last_seen_at: DAffine3,
    /// Its solid, or why it has none.
    solid: Result<SolidId, FileError>,
}

/// The core's level for a scene, and what keeps it up to date.
pub struct LiveLevel {
    /// The solids and stations as they are now.
    pub level: Level,
    path: PathBuf,
    /// By the node's index, so that every run goes through them in the same order.
    tracked: BTreeMap<u32, Tracked>,
    /// The keys of those that have been on a dynamic or kinematic body.
    movable: BTreeSet<u32>,
    platforms: Platforms,
    real_sizes: RealSizes,
    physics: TickLockedPhysics,
    /// The rigid bodies that are not static.
    moving_bodies: Vec<Handle<Node>>,
    watch: Watch,
}

/// How much of the scene is looked through for changes.
enum Watch {
    Everything,
    /// Once more, and from then on only the camera volumes.
    Settling,
    Volumes(Vec<Handle<Node>>),
}

impl LiveLevel {
    /// Reads a scene that came from `path`, with `extra` solids added.
    pub fn read(graph: &Graph, path: &Path, extra: Vec<Solid>) -> Result<Self, FileError> {
        let mut live = Self::without_scene(Vec::new());
        path.clone_into(&mut live.path);
        live.platforms.follow(graph);
        let (first, mut solids, mut found) = (extra.len(), extra, Vec::new());
        let mut triangles = 0;
        for node in in_order(graph) {
            if let Some(desc) = ColliderDesc::of(graph, node, &live.platforms) {
                let solid = live.build(graph, node, &desc)?;
                triangles += solid.triangles();
                if triangles > MAX_TRIANGLES {
                    return Err(FileError::new(path, SolidError::TooManyTriangles));
                }
                solids.push(solid);
                found.push((node, desc));
            }
        }
        live.level = Level::new(World::new(solids), stations(graph));
        live.level.volumes.extend(volumes(graph));
        (live.level.player, live.level.reach_claims) = (player(graph), reach_claims(graph));
        for ((node, desc), id) in found.into_iter().zip(live.level.world.ids().skip(first)) {
            live.track(graph, node, desc, Ok(id));
        }
        let joints: Vec<_> = graph.linear_iter().filter_map(|it| it.cast()).collect();
        let physics = |(solid, _)| Some((solid, prop_physics::of(solid, &live, graph, &joints)?));
        live.level.prop_physics = live.level.world.dynamic_poses().filter_map(physics).collect();
        let kinematic =
            live.tracked.values().filter(|it| matches!(it.desc.role, Role::Kinematic(_)));
        live.level.kinematic_solids = kinematic.filter_map(|it| it.solid.clone().ok()).collect();
        Ok(live)
    }

    /// Reads a scene that is already in play. Colliders that cannot be used are passed over here,
    /// and are reported once it is followed.
    pub fn adopt(graph: &mut Graph) -> Self {
        graph.update_hierarchical_data();
        crate::inherit_scripts(graph);
        crate::rebuild_obstacles(graph);
        Platforms::rewind(graph);
        Self::read(graph, Path::new(UNNAMED), Vec::new()).unwrap_or_else(|_| {
            let mut live = Self::without_scene(Vec::new());
            live.level.stations = stations(graph);
            live
        })
    }

    /// A level of `solids` alone.
    pub(crate) fn without_scene(solids: Vec<Solid>) -> Self {
        Self {
            level: Level::new(World::new(solids), Vec::new()),
            path: UNNAMED.into(),
            tracked: BTreeMap::new(),
            platforms: Platforms::default(),
            real_sizes: RealSizes::default(),
            physics: TickLockedPhysics::default(),
            moving_bodies: Vec::new(),
            movable: BTreeSet::new(),
            watch: Watch::Everything,
        }
    }

    /// Promises that no script will change the scene's colliders. Unless the engine may, the whole
    /// scene is then no longer looked through on every frame. A `Character` script that is added to an
    /// existing node is then found by [`Simulation::reload_files`](crate::Simulation::reload_files).
    pub fn settle(&mut self, graph: &Graph) {
        let changing = changed_by_engine(graph);
        let may_change =
            |node: &Node| lineage(graph, node).any(|it| changing.contains(&it.handle()));
        let is_solid = |node: &&Node| {
            node.is_collider() || node.is_mesh() || node.is_terrain() || zone_kind(node).is_some()
        };
        let is_of_a_character = |node| lineage(graph, node).any(|it| it.has_script::<Character>());
        if !in_order(graph)
            .filter(is_solid)
            .any(|node| may_change(node) && !is_of_a_character(node))
        {
            self.watch = Watch::Settling;
        }
    }

    pub(crate) fn is_settled(&self) -> bool {
        !matches!(self.watch, Watch::Everything)
    }

    /// Whether a node is a moving platform.
    #[doc(hidden)]
    pub fn is_platform(&self, node: Handle<Node>) -> bool {
        self.platforms.get(node).is_some()
    }

    /// The time that Fyrox has spent on this level's physics.
    #[doc(hidden)]
    pub fn physics_time(&self) -> Duration {
        self.physics.time_taken
    }

    /// Takes in whatever has changed in the scene's colliders.
    pub fn follow(&mut self, graph: &mut Graph) {
        // With physics locked and no scripts at work, whatever moves a body also refreshes it.
        if !(self.physics.is_locked && self.is_settled()) {
            self.refresh_moving_bodies(graph);
        }
        self.level.volumes.clear();
        if let Watch::Volumes(nodes) = &self.watch {
            let nodes = nodes.iter().filter_map(|&node| graph.try_get_node(node).ok());
            return self.level.volumes.extend(nodes.filter_map(|node| volume(graph, node)));
        }
        if let Watch::Settling = self.watch {
            let nodes = in_order(graph).filter(|node| volume(graph, node).is_some());
            self.watch = Watch::Volumes(nodes.map(|node| node.handle()).collect());
        }
        crate::rebuild_obstacles(graph);
        self.platforms.follow(graph);
        self.level.volumes.extend(volumes(graph));
        let moves = |body: &RigidBody| body.body_type() != RigidBodyType::Static;
        let (mut gone, mut colliders) = (std::mem::take(&mut self.tracked), Vec::new());
        let (mut models, mut zones) = (Vec::new(), Vec::new());
        self.moving_bodies.clear();
        for node in in_order(graph) {
            self.moving_bodies.extend(node.cast().is_some_and(moves).then(|| node.handle()));
            colliders.extend(node.is_collider().then(|| node.handle()));
            zones.extend(zone_kind(node).filter(|_| !node.is_collider()).map(|_| node.handle()));
            models.extend(node.has_script::<SolidModel>().then(|| node.handle()));
        }
        models.iter().for_each(|&model| solid_models::add_to_physics(graph, model));
        self.real_sizes.follow(graph, &colliders);
        let graph = &*graph;
        for node in colliders.into_iter().chain(models).chain(zones).map(|handle| &graph[handle]) {
            let Some(desc) = ColliderDesc::of(graph, node, &self.platforms) else { continue };
            let index = node.handle().index();
            let same = gone.get_mut(&index).is_some_and(|old| {
                old.node == node.handle()
                    && old.desc == desc
                    && old.follow(graph, &mut self.level.world)
            });
            if same {
                self.tracked.extend(gone.remove_entry(&index));
            } else {
                let solid =
                    self.build(graph, node, &desc).map(|solid| self.level.world.insert(solid));
                self.track(graph, node, desc, solid);
            }
        }
        for id in gone.into_values().filter_map(|old| old.solid.ok()) {
            self.level.world.remove(id);
        }
    }

    /// Physics moves a body's node, and Fyrox works out its global transform only in the next update.
    fn refresh_moving_bodies(&mut self, graph: &mut Graph) {
        self.moving_bodies.retain(|&body| graph.try_get_of_type::<RigidBody>(body).is_ok());
        self.moving_bodies
            .iter()
            .for_each(|&body| graph.update_hierarchical_data_for_descendants(body));
    }

    /// The collider that a solid was made from.
    pub(crate) fn collider_of(&self, solid: SolidId) -> Option<Handle<Node>> {
        self.tracked.values().find(|it| it.solid == Ok(solid)).map(|it| it.node)
    }

    /// The solid that was made from a collider.
    pub(crate) fn solid_of(&self, collider: Handle<Node>) -> Option<SolidId> {
        self.tracked.get(&collider.index()).filter(|it| it.node == collider)?.solid.clone().ok()
    }

    /// The colliders that cannot be used, and are not solid for now.
    pub(crate) fn problems(&self) -> impl Iterator<Item = &FileError> {
        self.tracked.values().filter_map(|tracked| tracked.solid.as_ref().err())
    }

    /// Has a node drawn moving by `motion`, though it has no platform script.
    #[doc(hidden)]
    pub fn animate(&mut self, graph: &Graph, node: Handle<Node>, motion: Motion) {
        self.platforms.add(graph, &graph[node], Some(motion));
    }

    /// Moves the platforms' nodes to where they are at `time`.
    pub(crate) fn show(&mut self, graph: &mut Graph, time: f64) {
        self.platforms.show(graph, time);
    }

    fn build(&self, graph: &Graph, node: &Node, desc: &ColliderDesc) -> Result<Solid, FileError> {
        let refuse = |cause| {
            let kind = if zone_kind(node).is_some() { "zone" } else { "collider" };
            FileError::new(&self.path, format_args!("{kind} `{}`: {cause}", full_name(graph, node)))
        };
        desc.build(graph, node, &self.platforms).map_err(refuse)
    }

    fn track(
        &mut self,
        graph: &Graph,
        node: &Node,
        desc: ColliderDesc,
        solid: Result<SolidId, FileError>,
    ) {
        if let Role::Dynamic(_) | Role::Kinematic(_) = desc.role {
            self.movable.insert(node.handle().index());
        }
        let at = desc.anchor(graph, node);
        let tracked = Tracked { node: node.handle(), desc, built_at: at, last_seen_at: at, solid };
        self.tracked.insert(node.handle().index(), tracked);
    }
}

impl Tracked {
    /// The move from where the solid was made to where the collider was last seen.
    fn pose(&self) -> DAffine3 {
        if self.last_seen_at == self.built_at {
            return DAffine3::IDENTITY;
        }
        self.last_seen_at * self.built_at.inverse()
    }

    /// The same, squared up about the collider's own origin, so that f32 noise does not add up.
    fn rigid_pose(&self) -> DAffine3 {
        let rotation = DMat3::from_quat(self.pose().to_scale_rotation_translation().1.normalize());
        let translation = self.last_seen_at.translation - rotation * self.built_at.translation;
        DAffine3::from_mat3_translation(rotation, translation)
    }

    /// Moves the solid after its collider. `false` if it has to be made again instead.
    fn follow(&mut self, graph: &Graph, world: &mut World) -> bool {
        let Ok(node) = graph.try_get_node(self.node) else { return false };
        let at = self.desc.anchor(graph, node);
        if at == self.last_seen_at || matches!(self.desc.role, Role::Platform(..)) {
            return true;
        }
        let was = std::mem::replace(&mut self.last_seen_at, at);
        let pose = self.pose();
        let is_rigid = (pose.matrix3 * pose.matrix3.transpose())
            .abs_diff_eq(DMat3::IDENTITY, RIGID)
            && pose.matrix3.determinant() > 0.0;
        let is_near = at.translation.distance(was.translation) < TELEPORT;
        match (&self.solid, self.desc.role) {
            (&Ok(id), _) if is_rigid && is_near => {
                world.place(id, self.rigid_pose());
                true
            }
            // One that is falling out of the world would otherwise be made again on every tick.
            (&Ok(id), Role::Dynamic(_)) if is_rigid => {
                world.put(id, self.rigid_pose());
                true
            }
            _ => {
                self.last_seen_at = was;
                false
            }
        }
    }
}

#[cfg(all(test, feature = "gym"))]
mod tests {
    use footwork_controller::{clock::TickRate, glam::DVec3};
    use fyrox::{
        generic_animation::track::TrackBinding,
        scene::{
            animation::{Animation, AnimationContainer, AnimationPlayerBuilder, Track},
            base::BaseBuilder,
        },
    };

    use super::*;
    use crate::{CameraVolume, Project, SceneReader};

    fn gym() -> Graph {
        let gym = Project::enter().unwrap().gym();
        SceneReader::headless().scene(&gym).unwrap().graph
    }

    fn settled(graph: &mut Graph) -> LiveLevel {
        let mut live = LiveLevel::read(graph, "gym".as_ref(), Vec::new()).unwrap();
        live.settle(graph);
        live.follow(graph);
        live
    }

    #[test]
    fn a_settled_level_follows_its_camera_volumes_and_one_with_an_animation_never_settles() {
        let mut graph = gym();
        let mut live = settled(&mut graph);
        assert!(matches!(live.watch, Watch::Volumes(_)));
        let before = format!("{:?}", live.level.volumes);
        let scripts =
            graph.linear_iter_mut().filter_map(|it| it.try_get_script_mut::<CameraVolume>());
        scripts.for_each(|script| *script.preset = None);
        live.follow(&mut graph);
        assert!(!live.level.volumes.is_empty() && format!("{:?}", live.level.volumes) != before);

        let mut graph = gym();
        let avenue = graph.find_by_name_from_root("Avenue").unwrap().0;
        let (mut lift, mut animations) = (Animation::default(), AnimationContainer::new());
        lift.add_track_with_binding(TrackBinding::new(avenue), Track::new_position());
        animations.add(lift);
        AnimationPlayerBuilder::new(BaseBuilder::new())
            .with_animations(animations)
            .build(&mut graph);
        let mut live = settled(&mut graph);
        graph[avenue].local_transform_mut().offset([0.0, 1.0, 0.0].into());
        graph.update_hierarchical_data();
        live.follow(&mut graph);
        live.level.world.advance_to(1, TickRate::default());
        let floor = live.level.world.floor_below(DVec3::new(20.0, 3.0, 0.0), 5.0);
        assert!(floor.is_some_and(|height| (height - 1.0).abs() < 0.01), "{floor:?}");
    }
}
