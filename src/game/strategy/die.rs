//! From the dice in the rules data to the die that the engines roll.

use crate::chance::Die;
use crate::rules::strategy::{NumberDie, StrategyDie};

impl From<StrategyDie> for Die {
    fn from(StrategyDie { sides, reroll, double, explode }: StrategyDie) -> Self {
        Self { sides, reroll, double, explode }
    }
}

impl From<NumberDie> for Die {
    fn from(NumberDie { sides, reroll }: NumberDie) -> Self {
        Self { sides, reroll, ..Self::D6 }
    }
}
