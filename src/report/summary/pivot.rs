//! Figures laid out by row and column.

use indexmap::{IndexMap, IndexSet};

use crate::chance::Figure;

pub struct Pivot {
    pub rows: Vec<String>,
    /// Each column's name and cells.
    pub columns: Vec<(String, Vec<Option<Figure>>)>,
}

/// Turns (row, column, figure) triples into a grid, in order of first appearance.
pub fn pivot(cells: &[(&str, &str, Figure)]) -> Pivot {
    let rows: IndexSet<&str> = cells.iter().map(|&(row, _, _)| row).collect();
    let mut columns = IndexMap::new();
    for &(row, column, figure) in cells {
        let figures = columns.entry(column).or_insert_with(|| vec![None; rows.len()]);
        figures[rows.get_index_of(row).expect("every row was listed")] = Some(figure);
    }
    Pivot {
        rows: rows.into_iter().map(str::to_owned).collect(),
        columns: columns.into_iter().map(|(name, figures)| (name.to_owned(), figures)).collect(),
    }
}
