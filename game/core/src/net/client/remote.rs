//! Another player's body, drawn between two snapshots of it.

use std::collections::VecDeque;

use glam::{DAffine3, DVec3};

use crate::{
    animation::Gaze,
    character::{Character, Glimpse},
    collision::{Motion, SolidId},
    look::Look,
    math::{eased, flat, lerp, wrap_degrees},
    movement::{Body, Context, Event, Mode, SKIN},
    net::{PlayerId, RATE, protocol::Sighting},
};

/// With no newer snapshot, it goes on as it was going for this many ticks, and then waits.
const MOST_GUESSED: f64 = 6.0;

/// The most snapshots of it that are kept.
const MOST_SAMPLES: usize = 64;

/// How fast a wrong guess, and the lead of a platform that it has left, fade from view, per second.
const GUESS_FADE_RATE: f64 = 8.0;
const DECK_FADE_RATE: f64 = 3.0;

/// One that goes slower than this, in m/s, has no direction for a fade to keep to.
const LEAST_PROGRESS: f64 = 0.05;

/// It is put right at once when it is further out than this, in metres.
const LONGEST_FADE: f64 = 3.0;

#[derive(Clone, Copy, Debug)]
struct Sample {
    tick: f64,
    seen: Sighting,
}

/// Where the samples put it at some tick.
#[derive(Clone, Copy, Debug)]
struct Moment {
    /// The one whose mode and stance hold.
    seen: Sighting,
    feet: DVec3,
    /// Over its deck, if it is on one.
    velocity: DVec3,
    step_lag: f64,
    height: f64,
    look: Look,
}

impl Moment {
    fn eased_feet(&self) -> DVec3 {
        self.feet + DVec3::Y * self.step_lag
    }
}

/// Another player.
#[derive(Clone, Debug)]
pub struct Remote {
    /// Which.
    pub id: PlayerId,
    /// Their body as it is drawn in this frame. Any blend of it gives the same pose.
    pub character: Character,
    /// Where they look.
    pub gaze: Gaze,
    /// The jumps and landings of this frame.
    pub events: Vec<Event>,
    samples: VecDeque<Sample>,
    /// As it was last drawn, before the two offsets.
    last: Option<(f64, Moment)>,
    guess_error: DVec3,
    /// Platforms are drawn ahead of the server and this body behind, so a rider is moved up to its deck.
    deck_lead: DVec3,
    deck_error: DVec3,
    deck: Option<(SolidId, f64)>,
    peak: f64,
}

impl Remote {
    pub(super) fn new(seen: Sighting, context: &Context) -> Self {
        Self {
            id: seen.id,
            character: Character::new(seen.outline.body(), context),
            gaze: Gaze::along(seen.outline.facing()),
            events: Vec::new(),
            samples: VecDeque::new(),
            last: None,
            guess_error: DVec3::ZERO,
            deck_lead: DVec3::ZERO,
            deck_error: DVec3::ZERO,
            deck: None,
            peak: seen.outline.feet().y,
        }
    }

    pub(super) fn hear(&mut self, seen: Sighting, snapshot: u64) {
        let tick = snapshot as f64 - f64::from(seen.behind);
        if let Err(index) = self.samples.binary_search_by(|sample| sample.tick.total_cmp(&tick)) {
            self.samples.insert(index, Sample { tick, seen });
            self.samples.drain(..self.samples.len().saturating_sub(MOST_SAMPLES));
        }
    }

    /// The newest that is known of it, which is what the player's own body collides with.
    pub(super) fn latest(&self) -> Option<Body> {
        self.samples.back().map(|sample| sample.seen.outline.body())
    }

    /// Not until the time that is drawn reaches the first that is known of it.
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
        let before = self.last.replace((tick, now)).filter(|(_, it)| it.seen.cuts == now.seen.cuts);
        // What has been heard since may put the last frame somewhere else.
        let error = before.and_then(|(then, drawn)| {
            let revised = self.at(then, context)?.eased_feet();
            Some(faded(
                self.guess_error + drawn.eased_feet() - revised,
                now.eased_feet() - revised,
                dt,
            ))
        });
        self.guess_error = error.filter(|error| error.length() < LONGEST_FADE).unwrap_or_default();
        while self.samples.len() > 3 && self.samples[2].tick < tick {
            self.samples.pop_front();
        }

        let platform =
            now.seen.outline.platform().and_then(|id| Some((id, context.world.motion(id)?)));
        let on_deck =
            |from, to| platform.map_or(DAffine3::IDENTITY, |(_, motion)| shift(motion, from, to));
        let ahead = on_deck(tick / RATE, seconds);
        let lead = ahead.transform_point3(now.feet) - now.feet;
        let deck = std::mem::replace(&mut self.deck, platform.map(|(id, _)| (id, seconds)));
        let stays = deck.map(|(id, _)| id) == platform.map(|(id, _)| id);
        let error = self.deck_error + if stays { DVec3::ZERO } else { self.deck_lead - lead };
        self.deck_error = before.map_or(DVec3::ZERO, |_| error * (1.0 - eased(DECK_FADE_RATE, dt)));
        self.deck_lead = lead;

        let turn = ahead.matrix3.z_axis;
        let look = Look {
            body_yaw: wrap_degrees(now.look.body_yaw + libm::atan2(turn.x, turn.z).to_degrees()),
            ..now.look
        };
        let mut body = now.seen.outline.body();
        body.feet = now.feet + self.guess_error + lead + self.deck_error;
        (body.facing, body.velocity) = (look.body_yaw, ahead.matrix3 * now.velocity);
        if let Mode::Ground(support) = &mut body.mode {
            (support.height, body.velocity.y) = (body.feet.y, 0.0);
        }
        self.notice(before.map(|(_, moment)| moment), &body);
        self.gaze = Gaze::of(&look);
        let glimpse = Glimpse {
            step_lag: now.step_lag,
            height: now.height,
            wished: ahead.matrix3 * now.seen.outline.wished(),
            deck_shift: deck
                .filter(|_| stays)
                .map_or(DAffine3::IDENTITY, |(_, then)| on_deck(then, seconds)),
            dt,
        };
        self.character.show(body, &glimpse, context);
    }

    fn notice(&mut self, before: Option<Moment>, body: &Body) {
        self.events.clear();
        match (before.map(|moment| moment.seen.outline.body().mode), body.mode) {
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

    /// Straight between samples, since a curve through them could run backwards at a stop or a stair.
    /// Only a flight is bent, by gravity.
    fn at(&self, tick: f64, context: &Context) -> Option<Moment> {
        let next = self.samples.partition_point(|sample| sample.tick <= tick);
        let index = next.max(1).min(self.samples.len().checked_sub(1)?);
        let pair = |index: usize| [index.saturating_sub(1), index].map(|at| self.samples[at]);
        let is_unbroken = |[from, to]: &[Sample; 2]| from.seen.cuts == to.seen.cuts;
        // Up to a cut, it goes on as it was going.
        let index = index.saturating_sub(usize::from(
            !is_unbroken(&pair(index)) && tick < self.samples[index].tick,
        ));
        let [from, to] = Some(pair(index)).filter(is_unbroken).unwrap_or([self.samples[index]; 2]);
        let (a, b, span) = (from.seen.outline, to.seen.outline, (to.tick - from.tick).max(1.0));
        let is_waiting = tick > to.tick + MOST_GUESSED;
        let along = tick.clamp(from.tick, to.tick + MOST_GUESSED) - from.tick;
        let share = (along / span).min(1.0);
        // A rider goes straight over its deck, whatever that does between the two.
        let deck = a.platform().filter(|&id| b.platform() == Some(id));
        let deck = deck.and_then(|id| context.world.motion(id));
        let [start, end] = [from, to].map(|sample| {
            let carried = deck.map(|motion| shift(motion, sample.tick / RATE, tick / RATE));
            carried.unwrap_or_default().transform_point3(sample.seen.outline.feet())
        });
        let (mut velocity, gravity) = ((end - start) * RATE / span, context.tuning.gravity());
        let mut feet = start + velocity * along / RATE;
        if a.is_flying() && b.is_flying() && to.tick > from.tick {
            feet.y += gravity / 2.0 * along * (span - along) / (RATE * RATE);
            velocity.y += gravity * (span / 2.0 - along) / RATE;
        }
        let mut seen = if share < 0.5 { from.seen } else { to.seen };
        if a.is_flying() != b.is_flying() {
            // It leaves or meets the floor where its arc does, however many snapshots were lost.
            let [flying, standing] = if a.is_flying() { [from, to] } else { [to, from] };
            let (top, floor) = (flying.seen.outline, standing.seen.outline.feet().y);
            let seconds = |tick: f64| (tick - flying.tick) / RATE;
            let arc = |t: f64| top.feet().y + (top.rise() - gravity * t / 2.0) * t;
            let now = seconds(from.tick + along);
            if top.feet().y >= floor && arc(seconds(standing.tick)) <= floor {
                let is_up = arc(now) > floor || b.is_flying() && now > 0.0;
                (seen, feet.y, velocity.y) = match is_up {
                    true => (flying.seen, arc(now), top.rise() - gravity * now),
                    false => (standing.seen, floor, 0.0),
                };
            }
        }
        // On stairs the lag falls as the feet rise, so the two must be guessed at together.
        let step_lag = lerp(a.step_lag(), b.step_lag(), along / span);
        if along > span && deck.is_none() {
            // A guess does not go through the floor that a descent ends on.
            let (last, guessed) = (b.feet().y + b.step_lag(), feet.y + step_lag);
            let floor = context.world.floor_below(feet.with_y(last), (last - guessed).max(0.0));
            feet.y = floor.map_or(feet.y, |floor| floor + SKIN - step_lag);
        }
        let [look_a, look_b] = [from, to].map(|Sample { seen, .. }| Look {
            body_yaw: seen.outline.facing(),
            head_yaw: f64::from(seen.head_yaw) * 360.0 / 256.0,
            pitch: f64::from(seen.pitch) * 180.0 / 256.0,
        });
        let turned = |from: f64, to: f64| wrap_degrees(from + wrap_degrees(to - from) * share);
        Some(Moment {
            seen,
            feet,
            velocity: if is_waiting { DVec3::ZERO } else { velocity },
            step_lag,
            height: lerp(a.height(), b.height(), share),
            look: Look {
                body_yaw: turned(look_a.body_yaw, look_b.body_yaw),
                head_yaw: turned(look_a.head_yaw, look_b.head_yaw),
                pitch: lerp(look_a.pitch, look_b.pitch, share),
            },
        })
    }
}

/// A platform's move between two times.
fn shift(motion: Motion, from: f64, to: f64) -> DAffine3 {
    motion.at(to) * motion.at(from).inverse()
}

/// What is left of a wrong guess after a frame. A body that was guessed too far on is slowed until
/// the truth catches up, and is never drawn going back.
fn faded(error: DVec3, progress: DVec3, dt: f64) -> DVec3 {
    let mut fade = error * eased(GUESS_FADE_RATE, dt);
    for part in [flat(progress), DVec3::Y * progress.y] {
        let (way, length) = part.normalize_and_length();
        if length > LEAST_PROGRESS * dt {
            fade -= way * (fade.dot(way) - length / 2.0).max(0.0);
        }
    }
    error - fade
}
