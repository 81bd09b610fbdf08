//! One ask's results, and the forms that they can be put in.

use std::io::Write;

use super::{AskFiles, Assumptions, Cases, data, markup, summary, terminal};
use crate::answer::Story;
use crate::error::{Error, Result};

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
    pub(crate) fn new(mut cases: Cases, assumptions: Assumptions, note: Option<String>, caveats: Vec<String>) -> Self {
        let is_single = cases.keys.is_empty() && cases.variants.len() < 2;
        let mut story = if is_single { std::mem::take(&mut cases.all[0].answer.story) } else { summary::story(&cases) };
        story.notes.splice(0..0, note.clone());
        story.caveats.extend(caveats);
        Self { cases, story, note, assumptions }
    }

    /// The answer in plain words.
    pub fn finding(&self) -> &str {
        &self.story.finding
    }

    /// Every row, with the columns of `--format csv`.
    #[cfg(not(target_family = "wasm"))]
    pub fn frame(&self) -> Result<polars::prelude::DataFrame> {
        super::frame::frame(&self.cases)
    }

    /// The section as text.
    pub fn render(&self, format: Format) -> Result<String> {
        let mut bytes = Vec::new();
        self.write(format, &mut bytes).map_err(Error::failed)?;
        String::from_utf8(bytes).map_err(Error::failed)
    }

    /// Writes the chart to a `.png` or `.svg` file.
    #[cfg(not(target_family = "wasm"))]
    pub fn save_chart(&self, path: impl AsRef<std::path::Path>) -> Result<()> {
        use super::{chart, disk};
        let path = path.as_ref();
        let is_png = chart::check_chart_path(path)?;
        let svg = chart::section(self)?;
        disk::write_file(path, &if is_png { chart::png(&svg)? } else { svg.into_bytes() })
    }

    /// The same as [`Section::render`], without holding all the text at once.
    pub(crate) fn write(&self, format: Format, out: &mut impl Write) -> std::io::Result<()> {
        let command = &self.assumptions.command_line;
        let page = match format {
            Format::Csv => return data::csv(&self.cases, out),
            Format::Json => return data::json(&self.cases, &self.story, &self.assumptions, out),
            Format::Table => terminal::page(&self.story, &self.small_print(), false),
            Format::Markdown => markup::markdown(&self.story, &self.small_print(), command),
            Format::Bbcode => markup::bbcode(&self.story, &self.small_print(), command),
        };
        out.write_all(page.as_bytes())
    }

    pub(super) fn files(&self) -> AskFiles {
        AskFiles { question: self.cases.question, has_proposal: self.proposal().is_some() }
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
