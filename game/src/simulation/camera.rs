//! Gives a character's camera node the shot that its player's camera has chosen.

use footwork_camera::{NEAR_PLANE, Shot};
use footwork_controller::glam::DAffine3;
use fyrox::{
    core::{algebra::Vector2, pool::Handle},
    graph::SceneGraph,
    scene::{
        camera::{Camera, Exposure, PerspectiveProjection, Projection},
        collider::BitMask,
        graph::Graph,
        node::Node,
    },
};

use super::{LocalPlayer, view_mask};
use crate::{CameraMode, convert::set_world_pose};

/// Fyrox's automatic exposure is one over this many times the scene's mean luminance.
const METER: f64 = 9.6;

#[derive(Default)]
pub(super) struct CameraNode {
    /// The camera's own exposure and its speed, while a rig has replaced them.
    own: Option<(Exposure, f32)>,
    /// Its own render mask, while split screen has replaced it.
    own_mask: Option<BitMask>,
}

impl CameraNode {
    /// Places the camera at `shot`, or switches it off for a character that nobody looks through.
    pub fn show(
        &mut self,
        graph: &mut Graph,
        character: Handle<Node>,
        shot: Option<&Shot>,
        player: Option<&LocalPlayer>,
        window: Vector2<f32>,
    ) {
        let Some(script) = graph[character].try_get_script_mut::<CameraMode>() else { return };
        script.crosshair_ray = shot.map(Shot::crosshair_ray);
        let handle = *script.camera;
        let Ok(camera) = graph.try_get_mut(handle) else { return };
        camera.set_enabled(shot.is_some());
        self.split(camera, player);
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
        graph[handle].calculate_matrices(player.map_or(window, |it| it.view_size(window)));
    }

    /// In split screen, has it draw to its player's picture.
    fn split(&mut self, camera: &mut Camera, player: Option<&LocalPlayer>) {
        let mask = match player.and_then(LocalPlayer::split_index) {
            Some(index) => {
                view_mask::camera(*self.own_mask.get_or_insert(*camera.render_mask), index)
            }
            None => match self.own_mask.take() {
                Some(own) => own,
                None => return,
            },
        };
        camera.render_mask.set_value_silent(mask);
        camera.set_render_target(player.and_then(|it| it.picture.clone()));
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
