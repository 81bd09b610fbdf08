//! One ask's results, and the forms that they can be put in.

use std::path::Path;

use polars::prelude::DataFrame;

use super::{Assumptions, chart, folder, frame, markup, summary, terminal};
use crate::answer::{Answer, Story};
use crate::error::Result;

/// A way to print a [`Section`].
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub enum Format {
    /// A sentence and short tables, 80 columns wide.
    Table,
    /// Every row, as one tidy table.
    Csv,
    /// One object: the question, its assumptions and every row.
    Json,
    /// The sentence and tables, for Reddit, Discord or a wiki.
    Markdown,
    /// The sentence and tables, for a forum.
    Bbcode,
}

/// The answer for one variant at one point of a sweep.
#[derive(Debug)]
pub struct Case {
    pub variant: usize,
    pub point: usize,
    /// One for each swept key.
    pub values: Vec<String>,
    pub answer: Answer,
}

#[derive(Debug)]
pub struct Cases {
    pub question: &'static str,
    pub keys: Vec<String>,
    /// Empty without a comparison; else the first is the baseline.
    pub variants: Vec<String>,
    /// By variant, then by point. Never empty.
    pub all: Vec<Case>,
}

impl Cases {
    pub fn baseline_of(&self, case: &Case) -> Option<&Case> {
        let found = self.all.binary_search_by_key(&(0, case.point), |case| (case.variant, case.point));
        found.ok().map(|index| &self.all[index])
    }
}

/// The answer to one [`Ask`](crate::Ask), over all its swept values and variants.
#[derive(Debug)]
pub struct Section {
    pub(crate) cases: Cases,
    pub(crate) story: Story,
    /// The author's own, which also leads the story's notes.
    pub(crate) note: Option<String>,
    pub(crate) assumptions: Assumptions,
}

impl Section {
    pub(crate) fn new(
        mut cases: Cases,
        assumptions: Assumptions,
        note: Option<String>,
        caveats: Vec<String>,
    ) -> Result<Self> {
        let is_single = cases.keys.is_empty() && cases.variants.len() < 2;
        let mut story =
            if is_single { std::mem::take(&mut cases.all[0].answer.story) } else { summary::story(&cases)? };
        story.notes.splice(0..0, note.clone());
        story.caveats.extend(caveats);
        Ok(Self { cases, story, note, assumptions })
    }

    /// The answer in plain words.
    pub fn finding(&self) -> &str {
        &self.story.finding
    }

    /// Every row, with the columns of `--format csv`.
    pub fn frame(&self) -> Result<DataFrame> {
        Ok(frame::tidy(&self.cases)?)
    }

    /// The section as text.
    pub fn render(&self, format: Format) -> Result<String> {
        Ok(match format {
            Format::Table => terminal::page(&self.story, &self.small_print(), false),
            Format::Csv => frame::csv(self.frame()?)?,
            Format::Json => frame::json(self)?,
            Format::Markdown => markup::markdown(&self.story, &self.small_print(), &self.assumptions.command_line),
            Format::Bbcode => markup::bbcode(&self.story, &self.small_print(), &self.assumptions.command_line),
        })
    }

    /// Writes the chart to a `.png` or `.svg` file.
    pub fn save_chart(&self, path: impl AsRef<Path>) -> Result<()> {
        let path = path.as_ref();
        let is_png = chart::check_chart_path(path)?;
        let svg = chart::section(self)?;
        folder::write_file(path, &if is_png { chart::png(&svg)? } else { svg.into_bytes() })
    }

    /// The table format, with the colours of a terminal.
    pub(crate) fn coloured(&self) -> String {
        terminal::page(&self.story, &self.small_print(), true)
    }

    pub(crate) fn warnings(&self) -> impl Iterator<Item = String> {
        self.cases.all.iter().flat_map(|case| case.answer.warnings.clone())
    }

    /// The house rules that a single answer proposes.
    pub(crate) fn proposal(&self) -> Option<&str> {
        self.cases.all[0].answer.proposal.as_deref().filter(|_| self.cases.all.len() == 1)
    }
}
