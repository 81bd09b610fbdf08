use super::{TOPIC, ground_words, some_units, unit_id};
use crate::answer::{Answer, Mark, Panel, for_side, words};
use crate::army::Library;
use crate::chance::{Figure, Odds};
use crate::error::{Error, Result};
use crate::game::battle::Troop;
use crate::game::battle::combat::{self, FIRST_ROUND, Fighters, RESULT, ROUNDS, STANDS_LOST};
use crate::input::names;
use crate::input::numbers::whole;
use crate::limits;
use crate::questions::shapes::{RESULTS, signs};
use crate::questions::sides::Catalogues;
use crate::questions::{Context, Job, Question, job};
use crate::rules::Rules;
use crate::rules::night::Activity;
use crate::side::Side;

/// A charge, fought to its end
#[derive(clap::Parser)]
pub struct Fight {
    /// Who charges: empire:knights, or a typed profile such as cavalry,3/3/4+
    charger: String,
    /// Who is charged
    defender: String,
    /// Where the defender stands; `warodds terrain` lists the choices
    #[arg(long, default_value = "open")]
    ground: String,
    /// Stands that support the charger
    #[arg(long, value_name = "N", default_value = "0", value_parser = whole(0, limits::UNITS))]
    support: i32,
    /// Stands that support the defender
    #[arg(long, value_name = "N", default_value = "0", value_parser = whole(0, limits::UNITS))]
    opponent_support: i32,
    /// Units that charge
    #[arg(long, value_name = "N", default_value = "1", value_parser = whole(1, limits::UNITS))]
    units: i32,
    /// Units that are charged
    #[arg(long, value_name = "N", default_value = "1", value_parser = whole(1, limits::UNITS))]
    opponent_units: i32,
    /// The charger's stands in contact [default: all]
    #[arg(long, value_name = "N", value_parser = whole(1, limits::UNITS))]
    stands: Option<i32>,
    /// The defender's stands in contact [default: all]
    #[arg(long, value_name = "N", value_parser = whole(1, limits::UNITS))]
    opponent_stands: Option<i32>,
    /// Who has joined the charger: general, hero, wizard, or his Attacks as a number
    #[arg(long, value_name = "RANK")]
    character: Option<String>,
    /// Who has joined the defender
    #[arg(long, value_name = "RANK")]
    opponent_character: Option<String>,
    /// The personality of the charger's character, a hero if none is named
    #[arg(long)]
    personality: Option<String>,
    /// The same for the defender
    #[arg(long, value_name = "PERSONALITY")]
    opponent_personality: Option<String>,
    /// What the charger's general did last night, such as last-supper
    #[arg(long)]
    activity: Option<String>,
    /// The same for the defender
    #[arg(long, value_name = "ACTIVITY")]
    opponent_activity: Option<String>,
    /// The charge strikes the defender's flank or rear
    #[arg(long)]
    flank: bool,
    /// The charger is confused
    #[arg(long)]
    confused: bool,
    /// The defender is confused
    #[arg(long)]
    opponent_confused: bool,
    /// The defender does not shoot at the charger
    #[arg(long)]
    hold_fire: bool,
    /// Neither side pursues
    #[arg(long)]
    no_pursuit: bool,
    /// icy-chill, torrential-rain and so on
    #[arg(long)]
    weather: Option<String>,
    #[command(flatten)]
    catalogues: Catalogues,
}

const ROLES: [&str; 2] = ["charger", "defender"];

impl Question for Fight {
    const NAME: &str = "fight";
    const TOPIC: &str = TOPIC;
    const EXAMPLE: &str = "empire:knights empire:halberdiers --ground wall";
    const RULINGS: &[&str] = &["edition", "stakes"];

    fn prepare(self, context: &Context) -> Result<Job> {
        let (rules, library, mut answer) = (context.rules, self.catalogues.open(context)?, Answer::default());
        let (ground_id, ground) = rules.ground(&self.ground)?;
        let (weather_id, weather) = rules.weather_named(self.weather.as_deref())?;
        answer.describe(ground_words(&ground_id));
        answer.describe_weather(&weather_id);
        let sides = [self.side(0, rules, &library, &mut answer)?, self.side(1, rules, &library, &mut answer)?];
        ground.check_holds(&ground_id, &sides[1].troop.profile)?;
        let names = sides.each_ref().map(|side| some_units(side.units, side.troop.name()));
        answer.story.case.insert(0, format!("{} {}", words::does(&names[0], "charge"), names[1]));
        if !ground.enter.has(sides[0].troop.kind) {
            answer.caveat("A charger that cannot enter or cross the ground fights at its edge, and cannot pursue.");
        }
        if let Some(sight) = weather.sight {
            answer.caveat(format!("In this weather a charge must start within {sight} cm."));
        }
        let mut fight = combat::Fight::new(rules, sides, ground, weather)?;
        fight = if self.hold_fire { fight } else { fight.with_shots()? };
        fight.pursues = !self.no_pursuit;
        answer.story.case.extend(self.no_pursuit.then(|| "no pursuit".into()));
        answer.start_case(&[
            ("charger", &unit_id(&self.charger)),
            ("defender", &unit_id(&self.defender)),
            ("ground", &ground_id),
            ("support", &self.support),
            ("opponent_support", &self.opponent_support),
            ("weather", &weather_id),
        ]);
        answer.warnings = library.warnings;
        job(move |engine| tell(answer, &fight, &engine.run(&fight)))
    }
}

impl Fight {
    fn side(&self, index: usize, rules: &Rules, library: &Library, answer: &mut Answer) -> Result<Fighters> {
        let text = |texts: [&'_ Option<String>; 2]| texts[index].clone();
        let mut side = Fighters::new(Troop::new(library.unit([&self.charger, &self.defender][index])?)?)?;
        answer.warn_unmodelled(&side.troop.profile);
        side.units = [self.units, self.opponent_units][index];
        side.support = [self.support, self.opponent_support][index];
        side.in_contact = [self.stands, self.opponent_stands][index].unwrap_or(side.in_contact);
        side.is_flanked = self.flank && index == 1;
        side.is_confused = [self.confused, self.opponent_confused][index];
        let activities = [Activity::Supper, Activity::Fraternise, Activity::Inspection];
        side.activity = answer.activity(text([&self.activity, &self.opponent_activity]).as_deref(), &activities)?;

        let personality = text([&self.personality, &self.opponent_personality]);
        let character =
            text([&self.character, &self.opponent_character]).or(personality.as_ref().map(|_| "hero".into()));
        let mut traits = Vec::new();
        if let Some(character) = character {
            let (rank, attacks) = match character.trim().starts_with(|c: char| c.is_ascii_digit() || "+-".contains(c)) {
                true => ("character", whole(0, 50)(&character).map_err(Error::refused)?),
                false => rules.characters.find("character", &character).map(|(rank, found)| (rank, found.attacks))?,
            };
            let (id, found) = rules.personality(rank, personality.as_deref())?;
            if found.never_joins {
                answer.caveat(format!("A {} leader will not join a unit, so he adds nothing.", names::spoken(&id)));
            } else {
                (side.character, side.personality) = (attacks, found);
            }
            let kind = personality.map(|_| format!(" ({})", names::spoken(&id))).unwrap_or_default();
            traits.push(format!("with a {rank}{kind}"));
        }
        traits.extend((side.support > 0).then(|| format!("with {} in support", words::count(side.support, "stand"))));
        if side.support > 0 {
            answer
                .caveat("Support falls away with the stands that it backs, and cannot save a side that is wiped out.");
        }
        traits.extend(side.is_flanked.then(|| "flanked".into()));
        traits.extend(side.is_confused.then(|| "confused".into()));
        if !traits.is_empty() {
            answer.describe(format!("{} {}", ROLES[index], traits.join(", ")));
        }
        Ok(side)
    }
}

fn tell(mut answer: Answer, fight: &combat::Fight, odds: &Odds<usize>) -> Answer {
    let names = fight.sides.each_ref().map(|side| some_units(side.units, side.troop.name()));
    let first = answer.results("first_round", signs(odds, FIRST_ROUND));
    let result = answer.results("result", signs(odds, RESULT));
    // Ground acts on the first round. The end also turns on who may pursue, which would muddle a ranking of grounds.
    answer.headline("wins round 1", "the charger's chance to win the first round", first[0]);
    answer.headline("wins in the end", "the charger's chance to win in the end", result[0]);
    let mut panel = Panel::new(Mark::Stacked, format!("For the charger, {}", names[0]), "", RESULTS);
    panel.add("first round", first);
    panel.add("in the end", result);
    answer.show(panel);
    losses(&mut answer, fight, odds);
    answer.distribution("rounds", odds, ROUNDS, "rounds");
    let rounds = answer.single("mean_rounds", odds.mean(ROUNDS));

    let opening = [0, 1].map(|side| {
        let (dice, need) = fight.opening(side);
        answer.single(&for_side(Side::BOTH[side], "dice"), Figure::number(dice));
        answer.single(&for_side(Side::BOTH[side], "to_hit"), Figure::number(need));
        format!("{} on {need}+", words::count(dice, "die"))
    });
    let shots = fight.shots.map(|volley| format!(" It first takes {volley}.")).unwrap_or_default();
    answer.note(format!(
        "The charger opens with {} against {}.{shots} The combat lasts {} on average.",
        opening[0],
        opening[1],
        words::amount(rounds, "round")
    ));
    for (side, role) in ROLES.into_iter().enumerate().filter(|_| fight.pursues) {
        if let Some(why) = fight.bar_to_pursuit(side, 1) {
            answer.note(format!("The {role} does not pursue: {why}."));
        }
    }
    answer.conclude(format!(
        "{} charging {} {} {} of the time and {} {}.",
        names[0],
        names[1],
        words::verb(&names[0], "win"),
        result[0],
        words::verb(&names[0], "lose"),
        result[2]
    ))
}

fn losses(answer: &mut Answer, fight: &combat::Fight, odds: &Odds<usize>) {
    let mut stands = Panel::new(Mark::Bars, "Stands lost on average", "side", ["stands", "points", "wiped out"]);
    for (index, side) in fight.sides.iter().enumerate() {
        let (gauge, metric) = (STANDS_LOST + index, |name| for_side(Side::BOTH[index], name));
        let mean = answer.stands_lost(Side::BOTH[index], odds, gauge);
        let points = side.troop.points_a_stand().map(|each| mean.map(|stands| stands * each));
        if let Some(points) = points {
            answer.single(&metric("mean_points_lost"), points);
        }
        let destroyed = answer.single(&metric("destroyed"), odds.is(gauge, side.stands()));
        stands.add(format!("{} ({})", side.troop.name(), ROLES[index]), [Some(mean), points, Some(destroyed)]);
        let role = ROLES[index];
        answer.headline(format!("{role}'s losses"), format!("the stands that the {role} loses on average"), mean);
    }
    answer.show(stands);
}
