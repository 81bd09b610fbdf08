//! One Shooting phase at a unit, and turn after turn of it at a fieldwork.

use crate::chance::{Dice, Log, Process, Step};
use crate::game::NEVER;
use crate::game::tabletop::Troop;
use crate::game::tabletop::shooting::{DriveBack, Hits, Volley, drive_back};
use crate::limits;
use crate::rules::Rules;

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum ShootingMetric {
    /// Unsaved.
    Hits,
    StandsLost,
    /// In cm; 0 if the unit stays where it is.
    DrivenBack,
    Confused,
    Routed,
    /// By hits or by a rout.
    Destroyed,
    BadlyHurt,
}

pub struct Shooting {
    pub rules: Rules,
    pub volleys: Vec<Volley>,
    pub target: Troop,
    pub drive_back_discount: i32,
}

/// The volleys fired so far in a turn, and their hits.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Fired {
    volleys: usize,
    hits: Hits,
}

impl Fired {
    /// `None` once every volley of the turn is fired.
    fn next(self, volleys: &[Volley], dice: &mut impl Dice) -> Option<Self> {
        let hits = self.hits + volleys.get(self.volleys)?.fire(dice);
        Some(Self { volleys: self.volleys + 1, hits })
    }
}

impl Process for Shooting {
    type State = Fired;
    type Metric = ShootingMetric;

    fn start(&self) -> Fired {
        Fired::default()
    }

    fn step(&self, fired: &Fired, dice: &mut impl Dice, log: &mut Log<ShootingMetric>) -> Step<Fired> {
        if let Some(next) = fired.next(&self.volleys, dice) {
            return Step::Next(next);
        }
        let lost = self.target.stands_lost(fired.hits.unsaved);
        let is_wiped_out = lost == self.target.stands;
        let driven = match is_wiped_out {
            true => DriveBack::default(),
            false => drive_back(&self.rules, &self.target, fired.hits, self.drive_back_discount, dice),
        };
        let is_badly_hurt = self.target.is_badly_hurt(&self.rules, fired.hits.unsaved);
        log.note(ShootingMetric::Hits, fired.hits.unsaved);
        log.note(ShootingMetric::StandsLost, lost);
        log.note(ShootingMetric::DrivenBack, driven.distance);
        log.note(ShootingMetric::Confused, driven.is_confused);
        log.note(ShootingMetric::Routed, driven.is_routed);
        log.note(ShootingMetric::Destroyed, is_wiped_out || driven.is_routed);
        log.note(ShootingMetric::BadlyHurt, is_badly_hurt && !driven.is_routed);
        Step::Done
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum BombardmentMetric {
    /// Unsaved, in the first turn.
    Hits,
    /// In the first turn.
    Destroyed,
    /// Until the fieldwork falls, or `NEVER`.
    Turns,
}

pub struct Bombardment {
    pub volleys: Vec<Volley>,
    pub hits: i32,
    /// Otherwise each turn's hits are forgotten.
    pub keeps_damage: bool,
}

impl Process for Bombardment {
    /// With the turn.
    type State = (i32, Fired);
    type Metric = BombardmentMetric;

    fn start(&self) -> Self::State {
        (1, Fired::default())
    }

    fn step(&self, state: &Self::State, dice: &mut impl Dice, log: &mut Log<Self::Metric>) -> Step<Self::State> {
        let (turn, fired) = *state;
        if let Some(next) = fired.next(&self.volleys, dice) {
            // A fieldwork is never driven back, and forgetting the kinds of hit lets more states merge.
            let hits = Hits { unsaved: next.hits.unsaved, ..Hits::default() };
            return Step::Next((turn, Fired { hits, ..next }));
        }
        let has_fallen = fired.hits.unsaved >= self.hits;
        if turn == 1 {
            log.note(BombardmentMetric::Hits, fired.hits.unsaved);
            log.note(BombardmentMetric::Destroyed, has_fallen);
        }
        if has_fallen || turn == limits::TURNS {
            log.note(BombardmentMetric::Turns, if has_fallen { turn } else { NEVER });
            return Step::Done;
        }
        let hits = if self.keeps_damage { fired.hits } else { Hits::default() };
        Step::Next((turn + 1, Fired { volleys: 0, hits }))
    }
}
