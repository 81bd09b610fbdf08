//! The roll to cast a spell.

use crate::chance::Dice;
use crate::rules::Rules;

/// A spell that would need more than 6 takes a 6 and then a second roll.
pub fn casts(rules: &Rules, need: i32, dice: &mut impl Dice) -> bool {
    dice.passes(need.min(6)) && (need <= 6 || dice.passes(rules.scenario.overcast_need))
}
