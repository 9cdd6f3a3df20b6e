//! The overlays, which show why the character did what it did.

mod animation;
mod camera;
mod motion;
mod network;
mod reach;
mod wall_run;

use fyrox::{
    core::color::Color,
    scene::{debug::SceneDrawingContext, node::Node},
};
pub(super) use reach::ReachOverlay;

use crate::{Animation, Movement, Runtime};

/// These two stay distinct for colour-blind players.
const BLUE: Color = Color::opaque(0, 90, 255);
const ORANGE: Color = Color::opaque(255, 90, 0);

/// The overlay that is showing.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Overlay {
    None,
    Network,
    WallRun,
    Animation,
    Camera,
    Motion,
    Reach,
}

impl Overlay {
    pub fn next(self, is_online: bool) -> Self {
        match self {
            Self::None if is_online => Self::Network,
            Self::None | Self::Network => Self::WallRun,
            Self::WallRun => Self::Animation,
            Self::Animation => Self::Camera,
            Self::Camera => Self::Motion,
            Self::Motion => Self::Reach,
            Self::Reach => Self::None,
        }
    }

    /// Draws its lines in the scene, and gives its headline and its details.
    pub fn show(
        self,
        lines: &mut SceneDrawingContext,
        runtime: &Runtime,
        player: Option<&Node>,
        reach: &ReachOverlay,
    ) -> Option<[String; 2]> {
        lines.clear_lines();
        match self {
            Self::None => None,
            Self::Reach => Some(reach.describe(player?.try_get_script::<Movement>()?.body()?.feet)),
            Self::Motion => {
                motion::draw(lines, runtime.history());
                Some(motion::describe(runtime.history()))
            }
            Self::Network => Some(network::describe(
                runtime.connection().inspect(|it| network::draw(lines, &it.client))?,
            )),
            Self::Camera => Some(camera::describe(
                &runtime.camera_report().inspect(|report| camera::draw(lines, report))?,
            )),
            Self::WallRun => {
                let report = runtime.wall_report().inspect(|report| wall_run::draw(lines, report));
                Some(wall_run::describe(player?.try_get_script::<Movement>()?.body()?, report))
            }
            Self::Animation => {
                let body = player?.try_get_script::<Movement>()?.body()?;
                let pose = player?.try_get_script::<Animation>().and_then(Animation::pose);
                pose.inspect(|pose| animation::draw(lines, pose, body));
                Some(animation::describe(pose))
            }
        }
    }
}
