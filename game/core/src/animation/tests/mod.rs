//! Animation is judged as an onlooker would: from the drawn pose and the world, never its own flags.

mod feet;
mod layers;
mod matching;
mod rigs;
mod walls;

use glam::{DVec2, DVec3};

use super::{Animator, Bone, Figure, Options};
use crate::{
    camera::{Frame, Shot, View},
    character::Character,
    collision::Solid,
    math::flat,
    movement::{Body, Button, Tuning},
    pilot::{Cue, Pilot, Steer},
    testing::*,
};

const AHEAD: [f64; 2] = [0.0, 1.0];
const STILL: [f64; 2] = [0.0; 2];

/// A part of the sole that is this near the ground is on it, in metres.
const CONTACT: f64 = 0.015;

fn presets() -> [Tuning; 2] {
    ["tuning/gym.tuning", "tuning/athletic.tuning"].map(shipped)
}

fn cue(stick: [f64; 2], buttons: &[Button]) -> Cue {
    let buttons = buttons.iter().fold(Cue::default().buttons, |held, &button| held.with(button));
    Cue { steer: Steer::Stick(stick.into()), buttons, ..Cue::default() }
}

fn turning(cue: Cue, degrees_a_second: [f64; 2]) -> Cue {
    Cue { turn: DVec2::from(degrees_a_second) / 60.0, ..cue }
}

/// One drawn frame.
#[derive(Clone)]
struct Still {
    figure: Figure,
    body: Body,
    shot: Shot,
    /// How far each heel, ball and tip is above the ground under it.
    heights: [[f64; 3]; 2],
}

impl Still {
    fn place(&self, bone: Bone) -> DVec3 {
        self.figure.joints.places[bone]
    }

    fn clip(&self) -> &str {
        &self.figure.playing.clip
    }

    fn lowest(&self, foot: usize) -> f64 {
        self.heights[foot].into_iter().fold(f64::MAX, f64::min)
    }
}

/// A piloted, animated character, and every frame of it so far.
#[derive(Clone)]
struct Film {
    set: Rig,
    character: Character,
    pilot: Pilot,
    animator: Animator,
    stills: Vec<Still>,
}

impl Film {
    fn new(set: Rig, view: View) -> Self {
        let (character, pilot) =
            (Character::new(set.body, &set.context()), Pilot::new(view, set.body.facing, 0.0));
        Self { set, character, pilot, animator: Animator::new(mannequin()), stills: Vec::new() }
    }

    /// Standing at the origin among `solids`.
    fn among(solids: impl IntoIterator<Item = Solid>, tuning: &Tuning, view: View) -> Self {
        Self::new(Rig { tuning: tuning.clone(), ..Rig::new(solids, [0.0; 3]) }, view)
    }

    fn on_the_flat(view: View) -> Self {
        Self::among([floor()], &Tuning::default(), view)
    }

    fn with(mut self, options: Options) -> Self {
        self.animator.options = options;
        self
    }

    fn play(&mut self, seconds: f64, cue: Cue) -> &mut Self {
        let (cameras, rate) = (cameras(), self.set.rate);
        for _ in 0..rate.ticks_in(seconds) {
            self.set.world.advance_to(self.stills.len() as u64 + 1, rate);
            let (context, world) = (self.set.context(), &self.set.world);
            self.pilot.play(&cue, &mut self.character, &cameras, &context);
            let figure =
                self.animator.animate(&self.character, 1.0, self.pilot.gaze(&cameras), &context);
            let pose = self.character.pose(1.0).with_figure(&figure);
            let shot = self.pilot.shoot(&pose, &cameras, world, Frame::wide(rate.dt()));
            let height = |point: DVec3| {
                world
                    .floor_below(point + DVec3::Y * 0.6, 3.0)
                    .map_or(f64::MAX, |floor| point.y - floor)
            };
            let heights = figure.soles.map(|sole| sole.map(height));
            self.stills.push(Still { figure, body: *self.character.body(), shot, heights });
        }
        self
    }

    /// The same, giving only the frames that it adds.
    fn take(&mut self, seconds: f64, cue: Cue) -> Vec<Still> {
        let from = self.stills.len();
        self.play(seconds, cue).stills[from..].to_vec()
    }

    fn last(&self) -> &Still {
        &self.stills[self.stills.len() - 1]
    }
}

/// For each time that a foot is on the ground, the furthest that any part of it slides.
fn drifts(stills: &[Still]) -> Vec<f64> {
    let of_foot = |foot: usize| {
        let stances = stills
            .split(move |still| still.lowest(foot) > CONTACT)
            .filter(|stance| stance.len() > 1);
        stances.map(move |stance| {
            let of_part = |part: usize| {
                let place = move |still: &Still| flat(still.figure.soles[foot][part]);
                let touches = stance.split(move |still| still.heights[foot][part] > CONTACT);
                touches.flat_map(move |touch| {
                    touch.iter().map(move |still| place(still).distance(place(&touch[0])))
                })
            };
            (0..3).flat_map(of_part).fold(0.0, f64::max)
        })
    };
    (0..2).flat_map(of_foot).collect()
}

fn percentile_95(mut values: Vec<f64>) -> f64 {
    values.sort_by(f64::total_cmp);
    values[(values.len() as f64 * 0.95).ceil() as usize - 1]
}

/// The furthest that an ankle moves about the capsule from one frame to the next.
fn fastest_foot(stills: &[Still]) -> f64 {
    let moved = |pair: &[Still], foot| {
        (pair[1].place(foot) - pair[1].body.feet).distance(pair[0].place(foot) - pair[0].body.feet)
    };
    most(
        stills
            .windows(2)
            .flat_map(|pair| [Bone::LeftFoot, Bone::RightFoot].map(|foot| moved(pair, foot))),
    )
}
