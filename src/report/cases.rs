//! The answers to one ask, for each variant at each point of its sweep.

use std::sync::Arc;

use crate::answer::{self, Answer};
use crate::chance::Figure;

/// The answer for one variant at one point of a sweep.
#[derive(Debug)]
pub struct Case {
    pub variant: usize,
    pub point: usize,
    /// One for each swept key.
    pub values: Vec<String>,
    /// Its rows have been moved to `rows`.
    pub answer: Answer,
    pub rows: Rows,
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

/// The leading columns of some rows, by name.
type Leading = Arc<[(&'static str, String)]>;

/// A case's rows. The cases of a sweep mostly differ in their figures alone, so they share all the rest.
#[derive(Debug, PartialEq)]
pub struct Rows {
    names: RowNames,
    figures: Vec<Figure>,
}

/// All that a case's rows hold but their figures.
#[derive(Debug, Clone, Default, PartialEq)]
pub struct RowNames {
    leading: Arc<[Leading]>,
    labels: Arc<[Label]>,
}

#[derive(Debug, PartialEq, Eq)]
struct Label {
    /// An index into the leading columns.
    leading: usize,
    metric: Arc<str>,
    outcome: String,
    in_distribution: bool,
}

/// One row of a case.
#[derive(Debug, Clone, Copy)]
pub struct Row<'a> {
    pub name: RowName<'a>,
    pub figure: Figure,
    /// One value of a distribution, so a rule set that lacks this row gives it no chance at all.
    pub in_distribution: bool,
}

/// What tells a row from the others of its case.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub struct RowName<'a> {
    pub leading: &'a [(&'static str, String)],
    pub metric: &'a str,
    pub outcome: &'a str,
}

impl Rows {
    /// Packs an answer's rows. `previous` holds the names of the case before, and is left holding these.
    pub fn pack(rows: Vec<answer::Row>, previous: &mut RowNames) -> Self {
        let figures = rows.iter().map(|row| row.figure).collect();
        let mut leading: Vec<Leading> = Vec::new();
        let mut labels = Vec::with_capacity(rows.len());
        for answer::Row { case, metric, outcome, in_distribution, .. } in rows {
            if leading.last() != Some(&case) {
                leading.push(case);
            }
            labels.push(Label { leading: leading.len() - 1, metric, outcome, in_distribution });
        }
        if *previous.leading != *leading {
            previous.leading = leading.into();
        }
        if *previous.labels != *labels {
            previous.labels = labels.into();
        }
        Self { names: previous.clone(), figures }
    }

    pub fn iter(&self) -> impl Iterator<Item = Row<'_>> {
        self.names.labels.iter().zip(&self.figures).map(|(label, &figure)| Row {
            name: RowName {
                leading: &self.names.leading[label.leading],
                metric: &label.metric,
                outcome: &label.outcome,
            },
            figure,
            in_distribution: label.in_distribution,
        })
    }

    pub fn figures(&self) -> &[Figure] {
        &self.figures
    }

    /// The sets of leading columns that the rows use.
    pub fn leading(&self) -> impl Iterator<Item = &[(&'static str, String)]> {
        self.names.leading.iter().map(|columns| &**columns)
    }

    /// Whether these are the same rows as `other`'s, in the same order, whatever their figures.
    pub fn line_up_with(&self, other: &Self) -> bool {
        self.names == other.names
    }
}
