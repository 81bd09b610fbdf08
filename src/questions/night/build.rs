use super::TOPIC;
use crate::answer::{Answer, Panel, words};
use crate::army::Profile;
use crate::chance::{Engine, Figure, FigureKind, Odds};
use crate::error::{Result, disallow};
use crate::game::NEVER;
use crate::game::battle::Troop;
use crate::game::battle::combat::{self, Fight, Fighters};
use crate::game::battle::command::{Command, Commander, Situation};
use crate::game::building::{
    Building, CONFUSED, MISHAP, STANDS_LOST, Site, TIME_SPENT, TURNS, TURNS_TO_SPARE, WHOLE_GAME,
};
use crate::input::names;
use crate::input::numbers::{measure, whole};
use crate::limits;
use crate::questions::battle::unit_id;
use crate::questions::sides::Catalogues;
use crate::questions::{Context, Job, Question, job};
use crate::rules::Rules;
use crate::side::Side;

use crate::rules::fieldworks::Work;
use crate::rules::terrain::{Ground, Weather};

/// How long a fieldwork takes to build, and what it is worth
#[derive(clap::Parser)]
pub struct Build {
    /// barricade, stakes, plashing, palisade, ditch, trench, redoubt, bastion, pits, traps, signal-post or fill-ditch
    work: String,
    /// The builders: empire:halberdiers or a typed profile [default: 3 Attacks, no armour]
    #[arg(long)]
    unit: Option<String>,
    /// Their commander's Command [default: a hero's]
    #[arg(long, value_name = "N", value_parser = whole(2, 12))]
    command: Option<i32>,
    /// Stands at work [default: the unit's, usually 3]
    #[arg(long, value_name = "N", value_parser = whole(1, 50))]
    stands: Option<i32>,
    /// Sections of 4 cm to make [default: one a stand]
    #[arg(long, value_name = "N", value_parser = whole(1, 100))]
    sections: Option<i32>,
    /// They are engineers
    #[arg(long)]
    engineers: bool,
    /// The materials are ready made
    #[arg(long)]
    materials: bool,
    /// From the materials to the site
    #[arg(long, value_name = "CM", default_value = "0", value_parser = measure)]
    haul: f64,
    /// Stands of wagons that do the hauling, instead of the builders
    #[arg(long, value_name = "N", default_value = "0", value_parser = whole(0, 50))]
    wagons: i32,
    /// Lead with what it is worth if bought before the battle
    #[arg(long)]
    bought: bool,
    /// Who charges them afterwards, to measure what the work is worth
    #[arg(long, value_name = "UNIT", default_value = "empire:knights")]
    charger: String,
    #[command(flatten)]
    catalogues: Catalogues,
}

struct Project {
    id: String,
    building: Building,
    /// Of the builders, in points.
    cost: f64,
    /// Bought before the battle: finished, or as materials.
    prices: [Option<f64>; 2],
    /// The charge in the open, and at the work.
    charges: Option<[Fight; 2]>,
}

impl Question for Build {
    const NAME: &str = "build";
    const TOPIC: &str = TOPIC;
    const EXAMPLE: &str = "redoubt --engineers";
    const RULINGS: &[&str] = &["wagon_load", "trap_mishap", "stakes"];

    fn prepare(self, context: &Context) -> Result<Job> {
        let (rules, library, mut answer) = (context.rules, self.catalogues.open(context)?, Answer::default());
        let (id, work) = rules.works.find("work", &self.work)?;
        let unit = self.unit.as_deref().unwrap_or("infantry");
        let builders = self.builders(rules, work, library.unit(unit)?)?;
        let site = Site {
            builders: builders.clone(),
            sections: self.sections.unwrap_or(builders.stands),
            are_engineers: self.engineers,
            has_materials: self.materials,
            haul: self.haul,
            wagons: self.wagons,
        };
        site.check(id, work)?;
        let commander = Commander::hero(rules, self.command);
        let situation = Situation { is_signals_unit: work.signals, ..Situation::new(builders.profile.clone()) };
        let command = Command::new(rules, &commander, &situation);
        if command.need(0, 0) < 2 {
            disallow!("no order can succeed under these rules, so the work is never finished");
        }
        answer.start_case(&[
            ("work", &id),
            ("unit", &unit_id(unit)),
            ("command", &commander.character.command),
            ("stands", &builders.stands),
            ("sections", &site.sections),
            ("engineers", &self.engineers),
        ]);
        let who = if self.engineers { "engineers" } else { builders.name() };
        answer.describe(format!("{} of {who}", words::count(builders.stands, "stand")));
        answer.describe(words::count(site.sections, "section"));
        answer.describe(format!("Command {}", commander.character.command));
        answer.story.case.extend(self.materials.then(|| "materials given".into()));
        let haulers = if self.wagons > 0 { "wagon" } else { "hand" };
        answer.story.case.extend((self.haul > 0.0).then(|| format!("hauled {} cm by {haulers}", self.haul)));
        answer.warn_unmodelled(&builders.profile);
        let lots = (f64::from(site.sections) / f64::from(work.price_sections)).ceil();
        let project = Project {
            id: id.to_owned(),
            cost: builders.points_a_stand().unwrap_or(0.0) * f64::from(builders.stands),
            prices: [work.price, work.materials_price].map(|price| Some(price? * lots)),
            charges: charges(rules, id, Troop::new(library.unit(&self.charger)?)?, builders)?,
            building: Building::new(rules, work, site, command)?,
        };
        if self.bought && (project.charges.is_none() || project.prices[0].is_none_or(|price| price == 0.0)) {
            disallow!(
                "`{id}` has no price or no effect on a charge, so it has no worth to measure; leave out --bought"
            );
        }
        answer.warnings = library.warnings;
        job(move |engine| project.tell(answer, engine, self.bought))
    }
}

impl Build {
    /// Builders with no cost of their own take that of the standard army's cheapest unit.
    fn builders(&self, rules: &Rules, work: &Work, mut profile: Profile) -> Result<Troop> {
        let points = profile.points.or(rules.standard_army.units.iter().copied().min());
        let own = profile.stands()?;
        let stands = self.stands.unwrap_or(if work.signals { 1 } else { own });
        profile.points = points.map(|points| points * stands / own);
        profile.size = stands.to_string();
        Troop::new(profile)
    }
}

/// `None` for a work that does nothing in a fight, or that the builders cannot stand in.
fn charges(rules: &Rules, id: &str, charger: Troop, builders: Troop) -> Result<Option<[Fight; 2]>> {
    let ground = rules.grounds.contains_key(id).then(|| rules.ground(id)).transpose()?.map(|found| found.1);
    let Some(ground) = ground.filter(|ground| !ground.fragile && ground.holds().has(builders.kind)) else {
        return Ok(None);
    };
    let sides = [Fighters::new(charger)?, Fighters::new(builders)?];
    let fight = |ground| Fight::new(rules, sides.clone(), ground, Weather::default())?.with_shots();
    Ok(Some([fight(Ground::default())?, fight(ground)?]))
}

impl Project {
    fn tell(&self, mut answer: Answer, engine: Engine, is_bought: bool) -> Answer {
        let odds = engine.run(&self.building);
        let turns = answer.distribution("turns", &odds, TURNS, "turns");
        let never = odds.is(TURNS, NEVER);
        let mean = (never.best() < 1.0).then(|| answer.single("mean_turns", odds.mean(TURNS)));
        let ready = answer.single("ready_in_time", odds.chance(TURNS_TO_SPARE, |spare| spare >= 0));
        answer.headline("ready in time", "the chance that it is ready before the game ends", ready);
        if let Some(mean) = mean {
            answer.headline("mean turns", "the average number of turns to build it", mean);
        }
        answer.show(Panel { title: "Turns to finish".into(), ..turns });
        let steps = self.building.tasks[self.building.first_task..].iter().map(|task| {
            let roll = if task.need > 1 { format!(" on {}+", task.need) } else { String::new() };
            names::spoken(&task.name) + &roll
        });
        answer.note(format!("The steps, one order a turn: {}.", words::list(steps)));
        self.mishaps(&mut answer, &odds);
        self.worth(&mut answer, engine, &odds);
        if never.best() > 1e-6 {
            answer.note(format!("When they do finish, it takes {} turns on average.", odds.mean(TURNS)));
            answer.caveat(format!(
                "The average leaves out jobs whose builders die, or that pass {} turns.",
                limits::TURNS
            ));
        }
        let name = names::spoken(&self.id);
        if is_bought {
            answer.headlines.reverse();
            let per_point = answer.headlines[0].figure;
            return answer.conclude(format!("{name}: each point of its price returns {per_point} in one charge."));
        }
        answer.conclude(match mean {
            Some(_) if never.best() > 0.01 => format!(
                "{name}: ready before the game ends {ready} of the time, and never finished {never} of the time."
            ),
            Some(mean) => {
                format!("{name}: {mean} turns' work on average, and ready before the game ends {ready} of the time.")
            }
            None => format!("{name}: these builders never finish it."),
        })
    }

    fn mishaps(&self, answer: &mut Answer, odds: &Odds<usize>) {
        if self.building.has_mishaps() {
            let (mishap, confused) =
                (answer.single("mishap", odds.is(MISHAP, true)), answer.single("confused", odds.is(CONFUSED, true)));
            let lost = answer.stands_lost(Side::First, odds, STANDS_LOST);
            answer.note(format!(
                "They spring their own traps {mishap} of the time, are confused {confused} of the time, and lose {lost} stands on average."
            ));
        }
    }

    /// Sets the price beside the builders' time and what the work saves in a charge.
    fn worth(&self, answer: &mut Answer, engine: Engine, odds: &Odds<usize>) {
        let labour = answer.single(
            "labour_cost",
            odds.mean_of(TIME_SPENT, |time| self.cost * f64::from(time) / f64::from(WHOLE_GAME)),
        );
        let bought = match self.prices {
            [Some(price), _] => format!("Bought before the battle it costs {} points", words::number(price)),
            [None, Some(price)] => format!("Its materials cost {} points before the battle", words::number(price)),
            [None, None] => "The article gives it no price".into(),
        };
        for (metric, price) in ["price", "materials_price"].into_iter().zip(self.prices) {
            if let Some(price) = price {
                answer.single(metric, Figure::number(price));
            }
        }
        if let Some(price) = self.prices[0] {
            answer.headline("price", "its price in points", Figure::number(price));
        }
        answer.note(format!(
            "{bought}. Building it takes {labour} points' worth of the builders' time, as a share of the game and of their {} points.",
            words::number(self.cost)
        ));
        let Some(charges) = &self.charges else { return };
        let [open, fortified] = charges.each_ref().map(|fight| {
            let odds = engine.run(fight);
            let lost = |side: usize| {
                let each = fight.sides[side].troop.points_a_stand().unwrap_or(0.0);
                odds.mean_of(combat::STANDS_LOST + side, |stands| f64::from(stands) * each)
            };
            lost(0).minus(lost(1))
        });
        let swing = answer.single("points_swing", fortified.minus(open).with_kind(FigureKind::Signed));
        answer.headline("swing", "what it is worth in one charge, in points", swing);
        if let Some(price) = self.prices[0].filter(|&price| price > 0.0) {
            let per_point =
                answer.single("swing_per_point", swing.map(|swing| swing / price).with_kind(FigureKind::Number));
            answer.headline("swing a point", "what each point of its price returns in one charge", per_point);
        }
        let charger = charges[0].sides[0].troop.name();
        answer.note(format!("In one charge by {charger}, it swings the points lost by {swing} for its defenders."));
    }
}
