//! Steps one body through the level with the real controller, and notes which moves it used.

use footwork_controller::{
    clock::TickRate,
    collision::{Bounds, Motion, Pad, SolidId, World, Zone},
    movement::{Body, Command, Context, Event, Loadout, Mode, Placement, Stance, Tuning, step},
};
use glam::DVec3;

use super::{Move, graph::Place};

/// A body this far below everything has fallen out of the world, in metres.
const OUT_OF_THE_WORLD: f64 = 3.0;

/// A moving platform is posed while a body is this close to its path, in metres.
const PLATFORM_RANGE: f64 = 12.0;

#[derive(Clone, Copy, Debug)]
pub(super) struct Platform {
    pub solid: SolidId,
    pub motion: Motion,
    /// Its bounds at time zero.
    pub bounds: Bounds,
    /// All the space that it ever reaches.
    pub path: Bounds,
}

impl Platform {
    pub fn all(world: &World) -> Vec<Self> {
        let platforms = world.colliders().filter_map(|(collider, motion)| {
            let (solid, motion, bounds) = (collider.solid, motion?, collider.bounds);
            Some(Self { solid, motion, bounds, path: motion.envelope(bounds) })
        });
        platforms.collect()
    }

    /// The middle of its top at `tick`.
    pub fn top(&self, tick: u32) -> DVec3 {
        let pose = self.motion.at(f64::from(tick) * TickRate::default().dt());
        pose.transform_point3(self.bounds.center().with_y(self.bounds.max.y))
    }

    /// The seconds after which it repeats.
    pub fn period(&self) -> f64 {
        match self.motion {
            Motion::Shuttle { seconds, pause, .. } => 2.0 * (seconds + pause),
            Motion::Spin { degrees_per_second, .. } => 360.0 / degrees_per_second.abs().max(1.0),
            _ => 0.0,
        }
    }

    pub fn is_near(&self, point: DVec3, distance: f64) -> bool {
        self.path.intersects(&Bounds::around(point, DVec3::splat(distance)))
    }
}

/// One thread's copy of the level. Its platforms are posed for whichever body is being stepped.
pub(super) struct Simulator {
    pub world: World,
    pub loadout: Loadout,
    pub platforms: Vec<Platform>,
    /// Every command that is stepped, while a route is being written.
    pub commands: Option<Vec<Command>>,
    bottom: f64,
    posed: Vec<SolidId>,
}

impl Simulator {
    pub fn new(world: &World, loadout: &Loadout) -> Self {
        Self {
            world: world.clone(),
            loadout: loadout.clone(),
            platforms: Platform::all(world),
            commands: None,
            bottom: world
                .zones()
                .map(Zone::bottom)
                .fold(world.bounds().map_or(0.0, |it| it.min.y), f64::min),
            posed: Vec::new(),
        }
    }

    pub fn tuning(&self) -> &Tuning {
        &self.loadout.tuning
    }

    pub fn context(&self) -> Context<'_> {
        self.loadout.context(&self.world)
    }

    pub fn pose_platforms(&mut self, around: DVec3, tick: u32) {
        let near = self.platforms.iter().filter(|it| it.is_near(around, PLATFORM_RANGE));
        self.posed.clear();
        self.posed.extend(near.map(|it| it.solid));
        let zones = self.world.zones().map(|it| it.solid);
        self.posed.extend(zones.filter(|&it| self.world.motion(it).is_some()));
        if !self.posed.is_empty() {
            self.world.pose_only(&self.posed, tick.into(), TickRate::default());
        }
    }

    /// The moving platform that `body` stands on.
    pub fn platform_under(&self, body: &Body) -> Option<SolidId> {
        let Mode::Ground(support) = body.mode else { return None };
        self.world.motion(support.solid).map(|_| support.solid)
    }

    /// Whether a body can stay on the floor at `point`: not on a launch pad, under deep water, or in the
    /// path of a moving platform.
    pub fn can_rest_at(&self, point: DVec3) -> bool {
        let (above, down) = (point + DVec3::Y * 0.1, DVec3::NEG_Y * 0.2);
        let floor = self.world.near(Bounds::between(above, above + down)).ray(above, down);
        let pad = floor.and_then(|it| self.world.traits(it.solid).pad);
        let radius = self.tuning().capsule_radius;
        let is_taken_by_a_mode = || {
            let body = Body::at(Placement { feet: point, yaw: 0.0 }, &self.context());
            step(&body, &Command::default(), &self.context()).body.mode.custom().is_some()
        };
        !matches!(pad, Some(Pad::Launch(_)))
            && (self.loadout.modes.is_empty() || !is_taken_by_a_mode())
            && !self.platforms.iter().any(|it| it.is_near(point + DVec3::Y * radius, radius))
    }

    /// Whether there is anything at all below `point`.
    pub fn has_floor_below(&self, point: DVec3) -> bool {
        self.world.floor_below(point + DVec3::Y * 0.1, point.y - self.bottom + 1.0).is_some()
    }
}

/// The number of ticks in a time.
pub(super) fn ticks(seconds: f64) -> u32 {
    TickRate::default().ticks_in(seconds) as u32
}

/// A body part of the way through a maneuver. Copy it to try several endings.
#[derive(Clone, Copy, Debug)]
pub(super) struct Runner {
    pub body: Body,
    /// Where the body was after its last tick, when the platforms were posed for it.
    pub place: Place,
    /// Ticks since the spawn, which decide where the platforms are.
    pub tick: u32,
    /// The hardest move so far.
    pub hardest: Move,
    /// Where it first left the ground.
    pub left_ground_at: Option<DVec3>,
    /// Where it first had nothing below it, in the current fall.
    pub over_nothing_at: Option<DVec3>,
    pub has_fallen_out: bool,
    /// It began a wall run or a movement mode in the last tick.
    pub has_entered_mode: bool,
    /// A launch pad threw it.
    pub was_launched: bool,
}

impl Runner {
    pub fn new(body: Body, tick: u32) -> Self {
        Self {
            body,
            place: Place::Floor,
            tick,
            hardest: Move::Walk,
            left_ground_at: (!body.is_grounded()).then_some(body.feet),
            over_nothing_at: None,
            has_fallen_out: false,
            has_entered_mode: false,
            was_launched: false,
        }
    }

    /// Runs one tick, and returns how far the body moved.
    pub fn step(&mut self, sim: &mut Simulator, command: Command) -> f64 {
        let before = self.body.feet;
        self.tick += 1;
        sim.pose_platforms(before, self.tick);
        sim.commands.iter_mut().for_each(|commands| commands.push(command));
        let stepped = step(&self.body, &command, &sim.context());
        self.body = stepped.body;
        self.place = Place::of(&self.body, &sim.world);
        self.has_entered_mode = stepped
            .events
            .iter()
            .any(|it| matches!(it, Event::WallEnter { .. } | Event::ModeStart(_)));
        for event in stepped.events.iter() {
            self.was_launched |= *event == Event::Launch;
            self.hardest = self.hardest.max(self.move_of(event, sim.tuning()));
        }
        self.hardest = self.hardest.max(match self.body.stance {
            _ if self.body.mode.custom().is_some() => Move::Mode,
            _ if sim.platform_under(&self.body).is_some() => Move::Platform,
            _ if self.body.sprinting => Move::Sprint,
            Stance::Crouched => Move::Crouch,
            _ => Move::Walk,
        });
        if self.body.is_grounded() || self.body.mode.custom().is_some() {
            self.over_nothing_at = None;
        } else {
            self.left_ground_at.get_or_insert(before);
            if self.over_nothing_at.is_none() && !sim.has_floor_below(self.body.feet) {
                self.over_nothing_at = Some(self.body.feet);
            }
        }
        self.has_fallen_out = self.body.feet.y < sim.bottom - OUT_OF_THE_WORLD;
        before.distance(self.body.feet)
    }

    fn move_of(&self, event: &Event, tuning: &Tuning) -> Move {
        match *event {
            Event::Land { fall_height } if fall_height > tuning.step_height => Move::Drop,
            Event::Launch => Move::Platform,
            Event::Jump { .. } if self.body.sprinting => Move::SprintJump,
            Event::Jump { .. } | Event::AirJump => Move::Jump,
            Event::WallEnter { .. } => Move::WallRun,
            Event::Dodge | Event::Blink | Event::Charge => Move::Ability,
            _ => Move::Walk,
        }
    }

    /// Whether the maneuver ends here, whatever it was going to do next.
    pub fn is_interrupted(&self) -> bool {
        self.has_fallen_out || self.has_entered_mode
    }
}
