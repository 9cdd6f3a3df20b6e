//! The least and the most that a metric can be, which is what shows that a goal is impossible.
//!
//! Each field either lengthens every metric that it affects or shortens them all, so the limits are at
//! two corners of the fields' ranges. Each has room for what ticks and the skin width can add.

use footwork_controller::movement::{Loadout, SKIN, Tuning};

use super::{
    ballistics::Jump,
    estimate::{estimate, tick},
    field::{
        Field::{self, *},
        RULES, Values,
    },
    values::Param,
};
use crate::metrics::Metric;

/// The fields that shorten metrics as they grow.
const SHORTENING: [Field; 5] =
    [Acceleration, Braking, GravityScale, FallGravityScale, TerminalSpeed];

/// The range of `metric` over every valid tuning that has the `kept` values of `tuning`. Where nothing
/// is certain, it is from zero to infinity.
pub(super) fn bounds(
    metric: Metric,
    tuning: &Tuning,
    kept: &[Param],
    loadout: &Loadout,
) -> [f64; 2] {
    let [low, high] = ranges(tuning, kept);
    let corner = |lengthening: Values, shortening: Values| {
        Values::from_fn(
            |it| if SHORTENING.contains(&it) { shortening[it] } else { lengthening[it] },
        )
    };
    let (short, long) = (corner(low, high), corner(high, low));
    let [least, most] = [short, long].map(|it| estimate(metric, &it, loadout));
    let (jump, longest, dt) = (Jump::of(&short), Jump::of(&long), tick());
    // The apex may come between two ticks, and a jump may step up onto a ledge's corner.
    let missed_apex = jump.gravity.max(jump.fall_gravity) * dt * dt + SKIN;
    let corner_reach = long[CapsuleRadius] + long[StepHeight];
    let gap = |speed, air_jumps| {
        let soonest = jump.air_time(0.0, 0.0) - 8.0 * dt;
        // A body that lands on a corner has fallen by up to its radius more.
        let sink =
            longest.fall_time(longest.apex + long[CapsuleRadius]) - longest.fall_time(longest.apex);
        let latest =
            long[CoyoteTime] + longest.air_time(0.0, air_jumps) + sink + (air_jumps + 3.0) * dt;
        // A slow body gains speed as it slips off the edge, for as long as coyote time lasts.
        let slip = jump.gravity.max(jump.fall_gravity) * (long[CoyoteTime] + dt);
        [short[speed] * soonest, (long[speed] + slip) * latest + 4.0 * long[CapsuleRadius]]
    };
    let run = |speed| [least - short[speed] * dt, most + long[speed] * dt];
    let [least, most] = match metric {
        Metric::JumpHeight | Metric::TapHeight => [least - missed_apex, most + SKIN],
        Metric::AirTime | Metric::FallTime => [least - 2.0 * dt, most + 2.0 * dt],
        Metric::MaxGapCrouch | Metric::ComfortableGapCrouch => gap(CrouchSpeed, 0.0),
        Metric::MaxGapWalk | Metric::ComfortableGapWalk => gap(WalkSpeed, 0.0),
        Metric::MaxGapSprint | Metric::ComfortableGapSprint => gap(SprintSpeed, 0.0),
        Metric::AirJumpGapWalk => gap(WalkSpeed, long[AirJumps]),
        Metric::AirJumpGapSprint => gap(SprintSpeed, long[AirJumps]),
        Metric::MaxStep => [0.0, most + 2.0 * SKIN],
        Metric::MaxLedge | Metric::AirJumpLedge => [0.0, most + corner_reach],
        Metric::StopWalk => run(WalkSpeed),
        Metric::StopSprint | Metric::TurnRadius => run(SprintSpeed),
        Metric::MinDoor | Metric::MinCeiling | Metric::MinCeilingCrouched => {
            [least - 3.0 * SKIN, most + 3.0 * SKIN]
        }
        Metric::MaxFallSpeed => [low[TerminalSpeed], high[TerminalSpeed]],
        Metric::WallRunLength if loadout.wall_run.is_none() => [0.0, 0.0],
        Metric::WallRunLength => [0.0, f64::INFINITY],
    };
    [least.max(0.0), most]
}

/// The lowest and the highest value of each field, given its range, what is kept and the rules.
fn ranges(tuning: &Tuning, kept: &[Param]) -> [Values; 2] {
    let values = Values::of(tuning);
    let [mut low, mut high] = [0, 1].map(|end| {
        Values::from_fn(
            |it| if kept.contains(&it.param()) { values[it] } else { it.param().range[end] },
        )
    });
    // A limit passes through at most every rule on its way.
    for rule in RULES.iter().cycle().take(RULES.len() * RULES.len()) {
        low[rule.limit] = low[rule.limit].max(rule.sum(&low));
        for &term in rule.terms {
            let times = rule.terms.iter().filter(|&&it| it == term).count() as f64;
            let others = rule.sum(&low) - times * low[term];
            high[term] = high[term].min((high[rule.limit] - others) / times);
        }
    }
    [low, high]
}
