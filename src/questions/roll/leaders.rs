use super::faces;
use crate::answer::{Answer, Mark, Panel, words};
use crate::chance::RecordingDice;
use crate::error::{Result, refuse};
use crate::game::night::leaders::{Leaders, table_of};
use crate::input::names::spoken;
use crate::questions::Context;
use crate::questions::night::Staff;
use crate::rules::night::Personality;

pub fn brief(race: Option<&str>, staff: &Staff, context: &Context, mut table: RecordingDice) -> Result<Answer> {
    let (rules, mut answer) = (context.rules, Answer::default());
    let (names, Some(race)) = staff.muster(context, race, &mut answer)? else {
        refuse!("give a race, or an army list that names one")
    };
    let leaders = Leaders::new(rules, table_of(rules, &race)?, names.len() as i32, staff.council);
    let appointed = leaders.appoint_all(&mut table);
    // Each leader's dice come first, and a successor's are the last.
    let pools = table.take_faces();
    let mut dice: Vec<String> = pools.chunks(1).map(faces).collect();
    if let Some((place, row)) = appointed.iter().enumerate().find_map(|(place, leader)| Some((place, leader.replaced?)))
    {
        let (old, first_dice) = (spoken(leaders.table.name(row)), dice.swap_remove(place));
        answer.note(format!("The Council of War replaced {}, who had rolled {first_dice}: {old}.", names[place]));
    } else if staff.council {
        answer.note("The Council of War found nobody to replace.");
    }
    let mut panel = Panel::new(Mark::Text, "", "leader", ["dice", "personality", "in play"]);
    for (name, leader, dice) in itertools::izip!(&names, appointed, dice) {
        let id = leaders.table.name(leader.row);
        panel.add(name, [dice, spoken(id), in_play(&rules.personalities[id])]);
    }
    answer.show(panel);
    Ok(answer.conclude(format!("Tonight's leaders of {}.", race.spoken())))
}

fn in_play(personality: &Personality) -> String {
    let Personality { favoured_modifier, others_modifier, .. } = personality;
    let modifier = |size: i32, to: &str| (size != 0).then(|| format!("{size:+} {to}"));
    let effects = [
        modifier(personality.command_modifier, "Command"),
        modifier(personality.once_modifier, "on one order a game"),
        modifier(
            personality.spell_modifier,
            if personality.once_modifier == 0 { "on one spell a game" } else { "on a spell instead" },
        ),
        (personality.rerolls > 0)
            .then(|| format!("re-rolls {} a game", words::count(personality.rerolls, "failed order"))),
        (personality.favours.as_ref()).map(|who| {
            format!("{favoured_modifier:+} on one order a turn to {}, {others_modifier:+} to others", spoken(who))
        }),
        personality.enemy_range.map(|range| format!("minds enemies within {range} cm, unless withdrawing")),
        personality.blunder_roll.map(|roll| format!("blunders on {roll} or more")),
        personality.ignores_terror.then(|| "his unit ignores terror".into()),
        (personality.attacks_die > 0).then(|| format!("has d{} Attacks", personality.attacks_die)),
        modifier(personality.attacks_modifier, "Attack"),
        modifier(personality.retreat_modifier, "cm on his unit's retreats"),
        personality.never_joins.then(|| "joins no unit".into()),
        personality.joins_within.map(|range| format!("must join a combat within {range} cm")),
    ];
    Some(effects.into_iter().flatten().collect::<Vec<_>>().join("; "))
        .filter(|text| !text.is_empty())
        .unwrap_or("as normal".into())
}
