//! The rolls inside a scenario's effects, once those are in play.

use super::generator::{Generator, ends, roll_length};
use crate::chance::{Dice, Log, Process, Step};
use crate::game::NEVER;
use crate::game::tabletop::spell::casts;
use crate::rules::Rules;

pub const GHOSTS: [&str; 4] = ["none", "player", "opponent", "grave-guard"];

/// Whom the dead join when a combat starts, as an index into `GHOSTS`.
pub fn ghosts(rules: &Rules, dice: &mut impl Dice) -> i32 {
    let need = rules.scenario.ghosts_need;
    i32::from(dice.passes(need)) + 2 * i32::from(dice.passes(need))
}

/// Hits on an unarmoured unit that is struck. Any at all confuse it.
pub fn lightning(rules: &Rules, dice: &mut impl Dice) -> i32 {
    dice.hits(rules.scenario.lightning_dice, rules.scenario.lightning_need)
}

/// How spells work for one turn.
#[derive(Debug, Clone, Copy)]
pub struct Flux {
    /// The spells that each wizard may try.
    pub tries: i32,
    /// Added to each roll to cast.
    pub modifier: i32,
}

impl Default for Flux {
    fn default() -> Self {
        Self { tries: 1, modifier: 0 }
    }
}

pub fn flux(rules: &Rules, dice: &mut impl Dice) -> Flux {
    let (table, step) = (&rules.scenario.flux, rules.scenario.flux_step);
    let (tries, modifier) = match table.name(table.result(dice.sum(2))) {
        "two-spells" => (2, 0),
        "easier" => (1, step),
        "harder" => (1, -step),
        "no-spells" => (0, 0),
        _ => (1, 0),
    };
    Flux { tries, modifier }
}

/// The spells that a wizard casts in one turn of magical flux.
pub fn flux_spells(rules: &Rules, need: i32, dice: &mut impl Dice) -> i32 {
    let flux = flux(rules, dice);
    (0..flux.tries).map(|_| i32::from(casts(rules, need - flux.modifier, dice))).sum()
}

/// How far troops can see in clogging mist at its thickest, in cm.
pub fn thickest_mist(rules: &Rules) -> i32 {
    rules.weather.get("clogging-mist").and_then(|mist| mist.sight).unwrap_or(rules.scenario.mist_step)
}

/// How far troops can see in clogging mist this turn, given how far they could in the last.
pub fn sight_in_mist(rules: &Rules, turn: i32, sight: i32, dice: &mut impl Dice) -> i32 {
    let scenario = &rules.scenario;
    match (turn >= scenario.mist_first_turn).then(|| dice.d6()) {
        Some(roll) if roll >= scenario.mist_lift_need => sight + scenario.mist_step,
        Some(roll) if roll <= scenario.mist_returns_on => thickest_mist(rules),
        _ => sight,
    }
}

pub const UNSTABLE_MAGIC: [&str; 4] = ["backlash", "fails", "cast", "doubled"];

/// One casting roll, as an index into `UNSTABLE_MAGIC`. A spell that needs the doubling roll anyway is not doubled.
pub fn unstable_magic(rules: &Rules, need: i32, dice: &mut impl Dice) -> i32 {
    let scenario = &rules.scenario;
    match dice.d6() {
        roll if roll <= scenario.backlash_on => 0,
        roll if roll < need => 1,
        roll => 2 + i32::from(roll >= scenario.doubled_need && need < scenario.doubled_need),
    }
}

/// The turn in which the roll first succeeds, or `NEVER`.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct FirstSuccess;

/// One roll a turn, until it succeeds or the generated game ends.
pub struct Wait {
    pub generator: Generator,
    pub first_turn: i32,
    pub need: i32,
}

impl Process for Wait {
    /// The game's length and its turn, once it has started.
    type State = Option<(i32, i32)>;
    type Metric = FirstSuccess;

    fn start(&self) -> Self::State {
        None
    }

    fn step(&self, state: &Self::State, dice: &mut impl Dice, log: &mut Log<Self::Metric>) -> Step<Self::State> {
        let rules = &self.generator.rules;
        let Some((length, turn)) = *state else {
            let engagement = &rules.engagements[self.generator.roll_engagement(dice)];
            return Step::Next(Some((roll_length(engagement, dice), 1)));
        };
        if turn >= self.first_turn && dice.passes(self.need) {
            log.note(FirstSuccess, turn);
        } else if ends(&rules.scenario, length, turn, dice) {
            log.note(FirstSuccess, NEVER);
        } else {
            return Step::Next(Some((length, turn + 1)));
        }
        Step::Done
    }
}

/// In cm.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct SightInTurn(pub i32);

/// How far troops can see in clogging mist.
pub struct Mist(pub Rules);

impl Mist {
    pub const TURNS: i32 = 8;

    pub fn thickest(&self) -> i32 {
        thickest_mist(&self.0)
    }
}

impl Process for Mist {
    /// The turn, and last turn's sight.
    type State = (i32, i32);
    type Metric = SightInTurn;

    fn start(&self) -> Self::State {
        (1, self.thickest())
    }

    fn step(
        &self,
        &(turn, sight): &Self::State,
        dice: &mut impl Dice,
        log: &mut Log<Self::Metric>,
    ) -> Step<Self::State> {
        let sight = sight_in_mist(&self.0, turn, sight, dice);
        log.note(SightInTurn(turn), sight);
        if turn == Self::TURNS { Step::Done } else { Step::Next((turn + 1, sight)) }
    }
}
