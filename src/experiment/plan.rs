//! Checks every case of every ask, and only then runs them all in parallel.

use itertools::Itertools;
use rayon::prelude::*;
use rayon::{ThreadPool, ThreadPoolBuilder};

use super::sweep::{self, Sweep};
use super::{Ask, DEFAULT_SEED, DEFAULT_TRIALS, Effort, Experiment, ask, manifest, quote};
use crate::answer::{Answer, words};
use crate::chance::{Engine, Progress, trials_for_precision};
use crate::error::{Error, Result, ensure};
use crate::input::{Files, numbers};
use crate::limits;
use crate::questions::{self, Context, Entry, Job};
use crate::report::{Assumptions, Case, Cases, Report, Section};
use crate::rules::Rules;

pub struct Plan<'a> {
    experiment: &'a Experiment,
    pool: ThreadPool,
    trials: u64,
    asks: Vec<PlannedAsk<'a>>,
    manifest: serde_json::Value,
}

struct PlannedAsk<'a> {
    ask: &'a Ask,
    entry: &'static Entry,
    command_line: String,
    keys: Vec<String>,
    /// The cases, their answers still blank, each with the job that fills it in.
    jobs: Vec<(Case, Job)>,
    /// For each of the question's rulings, the values that any case used.
    rulings: Vec<Vec<String>>,
    skipped: Vec<String>,
}

impl Experiment {
    pub(crate) fn plan(&self) -> Result<Plan<'_>> {
        ensure!(!self.asks.is_empty(), "there is nothing to ask; add an [[ask]] with a `question`");
        ensure!(
            self.asks.len() <= 200 && self.variants.len() <= 20,
            "an experiment is limited to 200 asks and 20 variants"
        );
        ensure!(
            self.variants.iter().map(|variant| &variant.0).all_unique(),
            "two variants have the same name; rename one"
        );
        let trials = match self.effort {
            Effort::Trials(trials) => trials as f64,
            Effort::Precision(precision) => {
                trials_for_precision(numbers::precision(&precision.to_string()).map_err(Error::refused)?)
            }
        };
        ensure!(
            (1.0..=limits::TRIALS as f64).contains(&trials),
            "that takes {trials:e} trials; the least is 1 and the limit is 10^13"
        );
        ensure!(
            self.threads.is_none_or(|threads| (1..=limits::THREADS).contains(&threads)),
            "give from 1 thread to the limit of {}",
            limits::THREADS
        );
        // A thread that waits for a block steals whole cases meanwhile, which nests them on its stack.
        let pool = ThreadPoolBuilder::new()
            .num_threads(self.threads.unwrap_or(0))
            .stack_size(16 << 20)
            .build()
            .map_err(Error::failed)?;
        let files = Files::new(self.folder.clone(), self.carried.clone());
        let mut room = limits::CASES;
        let plan_one = |ask| pool.install(|| self.plan_ask(ask, &files, &mut room)).map_err(|error| ask.blame(error));
        let asks: Vec<_> = self.asks.iter().map(plan_one).try_collect()?;
        let commands = asks.iter().map(|planned| planned.command_line.clone());
        let manifest = manifest::write(self, trials as u64, commands, files.into_contents())?;
        Ok(Plan { experiment: self, pool, trials: trials as u64, asks, manifest })
    }

    fn rule_sets(&self) -> Vec<&Rules> {
        if self.variants.is_empty() {
            vec![&self.rules]
        } else {
            self.variants.iter().map(|variant| &variant.1).collect()
        }
    }

    fn plan_ask<'a>(&self, ask: &'a Ask, files: &Files, room: &mut usize) -> Result<PlannedAsk<'a>> {
        let entry = questions::find(&ask.question)?;
        let definition = (entry.command)();
        let rule_sets = self.rule_sets();
        let sweeps: Vec<_> = ask
            .sweeps
            .iter()
            .map(|(key, values)| Sweep::parse(key, values, &definition, rule_sets[0]))
            .try_collect()?;
        ensure!(
            sweeps.iter().map(|sweep| &sweep.key).all_unique(),
            "a key is in the sweep twice; put all its values in one list"
        );
        let points = sweeps.iter().try_fold(1usize, |points, sweep| points.checked_mul(sweep.values.len()));
        let points = points.filter(|&points| points <= *room).ok_or_else(|| Error::refused(sweep::too_many()))?;
        *room -= points - 1;

        let prepare = |index: usize| {
            let (variant, point) = (index / points, index % points);
            let values = values_at(&sweeps, point);
            let swept = |is_rule| sweeps.iter().zip(&values).filter(move |(sweep, _)| sweep.is_rule == is_rule);
            let prepared = || {
                let settings = swept(true).map(|(sweep, value)| (sweep.key.as_str(), value.as_str())).collect_vec();
                let rules = if settings.is_empty() {
                    rule_sets[variant].clone()
                } else {
                    rule_sets[variant].set_all(settings)?
                };
                let mut arguments = ask.arguments.clone();
                arguments.extend(swept(false).map(|(sweep, value)| (sweep.key.clone(), vec![value.clone()])));
                let job = (entry.prepare)(&ask::parse(&definition, &arguments)?, &Context { rules: &rules, files })?;
                Ok((job, entry.rulings.iter().map(|name| rules.ruling(name)).collect_vec()))
            };
            match prepared() {
                Ok((job, rulings)) => Ok(((Case { variant, point, values, answer: Answer::default() }, job), rulings)),
                Err(error) => Err((error, values)),
            }
        };
        let (mut jobs, mut skipped, mut rulings) = (Vec::new(), Vec::new(), vec![Vec::new(); entry.rulings.len()]);
        for prepared in
            (0..points * rule_sets.len()).into_par_iter().map(prepare).collect::<Vec<Result<_, (Error, _)>>>()
        {
            match prepared {
                Ok((job, used)) => {
                    jobs.push(job);
                    rulings
                        .iter_mut()
                        .zip(used)
                        .filter(|(seen, value)| !seen.contains(value))
                        .for_each(|(seen, value)| seen.push(value));
                }
                Err((error, values)) if error.is_forbidden() && sweeps.iter().any(|sweep| sweep.is_all) => {
                    skipped.push((error, values))
                }
                Err((error, values)) => return Err(at_point(error, &sweeps, &values, !jobs.is_empty())),
            }
        }
        if jobs.first().is_none_or(|(case, _)| case.variant > 0) {
            return Err(skipped.swap_remove(0).0);
        }
        Ok(PlannedAsk {
            ask,
            entry,
            jobs,
            rulings,
            command_line: self.command_line(ask, &definition),
            keys: sweeps.into_iter().map(|sweep| sweep.key).collect(),
            skipped: skipped.into_iter().map(|(_, values)| values.join(" / ")).unique().collect(),
        })
    }

    /// The command that gives the same figures. Flags that change no figure are left out.
    fn command_line(&self, ask: &Ask, definition: &clap::Command) -> String {
        if let Some(recorded) = &ask.command_line {
            return recorded.clone();
        }
        let mut words = Vec::new();
        if self.command.is_none() {
            let (positional, flags) = ask::words(definition, &ask.arguments).unwrap_or_default();
            words.extend(positional.into_iter().chain(flags.concat()));
            words.extend(ask.sweeps.iter().flat_map(|(key, values)| ["--sweep".into(), format!("{key}={values}")]));
        }
        let as_settings = || {
            self.rules
                .changes_from(&Rules::standard())
                .into_iter()
                .flat_map(|change| ["--set".into(), change])
                .collect()
        };
        words.extend(self.rule_flags.clone().or_else(|| self.command.is_none().then(as_settings)).unwrap_or_default());
        match self.effort {
            Effort::Trials(DEFAULT_TRIALS) => {}
            Effort::Trials(trials) => words.extend(["--trials".into(), trials.to_string()]),
            Effort::Precision(precision) => words.extend(["--precision".into(), precision.to_string()]),
        }
        if self.seed != DEFAULT_SEED {
            words.extend(["--seed".into(), self.seed.to_string()]);
        }
        let start = self.command.clone().unwrap_or_else(|| format!("warodds {}", definition.get_name()));
        std::iter::once(start).chain(words.iter().map(|word| quote(word))).join(" ")
    }
}

/// The last key turns fastest.
fn values_at(sweeps: &[Sweep], mut point: usize) -> Vec<String> {
    let mut values = Vec::new();
    for sweep in sweeps.iter().rev() {
        values.insert(0, sweep.values[point % sweep.values.len()].clone());
        point /= sweep.values.len();
    }
    values
}

/// Names the swept values if they are to blame: other cases passed, or the message mentions one.
fn at_point(error: Error, sweeps: &[Sweep], values: &[String], others_passed: bool) -> Error {
    let message = error.to_string();
    let mentions = |(sweep, value): (&Sweep, &String)| {
        message.contains(&format!("`{value}`")) || message.contains(&sweep.key) || sweep.is_rule
    };
    if !sweeps.is_empty() && (others_passed || sweeps.iter().zip(values).any(mentions)) {
        error.at(format!(
            "at {}",
            sweeps.iter().zip(values).map(|(sweep, value)| format!("{} = {value}", sweep.key)).join(", ")
        ))
    } else {
        error
    }
}

impl Plan<'_> {
    pub fn questions(&self) -> Vec<&'static str> {
        self.asks.iter().map(|planned| planned.entry.name).collect()
    }

    pub fn run(self, progress: &Progress) -> Result<Report> {
        let Self { experiment, pool, trials, asks, manifest } = self;
        let engine =
            Engine::new(trials, experiment.seed, progress).split(asks.iter().map(|planned| planned.jobs.len()).sum());
        let answer = |planned: PlannedAsk| {
            let ask = planned.ask;
            planned.run(experiment, engine).map_err(|error| ask.blame(error))
        };
        let sections: Vec<_> = pool.install(|| asks.into_par_iter().map(answer).collect());
        Ok(Report { title: experiment.title.clone(), sections: sections.into_iter().try_collect()?, manifest })
    }
}

impl PlannedAsk<'_> {
    fn run(self, experiment: &Experiment, engine: Engine) -> Result<Section> {
        let count = self.jobs.len();
        let play = |(case, job): (Case, Job)| {
            let mut answer = job(engine)?;
            let rows = answer.rows.len() * count;
            ensure!(
                rows <= limits::ROWS,
                "the sweep would give about {rows} rows, over the limit of 10 million; sweep fewer values"
            );
            if !self.keys.is_empty() {
                answer.story.panels = Vec::new();
                answer.rows.shrink_to_fit();
            }
            Ok(Case { answer, ..case })
        };
        let all: Vec<Case> = self.jobs.into_par_iter().map(play).collect::<Result<_>>()?;

        let (standard, rules) = (Rules::standard(), &experiment.rules);
        let variants = experiment
            .variants
            .iter()
            .map(|(name, variant)| (format!("Variant “{name}”"), variant.changes_from(rules)));
        let house_rules = std::iter::once(("House rules".to_owned(), rules.changes_from(&standard))).chain(variants);
        let is_priced = all.iter().any(|case| case.answer.priced);
        let prices = experiment.rule_sets()[0]
            .prices
            .iter()
            .filter(|_| is_priced)
            .map(|(priced, price)| (priced.id(), price.clone()));
        let assumptions = Assumptions {
            command_line: self.command_line,
            seed: engine.seed,
            trials: engine.trials,
            rulings: self
                .entry
                .rulings
                .iter()
                .zip(&self.rulings)
                .map(|(name, values)| (*name, values.iter().take(5).join("/")))
                .collect(),
            prices: prices.collect(),
            house_rules: house_rules.filter(|(_, changes)| !changes.is_empty()).collect(),
        };
        let skipped = (!self.skipped.is_empty())
            .then(|| format!("Left out, as the rules do not allow them: {}.", words::short_list(&self.skipped, 12)));
        let variants = experiment.variants.iter().map(|variant| variant.0.clone()).collect();
        let cases = Cases { question: self.entry.name, keys: self.keys, variants, all };
        Section::new(cases, assumptions, self.ask.note.clone(), skipped.into_iter().collect())
    }
}
