//! Collision groups, which decide what collides with what.

/// Two things collide if each is a member of a group that the other's filter has.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Groups {
    /// A bit for each group that it is in.
    pub memberships: u32,
    /// A bit for each group that it collides with.
    pub filter: u32,
}

impl Groups {
    /// Whether the two collide.
    pub(crate) fn collides_with(self, other: Self) -> bool {
        self.memberships & other.filter != 0 && other.memberships & self.filter != 0
    }
}

/// In every group, and colliding with every group.
impl Default for Groups {
    fn default() -> Self {
        Self { memberships: u32::MAX, filter: u32::MAX }
    }
}
