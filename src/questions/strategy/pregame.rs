use super::TOPIC;
use crate::answer::{Answer, Mark, Panel, for_side, words};
use crate::chance::{Figure, FigureKind, Odds};
use crate::error::Result;
use crate::game::strategy::pregame::{self, Measure, SHOWN_TURNS, gauge};
use crate::input::names;
use crate::questions::sides::{Sides, allocation, allocation_id, allocation_words, labels};
use crate::questions::{Context, Job, Question, job};
use crate::rules::Race;
use crate::rules::strategy::{EffectKind, Strategy};
use crate::side::Side;

/// The whole pre-battle procedure, and what it costs each army
#[derive(clap::Parser)]
pub struct Pregame {
    #[command(flatten)]
    sides: Sides,
    /// Your pool, as attack=4,comms=6 or as seven numbers, 2,1,1,2,1,2,1
    #[arg(long, value_name = "DICE", default_value = "none")]
    pool: String,
    /// The opponent's pool
    #[arg(long, value_name = "DICE", default_value = "none")]
    opponent_pool: String,
}

impl Pregame {
    pub fn load(&self, context: &Context) -> Result<([Race; 2], pregame::Pregame, Answer)> {
        let (races, setting, mut answer) = self.sides.load(context)?;
        let pools = [
            allocation(context.rules, "--pool", &self.pool)?,
            allocation(context.rules, "--opponent-pool", &self.opponent_pool)?,
        ];
        let ids = pools.each_ref().map(allocation_id);
        answer.start_case(&[
            ("race", &races[0].id),
            ("opponent", &races[1].id),
            ("pool", &ids[0]),
            ("opponent_pool", &ids[1]),
        ]);
        let spent = |side: usize| {
            if pools[side].iter().filter(|&&dice| dice > 0).count() > 3 {
                format!("pool {}", ids[side])
            } else {
                allocation_words(&pools[side])
            }
        };
        answer.story.case.extend([spent(0), format!("against {}", spent(1))]);
        let pregame = pregame::Pregame::new(setting, races.each_ref(), pools)?;
        Ok((races, pregame, answer))
    }
}

impl Question for Pregame {
    const NAME: &str = "pregame";
    const TOPIC: &str = TOPIC;
    const EXAMPLE: &str = "chaos empire --pool attack=4,scouts=6";
    const RULINGS: &[&str] = &["attack_tie", "last_turn"];

    fn prepare(self, context: &Context) -> Result<Job> {
        let (races, pregame, answer) = self.load(context)?;
        job(move |engine| {
            let (odds, outlook) = rayon::join(|| pregame.simulate(engine), || pregame.outlook());
            let (exact, amounts) = outlook.map(|outlook| (outlook.tally, outlook.amounts)).unzip();
            let amount = |gauge: usize| {
                odds.amount(
                    gauge,
                    amounts
                        .as_ref()
                        .map(|amounts| amounts[&gauge])
                        .map(|mean| if mean.abs() < 1e-9 { 0.0 } else { mean }),
                )
            };
            let amounts = (0..gauge::of(2, Measure::Effects))
                .map(|gauge| amounts.as_ref().is_none_or(|known| known.contains_key(&gauge)).then(|| amount(gauge)))
                .collect();
            Results { pregame: &pregame, labels: labels(&races), odds: Odds { exact, ..odds }, amounts }
                .tell(answer, &races)
        })
    }
}

struct Results<'a> {
    pregame: &'a pregame::Pregame,
    labels: [String; 2],
    odds: Odds<usize>,
    /// By gauge.
    amounts: Vec<Option<Figure>>,
}

impl Results<'_> {
    fn amount(&self, gauge: usize) -> Figure {
        self.amounts[gauge].expect("every amount has an exact mean, or none has")
    }

    fn tell(&self, mut answer: Answer, races: &[Race; 2]) -> Answer {
        let attacks = answer.choices("role", &self.odds, gauge::ATTACKER, ["attacker", "defender"])[0].1;
        let advantage = answer.single("advantage", self.amount(gauge::ADVANTAGE).with_kind(FigureKind::Signed));
        let own = words::possessive(&races[0].spoken());
        answer.priced = true;
        answer.headline("advantage", format!("{own} advantage in VP"), advantage);
        answer.headline("attacks", format!("{own} chance to attack"), attacks);
        self.on_table(&mut answer);
        self.breakdown(&mut answer, advantage);
        self.losses(&mut answer, &own);
        self.effects(&mut answer);
        let lead = if advantage.best() < 0.0 { "behind" } else { "ahead" };
        let size = advantage.map(|value| value * advantage.best().signum()).with_kind(FigureKind::Number);
        let starts = words::verb(&races[0].name, "start");
        answer.conclude(format!(
            "{} {attacks} of the time and {starts} {size} VP {lead} on average.",
            words::does(&races[0].name, "attack")
        ))
    }

    /// Among the games that reach each turn.
    fn on_table(&self, answer: &mut Answer) {
        let setting = &self.pregame.setting;
        let mut panel = Panel::new(Mark::Lines, "Share of each army's points on the table", "turn", &self.labels);
        let turns = (1..=SHOWN_TURNS).take_while(|&turn| setting.reaches(turn) >= 0.01);
        for (side, turn) in itertools::iproduct!(0..2, turns) {
            let (absent, total) = (
                self.amount(gauge::of(side, Measure::Absent) + turn - 1),
                f64::from(setting.armies[side].points().max(1)),
            );
            if absent.trials > 0 {
                let share = answer.row(
                    &for_side(Side::BOTH[side], "on_table"),
                    turn,
                    absent.map(|points| (1.0 - points / total).clamp(0.0, 1.0)).with_kind(FigureKind::Chance),
                );
                if side == 0 { panel.add(turn, [share]) } else { panel.rows[turn - 1].1[1] = share.into() }
            }
        }
        answer.show(panel.chart_only());
    }

    fn breakdown(&self, answer: &mut Answer, advantage: Figure) {
        let mut panel =
            Panel::new(Mark::Bars, format!("Advantage to {} in VP, by strategy", self.labels[0]), "strategy", ["VP"]);
        for strategy in Strategy::ALL {
            let part = self.amount(gauge::BY_STRATEGY + strategy as usize).with_kind(FigureKind::Signed);
            panel.add(strategy.title(), [answer.row("advantage_by_strategy", strategy.id(), part)]);
        }
        answer.show(panel);

        let (width, draw) = (self.pregame.bin_width(), self.pregame.setting.rules.victory.minor);
        let rolled_only = |figure: Figure| Figure { exact: None, ..figure };
        let middle = |bin: i32| (f64::from(bin) + 0.5 * f64::from(bin.signum())) * width;
        // The spread itself comes from exact sums; the binned variance lends only its margin of error.
        let binned = self
            .odds
            .mean_of(gauge::ADVANTAGE, |bin| (middle(bin) - advantage.estimate) * (middle(bin) - advantage.estimate));
        let variance = advantage.variance();
        let spread = rolled_only(binned).map(|value| (value - binned.estimate + variance).max(0.0).sqrt());
        answer.single("advantage_sd", spread);
        let beyond = [1.0, -1.0].map(|sign| {
            rolled_only(self.odds.chance(gauge::ADVANTAGE, |bin| sign * f64::from(bin) * width >= f64::from(draw)))
        });
        for (side, chance) in beyond.into_iter().enumerate() {
            answer.single(&for_side(Side::BOTH[side], "ahead_by_a_draw"), chance);
        }
        answer.note(format!(
            "A single game typically lands {spread} VP from that average. {} {draw} VP or more ahead {} of the time, and as far behind {}.",
            words::is(&self.labels[0]), beyond[0], beyond[1]
        ));
    }

    fn losses(&self, answer: &mut Answer, own: &str) {
        let odds = &self.odds;
        answer.distribution("defender_units_delayed", odds, gauge::DEFENDER_DELAYED, "units");
        answer.distribution("defender_units_never_arrive", odds, gauge::DEFENDER_NEVER_ARRIVE, "units");
        let mut panel = Panel::new(Mark::Text, "", "on average", &self.labels);
        let mut add = |metric: &str, label: &str, figure: &dyn Fn(usize) -> Figure| {
            let figures = [0, 1].map(|side| answer.single(&for_side(Side::BOTH[side], metric), figure(side)));
            panel.add(label, figures);
            figures[0]
        };
        let of = gauge::of;
        let delayed = add("mean_units_delayed", "units delayed", &|side| odds.mean(of(side, Measure::Delayed)));
        add("mean_points_delayed", "points delayed", &|side| self.amount(of(side, Measure::PointsDelayed)));
        add("mean_units_never_arrive", "units that never arrive", &|side| odds.mean(of(side, Measure::NeverArrive)));
        add("mean_points_never_arrive", "points that never arrive", &|side| {
            self.amount(of(side, Measure::PointsNeverArrive))
        });
        add("mean_units_destroyed", "units destroyed", &|side| self.amount(of(side, Measure::UnitsDestroyed)));
        add("mean_points_destroyed", "points destroyed", &|side| self.amount(of(side, Measure::PointsDestroyed)));
        add("third_absent", "a third of its units absent", &|side| odds.is(of(side, Measure::ThirdAbsent), true));
        let awful = add("awful", "something awful", &|side| odds.is(of(side, Measure::Awful), true));
        answer.headline("awful", format!("{own} chance of something awful"), awful);
        answer.headline("units delayed", format!("{own} average number of units delayed"), delayed);
        answer.show(panel);
        answer.note(
            "Something awful is a weakened general, a unit destroyed, or a third of the units absent at the start.",
        );
    }

    fn effects(&self, answer: &mut Answer) {
        let mut panel = Panel::new(Mark::Text, "", "happens to", &self.labels);
        let chances = [0, 1].map(|side| {
            let chance = |effect: EffectKind| {
                self.odds.chance(gauge::of(side, Measure::Effects), |bits| bits >> effect as i32 & 1 == 1)
            };
            EffectKind::ALL.map(|effect| answer.row(&for_side(Side::BOTH[side], "effect"), effect.id(), chance(effect)))
        });
        for (index, effect) in EffectKind::ALL
            .into_iter()
            .enumerate()
            .filter(|(index, _)| chances.iter().any(|side| side[*index].best() > 0.0))
        {
            panel.add(
                if effect == EffectKind::Losses { "rolls for losses".into() } else { names::spoken(effect.id()) },
                chances.map(|side| side[index]),
            );
        }
        answer.show(panel);
    }
}
