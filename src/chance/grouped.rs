//! The simulator's dice: every trial in one state rolls its own dice, all at once.
//!
//! No probability of a pool is ever looked up. Each die of each trial gets its own random bits; the trials are
//! only sorted into groups by what they have rolled so far, which is what lets one vector roll 512 of them.

use itertools::Itertools;

use super::dice::faces;
use super::die::Reading;
use super::walk::{Replay, Splitter, Walked, walk};
use super::{Dice, Die, Process, Roll, Stream};

impl Stream {
    /// Plays `trials` trials of a process.
    pub fn play<P: Process>(&mut self, process: &P, trials: u64) -> Walked<P, u64> {
        walk(process, &mut GroupedTrials::new(self), trials, u64::MAX)
            .expect("the simulator has no budget to run out of")
    }

    /// Plays a rule for `trials` trials. Returns each way that it went, with how many trials went that way.
    pub fn branches<T>(&mut self, trials: u64, mut rule: impl FnMut(&mut &mut dyn Dice) -> T) -> Vec<(T, u64)> {
        let mut branches = Vec::new();
        Replay::new(&mut GroupedTrials::new(self), u64::MAX).each_branch(trials, |dice| {
            let result = rule(&mut (dice as &mut dyn Dice));
            branches.push((result, dice.weight()));
        });
        branches
    }

    /// Throws `dice` dice, with their re-rolls, and counts those that end on `need` or more.
    pub fn count_passing(&mut self, dice: u64, die: Die, need: i32) -> u64 {
        let sides = u64::from(die.sides);
        let passing_faces = die.faces().filter(|&face| face >= need).count() as u64;
        let rerolled_faces = u64::from(die.reroll).min(sides);
        let rerolled = self.below(dice, rerolled_faces, sides);
        let kept_faces = sides - rerolled_faces;
        self.below(dice - rerolled, passing_faces, kept_faces) + self.below(rerolled, passing_faces, sides)
    }

    fn wounds(&mut self, dice: u64, need: i32, save: i32) -> u64 {
        let hits = self.below(dice, faces(need), 6);
        hits - self.below(hits, faces(save), 6)
    }

    /// Rolls `dice` dice with one side for each group, and adds each to the group that it lands on.
    fn scatter(&mut self, dice: u64, groups: &mut [u64]) {
        match groups {
            _ if dice == 0 => {}
            [only] => *only += dice,
            _ => {
                let sides = groups.len();
                let (low, high) = groups.split_at_mut(sides / 2);
                let lower = self.below(dice, low.len() as u64, sides as u64);
                self.scatter(lower, low);
                self.scatter(dice - lower, high);
            }
        }
    }

    /// Rolls `dice` dice, and tells `land` how many fell on each run of faces.
    fn scatter_runs(&mut self, dice: u64, runs: &[Run], land: &mut impl FnMut(Option<Reading>, u64)) {
        let width = |runs: &[Run]| runs.iter().map(|run| run.faces).sum::<u64>();
        match runs {
            _ if dice == 0 => {}
            [only] => land(only.reading, dice),
            _ => {
                // The cut nearest the middle needs the fewest random bits.
                let sides = width(runs);
                let cut = (1..runs.len()).min_by_key(|&cut| sides.abs_diff(2 * width(&runs[..cut]))).unwrap_or(1);
                let (low, high) = runs.split_at(cut);
                let lower = self.below(dice, width(low), sides);
                self.scatter_runs(lower, low, land);
                self.scatter_runs(dice - lower, high, land);
            }
        }
    }
}

/// Neighbouring faces of a die that all do the same, so that no random bits are spent on telling them apart.
struct Run {
    faces: u64,
    /// `None` for faces that are rolled again.
    reading: Option<Reading>,
}

fn runs(readings: impl Iterator<Item = Option<Reading>>) -> Vec<Run> {
    readings.dedup_with_count().map(|(faces, reading)| Run { faces: faces as u64, reading }).collect()
}

fn add_to_group(groups: &mut Vec<u64>, result: usize, trials: u64) {
    if groups.len() <= result {
        groups.resize(result + 1, 0);
    }
    groups[result] += trials;
}

struct GroupedTrials<'a> {
    stream: &'a mut Stream,
    /// The number of trials with each running result, from the least.
    groups: Vec<u64>,
}

impl<'a> GroupedTrials<'a> {
    fn new(stream: &'a mut Stream) -> Self {
        Self { stream, groups: Vec::new() }
    }

    fn roll_hits(&mut self, trials: u64, dice: usize, need: i32, save: i32) {
        self.groups.resize(dice + 1, 0);
        // A small group is quicker trial by trial, with its pool side by side in one word.
        if trials <= (dice * dice / 2) as u64 {
            for _ in 0..trials {
                self.groups[self.stream.wounds(dice as u64, need, save) as usize] += 1;
            }
            return;
        }
        self.groups[0] = trials;
        for rolled in 0..dice {
            // The top group goes first, so that no trial rolls the same die twice.
            for hits in (0..=rolled).rev() {
                if self.groups[hits] > 0 {
                    let scored = self.stream.wounds(self.groups[hits], need, save);
                    self.groups[hits] -= scored;
                    self.groups[hits + 1] += scored;
                }
            }
        }
    }

    /// The lowest `rerolled_faces` faces are rolled once more.
    fn roll_sum(&mut self, trials: u64, dice: usize, sides: usize, rerolled_faces: usize) {
        let rise = sides - 1;
        self.groups.resize(dice * rise + 1, 0);
        self.groups[0] = trials;
        for rolled in 0..dice {
            // The top group goes first, so that no trial rolls the same die twice.
            for sum in (0..=rolled * rise).rev() {
                let rolling = std::mem::take(&mut self.groups[sum]);
                if rolling == 0 {
                    continue;
                }
                let by_face = &mut self.groups[sum..=sum + rise];
                let rerolled = self.stream.below(rolling, rerolled_faces as u64, sides as u64);
                self.stream.scatter(rolling - rerolled, &mut by_face[rerolled_faces.min(sides)..]);
                self.stream.scatter(rerolled, by_face);
            }
        }
    }

    /// Each trial rolls a save for each of its successes.
    fn roll_saves(&mut self, save: i32) {
        if faces(save) == 0 {
            return;
        }
        for (successes, trials) in std::mem::take(&mut self.groups).into_iter().enumerate() {
            let mut unsaved = GroupedTrials::new(self.stream);
            unsaved.roll_hits(trials, successes, 1, save);
            for (result, trials) in unsaved.groups.into_iter().enumerate() {
                add_to_group(&mut self.groups, result, trials);
            }
        }
    }

    fn roll_successes(&mut self, trials: u64, dice: i32, need: i32, die: Die) {
        let first_throw = runs(die.faces().map(|face| (!die.is_rerolled(face)).then(|| die.read(face, need))));
        let second_throw = runs(die.faces().map(|face| Some(die.read(face, need))));
        self.groups.push(trials);
        for _ in 0..dice {
            // The trials that still have to throw this die, or one that it added, by their successes so far.
            let mut waiting = std::mem::take(&mut self.groups);
            let mut so_far = 0;
            while so_far < waiting.len() {
                let throwing = std::mem::take(&mut waiting[so_far]);
                let mut rerolled = 0;
                let mut stand = |reading: Reading, count: u64| {
                    let groups = if reading.explodes { &mut waiting } else { &mut self.groups };
                    add_to_group(groups, so_far + reading.successes, count);
                };
                self.stream.scatter_runs(throwing, &first_throw, &mut |reading, count| match reading {
                    Some(reading) => stand(reading, count),
                    None => rerolled += count,
                });
                self.stream.scatter_runs(rerolled, &second_throw, &mut |reading, count| {
                    stand(reading.expect("a second throw always stands"), count);
                });
                if waiting[so_far] == 0 {
                    so_far += 1;
                }
            }
        }
    }
}

impl Splitter for GroupedTrials<'_> {
    type Weight = u64;

    fn split(&mut self, roll: Roll, trials: u64, shares: &mut Vec<(i32, u64)>) {
        self.groups.clear();
        match roll {
            Roll::Hits { dice, die: Die::D6, need, save } => self.roll_hits(trials, dice as usize, need, save),
            Roll::Hits { dice, die, need, save } => {
                self.roll_successes(trials, dice, need, die);
                self.roll_saves(save);
            }
            Roll::Sum { dice, sides, reroll } => self.roll_sum(trials, dice as usize, sides as usize, reroll.into()),
        }
        shares.extend((roll.least()..).zip(self.groups.iter().copied()).filter(|share| share.1 > 0));
    }

    fn is_negligible(trials: u64) -> bool {
        trials == 0
    }
}
