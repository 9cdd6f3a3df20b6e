//! What a player collides with besides the level. The client and the server both work it out here,
//! from the same snapshot and the same input, so that they get the same bits.

use footwork_controller::{
    collision::{Bounds, CharacterCylinder, SolidId, World},
    math::flat,
    movement::{Body, Crowd, Others, SKIN, Stance, Tuning},
};
use glam::DVec3;

use crate::{
    PlayerId, RATE,
    protocol::{
        Foothold, LOOK_AHEAD_TICKS, NextMove, PackedYaw, Prop, RemoteSnapshot, Ride, Snapshot,
    },
};

/// Another player is expected to keep their velocity for at most this many seconds.
const MAX_LEAD: f64 = 0.5;

/// A body stops this many metres short of a player who is moving, since they may not be where expected.
const MOVING_MARGIN: f64 = 0.15;

/// The margin grows with the snapshot's age, by how far this acceleration, in m/s², would take them.
const SURPRISE_ACCELERATION: f64 = 4.0;

/// It also grows by this fraction of the distance that they are expected to have gone.
const SURPRISE_SWERVE: f64 = 0.15;

/// The margin gives way to this fraction of a body's speed, so that it does not stop one who runs alongside.
const GRAZE: f64 = 0.12;

/// Two who overlap part until there is this much between them, in metres.
const PARTING_MARGIN: f64 = 0.2;

/// Each is taken to be at least this many metres to its own side of the other already.
const PARTING_START: f64 = 0.05;

/// A body that has at least this many metres to go to get out of one player may go as far into the next,
/// who then steps back in turn. Otherwise it could not part in a crowd. It goes in by at most this
/// fraction of a radius.
const MIN_SHOULDERING: f64 = 0.1;
const MAX_SHOULDERING: f64 = 0.7;

/// Nothing carries another player faster than this, in m/s. A corrupt snapshot could otherwise have a huge
/// area searched for them.
const MAX_CARRIED_SPEED: f64 = 200.0;

/// A dynamic body that goes further than this in a tick has jumped there, and carries nobody.
const MAX_PROP_STEP: f64 = 0.25;

/// A command may put a dynamic body that is moving this many metres from where it has lately been. A player
/// who pushes one at a sprint is that far ahead of a snapshot that is half a second old.
pub(crate) const MAX_PROP_LEAD: f64 = 2.5;

/// Another player in a snapshot.
#[derive(Clone, Copy, Debug)]
struct OtherPlayer {
    id: PlayerId,
    /// The tick that this is their state after.
    tick: u64,
    /// `feet` and `velocity` take in this many ticks more of their own movement.
    ticks_ahead: u64,
    feet: DVec3,
    velocity: DVec3,
    stance: Stance,
    platform: Option<SolidId>,
    foothold: Option<Foothold>,
    /// From them to the player that the snapshot was for.
    to_own: DVec3,
    /// If the two overlap, the direction in which that player steps out.
    parting: Option<DVec3>,
}

impl OtherPlayer {
    fn of(remote: &RemoteSnapshot, snapshot_tick: u64, own_feet: DVec3) -> Self {
        let state = &remote.remote_state;
        let feet = state.feet() + remote.next_move.map_or(DVec3::ZERO, NextMove::get);
        Self {
            id: remote.id,
            tick: snapshot_tick.saturating_sub(remote.behind.into()),
            ticks_ahead: remote.next_move.map_or(0, |_| LOOK_AHEAD_TICKS),
            feet,
            velocity: remote.velocity.get(),
            stance: state.stance(),
            platform: state.platform(),
            foothold: remote.foothold,
            to_own: own_feet - feet,
            parting: remote.parting.map(PackedYaw::direction),
        }
    }

    /// The same, where the solid under them has carried them to as `tick` begins, and its velocity.
    fn carried_to(mut self, tick: u64, world: &World) -> (Self, DVec3) {
        if let Some(foothold) = self.foothold {
            let shift = foothold.shift(world);
            self.feet = foothold.feet(world) - shift;
            return (self, shift * RATE);
        }
        let Some(motion) = self.platform.and_then(|id| world.motion(id)) else {
            return (self, DVec3::ZERO);
        };
        let ticks = [self.tick, tick.saturating_sub(1), tick];
        let [then, last, now] = ticks.map(|it| motion.at(it as f64 / RATE));
        let [to_last, to_now] = [last, now].map(|it| it * then.inverse());
        let next = to_now.transform_point3(self.feet);
        self.feet = to_last.transform_point3(self.feet);
        self.velocity = to_last.transform_vector3(self.velocity);
        (self, (next - self.feet) * RATE)
    }

    /// The same as [`Self::carried_to`], relative to the floor of `body`, which is on a `ride`.
    ///
    /// A rider's client has that floor where it was a moment ago. Whoever pushes it would otherwise seem to
    /// be inside it.
    fn seen_from(mut self, ride: &Ride, body: &Body, world: &World) -> (Self, DVec3) {
        let (shift, velocity) = (ride.foothold.shift(world), flat(body.platform_velocity()));
        self.feet += ride.offset(world) - shift - velocity * self.ticks_ahead as f64 / RATE;
        self.velocity -= velocity;
        (self, shift * RATE)
    }

    /// How many seconds they have had to move from `feet`, as `tick` begins.
    fn lead(&self, tick: u64) -> f64 {
        (tick.saturating_sub(self.tick + self.ticks_ahead + 1) as f64 / RATE).min(MAX_LEAD)
    }

    /// The move that takes the player that the snapshot was for out of them, if the two overlap.
    fn way_out(&self, tuning: &Tuning) -> Option<DVec3> {
        let depth = 2.0 * tuning.capsule_radius - flat(self.to_own).length();
        Some(self.parting? * depth.max(0.0))
    }

    /// Their shape as `tick` begins, for `body`, which has `way_out` to go if it overlaps anyone.
    ///
    /// Since the snapshot, they may have stopped at once or gone straight on. Of all the positions
    /// between those two, this is the nearest to the body that does not go through it. Two who run at
    /// each other therefore stop where they really meet, and a chaser does not run into one who stops.
    fn cylinder(
        &self,
        tick: u64,
        (body, way_out): (&Body, Option<DVec3>),
        tuning: &Tuning,
    ) -> CharacterCylinder {
        let feet = body.feet;
        let (radius, height) = (tuning.capsule_radius, self.stance.height(tuning));
        let lead = self.lead(tick);
        let (direction, speed) = self.velocity.normalize_and_length();
        let on_path = |distance: f64| self.feet + direction * distance.min(speed * lead).max(0.0);
        let (offset, touching) = (flat(feet - self.feet), 2.0 * radius + SKIN);
        let along = offset.dot(direction);

        if let Some(away) = self.parting {
            // They may have come sideways with the body, so they are put straight behind it.
            let mut nearest = on_path(along);
            let apart = flat(feet - nearest);
            if apart.length() < touching + PARTING_MARGIN {
                nearest += apart - away * apart.dot(away).max(PARTING_START);
            }
            return CharacterCylinder { feet: nearest, radius: radius + PARTING_MARGIN, height };
        }
        let beside_squared = offset.length_squared() - along * along;
        let nearest = on_path(along - (touching * touching - beside_squared).max(0.0).sqrt());
        let margin = match way_out {
            Some(way_out) => {
                let into_them = -way_out.dot(flat(self.to_own).normalize_or_zero());
                let most = if into_them < MIN_SHOULDERING { 0.0 } else { MAX_SHOULDERING * radius };
                -into_them.clamp(0.0, most)
            }
            None if speed == 0.0 => 0.0,
            None => {
                // The margin stops a body, and never pushes it.
                let graze = GRAZE * flat(body.relative_velocity()).length() / RATE;
                let room = flat(feet - nearest).length() - touching - graze;
                let age = lead + self.ticks_ahead as f64 / RATE;
                let surprise = SURPRISE_ACCELERATION * age / 2.0 + SURPRISE_SWERVE * speed;
                room.clamp(0.0, MOVING_MARGIN + surprise * age)
            }
        };
        CharacterCylinder { feet: nearest, radius: radius + margin, height }
    }
}

/// The other players in one snapshot that was sent to one player.
#[derive(Clone, Debug, Default)]
pub(crate) struct SeenPlayers {
    pub tick: u64,
    ride: Option<Ride>,
    /// In order of id, which breaks the tie between two on the very same spot.
    players: Vec<OtherPlayer>,
}

impl SeenPlayers {
    pub fn nobody(tick: u64) -> Self {
        Self { tick, ..Self::default() }
    }

    pub fn of(snapshot: &Snapshot) -> Self {
        let (tick, own_feet) = (
            snapshot.tick,
            snapshot.body.feet + snapshot.next_move.map_or(DVec3::ZERO, NextMove::get),
        );
        let mut players: Vec<_> =
            snapshot.others.iter().map(|it| OtherPlayer::of(it, tick, own_feet)).collect();
        players.sort_by_key(|it| it.id);
        Self { tick, ride: snapshot.ride, players }
    }

    /// Whether nobody was within `distance` of `feet`.
    pub fn is_clear(&self, feet: DVec3, distance: f64) -> bool {
        self.players.iter().all(|it| it.feet.distance(feet) >= distance)
    }

    /// The dynamic bodies under the players who may reach into `bounds` in `tick`.
    pub fn floors_near(
        &self,
        bounds: Bounds,
        tick: u64,
        (world, tuning): (&World, &Tuning),
    ) -> Vec<SolidId> {
        let floor = |other: &OtherPlayer| {
            let foothold = other.foothold?;
            let standing = other.stance.capsule(foothold.feet(world), tuning).bounds();
            let path = standing.swept(other.velocity * other.lead(tick));
            path.intersects(&bounds).then_some(foothold.solid)
        };
        self.players.iter().filter_map(floor).collect()
    }

    /// Fills `crowd` with what a player's body collides with in `tick`.
    pub fn around<'a>(
        &self,
        (id, body): (PlayerId, &Body),
        tick: u64,
        (world, tuning): (&World, &Tuning),
        crowd: &'a mut Crowd,
    ) -> Others<'a> {
        let (before, after) = self.players.split_at(self.players.partition_point(|it| it.id < id));
        let way_out = self.players.iter().filter_map(|it| it.way_out(tuning)).reduce(|a, b| a + b);
        let floor = body.last_ground().filter(|_| body.is_grounded());
        let ride = self.ride.filter(|it| Some(it.foothold.solid) == floor);
        let place = |other: &OtherPlayer| {
            let (other, carried) = match (&ride, other.platform, other.foothold) {
                (Some(ride), None, None) => other.seen_from(ride, body, world),
                _ => other.carried_to(tick, world),
            };
            (
                other.cylinder(tick, (body, way_out), tuning),
                carried.clamp_length_max(MAX_CARRIED_SPEED),
            )
        };
        let own = CharacterCylinder { feet: body.feet, radius: tuning.capsule_radius, height: 0.0 };
        crowd.fill_cylinders(
            before.iter().map(place).chain([(own, DVec3::ZERO)]).chain(after.iter().map(place)),
        );
        crowd.seen_by(before.len())
    }
}

/// Puts a dynamic body where an input has it. It has come from where the input before had it, if that
/// named it.
pub(crate) fn put_prop(world: &mut World, prop: &Prop, centre: DVec3, earlier: &[Prop]) {
    let is_continued =
        |it: &&Prop| it.solid == prop.solid && it.moved().distance(prop.moved()) < MAX_PROP_STEP;
    let before = earlier.iter().find(is_continued).unwrap_or(prop);
    world.put_moving(prop.solid, before.pose(centre), prop.pose(centre));
}
