//! The few pieces around a body, gathered once and then queried many times.

use glam::DVec3;
use smallvec::SmallVec;

use super::{
    Bounds, Capsule, Contact, SLOP,
    piece::{Piece, RayHit},
};

/// Up to this many pieces are held without allocating: a floor of 15 cm triangles fits.
pub(super) const INLINE_PIECES: usize = 256;

/// Where a sweep stops.
#[derive(Clone, Copy, Debug)]
#[doc(hidden)]
pub struct Hit {
    /// The fraction of the motion that is free.
    pub fraction: f64,
    pub contact: Contact,
}

#[doc(hidden)]
pub struct Nearby<'w> {
    pieces: SmallVec<[&'w Piece; INLINE_PIECES]>,
    /// Characters and dynamic bodies, each shrunk so that it does not overlap the body.
    soft_pieces: SmallVec<[Piece; 8]>,
}

impl<'w> FromIterator<&'w Piece> for Nearby<'w> {
    fn from_iter<I: IntoIterator<Item = &'w Piece>>(pieces: I) -> Self {
        Self { pieces: pieces.into_iter().collect(), soft_pieces: SmallVec::new() }
    }
}

impl<'w> Nearby<'w> {
    pub fn within(&self, bounds: Bounds) -> impl Iterator<Item = &Piece> {
        self.pieces
            .iter()
            .copied()
            .chain(&self.soft_pieces)
            .filter(move |piece| piece.bounds.intersects(&bounds))
    }

    /// The pieces that moved in this tick, and push what is in their way.
    pub fn moving(&self) -> impl Iterator<Item = &'w Piece> {
        self.pieces.iter().copied().filter(|piece| piece.is_moving && !piece.is_dynamic)
    }

    pub fn retain(&mut self, keep: impl Fn(&Piece) -> bool) {
        self.pieces.retain(|piece| keep(piece));
    }

    /// Adds `characters`. They and dynamic bodies block `capsule`, but any that already overlaps it
    /// is shrunk to fit, so that it cannot force the capsule into a wall.
    pub fn yield_to(&mut self, capsule: &Capsule, characters: impl Iterator<Item = Piece>) {
        self.soft_pieces.extend(characters.map(|character| character.yielding_to(capsule)));
        self.pieces.retain(|piece| {
            let overlaps = piece.is_dynamic && piece.contact(capsule).gap < -SLOP;
            if overlaps {
                self.soft_pieces.push(piece.yielding_to(capsule));
            }
            !overlaps
        });
    }

    /// Every contact with a gap under `gap`.
    pub fn contacts(
        &self,
        capsule: &Capsule,
        gap: f64,
    ) -> impl Iterator<Item = Contact> + use<'_, 'w> {
        let capsule = *capsule;
        self.within(capsule.bounds().grown(DVec3::splat(gap)))
            .map(move |piece| piece.contact(&capsule))
            .filter(move |contact| contact.gap < gap)
    }

    /// The deepest overlap, if there is one.
    pub fn deepest(&self, capsule: &Capsule) -> Option<Contact> {
        self.contacts(capsule, -SLOP).min_by(|a, b| a.gap.total_cmp(&b.gap))
    }

    /// The first thing that the capsule meets along `motion`.
    pub fn sweep(&self, capsule: &Capsule, motion: DVec3) -> Option<Hit> {
        let mut first: Option<Hit> = None;
        for piece in self.within(capsule.bounds().swept(motion)) {
            if let Some((fraction, contact)) = piece.sweep(capsule, motion, 1.0)
                && first.is_none_or(|first| fraction < first.fraction)
            {
                first = Some(Hit { fraction, contact });
            }
        }
        first
    }

    /// The first surface along a ray.
    pub fn ray(&self, origin: DVec3, along: DVec3) -> Option<RayHit> {
        self.within(Bounds::between(origin, origin + along))
            .filter_map(|piece| piece.ray(origin, along))
            .min_by(|a, b| a.fraction.total_cmp(&b.fraction))
    }
}
