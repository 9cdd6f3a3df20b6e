//! Which loose solids each snapshot tells of.

use glam::DAffine3;

use crate::{
    collision::World,
    net::{arena::Arena, protocol::Prop},
};

/// One that has come to rest is sent for this many snapshots more, in case some are lost.
const ENCORES: u32 = 6;

/// The most in one snapshot. With more than this moving, they take turns.
const MOST: usize = 10;

#[derive(Debug)]
struct Watched {
    prop: Prop,
    sends_left: u32,
    has_moved: bool,
    /// The snapshot that it was last in.
    sent_in: u64,
}

#[derive(Debug)]
pub(super) struct Props(Vec<Watched>);

impl Props {
    pub fn new(arena: &Arena) -> Self {
        let at_rest = |&(solid, centre)| Watched {
            prop: Prop::of(solid, centre, DAffine3::IDENTITY),
            sends_left: 0,
            has_moved: false,
            sent_in: 0,
        };
        Self(arena.loose.iter().map(at_rest).collect())
    }

    /// Those that are moving, and one that has moved before, for whoever joined or lost touch since.
    pub fn choose(&mut self, arena: &Arena, world: &World, now: u64) -> Vec<Prop> {
        for (watched, &(solid, centre)) in self.0.iter_mut().zip(&arena.loose) {
            let prop = Prop::of(solid, centre, world.pose(solid));
            if prop != watched.prop {
                *watched = Watched { prop, sends_left: ENCORES, has_moved: true, ..*watched };
            }
        }
        let mut queue: Vec<_> = self.0.iter_mut().filter(|watched| watched.has_moved).collect();
        queue.sort_by_key(|watched| (watched.sends_left == 0, watched.sent_in));
        let moving = queue.partition_point(|watched| watched.sends_left > 0);
        let send = |watched: &mut Watched| {
            (watched.sends_left, watched.sent_in) = (watched.sends_left.saturating_sub(1), now);
            watched.prop
        };
        queue.into_iter().take((moving + 1).min(MOST)).map(send).collect()
    }
}
