use super::{TOPIC, ground_words};
use crate::answer::{Answer, Mark, Panel, words};
use crate::army::Profile;
use crate::chance::{Figure, FigureKind, Odds, Process, Returned};
use crate::error::{Result, disallow, ensure};
use crate::game::tabletop::Stats;
use crate::game::tabletop::command::{Commander, Situation, is_hindered, near_reach};
use crate::game::tabletop::spell::casts;
use crate::game::tabletop::staged::orders::{self, Circumstance, OrdersMetric};
use crate::game::tabletop::unmodelled::Part;
use crate::game::terrain::hierarchy::ground_named;
use crate::input::names;
use crate::input::numbers::{measure, whole};
use crate::limits;
use crate::questions::sides::Catalogues;
use crate::questions::{Context, Job, Question, job};
use crate::rules::Rules;
use crate::rules::battle::Kind;
use crate::rules::night::Activity;
use crate::rules::special::Special;

/// How many orders a character gets, and how often he blunders
#[derive(clap::Parser)]
pub struct Orders {
    /// His Command [default: that of his rank]
    #[arg(long, value_name = "N", value_parser = whole(2, 12))]
    command: Option<i32>,
    /// general, hero or wizard [default: a hero, whose reach is not checked]
    #[arg(long, value_name = "RANK")]
    character: Option<String>,
    /// From him to the unit
    #[arg(long, value_name = "CM", default_value = "0", value_parser = measure)]
    distance: f64,
    /// All of that distance runs along a road
    #[arg(long)]
    road: bool,
    /// Or only this much of it does
    #[arg(long, value_name = "CM", value_parser = measure, conflicts_with = "road")]
    road_distance: Option<f64>,
    /// From the unit to the nearest enemy
    #[arg(long, value_name = "CM", value_parser = measure)]
    enemy_distance: Option<f64>,
    /// The order takes it straight away from the enemy, which a cautious leader likes
    #[arg(long)]
    away: bool,
    /// Where the unit stands; dense ground is harder to command in
    #[arg(long, default_value = "open")]
    ground: String,
    /// Stands that the unit has lost
    #[arg(long, value_name = "N", default_value = "0", value_parser = whole(0, 50))]
    stands_lost: i32,
    /// The unit ordered: a troop type, empire:knights or a typed profile
    #[arg(long, default_value = "infantry")]
    unit: String,
    /// It is in a brigade with other troops, which helps Peasants and the like
    #[arg(long)]
    brigaded: bool,
    /// One order to each of many units, instead of all to one
    #[arg(long)]
    once_each: bool,
    /// With --once-each, how many units there are [default: no end of them]
    #[arg(long, value_name = "N", value_parser = whole(1, limits::UNITS), requires = "once_each")]
    units: Option<i32>,
    /// Count over this many turns, with once-a-game abilities used once
    #[arg(long, value_name = "N", default_value = "1", value_parser = whole(1, 20))]
    turns: i32,
    /// light-mist, heavy-fog, downpour, smothering-warmth and so on
    #[arg(long)]
    weather: Option<String>,
    /// foreboding, plague or motivation; repeatable
    #[arg(long)]
    circumstance: Vec<String>,
    /// Strategy Points to spend on re-rolling a die of a failed order
    #[arg(long, value_name = "N", default_value = "0", value_parser = whole(0, 20))]
    strategy_points: i32,
    /// His personality, such as cautious or expert-veteran
    #[arg(long)]
    personality: Option<String>,
    /// What he did last night, as a general: inspired-oration or sacrifice-to-the-gods
    #[arg(long)]
    activity: Option<String>,
    /// A signals stand is beside him
    #[arg(long)]
    signals: bool,
    /// A signal post helps his first order of each turn
    #[arg(long)]
    signal_post: bool,
    /// The unit ordered is itself a signals unit
    #[arg(long)]
    signals_unit: bool,
    /// Also give his chance to cast a spell that needs this roll
    #[arg(long, value_name = "N", value_parser = whole(2, 7))]
    spell: Option<i32>,
    #[command(flatten)]
    catalogues: Catalogues,
}

/// The commonest casting value, for a personality that helps with spells when none is named.
const USUAL_SPELL: i32 = 5;

impl Question for Orders {
    const NAME: &str = "orders";
    const TOPIC: &str = TOPIC;
    const EXAMPLE: &str = "--command 8 --distance 30 --weather heavy-fog";
    const RULINGS: &[&str] = &["edition"];

    fn prepare(self, context: &Context) -> Result<Job> {
        let (rules, mut answer) = (context.rules.clone(), Answer::default());
        let activity = answer.activity(self.activity.as_deref(), &[Activity::Oration, Activity::Sacrifice])?;
        let (unit, weather, situation) = self.situation(context, &mut answer)?;
        let stats = Stats::of(&unit);
        let (mut commander, personality_id) = self.commander(&rules, &stats)?;
        commander.free_range = i32::from(activity == Some(Activity::Oration)) * rules.activities.oration_range;
        let situation = Situation { is_favourite: commander.favours(unit.kind, &unit.name), ..situation };
        self.check_reach(&rules, &commander, &unit, situation.range(&rules), &mut answer)?;

        let rank = commander.rank.id();
        let (command, spell_modifier) = (commander.character.command, commander.personality.spell_modifier);
        let process = self.process(&rules, commander, &stats, situation, activity)?;
        let who = format!("a {rank} of Command {command}");
        answer.start_case(&[
            ("character", &rank),
            ("command", &command),
            ("distance", &self.distance),
            ("personality", &personality_id),
            ("weather", &weather),
            ("once_each", &self.once_each),
        ]);
        answer.story.case.insert(0, who.clone());
        self.describe(&mut answer, &process, &personality_id, &weather);
        let spell = self.spell.or((spell_modifier != 0).then_some(USUAL_SPELL));
        job(move |engine| {
            let engine = engine.split(if spell.is_some() { 3 } else { 1 });
            let odds = engine.run(&process);
            let (mean, none) = tell(&mut answer, &rules, &process, &odds);
            if let Some(need) = spell {
                let cast =
                    |bonus: i32| engine.run_once(|dice| casts(&rules, need - bonus, dice).into()).is(Returned, 1);
                let (plain, helped) = (cast(0), cast(spell_modifier));
                answer.single("cast", helped);
                answer.single("cast_unaided", plain);
                answer.note(match spell_modifier {
                    0 => format!("He casts a {need}+ spell {plain} of the time."),
                    _ => format!("Once a game he casts a {need}+ spell {helped} of the time, instead of {plain}."),
                });
            }
            let verb = if self.once_each { "gets an order to" } else { "gives one unit" };
            let amount = words::amount(mean, if self.once_each { "unit" } else { "order" });
            let span = if self.turns == 1 { "a turn".into() } else { format!("over {} turns", self.turns) };
            let failure = if none.best() > 0.0 {
                format!("; {none} of the time he gets no order through")
            } else {
                String::new()
            };
            answer.conclude(format!("{who} {verb} {amount} {span} on average{failure}."))
        })
    }
}

impl Orders {
    /// The character, and the id of his personality.
    fn commander(&self, rules: &Rules, unit: &Stats) -> Result<(Commander, String)> {
        let usual_rank = match (&self.activity, unit.has(Special::OrderWizards)) {
            (Some(_), _) => "general",
            (None, true) => "wizard",
            (None, false) => "hero",
        };
        let (rank, _) = rules.characters.find("character", self.character.as_deref().unwrap_or(usual_rank))?;
        ensure!(self.activity.is_none() || rank == "general", "--activity is for a general; leave out --character");
        let (id, personality) = rules.personality(rank, self.personality.as_deref())?;
        Ok((Commander { personality, ..Commander::new(rules, Kind::pick("character", rank)?, self.command) }, id))
    }

    fn check_reach(
        &self,
        rules: &Rules,
        commander: &Commander,
        unit: &Profile,
        range: f64,
        answer: &mut Answer,
    ) -> Result<()> {
        let (stats, name, distance) = (Stats::of(unit), &unit.name, self.distance);
        if !commander.may_order(&stats) {
            disallow!("only a wizard can order {name}; use --character wizard");
        }
        if let Some(reach) = near_reach(rules, &stats).filter(|&reach| range > f64::from(reach)) {
            disallow!(
                "{name} are out of reach: any character reaches them only from {reach} cm; bring him nearer than --distance {distance}"
            );
        }
        if let Some(reach) = commander.reach(rules, &stats).filter(|&reach| range > f64::from(reach)) {
            let reach = format!("a {} reaches only {reach} cm", commander.rank.id());
            if self.character.is_some() {
                disallow!("{reach}; bring him nearer than --distance {distance}, or use --character general");
            }
            answer.caveat(format!("In play {reach}; only a general could give this order."));
        }
        Ok(())
    }

    fn situation(&self, context: &Context, answer: &mut Answer) -> Result<(Profile, String, Situation)> {
        let (rules, library) = (context.rules, self.catalogues.open(context)?);
        let unit = library.unit(&self.unit)?;
        let (ground_id, ground) = ground_named(rules, &self.ground)?;
        let (weather_id, weather) = rules.weather_named(self.weather.as_deref())?;
        ground.check_holds(&ground_id, &unit)?;
        answer.warn_unmodelled(&unit, Part::TakesOrders);
        if unit.has(Special::Unstable) && self.stands_lost > 0 {
            answer.caveat(format!("This supposes that {} have passed their roll for instability.", unit.name));
        }
        if unit.has(Special::OrderBrigaded) {
            answer.caveat(format!("This supposes a brigade, as {} can be ordered only in one.", unit.name));
        }
        if ground.halts {
            answer.caveat(
                "This supposes that its first move takes it out; a move that ends there is its last. See `cross`.",
            );
        }
        answer.warnings.extend(library.warnings);
        let road = if self.road { self.distance } else { self.road_distance.unwrap_or(0.0) };
        ensure!(road <= self.distance, "--road-distance {road} is more than the whole --distance of {}", self.distance);
        ensure!(
            unit.is_typed || unit.stands().is_ok_and(|stands| self.stands_lost < stands) || self.stands_lost == 0,
            "with --stands-lost {} nothing is left of {}; give fewer",
            self.stands_lost,
            unit.name
        );
        let situation = Situation {
            distance: self.distance,
            road,
            enemy_distance: self.enemy_distance,
            away: self.away,
            is_hindered: is_hindered(&Stats::of(&unit), &ground),
            is_brigaded: self.brigaded,
            is_favourite: None,
            stands_lost: self.stands_lost,
            weather,
            signals: self.signals,
            is_signals_unit: self.signals_unit,
        };
        Ok((unit, weather_id, situation))
    }

    fn process(
        &self,
        rules: &Rules,
        commander: Commander,
        unit: &Stats,
        situation: Situation,
        activity: Option<Activity>,
    ) -> Result<orders::Orders> {
        let carried = rules.rating.carried;
        ensure!(
            self.strategy_points <= carried,
            "--strategy-points {} is over the limit of {carried} that can be carried into battle",
            self.strategy_points
        );
        let mut process = orders::Orders::new(rules, commander, unit, &vec![situation; self.turns as usize]);
        process.first_modifier += i32::from(self.signal_post) * rules.orders.signal_post_modifier;
        process.once_each = self.once_each.then(|| self.units.unwrap_or(orders::ENDLESS));
        process.strategy_points = self.strategy_points;
        process.has_sacrificed = activity == Some(Activity::Sacrifice);
        for name in self.circumstance.iter().flat_map(|names| names.split(',')).filter(|name| name.trim() != "none") {
            process.circumstances.push(Circumstance::pick("circumstance", name)?);
        }
        process.check_ends()?;
        Ok(process)
    }

    fn describe(&self, answer: &mut Answer, process: &orders::Orders, personality: &str, weather: &str) {
        let given = [
            (self.personality.is_some(), names::spoken(personality)),
            (self.distance > 0.0, format!("{} cm away", words::number(self.distance))),
            (self.road || self.road_distance.is_some(), "by road".into()),
            (self.unit != "infantry", format!("to {}", self.unit)),
            (self.ground != "open", ground_words(&self.ground)),
            (self.enemy_distance.is_some(), format!("an enemy at {} cm", self.enemy_distance.unwrap_or_default())),
            (self.stands_lost > 0, format!("{} lost", words::count(self.stands_lost, "stand"))),
            (self.signals_unit, "to a signals unit".into()),
            (self.brigaded, "in a brigade".into()),
            (self.signals, "signals".into()),
            (self.signal_post, "a signal post".into()),
            (self.strategy_points > 0, words::count(self.strategy_points, "Strategy Point")),
            (self.once_each, self.units.map_or("many units".into(), |units| words::count(units, "unit"))),
        ];
        answer.story.case.extend(given.into_iter().filter(|part| part.0).map(|part| part.1));
        answer.describe_weather(weather);
        process.circumstances.iter().for_each(|circumstance| answer.describe(circumstance.id()));
    }
}

/// Returns the mean number of orders, and the chance of none.
fn tell(answer: &mut Answer, rules: &Rules, process: &orders::Orders, odds: &Odds<OrdersMetric>) -> (Figure, Figure) {
    let panel = answer.distribution("orders", odds, OrdersMetric::Orders, "orders");
    let (mean, none) =
        (answer.single("mean_orders", odds.mean(OrdersMetric::Orders)), odds.is(OrdersMetric::Orders, 0));
    let blunder = answer.single("blunder", odds.chance(OrdersMetric::Blunder, |_| true));
    let per_roll = answer.single("blunder_per_roll", odds.is(OrdersMetric::FirstRollBlunders, true));
    let results = answer.choices("blunder_result", odds, OrdersMetric::Blunder, rules.orders.blunders.ids());
    let need = process.test(&process.start()).0.need;
    answer.single("first_order_needs", Figure::number(need));
    answer.headline("mean orders", "the average number of orders", mean);
    answer.headline("chance of none", "the chance of no order at all", none);
    answer.headline("blunder", "the chance of a blunder", blunder);
    answer.show(panel);

    let modifiers: Vec<_> = process.turns[0].modifiers.named().into_iter().filter(|modifier| modifier.1 != 0).collect();
    for &(name, modifier) in &modifiers {
        answer.row("modifier", names::id(name), Figure::known(modifier, FigureKind::Signed));
    }
    let reasons = words::list(modifiers.iter().map(|(name, modifier)| format!("{modifier:+} for {name}")));
    let reasons = if reasons.is_empty() { reasons } else { format!(", with {reasons}") };
    answer.note(format!("His first roll needs {need} or less on 2d6{reasons}."));
    if blunder.best() > 0.0 {
        answer.note(format!("He blunders on {per_roll} of his rolls, and so at some point {blunder} of the time."));
        let mut panel = Panel::new(Mark::Text, "", "his first blunder", ["chance"]);
        results.iter().for_each(|(name, chance)| panel.add(names::spoken(name), [*chance]));
        answer.show(panel);
    }
    (mean, none)
}
