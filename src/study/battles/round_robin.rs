//! Every pair of races in battle, with the racial modifiers and without them.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::{BATTLES_A_BLOCK, Samples, Series};
use crate::chance::{Engine, Figure, Mergeable};

/// Two races, by their places in the table, and their battles.
pub struct Pairing {
    pub races: [usize; 2],
    pub with_modifiers: Series,
    pub without_modifiers: Series,
}

/// What the modifiers add to the first race's results, battle by battle on shared dice.
#[derive(Debug, Clone, Copy, Default, Serialize, Deserialize)]
pub struct Gain {
    pub lead: Samples,
    pub score: Samples,
}

#[derive(Default, Serialize, Deserialize)]
pub struct Gains(BTreeMap<usize, Gain>);

impl Mergeable for Gains {
    fn merge(mut self, other: Self) -> Self {
        for (pairing, more) in other.0 {
            let gain = self.0.entry(pairing).or_default();
            gain.lead.join(more.lead);
            gain.score.join(more.score);
        }
        self
    }
}

/// Plays the engine's trials for each pairing, both ways.
pub fn play(pairings: &[Pairing], engine: Engine) -> Gains {
    let trials = engine.trials;
    engine.with_trials(trials * pairings.len() as u64).play_blocks(BATTLES_A_BLOCK, |numbers| {
        let mut gains = Gains::default();
        for number in numbers {
            let index = (number / trials) as usize;
            let both = [&pairings[index].with_modifiers, &pairings[index].without_modifiers];
            let [with, without] = both.map(|series| series.play(engine.seed, number, false).outcome);
            let gain = gains.0.entry(index).or_default();
            gain.lead.add(with.lead - without.lead);
            gain.score.add(with.score() - without.score());
        }
        gains
    })
}

impl Gains {
    /// A race's mean gain over its opponents. The pairings have dice of their own, so their errors are independent.
    pub fn standing(&self, pairings: &[Pairing], race: usize, measure: fn(&Gain) -> Samples) -> Figure {
        let (mut sum, mut variance, mut opponents, mut battles) = (0.0, 0.0, 0.0, 0);
        for (&index, gain) in &self.0 {
            let Some(place) = pairings[index].races.iter().position(|&other| other == race) else { continue };
            let mean = measure(gain).mean();
            sum += if place == 0 { mean.estimate } else { -mean.estimate };
            variance += mean.variance() / mean.trials as f64;
            opponents += 1.0;
            battles += mean.trials;
        }
        Figure::with_error(sum / opponents, variance.sqrt() / opponents, battles)
    }
}
