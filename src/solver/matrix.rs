//! A matrix game as a linear program.

use itertools::Itertools;
use microlp::{ComparisonOp, OptimizationDirection, Problem};

use crate::error::{Error, Result};

/// The value, and the weights of the rows and of the columns.
pub fn solve(payoffs: &[Vec<f64>]) -> Result<(f64, [Vec<f64>; 2])> {
    if let Some((row, column)) = saddle(payoffs) {
        let only = |chosen: usize, moves: usize| (0..moves).map(|index| f64::from(u8::from(index == chosen))).collect();
        return Ok((payoffs[row][column], [only(row, payoffs.len()), only(column, payoffs[0].len())]));
    }
    // Rescaled to [1, 2], no variable is free; microlp fails on the raw form of smooth games.
    let (&low, &high) = payoffs.iter().flatten().minmax().into_option().expect("each side has a move");
    let mut problem = Problem::new(OptimizationDirection::Maximize);
    let columns = payoffs[0].iter().map(|_| problem.add_var(1.0, (0.0, f64::INFINITY))).collect_vec();
    for row in payoffs {
        let terms =
            columns.iter().copied().zip(row.iter().map(|payoff| 1.0 + (payoff - low) / (high - low))).collect_vec();
        problem.add_constraint(&terms[..], ComparisonOp::Le, 1.0);
    }
    let solved = problem.solve().ok().and_then(|outcome| outcome.into_solution().ok());
    let weights = solved.and_then(|solution| {
        Some([solution.duals()?.to_vec(), columns.iter().map(|&column| solution.var_value(column)).collect()])
    });
    let [rows, columns] =
        weights.ok_or_else(|| Error::failed("the linear program for an equilibrium failed"))?.map(normalise);
    let value = payoffs
        .iter()
        .zip(&rows)
        .map(|(row, weight)| weight * row.iter().zip(&columns).map(|(payoff, share)| payoff * share).sum::<f64>())
        .sum();
    Ok((value, [rows, columns]))
}

/// A payoff that is the least of its row and the greatest of its column. Most of the small games have one.
fn saddle(payoffs: &[Vec<f64>]) -> Option<(usize, usize)> {
    itertools::iproduct!(0..payoffs.len(), 0..payoffs[0].len()).find(|&(row, column)| {
        let payoff = payoffs[row][column];
        payoffs[row].iter().all(|&other| other >= payoff - 1e-12)
            && payoffs.iter().all(|other| other[column] <= payoff + 1e-12)
    })
}

fn normalise(mut weights: Vec<f64>) -> Vec<f64> {
    weights.iter_mut().filter(|weight| **weight < 1e-10).for_each(|weight| *weight = 0.0);
    let total: f64 = weights.iter().sum();
    weights.into_iter().map(|weight| weight / total).collect()
}
