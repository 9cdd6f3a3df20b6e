//! Players with no person. They run the level's stations, and keep apart without a word: each takes
//! its station from its own number and the server's tick, and goes home between two.

use std::sync::Arc;

use glam::{DVec2, DVec3, Vec3Swizzles};

use super::{Client, PlayerId, RATE, arena::Arena, protocol::Trip};
use crate::{
    clock::TickRate,
    collision::World,
    level::{Claim, Fit, Level, Station},
    math::{heading, level as flat_way, yaw_of},
    movement::{self, Body, Button, Command, Loadout, Mode},
};

/// A bot has a station for the first this many ticks of every so many.
const RUN: u64 = 330;
const TURN: u64 = 390;

/// Runs keep this far from each other and from anything loose, in metres.
const APART: f64 = 1.3;

/// A point of a route is reached within this many metres.
const REACHED: f64 = 0.6;

/// At home it walks round a small circle, at this tilt and these degrees a tick.
const JOG_TILT: f64 = 0.35;
const JOG_TURN: f64 = 3.0;

/// One station's run, played through beforehand.
#[derive(Clone, Debug)]
struct Lane {
    station: u16,
    commands: Vec<Command>,
    path: Vec<DVec3>,
}

/// The runs of a level that cross no other, and touch nothing that moves. Bots beyond their number
/// stay at home.
#[derive(Clone, Debug, Default)]
pub(crate) struct Routes {
    lanes: Vec<Lane>,
    /// How many bots the level has room to keep apart.
    pub room: usize,
}

impl Routes {
    /// Nothing in `level` may have moved yet. Everyone with the same level and loadout gets the same.
    pub fn new(level: &Level, loadout: &Loadout) -> Self {
        let (arena, mut world) = (Arena::of(level), level.world.clone());
        let homes: Vec<_> =
            (0..arena.room as u16).map(|id| arena.home(PlayerId(id)).feet).collect();
        let loose: Vec<_> = arena.loose.iter().map(|&(_, centre)| centre).collect();
        let mut lanes: Vec<Lane> = Vec::new();
        for (index, station) in
            (0..=u16::MAX).zip(&level.stations).filter(|it| it.1.claim != Claim::Section)
        {
            // One that goes differently at another time has met a platform.
            let [lane, later] =
                [0, 97].map(|start| rehearse(index, station, &mut world, loadout, &arena, start));
            let keeps_from = |places: &[DVec3], gap: f64| {
                let is_near =
                    |a: &DVec3, b: &DVec3| (a.y - b.y).abs() < 2.5 && a.xz().distance(b.xz()) < gap;
                !lane.path.iter().any(|point| places.iter().any(|place| is_near(point, place)))
            };
            let is_free = keeps_from(&homes, 2.0 * APART) && keeps_from(&loose, 1.5 * APART);
            if lane.path == later.path
                && is_free
                && lanes.iter().all(|other| keeps_from(&other.path, APART))
            {
                lanes.push(lane);
            }
        }
        Self { lanes, room: arena.room }
    }

    /// A few bots are spread over the whole level by a stride that reaches every lane.
    fn lane(&self, player: PlayerId, turn: u64) -> Option<&Lane> {
        let (count, player) = (self.lanes.len() as u64, u64::from(player.0));
        let stride = [5, 7, 11, 13].into_iter().find(|stride| count % stride != 0).unwrap_or(1);
        (player < count).then(|| &self.lanes[((player * stride + turn) % count) as usize])
    }
}

/// Along the route and back, or straight on if there is none, jumping at edges and walls.
fn rehearse(
    index: u16,
    station: &Station,
    world: &mut World,
    loadout: &Loadout,
    arena: &Arena,
    start: u64,
) -> Lane {
    let place = station.placement;
    let is_wall = matches!(station.claim, Claim::WallRun(_) | Claim::Course);
    let mut points: Vec<_> = station.route.iter().map(|point| point.xz()).collect();
    if points.is_empty() || is_wall && points.len() == 1 {
        points.push(place.feet.xz() + heading(place.yaw) * 20.0);
    }
    if matches!(station.claim, Claim::Stairs | Claim::Slope(_) | Claim::Doorway(_)) {
        points.extend(points.clone().into_iter().rev().skip(1).chain([place.feet.xz()]));
    }
    let mut lane = Lane { station: index, commands: Vec::new(), path: vec![place.feet] };
    let (mut body, mut next) = (Body::at(place, &loadout.context(world)), 0);
    for tick in 0..RUN {
        world.advance_to(start + tick + 1, TickRate::default());
        let has_reached =
            points.get(next).is_some_and(|point| point.distance(body.feet.xz()) < REACHED);
        next += usize::from(has_reached);
        let way = points
            .get(next)
            .map_or(DVec2::ZERO, |&point| (point - body.feet.xz()).normalize_or_zero());
        let facing = if way == DVec2::ZERO { body.facing } else { yaw_of(way) };
        let ahead = body.feet + flat_way(way) * 0.25 + DVec3::Y;
        let is_at_edge = body.is_grounded() && world.floor_below(ahead, 2.0).is_none();
        let is_running_out = matches!(body.mode, Mode::WallRun(run) if run.elapsed > 1.0);
        let buttons = [
            (Button::Sprint, station.claim != Claim::Runway || tick / 18 % 2 == 0),
            (Button::Crouch, station.claim == Claim::Doorway(Fit::Crouched)),
            (Button::Jump, is_at_edge || is_running_out || is_wall && has_reached),
        ];
        let mut command =
            Command::default().toward(way).with_facing(facing).with_aim(DVec2::X * facing);
        command.buttons =
            buttons.into_iter().filter_map(|(button, is_down)| is_down.then_some(button)).collect();
        let mut context = loadout.context(world);
        context.checkpoints = &arena.checkpoints;
        body = movement::step(&body, &command, &context).body;
        lane.commands.push(command);
        lane.path.extend((tick % 4 == 0).then_some(body.feet));
    }
    lane
}

/// Plays one client.
#[derive(Clone, Debug)]
pub(crate) struct Bot {
    pub routes: Arc<Routes>,
    /// The turn whose lane it is in.
    running: Option<u64>,
    step: usize,
}

impl Bot {
    /// A bot that starts at home.
    pub fn new(routes: Arc<Routes>) -> Self {
        Self { routes, running: None, step: 0 }
    }

    /// Plays one tick.
    pub fn play(&mut self, client: &mut Client) {
        let (Some(player), tick) = (client.id(), client.tick() + 1) else { return };
        let (turn, into) = (tick / TURN, tick % TURN);
        let lane = self.routes.lane(player, turn).filter(|_| into < RUN);
        let wanted = lane.map(|_| turn);
        if std::mem::replace(&mut self.running, wanted) != wanted {
            client.travel(lane.map_or(Trip::Home, |lane| Trip::Station(lane.station)));
            self.step = 0;
        }
        let command =
            lane.and_then(|lane| lane.commands.get(self.step).copied()).unwrap_or_else(|| {
                let yaw = self.step as f64 * JOG_TURN;
                let glance = DVec2::new(yaw + 40.0, 20.0 * libm::sin(self.step as f64 / RATE));
                Command::default().toward(heading(yaw) * JOG_TILT).with_facing(yaw).with_aim(glance)
            });
        self.step += 1;
        client.play(|character, context| character.tick(&command, context));
    }
}
