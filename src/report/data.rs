//! Every row as CSV or JSON.

use std::io::{Result, Write};

use itertools::Itertools;
use serde_json::{Map, Value, json};

use super::VERSION;
use super::assumptions::Assumptions;
use super::cases::Cases;
use super::tidy::{Cell, Table};
use crate::answer::Story;
use crate::input::text::{is_unprintable, printable};

pub fn csv(cases: &Cases, out: &mut impl Write) -> Result<()> {
    let table = Table::new(cases);
    let header = table.columns().iter().map(|column| Cell::Text(column.name)).collect_vec();
    csv_line(&header, out)?;
    table.each_row(|cells| csv_line(cells, out))
}

fn csv_line(cells: &[Cell], out: &mut impl Write) -> Result<()> {
    for (index, cell) in cells.iter().enumerate() {
        if index > 0 {
            out.write_all(b",")?;
        }
        match *cell {
            Cell::Empty => {}
            Cell::Whole(whole) => write!(out, "{whole}")?,
            Cell::Decimal(decimal) => out.write_all(zmij::Buffer::new().format(decimal).as_bytes())?,
            Cell::Text(text) if text.contains(is_unprintable) => csv_text(&printable(text), out)?,
            Cell::Text(text) => csv_text(text, out)?,
        }
    }
    out.write_all(b"\n")
}

fn csv_text(text: &str, out: &mut impl Write) -> Result<()> {
    let is_formula = text.trim_start().starts_with(['=', '+', '-', '@']) && text.parse::<f64>().is_err();
    // A leading apostrophe makes a spreadsheet take the cell as text.
    let guard = if is_formula { "'" } else { "" };
    if text.is_empty() || text.contains([',', '"']) {
        write!(out, "\"{guard}{}\"", text.replace('"', "\"\""))
    } else {
        out.write_all(guard.as_bytes())?;
        out.write_all(text.as_bytes())
    }
}

/// One row to a line: compact enough for a big sweep, and still readable.
pub fn json(cases: &Cases, story: &Story, assumptions: &Assumptions, out: &mut impl Write) -> Result<()> {
    let head = format!("{:#}", json_head(cases, story, assumptions));
    write!(out, "{},\n  \"rows\": [\n", head.trim_end_matches('}').trim_end())?;
    let table = Table::new(cases);
    let keys = table.columns().iter().map(|column| format!("{}: ", json!(column.name))).collect_vec();
    let mut row_opening = "    {";
    table.each_row(|cells| {
        for (index, (key, cell)) in keys.iter().zip(cells).enumerate() {
            out.write_all(if index == 0 { row_opening } else { ", " }.as_bytes())?;
            out.write_all(key.as_bytes())?;
            match cell {
                Cell::Empty => out.write_all(b"null")?,
                Cell::Whole(whole) => serde_json::to_writer(&mut *out, whole)?,
                Cell::Decimal(decimal) => serde_json::to_writer(&mut *out, decimal)?,
                Cell::Text(text) => serde_json::to_writer(&mut *out, text)?,
            }
        }
        row_opening = ",\n    {";
        out.write_all(b"}")
    })?;
    out.write_all(b"\n  ]\n}\n")
}

fn json_head(cases: &Cases, story: &Story, assumptions: &Assumptions) -> Value {
    let rulings = assumptions.rulings.iter().map(|(name, value)| (name.to_string(), json!(value)));
    let prices = assumptions.prices.iter().map(|(name, price)| (name.to_string(), json!(price.value)));
    let house_rules = assumptions.house_rules.iter().map(|(name, changes)| (name.clone(), json!(changes)));
    json!({
        "question": cases.question,
        "version": VERSION,
        "seed": assumptions.seed,
        "trials": assumptions.trials,
        "command_line": assumptions.command_line,
        "finding": story.finding,
        "notes": story.remarks().collect_vec(),
        "rulings": Map::from_iter(rulings),
        "prices": Map::from_iter(prices),
        "house_rules": Map::from_iter(house_rules),
    })
}
