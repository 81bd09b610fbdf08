//! From answers to frames, text, charts and pages. Nothing here knows which question was asked.
//!
//! Everything is made in memory from plain rows. Only `disk` and `frame` are left out of a build for the browser.

mod assumptions;
mod bundle;
mod cases;
mod change;
mod chart;
mod data;
#[cfg(not(target_family = "wasm"))]
pub(crate) mod disk;
#[cfg(not(target_family = "wasm"))]
mod frame;
mod grid;
mod html;
mod markup;
mod section;
mod summary;
mod terminal;
mod tidy;

use std::path::PathBuf;

use itertools::Itertools;

pub(crate) use assumptions::Assumptions;
pub(crate) use bundle::{AskFiles, MANIFEST_BYTES, check_manifest_size, file_names};
pub(crate) use cases::{Case, Cases, RowNames, Rows};
pub(crate) use chart::check_chart_path;
pub(crate) use markup::{bbcode, markdown};
pub use section::{Format, Section};
pub(crate) use terminal::page;

pub(crate) const VERSION: &str = env!("CARGO_PKG_VERSION");

/// The results of an [`Experiment`](crate::Experiment): one [`Section`] for each ask.
#[derive(Debug)]
pub struct Report {
    pub(crate) title: Option<String>,
    pub(crate) sections: Vec<Section>,
    /// All that is needed to run it again.
    pub(crate) manifest: serde_json::Value,
    /// The files that the run read, which writing it must leave alone.
    pub(crate) inputs: Vec<PathBuf>,
}

impl Report {
    /// The answers, in the order asked. There is always at least one.
    pub fn sections(&self) -> &[Section] {
        &self.sections
    }

    /// Writes the pages, charts, data and manifest into `folder`, creating it if need be.
    ///
    /// Files of an earlier report there are replaced; no other file is touched, nor any that the experiment read.
    /// On failure, the earlier report stays.
    #[cfg(not(target_family = "wasm"))]
    pub fn write(&self, folder: impl AsRef<std::path::Path>) -> crate::error::Result<()> {
        disk::write_report(self, folder.as_ref())
    }

    pub(crate) fn title(&self) -> String {
        let questions = || self.sections.iter().map(|section| section.cases.question).unique().join(", ");
        self.title.clone().unwrap_or_else(|| format!("warodds: {}", questions()))
    }
}

/// The name of an ask's files. It holds nothing that a user wrote, so no name can lead out of the folder.
pub(crate) fn file_stem(index: usize, question: &str) -> String {
    format!("{:02}-{question}", index + 1)
}
