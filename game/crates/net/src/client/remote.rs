//! Another player's body, interpolated between snapshots.

use std::collections::VecDeque;

use footwork_animation::Gaze;
use footwork_controller::{
    character::{Character, RemoteMotion},
    collision::{Motion, SolidId},
    look::Look,
    math::{flat, lerp, smoothing_fraction, wrap_degrees},
    movement::{Body, Context, Event, Mode, SKIN},
};
use glam::{DAffine3, DVec3};

use crate::{
    PlayerId, RATE,
    protocol::{RemoteSnapshot, ScriptState},
};

/// With no newer snapshot, it is extrapolated for this many ticks, and then stops.
const MAX_EXTRAPOLATION: f64 = 6.0;

/// The most snapshots of it that are kept.
const MAX_SAMPLES: usize = 64;

/// How fast extrapolation error, and the offset from a platform that it left, fade, per second.
const ERROR_FADE_RATE: f64 = 8.0;
const PLATFORM_FADE_RATE: f64 = 3.0;

/// Below this speed, in m/s, it has no direction of travel for a fade to respect.
const MIN_SPEED: f64 = 0.05;

/// An error larger than this, in metres, is corrected at once.
const MAX_ERROR: f64 = 3.0;

#[derive(Clone, Copy, Debug)]
struct RemoteSample {
    tick: f64,
    snap: RemoteSnapshot,
}

/// Its interpolated state at some tick.
#[derive(Clone, Copy, Debug)]
struct Interpolated {
    /// The snapshot that gives its mode and stance.
    snap: RemoteSnapshot,
    feet: DVec3,
    /// Relative to its platform, if it is on one.
    velocity: DVec3,
    step_lag: f64,
    height: f64,
    look: Look,
}

impl Interpolated {
    fn eased_feet(&self) -> DVec3 {
        self.feet + DVec3::Y * self.step_lag
    }
}

/// Another player.
#[derive(Clone, Debug)]
pub struct Remote {
    /// Which player.
    pub id: PlayerId,
    /// Their body as it is drawn in this frame. Any blend of it gives the same pose.
    pub character: Character,
    /// Where they look.
    pub gaze: Gaze,
    /// The jumps, landings and changes of movement mode of this frame.
    pub events: Vec<Event>,
    #[doc(hidden)]
    pub scripts: ScriptState,
    samples: VecDeque<RemoteSample>,
    /// As it was last drawn, before the two offsets.
    last: Option<(f64, Interpolated)>,
    error_offset: DVec3,
    /// Platforms are drawn ahead of the server and this body behind, so a rider needs this offset.
    platform_lead: DVec3,
    platform_error: DVec3,
    last_platform: Option<(SolidId, f64)>,
    peak: f64,
}

impl Remote {
    pub(super) fn new(snap: RemoteSnapshot, context: &Context) -> Self {
        Self {
            id: snap.id,
            character: Character::new(snap.remote_state.body(), context),
            gaze: Gaze::along(snap.remote_state.facing()),
            events: Vec::new(),
            scripts: ScriptState::default(),
            samples: VecDeque::new(),
            last: None,
            error_offset: DVec3::ZERO,
            platform_lead: DVec3::ZERO,
            platform_error: DVec3::ZERO,
            last_platform: None,
            peak: snap.remote_state.feet().y,
        }
    }

    pub(super) fn receive(&mut self, snap: RemoteSnapshot, snapshot_tick: u64) {
        let tick = snapshot_tick as f64 - f64::from(snap.behind);
        if let Err(index) = self.samples.binary_search_by(|sample| sample.tick.total_cmp(&tick)) {
            self.samples.insert(index, RemoteSample { tick, snap });
            self.samples.drain(..self.samples.len().saturating_sub(MAX_SAMPLES));
        }
    }

    /// It is hidden until the interpolation time reaches its first snapshot.
    pub(super) fn is_shown(&self) -> bool {
        self.last.is_some()
    }

    pub(super) fn newest_tick(&self) -> f64 {
        self.samples.back().map_or(0.0, |sample| sample.tick)
    }

    /// Draws it as it was at `tick`, among platforms as they are `seconds` into the level.
    pub(super) fn draw(&mut self, tick: f64, seconds: f64, dt: f64, context: &Context) {
        let is_due =
            self.is_shown() || self.samples.front().is_some_and(|first| first.tick <= tick);
        let Some(now) = self.at(tick, context).filter(|_| is_due) else { return };
        let before = self.last.replace((tick, now)).filter(|(_, it)| it.snap.cuts == now.snap.cuts);
        // Newer snapshots may put the last frame somewhere else.
        let error = before.and_then(|(then, drawn)| {
            let revised = self.at(then, context)?.eased_feet();
            Some(faded(
                self.error_offset + drawn.eased_feet() - revised,
                now.eased_feet() - revised,
                dt,
            ))
        });
        self.error_offset = error.filter(|error| error.length() < MAX_ERROR).unwrap_or_default();
        while self.samples.len() > 3 && self.samples[2].tick < tick {
            self.samples.pop_front();
        }

        let platform =
            now.snap.remote_state.platform().and_then(|id| Some((id, context.world.motion(id)?)));
        let platform_shift =
            |from, to| platform.map_or(DAffine3::IDENTITY, |(_, motion)| shift(motion, from, to));
        let ahead = platform_shift(tick / RATE, seconds);
        let lead = ahead.transform_point3(now.feet) - now.feet;
        let previous =
            std::mem::replace(&mut self.last_platform, platform.map(|(id, _)| (id, seconds)));
        let stays = previous.map(|(id, _)| id) == platform.map(|(id, _)| id);
        let error =
            self.platform_error + if stays { DVec3::ZERO } else { self.platform_lead - lead };
        self.platform_error = before
            .map_or(DVec3::ZERO, |_| error * (1.0 - smoothing_fraction(PLATFORM_FADE_RATE, dt)));
        self.platform_lead = lead;

        let turn = ahead.matrix3.z_axis;
        let look = Look {
            body_yaw: wrap_degrees(now.look.body_yaw + libm::atan2(turn.x, turn.z).to_degrees()),
            ..now.look
        };
        let mut body = now.snap.remote_state.body();
        body.feet = now.feet + self.error_offset + lead + self.platform_error;
        (body.facing, body.velocity) = (look.body_yaw, ahead.matrix3 * now.velocity);
        if let Mode::Ground(support) = &mut body.mode {
            (support.height, body.velocity.y) = (body.feet.y, 0.0);
        }
        self.detect_events(before.map(|(_, it)| it), &body);
        (self.gaze, self.scripts) = (Gaze::of(&look), now.snap.scripts.unwrap_or_default());
        let motion = RemoteMotion {
            step_lag: now.step_lag,
            height: now.height,
            wished: ahead.matrix3 * now.snap.remote_state.wished(),
            platform_shift: previous
                .filter(|_| stays)
                .map_or(DAffine3::IDENTITY, |(_, then)| platform_shift(then, seconds)),
            dt,
        };
        self.character.show(body, &motion, context);
    }

    fn detect_events(&mut self, before: Option<Interpolated>, body: &Body) {
        self.events.clear();
        let was = before.map(|it| it.snap.remote_state.body().mode);
        self.events.extend(was.iter().flat_map(|was| was.changes_to(&body.mode)));
        match (was, body.mode) {
            (Some(Mode::Air(_)), Mode::Ground(_)) => {
                self.events.push(Event::Land { fall_height: (self.peak - body.feet.y).max(0.0) })
            }
            (Some(Mode::Ground(_)), Mode::Air(flight)) if flight.leapt => {
                self.events.push(Event::Jump { coyote: false, buffered: false })
            }
            _ => {}
        }
        let is_falling = before.is_some() && matches!(body.mode, Mode::Air(_));
        self.peak = if is_falling { self.peak.max(body.feet.y) } else { body.feet.y };
    }

    /// Interpolates linearly, since a spline could run backwards at a stop or a stair. Only free
    /// fall is curved, by gravity.
    fn at(&self, tick: f64, context: &Context) -> Option<Interpolated> {
        let next = self.samples.partition_point(|sample| sample.tick <= tick);
        let index = next.max(1).min(self.samples.len().checked_sub(1)?);
        let pair = |index: usize| [index.saturating_sub(1), index].map(|at| self.samples[at]);
        let is_unbroken = |[from, to]: &[RemoteSample; 2]| from.snap.cuts == to.snap.cuts;
        // Until a teleport, extrapolate from the samples before it.
        let index = index.saturating_sub(usize::from(
            !is_unbroken(&pair(index)) && tick < self.samples[index].tick,
        ));
        let [from, to] = Some(pair(index)).filter(is_unbroken).unwrap_or([self.samples[index]; 2]);
        let (a, b, span) =
            (from.snap.remote_state, to.snap.remote_state, (to.tick - from.tick).max(1.0));
        let is_waiting = tick > to.tick + MAX_EXTRAPOLATION;
        let along = tick.clamp(from.tick, to.tick + MAX_EXTRAPOLATION) - from.tick;
        let fraction = (along / span).min(1.0);
        // A rider is interpolated in its platform's space, however the platform moves.
        let platform = a.platform().filter(|&id| b.platform() == Some(id));
        let platform = platform.and_then(|id| context.world.motion(id));
        let [start, end] = [from, to].map(|sample| {
            let carried = platform.map(|motion| shift(motion, sample.tick / RATE, tick / RATE));
            carried.unwrap_or_default().transform_point3(sample.snap.remote_state.feet())
        });
        let (mut velocity, tuning) = ((end - start) * RATE / span, context.tuning);
        let is_terminal = tuning.terminal_speed.is_some_and(|it| a.rise() < 0.1 - it);
        let gravity = match a.rise() + b.rise() < 0.0 {
            _ if is_terminal => 0.0,
            true => tuning.fall_gravity(),
            false => tuning.gravity(),
        };
        let mut feet = start + velocity * along / RATE;
        if a.is_flying() && b.is_flying() && to.tick > from.tick {
            feet.y += gravity / 2.0 * along * (span - along) / (RATE * RATE);
            velocity.y += gravity * (span / 2.0 - along) / RATE;
        }
        // On stairs the lag falls as the feet rise, so the two must be extrapolated together.
        let step_lag = lerp(a.step_lag(), b.step_lag(), along / span);
        let mut snap = if fraction < 0.5 { from.snap } else { to.snap };
        if a.is_flying() != b.is_flying() {
            // It leaves or meets the floor where its arc does, however many snapshots were lost.
            let [flying, standing] = if a.is_flying() { [from, to] } else { [to, from] };
            // The heights are as drawn, since it may have taken a step between the two as well.
            let [high, floor] = [flying, standing]
                .map(|it| it.snap.remote_state)
                .map(|it| it.feet().y + it.step_lag());
            let top = flying.snap.remote_state;
            let seconds = |tick: f64| (tick - flying.tick) / RATE;
            let arc = |t: f64| high + (top.rise() - gravity * t / 2.0) * t;
            let now = seconds(from.tick + along);
            if high >= floor && arc(seconds(standing.tick)) <= floor {
                let is_up = arc(now) > floor || b.is_flying() && now > 0.0;
                (snap, feet.y, velocity.y) = match is_up {
                    true => (flying.snap, arc(now) - step_lag, top.rise() - gravity * now),
                    false => (standing.snap, floor - step_lag, 0.0),
                };
            }
        }
        if along > span && platform.is_none() {
            // Extrapolation must not go through the floor that a descent ends on.
            let (last, ahead) = (b.feet().y + b.step_lag(), feet.y + step_lag);
            let floor = context.world.floor_below(feet.with_y(last), (last - ahead).max(0.0));
            feet.y = floor.map_or(feet.y, |floor| floor + SKIN - step_lag);
        }
        let [look_a, look_b] = [from, to].map(|RemoteSample { snap, .. }| Look {
            body_yaw: snap.remote_state.facing(),
            head_yaw: f64::from(snap.head_yaw) * 360.0 / 256.0,
            pitch: f64::from(snap.pitch) * 180.0 / 256.0,
        });
        let turned = |from: f64, to: f64| wrap_degrees(from + wrap_degrees(to - from) * fraction);
        Some(Interpolated {
            snap,
            feet,
            velocity: if is_waiting { DVec3::ZERO } else { velocity },
            step_lag,
            height: lerp(a.height(), b.height(), fraction),
            look: Look {
                body_yaw: turned(look_a.body_yaw, look_b.body_yaw),
                head_yaw: turned(look_a.head_yaw, look_b.head_yaw),
                pitch: lerp(look_a.pitch, look_b.pitch, fraction),
            },
        })
    }
}

/// A platform's transform between two times.
fn shift(motion: Motion, from: f64, to: f64) -> DAffine3 {
    motion.at(to) * motion.at(from).inverse()
}

/// The extrapolation error that is left after a frame. A body that was extrapolated too far is
/// slowed until the real position catches up, and is never drawn moving backwards.
fn faded(error: DVec3, progress: DVec3, dt: f64) -> DVec3 {
    let mut fade = error * smoothing_fraction(ERROR_FADE_RATE, dt);
    for part in [flat(progress), DVec3::Y * progress.y] {
        let (direction, length) = part.normalize_and_length();
        if length > MIN_SPEED * dt {
            fade -= direction * (fade.dot(direction) - length / 2.0).max(0.0);
        }
    }
    error - fade
}
