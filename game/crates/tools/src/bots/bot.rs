//! Bots that run the level's stations. They avoid each other without communicating: each picks its
//! station from its player id and the server's tick, and returns to its spawn point between runs.

use std::sync::Arc;

use footwork_controller::{
    clock::TickRate,
    collision::World,
    math::{heading, level as level_dir, yaw_of},
    movement,
    movement::{Body, Button, Command, Loadout, Mode},
};
use footwork_net::{Client, PlayerId, RATE, net_level::NetLevel, protocol::Teleport};
use footwork_player::level::{Claim, Fit, Level, Station};
use glam::{DVec2, DVec3, Vec3Swizzles};

/// A bot runs a station for the first `RUN_TICKS` of every round.
const RUN_TICKS: u64 = 330;
const ROUND_TICKS: u64 = 390;

/// Lanes stay this far from each other and from dynamic bodies, in metres.
const SPACING: f64 = 1.3;

/// A waypoint counts as reached within this many metres.
const REACHED: f64 = 0.6;

/// An idle bot walks in a small circle, with this stick deflection and these degrees a tick.
const JOG_STICK: f64 = 0.35;
const JOG_TURN: f64 = 3.0;

/// One station's run, simulated in advance.
#[derive(Clone, Debug)]
struct BotLane {
    station: u16,
    commands: Vec<Command>,
    path: Vec<DVec3>,
}

/// The lanes of a level that cross no other lane and touch nothing that moves. If there are more
/// bots than lanes, the rest stay at their spawn points.
#[derive(Clone, Debug, Default)]
#[doc(hidden)]
pub struct BotRoutes {
    lanes: Vec<BotLane>,
    /// How many bots the level has room to keep apart.
    pub room: usize,
}

impl BotRoutes {
    /// `level` must be in its initial state. The same level and loadout always give the same routes.
    pub fn new(level: &Level, loadout: &Loadout) -> Self {
        let (net_level, mut world) = (NetLevel::of(level), level.world.clone());
        let homes: Vec<_> =
            (0..net_level.room as u16).map(|id| net_level.home(PlayerId(id)).feet).collect();
        let dynamic_bodies: Vec<_> =
            net_level.dynamic_bodies.iter().map(|&(_, centre)| centre).collect();
        let mut lanes: Vec<BotLane> = Vec::new();
        for (index, station) in
            (0..=u16::MAX).zip(&level.stations).filter(|it| it.1.claim != Claim::Section)
        {
            // If the path depends on the start time, the lane touches a moving platform.
            let [lane, later] = [0, 97]
                .map(|start| simulate_lane(index, station, &mut world, loadout, &net_level, start));
            let is_clear_of = |positions: &[DVec3], gap: f64| {
                let is_near =
                    |a: &DVec3, b: &DVec3| (a.y - b.y).abs() < 2.5 && a.xz().distance(b.xz()) < gap;
                !lane.path.iter().any(|point| positions.iter().any(|other| is_near(point, other)))
            };
            let is_free =
                is_clear_of(&homes, 2.0 * SPACING) && is_clear_of(&dynamic_bodies, 1.5 * SPACING);
            if lane.path == later.path
                && is_free
                && lanes.iter().all(|other| is_clear_of(&other.path, SPACING))
            {
                lanes.push(lane);
            }
        }
        Self { lanes, room: net_level.room }
    }

    /// The stride spreads a few bots over the whole level, and still reaches every lane.
    fn lane(&self, player: PlayerId, round: u64) -> Option<&BotLane> {
        let (count, player) = (self.lanes.len() as u64, u64::from(player.0));
        let stride = [5, 7, 11, 13].into_iter().find(|stride| count % stride != 0).unwrap_or(1);
        (player < count).then(|| &self.lanes[((player * stride + round) % count) as usize])
    }
}

/// Runs along the route and back, or straight ahead if there is none, jumping at edges and walls.
fn simulate_lane(
    index: u16,
    station: &Station,
    world: &mut World,
    loadout: &Loadout,
    net_level: &NetLevel,
    start: u64,
) -> BotLane {
    let spawn = station.placement;
    let is_wall = matches!(station.claim, Claim::WallRun(_) | Claim::Course);
    let mut points: Vec<_> = station.route.iter().map(|point| point.xz()).collect();
    if points.is_empty() || is_wall && points.len() == 1 {
        points.push(spawn.feet.xz() + heading(spawn.yaw) * 20.0);
    }
    if matches!(station.claim, Claim::Stairs | Claim::Slope(_) | Claim::Doorway(_)) {
        points.extend(points.clone().into_iter().rev().skip(1).chain([spawn.feet.xz()]));
    }
    let mut lane = BotLane { station: index, commands: Vec::new(), path: vec![spawn.feet] };
    let (mut body, mut next) = (Body::at(spawn, &loadout.context(world)), 0);
    for tick in 0..RUN_TICKS {
        world.advance_to(start + tick + 1, TickRate::default());
        let has_reached =
            points.get(next).is_some_and(|point| point.distance(body.feet.xz()) < REACHED);
        next += usize::from(has_reached);
        let direction = points
            .get(next)
            .map_or(DVec2::ZERO, |&point| (point - body.feet.xz()).normalize_or_zero());
        let facing = if direction == DVec2::ZERO { body.facing } else { yaw_of(direction) };
        let ahead = body.feet + level_dir(direction) * 0.25 + DVec3::Y;
        let is_at_edge = body.is_grounded() && world.floor_below(ahead, 2.0).is_none();
        let is_running_out = matches!(body.mode, Mode::WallRun(run) if run.elapsed > 1.0);
        let buttons = [
            (Button::Sprint, station.claim != Claim::Runway || tick / 18 % 2 == 0),
            (Button::Crouch, station.claim == Claim::Doorway(Fit::Crouched)),
            (Button::Jump, is_at_edge || is_running_out || is_wall && has_reached),
        ];
        let mut command =
            Command::default().toward(direction).with_facing(facing).with_aim(DVec2::X * facing);
        command.buttons =
            buttons.into_iter().filter_map(|(button, is_down)| is_down.then_some(button)).collect();
        let mut context = loadout.context(world);
        context.checkpoints = &net_level.checkpoints;
        body = movement::step(&body, &command, &context).body;
        lane.commands.push(command);
        lane.path.extend((tick % 4 == 0).then_some(body.feet));
    }
    lane
}

/// Controls one client.
#[derive(Clone, Debug)]
pub(crate) struct Bot {
    pub routes: Arc<BotRoutes>,
    /// The round whose lane it is running, if any.
    running: Option<u64>,
    step: usize,
}

impl Bot {
    /// A bot that starts at its spawn point.
    pub fn new(routes: Arc<BotRoutes>) -> Self {
        Self { routes, running: None, step: 0 }
    }

    /// Plays one tick.
    pub fn play(&mut self, client: &mut Client) {
        let (Some(player), tick) = (client.id(), client.tick() + 1) else { return };
        let (round, elapsed) = (tick / ROUND_TICKS, tick % ROUND_TICKS);
        let lane = self.routes.lane(player, round).filter(|_| elapsed < RUN_TICKS);
        let wanted = lane.map(|_| round);
        if std::mem::replace(&mut self.running, wanted) != wanted {
            client.travel(lane.map_or(Teleport::Home, |lane| Teleport::Station(lane.station)));
            self.step = 0;
        }
        let command =
            lane.and_then(|lane| lane.commands.get(self.step).copied()).unwrap_or_else(|| {
                let yaw = self.step as f64 * JOG_TURN;
                let aim = DVec2::new(yaw + 40.0, 20.0 * libm::sin(self.step as f64 / RATE));
                Command::default().toward(heading(yaw) * JOG_STICK).with_facing(yaw).with_aim(aim)
            });
        self.step += 1;
        client.play(|character, context| character.tick(&command, context));
    }
}
