//! Small scenes for the cases, and reading them.

use crate::engine::{Engine, EVENTS, FOOTSTEPS};
use footwork::prelude::*;
use fyrox::{
    asset::manager::ResourceManager,
    core::{algebra::Vector3, futures::executor::block_on, pool::Handle},
    graph::SceneGraph,
    plugin::PluginContext,
    resource::model::{Model, ModelResourceExtension},
    scene::{
        base::BaseBuilder,
        collider::{Collider, ColliderBuilder, ColliderShape},
        graph::Graph,
        node::Node,
        rigidbody::{RigidBody, RigidBodyBuilder, RigidBodyType},
        Scene,
    },
    script::{ScriptContext, ScriptTrait},
};

/// A scene that is being put together. It starts with a floor whose top is at 0.
pub struct Builder {
    pub scene: Scene,
    pub resources: ResourceManager,
}

impl Builder {
    pub fn new(context: &PluginContext) -> Self {
        let mut builder = Self { scene: Scene::new(), resources: context.resource_manager.clone() };
        builder.scene.set_skybox(None);
        builder.cuboid("Floor", RigidBodyType::Static, [0.0, -0.5, 0.0], [200.0, 1.0, 200.0]);
        builder
    }

    pub fn prefab(&mut self, file: &str, name: &str, at: [f32; 3]) -> &mut Node {
        let prefab = block_on(self.resources.request::<Model>(format!("data/prefabs/{file}.rgs")));
        let node = prefab.unwrap().instantiate(&mut self.scene);
        let node = &mut self.scene.graph[node];
        node.set_name(name);
        node.set_position(at.into());
        node
    }

    /// It is named `Player`, and faces +Z.
    pub fn player(&mut self, at: [f32; 3]) -> &mut Node {
        self.prefab("player", "Player", at)
    }

    /// It is named `Npc`, faces +Z, and obeys its command.
    pub fn npc(&mut self, at: [f32; 3]) -> &mut Node {
        let node = self.prefab("player", "Npc", at);
        *node.try_get_script_mut::<Character>().unwrap().controller = Controller::Script;
        node
    }

    /// A rigid body named `name`, with a collider named `name collider`.
    pub fn cuboid(
        &mut self,
        name: &str,
        kind: RigidBodyType,
        at: [f32; 3],
        [x, y, z]: [f32; 3],
    ) -> &mut Collider {
        let graph = &mut self.scene.graph;
        let collider =
            ColliderBuilder::new(BaseBuilder::new().with_name(format!("{name} collider")))
                .with_shape(ColliderShape::cuboid(x / 2.0, y / 2.0, z / 2.0))
                .build(graph);
        let base = BaseBuilder::new().with_name(name).with_child(collider);
        let body = RigidBodyBuilder::new(base).with_body_type(kind).build(graph);
        graph[body].set_position(at.into());
        &mut graph[collider]
    }

    pub fn body(&mut self, name: &str) -> &mut RigidBody {
        rigid_body(&mut self.scene.graph, name)
    }

    /// A scaled crate, well out of the way.
    pub fn far_crate(&mut self) {
        self.prefab("crate", "Crate", [40.0, 0.3, -40.0]).set_scale(Vector3::repeat(0.6));
    }
}

pub fn remove_scenes(context: &mut PluginContext) {
    let old: Vec<_> = context.scenes.pair_iter().map(|(handle, _)| handle).collect();
    old.into_iter().for_each(|handle| context.scenes.remove(handle));
}

impl Engine {
    /// Replaces every scene with a new one, and lets it settle.
    pub fn play(&self, build: impl FnOnce(&mut Builder) + Send + 'static) -> Handle<Scene> {
        self.hold(Key::KeyW, false);
        let scene = self.plugin(|context| {
            let mut builder = Builder::new(context);
            build(&mut builder);
            remove_scenes(context);
            context.scenes.add(builder.scene)
        });
        self.wait(0.5);
        EVENTS.lock().unwrap().clear();
        FOOTSTEPS.lock().unwrap().clear();
        scene
    }

    pub fn body_of(&self, name: &'static str) -> Body {
        self.script(move |it| body(it, name))
    }

    pub fn teleport(&self, name: &'static str, to: [f32; 3]) {
        self.script(move |it| node_mut(&mut it.scene.graph, name).set_position(to.into()));
        self.wait(0.2);
    }
}

pub fn find(graph: &Graph, name: &str) -> Handle<Node> {
    graph.find_by_name_from_root(name).unwrap_or_else(|| panic!("there is no {name}")).0
}

pub fn node_mut<'a>(graph: &'a mut Graph, name: &str) -> &'a mut Node {
    let node = find(graph, name);
    &mut graph[node]
}

pub fn rigid_body<'a>(graph: &'a mut Graph, name: &str) -> &'a mut RigidBody {
    node_mut(graph, name).cast_mut().unwrap()
}

pub fn script<'a, S: ScriptTrait>(context: &'a mut ScriptContext, name: &str) -> &'a mut S {
    node_mut(&mut context.scene.graph, name).try_get_script_mut().unwrap()
}

pub fn body(context: &mut ScriptContext, name: &str) -> Body {
    *script::<Movement>(context, name).body().unwrap()
}

pub fn position(graph: &Graph, name: &str) -> Vector3<f32> {
    graph[find(graph, name)].global_position()
}

/// Whether the player's model is drawn with its head, and not only as a shadow.
pub fn is_model_whole(graph: &Graph) -> bool {
    let part = |name| graph.find_by_name(find(graph, "Player"), name).unwrap();
    part("Skin").1.as_mesh().surfaces().iter().all(|surface| {
        let shader = surface.material().data_ref().shader().clone();
        let is_seen = shader.data_ref().definition.disabled_passes.is_empty();
        is_seen && surface.bones().contains(&part("Head").0)
    })
}

#[track_caller]
pub fn assert_near(value: impl Into<f64>, expected: f64, within: f64) {
    let value = value.into();
    assert!((value - expected).abs() <= within, "{value} is not within {within} of {expected}");
}
