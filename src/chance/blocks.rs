//! Trials played one by one in fixed blocks: on many threads, or apart, by workers that share no memory.

use std::collections::BTreeMap;
use std::ops::Range;
use std::sync::Mutex;
use std::sync::atomic::{AtomicU64, Ordering};

use rayon::prelude::*;
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use super::Engine;

/// Blocks are merged into at most this many parts, and then the parts into one. The number is fixed, so neither the
/// threads nor the workers can change the order of a sum, and memory does not grow with the trials.
const MOST_PARTS: u64 = 256;

/// What some trials measured. The default is the result of no trials.
pub trait Mergeable: Default + Send + Serialize + DeserializeOwned {
    /// Joins the result of the trials that follow these.
    fn merge(self, other: Self) -> Self;
}

/// The results of the parts that one worker played, to be sent on in any format that serde writes.
#[derive(Debug, Default, Serialize, Deserialize)]
pub struct PartialResults(BTreeMap<String, String>);

/// One party to a run that is played apart.
///
/// Every worker runs the same ask with its own `Workload`, throws the answer away and hands back its results. One more
/// run then gathers them, and gives the figures of an ordinary run. Calls of `Engine::sharing` are matched by their
/// order, so each party must run on one thread, and no call may depend on what an earlier one returned.
#[derive(Debug)]
pub struct Workload {
    /// `None` for the party that gathers.
    worker: Option<Worker>,
    calls: AtomicU64,
    results: Mutex<PartialResults>,
}

#[derive(Debug, Clone, Copy)]
struct Worker {
    index: u64,
    workers: u64,
}

#[cfg_attr(not(test), allow(dead_code, reason = "only a host with several workers plays a run apart"))]
impl Workload {
    /// The share of worker number `index`, from 0, among `workers`.
    pub fn of_worker(index: u64, workers: u64) -> Self {
        Self { worker: Some(Worker { index, workers: workers.max(1) }), ..Self::gathering([]) }
    }

    /// Uses what the workers played, and plays whatever is missing.
    pub fn gathering(results: impl IntoIterator<Item = PartialResults>) -> Self {
        let all = PartialResults(results.into_iter().flat_map(|results| results.0).collect());
        Self { worker: None, calls: AtomicU64::new(0), results: Mutex::new(all) }
    }

    pub fn into_results(self) -> PartialResults {
        self.results.into_inner().unwrap_or_else(|poisoned| poisoned.into_inner())
    }
}

impl Workload {
    /// The result of one part of one call: played here, read from a worker, or `None` if it is another worker's.
    fn result<T: Serialize + DeserializeOwned>(&self, call: u64, part: u64, play: impl FnOnce() -> T) -> Option<T> {
        let key = format!("{call}/{part}");
        let results = || self.results.lock().unwrap_or_else(|poisoned| poisoned.into_inner());
        match self.worker {
            None => {
                let handed_back = results().0.remove(&key);
                Some(handed_back.and_then(|json| serde_json::from_str(&json).ok()).unwrap_or_else(play))
            }
            Some(worker) if (call + part) % worker.workers == worker.index => {
                let result = play();
                results().0.extend(serde_json::to_string(&result).ok().map(|json| (key, json)));
                Some(result)
            }
            Some(_) => None,
        }
    }
}

/// Whole pieces of work that the parties to a run deal out among themselves, such as the cases of a sweep.
#[derive(Clone, Copy)]
pub struct Sharing<'a> {
    workload: &'a Workload,
    call: u64,
}

impl Sharing<'_> {
    /// The result of one piece: worked out here, or read from a worker. `None` if it is another worker's.
    pub fn piece<T: Serialize + DeserializeOwned>(self, index: u64, work: impl FnOnce() -> T) -> Option<T> {
        self.workload.result(self.call, index, work)
    }
}

impl<'a> Engine<'a> {
    /// Starts on some pieces of work, if this engine is one party to a run that is played apart.
    pub fn sharing(self) -> Option<Sharing<'a>> {
        // With more threads the calls come in no fixed order, so they cannot be matched, and all is played here.
        let workload = self.workload.filter(|_| rayon::current_num_threads() == 1)?;
        Some(Sharing { workload, call: workload.calls.fetch_add(1, Ordering::Relaxed) })
    }

    /// An engine that does all of its work here.
    pub fn unshared(self) -> Self {
        let mut engine = self;
        engine.workload = None;
        engine
    }

    /// Calls `play` with the trial numbers of each block of `size` trials, and merges the results in block order.
    pub fn play_blocks<T: Mergeable>(self, size: u64, play: impl Fn(Range<u64>) -> T + Sync) -> T {
        match self.played {
            Some((played, name)) => played.totals(name, || self.play_all_blocks(size, play)),
            None => self.play_all_blocks(size, play),
        }
    }

    fn play_all_blocks<T: Mergeable>(self, size: u64, play: impl Fn(Range<u64>) -> T + Sync) -> T {
        let blocks = self.trials.div_ceil(size);
        let parts = blocks.min(MOST_PARTS);
        let sharing = self.sharing();
        let result_of_part = |part: u64| {
            let mut unplayed = part * blocks / parts..(part + 1) * blocks / parts;
            let mut play_part = || {
                let mut merged = T::default();
                for block in unplayed.by_ref() {
                    merged = merged.merge(play(block * size..self.trials.min((block + 1) * size)));
                    self.portion(1.0 / blocks as f64).advance();
                }
                merged
            };
            let result = match sharing {
                Some(sharing) => sharing.piece(part, play_part).unwrap_or_default(),
                None => play_part(),
            };
            self.portion((unplayed.end - unplayed.start) as f64 / blocks as f64).advance();
            result
        };
        // Parts can differ widely in cost, so each is a job that an idle thread may take.
        let results: Vec<T> =
            (0..parts as usize).into_par_iter().with_max_len(1).map(|part| result_of_part(part as u64)).collect();
        results.into_iter().fold(T::default(), T::merge)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::chance::{GameDice, Progress};

    /// The sum is of floats, so it shows any change in the order of merging.
    #[derive(Debug, Default, PartialEq, Serialize, Deserialize)]
    struct Played {
        next_trial: u64,
        trials: u64,
        sum: f64,
    }

    impl Mergeable for Played {
        fn merge(self, other: Self) -> Self {
            assert!(other.trials == 0 || other.next_trial > self.next_trial, "blocks are merged in order");
            let next_trial = self.next_trial.max(other.next_trial);
            Self { next_trial, trials: self.trials + other.trials, sum: self.sum + other.sum }
        }
    }

    /// Two calls of different sizes, and the number of trials that were played here.
    fn ask(threads: usize, workload: Option<&Workload>) -> (Vec<Played>, u64) {
        let (progress, played) = (Progress::default(), AtomicU64::new(0));
        let engine = Engine::new(0, 7, &progress);
        let engine = workload.map_or(engine, |workload| engine.with_workload(workload));
        let block = |trials: Range<u64>| {
            played.fetch_add(trials.end - trials.start, Ordering::Relaxed);
            let sum = trials.clone().map(|trial| f64::from(GameDice::new(7, trial, 0).fraction()) / 3.0).sum();
            Played { next_trial: trials.end, trials: trials.end - trials.start, sum }
        };
        let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap();
        let results = pool
            .install(|| engine.each(&[10_001, 20], |engine, &trials| engine.with_trials(trials).play_blocks(7, block)));
        assert!(progress.fraction() > 0.999_999);
        (results, played.into_inner())
    }

    #[test]
    fn every_trial_is_played_once_on_any_number_of_threads() {
        let (results, played) = ask(1, None);
        assert_eq!((results[0].trials, results[1].trials, played), (10_001, 20, 10_021));
        assert_eq!(ask(5, None).0, results);
    }

    #[test]
    fn workers_that_share_only_text_give_the_same_figures() {
        let work = |index| {
            let workload = Workload::of_worker(index, 3);
            assert!((3_000..3_700).contains(&ask(1, Some(&workload)).1));
            serde_json::to_string(&workload.into_results()).unwrap()
        };
        let sent = [0, 1, 2].map(work);
        let gather = |sent: &[String]| {
            ask(1, Some(&Workload::gathering(sent.iter().map(|text| serde_json::from_str(text).unwrap()))))
        };
        assert_eq!(gather(&sent), (ask(2, None).0, 0));
        // The share of a worker that is lost is played by the one who gathers.
        assert_eq!(gather(&sent[1..]).0, ask(2, None).0);
    }
}
