//! What a player collides with besides the level. The client and the server both work it out here,
//! from the same snapshot and the same input, so that they get the same bits.

use footwork_controller::{
    collision::{CharacterCylinder, SolidId, World},
    math::flat,
    movement::{Body, Crowd, Others, SKIN, Stance, Tuning},
};
use glam::DVec3;

use crate::{
    PlayerId, RATE,
    protocol::{Prop, RemoteSnapshot},
};

/// Another player is expected to keep their velocity for at most this many seconds.
const MAX_LEAD: f64 = 0.5;

/// A body stops this many metres short of a player who is moving, since they are not just where expected.
const MOVING_MARGIN: f64 = 0.15;

/// The margin gives way to this fraction of a body's speed, so that it does not stop one who runs alongside.
const GRAZE: f64 = 0.12;

/// Two who were further into each other than the first, in metres, part until there is the second between
/// them. Each goes the way that it was from the other, and is taken to be at least the third that way.
const OVERLAP: f64 = 0.01;
const PARTING_MARGIN: f64 = 0.2;
const PARTING_START: f64 = 0.05;

/// Two who were this close, in metres, were on one spot.
const SAME_SPOT: f64 = 0.01;

/// A dynamic body that goes further than this in a tick has jumped there, and carries nobody.
const MAX_PROP_STEP: f64 = 0.25;

/// Another player in a snapshot.
#[derive(Clone, Copy, Debug)]
struct OtherPlayer {
    id: PlayerId,
    /// The tick that this is their state after.
    tick: u64,
    feet: DVec3,
    velocity: DVec3,
    stance: Stance,
    platform: Option<SolidId>,
    /// From them to the player that the snapshot was for.
    to_own: DVec3,
}

impl OtherPlayer {
    fn of(remote: &RemoteSnapshot, snapshot_tick: u64, own_feet: DVec3) -> Self {
        let state = &remote.remote_state;
        Self {
            id: remote.id,
            tick: snapshot_tick.saturating_sub(remote.behind.into()),
            feet: state.feet(),
            velocity: remote.velocity.get(),
            stance: state.stance(),
            platform: state.platform(),
            to_own: own_feet - state.feet(),
        }
    }

    /// The same, where their moving platform has carried them to as `tick` begins, and its velocity.
    fn carried_to(mut self, tick: u64, world: &World) -> (Self, DVec3) {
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

    /// Their shape as `tick` begins, for `body`.
    ///
    /// Since the snapshot, they may have stopped at once or gone straight on. Of all the positions
    /// between those two, this is the nearest to the body that does not go through it. Two who run at
    /// each other therefore stop where they really meet, and a chaser does not run into one who stops.
    fn cylinder(
        &self,
        tick: u64,
        (id, body): (PlayerId, &Body),
        tuning: &Tuning,
    ) -> CharacterCylinder {
        let feet = body.feet;
        let (radius, height) = (tuning.capsule_radius, self.stance.height(tuning));
        let lead = (tick.saturating_sub(self.tick + 1) as f64 / RATE).min(MAX_LEAD);
        let (direction, speed) = self.velocity.normalize_and_length();
        let on_path = |distance: f64| self.feet + direction * distance.min(speed * lead).max(0.0);
        let (offset, touching) = (flat(feet - self.feet), 2.0 * radius + SKIN);
        let along = offset.dot(direction);

        if flat(self.to_own).length() < 2.0 * radius - OVERLAP
            && self.to_own.y.abs() < tuning.capsule_height
        {
            // They must agree on who goes which way, or they would travel on inside each other.
            let (nearest, (away, distance)) =
                (on_path(along), flat(self.to_own).normalize_and_length());
            // Positions are rounded, so on one spot both would see the other on the same side.
            let by_id = if self.id < id { DVec3::X } else { DVec3::NEG_X };
            let away = if distance < SAME_SPOT { by_id } else { away };
            let is_near = flat(feet - nearest).length() < touching + PARTING_MARGIN;
            let lacking = (PARTING_START - (feet - nearest).dot(away)).max(0.0);
            let feet = nearest - away * if is_near { lacking } else { 0.0 };
            return CharacterCylinder { feet, radius: radius + PARTING_MARGIN, height };
        }
        let beside_squared = offset.length_squared() - along * along;
        let nearest = on_path(along - (touching * touching - beside_squared).max(0.0).sqrt());
        // The margin stops a body, and never pushes it.
        let graze = GRAZE * flat(body.relative_velocity()).length() / RATE;
        let room = flat(feet - nearest).length() - touching - graze;
        let margin = if speed > 0.0 { room.clamp(0.0, MOVING_MARGIN) } else { 0.0 };
        CharacterCylinder { feet: nearest, radius: radius + margin, height }
    }
}

/// The other players in one snapshot that was sent to one player.
#[derive(Clone, Debug, Default)]
pub(crate) struct SeenPlayers {
    pub tick: u64,
    /// In order of id, which breaks the tie between two on the very same spot.
    players: Vec<OtherPlayer>,
}

impl SeenPlayers {
    /// `own_feet` is where that snapshot has the player.
    pub fn new(tick: u64, own_feet: DVec3, remotes: &[RemoteSnapshot]) -> Self {
        let mut players: Vec<_> =
            remotes.iter().map(|it| OtherPlayer::of(it, tick, own_feet)).collect();
        players.sort_by_key(|it| it.id);
        Self { tick, players }
    }

    /// Whether nobody was within `distance` of `feet`.
    pub fn is_clear(&self, feet: DVec3, distance: f64) -> bool {
        self.players.iter().all(|it| it.feet.distance(feet) >= distance)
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
        let place = |other: &OtherPlayer| {
            let (other, carried) = other.carried_to(tick, world);
            (other.cylinder(tick, (id, body), tuning), carried)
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
