//! Special rules, and the rules that differ between the editions.

use crate::support::{Desk, find, gives, number};

const REVOLUTION: &str = "--set rulings.edition=revolution";

/// These are from icepool.
#[test]
fn whole_fights() {
    let wins = [
        ("vampire-counts:ghouls orcs:giant", 0.22072354507273426),
        ("empire:knights dark-elves:crossbowmen", 0.6838558936052798),
        ("empire:knights empire:cannon", 0.9659963846206665),
        ("empire:knights orcs:rock-lobber", 0.9990234375),
        ("skaven:clanrats empire:knights", 0.12643042553507097),
        ("empire:knights high-elves:giant-eagles", 0.9470594703079506),
        ("infantry chaos:trolls --set rulings.edition=revolution", 0.02350118904200391),
        ("infantry infantry --opponent-support 3", 0.4884477402358653),
    ];
    for (line, chance) in wins {
        gives(&format!("fight {line}"), &[("result:win", chance)]);
    }
    gives("fight infantry infantry --ground caltrops", &[("first_round:win", 0.3563208348221249)]);
}

#[test]
fn beaten_artillery_is_destroyed() {
    // One die each: the charger wins with a hit against a miss, and that one hit could not have killed the gun.
    gives("fight attacks=0,hits=9,stands=1 artillery,attacks=1,hits=9,stands=1", &[("opponent_destroyed", 1. / 4.)]);
}

#[test]
fn attacks_from_special_rules_and_ground() {
    let cases = [
        ("empire:cannon empire:halberdiers", [4., 9., 4.]),
        ("empire:flagellants orcs:giant", [18., 8., 4.]),
        ("dwarfs:troll-slayers orcs:giant", [21., 8., 4.]),
        ("bretonnia:grail-knights infantry", [15., 9., 4.]),
        ("bretonnia:peasants infantry", [9., 9., 4.]),
        ("infantry dark-elves:cold-one-knights", [12., 12., 4.]),
        ("infantry dark-elves:cold-one-knights --flank", [12., 6., 4.]),
        ("empire:knights empire:steam-tank", [9., 3., 5.]),
        ("vampire-counts:ethereal-host infantry --ground fortified", [9., 6., 4.]),
        ("orcs:giant infantry --ground bastion", [8., 6., 6.]),
        ("chaos:harpies infantry --ground bastion", [6., 9., 6.]),
        ("empire:knights kislev:war-wagon", [12., 4., 4.]),
        ("empire:knights empire:skirmishers", [12., 4., 4.]),
        ("empire:knights high-elves:reavers", [12., 9., 4.]),
        ("cavalry dogs-of-war:pikemen --set rulings.edition=revolution", [9., 9., 5.]),
        ("cavalry dogs-of-war:pikemen --set rulings.edition=revolution --flank", [12., 6., 4.]),
        ("infantry infantry --charger-ground bridge", [9., 9., 4.]),
        ("infantry infantry --charger-ground bridge --ground bridge", [12., 9., 4.]),
        ("infantry infantry --ground woods+hill", [6., 9., 5.]),
        ("infantry infantry --ground woods-on-hill-below", [9., 6., 5.]),
    ];
    for (line, [dice, opponent_dice, need]) in cases {
        gives(&format!("fight {line}"), &[("dice", dice), ("opponent_dice", opponent_dice), ("to_hit", need)]);
    }
}

#[test]
fn who_may_pursue() {
    let desk = Desk::new();
    let cases = [
        ("infantry cavalry --flank".into(), false),
        (format!("infantry cavalry --flank {REVOLUTION}"), true),
        ("dwarfs:rangers chaos:harpies".into(), true),
        ("infantry araby:magic-carpets".into(), true),
        ("cavalry chaos:harpies".into(), false),
        ("skaven:warp-lightning-cannon infantry".into(), true),
    ];
    for (line, pursues) in cases {
        assert_eq!(!desk.run(&format!("fight {line}")).contains("The charger does not pursue"), pursues, "{line}");
    }
}

#[test]
fn what_the_rules_forbid_is_refused() {
    let desk = Desk::new();
    desk.refuses("fight empire:knights empire:halberdiers --ground bastion", &["infantry, flyers and giants"]);
    desk.refuses("fight kislev:war-wagon infantry", &["cannot charge"]);
    desk.refuses("orders --character hero --distance 50 --unit high-elves:giant-eagles", &["out of reach"]);
    desk.refuses("cross bridge skaven:clanrats --distance 21", &["out of reach"]);
    desk.refuses("shoot empire:crossbowmen chaos:harpies --ground woods", &["cannot land"]);
    desk.refuses("build stakes --unit empire:flagellants", &["cannot build"]);
    desk.refuses(&format!("build stakes --unit wood-elves:eternal-guard {REVOLUTION}"), &["cannot build"]);
    desk.refuses("fight wood-elves:dryads infantry", &["rulings.edition=revolution"]);
}

#[test]
fn orders_to_special_troops() {
    let needs = [
        ("--unit lizardmen:terradons --ground rough", 8.),
        ("--unit vampire-counts:ghouls --enemy-distance 5", 7.),
        ("--unit chaos:trolls --distance 50", 5.),
        ("--unit chaos:trolls --distance 50 --set rulings.edition=revolution", 4.),
        ("--unit araby:camel-riders --distance 60", 7.),
        ("--unit araby:guards --character general --distance 90", 10.),
        ("--unit bretonnia:peasants", 7.),
        ("--unit bretonnia:peasants --brigaded", 8.),
        ("--unit tomb-kings:bone-giant --character general", 8.),
        ("--unit albion:fenbeast --set rulings.edition=revolution", 8.),
        ("--unit wood-elves:glade-guard --ground woods --set rulings.edition=revolution", 8.),
        ("--unit wood-elves:glade-guard --ground town --set rulings.edition=revolution", 7.),
    ];
    for (flags, need) in needs {
        gives(&format!("orders {flags}"), &[("first_order_needs", need)]);
    }
}

#[test]
fn shooting_by_and_at_special_troops() {
    gives("shoot high-elves:reavers infantry", &[("mean_hits", 2.)]);
    gives(&format!("shoot high-elves:reavers infantry {REVOLUTION}"), &[("mean_hits", 1.5)]);
    gives("shoot tomb-kings:bone-thrower 3/3/4+", &[("mean_hits", 1.)]);
    gives("shoot empire:crossbowmen empire:flagellants", &[("driven_back", 0.), ("confused", 0.)]);
    // Each of three shots hits on 4+, and then confuses on 4+.
    gives("shoot tomb-kings:skull-chukka infantry", &[("confused", 1. - 27. / 64.)]);
    // Three hits from three shots, through armour of 3+ that a stone ignores, are half of a Sphinx's six.
    gives("shoot orcs:rock-lobber tomb-kings:sphinx", &[("badly_hurt", 1. / 8.)]);
    gives(&format!("shoot orcs:rock-lobber tomb-kings:sphinx {REVOLUTION}"), &[("badly_hurt", 0.)]);
}

#[test]
fn flyers_have_a_pace_of_100_cm() {
    // Eight hits leave a stand, and eight dice drive it 48 cm at most.
    gives("shoot infantry,shots=1 infantry,flying --units 4", &[("routed", 0.)]);
    gives("cross river chaos:harpies --length 100", &[("turns:1", 26. / 36.)]);
    gives("cross river chaos:harpies --length 60 --weather high-winds", &[("turns:1", 26. / 36. * 21. / 36.)]);
}

#[test]
fn one_order_roll_everywhere() {
    // With a blunder on 8 or more, an order passes on 7 or less.
    gives("build barricade --set orders.blunder_roll=8", &[("mean_turns", 36. / 21.)]);
    gives("cross ford infantry --set orders.blunder_roll=8", &[("mean_turns", 36. / 21.)]);
}

#[test]
fn bought_works_need_no_builder() {
    gives("build caltrops --bought", &[("price", 30.)]);
    gives("build traps --bought --unit dwarfs:handgunners", &[("price", 45.)]);
    gives("build bastion --bought", &[("price", 120.)]);
    // Wood Elves need only fashion it and put it up.
    gives(&format!("build plashing --unit wood-elves:glade-guard {REVOLUTION}"), &[("mean_turns", 2. * 36. / 26.)]);
}

#[test]
fn points_traded_rank_ground_by_its_cover() {
    // Twelve dice on 5+ through armour of 4+, at 110/12 a hit, against nine on 4+ through 5+, at 110/9.
    let traded = 2. * 110. / 12. - 3. * 110. / 9.;
    let rows = Desk::new().rows("fight orcs:boar-riders dwarfs:warriors --sweep ground=all");
    for ground in ["hedge", "redoubt"] {
        let found = number(&find(&rows, &format!("points_traded ground={ground}"))["exact"]);
        assert!((found - traded).abs() < 0.2, "{ground}: {found}");
    }
}

#[test]
fn a_briefing_quotes_the_rules_in_force() {
    let rules = "--set scenario.major.weather=1-6 --set weather.high-winds.flying_pace=45";
    let none = ["ancient-battlefield", "local-population", "foreboding", "magical-flux", "warp-instability"];
    let rules = none.iter().fold(rules.to_owned(), |rules, id| format!("{rules} --set scenario.major.{id}="));
    let desk = Desk::new();
    let briefing =
        |seed| desk.run(&format!("roll scenario --extra-dice 2 --opponent-extra-dice 2 --seed {seed} {rules}"));
    let windy = (0..100).map(briefing).find(|text| text.contains("High winds")).unwrap();
    assert!(windy.contains("45 cm"), "{windy}");
}
