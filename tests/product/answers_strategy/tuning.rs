//! The tuner, and what it must leave of each race.

use std::collections::BTreeMap;

use itertools::Itertools;
use serde_json::Value;

use crate::support::{Desk, find, number};

const STRATEGIES: [&str; 7] = ["attack", "terrain", "fortify", "comms", "scouts", "espionage", "leadership"];

fn races(desk: &Desk, flags: &str) -> BTreeMap<String, [i64; 7]> {
    let rules: toml::Table = desk.run(&format!("rules races {flags}")).parse().unwrap();
    let modifiers = |row: &toml::Value| STRATEGIES.map(|strategy| row[strategy].as_integer().unwrap());
    rules["races"].as_table().unwrap().iter().map(|(race, row)| (race.clone(), modifiers(row))).collect()
}

fn moves(rows: &[Value]) -> usize {
    rows.iter().filter(|row| row["metric"] == "spread_by_moves").count() - 1
}

fn spread(rows: &[Value], when: &str) -> f64 {
    number(&find(rows, &format!("spread:{when}"))["estimate"])
}

#[test]
fn eight_moves_nearly_halve_the_spread_and_keep_each_race_itself() {
    let desk = Desk::with_guessed_prices();
    let rows = desk.rows("tune --save tuned.toml");
    assert!(spread(&rows, "after") <= 0.55 * spread(&rows, "before"));
    let (before, after) = (races(&desk, ""), races(&desk, "--rules tuned.toml"));
    let mut moved = 0;
    for (race, old) in &before {
        let (new, strongest) = (after[race], old.iter().max().unwrap());
        assert_eq!(new.iter().sum::<i64>(), 3, "{race}");
        assert!(old.iter().zip(new).any(|(old, new)| old == strongest && new > 0), "{race}");
        moved += old.iter().zip(new).map(|(old, new)| (old - new).max(0)).sum::<i64>();
    }
    assert!((1..=8).contains(&moved));
    for (one, other) in before.keys().tuple_combinations() {
        assert!(after[one] != after[other] || before[one] == before[other], "{one} and {other}");
    }
}

#[test]
fn locks_and_bounds_hold() {
    let desk = Desk::with_guessed_prices();
    desk.run(
        "tune --moves 5 --price-draws 0 --lock daemons --least chaos.attack=2 --most orcs.attack=1 \
        --least kislev.comms=1 --save tuned.toml",
    );
    let after = races(&desk, "--rules tuned.toml");
    assert_eq!(after["daemons"], races(&desk, "")["daemons"]);
    assert!(after["chaos"][0] >= 2 && after["orcs"][0] == 1 && after["kislev"][3] >= 1, "{after:?}");
}

#[test]
fn bounds_that_cannot_be_met_are_refused_with_the_reason() {
    let desk = Desk::with_guessed_prices();
    let cases = [
        ("--least chaos.attack=3 --most chaos.attack=2", "cannot have at most 2"),
        ("--least orcs.comms=2 --least orcs.scouts=2", "3 in all"),
        ("--most chaos.attack=0", "strongest"),
        ("--lock orcs --most orcs.attack=1", "locked"),
        ("--moves 1 --most chaos.attack=1", "--moves"),
        ("--moves 1 --least orcs.attack=3", "--allow-twins"),
        ("--least chaos=2", "RACE.STRATEGY=N"),
    ];
    for (flags, word) in cases {
        desk.refuses(&format!("tune {flags}"), &[word]);
    }
    desk.run("tune --price-draws 0 --moves 1 --least orcs.attack=3 --allow-twins");
}

#[test]
fn within_stops_at_the_fewest_moves() {
    let desk = Desk::with_guessed_prices();
    let rows = desk.rows("tune --price-draws 0 --within 45");
    assert!(spread(&rows, "after") <= 45.0);
    let one_fewer = desk.rows(&format!("tune --price-draws 0 --moves {}", moves(&rows) - 1));
    assert!(spread(&one_fewer, "after") > 45.0);
    assert_eq!(moves(&desk.rows("tune --price-draws 0 --within 100")), 0);
    assert!(desk.run("tune --price-draws 0 --moves 1 --within 1").replace('\n', " ").contains("not within 1"));
}

#[test]
fn the_saved_file_stands_alone() {
    let desk = Desk::with_guessed_prices();
    let house_rules = "prices.wall = 30
        [races]
        Estalia = { comms = 2, scouts = 1, die = { reroll = 1 } }
        tilea = { fortify = 3, leaders = 'empire' }
        [consequences.attack]
        '5+' = [{ effect = 'losses', need = 4 }]";
    desk.write("new.toml", house_rules);
    let tuned = desk.rows("tune --rules new.toml --lock tilea --moves 2 --price-draws 0 --save tuned.toml");
    let alone = desk.rows("balance --rules tuned.toml --price-draws 0");
    let (tuned, alone) = (find(&tuned, "standing:after race=tilea"), find(&alone, "standing race=tilea"));
    assert!((number(&tuned["exact"]) - number(&alone["exact"])).abs() < 1e-6);
    assert!(desk.read("tuned.toml").starts_with("# Racial modifiers proposed by `warodds tune`."));
}
