//! From `pool=0..10` to a list of values.

use clap::Command;
use itertools::Itertools;

use super::ask;
use crate::error::{Error, Result, ensure, refuse};
use crate::input::{names, numbers, text};
use crate::rules::Rules;
use crate::{limits, questions};

pub struct Sweep {
    pub key: String,
    /// Otherwise it is one of the question's arguments.
    pub is_rule: bool,
    pub values: Vec<String>,
    /// The values came from `all`, so those that the rules forbid are passed over.
    pub is_all: bool,
}

impl Sweep {
    pub fn parse(key: &str, values: &str, definition: &Command, rules: &Rules) -> Result<Self> {
        let is_rule = key.contains('.');
        let key =
            if is_rule { key.split('.').map(|step| step.trim().to_lowercase()).join(".") } else { names::key(key) };
        if !is_rule {
            ask::argument(definition, &key).map_err(|error| error.at("cannot sweep"))?;
        }
        let values = text::straighten(values).replace('…', "..");
        let is_all = names::id(&values) == "all";
        let values = match is_all {
            true => questions::every_value(&key, rules).ok_or_else(|| {
                Error::refused(format!("cannot sweep {key} over `all`; list its values, as in 1,2,3 or 0..10"))
            })?,
            false => list(&values).map_err(|error| error.at(format!("cannot sweep {key}")))?,
        };
        Ok(Self { key, is_rule, values, is_all })
    }
}

fn list(text: &str) -> Result<Vec<String>> {
    let mut values = Vec::new();
    for item in text.split(if text.contains(';') { ';' } else { ',' }).map(str::trim).filter(|item| !item.is_empty()) {
        match item.split_once("..").filter(|(from, _)| numbers::decimal(from).is_ok()) {
            Some((from, rest)) => values.extend(range(from, rest.trim_start_matches('='))?),
            None => values.push(item.to_owned()),
        }
        ensure!(values.len() <= limits::CASES, "{}", too_many());
    }
    ensure!(!values.is_empty(), "it has no values; give some, as in 1,2,3 or 0..10");
    Ok(values.into_iter().unique().collect())
}

/// `FROM..TO` or `FROM..TO:STEP`, both ends included.
fn range(from: &str, rest: &str) -> Result<Vec<String>> {
    let (to, step) = rest.split_once(':').unwrap_or((rest, "1"));
    let [from, to, step] = [from, to, step].map(|part| numbers::decimal(part).map_err(Error::refused));
    let (from, to, step) = (from?, to?, step?);
    ensure!(step > 0.0, "the step must be more than 0, as in 0..100:10");
    if to < from {
        refuse!("the range {from}..{to} runs backwards; write {to}..{from}");
    }
    let steps = ((to - from) / step + 1e-9).floor();
    ensure!(steps < limits::CASES as f64, "{}", too_many());
    Ok((0..=steps as u32)
        .map(|index| (((from + f64::from(index) * step) * 1e9).round() / 1e9 + 0.0).to_string())
        .collect())
}

pub fn too_many() -> &'static str {
    "the sweep is over the limit of 100,000 cases; sweep fewer values"
}

#[cfg(test)]
mod tests {
    use super::list;

    #[test]
    fn lists_and_ranges() {
        assert_eq!(list("0..3, 7").unwrap(), ["0", "1", "2", "3", "7"]);
        assert_eq!(list("-0.1..0.2:0.1").unwrap(), ["-0.1", "0", "0.1", "0.2"]);
        assert_eq!(list("near,mid;far").unwrap(), ["near,mid", "far"]);
        for bad in ["", "3..1", "0..1e9", "0..5:0", "1..x"] {
            assert!(list(bad).is_err(), "{bad}");
        }
    }
}
