//! Races against each other at equilibrium, and how the verdict moves with the prices.

use itertools::Itertools;
use rayon::prelude::*;

use super::allocation::{Allocation, Market};
use crate::chance::Stream;
use crate::error::{Error, Result};
use crate::rules::Rules;
use crate::rules::strategy::{PriceList, Priced};

/// Each race's advantage against each other. Both sides must have the same army, so that swapping them only changes
/// the sign; races with equal modifiers share their games, and so come out exactly equal.
pub fn advantages(market: &Market, races: &[Allocation]) -> Result<Vec<Vec<f64>>> {
    let distinct = races.iter().copied().unique().collect_vec();
    let pairs: Vec<(usize, usize)> = (0..distinct.len()).tuple_combinations().collect();
    let values: Vec<f64> =
        pairs.par_iter().map(|&(a, b)| Ok(market.solve([distinct[a], distinct[b]])?.value)).collect::<Result<_>>()?;
    let mut table = vec![vec![0.0; distinct.len()]; distinct.len()];
    for (&(a, b), value) in pairs.iter().zip(values) {
        (table[a][b], table[b][a]) = (value, -value);
    }
    let indices = races.iter().map(|race| distinct.iter().position(|known| known == race).unwrap_or(0)).collect_vec();
    Ok(indices.iter().map(|&a| indices.iter().map(|&b| table[a][b]).collect()).collect())
}

/// A race's mean advantage against each other race.
pub fn standings(advantages: &[Vec<f64>]) -> Vec<f64> {
    advantages.iter().map(|row| row.iter().sum::<f64>() / (row.len() - 1) as f64).collect()
}

/// The best standing less the worst.
pub fn spread(standings: &[f64]) -> f64 {
    standings.iter().minmax().into_option().map_or(0.0, |(low, high)| high - low)
}

/// A Latin hypercube: each price's range is cut into `count` strips, and each strip is drawn from once.
pub fn draw_prices(rules: &Rules, count: usize, stream: &mut Stream) -> Vec<PriceList> {
    let mut lists = vec![rules.stated_prices(); count];
    for (&priced, price) in rules.prices.iter() {
        let mut strips = (0..count).collect_vec();
        for (index, list) in lists.iter_mut().enumerate() {
            strips.swap(index, index + stream.index(count - index));
            *list = list.with(
                priced,
                price.low + (price.high - price.low) * (strips[index] as f64 + stream.fraction()) / count as f64,
            );
        }
    }
    lists
}

/// A result with one price at each end of its range and the others as stated.
pub struct Swing<T> {
    pub priced: Priced,
    pub prices: [f64; 2],
    pub results: [T; 2],
}

pub fn swings<T: Send>(rules: &Rules, measure: impl Fn(PriceList) -> Result<T> + Sync) -> Result<Vec<Swing<T>>> {
    let stated = rules.stated_prices();
    let open = rules
        .prices
        .iter()
        .filter(|(_, price)| price.low < price.high)
        .map(|(&priced, price)| (priced, [price.low, price.high]))
        .collect_vec();
    let swing = |(priced, prices): (Priced, [f64; 2])| {
        Ok(Swing {
            priced,
            prices,
            results: [measure(stated.with(priced, prices[0]))?, measure(stated.with(priced, prices[1]))?],
        })
    };
    open.into_par_iter().map(swing).collect()
}

/// The price, nearest to the stated one and within its range, at which `measure` changes sign.
pub fn flip(rules: &Rules, priced: Priced, measure: impl Fn(PriceList) -> Result<f64>) -> Result<Option<f64>> {
    const STEPS: i32 = 8;
    let (stated, price) = (rules.stated_prices(), &rules.prices[&priced]);
    let at_stated = measure(stated)?;
    let has_flipped = |value: f64| Ok::<_, Error>(measure(stated.with(priced, value))? * at_stated < -1e-12);
    let probes = itertools::iproduct!([price.low, price.high], 1..=STEPS)
        .map(|(end, step)| price.value + (end - price.value) * f64::from(step) / f64::from(STEPS));
    for probe in probes.sorted_by(|a, b| (a - price.value).abs().total_cmp(&(b - price.value).abs())) {
        if has_flipped(probe)? {
            let (mut same, mut flipped) = (price.value, probe);
            for _ in 0..24 {
                let middle = f64::midpoint(same, flipped);
                if has_flipped(middle)? { flipped = middle } else { same = middle }
            }
            return Ok(Some(flipped));
        }
    }
    Ok(None)
}
