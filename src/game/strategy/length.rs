//! The game's length: a running tally that ends it on reaching a target.

use crate::chance::{Dice, Log, Process, Step};
use crate::rules::strategy::Length;

/// The turns that a game lasts.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Turns;

/// The turn about to end, and the tally before its roll.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Clock {
    pub turn: i32,
    tally: i32,
}

impl Clock {
    pub const START: Self = Self { turn: 1, tally: 0 };

    /// A clock with its tally forgotten.
    pub fn at_turn(turn: i32) -> Self {
        Self { turn, tally: 0 }
    }

    pub fn tally(self) -> i32 {
        self.tally
    }

    /// Ends a turn. `None` if the game ends with it.
    pub fn tick(self, length: Length, dice: &mut impl Dice) -> Option<Self> {
        let tally = self.tally + dice.sum_of(length.dice, length.die.into());
        (tally < length.target).then_some(Self { turn: self.turn + 1, tally })
    }
}

impl Process for Length {
    type State = Clock;
    type Metric = Turns;

    fn start(&self) -> Clock {
        Clock::START
    }

    fn step(&self, clock: &Clock, dice: &mut impl Dice, log: &mut Log<Turns>) -> Step<Clock> {
        clock.tick(*self, dice).map(Step::Next).unwrap_or_else(|| {
            log.note(Turns, clock.turn);
            Step::Done
        })
    }
}
