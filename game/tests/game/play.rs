//! A scene and its runtime, played frame by frame.

use std::{env, path::Path};

use footwork::{Animation, LiveLevel, Movement, Runtime, SceneReader};
use footwork_animation::SkeletonPose;
use footwork_controller::movement::Body;
use footwork_input::{InputEvent, Key};
use fyrox::{
    core::{algebra::Vector2, pool::Handle},
    graph::SceneGraph,
    scene::{Scene, node::Node},
};

pub const WINDOW: Vector2<f32> = Vector2::new(1280.0, 720.0);

pub fn reader() -> SceneReader {
    env::set_current_dir(Path::new(env!("CARGO_MANIFEST_DIR")).join("..")).unwrap();
    SceneReader::headless()
}

pub struct Play {
    pub reader: SceneReader,
    pub scene: Scene,
    pub runtime: Runtime,
    pub player: Handle<Node>,
}

impl Play {
    pub fn gym() -> Self {
        let reader = reader();
        let scene = reader.scene("data/gym.rgs".as_ref()).unwrap();
        Self::new(reader, scene)
    }

    pub fn new(reader: SceneReader, scene: Scene) -> Self {
        let level = LiveLevel::read(&scene.graph, "scene".as_ref(), Vec::new()).unwrap();
        let player = scene.graph.find_by_name_from_root("Player").unwrap().0;
        Self { reader, scene, runtime: Runtime::new(level), player }
    }

    pub fn hold(&mut self, key: Key) -> &mut Self {
        self.runtime.input.devices.handle(InputEvent::Key(key, true));
        self
    }

    pub fn release(&mut self, key: Key) -> &mut Self {
        self.runtime.input.devices.handle(InputEvent::Key(key, false));
        self
    }

    pub fn frame(&mut self, dt: f64) {
        self.runtime.frame(&mut self.scene.graph, dt, WINDOW);
        self.scene.update(WINDOW, dt as f32, Default::default());
    }

    pub fn run(&mut self, seconds: f64) -> &mut Self {
        (0..(seconds * 60.0).round() as u32).for_each(|_| self.frame(1.0 / 60.0));
        self
    }

    pub fn movement(&mut self) -> &mut Movement {
        self.scene.graph[self.player].try_get_script_mut().unwrap()
    }

    pub fn animation(&mut self) -> &mut Animation {
        self.scene.graph[self.player].try_get_script_mut().unwrap()
    }

    pub fn pose(&mut self) -> SkeletonPose {
        self.animation().pose().unwrap().clone()
    }

    /// The name of the camera rig that is being blended to.
    pub fn camera_rig(&self) -> String {
        self.runtime.camera_report().unwrap().blend.pop().unwrap().0.to_string()
    }

    pub fn body(&mut self) -> Body {
        *self.movement().body().unwrap()
    }
}

#[track_caller]
pub fn assert_near(value: impl Into<f64>, expected: f64, within: f64) {
    let value = value.into();
    assert!((value - expected).abs() <= within, "{value} is not within {within} of {expected}");
}
