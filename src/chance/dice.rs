//! What a rule is written against: dice to ask, and a log to note results in.

use super::Die;

/// A whole pool of dice. Rules ask for pools, so that the engines branch once a pool and not once a die.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Roll {
    /// The successes of dice that need `need` or more, less those that a d6 then saves on `save` or more.
    Hits { dice: i32, die: Die, need: i32, save: i32 },
    /// A die that shows `reroll` or less is rolled once more.
    Sum { dice: i32, sides: i32, reroll: u8 },
}

impl Roll {
    /// With no save.
    pub fn successes(dice: i32, need: i32, die: Die) -> Self {
        Self::Hits { dice, die, need, save: UNREACHABLE }
    }

    /// The result from which the engines count: no successes, or a 1 on every die.
    pub(super) fn least(self) -> i32 {
        match self {
            Self::Hits { .. } => 0,
            Self::Sum { dice, .. } => dice,
        }
    }
}

/// A need or a save that no die reaches.
pub const UNREACHABLE: i32 = 7;

/// How many of a d6's faces are `need` or more.
pub fn faces(need: i32) -> u64 {
    (UNREACHABLE - need).clamp(0, 6) as u64
}

/// The chance that a d6 shows `need` or more.
pub fn chance_of(need: i32) -> f64 {
    faces(need) as f64 / 6.0
}

pub trait Dice {
    fn roll(&mut self, roll: Roll) -> i32;

    fn wounds(&mut self, dice: i32, need: i32, save: i32) -> i32 {
        if dice <= 0 { 0 } else { self.roll(Roll::Hits { dice, die: Die::D6, need, save }) }
    }

    fn hits(&mut self, dice: i32, need: i32) -> i32 {
        self.wounds(dice, need, UNREACHABLE)
    }

    fn passes(&mut self, need: i32) -> bool {
        self.hits(1, need) == 1
    }

    fn total(&mut self, dice: i32, sides: i32) -> i32 {
        if dice <= 0 { 0 } else { self.roll(Roll::Sum { dice, sides, reroll: 0 }) }
    }

    fn sum(&mut self, dice: i32) -> i32 {
        self.total(dice, 6)
    }

    fn d6(&mut self) -> i32 {
        self.sum(1)
    }

    /// Like `hits`, for a die that house rules can change.
    fn successes(&mut self, dice: i32, need: i32, die: Die) -> i32 {
        if dice <= 0 { 0 } else { self.roll(Roll::successes(dice, need, die)) }
    }

    /// Like `sum`, for a die that house rules can change.
    fn sum_of(&mut self, dice: i32, die: Die) -> i32 {
        if dice <= 0 { 0 } else { self.roll(Roll::Sum { dice, sides: die.sides.into(), reroll: die.reroll }) }
    }
}

impl Dice for &mut dyn Dice {
    fn roll(&mut self, roll: Roll) -> i32 {
        (**self).roll(roll)
    }
}

/// Names something that a process measures. Each process has its own enum, so another's cannot be used by mistake.
pub trait Metric: Copy + Ord + Send + Sync {}

impl<T: Copy + Ord + Send + Sync> Metric for T {}

/// What one step of one trial measured. A trial notes each metric once at most.
#[derive(Debug)]
pub struct Log<M>(pub(super) Vec<(M, i32)>);

impl<M> Default for Log<M> {
    fn default() -> Self {
        Self(Vec::new())
    }
}

impl<M: Metric> Log<M> {
    pub fn note(&mut self, metric: M, value: impl Into<i32>) {
        self.0.push((metric, value.into()));
    }

    pub fn get(&self, metric: M) -> Option<i32> {
        self.notes().find(|note| note.0 == metric).map(|note| note.1)
    }

    pub fn notes(&self) -> impl Iterator<Item = (M, i32)> {
        self.0.iter().copied()
    }
}

pub enum Step<State> {
    Next(State),
    /// The trial stops here, and its state is handed back for other code to play on.
    Pause(State),
    Done,
}

impl<State> Step<State> {
    /// For a process that plays another within it.
    pub fn map<Outer>(self, wrap: impl FnOnce(State) -> Outer) -> Step<Outer> {
        match self {
            Self::Next(state) => Step::Next(wrap(state)),
            Self::Pause(state) => Step::Pause(wrap(state)),
            Self::Done => Step::Done,
        }
    }
}

/// A rule as short, pure steps. Trials in equal states are played together, so keep the state small.
pub trait Process: Sync {
    type State: Ord;
    type Metric: Metric;

    fn start(&self) -> Self::State;

    fn step(&self, state: &Self::State, dice: &mut impl Dice, log: &mut Log<Self::Metric>) -> Step<Self::State>;
}

/// Dice that give the listed results in order: a worked example as a test.
#[cfg(test)]
pub struct Scripted(std::collections::VecDeque<i32>, pub Vec<Roll>);

#[cfg(test)]
impl Scripted {
    pub fn new(results: &[i32]) -> Self {
        Self(results.iter().copied().collect(), Vec::new())
    }

    /// Plays a whole trial, which must use up the script.
    pub fn play<P: Process>(&mut self, process: &P) -> Log<P::Metric> {
        let (mut state, mut log) = (process.start(), Log::default());
        while let Step::Next(next) = process.step(&state, self, &mut log) {
            state = next;
        }
        assert!(self.0.is_empty(), "unused results: {:?}", self.0);
        log
    }
}

#[cfg(test)]
impl Dice for Scripted {
    fn roll(&mut self, roll: Roll) -> i32 {
        self.1.push(roll);
        self.0.pop_front().unwrap_or_else(|| panic!("the script has no result for {roll:?}"))
    }
}
