//! These tests judge the drawn pose against the world, never the animator's internal state.

mod characters;
mod feet;
mod layers;
mod matching;
mod modes;
mod platforms;
mod rigs;
mod scripts;
mod walls;

use footwork_animation::{Animator, Bone, Options, SkeletonPose};
use footwork_camera::{Frame, Shot, View};
use footwork_controller::{
    character::Character,
    collision::Solid,
    math::flat,
    movement::{Body, Button, Tuning},
};
use footwork_player::{PlayerController, Steer, TickInput};
use footwork_testing::*;
use glam::{DVec2, DVec3};

const AHEAD: [f64; 2] = [0.0, 1.0];
const STILL: [f64; 2] = [0.0; 2];

/// A part of the sole that is this near the ground is on it, in metres.
const CONTACT: f64 = 0.015;

fn presets() -> [Tuning; 2] {
    ["tuning/gym.tuning", "tuning/athletic.tuning"].map(shipped)
}

fn press(stick: [f64; 2], buttons: &[Button]) -> TickInput {
    let buttons =
        buttons.iter().fold(TickInput::default().buttons, |held, &button| held.with(button));
    TickInput::default().with_steer(Steer::Stick(stick.into())).with_buttons(buttons)
}

fn turning(input: TickInput, degrees_a_second: [f64; 2]) -> TickInput {
    input.with_turn(DVec2::from(degrees_a_second) / 60.0)
}

/// One drawn frame.
#[derive(Clone)]
struct PoseSample {
    skeleton: SkeletonPose,
    body: Body,
    shot: Shot,
    /// How far each heel, ball and tip is above the ground under it.
    heights: [[f64; 3]; 2],
}

impl PoseSample {
    fn joint(&self, bone: Bone) -> DVec3 {
        self.skeleton.joints.places[bone]
    }

    fn clip(&self) -> &str {
        &self.skeleton.playing.clip
    }

    fn lowest(&self, foot: usize) -> f64 {
        self.heights[foot].into_iter().fold(f64::MAX, f64::min)
    }
}

/// An animated player character, and every frame of it so far.
#[derive(Clone)]
struct AnimSim {
    fixture: Rig,
    character: Character,
    player: PlayerController,
    animator: Animator,
    samples: Vec<PoseSample>,
}

impl AnimSim {
    fn new(fixture: Rig, view: View) -> Self {
        let (character, player) = (
            Character::new(fixture.body, &fixture.context()),
            PlayerController::new(view, fixture.body.facing, 0.0),
        );
        Self {
            fixture,
            character,
            player,
            animator: Animator::new(mannequin()),
            samples: Vec::new(),
        }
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

    fn play(&mut self, seconds: f64, input: TickInput) -> &mut Self {
        let (cameras, rate) = (cameras(), self.fixture.rate);
        for _ in 0..rate.ticks_in(seconds) {
            self.fixture.world.advance_to(self.samples.len() as u64 + 1, rate);
            let (context, world) = (self.fixture.context(), &self.fixture.world);
            self.player.play(&input, &mut self.character, &cameras, &context);
            let skeleton =
                self.animator.animate(&self.character, 1.0, self.player.gaze(&cameras), &context);
            let pose = self.character.pose(1.0).with_figure(&skeleton);
            let shot = self.player.shoot(&pose, &cameras, world, Frame::wide(rate.dt()));
            let height = |point: DVec3| {
                world
                    .floor_below(point + DVec3::Y * 0.6, 3.0)
                    .map_or(f64::MAX, |floor| point.y - floor)
            };
            let heights = skeleton.soles.map(|sole| sole.map(height));
            self.samples.push(PoseSample { skeleton, body: *self.character.body(), shot, heights });
        }
        self
    }

    /// The same, giving only the frames that it adds.
    fn record(&mut self, seconds: f64, input: TickInput) -> Vec<PoseSample> {
        let from = self.samples.len();
        self.play(seconds, input).samples[from..].to_vec()
    }

    fn last(&self) -> &PoseSample {
        &self.samples[self.samples.len() - 1]
    }
}

/// For each time that a foot is on the ground, the furthest that any part of it slides.
fn drifts(samples: &[PoseSample]) -> Vec<f64> {
    let of_foot = |foot: usize| {
        let stances = samples
            .split(move |sample| sample.lowest(foot) > CONTACT)
            .filter(|stance| stance.len() > 1);
        stances.map(move |stance| {
            let of_part = |part: usize| {
                let place = move |sample: &PoseSample| flat(sample.skeleton.soles[foot][part]);
                let touches = stance.split(move |sample| sample.heights[foot][part] > CONTACT);
                touches.flat_map(move |touch| {
                    touch.iter().map(move |sample| place(sample).distance(place(&touch[0])))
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

/// The furthest that an ankle moves relative to the capsule from one frame to the next.
fn fastest_foot(samples: &[PoseSample]) -> f64 {
    let moved = |pair: &[PoseSample], foot| {
        (pair[1].joint(foot) - pair[1].body.feet).distance(pair[0].joint(foot) - pair[0].body.feet)
    };
    most(
        samples
            .windows(2)
            .flat_map(|pair| [Bone::LeftFoot, Bone::RightFoot].map(|foot| moved(pair, foot))),
    )
}
