//! Gaps between two platforms of equal height, measured as the checklist does.

use footwork_controller::{
    collision::{Solid, World},
    movement::{Body, Button, Context, Event, SKIN, Tuning, step},
};
use glam::DVec2;

use super::{
    flight::{AirJumps, air_jumps_used, fly},
    trials::{FAR, Gait, Trials, bisect, block, run},
};
use crate::check::{COMFORTABLE_WINDOW, PHASES};

/// A body that is perched this little below an edge counts as level with it, in metres.
const SHALLOW_PERCH: f64 = 0.05;

/// A body that gets to this many times its gait's speed is sliding off the edge.
const SLIDE_GAIN: f64 = 1.1;

/// If air jumps miss a gap as wide as their reach, this many widths either side of it are tried, this
/// many metres apart.
const PROBES: i32 = 30;
const PROBE_SPACING: f64 = 0.02;

/// A body that is about to jump, and how far it gets before it has fallen too low to land.
#[derive(Clone, Copy)]
struct TakeOff {
    body: Body,
    reach: f64,
}

fn platform(from: f64, to: f64) -> Option<Solid> {
    block([-50.0, -50.0, from], [50.0, 0.0, to])
}

impl Trials<'_> {
    /// The widest gap that any take-off crosses, coyote time included.
    pub fn widest_gap(self, gait: Gait, air_jumps: AirJumps) -> Option<f64> {
        self.best_up_to(gait, |gait| self.widest_gap_at(gait, air_jumps))
    }

    /// The widest gap that several take-offs cross, wherever in a tick the edge falls.
    pub fn comfortable_gap(self, gait: Gait) -> Option<f64> {
        self.best_up_to(gait, |gait| self.comfortable_gap_at(gait))
    }

    /// The widest `gap` at this gait or a slower one, since a player can always slow down.
    ///
    /// A slower gait can go further. During coyote time, a large capsule slides off the edge on its round
    /// base and gains speed, which the jump keeps, while a faster one flies clear and gains none. So a
    /// slower gait is tried if it slides.
    fn best_up_to(self, gait: Gait, gap: impl Fn(Gait) -> Option<f64>) -> Option<f64> {
        self.jump()?;
        let (world, speed) = (World::new(platform(-FAR, 0.0)), gait.speed(&self.0.tuning));
        let context = self.0.context(&world);
        let may_go_further = |other: &Gait| {
            let own = other.speed(&self.0.tuning);
            own < speed
                && self.run_up(*other, 0, &context).1.any(|it| it.velocity.z > own * SLIDE_GAIN)
        };
        let slower = [Gait::Crouch, Gait::Walk].into_iter().filter(may_go_further);
        slower.chain([gait]).filter_map(gap).reduce(f64::max)
    }

    fn widest_gap_at(self, gait: Gait, air_jumps: AirJumps) -> Option<f64> {
        let best =
            (0..PHASES).filter_map(|phase| self.take_offs(gait, air_jumps, phase).first().copied());
        Some(self.crossed_from(best.max_by(|a, b| a.reach.total_cmp(&b.reach))?, gait, air_jumps))
    }

    fn comfortable_gap_at(self, gait: Gait) -> Option<f64> {
        let least = |phase| {
            self.take_offs(gait, AirJumps::Unused, phase).get(COMFORTABLE_WINDOW - 1).copied()
        };
        let least: Option<Vec<_>> = (0..PHASES).map(least).collect();
        let least = least?.into_iter().min_by(|a, b| a.reach.total_cmp(&b.reach))?;
        Some(self.crossed_from(least, gait, AirJumps::Unused))
    }

    /// A body at full speed just short of an edge at the origin, and that body after each tick for as
    /// long as it can jump.
    fn run_up(
        self,
        gait: Gait,
        phase: u32,
        context: &Context,
    ) -> (Body, impl Iterator<Item = Body>) {
        let (ahead, tick) = (gait.toward(DVec2::Y), gait.speed(&self.0.tuning) * context.rate.dt());
        let before =
            tick * (COMFORTABLE_WINDOW as f64 + 2.0 + f64::from(phase) / f64::from(PHASES));
        let start = self.running(gait, before, context);
        let can_jump = move |body: &Body| {
            let jumped = step(body, &ahead.with(Button::Jump), context);
            jumped.events.iter().any(|it| matches!(it, Event::Jump { .. }))
        };
        (start, run(start, ahead, context).take_while(can_jump))
    }

    /// The possible take-offs near an edge at the origin, longest reach first.
    fn take_offs(self, gait: Gait, air_jumps: AirJumps, phase: u32) -> Vec<TakeOff> {
        let world = World::new(platform(-FAR, 0.0));
        let (context, ahead) = (self.0.context(&world), gait.toward(DVec2::Y));
        let (start, run_up) = self.run_up(gait, phase, &context);
        let lowest = start.feet.y - self.perch_depth();
        let reach = |body: Body| {
            let mut flight = fly(body, ahead, air_jumps, &context);
            let mut last = flight.next()?;
            let is_over = |it: &Body| self.has_fallen(it, air_jumps, lowest);
            let down = flight.find(|it| {
                is_over(it) || {
                    last = *it;
                    false
                }
            })?;
            // A late jump may never get back up to the edge.
            let spare = Some(last.feet.y - lowest).filter(|&it| it > 0.0)?;
            let fraction = spare / (last.feet.y - down.feet.y).max(1e-9);
            Some(TakeOff { body, reach: last.feet.lerp(down.feet, fraction.clamp(0.0, 1.0)).z })
        };
        let mut all: Vec<_> = run_up.filter_map(reach).collect();
        all.sort_by(|a, b| b.reach.total_cmp(&a.reach));
        all
    }

    fn crossed_from(
        self,
        TakeOff { body, reach }: TakeOff,
        gait: Gait,
        air_jumps: AirJumps,
    ) -> f64 {
        let Tuning { capsule_radius, perch_radius, .. } = self.0.tuning;
        let too_low = -1.0 - self.perch_depth();
        let crosses = |width: f64| {
            let world = World::new(
                [platform(-FAR, 0.0), platform(width, width + FAR)].into_iter().flatten(),
            );
            let context = self.0.context(&world);
            let mut flight = fly(body, gait.toward(DVec2::Y), air_jumps, &context);
            let end = flight.find(|it| it.is_grounded() || self.has_fallen(it, air_jumps, too_low));
            // A capsule that is wider than the gap can lodge in it, which is not crossing it.
            let far_side = (width - perch_radius - SKIN).max(0.0);
            end.is_some_and(|end| end.is_grounded() && end.feet.z > far_side)
        };
        // Air jumps that are timed for the widest gap may clip the far edge of a much narrower one.
        let most = reach.max(0.0) + 2.0 * capsule_radius;
        let nearby = (-PROBES..=PROBES).map(|probe| reach - f64::from(probe) * PROBE_SPACING);
        let mut widths = [reach].into_iter().chain(nearby).filter(|it| (0.0..most).contains(it));
        let least = (air_jumps != AirJumps::Unused).then(|| widths.find(|&it| crosses(it)));
        bisect(least.flatten().unwrap_or(0.0), most, crosses)
    }

    /// How far below an edge the feet are, when the body overhangs it as far as it can.
    fn perch_depth(self) -> f64 {
        let Tuning { capsule_radius: radius, perch_radius: perch, .. } = self.0.tuning;
        let depth = radius - (radius * radius - perch * perch).max(0.0).sqrt();
        (depth - SHALLOW_PERCH).max(0.0)
    }

    /// Whether it has come down to `height`, with no air jump left to use.
    fn has_fallen(self, body: &Body, air_jumps: AirJumps, height: f64) -> bool {
        let is_spent = air_jumps == AirJumps::Unused
            || body.is_grounded()
            || air_jumps_used(body) == self.0.tuning.air_jumps;
        is_spent && body.velocity.y <= 0.0 && body.feet.y <= height
    }
}
