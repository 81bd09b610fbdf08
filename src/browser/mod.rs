//! What the web page asks of the crate. It sends the words of a command line, with the files that they name.
//!
//! This is no part of the library's interface: the page and the crate are always built together.

mod asking;
mod forms;
mod house_rules;
mod opening;

use std::collections::BTreeMap;

use base64::prelude::{BASE64_STANDARD, Engine};
use itertools::Itertools;
use serde::Deserialize;
use serde_json::{Value, json};

use crate::chance::{PartialResults, Progress, Workload};
use crate::error::{Error, Result};
use crate::input::memory;
use asking::{Download, Typed};

#[derive(Deserialize)]
struct Request {
    task: Task,
    /// The command line, without `warodds`.
    #[serde(default)]
    words: Vec<String>,
    /// By name, in base64.
    #[serde(default)]
    files: BTreeMap<String, String>,
    /// What other workers played of this command.
    #[serde(default)]
    shares: Vec<PartialResults>,
}

#[derive(Deserialize)]
#[serde(tag = "kind", rename_all = "snake_case")]
enum Task {
    /// Every question, with its arguments.
    Forms,
    /// The rules that a `rules` command puts in force.
    Rules,
    /// Answers a command at once if it is quick, and otherwise says what kind of work it is.
    Start,
    /// Plays one worker's share of a command's battles or cases.
    Share {
        index: u64,
        workers: u64,
    },
    /// Answers a command however long it takes, using any shares.
    Answer,
    /// Reads the picture that the one word names.
    Open,
    Download {
        section: usize,
        format: Download,
    },
}

/// Takes a request and gives a reply, both in JSON. `watch` is told what fraction of the work is done.
pub fn respond(request: &str, watch: fn(f64)) -> String {
    let reply = match reply(request, &Progress::watched_by(watch)) {
        Ok(value) => json!({ "value": value }),
        Err(error) => json!({ "error": error.to_string() }),
    };
    reply.to_string()
}

/// The PNG of a chart that a download gave as SVG.
pub fn png(svg: &str) -> Result<Vec<u8>> {
    crate::report::png(svg)
}

fn reply(request: &str, progress: &Progress) -> Result<Value> {
    let Request { task, words, files, shares } = serde_json::from_str(request).map_err(Error::failed)?;
    let decode = |(name, text): (String, String)| BASE64_STANDARD.decode(text).map(|bytes| (name, bytes));
    memory::replace_files(files.into_iter().map(decode).try_collect().map_err(Error::refused)?);
    match task {
        Task::Forms => Ok(forms::all()),
        Task::Rules => house_rules::describe(&Typed::parse(&words)?.rules()?),
        Task::Open => opening::open(&words.concat()),
        Task::Start => Typed::parse(&words)?.start(progress),
        Task::Share { index, workers } => Typed::parse(&words)?.share(Workload::of_worker(index, workers), progress),
        Task::Answer => Typed::parse(&words)?.answer(&Workload::gathering(shares), progress),
        Task::Download { section, format } => {
            Ok(Typed::parse(&words)?.download(section, format, &Workload::gathering(shares), progress)?.into())
        }
    }
}
