//! The list of clips. Only one of each mirror pair is made: the game mirrors them as it loads.

use footwork_camera::View;

use crate::{
    BakedClip,
    gait::Gait,
    keyed, modes,
    path::{Path, PathRoot},
    scripted,
    style::GaitKind,
    wall,
};

/// A start, a stop or a turn lasts this many frames.
const MOVE_FRAMES: isize = 66;

const DIRECTIONS: [f64; 5] = [0.0, 45.0, 90.0, 135.0, 180.0];

/// The changes of direction that are made while strafing.
const STRAFE_TURNS: [[f64; 2]; 8] = [
    [0.0, 90.0],
    [90.0, 0.0],
    [90.0, -90.0],
    [45.0, -45.0],
    [0.0, 180.0],
    [180.0, 0.0],
    [90.0, 180.0],
    [180.0, 90.0],
];

pub fn clips() -> Vec<BakedClip> {
    let mut standing = ClipSet { prefix: "", gait_kind: GaitKind::Upright, clips: Vec::new() };
    standing.basics(&[0.6, 1.0, 1.5, 2.2, 3.0, 4.0, 4.5, 5.0, 5.7, 6.5]);
    [1.5, 2.8, 4.3, 6.2].into_iter().for_each(|speed| standing.starts_and_stops(speed));
    [1.5, 4.3, 6.2].into_iter().for_each(|speed| standing.turns(speed, 3));
    standing.strafe_turns(4.3);

    let mut crouched =
        ClipSet { prefix: "Crouch", gait_kind: GaitKind::Crouched, clips: Vec::new() };
    crouched.basics(&[0.6, 1.3, 2.3]);
    crouched.starts_and_stops(2.3);
    crouched.turns(2.3, 1);
    [
        standing.clips,
        crouched.clips,
        keyed::clips(),
        wall::clips(),
        scripted::clips(),
        modes::clips(),
    ]
    .into_iter()
    .flatten()
    .collect()
}

/// One stride, from a footfall of the left foot.
pub fn cycle(name: &str, gait_kind: GaitKind, speed: f64, direction: f64) -> BakedClip {
    let gait = Gait::along(&Path::steady(speed, direction), gait_kind);
    let [from, to] = stride(&gait);
    cut(name.to_owned(), &gait, from, to)
}

/// The first two footfalls of the left foot once a gait has settled.
fn stride(gait: &Gait) -> [isize; 2] {
    let first = gait.footfalls.partition_point(|&frame| frame < Path::CHANGE);
    [gait.footfalls[first], gait.footfalls[first + 1]]
}

fn cut(name: String, gait: &Gait, from: isize, to: isize) -> BakedClip {
    let frames = &gait.frames[from as usize..=to as usize];
    let origin = frames[0].0;
    let moved = |&(root, pose): &(PathRoot, _)| {
        (PathRoot { position: origin.to_local(root.position), yaw: root.yaw - origin.yaw }, pose)
    };
    BakedClip { name, frames: frames.iter().map(moved).collect() }
}

/// The clips of one stance.
struct ClipSet {
    prefix: &'static str,
    gait_kind: GaitKind,
    clips: Vec<BakedClip>,
}

impl ClipSet {
    fn basics(&mut self, speeds: &[f64]) {
        let (prefix, gait_kind) = (self.prefix, self.gait_kind);
        let still = Gait::along(&Path::steady(0.0, 0.0), gait_kind).frames[Path::CHANGE as usize].1;
        self.clips.push(keyed::idle(&format!("{prefix}Idle"), still));
        for (speed, direction) in
            speeds.iter().flat_map(|&speed| DIRECTIONS.map(|direction| (speed, direction)))
        {
            self.clips.push(cycle(
                &format!("{prefix}Cycle_{speed:.1}_{direction}"),
                gait_kind,
                speed,
                direction,
            ));
        }
        for degrees in &DIRECTIONS[1..] {
            self.add(format!("TurnInPlace_{degrees}"), &Path::on_the_spot(*degrees), Path::CHANGE);
        }
    }

    fn starts_and_stops(&mut self, speed: f64) {
        for direction in DIRECTIONS {
            self.change(
                &format!("Start_{speed}_{direction}"),
                View::ThirdPerson,
                speed,
                [None, Some(direction)],
                1,
            );
            if direction != 0.0 {
                self.change(
                    &format!("StartStrafe_{speed}_{direction}"),
                    View::FirstPerson,
                    speed,
                    [None, Some(direction)],
                    1,
                );
            }
            // Straight ahead, each mirror image is one more point in the stride.
            let phases = if direction == 0.0 { 3 } else { 2 };
            self.change(
                &format!("Stop_{speed}_{direction}"),
                View::FirstPerson,
                speed,
                [Some(direction), None],
                phases,
            );
        }
    }

    fn turns(&mut self, speed: f64, phases: isize) {
        for &direction in &DIRECTIONS[1..] {
            self.change(
                &format!("Turn_{speed}_{direction}"),
                View::ThirdPerson,
                speed,
                [Some(0.0), Some(direction)],
                phases,
            );
        }
    }

    fn strafe_turns(&mut self, speed: f64) {
        for [from, to] in STRAFE_TURNS {
            self.change(
                &format!("TurnStrafe_{speed}_{from}_{to}"),
                View::FirstPerson,
                speed,
                [Some(from), Some(to)],
                3,
            );
        }
    }

    /// A change of input, made at each of `phases` points of the stride.
    fn change(
        &mut self,
        name: &str,
        view: View,
        speed: f64,
        directions: [Option<f64>; 2],
        phases: isize,
    ) {
        let unchanged =
            || Gait::along(&Path::driven(view, speed, directions, Path::FRAMES), self.gait_kind);
        let [from, to] = directions[0].map_or([Path::CHANGE; 2], |_| stride(&unchanged()));
        for (phase, letter) in (0..phases).zip('a'..) {
            let change = from + (to - from) * phase / phases;
            let name = if phases > 1 { format!("{name}_{letter}") } else { name.to_owned() };
            self.add(name, &Path::driven(view, speed, directions, change), change);
        }
    }

    fn add(&mut self, name: String, path: &Path, change: isize) {
        let gait = Gait::along(path, self.gait_kind);
        self.clips.push(cut(
            format!("{}{name}", self.prefix),
            &gait,
            change - 2,
            change + MOVE_FRAMES,
        ));
    }
}
