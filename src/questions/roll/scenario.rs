use itertools::Itertools;

use super::faces;
use crate::answer::{Answer, Mark, Panel, words};
use crate::chance::RecordingDice;
use crate::game::scenario::generator::*;
use crate::input::names::{capitalise, spoken};

/// What each printed result means at the table. A result that a house rule adds has only its name.
const MEANINGS: [(&str, &str); 27] = [
    ("pitched", "both armies deploy in full, 80 cm apart"),
    ("meeting", "the armies march on unit by unit, Vanguards first; Rearguards follow in turn 2"),
    ("assault", "the defender deploys first, and his Rearguard arrives in turn 2"),
    ("do-as-you-see-fit", "pick any other objective"),
    ("kill-them-all", "whatever you wipe out scores double"),
    ("capture", "whoever has more points within 20 cm of a central marker at the end scores the difference"),
    ("conquest", "win in the usual way"),
    ("advance", "units that march off the enemy's edge score their points; flyers do not"),
    ("vengeance", "enemy characters that you kill score double"),
    ("bring-me-victory", "each counter that you hold at the end scores 100, or 200 if carried off your own edge"),
    (
        "ancient-battlefield",
        "each player rolls as a combat starts, and on a 6 ghosts join him; two 6s raise Grave Guard",
    ),
    ("local-population", "a character who reaches the locals can roll to win them over"),
    ("foreboding", "each unit is -1 to order until it passes an order, and again after a blunder"),
    ("magical-flux", "roll 2d6 each turn for how well spells work"),
    ("warp-instability", "once a unit has been destroyed, roll each turn for daemons, who attack anyone"),
    ("unstable-magic", "a casting roll of 1 ends a wizard's magic for the game, and a 6 doubles an easier spell"),
    ("plague", "every order is at -1 in the first turn"),
    ("motivation", "each unit passes its first order of the first turn"),
    ("high-winds", "flyers move only 30 cm"),
    ("torrential-rain", "shooting needs one more to hit"),
    ("clogging-mist", "sight is 30 cm; from turn 2, a 5+ adds 30 cm and a 1 brings the mist back"),
    ("smothering-warmth", "orders to a unit after its first are at a further -1"),
    ("icy-chill", "combat needs one more to hit"),
    ("thunderstorm", "high winds and torrential rain, and each player aims a bolt of lightning when anyone shoots"),
    ("trolls", "a lair holds one unit of them"),
    ("giant", "one sleeps nearby; how he takes an envoy is lost from the scan"),
    ("lost", "this row of the table of locals is lost from the scan; agree on one, or add it as a house rule"),
];
const PLAYERS: [&str; 2] = ["you", "the opponent"];

pub fn brief(generator: &Generator, mut table: RecordingDice) -> Answer {
    let (rules, mut answer) = (&generator.rules, Answer::default());
    let mut panel = Panel::new(Mark::Text, "", "roll for", ["dice", "result"]);
    let (mut results, mut thrown): (Vec<&str>, Vec<Vec<i32>>) = (Vec::new(), Vec::new());
    for throw in table.play(generator) {
        thrown.extend(throw.faces);
        let log = &throw.log;
        let Some(gauge) = (ENGAGEMENT..TURNS).find(|&gauge| log.get(gauge).is_some()) else { continue };
        let value = log.get(gauge).unwrap_or_default();
        let mut named = |id| {
            results.push(id);
            spoken(id)
        };
        let (step, result) = match gauge {
            ENGAGEMENT => ("engagement", named(rules.engagements.at(value as usize).0)),
            CHOOSES_ROLE => ("who attacks", format!("chosen by {}", PLAYERS[value as usize])),
            DEPLOYMENT => ("deployment", format!("map {value} (lost from the scan)")),
            CIRCUMSTANCES if value == 0 => ("circumstances", "none".into()),
            CIRCUMSTANCES => {
                let found = generator.circumstances.iter().filter(|circumstance| circumstance.1 & value != 0);
                ("circumstances", words::list(found.map(|circumstance| named(&circumstance.0))))
            }
            WEATHER => ("weather", named(rules.scenario.weather.name(value))),
            LOCALS => ("locals", named(rules.scenario.locals.name(value))),
            FIRST_TURN => (
                "first turn",
                format!("chosen by {}", [PLAYERS, ["the attacker", "the defender"]].concat()[value as usize]),
            ),
            LENGTH if value == RANDOM => {
                let rolls = (rules.scenario.random_first_turn..).zip(&rules.scenario.random_ends_on);
                let rolls = rolls.map(|(turn, roll)| format!("{roll} or less after turn {turn}"));
                ("length", format!("random: it ends on a d6 of {} and each later turn", rolls.format(", ")))
            }
            LENGTH => ("length", words::count(value, "turn")),
            _ => {
                let side = gauge - OBJECTIVE;
                let ending = log.get(GAME_ENDING + side).map(|_| ", which can end the game".to_owned());
                let counters =
                    log.get(COUNTERS + side).map(|counters| format!(", with {}", words::count(counters, "counter")));
                let objective = named(&generator.objectives[value as usize]);
                (["your objective", "their objective"][side], objective + &ending.or(counters).unwrap_or_default())
            }
        };
        panel.add(step, [faces(&std::mem::take(&mut thrown)), result]);
    }
    answer.show(panel);
    for (id, meaning) in results.iter().unique().filter_map(|id| MEANINGS.iter().find(|known| known.0 == *id)) {
        answer.note(format!("{}: {meaning}.", capitalise(&spoken(id))));
    }
    answer.caveat("Your dice come first. The roll for the first turn leaves out any bonus that deploying earns.");
    answer.conclude(format!("Tonight's engagement: {}. Your objective: {}.", spoken(results[0]), spoken(results[1])))
}
