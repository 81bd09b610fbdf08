//! What stays the same whoever plays and however the dice are spent: the rules and the two armies.

use crate::army::Muster;
use crate::chance::exact;
use crate::error::{Error, Result, ensure};
use crate::game::strategy::length::Turns;
use crate::game::strategy::reserves::Schedule;
use crate::limits;
use crate::rules::Rules;
use crate::rules::strategy::{EffectKind, Strategy};
use crate::side::Side;

#[derive(Clone)]
pub struct Setting {
    pub rules: Rules,
    pub armies: [Muster; 2],
    pub(super) usual: Schedule,
    pub(super) outflank: Schedule,
    /// Each length of game, with its chance.
    lengths: Vec<(i32, f64)>,
    /// The mean share of a game that a unit in reserve misses, by its side's bonus, up to a bonus that cannot fail.
    missed: Vec<f64>,
}

impl Setting {
    pub fn new(rules: &Rules, armies: [Muster; 2]) -> Result<Self> {
        let is_affordable =
            |army: &Muster| army.pieces.iter().map(|piece| i64::from(piece.points)).sum::<i64>() <= limits::POINTS;
        ensure!(armies.iter().all(is_affordable), "an army is over the limit of {} points", limits::POINTS);
        let walked = exact::solve(&*rules.length)
            .ok_or_else(|| Error::refused("the game is too long to work out; lower length.target"))?;
        let lengths: Vec<_> = walked.tally.bins(Turns).collect();
        let usual = Schedule::usual(rules);
        let missed_with = |bonus: i32| {
            let turns_missed = |turns: i32| usual.with_bonus(bonus).waiting(turns).take(turns as usize).sum::<f64>();
            lengths.iter().map(|&(turns, chance)| chance * (turns_missed(turns) / f64::from(turns))).sum()
        };
        let missed = (0..usual.need).map(missed_with).collect();
        Ok(Self { rules: rules.clone(), armies, usual, outflank: Schedule::outflank(rules), lengths, missed })
    }

    /// Both sides have the standard army.
    pub fn standard(rules: &Rules) -> Result<Self> {
        Self::new(rules, [Muster::standard(rules), Muster::standard(rules)])
    }

    /// The chance that a game reaches a turn.
    pub fn reaches(&self, turn: usize) -> f64 {
        self.lengths.iter().filter(|&&(turns, _)| turns >= turn as i32).map(|&(_, chance)| chance).sum()
    }

    /// The mean share of a game that a unit in reserve misses.
    pub fn share_missed(&self, bonus: i32) -> f64 {
        self.missed[(bonus as usize).min(self.missed.len() - 1)]
    }

    /// For each length of game: its chance, and the chance that a unit in reserve never arrives in it.
    pub(super) fn never_arrives(&self, bonus: i32) -> impl Iterator<Item = (f64, f64)> {
        let schedule = self.usual.with_bonus(bonus);
        self.lengths.iter().map(move |&(turns, chance)| (chance, schedule.waiting(turns).last().unwrap_or(1.0)))
    }

    /// The fewest units that make a third of a side's army.
    pub(super) fn third_of_units(&self, side: Side) -> i32 {
        (self.armies[side].units() + 2) / 3
    }

    /// Whether a strategy only ever earns fixed prices that no other earns, and so can be counted on its own.
    pub(super) fn has_fixed_price(&self, strategy: Strategy) -> bool {
        let effects =
            |strategy| self.rules.consequences[strategy].0.iter().flat_map(|row| &row.1).map(|effect| effect.effect);
        let is_shared = |kind| {
            Strategy::ALL.into_iter().filter(|&other| other != strategy).flat_map(effects).any(|other| other == kind)
        };
        // The kinds that act on an army's pieces, or count them, are listed first.
        let touches_no_army = |kind| kind > EffectKind::Reposition;
        strategy != Strategy::Attack && effects(strategy).all(|kind| touches_no_army(kind) && !is_shared(kind))
    }
}
