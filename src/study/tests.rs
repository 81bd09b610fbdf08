//! The quick ways of solving the allocation game, against the slow ones.

use super::allocation::{AllocationGame, RaceDice, Score};
use super::pairing::Pairing;
use super::payoffs::PayoffTables;
use crate::game::strategy::pregame::{ExactPregame, Pregame, PregameMetric, Setting};
use crate::rules::Rules;
use crate::solver::{self, Game, Table};

const CHANGED: &str = "strategy = { cap = 2, die.explode = 6 }
    races.chaos.die = { reroll = 1, double = 6 }
    rulings.attack_winner = 'chooses'";

#[test]
fn the_double_oracle_agrees_with_the_full_matrix_for_a_pool_of_three() {
    for ((house_rules, allocations), score) in itertools::iproduct!([("", 84), (CHANGED, 77)], Score::ALL) {
        let rules = Rules::standard().with_toml(house_rules).unwrap().set("strategy.pool_size", "3").unwrap();
        let races =
            ["chaos", "empire", "kislev", "bretonnia"].map(|race| RaceDice::of(&rules, &rules.race(race).unwrap()));
        let game = AllocationGame::new(Setting::standard(&rules).unwrap(), score, &races, 0).unwrap();
        let tables = PayoffTables::new(&game, rules.stated_prices()).unwrap();
        for &opponent in &races[1..] {
            let pairing = Pairing::new(&tables, [races[0], opponent]);
            let all: Vec<_> = pairing.all_allocations().collect();
            assert_eq!(all.len(), allocations);
            let matrix = all.iter().map(|own| all.iter().map(|other| pairing.payoff(own, other)).collect()).collect();
            let (quick, full) = (solver::solve(&pairing).unwrap(), solver::solve(&Table(matrix)).unwrap());
            assert!((quick.value - full.value).abs() < 1e-7, "{opponent:?}: {} against {}", quick.value, full.value);
        }
    }
}

#[test]
fn a_payoff_is_the_advantage_of_the_whole_procedure() {
    // With no hero or wizard to delay, no strategy acts on what another did.
    let rules =
        Rules::standard().with_toml(&format!("{CHANGED}\nstandard_army = {{ heroes = [], wizards = [] }}")).unwrap();
    let races = ["chaos", "kislev"].map(|race| rules.race(race).unwrap());
    let (setting, dice) = (Setting::standard(&rules).unwrap(), races.each_ref().map(|race| RaceDice::of(&rules, race)));
    let pools = [[2, 0, 2, 2, 2, 0, 2], [1, 2, 1, 2, 2, 2, 0]];
    let game = AllocationGame::new(setting.clone(), Score::Vp, &dice, 0).unwrap();
    let payoff =
        Pairing::new(&PayoffTables::new(&game, rules.stated_prices()).unwrap(), dice).payoff(&pools[0], &pools[1]);
    let pregame = Pregame::new(setting, races.each_ref(), &pools.map(|pool| vec![(pool, 1.0)])).unwrap();
    let played = ExactPregame::of(&pregame).unwrap().amounts[&PregameMetric::Advantage];
    assert!((payoff - played).abs() < 1e-6, "{payoff} against {played}");
}
