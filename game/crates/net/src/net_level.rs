//! What a server and its clients each work out from the level, and must agree on.

use std::fmt::{self, Write};

use footwork_controller::{
    collision::{Capsule, SolidId, World},
    math::{heading, level as horizontal},
    movement::{Body, Context, Mode, Placement, Stance, Tuning},
};
use footwork_player::level::{Claim, Level, Station};
use glam::{DVec2, DVec3, Vec3Swizzles};

use super::{PlayerId, protocol::Teleport, socket::MOST_CLIENTS};

/// The spawn grid's spacing in metres, and how many cells it reaches from the entrance.
const SPACING: f64 = 3.0;
const REACH: i32 = 40;

/// They spawn with this much room around them, and this far from any station's route, in metres.
const SPAWN_CLEARANCE: f64 = 1.8;
const ROUTE_CLEARANCE: f64 = 3.5;

/// A station with no route is taken to have a straight one this many metres long.
const DEFAULT_ROUTE_LENGTH: f64 = 30.0;

#[derive(Clone, Debug)]
#[doc(hidden)]
pub struct NetLevel {
    /// A hash of everything in the level that affects movement.
    pub fingerprint: u64,
    pub checkpoints: Vec<Placement>,
    /// Each dynamic body, and its middle at the start.
    pub dynamic_bodies: Vec<(SolidId, DVec3)>,
    /// How many players can join with room to themselves, out of the way of every station.
    pub room: usize,
    spawns: Vec<Placement>,
}

impl NetLevel {
    /// Nothing in `level` may have moved yet.
    pub fn of(level: &Level) -> Self {
        let (world, mut hash) = (&level.world, Fingerprint(0xCBF2_9CE4_8422_2325));
        for (collider, motion) in world.colliders() {
            write!(hash, "{collider:?}{motion:?}{:?}", world.traits(collider.solid)).ok();
        }
        let (spawns, room) = spawns(level);
        write!(hash, "{:?}{spawns:?}", level.checkpoints()).ok();
        Self {
            fingerprint: hash.0,
            checkpoints: level.checkpoints(),
            dynamic_bodies: world
                .dynamic_poses()
                .filter_map(|(id, _)| Some((id, world.bounds_of(id)?.center())))
                .collect(),
            spawns,
            room,
        }
    }

    pub fn home(&self, player: PlayerId) -> Placement {
        self.spawns[usize::from(player.0) % self.spawns.len()]
    }

    /// The body after a teleport; `None` if there is no such place.
    pub fn travel(
        &self,
        body: &Body,
        teleport: Teleport,
        player: PlayerId,
        context: &Context,
    ) -> Option<Body> {
        let placement = match teleport {
            Teleport::Home => self.home(player),
            Teleport::Station(index) => *self.checkpoints.get(usize::from(index))?,
        };
        Some(body.sent_to(placement, context))
    }
}

/// The spawn points, nearest first: the entrance, then open floor clear of every station, then any
/// floor. Also returns how many are of the first two kinds.
fn spawns(level: &Level) -> (Vec<Placement>, usize) {
    let tuning = Tuning::default();
    let (entrance, context) = (level.entrance(&tuning), Context::new(&tuning, &level.world));
    let segments: Vec<_> = level.stations.iter().flat_map(route_segments).collect();
    let mut cells: Vec<_> =
        (-REACH..=REACH).flat_map(|x| (-REACH..=REACH).map(move |z| [x, z])).collect();
    cells.sort_by_key(|[x, z]| x * x + z * z);
    let floors = cells.into_iter().skip(1).filter_map(|cell| {
        let spot = entrance.feet + horizontal(DVec2::from(cell.map(f64::from)) * SPACING);
        let feet = spot.with_y(level.world.floor_below(spot + DVec3::Y * 0.5, 1.0)?);
        Some(Placement { feet, ..entrance })
    });
    let is_clear = |&placement: &Placement| {
        let is_off = |&[from, to]: &[DVec2; 2]| {
            let along =
                (placement.feet.xz() - from).dot(to - from) / from.distance_squared(to).max(1e-9);
            placement.feet.xz().distance(from.lerp(to, along.clamp(0.0, 1.0))) > ROUTE_CLEARANCE
        };
        segments.iter().all(is_off) && is_open(&level.world, placement, &context)
    };
    let mut spawns: Vec<_> =
        [entrance].into_iter().chain(floors.clone().filter(is_clear)).take(MOST_CLIENTS).collect();
    let (room, fits) = (spawns.len(), |it: &Placement| {
        let capsule = Stance::Standing.capsule(it.feet + DVec3::Y * 0.05, &tuning);
        level.world.clearance(&capsule, 0.01) >= 0.01
    });
    spawns.extend(floors.filter(|it| !is_clear(it) && fits(it)).take(MOST_CLIENTS - room));
    (spawns, room)
}

fn is_open(world: &World, placement: Placement, context: &Context) -> bool {
    let is_plain = |yaw: f64| {
        let feet = placement.feet + horizontal(heading(yaw)) * (SPAWN_CLEARANCE - 0.5);
        let Mode::Ground(on) = Body::at(Placement { feet, yaw }, context).mode else {
            return false;
        };
        let room = Capsule::ball(feet + DVec3::Y * 0.75, 0.5);
        world.traits(on.solid).pad.is_none()
            && world.motion(on.solid).is_none()
            && world.clearance(&room, 0.2) >= 0.2
    };
    Body::at(placement, context).is_grounded()
        && (0..8).all(|eighth| is_plain(45.0 * f64::from(eighth)))
}

/// The straight segments of a station's route.
fn route_segments(station: &Station) -> Vec<[DVec2; 2]> {
    let (start, ahead) = (station.placement.feet.xz(), heading(station.placement.yaw));
    let mut points: Vec<_> =
        [start].into_iter().chain(station.route.iter().map(|it| it.xz())).collect();
    if station.claim != Claim::Section && points.len() <= 2 {
        points.push(start + ahead * DEFAULT_ROUTE_LENGTH);
    }
    points.windows(2).map(|pair| [pair[0], pair[1]]).collect()
}

/// FNV-1a, which is the same in every build.
struct Fingerprint(u64);

impl Write for Fingerprint {
    fn write_str(&mut self, text: &str) -> fmt::Result {
        self.0 = text
            .bytes()
            .fold(self.0, |hash, byte| (hash ^ u64::from(byte)).wrapping_mul(0x100_0000_01B3));
        Ok(())
    }
}
