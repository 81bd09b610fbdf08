//! The Scenario Generator. Figures are hand fractions unless marked icepool (`scripts/outside_answers.py`).

use crate::support::{Desk, gives};

#[test]
fn the_tables() {
    let overall = [
        ("engagement:assault", 1. / 3.),
        ("circumstance_kind:major", 1. / 6.),
        ("circumstance_kind:minor", 1. / 6.),
        ("circumstance:plague", 1. / 18.),
        ("weather:icy-chill", 1. / 216.),
        ("deployment:2", 1. / 3.),
        ("counters:4", 1. / 108.),
    ];
    gives("scenario", &overall);
    let pitched = [
        ("objective:conquest", 16. / 36.),
        ("turns:5", 7. / 36.),
        ("opponent_game_ending:capture", 7. / 72.),
        ("first_turn:player", 0.5),
    ];
    gives("scenario --engagement pitched", &pitched);
    gives("scenario --engagement assault", &[("first_turn:attacker", 0.900497512437811)]); // icepool
    gives("scenario --games 3", &[("engagement_at_least_once:pitched", 19. / 27.)]);
}

#[test]
fn strategy_points_change_the_odds() {
    gives("scenario --extra-dice 1", &[("circumstance_kind:major", 11. / 36.)]);
    // Double six at once, or one six and the other die re-rolled.
    gives("scenario --seek bring-me-victory --rerolls 1", &[("objective:bring-me-victory", 1. / 36. + 10. / 216.)]);
    gives("scenario --avoid bring-me-victory --rerolls 2", &[("objective:bring-me-victory", 1. / 1296.)]);
}

#[test]
fn the_rolls_inside_the_effects() {
    let figures = [
        ("vanguard_turn:3", 0.25),
        ("mist_lifted:3", 1. / 3. * 5. / 6. + 2. / 3. / 3.),
        ("lightning_confuses", 7. / 8.),
        ("flux:easier", 5. / 36.),
        ("flux_mean_spells", (1. + 5. * 4. / 6. + 24. * 0.5 + 5. / 3.) / 36.),
        ("unstable_magic:cast", 1. / 3.),
        ("ghosts:grave-guard", 1. / 36.),
        ("daemons:none", 1. / 3.),
        ("reaction_of_ogres:join", 2. / 3.),
    ];
    gives("scenario --effects --spell 4", &figures);
}

#[test]
fn a_house_rule_fills_what_the_scan_lost() {
    gives("scenario", &[("locals:lost", 4. / 216.)]);
    gives("scenario --set scenario.locals.ogres=4 --set scenario.locals.lost=1,5-6", &[("locals:ogres", 1. / 216.)]);
}

#[test]
fn the_articles_four_ratings() {
    let desk = Desk::new();
    desk.write(
        "bretonnia.txt",
        "Bretonnia\nGeneral\n2 Heroes\n4 Bowmen\n2 Men-at-arms\n2 Peasants\n5 Knights\n5 Squires",
    );
    desk.write("orcs.txt", "Orcs\nOrc General\n- Wyvern\n4 Orc Heroes\n2 Orc Shamans\n4 Goblins\n5 Orc Warriors\nBlack Orcs\n3 Boar Riders\n3 Wolf Riders");
    desk.write("chaos.txt", "Chaos\nGeneral\n- Chaos Dragon\nHero\nSorcerer\n3 Chaos Warriors\n3 Marauders\nTrolls\nOgres\nDragon Ogres\nHarpies");
    let rate = |rest: &str, figures| {
        desk.gives_within(0., &format!("rating bretonnia.txt {rest} --vanguard --catalogue catalogue.json"), figures)
    };
    rate("orcs.txt --opponent-vanguard", &[("rating", 14.), ("opponent_rating", 17.), ("item:shooters", 4.5)]);
    rate("chaos.txt", &[("rating", 16.), ("opponent_rating", 8.), ("opponent_can_buy:carried-into-battle", 5.)]);
    rate("chaos.txt --rearguard", &[("rating", 18.)]);
    rate(
        "chaos.txt --set rulings.halve_rating=true --set rating.halve_from=1000",
        &[("item:halved", -6.25), ("rating", 9.)],
    );
}

#[test]
fn bids() {
    gives("bid --dice 1 --opponent-dice 1 --bonus 1", &[("result:win", 21. / 36.), ("terrain_move", 21. / 36.)]);
    gives("bid --dice 3 --opponent-dice 2", &[("result:win", 0.7785493827160493)]); // icepool
    gives("bid --dice 3 --opponent-dice 2 --set rulings.bid=highest", &[("result:win", 0.4715792181069959)]); // icepool
    gives("bid --worth 0", &[("best_bid:1", 1.)]);
    gives("bid --worth 100", &[("best_bid:3", 1.), ("advantage", 0.)]);
}

#[test]
fn a_roll_prints_the_command_that_replays_it() {
    let desk = Desk::new();
    for roll in
        ["scenario", "pregame orcs empire --army typed.txt --pool scouts=9", "leaders orcs --army typed.txt --council"]
    {
        let briefing = desk.run(&format!("roll {roll}"));
        assert_eq!(desk.run(briefing.lines().last().unwrap().strip_prefix("warodds ").unwrap()), briefing);
    }
}

#[test]
fn summaries_follow_what_was_changed() {
    let said = |line| Desk::new().run(line).replace('\n', " ");
    assert!(said("scenario --sweep games=1..10").contains("rises from 33.3% to 98.3%"));
    assert!(said("roll scenario --format bbcode").starts_with("[b]Tonight"));
    let desk = Desk::new();
    desk.write("thick.toml", "[grounds.woods]\ncombat_need = 6");
    assert!(
        desk.run("terrain --compare thick.toml").replace('\n', " ").contains("combat need (woods) goes from 5 to 6")
    );
}

#[test]
fn a_briefing_follows_the_dice_that_it_shows() {
    let desk = Desk::new();
    for seed in 0..30 {
        let briefing = desk.run(&format!("roll scenario --seed {seed}"));
        let row: Vec<_> =
            briefing.lines().find(|line| line.starts_with("engagement")).unwrap().split_whitespace().collect();
        assert_eq!(row[2], ["pitched", "meeting", "assault"][(row[1].parse::<usize>().unwrap() - 1) / 2]);
    }
}
