//! A column crosses an obstacle, one order at a time.

use crate::chance::{Dice, Log, Process, Step};
use crate::error::{Result, disallow};
use crate::game::NEVER;
use crate::game::tabletop::Troop;
use crate::game::tabletop::command::{Commander, Order, Situation, allows_another, is_hindered, near_reach};
use crate::game::tabletop::staged::Command;
use crate::limits;
use crate::rules::Rules;
use crate::rules::terrain::Ground;

/// The turn in which the last unit gets across, or `NEVER`.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct TurnsToCross;

/// How far a stand of this pace moves through a narrow gap, after `ahead` stands have gone through it this turn.
pub fn pace_through_gap(rules: &Rules, pace: i32, ahead: i32) -> i32 {
    (pace - ahead * rules.crossing.gap_penalty).max(0)
}

/// One unit of the column.
pub struct Marcher {
    /// Its orders before it enters the obstacle, and once it is inside.
    outside: Command,
    inside: Command,
    stands: i32,
    pace: i32,
    uses_gap: bool,
    /// Entering ends its turn, as in a river.
    halts: bool,
}

impl Marcher {
    /// Refuses a unit that can never get across.
    pub fn new(
        rules: &Rules,
        (id, ground): (&str, &Ground),
        commander: &Commander,
        troop: &Troop,
        at: Situation,
    ) -> Result<Self> {
        let (name, walks) = (troop.name(), !troop.flies());
        if walks && !troop.can_walk(ground) {
            disallow!("{name} cannot cross `{id}`. Troop types that can: {}", ground.enter.describe());
        }
        if let Some(reach) = near_reach(rules, troop).filter(|&reach| at.distance > f64::from(reach)) {
            disallow!("{name} are out of reach: they take orders only from within {reach} cm; lower --distance");
        }
        let inside = Situation { is_hindered: walks && is_hindered(troop, ground), ..at };
        let marcher = Self {
            outside: Command::new(rules, commander, troop, &at),
            inside: Command::new(rules, commander, troop, &inside),
            stands: troop.stands,
            pace: troop.pace(rules, at.weather),
            uses_gap: walks && ground.narrow,
            halts: walks && ground.halts,
        };
        if marcher.distance(rules, troop.stands - 1) == 0 {
            disallow!("{name} can never cross `{id}`: the last stand has no move left");
        }
        if !marcher.inside.test(rules, 0, 0).can_pass() {
            disallow!("no order to {name} can succeed; raise --command or lower --distance");
        }
        Ok(marcher)
    }

    /// How far a stand moves when `ahead` stands have gone through before it this turn.
    fn distance(&self, rules: &Rules, ahead: i32) -> i32 {
        if self.uses_gap { pace_through_gap(rules, self.pace, ahead) } else { self.pace }
    }
}

pub struct Column {
    pub rules: Rules,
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
            let distance = unit.distance(&self.rules, *ahead);
            *ahead += i32::from(unit.uses_gap);
            Some(distance)
        })
    }

    /// Orders the next unit. Returns whether the commander has more to do this turn.
    fn advance(&self, march: &mut March, dice: &mut impl Dice) -> bool {
        let (rules, unit) = (&self.rules, &self.units[march.across + march.unit]);
        // A unit moves only as far as its last stand can.
        let distance = unit.distance(rules, march.through + unit.stands - 1);
        if distance == 0 || !allows_another(rules, march.earlier) {
            return false;
        }
        let has_started = march.progress.len() > march.unit;
        let command = if has_started { &unit.inside } else { &unit.outside };
        if command.test(rules, march.earlier, 0).roll(dice) != Order::Passed {
            return false;
        }
        if !has_started {
            march.progress.push(0);
        }
        self.move_unit(march, unit, distance);
        march.across + march.unit < self.units.len()
    }

    /// Moves the unit, and settles whose order is next.
    fn move_unit(&self, march: &mut March, unit: &Marcher, distance: i32) {
        let before = march.progress[march.unit];
        // Whatever its pace, a unit cannot leave a river in the move that takes it in.
        let is_wading_in = unit.halts && before == 0;
        let farthest = if is_wading_in { (self.length - 1).max(1) } else { self.length };
        march.progress[march.unit] = (before + distance).min(farthest);

        let is_at_head = march.unit == 0;
        let is_across = is_at_head && !is_wading_in && march.progress[0] == self.length;
        if is_across {
            march.progress.remove(0);
            march.across += 1;
            march.earlier = 0;
            march.through += if unit.uses_gap { unit.stands } else { 0 };
        } else if is_at_head && !unit.halts {
            march.earlier += 1;
        } else {
            march.unit += 1;
        }
    }
}

impl Process for Column {
    type State = March;
    type Metric = TurnsToCross;

    fn start(&self) -> March {
        March { turn: 1, across: 0, progress: Vec::new(), unit: 0, earlier: 0, through: 0 }
    }

    fn step(&self, march: &March, dice: &mut impl Dice, log: &mut Log<TurnsToCross>) -> Step<March> {
        let mut march = march.clone();
        if self.advance(&mut march, dice) {
            return Step::Next(march);
        }
        let is_across = march.across == self.units.len();
        if is_across || march.turn == limits::TURNS {
            log.note(TurnsToCross, if is_across { march.turn } else { NEVER });
            return Step::Done;
        }
        Step::Next(March { turn: march.turn + 1, unit: 0, earlier: 0, through: 0, ..march })
    }
}
