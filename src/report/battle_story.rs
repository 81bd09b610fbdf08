//! A battle's log in words, as a club's battle report would tell it.

use std::fmt;

use itertools::Itertools;
use serde::Serialize;

use crate::answer::words;
use crate::battle::log::{BattleLog, Event, EventKind, Frame, LoggedUnit, Phase};
use crate::input::names;

/// What happened before the battle, or in one player's turn.
#[derive(Debug, Clone, Serialize)]
pub struct Passage {
    /// 0 for all that comes before the first turn.
    pub turn: i32,
    pub side: usize,
    pub heading: String,
    pub text: String,
}

impl fmt::Display for Passage {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        write!(formatter, "{}: {}", self.heading, self.text)
    }
}

/// The sides' names. Two armies of one race are told apart by their colours on the map.
pub fn side_names(log: &BattleLog) -> [String; 2] {
    let [first, second] = &log.sides;
    if first == second { [format!("Blue {first}"), format!("Red {second}")] } else { log.sides.clone() }
}

fn spoken_names(log: &BattleLog) -> [String; 2] {
    if log.sides[0] == log.sides[1] { side_names(log) } else { log.spoken.clone() }
}

/// The battle's result in a sentence.
pub fn result(log: &BattleLog) -> String {
    let (result, sides) = (&log.result, spoken_names(log));
    let points = [0, 1].map(|side| result.casualty_vp[side] + result.objective_vp[side]);
    let (winner, loser) = if points[0] >= points[1] { (0, 1) } else { (1, 0) };
    let score = format!("{} VP to {}", words::number(points[winner].round()), words::number(points[loser].round()));
    let is_hollow = result.broken[winner] && !result.broken[loser];
    let turns = words::count(result.turns, "turn") + if is_hollow { ", although its army breaks" } else { "" };
    let sentence = match result.grade.trim_end_matches("-defeat") {
        "draw" => format!("{} and {} draw, at {score} after {turns}.", sides[winner], sides[loser]),
        grade => {
            let victory = if grade == "massacre" { grade.into() } else { format!("{grade} victory") };
            format!("{} a {victory} over {}, by {score} in {turns}.", words::does(&sides[winner], "win"), sides[loser])
        }
    };
    names::capitalise(&sentence)
}

pub fn passages(log: &BattleLog) -> Vec<Passage> {
    let teller = Teller { log, sides: side_names(log) };
    let mut passages = Vec::new();
    for ((turn, side), frames) in &log.frames.iter().chunk_by(|frame| (frame.turn, frame.side)) {
        let heading =
            if turn == 0 { "Before the battle".into() } else { format!("Turn {turn}, {}", teller.sides[side]) };
        let sentences = frames
            .flat_map(|frame| teller.sentences(frame))
            .map(|sentence| format!("{}.", names::capitalise(&sentence)));
        passages.push(Passage { turn, side, heading, text: sentences.dedup().join(" ") });
    }
    let points = |side: usize| {
        let held =
            log.result.objectives.iter().filter(|(_, scorer)| **scorer == side).map(|(name, _)| *name).collect_vec();
        let held = if held.is_empty() { String::new() } else { format!(" ({})", words::list(held)) };
        let [casualties, objectives] =
            [log.result.casualty_vp, log.result.objective_vp].map(|points| words::number(points[side].round()));
        format!(
            "{} {casualties} for casualties and {objectives} for objectives{held}.",
            names::capitalise(&teller.side_does(Some(side), "score"))
        )
    };
    let (turn, side) = passages.last().map_or((0, 0), |last| (last.turn, last.side));
    passages.push(Passage { turn, side, heading: "The result".into(), text: [0, 1].map(points).join(" ") });
    passages
}

struct Teller<'a> {
    log: &'a BattleLog,
    sides: [String; 2],
}

impl Teller<'_> {
    /// "2 units of Knights and the Hero".
    fn those(&self, ids: &[usize]) -> String {
        let units = ids.iter().unique().map(|&id| &self.log.units[id]).collect_vec();
        let named = units.iter().unique_by(|unit| (&unit.name, unit.side)).map(|unit| {
            match units.iter().filter(|other| other.name == unit.name && other.side == unit.side).count() {
                1 => format!("the {}", self.name_of(unit)),
                copies if unit.stands.is_none() => format!("{copies} {}", plural(&unit.name)),
                copies => format!("{copies} units of {}", self.name_of(unit)),
            }
        });
        words::short_list(named, 4)
    }

    /// With its side's name in front, if the enemy has troops of the same name.
    fn name_of(&self, unit: &LoggedUnit) -> String {
        let is_shared = unit.stands.is_some()
            && self.log.units.iter().any(|other| other.name == unit.name && other.side != unit.side);
        if is_shared { format!("{} {}", self.sides[unit.side], unit.name) } else { unit.name.clone() }
    }

    /// Those units with a verb that agrees with them.
    fn those_do(&self, ids: &[usize], verb: &str) -> String {
        let is_one = ids.iter().all_equal()
            && ids.first().is_some_and(|&id| self.log.units[id].stands.is_none_or(|stands| stands == 1));
        let (first, rest) =
            verb.split_once(' ').map_or((verb, String::new()), |(first, rest)| (first, format!(" {rest}")));
        let first = match (first, is_one) {
            ("be", true) => "is".into(),
            ("be", false) => "are".into(),
            (_, true) => format!("{first}{}", if first.ends_with('s') { "es" } else { "s" }),
            (_, false) => first.into(),
        };
        format!("{} {first}{rest}", self.those(ids))
    }

    fn side_does(&self, side: Option<usize>, verb: &str) -> String {
        let (first, rest) = verb.split_once(' ').unwrap_or((verb, ""));
        format!("{} {rest}", words::does(&spoken_names(self.log)[side.unwrap_or(0)], first)).trim_end().to_owned()
    }

    fn sentences(&self, frame: &Frame) -> Vec<String> {
        let of_kind = |kind: EventKind| frame.events.iter().filter(move |event| event.kind == kind);
        let units_of = |kind: EventKind| of_kind(kind).flat_map(|event| event.units.clone()).collect_vec();
        let mut sentences = match frame.phase {
            Phase::Deployment => self.contests(frame),
            Phase::Command => self.orders(frame),
            Phase::Shooting => [self.shooting(frame), self.charges(&frame.events)].concat(),
            Phase::Combat => self.combat(frame),
            Phase::End => Vec::new(),
        };
        let is_counted = |event: &Event| matches!(event.kind, EventKind::Arrival | EventKind::LeftTable);
        let (last, others): (Vec<_>, Vec<_>) = frame.events.iter().partition(|event| event.kind == EventKind::Broke);
        sentences.extend(
            others.into_iter().filter(|event| !is_counted(event)).filter_map(|event| self.single(event)).unique(),
        );
        for (kind, verb) in [(EventKind::Arrival, "arrive"), (EventKind::LeftTable, "leave the table")] {
            sentences.extend((!units_of(kind).is_empty()).then(|| self.those_do(&units_of(kind), verb)));
        }
        let confused = units_of(EventKind::Confused);
        sentences.extend((!confused.is_empty()).then(|| self.those_do(&confused, "be confused")));
        // Losses before the battle are told with their cause.
        for side in [1 - frame.side, frame.side].into_iter().filter(|_| frame.phase != Phase::Deployment) {
            let lost =
                units_of(EventKind::Destroyed).into_iter().filter(|&id| self.log.units[id].side == side).collect_vec();
            sentences
                .extend((!lost.is_empty()).then(|| self.side_does(Some(side), &format!("lose {}", self.those(&lost)))));
        }
        sentences.extend(last.into_iter().filter_map(|event| self.single(event)));
        sentences
    }

    fn contests(&self, frame: &Frame) -> Vec<String> {
        let mut sentences = Vec::new();
        for side in [0, 1] {
            let won = frame.events.iter().filter(|event| event.kind == EventKind::Contest && event.side == Some(side));
            let won = won
                .map(|event| {
                    format!("{} by {}", names::title(event.name.as_deref().unwrap_or("")), event.amount.unwrap_or(0))
                })
                .collect_vec();
            sentences
                .extend((!won.is_empty()).then(|| self.side_does(Some(side), &format!("win {}", words::list(won)))));
        }
        sentences.push(self.side_does(Some(self.log.result.attacker), "attack"));
        sentences
    }

    fn orders(&self, frame: &Frame) -> Vec<String> {
        let orders = frame.events.iter().filter(|event| event.kind == EventKind::Order).collect_vec();
        let passed = orders.iter().filter(|order| order.passed == Some(true)).count();
        let mut sentences = vec![match (passed, orders.len()) {
            (_, 0) => "no orders are given".into(),
            (0, _) => "no order gets through".into(),
            (1, given) => format!("1 order of {given} gets through"),
            (_, given) => format!("{passed} orders of {given} get through"),
        }];
        // Initiative comes before the first order.
        let first_order =
            frame.events.iter().position(|event| event.kind == EventKind::Order).unwrap_or(frame.events.len());
        let (on_initiative, ordered) = frame.events.split_at(first_order);
        sentences
            .splice(0..0, self.charges(on_initiative).into_iter().map(|charge| format!("on initiative, {charge}")));
        sentences.extend(self.charges(ordered));
        sentences
    }

    fn charges(&self, events: &[Event]) -> Vec<String> {
        let mut sentences = Vec::new();
        let charges = events.iter().filter(|event| event.kind == EventKind::Charge).collect_vec();
        let name_of = |ids: &[usize]| ids.first().map(|&id| &self.log.units[id].name);
        for name in charges.iter().map(|charge| name_of(&charge.targets)).unique() {
            let alike = || charges.iter().filter(|charge| name_of(&charge.targets) == name);
            let chargers = alike().flat_map(|charge| charge.units.clone()).collect_vec();
            let targets = alike().flat_map(|charge| charge.targets.clone()).collect_vec();
            sentences.push(self.those_do(&chargers, &format!("charge {}", self.those(&targets))));
        }
        sentences
    }

    fn shooting(&self, frame: &Frame) -> Vec<String> {
        let shots = || frame.events.iter().filter(|event| event.kind == EventKind::Shot && event.amount > Some(0));
        let hits: i32 = shots().filter_map(|shot| shot.amount).sum();
        let targets = shots().flat_map(|shot| shot.targets.clone()).collect_vec();
        Vec::from_iter(
            (hits > 0).then(|| format!("shooting scores {} on {}", words::count(hits, "hit"), self.those(&targets))),
        )
    }

    /// Tells of each fight's first round, and of any later one that turns it.
    fn combat(&self, frame: &Frame) -> Vec<String> {
        let (mut sentences, mut told) = (Vec::new(), Vec::new());
        for round in frame.events.iter().filter(|event| event.kind == EventKind::Combat) {
            let fighters = || round.units.iter().chain(&round.targets).map(|&id| (id, round.side));
            if fighters().any(|fighter| told.contains(&fighter)) {
                continue;
            }
            told.extend(fighters());
            let (winners, losers) = if round.side == Some(1 - frame.side) {
                (&round.targets, &round.units)
            } else {
                (&round.units, &round.targets)
            };
            let verb = if round.side.is_some() { "beat" } else { "draw with" };
            sentences.push(self.those_do(winners, &format!("{verb} {}", self.those(losers))));
        }
        sentences
    }

    /// The events that are told one by one.
    fn single(&self, event: &Event) -> Option<String> {
        let name = event.name.as_deref().unwrap_or_default();
        let character = Vec::from_iter(event.character);
        Some(match event.kind {
            EventKind::Blunder => self.those_do(&character, &format!("blunder ({})", names::spoken(name))),
            EventKind::Spell if event.passed == Some(true) => self.those_do(&character, &format!("cast {name}")),
            EventKind::Note if event.units.is_empty() => self.side_does(event.side, name),
            EventKind::Note if event.amount != Some(0) => self.those_do(&event.units, name),
            EventKind::Broke if name == "general" => {
                format!("without a general, {}", self.side_does(event.side, "withdraw"))
            }
            EventKind::Broke => self.side_does(event.side, "break"),
            EventKind::Tally if event.passed == Some(false) => "the game ends".into(),
            EventKind::Consequence => self.consequence(event, name)?,
            _ => return None,
        })
    }

    fn consequence(&self, event: &Event, name: &str) -> Option<String> {
        let (kind, detail) = name.split_once(':').unwrap_or((name, ""));
        let (units, detail) = (self.those(&event.units), names::spoken(detail));
        let verb = match kind {
            "engagement" => return Some(format!("it is {}", engagement(&detail))),
            "circumstance" => return Some(format!("the circumstances bring {detail}")),
            "personality" => {
                return Some(format!(
                    "{} {} is {detail}",
                    words::possessive(&spoken_names(self.log)[event.side?]),
                    units.trim_start_matches("the ")
                ));
            }
            "objective" => format!(
                "play for \"{}\"{}",
                names::title(&detail),
                match (event.passed == Some(true), event.units.is_empty()) {
                    (true, false) =>
                        format!(", which the death of the enemy's {} will achieve", units.trim_start_matches("the ")),
                    (true, true) => ", which can end the game".into(),
                    (false, _) => String::new(),
                }
            ),
            "fortify" => format!("put defences on the {}", detail.trim_end_matches(" above")),
            "add" | "remove" | "move" => format!("{kind} {}", a_piece_of(&detail)),
            "build" => format!("build {} for {units}", a_piece_of(&detail)),
            "general-weakened" => "start with a weakened general".into(),
            "command-reroll" => "gain a re-roll for orders".into(),
            "blunder-reroll" => "gain a re-roll for blunders".into(),
            "reserve-bonus" => "gain a bonus for reserves".into(),
            "casualty-waiver" => "ignore losses when the general gives orders".into(),
            _ if event.units.is_empty() => return None,
            "losses" | "unit-delayed" | "character-delayed" => format!("start without {units}"),
            "unit-returned" => format!("get back {units}"),
            "unit-destroyed" => format!("lose {units} on the march"),
            "item-lost" => format!("lose the magic item of {units}"),
            "outflank" => format!("send {units} round a flank"),
            "reposition" => format!("reposition {units}"),
            _ => return None,
        };
        Some(self.side_does(event.side, &verb))
    }
}

fn plural(name: &str) -> String {
    let ending = if name.ends_with("Hero") || name.ends_with(['s', 'x']) { "es" } else { "s" };
    format!("{name}{ending}")
}

fn engagement(name: &str) -> String {
    match name {
        "pitched" => "a pitched battle".into(),
        "meeting" => "a meeting engagement".into(),
        "assault" => "an assault".into(),
        _ => format!("the engagement \"{name}\""),
    }
}

fn a_piece_of(ground: &str) -> String {
    match ground {
        "woods" => "a wood".into(),
        "rough" => "some rough ground".into(),
        _ if ground.ends_with('s') => format!("some {ground}"),
        _ => format!("a {}", ground.trim_end_matches(" above")),
    }
}
