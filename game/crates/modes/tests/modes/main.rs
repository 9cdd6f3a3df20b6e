//! Ladders and water. Expected values are worked out from the default tunings.

mod ladder;
mod rules;
mod water;

use footwork_controller::{
    collision::Solid,
    math::heading,
    movement::{Body, Command, Modes},
};
use footwork_modes::{Climb, Swim};
use footwork_testing::Rig;
use glam::DVec3;

const RATES: [f64; 3] = [30.0, 60.0, 240.0];

fn rig(solids: impl IntoIterator<Item = Solid>, feet: impl Into<DVec3>) -> Rig {
    Rig {
        modes: Modes::NONE.with(Swim::default()).with(Climb::default()),
        ..Rig::new(solids, feet)
    }
}

fn push(yaw: f64) -> Command {
    Command::default().toward(heading(yaw))
}

fn is(mode: &str) -> impl Fn(&Body) -> bool {
    move |body| body.mode.name() == mode
}

/// The modes that a run went through, in order.
fn modes(rig: &Rig) -> Vec<&'static str> {
    let mut names: Vec<_> = rig.steps.iter().map(|step| step.body.mode.name()).collect();
    names.dedup();
    names
}

/// The fastest that the feet moved in any one tick, in m/s.
fn fastest(rig: &Rig) -> f64 {
    let moves = rig.steps.windows(2).map(|it| it[0].body.feet.distance(it[1].body.feet));
    footwork_testing::most(moves) / rig.rate.dt()
}
