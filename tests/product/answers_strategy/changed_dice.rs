//! Dice that house rules change, against icepool.

use super::figures::*;
use super::gives;
use crate::support::{Desk, find, number};

#[test]
fn contests_follow_the_die() {
    let every_change = "strategy.die={sides=8,reroll=2,double=7,explode=8} --set strategy.success=5";
    let cases = [
        ("strategy.die.sides=8", WINS_ON_D8),
        ("strategy.die.reroll=1", WINS_REROLLING),
        ("strategy.die.double=6", WINS_DOUBLING),
        ("strategy.die.explode=6", WINS_EXPLODING),
        (every_change, WINS_WITH_EVERY_CHANGE),
    ];
    for (change, wins) in cases {
        gives(&format!("contest chaos empire --set {change}"), &[("result:win", wins)]);
    }
}

#[test]
fn a_races_die_is_laid_over_the_common_one() {
    let rules = "--set strategy.die.double=6 --set races.dwarfs.die.reroll=1";
    gives(&format!("contest dwarfs chaos {rules}"), &[("result:win", WINS_WITH_OWN_DIE)]);
    gives(
        &format!("matchups {rules}"),
        &[
            ("result:loss race=chaos opponent=dwarfs", WINS_WITH_OWN_DIE),
            ("result:win race=chaos opponent=empire", WINS_DOUBLING),
        ],
    );
}

#[test]
fn the_other_dice_change_too() {
    gives("length --set length.die={sides=8,reroll=2}", &[("mean_turns", MEAN_TURNS_ON_D8_REROLLING)]);
    gives("reserves --units 3 --set reserves.turn_bonus=1", &[("arrival_turn:never", NEVER_ARRIVES_WITH_TURN_BONUS)]);
    gives(
        "reserves --units 3 --set reserves.die={sides=8,reroll=1}",
        &[
            ("arrival_turn:never", NEVER_ARRIVES_ON_D8_REROLLING),
            ("mean_units_arrived", 3. - 3. * NEVER_ARRIVES_ON_D8_REROLLING),
        ],
    );
    gives(
        "objectives --hold near --set objectives.die={sides=8,reroll=1}",
        &[("grade:massacre", MASSACRE_ON_D8_REROLLING)],
    );
}

#[test]
fn a_better_die_parts_twins() {
    let rows = Desk::with_guessed_prices().rows("balance --price-draws 0 --set races.daemons.die.reroll=1");
    assert!(number(&find(&rows, "advantage race=daemons opponent=chaos")["exact"]) > 20.0);
}

#[test]
fn a_winner_who_chooses_defends_after_a_narrow_win() {
    let choosing = "pregame chaos empire --set rulings.attack_winner=chooses";
    gives(choosing, &[("role:attacker", ATTACKS_WHEN_CHOOSING)]);
    gives(
        &format!("{choosing} --set prices.attacker_role=-5000"),
        &[("opponent_effect:losses", 0.), ("effect:losses", 0.)],
    );
    gives(&format!("{choosing} --set prices.attacker_role=0"), &[("role:attacker", 53. / 64.)]);
}

#[test]
fn a_die_that_cannot_work_is_refused() {
    let desk = Desk::with_guessed_prices();
    let cases = [
        ("strategy.die.explode=1", "never stop"),
        ("strategy.die.sides=3", "never succeeds"),
        ("strategy.die.sides=1", "from 2 to 20"),
        ("strategy.die.double=7", "never shows 7"),
        ("strategy.success=9", "from 1 to 6"),
        ("reserves.need=9", "limit of 7"),
        ("races.orcs.die.reroll=8", "races.orcs.die.reroll"),
        ("length.die.explode=6", "explode"),
        ("strategy.die.double=1 --set rulings.attack_tie=reroll", "never end"),
        ("strategy.die.explode=2 --set strategy.base_dice=100", "explode"),
    ];
    for (change, word) in cases {
        desk.refuses(&format!("contest chaos empire --set {change}"), &[word]);
    }
}
