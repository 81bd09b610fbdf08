//! A panel as cells of text, for the terminal, Markdown and HTML to lay out.

use itertools::Itertools;

use crate::answer::{Cell, Mark, Panel, Story, words};
use crate::input::text::printable;

pub struct Grid {
    pub title: String,
    pub header: Vec<String>,
    pub rows: Vec<Vec<String>>,
    /// For each column, whether it holds figures, which line up on the right.
    pub numeric: Vec<bool>,
}

impl Story {
    pub(super) fn tables(&self) -> impl Iterator<Item = &Panel> {
        self.panels.iter().filter(|panel| panel.in_table && !panel.rows.is_empty())
    }

    pub(super) fn remarks(&self) -> impl Iterator<Item = &String> {
        self.notes.iter().chain(&self.caveats)
    }

    pub(super) fn subtitle(&self) -> String {
        crate::input::names::capitalise(&self.case.join(" · "))
    }
}

impl Grid {
    pub fn new(panel: &Panel) -> Self {
        let is_heat = matches!(panel.mark, Mark::Heat(_));
        let text = |cell: &Cell| match cell {
            Cell::Figure(figure) if is_heat => words::brief(figure),
            Cell::Figure(figure) if figure.exact.is_none() => words::rolled(figure),
            Cell::Figure(figure) => figure.to_string(),
            Cell::Text(text) => printable(text),
            Cell::Empty => String::new(),
        };
        let has_figures = |column: usize| panel.rows.iter().any(|row| row.1[column].figure().is_some());
        let mut grid = Self {
            title: printable(&panel.title),
            header: std::iter::once(&panel.heading).chain(&panel.columns).map(|name| printable(name)).collect(),
            rows: panel
                .rows
                .iter()
                .map(|(label, cells)| std::iter::once(printable(label)).chain(cells.iter().map(text)).collect())
                .collect(),
            numeric: std::iter::once(false).chain((0..panel.columns.len()).map(has_figures)).collect(),
        };
        // Where one series leads, the simulator's own figure stands beside the exact one.
        let leading = panel
            .rows
            .iter()
            .map(|row| row.1[0].figure().filter(|figure| figure.trials > 0 && figure.exact.is_some()))
            .collect_vec();
        let has_room = panel.columns.len() <= 3 && !is_heat && (panel.drawn == 1 || panel.mark == Mark::Stacked);
        if has_room && leading.iter().any(Option::is_some) {
            let name = if panel.columns.len() == 1 || panel.columns[0] == "chance" {
                "rolled".into()
            } else {
                format!("{}, rolled", grid.header[1])
            };
            grid.push_column(
                name,
                true,
                leading.iter().map(|figure| figure.as_ref().map(words::rolled).unwrap_or_default()),
            );
        }
        grid
    }

    pub fn push_column(&mut self, name: String, numeric: bool, cells: impl IntoIterator<Item = String>) {
        self.header.push(name);
        self.numeric.push(numeric);
        self.rows.iter_mut().zip(cells).for_each(|(row, cell)| row.push(cell));
    }
}
