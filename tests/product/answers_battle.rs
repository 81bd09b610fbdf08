//! Orders, shooting, combat and terrain. Figures are hand fractions or published, unless marked icepool
//! (`scripts/outside_answers.py`).

mod special_rules;

use crate::support::{Desk, gives, gives_within};

#[test]
fn the_published_command_table() {
    for (command, mean) in (6..).zip([0.7, 1.4, 2.6, 5., 11.]) {
        gives_within(0.05, &format!("orders --once-each --command {command}"), &[("mean_orders", mean)]);
    }
    for (orders, percent) in (1..).zip([72., 52., 38., 27., 20., 14., 10., 7.]) {
        gives_within(
            0.005,
            "orders --once-each --command 8",
            &[(&format!("orders_at_least:{orders}"), percent / 100.)],
        );
    }
    gives_within(5e-5, "orders --command 8", &[("mean_orders", 1.3766)]);
    gives_within(5e-5, "orders --command 8 --set rulings.edition=revolution", &[("mean_orders", 1.3191)]);
    // 6 or less, and then 5 or less.
    gives("orders --command 9 --distance 65", &[("orders_at_least:2", 15. / 36. * 10. / 36.)]);
}

#[test]
fn each_modifier_to_an_order() {
    let needs = [
        ("--distance 20", 8.),
        ("--distance 20.5", 7.),
        ("--distance 60 --road", 7.),
        ("--distance 60 --road-distance 40", 7.),
        ("--enemy-distance 20", 7.),
        ("--enemy-distance 5 --unit tomb-kings:skeletons", 8.),
        ("--ground fields", 7.),
        ("--ground fields --unit cavalry", 8.),
        ("--stands-lost 2", 6.),
        ("--distance 40 --weather light-mist", 7.),
        ("--distance 40 --weather heavy-fog", 6.),
        ("--distance 40 --weather downpour", 5.),
        ("--circumstance plague --circumstance foreboding", 6.),
        ("--distance 40 --signals", 8.),
        ("--signal-post --signals-unit", 10.),
        ("--command 10 --signal-post", 10.),
        ("--character general --distance 40 --activity oration", 9.),
        ("--character general --distance 41 --activity oration", 7.),
    ];
    for (flags, need) in needs {
        gives(&format!("orders {flags}"), &[("first_order_needs", need)]);
    }
    gives("orders --weather smothering-warmth", &[("orders_at_least:2", 26. / 36. * 15. / 36.)]);
    gives("orders --circumstance foreboding", &[("orders_at_least:2", 21. / 36. * 21. / 36.)]);
    gives("orders --circumstance motivation", &[("orders_at_least:2", 21. / 36.)]);
    // Of the failures 5-6, 6-5 and 6-6, the lower die is kept.
    gives("orders --command 10 --strategy-points 1", &[("orders:0", 2. / 36. / 6. + 1. / 36. / 3.)]);
    gives(
        "orders --once-each",
        &[("blunder", 1. / 10.), ("blunder_per_roll", 1. / 36.), ("blunder_result:halts", 1. / 30.)],
    );
    gives("orders --character general", &[("blunder", 0.)]);
}

#[test]
fn shooting() {
    let bows = "shoot infantry,shots=1";
    gives_within(
        5e-5,
        &format!("{bows} infantry"),
        &[("mean_hits", 1.5), ("driven_back", 0.875), ("confused", 0.2297), ("stands_lost:1", 0.125)],
    );
    gives_within(
        5e-5,
        &format!("{bows} 3/3/4+ --ground defended"),
        &[("mean_hits", 0.5), ("driven_back", 0.0741), ("confused", 0.0130)],
    );
    gives(&format!("{bows} infantry --units 4"), &[("routed", 0.4391537131268955)]); // icepool
    gives(&format!("{bows} tomb-kings:skeletons"), &[("confused", 0.)]);
    let hits = [
        ("empire:handgunners 3/3/4+", 1.),
        ("high-elves:archers infantry", 2.),
        ("empire:cannon 3/3/4+ --ground fortified", 4. / 3.),
        ("orcs:rock-lobber 3/3/4+ --ground defended", 1.),
        ("empire:crossbowmen infantry --weather torrential-rain", 1.),
        ("empire:crossbowmen infantry --weather torrential-rain --ground fortified", 0.5),
        ("empire:crossbowmen infantry --weather heavy-fog --distance 25", 0.),
        ("empire:crossbowmen infantry --distance 31", 0.),
        ("empire:crossbowmen cavalry --ground wall", 1.5),
        ("empire:crossbowmen infantry --also empire:handgunners --units 2 --activity inspection", 5.),
    ];
    for (line, mean) in hits {
        gives(&format!("shoot {line}"), &[("mean_hits", mean)]);
    }
}

#[track_caller]
fn first_round(tolerance: f64, line: &str, [win, tie, loss]: [f64; 3]) {
    gives_within(
        tolerance,
        &format!("fight {line}"),
        &[("first_round:win", win), ("first_round:tie", tie), ("first_round:loss", loss)],
    );
}

#[test]
fn combat() {
    let knights = "empire:knights empire:halberdiers";
    first_round(5e-5, knights, [0.8535, 0.0819, 0.0646]);
    first_round(5e-5, &format!("{knights} --ground wall"), [0.4468, 0.2104, 0.3428]);
    // The rest are from icepool.
    let revolution = "--set rulings.edition=revolution";
    gives(&format!("fight {knights}"), &[("result:win", 0.7993680943019106)]);
    gives(&format!("fight {knights} {revolution}"), &[("result:win", 0.8043857847114706)]);
    first_round(
        1e-8,
        &format!("infantry infantry --opponent-support 2 {revolution}"),
        [0.336815357, 0.164265156, 0.498919487],
    );
    first_round(1e-8, "infantry infantry --ground hill-above", [0.407264709, 0.185470581, 0.407264709]);
    first_round(1e-8, "infantry infantry --ground trench", [0.689229165, 0.145128708, 0.165642127]);
    first_round(1e-8, "infantry infantry --weather icy-chill", [0.590122822, 0.165820649, 0.244056528]);
}

#[test]
fn the_dice_of_a_first_round() {
    let cases = [
        ("infantry infantry --character hero", [13., 9., 4.]),
        ("chariot infantry", [15., 9., 4.]),
        ("infantry infantry,terror", [9., 9., 4.]),
        ("infantry,undead infantry,terror", [12., 9., 4.]),
        ("infantry infantry --flank --opponent-confused --stands 2", [8., 3., 4.]),
        ("infantry 1/3/0 --flank", [12., 1., 4.]),
        ("cavalry cavalry --ground wall", [9., 9., 4.]),
        ("cavalry cavalry --ground trench", [9., 9., 3.]),
        ("cavalry cavalry --ground fields", [12., 9., 4.]),
        ("cavalry infantry --ground fields", [9., 9., 5.]),
        ("infantry infantry --ground hill-below", [12., 6., 4.]),
        ("infantry infantry --ground bridge", [12., 6., 4.]),
        ("infantry infantry --ground river", [9., 9., 4.]),
        ("infantry infantry --ground ruins --rules house-rules.toml", [9., 9., 5.]),
        ("knights infantry --catalogue catalogue.json", [18., 9., 4.]),
    ];
    for (line, [dice, opponent_dice, need]) in cases {
        gives(&format!("fight {line}"), &[("dice", dice), ("opponent_dice", opponent_dice), ("to_hit", need)]);
    }
}

#[test]
fn shots_at_the_charger_count_in_the_first_round() {
    // One die each way, and one shot: the charger wins only with a hit against two misses.
    let duel = "fight attacks=0,hits=9,stands=1 attacks=1,shots=1,hits=9,stands=1";
    gives(duel, &[("first_round:win", 1. / 8.)]);
    gives(&format!("{duel} --hold-fire"), &[("first_round:win", 1. / 4.)]);
}

#[test]
fn an_answer_owns_up_to_a_special_rule() {
    let desk = Desk::new();
    assert!(desk.run("shoot empire:helblaster infantry").contains("Not modelled: Helblaster, its misfires"));
    for whole in ["shoot empire:crossbowmen empire:helblaster", "fight chaos:trolls infantry"] {
        assert!(!desk.run(whole).contains("Not modelled"), "{whole}");
    }
}

#[test]
fn the_reference_chart_and_the_hierarchy() {
    let chart = [
        ("can_enter:cavalry ground=woods", 0.),
        ("can_enter:artillery ground=town", 1.),
        ("can_enter:artillery ground=hedge", 0.),
        ("cover:artillery ground=hedge", 1.),
        ("can_enter:chariot ground=ford", 0.),
        ("blocks_sight ground=bridge", 0.),
        ("command_penalty:cavalry ground=rough", 1.),
    ];
    gives("terrain", &chart);
    let overlaps = [
        ("road river", "bridge"),
        ("woods village", "town"),
        ("fields hill", "hill-above"),
        ("hill woods", "woods-on-hill-above"),
        ("river lake", "lake"),
        ("swamp road", "road-through-swamp"),
    ];
    for (pair, result) in overlaps {
        gives(&format!("terrain {pair}"), &[(&format!("becomes:{result}"), 1.)]);
    }
}

#[test]
fn crossings() {
    let stands = ["distance:1", "distance:2", "distance:3", "distance:4", "distance:5", "distance:6"];
    gives("cross bridge cavalry infantry", &stands.into_iter().zip([30., 28., 26., 14., 12., 10.]).collect::<Vec<_>>());
    gives("cross ford cavalry infantry", &[("turns:1", 26. / 36. * 26. / 36.)]);
    // One order to get in, and one in a later turn to get out.
    gives("cross river infantry", &[("mean_turns", 2. * 36. / 26.)]);
    gives("cross woods infantry --length 40", &[("turns:1", 26. / 36. * 15. / 36.)]);
}
