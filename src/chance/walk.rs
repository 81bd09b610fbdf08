//! The loop that both engines share: play a step once for each way its dice fall, and merge equal states.
//!
//! What travels down the branches is a weight: a probability in the exact engine, a number of trials in the
//! simulator.

use std::collections::BTreeMap;
use std::ops::AddAssign;

use super::{Dice, Log, Process, Roll, Step, Tally};

pub trait Splitter {
    type Weight: Copy + Default + AddAssign;

    /// Shares `weight` among the results of `roll`, appending at least one.
    fn split(&mut self, roll: Roll, weight: Self::Weight, shares: &mut Vec<(i32, Self::Weight)>);

    fn is_negligible(weight: Self::Weight) -> bool;
}

/// Dice that lead a closure down every branch of its rolls, one branch a call.
pub struct Replay<'a, S: Splitter> {
    splitter: &'a mut S,
    /// The branches not yet finished; each roll's lie above those of the roll before.
    shares: Vec<(i32, S::Weight)>,
    /// For each roll on the current path: where its shares start and which one is being followed.
    path: Vec<(usize, usize)>,
    depth: usize,
    weight: S::Weight,
    calls_left: u64,
}

impl<S: Splitter> Dice for Replay<'_, S> {
    fn roll(&mut self, roll: Roll) -> i32 {
        if self.depth == self.path.len() {
            self.path.push((self.shares.len(), self.shares.len()));
            self.splitter.split(roll, self.weight, &mut self.shares);
        }
        let (result, weight) = self.shares[self.path[self.depth].1];
        self.depth += 1;
        self.weight = weight;
        result
    }
}

impl<'a, S: Splitter> Replay<'a, S> {
    pub fn new(splitter: &'a mut S, budget: u64) -> Self {
        let weight = S::Weight::default();
        Self { splitter, shares: Vec::new(), path: Vec::new(), depth: 0, weight, calls_left: budget }
    }

    /// The weight of the branch followed so far.
    pub fn weight(&self) -> S::Weight {
        self.weight
    }

    /// Calls `play` once for each branch. `None` once the budget of calls is spent.
    pub fn each_branch(&mut self, weight: S::Weight, mut play: impl FnMut(&mut Self)) -> Option<()> {
        loop {
            self.calls_left = self.calls_left.checked_sub(1)?;
            (self.depth, self.weight) = (0, weight);
            play(self);
            if !self.advance() {
                return Some(());
            }
        }
    }

    fn advance(&mut self) -> bool {
        while let Some((start, followed)) = self.path.last_mut() {
            *followed += 1;
            if *followed < self.shares.len() {
                return true;
            }
            self.shares.truncate(*start);
            self.path.pop();
        }
        false
    }
}

/// All that a process noted, and the states in which it paused.
pub struct Walked<P: Process, Weight> {
    pub tally: Tally<P::Metric, Weight>,
    pub paused: BTreeMap<P::State, Weight>,
}

pub fn walk<P: Process, S: Splitter>(
    process: &P,
    splitter: &mut S,
    weight: S::Weight,
    budget: u64,
) -> Option<Walked<P, S::Weight>> {
    let mut replay = Replay::new(splitter, budget);
    let mut walked = Walked { tally: Tally::default(), paused: BTreeMap::new() };
    let mut log = Log::default();
    let mut frontier = BTreeMap::from([(process.start(), weight)]);
    while !frontier.is_empty() {
        for (state, weight) in std::mem::take(&mut frontier) {
            if S::is_negligible(weight) {
                continue;
            }
            replay.each_branch(weight, |dice| {
                match process.step(&state, dice, &mut log) {
                    Step::Next(next) => *frontier.entry(next).or_default() += dice.weight,
                    Step::Pause(last) => *walked.paused.entry(last).or_default() += dice.weight,
                    Step::Done => {}
                }
                for (metric, value) in log.0.drain(..) {
                    walked.tally.add(metric, value, dice.weight);
                }
            })?;
        }
    }
    Some(walked)
}
