//! Gait parameters at each speed, and at each frame of a path.

use footwork_controller::math::{wrap_degrees, yaw_of};
use glam::Vec3Swizzles;

use crate::{
    curves::{blurred, ease, lerp, through},
    path::{Path, RATE},
};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum GaitKind {
    Upright,
    Crouched,
    /// Upright, with the quick contacts that a wall allows.
    WallRun,
}

/// Speed in m/s; seconds from step to step, and on the ground; the foot's lift, the hips' height and
/// half the track, in metres; and the lean in degrees.
#[rustfmt::skip]
const UPRIGHT: [[f64; 7]; 9] = [
    [0.0, 0.30, 0.34,  0.05,  0.99,  0.115,  1.0],
    [0.6, 0.66, 0.86,  0.05,  0.99,  0.095,  2.0],
    [1.0, 0.59, 0.74,  0.055, 0.99,  0.085,  2.5],
    [1.5, 0.52, 0.63,  0.065, 0.988, 0.08,   3.5],
    [2.2, 0.39, 0.31,  0.13,  0.975, 0.07,   8.0],
    [3.0, 0.365, 0.25, 0.21,  0.972, 0.065, 12.0],
    [4.0, 0.345, 0.2,  0.29,  0.968, 0.06,  16.0],
    [5.0, 0.325, 0.17, 0.36,  0.962, 0.06,  20.0],
    [6.5, 0.30, 0.135, 0.43,  0.956, 0.06,  25.0],
];

#[rustfmt::skip]
const CROUCHED: [[f64; 7]; 4] = [
    [0.0, 0.30, 0.34, 0.05, 0.53,  0.15, 56.0],
    [0.6, 0.52, 0.66, 0.05, 0.55,  0.14, 60.0],
    [1.3, 0.42, 0.5,  0.06, 0.565, 0.13, 63.0],
    [2.3, 0.32, 0.34, 0.07, 0.58,  0.12, 66.0],
];

/// The gait parameters at one frame.
#[derive(Clone, Copy, Debug)]
pub struct GaitStyle {
    /// Frames from step to step, and that a foot is down for.
    pub step: isize,
    pub contact: isize,
    pub lift: f64,
    pub hips: f64,
    pub track: f64,
    pub lean: f64,
    /// From 0 in a walk to 1 in a run.
    pub running: f64,
    /// From 0 going forwards to 1 going backwards.
    pub backing: f64,
    /// The yaw from the root of the line that the legs run along. Nobody side-steps at a sprint.
    pub line: f64,
    pub crouch: f64,
}

impl GaitStyle {
    pub fn along(path: &Path, gait_kind: GaitKind) -> Vec<Self> {
        let smoothed = |value: &dyn Fn(isize) -> f64, reach| {
            blurred(&Path::frames().map(value).collect::<Vec<_>>(), reach)
        };
        let speed = |frame| path.velocity(frame).length();
        // A turn towards the travel is soon over, and is no strafe.
        let direction =
            |frame| wrap_degrees(yaw_of(path.velocity(frame + 6).xz()) - path.at(frame + 26).yaw);
        let moving = |frame| ease(0.0, 0.5, speed(frame + 6));
        let is_backing = |frame| direction(frame).abs() > 100.0;
        let line = |frame| {
            wrap_degrees(direction(frame) + 180.0 * f64::from(is_backing(frame))) * moving(frame)
        };
        let (line, backing) = (
            smoothed(&line, 12),
            smoothed(&|frame| f64::from(is_backing(frame)) * moving(frame), 12),
        );
        // The body keeps up a run through a reversal, and takes a moment to come out of one.
        let effort = smoothed(&|frame| (frame - 10..frame + 4).map(speed).fold(0.0, f64::max), 12);
        let style = |frame: isize| {
            let i = frame as usize;
            let tempo = (frame - 20..frame + 18).map(speed).fold(0.0, f64::max);
            Self::new(gait_kind, [tempo, effort[i], speed(frame)], line[i], backing[i])
        };
        Path::frames().map(style).collect()
    }

    /// Steps are timed for the first speed, shaped for the second, and spaced for the third.
    fn new(
        gait_kind: GaitKind,
        [tempo, speed, present]: [f64; 3],
        line: f64,
        backing: f64,
    ) -> Self {
        let table = if gait_kind == GaitKind::Crouched { &CROUCHED[..] } else { &UPRIGHT[..] };
        let column = |i: usize, speed| {
            through(&table.iter().map(|row| (row[0], row[i])).collect::<Vec<_>>(), speed)
        };
        let awkward = backing.max(0.5 * line.abs() / 90.0);
        let frames = |i| column(i, tempo) * RATE * lerp(1.0, 0.86, awkward);
        let (crouch, on_wall) =
            (f64::from(gait_kind == GaitKind::Crouched), f64::from(gait_kind == GaitKind::WallRun));
        // Rounding errors in a steady speed must not tip a step from one length to another.
        let whole = |frames: f64| (frames + 1e-3).round() as isize;
        Self {
            step: whole(frames(1)),
            contact: whole(frames(2) * lerp(1.0, 0.85, on_wall)),
            lift: lerp(column(3, speed), column(3, speed).min(0.1) + 0.02 * speed, backing),
            hips: column(4, speed),
            track: column(5, present) + 0.025 * awkward * (1.0 - crouch),
            lean: column(6, speed),
            running: ease(1.5, 2.3, speed) * (1.0 - crouch),
            backing,
            line,
            crouch,
        }
    }
}
