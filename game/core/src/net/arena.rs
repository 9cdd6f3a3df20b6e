//! What a server and its clients each work out from the level, and must agree on.

use std::fmt::{self, Write};

use glam::{DVec2, DVec3, Vec3Swizzles};

use super::{PlayerId, protocol::Trip, socket::MOST_CLIENTS};
use crate::{
    collision::{Capsule, SolidId, World},
    level::{Claim, Level, Station},
    math::{heading, level as flat_way},
    movement::{Body, Context, Mode, Placement, Stance, Tuning},
};

/// Players join on a grid this far apart, in metres, that reaches this many cells from the entrance.
const SPACING: f64 = 3.0;
const REACH: i32 = 40;

/// They join with this much room round them, and this far from any station's run, in metres.
const ELBOW_ROOM: f64 = 1.8;
const OFF_THE_TRACK: f64 = 3.5;

/// A station with no route is run from for this many metres.
const PLAIN_RUN: f64 = 30.0;

#[derive(Clone, Debug)]
pub(super) struct Arena {
    /// Tells this level from one that a body would move differently in.
    pub fingerprint: u64,
    pub checkpoints: Vec<Placement>,
    /// Each loose solid, and its middle at the start.
    pub loose: Vec<(SolidId, DVec3)>,
    /// How many players can join with room to themselves, out of the way of every station.
    pub room: usize,
    homes: Vec<Placement>,
}

impl Arena {
    /// Nothing in `level` may have moved yet.
    pub fn of(level: &Level) -> Self {
        let (world, mut print) = (&level.world, Fingerprint(0xCBF2_9CE4_8422_2325));
        for (piece, motion) in world.pieces() {
            write!(print, "{piece:?}{motion:?}{:?}", world.traits(piece.solid)).ok();
        }
        let (homes, room) = homes(level);
        write!(print, "{:?}{homes:?}", level.checkpoints()).ok();
        let mut loose: Vec<_> =
            world.pieces().filter(|it| it.0.is_loose).map(|it| it.0.solid).collect();
        loose.dedup();
        Self {
            fingerprint: print.0,
            checkpoints: level.checkpoints(),
            loose: loose
                .into_iter()
                .filter_map(|id| Some((id, world.bounds_of(id)?.center())))
                .collect(),
            homes,
            room,
        }
    }

    pub fn home(&self, player: PlayerId) -> Placement {
        self.homes[usize::from(player.0) % self.homes.len()]
    }

    /// The body after a trip; `None` if there is no such place.
    pub fn travel(
        &self,
        body: &Body,
        trip: Trip,
        player: PlayerId,
        context: &Context,
    ) -> Option<Body> {
        let place = match trip {
            Trip::Home => self.home(player),
            Trip::Station(index) => *self.checkpoints.get(usize::from(index))?,
        };
        Some(body.sent_to(place, context))
    }
}

/// The entrance, then open floor round it that is in nobody's way, and then any floor; nearest first.
/// The number is of the first two kinds.
fn homes(level: &Level) -> (Vec<Placement>, usize) {
    let tuning = Tuning::default();
    let (entrance, context) = (level.entrance(&tuning), Context::new(&tuning, &level.world));
    let tracks: Vec<_> = level.stations.iter().flat_map(track).collect();
    let mut cells: Vec<_> =
        (-REACH..=REACH).flat_map(|x| (-REACH..=REACH).map(move |z| [x, z])).collect();
    cells.sort_by_key(|[x, z]| x * x + z * z);
    let floors = cells.into_iter().skip(1).filter_map(|cell| {
        let spot = entrance.feet + flat_way(DVec2::from(cell.map(f64::from)) * SPACING);
        let feet = spot.with_y(level.world.floor_below(spot + DVec3::Y * 0.5, 1.0)?);
        Some(Placement { feet, ..entrance })
    });
    let is_aside = |&place: &Placement| {
        let is_off = |&[from, to]: &[DVec2; 2]| {
            let along =
                (place.feet.xz() - from).dot(to - from) / from.distance_squared(to).max(1e-9);
            place.feet.xz().distance(from.lerp(to, along.clamp(0.0, 1.0))) > OFF_THE_TRACK
        };
        tracks.iter().all(is_off) && is_open(&level.world, place, &context)
    };
    let mut homes: Vec<_> =
        [entrance].into_iter().chain(floors.clone().filter(is_aside)).take(MOST_CLIENTS).collect();
    let (room, fits) = (homes.len(), |it: &Placement| {
        let capsule = Stance::Standing.capsule(it.feet + DVec3::Y * 0.05, &tuning);
        level.world.clearance(&capsule, 0.01) >= 0.01
    });
    homes.extend(floors.filter(|it| !is_aside(it) && fits(it)).take(MOST_CLIENTS - room));
    (homes, room)
}

fn is_open(world: &World, place: Placement, context: &Context) -> bool {
    let is_plain = |yaw: f64| {
        let feet = place.feet + flat_way(heading(yaw)) * (ELBOW_ROOM - 0.5);
        let Mode::Ground(on) = Body::at(Placement { feet, yaw }, context).mode else {
            return false;
        };
        let room = Capsule::ball(feet + DVec3::Y * 0.75, 0.5);
        world.traits(on.solid).pad.is_none()
            && world.motion(on.solid).is_none()
            && world.clearance(&room, 0.2) >= 0.2
    };
    Body::at(place, context).is_grounded()
        && (0..8).all(|eighth| is_plain(45.0 * f64::from(eighth)))
}

/// The straight pieces of a station's run.
fn track(station: &Station) -> Vec<[DVec2; 2]> {
    let (start, ahead) = (station.placement.feet.xz(), heading(station.placement.yaw));
    let mut points: Vec<_> =
        [start].into_iter().chain(station.route.iter().map(|it| it.xz())).collect();
    if station.claim != Claim::Section && points.len() <= 2 {
        points.push(start + ahead * PLAIN_RUN);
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
