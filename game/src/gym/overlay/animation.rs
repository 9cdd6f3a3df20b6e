//! The animation overlay: the chosen clip and frame, its cost, and the two trajectories.

use footwork_animation::{Bone, Choice, SkeletonPose, Waypoint};
use footwork_controller::{glam::DVec3, math::yaw_turn, movement::Body};
use fyrox::{
    core::color::Color,
    scene::debug::{Line, SceneDrawingContext},
};

use super::{BLUE, ORANGE};
use crate::convert::to_engine;

/// Each waypoint's facing is a line this long, in metres.
const FACING: f64 = 0.3;

pub(super) fn draw(lines: &mut SceneDrawingContext, pose: &SkeletonPose, body: &Body) {
    let playing = &pose.playing;
    if body.is_grounded() {
        let start = pose.joints.places[Bone::Hips].with_y(playing.wished[0].place.y);
        // They differ in height and size too, so that one does not hide the other.
        trajectory(lines, start, &playing.wished, BLUE, 0.1);
        trajectory(lines, start, &playing.matched, ORANGE, 0.05);
    }
}

fn trajectory(
    lines: &mut SceneDrawingContext,
    mut from: DVec3,
    path: &[Waypoint],
    color: Color,
    size: f64,
) {
    let raised = |position: DVec3| to_engine(position + DVec3::Y * size);
    for point in path {
        for end in [from, point.place + yaw_turn(point.yaw) * DVec3::Z * FACING] {
            lines.add_line(Line { begin: raised(point.place), end: raised(end), color });
        }
        lines.draw_sphere(raised(point.place), 8, 8, size as f32, color);
        from = point.place;
    }
}

pub(super) fn describe(pose: Option<&SkeletonPose>) -> [String; 2] {
    let Some(SkeletonPose { playing, .. }) = pose else {
        return ["Animation: the player has no rig".to_owned(), String::new()];
    };
    let choice = match playing.choice {
        Choice::Matched { cost } => format!("motion matching, cost {cost:.2}"),
        Choice::Blended => "heaviest in the fallback's blend".to_owned(),
        _ => "set by the movement, with no search".to_owned(),
    };
    let mirrored = if playing.is_mirrored { ", mirrored" } else { "" };
    [
        format!("Animation: {}{mirrored}", playing.clip),
        format!(
            "frame {}, at {:.2} times its speed\n{choice}\n{} searches so far\nlarge blue: wished path, small orange: matched",
            playing.frame, playing.rate, playing.searches
        ),
    ]
}
