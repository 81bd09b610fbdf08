//! How a result moves with the prices.

use itertools::Itertools;

use crate::chance::{Engine, Stream};
use crate::error::Result;
use crate::rules::Rules;
use crate::rules::strategy::{PriceList, Priced};

/// A Latin hypercube: each price's range is cut into `count` strips, and each strip is drawn from once.
pub fn draw_prices(rules: &Rules, count: usize, stream: &mut Stream) -> Vec<PriceList> {
    let mut lists = vec![rules.stated_prices(); count];
    for (&priced, price) in rules.prices.iter() {
        let mut strips = (0..count).collect_vec();
        for (index, list) in lists.iter_mut().enumerate() {
            strips.swap(index, index + stream.index(count - index));
            let strips_along = strips[index] as f64 + stream.fraction();
            *list = list.with(priced, price.low + (price.high - price.low) * strips_along / count as f64);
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

impl<T> Swing<T> {
    pub fn map<Part>(&self, part: impl Fn(&T) -> Part) -> Swing<Part> {
        Swing { priced: self.priced, prices: self.prices, results: self.results.each_ref().map(part) }
    }
}

/// One swing for each price that has a range.
pub fn swings<T: Send>(
    rules: &Rules,
    engine: Engine,
    measure: impl Fn(PriceList) -> Result<T> + Sync,
) -> Result<Vec<Swing<T>>> {
    let stated = rules.stated_prices();
    let open = rules.prices.iter().filter(|(_, price)| price.low < price.high).collect_vec();
    let swing = |engine: Engine, &(&priced, price): &(&Priced, &crate::rules::strategy::Price)| {
        let result_at = |value: f64| measure(stated.with(priced, value)).inspect(|_| engine.split(2).advance());
        Ok(Swing { priced, prices: [price.low, price.high], results: [result_at(price.low)?, result_at(price.high)?] })
    };
    engine.each(&open, swing).into_iter().collect()
}

/// The price, nearest to the stated one and within its range, at which `measure` changes sign.
pub fn flip(
    rules: &Rules,
    priced: Priced,
    engine: Engine,
    mut measure: impl FnMut(PriceList) -> Result<f64>,
) -> Result<Option<f64>> {
    const PROBES_EACH_WAY: usize = 8;
    const USUAL_STEPS: usize = 2 * PROBES_EACH_WAY + 6;
    let (stated, price) = (rules.stated_prices(), &rules.prices[&priced]);
    let at_stated = measure(stated)?;
    let mut bar = engine.in_steps(USUAL_STEPS);
    let mut point_at = |price: f64| {
        bar.advance();
        measure(stated.with(priced, price)).map(|result| Point { price, result })
    };
    let towards = |(end, step): (f64, usize)| price.value + (end - price.value) * step as f64 / PROBES_EACH_WAY as f64;
    let distance = |value: &f64| (value - price.value).abs();
    let probes = itertools::iproduct!([price.low, price.high], 1..=PROBES_EACH_WAY).map(towards);
    // Below the stated price and above it, the furthest point that has not flipped.
    let mut unflipped = [Point { price: price.value, result: at_stated }; 2];
    for probe in probes.sorted_by(|a, b| distance(a).total_cmp(&distance(b))) {
        let (point, direction) = (point_at(probe)?, usize::from(probe > price.value));
        if point.result * at_stated < -1e-12 {
            return crossing(unflipped[direction], point, point_at).map(Some);
        }
        unflipped[direction] = point;
    }
    Ok(None)
}

#[derive(Clone, Copy)]
struct Point {
    price: f64,
    result: f64,
}

/// The price between two points at which the result is 0, by the Illinois method. Results are nearly straight in a
/// price, so it takes only a few steps.
fn crossing(mut older: Point, mut newer: Point, mut point_at: impl FnMut(f64) -> Result<Point>) -> Result<f64> {
    const MOST_STEPS: usize = 40;
    for _ in 0..MOST_STEPS {
        if newer.result.abs() < 1e-6 {
            break;
        }
        let next = point_at(newer.price - newer.result * (newer.price - older.price) / (newer.result - older.result))?;
        if next.result * newer.result < 0.0 {
            older = newer;
        } else {
            // Without this, one end can stay put while the other creeps up on the answer.
            older.result /= 2.0;
        }
        newer = next;
    }
    Ok(newer.price)
}
