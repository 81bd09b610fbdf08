//! Every row of the consequences, played with scripted dice against the standard army and prices.

use super::{ContestSequence, Pregame, Setting, WideModel};
use crate::chance::{Scripted, assert_die_by_die};
use crate::game::strategy::tests::printed_and_changed_rules;
use crate::rules::Rules;
use crate::rules::strategy::{EffectKind, EffectKind::*, Strategy, Strategy::*};
use crate::side::Side;

/// The share of a game that a reserve misses, without and with +1.
const MISSED: f64 = 0.704875;
const MISSED_SOONER: f64 = 0.617742;
const ATTACKING: Side = Side::First;
const DEFENDING: Side = Side::Second;

/// One loss roll for each of the 18 units, cheapest first: a 45 and a 150 leave.
const TWO_LEAVE: [i32; 18] = [1, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 1];

/// The first side wins `strategy` by `margin`. As defender it has already lost Attack, and `TWO_LEAVE` with it.
fn play(rules: &Rules, strategy: Strategy, margin: i32, attacker: Side) -> (f64, Vec<EffectKind>, Scripted) {
    let setting = Setting::standard(rules).unwrap();
    let model = WideModel::new(&setting, rules.stated_prices());
    let (mut armies, mut dice) = (model.start(attacker), Scripted::new(&TWO_LEAVE));
    let mut contest = |strategy, margin| {
        let before = model.worth(&armies);
        armies.iter_mut().for_each(|side| side.effects = 0);
        model.apply(&model.consequences(strategy, margin, attacker), &mut armies, &mut dice);
        model.roll_losses(&mut armies, &mut dice);
        let effects = EffectKind::ALL.into_iter().filter(|&effect| armies.iter().any(|side| side.has(effect)));
        (model.worth(&armies) - before, effects.collect())
    };
    if attacker == DEFENDING {
        contest(Attack, -1);
    }
    let (worth, effects) = contest(strategy, margin);
    (worth, effects, dice)
}

/// The figures below were worked out at these prices.
fn guessed_prices() -> Rules {
    Rules::standard().set("rulings.price_list", "guessed").unwrap()
}

#[test]
fn each_consequence_row() {
    let hero = 80.0 * MISSED;
    let rows: [(Strategy, i32, Side, f64, &[EffectKind]); 27] = [
        (Attack, 1, ATTACKING, 195.0 * MISSED, &[Losses]),
        (Attack, 4, ATTACKING, 195.0 * MISSED, &[Losses]),
        (Attack, 5, ATTACKING, 195.0 * MISSED, &[Losses]),
        (Terrain, 2, ATTACKING, 30.0, &[TerrainMove]),
        (Terrain, 3, DEFENDING, 45.0, &[TerrainMove]),
        (Terrain, 6, ATTACKING, 90.0, &[TerrainMove]),
        (Fortify, 1, DEFENDING, 60.0, &[TerrainFortified]),
        (Fortify, 3, ATTACKING, 80.0, &[TerrainFortified, Wall]),
        (Fortify, 5, DEFENDING, 140.0, &[TerrainFortified, Wall]),
        (Comms, 2, ATTACKING, 45.0 * MISSED, &[UnitDelayed]),
        (Comms, 3, ATTACKING, 150.0 * MISSED, &[UnitDelayed]),
        (Comms, 5, ATTACKING, 300.0, &[UnitDestroyed]),
        (Comms, 1, DEFENDING, 45.0 * MISSED, &[UnitReturned]),
        (Comms, 4, DEFENDING, 150.0 * MISSED, &[UnitReturned]),
        (Comms, 5, DEFENDING, 195.0 * MISSED - 45.0 * MISSED_SOONER, &[UnitReturned, ReserveBonus]),
        (Scouts, 1, ATTACKING, 10.0, &[Reposition]),
        (Scouts, 3, ATTACKING, 30.0, &[Reposition]),
        (Scouts, 5, ATTACKING, 100.0, &[Outflank]),
        (Scouts, 2, DEFENDING, 45.0 * MISSED, &[UnitDelayed]),
        (Scouts, 4, DEFENDING, 150.0 * MISSED, &[UnitDelayed]),
        (Scouts, 7, DEFENDING, 300.0, &[UnitDestroyed]),
        (Espionage, 1, ATTACKING, 30.0, &[ItemLost]),
        (Espionage, 3, DEFENDING, 30.0 + hero, &[ItemLost, CharacterDelayed]),
        (Espionage, 5, ATTACKING, 90.0 + hero, &[ItemLost, CharacterDelayed, GeneralWeakened]),
        (Leadership, 2, ATTACKING, 10.0, &[BlunderReroll]),
        (Leadership, 4, DEFENDING, 30.0, &[CommandReroll]),
        (Leadership, 5, ATTACKING, 60.0, &[CommandReroll, CasualtyWaiver]),
    ];
    for (strategy, margin, attacker, worth, effects) in rows {
        let found = play(&guessed_prices(), strategy, margin, attacker);
        let is_same = found.1.len() == effects.len() && effects.iter().all(|effect| found.1.contains(effect));
        assert!((found.0 - worth).abs() < 1e-3 && is_same, "{strategy:?} by {margin}: {} {:?}", found.0, found.1);
    }
}

#[test]
fn each_unit_rolls_its_rows_number_for_losses() {
    let harsher =
        Rules::standard().with_toml("[consequences.attack]\n'5+' = [{ effect = 'losses', need = 3 }]").unwrap();
    for (rules, margin, need) in
        [(Rules::standard(), 2, 6), (Rules::standard(), 3, 5), (Rules::standard(), 9, 5), (harsher, 5, 3)]
    {
        let asked = play(&rules, Attack, margin, ATTACKING).2.1;
        assert_eq!(asked, [crate::chance::Roll::successes(1, need, crate::chance::Die::D6); 18]);
    }
}

#[test]
fn with_no_item_the_owner_gives_up_his_cheapest_leader() {
    let (worth, effects, _) =
        play(&guessed_prices().set("standard_army.items", "[]").unwrap(), Espionage, 1, ATTACKING);
    assert!((worth - 45.0 * MISSED).abs() < 1e-3 && effects == [CharacterDelayed]);
}

#[test]
fn an_effect_with_nothing_to_act_on_does_nothing() {
    let rules = Rules::standard().set("consequences.attack.1-2", "[]").unwrap();
    let (worth, effects, _) = play(&rules, Comms, 3, DEFENDING);
    assert_eq!((worth, effects), (0.0, Vec::new()));
}

#[test]
fn single_dice_give_the_exact_odds_of_the_contests() {
    for rules in printed_and_changed_rules() {
        let races = ["chaos", "kislev"].map(|race| rules.race(race).unwrap());
        let pools = [vec![([2, 0, 0, 4, 0, 0, 0], 1.0)], vec![([0; 7], 1.0)]];
        let pregame = Pregame::new(Setting::standard(&rules).unwrap(), races.each_ref(), &pools).unwrap();
        assert_die_by_die(&ContestSequence::merged(&pregame, &pregame.spendings[0]));
    }
}
