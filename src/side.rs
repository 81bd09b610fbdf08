//! The two sides of a contest, a fight or a battle.

use std::ops::{Index, IndexMut};

/// The first side is the one named first: the user's race, or the charger.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Side {
    #[default]
    First,
    Second,
}

impl Side {
    pub const BOTH: [Self; 2] = [Self::First, Self::Second];

    #[inline(always)]
    pub fn other(self) -> Self {
        match self {
            Self::First => Self::Second,
            Self::Second => Self::First,
        }
    }

    /// The side that is ahead, given the first side's lead.
    pub fn ahead_by(lead: i32) -> Option<Self> {
        match lead {
            0 => None,
            1.. => Some(Self::First),
            _ => Some(Self::Second),
        }
    }

    /// Turns a figure that is this side's own into the first side's view of it.
    pub fn sign(self) -> i32 {
        [1, -1][self]
    }
}

/// A side is noted in a log as 0 or 1.
impl From<Side> for i32 {
    fn from(side: Side) -> Self {
        side as Self
    }
}

impl<T> Index<Side> for [T; 2] {
    type Output = T;

    #[inline(always)]
    fn index(&self, side: Side) -> &T {
        &self[side as usize]
    }
}

impl<T> IndexMut<Side> for [T; 2] {
    #[inline(always)]
    fn index_mut(&mut self, side: Side) -> &mut T {
        &mut self[side as usize]
    }
}
