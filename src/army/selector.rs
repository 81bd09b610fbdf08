//! Reads a wm-selector catalogue. Its special rules are only prose, so each entry takes those of its built-in namesake.

use serde_json::Value;

use super::catalogue::{Catalogue, Purchase, PurchaseKind, built_in};
use super::profile::{Allowance, Profile};
use crate::error::{Result, ensure, refuse};
use crate::input::{self, names, text};
use crate::limits;
use crate::rules::Rules;
use crate::rules::battle::{Armies, Kind};
use crate::rules::special::{Special, Specials};

pub fn parse(bytes: &[u8], rules: &Rules, warnings: &mut Vec<String>) -> Result<Catalogue> {
    let content = text::decode(bytes)?;
    ensure!(
        content.trim_start().starts_with('{'),
        "this is not a wm-selector catalogue, which is a JSON file with `name` and `units`"
    );
    let json = input::json(&content)?;
    let (Some(name), Some(units)) = (json["name"].as_str(), json["units"].as_object()) else {
        refuse!("this is not a wm-selector catalogue: it needs a `name` and `units`");
    };
    let upgrades: Vec<_> = json["upgrades"].as_object().into_iter().flatten().collect();
    ensure!(units.len() + upgrades.len() <= 1_000, "a catalogue is limited to 1000 entries");

    // The edition in force is asked first, but a Revolution catalogue may be loaded under the original rules.
    let editions = [rules.edition().armies, Armies::Revolution, Armies::Original].map(built_in);
    let race = rules.race(name).map_or_else(|_| names::id(name), |race| race.id);
    let own: Vec<&Catalogue> = editions.iter().filter_map(|armies| Catalogue::of_race(armies, &race)).collect();
    let mut catalogue = Catalogue { race, ..Catalogue::default() };
    for (name, unit) in units {
        let Ok(kind) = Kind::pick("type", &field(unit, "type")) else {
            let kind = field(unit, "type");
            warnings.push(format!("{name} is left out of the catalogue: its type `{kind}` is not a troop type"));
            continue;
        };
        let mut profile = profile(name, kind, unit);
        let mut known = own.iter().flat_map(|catalogue| &catalogue.profiles);
        let has_rule = !unit["specialRules"].is_null() || !json["specialRules"][name].is_null();
        match known.find(|known| names::stem(&known.name) == names::stem(name)) {
            Some(namesake) => profile = profile.inherit(namesake),
            None if has_rule => profile.specials = Special::OwnUnknown.into(),
            None => {}
        }
        catalogue.profiles.push(Profile { race: catalogue.race.clone(), ..profile });
    }
    // An upgrade with a whole profile only swaps one unit for another, which the catalogue has too.
    for (name, upgrade) in upgrades.into_iter().filter(|(_, upgrade)| upgrade["hits"].is_null()) {
        let mut all = own.iter().copied().chain(editions.into_iter().flatten());
        catalogue.options.push(purchase(name, upgrade, all.find_map(|known| known.option(name))));
    }
    Ok(catalogue)
}

fn field(entry: &Value, key: &str) -> String {
    match &entry[key] {
        Value::Null => String::new(),
        Value::String(text) => text::straighten(text).trim().to_owned(),
        other => other.as_f64().map_or_else(|| other.to_string(), |number| number.to_string()),
    }
}

fn number(entry: &Value, key: &str) -> Option<i32> {
    field(entry, key).parse().ok().filter(|number: &i32| number.unsigned_abs() <= limits::NUMBER as u32)
}

fn allowance(entry: &Value) -> Allowance {
    let names = |key: &str| entry[key].as_array().into_iter().flatten().filter_map(Value::as_str).map(str::to_owned);
    Allowance {
        least: number(entry, "min").unwrap_or(0),
        most: number(entry, "max"),
        most_in_army: number(entry, "armyMax"),
        shared_with: names("homologousUnits").next(),
        stands_in_for: None,
        goes_with: names("augendUnits").collect(),
        bars_magic: entry["noMagic"] == true,
    }
}

fn profile(name: &str, kind: Kind, unit: &Value) -> Profile {
    Profile {
        attack: field(unit, "attack"),
        hits: field(unit, "hits"),
        armour: field(unit, "armour"),
        range: field(unit, "range"),
        size: field(unit, "size"),
        command: field(unit, "command"),
        points: number(unit, "points"),
        counts_to_break: unit["noCount"] != true,
        allowance: allowance(unit),
        ..Profile::blank(name, kind)
    }
}

fn purchase(name: &str, upgrade: &Value, namesake: Option<&Purchase>) -> Purchase {
    let is_item = ["Magic", "Device"].iter().any(|word| field(upgrade, "type").starts_with(word));
    let unknown = Purchase {
        name: name.to_owned(),
        kind: if is_item { PurchaseKind::Item } else { PurchaseKind::Other },
        points: String::new(),
        attack: field(upgrade, "attack"),
        range: field(upgrade, "range"),
        specials: Specials::empty(),
        allowance: allowance(upgrade),
    };
    let known = namesake.cloned().unwrap_or(unknown);
    let points = number(upgrade, "points").map_or(known.points.clone(), |points| points.to_string());
    Purchase { name: name.to_owned(), points, ..known }
}
