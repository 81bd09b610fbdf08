//! Rolls the procedure. A block rolls its game lengths, contests and consequences as a crowd, which leaves heaps of
//! trials with the same ledger. Only the dice that tell those apart are then rolled trial by trial: the losses that no
//! consequence asked about, the arrivals, and the contests that touch no army.

use fearless_simd::{Level, dispatch};

use super::Pregame;
use super::heap::{Desk, Flat, Heap};
use super::ledger::Field;
use super::opening::Opening;
use super::sums::{BINS_A_DRAW, Sums};
use crate::chance::{BulkDice, Counts, Engine, Odds, Stream};
use crate::game::strategy::length::TURNS;
use crate::rules::strategy::Strategy;

const BLOCK: u64 = 1 << 23;

impl Pregame {
    pub fn bin_width(&self) -> f64 {
        f64::from(self.setting.rules.victory.minor) / BINS_A_DRAW
    }

    pub fn simulate(&self, engine: Engine) -> Odds<usize> {
        let rolled = match self.setting.armies.iter().map(|army| army.pieces.len()).max() {
            Some(0..=32) => self.roll::<1>(engine),
            Some(33..=64) => self.roll::<2>(engine),
            Some(65..=128) => self.roll::<4>(engine),
            _ => self.roll::<8>(engine),
        };
        Odds { trials: engine.trials, rolled, exact: None }
    }

    fn roll<const W: usize>(&self, engine: Engine) -> Counts<usize> {
        let field = Field::<W>::new(&self.setting, self.setting.rules.stated_prices());
        let (opening, flats) = (Opening::merged(self), [0, 1].map(|attacker| self.flats(&field, attacker)));
        engine.roll_blocks(BLOCK, |stream: &mut Stream, trials| {
            let (mut tray, mut sums) = (BulkDice::new(stream), Sums::new());
            for (turns, trials) in tray.stream.play(&*self.setting.rules.length, trials).tally.bins(TURNS) {
                let mut desk = Desk::new(turns);
                for (verdicts, trials) in tray.stream.play(&opening, trials).paused {
                    let (attacker, flats) = (verdicts.attacker, &flats[usize::from(verdicts.attacker)]);
                    sums.count(attacker, turns, trials);
                    let plan = field.plan(&verdicts);
                    for ((ledger, parts), trials) in
                        tray.stream.branches(trials, |dice| field.play(attacker, &plan, dice))
                    {
                        (1..7).for_each(|index| sums.by_strategy[index].add_many(parts[index], trials));
                        let later_parts = parts[1..].iter().sum();
                        let heap = Heap { pregame: self, field: &field, flats, attacker, turns, ledger, later_parts };
                        // The vector levels bring the popcount and bit-scan instructions with them.
                        dispatch!(Level::new(), _simd => heap.play(trials, &mut tray, &mut desk, &mut sums));
                    }
                }
            }
            sums.into_counts(&flats, trials)
        })
    }

    /// For each flat strategy, what every margin is worth and which effects it brings.
    fn flats<const W: usize>(&self, field: &Field<W>, attacker: u8) -> Vec<Flat> {
        let flat = |strategy: Strategy| {
            let contest = self.contests[strategy as usize];
            let outcomes =
                (-contest.dice[1]..=contest.dice[0]).map(|margin| field.flat_outcome(strategy, margin, attacker));
            Flat { strategy: strategy as usize, contest, outcomes: outcomes.collect() }
        };
        Strategy::ALL.into_iter().filter(|&strategy| self.setting.is_flat(strategy)).map(flat).collect()
    }
}
