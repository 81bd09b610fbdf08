//! The polars side: stacking cases, joining variants to their baseline, pivoting, and the data formats.

use itertools::Itertools;
use polars::prelude::*;
use serde_json::{Map, Value, json};

use super::summary::change;
use super::{Case, Cases, Section, VERSION};
use crate::answer::Row;
use crate::chance::{Figure, FigureKind};
use crate::error::{Error, Result};

/// Working columns; a user's key never starts with `#`.
const POINT: &str = "#point";
const INDEX: &str = "#index";

impl From<PolarsError> for Error {
    fn from(error: PolarsError) -> Self {
        Self::failed(format!("could not build the table of results: {error}"))
    }
}

pub fn tidy(cases: &Cases) -> PolarsResult<DataFrame> {
    let rows = cases.all.iter().flat_map(|case| case.answer.rows.iter().map(move |row| (case, row))).collect_vec();
    let own_keys = rows.iter().map(|(_, row)| &row.case).dedup_by(|a, b| Arc::ptr_eq(a, b));
    let own_keys = own_keys.flat_map(|case| case.iter().map(|column| column.0)).unique().collect_vec();

    let mut columns = Vec::new();
    for key in own_keys.iter().copied().chain(cases.keys.iter().map(String::as_str)).unique() {
        let swept = cases.keys.iter().position(|swept| swept == key).filter(|_| !own_keys.contains(&key));
        let cells = rows.iter().map(|(case, row)| match swept {
            Some(index) => Some(case.values[index].as_str()),
            None => row.case.iter().find(|column| column.0 == key).map(|column| column.1.as_str()),
        });
        columns.push(typed(key, cells.map(|cell| cell.filter(|cell| !cell.is_empty())).collect()));
    }
    let case_width = columns.len();
    columns.push(Column::new("metric".into(), rows.iter().map(|(_, row)| &*row.metric).collect_vec()));
    let outcomes = rows.iter().map(|(_, row)| Some(row.outcome.as_str()).filter(|outcome| !outcome.is_empty()));
    columns.push(Column::new("outcome".into(), outcomes.collect_vec()));
    let changes = if cases.variants.is_empty() { None } else { Some(changes(cases, &rows, columns.clone())?) };

    let figures = rows.iter().map(|(_, row)| Some(row.figure)).collect_vec();
    columns.extend(interval(["estimate", "ci_low", "ci_high"], &figures));
    columns.push(Column::new("exact".into(), rows.iter().map(|(_, row)| row.figure.exact).collect_vec()));
    columns.push(Column::new("trials".into(), rows.iter().map(|(_, row)| row.figure.trials as i64).collect_vec()));
    if let Some(changes) = changes {
        let variants = rows.iter().map(|(case, _)| cases.variants[case.variant].as_str());
        columns.insert(case_width, Column::new("variant".into(), variants.collect_vec()));
        columns.extend(interval(["change", "change_low", "change_high"], &changes));
    }
    DataFrame::new(rows.len(), columns)
}

fn interval(names: [&str; 3], figures: &[Option<Figure>]) -> Vec<Column> {
    let parts: [fn(Figure) -> f64; 3] = [|figure| figure.estimate, |figure| figure.low, |figure| figure.high];
    let column = |(name, part): (&str, fn(Figure) -> f64)| {
        Column::new(name.into(), figures.iter().map(|figure| figure.map(part)).collect_vec())
    };
    names.into_iter().zip(parts).map(column).collect()
}

/// A column of numbers if every cell is one, else of text.
fn typed(name: &str, cells: Vec<Option<&str>>) -> Column {
    fn parse_all<T>(cells: &[Option<&str>], parse: impl Fn(&str) -> Option<T>) -> Option<Vec<Option<T>>> {
        cells.iter().map(|cell| cell.map_or(Some(None), |text| parse(text).map(Some))).collect()
    }
    if cells.iter().all(Option::is_none) {
        Column::new(name.into(), cells)
    } else if let Some(whole) = parse_all(&cells, |text| text.parse::<i64>().ok()) {
        Column::new(name.into(), whole)
    } else if let Some(decimal) = parse_all(&cells, |text| text.parse::<f64>().ok().filter(|value| value.is_finite())) {
        Column::new(name.into(), decimal)
    } else {
        Column::new(name.into(), cells)
    }
}

fn left_join(left: &DataFrame, right: &DataFrame, keys: &[String]) -> PolarsResult<Vec<Option<usize>>> {
    let args = JoinArgs { nulls_equal: true, maintain_order: MaintainOrderJoin::Left, ..JoinArgs::new(JoinType::Left) };
    let joined = left.join(right, keys, keys, args, None)?;
    polars_ensure!(joined.height() == left.height(), Duplicate: "two rows have the same case, metric and outcome");
    Ok(joined.column(INDEX)?.u32()?.iter().map(|index| index.map(|index| index as usize)).collect())
}

fn with_index(mut frame: DataFrame) -> PolarsResult<DataFrame> {
    frame.with_column(Column::new(INDEX.into(), (0..frame.height() as u32).collect_vec()))?;
    Ok(frame)
}

/// Each row's change from the baseline's row with the same keys.
fn changes(cases: &Cases, rows: &[(&Case, &Row)], mut keys: Vec<Column>) -> PolarsResult<Vec<Option<Figure>>> {
    keys.push(Column::new(POINT.into(), rows.iter().map(|(case, _)| case.point as u32).collect_vec()));
    let names = keys.iter().map(|column| column.name().to_string()).collect_vec();
    let all = DataFrame::new(rows.len(), keys)?;
    let baseline = with_index(all.head(Some(rows.partition_point(|(case, _)| case.variant == 0))))?;
    let mut matches = left_join(&all, &baseline, &names)?.into_iter();
    let mut changes = Vec::new();
    for case in &cases.all {
        let before = cases.baseline_of(case).map(|baseline| &baseline.answer.rows);
        let untouched = before == Some(&case.answer.rows);
        for (row, matched) in case.answer.rows.iter().zip(&mut matches) {
            let impossible = || {
                let sibling = before?
                    .iter()
                    .find(|old| row.in_distribution && old.metric == row.metric && old.case == row.case)?;
                Some(match sibling.figure.trials {
                    0 => Figure::known(0, FigureKind::Chance),
                    trials => Figure::share(0, trials, sibling.figure.exact.map(|_| 0.0)),
                })
            };
            let old = matched.map(|index| rows[index].1.figure).or_else(impossible);
            changes.push(old.map(|old| change(row.figure, old, untouched)));
        }
    }
    Ok(changes)
}

/// Figures laid out by row and column.
pub struct Pivot {
    pub rows: Vec<String>,
    pub columns: Vec<(String, Vec<Option<Figure>>)>,
}

/// Turns (row, column, figure) triples into a grid, in order of first appearance.
pub fn pivot(cells: &[(&str, &str, Figure)]) -> PolarsResult<Pivot> {
    let long = with_index(df!(
        "row" => cells.iter().map(|cell| cell.0).collect_vec(),
        "column" => cells.iter().map(|cell| cell.1).collect_vec(),
    )?)?;
    let rows = DataFrame::new_infer_height(vec![long.column("row")?.unique_stable()?])?;
    let mut columns = Vec::new();
    for part in long.partition_by_stable(["column"], true)? {
        let name = part.column("column")?.str()?.get(0).unwrap_or_default().to_owned();
        let found = left_join(&rows, &part, &["row".to_owned()])?;
        columns.push((name, found.into_iter().map(|index| index.map(|index| cells[index].2)).collect()));
    }
    Ok(Pivot { rows: rows.column("row")?.str()?.iter().flatten().map(str::to_owned).collect(), columns })
}

pub fn csv(mut frame: DataFrame) -> Result<String> {
    let is_formula = |text: &str| text.trim_start().starts_with(['=', '+', '-', '@']) && text.parse::<f64>().is_err();
    for column in frame.columns().to_vec() {
        let Ok(texts) = column.str() else { continue };
        if texts.iter().flatten().any(is_formula) {
            // A leading apostrophe makes a spreadsheet take the cell as text.
            let defuse = |text: &str| if is_formula(text) { format!("'{text}") } else { text.to_owned() };
            frame.with_column(Column::new(
                column.name().clone(),
                texts.iter().map(|text| text.map(defuse)).collect_vec(),
            ))?;
        }
    }
    let mut bytes = Vec::new();
    CsvWriter::new(&mut bytes).finish(&mut frame)?;
    String::from_utf8(bytes).map_err(Error::failed)
}

pub fn parquet(mut frame: DataFrame) -> Result<Vec<u8>> {
    let mut bytes = Vec::new();
    ParquetWriter::new(&mut bytes).finish(&mut frame)?;
    Ok(bytes)
}

/// One row to a line: compact enough for a big sweep, and still readable.
pub fn json(section: &Section) -> Result<String> {
    let assumptions = &section.assumptions;
    let prices = assumptions.prices.iter().map(|(name, price)| (name.to_string(), json!(price.value)));
    let head = json!({
        "question": section.cases.question,
        "version": VERSION,
        "seed": assumptions.seed,
        "trials": assumptions.trials,
        "command_line": assumptions.command_line,
        "finding": section.story.finding,
        "notes": section.story.notes.iter().chain(&section.story.caveats).collect_vec(),
        "rulings": Map::from_iter(assumptions.rulings.iter().map(|(name, value)| (name.to_string(), json!(value)))),
        "prices": Map::from_iter(prices),
        "house_rules": Map::from_iter(assumptions.house_rules.iter().map(|(name, changes)| (name.clone(), json!(changes)))),
    });
    let frame = section.frame()?;
    let mut cells = frame
        .columns()
        .iter()
        .map(|column| (json!(column.name().as_str()).to_string(), column.as_materialized_series().iter()))
        .collect_vec();
    let cell = |value: Option<AnyValue>| match value {
        Some(AnyValue::Int64(whole)) => json!(whole),
        Some(AnyValue::Float64(decimal)) => json!(decimal),
        Some(AnyValue::String(text)) => json!(text),
        _ => Value::Null,
    };
    let row = |_| {
        format!(
            "    {{{}}}",
            cells.iter_mut().map(|(name, values)| format!("{name}: {}", cell(values.next()))).join(", ")
        )
    };
    let rows = (0..frame.height()).map(row).join(",\n");
    Ok(format!("{},\n  \"rows\": [\n{rows}\n  ]\n}}\n", format!("{head:#}").trim_end_matches('}').trim_end()))
}
