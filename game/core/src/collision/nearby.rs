//! The few pieces round a body, gathered once and then queried many times.

use glam::DVec3;
use smallvec::SmallVec;

use super::{
    Bounds, Capsule, Contact, GRAZE,
    piece::{Piece, RayHit},
};

/// Up to this many pieces are held without allocating: a floor of 15 cm triangles fits.
pub(super) const INLINE: usize = 256;

/// Where a sweep stops.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Hit {
    /// The share of the motion that is free.
    pub share: f64,
    pub contact: Contact,
}

pub(crate) struct Nearby<'w> {
    pieces: SmallVec<[&'w Piece; INLINE]>,
    /// Characters and loose things, each made to fit round one body.
    yielding: SmallVec<[Piece; 8]>,
}

impl<'w> FromIterator<&'w Piece> for Nearby<'w> {
    fn from_iter<I: IntoIterator<Item = &'w Piece>>(pieces: I) -> Self {
        Self { pieces: pieces.into_iter().collect(), yielding: SmallVec::new() }
    }
}

impl<'w> Nearby<'w> {
    pub fn within(&self, bounds: Bounds) -> impl Iterator<Item = &Piece> {
        self.pieces
            .iter()
            .copied()
            .chain(&self.yielding)
            .filter(move |piece| piece.bounds.meets(&bounds))
    }

    /// The pieces that moved in this tick, and push what is in their way.
    pub fn moving(&self) -> impl Iterator<Item = &'w Piece> {
        self.pieces.iter().copied().filter(|piece| piece.is_moving && !piece.is_loose)
    }

    pub fn retain(&mut self, keep: impl Fn(&Piece) -> bool) {
        self.pieces.retain(|piece| keep(piece));
    }

    /// Adds `characters`. They and loose things stop `capsule` from coming closer, but where they
    /// overlap it already they give way, so that neither can force it into a wall.
    pub fn yield_to(&mut self, capsule: &Capsule, characters: impl Iterator<Item = Piece>) {
        self.yielding.extend(characters.map(|character| character.yielding_to(capsule)));
        self.pieces.retain(|piece| {
            let overlaps = piece.is_loose && piece.contact(capsule).gap < -GRAZE;
            if overlaps {
                self.yielding.push(piece.yielding_to(capsule));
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
        self.contacts(capsule, -GRAZE).min_by(|a, b| a.gap.total_cmp(&b.gap))
    }

    /// The first thing that the capsule meets along `motion`.
    pub fn sweep(&self, capsule: &Capsule, motion: DVec3) -> Option<Hit> {
        let mut first: Option<Hit> = None;
        for piece in self.within(capsule.bounds().swept(motion)) {
            if let Some((share, contact)) = piece.sweep(capsule, motion, 1.0)
                && first.is_none_or(|first| share < first.share)
            {
                first = Some(Hit { share, contact });
            }
        }
        first
    }

    /// The first surface along a ray.
    pub fn ray(&self, origin: DVec3, along: DVec3) -> Option<RayHit> {
        self.within(Bounds::between(origin, origin + along))
            .filter_map(|piece| piece.ray(origin, along))
            .min_by(|a, b| a.share.total_cmp(&b.share))
    }
}
