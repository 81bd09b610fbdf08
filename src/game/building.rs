//! Digging for Victory, by Wayne Rozier: a unit builds a fieldwork, one order a turn.

use super::NEVER;
use super::battle::Troop;
use super::battle::command::Command;
use super::strategy::length::Clock;
use crate::chance::{Dice, Log, Process, Step};
use crate::error::{Result, disallow, ensure};
use crate::input::names;
use crate::limits;
use crate::rules::Rules;
use crate::rules::fieldworks::{Stage, Work};
use crate::rules::strategy::TrapMishap;
use crate::rules::terrain::Hazard;

/// The turn in which the job is finished, or `NEVER`.
pub const TURNS: usize = 0;
/// The game's length less that turn: below zero if the game ends first.
pub const TURNS_TO_SPARE: usize = 1;
/// The share of the game that the builders spend on it, in parts of `WHOLE_GAME`.
pub const TIME_SPENT: usize = 2;
pub const MISHAP: usize = 3;
pub const CONFUSED: usize = 4;
pub const STANDS_LOST: usize = 5;
/// Every length of game up to 16 turns divides it.
pub const WHOLE_GAME: i32 = 720_720;

/// What is to be built, by whom, and from what.
pub struct Site {
    pub builders: Troop,
    pub sections: i32,
    pub are_engineers: bool,
    pub has_materials: bool,
    /// From the materials to the site, in cm.
    pub haul: f64,
    /// Stands of wagons that do the hauling.
    pub wagons: i32,
}

/// One stage of a job, or a haul.
pub struct Task {
    pub name: String,
    pub goal: i32,
    /// Rolls for each stand. With none, each order is one step towards the goal.
    rolls: i32,
    pub need: i32,
    mishap: Option<Hazard>,
    /// It takes no order but uses up its materials, so the job goes back to this task for more.
    restocks_at: Option<usize>,
}

impl Task {
    fn moves(name: &str, orders: i32) -> Self {
        Self { name: name.into(), goal: orders, rolls: 0, need: 1, mishap: None, restocks_at: None }
    }
}

impl Site {
    pub fn check(&self, id: &str, work: &Work) -> Result<()> {
        let (unit, name) = (&self.builders, self.builders.name());
        let is_in = |listed: &[String]| names::position(name, listed.iter().map(String::as_str)).is_some();
        let why = match () {
            () if work.stages.is_empty() => disallow!("`{id}` cannot be made on the battlefield, only bought"),
            () if is_in(&work.also) => return Ok(()),
            () if !work.builders.has(unit.kind) => format!("only {} can", work.builders.describe()),
            () if is_in(&work.barred) => "the article bars them from it".into(),
            () if !work.only.is_empty() && !unit.profile.is_typed && !is_in(&work.only) => {
                format!("only {} can", work.only.join(", "))
            }
            () if unit.armour < work.best_armour && !self.are_engineers => match work.best_armour {
                7 => "it takes troops with no armour, or --engineers".into(),
                best => format!("it takes troops with armour of {best}+ or worse, or --engineers"),
            },
            () => return Ok(()),
        };
        disallow!("{name} cannot build `{id}`: {why}")
    }

    fn legs(&self, pace: i32) -> i32 {
        (self.haul / f64::from(pace)).ceil() as i32
    }

    /// The orders that it takes to bring `items` to the site, going back for more as often as needed.
    fn hauling(&self, rules: &Rules, items: i32, pace: Option<i32>) -> i32 {
        let trips = |load: i32| (items + load - 1) / load;
        if self.wagons > 0 {
            // Unloading comes before a move, so the last load takes one more order.
            return (2 * trips(self.wagons * rules.rulings.wagon_load) - 1) * self.legs(rules.building.wagon_pace) + 1;
        }
        let (trips, unladen) = (trips(self.builders.stands), rules.building.carrying_pace);
        trips * self.legs(pace.unwrap_or(unladen)) + (trips - 1) * self.legs(unladen)
    }

    fn task(&self, rules: &Rules, id: &str, stage: &Stage, goal: i32) -> Result<Task> {
        let bonus = i32::from(self.are_engineers) * rules.building.engineer_modifier;
        let rolls = if stage.per_attack { self.builders.profile.attacks()? } else { 1 };
        ensure!(rolls > 0, "{} cannot {}: it takes Attacks", self.builders.name(), names::spoken(id));
        ensure!(
            rolls * self.builders.stands <= limits::DICE,
            "the builders are over the limit of {} dice",
            limits::DICE
        );
        Ok(Task {
            name: id.to_owned(),
            goal,
            rolls,
            need: stage.need.filter(|&need| need > 1).map_or(1, |need| (need - bonus).max(2)),
            mishap: stage.mishap.as_ref().and_then(|ground| rules.grounds[ground].hazard),
            restocks_at: None,
        })
    }

    /// The tasks in order, and the one to start at.
    fn tasks(&self, rules: &Rules, work: &Work) -> Result<(Vec<Task>, usize)> {
        let (mut tasks, mut start) = (Vec::new(), 0);
        let stages: Vec<(&String, &Stage)> = work.stages.iter().map(|id| (id, &rules.stages[id])).collect();
        ensure!(self.haul == 0.0 || stages.iter().any(|stage| stage.1.material), "this work has no materials to haul");
        // Each run is some materials and the stage that uses them.
        for run in stages.split_inclusive(|stage| !stage.1.material) {
            let (materials, last) = run.split_at(run.partition_point(|stage| stage.1.material));
            let is_spent = !materials.is_empty() && last.iter().any(|stage| stage.1.spends_material);
            let (items, restocks_at) =
                if is_spent { (self.builders.stands, Some(tasks.len())) } else { (self.sections, None) };
            if is_spent {
                ensure!(self.wagons == 0, "these materials are carried by hand; leave out --wagons");
                tasks
                    .extend((self.haul > 0.0).then(|| Task::moves("go-back", self.legs(rules.building.carrying_pace))));
            }
            let is_opening = restocks_at == Some(0);
            start = if is_opening { tasks.len() } else { start };
            for (id, stage) in materials.iter().filter(|_| is_spent || !self.has_materials) {
                tasks.push(self.task(rules, id, stage, items)?);
            }
            start = if is_opening && self.has_materials { tasks.len() } else { start };
            if let Some((_, material)) = materials.last().filter(|_| self.haul > 0.0) {
                tasks.push(Task::moves("haul", self.hauling(rules, items, material.carrying_pace)));
            }
            for (id, stage) in last {
                tasks.push(Task { restocks_at, ..self.task(rules, id, stage, self.sections)? });
            }
        }
        ensure!(!tasks.is_empty(), "with its materials given, this work has nothing left to do");
        Ok((tasks, start))
    }
}

pub struct Building {
    rules: Rules,
    builders: Troop,
    command: Command,
    pub tasks: Vec<Task>,
    pub first_task: usize,
}

#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Labour {
    turn: i32,
    task: usize,
    done: i32,
    /// Sections finished by a task that keeps going back for materials.
    filled: i32,
    /// Stands that have yet to roll this turn, where each rolls on its own.
    waiting: i32,
    /// Such a turn always takes the same number of steps, so that trials keep pace and their states merge.
    step: i32,
    hits: i32,
    had_mishap: bool,
    was_confused: bool,
}

#[derive(PartialEq, Eq, PartialOrd, Ord)]
pub enum Progress {
    Working(Labour),
    /// The job took this many turns; now the game's length is rolled.
    Timing(i32, Clock),
}

impl Building {
    pub fn new(rules: &Rules, work: &Work, site: Site, command: Command) -> Result<Self> {
        let (tasks, first_task) = site.tasks(rules, work)?;
        Ok(Self { rules: rules.clone(), builders: site.builders, command, tasks, first_task })
    }

    pub fn has_mishaps(&self) -> bool {
        self.tasks.iter().any(|task| task.mishap.is_some())
    }

    fn stands(&self, labour: &Labour) -> i32 {
        self.builders.stands - self.builders.stands_lost(labour.hits)
    }

    /// One stand tries to set a trap, and may spring those already set.
    fn roll_alone(&self, labour: &mut Labour, hazard: Hazard, dice: &mut impl Dice) {
        let (task, roll) = (&self.tasks[labour.task], dice.d6());
        labour.waiting -= 1;
        if roll <= self.rules.building.mishap_on && labour.done > 0 {
            let sprung = if self.rules.rulings.trap_mishap == TrapMishap::All { labour.done } else { 1 };
            let harm = hazard.spring(sprung, &self.builders, dice);
            labour.done -= sprung;
            labour.hits = (labour.hits + harm.hits).min(self.builders.stands * self.builders.hits);
            (labour.had_mishap, labour.was_confused) = (true, labour.was_confused || harm.confused);
        } else if roll >= task.need {
            labour.done += 1;
        }
        labour.waiting = if labour.done == task.goal { 0 } else { labour.waiting.min(self.stands(labour)) };
    }

    fn work(&self, labour: &mut Labour, dice: &mut impl Dice) {
        let task = &self.tasks[labour.task];
        match task.mishap {
            Some(hazard) if labour.waiting > 0 => self.roll_alone(labour, hazard, dice),
            _ if task.restocks_at.is_some() || !self.command.passes(dice) => {}
            Some(_) => labour.waiting = self.stands(labour) * task.rolls,
            None if task.rolls == 0 => labour.done += 1,
            None => labour.done += dice.hits(self.stands(labour) * task.rolls, task.need),
        }
        if labour.done >= task.goal {
            (labour.task, labour.done) = (labour.task + 1, 0);
        }
    }

    /// Bundles are thrown in the Shooting phase, so in the very turn that they arrive.
    fn spend_materials(&self, labour: &mut Labour, dice: &mut impl Dice) {
        let Some((task, restock)) = self.tasks.get(labour.task).and_then(|task| Some((task, task.restocks_at?))) else {
            return;
        };
        labour.filled += dice.hits(self.stands(labour) * task.rolls, task.need);
        (labour.task, labour.filled) =
            if labour.filled >= task.goal { (labour.task + 1, 0) } else { (restock, labour.filled) };
    }

    fn labour(&self, mut labour: Labour, dice: &mut impl Dice, log: &mut Log<usize>) -> Progress {
        if labour.step == 0 || labour.waiting > 0 {
            self.work(&mut labour, dice);
        }
        let rolls_alone = self.tasks.get(labour.task).filter(|task| task.mishap.is_some());
        if rolls_alone.is_some_and(|task| labour.step < self.builders.stands * task.rolls) {
            return Progress::Working(Labour { step: labour.step + 1, ..labour });
        }
        self.spend_materials(&mut labour, dice);
        let is_finished = labour.task == self.tasks.len();
        if !is_finished && self.stands(&labour) > 0 && labour.turn < limits::TURNS {
            let hits = labour.hits - labour.hits % self.builders.hits;
            return Progress::Working(Labour { turn: labour.turn + 1, hits, step: 0, waiting: 0, ..labour });
        }
        log.note(TURNS, if is_finished { labour.turn } else { NEVER });
        log.note(MISHAP, labour.had_mishap);
        log.note(CONFUSED, labour.was_confused);
        log.note(STANDS_LOST, self.builders.stands_lost(labour.hits));
        // No game outlasts its target, so all later turns are alike.
        let too_late = self.rules.length.target + 1;
        Progress::Timing(if is_finished { labour.turn.min(too_late) } else { too_late }, Clock::START)
    }
}

impl Process for Building {
    type State = Progress;
    type Metric = usize;

    fn start(&self) -> Progress {
        Progress::Working(Labour { turn: 1, task: self.first_task, ..Labour::default() })
    }

    fn step(&self, progress: &Progress, dice: &mut impl Dice, log: &mut Log<usize>) -> Step<Progress> {
        let (turns, clock) = match *progress {
            Progress::Working(labour) => return Step::Next(self.labour(labour, dice, log)),
            Progress::Timing(turns, clock) => (turns, clock),
        };
        if let Some(next) = clock.tick(*self.rules.length, dice) {
            return Step::Next(Progress::Timing(turns, next));
        }
        log.note(TURNS_TO_SPARE, clock.turn - turns);
        log.note(TIME_SPENT, turns.min(clock.turn) * WHOLE_GAME / clock.turn);
        Step::Done
    }
}
