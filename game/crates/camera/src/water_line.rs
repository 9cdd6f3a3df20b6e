//! Keeps the near plane off the surface of water, so that the view is wholly above it or below it.

use footwork_controller::collision::{Capsule, ZoneKind};
use glam::DVec3;

use super::{avoidance::sphere_cast, probes::ArmProber};

/// Which side of the surface the camera is on. It changes sides only once it would be clear of the
/// surface on the other, so a camera that bobs about the surface does not flicker.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct WaterLine {
    is_under: Option<bool>,
}

impl WaterLine {
    /// `position`, moved up or down until a sphere of `radius` there is clear of the surface.
    pub fn avoid(&mut self, position: DVec3, radius: f64, prober: &ArmProber) -> DVec3 {
        let world = prober.world;
        let waters = world.zones().filter(|it| it.kind == ZoneKind::WATER && it.covers(position));
        let heights = waters.map(|it| {
            position.y - (it.top() - world.shift_at(it.solid, position).y * prober.tick_left)
        });
        let Some(height) = heights.min_by(|a, b| a.abs().total_cmp(&b.abs())) else {
            self.is_under = None;
            return position;
        };
        self.is_under.take_if(|_| height.abs() >= radius);
        let is_under = *self.is_under.get_or_insert(height < 0.0);
        if height.abs() >= radius {
            return position;
        }
        let motion = DVec3::Y * (if is_under { -radius } else { radius } - height);
        let near = prober.near(Capsule::ball(position, radius).bounds().swept(motion));
        position + motion * sphere_cast(&near, position, motion, 0.95 * radius)
    }
}
