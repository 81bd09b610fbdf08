//! Stakes, caltrops and traps: ground that wounds whoever crosses it.

use super::Troop;
use super::shooting::{CONFUSED, HITS, STANDS_LOST};
use crate::chance::{Dice, Log, Process, Step};
use crate::rules::battle::Trait;
use crate::rules::terrain::Hazard;

#[derive(Debug, Clone, Copy, Default)]
pub struct Harm {
    pub sprung: i32,
    /// Unsaved.
    pub hits: i32,
    pub confused: bool,
}

impl Hazard {
    pub(crate) fn threatens(&self, troop: &Troop) -> bool {
        self.harms.has(troop.kind) && (self.harms_flyers || !troop.has(Trait::Flying))
    }

    /// Some stands cross one marker each.
    pub(crate) fn cross(&self, stands: i32, troop: &Troop, dice: &mut impl Dice) -> Harm {
        if self.threatens(troop) { self.spring(dice.hits(stands, self.need), troop, dice) } else { Harm::default() }
    }

    /// Each unsaved hit rolls a drive-back die, which can confuse the unit but does not move it.
    pub(crate) fn spring(&self, sprung: i32, troop: &Troop, dice: &mut impl Dice) -> Harm {
        let hits = dice.wounds(sprung * self.hits, 1, troop.armour);
        Harm { sprung, hits, confused: troop.can_be_confused() && dice.hits(hits, self.confusion_need) > 0 }
    }
}

/// A unit crosses a line of markers, one for each of its stands. Notes the gauges of shooting.
pub struct HazardCrossing {
    pub hazard: Hazard,
    pub troop: Troop,
    pub has_dummies: bool,
}

#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Crossed {
    stands: i32,
    hits: i32,
    confused: bool,
}

impl Process for HazardCrossing {
    type State = Crossed;
    type Metric = usize;

    fn start(&self) -> Crossed {
        Crossed::default()
    }

    fn step(&self, crossed: &Crossed, dice: &mut impl Dice, log: &mut Log<usize>) -> Step<Crossed> {
        if crossed.stands < self.troop.stands {
            let is_real = !self.has_dummies || dice.total(1, 1 + self.hazard.dummies) == 1;
            let harm = self.hazard.cross(is_real.into(), &self.troop, dice);
            let (hits, confused) = (crossed.hits + harm.hits, crossed.confused || harm.confused);
            return Step::Next(Crossed { stands: crossed.stands + 1, hits, confused });
        }
        log.note(HITS, crossed.hits);
        log.note(STANDS_LOST, self.troop.stands_lost(crossed.hits));
        log.note(CONFUSED, crossed.confused);
        Step::Done
    }
}
