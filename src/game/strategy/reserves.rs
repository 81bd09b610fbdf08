//! Reserves: when they roll, what they need, and who places them.

use super::length::Clock;
use crate::chance::{BulkDice, Dice, Log, Process, Step, chance_of};
use crate::game::NEVER;
use crate::rules::Rules;
use crate::rules::strategy::{LastTurn, Length};

/// The turn at whose end the first unit arrives, or `NEVER`.
pub const ARRIVAL_TURN: usize = 0;
/// An index into `PLACERS`, for the first unit.
pub const PLACED_BY: usize = 1;
pub const UNITS_ARRIVED: usize = 2;
pub const PLACERS: [&str; 3] = ["owner", "opponent", "never"];

/// When a unit in reserve may roll, and what it needs.
#[derive(Debug, Clone, Copy)]
pub struct Schedule {
    pub first_turn: i32,
    pub need: i32,
    owner_need: i32,
    rolls_on_last_turn: bool,
}

impl Schedule {
    pub fn usual(rules: &Rules) -> Self {
        let reserves = &rules.reserves;
        let rolls_on_last_turn = rules.rulings.last_turn == LastTurn::ReservesFirst;
        Self {
            first_turn: reserves.first_turn,
            need: reserves.need,
            owner_need: reserves.owner_need,
            rolls_on_last_turn,
        }
    }

    pub fn outflank(rules: &Rules) -> Self {
        Self { first_turn: rules.reserves.outflank_first_turn, ..Self::usual(rules) }
            .with_bonus(rules.reserves.outflank_modifier)
    }

    #[inline(always)]
    pub fn with_bonus(self, bonus: i32) -> Self {
        Self { need: self.need - bonus, owner_need: self.owner_need - bonus, ..self }
    }

    /// Whether reserves roll at the end of `turn`.
    #[inline(always)]
    pub fn rolls(self, turn: i32, is_last: bool) -> bool {
        turn >= self.first_turn && (!is_last || self.rolls_on_last_turn)
    }

    /// Rolls one unit for each slot through a game of this length, and gives the turn at whose end it arrives, less
    /// one. One that never does gets `turns`.
    #[inline(always)]
    pub fn roll_each(self, turns: i32, dice: &mut BulkDice, slots: &mut [u16]) {
        let first = self.first_turn.max(1);
        let tries = (turns - first + i32::from(self.rolls(turns, true))).max(0) as u16;
        dice.failures_each(tries, self.need, slots);
        for slot in slots {
            *slot = if *slot < tries { *slot + first as u16 - 1 } else { turns as u16 };
        }
    }

    /// The chance that a unit is still waiting during each turn of a game of this length, and then after it.
    pub fn waiting(self, turns: i32) -> impl Iterator<Item = f64> {
        let stays = move |turn| if self.rolls(turn, turn == turns) { 1.0 - chance_of(self.need) } else { 1.0 };
        (1..=turns + 1).scan(1.0, move |waiting, turn| Some(std::mem::replace(waiting, *waiting * stays(turn))))
    }
}

/// Some units waiting through one game, whose length they all share.
pub struct Arrivals {
    pub length: Length,
    pub schedule: Schedule,
    pub units: i32,
    /// They arrive together, on the first unit's roll.
    pub as_brigade: bool,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Waiting {
    clock: Clock,
    /// Once the tally is rolled: what the clock reads next, if the game goes on.
    ticked: Option<Option<Clock>>,
    first: bool,
    others: i32,
}

impl Process for Arrivals {
    type State = Waiting;
    type Metric = usize;

    fn start(&self) -> Waiting {
        Waiting { clock: Clock::START, ticked: None, first: true, others: self.units - 1 }
    }

    fn step(&self, state: &Waiting, dice: &mut impl Dice, log: &mut Log<usize>) -> Step<Waiting> {
        let Waiting { clock, ticked, mut first, mut others } = *state;
        let Some(next) = ticked else {
            // The old tally no longer matters; forgetting it lets more states merge.
            let next = clock.tick(self.length, dice);
            return Step::Next(Waiting { clock: Clock::at_turn(clock.turn), ticked: Some(next), ..*state });
        };
        if self.schedule.rolls(clock.turn, next.is_none()) {
            let roll = if first { dice.d6() } else { 0 };
            if first && roll >= self.schedule.need {
                log.note(ARRIVAL_TURN, clock.turn);
                log.note(PLACED_BY, roll < self.schedule.owner_need);
                first = false;
            }
            others -= if self.as_brigade { others * i32::from(!first) } else { dice.hits(others, self.schedule.need) };
        }
        if let Some(clock) = next.filter(|_| first || others > 0) {
            return Step::Next(Waiting { clock, ticked: None, first, others });
        }
        if first {
            log.note(ARRIVAL_TURN, NEVER);
            log.note(PLACED_BY, 2);
        }
        log.note(UNITS_ARRIVED, self.units - others - i32::from(first));
        Step::Done
    }
}
