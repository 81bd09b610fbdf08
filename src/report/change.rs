//! How a variant's figures differ from the baseline's.

use std::collections::HashMap;

use super::cases::{Case, Cases, Row, Rows};
use crate::chance::{Figure, FigureKind};

/// The change in a figure: exact where both sides are, and nothing at all where the whole case is untouched.
pub fn change(new: Figure, old: Figure, untouched: bool) -> Figure {
    let difference = new.minus(old);
    difference.exact.or(untouched.then_some(0.0)).map_or(difference, |exact| Figure::known(exact, difference.kind))
}

/// Each row's change from the baseline's row of the same name, where there is one.
pub fn of_rows(cases: &Cases, case: &Case) -> Vec<Option<Figure>> {
    let Some(baseline) = cases.baseline_of(case) else {
        return vec![None; case.rows.figures().len()];
    };
    let untouched = baseline.rows == case.rows;
    let pairs = case.rows.figures().iter().zip(figures_before(&case.rows, &baseline.rows));
    pairs.map(|(&new, old)| Some(change(new, old?, untouched))).collect()
}

fn figures_before(rows: &Rows, baseline: &Rows) -> Vec<Option<Figure>> {
    if rows.line_up_with(baseline) {
        return baseline.figures().iter().copied().map(Some).collect();
    }
    let by_name: HashMap<_, _> = baseline.iter().map(|old| (old.name, old.figure)).collect();
    rows.iter().map(|row| by_name.get(&row.name).copied().or_else(|| no_chance(row, baseline))).collect()
}

/// The baseline's figure for a value that its own distribution never reaches.
fn no_chance(row: Row, baseline: &Rows) -> Option<Figure> {
    if !row.in_distribution {
        return None;
    }
    let sibling =
        baseline.iter().find(|old| old.name.metric == row.name.metric && old.name.leading == row.name.leading)?;
    Some(match sibling.figure.trials {
        0 => Figure::known(0, FigureKind::Chance),
        trials => Figure::share(0, trials, sibling.figure.exact.map(|_| 0.0)),
    })
}
