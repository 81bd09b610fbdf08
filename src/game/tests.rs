//! The rule books' worked examples with scripted dice, and each staged process played die by die.

use super::building::{Building, Site};
use super::night::activities::Detour;
use super::night::leaders::{Career, Leaders};
use super::scenario::bid::Bid;
use super::scenario::effects::{Mist, Wait};
use super::scenario::generator::Generator;
use super::tabletop::Troop;
use super::tabletop::combat::{Score, resolve_round};
use super::tabletop::command::{Commander, OrderTest, Situation};
use super::tabletop::cover::Cover;
use super::tabletop::shooting::{Aim, Volley};
use super::tabletop::staged::fight::{CHARGER, DEFENDER, Fight, FightMetric, Fighters};
use super::tabletop::staged::hazard::HazardCrossing;
use super::tabletop::staged::orders::{Circumstance, Orders};
use super::tabletop::staged::shooting::{Bombardment, Shooting};
use super::tabletop::unmodelled::{Part, left_out};
use super::terrain::crossing::{Column, Marcher};
use crate::army::Library;
use crate::chance::{Roll, Scripted, assert_die_by_die};
use crate::input::Files;
use crate::rules::Rules;
use crate::rules::battle::Kind;
use crate::rules::night::Personality;
use crate::rules::strategy::BidResult;

fn troop(name: &str) -> Troop {
    Troop::new(Library::open(&Rules::standard(), &Files::default(), &[]).unwrap().unit(name).unwrap()).unwrap()
}

fn fighters(name: &str) -> Fighters {
    Fighters::new(troop(name)).unwrap()
}

fn fight(sides: [Fighters; 2]) -> Fight {
    Fight::new(&Rules::standard(), sides, Default::default()).unwrap().with_shots().unwrap()
}

fn pools(dice: &Scripted) -> Vec<i32> {
    dice.1.iter().map(|roll| if let Roll::Hits { dice, .. } = roll { *dice } else { panic!("{roll:?}") }).collect()
}

#[test]
fn a_retreat_of_six_gives_pursuers_three_attacks_a_stand() {
    let mut dice = Scripted::new(&[6, 0, 5, 1]);
    let log = dice.play(&fight([fighters("infantry"), fighters("infantry")]));
    // The last stand of three strikes back with its own 3 Attacks.
    assert_eq!(pools(&dice), [12, 9, 18, 3]);
    let metrics =
        [FightMetric::Result, FightMetric::Rounds, FightMetric::StandsLost(CHARGER), FightMetric::StandsLost(DEFENDER)];
    assert_eq!(metrics.map(|metric| log.get(metric)), [1, 2, 0, 3].map(Some));
}

#[test]
fn a_stubborn_leader_shortens_the_retreat() {
    let personality = Personality { retreat_modifier: -1, ..Default::default() };
    let mut dice = Scripted::new(&[6, 0, 5, 1]);
    dice.play(&fight([fighters("infantry"), Fighters { personality, ..fighters("infantry") }]));
    assert_eq!(pools(&dice)[2], 15);
}

#[test]
fn thirteen_to_four_against_two_units_is_five_centimetres() {
    let scores = [13, 4].map(|hits| Score { hits, units: 2, ..Score::default() });
    let round = resolve_round(&Rules::standard(), scores);
    assert_eq!((round.winner, round.retreat), (Some(CHARGER), 5));
}

#[test]
fn a_unit_just_destroyed_shares_the_retreat() {
    // Nine hits destroy one of two units, and 9 cm between two is 5: one more attack a stand for distance, not three.
    let mut dice = Scripted::new(&[9, 0, 9, 0]);
    dice.play(&fight([fighters("infantry"), Fighters { units: 2, ..fighters("infantry") }]));
    assert_eq!(pools(&dice), [12, 18, 15, 9]);
}

#[test]
fn trolls_heal_one_leftover_hit_a_round() {
    // Two hits, of which one heals, and then one more: no stand of 3 Hits is lost.
    let mut dice = Scripted::new(&[2, 0, 1, 1]);
    let log = dice.play(&fight([fighters("infantry"), fighters("chaos:trolls")]));
    assert_eq!(log.get(FightMetric::StandsLost(DEFENDER)), Some(0));
}

#[test]
fn every_built_in_unit_is_usable_and_nine_in_ten_are_wholly_modelled() {
    for (edition, armies) in [("original", 14), ("revolution", 25)] {
        let (rules, files) = (Rules::standard().set("rulings.edition", edition).unwrap(), Files::default());
        let library = Library::open(&rules, &files, &[]).unwrap();
        assert_eq!(library.races().len(), armies);
        let profiles = library.races().into_iter().flat_map(|race| library.profiles(race));
        let troops: Vec<_> = profiles.filter(|profile| !profile.kind.is_character()).collect();
        troops.iter().for_each(|troop| assert!(troop.problems().is_empty(), "{troop:?}"));
        let parts = [Part::TakesOrders, Part::Marches, Part::Shoots, Part::IsShotAt, Part::Fights];
        let whole = troops.iter().filter(|troop| parts.iter().all(|&part| left_out(troop.specials, part).is_empty()));
        assert!(whole.count() * 10 >= troops.len() * 9, "{edition}");
    }
}

#[test]
fn the_table_top_processes_agree_with_single_dice() {
    let rules = Rules::standard();
    let behind = |ground: &str, name| Fighters { ground: rules.grounds[ground].clone(), ..fighters(name) };
    assert_die_by_die(&fight([fighters("skaven:doom-wheel"), behind("traps", "empire:handgunners")]));
    assert_die_by_die(&fight([fighters("chaos:trolls"), Fighters { support: 2, ..behind("stakes", "infantry") }]));

    let volley = |name| {
        let (shooter, aim) = (troop(name), Aim::new(Cover::none(&rules), 5, Default::default()));
        Volley::new(&rules, &shooter.profile.weapon().unwrap(), shooter.stands, aim)
    };
    let volleys = vec![volley("tomb-kings:skull-chukka"), volley("dwarfs:flame-cannon")];
    assert_die_by_die(&Bombardment { volleys: volleys.clone(), hits: 8, keeps_damage: true });
    assert_die_by_die(&Shooting { rules: rules.clone(), volleys, target: troop("infantry"), drive_back_discount: 1 });
    let hazard = rules.grounds["traps"].hazard.unwrap();
    assert_die_by_die(&HazardCrossing { hazard, troop: troop("cavalry").stats, has_dummies: true });

    let hero = Commander::new(&rules, Kind::Hero, None);
    let mut orders = Orders::new(&rules, hero.clone(), &troop("infantry"), &[Situation::default(); 3]);
    (orders.strategy_points, orders.circumstances) = (2, vec![Circumstance::Foreboding]);
    assert_die_by_die(&orders);
    let river = ("river", &rules.grounds["river"]);
    let wader = || Marcher::new(&rules, river, &hero, &troop("infantry"), Situation::default()).unwrap();
    assert_die_by_die(&Column { rules: rules.clone(), units: vec![wader(), wader()], length: 10 });
}

#[test]
fn the_articles_processes_agree_with_single_dice() {
    let rules = Rules::standard();
    for work in ["traps", "fill-ditch", "palisade"] {
        let builders = troop("infantry");
        let site = Site { builders, sections: 2, are_engineers: true, has_materials: false, haul: 0.0, wagons: 0 };
        let order = OrderTest { need: 8, blunder_roll: Some(12) };
        assert_die_by_die(&Building::new(&rules, &rules.works[work], site, order).unwrap());
    }
    let leaders = Leaders::new(&rules, &rules.leaders["empire"], 3, true);
    assert_die_by_die(&leaders);
    assert_die_by_die(&Career::new(&rules, leaders));
    assert_die_by_die(&Detour { need: 3 });
    assert_die_by_die(&Bid { dice: [3, 2], bonus: 1, result: BidResult::Highest });
    assert_die_by_die(&Generator::new(&rules));
    assert_die_by_die(&Wait { generator: Generator::new(&rules), first_turn: 2, need: 4 });
    assert_die_by_die(&Mist(rules));
}
