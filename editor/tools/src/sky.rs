//! A scene's sky and ambient light, which do not come with a prefab's nodes.

use std::mem::swap;

use fyrox::{
    core::color::Color,
    resource::model::ModelResource,
    scene::{EnvironmentLightingSource, Scene, skybox::SkyBox},
};

pub struct Sky {
    skybox: Option<SkyBox>,
    source: EnvironmentLightingSource,
    ambient: Color,
    brightness: f32,
}

impl Sky {
    /// The sky of a prefab's own scene, or else that of a new Fyrox scene.
    pub fn of(prefab: Option<&ModelResource>) -> Self {
        let own = prefab.and_then(|it| Some(Self::of_scene(it.state().data()?.get_scene())));
        own.unwrap_or_else(|| Self::of_scene(&Scene::new()))
    }

    fn of_scene(scene: &Scene) -> Self {
        let options = &scene.rendering_options;
        Self {
            skybox: scene.skybox_ref().cloned(),
            source: options.environment_lighting_source,
            ambient: options.ambient_lighting_color,
            brightness: options.environment_lighting_brightness,
        }
    }

    /// Exchanges it with the scene's.
    pub fn swap_with(&mut self, scene: &mut Scene) {
        self.skybox = scene.set_skybox(self.skybox.take());
        let options = &mut *scene.rendering_options;
        swap(&mut self.source, &mut options.environment_lighting_source);
        swap(&mut self.ambient, &mut options.ambient_lighting_color);
        swap(&mut self.brightness, &mut options.environment_lighting_brightness);
    }
}
