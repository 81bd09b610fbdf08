//! Checks that each die has the faces that the rules ask of it.

use super::Checked;
use crate::input::fault;
use crate::rules::Rules;
use crate::rules::strategy::{RaceDie, StrategyDie};

pub fn all(rules: &Rules) -> Checked {
    let strategy = &rules.strategy;
    strategy_die(strategy.die, strategy.success, "strategy.die", "strategy.success")?;
    for (id, row) in rules.races.iter().filter(|(_, row)| row.die != RaceDie::default()) {
        let table = format!("races.{id}.die");
        strategy_die(row.die.laid_over(strategy.die), strategy.success, &table, &format!("{table}.sides"))?;
    }
    let reserves = &rules.reserves;
    for (section, die) in
        [("length", rules.length.die), ("reserves", reserves.die), ("objectives", rules.objectives.die)]
    {
        has_face(die.sides, die.reroll, &format!("{section}.die.reroll"))?;
    }
    // One more than the highest face stands for "never". A small die may still reach a d6's numbers with a bonus.
    let never = i32::from(reserves.die.sides.max(6)) + 1;
    for (key, need) in [("reserves.need", reserves.need), ("reserves.owner_need", reserves.owner_need)] {
        require!(
            need <= never,
            key,
            "{need} is over the limit of {never}; give a number from 1 to {never}, or raise reserves.die.sides"
        );
    }
    Ok(())
}

/// `blamed` is the key that is named if the die can never succeed.
fn strategy_die(die: StrategyDie, success: i32, table: &str, blamed: &str) -> Checked {
    let sides = die.sides;
    require!(
        success <= sides.into(),
        blamed,
        "a d{sides} never succeeds on {success}+; give strategy.success a number from 1 to {sides}, or raise \
         {table}.sides"
    );
    for (key, face) in [("reroll", die.reroll), ("double", die.double), ("explode", die.explode)] {
        has_face(sides, face, &format!("{table}.{key}"))?;
    }
    // At least one face in six must end the chain.
    let least = 1 + sides.div_ceil(6);
    require!(
        die.explode == 0 || die.explode >= least,
        format!("{table}.explode"),
        "a d{sides} that explodes on {}+ might never stop; give a number from {least} to {sides}, or 0 for none",
        die.explode
    );
    Ok(())
}

fn has_face(sides: u8, face: u8, key: &str) -> Checked {
    require!(face <= sides, key, "a d{sides} never shows {face}; give a number from 1 to {sides}, or 0 for none");
    Ok(())
}

/// Whether two throws of the die can give different numbers of successes.
pub fn can_vary(die: StrategyDie, success: i32) -> bool {
    let is_always_double = die.double == 1;
    die.explode > 0 || (!is_always_double && (success > 1 || die.double > 0))
}
