//! The dice that the general's activities roll themselves.

use crate::chance::{Dice, Log, Process, Step};
use crate::game::NEVER;
use crate::limits;
use crate::rules::night::Activities;

pub fn omens_are_good(rules: &Activities, dice: &mut impl Dice) -> bool {
    dice.passes(rules.omens_need)
}

/// The change in the army's break point.
pub fn omens(rules: &Activities, dice: &mut impl Dice) -> i32 {
    if omens_are_good(rules, dice) { rules.omens_modifier } else { -rules.omens_modifier }
}

/// Whether angry gods kill a general who is forced to move this many times.
pub fn gods_kill(rules: &Activities, forced_moves: i32, dice: &mut impl Dice) -> bool {
    rules.sacrifice(dice).are_angry && gods_strike(rules, forced_moves, dice)
}

/// The same, for gods who are known to be angry.
pub fn gods_strike(rules: &Activities, forced_moves: i32, dice: &mut impl Dice) -> bool {
    dice.hits(forced_moves, rules.sacrifice_death_on + 1) < forced_moves
}

/// Turns after the one chosen, or `NEVER`.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct TurnsLate;

/// The brigade that was sent round by the maps rolls each turn until it arrives.
pub struct Detour {
    pub need: i32,
}

impl Process for Detour {
    type State = i32;
    type Metric = TurnsLate;

    fn start(&self) -> i32 {
        0
    }

    fn step(&self, &late: &i32, dice: &mut impl Dice, log: &mut Log<TurnsLate>) -> Step<i32> {
        match dice.passes(self.need) {
            true => log.note(TurnsLate, late),
            false if late == limits::TURNS => log.note(TurnsLate, NEVER),
            false => return Step::Next(late + 1),
        }
        Step::Done
    }
}
