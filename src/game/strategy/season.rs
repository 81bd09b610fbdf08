//! A run of games, counting the wins in one strategy.

use super::contest::Contest;
use crate::chance::{Dice, Log, Process, Step};

/// The contests that the first side wins. A tie is not a win.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Wins;

pub struct Season<'a> {
    /// Each game is one of these, picked at random.
    pub contests: &'a [Contest],
    pub games: i32,
}

#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Record {
    played: i32,
    wins: i32,
}

impl Process for Season<'_> {
    type State = Record;
    type Metric = Wins;

    fn start(&self) -> Record {
        Record::default()
    }

    fn step(&self, record: &Record, dice: &mut impl Dice, log: &mut Log<Wins>) -> Step<Record> {
        let picked = dice.total(1, self.contests.len() as i32) as usize - 1;
        let is_won = self.contests[picked].margin(dice) > 0;
        let record = Record { played: record.played + 1, wins: record.wins + i32::from(is_won) };
        if record.played < self.games {
            return Step::Next(record);
        }
        log.note(Wins, record.wins);
        Step::Done
    }
}
