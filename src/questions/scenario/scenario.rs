use itertools::Itertools;

use super::{TOPIC, effects};
use crate::answer::{Answer, Mark, Panel, for_side, words};
use crate::chance::{Figure, Odds};
use crate::error::{Result, ensure};
use crate::game::scenario::generator::*;
use crate::input::names;
use crate::input::numbers::whole;
use crate::questions::{Context, Job, Question, job};
use crate::rules::Rules;
use crate::side::Side;

/// What the Scenario Generator turns up, in one game or a season
#[derive(clap::Parser)]
pub struct Scenario {
    #[command(flatten)]
    choices: Choices,
    /// Also give the chance of meeting each thing at least once in this many games
    #[arg(long, value_name = "N", default_value = "1", value_parser = whole(1, 10_000))]
    games: i32,
    /// Show the rolls inside the effects: mist, lightning, magic, ghosts, daemons and locals
    #[arg(long)]
    effects: bool,
    /// The roll that a spell needs, for the effects on magic
    #[arg(long, value_name = "N", default_value = "5", value_parser = whole(2, 6))]
    spell: i32,
}

/// What the players settle or buy before they roll.
#[derive(clap::Args)]
pub struct Choices {
    /// pitched, meeting or assault; rolled if left out
    #[arg(long)]
    engagement: Option<String>,
    /// Extra dice that you buy for the circumstances
    #[arg(long, value_name = "N", default_value = "0", value_parser = whole(0, 5))]
    extra_dice: i32,
    /// Extra dice that the opponent buys
    #[arg(long, value_name = "N", default_value = "0", value_parser = whole(0, 5))]
    opponent_extra_dice: i32,
    /// Re-roll towards these objectives, as in capture,advance
    #[arg(long, value_name = "OBJECTIVES")]
    seek: Option<String>,
    /// Re-roll away from these objectives
    #[arg(long, value_name = "OBJECTIVES", conflicts_with = "seek")]
    avoid: Option<String>,
    /// Strategy Points that you will spend on that, one a die
    #[arg(long, value_name = "N", default_value = "2", value_parser = whole(0, 2))]
    rerolls: i32,
}

impl Choices {
    pub fn generator(&self, rules: &Rules) -> Result<Generator> {
        let mut generator = Generator::new(rules);
        if let Some(name) = &self.engagement {
            generator.engagement = rules.engagements.get_index_of(rules.engagements.find("engagement", name)?.0);
        }
        let most = rules.scenario.extra_circumstance_dice;
        for (flag, dice) in [("--extra-dice", self.extra_dice), ("--opponent-extra-dice", self.opponent_extra_dice)] {
            ensure!(dice <= most, "{flag} {dice} is over the limit of {most} that a player can buy");
        }
        generator.circumstance_dice = [1 + self.extra_dice, 1 + self.opponent_extra_dice];
        if let Some(listed) = self.seek.as_ref().or(self.avoid.as_ref()) {
            let objectives = || generator.objectives.iter().map(String::as_str);
            let named: Vec<_> =
                listed.split(',').map(|name| names::pick("objective", name, objectives())).try_collect()?;
            let wanted = objectives().enumerate().filter(|(index, _)| named.contains(index) == self.seek.is_some());
            (generator.wanted, generator.rerolls) = (wanted.map(|(_, id)| id.to_owned()).collect(), self.rerolls);
        }
        Ok(generator)
    }
}

impl Question for Scenario {
    const NAME: &str = "scenario";
    const TOPIC: &str = TOPIC;
    const EXAMPLE: &str = "--games 10";

    /// Over n games an error in one game's chance grows by at most the root of n.
    fn precision_cost(&self) -> u64 {
        self.games as u64
    }

    fn prepare(self, &Context { rules, .. }: &Context) -> Result<Job> {
        let (generator, mut answer) = (self.choices.generator(rules)?, Answer::default());
        let engagement = generator.engagement.map_or("any", |index| rules.engagements.at(index).0);
        answer.start_case(&[("engagement", &engagement)]);
        answer.describe(format!("{engagement} engagement"));
        let [own, other] = generator.circumstance_dice;
        answer.story.case.extend((own + other > 2).then(|| format!("{own} and {other} dice for circumstances")));
        answer.story.case.extend(self.choices.seek.iter().map(|wanted| format!("re-rolling towards {wanted}")));
        answer.story.case.extend(self.choices.avoid.iter().map(|shunned| format!("re-rolling away from {shunned}")));
        answer.story.case.extend((self.games > 1).then(|| format!("a season of {} games", self.games)));
        answer
            .caveat("The deployment maps and part of the table of locals are lost from the scan; nothing is made up.");
        job(move |engine| {
            let engine = engine.split(2);
            let mut results =
                Results { generator: &generator, odds: engine.run(&generator), games: self.games, answer };
            let finding = results.tell();
            let mut answer = results.answer;
            let (panels, notes) = effects::measure(&mut answer, engine, &generator, self.spell);
            if self.effects {
                answer.story.panels = panels;
                answer.story.notes = notes[1..].to_vec();
                return answer.conclude(&notes[0]);
            }
            answer.conclude(finding)
        })
    }
}

struct Results<'a> {
    generator: &'a Generator,
    odds: Odds<Rolled>,
    games: i32,
    answer: Answer,
}

type Chances = Vec<(String, Figure)>;

impl Results<'_> {
    fn in_a_season(&self, chance: Figure) -> Figure {
        if self.games == 1 {
            return chance;
        }
        // Repeated multiplication gives the same bits on every platform, which `powi` does not promise.
        let misses = |chance: f64| (0..self.games).fold(1.0, |misses, _| misses * (1.0 - chance));
        chance.map(|chance| if chance < 1.0 { (1.0 - misses(chance)).min(1f64.next_down()) } else { 1.0 })
    }

    /// Adds the season's rows for some chances that have rows already, and makes a panel of both.
    fn season(&mut self, metric: &str, chances: &Chances) -> Panel {
        let columns = [format!("in {} games", self.games), "a game".into()];
        let mut panel = Panel::new(Mark::Bars, "", metric, &columns[usize::from(self.games == 1)..]);
        for (id, chance) in chances {
            let season = (self.games > 1).then(|| self.in_a_season(*chance));
            if let Some(season) = season {
                self.answer.row(&format!("{metric}_at_least_once"), id, season);
            }
            panel.add(names::spoken(id), season.into_iter().chain([*chance]));
        }
        let title =
            if self.games == 1 { names::title(metric) } else { format!("{}, at least once", names::title(metric)) };
        Panel { title, ..panel }
    }

    fn tell(&mut self) -> String {
        let generator = self.generator;
        let engagements =
            self.answer.choices("engagement", &self.odds, Rolled::Engagement, generator.rules.engagements.ids());
        let panel = self.season("engagement", &engagements);
        if generator.engagement.is_none() {
            self.answer.show(panel);
        }
        let objectives = self.objectives();
        let (any, rarest) = self.circumstances();
        let mean_turns = self.length();
        if !generator.wanted.is_empty() {
            let wanted = self.odds.chance(Rolled::Objective(Side::First), |index| {
                generator.wanted.contains(&generator.objectives[index as usize])
            });
            let spent = self.answer.single("mean_points_spent", self.odds.mean(Rolled::PointsSpent));
            self.answer.single("wanted_objective", wanted);
            self.answer.main_headline("wanted objective", "the chance of an objective that you want", wanted);
            return format!(
                "You get an objective that you want {wanted} of the time, for {spent} Strategy Points on average."
            );
        }
        if self.games > 1 {
            let rarest = self.in_a_season(rarest);
            return format!(
                "Over {} games, the chance of meeting a special circumstance at least once is {}, and of meeting the rarest {rarest}.",
                self.games,
                self.in_a_season(any)
            );
        }
        let (likeliest, chance) =
            words::extreme(objectives.iter().map(|(id, chance)| (names::spoken(id), *chance)), 1.0);
        let objective = words::short_list(likeliest, 2);
        format!(
            "Your likeliest objective is {objective} ({chance}), and a special circumstance turns up {any} of the \
             time. A game lasts {} on average.",
            words::amount(mean_turns, "turn")
        )
    }

    fn objectives(&mut self) -> Chances {
        let (generator, odds) = (self.generator, &self.odds);
        let ids = || generator.objectives.iter().map(String::as_str);
        let [own, _] = Side::BOTH.map(|side| {
            let chances = self.answer.choices(&for_side(side, "objective"), odds, Rolled::Objective(side), ids());
            for (index, id) in
                (0..).zip(ids()).filter(|(_, id)| generator.rules.scenario.game_ending.contains(&(*id).into()))
            {
                self.answer.row(&for_side(side, "game_ending"), id, odds.is(Rolled::GameEnding(side), index));
            }
            chances
        });
        for counters in odds.values(Rolled::Counters(Side::First)) {
            self.answer.bin("counters", counters, odds.is(Rolled::Counters(Side::First), counters));
        }
        let ending = odds.chance(Rolled::GameEnding(Side::First), |_| true);
        self.answer.note(format!("Each player rolls his own objective. Yours can end the game {ending} of the time."));
        let panel = self.season("objective", &own);
        self.answer.show(panel);
        own
    }

    /// Returns the chance of any, and of the rarest.
    fn circumstances(&mut self) -> (Figure, Figure) {
        let (generator, odds, answer) = (self.generator, &self.odds, &mut self.answer);
        let with = |bits: i32| odds.chance(Rolled::Circumstances, |found| found & bits != 0);
        let each =
            generator.circumstances.iter().map(|(id, bits)| (id.clone(), answer.bin("circumstance", id, with(*bits))));
        let (each, none) = (each.collect_vec(), odds.is(Rolled::Circumstances, 0));
        answer.bin("circumstance", "none", none);
        let kinds = [("major", with(MAJOR)), ("minor", with(!MAJOR)), ("none", none)];
        let [major, minor, _] = kinds.map(|(kind, chance)| answer.bin("circumstance_kind", kind, chance));
        let any = with(!0);

        let weather = answer.choices("weather", odds, Rolled::Weather, generator.rules.scenario.weather.ids());
        answer.choices("locals", odds, Rolled::Locals, generator.rules.scenario.locals.ids());
        answer.note(format!(
            "A major effect turns up {major} of the time and a minor one {minor}. Add --effects for the rolls inside them."
        ));
        let rarest = words::extreme(each.iter().cloned(), -1.0).1;
        for (label, what, chance) in [
            ("any", "a special circumstance", any),
            ("major", "a major effect", major),
            ("rarest", "the rarest circumstance", rarest),
        ] {
            self.answer.headline(label, format!("the chance of meeting {what}"), self.in_a_season(chance));
        }
        let panels = [self.season("circumstance", &each), self.season("weather", &weather).table_only()];
        self.answer.story.panels.extend(panels);
        (any, rarest)
    }

    /// Deployment, the first turn and the length. Returns the mean number of turns.
    fn length(&mut self) -> Figure {
        let (odds, answer) = (&self.odds, &mut self.answer);
        let maps = odds
            .values(Rolled::Deployment)
            .into_iter()
            .map(|map| (map.to_string(), answer.bin("deployment", map, odds.is(Rolled::Deployment, map))));
        let maps = maps.collect_vec();
        let winners = answer.choices("first_turn", odds, Rolled::FirstTurn, FIRST_TURN_WINNERS);
        for length in odds.values(Rolled::Length) {
            answer.bin(
                "length",
                if length == RANDOM { "random".into() } else { length.to_string() },
                odds.is(Rolled::Length, length),
            );
        }
        let turns = answer.distribution("turns", odds, Rolled::Turns, "turns");
        let mean = answer.single("mean_turns", odds.mean(Rolled::Turns));
        answer.headline("mean turns", "the average game's length in turns", mean);
        answer.show(Panel { title: "Length".into(), ..turns });
        let winners =
            winners.iter().filter(|winner| winner.1.best() > 0.0).map(|(who, chance)| format!("the {who} {chance}"));
        answer.note(format!("The roll for the first turn goes to {}.", words::list(winners)));
        let panel = self.season("deployment", &maps);
        self.answer.show(panel.table_only());
        mean
    }
}
