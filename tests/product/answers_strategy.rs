//! Strategy & Objectives and the balance tools, against hand fractions and figures worked out apart from this code.

mod changed_dice;
mod figures;
mod luck;
mod pools;
mod tuning;

use figures::*;

use crate::support::{Desk, find, number, text};

fn gives(line: &str, figures: &[(&str, f64)]) {
    gives_within(1e-8, line, figures);
}

fn gives_within(tolerance: f64, line: &str, figures: &[(&str, f64)]) {
    Desk::with_guessed_prices().gives_within(tolerance, line, figures);
}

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
    gives_within(1e-6, "length", &[("mean_turns", MEAN_TURNS), ("turns:4", 35. / 1296.)]);
    let rows = Desk::with_guessed_prices().rows("length");
    let usual = number(&find(&rows, "turns:6")["exact"]) + number(&find(&rows, "turns:7")["exact"]);
    assert!((usual - SIX_OR_SEVEN_TURNS).abs() < 1e-6);
}

#[test]
fn reserves() {
    gives_within(1e-6, "reserves", &[("arrival_turn:never", NEVER_ARRIVES), ("arrival_turn:3", 1. / 3.)]);
    gives_within(1e-6, "reserves --units 6 --bonus 1", &[("arrival_turn:never", NEVER_ARRIVES_AT_PLUS_ONE)]);
    gives_within(
        1e-6,
        "reserves --set rulings.last_turn=reserves-first",
        &[("placed_by:never", NEVER_ARRIVES_RESERVES_FIRST)],
    );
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
    gives_within(1e-3, "pregame chaos empire", &[("advantage", ADVANTAGE)]);
    gives_within(
        1e-3,
        "pregame chaos empire --pool 2,1,1,2,1,2,1 --opponent-pool 2,1,1,2,1,2,1",
        &[("advantage", ADVANTAGE_WITH_SPREAD_POOLS)],
    );
}

#[test]
fn the_procedures_two_engines_agree_on_every_row() {
    let desk = Desk::with_guessed_prices();
    desk.write("horde.txt", "Empire\n70 Halberdiers\n3 Knights\nGeneral\nHero");
    let cases = [
        "chaos empire --pool scouts=10 --opponent-pool comms=10",
        "orcs empire --army typed.txt --opponent-army horde.txt --pool comms=5,espionage=5",
        "kislev chaos --rules house-rules.toml --pool scouts=9 --set rulings.last_turn=reserves-first",
        "chaos dwarfs --pool best --opponent-pool best --set rulings.attack_winner=chooses",
        "chaos dwarfs --pool scouts=9 --set strategy.die.explode=6 --set races.dwarfs.die.reroll=2 \
         --set reserves.turn_bonus=1 --set length.die.sides=4",
        "orcs kislev --set strategy.die.double=6 --set reserves.die.sides=8 --set reserves.die.reroll=1",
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
fn the_advantage_is_split_by_role() {
    let by_role =
        [("advantage_by_role:attacker", ADVANTAGE_AS_ATTACKER), ("advantage_by_role:defender", ADVANTAGE_AS_DEFENDER)];
    gives_within(1e-3, "pregame chaos empire", &by_role);
}

#[test]
fn a_race_with_a_list_but_no_row_plays_with_no_modifiers() {
    let line = "pregame araby empire --set rulings.edition=revolution";
    gives(line, &[("role:attacker", 0.5)]);
    for line in [line, &line.replace("pregame", "solve")] {
        assert!(Desk::with_guessed_prices().run(line).contains("gives Araby no racial modifiers"), "{line}");
    }
}

#[test]
fn intervals_hold_when_few_trials_see_a_thing() {
    const SEEDS: u64 = 200;
    let watched = ["on_table:10", "opponent_on_table:9", "mean_points_destroyed", "mean_units_never_arrive"];
    let (mut seen, mut covered) = ([0; 4], [0; 4]);
    for seed in 1..=SEEDS {
        let ask = warodds::Ask::new("pregame").arg("race", "chaos").arg("opponent", "empire");
        let report = warodds::Experiment::new().ask(ask).trials(200).seed(seed).threads(1).run().unwrap();
        let json: serde_json::Value =
            serde_json::from_str(&report.sections()[0].render(warodds::Format::Json).unwrap()).unwrap();
        for row in json["rows"].as_array().unwrap() {
            let key = format!("{}:{}", text(&row["metric"]), text(&row["outcome"]));
            if let Some(index) = watched.iter().position(|&name| name == key.trim_end_matches(':')) {
                let interval = number(&row["ci_low"])..=number(&row["ci_high"]);
                seen[index] += 1;
                covered[index] += u64::from(interval.contains(&number(&row["exact"])));
            }
        }
    }
    for (name, seen, covered) in itertools::izip!(watched, seen, covered) {
        assert!(seen > SEEDS / 2 && covered * 100 >= seen * 90, "{name}: {covered} of {seen}");
    }
}

#[test]
fn equilibria() {
    let values = [
        ("", SOLVED),
        ("--set prices.attacker_role=0", SOLVED_WITH_ROLE_AT_0),
        ("--set prices.attacker_role=-200", SOLVED_WITH_ROLE_AT_MINUS_200),
    ];
    for (flags, value) in values {
        gives_within(0.005, &format!("solve chaos empire {flags}"), &[("advantage", value)]);
    }
    gives_within(
        5e-5,
        "solve chaos empire --score contests",
        &[("advantage", SOLVED_BY_CONTESTS), ("exploitability", 0.)],
    );
    gives_within(1e-6, "solve chaos daemons", &[("advantage", 0.), ("exploitability", 0.)]);
    let weights = ["attack", "terrain", "fortify", "comms", "scouts", "espionage", "leadership"];
    let zeros: String = weights.map(|strategy| format!(" --set weights.{strategy}=0")).concat();
    gives(&format!("solve chaos empire --score contests{zeros}"), &[("advantage", 0.)]);
}

#[test]
fn an_equilibrium_replayed_through_the_simulator_gives_its_value() {
    let desk = Desk::with_guessed_prices();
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
        ("standing race=chaos", CHAOS_STANDING),
        ("standing race=daemons", CHAOS_STANDING),
        ("standing race=bretonnia", BRETONNIA_STANDING),
        ("spread", SPREAD),
    ];
    gives_within(0.005, "balance --price-draws 0", &figures);
}

#[test]
fn the_flip_price_is_where_the_leader_stops_leading() {
    gives_within(0.02, "balance --price-draws 1", &[("flip_price:attacker_role", CHAOS_LEAD_ENDS)]);
}

#[test]
fn a_focus_makes_the_sentence_about_one_race() {
    let desk = Desk::with_guessed_prices();
    let said = desk.run("balance --price-draws 0 --focus bretonnia").replace('\n', " ");
    assert!(said.starts_with("Bretonnia wins ") && said.contains(" of 13 races."), "{said}");
    let said = desk.run("balance --price-draws 2 --focus daemons").replace('\n', " ");
    assert!(said.starts_with("Daemons win ") && said.contains("which is joint "), "{said}");
    desk.refuses("balance --focus choas", &["chaos"]);
}
