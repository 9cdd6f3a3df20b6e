//! Other characters. Each is an upright cylinder that cannot be stood on and never pushes.

use glam::{DVec3, I64Vec2, Vec3Swizzles};

use super::{Body, Mode, SKIN, Tuning, ground, platforms, slide::slide, tick::TickState};
use crate::{
    collision::{Bounds, CharacterCylinder, Groups},
    math::flat,
};

/// Two bodies that overlap, because one dropped onto the other, separate at this many m/s.
const SEPARATION_SPEED: f64 = 4.0;

/// The grid's cells are this many of the widest body's radii across.
const CELL_RADII: f64 = 8.0;

/// Where every character last stood. Refilling it allocates only when it grows.
#[derive(Clone, Debug, Default)]
pub struct Crowd {
    members: Vec<CharacterCylinder>,
    /// The velocity of each member's moving platform, and the greatest of their speeds.
    carried: Vec<DVec3>,
    fastest: f64,
    /// Empty if every member collides with every other.
    groups: Vec<Groups>,
    /// A spatial hash: the first member in each bucket, and the next in the same one.
    buckets: Vec<Option<u32>>,
    next: Vec<Option<u32>>,
    widest: f64,
}

/// A crowd as one of its members sees it.
#[derive(Clone, Copy, Debug)]
pub struct Others<'a> {
    crowd: &'a Crowd,
    own: usize,
}

impl Crowd {
    /// Replaces its members.
    pub fn fill<'a>(&mut self, members: impl IntoIterator<Item = (&'a Body, &'a Tuning)>) {
        self.fill_cylinders(members.into_iter().map(|(body, tuning)| {
            let (radius, height) = (tuning.capsule_radius, body.stance.height(tuning));
            (CharacterCylinder { feet: body.feet, radius, height }, body.platform_velocity())
        }));
    }

    /// The same, from each member's shape and the velocity of its moving platform.
    #[doc(hidden)]
    pub fn fill_cylinders(
        &mut self,
        members: impl IntoIterator<Item = (CharacterCylinder, DVec3)>,
    ) {
        self.members.clear();
        self.groups.clear();
        self.carried.clear();
        for (cylinder, carried) in members {
            self.members.push(cylinder);
            self.carried.push(carried);
        }
        self.fastest = self.carried.iter().map(|it| it.length_squared()).fold(0.0, f64::max).sqrt();
        self.widest = self.members.iter().map(|member| member.radius).fold(0.0, f64::max);
        self.buckets.clear();
        self.buckets.resize((4 * self.members.len()).next_power_of_two(), None);
        self.next.clear();
        for index in 0..self.members.len() {
            let bucket = self.bucket(self.cell(self.members[index].feet));
            self.next.push(self.buckets[bucket].replace(index as u32));
        }
    }

    /// Gives the members collision groups, in the order that they were filled in.
    pub fn set_groups(&mut self, groups: impl IntoIterator<Item = Groups>) {
        self.groups.clear();
        self.groups.extend(groups);
    }

    /// Everyone but the member at `index`.
    pub fn seen_by(&self, index: usize) -> Others<'_> {
        Others { crowd: self, own: index }
    }

    fn cell(&self, point: DVec3) -> I64Vec2 {
        (point.xz() / (CELL_RADII * self.widest)).floor().as_i64vec2()
    }

    fn bucket(&self, cell: I64Vec2) -> usize {
        let mixed = (cell.x as u64).wrapping_mul(0x9E37_79B9_7F4A_7C15)
            ^ (cell.y as u64).wrapping_mul(0xC2B2_AE3D_27D4_EB4F);
        (mixed >> 32) as usize & (self.buckets.len() - 1)
    }
}

impl Others<'_> {
    /// The members that reach into `bounds`, where they last stood.
    #[doc(hidden)]
    pub fn near(self, bounds: Bounds) -> impl Iterator<Item = CharacterCylinder> {
        self.within(bounds, 0.0).map(|(_, member)| member)
    }

    /// The velocity of the moving platform of the member that is at `point` after `dt`.
    pub(super) fn carried_at(self, point: DVec3, dt: f64) -> DVec3 {
        let mut there = self.within(Bounds::around(point, DVec3::splat(2.0 * SKIN)), dt);
        there.next().map_or(DVec3::ZERO, |(index, _)| self.crowd.carried[index])
    }

    /// The members that reach into `bounds`, with their indices in the crowd. Each is where its
    /// moving platform has carried it to after `dt`.
    pub(super) fn within(
        self,
        bounds: Bounds,
        dt: f64,
    ) -> impl Iterator<Item = (usize, CharacterCylinder)> {
        let crowd = self.crowd;
        let margin = crowd.widest + crowd.fastest * dt;
        let [low, high] =
            [bounds.min - margin, bounds.max + margin].map(|corner| crowd.cell(corner));
        let columns = (low.x..=high.x).take_while(move |_| !crowd.members.is_empty());
        columns
            .flat_map(move |x| (low.y..=high.y).map(move |z| I64Vec2::new(x, z)))
            .flat_map(move |cell| {
                std::iter::successors(crowd.buckets[crowd.bucket(cell)], |&i| {
                    crowd.next[i as usize]
                })
                .map(|i| (i as usize, crowd.members[i as usize]))
                .filter(move |(_, member)| crowd.cell(member.feet) == cell)
            })
            .map(move |(index, member)| {
                (
                    index,
                    CharacterCylinder { feet: member.feet + crowd.carried[index] * dt, ..member },
                )
            })
            .filter(move |(index, member)| {
                let groups = crowd.groups.get(*index).zip(crowd.groups.get(self.own));
                *index != self.own
                    && member.bounds().intersects(&bounds)
                    && groups.is_none_or(|(other, own)| own.collides_with(*other))
            })
    }
}

/// Moves a body out of the characters that it overlaps, colliding as any move does.
pub(super) fn separate(tick: &mut TickState) {
    let Some(others) = tick.context.others else { return };
    // The others are where their platforms carry them to in this tick. A body in the air has yet to drift there.
    let drift = if tick.body.is_grounded() { DVec3::ZERO } else { tick.uncarried() * tick.dt };
    let (feet, radius) = (tick.body.feet + drift, tick.tuning.capsule_radius);
    let mut away = DVec3::ZERO;
    for (index, other) in others.within(tick.capsule().bounds(), tick.dt) {
        let apart = flat(feet - other.feet);
        let overlap = radius + other.radius - apart.length();
        // Two on the very same spot leave in opposite directions.
        let tie = if index < others.own { DVec3::X } else { DVec3::NEG_X };
        if overlap > SKIN {
            away += apart.normalize_or(tie) * overlap / 2.0;
        }
    }
    let away = away.clamp_length_max(SEPARATION_SPEED * tick.dt);
    if away == DVec3::ZERO {
        return;
    }
    let velocity = tick.body.velocity;
    match tick.body.mode {
        _ if tick.body.squeezed => platforms::slide_squeezed(tick, away),
        Mode::Ground(support) if support.crease.is_none() => ground::walk(tick, support, away),
        _ => {
            slide(tick, away);
            tick.body.velocity = velocity;
        }
    }
    tick.refresh_probe();
}
