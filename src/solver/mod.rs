//! Zero-sum games, solved by double oracle. Knows no Warmaster.
//!
//! Each side keeps a short list of moves. The game between the lists is solved as a linear program, each side adds its
//! best reply to the other's mix, and this repeats until neither can gain.

mod matrix;
mod simplex;

use crate::error::{Error, Result};
use crate::side::Side;
use matrix::Matrix;

/// Moves with their weights.
pub type Mix<Move> = Vec<(Move, f64)>;

pub trait Game {
    type Move: Clone + PartialEq;

    /// Any move that both sides have, to start from.
    fn opening(&self) -> Self::Move;

    /// No payoff is further from zero than this.
    fn largest_payoff(&self) -> f64;

    /// What the first side gains and the second loses.
    fn payoff(&self, first: &Self::Move, second: &Self::Move) -> f64;

    /// A side's best move against the other's mix, and what it gains for that side.
    fn best_reply(&self, side: Side, against: &Mix<Self::Move>) -> (Self::Move, f64);
}

#[derive(Debug, Clone)]
pub struct Equilibrium<Move> {
    pub value: f64,
    /// Heaviest first.
    pub mixes: [Mix<Move>; 2],
    /// What the two sides together could gain by knowing the other's mix.
    pub exploitability: f64,
}

impl<Move: Clone> Equilibrium<Move> {
    /// The result when neither side has a choice.
    pub fn of_fixed_moves(game: &impl Game<Move = Move>, moves: [Move; 2]) -> Self {
        Self {
            value: game.payoff(&moves[0], &moves[1]),
            mixes: moves.map(|only| vec![(only, 1.0)]),
            exploitability: 0.0,
        }
    }

    /// The moves that each side plays.
    pub fn moves(&self) -> [Vec<Move>; 2] {
        self.mixes.each_ref().map(|mix| mix.iter().map(|(played, _)| played.clone()).collect())
    }
}

const TOLERANCE: f64 = 1e-9;
const MOST_ROUNDS: usize = 2_000;

pub fn solve<G: Game>(game: &G) -> Result<Equilibrium<G::Move>> {
    solve_from(game, [vec![game.opening()], vec![game.opening()]])
}

/// Starts from some moves of each side. Those of a similar game's equilibrium save most of the rounds.
pub fn solve_from<G: Game>(game: &G, mut moves: [Vec<G::Move>; 2]) -> Result<Equilibrium<G::Move>> {
    let row = |first: &G::Move, seconds: &[G::Move]| seconds.iter().map(|second| game.payoff(first, second)).collect();
    let payoffs = moves[Side::First].iter().map(|first| row(first, &moves[Side::Second])).collect();
    let mut matrix = Matrix::new(payoffs, game.largest_payoff());
    for _ in 0..MOST_ROUNDS {
        let solution = matrix.solve()?;
        let mut mixes = Side::BOTH.map(|side| {
            let weighted = moves[side].iter().cloned().zip(solution.weights[side].iter().copied());
            weighted.filter(|&(_, weight)| weight > 0.0).collect::<Mix<_>>()
        });
        let mut exploitability = 0.0;
        let mut has_grown = false;
        for side in Side::BOTH {
            let (reply, gain) = game.best_reply(side, &mixes[side.other()]);
            exploitability += gain;
            if gain > f64::from(side.sign()) * solution.value + TOLERANCE && !moves[side].contains(&reply) {
                match side {
                    Side::First => matrix.add_row(row(&reply, &moves[Side::Second])),
                    Side::Second => {
                        matrix.add_column(moves[Side::First].iter().map(|first| game.payoff(first, &reply)))
                    }
                }
                moves[side].push(reply);
                has_grown = true;
            }
        }
        if !has_grown {
            mixes.iter_mut().for_each(|mix| mix.sort_by(|a, b| b.1.total_cmp(&a.1)));
            let value = if solution.value.abs() < TOLERANCE { 0.0 } else { solution.value };
            return Ok(Equilibrium { value, mixes, exploitability: f64::max(exploitability, 0.0) });
        }
    }
    Err(Error::failed(format!("no equilibrium was found in {MOST_ROUNDS} rounds; try a smaller pool")))
}

/// A game small enough to write out: the first side picks a row, the second a column.
pub struct Table(pub Vec<Vec<f64>>);

impl Game for Table {
    type Move = usize;

    fn opening(&self) -> usize {
        0
    }

    fn largest_payoff(&self) -> f64 {
        self.0.iter().flatten().fold(0.0, |largest, payoff| payoff.abs().max(largest))
    }

    fn payoff(&self, &row: &usize, &column: &usize) -> f64 {
        self.0[row][column]
    }

    fn best_reply(&self, side: Side, against: &Mix<usize>) -> (usize, f64) {
        let gain = |own: usize| {
            against
                .iter()
                .map(|&(other, weight)| {
                    weight * if side == Side::First { self.0[own][other] } else { -self.0[other][own] }
                })
                .sum()
        };
        let moves = 0..if side == Side::First { self.0.len() } else { self.0[0].len() };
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
