//! Trials a second on one thread, through the public API, and the generator's raw speed to set them against.

use criterion::{Criterion, Throughput, criterion_group, criterion_main};
use fearless_simd::{Level, dispatch, prelude::*};
use warodds::{Ask, Experiment, Rules};

#[allow(dead_code, reason = "only the generator is measured here")]
#[path = "../src/chance/kernel.rs"]
mod kernel;

fn questions(criterion: &mut Criterion) {
    let chaos = |question| Ask::new(question).arg("race", "chaos").arg("opponent", "empire");
    let mirror = || Ask::new("battle").arg("race", "any").arg("opponent", "mirror");
    let pool = "2,1,1,2,1,2,1";
    let fight = Ask::new("fight").arg("charger", "empire:knights").arg("defender", "empire:halberdiers");
    let workloads = [
        ("contest", chaos("contest"), "", 200_000_000),
        ("contest, success on 5+", chaos("contest"), "strategy.success = 5", 200_000_000),
        ("contest, 40 dice", chaos("contest"), "strategy.base_dice = 37", 20_000_000),
        ("contest, changed die", chaos("contest"), "strategy.die = { reroll = 1, explode = 6 }", 50_000_000),
        ("length", Ask::new("length"), "", 100_000_000),
        ("length, tally to 30", Ask::new("length"), "length.target = 30", 100_000_000),
        ("reserves", Ask::new("reserves").arg("units", 6), "", 20_000_000),
        ("pregame", chaos("pregame").arg("pool", pool).arg("opponent_pool", pool), "", 4_000_000),
        ("fight", fight, "", 20_000_000),
        ("battle", mirror().arg("role", "alternate"), "", 260),
        ("battle, generated", mirror().arg("scenario", "generator").arg("terrain", "varied"), "", 260),
    ];
    let mut group = criterion.benchmark_group("trials");
    for (name, ask, house_rules, trials) in workloads {
        let rules = Rules::standard().with_toml(house_rules).expect("the house rules are valid");
        let experiment = Experiment::new().ask(ask).rules(rules).trials(trials).threads(1);
        group.sample_size(10).throughput(Throughput::Elements(trials));
        group.bench_function(name, |bencher| bencher.iter(|| experiment.run().expect("the ask is valid")));
    }
}

#[inline(always)]
fn fold_words<S: Simd>(simd: S, lanes: &kernel::Lanes, vectors: u64) -> u64 {
    let mut folded = S::u64s::splat(simd, 0);
    for lane in (0..kernel::LANES).step_by(kernel::Generator::<S>::WIDTH) {
        let mut generator = kernel::Generator::load(simd, &lanes.state, lane);
        for _ in 0..vectors {
            folded ^= generator.words();
        }
    }
    folded.reduce_sum()
}

fn generator(criterion: &mut Criterion) {
    const VECTORS: u64 = 1 << 16;
    let mut seeds = 1..;
    let lanes = kernel::Lanes::new(Level::new(), || seeds.next().unwrap_or_default());
    criterion.benchmark_group("bits").throughput(Throughput::Elements(VECTORS * kernel::VECTOR_BITS)).bench_function(
        "generator alone",
        |bencher| {
            bencher.iter(|| dispatch!(Level::new(), simd => fold_words(simd, std::hint::black_box(&lanes), VECTORS)))
        },
    );
}

criterion_group!(benches, questions, generator);
criterion_main!(benches);
