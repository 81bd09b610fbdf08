//! The part of `scenario` that measures the rolls inside the effects, each given that its effect is in play.

use crate::answer::{Answer, Mark, Panel, words};
use crate::chance::{Dice, Engine, Returned};
use crate::game::NEVER;
use crate::game::scenario::effects::{self, FirstSuccess, GHOSTS, Mist, SightInTurn, UNSTABLE_MAGIC, Wait};
use crate::game::scenario::generator::Generator;
use crate::game::tabletop::spell::casts;
use crate::questions::shapes::bars;
use crate::rules::Rules;
use crate::rules::tables::DiceTable;

/// Adds the rows, and returns panels and sentences for a reader who asks for them.
pub fn measure(answer: &mut Answer, engine: Engine, generator: &Generator, spell: i32) -> (Vec<Panel>, Vec<String>) {
    let rules = &generator.rules;
    let scenario = &rules.scenario;
    let (mut panels, mut notes) = (Vec::new(), Vec::new());
    // Nine rolls are measured below, and then each table of reactions.
    let engine = engine.split(9 + rules.reactions.len());

    // Only an engagement with an attacker lets a Vanguard flank.
    let engagement = rules.engagements.values().position(|engagement| engagement.attacker_dice.is_some());
    let generator = Generator { engagement: engagement.or(generator.engagement), ..generator.clone() };
    let odds = engine.run(&Wait { generator, first_turn: scenario.vanguard_first_turn, need: scenario.vanguard_need });
    let arrival = answer.distribution("vanguard_turn", &odds, FirstSuccess, "turn");
    panels.push(Panel { title: "When a flanking Vanguard arrives".into(), ..arrival });
    notes.push(format!(
        "In an assault, a flanking Vanguard never arrives {} of the time.",
        odds.is(FirstSuccess, NEVER)
    ));

    panels.push(mist(answer, engine, rules));
    let odds = engine.run_once(|dice| effects::lightning(rules, dice));
    answer.distribution("lightning_hits", &odds, Returned, "hits");
    notes.push(format!(
        "Lightning that strikes a unit scores {} hits on average before saves, and confuses it {} of the time.",
        answer.single("mean_lightning_hits", odds.mean(Returned)),
        answer.single("lightning_confuses", odds.chance(Returned, |hits| hits > 0))
    ));
    magic(answer, engine, rules, spell, &mut panels, &mut notes);

    let ghosts = answer.choices("ghosts", &engine.run_once(|dice| effects::ghosts(rules, dice)), Returned, GHOSTS);
    panels.push(bars("On an ancient battlefield, whom the dead join in a combat", "ghosts", &ghosts));
    let mut table = |metric: &str, table: &DiceTable| {
        answer.choices(metric, &engine.run_once(|dice| table.result(dice.d6())), Returned, table.ids())
    };
    panels.push(bars("In an unstable warp, what appears each turn", "daemons", &table("daemons", &scenario.daemons)));
    for (locals, reactions) in rules.reactions.iter() {
        let chances = table(&format!("reaction_of_{}", locals.replace('-', "_")), reactions);
        notes.push(match &chances[..] {
            [(only, _)] if only == "lost" => format!("Locals, {locals}: their reactions are lost from the scan."),
            _ => format!(
                "Locals, {locals}: {}.",
                words::list(chances.iter().map(|(id, chance)| format!("{id} {chance}")))
            ),
        });
    }
    (panels, notes)
}

fn mist(answer: &mut Answer, engine: Engine, rules: &Rules) -> Panel {
    let mist = Mist(rules.clone());
    let odds = engine.run(&mist);
    let mut panel =
        Panel::new(Mark::Bars, "Clogging mist is thinner than at the start", "in turn", ["chance", "mean sight, cm"]);
    for turn in 1..=Mist::TURNS {
        let lifted = answer.row("mist_lifted", turn, odds.chance(SightInTurn(turn), |sight| sight > mist.thickest()));
        panel.add(turn, [lifted, answer.row("mist_mean_sight", turn, odds.mean(SightInTurn(turn)))]);
    }
    panel
}

fn magic(
    answer: &mut Answer,
    engine: Engine,
    rules: &Rules,
    spell: i32,
    panels: &mut Vec<Panel>,
    notes: &mut Vec<String>,
) {
    let flux = &rules.scenario.flux;
    let states = answer.choices("flux", &engine.run_once(|dice| flux.result(dice.sum(2))), Returned, flux.ids());
    panels.push(bars("Magical flux, each turn", "flux", &states));
    let in_flux = engine.run_once(|dice| effects::flux_spells(rules, spell, dice)).mean(Returned);
    let usually = engine.run_once(|dice| casts(rules, spell, dice).into()).mean(Returned);
    answer.single("flux_mean_spells", in_flux);
    notes.push(format!(
        "A wizard casts a {spell}+ spell {in_flux} times a turn in magical flux, and {usually} without."
    ));
    let odds = engine.run_once(|dice| effects::unstable_magic(rules, spell, dice));
    let results = answer.choices("unstable_magic", &odds, Returned, UNSTABLE_MAGIC);
    panels.push(bars(&format!("Unstable magic, for a {spell}+ spell"), "result", &results));
}
