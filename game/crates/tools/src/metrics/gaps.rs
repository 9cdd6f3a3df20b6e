//! Gaps between two platforms of equal height, measured as the checklist does.

use footwork_controller::{
    collision::{Solid, World},
    movement::{Body, Button, Event, step},
};
use glam::DVec2;

use super::trials::{FAR, Gait, Trials, bisect, block, run};
use crate::check::{COMFORTABLE_WINDOW, PHASES};

/// A body that is about to jump, and how far it gets before it falls back to the same height.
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
    pub fn widest_gap(self, gait: Gait) -> Option<f64> {
        self.jump()?;
        let best = (0..PHASES).filter_map(|phase| self.take_offs(gait, phase).first().copied());
        Some(self.crossed_from(best.max_by(|a, b| a.reach.total_cmp(&b.reach))?, gait))
    }

    /// The widest gap that several take-offs cross, wherever in a tick the edge falls.
    pub fn comfortable_gap(self, gait: Gait) -> Option<f64> {
        self.jump()?;
        let least = |phase| self.take_offs(gait, phase).get(COMFORTABLE_WINDOW - 1).copied();
        let least: Option<Vec<_>> = (0..PHASES).map(least).collect();
        Some(
            self.crossed_from(least?.into_iter().min_by(|a, b| a.reach.total_cmp(&b.reach))?, gait),
        )
    }

    /// The possible take-offs near an edge at the origin, longest reach first.
    fn take_offs(self, gait: Gait, phase: u32) -> Vec<TakeOff> {
        let world = World::new(platform(-FAR, 0.0));
        let (context, ahead) = (self.0.context(&world), gait.toward(DVec2::Y));
        let tick = gait.speed(&self.0.tuning) * context.rate.dt();
        let before =
            tick * (COMFORTABLE_WINDOW as f64 + 2.0 + f64::from(phase) / f64::from(PHASES));
        let start = self.running(gait, before, &context);
        let jumps = |body: Body| {
            let jumped = step(&body, &ahead.with(Button::Jump), &context);
            jumped
                .events
                .iter()
                .any(|it| matches!(it, Event::Jump { .. }))
                .then_some((body, jumped.body))
        };
        let reach = |(body, mut last): (Body, Body)| {
            let is_over = |it: &Body| it.velocity.y <= 0.0 && it.feet.y <= start.feet.y;
            let down = run(last, ahead, &context).find(|it| {
                is_over(it) || {
                    last = *it;
                    false
                }
            })?;
            let fraction = (last.feet.y - start.feet.y) / (last.feet.y - down.feet.y).max(1e-9);
            Some(TakeOff { body, reach: last.feet.lerp(down.feet, fraction.clamp(0.0, 1.0)).z })
        };
        let mut all: Vec<_> =
            run(start, ahead, &context).map_while(jumps).filter_map(reach).collect();
        all.sort_by(|a, b| b.reach.total_cmp(&a.reach));
        all
    }

    fn crossed_from(self, TakeOff { body, reach }: TakeOff, gait: Gait) -> f64 {
        let crosses = |width: f64| {
            let world = World::new(
                [platform(-FAR, 0.0), platform(width, width + FAR)].into_iter().flatten(),
            );
            let context = self.0.context(&world);
            let mut flight = run(body, gait.toward(DVec2::Y).with(Button::Jump), &context);
            let end = flight.find(|it| it.is_grounded() || it.velocity.y < 0.0 && it.feet.y < -1.0);
            end.is_some_and(|end| end.is_grounded() && end.feet.z > 0.0)
        };
        bisect(0.0, reach.max(0.0) + 2.0 * self.0.tuning.capsule_radius, crosses)
    }
}
