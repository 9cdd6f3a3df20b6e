//! Each metric as a formula. The formulas only steer the search: they are smooth and cost nothing,
//! and the real controller then says how far off they are.

use footwork_controller::{
    clock::TickRate,
    movement::{Loadout, SKIN},
};

use super::{
    ballistics::{Edge, Jump},
    field::{
        Field::{self, *},
        Values,
    },
};
use crate::{check::COMFORTABLE_WINDOW, metrics::Metric};

/// Roughly what `metric` measures for a character with `values`, and the rest of `loadout`.
pub(super) fn estimate(metric: Metric, values: &Values, loadout: &Loadout) -> f64 {
    let (jump, squared) = (Jump::of(values), |field: Field| values[field] * values[field]);
    let edge = Edge::of(values);
    // The worst of a window of take-offs, which is centred on the best if coyote time allows.
    let gap = |speed: Field, air_jumps: f64, window: f64| {
        let late = (jump.best_delay(air_jumps) - window / 2.0).min(values[CoyoteTime] - window);
        edge.gap(&jump, values[speed], late, air_jumps)
    };
    let ledge = |jumps: f64| (jumps * jump.apex + edge.depth).max(values[StepHeight] + SKIN);
    let window = (COMFORTABLE_WINDOW - 1) as f64 * tick();
    match metric {
        Metric::JumpHeight => jump.apex,
        Metric::AirTime => jump.air_time(0.0, 0.0),
        Metric::MaxGapCrouch => gap(CrouchSpeed, 0.0, 0.0),
        Metric::MaxGapWalk => gap(WalkSpeed, 0.0, 0.0),
        Metric::MaxGapSprint => gap(SprintSpeed, 0.0, 0.0),
        Metric::ComfortableGapCrouch => gap(CrouchSpeed, 0.0, window),
        Metric::ComfortableGapWalk => gap(WalkSpeed, 0.0, window),
        Metric::ComfortableGapSprint => gap(SprintSpeed, 0.0, window),
        Metric::MaxStep => values[StepHeight] + SKIN,
        Metric::MaxLedge => ledge(1.0),
        Metric::StopWalk => squared(WalkSpeed) / (2.0 * values[Braking]),
        Metric::StopSprint => squared(SprintSpeed) / (2.0 * values[Braking]),
        Metric::TurnRadius => squared(SprintSpeed) / (2_f64.sqrt() * values[Acceleration]),
        Metric::MinDoor => 2.0 * (values[CapsuleRadius] + SKIN),
        Metric::MinCeiling => values[CapsuleHeight] + 2.0 * SKIN,
        Metric::MinCeilingCrouched => values[CrouchedHeight] + 2.0 * SKIN,
        Metric::WallRunLength => {
            loadout.wall_run.as_ref().map_or(0.0, |wall| values[SprintSpeed] * wall.duration)
        }
        Metric::TapHeight => values[MinJumpHeight].min(jump.apex),
        Metric::FallTime => jump.fall_time(jump.apex),
        Metric::MaxFallSpeed => jump.terminal_speed,
        Metric::AirJumpLedge => ledge(values[AirJumps] + 1.0),
        Metric::AirJumpGapWalk => gap(WalkSpeed, values[AirJumps], 0.0),
        Metric::AirJumpGapSprint => gap(SprintSpeed, values[AirJumps], 0.0),
    }
}

/// The fields that `metric` cannot be measured without.
pub(super) fn needs(metric: Metric) -> &'static [Field] {
    use Metric::*;
    match metric {
        StopWalk | StopSprint | TurnRadius | MinDoor | MinCeiling | MinCeilingCrouched
        | WallRunLength => &[],
        MaxStep => &[StepHeight],
        MaxFallSpeed => &[TerminalSpeed],
        TapHeight => &[JumpSpeed, MinJumpHeight],
        FallTime => &[JumpSpeed, FallGravityScale],
        AirJumpLedge | AirJumpGapWalk | AirJumpGapSprint => &[JumpSpeed, AirJumps],
        JumpHeight | AirTime | MaxLedge | MaxGapCrouch | MaxGapWalk | MaxGapSprint
        | ComfortableGapCrouch | ComfortableGapWalk | ComfortableGapSprint => &[JumpSpeed],
    }
}

/// The length of the tick that metrics are measured at.
pub(super) fn tick() -> f64 {
    TickRate::default().dt()
}
