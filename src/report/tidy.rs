//! All the rows of an ask as one table of plain cells. CSV, JSON and the polars frame are each written from it.
//!
//! The cells are made a row at a time, so a large sweep is never held twice.

use itertools::Itertools;

use super::cases::{Case, Cases};
use super::change;
use crate::chance::Figure;

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum ColumnType {
    Whole,
    Decimal,
    Text,
}

#[derive(Debug, Clone, Copy)]
pub enum Cell<'a> {
    Empty,
    Whole(i64),
    Decimal(f64),
    Text(&'a str),
}

pub struct Column<'a> {
    pub name: &'a str,
    pub holds: ColumnType,
}

/// A column that tells the cases apart.
struct Key<'a> {
    name: &'a str,
    holds: ColumnType,
    /// Its place among the swept values, unless the question gives this column itself.
    swept: Option<usize>,
}

pub struct Table<'a> {
    cases: &'a Cases,
    keys: Vec<Key<'a>>,
}

impl<'a> Table<'a> {
    pub fn new(cases: &'a Cases) -> Self {
        let own_cells = || cases.all.iter().flat_map(|case| case.rows.leading()).flatten();
        let own_names = own_cells().map(|(name, _)| *name).unique().collect_vec();
        let mut keys = Vec::new();
        for &name in &own_names {
            let texts = own_cells().filter(|cell| cell.0 == name).map(|cell| cell.1.as_str());
            keys.push(Key { name, holds: ColumnType::of(texts), swept: None });
        }
        for (index, name) in cases.keys.iter().enumerate() {
            if !own_names.contains(&name.as_str()) {
                let texts = cases.all.iter().map(|case| case.values[index].as_str());
                keys.push(Key { name, holds: ColumnType::of(texts), swept: Some(index) });
            }
        }
        Self { cases, keys }
    }

    fn is_comparison(&self) -> bool {
        !self.cases.variants.is_empty()
    }

    pub fn columns(&self) -> Vec<Column<'a>> {
        let mut columns = self.keys.iter().map(|key| Column { name: key.name, holds: key.holds }).collect_vec();
        let mut add = |holds, names: &[&'static str]| columns.extend(names.iter().map(|name| Column { name, holds }));
        if self.is_comparison() {
            add(ColumnType::Text, &["variant"]);
        }
        add(ColumnType::Text, &["metric", "outcome"]);
        add(ColumnType::Decimal, &["estimate", "ci_low", "ci_high", "exact"]);
        add(ColumnType::Whole, &["trials"]);
        if self.is_comparison() {
            add(ColumnType::Decimal, &["change", "change_low", "change_high"]);
        }
        columns
    }

    /// Gives each row's cells to `visit`, in the order of the columns, and stops at its first error.
    pub fn each_row<E>(&self, mut visit: impl FnMut(&[Cell<'a>]) -> Result<(), E>) -> Result<(), E> {
        let mut cells = Vec::new();
        for case in &self.cases.all {
            let changes = self.is_comparison().then(|| change::of_rows(self.cases, case));
            for (index, row) in case.rows.iter().enumerate() {
                cells.clear();
                cells.extend(self.keys.iter().map(|key| key.cell(case, row.name.leading)));
                cells.extend(self.cases.variants.get(case.variant).map(|name| Cell::Text(name)));
                cells.push(Cell::Text(row.name.metric));
                cells.push(ColumnType::Text.cell(row.name.outcome));
                cells.extend(interval(row.figure));
                cells.push(row.figure.exact.map_or(Cell::Empty, Cell::Decimal));
                cells.push(Cell::Whole(row.figure.trials as i64));
                if let Some(changes) = &changes {
                    cells.extend(changes[index].map_or([Cell::Empty; 3], interval));
                }
                visit(&cells)?;
            }
        }
        Ok(())
    }
}

fn interval<'a>(figure: Figure) -> [Cell<'a>; 3] {
    [figure.estimate, figure.low, figure.high].map(Cell::Decimal)
}

impl Key<'_> {
    fn cell<'a>(&self, case: &'a Case, leading: &'a [(&'static str, String)]) -> Cell<'a> {
        let text = match self.swept {
            Some(index) => Some(&case.values[index]),
            None => leading.iter().find(|column| column.0 == self.name).map(|column| &column.1),
        };
        text.map_or(Cell::Empty, |text| self.holds.cell(text))
    }
}

impl ColumnType {
    /// The narrowest type that fits every text.
    fn of<'a>(texts: impl Iterator<Item = &'a str>) -> Self {
        let narrowest = |text: &str| match text {
            _ if text.parse::<i64>().is_ok() => Self::Whole,
            _ if text.parse().is_ok_and(f64::is_finite) => Self::Decimal,
            _ => Self::Text,
        };
        texts.filter(|text| !text.is_empty()).map(narrowest).max().unwrap_or(Self::Text)
    }

    fn cell(self, text: &str) -> Cell<'_> {
        match self {
            _ if text.is_empty() => Cell::Empty,
            Self::Whole => text.parse().map_or(Cell::Empty, Cell::Whole),
            Self::Decimal => text.parse().map_or(Cell::Empty, Cell::Decimal),
            Self::Text => Cell::Text(text),
        }
    }
}
