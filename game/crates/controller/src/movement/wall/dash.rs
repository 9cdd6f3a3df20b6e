//! Dashing across to the opposite wall. It is horizontal, and collides like any other move.

use super::{
    Dash, Reason, Side, WallReport, WallRun, WallTuning, entry, probe::WallProber, run::leave,
};
use crate::movement::{Event, Mode, landing, slide, tick::TickState};

/// The far wall must face the near one to within 45 degrees.
const OPPOSITE: f64 = -std::f64::consts::FRAC_1_SQRT_2;

/// A dash that makes less than this fraction of its way across has hit something.
const MIN_PROGRESS: f64 = 0.5;

/// Starts a dash if it would end on a wall that can be run. Otherwise the run goes on.
pub(super) fn start<'a>(tick: &mut TickState<'a>, wall: &'a WallTuning, run: &WallRun) -> bool {
    let speed = tick.body.velocity.dot(run.tangent());
    let velocity = run.tangent() * speed + run.normal * wall.dash_speed;
    let needed = entry::distance_needed(tick, wall);
    let mut prober =
        WallProber::new(tick, wall, wall.dash_range * velocity.length() / wall.dash_speed + needed);
    let (origin, length) = (prober.origin, prober.wall_offset + wall.dash_range);

    let found = prober.face(origin, -run.normal, length).and_then(|opposite| {
        let arrival = origin
            + velocity
                * ((opposite.distance - prober.wall_offset - wall.reach / 2.0).max(0.0)
                    / wall.dash_speed);
        let face = prober.face(arrival, opposite.normal, length)?;
        if face.normal.dot(run.normal) > OPPOSITE {
            return Err(prober.fail(Reason::Angle));
        }
        prober.look_ahead(arrival, face, Side::of(face.normal, run.tangent()), needed)
    });
    let reason = found.err().map(|_| Reason::NoOppositeWall);
    tick.wall_report = Some(WallReport { reason, peeled: false, probes: prober.probes });
    if found.is_ok() {
        tick.body.velocity = velocity;
        tick.body.wall.last = Some(*run);
        tick.events.push(Event::WallDash);
        tick.refresh_probe();
        advance_dash(tick, Dash { from: *run, range_left: wall.dash_range + wall.reach });
    }
    found.is_ok()
}

pub(in crate::movement) fn advance_dash(tick: &mut TickState, mut dash: Dash) {
    let (normal, tangent) = (dash.from.normal, dash.from.tangent());
    let (speed, across) =
        (tick.body.velocity.dot(tangent), tick.body.velocity.dot(normal) * tick.dt);
    let (moved, touchdown) = slide::travel(tick, tick.body.velocity * tick.dt, tick.dt);
    dash.range_left -= across;
    tick.body.mode = Mode::WallDash(dash);

    if let Some(wall) = tick.context.wall_run.filter(|_| touchdown.is_none()) {
        let ahead = entry::nearest_wall(tick, wall)
            .map(|ahead| ahead.normal)
            .filter(|ahead| ahead.dot(normal) <= OPPOSITE);
        let mut prober = WallProber::new(tick, wall, entry::distance_needed(tick, wall));
        let arrived = ahead.map(|ahead| entry::attach(tick, wall, &mut prober, ahead, tangent));
        if let Some(entered) = arrived {
            tick.wall_report =
                Some(WallReport { reason: entered.err(), peeled: false, probes: prober.probes });
        }
        let blocked = moved.dot(normal) <= MIN_PROGRESS * across;
        if arrived == Some(Ok(())) || !blocked && dash.range_left > 0.0 {
            return;
        }
    }
    // The speed across belongs to the dash, and ends with it.
    tick.body.velocity = tangent * tick.body.velocity.dot(tangent).clamp(0.0, speed.max(0.0));
    let flight = leave(tick, &dash.from, 0.0, false);
    if let Some(touchdown) = touchdown {
        landing::land_and_continue(tick, &flight, &touchdown);
    }
}
