//! One case of a sweep, as a worker that shares no memory sends it to the one that gathers them all.

use std::collections::BTreeSet;
use std::sync::{Arc, Mutex, PoisonError};

use serde::{Deserialize, Serialize};

use crate::answer::{Answer, Axis, Headline, Row, Story};
use crate::chance::Figure;

/// What a sweep keeps of an answer: all but its panels and notes.
#[derive(Serialize, Deserialize)]
pub struct SentAnswer {
    finding: String,
    case: Vec<String>,
    caveats: Vec<String>,
    /// The rows, in runs that have the same leading columns.
    runs: Vec<Run>,
    headlines: Vec<Headline>,
    main_axis: Axis,
    priced: bool,
    trial_name: Option<String>,
    warnings: Vec<String>,
    proposal: Option<String>,
}

#[derive(Serialize, Deserialize)]
struct Run {
    columns: Vec<(String, String)>,
    /// Each row's metric, outcome and figure, and whether it is part of a distribution.
    rows: Vec<(String, String, Figure, bool)>,
}

impl From<Answer> for SentAnswer {
    fn from(answer: Answer) -> Self {
        let run = |rows: &[Row]| Run {
            columns: rows[0].case.iter().map(|(name, value)| ((*name).to_owned(), value.clone())).collect(),
            rows: rows
                .iter()
                .map(|row| (row.metric.to_string(), row.outcome.clone(), row.figure, row.in_distribution))
                .collect(),
        };
        Self {
            runs: answer.rows.chunk_by(|a, b| a.case == b.case).map(run).collect(),
            finding: answer.story.finding,
            case: answer.story.case,
            caveats: answer.story.caveats,
            headlines: answer.headlines,
            main_axis: answer.main_axis,
            priced: answer.priced,
            trial_name: answer.trial_name.map(str::to_owned),
            warnings: answer.warnings,
            proposal: answer.proposal,
        }
    }
}

impl From<SentAnswer> for Answer {
    fn from(sent: SentAnswer) -> Self {
        let mut answer = Self::default();
        for Run { columns, rows } in sent.runs {
            let case: Arc<[_]> = columns.into_iter().map(|(name, value)| (lasting(name), value)).collect();
            for (metric, outcome, figure, in_distribution) in rows {
                answer.rows.push(Row { case: case.clone(), metric: metric.into(), outcome, figure, in_distribution });
            }
        }
        answer.story = Story { finding: sent.finding, case: sent.case, caveats: sent.caveats, ..Story::default() };
        (answer.headlines, answer.main_axis, answer.priced) = (sent.headlines, sent.main_axis, sent.priced);
        (answer.trial_name, answer.warnings, answer.proposal) =
            (sent.trial_name.map(lasting), sent.warnings, sent.proposal);
        answer
    }
}

/// A name that lasts as long as the program. They all come from the questions' own code, so there are few.
fn lasting(name: String) -> &'static str {
    static NAMES: Mutex<BTreeSet<&'static str>> = Mutex::new(BTreeSet::new());
    let mut names = NAMES.lock().unwrap_or_else(PoisonError::into_inner);
    names.get(name.as_str()).copied().unwrap_or_else(|| {
        let name = &*name.leak();
        names.insert(name);
        name
    })
}

#[cfg(test)]
mod tests {
    use crate::chance::{Progress, Workload};
    use crate::{Ask, Experiment, Format};

    #[test]
    fn a_sweep_that_workers_share_gives_the_same_report() {
        let ask = Ask::new("contest").arg("race", "chaos").arg("opponent", "empire").sweep("pool", "0..6");
        let experiment = Experiment::new().ask(ask).trials(1_000).threads(1);
        let run = |workload: &Workload| experiment.plan().unwrap().run_with(&Progress::default(), Some(workload));
        let shares = [0, 1, 2].map(|index| {
            let workload = Workload::of_worker(index, 3);
            assert!(run(&workload).is_err(), "a worker has only part of the answer");
            workload.into_results()
        });
        let gathering = Workload::gathering(shares);
        let (shared, alone) = (run(&gathering).unwrap(), experiment.run().unwrap());
        assert_eq!(serde_json::to_string(&gathering.into_results()).unwrap(), "{}", "all that was sent is used");
        for format in [Format::Json, Format::Table] {
            assert_eq!(shared.sections()[0].render(format).unwrap(), alone.sections()[0].render(format).unwrap());
        }
    }
}
