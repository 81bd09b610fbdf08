//! One strategy: both sides roll their dice and compare successes.

use std::ops::RangeInclusive;

use crate::chance::{Dice, Die, Log, Process, Roll, Step, exact};
use crate::error::{Result, disallow, ensure};
use crate::limits;
use crate::rules::strategy::{AttackTie, Strategy};
use crate::rules::{Race, Rules};
use crate::side::Side;

/// The widest win in Attack for which the article prints a consequence.
pub const WIDEST_PRINTED_ATTACK: i32 = 4;

/// Dice, or modifiers, for each strategy.
pub type Allocation = [i32; 7];

/// The first side's successes less the second's.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Margin;

/// The dice that one side rolls for one strategy.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub struct Hand {
    pub dice: i32,
    pub die: Die,
    /// A die succeeds on this or more.
    pub success: i32,
}

impl Hand {
    /// `added` is the race's modifier and its pool dice. A side never rolls fewer than no dice.
    pub fn new(rules: &Rules, die: Die, added: i32) -> Self {
        Self { dice: (rules.strategy.base_dice + added).max(0), die, success: rules.strategy.success }
    }

    pub fn successes(self, dice: &mut impl Dice) -> i32 {
        dice.successes(self.dice, self.success, self.die)
    }

    /// The chance of each number of successes, from none.
    pub fn chances(self) -> Vec<f64> {
        exact::chances(Roll::successes(self.dice, self.success, self.die))
    }

    /// The dice that it throws on average, with those that explosions add.
    pub fn mean_dice(self) -> f64 {
        f64::from(self.dice) / self.die.chance(|face| !self.die.read(face, self.success).explodes)
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub struct Contest {
    pub hands: [Hand; 2],
}

impl Contest {
    pub fn new(rules: &Rules, strategy: Strategy, races: [&Race; 2], pools: [i32; 2]) -> Result<Self> {
        let hand = |side: Side| {
            let (race, flag) = (races[side], ["--pool", "--opponent-pool"][side]);
            check_pool(rules, flag, &[pools[side]])?;
            let hand = Hand::new(rules, race.die(rules).into(), race.modifiers[strategy as usize] + pools[side]);
            ensure!(
                hand.mean_dice() <= f64::from(limits::DICE),
                "with {flag} {} would roll {:.0} dice{}, over the limit of {}",
                race.id,
                hand.mean_dice().ceil(),
                if hand.die.explode > 0 { " on average, counting those that explode" } else { "" },
                limits::DICE
            );
            Ok(hand)
        };
        Ok(Self { hands: [hand(Side::First)?, hand(Side::Second)?] })
    }

    /// The seven contests, in the order in which they are rolled.
    pub fn all(rules: &Rules, races: [&Race; 2], pools: [Allocation; 2]) -> Result<[Self; 7]> {
        let contest = |strategy: Strategy| Self::new(rules, strategy, races, pools.map(|pool| pool[strategy as usize]));
        let contests: Vec<_> = Strategy::ALL.into_iter().map(contest).collect::<Result<_>>()?;
        Ok(std::array::from_fn(|index| contests[index]))
    }

    /// Rolls the contest, and returns the first side's successes less the second's.
    pub fn margin(&self, dice: &mut impl Dice) -> i32 {
        self.hands[Side::First].successes(dice) - self.hands[Side::Second].successes(dice)
    }

    /// Each possible margin, from the worst, with its exact chance.
    pub fn margins(&self) -> impl Iterator<Item = (i32, f64)> + use<> {
        let [own, other] = self.hands.map(Hand::chances);
        margin_chances(&own, &other)
    }

    /// From the worst margin to the best. Exploding dice can go beyond it, less than once in 10^17 rolls.
    pub fn margin_range(&self) -> RangeInclusive<i32> {
        let [own, other] = self.hands.map(|hand| hand.chances().len() as i32 - 1);
        -other..=own
    }

    /// The exact chance of a margin that passes `test`.
    pub fn chance(&self, test: impl Fn(i32) -> bool) -> f64 {
        self.margins().filter(|&(margin, _)| test(margin)).map(|(_, chance)| chance).sum()
    }
}

/// Each possible margin with its chance, given each side's chance of each number of successes.
pub fn margin_chances(own: &[f64], other: &[f64]) -> impl Iterator<Item = (i32, f64)> + use<> {
    let from_most: Vec<f64> = other.iter().rev().copied().collect();
    let worst = 1 - other.len() as i32;
    (worst..).zip(exact::convolve(own, &from_most)).filter(|&(_, chance)| chance > 0.0)
}

/// Who has won Attack with this margin, rolling off for a tie; `None` if Attack must be rolled again.
///
/// The winner attacks, unless a ruling lets him choose: `Setting::winner_defends` says when he would rather not.
pub fn attack_winner(margin: i32, tie: AttackTie, dice: &mut impl Dice) -> Option<Side> {
    match (margin, tie) {
        (0, AttackTie::RollOff) => Some(if dice.passes(4) { Side::First } else { Side::Second }),
        _ => Side::ahead_by(margin),
    }
}

/// Refuses more dice than the pool holds, or than the cap allows in one strategy.
pub fn check_pool(rules: &Rules, flag: &str, by_strategy: &[i32]) -> Result<()> {
    let (spent, size) = (by_strategy.iter().sum::<i32>(), rules.strategy.pool_size);
    ensure!(
        spent <= size,
        "{flag} spends {spent} dice, over the limit of {size} in a pool; spend fewer, or raise strategy.pool_size (to \
         {} at most)",
        limits::POOL
    );
    let cap = rules.strategy.most_in_one();
    if let Some(dice) = by_strategy.iter().find(|&&dice| dice > cap) {
        disallow!("{flag} puts {dice} dice in one strategy, over the cap of {cap}; spend fewer, or raise strategy.cap");
    }
    Ok(())
}

impl Process for Contest {
    type State = ();
    type Metric = Margin;

    fn start(&self) {}

    fn step(&self, (): &(), dice: &mut impl Dice, log: &mut Log<Margin>) -> Step<()> {
        log.note(Margin, self.margin(dice));
        Step::Done
    }
}
