//! A matrix game that grows by a row or a column at a time, solved as a linear program.

use itertools::Itertools;
use microlp::{ComparisonOp, OptimizationDirection, Problem};

use super::simplex::Tableau;
use crate::error::{Error, Result};

/// A solution is accepted if neither side could gain more than this share of the largest payoff.
const ACCURACY: f64 = 1e-9;

pub struct Solution {
    pub value: f64,
    /// Of the rows and of the columns.
    pub weights: [Vec<f64>; 2],
}

pub struct Matrix {
    /// By row, then column.
    payoffs: Vec<Vec<f64>>,
    /// No payoff is further from zero than this.
    largest: f64,
    /// The solved tableau, unless there is none yet or rounding has spoilt it.
    tableau: Option<Tableau>,
}

impl Matrix {
    pub fn new(payoffs: Vec<Vec<f64>>, largest: f64) -> Self {
        Self { payoffs, largest: largest.max(f64::MIN_POSITIVE), tableau: None }
    }

    /// From 1 to 3, as the linear program needs positive payoffs.
    fn scaled(&self, row: usize, column: usize) -> f64 {
        2.0 + self.payoffs[row][column] / self.largest
    }

    pub fn add_row(&mut self, payoffs: Vec<f64>) {
        let row = self.payoffs.len();
        self.payoffs.push(payoffs);
        self.tableau = self.tableau.take().and_then(|mut tableau| {
            tableau.add_row(|column| self.scaled(row, column));
            tableau.optimise().map(|()| tableau)
        });
    }

    pub fn add_column(&mut self, payoffs: impl Iterator<Item = f64>) {
        let column = self.payoffs[0].len();
        self.payoffs.iter_mut().zip(payoffs).for_each(|(row, payoff)| row.push(payoff));
        self.tableau = self.tableau.take().and_then(|mut tableau| {
            tableau.add_column(|row| self.scaled(row, column));
            tableau.optimise().map(|()| tableau)
        });
    }

    /// Tries the quickest way first, and checks each answer against the payoffs themselves.
    pub fn solve(&mut self) -> Result<Solution> {
        if let Some(solution) = self.read_tableau() {
            return Ok(solution);
        }
        self.tableau = self.fresh_tableau();
        if let Some(solution) = self.read_tableau() {
            return Ok(solution);
        }
        self.tableau = None;
        self.solve_by_general_solver()
    }

    fn fresh_tableau(&self) -> Option<Tableau> {
        let mut tableau = Tableau::default();
        // No payoffs are asked for while there are no rows.
        (0..self.payoffs[0].len()).for_each(|_| tableau.add_column(|_| 0.0));
        (0..self.payoffs.len()).for_each(|row| tableau.add_row(|column| self.scaled(row, column)));
        tableau.optimise().map(|()| tableau)
    }

    fn read_tableau(&self) -> Option<Solution> {
        let (solution, gap) = self.evaluate(self.tableau.as_ref()?.weights());
        (gap <= ACCURACY * self.largest).then_some(solution)
    }

    /// The solution with these weights, and what the two sides could gain by leaving it.
    fn evaluate(&self, weights: [Vec<f64>; 2]) -> (Solution, f64) {
        let [rows, columns] = weights.map(normalise);
        let (mut value, mut best_row) = (0.0, f64::NEG_INFINITY);
        let mut by_column = vec![0.0; columns.len()];
        for (payoffs, &weight) in self.payoffs.iter().zip(&rows) {
            let mean: f64 = payoffs.iter().zip(&columns).map(|(payoff, share)| payoff * share).sum();
            value += weight * mean;
            best_row = best_row.max(mean);
            by_column.iter_mut().zip(payoffs).for_each(|(sum, payoff)| *sum += weight * payoff);
        }
        let best_column = by_column.into_iter().fold(f64::INFINITY, f64::min);
        let gap = if value.is_finite() { best_row - best_column } else { f64::INFINITY };
        (Solution { value, weights: [rows, columns] }, gap)
    }

    fn solve_by_general_solver(&self) -> Result<Solution> {
        let mut problem = Problem::new(OptimizationDirection::Maximize);
        let columns = self.payoffs[0].iter().map(|_| problem.add_var(1.0, (0.0, f64::INFINITY))).collect_vec();
        for row in 0..self.payoffs.len() {
            let terms = columns.iter().enumerate().map(|(index, &column)| (column, self.scaled(row, index)));
            problem.add_constraint(&terms.collect_vec()[..], ComparisonOp::Le, 1.0);
        }
        let solved = problem.solve().ok().and_then(|outcome| outcome.into_solution().ok());
        let weights = solved.and_then(|solution| {
            Some([solution.duals()?.to_vec(), columns.iter().map(|&column| solution.var_value(column)).collect()])
        });
        Ok(self.evaluate(weights.ok_or_else(|| Error::failed("the linear program for an equilibrium failed"))?).0)
    }
}

fn normalise(mut weights: Vec<f64>) -> Vec<f64> {
    weights.iter_mut().filter(|weight| **weight < 1e-10).for_each(|weight| *weight = 0.0);
    let total: f64 = weights.iter().sum();
    weights.iter_mut().for_each(|weight| *weight /= total);
    weights
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::chance::GameDice;

    #[test]
    fn a_growing_tableau_agrees_with_the_general_solver() {
        // With three different payoffs nearly every pivot is a tie.
        for (game, different_payoffs) in itertools::iproduct!(0..10, [3, 1_000]) {
            let mut dice = GameDice::new(1, game, 0);
            let mut payoff = || 2.0 * dice.index(different_payoffs) as f64 / different_payoffs as f64 - 1.0;
            let mut matrix = Matrix::new(vec![vec![payoff()]], 1.0);
            matrix.solve().unwrap();
            for size in 1..20 {
                matrix.add_row((0..size).map(|_| payoff()).collect());
                matrix.add_column((0..=size).map(|_| payoff()));
                let (grown, general) = (matrix.read_tableau().unwrap(), matrix.solve_by_general_solver().unwrap());
                assert!((grown.value - general.value).abs() < 1e-8, "game {game}, size {size}");
            }
        }
    }
}
