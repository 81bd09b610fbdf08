use fearless_simd::Level;
use rand::{Rng, SeedableRng};
use rand_xoshiro::{SplitMix64, Xoshiro256PlusPlus};

use super::kernel::{LANES, Lanes};
use super::*;

fn levels() -> Vec<Level> {
    let mut levels = vec![Level::baseline(), Level::new()];
    #[cfg(target_arch = "x86_64")]
    levels
        .extend(Level::new().as_sse4_2().map(Level::Sse4_2).into_iter().chain(Level::new().as_avx2().map(Level::Avx2)));
    levels
}

/// The kernel's lanes, and `rand_xoshiro` generators in the same states.
fn lanes_and_twins(level: Level) -> (Lanes, Vec<Xoshiro256PlusPlus>) {
    let (mut seeds, mut same) = (SplitMix64::seed_from_u64(5), SplitMix64::seed_from_u64(5));
    (Lanes::new(level, || seeds.next_u64()), (0..LANES).map(|_| Xoshiro256PlusPlus::from_rng(&mut same)).collect())
}

#[test]
fn every_cpu_level_gives_the_words_of_rand_xoshiro() {
    for level in levels() {
        let (mut lanes, mut twins) = lanes_and_twins(level);
        let mut rows = [[0; LANES]; 10];
        lanes.fill(&mut rows, 3);
        for (index, word) in rows.as_flattened().iter().enumerate() {
            assert_eq!(*word, !twins[index % LANES].next_u64(), "{level:?}");
        }
    }
}

#[test]
fn every_cpu_level_counts_like_the_plain_loop() {
    for level in levels() {
        let (mut lanes, mut twins) = lanes_and_twins(level);
        for vectors in (0..20).chain([1_000, 1_003]) {
            let plain: u32 =
                twins.iter_mut().map(|twin| (0..vectors).map(|_| twin.next_u64().count_ones()).sum::<u32>()).sum();
            assert_eq!(lanes.heads(vectors), u64::from(plain), "{level:?}");
        }
    }
}

struct Pool(Roll);

impl Process for Pool {
    type State = ();
    type Metric = usize;

    fn start(&self) {}

    fn step(&self, (): &(), dice: &mut impl Dice, log: &mut Log<usize>) -> Step<()> {
        log.note(0, dice.roll(self.0));
        Step::Done
    }
}

fn pools() -> Vec<Pool> {
    let hits = (0..=7).flat_map(|need| {
        [(1, 7), (6, 7), (13, 4), (40, 7)].map(|(dice, save)| Roll::Hits { dice, die: Die::D6, need, save })
    });
    let sums = [(1, 6), (5, 6), (2, 3), (3, 5), (1, 1)].map(|(dice, sides)| Roll::Sum { dice, sides, reroll: 0 });
    // The sides, and the faces that are rolled again, count double and explode.
    let changed = [[8, 0, 0, 0], [6, 1, 0, 0], [6, 0, 6, 0], [6, 0, 0, 6], [10, 5, 9, 8], [6, 6, 2, 3], [4, 1, 0, 3]]
        .map(|[sides, reroll, double, explode]| Die { sides, reroll, double, explode });
    let successes = changed.into_iter().flat_map(|die| [7, 5].map(|save| Roll::Hits { dice: 5, die, need: 4, save }));
    let rerolled_sums = changed.map(|die| Roll::Sum { dice: 3, sides: die.sides.into(), reroll: die.reroll });
    hits.chain(sums).chain(successes).chain(rerolled_sums).map(Pool).collect()
}

#[test]
fn every_cpu_level_rolls_the_same_dice() {
    for pool in pools() {
        let results = levels().into_iter().map(|level| {
            let mut stream = Stream::at_level(level, 9, 2);
            let groups = [3, 10_001, 1_000_000].map(|trials| stream.play(&pool, trials).tally);
            let mut bulk = BulkDice::new(&mut stream);
            (groups, (0..3_000).map(|nth| bulk.bits(nth % 33, nth as i32 % 8)).collect::<Vec<_>>())
        });
        assert!(itertools::Itertools::all_equal(&mut results.into_iter()), "{:?}", pool.0);
    }
}

#[test]
fn all_kinds_of_dice_follow_the_exact_odds() {
    const TRIALS: u64 = 40_000;
    for pool in pools() {
        let mut stream = Stream::new(3, 0);
        let group = Counts::new(stream.play(&pool, TRIALS).tally);
        let small_groups =
            (0..TRIALS / 4).map(|_| Counts::new(stream.play(&pool, 4).tally)).reduce(Counts::merge).unwrap();
        let (mut table, mut from_table) = (RecordingDice::new(3), Counts::default());
        for _ in 0..TRIALS {
            from_table.tally.add(0, table.roll(pool.0), 1);
        }
        for rolled in [group, small_groups, from_table] {
            let odds = Odds { trials: TRIALS, rolled, exact: exact::solve(&pool).map(|walked| walked.tally) };
            for figure in odds.values(0).into_iter().map(|value| odds.is(0, value)) {
                assert!((figure.estimate - figure.best()).abs() <= 2.5 * figure.reach(), "{:?}: {figure:?}", pool.0);
            }
        }
    }
}

#[test]
fn a_billion_dice_show_no_bias() {
    let odds =
        Engine::new(1_000_000_000, 1, &Progress::default()).run(&Pool(Roll::Sum { dice: 1, sides: 6, reroll: 0 }));
    for face in 1..=6 {
        assert!((odds.is(0, face).estimate - 1.0 / 6.0).abs() < 5e-5);
    }
}

#[test]
fn intervals_cover_the_truth_95_times_in_100() {
    let (pool, progress) = (Pool(Roll::successes(6, 5, Die::D6)), Progress::default());
    let (mut chances, mut means) = (0, 0);
    for seed in 0..4_000 {
        let odds = Engine::new(5_000, seed, &progress).run(&pool);
        let covers = |figure: Figure, truth: f64| i32::from((figure.low..=figure.high).contains(&truth));
        chances += covers(odds.is(0, 0), 64.0 / 729.0);
        means += covers(odds.mean(0), 2.0);
    }
    assert!((3_750..3_850).contains(&chances) && (3_750..3_850).contains(&means), "{chances} {means}");
}

#[test]
fn wilson_matches_newcombes_published_example() {
    let figure = Figure::share(81, 263, None);
    assert!((figure.low - 0.2553).abs() < 5e-5 && (figure.high - 0.3662).abs() < 5e-5);
}

#[test]
fn bulk_dice_are_fair() {
    const TRIALS: usize = 64 * 2_000;
    let mut stream = Stream::new(5, 0);
    let mut bulk = BulkDice::new(&mut stream);
    let check = |successes: usize, chance: f64| {
        let figure = Figure::share(successes as u64, TRIALS as u64, None);
        assert!((figure.estimate - chance).abs() <= 2.5 * figure.reach(), "{figure:?} against {chance}");
    };
    for (need, dice) in itertools::iproduct!(1..=7, [0, 3, 11, 40]) {
        let miss = f64::from(need - 1) / 6.0;
        let hits: Vec<u8> = (0..TRIALS / 64).flat_map(|_| bulk.hits_each::<64>(dice, need)).collect();
        for (count, chance) in exact::binomial(dice, 1.0 - miss).into_iter().enumerate() {
            check(hits.iter().filter(|&&hits| usize::from(hits) == count).count(), chance);
        }
        let mut failures = vec![0; TRIALS];
        bulk.failures_each(dice as u16, need, &mut failures);
        for least in 0..=dice {
            check(failures.iter().filter(|&&failures| i32::from(failures) >= least).count(), miss.powi(least));
        }
    }
}

#[test]
fn single_dice_follow_the_exact_odds() {
    pools().iter().for_each(assert_die_by_die);
}

#[test]
fn passing_dice_are_counted_fairly() {
    let mut stream = Stream::new(5, 0);
    for (sides, reroll, need) in itertools::iproduct!([4, 6, 10], [0, 1, 4], [0, 2, 5, 9]) {
        let die = Die { sides, reroll, ..Die::D6 };
        let figure = Figure::share(stream.count_passing(100_000, die, need), 100_000, None);
        assert!((figure.estimate - die.chance(|face| face >= need)).abs() <= 2.5 * figure.reach(), "{die:?} {need}");
    }
}

#[test]
fn each_game_and_purpose_has_dice_of_its_own() {
    let streams = itertools::iproduct!(0..20, 0..20, 0..20);
    let mut first_words = streams.map(|(seed, game, purpose)| GameDice::new(seed, game, purpose).index(usize::MAX));
    assert!(itertools::Itertools::all_unique(&mut first_words));
}

#[test]
fn game_dice_are_pinned() {
    let mut dice = GameDice::new(1, 2, 3);
    assert_eq!([(); 8].map(|()| dice.d6()), [2, 6, 4, 6, 3, 5, 4, 2]);
}
