//! Tallies of what trials noted, and the figures read from them.

use std::collections::BTreeMap;
use std::ops::AddAssign;

use super::Figure;

/// For each gauge, the weight of each value noted.
#[derive(Debug, Default, Clone, PartialEq)]
pub struct Tally<Weight>(Vec<BTreeMap<i32, Weight>>);

impl<Weight: Copy + Default + AddAssign> Tally<Weight> {
    pub fn add(&mut self, gauge: usize, value: i32, weight: Weight) {
        if self.0.len() <= gauge {
            self.0.resize_with(gauge + 1, BTreeMap::new);
        }
        *self.0[gauge].entry(value).or_default() += weight;
    }

    pub fn bins(&self, gauge: usize) -> impl Iterator<Item = (i32, Weight)> + '_ {
        self.0.get(gauge).into_iter().flatten().map(|(&value, &weight)| (value, weight))
    }
}

/// Running sums of a quantity that is not a whole number.
#[derive(Debug, Default, Clone, Copy)]
pub struct Moments {
    pub sum: f64,
    pub squares: f64,
}

impl Moments {
    #[inline(always)]
    pub fn add(&mut self, value: f64) {
        self.sum += value;
        self.squares += value * value;
    }

    pub fn add_many(&mut self, value: f64, trials: u64) {
        self.sum += value * trials as f64;
        self.squares += value * value * trials as f64;
    }
}

impl AddAssign for Moments {
    fn add_assign(&mut self, other: Self) {
        self.sum += other.sum;
        self.squares += other.squares;
    }
}

/// What the simulator counted. All of it is integers, so the order of merging cannot change a bit.
#[derive(Debug, Default, Clone, PartialEq)]
pub struct Counts {
    pub tally: Tally<u64>,
    /// For each gauge: the trials, and their sum and sum of squares in fixed point.
    amounts: BTreeMap<usize, (u64, i128, i128)>,
}

const FIXED_POINT: f64 = (1u64 << 24) as f64;

impl Counts {
    pub fn new(tally: Tally<u64>) -> Self {
        Self { tally, amounts: BTreeMap::new() }
    }

    pub fn add_amount(&mut self, gauge: usize, trials: u64, moments: Moments) {
        let fixed = |value: f64| (value * FIXED_POINT).round() as i128;
        self.add_fixed(gauge, (trials, fixed(moments.sum), fixed(moments.squares)));
    }

    fn add_fixed(&mut self, gauge: usize, (trials, sum, squares): (u64, i128, i128)) {
        let entry = self.amounts.entry(gauge).or_default();
        *entry = (entry.0 + trials, entry.1.saturating_add(sum), entry.2.saturating_add(squares));
    }

    pub(super) fn merge(mut self, other: Self) -> Self {
        for gauge in 0..other.tally.0.len() {
            other.tally.bins(gauge).for_each(|(value, count)| self.tally.add(gauge, value, count));
        }
        other.amounts.into_iter().for_each(|(gauge, amount)| self.add_fixed(gauge, amount));
        self
    }
}

/// Both engines' results for one process.
pub struct Odds {
    pub trials: u64,
    pub rolled: Counts,
    pub exact: Option<Tally<f64>>,
}

impl Odds {
    /// The chance that a trial notes a value that passes `test`.
    pub fn chance(&self, gauge: usize, test: impl Fn(i32) -> bool) -> Figure {
        let successes = self.rolled.tally.bins(gauge).filter(|bin| test(bin.0)).map(|bin| bin.1).sum();
        let exact = self.exact.as_ref().map(|exact| {
            let weigh =
                |wanted| exact.bins(gauge).filter(|bin| test(bin.0) == wanted).fold(0.0, |sum, bin| sum + bin.1);
            // Rounding must neither spoil a certainty nor make one.
            match (weigh(true), weigh(false)) {
                (passes, 0.0) if passes > 1.0 - 1e-10 => 1.0,
                (passes, _) => passes.min(1f64.next_down()),
            }
        });
        Figure::share(successes, self.trials, exact)
    }

    pub fn is(&self, gauge: usize, value: impl Into<i32>) -> Figure {
        let value = value.into();
        self.chance(gauge, |noted| noted == value)
    }

    /// The mean over the trials that noted this gauge, and not as `i32::MAX`, which stands for "never".
    pub fn mean(&self, gauge: usize) -> Figure {
        self.mean_of(gauge, f64::from)
    }

    pub fn mean_of(&self, gauge: usize, worth: impl Fn(i32) -> f64) -> Figure {
        let (mut trials, mut sum, mut squares) = (0, 0.0, 0.0);
        for (value, count) in self.rolled.tally.bins(gauge).filter(|bin| bin.0 < i32::MAX) {
            trials += count;
            sum += worth(value) * count as f64;
            squares += worth(value) * worth(value) * count as f64;
        }
        let exact = self.exact.as_ref().map(|exact| {
            let finite = exact.bins(gauge).filter(|bin| bin.0 < i32::MAX);
            let (total, mass) = finite.fold((0.0, 0.0), |(t, m), (v, p)| (t + worth(v) * p, m + p));
            if mass > 0.0 { total / mass + 0.0 } else { 0.0 }
        });
        Figure::mean(sum, squares, trials, exact)
    }

    /// The mean of a quantity that was summed as `Moments`.
    pub fn amount(&self, gauge: usize, exact: Option<f64>) -> Figure {
        let (trials, sum, squares) = self.rolled.amounts.get(&gauge).copied().unwrap_or_default();
        Figure::mean(sum as f64 / FIXED_POINT, squares as f64 / FIXED_POINT, trials, exact)
    }

    /// Every value that either engine met, in order.
    pub fn values(&self, gauge: usize) -> Vec<i32> {
        let exact = self.exact.iter().flat_map(|exact| exact.bins(gauge).map(|bin| bin.0));
        let mut values: Vec<i32> = self.rolled.tally.bins(gauge).map(|bin| bin.0).chain(exact).collect();
        values.sort_unstable();
        values.dedup();
        values
    }
}
