//! Strategy & Objectives and the balance tools, against hand fractions and figures worked out apart from this code.

use crate::support::{Desk, find, gives, gives_within, number, text};

#[test]
fn contests() {
    gives(
        "contest chaos empire",
        &[("result:win", 191. / 256.), ("result:tie", 21. / 128.), ("result:loss", 23. / 256.)],
    );
    gives("contest empire dwarfs", &[("result:tie", 5. / 16.)]);
    gives("contest CHAOS 'The Empire' --pool 10", &[("band:win-5+", 53763. / 65536.), ("margin:-3", 1. / 524_288.)]);
    gives(
        "contest chaos",
        &[("result:win opponent=daemons", 1586. / 4096.), ("uncovered_margin opponent=empire", 10. / 512.)],
    );
    gives("contest chaos empire --set strategy.racial_modifiers=false", &[("result:win", 11. / 32.)]);
    gives(
        "contest empire orcs --set strategy.base_dice=1 --set strategy.success=5 --strategy terrain",
        &[("result:win", 2. / 9.)],
    );
    gives("matchups --strategy all", &[("result:win race=kislev opponent=empire strategy=scouts", 163. / 256.)]);
}

#[test]
fn game_length() {
    gives_within(1e-6, "length", &[("mean_turns", 6.475816), ("turns:4", 35. / 1296.)]);
    let rows = Desk::new().rows("length");
    let usual = number(&find(&rows, "turns:6")["exact"]) + number(&find(&rows, "turns:7")["exact"]);
    assert!((usual - 0.586848).abs() < 1e-6);
}

#[test]
fn reserves() {
    gives_within(1e-6, "reserves", &[("arrival_turn:never", 0.274522), ("arrival_turn:3", 1. / 3.)]);
    gives_within(1e-6, "reserves --units 6 --bonus 1", &[("arrival_turn:never", 0.124017)]);
    gives_within(1e-6, "reserves --set rulings.last_turn=reserves-first", &[("placed_by:never", 0.183015)]);
    gives("reserves --outflank --units 4", &[("arrival_turn:1", 0.5), ("arrival_turn:2", 0.25)]);
}

#[test]
fn objectives() {
    gives("objectives --hold near", &[("grade:massacre", 259. / 648.), ("mean_lead", 700.)]);
    gives(
        "objectives --contested near --destroyed 800 --opponent-reduced 100",
        &[("mean_lead", 750.), ("grade:massacre", 1.)],
    );
    // Half of what the broken army had left, and all three objectives.
    gives("objectives --broke 1000", &[("mean_lead", 500. + 17.5 * 70.)]);
}

#[test]
fn pregame() {
    gives("pregame chaos empire", &[("role:attacker", 53. / 64.), ("effect:terrain-move", 11. / 32.)]);
    gives("pregame chaos empire --set rulings.attack_tie=reroll", &[("role:attacker", 191. / 214.)]);
    gives_within(1e-3, "pregame chaos empire", &[("advantage", 60.005)]);
    gives_within(
        1e-3,
        "pregame chaos empire --pool 2,1,1,2,1,2,1 --opponent-pool 2,1,1,2,1,2,1",
        &[("advantage", 58.920)],
    );
}

#[test]
fn the_procedures_two_engines_agree_on_every_row() {
    let desk = Desk::new();
    desk.write("horde.txt", "Empire\n70 Halberdiers\n3 Knights\nGeneral\nHero");
    let cases = [
        "chaos empire --pool scouts=10 --opponent-pool comms=10",
        "orcs empire --army typed.txt --opponent-army horde.txt --pool comms=5,espionage=5",
        "kislev chaos --rules house-rules.toml --pool scouts=9 --set rulings.last_turn=reserves-first",
        "empire orcs --set length.target=150 --set reserves.need=6 --set 'consequences.comms.1-2=[{effect=\"wall\"}]'",
    ];
    for case in cases {
        let rows = desk.rows(&format!("pregame {case}"));
        let checked: Vec<_> = rows.iter().filter(|row| row["exact"].is_number()).collect();
        assert!(checked.len() > 80, "{case}");
        for row in checked {
            let [exact, estimate, low, high] =
                ["exact", "estimate", "ci_low", "ci_high"].map(|column| number(&row[column]));
            assert!((estimate - exact).abs() <= 1.25 * (high - low) + 1e-4, "{case}: {row}");
        }
    }
}

#[test]
fn equilibria() {
    let values = [("", 34.74), ("--set prices.attacker_role=0", 88.94), ("--set prices.attacker_role=-200", -4.16)];
    for (flags, value) in values {
        gives_within(0.005, &format!("solve chaos empire {flags}"), &[("advantage", value)]);
    }
    gives_within(5e-5, "solve chaos empire --score contests", &[("advantage", -0.0513), ("exploitability", 0.)]);
    gives_within(1e-6, "solve chaos daemons", &[("advantage", 0.), ("exploitability", 0.)]);
    let weights = ["attack", "terrain", "fortify", "comms", "scouts", "espionage", "leadership"];
    let zeros: String = weights.map(|strategy| format!(" --set weights.{strategy}=0")).concat();
    gives(&format!("solve chaos empire --score contests{zeros}"), &[("advantage", 0.)]);
}

#[test]
fn an_equilibrium_replayed_through_the_simulator_gives_its_value() {
    let desk = Desk::new();
    let rows = desk.rows("solve chaos empire");
    let mix = |metric: &'static str| rows.iter().filter(move |row| row["metric"] == metric);
    let (mut value, mut reach) = (0.0, 0.0);
    for (own, other) in mix("allocation").flat_map(|own| mix("opponent_allocation").map(move |other| (own, other))) {
        let pools = format!("--pool {} --opponent-pool {}", text(&own["outcome"]), text(&other["outcome"]));
        let played = desk.rows(&format!("pregame chaos empire {pools}"));
        let (weight, advantage) = (number(&own["exact"]) * number(&other["exact"]), find(&played, "advantage"));
        value += weight * number(&advantage["estimate"]);
        reach += weight * (number(&advantage["ci_high"]) - number(&advantage["estimate"]));
    }
    assert!((value - number(&find(&rows, "advantage")["exact"])).abs() < reach + 0.01, "{value} ± {reach}");
}

#[test]
fn standings() {
    let figures = [
        ("standing race=chaos", 37.95),
        ("standing race=daemons", 37.95),
        ("standing race=bretonnia", -28.53),
        ("spread", 66.48),
    ];
    gives_within(0.005, "balance --price-draws 0", &figures);
}

#[test]
fn eight_moves_halve_the_spread_and_keep_each_race_itself() {
    let desk = Desk::new();
    let rows = desk.rows("tune --save tuned.toml");
    let spread = |when| number(&find(&rows, when)["estimate"]);
    assert!(spread("spread:after") <= spread("spread:before") / 2.0);
    let races = |flags| desk.run(&format!("rules races {flags}")).parse::<toml::Table>().unwrap()["races"].clone();
    let (before, after) = (races(""), races("--rules tuned.toml"));
    let mut moved = 0;
    for (race, old) in before.as_table().unwrap() {
        let dice = |row: &toml::Value| {
            row.as_table().unwrap().values().filter_map(toml::Value::as_integer).collect::<Vec<_>>()
        };
        let (old, new) = (dice(old), dice(&after[race]));
        let strongest = old.iter().max().unwrap();
        assert!(
            new.iter().sum::<i64>() == 3 && old.iter().zip(&new).any(|(old, new)| old == strongest && *new > 0),
            "{race}"
        );
        moved += old.iter().zip(&new).map(|(old, new)| (old - new).max(0)).sum::<i64>();
    }
    assert!(moved <= 8);
    desk.run("tune --moves 2 --price-draws 0 --lock chaos --lock daemons --save locked.toml");
    assert_eq!(races("--rules locked.toml")["chaos"], before["chaos"]);
}
