//! One strategy: both sides roll their dice and compare successes.

use crate::chance::exact::binomial;
use crate::chance::{Dice, Log, Process, Step, chance_of};
use crate::error::{Result, ensure};
use crate::limits;
use crate::rules::strategy::Strategy;
use crate::rules::{Race, Rules};

/// The widest win in Attack for which the article prints a consequence.
pub const WIDEST_PRINTED_ATTACK: i32 = 4;

/// The first side's successes less the second's.
pub const MARGIN: usize = 0;

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub struct Contest {
    pub dice: [i32; 2],
    pub success: i32,
}

/// The dice that a side rolls: never fewer than none.
pub fn dice(rules: &Rules, modifier: i32, pool: i32) -> i32 {
    (rules.strategy.base_dice + modifier + pool).max(0)
}

impl Contest {
    pub fn new(rules: &Rules, strategy: Strategy, races: [&Race; 2], pools: [i32; 2]) -> Result<Self> {
        let dice = [0, 1].map(|side| dice(rules, races[side].modifiers[strategy as usize], pools[side]));
        for (side, flag) in ["--pool", "--opponent-pool"].into_iter().enumerate() {
            check_pool(rules, flag, pools[side])?;
            ensure!(
                dice[side] <= limits::DICE,
                "with {flag} {} would roll {} dice, over the limit of {}",
                races[side].id,
                dice[side],
                limits::DICE
            );
        }
        Ok(Self { dice, success: rules.strategy.success })
    }

    /// Each margin, from the worst, with its exact chance.
    pub fn margins(&self) -> impl Iterator<Item = (i32, f64)> + use<> {
        let [own, other] = self.dice.map(|dice| binomial(dice, chance_of(self.success)));
        let mut chances = vec![0.0; own.len() + other.len() - 1];
        for (successes, chance) in own.iter().enumerate() {
            chances[successes..].iter_mut().zip(other.iter().rev()).for_each(|(sum, against)| *sum += chance * against);
        }
        (-self.dice[1]..).zip(chances).filter(|margin| margin.1 > 0.0)
    }

    pub fn margin(&self, dice: &mut impl Dice) -> i32 {
        dice.hits(self.dice[0], self.success) - dice.hits(self.dice[1], self.success)
    }
}

pub fn check_pool(rules: &Rules, flag: &str, spent: i32) -> Result<()> {
    let size = rules.strategy.pool_size;
    ensure!(
        spent <= size,
        "{flag} spends {spent} dice, over the limit of {size} in a pool; spend fewer, or raise strategy.pool_size (to {} at most)",
        limits::POOL
    );
    Ok(())
}

impl Process for Contest {
    type State = ();
    type Metric = usize;

    fn start(&self) {}

    fn step(&self, (): &(), dice: &mut impl Dice, log: &mut Log<usize>) -> Step<()> {
        log.note(MARGIN, self.margin(dice));
        Step::Done
    }
}
