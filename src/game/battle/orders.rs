//! A character's Command phases: he gives orders until one fails.

use super::command::{Command, Commander, Situation};
use crate::chance::{Dice, Log, Process, Step};
use crate::error::{Result, ensure};
use crate::game::scenario::reroll::two_dice;
use crate::rules::Rules;
use crate::rules::tables::choices;

/// Orders that succeed, over all the turns.
pub const ORDERS: usize = 0;
/// An index into the blunder table, for his first blunder.
pub const BLUNDER: usize = 1;
/// Whether his first roll is a blunder, before any re-roll.
pub const FIRST_ROLL_BLUNDERS: usize = 2;

/// More units than he can ever get round.
pub const ENDLESS: i32 = i32::MAX;

/// The blunder that costs its unit Command for the rest of the game.
const LASTING_BLUNDER: &str = "shaken";

choices! {
    /// The Scenario Generator's circumstances that bear on orders.
    Circumstance { Foreboding = "foreboding", Plague = "plague", Motivation = "motivation" }
}

pub struct Orders {
    rules: Rules,
    commander: Commander,
    /// One for each turn.
    pub turns: Vec<Command>,
    /// On his first order of each turn.
    pub first_modifier: i32,
    /// Each order goes to another unit, of at most this many. `None`: all go to one unit.
    pub once_each: Option<i32>,
    pub circumstances: Vec<Circumstance>,
    pub strategy_points: i32,
    /// He sacrificed the night before, and may have been granted a re-roll.
    pub has_sacrificed: bool,
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Phase {
    turn: i32,
    /// This turn, as far as the number matters.
    given: i32,
    total: i32,
    has_rolled: bool,
    awaits_the_gods: bool,
    has_once_modifier: bool,
    rerolls: i32,
    strategy_points: i32,
    /// Units that have shaken off their foreboding.
    heartened: i32,
    lasting_blunders: i32,
    has_blundered: bool,
}

impl Orders {
    /// One situation for each turn.
    pub fn new(rules: &Rules, commander: Commander, situations: &[Situation]) -> Self {
        let is_favoured = commander.favours(&situations[0].unit) == Some(true);
        Self {
            rules: rules.clone(),
            turns: situations.iter().map(|situation| Command::new(rules, &commander, situation)).collect(),
            first_modifier: i32::from(is_favoured) * commander.personality.favoured_modifier,
            once_each: None,
            circumstances: Vec::new(),
            strategy_points: 0,
            has_sacrificed: false,
            commander,
        }
    }

    /// A modified Command is below 12, so only orders that take no roll can go on for ever.
    pub fn check_ends(&self) -> Result<()> {
        ensure!(
            self.once_each != Some(ENDLESS) || !self.is_under(Circumstance::Motivation),
            "with motivation no unit's first order can fail, so they would never end; give a number of --units"
        );
        Ok(())
    }

    fn is_under(&self, circumstance: Circumstance) -> bool {
        self.circumstances.contains(&circumstance)
    }

    /// Which unit the next order is for, and how many it has had this turn.
    fn addressee(&self, phase: &Phase) -> (i32, i32) {
        if self.once_each.is_some() { (phase.given, 0) } else { (0, phase.given) }
    }

    /// What the next order needs, and whether that takes his once-a-game bonus. He uses it as soon as it helps.
    pub fn need(&self, phase: &Phase) -> (i32, bool) {
        let (orders, (unit, earlier)) = (&self.rules.orders, self.addressee(phase));
        let modifier = i32::from(phase.given == 0) * self.first_modifier
            - i32::from(self.is_under(Circumstance::Foreboding) && unit >= phase.heartened) * orders.foreboding_penalty
            - i32::from(self.is_under(Circumstance::Plague) && phase.turn == 0) * orders.plague_penalty
            - phase.lasting_blunders * orders.blunder_penalty;
        let need = |bonus| self.turns[phase.turn as usize].need(earlier, modifier + bonus);
        let (plain, helped) = (need(0), need(self.commander.personality.once_modifier));
        if phase.has_once_modifier && helped > plain { (helped, true) } else { (plain, false) }
    }

    fn is_blunder(&self, roll: i32) -> bool {
        let least = self.commander.personality.blunder_roll.unwrap_or(self.rules.orders.blunder_roll);
        self.commander.character.blunders && roll >= least
    }

    fn succeed(&self, mut phase: Phase, log: &mut Log<usize>) -> Step<Phase> {
        let is_foreboding = self.is_under(Circumstance::Foreboding);
        if is_foreboding {
            phase.heartened = phase.heartened.max(self.addressee(&phase).0 + 1);
        }
        (phase.total, phase.given) = (phase.total + 1, phase.given + 1);
        let goes_on = match self.once_each {
            Some(units) => phase.given < units,
            None => self.turns[phase.turn as usize].allows(phase.given),
        };
        if self.once_each == Some(ENDLESS) && !is_foreboding {
            phase.given = 1;
        }
        if goes_on { Step::Next(phase) } else { self.end_turn(phase, log) }
    }

    fn blunder(&self, phase: &mut Phase, dice: &mut impl Dice, log: &mut Log<usize>) {
        let table = &self.rules.orders.blunders;
        let result = table.result(dice.d6());
        if !std::mem::replace(&mut phase.has_blundered, true) {
            log.note(BLUNDER, result);
        }
        phase.heartened -= i32::from(self.addressee(phase).0 < phase.heartened);
        phase.lasting_blunders += i32::from(self.once_each.is_none() && table.name(result) == LASTING_BLUNDER);
    }

    fn end_turn(&self, phase: Phase, log: &mut Log<usize>) -> Step<Phase> {
        if phase.turn as usize + 1 < self.turns.len() {
            return Step::Next(Phase { turn: phase.turn + 1, given: 0, ..phase });
        }
        log.note(ORDERS, phase.total);
        Step::Done
    }
}

impl Process for Orders {
    type State = Phase;
    type Metric = usize;

    fn start(&self) -> Phase {
        Phase {
            awaits_the_gods: self.has_sacrificed,
            has_once_modifier: self.commander.personality.once_modifier > 0,
            rerolls: self.commander.personality.rerolls,
            strategy_points: self.strategy_points,
            ..Phase::default()
        }
    }

    fn step(&self, phase: &Phase, dice: &mut impl Dice, log: &mut Log<usize>) -> Step<Phase> {
        let mut phase = *phase;
        if std::mem::take(&mut phase.awaits_the_gods) {
            let activities = &self.rules.activities;
            phase.rerolls += i32::from(dice.passes(activities.sacrifice_need)) * activities.sacrifice_rerolls;
            return Step::Next(phase);
        }
        if self.is_under(Circumstance::Motivation) && phase.turn == 0 && self.addressee(&phase).1 == 0 {
            return self.succeed(phase, log);
        }
        let (need, uses_bonus) = self.need(&phase);
        let succeeds = |roll| roll <= need && !self.is_blunder(roll);
        // A free re-roll goes before any Strategy Point.
        let rolled = two_dice(succeeds, if phase.rerolls > 0 { 0 } else { phase.strategy_points }, dice);
        phase.strategy_points -= rolled.spent;
        if !std::mem::replace(&mut phase.has_rolled, true) {
            log.note(FIRST_ROLL_BLUNDERS, self.is_blunder(rolled.first));
        }
        let is_worth_rerolling = succeeds(2) || self.is_blunder(rolled.last);
        if !succeeds(rolled.last) && phase.rerolls > 0 && is_worth_rerolling {
            return Step::Next(Phase { rerolls: phase.rerolls - 1, ..phase });
        }
        phase.has_once_modifier &= !uses_bonus;
        if succeeds(rolled.last) {
            return self.succeed(phase, log);
        }
        if self.is_blunder(rolled.last) {
            self.blunder(&mut phase, dice, log);
        }
        self.end_turn(phase, log)
    }
}
