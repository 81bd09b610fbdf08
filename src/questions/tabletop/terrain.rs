use itertools::Itertools;

use super::TOPIC;
use crate::answer::{Answer, Mark, Panel, words};
use crate::chance::{Figure, FigureKind};
use crate::error::Result;
use crate::game::terrain::hierarchy::{Overlap, overlap};
use crate::input::names::{capitalise, spoken};
use crate::questions::{Context, Job, Question, job};
use crate::rules::Rules;
use crate::rules::battle::Kind;
use crate::rules::terrain::{Ground, Troops};

/// What each ground does, and what overlapping pieces become
#[derive(clap::Parser)]
pub struct Terrain {
    /// Types of ground; with two or more, also what they become where they overlap [default: all]
    #[arg(value_name = "TYPE")]
    ground: Vec<String>,
}

impl Question for Terrain {
    const NAME: &str = "terrain";
    const TOPIC: &str = TOPIC;
    const EXAMPLE: &str = "road river";
    const RULINGS: &[&str] = &["stakes"];

    fn prepare(self, &Context { rules, .. }: &Context) -> Result<Job> {
        let names = if self.ground.is_empty() {
            rules.grounds.ids().collect()
        } else {
            self.ground.iter().map(String::as_str).collect_vec()
        };
        let grounds: Vec<_> = names.into_iter().map(|name| rules.ground(name)).try_collect()?;
        let grounds = grounds.into_iter().unique_by(|ground| ground.0.clone()).collect_vec();
        let rules = rules.clone();
        job(move |_| self.tell(&rules, &grounds))
    }
}

impl Terrain {
    fn tell(&self, rules: &Rules, grounds: &[(String, Ground)]) -> Answer {
        let mut answer = Answer::default();
        let (mut chart, mut entry) = (
            Panel::new(
                Mark::Text,
                "",
                "ground",
                ["enter", "cover", "shot on", "struck on", "charge", "sight", "orders"],
            ),
            Panel::new(
                Mark::Heat(None),
                "Who can enter or cross it, and what it does for infantry",
                "ground",
                Kind::TROOPS.map(Kind::id).into_iter().chain(["cover", "blocks sight", "hinders orders"]),
            )
            .chart_only(),
        );
        for (id, ground) in grounds {
            rows(&mut answer, rules, id, ground);
            chart.add(id, cells(rules, ground));
            let effects = [ground.covers().has(Kind::Infantry), ground.blocks_sight, ground.dense.has(Kind::Infantry)];
            entry.add(
                spoken(id),
                Kind::TROOPS.map(|kind| ground.enter.has(kind)).into_iter().chain(effects).map(yes_no),
            );
        }
        answer.story.panels.extend([chart, entry]);
        answer.note(
            "I infantry, C cavalry, H chariots, M monsters, A artillery, W war machines. `shot on` and `struck on` \
             are the rolls to hit those in `cover`. `charge` is who is safe from the charge bonus there, and \
             `orders` who is harder to command.",
        );
        let first = &grounds[0].1;
        for (label, how, need) in
            [("struck on", "in combat", first.combat_need), ("shot on", "by shooting", first.shooting_need)]
        {
            let need = Figure::number(need.unwrap_or(rules.combat.need));
            let label = if grounds.len() > 1 { format!("{}: {label}", grounds[0].0) } else { label.into() };
            answer.headline(label, format!("the roll to hit troops in cover {how}"), need);
        }
        let finding = match grounds {
            _ if self.ground.is_empty() => {
                let [infantry, cavalry, chariots] = [Kind::Infantry, Kind::Cavalry, Kind::Chariot]
                    .map(|kind| grounds.iter().filter(|ground| ground.1.enter.has(kind)).count());
                format!(
                    "Of the {} types of ground, infantry can enter or cross {infantry}, cavalry {cavalry} and chariots {chariots}.",
                    grounds.len()
                )
            }
            [(id, ground)] => format!("{}: {}.", spoken(id), summary(rules, ground)),
            _ => overlaps(&mut answer, rules, grounds),
        };
        if !self.ground.is_empty() {
            for (id, ground) in grounds {
                let extras = extras(ground);
                answer
                    .story
                    .notes
                    .extend((!extras.is_empty()).then(|| format!("Also, for {id}: {}.", extras.join("; "))));
            }
        }
        answer.conclude(finding)
    }
}

fn yes_no(holds: bool) -> Figure {
    Figure::known(u8::from(holds), FigureKind::YesNo)
}

fn rows(answer: &mut Answer, rules: &Rules, id: &str, ground: &Ground) {
    answer.start_case(&[("ground", &id), ("other", &"")]);
    let by_troops = [
        ("can_enter", ground.enter),
        ("cover", ground.covers()),
        ("breaks_charge", ground.breaks_charge.and(ground.holds())),
        ("command_penalty", ground.dense.and(ground.holds())),
    ];
    for ((metric, troops), kind) in by_troops.into_iter().cartesian_product(Kind::TROOPS) {
        answer.row(metric, kind.id(), yes_no(troops.has(kind)));
    }
    answer.single("blocks_sight", yes_no(ground.blocks_sight));
    let numbers = [
        ("shooting_need", ground.shooting_need.unwrap_or(rules.combat.need)),
        ("combat_need", ground.combat_need.unwrap_or(rules.combat.need)),
        ("drive_back_discount", ground.drive_back_discount),
        ("charger_modifier", ground.charger_modifier),
        ("defender_modifier", ground.defender_modifier),
    ];
    for (metric, number) in numbers {
        answer.single(metric, Figure::number(number));
    }
}

fn cells(rules: &Rules, ground: &Ground) -> [String; 7] {
    let letters = |troops: Troops| {
        let letters: String = Kind::TROOPS
            .into_iter()
            .zip("ICHMAW".chars())
            .filter(|pair| troops.has(pair.0))
            .map(|pair| pair.1)
            .collect();
        match letters.len() {
            0 => "-".into(),
            6 => "all".into(),
            _ => letters,
        }
    };
    let need = |need: Option<i32>| format!("{}+", need.unwrap_or(rules.combat.need));
    [
        letters(ground.enter),
        letters(ground.covers()),
        need(ground.shooting_need),
        need(ground.combat_need),
        letters(ground.breaks_charge.and(ground.holds())),
        if ground.blocks_sight { "blocks" } else { "-" }.into(),
        letters(ground.dense.and(ground.holds())),
    ]
}

fn summary(rules: &Rules, ground: &Ground) -> String {
    let need = |need: Option<i32>| need.unwrap_or(rules.combat.need);
    let cover = match ground.covers().describe().as_str() {
        "none" => "it gives no cover".into(),
        who => format!(
            "it covers {who} (shot on {}+, struck on {}+)",
            need(ground.shooting_need),
            need(ground.combat_need)
        ),
    };
    let verb = if ground.linear { "cross" } else { "enter" };
    let sight = if ground.blocks_sight { "blocks" } else { "does not block" };
    format!("{} can {verb}, and it {sight} sight. {}", ground.enter.describe(), capitalise(&cover))
}

/// What the chart has no column for.
fn extras(ground: &Ground) -> Vec<String> {
    let attacks =
        |role: &str, modifier: i32| (modifier != 0).then(|| format!("the {role} has {modifier:+} Attacks a stand"));
    [
        attacks("charger", ground.charger_modifier),
        attacks("defender", ground.defender_modifier),
        (ground.drive_back_discount > 0)
            .then(|| format!("{} fewer for drive-back", words::count(ground.drive_back_discount, "die"))),
        ground.narrow.then(|| "it is a narrow gap".into()),
        ground.halts.then(|| "entering ends a unit's turn".into()),
        ground.hazard.map(|hazard| format!("it wounds those who cross on {}+", hazard.need)),
        ground.hits.map(|hits| format!("a section has {}", words::count(hits, "Hit"))),
    ]
    .into_iter()
    .flatten()
    .collect()
}

/// Returns the first pair's fate as a sentence.
fn overlaps(answer: &mut Answer, rules: &Rules, grounds: &[(String, Ground)]) -> String {
    let (mut panel, mut sentences) = (Panel::new(Mark::Text, "", "overlap", ["result"]), Vec::new());
    for (first, second) in grounds.iter().map(|ground| ground.0.as_str()).tuple_combinations() {
        let (outcome, result) = match overlap(rules, first, second) {
            Overlap::Becomes(id) => (id.to_owned(), format!("it counts as {}", spoken(id))),
            Overlap::On(top, base) => {
                (format!("{top}-on-{base}"), format!("both count: {} on {}", spoken(top), spoken(base)))
            }
            Overlap::Through(road, rest) => (
                format!("{road}-through-{rest}"),
                format!("the {} is a clear corridor through {}", spoken(road), spoken(rest)),
            ),
            Overlap::Unranked => ("unranked".into(), "the article does not say which wins".into()),
        };
        answer.start_case(&[("ground", &first), ("other", &second)]);
        answer.row("becomes", outcome, Figure::known(1, FigureKind::YesNo));
        sentences.push(format!("Where {} and {} overlap, {result}.", spoken(first), spoken(second)));
        panel.add(format!("{first} + {second}"), [result]);
    }
    if sentences.len() > 1 {
        answer.story.panels.insert(0, panel);
    }
    sentences.swap_remove(0)
}
