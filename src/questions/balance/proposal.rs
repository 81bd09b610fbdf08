//! A tuned table as a house-rule file that stands alone.

use toml::{Table, Value};

use crate::error::{Error, Result};
use crate::rules::strategy::Strategy;
use crate::rules::{Race, Rules};
use crate::study::allocation::RaceDice;

/// `--save` knows its own files by this line, in every release.
const FIRST_LINE: &str =
    "# Racial modifiers proposed by `warodds tune`. Use them with --rules, or see their effect with --compare.";

/// The tuned rows, and every house rule that they were tuned under. `moves` are listed as comments.
pub fn house_rules(rules: &Rules, races: &[Race], tuned: &[RaceDice], moves: &[String]) -> Result<String> {
    let mut changes = differences(rules.to_table(), &Rules::standard().to_table());
    for (race, new) in races.iter().zip(tuned).filter(|(race, new)| race.modifiers != new.modifiers) {
        let row = table_at(table_at(&mut changes, "races"), &race.id);
        row.extend(Strategy::IDS.into_iter().zip(new.modifiers).map(|(id, dice)| (id.to_owned(), dice.into())));
    }
    let comments: String = moves.iter().map(|text| format!("# {text}\n")).collect();
    Ok(format!("{FIRST_LINE}\n{comments}\n{}", toml::to_string(&changes).map_err(Error::failed)?))
}

/// The keys of `table` that `base` lacks or gives another value.
fn differences(table: Table, base: &Table) -> Table {
    let difference = |(key, value): (String, Value)| match (value, base.get(&key)) {
        (value, Some(old)) if value == *old => None,
        (Value::Table(inner), Some(Value::Table(old))) => Some((key, differences(inner, old).into())),
        (value, _) => Some((key, value)),
    };
    table.into_iter().filter_map(difference).collect()
}

fn table_at<'a>(table: &'a mut Table, key: &str) -> &'a mut Table {
    table.entry(key).or_insert_with(|| Table::new().into()).as_table_mut().expect("races and their rows are tables")
}
