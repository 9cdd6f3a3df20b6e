//! Small worlds with one obstacle, and a search for the size at which it stops the body.

use footwork_controller::{
    collision::{Shape, Solid, Surface, Traits, World},
    movement::{Body, Button, Command, Context, KillPlane, Loadout, Mode, Placement, Tuning, step},
};
use glam::{DAffine3, DVec2, DVec3};

use super::flight::{AirJumps, fly};
pub(super) use crate::gait::Gait;

/// The tick limit of a trial, and the extent of its floor in metres.
pub(super) const MAX_TICKS: usize = 3600;
pub(super) const FAR: f64 = 8000.0;

/// A size is found to within this, in metres.
const PRECISION: f64 = 2e-4;

#[derive(Default)]
pub(super) struct JumpResult {
    pub height: f64,
    pub seconds: f64,
    /// The part of `seconds` that is whole ticks of rising.
    rise_seconds: f64,
}

#[derive(Clone, Copy)]
pub(super) struct Trials<'a>(pub &'a Loadout);

pub(super) fn block(from: [f64; 3], to: [f64; 3]) -> Option<Solid> {
    let (from, to) = (DVec3::from(from), DVec3::from(to));
    let transform = DAffine3::from_translation(from.midpoint(to));
    Solid::new(&Shape::Box { size: to - from }, transform, Surface::Default).ok()
}

fn on_a_floor(solids: impl IntoIterator<Item = Option<Solid>>) -> World {
    World::new(solids.into_iter().chain([block([-FAR, -1.0, -FAR], [FAR, 0.0, FAR])]).flatten())
}

/// The body after each tick of holding one command. Button presses apply only on the first tick.
pub(super) fn run<'a>(
    body: Body,
    command: Command,
    context: &'a Context,
) -> impl Iterator<Item = Body> + 'a {
    let first = step(&body, &command, context).body;
    let next = move |body: &Body| Some(step(body, &command.without_presses(), context).body);
    std::iter::successors(Some(first), next).take(MAX_TICKS)
}

/// Binary search for where `works` stops holding. It is assumed to hold at `good` and not at `bad`.
pub(crate) fn bisect(mut good: f64, mut bad: f64, mut works: impl FnMut(f64) -> bool) -> f64 {
    while (good - bad).abs() > PRECISION {
        let middle = good.midpoint(bad);
        *(if works(middle) { &mut good } else { &mut bad }) = middle;
    }
    good
}

impl Trials<'_> {
    /// At full speed along +Z, `before` metres short of the origin.
    pub fn running(self, gait: Gait, before: f64, context: &Context) -> Body {
        let body = Body::at(Placement { feet: DVec3::NEG_Z * before, yaw: 0.0 }, context);
        let mut body = body.with_velocity(DVec3::Z * gait.speed(&self.0.tuning));
        if gait == Gait::Crouch {
            body.stance = footwork_controller::movement::Stance::Crouched;
        }
        body
    }

    /// A full jump from a standstill.
    pub fn jump(self) -> Option<JumpResult> {
        self.standing_jump(Command::default(), AirJumps::Unused)
    }

    /// The same, with jump let go of at once.
    pub fn tap(self) -> Option<JumpResult> {
        self.standing_jump(Command::default().with(Button::CutJump), AirJumps::Unused)
    }

    fn standing_jump(self, command: Command, air_jumps: AirJumps) -> Option<JumpResult> {
        let world = on_a_floor([]);
        let context = self.0.context(&world);
        let start = Body::at(Placement::default(), &context);
        let jump = fly(start, command, air_jumps, &context);
        let flight: Vec<_> = jump.take_while(|body| !body.is_grounded()).collect();
        let last = flight.last().filter(|_| flight.len() < MAX_TICKS)?;
        // The part of the last tick that it takes to come down.
        let (drop, speed, gravity) =
            (last.feet.y - start.feet.y, -last.velocity.y, self.0.tuning.fall_gravity());
        let rest = ((speed * speed + 2.0 * gravity * drop).max(0.0).sqrt() - speed) / gravity;
        let rest = rest.max(self.0.tuning.terminal_speed.map_or(0.0, |speed| drop / speed));
        let rising = flight.iter().filter(|body| body.velocity.y > 0.0).count();
        Some(JumpResult {
            height: flight.iter().map(|body| body.feet.y - start.feet.y).fold(0.0, f64::max),
            seconds: flight.len() as f64 * context.rate.dt() + rest,
            rise_seconds: rising as f64 * context.rate.dt(),
        })
    }

    /// The speed at which a fall stops getting faster.
    pub fn fastest_fall(self) -> Option<f64> {
        let world = on_a_floor([]);
        let mut context = self.0.context(&world);
        context.kill_plane = KillPlane::None;
        let start = Body::at(Placement { feet: DVec3::Y * FAR, yaw: 0.0 }, &context);
        let mut last = 0.0;
        run(start, Command::default(), &context)
            .map(|body| -body.velocity.y)
            .find(|&speed| std::mem::replace(&mut last, speed) == speed && speed > 0.0)
    }

    /// The highest block that a walking body gets onto, with a well-timed jump or without one.
    pub fn highest_block(self, jumping: Option<AirJumps>) -> Option<f64> {
        let Tuning { capsule_radius, capsule_height, walk_speed, .. } = self.0.tuning;
        let jump = match jumping {
            Some(air_jumps) => self.standing_jump(Command::default(), air_jumps)?,
            None => JumpResult::default(),
        };
        // Take-offs are spread over the rise, even if the fall is much quicker.
        let approach = walk_speed * jump.seconds.max(2.0 * jump.rise_seconds);
        let gets_onto = |height: f64| {
            let world = on_a_floor([block([-50.0, 0.0, 0.0], [50.0, height, FAR])]);
            let (context, ahead) = (self.0.context(&world), Gait::Walk.toward(DVec2::Y));
            (0..if jumping.is_some() { 8 } else { 1 }).any(|attempt| {
                let before = 1.1 * capsule_radius + approach * f64::from(attempt) / 12.0;
                let start = self.running(Gait::Walk, before, &context);
                let ticks =
                    context.rate.ticks_in(jump.seconds + 0.5 + 3.0 * capsule_radius / walk_speed);
                let is_on =
                    |body: Body| body.is_grounded() && body.feet.z > 0.0 && body.feet.y >= height;
                match jumping {
                    Some(air_jumps) => {
                        fly(start, ahead, air_jumps, &context).take(ticks as usize).any(is_on)
                    }
                    None => run(start, ahead, &context).take(ticks as usize).any(is_on),
                }
            })
        };
        Some(bisect(0.0, capsule_height + jump.height, gets_onto))
    }

    /// How far it keeps going forward after releasing the input, or after steering 90° to one side.
    pub fn stop_distance(self, gait: Gait, turns: bool) -> Option<f64> {
        let world = on_a_floor([]);
        let (context, direction) =
            (self.0.context(&world), if turns { DVec2::X } else { DVec2::ZERO });
        let mut bodies = run(self.running(gait, 0.0, &context), gait.toward(direction), &context);
        Some(bodies.find(|body| body.velocity.z < 1e-3)?.feet.z)
    }

    pub fn narrowest_door(self) -> Option<f64> {
        let widest = 4.0 * self.0.tuning.capsule_radius;
        let post = |from: f64| block([from, 0.0, 0.0], [from + 50.0, 50.0, 0.3]);
        let passes =
            |width: f64| self.passes(Gait::Walk, [post(width / 2.0), post(-width / 2.0 - 50.0)]);
        passes(widest).then(|| bisect(widest, 0.0, passes))
    }

    pub fn lowest_ceiling(self, gait: Gait) -> Option<f64> {
        let highest = 2.0 * self.0.tuning.capsule_height;
        let passes =
            |height| self.passes(gait, [block([-50.0, height, 0.0], [50.0, 90.0, 0.3]), None]);
        passes(highest).then(|| bisect(highest, 0.0, passes))
    }

    fn passes(self, gait: Gait, solids: [Option<Solid>; 2]) -> bool {
        let (world, reach) = (on_a_floor(solids), 1.5 * self.0.tuning.capsule_radius);
        let context = self.0.context(&world);
        let ticks = context.rate.ticks_in(1.0 + 2.0 * (reach + 0.3) / gait.speed(&self.0.tuning));
        let bodies = run(self.running(gait, reach, &context), gait.toward(DVec2::Y), &context);
        bodies.take(ticks as usize).any(|body| body.feet.z > 0.3)
    }

    /// The length of a wall run over a pit, started by a sprinting jump beside the wall.
    pub fn wall_run(self) -> Option<f64> {
        let face = self.0.tuning.capsule_radius + self.0.wall_run.as_ref()?.reach / 2.0;
        let wall = block([face, -FAR, -9.0], [face + 1.0, FAR, FAR])?;
        let wall = wall.with_traits(Traits::default().with_runnable(true));
        let world = World::new([wall, block([-9.0, -1.0, -9.0], [face, 0.0, 0.5])?]);
        let context = self.0.context(&world);
        let jump = Gait::Sprint.toward(DVec2::Y).with_stick(DVec2::Y).with(Button::Jump);
        let is_on = |body: &Body| matches!(body.mode, Mode::WallRun(_));
        let bodies = run(self.running(Gait::Sprint, 0.0, &context), jump, &context);
        let mut on_the_wall = bodies.skip_while(|body| !is_on(body)).take_while(is_on);
        let first = on_the_wall.next()?;
        Some(on_the_wall.last()?.feet.z - first.feet.z)
    }
}
