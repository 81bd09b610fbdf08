//! The search for a small edit to the racial table that narrows the spread.
//!
//! Twin races hide each other: moving a die of one leaves the spread where it was. So the search is annealing, which
//! takes steps that gain nothing and backs out of old ones, and not greedy.

use std::collections::HashMap;

use itertools::Itertools;
use rayon::prelude::*;

use super::allocation::{Allocation, Market};
use super::standings::spread;
use crate::chance::{Engine, Stream};
use crate::error::{Error, Result};

/// Games already solved beyond which the search keeps to the pairings that it knows. The printed races never get there.
const PAIRING_BUDGET: usize = 6_000;
/// Pairings looked up in a whole search, which bounds its time for any number of races.
const LOOK_UPS: usize = 6_000_000;
const RESTARTS: usize = 4;

/// One die shifted from one strategy to another.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Move {
    pub race: usize,
    pub from: usize,
    pub to: usize,
}

pub fn apply(table: &[Allocation], moves: &[Move]) -> Vec<Allocation> {
    let mut table = table.to_vec();
    for shift in moves {
        table[shift.race][shift.from] -= 1;
        table[shift.race][shift.to] += 1;
    }
    table
}

/// Measures tables under several price lists, solving each pairing of modifiers once.
pub struct Judge<'a> {
    markets: &'a [Market<'a>],
    rows: HashMap<Allocation, usize>,
    /// By the higher row's number, then the lower's: the higher's advantage in each market.
    values: Vec<Vec<Option<Vec<f64>>>>,
    solved: usize,
}

impl<'a> Judge<'a> {
    pub fn new(markets: &'a [Market<'a>]) -> Self {
        Self { markets, rows: HashMap::new(), values: Vec::new(), solved: 0 }
    }

    /// Each race's standing in each market; `None` if that would take more than `budget` pairings in all.
    fn try_standings(&mut self, table: &[Allocation], budget: usize) -> Result<Option<Vec<Vec<f64>>>> {
        let mut number = |row: &Allocation| {
            *self.rows.entry(*row).or_insert_with(|| {
                self.values.push(Vec::new());
                self.values.len() - 1
            })
        };
        let numbers = table.iter().map(&mut number).collect_vec();
        let pairs = || itertools::iproduct!(0..table.len(), 0..table.len()).filter(|&(a, b)| numbers[a] > numbers[b]);
        let is_missing = |&(a, b): &(usize, usize)| self.values[numbers[a]].get(numbers[b]).is_none_or(Option::is_none);
        let missing = pairs().filter(is_missing).unique_by(|&(a, b)| (numbers[a], numbers[b])).collect_vec();
        if !missing.is_empty() && self.solved + missing.len() > budget {
            return Ok(None);
        }
        for (a, b) in missing {
            let values = self
                .markets
                .par_iter()
                .map(|market| Ok(market.solve([table[a], table[b]])?.value))
                .collect::<Result<_>>()?;
            let row = &mut self.values[numbers[a]];
            row.resize(row.len().max(numbers[b] + 1), None);
            row[numbers[b]] = Some(values);
            self.solved += 1;
        }
        let (mut standings, share) = (vec![vec![0.0; table.len()]; self.markets.len()], 1.0 / (table.len() - 1) as f64);
        for (a, b) in pairs() {
            for (standing, value) in standings.iter_mut().zip(self.values[numbers[a]][numbers[b]].iter().flatten()) {
                standing[a] += value * share;
                standing[b] -= value * share;
            }
        }
        Ok(Some(standings))
    }

    /// By market, then race.
    pub fn standings(&mut self, table: &[Allocation]) -> Result<Vec<Vec<f64>>> {
        Ok(self.try_standings(table, usize::MAX)?.unwrap_or_default())
    }

    fn mean_spread(&mut self, table: &[Allocation], budget: usize) -> Result<f64> {
        let mean = |standings: Vec<Vec<f64>>| {
            standings.iter().map(|market| spread(market)).sum::<f64>() / standings.len() as f64
        };
        Ok(self.try_standings(table, budget)?.map_or(f64::INFINITY, mean))
    }
}

pub struct Search<'a> {
    pub table: &'a [Allocation],
    /// The races that may change.
    pub free: Vec<usize>,
    pub most_moves: usize,
}

impl Search<'_> {
    /// The fewest moves that turn the original table into `edited`.
    fn moves_to(&self, edited: &[Allocation]) -> Vec<Move> {
        let of_race = |(race, (old, new)): (usize, (&Allocation, &Allocation))| {
            let (old, new) = (*old, *new);
            let changed = move |sign: i32| {
                (0..7).flat_map(move |index| {
                    std::iter::repeat_n(index, (sign * (new[index] - old[index])).max(0) as usize)
                })
            };
            changed(-1).zip(changed(1)).map(move |(from, to)| Move { race, from, to })
        };
        self.table.iter().zip(edited).enumerate().filter(|(_, (old, new))| old != new).flat_map(of_race).collect()
    }

    /// A race gives only dice that it has, and keeps one in a strategy where it was strongest.
    fn allows(&self, race: usize, row: &Allocation) -> bool {
        let old = &self.table[race];
        let strongest = old.iter().max();
        (0..7).all(|index| row[index] >= old[index].min(0))
            && (0..7).any(|index| Some(&old[index]) == strongest && row[index] >= 1)
    }

    /// Shifts a die or undoes a move, now and then twice, and then undoes moves until few enough are left.
    fn neighbour(&self, table: &[Allocation], stream: &mut Stream) -> Vec<Allocation> {
        let mut table = table.to_vec();
        for _ in 0..1 + usize::from(stream.index(4) == 0) {
            let race = self.free[stream.index(self.free.len())];
            let givers = (0..7).filter(|&index| table[race][index] > 0).collect_vec();
            let Some(&from) = givers.get(stream.index(givers.len().max(1))) else { continue };
            let edited = apply(&table, &[Move { race, from, to: stream.index(7) }]);
            if self.allows(race, &edited[race]) {
                table = edited;
            }
        }
        let mut moves = self.moves_to(&table);
        while moves.len() > self.most_moves {
            moves.swap_remove(stream.index(moves.len()));
        }
        apply(self.table, &moves)
    }

    /// The moves, in an order that makes every early stop a good one.
    pub fn run(&self, judge: &mut Judge, stream: &mut Stream, engine: Engine) -> Result<Vec<Move>> {
        let before = judge.mean_spread(self.table, usize::MAX)?;
        if self.free.is_empty() || self.most_moves == 0 || before == 0.0 {
            return Ok(Vec::new());
        }
        let budget = judge.solved + PAIRING_BUDGET;
        // A move has to earn its place.
        let cost = |judge: &mut Judge, table: &[Allocation]| {
            Ok::<_, Error>(judge.mean_spread(table, budget)? + 0.002 * before * self.moves_to(table).len() as f64)
        };
        let steps = (LOOK_UPS / RESTARTS / (self.table.len() * self.table.len() / 2)).max(200);
        let mut best = (self.table.to_vec(), before);
        for _ in 0..RESTARTS {
            let mut current = (self.table.to_vec(), before);
            for step in 0..steps {
                let table = self.neighbour(&current.0, stream);
                let spread = cost(judge, &table)?;
                // A random threshold in place of exp(), whose last bit differs between platforms.
                let heat = 1.0 - step as f64 / steps as f64;
                if spread <= current.1 + 0.05 * before * heat * heat * stream.fraction() * stream.fraction() {
                    current = (table, spread);
                    if current.1 < best.1 - 1e-12 {
                        best = current.clone();
                    }
                }
                engine.split(RESTARTS * steps).advance();
            }
        }
        self.order(judge, self.moves_to(&best.0))
    }

    /// Last comes the move that would be missed least, and so on backwards.
    fn order(&self, judge: &mut Judge, mut moves: Vec<Move>) -> Result<Vec<Move>> {
        for end in (2..=moves.len()).rev() {
            let without = |index: usize| {
                judge.mean_spread(&apply(self.table, &[&moves[..index], &moves[index + 1..end]].concat()), usize::MAX)
            };
            let spreads: Vec<f64> = (0..end).map(without).try_collect()?;
            moves.swap(spreads.iter().position_min_by(|a, b| a.total_cmp(b)).unwrap_or(0), end - 1);
        }
        Ok(moves)
    }
}
