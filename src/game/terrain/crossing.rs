//! A column crosses an obstacle, one order at a time.

use crate::chance::{Dice, Log, Process, Step};
use crate::game::NEVER;
use crate::game::battle::command::Command;
use crate::limits;

/// The turn in which the last unit gets across, or `NEVER`.
pub const TURNS: usize = 0;

/// One unit of the column.
pub struct Marcher {
    pub command: Command,
    pub stands: i32,
    pub pace: i32,
    /// The cm that it loses for each stand through the gap before; 0 where there is no gap.
    pub gap_penalty: i32,
    /// On its orders, once it is inside.
    pub dense_penalty: i32,
    /// Entering ends its turn, as in a river.
    pub halts: bool,
}

impl Marcher {
    /// How far a stand moves when `ahead` stands have gone through before it this turn.
    pub fn distance(&self, ahead: i32) -> i32 {
        (self.pace - ahead * self.gap_penalty).max(0)
    }
}

pub struct Column {
    pub units: Vec<Marcher>,
    /// How far a unit's last stand must move to be across.
    pub length: i32,
}

#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
pub struct March {
    turn: i32,
    across: usize,
    /// How far the next units have got, for those that have started.
    progress: Vec<i32>,
    /// Whose order is next, counted from the first that is not across, and how many it has had this turn.
    unit: usize,
    earlier: i32,
    /// Stands through the gap this turn.
    through: i32,
}

impl Column {
    /// Each stand's move when every unit gets one order, from the head of the column.
    pub fn first_moves(&self) -> impl Iterator<Item = i32> {
        let stands = self.units.iter().flat_map(|unit| std::iter::repeat_n(unit, unit.stands as usize));
        stands.scan(0, |ahead, unit| {
            let distance = unit.distance(*ahead);
            *ahead += i32::from(unit.gap_penalty > 0);
            Some(distance)
        })
    }

    /// Moves the unit whose order is next. Returns whether the commander has more to do this turn.
    fn advance(&self, march: &mut March, dice: &mut impl Dice) -> bool {
        let unit = &self.units[march.across + march.unit];
        let distance = unit.distance(march.through + unit.stands - 1);
        let need = unit.command.need(march.earlier, -i32::from(march.progress.len() > march.unit) * unit.dense_penalty);
        if distance == 0 || !unit.command.allows(march.earlier) || dice.sum(2) > need {
            return false;
        }
        if march.progress.len() <= march.unit {
            march.progress.push(0);
        }
        let before = march.progress[march.unit];
        // Whatever its pace, a unit cannot leave a river in the move that takes it in.
        let farthest = if unit.halts && before == 0 { (self.length - 1).max(1) } else { self.length };
        march.progress[march.unit] = (before + distance).min(farthest);
        if march.progress[march.unit] == self.length && !(unit.halts && before == 0) && march.unit == 0 {
            march.progress.remove(0);
            (march.across, march.earlier) = (march.across + 1, 0);
            march.through += if unit.gap_penalty > 0 { unit.stands } else { 0 };
        } else if unit.halts || march.unit > 0 {
            march.unit += 1;
        } else {
            march.earlier += 1;
        }
        march.across + march.unit < self.units.len()
    }
}

impl Process for Column {
    type State = March;
    type Metric = usize;

    fn start(&self) -> March {
        March { turn: 1, across: 0, progress: Vec::new(), unit: 0, earlier: 0, through: 0 }
    }

    fn step(&self, march: &March, dice: &mut impl Dice, log: &mut Log<usize>) -> Step<March> {
        let mut march = march.clone();
        if self.advance(&mut march, dice) {
            return Step::Next(march);
        }
        let is_across = march.across == self.units.len();
        if is_across || march.turn == limits::TURNS {
            log.note(TURNS, if is_across { march.turn } else { NEVER });
            return Step::Done;
        }
        Step::Next(March { turn: march.turn + 1, unit: 0, earlier: 0, through: 0, ..march })
    }
}
