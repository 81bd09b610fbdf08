//! What the generals share.

pub mod body;
pub mod brigades;
pub mod deployment;
pub mod posts;
pub mod sequence;
pub mod spells;

use crate::battle::field::{Field, Unit};
use crate::battle::geometry::{Vec2, direction};
use crate::battle::set::UnitId;
use crate::rules::battle::Kind;

/// A unit's part in an army, in the order in which they are deployed.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Arm {
    Artillery,
    /// Cavalry and chariots.
    Horse,
    Monster,
    Missile,
    Foot,
    Flyer,
}

impl Arm {
    #[inline]
    pub fn of(unit: &Unit) -> Self {
        match unit.stats.kind {
            _ if unit.stats.flies() => Self::Flyer,
            Kind::Infantry if unit.weapon().is_some_and(|weapon| weapon.range > 20.0) => Self::Missile,
            Kind::Infantry => Self::Foot,
            Kind::Artillery => Self::Artillery,
            Kind::Cavalry | Kind::Chariot => Self::Horse,
            _ => Self::Monster,
        }
    }

    pub fn marches_with(self, other: Self) -> bool {
        self == other || (self.is_infantry() && other.is_infantry())
    }

    pub fn is_infantry(self) -> bool {
        matches!(self, Self::Foot | Self::Missile)
    }
}

/// The way to the nearest enemy, unless the unit faces that way already.
pub fn facing_nearest_enemy(field: &Field, id: UnitId) -> Option<Vec2> {
    let rect = &field[id].rect;
    let (enemy, _) = field.enemies_of(id).least(|enemy| field[enemy].rect.centre.distance_squared(rect.centre))?;
    Some(direction(field[enemy].rect.centre - rect.centre, rect.facing)).filter(|facing| facing.dot(rect.facing) < 0.8)
}
