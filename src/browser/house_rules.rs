//! The rules in force, for the page to edit and to save.

use itertools::Itertools;
use serde_json::{Map, Value, json};
use toml::Table;

use super::forms;
use crate::error::{Error, Result};
use crate::input::names;
use crate::rules::strategy::Strategy;
use crate::rules::{Race, Rules, STANDARD};

pub fn describe(rules: &Rules) -> Result<Value> {
    let printed = Rules::standard();
    let row = |race: &Race| json!({ "id": race.id, "label": race.label(), "modifiers": race.modifiers });
    let strategy = |strategy: &Strategy| json!({ "id": strategy.id(), "label": strategy.title() });
    Ok(json!({
        "strategies": Strategy::ALL.iter().map(strategy).collect_vec(),
        "races": rules.all_races().iter().map(row).collect_vec(),
        "tree": rules.to_table(),
        "changes": rules.changes_from(&printed),
        "toml": as_file(rules)?,
        "remarks": remarks(),
        "lists": forms::lists(rules)?,
    }))
}

/// The comment beside each key of the printed rules that has one.
fn remarks() -> Map<String, Value> {
    let (mut remarks, mut table) = (Map::new(), "");
    for line in STANDARD.iter().flat_map(|text| text.lines()) {
        if let Some((heading, _)) = line.strip_prefix('[').and_then(|rest| rest.split_once(']')) {
            table = heading;
        } else if let Some(((key, _), (_, remark))) = line.split_once(" = ").zip(line.split_once(" # ")) {
            remarks.insert(format!("{table}.{key}"), names::capitalise(remark).into());
        }
    }
    remarks
}

/// The shortest house-rule file that is known to give these rules.
pub fn as_file(rules: &Rules) -> Result<String> {
    let (printed, wanted) = (Rules::standard(), rules.to_table());
    let changes = toml::to_string(&differences(&printed.to_table(), &wanted)).map_err(Error::failed)?;
    // A list of differences cannot say that a row was taken away.
    let is_enough = printed.with_toml(&changes).is_ok_and(|read| read.to_table() == wanted);
    Ok(if is_enough { changes } else { rules.to_toml() })
}

fn differences(old: &Table, new: &Table) -> Table {
    let changed = new.iter().filter(|(key, value)| old.get(*key) != Some(value));
    let narrow = |(key, value): (&String, &toml::Value)| match (old.get(key), value) {
        (Some(toml::Value::Table(old)), toml::Value::Table(new)) => (key.clone(), differences(old, new).into()),
        _ => (key.clone(), value.clone()),
    };
    changed.map(narrow).collect()
}
