//! Every race against every other.

use indexmap::IndexSet;
use itertools::{Itertools, iproduct};
use rayon::prelude::*;

use super::allocation::RaceDice;
use super::pairing::Pairing;
use super::payoffs::PayoffTables;
use crate::chance::Engine;
use crate::error::Result;
use crate::game::strategy::contest::{Allocation, Contest, Hand, WIDEST_PRINTED_ATTACK};
use crate::rules::Rules;
use crate::rules::strategy::Strategy;
use crate::side::Side;
use crate::solver::{self, Equilibrium, Mix};

/// The games between all races. Both sides must have the same army, so that swapping them only changes the sign.
pub struct RoundRobin {
    /// Twins share their games, and so come out exactly equal.
    distinct: IndexSet<RaceDice>,
    /// For each race, its place in `distinct`.
    places: Vec<usize>,
    /// By the first side's place, then the second's, which is never the higher.
    games: Vec<Vec<Equilibrium<Allocation>>>,
}

impl RoundRobin {
    /// Every race spends `pool` if one is given, and otherwise as well as it can.
    pub fn play(tables: &PayoffTables, races: &[RaceDice], pool: Option<Allocation>, engine: Engine) -> Result<Self> {
        let mut distinct = IndexSet::new();
        let places = races.iter().map(|&race| distinct.insert_full(race).0).collect();
        let one_game = engine.split(distinct.len() * (distinct.len() + 1) / 2);
        let games_of = |first: usize| {
            let mut games: Vec<Equilibrium<Allocation>> = Vec::new();
            for second in 0..=first {
                let pairing = Pairing::new(tables, [distinct[first], distinct[second]]);
                games.push(match (pool, games.last()) {
                    (Some(pool), _) => Equilibrium::of_fixed_moves(&pairing, [pool, pool]),
                    (None, Some(last)) => solver::solve_from(&pairing, last.moves())?,
                    (None, None) => solver::solve(&pairing)?,
                });
                one_game.advance();
            }
            Ok(games)
        };
        let games = (0..distinct.len()).into_par_iter().map(games_of).collect::<Result<_>>()?;
        Ok(Self { distinct, places, games })
    }

    pub fn advantage(&self, race: usize, opponent: usize) -> f64 {
        let (own, other) = (self.places[race], self.places[opponent]);
        match own.cmp(&other) {
            std::cmp::Ordering::Greater => self.games[own][other].value,
            std::cmp::Ordering::Equal => 0.0,
            std::cmp::Ordering::Less => -self.games[other][own].value,
        }
    }

    /// Each race's mean advantage against each other race.
    pub fn standings(&self) -> Vec<f64> {
        let races = self.places.len();
        let total = |race: usize| (0..races).map(|opponent| self.advantage(race, opponent)).sum::<f64>();
        (0..races).map(|race| total(race) / (races - 1) as f64).collect()
    }

    /// The chance, in the average game, that Attack is won by more than the article covers.
    pub fn uncovered_attack(&self, rules: &Rules) -> f64 {
        let chance = |(&one, &other): (&usize, &usize)| {
            let (first, second) = (one.max(other), one.min(other));
            uncovered_attack(rules, [self.distinct[first], self.distinct[second]], &self.games[first][second].mixes)
        };
        let chances = self.places.iter().tuple_combinations().map(chance).collect_vec();
        chances.iter().sum::<f64>() / chances.len() as f64
    }
}

/// The chance that the first roll for Attack is won by more than the article covers.
pub fn uncovered_attack(rules: &Rules, races: [RaceDice; 2], mixes: &[Mix<Allocation>; 2]) -> f64 {
    const ATTACK: usize = Strategy::Attack as usize;
    let hands_of = |side: Side| {
        let hand =
            move |pool: &Allocation| Hand::new(rules, races[side].die, races[side].modifiers[ATTACK] + pool[ATTACK]);
        mixes[side].iter().map(move |(pool, weight)| (hand(pool), *weight))
    };
    let weighted_chance = |((own, own_weight), (other, other_weight)): ((Hand, f64), (Hand, f64))| {
        own_weight
            * other_weight
            * Contest { hands: [own, other] }.chance(|margin| margin.abs() > WIDEST_PRINTED_ATTACK)
    };
    iproduct!(hands_of(Side::First), hands_of(Side::Second)).map(weighted_chance).sum::<f64>().min(1.0)
}

/// The best standing less the worst.
pub fn spread(standings: &[f64]) -> f64 {
    standings.iter().minmax().into_option().map_or(0.0, |(low, high)| high - low)
}
