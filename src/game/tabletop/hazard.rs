//! Stakes, caltrops and traps: ground that wounds whoever crosses it.

use super::Stats;
use super::shooting::drive_back_dice;
use crate::chance::Dice;
use crate::rules::terrain::Hazard;

#[derive(Debug, Clone, Copy, Default)]
pub struct Harm {
    pub sprung: i32,
    /// Unsaved.
    pub hits: i32,
    pub confused: bool,
}

impl Hazard {
    pub(crate) fn threatens(&self, troop: &Stats) -> bool {
        self.harms.has(troop.kind) && (self.harms_flyers || !troop.flies())
    }

    /// Some stands cross one marker each.
    pub(crate) fn cross(&self, stands: i32, troop: &Stats, dice: &mut impl Dice) -> Harm {
        if self.threatens(troop) { self.spring(dice.hits(stands, self.need), troop, dice) } else { Harm::default() }
    }

    /// Each unsaved hit rolls a drive-back die, which can confuse the unit but does not move it.
    pub(crate) fn spring(&self, sprung: i32, troop: &Stats, dice: &mut impl Dice) -> Harm {
        let hits = dice.wounds(sprung * self.hits, 1, troop.armour);
        let confused = troop.can_be_confused() && dice.hits(drive_back_dice(troop, hits, 0), self.confusion_need) > 0;
        Harm { sprung, hits, confused }
    }
}
