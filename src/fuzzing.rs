//! What the targets in `fuzz/` call. It exists only in their build, and is no part of the library's interface.
//!
//! Each reader may refuse its input, but must not panic, hang or blame the machine.

use std::collections::BTreeMap;

use crate::army::{Library, Muster};
use crate::error::Result;
use crate::input::{Document, Files};
use crate::{Ask, Experiment, Rules};

fn accepted<T>(outcome: Result<T>) -> Option<T> {
    outcome.inspect_err(|error| assert!(error.is_refusal(), "{error}")).ok()
}

/// An army list in any format. Its length picks the race that it is given, if any, and the edition.
pub fn list(bytes: &[u8]) {
    static REVOLUTION: std::sync::LazyLock<Rules> = std::sync::LazyLock::new(|| {
        Rules::standard().with_toml("rulings.edition = 'revolution'\n[races.estalia]").expect("these rules are sound")
    });
    let rules = if bytes.len() % 2 == 0 { Rules::standard() } else { REVOLUTION.clone() };
    let race = [None, Some("orcs"), Some("estalia")][bytes.len() % 3].filter(|race| rules.race(race).is_ok());
    let files = Files::new(None, BTreeMap::from([("list".to_owned(), bytes.into())]));
    let library = Library::open(&rules, &files, &[]).expect("there is no catalogue to load");
    if let Some(army) = accepted(library.army("list", race)) {
        assert!(army.points() >= 0 && army.break_point(&rules) >= 0);
        Muster::of(&army);
    }
}

/// House rules, which once accepted must be written out and read back as they were.
pub fn house_rules(bytes: &[u8]) {
    let Some(document) = accepted(Document::parse("house rules", bytes)) else { return };
    let overlaid = Rules::standard().overlay(document.table.clone()).map_err(|fault| document.locate(fault));
    let Some(rules) = accepted(overlaid) else { return };
    let written = rules.to_toml();
    assert_eq!(Rules::standard().with_toml(&written).expect("written rules are read").to_toml(), written);
    rules.changes_from(&Rules::standard());
    rules.warnings();
}

/// `KEY=VALUES` for a contest, as `--sweep` takes it.
pub fn sweep(bytes: &[u8]) {
    let text = String::from_utf8_lossy(bytes);
    let (key, values) = text.split_once('=').unwrap_or(("pool", &text));
    let ask = Ask::new("contest").arg("race", "chaos").arg("opponent", "empire").sweep(key, values);
    check(Experiment::new().ask(ask));
}

/// A manifest, or an experiment file.
pub fn manifest(bytes: &[u8]) {
    if let Some(experiment) = accepted(Experiment::from_bytes(bytes)) {
        check(experiment);
    }
}

/// Makes every check that comes before the dice.
fn check(experiment: Experiment) {
    accepted(experiment.threads(1).plan().map(drop));
}
