//! The exact odds of the procedure, under the same gauges as the simulation.

use std::collections::BTreeMap;

use super::ledger::{Field, Side};
use super::opening::Opening;
use super::{Measure, Pregame, SHOWN_TURNS, Setting, WideField, gauge};
use crate::chance::exact::{self, binomial};
use crate::chance::{Tally, chance_of};
use crate::rules::strategy::Strategy;

#[derive(Default)]
pub struct Outlook {
    pub tally: Tally<usize, f64>,
    /// The mean of each amount.
    pub amounts: BTreeMap<usize, f64>,
}

/// All that a side's counts of units depend on.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Counted {
    side: usize,
    defends: bool,
    is_stricken: bool,
    delayed: usize,
    destroyed: usize,
    unrolled: i32,
    loss_need: i32,
    bonus: i32,
}

impl<const W: usize> Field<'_, W> {
    /// The worth and the effects of a strategy that earns only flat prices, and so rolls no dice.
    pub(super) fn flat_outcome(&self, strategy: Strategy, margin: i32, attacker: u8) -> (f64, [u16; 2]) {
        let mut ledger = self.deploy(attacker);
        ledger.sides.iter_mut().for_each(|side| side.fortune = 0.0);
        exact::with_dice(|dice| self.apply(&self.actions(strategy, margin, attacker), &mut ledger, dice));
        (self.worth(&ledger), ledger.sides.map(|side| side.effects))
    }
}

impl Setting {
    /// The chance that a game reaches a turn.
    pub fn reaches(&self, turn: usize) -> f64 {
        self.lengths.iter().filter(|length| length.0 >= turn as i32).map(|length| length.1).sum()
    }

    /// For each length of game: its chance, and the chance that a unit in reserve never arrives in it.
    fn never_arrives(&self, bonus: i32) -> Vec<(f64, f64)> {
        self.lengths
            .iter()
            .map(|&(turns, chance)| (chance, self.usual.with_bonus(bonus).waiting(turns).last().unwrap_or(1.0)))
            .collect()
    }
}

impl Pregame {
    /// `None` if house rules make too many branches.
    pub fn outlook(&self) -> Option<Outlook> {
        let field = WideField::new(&self.setting, self.setting.rules.stated_prices());
        let mut outlook = Outlook::default();
        let mut counted = BTreeMap::<Counted, f64>::new();
        // By side and bonus: mean points in reserve and round the flank.
        let mut away = BTreeMap::<(usize, i32), [f64; 2]>::new();
        let mut effects = BTreeMap::<(u8, usize, u16), f64>::new();
        let verdicts = exact::solve(&Opening::merged(self))?.paused;
        exact::with_dice(|dice| {
            verdicts.iter().try_for_each(|(verdicts, &chance)| {
                let (attacker, plan) = (verdicts.attacker, field.plan(verdicts));
                outlook.tally.add(gauge::ATTACKER, attacker.into(), chance);
                dice.each_branch(chance, |dice| {
                    let (ledger, parts) = field.play(attacker, &plan, dice);
                    let chance = dice.weight();
                    (gauge::BY_STRATEGY..).zip(parts).for_each(|(gauge, part)| outlook.add(gauge, chance * part));
                    for (index, side) in ledger.sides.iter().enumerate() {
                        *counted.entry(Counted::new(&field, index, side, attacker)).or_default() += chance;
                        *effects.entry((attacker, index, side.effects)).or_default() += chance;
                        let [reserve, flank] = away.entry((index, side.bonus)).or_default();
                        *reserve += chance * side.waiting.max(0.0);
                        *flank += chance * f64::from(field.forces[index].points(side.flank));
                        outlook
                            .add(gauge::of(index, Measure::UnitsDestroyed), chance * f64::from(side.destroyed_units));
                        outlook
                            .add(gauge::of(index, Measure::PointsDestroyed), chance * f64::from(side.destroyed_points));
                    }
                })
            })
        })?;
        self.add_flats(&field, effects, &mut outlook);
        self.add_counts(&counted, &mut outlook);
        self.add_points(&away, &mut outlook);
        outlook.add(gauge::ADVANTAGE, (0..7).map(|index| outlook.amounts[&(gauge::BY_STRATEGY + index)]).sum());
        Some(outlook)
    }

    /// Given who attacks, the flat strategies are independent of all else.
    fn add_flats(&self, field: &WideField, mut effects: BTreeMap<(u8, usize, u16), f64>, outlook: &mut Outlook) {
        let attacks: Vec<_> = outlook.tally.bins(gauge::ATTACKER).collect();
        for strategy in Strategy::ALL.into_iter().filter(|&strategy| self.setting.is_flat(strategy)) {
            let before = std::mem::take(&mut effects);
            for &(attacker, attack_chance) in &attacks {
                for (margin, chance) in self.contests[strategy as usize].margins() {
                    let (worth, brought) = field.flat_outcome(strategy, margin, attacker as u8);
                    outlook.add(gauge::BY_STRATEGY + strategy as usize, attack_chance * chance * worth);
                    for (&(attacker, side, so_far), weight) in
                        before.iter().filter(|entry| i32::from(entry.0.0) == attacker)
                    {
                        *effects.entry((attacker, side, so_far | brought[side])).or_default() += weight * chance;
                    }
                }
            }
        }
        effects.into_iter().for_each(|((_, side, bits), chance)| {
            outlook.tally.add(gauge::of(side, Measure::Effects), bits.into(), chance)
        });
    }

    fn add_counts(&self, counted: &BTreeMap<Counted, f64>, outlook: &mut Outlook) {
        let mut delays = BTreeMap::<(i32, usize, usize, bool), f64>::new();
        for (case, chance) in counted {
            for (lost, share) in
                binomial(case.unrolled, chance_of(case.loss_need)).into_iter().enumerate().filter(|bin| bin.1 > 0.0)
            {
                let absent = (case.delayed + lost + case.destroyed) as i32;
                let is_third = absent >= super::third(self.setting.armies[case.side].units());
                outlook.tally.add(gauge::of(case.side, Measure::ThirdAbsent), is_third.into(), chance * share);
                outlook.tally.add(
                    gauge::of(case.side, Measure::Awful),
                    (is_third || case.is_stricken).into(),
                    chance * share,
                );
                *delays.entry((case.bonus, case.delayed + lost, case.side, case.defends)).or_default() +=
                    chance * share;
            }
        }
        let mut stragglers = (None, Vec::new());
        for ((bonus, delayed, side, defends), chance) in delays {
            if stragglers.0 != Some((bonus, delayed)) {
                // All the units of one game share its length, so the binomials are mixed, not the chances.
                let mut mixed = vec![0.0; delayed + 1];
                for (length_chance, never) in self.setting.never_arrives(bonus) {
                    mixed
                        .iter_mut()
                        .zip(binomial(delayed as i32, never))
                        .for_each(|(sum, share)| *sum += length_chance * share);
                }
                stragglers = (Some((bonus, delayed)), mixed);
            }
            let mut add = |measure, defenders: usize, units: usize, chance: f64| {
                let gauges = [gauge::of(side, measure)].into_iter().chain(defends.then_some(defenders));
                gauges.filter(|_| chance > 0.0).for_each(|gauge| outlook.tally.add(gauge, units as i32, chance));
            };
            add(Measure::Delayed, gauge::DEFENDER_DELAYED, delayed, chance);
            stragglers.1.iter().enumerate().for_each(|(units, share)| {
                add(Measure::NeverArrive, gauge::DEFENDER_NEVER_ARRIVE, units, chance * share)
            });
        }
    }

    fn add_points(&self, away: &BTreeMap<(usize, i32), [f64; 2]>, outlook: &mut Outlook) {
        for (&(side, bonus), &[reserve, flank]) in away {
            let never: f64 = self.setting.never_arrives(bonus).into_iter().map(|(chance, never)| chance * never).sum();
            outlook.add(gauge::of(side, Measure::PointsDelayed), reserve);
            outlook.add(gauge::of(side, Measure::PointsNeverArrive), reserve * never);
            let [usual, outflank] = [self.setting.usual, self.setting.outflank]
                .map(|schedule| schedule.with_bonus(bonus).waiting(SHOWN_TURNS as i32));
            for (turn, (usual, outflank)) in usual.zip(outflank).take(SHOWN_TURNS).enumerate() {
                outlook.add(gauge::of(side, Measure::Absent) + turn, reserve * usual + flank * outflank);
            }
        }
        for (side, turn) in itertools::iproduct!(0..2, 0..SHOWN_TURNS) {
            outlook.add(
                gauge::of(side, Measure::Absent) + turn,
                outlook.amounts[&gauge::of(side, Measure::PointsDestroyed)],
            );
        }
    }
}

impl Counted {
    fn new(field: &WideField, index: usize, side: &Side<8>, attacker: u8) -> Self {
        Self {
            side: index,
            defends: index != usize::from(attacker),
            is_stricken: side.is_stricken(),
            delayed: (side.reserve & field.forces[index].units).count(),
            destroyed: side.destroyed_units as usize,
            unrolled: side.unrolled.count() as i32,
            loss_need: side.loss_need,
            bonus: side.bonus,
        }
    }
}

impl Outlook {
    fn add(&mut self, gauge: usize, amount: f64) {
        *self.amounts.entry(gauge).or_default() += amount;
    }
}
