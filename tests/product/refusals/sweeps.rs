//! Sweeps and comparisons that could mislead are warned about or refused.

use itertools::Itertools;

use crate::support::{Desk, number, text};

fn swept(desk: &Desk, line: &str, key: &str) -> Vec<String> {
    desk.rows(line).iter().map(|row| text(&row[key])).dedup().collect()
}

#[test]
fn a_swept_slip_gets_the_warning_of_a_set_one() {
    Desk::new().warns("length --sweep races.choas.attack=0..3 --trials 1", &["did you mean `chaos`"]);
}

#[test]
fn a_comma_that_may_mark_thousands_is_never_guessed() {
    let desk = Desk::new();
    for values in ["0..2,000", "0..1,500", "1,500..2,500", "500,1,000", "0..3000:1,000"] {
        desk.refuses(&format!("length --sweep prices.wall={values}"), &["ambiguous", "space after the comma"]);
    }
    desk.warns("length --sweep prices.wall=1,500 --trials 1", &["two values"]);
    for (values, expected) in [("100,200,300", "100 200 300"), ("'0..1, 500'", "0 1 500"), ("0..1,2000", "0 1 2000")] {
        let line = format!("length --sweep prices.wall={values} --trials 1");
        assert_eq!(swept(&desk, &line, "prices.wall").join(" "), expected);
        assert_eq!(desk.warnings(&line), "");
    }
}

#[test]
fn a_setting_that_the_sweep_overrules_is_warned_about_and_leaves_the_footer() {
    let desk = Desk::new();
    desk.write("club.toml", "[races.dwarfs]\nattack = 2\nscouts = 1");
    let line = "contest dwarfs orcs --compare club.toml --sweep races.Dwarves.attack=0,1 --trials 1";
    desk.warns(line, &["“club”", "races.dwarfs.attack=2 has no effect"]);
    assert!(desk.run(line).contains("Variant “club”: races.dwarfs.scouts=1."));

    let line = "length --set length.target=30 --sweep length.target=18,24 --trials 1";
    desk.warns(line, &["length.target=30 has no effect"]);
    assert!(!desk.run(line).contains("House rules"));
    desk.warns("contest chaos orcs --pool 2 --sweep pool=0,1 --trials 1", &["pool = 2 has no effect"]);
    assert!(
        desk.run("pregame chaos orcs --sweep prices.wall=1,2 --trials 1").replace('\n', " ").contains("wall as swept")
    );
}

#[test]
fn a_comparison_says_when_the_baseline_lacks_something() {
    let desk = Desk::new();
    desk.write("club.toml", "[races.estalia]\nattack = 1");
    desk.refuses("contest estalia --compare club.toml", &["baseline lacks", "“club”", "estalia", "--rules"]);
}

#[test]
fn any_sweep_leaves_out_and_names_what_the_rules_forbid() {
    let desk = Desk::new();
    let line = "fight infantry empire:knights --sweep ground=open,woods --trials 1";
    assert_eq!(swept(&desk, line, "ground"), ["open"]);
    assert!(desk.run(line).replace('\n', " ").contains("Left out, as the rules do not allow them: woods. For woods:"));
    desk.refuses("fight infantry empire:knights --sweep ground=woods,swamp", &["cannot be on the ground"]);
    desk.refuses("fight infantry empire:knights --sweep ground=open,wodds", &["did you mean `woods`"]);
}

/// Only the first few hundred jobs are kept from the check, and the rest are made again.
#[test]
fn a_case_late_in_a_long_sweep_is_what_it_would_be_alone() {
    let desk = Desk::new();
    let estimates = |line: &str| {
        let rows = desk.rows(&format!("pregame orcs empire --army typed.txt --trials 50 {line}"));
        let last = rows.iter().filter(|row| row["prices.wall"] == 260);
        last.map(|row| row["estimate"].clone()).collect_vec()
    };
    let alone = estimates("--sweep prices.wall=260");
    assert!(!alone.is_empty());
    assert_eq!(estimates("--sweep prices.wall=1..260"), alone);
}

#[test]
fn each_case_gets_its_own_arguments_and_rules_in_whatever_order_they_are_swept() {
    let sweeps = "--sweep races.chaos.attack=0,2 --sweep pool=0,2,3 --sweep races.empire.attack=0,1";
    let mut rows = Desk::new().rows(&format!("contest chaos empire {sweeps} --trials 1"));
    rows.retain(|row| row["metric"] == "result" && row["outcome"] == "win");
    assert_eq!(rows.len(), 12);
    // Only the numbers of dice matter, so cases share a chance exactly when they share those.
    let dice = |row: &serde_json::Value| {
        let [race, pool, theirs] = ["races.chaos.attack", "pool", "races.empire.attack"].map(|key| number(&row[key]));
        (race + pool, theirs)
    };
    for (one, other) in rows.iter().tuple_combinations() {
        assert_eq!(dice(one) == dice(other), one["exact"] == other["exact"], "{one} {other}");
    }
}

#[test]
fn variants_count_towards_the_limit_on_cases() {
    let line = "length --sweep length.target=1..1000 --sweep prices.wall=1..60 --compare house-rules.toml";
    Desk::new().refuses(line, &["limit of 100,000", "2 variants"]);
}
