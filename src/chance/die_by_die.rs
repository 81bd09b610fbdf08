//! A test for every process: played with single dice, it must agree with the exact engine.

use std::collections::BTreeMap;

use super::{GameDice, Log, Process, Step, Tally, exact};

const TRIALS: u64 = 20_000;

/// Checks the chance of each value of each metric, and of each state in which the process pauses.
#[track_caller]
pub fn assert_die_by_die<P: Process>(process: &P) {
    let exact = exact::solve(process).expect("the process is small enough for the exact engine");
    let mut rolled = Tally::<P::Metric, u64>::default();
    let mut paused = BTreeMap::<P::State, u64>::new();
    for trial in 0..TRIALS {
        let mut dice = GameDice::new(1, trial, 0);
        let mut log = Log::default();
        let mut step = Step::Next(process.start());
        while let Step::Next(state) = step {
            step = process.step(&state, &mut dice, &mut log);
        }
        if let Step::Pause(state) = step {
            *paused.entry(state).or_default() += 1;
        }
        log.notes().for_each(|(metric, value)| rolled.add(metric, value, 1));
    }

    let mut checked = 0;
    for (number, metric) in exact.tally.metrics().chain(rolled.metrics()).enumerate() {
        let name = format!("metric number {number} of {}", std::any::type_name::<P::Metric>());
        checked += compare(&name, &exact.tally.bins(metric).collect(), &rolled.bins(metric).collect());
    }
    checked += compare("the paused states", &exact.paused, &paused);
    assert!(checked > 0, "the process measured nothing");
}

/// Compares each outcome alone, and together with all below it, which shows a small shift in a wide distribution.
#[track_caller]
fn compare<Outcome: Ord>(name: &str, exact: &BTreeMap<Outcome, f64>, rolled: &BTreeMap<Outcome, u64>) -> usize {
    assert!(rolled.keys().all(|outcome| exact.contains_key(outcome)), "{name}: an impossible outcome was rolled");
    let (mut chance_so_far, mut count_so_far) = (0.0, 0);
    for (place, (outcome, &chance)) in exact.iter().enumerate() {
        let count = rolled.get(outcome).copied().unwrap_or(0);
        chance_so_far += chance;
        count_so_far += count;
        for (chance, count) in [(chance, count), (chance_so_far, count_so_far)] {
            let expected = chance * TRIALS as f64;
            // Five standard errors, and a little more for outcomes too rare to be normal.
            let allowed = 5.0 * (expected * (1.0 - chance).max(0.0)).sqrt() + 3.0;
            let is_near = (count as f64 - expected).abs() <= allowed;
            assert!(is_near, "{name}, outcome number {place}: rolled {count} times, not about {expected:.1}");
        }
    }
    exact.len()
}
