//! A picture or a manifest that was dropped on the page.

use std::path::Path;

use serde_json::{Value, json};

use super::house_rules;
use crate::error::{Error, Result, ensure};
use crate::experiment::Experiment;
use crate::input::{self, text};
use crate::report::{self, MANIFEST_BYTES};
use crate::rules::Rules;

/// The manifest, and if it came from one plain command, what the page needs to show that command in a form.
pub fn open(name: &str) -> Result<Value> {
    let path = Path::new(name);
    let bytes = text::read_up_to(path, MANIFEST_BYTES)?;
    let content = match report::is_picture(&bytes) {
        true => report::manifest_in(&bytes).map_err(|error| error.at(name))?,
        false => text::decode(&bytes).unwrap_or_default(),
    };
    ensure!(
        content.trim_start().starts_with('{'),
        "{name} is not a picture that warodds drew. An army list goes in a box under Armies"
    );
    // This refuses a manifest that is damaged or too new.
    let _ = Experiment::from_file_under(path, &Rules::standard())?;

    let manifest = input::json(&content)?;
    let line = manifest["asks"][0]["command_line"].as_str().unwrap_or_default();
    let is_plain = manifest["asks"][1].is_null() && manifest["variants"][0].is_null() && manifest["title"].is_null();
    if !is_plain || line.starts_with("warodds run ") {
        return Ok(json!({ "manifest": content, "single": null }));
    }
    // A battle's maps open as the battle to watch.
    let line = match manifest["asks"][0]["arguments"]["maps"].is_null() {
        true => line.to_owned(),
        false => as_roll(line),
    };
    let table: toml::Table = serde_json::from_value(manifest["rules"].clone()).map_err(Error::refused)?;
    let house_rules = house_rules::as_file(&Rules::standard().overlay(table)?)?;
    Ok(
        json!({ "manifest": content, "single": { "line": line, "houseRules": house_rules, "files": manifest["files"] } }),
    )
}

fn as_roll(line: &str) -> String {
    let mut words = shlex::split(line).unwrap_or_default();
    for flag in ["--maps", "--trials"] {
        if let Some(at) = words.iter().position(|word| word == flag) {
            words.drain(at..(at + 2).min(words.len()));
        }
    }
    if !words.iter().any(|word| word == "--seed") {
        words.extend(["--seed".into(), "1".into()]);
    }
    let rest: Vec<_> = words.iter().skip(1).map(|word| text::shell_word(word)).collect();
    format!("warodds roll {}", rest.join(" "))
}
