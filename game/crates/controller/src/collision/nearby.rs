//! The few colliders around a body, gathered once and then queried many times.

use glam::DVec3;
use smallvec::SmallVec;

use super::{Bounds, Capsule, Collider, Contact, Hit, Planes, RayHit, SLOP, Span};

/// Up to this many colliders are held without allocating. A mesh is one, however detailed it is.
const INLINE_COLLIDERS: usize = 256;

#[doc(hidden)]
pub struct Nearby<'w> {
    all: &'w [Collider],
    /// Indices into `all`, in order, since that decides ties.
    indices: SmallVec<[u32; INLINE_COLLIDERS]>,
    /// Characters and dynamic bodies, each shrunk so that it does not overlap the body.
    soft: SmallVec<[Collider; 8]>,
    rewind: f64,
}

impl<'w> Nearby<'w> {
    #[inline]
    pub(super) fn new(all: &'w [Collider], indices: impl Iterator<Item = u32>) -> Self {
        let mut near = Self { all, indices: SmallVec::new(), soft: SmallVec::new(), rewind: 0.0 };
        indices.for_each(|index| near.indices.push(index));
        near.indices.sort_unstable();
        near
    }

    /// Queries meet moving platforms where they were this fraction of a tick ago, which is where they
    /// are drawn. A contact's point is still that on the platform at the end of the tick.
    pub fn rewind(&mut self, fraction: f64) {
        self.rewind = fraction;
    }

    /// Visits the colliders in `bounds`, each with the offset that a query of it must be moved by.
    #[inline]
    fn each(&self, bounds: &Bounds, mut visit: impl FnMut(&Collider, DVec3)) {
        let colliders = self.indices.iter().map(|&index| &self.all[index as usize]);
        for collider in colliders.chain(&self.soft) {
            if collider.bounds.intersects(bounds) {
                let is_platform = collider.is_moving && !collider.is_dynamic;
                visit(
                    collider,
                    if is_platform { collider.shift * self.rewind } else { DVec3::ZERO },
                );
            }
        }
    }

    /// The colliders that moved in this tick.
    pub(crate) fn moving(&self) -> impl Iterator<Item = &'w Collider> {
        self.solids().filter(|collider| collider.is_moving)
    }

    /// Every collider but the characters', and those of dynamic bodies that overlap the body.
    pub(crate) fn solids(&self) -> impl Iterator<Item = &'w Collider> {
        self.indices.iter().map(|&index| &self.all[index as usize])
    }

    pub fn retain(&mut self, keep: impl Fn(&Collider) -> bool) {
        self.indices.retain(|index| keep(&self.all[*index as usize]));
    }

    /// Adds `characters`. They and dynamic bodies block `capsule`, but any that already overlaps it
    /// is shrunk to fit, so that it cannot force the capsule into a wall.
    pub(crate) fn yield_to(
        &mut self,
        capsule: &Capsule,
        characters: impl Iterator<Item = Collider>,
    ) {
        characters.for_each(|other| self.soft.push(other.shrunk(-other.gap(capsule, 0.0))));
        self.indices.retain(|index| {
            let collider = &self.all[*index as usize];
            let overlap = if collider.is_dynamic { -collider.gap(capsule, 0.0) } else { 0.0 };
            if overlap > SLOP {
                self.soft.push(collider.shrunk(overlap));
            }
            overlap <= SLOP
        });
    }

    /// The nearest contact that has a gap under `gap`, and that `accept` accepts. Only the colliders
    /// and triangles that reach into `within` need be tried.
    pub(crate) fn nearest_in(
        &self,
        capsule: &Capsule,
        gap: f64,
        within: &Bounds,
        accept: impl Fn(&Contact) -> bool,
    ) -> Option<Contact> {
        let (mut best, mut limit) = (None::<Contact>, gap);
        let mut visit = |contact: Contact| {
            let is_nearer = best.map_or(contact.gap < gap, |best| {
                contact.gap < best.gap || contact.wins_tie(&best)
            });
            if is_nearer && accept(&contact) {
                best = Some(contact);
            }
            best.map_or(gap, |best| best.gap)
        };
        self.each(within, |collider, by| {
            collider.contacts(&capsule.moved(by), &within.moved(by), &mut limit, &mut visit)
        });
        best
    }

    /// The same, all round the capsule.
    pub(crate) fn nearest(
        &self,
        capsule: &Capsule,
        gap: f64,
        accept: impl Fn(&Contact) -> bool,
    ) -> Option<Contact> {
        self.nearest_in(capsule, gap, &capsule.bounds().grown(DVec3::splat(gap)), accept)
    }

    /// The deepest overlap, if there is one.
    pub fn deepest(&self, capsule: &Capsule) -> Option<Contact> {
        self.nearest(capsule, -SLOP, |_| true)
    }

    /// Of all the contacts with a gap under `gap`, the one with the least `rank`.
    pub(crate) fn least_by(
        &self,
        capsule: &Capsule,
        gap: f64,
        rank: impl Fn(&Contact) -> Option<f64>,
    ) -> Option<Contact> {
        let (mut best, mut limit) = (None::<(f64, Contact)>, gap);
        let mut visit = |contact: Contact| {
            if let Some(rank) = rank(&contact).filter(|_| contact.gap < gap)
                && best.is_none_or(|(least, best)| {
                    rank < least || rank == least && contact.wins_tie(&best)
                })
            {
                best = Some((rank, contact));
            }
            gap
        };
        let within = capsule.bounds().grown(DVec3::splat(gap));
        self.each(&within, |collider, by| {
            collider.contacts(&capsule.moved(by), &within.moved(by), &mut limit, &mut visit)
        });
        best.map(|(_, contact)| contact)
    }

    /// The planes that stop a capsule from moving by `wish`, however many contacts there are within
    /// `gap`. `normal_of` gives a contact's plane, if it has one.
    pub(crate) fn blocking(
        &self,
        capsule: &Capsule,
        gap: f64,
        wish: DVec3,
        normal_of: impl Fn(&Contact) -> Option<DVec3>,
    ) -> Planes {
        let mut planes = Planes::default();
        for _ in 0..Planes::MAX_ITERATIONS {
            let allowed = planes.nearest(wish).unwrap_or_default();
            let into = |contact: &Contact| {
                Some(normal_of(contact)?.dot(allowed)).filter(|&into| into < -Planes::TOUCHING)
            };
            let worst = self.least_by(capsule, gap, into);
            let Some(normal) = worst.as_ref().and_then(&normal_of) else { break };
            planes.add(normal, 0.0, allowed);
        }
        planes
    }

    /// Visits the first touch of each collider and triangle along `motion` that reaches into
    /// `within`. `visit` returns the fraction of the motion that is still of interest.
    #[inline]
    pub(crate) fn sweeps(
        &self,
        capsule: &Capsule,
        motion: DVec3,
        within: &Bounds,
        mut visit: impl FnMut(Hit) -> f64,
    ) {
        let mut limit = 1.0;
        self.each(within, |collider, by| {
            if limit >= 0.0 {
                collider.sweeps(
                    &capsule.moved(by),
                    motion,
                    &within.moved(by),
                    &mut limit,
                    &mut visit,
                );
            }
        });
    }

    /// The first thing that the capsule meets along `motion`, of those that `accept` accepts.
    pub fn sweep_if(
        &self,
        capsule: &Capsule,
        motion: DVec3,
        accept: impl Fn(&Contact) -> bool,
    ) -> Option<Hit> {
        let mut first: Option<Hit> = None;
        self.sweeps(capsule, motion, &capsule.bounds().swept(motion), |hit| {
            let is_sooner = first.is_none_or(|first| {
                hit.fraction < first.fraction
                    || hit.fraction == first.fraction && hit.contact.wins_tie(&first.contact)
            });
            if is_sooner && accept(&hit.contact) {
                first = Some(hit);
            }
            first.map_or(1.0, |first| first.fraction)
        });
        first
    }

    /// The first thing that the capsule meets along `motion`.
    pub fn sweep(&self, capsule: &Capsule, motion: DVec3) -> Option<Hit> {
        self.sweep_if(capsule, motion, |_| true)
    }

    /// Visits everything that the vertical line through `point` crosses, in no order.
    pub fn spans(&self, point: DVec3, mut visit: impl FnMut(Span)) {
        let line = Bounds { min: point.with_y(f64::MIN), max: point.with_y(f64::MAX) };
        self.each(&line, |collider, _| collider.spans(point, &mut visit));
    }

    /// The first surface along a ray.
    pub fn ray(&self, origin: DVec3, along: DVec3) -> Option<RayHit> {
        let mut first: Option<RayHit> = None;
        self.each(&Bounds::between(origin, origin + along), |collider, by| {
            if let Some(hit) = collider.ray(origin + by, along, first.map_or(1.0, |it| it.fraction))
                && first.is_none_or(|first| hit.fraction < first.fraction)
            {
                first = Some(hit);
            }
        });
        first
    }
}
