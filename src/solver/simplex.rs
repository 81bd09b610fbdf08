//! The simplex method on a dense tableau that can grow.
//!
//! A double oracle solves a long series of small programs, each one row or column larger than the last. A general
//! solver spends its time setting each one up; here a new move costs a few pivots from the last solution.
//!
//! The program is the second side's: maximise the sum of the column weights, while no row pays more than 1. All payoffs
//! must be positive.

use fearless_simd::{Level, dispatch};

/// Smaller numbers are rounding errors.
const ZERO: f64 = 1e-11;
/// Pivoting on anything smaller would blow those errors up.
const LEAST_PIVOT: f64 = 1e-8;

#[derive(Clone, Copy)]
enum Variable {
    /// The weight of one of the game's columns.
    Weight(usize),
    /// How much less than 1 one of the game's rows pays.
    Slack(usize),
}

/// `variable` is `value`, less each entry times the free variable above it.
struct Line {
    variable: Variable,
    value: f64,
    entries: Vec<f64>,
}

#[derive(Default)]
pub struct Tableau {
    lines: Vec<Line>,
    /// The variables that are held at zero.
    free: Vec<Variable>,
    /// What the objective would lose for each unit of a free variable.
    costs: Vec<f64>,
}

impl Tableau {
    /// Adds a row of the game, given its payoff against each column.
    pub fn add_row(&mut self, payoffs: impl Fn(usize) -> f64) {
        let own_entry =
            |variable: &Variable| if let Variable::Weight(column) = *variable { payoffs(column) } else { 0.0 };
        let mut entries: Vec<f64> = self.free.iter().map(own_entry).collect();
        let mut value = 1.0;
        for line in &self.lines {
            if let Variable::Weight(column) = line.variable {
                let payoff = payoffs(column);
                value -= payoff * line.value;
                entries.iter_mut().zip(&line.entries).for_each(|(entry, other)| *entry -= payoff * other);
            }
        }
        self.lines.push(Line { variable: Variable::Slack(self.lines.len()), value, entries });
    }

    /// Adds a column of the game, given its payoff against each row.
    pub fn add_column(&mut self, payoffs: impl Fn(usize) -> f64) {
        let slack_payoff = |variable: Variable| if let Variable::Slack(row) = variable { payoffs(row) } else { 0.0 };
        let by_free: Vec<f64> = self.free.iter().copied().map(slack_payoff).collect();
        let weigh = |entries: &[f64]| entries.iter().zip(&by_free).map(|(entry, payoff)| entry * payoff).sum::<f64>();
        for line in &mut self.lines {
            line.entries.push(slack_payoff(line.variable) + weigh(&line.entries));
        }
        self.costs.push(weigh(&self.costs) - 1.0);
        self.free.push(Variable::Weight(self.free.len()));
    }

    /// Pivots to the best solution, which may follow new rows or new columns but not both. `None` if it gets stuck.
    pub fn optimise(&mut self) -> Option<()> {
        // Wider vectors only do more entries at once, so every CPU gives the same bits.
        dispatch!(Level::new(), _simd => self.pivot_to_best())
    }

    #[inline(always)]
    fn pivot_to_best(&mut self) -> Option<()> {
        for _ in 0..20 * (self.lines.len() + self.free.len()) {
            if let Some(line) = self.line_to_mend() {
                // This is the dual simplex step, which mends a row that pays too much.
                let sizes = self.lines[line].entries.iter().map(|entry| -entry);
                self.pivot(line, least_ratio(self.costs.iter().copied().zip(sizes))?);
            } else if let Some(place) = self.variable_to_raise() {
                self.pivot(least_ratio(self.lines.iter().map(|line| (line.value, line.entries[place])))?, place);
            } else {
                return Some(());
            }
        }
        None
    }

    /// Of the lines whose value is negative, the one that is furthest out for its length.
    #[inline(always)]
    fn line_to_mend(&self) -> Option<usize> {
        let broken = self.lines.iter().enumerate().filter(|(_, line)| line.value < -ZERO);
        steepest(broken.map(|(index, line)| (index, line.value, squared_length(&line.entries))))
    }

    /// Of the free variables that would improve the objective, the one that does so fastest.
    #[inline(always)]
    fn variable_to_raise(&self) -> Option<usize> {
        if self.costs.iter().all(|&cost| cost >= -ZERO) {
            return None;
        }
        let mut squared_lengths = vec![0.0; self.free.len()];
        for line in &self.lines {
            squared_lengths.iter_mut().zip(&line.entries).for_each(|(sum, entry)| *sum += entry * entry);
        }
        let all = self.costs.iter().zip(squared_lengths).enumerate();
        steepest(all.filter(|(_, (cost, _))| **cost < -ZERO).map(|(place, (&cost, length))| (place, cost, length)))
    }

    /// Swaps the variable of a line with the free variable at `place`.
    #[inline(always)]
    fn pivot(&mut self, index: usize, place: usize) {
        let mut entries = std::mem::take(&mut self.lines[index].entries);
        let inverse = 1.0 / std::mem::replace(&mut entries[place], 1.0);
        entries.iter_mut().for_each(|entry| *entry *= inverse);
        let value = self.lines[index].value * inverse;
        for (_, line) in self.lines.iter_mut().enumerate().filter(|&(other, _)| other != index) {
            line.value -= eliminate(&mut line.entries, &entries, place) * value;
        }
        eliminate(&mut self.costs, &entries, place);
        let variable = std::mem::replace(&mut self.free[place], self.lines[index].variable);
        self.lines[index] = Line { variable, value, entries };
    }

    /// Of the rows and of the columns, not yet scaled to add up to 1.
    pub fn weights(&self) -> [Vec<f64>; 2] {
        let mut rows = vec![0.0; self.lines.len()];
        for (variable, &cost) in self.free.iter().zip(&self.costs) {
            if let Variable::Slack(row) = *variable {
                rows[row] = cost;
            }
        }
        let mut columns = vec![0.0; self.free.len()];
        for line in &self.lines {
            if let Variable::Weight(column) = line.variable {
                columns[column] = line.value;
            }
        }
        [rows, columns]
    }
}

/// Rewrites `entries` in terms of the variable that has just become free at `place`. Returns the entry that was there.
#[inline(always)]
fn eliminate(entries: &mut [f64], pivot_line: &[f64], place: usize) -> f64 {
    let factor = std::mem::take(&mut entries[place]);
    if factor != 0.0 {
        entries.iter_mut().zip(pivot_line).for_each(|(entry, pivot_entry)| *entry -= factor * pivot_entry);
    }
    factor
}

/// The steepest-edge rule, among candidates that are each an index, a slope and the squared length of an edge. It takes
/// far fewer pivots than the largest slope alone.
fn steepest(candidates: impl Iterator<Item = (usize, f64, f64)>) -> Option<usize> {
    let scored = candidates.map(|(index, slope, squared_length)| (index, slope * slope / (1.0 + squared_length)));
    scored.max_by(|a, b| a.1.total_cmp(&b.1)).map(|(index, _)| index)
}

/// Four running sums let the compiler use vector instructions.
#[inline(always)]
fn squared_length(entries: &[f64]) -> f64 {
    let mut sums = [0.0; 4];
    let (fours, rest) = entries.as_chunks::<4>();
    for four in fours {
        sums.iter_mut().zip(four).for_each(|(sum, entry)| *sum += entry * entry);
    }
    sums.iter().sum::<f64>() + rest.iter().map(|entry| entry * entry).sum::<f64>()
}

/// Among pairs of an amount and a pivot, the least amount for its pivot. Near ties go to the largest pivot, which is
/// Harris's rule, and keeps games with many equal payoffs accurate.
fn least_ratio(pairs: impl Iterator<Item = (f64, f64)> + Clone) -> Option<usize> {
    let usable = pairs.enumerate().filter(|&(_, (_, pivot))| pivot > LEAST_PIVOT);
    let bound = usable.clone().map(|(_, (amount, pivot))| (amount.max(0.0) + ZERO / 10.0) / pivot).reduce(f64::min)?;
    let near_least = usable.filter(|&(_, (amount, pivot))| amount <= bound * pivot);
    near_least.map(|(index, (_, pivot))| (index, pivot)).max_by(|a, b| a.1.total_cmp(&b.1)).map(|(index, _)| index)
}
