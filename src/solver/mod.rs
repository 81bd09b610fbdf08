//! Zero-sum games, solved by double oracle. Knows no Warmaster.
//!
//! Each side keeps a short list of moves. The game between the lists is solved as a linear program, each side adds its
//! best reply to the other's mix, and this repeats until neither can gain.

mod matrix;

use crate::error::{Error, Result};

/// Moves with their weights.
pub type Mix<Move> = Vec<(Move, f64)>;

pub trait Game {
    type Move: Clone + PartialEq;

    /// Any move of a side, to start from.
    fn opening(&self, side: usize) -> Self::Move;

    /// What the first side gains and the second loses.
    fn payoff(&self, first: &Self::Move, second: &Self::Move) -> f64;

    /// A side's best move against the other's mix, and what it gains for that side.
    fn best_reply(&self, side: usize, against: &Mix<Self::Move>) -> (Self::Move, f64);
}

#[derive(Debug, Clone)]
pub struct Equilibrium<Move> {
    pub value: f64,
    /// Heaviest first.
    pub mixes: [Mix<Move>; 2],
    /// What the two sides together could gain by knowing the other's mix.
    pub exploitability: f64,
}

const TOLERANCE: f64 = 1e-9;
const MOST_ROUNDS: usize = 1_000;

pub fn solve<G: Game>(game: &G) -> Result<Equilibrium<G::Move>> {
    let mut moves = [vec![game.opening(0)], vec![game.opening(1)]];
    for _ in 0..MOST_ROUNDS {
        let payoffs: Vec<Vec<f64>> =
            moves[0].iter().map(|first| moves[1].iter().map(|second| game.payoff(first, second)).collect()).collect();
        let (value, weights) = matrix::solve(&payoffs)?;
        let mut mixes = [0, 1].map(|side| {
            moves[side]
                .iter()
                .cloned()
                .zip(weights[side].iter().copied())
                .filter(|pair| pair.1 > 0.0)
                .collect::<Mix<_>>()
        });
        let replies = [0, 1].map(|side| game.best_reply(side, &mixes[1 - side]));
        let exploitability = (replies[0].1 + replies[1].1).max(0.0);
        let mut has_grown = false;
        for (side, (reply, gain)) in replies.into_iter().enumerate() {
            if gain > [value, -value][side] + TOLERANCE && !moves[side].contains(&reply) {
                moves[side].push(reply);
                has_grown = true;
            }
        }
        if !has_grown {
            mixes.iter_mut().for_each(|mix| mix.sort_by(|a, b| b.1.total_cmp(&a.1)));
            return Ok(Equilibrium { value: if value.abs() < TOLERANCE { 0.0 } else { value }, mixes, exploitability });
        }
    }
    Err(Error::failed(format!("no equilibrium was found in {MOST_ROUNDS} rounds; try a smaller pool")))
}

/// A game small enough to write out: the first side picks a row, the second a column.
pub struct Table(pub Vec<Vec<f64>>);

impl Game for Table {
    type Move = usize;

    fn opening(&self, _: usize) -> usize {
        0
    }

    fn payoff(&self, &row: &usize, &column: &usize) -> f64 {
        self.0[row][column]
    }

    fn best_reply(&self, side: usize, against: &Mix<usize>) -> (usize, f64) {
        let gain = |own: usize| {
            against
                .iter()
                .map(|&(other, weight)| weight * if side == 0 { self.0[own][other] } else { -self.0[other][own] })
                .sum()
        };
        let moves = 0..if side == 0 { self.0.len() } else { self.0[0].len() };
        moves
            .map(|own| (own, gain(own)))
            .fold((0, f64::NEG_INFINITY), |best, next| if next.1 > best.1 { next } else { best })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn toy_games_have_their_known_values() {
        let games = [
            (vec![vec![0.0, -1.0, 1.0], vec![1.0, 0.0, -1.0], vec![-1.0, 1.0, 0.0]], 0.0),
            // Odd or even, from Ferguson's Game Theory: 1/12 to the first player.
            (vec![vec![-2.0, 3.0], vec![3.0, -4.0]], 1.0 / 12.0),
            (vec![vec![4.0, 1.0, -3.0], vec![3.0, 2.0, 5.0], vec![0.0, 1.0, 6.0]], 2.0),
            (vec![vec![7.0; 3]; 2], 7.0),
        ];
        for (payoffs, value) in games {
            let found = solve(&Table(payoffs)).unwrap();
            assert!((found.value - value).abs() < 1e-9 && found.exploitability < 1e-9, "{found:?}");
        }
    }

    #[test]
    fn a_diagonal_game_mixes_by_the_reciprocals() {
        let payoffs = (0..4)
            .map(|row| (0..4).map(|column| if row == column { f64::from(row + 1) } else { 0.0 }).collect())
            .collect();
        let found = solve(&Table(payoffs)).unwrap();
        assert!((found.value - 12.0 / 25.0).abs() < 1e-9);
        assert!(
            found
                .mixes
                .iter()
                .flatten()
                .all(|&(choice, weight)| (weight - 12.0 / 25.0 / (choice + 1) as f64).abs() < 1e-9)
        );
    }
}
