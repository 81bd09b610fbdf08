//! The whole pre-battle procedure.
//!
//! `opening` rolls the contests and `ledger` applies their consequences. Those two are the rules; `simulate`,
//! `outlook` (exact) and the allocation game all play them.

mod heap;
mod ledger;
mod opening;
mod outlook;
mod set;
mod simulate;
mod sums;

pub use ledger::{Action, Side, WideField};
pub use opening::{Opening, Verdicts, attacker};
pub use sums::{Measure, SHOWN_TURNS, gauge};

use super::contest::Contest;
use super::length::TURNS;
use super::reserves::Schedule;
use crate::army::Muster;
use crate::chance::exact;
use crate::error::{Error, Result, ensure};
use crate::limits;
use crate::rules::strategy::{EffectKind, Strategy};
use crate::rules::{Race, Rules};

/// A bonus beyond this changes no d6 roll.
const MOST_BONUS: i32 = 6;

/// The fewest units that make a third of an army.
fn third(units: i32) -> i32 {
    (units + 2) / 3
}

/// What stays the same whoever plays and however the dice are spent: the rules and the two armies.
pub struct Setting {
    pub rules: Rules,
    pub armies: [Muster; 2],
    usual: Schedule,
    outflank: Schedule,
    /// Each length of game, with its chance.
    lengths: Vec<(i32, f64)>,
    /// The mean share of a game that a unit in reserve misses, by its side's bonus.
    missed: [f64; MOST_BONUS as usize + 1],
}

impl Setting {
    pub fn new(rules: &Rules, armies: [Muster; 2]) -> Result<Self> {
        let is_affordable =
            |army: &Muster| army.pieces.iter().map(|piece| i64::from(piece.points)).sum::<i64>() <= limits::POINTS;
        ensure!(armies.iter().all(is_affordable), "an army is over the limit of {} points", limits::POINTS);
        let walked = exact::solve(&*rules.length)
            .ok_or_else(|| Error::refused("the game is too long to work out; lower length.target"))?;
        let (usual, lengths): (_, Vec<_>) = (Schedule::usual(rules), walked.tally.bins(TURNS).collect());
        let missed = std::array::from_fn(|bonus| {
            let share = |turns| {
                usual.with_bonus(bonus as i32).waiting(turns).take(turns as usize).sum::<f64>() / f64::from(turns)
            };
            lengths.iter().map(|&(turns, chance)| chance * share(turns)).sum()
        });
        Ok(Self { rules: rules.clone(), armies, usual, outflank: Schedule::outflank(rules), lengths, missed })
    }

    /// The least margin with the same consequences, so that equal outcomes merge.
    pub fn canonical(&self, strategy: Strategy, margin: i32) -> i32 {
        if margin == 0 {
            return 0;
        }
        let (band, effects) = self.rules.consequences[strategy].row(margin.abs());
        if effects.iter().any(|effect| effect.per_success) { margin } else { band.low * margin.signum() }
    }

    /// Whether a strategy only ever earns flat prices that no other earns, and so can be counted on its own.
    fn is_flat(&self, strategy: Strategy) -> bool {
        let effects =
            |strategy| self.rules.consequences[strategy].0.iter().flat_map(|row| &row.1).map(|effect| effect.effect);
        let is_shared = |kind| {
            Strategy::ALL.into_iter().filter(|&other| other != strategy).flat_map(effects).any(|other| other == kind)
        };
        strategy != Strategy::Attack && effects(strategy).all(|kind| kind > EffectKind::Reposition && !is_shared(kind))
    }
}

/// Two races with their pools spent.
pub struct Pregame {
    pub setting: Setting,
    pub contests: [Contest; 7],
}

impl Pregame {
    pub fn new(setting: Setting, races: [&Race; 2], pools: [[i32; 7]; 2]) -> Result<Self> {
        let contest = |strategy: Strategy| {
            Contest::new(&setting.rules, strategy, races, pools.map(|pool| pool[strategy as usize]))
        };
        let contests: Vec<_> = Strategy::ALL.into_iter().map(contest).collect::<Result<_>>()?;
        Ok(Self { contests: std::array::from_fn(|index| contests[index]), setting })
    }
}

#[cfg(test)]
mod tests;
