//! Water: falling in, floating, diving, and getting out.

use footwork_controller::{
    collision::ZoneKind,
    movement::{Button, Event},
};
use footwork_modes::Swim;
use footwork_player::level::Station;
use glam::{DVec2, DVec3, Vec3Swizzles};

use super::{
    checks::{Checks, Limit, Measure},
    harness::{Case, CheckBot, Gait, Harness},
    series::Series,
};

/// A point is reached within this distance, in metres, and no leg of a route takes longer than this, in
/// seconds.
const ARRIVAL: f64 = 0.4;
const TIMEOUT: f64 = 60.0;

/// How long a body is left to come to rest, is watched at rest, and dives for, in seconds.
const SETTLING: f64 = 4.0;
const WATCHED: f64 = 2.0;
const DIVING: f64 = 1.5;

const DAMAGE: Measure =
    Measure::new("damage", Limit::Exactly(0.0), "", "hard landings and fall damage on the way in");
const EYES_ABOVE: Measure =
    Measure::new("eyes_above", Limit::Over(0.0), "cm", "the view's height over the water, at rest");
const CROSSINGS: Measure = Measure::new(
    "view_crossings",
    Limit::AtMost(2.0),
    "",
    "times that the view crosses the surface in one dive",
)
.meant_to_be_at_limit();
const DIVE: Measure = Measure::new("dive", Limit::AtLeast(100.0), "cm", "depth gained by diving");
const GOT_OUT: Measure =
    Measure::new("got_out", Limit::Exactly(1.0), "", "the route leads out of the water");

pub(super) fn check(harness: &Harness, station: &Station, checks: &mut Checks) {
    let prefix = format!("water.{}", station.name);
    let [deep, way_out @ ..] = &station.route[..] else {
        return checks.record_unplayed(&prefix, GOT_OUT, "the station has no route");
    };
    let mut zones = harness.context.world.zones();
    let Some(water) = zones.find(|it| it.kind == ZoneKind::WATER && it.covers(*deep)) else {
        return checks.record_unplayed(&prefix, GOT_OUT, "the route's first point is not in water");
    };
    for case in Case::each([Gait::Walk]) {
        let (mut bot, mut harm) = (harness.start_animated(station.placement, case), 0.0);
        let is_harm = |it: &Event| matches!(it, Event::HardLand | Event::FallDamage { .. });
        let is_in =
            go_to(&mut bot, *deep, CheckBot::is_in::<Swim>, |it| harm += f64::from(is_harm(it)));
        checks.record(&prefix, DAMAGE, is_in.then_some(harm), case);
        if !is_in {
            checks.record(&prefix, GOT_OUT, None, format_args!("{case}: it never swam"));
            continue;
        }

        // On each tick, the view's height over the surface in centimetres, and the feet's height.
        let mut wait = |seconds, button: Option<Button>| -> (Vec<_>, Vec<_>) {
            let mut input = bot.input(DVec2::ZERO);
            input.buttons = button.into_iter().fold(input.buttons, |all, it| all.with(it));
            let heights = (0..bot.ticks_in(seconds)).map(|_| {
                bot.tick(&input);
                (100.0 * (bot.update_camera().position.y - water.top()), bot.body().feet.y)
            });
            heights.unzip()
        };
        wait(SETTLING, None);
        let (resting, floating) = wait(WATCHED, None);
        let (sinking, diving) = wait(DIVING, Some(Button::Crouch));
        let heights = [&resting[..], &sinking, &wait(SETTLING, None).0].concat();
        let crossings = heights.windows(2).filter(|it| it[0] * it[1] <= 0.0).count();
        let dt = bot.dt();
        let view = |heights| Series::over_time("View's height over the water (cm)", dt, heights);
        checks.record(&prefix, EYES_ABOVE, view(resting).lowest(), case);
        let crossings = view(heights).with_limit_on(None).reading(crossings as f64);
        checks.record(&prefix, CROSSINGS, crossings, case);
        let depths = diving.iter().map(|feet| 100.0 * (floating[floating.len() - 1] - feet));
        checks.record(
            &prefix,
            DIVE,
            Series::over_time("Depth gained (cm)", dt, depths).last(),
            case,
        );

        let is_out = way_out.iter().all(|&point| go_to(&mut bot, point, |_| true, |_| {}))
            && bot.body().is_grounded();
        checks.record(&prefix, GOT_OUT, f64::from(is_out), case);
    }
}

/// Steers until the body is over `point` and `is_there`. Returns whether it got there in time.
fn go_to<'a>(
    bot: &mut CheckBot<'a>,
    point: DVec3,
    is_there: impl Fn(&CheckBot<'a>) -> bool,
    mut on_event: impl FnMut(&Event),
) -> bool {
    (0..bot.ticks_in(TIMEOUT)).any(|_| {
        let left = (point - bot.body().feet).xz();
        bot.go(left.clamp_length_max(ARRIVAL) / ARRIVAL).iter().for_each(&mut on_event);
        left.length() < ARRIVAL && is_there(bot)
    })
}
