//! Winning the game: objectives, casualties, a broken army, and the grade of the victory.

use crate::chance::{Dice, Log, Process, Step};
use crate::rules::Rules;
use crate::rules::strategy::Victory;
use crate::rules::tables::choices;

choices!(Objective { Near = "near", Mid = "mid", Far = "far" });

/// From the best result to the worst.
pub const GRADES: [&str; 7] = ["massacre", "major", "minor", "draw", "minor-defeat", "major-defeat", "massacre-defeat"];

/// The first side's objective points less the second's.
pub const OBJECTIVE_LEAD: usize = 0;

/// What one side achieved.
#[derive(Debug, Default)]
pub struct Score {
    pub holds: Vec<Objective>,
    /// Points of enemy units destroyed, and of those cut to one stand.
    pub destroyed: f64,
    pub reduced: f64,
    /// If the enemy broke, the points that it still had on the table.
    pub broken: Option<f64>,
}

pub struct Ending {
    dice: i32,
    /// VP a pip of each objective that is held; negative for the second side's.
    stakes: Vec<i32>,
    /// The lead before any objective is rolled.
    pub fixed_lead: f64,
    victory: Victory,
}

impl Ending {
    pub fn new(rules: &Rules, scores: &[Score; 2], lead: f64) -> Self {
        let table = &rules.objectives;
        let points = |score: &Score| {
            score.destroyed + score.reduced * table.reduced_share + score.broken.unwrap_or(0.0) * table.broken_share
        };
        let breaker = scores.iter().position(|score| score.broken.is_some());
        let stake = |(objective, worth): (Objective, i32)| {
            let holder = breaker.or_else(|| scores.iter().position(|score| score.holds.contains(&objective)))?;
            Some(if holder == 0 { worth } else { -worth })
        };
        Self {
            dice: table.dice,
            stakes: Objective::ALL.into_iter().zip([table.near, table.mid, table.far]).filter_map(stake).collect(),
            fixed_lead: lead + points(&scores[0]) - points(&scores[1]),
            victory: *rules.victory,
        }
    }

    /// An index into `GRADES`.
    pub fn grade(&self, objective_lead: i32) -> usize {
        let lead = self.fixed_lead + f64::from(objective_lead);
        let Victory { minor, major, massacre } = self.victory;
        let reached = [minor, major, massacre].into_iter().filter(|&least| lead.abs() >= f64::from(least)).count();
        if lead > 0.0 { 3 - reached } else { 3 + reached }
    }
}

impl Process for Ending {
    /// Objectives rolled, and the lead from them.
    type State = (usize, i32);
    type Metric = usize;

    fn start(&self) -> Self::State {
        (0, 0)
    }

    fn step(&self, &(rolled, lead): &Self::State, dice: &mut impl Dice, log: &mut Log<usize>) -> Step<Self::State> {
        if let Some(stake) = self.stakes.get(rolled) {
            return Step::Next((rolled + 1, lead + stake * dice.sum(self.dice)));
        }
        log.note(OBJECTIVE_LEAD, lead);
        Step::Done
    }
}
