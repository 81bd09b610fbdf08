//! How the pool is spent: under a cap, at best, or alike by everyone.

use super::figures::*;
use super::gives_within;
use crate::support::{Desk, find, number, text};

#[test]
fn a_cap_holds_everywhere() {
    let desk = Desk::with_guessed_prices();
    gives_within(1e-3, "solve chaos empire --set strategy.cap=4", &[("advantage", SOLVED_WITH_CAP_OF_4)]);
    // Seven strategies hold only seven dice of the ten.
    gives_within(0., "solve chaos empire --set strategy.cap=1", &[("allocation:1,1,1,1,1,1,1", 1.)]);
    for line in ["contest chaos --pool 5", "pregame chaos empire --pool comms=5", "balance --pool attack=5"] {
        desk.refuses(&format!("{line} --set strategy.cap=4"), &["cap of 4"]);
    }
}

#[test]
fn the_best_mixes_played_out_give_the_value_of_the_game() {
    gives_within(0.01, "pregame chaos empire --pool best --opponent-pool best", &[("advantage", SOLVED)]);
    assert!(
        Desk::with_guessed_prices().run("roll pregame chaos empire --pool best --seed 1").contains("from the best mix")
    );
}

#[test]
fn races_can_all_spend_one_pool() {
    // The allocation game leaves out one small effect of one strategy on another.
    for (pool, advantage) in [("none", ADVANTAGE), ("2,1,1,2,1,2,1", ADVANTAGE_WITH_SPREAD_POOLS)] {
        let line = format!("balance --price-draws 0 --pool {pool}");
        gives_within(0.01, &line, &[("advantage race=chaos opponent=empire", advantage)]);
    }
}

#[test]
fn the_best_place_for_another_die_is_never_called_worthless() {
    let desk = Desk::with_guessed_prices();
    let mut unbought = 0;
    for sides in ["dwarfs orcs", "empire chaos", "kislev orcs", "orcs dwarfs", "skaven chaos", "bretonnia empire"] {
        let line = format!("solve {sides} --opponent-pool attack=10");
        let rows = desk.rows(&line);
        let worths = rows.iter().filter(|row| row["metric"] == "die_worth");
        let best = text(&worths.max_by(|a, b| number(&a["exact"]).total_cmp(&number(&b["exact"]))).unwrap()["outcome"]);
        let said = desk.run(&line).replace('\n', " ").to_lowercase();
        let never = said.split("never worth a pool die").nth(1).unwrap().split('.').next().unwrap();
        assert!(!never.contains(&best), "{line}: {never}");
        if number(&find(&rows, &format!("buying_cost:{best}"))["exact"]) > 0.0 {
            assert!(said.contains(&format!("one die more would do best in {best}")), "{said}");
            unbought += 1;
        }
    }
    assert!(unbought > 0);
}

#[test]
fn answers_say_when_they_lean_on_a_row_that_is_not_printed() {
    let says =
        |line: &str| Desk::with_guessed_prices().run(line).replace('\n', " ").contains("the article does not cover");
    for line in ["solve chaos empire", "balance --price-draws 0", "pregame chaos empire --pool attack=10"] {
        assert!(says(line), "{line}");
        assert!(!says(&format!("{line} --set 'consequences.attack.5+=[{{effect=\"losses\",need=4}}]'")), "{line}");
    }
    assert!(!says("pregame chaos empire"));
}

#[test]
fn a_game_full_of_ties_is_solved() {
    let line = "solve chaos empire --set strategy.success=1 --set strategy.pool_size=15";
    gives_within(1e-5, line, &[("exploitability", 0.)]);
}
