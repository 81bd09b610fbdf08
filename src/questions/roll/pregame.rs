use itertools::Itertools;

use super::faces;
use crate::answer::{Answer, Mark, Panel, words};
use crate::army::Muster;
use crate::chance::{Log, Process, RecordingDice, Step};
use crate::error::Result;
use crate::game::strategy::pregame::{self, Action, Opening, Side, Verdicts, WideField};
use crate::input::names;
use crate::questions::Context;
use crate::questions::sides::labels;
use crate::questions::strategy::Pregame;
use crate::rules::strategy::{EffectKind, Strategy};

pub fn brief(asked: &Pregame, context: &Context, mut table: RecordingDice) -> Result<Answer> {
    let (races, pregame, mut answer) = asked.load(context)?;
    let (labels, setting) = (labels(&races), &pregame.setting);
    let verdicts = contests(&mut answer, &pregame, &labels, &mut table);
    let field = WideField::new(setting, setting.rules.stated_prices());
    let mut ledger = field.deploy(verdicts.attacker);
    for strategy in Strategy::ALL {
        for action in field.actions(strategy, verdicts.margins[strategy as usize].into(), verdicts.attacker) {
            let side = usize::from(action.side);
            ledger.sides[side].effects = 0;
            let before = ledger.sides[side];
            field.apply(&[action], &mut ledger, &mut table);
            field.settle(&mut ledger, &mut table);
            let what =
                outcome(&action, &setting.armies[side], &before, &ledger.sides[side], &faces(&table.take_faces()));
            let verb = if action.side == (verdicts.margins[strategy as usize] < 0) { "won" } else { "lost" };
            answer.note(format!("{} {verb} {}: {what}.", names::capitalise(&labels[side]), strategy.title()));
        }
    }
    let (length, reserves) = (&setting.rules.length, &setting.rules.reserves);
    answer.caveat(format!(
        "In play, add {}d6 to a tally each turn; the game ends at {}. Reserves arrive on {}+ from the end of turn {}.",
        length.dice, length.target, reserves.need, reserves.first_turn
    ));
    let (attacker, defender) = (usize::from(verdicts.attacker), usize::from(verdicts.attacker == 0));
    let name = |side: usize| {
        if side == 1 && races[0].id == races[1].id { "the opponent".into() } else { races[side].spoken() }
    };
    Ok(answer.conclude(format!(
        "{} and {}.",
        words::does(&name(attacker), "attack"),
        words::does(&name(defender), "defend")
    )))
}

fn contests(
    answer: &mut Answer,
    pregame: &pregame::Pregame,
    labels: &[String; 2],
    table: &mut RecordingDice,
) -> Verdicts {
    let opening = Opening::in_full(pregame);
    let mut panel = Panel::new(Mark::Text, "", "strategy", [&labels[0], &labels[1], "result"]);
    let (mut verdicts, mut index) = (opening.start(), 0);
    while index < Strategy::ALL.len() {
        let (Step::Next(next) | Step::Pause(next)) = opening.step(&verdicts, table, &mut Log::default()) else { break };
        // A side with no dice throws no pool.
        let mut pools = table.take_faces().into_iter();
        let [own, other] =
            pregame.contests[index].dice.map(|dice| faces((dice > 0).then(|| pools.next()).flatten().as_slice()));
        let result = match (next.margins[index], pools.next()) {
            _ if next == verdicts => "tie; rolled again".into(),
            (0, Some(die)) => format!("tie; {} on a roll-off ({})", labels[usize::from(next.attacker)], die[0]),
            (0, None) => "tie".into(),
            (margin, _) => format!("{} by {}", labels[usize::from(margin < 0)], margin.abs()),
        };
        panel.add(Strategy::ALL[index].title(), [own, other, result]);
        (index, verdicts) = (index + usize::from(next != verdicts), next);
    }
    answer.show(panel);
    verdicts
}

fn outcome(action: &Action, army: &Muster, before: &Side<8>, after: &Side<8>, dice: &str) -> String {
    use EffectKind::*;
    let moved = (before.table - after.table) | (after.table - before.table);
    let alike = moved.pieces().map(|piece| &army.pieces[piece]).dedup_with_count();
    let pieces = words::list(alike.map(|(count, piece)| format!("{count} × {} ({} points)", piece.name, piece.points)));
    let some = |noun: &str| words::count(action.times, noun);
    match action.kind {
        Losses if moved.is_empty() => format!("no unit rolls {}+ for losses ({dice})", action.need),
        Losses => format!("rolls for losses, cheapest unit first ({dice}), and puts in reserve {pieces}"),
        _ if after.effects == 0 => format!("{} has nothing to act on", names::spoken(action.kind.id())),
        ItemLost if moved.is_empty() => "loses the dearest magic item".into(),
        ItemLost => format!("has no item left to lose, so puts in reserve {pieces}"),
        UnitDelayed | CharacterDelayed => format!("puts in reserve {pieces}"),
        UnitReturned => format!("gets back from reserve {pieces}"),
        UnitDestroyed => format!("loses for good {pieces}"),
        Outflank if after.has(Outflank) => format!("may send round the flank {pieces}"),
        Outflank => format!("may reposition {} and a character", some("unit")),
        ReserveBonus => format!("adds {} to reserve rolls", action.times),
        GeneralWeakened => "the general has one less Command".into(),
        Reposition => format!("may reposition up to {} of his units and characters", action.times),
        TerrainMove => format!("may move {} of terrain", some("piece")),
        TerrainFortified => format!("may count {} of terrain as fortified", some("piece")),
        Wall => format!("may place {}", some("wall")),
        CommandReroll => format!("may re-roll {}", some("Command roll")),
        BlunderReroll => format!("may re-roll {}", some("blunder")),
        CasualtyWaiver => "the general ignores lost stands when he gives orders".into(),
    }
}
