//! The list of clips. Only one of each mirror pair is made: the game mirrors them as it loads.

use footwork_core::camera::View;

use crate::{
    Clip,
    gait::Gait,
    keyed,
    manner::Carriage,
    path::{Path, Root},
    wall,
};

/// A start, a stop or a turn lasts this many frames.
const MOVE_FRAMES: isize = 66;

const DIRECTIONS: [f64; 5] = [0.0, 45.0, 90.0, 135.0, 180.0];

/// The changes of direction that are made while facing one way.
const SWERVES: [[f64; 2]; 8] = [
    [0.0, 90.0],
    [90.0, 0.0],
    [90.0, -90.0],
    [45.0, -45.0],
    [0.0, 180.0],
    [180.0, 0.0],
    [90.0, 180.0],
    [180.0, 90.0],
];

pub fn clips() -> Vec<Clip> {
    let mut standing = Set { prefix: "", carriage: Carriage::Upright, clips: Vec::new() };
    standing.basics(&[0.6, 1.0, 1.5, 2.2, 3.0, 4.0, 4.5, 5.0, 5.7, 6.5]);
    [1.5, 2.8, 4.3, 6.2].into_iter().for_each(|speed| standing.starts_and_stops(speed));
    [1.5, 4.3, 6.2].into_iter().for_each(|speed| standing.turns(speed, 3));
    standing.swerves(4.3);

    let mut crouched = Set { prefix: "Crouch", carriage: Carriage::Crouched, clips: Vec::new() };
    crouched.basics(&[0.6, 1.3, 2.3]);
    crouched.starts_and_stops(2.3);
    crouched.turns(2.3, 1);
    [standing.clips, crouched.clips, keyed::clips(), wall::clips()].into_iter().flatten().collect()
}

/// One stride, from a footfall of the left foot.
pub fn cycle(name: &str, carriage: Carriage, speed: f64, direction: f64) -> Clip {
    let gait = Gait::along(&Path::steady(speed, direction), carriage);
    let [from, to] = stride(&gait);
    cut(name.to_owned(), &gait, from, to)
}

/// The first two footfalls of the left foot once a gait has settled.
fn stride(gait: &Gait) -> [isize; 2] {
    let first = gait.footfalls.partition_point(|&frame| frame < Path::CHANGE);
    [gait.footfalls[first], gait.footfalls[first + 1]]
}

fn cut(name: String, gait: &Gait, from: isize, to: isize) -> Clip {
    let frames = &gait.frames[from as usize..=to as usize];
    let origin = frames[0].0;
    let moved = |&(root, pose): &(Root, _)| {
        (Root { place: origin.sees(root.place), yaw: root.yaw - origin.yaw }, pose)
    };
    Clip { name, frames: frames.iter().map(moved).collect() }
}

/// The clips of one stance.
struct Set {
    prefix: &'static str,
    carriage: Carriage,
    clips: Vec<Clip>,
}

impl Set {
    fn basics(&mut self, speeds: &[f64]) {
        let (prefix, carriage) = (self.prefix, self.carriage);
        let still = Gait::along(&Path::steady(0.0, 0.0), carriage).frames[Path::CHANGE as usize].1;
        self.clips.push(keyed::idle(&format!("{prefix}Idle"), still));
        for (speed, way) in speeds.iter().flat_map(|&speed| DIRECTIONS.map(|way| (speed, way))) {
            self.clips.push(cycle(
                &format!("{prefix}Cycle_{speed:.1}_{way}"),
                carriage,
                speed,
                way,
            ));
        }
        for degrees in &DIRECTIONS[1..] {
            self.add(format!("TurnInPlace_{degrees}"), &Path::on_the_spot(*degrees), Path::CHANGE);
        }
    }

    fn starts_and_stops(&mut self, speed: f64) {
        for way in DIRECTIONS {
            self.change(
                &format!("Start_{speed}_{way}"),
                View::ThirdPerson,
                speed,
                [None, Some(way)],
                1,
            );
            if way != 0.0 {
                self.change(
                    &format!("StartStrafe_{speed}_{way}"),
                    View::FirstPerson,
                    speed,
                    [None, Some(way)],
                    1,
                );
            }
            // Straight ahead, each mirror image is one more point in the stride.
            let phases = if way == 0.0 { 3 } else { 2 };
            self.change(
                &format!("Stop_{speed}_{way}"),
                View::FirstPerson,
                speed,
                [Some(way), None],
                phases,
            );
        }
    }

    fn turns(&mut self, speed: f64, phases: isize) {
        for &way in &DIRECTIONS[1..] {
            self.change(
                &format!("Turn_{speed}_{way}"),
                View::ThirdPerson,
                speed,
                [Some(0.0), Some(way)],
                phases,
            );
        }
    }

    fn swerves(&mut self, speed: f64) {
        for [from, to] in SWERVES {
            self.change(
                &format!("TurnStrafe_{speed}_{from}_{to}"),
                View::FirstPerson,
                speed,
                [Some(from), Some(to)],
                3,
            );
        }
    }

    /// A change of input, made at each of so many `phases` of the stride.
    fn change(
        &mut self,
        name: &str,
        view: View,
        speed: f64,
        ways: [Option<f64>; 2],
        phases: isize,
    ) {
        let unchanged =
            || Gait::along(&Path::driven(view, speed, ways, Path::FRAMES), self.carriage);
        let [from, to] = ways[0].map_or([Path::CHANGE; 2], |_| stride(&unchanged()));
        for (phase, letter) in (0..phases).zip('a'..) {
            let change = from + (to - from) * phase / phases;
            let name = if phases > 1 { format!("{name}_{letter}") } else { name.to_owned() };
            self.add(name, &Path::driven(view, speed, ways, change), change);
        }
    }

    fn add(&mut self, name: String, path: &Path, change: isize) {
        let gait = Gait::along(path, self.carriage);
        self.clips.push(cut(
            format!("{}{name}", self.prefix),
            &gait,
            change - 2,
            change + MOVE_FRAMES,
        ));
    }
}
