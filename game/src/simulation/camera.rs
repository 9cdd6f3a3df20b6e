//! Gives a character's camera node the shot that its player's camera has chosen.

use footwork_camera::{NEAR_PLANE, Shot};
use footwork_controller::glam::DAffine3;
use fyrox::{
    core::{algebra::Vector2, pool::Handle},
    graph::SceneGraph,
    scene::{
        camera::{Camera, Exposure, PerspectiveProjection, Projection},
        graph::Graph,
        node::Node,
    },
};

use crate::{CameraMode, convert::set_world_pose};

/// Fyrox's automatic exposure is one over this many times the scene's mean luminance.
const METER: f64 = 9.6;

#[derive(Default)]
pub(super) struct CameraNode {
    /// The camera's own exposure and its speed, while a rig has replaced them.
    own: Option<(Exposure, f32)>,
}

impl CameraNode {
    /// Places the camera at `shot`, or switches it off for a character that nobody looks through.
    pub fn show(
        &mut self,
        graph: &mut Graph,
        character: Handle<Node>,
        shot: Option<&Shot>,
        window: Vector2<f32>,
    ) {
        let Some(handle) =
            graph[character].try_get_script::<CameraMode>().map(|script| *script.camera)
        else {
            return;
        };
        let Ok(camera) = graph.try_get_mut(handle) else { return };
        camera.set_enabled(shot.is_some());
        let Some(shot) = shot else { return };
        let (fov, z_far) = (shot.vertical_fov().to_radians() as f32, camera.projection().z_far());
        camera.set_projection(Projection::Perspective(PerspectiveProjection {
            fov,
            z_near: NEAR_PLANE as f32,
            z_far,
        }));
        self.expose(camera, shot);
        set_world_pose(
            graph,
            handle.to_base(),
            DAffine3::from_mat3_translation(shot.axes(), shot.position),
        );
        graph.update_hierarchical_data_for_descendants(handle);
        graph[handle].calculate_matrices(window);
    }

    fn expose(&mut self, camera: &mut Camera, shot: &Shot) {
        let wanted = shot.exposure.map(|range| {
            self.own.get_or_insert((camera.exposure(), camera.hdr_adaptation_speed()));
            let [min_luminance, max_luminance] =
                [range.most, range.least].map(|gain| (1.0 / (METER * gain)) as f32);
            let exposure = if range.least == range.most {
                Exposure::Manual(range.most as f32)
            } else {
                Exposure::Auto { min_luminance, max_luminance }
            };
            (exposure, range.speed as f32)
        });
        if let Some((exposure, speed)) = wanted.or_else(|| self.own.take()) {
            camera.set_exposure(exposure);
            camera.set_hdr_adaptation_speed(speed);
        }
    }
}
