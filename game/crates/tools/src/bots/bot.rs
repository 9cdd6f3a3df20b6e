//! Bots that seek each other out. They do not communicate: each works out from the server's tick which
//! [`Meeting`] is on, and steers by what its client shows.

use std::sync::Arc;

use footwork_controller::{
    math::{heading, level as horizontal, yaw_of},
    movement::{Body, Button, Command, Event, Mode},
};
use footwork_net::{Client, RATE};
use footwork_player::level::Level;
use glam::{DVec2, DVec3, Vec3Swizzles};

use super::{Contact, Meeting};

/// Each meeting lasts this many ticks.
const MEETING_TICKS: u64 = 1200;

/// Bots teleport to a meeting this many ticks apart, and this many take turns so.
const ARRIVAL_INTERVAL: u64 = 24;
const ARRIVAL_TURNS: u64 = 8;

/// A waypoint counts as reached within this many metres.
const REACHED: f64 = 0.9;

/// A bot that has hardly moved for this many ticks steps aside for as long.
const STUCK_TICKS: u32 = 40;

/// Wall runners set off together, once in this many ticks.
const WALL_RUN_TICKS: u64 = 480;

/// The meetings of a level.
#[derive(Clone, Debug, Default)]
#[doc(hidden)]
pub struct Meetings {
    pub anywhere: Vec<Meeting>,
    /// For a server that allows no teleports.
    pub at_entrance: Vec<Meeting>,
}

impl Meetings {
    /// `level` must be in its initial state.
    pub fn of(level: &Level) -> Self {
        let tuning = Default::default();
        Self {
            anywhere: Meeting::all_in(level, &tuning),
            at_entrance: Meeting::at_entrance(level, &tuning),
        }
    }

    /// One meeting that never ends.
    pub fn only(meeting: Meeting) -> Self {
        Self { anywhere: vec![meeting], at_entrance: Vec::new() }
    }
}

/// Controls one client.
#[derive(Clone, Debug)]
#[doc(hidden)]
pub struct Bot {
    meetings: Arc<Meetings>,
    /// The index of the meeting that it has gone to.
    joined: Option<usize>,
    waypoint: usize,
    is_returning: bool,
    /// It counts up while the bot is blocked, and goes on counting while it steps aside.
    stuck: u32,
    /// How many ticks it has spent at the meeting itself, and how many of those in contact.
    pub ticks_present: u64,
    pub ticks_in_contact: u64,
}

/// What a bot knows in one tick.
struct Situation<'a> {
    client: &'a Client,
    body: Body,
    meeting: &'a Meeting,
    id: u64,
    tick: u64,
}

#[doc(hidden)]
impl Bot {
    pub fn new(meetings: Arc<Meetings>) -> Self {
        Self {
            meetings,
            joined: None,
            waypoint: 0,
            is_returning: false,
            stuck: 0,
            ticks_present: 0,
            ticks_in_contact: 0,
        }
    }

    /// Plays one tick.
    pub fn play(&mut self, client: &mut Client) {
        let (Some(id), Some(character)) = (client.id(), client.character()) else { return };
        let (id, tick, body) = (u64::from(id.0), client.tick() + 1, *character.body());
        let all = self.meetings.clone();
        let meetings = if client.may_teleport() { &all.anywhere } else { &all.at_entrance };
        let delay = id % ARRIVAL_TURNS * ARRIVAL_INTERVAL;
        let has_waited = client.stats().ticks >= delay;
        let index = (tick.saturating_sub(delay) / MEETING_TICKS) as usize % meetings.len().max(1);
        let Some(meeting) = meetings.get(index).filter(|_| has_waited) else {
            client.play(|character, context| character.tick(&Command::default(), context));
            return;
        };
        let command = if self.joined.replace(index) == Some(index) {
            self.command(&Situation { client, body, meeting, id, tick })
        } else {
            (self.waypoint, self.is_returning) = (0, false);
            meeting.station.into_iter().for_each(|station| client.go_to_station(station));
            Command::default()
        };
        let events = client.play(|character, context| character.tick(&command, context));

        let is_on_it = matches!(body.mode, Mode::Ground(on) if Some(on.solid) == meeting.solid);
        let is_pushing =
            |it: &Event| matches!(*it, Event::Push { solid, .. } if Some(solid) == meeting.solid);
        let (is_present, is_in_contact) = match meeting.contact {
            Contact::Lift | Contact::Turntable => (is_on_it, client.is_touching()),
            Contact::Crate => (true, is_on_it || events.iter().any(is_pushing)),
            Contact::WallRun => (matches!(body.mode, Mode::WallRun(_)), client.is_touching()),
            _ => (true, client.is_touching()),
        };
        self.ticks_present += u64::from(is_present);
        self.ticks_in_contact += u64::from(is_present && is_in_contact);
    }

    fn command(&mut self, now: &Situation) -> Command {
        let Situation { body, meeting, id, tick, .. } = *now;
        let (target, mut button) = match meeting.contact {
            Contact::HeadOn => (meeting.path[((tick / 150 + id) % 2) as usize], None),
            Contact::Chase => chase(now),
            Contact::Doorway | Contact::Stairs => (self.back_and_forth(now), None),
            Contact::WallRun => return self.wall_run(now),
            Contact::Lift | Contact::Turntable | Contact::Crate => {
                self.follow_path(now).map_or_else(|| at_solid(now), |waypoint| (waypoint, None))
            }
        };
        let mut direction = ((target - body.feet).xz() * 4.0).clamp_length_max(1.0);
        let is_blocked = body.relative_velocity().length() < 0.3 && direction.length() > 0.9;
        self.stuck = match is_blocked || self.stuck > STUCK_TICKS {
            true => (self.stuck + 1) % (2 * STUCK_TICKS),
            false => 0,
        };
        if self.stuck > STUCK_TICKS {
            direction = direction
                .rotate(DVec2::new(-0.3, if tick / 240 % 2 == id % 2 { 1.0 } else { -1.0 }));
        }
        let ahead = body.feet + horizontal(direction) * 0.6 + DVec3::Y;
        if body.is_grounded() && now.client.world().floor_below(ahead, 2.5).is_none() {
            (direction, button) = (DVec2::ZERO, None);
        }
        steer(&body, direction, button)
    }

    /// The next point of the meeting's path, until it has come to the end.
    fn follow_path(&mut self, Situation { body, meeting, .. }: &Situation) -> Option<DVec3> {
        let is_near = |point: &DVec3| point.xz().distance(body.feet.xz()) < REACHED;
        let path = &meeting.path;
        self.waypoint += usize::from(path.get(self.waypoint).is_some_and(is_near));
        path.get(self.waypoint).copied()
    }

    fn back_and_forth(&mut self, Situation { body, meeting, .. }: &Situation) -> DVec3 {
        let last = meeting.path.len() - 1;
        let index = if self.is_returning { last - self.waypoint } else { self.waypoint };
        if meeting.path[index].xz().distance(body.feet.xz()) < REACHED {
            self.is_returning ^= self.waypoint == last;
            self.waypoint = self.waypoint % last + 1;
        }
        meeting.path[index]
    }

    /// They line up in pairs, sprint together, and come back. One of each pair jumps onto the wall, and the
    /// other leans on it from the floor.
    fn wall_run(&mut self, now: &Situation) -> Command {
        let Situation { client, body, meeting, id, tick } = *now;
        let jump = meeting.path[1];
        let along = (meeting.path[meeting.path.len() - 1] - jump).xz().normalize_or_zero();
        let past = (body.feet - jump).xz().dot(along);
        let (ahead, side) = (jump + horizontal(along) * 4.0 + DVec3::Y, along.perp());
        let is_wall_that_side = client.world().cast_ray(ahead, horizontal(side) * 2.0).is_some();
        let outwards = if is_wall_that_side { -side } else { side } * (id % 2) as f64;
        if tick % WALL_RUN_TICKS > WALL_RUN_TICKS / 3 {
            let place = jump.xz() - along * (2.0 + 3.0 * (id / 2 % 4) as f64) + outwards * 1.1;
            let direction = ((place - body.feet.xz()) * 2.0).clamp_length_max(1.0);
            return steer(&body, direction, Some(Button::Sprint));
        }
        let target =
            jump.xz() + along * (past + 3.0) + outwards * if past < 0.5 { 1.1 } else { 0.75 };
        let mut command =
            steer(&body, (target - body.feet.xz()).normalize_or_zero(), Some(Button::Sprint));
        if id % 2 == 0 && body.is_grounded() && (0.0..3.0).contains(&past) {
            command.buttons = command.buttons.with(Button::Jump);
        }
        command
    }
}

fn steer(body: &Body, direction: DVec2, button: Option<Button>) -> Command {
    let facing = if direction.length() < 0.1 { body.facing } else { yaw_of(direction) };
    let mut command =
        Command::default().toward(direction).with_facing(facing).with_aim(DVec2::X * facing);
    command.buttons = button.into_iter().collect();
    command
}

/// Each sprints after the player with the next lower number. The lowest walks round a circle.
fn chase(Situation { client, meeting, id, tick, .. }: &Situation) -> (DVec3, Option<Button>) {
    let quarry = client.remotes().filter(|it| u64::from(it.id.0) < *id).last();
    let circle = meeting.path[0] + horizontal(heading(*tick as f64 * 60.0 / RATE)) * 2.0;
    quarry.map_or((circle, None), |it| (it.character.body().feet, Some(Button::Sprint)))
}

/// Heads for the middle of the meeting's solid, and jumps now and then. It waits for a lift that is up.
fn at_solid(Situation { client, body, meeting, id, tick }: &Situation) -> (DVec3, Option<Button>) {
    let waiting = meeting.path[meeting.path.len() - 1];
    let Some(bounds) = meeting.solid.and_then(|it| client.world().bounds_of(it)) else {
        return (waiting, None);
    };
    let is_up = meeting.contact == Contact::Lift && bounds.max.y > body.feet.y + 0.3;
    let is_gone = bounds.center().distance(waiting) > 30.0;
    if is_up || is_gone {
        return (waiting, None);
    }
    let orbit = horizontal(heading(*tick as f64 + 137.0 * *id as f64)) * 0.3;
    (bounds.center() + orbit, ((tick + 71 * id) % 300 == 0).then_some(Button::Jump))
}
