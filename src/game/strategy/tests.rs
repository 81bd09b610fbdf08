//! Each process played die by die, under the printed rules and with changed dice.

use super::contest::Contest;
use super::objectives::{Ending, Objective, Score};
use super::reserves::{Arrival, Arrivals, Schedule};
use super::season::Season;
use crate::chance::{Scripted, assert_die_by_die};
use crate::rules::Rules;
use crate::rules::strategy::Strategy;

pub fn printed_and_changed_rules() -> [Rules; 2] {
    let changes = "strategy.die = { sides = 8, reroll = 1, explode = 8 }
        races.chaos.die.double = 7
        length.die = { sides = 8, reroll = 2 }
        reserves = { turn_bonus = 1, die = { sides = 4, reroll = 1 } }
        objectives.die = { sides = 4, reroll = 1 }
        rulings = { attack_winner = 'chooses', attack_tie = 'reroll' }";
    [Rules::standard(), Rules::standard().with_toml(changes).unwrap()]
}

#[test]
fn single_dice_give_the_exact_odds() {
    for rules in printed_and_changed_rules() {
        let [chaos, orcs] = ["chaos", "orcs"].map(|race| rules.race(race).unwrap());
        let contests = [0, 4].map(|pool| Contest::new(&rules, Strategy::Attack, [&chaos, &orcs], [pool, 1]).unwrap());
        assert_die_by_die(&contests[0]);
        assert_die_by_die(&Season { contests: &contests, games: 5 });
        assert_die_by_die(&*rules.length);
        for (schedule, as_brigade) in [(Schedule::usual(&rules), false), (Schedule::outflank(&rules), true)] {
            assert_die_by_die(&Arrivals { length: *rules.length, schedule, units: 4, as_brigade });
        }
        let scores = [Objective::Near, Objective::Far].map(|held| Score { holds: vec![held], ..Score::default() });
        assert_die_by_die(&Ending::new(&rules, &scores, 0.0));
    }
}

#[test]
fn a_bonus_counts_towards_placing_a_reserve_too() {
    let rules = Rules::standard().set("reserves.turn_bonus", "1").unwrap();
    let roll = |turn, face| Schedule::usual(&rules).roll(turn, &mut Scripted::new(&[face]));
    let by_face = [Arrival::StaysAway, Arrival::PlacedByEnemy, Arrival::PlacedByOwner];
    assert_eq!([4, 5, 6].map(|face| roll(3, face)), by_face);
    assert_eq!([3, 4, 5].map(|face| roll(4, face)), by_face);
}
