//! The render mask bits that tell the views of split screen apart. They are the top four.

use fyrox::scene::collider::BitMask;

const FIRST_BIT: usize = 28;
const ALL_VIEWS: u32 = u32::MAX << FIRST_BIT;

/// For a node that only the local player with this index sees.
pub(super) fn seen_only_by(index: usize) -> BitMask {
    BitMask(1 << (FIRST_BIT + index))
}

/// For a node that all the others see.
pub(super) fn hidden_from(index: usize) -> BitMask {
    BitMask(ALL_VIEWS & !seen_only_by(index).0)
}

/// For that player's camera, whose own mask is `own`.
pub(super) fn camera(own: BitMask, index: usize) -> BitMask {
    BitMask(own.0 & !ALL_VIEWS | seen_only_by(index).0)
}
