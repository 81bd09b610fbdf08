//! Worked examples with scripted dice.

use super::battle::Troop;
use super::battle::combat::{Fight, Fighters, RESULT, ROUNDS, STANDS_LOST};
use crate::army::Profile;
use crate::chance::{Roll, Scripted};
use crate::rules::Rules;
use crate::rules::battle::Kind;
use crate::rules::night::Personality;

fn infantry() -> Fighters {
    Fighters::new(Troop::new(Profile::plain(Kind::Infantry)).unwrap()).unwrap()
}

fn fight(sides: [Fighters; 2]) -> Fight {
    Fight::new(&Rules::standard(), sides, Default::default(), Default::default()).unwrap()
}

fn pools(dice: &Scripted) -> Vec<i32> {
    dice.1.iter().map(|(Roll::Hits { dice, .. } | Roll::Sum { dice, .. })| *dice).collect()
}

#[test]
fn a_retreat_of_six_gives_pursuers_three_attacks_a_stand() {
    let mut dice = Scripted::new(&[6, 0, 5, 1]);
    let log = dice.play(&fight([infantry(), infantry()]));
    // The last stand of three strikes back with its own 3 Attacks.
    assert_eq!(pools(&dice), [12, 9, 18, 3]);
    assert_eq!([RESULT, ROUNDS, STANDS_LOST, STANDS_LOST + 1].map(|gauge| log.get(gauge)), [1, 2, 0, 3].map(Some));
}

#[test]
fn a_stubborn_leader_shortens_the_retreat() {
    let stubborn = Fighters { personality: Personality { retreat_modifier: -1, ..Default::default() }, ..infantry() };
    let mut dice = Scripted::new(&[6, 0, 5, 1]);
    dice.play(&fight([infantry(), stubborn]));
    assert_eq!(pools(&dice)[2], 15);
}

#[test]
fn thirteen_to_four_against_two_units_is_five_centimetres() {
    // With a step of 1 cm and no flat bonus, the pursuers' extra attacks are the retreat itself.
    let rules = Rules::standard().with_toml("[combat]\npursuit_step = 1\npursuit_modifier = 0").unwrap();
    let sides = [infantry(), Fighters { units: 2, ..infantry() }];
    let fight = Fight::new(&rules, sides, Default::default(), Default::default()).unwrap();
    assert_eq!(fight.pursuit_modifier(1, 13 - 4, 0), 5);
}
