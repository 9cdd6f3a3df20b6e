//! The few pieces round a body, gathered once and then queried many times.

use glam::DVec3;
use smallvec::SmallVec;

use super::{
    Bounds, Capsule, Contact, GRAZE,
    piece::{Piece, RayHit},
};

/// Up to this many pieces are held without allocating: a floor of 15 cm triangles fits.
const INLINE: usize = 256;

/// Where a sweep stops.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Hit {
    /// The share of the motion that is free.
    pub share: f64,
    pub contact: Contact,
}

pub(crate) struct Nearby<'w>(SmallVec<[&'w Piece; INLINE]>);

impl<'w> FromIterator<&'w Piece> for Nearby<'w> {
    fn from_iter<I: IntoIterator<Item = &'w Piece>>(pieces: I) -> Self {
        Self(pieces.into_iter().collect())
    }
}

impl<'w> Nearby<'w> {
    pub fn within(&self, bounds: Bounds) -> impl Iterator<Item = &'w Piece> {
        self.0.iter().copied().filter(move |piece| piece.bounds.meets(&bounds))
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
