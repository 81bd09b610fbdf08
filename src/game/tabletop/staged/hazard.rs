//! A unit crosses a line of markers, one for each of its stands.

use crate::chance::{Dice, Log, Process, Step};
use crate::game::tabletop::Stats;
use crate::rules::terrain::Hazard;

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum HazardMetric {
    /// Unsaved.
    Hits,
    StandsLost,
    Confused,
}

pub struct HazardCrossing {
    pub hazard: Hazard,
    pub troop: Stats,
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
    type Metric = HazardMetric;

    fn start(&self) -> Crossed {
        Crossed::default()
    }

    fn step(&self, crossed: &Crossed, dice: &mut impl Dice, log: &mut Log<HazardMetric>) -> Step<Crossed> {
        if crossed.stands < self.troop.stands {
            let is_real = !self.has_dummies || dice.total(1, 1 + self.hazard.dummies) == 1;
            let harm = self.hazard.cross(is_real.into(), &self.troop, dice);
            let (hits, confused) = (crossed.hits + harm.hits, crossed.confused || harm.confused);
            return Step::Next(Crossed { stands: crossed.stands + 1, hits, confused });
        }
        log.note(HazardMetric::Hits, crossed.hits);
        log.note(HazardMetric::StandsLost, self.troop.stands_lost(crossed.hits));
        log.note(HazardMetric::Confused, crossed.confused);
        Step::Done
    }
}
