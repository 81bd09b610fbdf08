//! The dice that the general's activities roll themselves.

use crate::chance::{Dice, Log, Process, Step};
use crate::game::NEVER;
use crate::limits;
use crate::rules::night::Activities;

/// The change in the army's break point.
pub fn omens(rules: &Activities, dice: &mut impl Dice) -> i32 {
    if dice.passes(rules.omens_need) { rules.omens_modifier } else { -rules.omens_modifier }
}

/// Whether angry gods kill a general who is forced to move this many times.
pub fn gods_kill(rules: &Activities, forced_moves: i32, dice: &mut impl Dice) -> bool {
    !dice.passes(rules.sacrifice_need) && dice.hits(forced_moves, rules.sacrifice_death_on + 1) < forced_moves
}

/// Turns after the one chosen, or `NEVER`.
pub const TURNS_LATE: usize = 0;

/// The brigade that was sent round by the maps rolls each turn until it arrives.
pub struct Detour {
    pub need: i32,
}

impl Process for Detour {
    type State = i32;
    type Metric = usize;

    fn start(&self) -> i32 {
        0
    }

    fn step(&self, &late: &i32, dice: &mut impl Dice, log: &mut Log<usize>) -> Step<i32> {
        match dice.passes(self.need) {
            true => log.note(TURNS_LATE, late),
            false if late == limits::TURNS => log.note(TURNS_LATE, NEVER),
            false => return Step::Next(late + 1),
        }
        Step::Done
    }
}
